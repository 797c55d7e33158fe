#pragma once

// What the halves of all profiles share. See detail/ops/section.hpp for why there are halves.

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// How a HalfPlane meets one shape. Points are taken from `origin`, and a point's height is its
/// distance from the line, which is positive on the side that counts.
template <Scalar T>
struct Cut {
  Vec2<T> normal;
  T offset;  ///< the height of the origin
  T slack;   ///< rounding leaves heights this uncertain
  /// At most one of these holds. With none, the shape is clear of the line.
  typename T::Mask touches, crosses, gone;

  /// The shape lies within `radius` of `origin`, and reaches `support(u)` along a unit vector.
  template <class Support>
  Cut(const Vec4<T>& side, const Vec2<T>& origin, const T& radius, const Support& support)
      : normal(side.xy()),
        offset(side.z + dot(normal, origin)),
        slack(5e-7 * (length(origin) + radius + abs(side.z))) {
    const auto has_line = dot(normal, normal) > 0;
    const T behind = support(-normal);
    offset += select(has_line, clamp(behind - offset, 0, side.w), T{0});
    const T lowest = offset - behind;
    // A shape of no width along the line stays, as its limit shape.
    const auto shows = offset + support(normal) > slack;
    gone = has_line && !shows && lowest < -slack;
    crosses = has_line && shows && lowest < -slack;
    touches = has_line && shows && abs(lowest) <= slack;
  }

  [[nodiscard]] T height(const Vec2<T>& p) const { return dot(normal, p) + offset; }

  /// For formulas: the normal and the offset, with which every point counts unless the line crosses
  /// the shape; then a floor for the value, which is that of empty space if the shape is gone.
  [[nodiscard]] Vec4<T> wall() const {
    return {select(crosses, Vec3<T>{normal, offset}, Vec3<T>{0, 0, 1}),
            select(gone, T{far_away}, T{-far_away})};
  }
};

/// Where a cut's line leaves the points within `r` of a rectangle about the cut's origin.
template <Scalar T>
struct Chord {
  Vec4<T> ends;
  T dents;  ///< 1 if the outline widens from an end, so that the half's field is not convex

  /// `core` holds the rectangle's half extents.
  SDFGL_COLD Chord(const Cut<T>& cut, const Vec2<T>& core, const T& r) {
    const Vec2<T> foot = -cut.normal * cut.offset;
    const Vec2<T> way{-cut.normal.y, cut.normal.x};
    // The shape is two rectangles and four discs.
    Vec2<T> span{far_away, -far_away};
    const auto take = [&](const T& from, const T& to, const typename T::Mask& meets) {
      span = select(meets, Vec2<T>{min(span.x, from), max(span.y, to)}, span);
    };
    const Vec2<T> rate = 1 / Vec2<T>{select(abs(way.x) > 1e-30, way.x, T{1e-30}),
                                     select(abs(way.y) > 1e-30, way.y, T{1e-30})};
    for (const Vec2<T>& half : {core + Vec2<T>{r, 0}, core + Vec2<T>{0, r}}) {
      const Vec2<T> in = -foot * rate - half * abs(rate);
      const Vec2<T> out = -foot * rate + half * abs(rate);
      take(max(in.x, in.y), min(out.x, out.y), max(in.x, in.y) <= min(out.x, out.y));
    }
    for (const Vec2<T>& corner : {core, -core, core * Vec2<T>{1, -1}, core * Vec2<T>{-1, 1}}) {
      const T height = abs(cut.height(corner));
      const T reach = sqrt(max((r - height) * (r + height), 0));
      take(dot(corner, way) - reach, dot(corner, way) + reach, height <= r);
    }

    const Vec2<T> a = foot + way * span.x;
    const Vec2<T> b = foot + way * span.y;
    const auto widens = [&](const Vec2<T>& end) {
      const T size = length(core) + r;
      const auto value = [&](const Vec2<T>& q) { return toolkit::corner_distance(abs(q) - core); };
      return value(end + cut.normal * (1e-6 * size)) - value(end) < -1e-12 * size;
    };
    ends = select(cut.crosses, Vec4<T>{a.x, a.y, b.x, b.y}, Vec4<T>{0.5f * far_away});
    dents = select(cut.crosses && (widens(a) || widens(b)), T{1}, T{0});
  }
};

/// The distance to what a cut keeps of a convex outline. That is either a tangent's, where the foot
/// of the perpendicular is kept, or an end's. `whole` is the greatest signed distance to any
/// tangent, and `kept` the greatest to one whose foot is kept.
template <Scalar T>
SDFGL_INLINE T distance_to_kept(const Vec2<T>& q, const T& whole, const T& kept,
                                const Vec4<T>& ends, const Vec4<T>& wall) {
  const T to_end = sqrt(min(dot(q - ends.xy(), q - ends.xy()), dot(q - ends.zw(), q - ends.zw())));
  return max(select(whole > 0 && kept < whole, to_end, max(kept, -to_end)), wall.w);
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

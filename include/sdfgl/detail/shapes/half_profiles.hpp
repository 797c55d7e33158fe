#pragma once

// The halves of circles, rectangles and strokes. Each has its whole shape's name and uniforms, and
// is right only on the side of the line that counts.

#include <sdfgl/detail/shapes/cut.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// What a cut leaves of a convex shape, from the shape's centre.
struct ConvexHalf {
  glm::vec4 wall{0.0f};
  glm::vec4 ends{0.0f};
  bool dents = false;

  void narrow(Narrowing& cell) const { cell.curvature = dents ? infinity : 0; }

 protected:
  /// A half's `parameters_from` ends with a number that is positive if it dents.
  template <class Half>
  void derive(Half& self) {
    dents = detail::set_parameters(self).back() > 0;
  }
  [[nodiscard]] Extent unless_gone(const Extent& whole) const {
    return wall.w > 0 ? Extent{} : whole;
  }
};

template <class Whole>
struct HalfCircle : Profile<HalfCircle<Whole>>, ConvexHalf {
  glm::vec2 center;
  float radius;
  glm::vec4 side;

  static constexpr std::string_view name = Whole::name;
  static constexpr auto fields =
      field_list(field("center", &HalfCircle::center), field("radius", &HalfCircle::radius),
                 field("side", &HalfCircle::side));
  static constexpr auto parameters =
      field_list(field("center", &HalfCircle::center), field("radius", &HalfCircle::radius),
                 field("wall", &ConvexHalf::wall), field("ends", &ConvexHalf::ends));
  static constexpr bool exact = true;

  HalfCircle(glm::vec2 center_, float radius_, glm::vec4 side_)
      : center(center_), radius(radius_), side(side_) {
    derive(*this);
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> c, T r, Vec4<T> line) {
    const Cut<T> cut{line, c, r, [&](const Vec2<T>&) { return r; }};
    const Chord<T> chord{cut, 0, r};
    return {c, r, cut.wall(), chord.ends, chord.dents};
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, T r, Vec4<T> line, Vec4<T> tips) {
    const Vec2<T> q = p - c;
    const T d = length(q) - r;
    const auto kept = line.z * length(q) + dot(q, line.xy()) * r >= 0;
    return distance_to_kept(q, d, select(kept, d, T{-far_away}), tips, line);
  }

  [[nodiscard]] Extent extent(float level) const {
    return unless_gone(Whole{center, radius}.extent(level));
  }
};

/// The half of an upright rectangle about the origin, with round corners.
struct RoundedHalf : ConvexHalf {
  /// Huge for a side that lies on the line, in the order +X, +Y, -X, -Y.
  glm::vec4 dropped{0.0f};

 protected:
  /// Adds `wall`, `ends`, `dropped` and `dents`, for a rectangle whose X axis is `way`.
  template <Scalar T>
  SDFGL_COLD static DerivedParameters<T> with_cut(DerivedParameters<T> out, const Vec4<T>& side,
                                                  const Vec2<T>& center, const Vec2<T>& way,
                                                  const Vec2<T>& half, const T& r) {
    const Vec2<T> core = half - r;
    Cut<T> cut{side, center, length(half),
               [&](const Vec2<T>& u) { return dot(abs(toolkit::seen_along(u, way)), core) + r; }};
    cut.normal = toolkit::seen_along(cut.normal, way);
    const Chord<T> chord{cut, core, r};

    // Only the side that faces the line can lie on it.
    const Vec2<T> across =
        select(abs(cut.normal.x) > abs(cut.normal.y), Vec2<T>{1, 0}, Vec2<T>{0, 1});
    const Vec2<T> outward = select(dot(cut.normal, across) > 0, -across, across);
    const Vec2<T> a = outward * half - across.yx() * core;
    const Vec2<T> b = outward * half + across.yx() * core;
    const auto lies_on = cut.touches && max(cut.height(a), cut.height(b)) <= cut.slack;
    const Vec4<T> which = max(Vec4<T>{outward.x, outward.y, -outward.x, -outward.y}, 0);
    out.add(cut.wall());
    out.add(select(lies_on, Vec4<T>{a.x, a.y, b.x, b.y}, chord.ends));
    out.add(select(lies_on, which * far_away, Vec4<T>{0}));
    out.add(select(lies_on, r, chord.dents));
    return out;
  }

  template <Scalar T>
  static T rounded_distance(const Vec2<T>& q, const Vec2<T>& half, const T& r, const Vec4<T>& line,
                            const Vec4<T>& tips, const Vec4<T>& lost) {
    const T none = -far_away;
    const T height = dot(q, line.xy()) + line.z;
    const Vec4<T> sides =
        Vec4<T>{q.x, q.y, -q.x, -q.y} - (Vec4<T>{half.x, half.y, half.x, half.y} + lost);
    const Vec4<T> feet = height - sides * Vec4<T>{line.x, line.y, -line.x, -line.y};
    const auto if_kept = [&](const T& foot, const T& d) { return select(foot >= 0, d, none); };

    const Vec2<T> out = q - clamp(q, r - half, half - r);
    const T corner = select(min(abs(out.x), abs(out.y)) > 0, length(out) - r, none);
    const T corner_foot = height * length(out) - (length(out) - r) * dot(out, line.xy());

    const T whole = max(corner, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    const T kept = max(if_kept(corner_foot, corner),
                       max(max(if_kept(feet.x, sides.x), if_kept(feet.y, sides.y)),
                           max(if_kept(feet.z, sides.z), if_kept(feet.w, sides.w))));
    return distance_to_kept(q, whole, kept, tips, line);
  }
};

template <class Whole>
struct HalfRectangle : Profile<HalfRectangle<Whole>>, RoundedHalf {
  glm::vec2 center;
  glm::vec2 half_extents;
  float radius;
  glm::vec4 side;

  using Self = HalfRectangle;
  static constexpr std::string_view name = Whole::name, prefix = Whole::prefix;
  static constexpr auto fields =
      field_list(field("center", &Self::center), field("half_extents", &Self::half_extents),
                 field("radius", &Self::radius), field("side", &Self::side));
  static constexpr auto parameters =
      field_list(field("center", &Self::center), field("half_extents", &Self::half_extents),
                 field("radius", &Self::radius), field("wall", &ConvexHalf::wall),
                 field("ends", &ConvexHalf::ends), field("dropped", &RoundedHalf::dropped));
  static constexpr bool exact = true;

  HalfRectangle(glm::vec2 center_, glm::vec2 half_extents_, float radius_, glm::vec4 side_)
      : center(center_), half_extents(half_extents_), radius(radius_), side(side_) {
    derive(*this);
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> c, Vec2<T> half, T r, Vec4<T> line) {
    return with_cut<T>({c, half, r}, line, c, {1, 0}, half, min(r, min(half.x, half.y)));
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, Vec2<T> half, T r, Vec4<T> line, Vec4<T> tips,
                    Vec4<T> lost) {
    return rounded_distance(p - c, half, min(r, min(half.x, half.y)), line, tips, lost);
  }

  [[nodiscard]] Extent extent(float level) const {
    return unless_gone(Whole{center, half_extents, radius}.extent(level));
  }
};

/// A stroke is a rectangle that is turned, and as round as it can be.
template <class Whole>
struct HalfSegment : Profile<HalfSegment<Whole>>, RoundedHalf {
  glm::vec2 a;
  glm::vec2 b;
  float thickness;
  glm::vec4 side;
  glm::vec2 direction{1, 0};

  using Self = HalfSegment;
  static constexpr std::string_view name = Whole::name;
  static constexpr auto fields =
      field_list(field("a", &Self::a), field("b", &Self::b), field("thickness", &Self::thickness),
                 field("side", &Self::side));
  static constexpr auto parameters =
      field_list(field("a", &Self::a), field("b", &Self::b), field("thickness", &Self::thickness),
                 field("direction", &Self::direction), field("wall", &ConvexHalf::wall),
                 field("ends", &ConvexHalf::ends), field("dropped", &RoundedHalf::dropped));
  static constexpr bool exact = true;

  HalfSegment(glm::vec2 a_, glm::vec2 b_, float thickness_, glm::vec4 side_)
      : a(a_), b(b_), thickness(thickness_), side(side_) {
    derive(*this);
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> from, Vec2<T> to, T width, Vec4<T> line) {
    const Vec2<T> reach = 0.5 * (to - from);
    const T span = length(reach);
    const Vec2<T> way = select(span > 0, reach / select(span > 0, span, T{1}), Vec2<T>{1, 0});
    const T r = 0.5 * width;
    return with_cut<T>({from, to, width, way}, line, from + reach, way, {span + r, r}, r);
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> from, Vec2<T> to, T width, Vec2<T> way, Vec4<T> line,
                    Vec4<T> tips, Vec4<T> lost) {
    const Vec2<T> half = 0.5 * Vec2<T>{dot(to - from, way) + width, width};
    return rounded_distance(toolkit::seen_along(p - 0.5 * (from + to), way), half, half.y, line,
                            tips, lost);
  }

  [[nodiscard]] Extent extent(float level) const {
    return unless_gone(Whole{a, b, thickness}.extent(level));
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

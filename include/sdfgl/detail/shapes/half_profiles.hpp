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
  void take(const Cut& cut, const Chord& chord) {
    wall = cut.wall();
    ends = chord.ends;
    dents = chord.dents;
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
    const double r = radius;
    const Cut cut{side, center, r, [&](glm::dvec2) { return r; }};
    take(cut, {cut, r, [&](glm::dvec2 q) { return glm::length(q) - r; }});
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
  SDFGL_COLD void plan(const glm::vec4& side, glm::dvec2 center, glm::dvec2 way, glm::dvec2 half,
                       double r) {
    const glm::dvec2 core = half - r;
    const auto own = [&](glm::dvec2 u) {
      return glm::dvec2{glm::dot(u, way), u.y * way.x - u.x * way.y};
    };
    Cut cut{side, center, glm::length(half),
            [&](glm::dvec2 u) { return glm::dot(glm::abs(own(u)), core) + r; }};
    cut.normal = own(cut.normal);
    Chord chord{cut, glm::length(half), [&](glm::dvec2 q) {
                  const Vec2<F64> beyond{std::abs(q.x) - core.x, std::abs(q.y) - core.y};
                  return toolkit::corner_distance(beyond).raw - r;
                }};
    // Only the side that faces the line can lie on it.
    const int across = std::abs(cut.normal.x) > std::abs(cut.normal.y) ? 0 : 1;
    glm::dvec2 middle{0};
    glm::dvec2 along{0};
    middle[across] = cut.normal[across] > 0 ? -half[across] : half[across];
    along[1 - across] = core[1 - across];
    if (cut.state == Cut::State::touches &&
        glm::max(cut.height(middle - along), cut.height(middle + along)) <= cut.slack) {
      dropped[cut.normal[across] > 0 ? across + 2 : across] = far_away;
      chord.ends = {glm::vec2{middle - along}, glm::vec2{middle + along}};
      chord.dents = r > 0;
    }
    take(cut, chord);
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
    plan(side, center, {1, 0}, half_extents,
         glm::min(radius, glm::min(half_extents.x, half_extents.y)));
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
    const glm::dvec2 way = 0.5 * (glm::dvec2{b} - glm::dvec2{a});
    const double r = 0.5 * double{thickness};
    direction = a == b ? direction : glm::vec2{glm::normalize(way)};
    plan(side, glm::dvec2{a} + way, direction, {glm::length(way) + r, r}, r);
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

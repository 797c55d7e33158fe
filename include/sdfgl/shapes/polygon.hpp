#pragma once

#include <sdfgl/detail/shapes/half_polygons.hpp>
#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact, and 2D. `radius` reaches the corners, one of which points toward +X.
struct RegularPolygon : Profile<RegularPolygon> {
  glm::vec2 center;
  float radius;
  int sides;
  glm::vec2 sector{0.0f};  ///< the angle that one side spans, and its inverse
  glm::vec2 corner{0.0f};  ///< the direction of a corner, seen along the middle of its side

  static constexpr std::string_view name = "regular_polygon";
  static constexpr std::string_view prefix = "ngon";
  static constexpr auto fields =
      field_list(field("center", &RegularPolygon::center),
                 field("radius", &RegularPolygon::radius, non_negative),
                 field("sides", &RegularPolygon::sides, {3, 1e6f, "from 3 to 1000000"}));
  static constexpr auto parameters = field_list(
      field("center", &RegularPolygon::center), field("radius", &RegularPolygon::radius),
      field("sector", &RegularPolygon::sector), field("corner", &RegularPolygon::corner));
  static constexpr bool convex = true, exact = true;

  RegularPolygon(glm::vec2 center_, float radius_, int sides_)
      : center(center_), radius(radius_), sides(sides_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> c, T r, T count) {
    const T angle = toolkit::full_turn / count;
    return {c, r, Vec2<T>{angle, 1 / angle}, Vec2<T>{cos(angle / 2), sin(angle / 2)}};
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, T r, Vec2<T> span, Vec2<T> end) {
    const Vec2<T> q = p - c;
    const T facing = (floor(toolkit::angle_of(q) * span.y) + 0.5) * span.x;
    const Vec2<T> beyond = abs(toolkit::seen_along(q, toolkit::direction_at(facing))) - end * r;
    return length(max(beyond, 0)) + min(beyond.x, 0);
  }

  [[nodiscard]] Extent extent(float level) const {
    // Each side of the box touches the corner that points most nearly at it.
    const auto toward = [&](float angle) {
      return radius * std::cos(angle - sector.x * std::round(angle * sector.y)) + level;
    };
    const float top = toward(toolkit::half_turn / 2);
    const glm::vec3 middle{center, 0.0f};
    const Bounds box{middle - glm::vec3{toward(toolkit::half_turn), top, 0},
                     middle + glm::vec3{radius + level, top, 0}};
    return {box, middle, radius + level};
  }

  template <class Self = RegularPolygon>
  [[nodiscard]] detail::HalfRegularPolygon<Self> half_in(const detail::HalfPlane& side) const {
    return {center, radius, sides, side.numbers};
  }
};

/// Exact, and 2D. The outline closes itself, may run either way and may repeat vertices. If it
/// crosses itself, the inside is where a ray crosses it an odd number of times.
struct Polygon : Profile<Polygon> {
  std::vector<glm::vec2> vertices;
  std::vector<glm::vec4> items;  ///< the edges

  static constexpr std::string_view name = "polygon";
  static constexpr auto fields = field_list(field("vertices", &Polygon::vertices));
  static constexpr auto parameters = field_list();
  static constexpr bool exact = true, convex = true;
  /// The least squared distance to an edge so far, and the sign.
  static constexpr std::array<float, 2> start{far_away * far_away, 1};

  explicit Polygon(std::vector<glm::vec2> vertices_) : vertices(std::move(vertices_)) {
    validate();
    if (vertices.size() < 3) {
      reject(name, "vertices", vertices, "at least 3 points");
    }
    set_parameters();
  }

  Polygon(std::initializer_list<glm::vec2> vertices_)
      : Polygon(std::vector<glm::vec2>(vertices_)) {}

  template <Scalar T>
  static DerivedParameters<T> parameters_from(const std::vector<Vec2<T>>& corners) {
    DerivedParameters<T> edges;
    Vec2<T> a = corners.back();
    for (const Vec2<T>& b : corners) {
      edges.add(detail::edge_between(a, b));
      a = b;
    }
    return edges;
  }

  /// A point on an edge counts as a hair to the edge's right, for the sign and for the distance
  /// alike, so that the gradient there is the outward normal.
  template <Scalar T>
  static Vec2<T> accumulate(Vec2<T> p, Vec2<T> state, Vec4<T> edge) {
    const Vec2<T> along = edge.zw() - edge.xy();
    const Vec2<T> q = p - edge.xy();
    const T span = dot(along, along);
    const T forward = dot(q, along);
    const T right = q.x * along.y - q.y * along.x;
    const T across = abs(right) + 1e-12 * span;
    const Vec2<T> to_end = select(forward > 0, p - edge.zw(), q);
    const T squared = select(forward > 0 && forward < span,
                             across * (across * (1 / max(span, 1e-30))), dot(to_end, to_end));
    const auto crosses = edge.y <= p.y && p.y < edge.w && right < 0;
    return {min(state.x, squared), select(crosses, -state.y, state.y)};
  }

  template <Scalar T>
  static T conclude(Vec2<T> state) {
    return state.y * sqrt(state.x);
  }

  [[nodiscard]] Extent extent(float level) const {
    return detail::extent_of_corners(vertices, level);
  }

  template <class Self = Polygon>
  [[nodiscard]] detail::HalfPolygon<Self> half_in(const detail::HalfPlane& side) const {
    return {vertices, side.numbers};
  }

  void narrow(Narrowing& cell) const { detail::narrow_edges(cell); }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

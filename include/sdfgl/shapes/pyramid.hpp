#pragma once

#include <sdfgl/shapes/cone.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact. The square base lies `half_height` below the centre, and the apex as far above it.
struct Pyramid : Primitive<Pyramid> {
  glm::vec3 center;
  float half_width;
  float half_height;
  glm::vec2 size{0.0f};
  glm::vec3 face{0.0f};  ///< the slant of a face
  glm::vec3 edge{0.0f};  ///< and of its edge, within that face

  static constexpr std::string_view name = "pyramid";
  static constexpr auto fields = field_list(
      field("center", &Pyramid::center), field("half_width", &Pyramid::half_width, non_negative),
      field("half_height", &Pyramid::half_height, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &Pyramid::center), field("size", &Pyramid::size),
                 field("face", &Pyramid::face), field("edge", &Pyramid::edge));
  static constexpr bool convex = true, exact = true;

  Pyramid(glm::vec3 center_, float half_width_, float half_height_)
      : center(center_), half_width(half_width_), half_height(half_height_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> c, T w, T h) {
    const Vec3<T> slope = detail::slant_of<T>(w, 2 * h);
    return {c, w, h, slope, detail::slant_of<T>(w, slope.z)};
  }

  /// By symmetry the nearest point is on the base, on the face toward +X, or on its edge toward +Z.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec2<T> s, Vec3<T> slope, Vec3<T> ridge) {
    const Vec3<T> q = p - c;
    Vec2<T> plan = abs(q.xz());
    toolkit::order(plan.x, plan.y);
    const Vec2<T> on_face = toolkit::seen_along(Vec2<T>{plan.x, q.y - s.y}, slope.xy());
    const Vec2<T> on_edge = toolkit::seen_along(Vec2<T>{plan.y, -on_face.x}, ridge.xy());
    const Vec3<T> to_base{max(plan - s.x, 0), q.y + s.y};
    const Vec2<T> to_edge{toolkit::overshoot(on_edge.x, ridge.z), on_edge.y};
    const auto over_face = on_edge.y < 0 && on_face.x < slope.z;
    const T to_side = on_face.y * on_face.y + select(over_face, T{0}, dot(to_edge, to_edge));
    // The walls of the pyramid's box bound one with no width or height.
    const T walls = max(on_face.y, max(abs(q.y) - s.y, plan.x - s.x));
    return toolkit::inside_or_out(walls, min(dot(to_base, to_base), to_side));
  }

  [[nodiscard]] Extent extent(float level) const {
    const glm::vec3 half{half_width, half_height, half_width};
    return {Bounds::around(center, half + level), glm::length(half) + level};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

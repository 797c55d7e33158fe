#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact, capped, and along Y.
struct Cylinder : Primitive<Cylinder> {
  glm::vec3 center;
  float radius;
  float half_height;

  static constexpr std::string_view name = "cylinder";
  static constexpr std::string_view prefix = "cyl";
  static constexpr auto fields = field_list(
      field("center", &Cylinder::center), field("radius", &Cylinder::radius, non_negative),
      field("half_height", &Cylinder::half_height, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Cylinder(glm::vec3 center_, float radius_, float half_height_)
      : center(center_), radius(radius_), half_height(half_height_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T r, T h) {
    const Vec3<T> q = p - c;
    return toolkit::corner_distance(Vec2<T>{length(q.xz()) - r, abs(q.y) - h});
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores::about_y(center);
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::around(center, glm::vec3{radius, half_height, radius} + level),
            glm::length(glm::vec2{radius, half_height}) + level};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

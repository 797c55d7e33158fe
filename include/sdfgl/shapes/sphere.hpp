#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact.
struct Sphere : Primitive<Sphere> {
  glm::vec3 center;
  float radius;

  static constexpr std::string_view name = "sphere";
  static constexpr auto fields =
      field_list(field("center", &Sphere::center), field("radius", &Sphere::radius, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Sphere(glm::vec3 center_, float radius_) : center(center_), radius(radius_) { validate(); }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T r) {
    return length(p - c) - r;
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores{{center, center}};
  }

  [[nodiscard]] Extent extent(float level) const { return Extent::ball(center, radius + level); }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

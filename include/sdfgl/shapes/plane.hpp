#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact. The solid is everything behind the normal, which need not be of unit length.
struct Plane : Primitive<Plane> {
  glm::vec3 point;
  glm::vec3 normal;
  glm::vec3 unit_normal{0.0f};

  static constexpr std::string_view name = "plane";
  static constexpr auto fields =
      field_list(field("point", &Plane::point), field("normal", &Plane::normal));
  static constexpr auto parameters =
      field_list(field("point", &Plane::point), field("normal", &Plane::unit_normal));
  static constexpr bool convex = true, exact = true;

  Plane(glm::vec3 point_, glm::vec3 normal_) : point(point_), normal(normal_) {
    validate();
    if (normal == glm::vec3{0.0f}) {
      reject(name, "normal", normal, "other than zero");
    }
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> origin, Vec3<T> n) {
    return {origin, n / length(n)};
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> origin, Vec3<T> n) {
    return dot(p - origin, n);
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores{Bounds{}}.only(~detail::axes_of(normal));
  }

  /// A plane across an axis has one finite side.
  [[nodiscard]] Extent extent(float level) const {
    Bounds box = Bounds::everywhere();
    for (int axis = 0; axis < 3; ++axis) {
      if (normal[(axis + 1) % 3] == 0 && normal[(axis + 2) % 3] == 0) {
        (normal[axis] > 0 ? box.max : box.min)[axis] = point[axis] + level * unit_normal[axis];
      }
    }
    return box;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

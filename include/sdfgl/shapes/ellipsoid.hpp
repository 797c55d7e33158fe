#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A bound that is never steeper than a distance. It is exact along the shortest axis.
struct Ellipsoid : Primitive<Ellipsoid> {
  glm::vec3 center;
  glm::vec3 radii;
  glm::vec3 to_ball{0.0f};      ///< squeezes the shape to a ball of its least radius
  glm::vec3 to_cylinder{0.0f};  ///< squeezes its outline along that radius to a circle
  glm::vec3 sizes{0.0f};        ///< the radii of that ball, that cylinder and a ball around it all

  static constexpr std::string_view name = "ellipsoid";
  static constexpr auto fields = field_list(field("center", &Ellipsoid::center),
                                            field("radii", &Ellipsoid::radii, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &Ellipsoid::center), field("to_ball", &Ellipsoid::to_ball),
                 field("to_cylinder", &Ellipsoid::to_cylinder), field("sizes", &Ellipsoid::sizes));
  static constexpr bool convex = true, symmetric = true;

  Ellipsoid(glm::vec3 center_, glm::vec3 radii_) : center(center_), radii(radii_) {
    validate();
    const int thin = radii.x <= radii.y && radii.x <= radii.z ? 0 : radii.y <= radii.z ? 1 : 2;
    const float least = radii[thin];
    const float middle = glm::min(radii[(thin + 1) % 3], radii[(thin + 2) % 3]);
    const float most = glm::max(radii[(thin + 1) % 3], radii[(thin + 2) % 3]);
    for (int i = 0; i < 3; ++i) {
      to_ball[i] = radii[i] > least ? least / radii[i] : 1;
      to_cylinder[i] = i == thin ? 0 : radii[i] > middle ? middle / radii[i] : 1;
    }
    sizes = {least, middle + least, most + least};
  }

  /// The squeezed ball alone rises too slowly along a long axis, and not at all around a flat
  /// ellipsoid. The other two take over there, clear of the surface so as not to crease it.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> ball, Vec3<T> cylinder, Vec3<T> r) {
    const Vec3<T> q = p - c;
    const Vec3<T> d = Vec3<T>{length(q * ball), length(q * cylinder), length(q)} - r;
    return max(d.x, max(d.y, d.z));
  }

  [[nodiscard]] Extent extent(float level) const {
    const glm::vec3 reach = sizes + level;
    glm::vec3 half{reach.z};
    for (int i = 0; i < 3; ++i) {
      half[i] = to_ball[i] * half[i] > reach.x ? reach.x / to_ball[i] : half[i];
      half[i] = to_cylinder[i] * half[i] > reach.y ? reach.y / to_cylinder[i] : half[i];
    }
    const float squeeze = glm::min(to_ball.x, glm::min(to_ball.y, to_ball.z));
    return {Bounds::around(center, half),
            squeeze * reach.z > reach.x ? reach.x / squeeze : reach.z};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

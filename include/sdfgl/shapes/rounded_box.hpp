#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact. A box whose edges are rounded within its half extents. A radius that does not fit acts as
/// the largest that does.
struct RoundedBox : Primitive<RoundedBox> {
  glm::vec3 center;
  glm::vec3 half_extents;
  float radius;

  static constexpr std::string_view name = "rounded_box";
  static constexpr auto fields =
      field_list(field("center", &RoundedBox::center),
                 field("half_extents", &RoundedBox::half_extents, non_negative),
                 field("radius", &RoundedBox::radius, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  RoundedBox(glm::vec3 center_, glm::vec3 half_extents_, float radius_)
      : center(center_), half_extents(half_extents_), radius(radius_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> half, T r) {
    const T fitted = min(min(r, half.x), min(half.y, half.z));
    return toolkit::corner_distance(abs(p - c) - (half - fitted)) - fitted;
  }

  [[nodiscard]] Extent extent(float level) const {
    const glm::vec3& half = half_extents;
    const float fitted = glm::min(glm::min(radius, half.x), glm::min(half.y, half.z));
    return {Bounds::around(center, half + level), glm::length(half - fitted) + fitted + level};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

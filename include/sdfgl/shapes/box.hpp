#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact, and aligned with the axes.
struct Box : Primitive<Box> {
  glm::vec3 center;
  glm::vec3 half_extents;

  static constexpr std::string_view name = "box";
  static constexpr auto fields = field_list(
      field("center", &Box::center), field("half_extents", &Box::half_extents, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Box(glm::vec3 center_, glm::vec3 half_extents_) : center(center_), half_extents(half_extents_) {
    validate();
  }

  static Box from_size(glm::vec3 center, glm::vec3 size) { return {center, 0.5f * size}; }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> half) {
    return toolkit::corner_distance(abs(p - c) - half);
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::around(center, half_extents + level), glm::length(half_extents) + level};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

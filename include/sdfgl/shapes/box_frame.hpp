#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// The twelve edges of a box, as square bars that lie within its half extents. Exact, unless the
/// bars are so thick that they meet across a face: then the inside is a bound.
struct BoxFrame : Primitive<BoxFrame> {
  glm::vec3 center;
  glm::vec3 half_extents;
  float thickness;

  static constexpr std::string_view name = "box_frame";
  static constexpr std::string_view prefix = "frame";
  static constexpr auto fields =
      field_list(field("center", &BoxFrame::center),
                 field("half_extents", &BoxFrame::half_extents, non_negative),
                 field("thickness", &BoxFrame::thickness, non_negative));
  static constexpr bool exact = true;

  BoxFrame(glm::vec3 center_, glm::vec3 half_extents_, float thickness_)
      : center(center_), half_extents(half_extents_), thickness(thickness_) {
    validate();
  }

  /// The nearest bar runs along the axis on which the point is deepest in the box.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> half, T width) {
    const Vec3<T> walls = toolkit::sorted(abs(p - c) - half);
    const Vec3<T> solid = walls + width;  // positive within a bar's width of that wall
    const Vec3<T> outside{max(max(-solid.xy(), walls.xy()), 0), max(walls.z, 0)};
    const T to_hollow = select(solid.z > 0, length(solid.yz()), solid.y);
    return toolkit::inside_or_out(max(walls.x, -to_hollow), dot(outside, outside));
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::around(center, half_extents + level), glm::length(half_extents) + level};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

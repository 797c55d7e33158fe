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

  /// Beside one bar, and away from the others, it is a box.
  void narrow(Narrowing& cell) const {
    const glm::vec3 low = cell.region.min - center;
    const glm::vec3 high = cell.region.max - center;
    const glm::vec3 nearest = glm::max(glm::max(low, -high), 0.0f);
    const glm::vec3 least = nearest - half_extents;
    const glm::vec3 most = glm::max(-low, high) - half_extents;
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      // Far enough from the ends that the bars there are further than this one, from inside too.
      if (nearest[u] > 0 && nearest[v] > 0 &&
          most[axis] < glm::min(glm::min(least[u], least[v]), -thickness) &&
          thickness < glm::min(half_extents[u], half_extents[v])) {
        cell.curvature = 0;
      }
    }
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

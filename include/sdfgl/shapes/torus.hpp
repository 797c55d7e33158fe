#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A ring around Y. Exact, except inside one whose tube crosses the axis.
struct Torus : Primitive<Torus> {
  glm::vec3 center;
  float major_radius;
  float minor_radius;

  static constexpr std::string_view name = "torus";
  static constexpr auto fields = field_list(
      field("center", &Torus::center), field("major_radius", &Torus::major_radius, non_negative),
      field("minor_radius", &Torus::minor_radius, non_negative));
  static constexpr bool exact = true;

  Torus(glm::vec3 center_, float major_radius_, float minor_radius_)
      : center(center_), major_radius(major_radius_), minor_radius(minor_radius_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T ring, T tube) {
    const Vec3<T> q = p - c;
    return length(Vec2<T>{length(q.xz()) - ring, q.y}) - tube;
  }

  [[nodiscard]] Extent extent(float level) const {
    const float tube = minor_radius + level;
    return {Bounds::around(center, glm::vec3{major_radius, 0, major_radius} + tube),
            major_radius + tube};
  }

  /// It is concave only around the axis, on the inner side of the ring.
  void narrow(Narrowing& cell) const {
    const Bounds& box = cell.region;
    const float nearest =
        toolkit::inner_radius({box.min - center, box.max - center}, toolkit::about_y);
    cell.curvature = nearest >= major_radius ? 0 : nearest > 0 ? 1 / nearest : infinity;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

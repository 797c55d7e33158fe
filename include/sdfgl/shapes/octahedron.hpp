#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact and regular, with its vertices on the axes at `radius` from the centre.
struct Octahedron : Primitive<Octahedron> {
  glm::vec3 center;
  float radius;

  static constexpr std::string_view name = "octahedron";
  static constexpr std::string_view prefix = "octa";
  static constexpr auto fields = field_list(field("center", &Octahedron::center),
                                            field("radius", &Octahedron::radius, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Octahedron(glm::vec3 center_, float radius_) : center(center_), radius(radius_) { validate(); }

  /// Sorting picks the nearest face, its nearest edge and that edge's nearest end.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T r) {
    const Vec3<T> q = toolkit::sorted(abs(p - c));
    const Vec3<T> unit{0.5773502691896258, 0.4082482904638631, 0.7071067811865476};
    const Vec3<T> beyond = (Vec3<T>{q.y + q.z, q.y - 2 * q.z, -q.y} + (q.x - r)) * unit;
    return length(max(beyond, 0)) + min(beyond.x, 0);
  }

  [[nodiscard]] Extent extent(float level) const { return Extent::ball(center, radius + level); }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/node/sdf.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact, and along Y. `radius` reaches the corners, one of which points toward +X.
struct HexagonalPrism : Primitive<HexagonalPrism> {
  glm::vec3 center;
  float radius;
  float half_height;

  static constexpr std::string_view name = "hexagonal_prism";
  static constexpr std::string_view prefix = "hex_prism";
  static constexpr auto fields =
      field_list(field("center", &HexagonalPrism::center),
                 field("radius", &HexagonalPrism::radius, non_negative),
                 field("half_height", &HexagonalPrism::half_height, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  HexagonalPrism(glm::vec3 center_, float radius_, float half_height_)
      : center(center_), radius(radius_), half_height(half_height_) {
    validate();
  }

  /// Takes the size of the spanner that fits.
  static HexagonalPrism from_flats(glm::vec3 center, float across_flats, float half_height) {
    return {center, across_flats / (2 * apothem), half_height};
  }

  /// Reflects the point to the side of the face toward +Z.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T r, T h) {
    constexpr double cos30 = 0.8660254037844386;
    const Vec3<T> q = abs(p - c);
    const Vec2<T> crease{cos30, -0.5};
    const Vec2<T> folded = q.xz() - crease * (2 * max(dot(q.xz(), crease), 0));
    const Vec3<T> beyond{abs(folded) - Vec2<T>{0.5, cos30} * r, q.y - h};
    return length(max(beyond, 0)) + min(max(beyond.y, beyond.z), 0);
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::around(center, glm::vec3{radius, half_height, radius * apothem} + level),
            std::hypot(radius, half_height) + level};
  }

 private:
  static constexpr float apothem = 0.86602543f;  ///< for a radius of 1
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

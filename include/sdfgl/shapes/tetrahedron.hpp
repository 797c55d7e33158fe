#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact and regular: the centroid is at `center`, the apex up, and one base vertex toward +Z.
struct Tetrahedron : Primitive<Tetrahedron> {
  glm::vec3 center;
  float height;

  static constexpr std::string_view name = "tetrahedron";
  static constexpr std::string_view prefix = "tetra";
  static constexpr auto fields = field_list(field("center", &Tetrahedron::center),
                                            field("height", &Tetrahedron::height, non_negative));
  static constexpr bool convex = true, exact = true;

  Tetrahedron(glm::vec3 center_, float height_) : center(center_), height(height_) { validate(); }

  /// The shape's symmetries permute the point's heights along the four face normals. Sorting those
  /// picks the nearest face, its nearest edge and that edge's nearest end.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T h) {
    constexpr double root2 = 1.4142135623730951;
    constexpr double root6 = 2.449489742783178;
    const Vec3<T> q = p - c;
    const T front = q.y * (1.0 / 3) + q.z * (root2 / 3);
    const T side = abs(q.x) * (root6 / 3);
    T first = front + side;
    T second = q.y * (1.0 / 3) - q.z * (2 * root2 / 3);
    T third = front - side;
    T fourth = -q.y;
    toolkit::order(second, fourth);
    toolkit::order(first, second);
    toolkit::order(third, fourth);
    toolkit::order(second, third);
    const Vec3<T> beyond =
        Vec3<T>{first, (3 * second + first) * (root2 / 4), (third - fourth) * (root6 / 4)} -
        h * Vec3<T>{0.25, root2 / 4, root6 / 4};
    return length(max(beyond, 0)) + min(beyond.x, 0);
  }

  [[nodiscard]] Extent extent(float level) const {
    const Bounds box{center + height * glm::vec3{-0.6123725f, -0.25f, -0.3535534f},
                     center + height * glm::vec3{0.6123725f, 0.75f, 0.7071068f}};
    Extent out{box.grown(level)};
    out.center = center;
    out.radius = 0.75f * height + level;
    return out;
  }
};

/// The `tetrahedronSDF` of shader libraries, for porting scenes. It is neither regular nor a
/// distance.
struct WedgeTetrahedron : Primitive<WedgeTetrahedron> {
  glm::vec3 center;
  float h;

  static constexpr std::string_view name = "wedge_tetrahedron";
  static constexpr std::string_view prefix = "wedge_tetra";
  static constexpr auto fields = field_list(field("center", &WedgeTetrahedron::center),
                                            field("h", &WedgeTetrahedron::h, non_negative));
  static constexpr float lipschitz = 1.4142137f;

  WedgeTetrahedron(glm::vec3 center_, float h_) : center(center_), h(h_) { validate(); }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T size) {
    const Vec3<T> q = p - c;
    const Vec2<T> d{abs(q.z) - max(q.y, 0), max((abs(q.x) + q.y) * 0.5, 0) - min(size, size + q.y)};
    return length(max(d, 0.005)) + min(max(d.x, d.y), 0);
  }

  /// Below y = 0 lies a flat fin whose value is just over 0.007.
  [[nodiscard]] Extent extent(float level) const {
    const float top = 2 * (h + level);
    return Bounds{center - glm::vec3{top, level < 0.007f ? 0.0f : h + level, top + level},
                  center + glm::vec3{top, top, top + level}};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Keeps the part of the child on the side of the origin that `normal` points to, and puts its
/// reflection on the other side. The normal need not be of unit length.
template <Node Child>
struct Mirror : Modifier<Mirror<Child>> {
  Child child;
  glm::vec3 normal;
  glm::vec3 unit_normal{0.0f};

  static constexpr std::string_view name = "mirror";
  static constexpr auto fields = field_list(field("normal", &Mirror::normal));
  static constexpr auto parameters = field_list(field("normal", &Mirror::unit_normal));
  static constexpr float stretch = 1;
  static constexpr bool steady = true;

  Mirror(Child child_, glm::vec3 normal_) : child(std::move(child_)), normal(normal_) {
    this->validate();
    if (normal == glm::vec3{0.0f}) {
      reject(name, "normal", normal, "other than zero");
    }
    if (child.dimension() == 2 && normal.z != 0) {
      reject(name, "normal", normal, "within the XY plane, because the child is a 2D profile");
    }
    this->set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> n) {
    return {n / length(n)};
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, Vec3<T> n) {
    return p - n * (2 * min(0, dot(p, n)));
  }

  [[nodiscard]] Extent extent(const Bounds& box, float /*level*/) const {
    return kept(box).merged(reflected(kept(box)));
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float /*level*/) const {
    return inner.with_copy(reflection());
  }

  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return kept(region).merged(kept(reflected(region)));
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    const detail::Axes mixed = detail::axes_of(normal);
    detail::Cores out =
        inner.mapped(mixed, [&](const Bounds& box) { return box.merged(reflected(box)); });
    if (std::has_single_bit(mixed)) {
      out.even |= mixed;
      out.middle[std::countr_zero(mixed)] = 0;
    }
    return out;
  }

  /// Off the seam it is the child, or its reflection.
  void narrow(Narrowing& cell) const {
    const Bounds heights = heights_of(cell.region);
    if (heights.min.x >= 0 || heights.max.x <= 0) {
      cell.copies.push_back({heights.min.x >= 0 ? glm::mat4{1.0f} : reflection()});
    }
  }

 private:
  /// In x, the heights above the plane of the points of `box`.
  [[nodiscard]] Bounds heights_of(const Bounds& box) const {
    glm::mat4 to_height{0.0f};
    for (int i = 0; i < 3; ++i) {
      to_height[i].x = unit_normal[i];
    }
    return box.transformed(to_height);
  }

  /// A box around the part of `box` that is not thrown away.
  [[nodiscard]] Bounds kept(const Bounds& box) const {
    Bounds side = Bounds::everywhere();
    for (int axis = 0; axis < 3 && !box.empty(); ++axis) {
      Bounds others = box;
      others.min[axis] = others.max[axis] = 0;
      if (const float n = unit_normal[axis]; glm::abs(n) > 0.01f) {
        (n > 0 ? side.min : side.max)[axis] = 0 - heights_of(others).max.x / n;
      }
    }
    return box.intersected(side);
  }

  [[nodiscard]] Bounds reflected(const Bounds& box) const { return box.transformed(reflection()); }

  [[nodiscard]] glm::mat4 reflection() const {
    glm::mat4 matrix{1.0f};
    for (int i = 0; i < 3; ++i) {
      matrix[i] -= glm::vec4{2 * unit_normal[i] * unit_normal, 0.0f};
    }
    return matrix;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Cuts the child through the origin across each axis, moves the halves apart by `half_lengths`
/// each way, and fills the gap with the cross-section.
template <Node Child>
struct Elongate : Modifier<Elongate<Child>> {
  Child child;
  glm::vec3 half_lengths;

  static constexpr std::string_view name = "elongate";
  static constexpr auto fields =
      field_list(field("half_lengths", &Elongate::half_lengths, non_negative));
  static constexpr float stretch = 1;

  Elongate(Child child_, glm::vec3 half_lengths_)
      : child(std::move(child_)), half_lengths(half_lengths_) {
    this->validate();
    if (child.dimension() == 2 && half_lengths.z != 0) {
      reject(name, "half_lengths", half_lengths, "0 along Z, because the child is a 2D profile");
    }
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, Vec3<T> half) {
    return p - clamp(p, -half, half);
  }

  [[nodiscard]] Extent extent(Bounds box, float /*level*/) const {
    for (int i = 0; i < 3 && !box.empty(); ++i) {
      box.min[i] += box.min[i] > 0 ? half_lengths[i] : -half_lengths[i];
      box.max[i] += box.max[i] < 0 ? -half_lengths[i] : half_lengths[i];
    }
    return box;
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float /*level*/) const {
    return inner.dragged({-half_lengths, half_lengths});
  }

  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return {region.min - glm::clamp(region.min, -half_lengths, half_lengths),
            region.max - glm::clamp(region.max, -half_lengths, half_lengths)};
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    detail::Cores out = inner.mapped(0, [&](Bounds box) {
      for (int i = 0; i < 3; ++i) {
        box.min[i] =
            half_lengths[i] > 0 ? glm::min(box.min[i], 0.0f) - half_lengths[i] : box.min[i];
        box.max[i] =
            half_lengths[i] > 0 ? glm::max(box.max[i], 0.0f) + half_lengths[i] : box.max[i];
      }
      return box;
    });
    out.even &= inner.centred() | ~detail::axes_of(half_lengths);
    return out;
  }

  /// Along each axis the warp is straight in the gap and beyond either end of it.
  void narrow(Narrowing& cell) const {
    glm::mat4 shift{1.0f};
    bool in_gap = false;
    for (int i = 0; i < 3; ++i) {
      const float half = half_lengths[i];
      if (cell.region.min[i] >= half || cell.region.max[i] <= -half || half == 0) {
        shift[3][i] = cell.region.min[i] >= half ? -half : half;
      } else if (cell.region.min[i] >= -half && cell.region.max[i] <= half) {
        in_gap = true;
      } else {
        return;
      }
    }
    if (in_gap) {
      cell.curvature = 0;
    } else {
      cell.copies.push_back({shift});
    }
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Reflect a point in a plane that has an exact shape wholly on its far side, and the value can only
// fall. A "core" is a box that does the same for any field: it serves for each plane that has the
// box on its far side. So of two copies on the same side of a point the nearer one wins, and a
// repetition need look only at those whose cores are next to the point.

#include <sdfgl/detail/analysis/cursor.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A set of axes, with a bit for each.
using Axes = unsigned;
inline constexpr Axes x_axis = 1, y_axis = 2, z_axis = 4, all_axes = 7;

/// The axes along which `v` has more than a rounding error.
inline Axes axes_of(glm::vec3 v) {
  const glm::vec3 size = glm::abs(v);
  const float least = 1e-6f * (size.x + size.y + size.z);
  return (size.x > least ? x_axis : 0) | (size.y > least ? y_axis : 0) |
         (size.z > least ? z_axis : 0);
}

inline bool has_axis(Axes axes, int axis) { return (axes >> axis & 1U) != 0; }

/// A field's cores. A node may declare `Cores cores(const Cores& child)`; by default it has none,
/// but for what `exact` and `symmetric` give.
struct Cores {
  /// For each set of axes, the core for planes whose normals lie in its span. It is all of space if
  /// there is none, and empty if the value does not change along those axes.
  std::array<Bounds, all_axes + 1> across;
  /// Outside this box, the value is at least the distance to it.
  Bounds solid = Bounds::everywhere();
  Axes even = 0;  ///< the field is its own mirror image along each of these, about `middle`
  glm::vec3 middle{0.0f};
  bool exact = false;   ///< outside the solid, the value is the distance
  bool capped = false;  ///< it is not, whatever the node declares

  explicit Cores(const Bounds& box = Bounds::everywhere()) { across.fill(box); }

  /// Of a field that only rises with the distance from an upright line through `center`.
  static Cores about_y(glm::vec3 center) {
    Cores out = Cores{{center, center}}.only(x_axis | z_axis);
    out.even = x_axis | z_axis;
    out.middle = center;
    return out;
  }

  /// Under a warp that mixes these axes and leaves the others apart. `image` maps each box.
  template <class Image>
  [[nodiscard]] Cores mapped(Axes mixed, const Image& image) const {
    Cores out;
    for (Axes axes = 1; axes <= all_axes; ++axes) {
      const Bounds& box = across[(axes & mixed) != 0 ? axes | mixed : axes];
      out.across[axes] = box.empty() ? box : image(box);
    }
    out.solid = solid.empty() ? solid : image(solid);
    out.even = even & ~mixed;
    out.middle = middle;
    return out;
  }

  /// Without the cores that involve any other axis.
  [[nodiscard]] Cores only(Axes kept) const {
    Cores out = *this;
    for (Axes axes = 1; axes <= all_axes; ++axes) {
      out.across[axes] = (axes & ~kept) == 0 ? across[axes] : Bounds::everywhere();
    }
    out.even &= kept;
    return out;
  }

  /// The axes along which the field is even about the origin.
  [[nodiscard]] Axes centred() const {
    return even & ((middle.x == 0 ? x_axis : 0) | (middle.y == 0 ? y_axis : 0) |
                   (middle.z == 0 ? z_axis : 0));
  }

  /// Of a field that also rises as `cutter`'s falls, which must be no steeper than 1. Beyond both
  /// solids, the reflected point is no deeper in the cutter than the point is far from the body.
  [[nodiscard]] Cores cut_by(const Cores& cutter, float width = 0) const {
    Cores out = even_with(cutter);
    for (Axes axes = 1; axes <= all_axes; ++axes) {
      if (!cutter.across[axes].empty()) {
        out.across[axes] = across[axes].merged(solid.grown(width)).merged(cutter.solid);
      }
    }
    return out;
  }

  /// Of a field that rises with this one and with the other.
  [[nodiscard]] Cores merged(const Cores& other) const {
    Cores out = even_with(other);
    for (Axes axes = 1; axes <= all_axes; ++axes) {
      out.across[axes] = across[axes].merged(other.across[axes]);
    }
    out.solid = solid.merged(other.solid);
    return out;
  }

  /// A reflection stays one if the frame stretches its normal evenly, and apart from the rest.
  [[nodiscard]] SDFGL_COLD Cores placed(const Frame& frame) const {
    if (!frame.moved) {
      return *this;
    }
    const glm::mat3 rows = glm::transpose(glm::mat3{frame.to_outer}) / frame.largest;
    Cores out = *this;
    out.even = 0;
    out.middle = frame.to_outer * glm::vec4{middle, 1.0f};
    out.solid = keeps_shape(frame) ? solid.transformed(frame.to_outer) : Bounds::everywhere();
    out.exact = exact && keeps_shape(frame);
    for (Axes axes = 1; axes <= all_axes; ++axes) {
      Axes own = 0;
      bool reflects = true;
      for (int i = 0; i < 3; ++i) {
        own |= has_axis(axes, i) ? axes_of(rows[i]) : 0;
        for (int j = 0; j < 3 && has_axis(axes, i); ++j) {
          const float a = glm::length(rows[i]);
          const float b = glm::length(rows[j]);
          reflects = reflects &&
                     (i == j || glm::abs(glm::dot(rows[i], rows[j])) <= 1e-5f * a * b) &&
                     (!has_axis(axes, j) || glm::abs(a - b) <= 1e-5f * a);
        }
      }
      Bounds box = across[own];
      for (int i = 0; i < 3 && !across[own].empty(); ++i) {
        box.min[i] = has_axis(own, i) ? box.min[i] : 0;
        box.max[i] = has_axis(own, i) ? box.max[i] : 0;
      }
      out.across[axes] =
          reflects || box.empty() ? box.transformed(frame.to_outer) : Bounds::everywhere();
      if (reflects && std::has_single_bit(axes) && std::has_single_bit(own) && (even & own) != 0) {
        out.even |= axes;
      }
    }
    return out;
  }

  static bool keeps_shape(const Frame& frame) { return frame.largest <= 1.00001f * frame.smallest; }

 private:
  [[nodiscard]] Cores even_with(const Cores& other) const {
    Cores out = *this;
    out.exact = false;
    for (int i = 0; i < 3; ++i) {
      const bool agrees = has_axis(other.even, i) && middle[i] == other.middle[i];
      out.even &= agrees || other.across[1U << i].empty() ? all_axes : ~(1U << i);
    }
    return out;
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

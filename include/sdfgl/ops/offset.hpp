#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Grows the child by `distance`, which rounds its edges, or shrinks it by a negative one.
template <Node Child>
struct Offset : Modifier<Offset<Child>> {
  Child child;
  float distance;

  static constexpr std::string_view name = "offset";
  static constexpr auto fields = field_list(field("distance", &Offset::distance));

  Offset(Child child_, float distance_) : child(std::move(child_)), distance(distance_) {
    this->validate();
  }

  template <Scalar T>
  static T adjust(T d, T growth) {
    return d - growth;
  }

  [[nodiscard]] Placement placement() const { return {.shift = -distance}; }
};

/// A wall of the given thickness, centred on the child's surface.
template <Node Child>
struct Shell : Modifier<Shell<Child>> {
  Child child;
  float thickness;

  static constexpr std::string_view name = "shell";
  static constexpr auto fields = field_list(field("thickness", &Shell::thickness, non_negative));
  static constexpr bool exact = true, convex = true;

  Shell(Child child_, float thickness_) : child(std::move(child_)), thickness(thickness_) {
    this->validate();
  }

  template <Scalar T>
  static T adjust(T d, T wall) {
    return abs(d) - 0.5 * wall;
  }

  [[nodiscard]] Interval child_band(Interval band) const {
    const float reach = glm::max(band.high + 0.5f * thickness, 0.0f);
    return {-reach, reach};
  }

  /// The child is cut by itself.
  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    detail::Cores out = inner.cut_by(inner);
    out.solid = inner.solid.grown(0.5f * thickness);
    return out;
  }

  /// Most cells meet only one face of the wall, and so keep only one of these.
  void narrow(Narrowing& cell) const {
    cell.lines.push_back({1, -0.5f * thickness});
    cell.lines.push_back({-1, -0.5f * thickness});
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Solids made from 2D profiles.

#include <sdfgl/detail/ops/section.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A profile drawn out along Z, to `half_height` each way. Exact if the profile is.
template <Node Child>
struct Extrude : Modifier<Extrude<Child>> {
  Child profile;
  float half_height;

  static constexpr std::string_view name = "extrude";
  static constexpr auto fields =
      field_list(field("half_height", &Extrude::half_height, non_negative));
  static constexpr int takes = 2, gives = 3;
  static constexpr bool exact = true, convex = true;

  Extrude(Child profile_, float half_height_)
      : profile(std::move(profile_)), half_height(half_height_) {
    this->validate();
  }

  template <Scalar T>
  static T finish(Vec3<T> p, T d, T h) {
    return toolkit::corner_distance(Vec2<T>{d, abs(p.z) - h});
  }

  /// Past either end, every positive value of the profile counts.
  [[nodiscard]] static Interval child_band(Interval band) {
    return {glm::min(band.low, 0.0f), band.high};
  }

  [[nodiscard]] Extent extent(Bounds box, float level) const {
    if (!box.empty()) {
      box.max.z = half_height + level;
      box.min.z = -box.max.z;
    }
    return box;
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float level) const {
    return inner.dragged(Bounds::around({0, 0, 0}, {0, 0, half_height + level}));
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    detail::Cores out = inner.only(detail::x_axis | detail::y_axis);
    out.across[detail::z_axis] = {glm::vec3{0}, glm::vec3{0}};
    out.solid = extent(inner.solid, 0).box;
    out.even |= detail::z_axis;
    out.middle.z = 0;
    return out;
  }

  /// Away from its ends it is the profile.
  void narrow(Narrowing& cell) const {
    const float past_end = glm::max(-cell.region.min.z, cell.region.max.z) - half_height;
    if (past_end < glm::min(cell.band.low, 0.0f)) {
      cell.lines.push_back({1, 0});
    }
  }
};

/// The part of a profile with x >= 0, turned about Y. An edge along the axis is no surface. Exact
/// if the profile is, unless an arc or a user's shape crosses the axis unsymmetrically.
template <Node Child>
struct Revolve : Modifier<Revolve<Child>> {
  Child profile;
  decltype(detail::section_of(std::declval<const Child&>())) section;

  static constexpr std::string_view name = "revolve";
  static constexpr auto fields = field_list();
  static constexpr int takes = 2, gives = 3;
  static constexpr float stretch = 1;
  static constexpr bool steady = true, runs_section = true;

  explicit Revolve(Child profile_)
      : profile(std::move(profile_)), section(detail::section_of(profile)) {
    this->validate();
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p) {
    return {length(p.xz()), p.y, 0};
  }

  [[nodiscard]] static Extent extent(const Bounds& box, float /*level*/) {
    const float r = box.max.x;
    if (box.empty() || r < 0) {
      return {};
    }
    return toolkit::within_cylinder({{-r, box.min.y, -r}, {r, box.max.y, r}}, r);
  }

  [[nodiscard]] static detail::Hull hull(const detail::Hull& inner, float /*level*/) {
    return inner.turned({0, 1, 0});
  }

  [[nodiscard]] static detail::Cores cores(const detail::Cores& inner) {
    using detail::x_axis, detail::y_axis;
    const auto turned = [](const Bounds& box, bool folds) {
      const float r = glm::max(box.max.x, folds ? -box.min.x : 0.0f);
      return box.empty() ? box : Bounds{{-r, box.min.y, -r}, {r, box.max.y, r}};
    };
    detail::Cores out;
    for (detail::Axes axes = 1; axes <= detail::all_axes; ++axes) {
      const detail::Axes own = (axes & y_axis) | (axes != y_axis ? x_axis : 0);
      out.across[axes] = turned(inner.across[own], own == (x_axis | y_axis));
    }
    out.solid = turned(inner.solid, false);
    out.even = x_axis | detail::z_axis | (inner.even & y_axis);
    out.middle.y = inner.middle.y;
    return out;
  }

  [[nodiscard]] static Bounds child_region(const Bounds& region) {
    return {{toolkit::inner_radius(region, toolkit::about_y), region.min.y, 0},
            {toolkit::outer_radius(region, toolkit::about_y), region.max.y, 0}};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Warps that distort their child. They keep its values as they are, so the result is no distance,
// but each knows how steep it is, and marchers shorten their steps to match.

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// a times b, where zero times infinity is zero.
inline float times(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }

/// The most that (across, along) -> (scale * across + shear * along, along) lengthens a vector.
inline float shear_stretch(float scale, float shear) {
  return 0.5f * (std::hypot(scale + 1, shear) + std::hypot(scale - 1, shear));
}

}  // namespace detail

/// Turns each cross-section about Y by `radians_per_unit` times its height, by the right-hand rule.
template <Node Child>
struct Twist : Modifier<Twist<Child>> {
  Child child;
  float radians_per_unit;

  static constexpr std::string_view name = "twist";
  static constexpr auto fields = field_list(field("radians_per_unit", &Twist::radians_per_unit));
  static constexpr int takes = 3;

  Twist(Child child_, float radians_per_unit_)
      : child(std::move(child_)), radians_per_unit(radians_per_unit_) {
    this->validate();
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T rate) {
    const Vec2<T> q = toolkit::seen_along(Vec2<T>{p.z, p.x}, toolkit::direction_at(rate * p.y));
    return {q.y, p.y, q.x};
  }

  [[nodiscard]] float stretch(const Bounds& region) const {
    const float radius = toolkit::outer_radius(region, toolkit::about_y);
    return detail::shear_stretch(1, detail::times(radians_per_unit, radius));
  }
  [[nodiscard]] float stretch_at_child(const Bounds& region) const { return stretch(region); }

  [[nodiscard]] Extent extent(const Bounds& box, float /*level*/) const {
    return toolkit::within_cylinder(twisted(box, radians_per_unit),
                                    toolkit::outer_radius(box, toolkit::about_y));
  }

  [[nodiscard]] static detail::Hull hull(const detail::Hull& inner, float /*level*/) {
    return inner.turned({0, 1, 0});
  }

  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return twisted(region, -radians_per_unit);
  }

  /// Each cross-section is only turned.
  [[nodiscard]] static detail::Cores cores(const detail::Cores& inner) {
    constexpr detail::Axes flat = detail::x_axis | detail::z_axis;
    const auto ring = [](const Bounds& box) {
      return toolkit::swept(box, toolkit::about_y, 0, toolkit::full_turn);
    };
    return inner.mapped(flat, ring).only(flat);
  }

  void narrow(Narrowing& cell) const {
    const float rate = std::abs(radians_per_unit);
    const float radius = toolkit::outer_radius(cell.region, toolkit::about_y);
    cell.curvature = rate + detail::times(rate * rate, radius);
  }

 private:
  static Bounds twisted(const Bounds& box, float rate) {
    return toolkit::swept(box, toolkit::about_y, detail::times(rate, box.min.y),
                          detail::times(rate, box.max.y));
  }
};

/// Bends the X axis onto the parabola y = curvature * x * x / 2, by turning each point about Z.
template <Node Child>
struct Bend : Modifier<Bend<Child>> {
  Child child;
  float curvature;

  static constexpr std::string_view name = "bend";
  static constexpr auto fields =
      field_list(field("curvature", &Bend::curvature, {-1e6f, 1e6f, "from -1e6 to 1e6"}));

  Bend(Child child_, float curvature_) : child(std::move(child_)), curvature(curvature_) {
    this->validate();
  }

  /// The turn stays under a right angle, so that the ends never meet and make false copies.
  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T k) {
    const Vec2<T> chord{1, 0.5 * k * p.x};
    return {toolkit::seen_along(p.xy(), chord * (1 / length(chord))), p.z};
  }

  [[nodiscard]] float stretch(const Bounds& region) const {
    return 1 + std::abs(slope_at(toolkit::outer_radius(region, toolkit::about_z)));
  }
  [[nodiscard]] float stretch_at_child(const Bounds& region) const { return stretch(region); }

  [[nodiscard]] Extent extent(const Bounds& box, float /*level*/) const {
    const float most = std::atan(slope_at(toolkit::outer_radius(box, toolkit::about_z)));
    // Each side turns one way, unless it reaches so far round the outside that the bend folds it.
    if (glm::min(slope_at(box.min.y), slope_at(box.max.y)) <= -1) {
      return toolkit::swept(box, toolkit::about_z, -most, most);
    }
    Bounds left = box;
    Bounds right = box;
    left.max.x = glm::min(box.max.x, 0.0f);
    right.min.x = glm::max(box.min.x, 0.0f);
    return (left.empty() ? Bounds{} : toolkit::swept(left, toolkit::about_z, 0, -most))
        .merged(right.empty() ? Bounds{} : toolkit::swept(right, toolkit::about_z, 0, most));
  }

  [[nodiscard]] static detail::Hull hull(const detail::Hull& inner, float /*level*/) {
    return inner.turned({0, 0, 1});
  }

  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return toolkit::swept(region, toolkit::about_z, -std::atan(slope_at(region.min.x)),
                          -std::atan(slope_at(region.max.x)));
  }

  [[nodiscard]] static detail::Cores cores(const detail::Cores& inner) {
    const auto ring = [](const Bounds& box) {
      return toolkit::swept(box, toolkit::about_z, 0, toolkit::full_turn);
    };
    return inner.mapped(0, ring).only(detail::z_axis);
  }

  /// The angle changes by at most k / 2 for each unit of x, and that by at most 0.65 (k / 2)^2.
  void narrow(Narrowing& cell) const {
    const float rate = std::abs(slope_at(1));
    const float radius = toolkit::outer_radius(cell.region, toolkit::about_z);
    cell.curvature = 2 * rate + detail::times(1.2f * rate * rate, radius);
  }

 private:
  [[nodiscard]] float slope_at(float x) const { return detail::times(0.5f * curvature, x); }
};

/// Scales each cross-section about Y: by `bottom_scale` up to y = -half_height, by `top_scale` from
/// y = half_height on, and evenly in between.
template <Node Child>
struct Taper : Modifier<Taper<Child>> {
  Child child;
  float bottom_scale;
  float top_scale;
  float half_height;

  static constexpr std::string_view name = "taper";
  static constexpr Range scales{1e-3f, 1e3f, "from 0.001 to 1000"};
  static constexpr auto fields = field_list(field("bottom_scale", &Taper::bottom_scale, scales),
                                            field("top_scale", &Taper::top_scale, scales),
                                            field("half_height", &Taper::half_height, positive));

  Taper(Child child_, float bottom_scale_, float top_scale_, float half_height_)
      : child(std::move(child_)),
        bottom_scale(bottom_scale_),
        top_scale(top_scale_),
        half_height(half_height_) {
    this->validate();
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T bottom, T top, T h) {
    const Vec2<T> q = p.xz() * (1 / scale_at(p.y, bottom, top, h));
    return {q.x, p.y, q.y};
  }

  [[nodiscard]] float stretch(const Bounds& region) const {
    return stretch_at_child(child_region(region));
  }

  /// From q to p the child's point moves by (p - q + child's q * change of scale) / p's scale.
  [[nodiscard]] float stretch_at_child(Bounds below) const {
    const float least = glm::min(bottom_scale, top_scale);
    const float rate = (top_scale - bottom_scale) / (2 * half_height);
    if (child.dimension() == 2) {
      below.min.z = below.max.z = 0;
    }
    const float radius = toolkit::outer_radius(below, toolkit::about_y);
    return detail::shear_stretch(1 / least, detail::times(rate, radius) / least);
  }

  [[nodiscard]] Extent extent(const Bounds& box, float /*level*/) const {
    return tapered(box, false);
  }
  [[nodiscard]] Bounds child_region(const Bounds& region) const { return tapered(region, true); }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float /*level*/) const {
    const auto scaled = [&](float s) {
      glm::mat4 matrix{1.0f};
      matrix[0].x = matrix[2].z = s;
      return inner.placed({matrix, glm::max(s, 1.0f), true, glm::min(s, 1.0f)});
    };
    return scaled(bottom_scale).merged(scaled(top_scale));
  }

  /// Each cross-section is only scaled.
  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    detail::Cores out = inner.mapped(0, [&](Bounds box) {
      box.min.y = -half_height;
      box.max.y = half_height;
      return tapered(box, false);
    });
    out.solid = Bounds::everywhere();
    out.even = inner.centred();
    return out.only(detail::x_axis | detail::z_axis);
  }

  /// Past its ends it only scales, and between them it is smooth.
  void narrow(Narrowing& cell) const {
    const Bounds& box = cell.region;
    if (box.min.y >= half_height || box.max.y <= -half_height) {
      glm::mat4 shrink{1.0f};
      shrink[0].x = shrink[2].z = 1 / (box.min.y >= half_height ? top_scale : bottom_scale);
      cell.copies.push_back({shrink});
    } else if (box.min.y >= -half_height && box.max.y <= half_height) {
      const auto at = [&](float y) {
        return scale_at<F32>(y, bottom_scale, top_scale, half_height).raw;
      };
      const float least = glm::min(at(box.min.y), at(box.max.y));
      const float rate = std::abs(top_scale - bottom_scale) / (2 * half_height * least);
      const float radius = toolkit::outer_radius(box, toolkit::about_y);
      cell.curvature = (rate + detail::times(2 * rate * rate, radius)) / least;
    }
  }

 private:
  template <Scalar T>
  static T scale_at(T y, T bottom, T top, T h) {
    return mix(bottom, top, clamp(0.5 + y * (0.5 / h), 0, 1));
  }

  [[nodiscard]] Bounds tapered(const Bounds& box, bool undo) const {
    Bounds out;
    for (const float y : {box.min.y, box.max.y}) {
      const float s = scale_at<F32>(y, bottom_scale, top_scale, half_height).raw;
      const glm::vec3 factors = undo ? glm::vec3{1 / s, 1, 1 / s} : glm::vec3{s, 1, s};
      out = out.merged({box.min * factors, box.max * factors});
    }
    return out;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

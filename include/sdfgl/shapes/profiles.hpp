#pragma once

// 2D shapes in the XY plane, all exact. Extrude and Revolve make solids of them.

#include <sdfgl/detail/shapes/half_profiles.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

struct Circle : Profile<Circle> {
  glm::vec2 center;
  float radius;

  static constexpr std::string_view name = "circle";
  static constexpr auto fields =
      field_list(field("center", &Circle::center), field("radius", &Circle::radius, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Circle(glm::vec2 center_, float radius_) : center(center_), radius(radius_) { validate(); }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, T r) {
    return length(p - c) - r;
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores{Bounds::flat(center, {0, 0})};
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::flat(center, glm::vec2{radius + level}), radius + level};
  }

  template <class Self = Circle>
  [[nodiscard]] detail::HalfCircle<Self> half_in(const detail::HalfPlane& side) const {
    return {center, radius, side.numbers};
  }
};

/// A rectangle whose corners are rounded within its half extents. A radius that does not fit acts
/// as the largest that does.
struct RoundedRectangle : Profile<RoundedRectangle> {
  glm::vec2 center;
  glm::vec2 half_extents;
  float radius;

  static constexpr std::string_view name = "rounded_rectangle";
  static constexpr std::string_view prefix = "rect";
  static constexpr auto fields =
      field_list(field("center", &RoundedRectangle::center),
                 field("half_extents", &RoundedRectangle::half_extents, non_negative),
                 field("radius", &RoundedRectangle::radius, non_negative));
  static constexpr bool convex = true, exact = true, symmetric = true;

  RoundedRectangle(glm::vec2 center_, glm::vec2 half_extents_, float radius_ = 0)
      : center(center_), half_extents(half_extents_), radius(radius_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, Vec2<T> half, T r) {
    const T fitted = min(r, min(half.x, half.y));
    return toolkit::corner_distance(abs(p - c) - (half - fitted)) - fitted;
  }

  [[nodiscard]] Extent extent(float level) const {
    const float fitted = glm::min(radius, glm::min(half_extents.x, half_extents.y));
    return {Bounds::flat(center, half_extents + level),
            glm::length(half_extents - fitted) + fitted + level};
  }

  template <class Self = RoundedRectangle>
  [[nodiscard]] detail::HalfRectangle<Self> half_in(const detail::HalfPlane& side) const {
    return {center, half_extents, radius, side.numbers};
  }
};

/// A straight stroke with round ends.
struct Segment : Profile<Segment> {
  glm::vec2 a;
  glm::vec2 b;
  float thickness;

  static constexpr std::string_view name = "segment";
  static constexpr auto fields = field_list(field("a", &Segment::a), field("b", &Segment::b),
                                            field("thickness", &Segment::thickness, non_negative));
  static constexpr bool convex = true, exact = true;

  Segment(glm::vec2 a_, glm::vec2 b_, float thickness_) : a(a_), b(b_), thickness(thickness_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> from, Vec2<T> to, T width) {
    return toolkit::segment_distance(p, from, to) - 0.5 * width;
  }

  [[nodiscard]] Extent extent(float level) const {
    const float reach = 0.5f * thickness + level;
    return {Bounds::flat(0.5f * (a + b), 0.5f * glm::abs(b - a) + reach),
            0.5f * glm::distance(a, b) + reach};
  }

  template <class Self = Segment>
  [[nodiscard]] detail::HalfSegment<Self> half_in(const detail::HalfPlane& side) const {
    return {a, b, thickness, side.numbers};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A 2D stroke with round ends along part of a circle. Angles are in radians, from +X toward +Y; a
/// sweep of a whole turn or more gives a ring. Exact, except where the stroke overlaps itself.
struct CircularArc : Profile<CircularArc> {
  glm::vec2 center;
  float radius;
  float start_angle;
  float sweep_angle;
  float thickness;
  glm::vec2 middle{0.0f};  ///< the direction of the arc's midpoint
  glm::vec2 end{0.0f};     ///< and of its end, seen along that

  static constexpr std::string_view name = "circular_arc";
  static constexpr std::string_view prefix = "arc";
  static constexpr auto fields = field_list(
      field("center", &CircularArc::center), field("radius", &CircularArc::radius, non_negative),
      field("start_angle", &CircularArc::start_angle),
      field("sweep_angle", &CircularArc::sweep_angle),
      field("thickness", &CircularArc::thickness, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &CircularArc::center), field("radius", &CircularArc::radius),
                 field("thickness", &CircularArc::thickness), field("middle", &CircularArc::middle),
                 field("end", &CircularArc::end));
  static constexpr bool exact = true;

  CircularArc(glm::vec2 center_, float radius_, float start_angle_, float sweep_angle_,
              float thickness_)
      : center(center_),
        radius(radius_),
        start_angle(start_angle_),
        sweep_angle(sweep_angle_),
        thickness(thickness_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> c, T r, T start, T sweep, T width) {
    const T half = 0.5 * clamp(sweep, -toolkit::full_turn, toolkit::full_turn);
    // A sine of zero would leave the midpoint of a ring outside its own sweep.
    const Vec2<T> tip{cos(half), max(sin(abs(half)), 1e-12)};
    return {c, r, width, Vec2<T>{cos(start + half), sin(start + half)}, tip};
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, T r, T width, Vec2<T> mid, Vec2<T> tip) {
    const Vec2<T> turned = toolkit::seen_along(p - c, mid);
    const Vec2<T> q{turned.x, abs(turned.y)};
    const auto beside = toolkit::seen_along(q, tip).y < 0;
    return abs(length(q - select(beside, Vec2<T>{0}, tip * r)) - select(beside, r, T{0})) -
           0.5 * width;
  }

  [[nodiscard]] Extent extent(float level) const {
    const float half = std::atan2(end.y, end.x);
    const Bounds midpoint = Bounds::flat(radius * middle, {0, 0});
    const Bounds path = toolkit::swept(midpoint, toolkit::about_z, -half, half);
    const float reach = 0.5f * thickness + level;
    const Bounds box =
        Bounds::flat(center + glm::vec2{path.center()}, 0.5f * glm::vec2{path.size()} + reach);
    return {box, {center, 0.0f}, radius + reach};
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

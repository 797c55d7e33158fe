#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// An endless sheet that parts space into two labyrinths; intersect it with a solid. It is a bound,
/// and the wall is `thickness` across where it is thinnest.
struct Gyroid : Primitive<Gyroid> {
  glm::vec3 center;
  float period;
  float thickness;

  static constexpr std::string_view name = "gyroid";
  static constexpr auto fields =
      field_list(field("center", &Gyroid::center), field("period", &Gyroid::period, positive),
                 field("thickness", &Gyroid::thickness, non_negative));

  Gyroid(glm::vec3 center_, float period_, float thickness_)
      : center(center_), period(period_), thickness(thickness_) {
    validate();
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T cell, T wall) {
    constexpr double turn = 6.283185307179586;
    constexpr double steepest = 1.7320508075688772 * turn;  // over a period of 1
    // Sines are accurate and quick only for small angles.
    const Vec3<T> cells = (p - c) * (1 / cell);
    const Vec3<T> angle = (cells - round(cells)) * turn;
    return abs(dot(sin(angle), cos(angle).yzx())) * (cell * (1 / steepest)) - 0.5 * wall;
  }

  /// The sum's second derivative is at most 2, and taking its magnitude only adds convex creases.
  void narrow(Narrowing& cell) const { cell.curvature = 7.256f / period; }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

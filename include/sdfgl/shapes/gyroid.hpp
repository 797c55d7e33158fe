#pragma once

#include <sdfgl/node/sdf.hpp>

#include <cmath>
#include <initializer_list>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// An endless sheet that parts space into two labyrinths; intersect it with a solid. It is a bound,
/// and the wall is `thickness` across where it is thinnest. From 0.433 periods on it fills space.
///
/// The sheet is where sin x cos y + sin y cos z + sin z cos x is zero. At every level that sum is
/// steepest along the cell's diagonal, where it is a plain sine. So its arcsine is the distance
/// along the diagonal, and no more than the distance anywhere else.
struct Gyroid : Primitive<Gyroid> {
  glm::vec3 center;
  float period;
  float thickness;
  float gauge = 0;  ///< the thickness as the formula measures it, which is a little less

  static constexpr std::string_view name = "gyroid";
  static constexpr auto fields =
      field_list(field("center", &Gyroid::center), field("period", &Gyroid::period, positive),
                 field("thickness", &Gyroid::thickness, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &Gyroid::center), field("period", &Gyroid::period),
                 field("thickness", &Gyroid::gauge));

  Gyroid(glm::vec3 center_, float period_, float thickness_)
      : center(center_), period(period_), thickness(thickness_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> c, T cell, T wall) {
    const T unit = 2 * cell / rate;
    const T phase = min(wall / unit, turn / 4);
    return {c, cell, wall - unit * (phase - arcsine<T>(sin(phase)))};
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, T cell, T wall) {
    return arcsine(sine_at(p, c, cell)) * (cell * (1 / rate)) - 0.5 * wall;
  }

  /// The sum's second derivative is at most 2. The arcsine multiplies that by its slope, and it and
  /// the magnitude add only convex bends.
  void narrow(Narrowing& cell) const {
    double most = 1;
    if (!cell.region.unbounded()) {
      const F64 middle =
          sine_at<F64>(detail::lift<F64>(cell.region.center()), detail::lift<F64>(center), period);
      const double radius = 0.5 * glm::length(glm::dvec3{cell.region.size()});
      most = glm::min(middle.raw + rate * radius / double{period}, most);
    }
    const double slope = arcsine(Dual<F64>{most, 1, 0, 0}).dx.raw;
    cell.curvature = static_cast<float>(slope * (2 / peak) * turn * turn / rate / double{period});
  }

 private:
  static constexpr double turn = 6.283185307179586;
  static constexpr double peak = 1.5;  ///< of the sum
  static constexpr double rate =
      1.1547005383792515 * turn;  ///< radians a period, along the diagonal

  /// The sum's magnitude, from 0 to 1.
  template <Scalar T>
  static T sine_at(const Vec3<T>& p, const Vec3<T>& c, const T& cell) {
    // Sines are accurate and quick only for small angles.
    const Vec3<T> cells = (p - c) * (1 / cell);
    const Vec3<T> angle = (cells - round(cells)) * turn;
    return abs(dot(sin(angle), cos(angle).yzx())) * (1 / peak);
  }

  /// The start of the series. It is never steeper than the arcsine, and unlike that is smooth at 1.
  template <Scalar T>
  static T arcsine(const T& x) {
    T series = 231.0 / 13312;
    for (const double next : {63.0 / 2816, 35.0 / 1152, 5.0 / 112, 3.0 / 40, 1.0 / 6, 1.0}) {
      series = series * (x * x) + next;
    }
    return series * x;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

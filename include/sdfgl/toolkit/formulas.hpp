#pragma once

// Pieces that the formulas of several nodes share.

#include <sdfgl/math/dual.hpp>
#include <sdfgl/math/vec.hpp>

#include <initializer_list>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::toolkit {

/// The distance to the region behind walls that meet at right angles, given the distance to each.
template <Scalar T>
SDFGL_INLINE T corner_distance(const Vec2<T>& q) {
  return length(max(q, 0)) + min(max(q.x, q.y), 0);
}

template <Scalar T>
SDFGL_INLINE T corner_distance(const Vec3<T>& q) {
  return length(max(q, 0)) + min(max(q.x, max(q.y, q.z)), 0);
}

/// Swaps the two if they are out of order. A tie keeps both gradients.
template <Scalar T>
SDFGL_INLINE void order(T& high, T& low) {
  const T larger = max(high, low);
  low = min(low, high);
  high = larger;
}

/// The components from greatest to least.
template <Scalar T>
SDFGL_INLINE Vec3<T> sorted(Vec3<T> v) {
  order(v.x, v.y);
  order(v.y, v.z);
  order(v.x, v.y);
  return v;
}

/// `v` turned clockwise by the angle whose cosine and sine `turn` holds. That is, how far `v` lies
/// along the direction `turn`, and how far to its left.
template <Scalar T>
SDFGL_INLINE Vec2<T> seen_along(const Vec2<T>& v, const Vec2<T>& turn) {
  return {dot(v, turn), v.y * turn.x - v.x * turn.y};
}

template <Scalar T>
SDFGL_INLINE Vec2<T> direction_at(const T& angle) {
  return {cos(angle), sin(angle)};
}

/// From -pi to pi and within 1e-6, which is enough to choose a sector. `atan` is slower, in GLSL it
/// is undefined at the origin, and drivers differ in its accuracy.
template <Scalar T>
SDFGL_INLINE T angle_of(const Vec2<T>& v) {
  constexpr double pi = 3.141592653589793;
  const Vec2<T> size = abs(v);
  const T t = min(size.x, size.y) / max(max(size.x, size.y), 1e-30);
  T series = 0.006811695;  // a minimax fit of atan(t) / t on [0, 1]
  for (const double next :
       {-0.033603905, 0.079623282, -0.13233319, 0.198078089, -0.333173672, 0.999996111}) {
    series = series * (t * t) + next;
  }
  const T in_quadrant = select(size.x < size.y, pi / 2 - series * t, series * t);
  const T in_half = select(v.x < 0, pi - in_quadrant, in_quadrant);
  return select(v.y < 0, -in_half, in_half);
}

/// How far `x` lies outside the range from 0 to `end`, with a sign.
template <Scalar T>
SDFGL_INLINE T overshoot(const T& x, const T& end) {
  return x - clamp(x, 0, end);
}

template <Scalar T, int N>
SDFGL_INLINE T segment_distance(const Vec<T, N>& p, const Vec<T, N>& a, const Vec<T, N>& b) {
  const Vec<T, N> q = p - a;
  const Vec<T, N> along = b - a;
  return length(q - along * clamp(dot(q, along) * (1 / max(dot(along, along), 1e-30)), 0, 1));
}

/// A signed distance, from one that holds inside and is positive outside, such as the greatest
/// distance to the faces of a convex solid, and from the square of one that holds outside. The
/// first gives the surface itself a gradient.
template <Scalar T>
SDFGL_INLINE T inside_or_out(const T& inside, const T& outside_squared) {
  return select(inside > 0, sqrt(outside_squared), inside);
}

/// `formula(inputs...)`, a vector that gradients take for a constant. That is right where the value
/// does not change with it to first order, as at a minimum that the formula has searched for, and
/// it spares differentiating the search. `formula` must take vectors of any scalar.
template <class Formula, Scalar T, int... N>
SDFGL_INLINE auto without_gradient(const Formula& formula, const Vec<T, N>&... inputs) {
  return formula(inputs...);
}

template <class Formula, Scalar T, int... N>
SDFGL_INLINE auto without_gradient(const Formula& formula, const Vec<Dual<T>, N>&... inputs) {
  const auto values = []<int M>(const Vec<Dual<T>, M>& v) {
    return Vec<T, M>::make([&]<int I>() { return v.template get<I>().value; });
  };
  const auto constants = []<int M>(const Vec<T, M>& v) {
    return Vec<Dual<T>, M>::make([&]<int I>() { return Dual<T>{v.template get<I>(), 0, 0, 0}; });
  };
  return constants(formula(values(inputs)...));
}

}  // namespace sdfgl::toolkit

#include <sdfgl/detail/core/macros_on.inc>

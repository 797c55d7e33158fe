#pragma once

// The formulas that all unions, intersections and subtractions share.

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::toolkit {

template <Blend::Type type, Scalar T>
SDFGL_INLINE T hard(const T& a, const T& b) {
  if constexpr (type == Blend::Type::join) {
    return min(a, b);
  } else {
    return max(a, type == Blend::Type::cut ? -b : b);
  }
}

/// By how much `a` wins. At a tie the gradient of its `abs` agrees with that of `hard`.
template <Blend::Type type, Scalar T>
SDFGL_INLINE T lead(const T& a, const T& b) {
  if constexpr (type == Blend::Type::join) {
    return b - a;
  } else {
    return type == Blend::Type::cut ? a + b : a - b;
  }
}

/// A blend's width as a divisor.
template <Scalar T>
SDFGL_INLINE T nonzero(const T& k) {
  return max(k, 1e-30);
}

/// A blend's shape: `depth(overlap, k)` is how far it departs from the hard form, where the overlap
/// runs from 0 at its edge to k at its middle. `bulge` and `carry` are Blend's, for k = 1.
struct QuadraticProfile {
  static constexpr float bulge = 0.25f;
  static constexpr float carry = 4;
  template <Scalar T>
  static T depth(T overlap, T k) {
    return overlap * overlap * (0.25 / nonzero(k));
  }
};

template <class N, Node A, Node B, Blend::Type type>
struct HardBlend : Combiner<N> {
  A a;
  B b;

  static constexpr auto fields = field_list();

  HardBlend(A a_, B b_) : a(std::move(a_)), b(std::move(b_)) { this->validate(); }

  template <Scalar T>
  static T combine(T x, T y) {
    return hard<type>(x, y);
  }
  template <Scalar T>
  static T share(T x, T y) {
    return select(lead<type>(x, y) < 0, T{1}, T{0});
  }

  [[nodiscard]] Blend blend() const { return {type, 0, 0, 0}; }
};

template <class N, Node A, Node B, Blend::Type type, class Shape>
struct SoftBlend : Combiner<N> {
  A a;
  B b;
  float k;

  static constexpr auto fields = field_list(field("k", &SoftBlend::k, non_negative));

  SoftBlend(A a_, B b_, float k_) : a(std::move(a_)), b(std::move(b_)), k(k_) { this->validate(); }

  template <Scalar T>
  static T combine(T x, T y, T width) {
    const T depth = Shape::depth(max(width - abs(lead<type>(x, y)), 0), width);
    return type == Blend::Type::join ? hard<type>(x, y) - depth : hard<type>(x, y) + depth;
  }

  template <Scalar T>
  static T share(T x, T y, T width) {
    return clamp(0.5 - 0.5 * lead<type>(x, y) / nonzero(width), 0, 1);
  }

  [[nodiscard]] Blend blend() const { return {type, k, Shape::bulge * k, Shape::carry * k}; }
};

}  // namespace sdfgl::toolkit

#include <sdfgl/detail/core/macros_on.inc>

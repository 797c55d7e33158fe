#pragma once

#include <sdfgl/detail/core/attributes.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Everything that a formula can do. Each scalar type implements these in its `apply`.
// clang-format off
enum class Op : std::uint8_t {
  add, subtract, multiply, divide, negate,
  min, max, abs, sqrt, floor, sin, cos, acos, atan, exp, log,
  clamp, mix, sign, fract, mod, pow, // numbers derive these from the rest
  less, less_equal, both, either, invert, select,
  length, dot, transform, swizzle, construct, input, constant, // only in traces
};
// clang-format on

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

/// A type that formulas run on: F32, F64, Pack, Dual or Sym.
template <class T>
concept Scalar = requires {
  typename T::Mask;
};

/// The base of the result of a comparison, which one scalar may hold for many points.
struct Condition {
  template <std::same_as<bool> Target>
  operator Target() const {
    static_assert(!std::same_as<Target, bool>,
                  "sdfgl: a formula cannot branch with `if`, `?:` or a loop on a value. "
                  "Write select(condition, if_true, if_false).");
    return false;
  }
};

/// Gives a scalar or vector type GLSL's operators and functions. They are plain functions found
/// only through their arguments, so they neither hide nor lose to those of GLM or the standard.
template <class T>
struct Operations {
  using In = const T&;

  // clang-format off
  SDFGL_INLINE friend T operator+(In a, In b) { return T::template apply<Op::add>(a, b); }
  SDFGL_INLINE friend T operator-(In a, In b) { return T::template apply<Op::subtract>(a, b); }
  SDFGL_INLINE friend T operator*(In a, In b) { return T::template apply<Op::multiply>(a, b); }
  SDFGL_INLINE friend T operator/(In a, In b) { return T::template apply<Op::divide>(a, b); }
  SDFGL_INLINE friend T operator-(In a) { return T::template apply<Op::negate>(a); }
  SDFGL_INLINE friend T& operator+=(T& a, In b) { return a = a + b; }
  SDFGL_INLINE friend T& operator-=(T& a, In b) { return a = a - b; }
  SDFGL_INLINE friend T& operator*=(T& a, In b) { return a = a * b; }
  SDFGL_INLINE friend T& operator/=(T& a, In b) { return a = a / b; }

  SDFGL_INLINE friend T min(In a, In b) { return T::template apply<Op::min>(a, b); }
  SDFGL_INLINE friend T max(In a, In b) { return T::template apply<Op::max>(a, b); }
  SDFGL_INLINE friend T abs(In a) { return T::template apply<Op::abs>(a); }
  SDFGL_INLINE friend T sqrt(In a) { return T::template apply<Op::sqrt>(a); }
  SDFGL_INLINE friend T floor(In a) { return T::template apply<Op::floor>(a); }
  SDFGL_INLINE friend T sin(In a) { return T::template apply<Op::sin>(a); }
  SDFGL_INLINE friend T cos(In a) { return T::template apply<Op::cos>(a); }
  SDFGL_INLINE friend T acos(In a) { return T::template apply<Op::acos>(a); }
  SDFGL_INLINE friend T atan(In y, In x) { return T::template apply<Op::atan>(y, x); }
  SDFGL_INLINE friend T exp(In a) { return T::template apply<Op::exp>(a); }
  SDFGL_INLINE friend T log(In a) { return T::template apply<Op::log>(a); }

  SDFGL_INLINE friend T clamp(In a, In low, In high) { return T::template apply<Op::clamp>(a, low, high); }
  SDFGL_INLINE friend T mix(In a, In b, In t) { return T::template apply<Op::mix>(a, b, t); }
  SDFGL_INLINE friend T sign(In a) { return T::template apply<Op::sign>(a); }
  SDFGL_INLINE friend T fract(In a) { return T::template apply<Op::fract>(a); }
  SDFGL_INLINE friend T mod(In a, In b) { return T::template apply<Op::mod>(a, b); }
  SDFGL_INLINE friend T pow(In a, In b) { return T::template apply<Op::pow>(a, b); }
  SDFGL_INLINE friend T round(In a) { return floor(a + 0.5); }
  SDFGL_INLINE friend T ceil(In a) { return -floor(-a); }
  // clang-format on

  // GLM's mix takes a weight of any type, and would otherwise be the better match.
  SDFGL_INLINE friend T mix(In a, In b, float t) { return mix(a, b, T{t}); }
  SDFGL_INLINE friend T mix(In a, In b, double t) { return mix(a, b, T{t}); }
};

/// Adds comparisons, which only scalars have.
template <class T, class M>
struct ScalarOperations : Operations<T> {
  using Mask = M;
  using In = const T&;
  SDFGL_INLINE friend M operator<(In a, In b) { return T::template compare<Op::less>(a, b); }
  SDFGL_INLINE friend M operator<=(In a, In b) { return T::template compare<Op::less_equal>(a, b); }
  SDFGL_INLINE friend M operator>(In a, In b) { return b < a; }
  SDFGL_INLINE friend M operator>=(In a, In b) { return b <= a; }

  /// Both arms are computed, so keep both finite.
  SDFGL_INLINE friend T select(const M& condition, In if_true, In if_false) {
    return T::choose(condition, if_true, if_false);
  }
};

namespace detail {

constexpr bool is_derived(Op op) { return op >= Op::clamp && op <= Op::pow; }

/// The operations that every numeric scalar builds from its basic ones.
template <Op op, Scalar T>
SDFGL_INLINE T derive(const T& a, const T& b = {}, const T& c = {}) {
  if constexpr (op == Op::clamp) {
    return min(max(a, b), c);
  } else if constexpr (op == Op::mix) {
    return a * (1 - c) + b * c;
  } else if constexpr (op == Op::sign) {
    return select(a > 0, T{1}, select(a < 0, T{-1}, T{0}));
  } else if constexpr (op == Op::fract) {
    return a - floor(a);
  } else if constexpr (op == Op::mod) {
    return a - b * floor(a / b);
  } else {
    return select(a > 0, exp(b * log(max(a, 1e-37))), T{0});
  }
}

}  // namespace detail
}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/math/operations.hpp>

#include <cmath>
#include <cstddef>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {
namespace lanes {

/// One number at a time. `Block` is how many points a kernel call may cover.
template <std::floating_point N, std::size_t Block = 1>
struct Single {
  using Number = N;
  using Raw = N;
  using Test = bool;
  static constexpr std::size_t width = 1;
  static constexpr std::size_t block = Block;

  SDFGL_INLINE static Raw load(const N* from) { return *from; }
  SDFGL_INLINE static void store(N* to, Raw x) { *to = x; }
  SDFGL_INLINE static Raw choose(Test test, Raw a, Raw b) { return test ? a : b; }
  SDFGL_INLINE static Raw least(Raw a, Raw b) {
    b = opaque(b);
    return b < a ? b : a;
  }
  SDFGL_INLINE static Raw greatest(Raw a, Raw b) {
    b = opaque(b);
    return a < b ? b : a;
  }

 private:
  /// GCC compiles max(x, 0) as a branch, which scattered points mispredict, unless the 0 is hidden.
  SDFGL_INLINE static Raw opaque(Raw x) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
    if (__builtin_constant_p(x)) {
      __asm__("" : "+x"(x));
    }
#endif
    return x;
  }
};

}  // namespace lanes

template <class Lanes>
struct RealMask : Condition {
  typename Lanes::Test raw;

  SDFGL_INLINE friend RealMask operator&&(RealMask a, RealMask b) { return {{}, a.raw && b.raw}; }
  SDFGL_INLINE friend RealMask operator||(RealMask a, RealMask b) { return {{}, a.raw || b.raw}; }
  SDFGL_INLINE friend RealMask operator!(RealMask a) { return {{}, !a.raw}; }
};

/// A float, a double or a SIMD register as a formula's scalar. On a bare float an unqualified `abs`
/// would pick the integer one, and an `if` would compile for the CPU but not for GLSL.
template <class Lanes>
struct Real : ScalarOperations<Real<Lanes>, RealMask<Lanes>> {
  using Number = typename Lanes::Number;
  using Raw = typename Lanes::Raw;
  static constexpr bool symbolic = false;
  static constexpr std::size_t width = Lanes::width;  ///< points in one value
  static constexpr std::size_t block = Lanes::block;  ///< points in one kernel call
  static constexpr std::size_t stride = block;        ///< numbers in a block of values

  Raw raw;

  Real() = default;
  template <Arithmetic A>
  SDFGL_INLINE Real(A x) : raw(static_cast<Number>(x)) {}

  SDFGL_INLINE static Real wrap(Raw x) {
    Real out;
    out.raw = x;
    return out;
  }
  SDFGL_INLINE static Real load(const Number* from) { return wrap(Lanes::load(from)); }
  SDFGL_INLINE void store(Number* to) const { Lanes::store(to, raw); }

  template <Op op, std::same_as<Real>... In>
  SDFGL_INLINE static Real apply(const In&... in) {
    if constexpr (detail::is_derived(op)) {
      return detail::derive<op>(in...);
    } else {
      return wrap(compute<op>(in.raw...));
    }
  }

  template <Op op>
  SDFGL_INLINE static RealMask<Lanes> compare(const Real& a, const Real& b) {
    return {{}, op == Op::less ? a.raw < b.raw : a.raw <= b.raw};
  }

  SDFGL_INLINE static Real choose(const RealMask<Lanes>& test, const Real& a, const Real& b) {
    return wrap(Lanes::choose(test.raw, a.raw, b.raw));
  }

 private:
  // clang-format off
  template <Op op> SDFGL_INLINE static Raw compute(const Raw& a) {
    using std::abs, std::sqrt, std::floor, std::sin, std::cos, std::acos, std::exp, std::log;
    if constexpr (op == Op::negate) { return -a; }
    else if constexpr (op == Op::abs) { return abs(a); }
    else if constexpr (op == Op::sqrt) { return sqrt(a); }
    else if constexpr (op == Op::floor) { return floor(a); }
    else if constexpr (op == Op::sin) { return sin(a); }
    else if constexpr (op == Op::cos) { return cos(a); }
    else if constexpr (op == Op::acos) { return acos(a); }
    else if constexpr (op == Op::exp) { return exp(a); }
    else { return log(a); }
  }

  template <Op op> SDFGL_INLINE static Raw compute(const Raw& a, const Raw& b) {
    using std::atan2;
    if constexpr (op == Op::add) { return a + b; }
    else if constexpr (op == Op::subtract) { return a - b; }
    else if constexpr (op == Op::multiply) { return a * b; }
    else if constexpr (op == Op::divide) { return a / b; }
    else if constexpr (op == Op::min) { return Lanes::least(a, b); }
    else if constexpr (op == Op::max) { return Lanes::greatest(a, b); }
    else { return atan2(a, b); }
  }
  // clang-format on
};

using F32 = Real<lanes::Single<float>>;
using F64 = Real<lanes::Single<double>>;

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

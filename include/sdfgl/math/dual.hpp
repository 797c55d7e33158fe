#pragma once

#include <sdfgl/math/operations.hpp>

#include <cstddef>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A value with its derivatives along x, y and z. They stay finite at creases and poles.
template <Scalar T>
struct Dual : ScalarOperations<Dual<T>, typename T::Mask> {
  using Number = typename T::Number;
  static constexpr bool symbolic = false;
  static constexpr std::size_t width = T::width;
  static constexpr std::size_t block = T::block;
  static constexpr std::size_t stride = 4 * block;  ///< a block of values, then of dx, dy and dz

  T value, dx, dy, dz;

  Dual() = default;
  template <Arithmetic A>
  SDFGL_INLINE Dual(A x) : value(x), dx(0), dy(0), dz(0) {}
  SDFGL_INLINE Dual(const T& v, const T& x, const T& y, const T& z)
      : value(v), dx(x), dy(y), dz(z) {}

  SDFGL_INLINE static Dual load(const Number* from) {
    return {T::load(from), T::load(from + block), T::load(from + 2 * block),
            T::load(from + 3 * block)};
  }

  SDFGL_INLINE void store(Number* to) const {
    value.store(to);
    dx.store(to + block);
    dy.store(to + 2 * block);
    dz.store(to + 3 * block);
  }

  template <Op op, std::same_as<Dual>... In>
  SDFGL_INLINE static Dual apply(const In&... in) {
    if constexpr (detail::is_derived(op)) {
      return detail::derive<op>(in...);
    } else {
      return differentiate<op>(in...);
    }
  }

  template <Op op>
  SDFGL_INLINE static auto compare(const Dual& a, const Dual& b) {
    return T::template compare<op>(a.value, b.value);
  }

  SDFGL_INLINE static Dual choose(const typename T::Mask& test, const Dual& a, const Dual& b) {
    return {select(test, a.value, b.value), select(test, a.dx, b.dx), select(test, a.dy, b.dy),
            select(test, a.dz, b.dz)};
  }

 private:
  /// 1 / x for x >= 0, or 0 where that would overflow.
  SDFGL_INLINE static T guarded_inverse(const T& x) { return select(x > 1e-30, 1 / x, T{0}); }

  template <Op op>
  SDFGL_INLINE static Dual differentiate(const Dual& a) {
    const T& x = a.value;
    const T v = T::template apply<op>(x);
    const auto chain = [&](const T& s) { return Dual{v, s * a.dx, s * a.dy, s * a.dz}; };
    // clang-format off
    if constexpr (op == Op::negate) { return {v, -a.dx, -a.dy, -a.dz}; }
    else if constexpr (op == Op::abs) { return chain(select(x < 0, T{-1}, T{1})); }
    else if constexpr (op == Op::sqrt) { return chain(guarded_inverse(v + v)); }
    else if constexpr (op == Op::floor) { return {v, 0, 0, 0}; }
    else if constexpr (op == Op::sin) { return chain(cos(x)); }
    else if constexpr (op == Op::cos) { return chain(-sin(x)); }
    else if constexpr (op == Op::acos) { return chain(-guarded_inverse(sqrt(max(1 - x * x, 0)))); }
    else if constexpr (op == Op::exp) { return chain(v); }
    else { return chain(guarded_inverse(x)); }
    // clang-format on
  }

  template <Op op>
  SDFGL_INLINE static Dual differentiate(const Dual& a, const Dual& b) {
    const T v = T::template apply<op>(a.value, b.value);
    const auto chain = [&](const T& s, const T& t) {
      return Dual{v, s * a.dx + t * b.dx, s * a.dy + t * b.dy, s * a.dz + t * b.dz};
    };
    if constexpr (op == Op::add) {
      return {v, a.dx + b.dx, a.dy + b.dy, a.dz + b.dz};
    } else if constexpr (op == Op::subtract) {
      return {v, a.dx - b.dx, a.dy - b.dy, a.dz - b.dz};
    } else if constexpr (op == Op::multiply) {
      return chain(b.value, a.value);
    } else if constexpr (op == Op::divide) {
      // Dividing last keeps 0 / tiny from becoming 0 * infinity.
      const T inverse = 1 / b.value;
      return {v, (a.dx - v * b.dx) * inverse, (a.dy - v * b.dy) * inverse,
              (a.dz - v * b.dz) * inverse};
    } else if constexpr (op == Op::min || op == Op::max) {
      // A tie goes to `a`, so that min(d, 0) keeps d's gradient on the surface.
      const auto take_b = op == Op::min ? b.value < a.value : a.value < b.value;
      return {v, select(take_b, b.dx, a.dx), select(take_b, b.dy, a.dy),
              select(take_b, b.dz, a.dz)};
    } else {
      const T inverse = guarded_inverse(a.value * a.value + b.value * b.value);
      return chain(b.value * inverse, -a.value * inverse);
    }
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/math/operations.hpp>

namespace sdfgl {

template <Scalar T, int N>
struct Vec;
template <class T>
using Vec2 = Vec<T, 2>;
template <class T>
using Vec3 = Vec<T, 3>;
template <class T>
using Vec4 = Vec<T, 4>;

namespace detail {
template <class T, int N>
struct Components;
template <class T>
struct Components<T, 2> {
  T x, y;
};
template <class T>
struct Components<T, 3> {
  T x, y, z;
};
template <class T>
struct Components<T, 4> {
  T x, y, z, w;
};
}  // namespace detail

/// The vector inside formulas; GLM's cannot hold their scalars. A scalar converts to a vector of
/// copies of itself, so `max(v, 0)` and `v * s` work as in GLSL.
template <Scalar T, int N>
struct Vec : detail::Components<T, N>, Operations<Vec<T, N>> {
 private:
  using Base = detail::Components<T, N>;
  using S = const T&;
  using V = const Vec&;

 public:
  Vec() = default;
  SDFGL_INLINE Vec(S all) : Vec(make([&]<int>() { return all; })) {}
  template <Arithmetic A>
  SDFGL_INLINE Vec(A all) : Vec(T{all}) {}

  // clang-format off
  SDFGL_INLINE Vec(S a, S b) requires(N == 2) : Base{a, b} {}
  SDFGL_INLINE Vec(S a, S b, S c) requires(N == 3) : Base{a, b, c} {}
  SDFGL_INLINE Vec(S a, S b, S c, S d) requires(N == 4) : Base{a, b, c, d} {}
  template <int M> requires(M == 2 && N == 3)
  SDFGL_INLINE Vec(const Vec<T, M>& v, S last) : Base{v.x, v.y, last} {}
  template <int M> requires(M == 3 && N == 4)
  SDFGL_INLINE Vec(const Vec<T, M>& v, S last) : Base{v.x, v.y, v.z, last} {}

  template <int I> [[nodiscard]] SDFGL_INLINE S get() const {
    if constexpr (I == 0) { return this->x; }
    else if constexpr (I == 1) { return this->y; }
    else if constexpr (I == 2) { return this->z; }
    else { return this->w; }
  }

  // A swizzle is a copy. It is const so that `p.xz() = q`, which would do nothing, does not compile.
  [[nodiscard]] SDFGL_INLINE const Vec2<T> xy() const { return {this->x, this->y}; }
  [[nodiscard]] SDFGL_INLINE const Vec2<T> yx() const { return {this->y, this->x}; }
  [[nodiscard]] SDFGL_INLINE const Vec2<T> xz() const { return {this->x, this->z}; }
  [[nodiscard]] SDFGL_INLINE const Vec2<T> yz() const { return {this->y, this->z}; }
  [[nodiscard]] SDFGL_INLINE const Vec2<T> zw() const { return {this->z, this->w}; }
  [[nodiscard]] SDFGL_INLINE const Vec3<T> xyz() const { return {this->x, this->y, this->z}; }
  [[nodiscard]] SDFGL_INLINE const Vec3<T> yzx() const { return {this->y, this->z, this->x}; }
  [[nodiscard]] SDFGL_INLINE const Vec3<T> zxy() const { return {this->z, this->x, this->y}; }
  // clang-format on

  /// The vector of `component.operator()<i>()` for each i.
  template <class F>
  SDFGL_INLINE static Vec make(const F& component) {
    if constexpr (N == 2) {
      return {component.template operator()<0>(), component.template operator()<1>()};
    } else if constexpr (N == 3) {
      return {component.template operator()<0>(), component.template operator()<1>(),
              component.template operator()<2>()};
    } else {
      return {component.template operator()<0>(), component.template operator()<1>(),
              component.template operator()<2>(), component.template operator()<3>()};
    }
  }

  template <Op op, std::same_as<Vec>... In>
  SDFGL_INLINE static Vec apply(const In&... in) {
    if constexpr (T::symbolic) {
      return T::template split<N>(T::record(op, N, {T::join(in)...}));
    } else {
      return make([&]<int I>() { return T::template apply<op>(in.template get<I>()...); });
    }
  }

  SDFGL_INLINE friend Vec select(const typename T::Mask& condition, V if_true, V if_false) {
    if constexpr (T::symbolic) {
      return T::template split<N>(T::choose(condition, T::join(if_true), T::join(if_false), N));
    } else {
      return make([&]<int I>() {
        return select(condition, if_true.template get<I>(), if_false.template get<I>());
      });
    }
  }

  SDFGL_INLINE friend T dot(V a, V b) {
    if constexpr (T::symbolic) {
      return T::record(Op::dot, N, {T::join(a), T::join(b)});
    } else if constexpr (N == 2) {
      return a.x * b.x + a.y * b.y;
    } else if constexpr (N == 3) {
      return a.x * b.x + a.y * b.y + a.z * b.z;
    } else {
      return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }
  }

  SDFGL_INLINE friend T length(V a) {
    if constexpr (T::symbolic) {
      return T::record(Op::length, N, {T::join(a)});
    } else {
      return sqrt(dot(a, a));
    }
  }

  // GLM's mix takes a weight of any type, and would otherwise be the better match.
  SDFGL_INLINE friend Vec mix(V a, V b, S t) { return mix(a, b, Vec{t}); }
};

/// An affine matrix inside formulas: what a `glm::mat4` field becomes.
template <Scalar T>
struct Affine {
  Vec3<T> x, y, z, origin;

  SDFGL_INLINE friend Vec3<T> operator*(const Affine& m, const Vec3<T>& p) {
    return m.x * p.x + (m.y * p.y + (m.z * p.z + m.origin));
  }
};

}  // namespace sdfgl

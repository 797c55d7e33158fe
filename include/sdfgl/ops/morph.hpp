#pragma once

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// `a` at t = 0, `b` at t = 1, and a mix of their values and colours in between.
template <Node A, Node B>
struct Morph : Combiner<Morph<A, B>> {
  A a;
  B b;
  float t;

  static constexpr std::string_view name = "morph";
  static constexpr auto fields = field_list(field("t", &Morph::t, unit_interval));

  Morph(A a_, B b_, float t_) : a(std::move(a_)), b(std::move(b_)), t(t_) { this->validate(); }

  /// GLSL's `mix` may subtract one from the other, which loses the second if the first is empty.
  template <Scalar T>
  static T combine(T x, T y, T weight) {
    return x * (1 - weight) + y * weight;
  }
  template <Scalar T>
  static T share(T /*x*/, T /*y*/, T weight) {
    return weight;
  }

  [[nodiscard]] Blend blend() const { return {Blend::Type::between}; }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

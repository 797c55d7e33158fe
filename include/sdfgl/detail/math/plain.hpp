#pragma once

#include <sdfgl/math/dual.hpp>
#include <sdfgl/math/real.hpp>
#include <sdfgl/math/vec.hpp>

#include <glm/vec3.hpp>

#include <array>

namespace sdfgl::detail {

/// Runs a plain `float f(glm::vec3)` on each lane of a point.
template <class Lanes, std::invocable<glm::vec3> F>
Real<Lanes> sample_plain(const Vec3<Real<Lanes>>& p, const F& f) {
  using Number = typename Lanes::Number;
  std::array<Number, Lanes::width> x{};
  std::array<Number, Lanes::width> y{};
  std::array<Number, Lanes::width> z{};
  p.x.store(x.data());
  p.y.store(y.data());
  p.z.store(z.data());
  for (std::size_t i = 0; i < Lanes::width; ++i) {
    x[i] = static_cast<Number>(f(glm::vec3(x[i], y[i], z[i])));
  }
  return Real<Lanes>::load(x.data());
}

/// A plain function has no derivative to give, so this takes central differences.
template <class T, std::invocable<glm::vec3> F>
Dual<T> sample_plain(const Vec3<Dual<T>>& p, const F& f) {
  const Vec3<T> q{p.x.value, p.y.value, p.z.value};
  const T value = sample_plain(q, f);
  const T step = 1e-3 * (length(q) + abs(value)) + 1e-12;
  const auto slope = [&](const Vec3<T>& axis) {
    return (sample_plain(q + axis * step, f) - sample_plain(q - axis * step, f)) / (2 * step);
  };
  const Vec3<T> g{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})};
  return {value, dot(g, {p.x.dx, p.y.dx, p.z.dx}), dot(g, {p.x.dy, p.y.dy, p.z.dy}),
          dot(g, {p.x.dz, p.y.dz, p.z.dz})};
}

}  // namespace sdfgl::detail

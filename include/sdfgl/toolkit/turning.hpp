#pragma once

// Boxes around things that turn about an axis.

#include <sdfgl/kind/declarations.hpp>
#include <sdfgl/math/real.hpp>
#include <sdfgl/math/vec.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::toolkit {

inline constexpr float half_turn = 3.14159265f;
inline constexpr float full_turn = 2 * half_turn;

/// A plane of rotation, as two axes. Positive angles turn the first toward the second.
struct TurningPlane {
  int u, v;
};
inline constexpr TurningPlane about_y{2, 0};
inline constexpr TurningPlane about_z{0, 1};

/// The greatest distance of a point of `box` from the axis.
inline float outer_radius(const Bounds& box, TurningPlane plane) {
  const glm::vec3 corner = glm::max(glm::abs(box.min), glm::abs(box.max));
  return box.empty() ? 0 : std::hypot(corner[plane.u], corner[plane.v]);
}

/// The least.
inline float inner_radius(const Bounds& box, TurningPlane plane) {
  const glm::vec3 gap = glm::max(glm::max(box.min, -box.max), 0.0f);
  return std::hypot(gap[plane.u], gap[plane.v]);
}

/// The least and the greatest angle of the points of a rectangle that is clear of the origin.
template <Scalar T>
Vec2<T> angles_of(const Vec2<T>& low, const Vec2<T>& high) {
  const Vec2<T> middle = 0.5 * (low + high);
  Vec2<T> angles{0};
  for (const T& x : {low.x, high.x}) {
    for (const T& y : {low.y, high.y}) {
      const T angle = atan(middle.x * y - middle.y * x, middle.x * x + middle.y * y);
      angles = {min(angles.x, angle), max(angles.y, angle)};
    }
  }
  return angles + atan(middle.y, middle.x);
}

/// The angles of the points of a box that is bounded across the axis, and clear of it.
inline Interval angles_of(const Bounds& box, TurningPlane plane) {
  const auto [u, v] = plane;
  const Vec2<F32> angles = angles_of<F32>({box.min[u], box.min[v]}, {box.max[u], box.max[v]});
  return {angles.x.raw, angles.y.raw};
}

/// A box around `box` turned by every angle from one of the two to the other.
inline Bounds swept(const Bounds& box, TurningPlane plane, float from, float to) {
  if (box.empty() || (from == 0 && to == 0)) {
    return box;
  }
  const auto [u, v] = plane;
  const float outer = outer_radius(box, plane);
  Bounds out = box;
  out.max[u] = out.max[v] = outer;
  out.min[u] = out.min[v] = -outer;
  if (!is_finite(outer) || !is_finite(to - from) || std::abs(to - from) >= full_turn) {
    return out;
  }
  const glm::vec2 first{std::cos(glm::min(from, to)), std::sin(glm::min(from, to))};
  const glm::vec2 last{std::cos(glm::max(from, to)), std::sin(glm::max(from, to))};
  const bool wide = std::abs(to - from) > half_turn;
  const bool slight = std::abs(to - from) < 1;
  glm::vec2 low{outer};
  glm::vec2 high{-outer};
  for (int corner = 0; corner < 4; ++corner) {
    const glm::vec2 c{(corner % 2 == 0 ? box.min : box.max)[u],
                      (corner / 2 == 0 ? box.min : box.max)[v]};
    const glm::vec2 a = first.x * c + first.y * glm::vec2{-c.y, c.x};
    const glm::vec2 b = last.x * c + last.y * glm::vec2{-c.y, c.x};
    // A corner's arc reaches furthest at its two ends, and where it crosses an axis.
    const auto reach = [&](float a_along, float b_along, float a_aside, float b_aside) {
      const bool crosses = wide ? a_aside <= 0 || b_aside >= 0
                                : a_aside <= 0 && b_aside >= 0 && !(slight && a_along < 0);
      return crosses ? std::hypot(c.x, c.y) : glm::max(a_along, b_along);
    };
    high = glm::max(high, {reach(a.x, b.x, a.y, b.y), reach(a.y, b.y, -a.x, -b.x)});
    low = glm::min(low, {-reach(-a.x, -b.x, -a.y, -b.y), -reach(-a.y, -b.y, a.x, b.x)});
  }
  const float slack = 4e-7f * glm::max(std::abs(from), std::abs(to)) * outer;
  out.min[u] = low.x - slack;
  out.min[v] = low.y - slack;
  out.max[u] = high.x + slack;
  out.max[v] = high.y + slack;
  return out;
}

/// `box`, and the ball around the part of it that is within `radius` of the Y axis.
inline Extent within_cylinder(const Bounds& box, float radius) {
  const glm::vec3 middle = box.center();
  return {box, std::hypot(radius + std::hypot(middle.x, middle.z), 0.5f * box.size().y)};
}

}  // namespace sdfgl::toolkit

#include <sdfgl/detail/core/macros_on.inc>

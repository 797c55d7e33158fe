#pragma once

#include <sdfgl/detail/mesh/exact.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

inline Vector nearest_on(const Vector& from, const Vector& to, const Vector& p) {
  const Vector along = to - from;
  return from + along * glm::clamp(glm::dot(p - from, along) / (squared(along) + 1e-300), 0.0, 1.0);
}

/// Whether `p` is straight above or below a triangle.
inline bool is_over(const Corners& t, const Vector& normal, const Vector& p) {
  const Vector a = Vector{t[0]} - p;
  const Vector b = Vector{t[1]} - p;
  const Vector c = Vector{t[2]} - p;
  const Vector across = glm::cross(normal, a);
  return glm::dot(across, b) >= 0 && glm::dot(across, c) <= 0 &&
         glm::dot(glm::cross(b, c), normal) >= 0;
}

/// The point of a triangle that is nearest to `p`. `normal` is its unit normal.
inline Vector nearest_on(const Corners& t, const Vector& normal, const Vector& p) {
  Vector best = p - normal * glm::dot(p - Vector{t[0]}, normal);
  double least = 1e300;
  for (std::size_t i = 2, j = 0; j < 3; i = j++) {
    const Vector from{t[i]};
    const Vector to{t[j]};
    if (glm::dot(glm::cross(to - from, p - from), normal) <= 0) {
      const Vector on_edge = nearest_on(from, to, p);
      if (const double apart = squared(on_edge - p); apart < least) {
        least = apart;
        best = on_edge;
      }
    }
  }
  return best;
}

/// A triangle with each edge moved in by some depth, or by half of the most that it can be.
struct Inset {
  std::array<Vector, 3> corners;
  Vector weights{0.0};  ///< of the corners in the point that they moved toward
  double share = 0;     ///< of the way to that point

  [[nodiscard]] bool is_cramped() const { return share >= 0.5; }

  /// What is linear, and has `values` at these corners, at a corner of the whole triangle.
  [[nodiscard]] Vector carried_out(const std::array<Vector, 3>& values, std::size_t corner) const {
    const Vector center = weights.x * values[0] + weights.y * values[1] + weights.z * values[2];
    return (values[corner] - share * center) / (1 - share);
  }
};

inline Inset inset(const Corners& t, double depth) {
  const std::array corners{Vector{t[0]}, Vector{t[1]}, Vector{t[2]}};
  const Vector sides{glm::distance(corners[1], corners[2]), glm::distance(corners[2], corners[0]),
                     glm::distance(corners[0], corners[1])};
  const double around = sides.x + sides.y + sides.z;
  const Vector center =
      (sides.x * corners[0] + sides.y * corners[1] + sides.z * corners[2]) / around;
  const double share = glm::min(depth * around / glm::length(area_of(t)), 0.5);
  return {{glm::mix(corners[0], center, share), glm::mix(corners[1], center, share),
           glm::mix(corners[2], center, share)},
          sides / around,
          share};
}

/// The least of a triangle's three heights.
inline double width_of(const Corners& t, double twice_area) {
  const auto side = [&](std::size_t i, std::size_t j) {
    return squared(Vector{t[i]} - Vector{t[j]});
  };
  return twice_area / std::sqrt(glm::max(side(0, 1), glm::max(side(1, 2), side(2, 0))) + 1e-300);
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

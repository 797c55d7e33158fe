#pragma once

#include <sdfgl/core/number.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// A closed range of values.
struct Interval {
  float low = -infinity;
  float high = infinity;

  [[nodiscard]] Interval negated() const { return {-high, -low}; }
};

/// An axis-aligned box. It is empty by default, and any of its sides may be infinite.
struct Bounds {
  glm::vec3 min{infinity};
  glm::vec3 max{-infinity};

  static Bounds everywhere() { return {glm::vec3{-infinity}, glm::vec3{infinity}}; }

  static Bounds around(glm::vec3 center, glm::vec3 half_extents) {
    return {center - half_extents, center + half_extents};
  }

  /// The box of a 2D profile, which lies in the plane z = 0.
  static Bounds flat(glm::vec2 center, glm::vec2 half_extents) {
    return around({center, 0.0f}, {half_extents, 0.0f});
  }

  [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }

  /// True if a side is at infinity. An empty box is not unbounded.
  [[nodiscard]] bool unbounded() const {
    const glm::vec3 sides = size();
    return !empty() && !is_finite(sides.x + sides.y + sides.z);
  }

  [[nodiscard]] glm::vec3 size() const { return max - min; }
  [[nodiscard]] glm::vec3 center() const { return 0.5f * (min + max); }

  [[nodiscard]] bool contains(glm::vec3 p) const {
    return p.x >= min.x && p.y >= min.y && p.z >= min.z && p.x <= max.x && p.y <= max.y &&
           p.z <= max.z;
  }

  [[nodiscard]] bool encloses(const Bounds& other) const {
    return other.empty() || (contains(other.min) && contains(other.max));
  }

  [[nodiscard]] Bounds grown(float margin) const {
    return empty() ? Bounds{} : Bounds{min - margin, max + margin};
  }

  [[nodiscard]] Bounds merged(const Bounds& other) const {
    return {glm::min(min, other.min), glm::max(max, other.max)};
  }

  [[nodiscard]] Bounds intersected(const Bounds& other) const {
    const Bounds both{glm::max(min, other.min), glm::min(max, other.max)};
    return both.empty() ? Bounds{} : both;
  }

  /// A box around this one's image under an affine matrix.
  [[nodiscard]] Bounds transformed(const glm::mat4& matrix) const {
    if (empty()) {
      return {};
    }
    Bounds out{glm::vec3{matrix[3]}, glm::vec3{matrix[3]}};
    for (int from = 0; from < 3; ++from) {
      for (int to = 0; to < 3; ++to) {
        // Zero times an infinite side would be NaN.
        if (const float m = matrix[from][to]; m != 0.0f) {
          out.min[to] += glm::min(m * min[from], m * max[from]);
          out.max[to] += glm::max(m * min[from], m * max[from]);
        }
      }
    }
    return out;
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

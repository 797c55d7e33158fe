#pragma once

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/detail/core/hash.hpp>

#include <cstddef>
#include <cstdint>

namespace sdfgl::testing {

/// Seeded numbers that are the same with every standard library, as <random>'s distributions are
/// not. Compilers run a call's arguments in different orders, so draw at most one in each call.
class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : seed_(seed) {}

  std::uint64_t bits() { return detail::hash_mix(detail::hash_mix(seed_, ++count_), seed_); }

  /// From 0 to count - 1.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }

  bool chance(float probability) { return uniform(0, 1) < probability; }

  float uniform(float low, float high) {
    // In double the product is exact, so fusing it with the sum changes nothing.
    const double t = static_cast<double>(bits() >> 40U) * 0x1p-24;
    return static_cast<float>(static_cast<double>(low) + t * static_cast<double>(high - low));
  }

  glm::vec3 inside(const Bounds& box) {
    return {uniform(box.min.x, box.max.x), uniform(box.min.y, box.max.y),
            uniform(box.min.z, box.max.z)};
  }

  glm::vec3 in_cube(float half_side) {
    return inside(Bounds::around(glm::vec3{0.0f}, glm::vec3{half_side}));
  }

  /// Of unit length.
  glm::vec3 direction() {
    for (;;) {
      const glm::dvec3 v{in_cube(1)};
      if (const double size = glm::length(v); size > 0.1 && size <= 1) {
        return glm::vec3{v / size};
      }
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

}  // namespace sdfgl::testing

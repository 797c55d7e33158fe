#pragma once

// Scenes for benchmarks. A seed gives the same scene with any standard library.

#include <sdfgl/ops/boolean.hpp>
#include <sdfgl/ops/smooth.hpp>
#include <sdfgl/ops/transform.hpp>
#include <sdfgl/shapes/box.hpp>
#include <sdfgl/shapes/cylinder.hpp>
#include <sdfgl/shapes/sphere.hpp>

#include <cmath>
#include <cstdint>
#include <random>

namespace sdfgl::bench {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24f;
  }

  glm::vec3 point_in(const Bounds& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y),
            between(box.min.z, box.max.z)};
  }

  glm::vec3 direction() {
    const float z = between(-1, 1);
    const float angle = between(0, 6.2831853f);
    return {std::sqrt(1 - z * z) * glm::vec2{std::cos(angle), std::sin(angle)}, z};
  }

 private:
  std::mt19937 engine_;
};

/// A ball on a slab.
inline Sdf pedestal() { return Sphere{{0, 0, 0}, 1} | Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}}; }

/// `count` spheres, boxes and cylinders in turn, turned at random and centred in [-1, 1]^3. They
/// are folded from the left by 70% smooth unions, 15% unions and 15% smooth subtractions.
inline Sdf blobs(int count, std::uint32_t seed = 1) {
  Random random{seed};
  const float size = 0.6f / std::cbrt(static_cast<float>(count));
  const float k = 0.3f * size;

  const auto primitive = [&](int index) -> Sdf {
    const glm::vec3 center = random.point_in({glm::vec3{-1}, glm::vec3{1}});
    if (index % 3 == 0) {
      return Sphere{center, size};
    }
    const glm::vec3 x = random.direction();
    const glm::vec3 y = glm::normalize(glm::cross(x, random.direction()));
    const glm::mat4 place{{x, 0}, {y, 0}, {glm::cross(x, y), 0}, {center, 1}};
    if (index % 3 == 1) {
      return Transform{Box{{0, 0, 0}, size * glm::vec3{1, 0.8f, 0.6f}}, place};
    }
    return Transform{Cylinder{{0, 0, 0}, size, 0.8f * size}, place};
  };

  Sdf scene = primitive(0);
  for (int i = 1; i < count; ++i) {
    const Sdf next = primitive(i);
    const float choice = random.between(0, 1);
    if (choice < 0.7f) {
      scene = SmoothUnion{scene, next, k};
    } else if (choice < 0.85f) {
      scene = scene | next;
    } else {
      scene = SmoothSubtraction{scene, next, k};
    }
  }
  return scene;
}

}  // namespace sdfgl::bench

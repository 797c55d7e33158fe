#pragma once

#include <sdfgl/sdfgl.hpp>
#include <sdfgl/testing/random.hpp>

namespace crowd {

using namespace sdfgl;

inline Sdf random_shape(testing::Random& random, float size, float spread = 1) {
  const glm::vec3 center = random.in_cube(spread);
  if (random.chance(0.4f)) return Sphere{center, size};
  const Sdf shape = random.chance(0.7f) ? Sdf{Box{{0, 0, 0}, size * glm::vec3{1, 0.8f, 0.5f}}}
                                        : Sdf{Torus{{0, 0, 0}, size, 0.3f * size}};
  return translate(rotate(shape, random.uniform(0, 3), random.in_cube(1) + 1e-3f), center);
}

inline Sdf random_link(testing::Random& random, const Sdf& tree, const Sdf& shape, float k) {
  const float choice = random.uniform(0, 1);
  return choice < 0.6f   ? Sdf{SmoothUnion{tree, shape, k}}
         : choice < 0.8f ? Sdf{tree | shape}
                         : Sdf{SmoothSubtraction{tree, shape, k}};
}

/// A chain of shapes named "0", "1" and so on, in [-1, 1]^3.
inline Sdf chain(int count, std::uint64_t seed, bool painted = false) {
  testing::Random random{seed};
  const float size = 0.8f / std::cbrt(static_cast<float>(count));
  Sdf tree;
  for (int i = 0; i < count; ++i) {
    Sdf shape = random_shape(random, size);
    if (painted && random.chance(0.6f)) shape = Tag{Paint{shape, random.in_cube(0.5f) + 0.5f}, i};
    shape = named(shape, std::to_string(i));
    tree = i == 0 ? shape : random_link(random, tree, shape, 0.3f * size);
  }
  return tree;
}

}  // namespace crowd

#pragma once

#include <sdfgl/cells/scene.hpp>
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

/// An outline with a tooth for each four vertices, out to a radius of 1.
inline Polygon gear(int vertices, float root = 0.95f) {
  std::vector<glm::vec2> outline;
  for (int i = 0; i < vertices; ++i) {
    const float angle = 6.2831853f * static_cast<float>(i) / static_cast<float>(vertices);
    outline.push_back((i % 4 < 2 ? 1 : root) * glm::vec2{std::cos(angle), std::sin(angle)});
  }
  return Polygon{outline};
}

inline std::size_t texels_to_upload(const PrunedScene& scene) {
  std::size_t count = 0;
  for (const Texture& texture : scene.textures()) {
    count += texture.replaced ? texture.texels.size() : 0;
    for (const TexelRegion& region : texture.changed) {
      count += detail::CellBox{{0, 0, 0}, region.size}.count();
    }
  }
  return count;
}

}  // namespace crowd

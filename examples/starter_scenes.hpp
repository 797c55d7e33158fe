#pragma once

#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/sdfgl.hpp>

namespace starter {

using namespace sdfgl;

/// Paint is linear, and screens and PNG files are not.
inline const ShaderOptions look{.ambient = glm::vec3{0.08f}, .srgb = true};

inline Scene pedestal() {
  const Sdf ball = named(Sphere{{0, 0, 0}, 1.0f}, "ball");
  const Sdf slab = named(Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}}, "slab");
  return {Paint{ball, {0.85f, 0.25f, 0.1f}} | slab, {{3.5f, 1.9f, 4.7f}, {0, -0.5f, 0}}};
}

/// A `k` above 0 rounds the rim of the hole.
inline Scene drilled_sphere(float k) {
  const Paint ball{Sphere{{0, 0, 0}, 1.0f}, {0.1f, 0.35f, 0.8f}};
  const Paint drill{Cylinder{{0, 0, 0}, 0.5f, 2.0f}, {0.9f, 0.65f, 0.15f}};
  return {k > 0 ? Sdf{SmoothSubtraction{ball, drill, k}} : Sdf{ball - drill},
          {{1.4f, 2.4f, 2.2f}, {0, 0, 0}}};
}

inline Scene tetrahedron() {
  return {Paint{Tetrahedron{{0, 0, 0}, 1.0f}, {0.15f, 0.65f, 0.3f}},
          {{0.45f, 0.5f, 2.3f}, {0, 0.15f, 0}}};
}

}  // namespace starter

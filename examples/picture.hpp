#pragma once

// Draws a scene into a PNG file, without a window.

#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/io/png.hpp>

#include "starter_scenes.hpp"

#include <cstdint>
#include <filesystem>
#include <iostream>
#include <vector>

namespace picture {

using namespace sdfgl;

/// Shadows take many more samples, which a software renderer can afford only in a small scene.
inline ShaderOptions look_for(const Sdf& tree) {
  ShaderOptions options = starter::look;
  options.soft_shadows = options.ambient_occlusion =
      tree.record().leaves <= 64 && tree.record().work <= 600;
  return options;
}

/// Averages each 2 x 2 block of pixels, which smooths the edges.
inline std::vector<std::uint8_t> halved(const std::vector<std::uint8_t>& rgba, std::size_t width) {
  const std::size_t row = 4 * width;
  std::vector<std::uint8_t> out;
  for (std::size_t y = 0; y < rgba.size(); y += 2 * row) {
    for (std::size_t x = y; x < y + row; x += 8) {
      for (std::size_t i = x; i < x + 4; ++i) {
        const int sum = rgba[i] + rgba[i + 4] + rgba[i + row] + rgba[i + row + 4];
        out.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
      }
    }
  }
  return out;
}

inline void write_picture(const Scene& scene, const std::filesystem::path& path, glm::ivec2 size) {
  const gl::HeadlessContext context;
  const gl::Target target{context.api(), 2 * size.x, 2 * size.y};
  gl::Renderer renderer{context.api(), {.shader = look_for(scene.root)}};
  renderer.set_scene(scene.root);

  target.clear({0.17f, 0.2f, 0.25f, 1});
  const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
  renderer.draw(scene.view.matrix(), scene.view.projection(aspect));
  write_png(path, size.x, size.y, halved(target.image(), static_cast<std::size_t>(target.width())));
  std::cout << "picture  " << path.string() << '\n';
}

}  // namespace picture

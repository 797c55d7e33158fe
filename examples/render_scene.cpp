// Renders scenes without a window. examples/run builds it and validates the shaders that it writes.
//
//   render_scene FOLDER                                   the starter scenes
//   render_scene FOLDER SCENE.json OUT.png [WIDTHxHEIGHT] a picture
//   render_scene FOLDER SCENE.json OUT.html               a web page
//
// Each scene's shaders go to FOLDER.

#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/io/png.hpp>
#include <sdfgl/io/scene.hpp>
#include <sdfgl/io/web_page.hpp>

#include "starter_scenes.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using namespace sdfgl;

constexpr glm::ivec2 default_size{800, 600};

/// Shadows take many more samples, which a software renderer can afford only in a small scene.
ShaderOptions look_for(const Sdf& tree) {
  ShaderOptions options = starter::look;
  options.soft_shadows = options.ambient_occlusion = !prefers_pruned(tree);
  return options;
}

/// Averages each 2 x 2 block of pixels, which smooths the edges.
std::vector<std::uint8_t> halved(const std::vector<std::uint8_t>& rgba, std::size_t width) {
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

void write_picture(const Scene& scene, const fs::path& path, glm::ivec2 size) {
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

void write_shaders(const Sdf& tree, const fs::path& stem) {
  const Shader shader = prefers_pruned(tree) ? assemble(PrunedScene{tree}, look_for(tree))
                                             : assemble(tree, look_for(tree));
  const auto write = [&](const char* extension, const std::string& text) {
    std::ofstream file{stem.string() + extension};
    if (!(file << text << std::flush)) fail({"cannot write ", stem.string(), extension});
  };
  write(".vert", shader.vertex);
  write(".frag", shader.fragment);
  std::cout << "shaders  " << stem.string() << ".{vert,frag}\n";
}

glm::ivec2 parse_size(const std::string& text) {
  std::istringstream in{text};
  glm::ivec2 size{0};
  char by = 0;
  const bool read = in >> size.x >> by >> size.y && by == 'x' && in.eof();
  if (!read || size.x < 1 || size.y < 1 || size.x > 4096 || size.y > 4096) {
    fail({"the size is \"", text, "\", but must be like 800x600, with sides from 1 to 4096"});
  }
  return size;
}

void render_starter_scenes(const fs::path& folder) {
  const std::pair<std::string, Scene> scenes[] = {{"pedestal", starter::pedestal()},
                                                  {"drilled", starter::drilled_sphere(0)},
                                                  {"drilled-smooth", starter::drilled_sphere(0.2f)},
                                                  {"tetrahedron", starter::tetrahedron()}};
  for (const auto& [name, scene] : scenes) {
    write_picture(scene, folder / (name + ".png"), default_size);
    write_shaders(scene.root, folder / name);
  }
}

void render_file(const fs::path& folder, const fs::path& in, const fs::path& out, glm::ivec2 size) {
  if (out.extension() != ".png" && out.extension() != ".html") {
    fail({"the output is ", out.string(), ", but must end in .png or .html"});
  }
  const Scene scene = load_scene(in);
  if (out.extension() == ".png") {
    write_picture(scene, out, size);
  } else {
    save_web_page(out, scene, {.title = in.stem().string()});
    std::cout << "page     " << out.string() << '\n';
  }
  write_shaders(scene.root, folder / in.stem());
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2) {
    render_starter_scenes(argv[1]);
  } else if (argc == 4 || argc == 5) {
    render_file(argv[1], argv[2], argv[3], argc == 5 ? parse_size(argv[4]) : default_size);
  } else {
    fail({"usage: render_scene FOLDER [SCENE.json OUT.png|OUT.html [WIDTHxHEIGHT]]"});
  }
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}

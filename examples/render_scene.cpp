// Renders scenes without a window. examples/run builds it and validates the shaders that it writes.
//
//   render_scene FOLDER                                   the examples, also as scene files
//   render_scene FOLDER SCENE.json OUT.png [WIDTHxHEIGHT] a picture
//   render_scene FOLDER SCENE.json OUT.html               a web page
//
// Each scene's shaders go to FOLDER.

#include <sdfgl/io/scene.hpp>
#include <sdfgl/io/web_page.hpp>

#include "models/flange.hpp"
#include "models/frog.hpp"
#include "models/lattice.hpp"
#include "picture.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

namespace {

namespace fs = std::filesystem;
using namespace sdfgl;
using picture::look_for;
using picture::write_picture;

constexpr glm::ivec2 default_size{800, 600};

void write_shaders(const Sdf& tree, const fs::path& stem) {
  const ShaderOptions look = look_for(tree);
  const Shader shader = prefers_pruned(tree)
                            ? assemble(PrunedScene{tree, {.soft = look.soft_shadows}}, look)
                            : assemble(tree, look);
  const auto write = [&](const char* extension, const std::string& text) {
    std::ofstream file{stem.string() + extension};
    if (!(file << text << std::flush)) detail::fail({"cannot write ", stem.string(), extension});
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
    detail::fail(
        {"the size is \"", text, "\", but must be like 800x600, with sides from 1 to 4096"});
  }
  return size;
}

void render_examples(const fs::path& folder) {
  const std::pair<std::string, Scene> scenes[] = {{"pedestal", starter::pedestal()},
                                                  {"drilled", starter::drilled_sphere(0)},
                                                  {"drilled-smooth", starter::drilled_sphere(0.2f)},
                                                  {"tetrahedron", starter::tetrahedron()},
                                                  {"flange", models::flange()},
                                                  {"frog", models::frog()},
                                                  {"lattice", models::lattice()}};
  for (const auto& [name, scene] : scenes) {
    write_picture(scene, folder / (name + ".png"), default_size);
    write_shaders(scene.root, folder / name);
    save_scene(folder / (name + ".json"), scene);
  }
}

void render_file(const fs::path& folder, const fs::path& in, const fs::path& out, glm::ivec2 size) {
  if (out.extension() != ".png" && out.extension() != ".html") {
    detail::fail({"the output is ", out.string(),
                  ", but must end in .png or .html, or for examples/run, in .stl, .3mf, .obj, "
                  ".ply, .gltf, .glb or .svg"});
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
    render_examples(argv[1]);
  } else if (argc == 4 || argc == 5) {
    render_file(argv[1], argv[2], argv[3], argc == 5 ? parse_size(argv[4]) : default_size);
  } else {
    detail::fail({"usage: render_scene FOLDER [SCENE.json OUT.png|OUT.html [WIDTHxHEIGHT]]"});
  }
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}

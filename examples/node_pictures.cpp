// Draws the pictures of docs/nodes.md into a folder: each solid, a slice of each profile, and the
// example models.

#include <sdfgl/testing/slice.hpp>

#include "models/flange.hpp"
#include "models/frog.hpp"
#include "models/lattice.hpp"
#include "node_gallery.hpp"
#include "picture.hpp"

#include <filesystem>
#include <iostream>

int main(int argc, char** argv) try {
  using namespace sdfgl;
  constexpr int side = 128;
  if (argc != 2) {
    detail::fail({"usage: node_pictures FOLDER"});
  }
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (const Sdf& node : node_gallery()) {
    const std::filesystem::path path = folder / detail::concat({node.kind(), ".png"});
    if (node.dimension() == 2) {
      testing::write_slice(path, node, {.center = glm::vec3{0}, .width = 2.4f, .pixels = side});
    } else {
      picture::write_picture({visible_form(node), gallery_view}, path, {side, side});
    }
  }
  picture::write_picture(models::flange(), folder / "flange.png", {400, 300});
  picture::write_picture(models::frog(), folder / "frog.png", {400, 300});
  picture::write_picture(models::lattice(), folder / "lattice.png", {400, 300});
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}

// Subtrees that are used many times have their cells stored once.

#include "prune/scenes.hpp"
#include "prune/viewer.hpp"

namespace instances_test {

using namespace sdfgl;
using viewer::camera_on;
using viewer::Viewer;

bool instanced(const Viewer& view) { return view.renderer.pruned()->cells().grids.size() > 2; }

/// Blended spheres, within 1 of the origin.
Sdf cluster(int count, bool painted = false) {
  testing::Random random{5};
  Sdf tree = named(Sphere{{0, 0.6f, 0}, 0.2f}, "top");
  for (int i = 1; i < count; ++i) {
    const Sphere ball{random.in_cube(0.42f), 0.14f};
    tree = SmoothUnion{tree, painted && i % 2 == 0 ? Sdf{Tag{Paint{ball, {1, 0, 0}}, i}} : ball,
                       0.04f};
  }
  return tree;
}

Sdf placed(const Sdf& tree, int i, int side, float pitch) {
  const auto n = static_cast<float>(i);
  const glm::vec3 at = pitch * glm::vec3(i % side, i / side / side, i / side % side);
  return translate(rotate(scale(tree, 1 + 0.1f * std::sin(n)), n, {0.2f, 1, 0.1f}), at);
}

TEST_CASE("512 placed copies of a blend of 200 spheres take little memory", "[prune]") {
  const Sdf one = cluster(200);
  std::vector<Sdf> copies;
  copies.reserve(512);
  for (int i = 0; i < 512; ++i) copies.push_back(placed(one, i, 8, 3));
  Viewer view;
  view.renderer.set_scene(union_of(copies));
  CHECK(view.renderer.pruned()->bytes() < 8'000'000);
  // Only the first copy is near enough to be seen.
  support::Camera camera = camera_on({0, 0, 0}, 0.7f, {-0.6f, -0.5f, -0.6f});
  camera.projection = glm::perspective(0.8f, 1.0f, 0.5f, 3.0f);
  CHECK(view.compare(copies[0], camera, 12) > 50);
}

TEST_CASE("instances draw rightly among other shapes, and after edits", "[prune]") {
  const Sdf one = cluster(40, true);
  std::vector<Sdf> copies;
  for (int i = 0; i < 130; ++i) {
    const Sdf copy = placed(one, i, 3, 1.3f);
    copies.push_back(i >= 9       ? Sdf{translate(copy, {9, 0, 0})}
                     : i % 2 == 0 ? Sdf{Tag{Paint{copy, {0, 0, 1}}, 99}}
                                  : copy);
  }
  const Sdf flock = union_of(copies);
  copies.resize(9);
  const Sdf in_view = union_of(copies);
  const Box ground{{1, -0.6f, 1}, {3, 0.2f, 3}};
  const Sphere cutter{{1.3f, 0.9f, 1.3f}, 0.2f};
  const Sdf lattice = Repeat{one, {1.1f, 0, 1.6f}, {30, 1, 30}};
  const Sdf ring = translate(PolarRepeat{translate(one, {30, 0, 0}), 130, {0, 1, 0}}, {-29, 0, 1});
  const auto [name, tree, reference] = GENERATE_COPY(table<std::string, Sdf, Sdf>({
      {"placed", flock | ground, in_view | ground},
      {"cut", flock - cutter, in_view - cutter},
      {"lattice", lattice, lattice},
      {"ring", ring, ring},
  }));
  INFO(name);
  const support::Camera camera = camera_on({1, 0, 1}, 1.2f, {0.2f, 0.9f, 0.35f});
  Viewer view;
  view.renderer.set_scene(tree);
  CHECK(view.compare(reference, camera, 10) > 10);
  CHECK(instanced(view));
  const support::Picture before = view.draw(camera, 64);

  const Sdf edited = tree.with("top", "radius", 0.16f);
  view.renderer.set_scene(edited);
  CHECK_FALSE(view.renderer.pruned()->textures()[0].replaced);
  const support::Picture picture = view.draw(camera, 64);
  Viewer fresh;
  fresh.renderer.set_scene(edited);
  CHECK(picture.differences(before, 0.05f) > 20);
  CHECK(picture.differences(fresh.draw(camera, 64), 0.05f) <= 4);
}

TEST_CASE("a flush cut is open in every instance, and a thin floor closed", "[prune]") {
  const float floor = GENERATE(0.0f, 0.01f);
  Sdf plate = Box{{0, 0, 0}, {4, 0.5f, 4}};
  for (int i = 0; i < 16; ++i) {
    plate = plate - Box{{2 * (i % 4) - 3, floor, 2 * (i / 4) - 3}, {0.5f, 0.5f, 0.5f}};
  }
  const glm::mat4 turn = glm::rotate(glm::mat4{1}, 0.7f, {1, 2, 3});
  const Sdf stack = Repeat{scale(plate, 0.5f), {5, 2, 5}, {11, 3, 11}};
  Viewer view;
  view.renderer.set_scene(Transform{stack, turn});
  CHECK(instanced(view));
  // Straight down the stack, on a unit square of which the hole takes the middle quarter.
  const support::Camera camera{
      glm::lookAt(glm::vec3{5.5f, 9, 5.5f}, {5.5f, 0, 5.5f}, {0, 0, 1}) * glm::inverse(turn),
      glm::ortho(-0.5f, 0.5f, -0.5f, 0.5f, 1.0f, 30.0f)};
  CHECK(view.draw(camera, 16).coverage() == (floor > 0 ? 256 : 192));
}

}  // namespace instances_test

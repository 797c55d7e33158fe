// A pruned scene draws the unpruned field.

#include "prune/scenes.hpp"
#include "prune/viewer.hpp"
#include "support/random_tree.hpp"

namespace pruned_picture_test {

using namespace sdfgl;
using viewer::camera_on;
using viewer::Viewer;

void check_random_trees(std::uint64_t first, std::uint64_t end) {
  Viewer view;
  int covered = 0;
  for (std::uint64_t seed = first; seed < end; ++seed) {
    Sdf tree = random_tree(seed, {.leaves = 9, .bounded = true, .chain = 0.6f});
    tree = seed % 3 == 0 ? Sdf{tree | Plane{{0, -1, 0}, {0.1f, 1, 0}}} : tree;
    INFO("seed " << seed << '\n' << outline_of(tree));
    covered += view.check(tree, camera_on({0, 0, 0}, 1.7f), 24);
  }
  CHECK(covered > 20 * static_cast<int>(end - first));
}

TEST_CASE("pruned pictures of random trees are right", "[prune]") { check_random_trees(0, 5); }
TEST_CASE("pruned pictures of 300 random trees are right", "[.][long]") {
  check_random_trees(5, 305);
}

/// A user's node that brings its own GLSL.
struct Lens : Primitive<Lens> {
  float size;

  static constexpr std::string_view name = "lens";
  static constexpr auto fields = field_list(field("size", &Lens::size));
  static constexpr std::string_view glsl = "return length(p + lens_lift(p.y)) - size;";
  static constexpr std::string_view glsl_helpers =
      "vec3 lens_lift(float y) { return vec3(0.0, y < 0.0 ? -0.5 : 0.5, 0.0); }";

  explicit Lens(float size_) : size(size_) { validate(); }
  static float distance(glm::vec3 p, float r) {
    return glm::length(glm::vec3{p.x, glm::abs(p.y) + 0.5f, p.z}) - r;
  }
  [[nodiscard]] Extent extent(float level) const {
    return Extent::ball(glm::vec3{0}, size + level);
  }
};

TEST_CASE("one pruned shader draws every node, and a user's", "[prune]") {
  std::vector<Sdf> parts{Lens{1}};
  for (const Specimen& each : specimens()) {
    const Sdf solid = each.node.dimension() == 2 ? Sdf{Extrude{each.node, 0.2f}} : each.node;
    parts.emplace_back(solid & Sphere{{0, 0, 0}, 1.2f});
  }
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(parts.size())));
  const float half = 1.25f * static_cast<float>(side);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = translate(parts[i], 2.5f * glm::vec2(i % side, i / side) + 1.25f - half);
  }
  Viewer view;
  const support::Camera above{glm::lookAt(glm::vec3{0, 0, 4}, {0, 0, 0}, {0, 1, 0}),
                              glm::ortho(-half, half, -half, half, 1.0f, 8.0f)};
  CHECK(view.check(union_of(parts), above, 48) > 300);
}

TEST_CASE("a pruned crowd has the right depth, normals, colours and tags", "[prune]") {
  Viewer view{gl::ContextKind::core};
  const Sdf tree = crowd::chain(60, 1, true);
  CHECK(view.check(tree, camera_on({0, 0, 0}, 1.3f), 24) > 150);
  // From within, where the near plane cuts shapes open; and along an axis of the grid.
  CHECK(view.check(tree, camera_on({0, 0, 0}, 0.4f), 16) > 60);
  const support::Camera straight{glm::lookAt(glm::vec3{0, 0, 3}, {0, 0, 0}, {0, 1, 0}),
                                 glm::ortho(-1.0f, 1.0f, -1.0f, 1.0f, 1.0f, 6.0f)};
  CHECK(view.check(tree, straight, 17) > 100);
}

TEST_CASE("pruned scenes are right at any scale and place", "[prune]") {
  Viewer view;
  const Sdf tree = crowd::chain(14, 2);
  for (const float size : {1e-3f, 1e4f}) {
    const glm::vec3 center{30 * size, -20 * size, 0};
    CHECK(view.check(translate(scale(tree, size), center), camera_on(center, 1.4f * size), 24) >
          100);
  }
}

TEST_CASE("small detail in a large scene gets small cells", "[prune]") {
  Viewer view;
  const Sdf detail = crowd::chain(40, 3);
  const auto shown = [&](const Sdf& tree) {
    CHECK(view.check(tree, camera_on({0, 0, 0}, 1.4f), 20) > 100);
    return view.renderer.pruned()->cells().brick_bytes() > 0;
  };
  // Many far shapes widen the grid, so bricks hold the detail. A few, or a huge one, stay outside.
  CHECK(shown(detail | translate(detail, {500, 300, 500})));
  shown(detail | Sphere{{500, 300, 500}, 1} | Sphere{{-500, -300, -500}, 1});
  CHECK(view.renderer.pruned()->cells().grids.back().cell_size < 0.2f);
  shown(detail | Box{{0, -2, 0}, {1000, 1, 1000}});
  CHECK(view.renderer.pruned()->cells().grids.back().cell_size < 0.2f);
}

TEST_CASE("a pruned scene may be empty, or all outside its grid", "[prune]") {
  Viewer view;
  const support::Camera camera = camera_on({0, 0, 0}, 2);
  CHECK(view.check(Sdf{}, camera, 8) == 0);
  CHECK(view.check(Sphere{{-2, 0, 0}, 1} & Sphere{{2, 0, 0}, 1}, camera, 8) == 0);
  CHECK(view.check(Plane{{0, 0, 0}, {0, 1, 0}}, camera, 8) > 40);
}

TEST_CASE("warps within warps are right outside the grid", "[prune]") {
  const Sdf warped = Bend{Twist{Taper{Box{{0, 0, 0}, {1, 0.6f, 0.3f}}, 1, 0.7f, 0.5f}, 1}, 0.5f};
  const Sdf stray = Bend{Bend{Twist{warped, 0.2f}, 0.2f}, 0.2f};
  Viewer view;
  CHECK(view.check(translate(crowd::chain(30, 3), {0, 900, 0}) | stray, camera_on({0, 0, 0}, 1.3f),
                   16) > 40);
  CHECK(view.renderer.pruned()->layout().outside > 0);
}

TEST_CASE("a sheet with no thickness is shaded as a surface", "[prune]") {
  const gl::HeadlessContext context;
  const support::Camera camera = camera_on({0, 0, 0}, 1, {0.2f, 0.95f, 0.2f});
  for (const gl::Method method : {gl::Method::inlined, gl::Method::pruned}) {
    gl::Renderer renderer{context.api(), {{.shading = Shading::normals}, method}};
    renderer.set_scene(Box{{0, 0, 0}, {9, 0, 9}});
    const gl::Target target{context.api(), 16, 16, gl::ColorFormat::rgba32f};
    target.clear();
    renderer.draw(camera.view, camera.projection);
    for (const glm::vec4& color : target.colors()) {
      REQUIRE(glm::distance(color, glm::vec4{0.5f, 1, 0.5f, 1}) < 0.01f);
    }
  }
}

TEST_CASE("cells prune inside an extrusion", "[prune]") {
  Viewer view;
  std::vector<glm::vec2> outline;
  for (int i = 0; i < 40; ++i) {
    const float angle = 0.15708f * static_cast<float>(i);
    outline.push_back((i % 2 == 0 ? 1.5f : 1.3f) * glm::vec2{std::cos(angle), std::sin(angle)});
  }
  Sdf plate = Polygon{outline};
  for (int i = 0; i < 225; ++i) {
    plate = plate - Circle{0.11f * glm::vec2(i % 15, i / 15) - 0.77f, 0.04f};
  }
  CHECK(view.check(Extrude{plate, 0.05f}, camera_on({0, 0, 0}, 1.3f), 16) > 80);
  CHECK(view.renderer.pruned()->cells().lists.used() < 4000);
}

}  // namespace pruned_picture_test

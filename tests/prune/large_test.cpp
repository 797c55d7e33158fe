// Models as people build them: large, and under modifiers.

#include "prune/scenes.hpp"
#include "prune/viewer.hpp"

namespace large_scene_test {

using namespace sdfgl;
using viewer::camera_on;
using viewer::Viewer;

constexpr glm::vec3 from_above{0.05f, 0.99f, 0.1f};

TEST_CASE("an address far down a texture keeps its half texel", "[prune]") {
  const gl::HeadlessContext context;
  gl::Renderer renderer{context.api(),
                        {{.shading_function = detail::concat({R"(
    vec4 shade(sdf_hit hit, vec3 direction) {
      float row = )",
                                                              detail::row_length, R"(.0;
      return vec4(sdf_place(8191.0 + 5.0 / row + step(1.0e30, hit.t), 1.0) * vec2(row, 1.0), 0.0, 1.0);
    })"})},
                         gl::Method::pruned}};
  renderer.set_scene(Sphere{{0, 0, 0}, 1});
  const gl::Target target{context.api(), 1, 1, gl::ColorFormat::rgba32f};
  const support::Camera camera = camera_on({0, 0, 0}, 1);
  target.clear();
  renderer.draw(camera.view, camera.projection);
  CHECK(target.colors()[0] == glm::vec4{5.5f, 8191.5f, 0, 1});
}

TEST_CASE("one large shape does not hide the small ones under its modifier", "[prune]") {
  const auto board = [](int side) {
    Sdf plate = RoundedRectangle{{0, 0}, {50, 50}, 1};
    Sdf studs = Box{{25, -1, 25}, {25, 1, 25}};
    for (int i = 0; i < side * side; ++i) {
      const glm::vec2 at = glm::vec2(i % side, i / side) + 0.5f;
      plate = plate - Circle{at, 0.3f};
      studs = studs | Sphere{{at.x, 0, at.y}, 0.3f};
    }
    return std::array<Sdf, 2>{Extrude{plate, 0.2f}, Mirror{studs, {1, 0, 0}}};
  };
  const std::array<Sdf, 2> whole = board(46);
  const std::array<Sdf, 2> corner = board(6);
  Viewer view;
  view.renderer.set_scene(whole[0]);
  CHECK(view.compare(corner[0], camera_on({2, 2, 0}, 1, {0.1f, 0.1f, 0.99f}), 12) > 80);
  view.renderer.set_scene(whole[1]);
  CHECK(view.compare(corner[1], camera_on({-2, 0, 2}, 1, from_above), 12) == 144);
}

TEST_CASE("paint between the links of a chain does not widen its reach", "[prune]") {
  const auto chain = [](bool painted) {
    Sdf tree = Sphere{{1, 0, 0}, 0.05f};
    for (int i = 1; i < 200; ++i) {
      const float turn = 0.06f * static_cast<float>(i);
      tree =
          SmoothUnion{tree, Sphere{{std::cos(turn), 0.05f * turn, std::sin(turn)}, 0.05f}, 0.03f};
      tree = painted ? Sdf{Paint{tree, {0.1f * static_cast<float>(i % 10), 0.5f, 0}}} : tree;
    }
    return tree;
  };
  Viewer view;
  CHECK(view.check(chain(true), camera_on({1, 0.3f, 0}, 0.15f), 8) > 15);
  CHECK(view.renderer.pruned()->bytes() < 2 * PrunedScene{chain(false)}.bytes());
}

TEST_CASE("the method follows the cost of a tree", "[prune]") {
  const Sdf few = crowd::chain(3, 1);
  CHECK_FALSE(prefers_pruned(few));
  CHECK(prefers_pruned(Repeat{crowd::chain(1000, 1), {3, 3, 3}, {2, 1, 1}}));
  CHECK(prefers_pruned(Repeat{few, {0.5f, 0.5f, 0.5f}, {9, 9, 9}}));
  CHECK(prefers_pruned(Extrude{crowd::gear(100), 1}));
}

TEST_CASE("a cell holds only the near edges of an outline", "[prune]") {
  Viewer view{gl::ContextKind::compatibility, {}, gl::Method::automatic};
  CHECK(view.check(Extrude{crowd::gear(2000), 0.1f}, camera_on({0.95f, 0, 0}, 0.1f), 8) > 20);
  CHECK(view.renderer.method() == gl::Method::pruned);
}

TEST_CASE("a shape that strays and comes back leaves the cells as fine as they were", "[prune]") {
  const Sdf crowd = crowd::chain(60, 8);
  const auto with_ball = [&](float x) {
    return SmoothUnion{crowd, Sphere{{x, 0, 0}, 0.1f}, 0.05f};
  };
  Viewer view;
  view.renderer.set_scene(with_ball(0));
  const auto cell_size = [&] { return view.renderer.pruned()->cells().grids.back().cell_size; };
  const float fresh = cell_size();
  // Near the crowd, the grid rightly grows to hold it.
  view.renderer.set_scene(with_ball(3));
  view.renderer.set_scene(with_ball(10));
  for (const float x : {1000.0f, 0.0f, 1e6f, 0.5f}) {
    CAPTURE(x);
    view.renderer.set_scene(with_ball(x));
    CHECK(cell_size() < 1.5f * fresh);
  }
  CHECK(view.compare(with_ball(0.5f), camera_on({0, 0, 0}, 1.3f), 12) > 40);
  view.renderer.set_scene(with_ball(1e6f));
  CHECK(view.compare(crowd, camera_on({0, 0, 0}, 1.3f), 12) > 40);
}

TEST_CASE("an edit under a modifier is local, and right", "[prune]") {
  const auto [name, modify] = GENERATE(table<std::string, Sdf (*)(const Sdf&)>({
      {"mirror",
       [](const Sdf& t) -> Sdf {
         return Mirror{translate(t, {0.5f, 0, 0}), {1, 0, 0}};
       }},
      {"shell",
       [](const Sdf& t) -> Sdf {
         return Shell{t, 0.02f};
       }},
      {"twist",
       [](const Sdf& t) -> Sdf {
         return Twist{t, 0.6f};
       }},
      {"bend",
       [](const Sdf& t) -> Sdf {
         return Bend{t, 0.3f};
       }},
      {"repeat",
       [](const Sdf& t) -> Sdf {
         return Repeat{t, {2.6f, 0, 0}, {3, 1, 1}};
       }},
      {"polar repeat",
       [](const Sdf& t) -> Sdf {
         return PolarRepeat{translate(t, {1.5f, 0, 0}), 3, {0, 1, 0}};
       }},
  }));
  INFO(name);
  const Sdf tree = modify(crowd::chain(24, 9) | named(Sphere{{0.2f, 0.9f, 0.3f}, 0.1f}, "ball"));
  const Sdf edited = tree.with("ball", "center", glm::vec3{0.3f, 0.9f, 0.4f});
  Viewer view;
  view.renderer.set_scene(tree);
  const std::size_t all = crowd::texels_to_upload(*view.renderer.pruned());
  view.renderer.set_scene(edited);
  CHECK(crowd::texels_to_upload(*view.renderer.pruned()) < all / 2);

  const support::Camera camera = camera_on({0, 0, 0}, 2, from_above);
  CHECK(view.compare(edited, camera, 10) > 10);
  const support::Picture picture = view.draw(camera, 128);
  Viewer fresh;
  fresh.renderer.set_scene(edited);
  CHECK(fresh.draw(camera, 128).differences(picture, 0.05f) <= 8);
  fresh.renderer.set_scene(tree);
  CHECK(fresh.draw(camera, 128).differences(picture, 0.05f) > 25);
}

}  // namespace large_scene_test

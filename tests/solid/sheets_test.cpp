// A sheet on which the field only touches zero is nothing, and a real wall stays.

#include "solid/judge.hpp"

#include <map>

namespace solid_test {

struct Case {
  Scene scene;
  Model model;
};

/// A case whose cutters end level with a face, and the same solid from cutters that go well beyond.
Case flush_case(const std::string& name) {
  const Block plate{{0, 0, 0}, {50, 10, 30}};
  std::vector<Block> holes;
  for (int i = 0; i < 15; ++i)
    holes.push_back(Block::rod({i % 5 * 20 - 40, 0, i / 5 * 20 - 20}, 6, 99));
  const std::map<std::string, Model> models{
      {"flush-hole", carved(plate, {Block::rod({0, 0, 0}, 15, 99)})},
      {"flush-holes", carved({{0, 0, 0}, {50, 5, 30}}, holes)},
      {"flush-pocket", carved(plate, {{{0, 50, 0}, {30, 50, 15}}})},
      {"flush-tube", carved(Block::rod({0, 0, 0}, 10, 20), {Block::rod({0, 0, 0}, 8, 99)})},
      {"tangent-bore", carved({{0, 0, 0}, {3, 3, 3}}, {Block::rod({0, 0, 0}, 3, 99)})},
      {"flush-notch", carved({{0, 0, 0}, {2, 2, 2}}, {{{9, 9, 0}, {9, 9, 9}}})},
      {"touching-cutters", carved(plate, {{{0, 10, 0}, {30, 8, 15}}})},
      {"small-allowance", carved({{0, 0, 0}, {50, 2.5, 50}}, {Block::rod({0, 0, 0}, 20, 99)})},
      {"touching-boxes", carved({{0, 0, 0}, {2, 1, 1}})}};
  return {load_case(name), models.at(name)};
}

glm::mat4 askew() {
  return glm::rotate(glm::translate(glm::mat4{1}, {0.3f, -0.2f, 0.1f}), 0.7f, {1, 2, 3});
}

TEST_CASE("flush cuts are open, also turned and repeated", "[solid]") {
  const std::string name =
      GENERATE("flush-hole", "flush-holes", "flush-pocket", "flush-tube", "tangent-bore",
               "flush-notch", "touching-cutters", "small-allowance", "touching-boxes");
  INFO(name);
  const auto [scene, model] = flush_case(name);
  Studio studio;
  CHECK(studio.check(scene.root, model, camera_of(scene.view), 33) > 60);

  // Copies in a row lie a part's width apart, and the whole row is turned.
  const float period = 2 * scene.root.bounds().size().z;
  const Sdf row = Transform{Repeat{scene.root, {1, 1, period}, {1, 1, 3}}, askew()};
  std::vector<Model> copies;
  for (const float k : {0.0f, 1.0f, 2.0f}) {
    copies.push_back(moved(model, glm::translate(askew(), {0, 0, k * period})));
  }
  CHECK(studio.check(row, joined(copies), camera_of(frame(row)), 33) > 20);
}

TEST_CASE("a ray passes down a flush hole", "[solid]") {
  const std::string name = GENERATE("flush-hole", "flush-holes", "flush-tube", "tangent-bore");
  INFO(name);
  const Sdf part = load_case(name).root;
  for (const float height : {5.0f, 10.0f, 50.0f, 1e3f, 1e6f}) {
    CHECK(!Evaluator{part}.raycast({0, height, 0}, {0, -1, 0}));
    CHECK(!Evaluator{part}.raycast({1, -height, 2}, {0, 1, 0}));
  }
}

TEST_CASE("rays reach the floors of flush pockets", "[solid]") {
  CHECK(reach(load_case("flush-notch").root, {10, 1, 0}, {-1, 0, 0}) == Approx(10));
  CHECK(reach(load_case("flush-pocket").root, {0, 50, 0}, {0, -1, 0}) == Approx(50));

  const Evaluator pocket{load_case("touching-cutters").root};
  CHECK(reach(pocket.tree(), {-20, 5, 0}, {1, 0, 0}) == Approx(50));
  const Hit floor = pocket.raycast({0, 50, 0}, {0, -1, 0}).value();
  CHECK(floor.distance == Approx(48));
  CHECK(floor.normal == glm::vec3{0, 1, 0});
}

TEST_CASE("touching cutters leave no line across their floor", "[solid]") {
  const Sdf pocket = load_case("touching-cutters").root;
  Studio studio;
  for (const gl::Method method : Studio::methods) {
    // The line is about 400 pixels long.
    int floor = 0, wrong = 0;
    for (const Pixel& pixel : studio.draw(pocket, method, camera_of({{20, 120, 30}}), 1024)) {
      if (pixel.covered && glm::distance(pixel.point, {0, 2, 0}) < 14 && pixel.point.y < 2.1f) {
        ++floor;
        wrong += !(pixel.normal.y > 0.99f);
      }
    }
    INFO(Studio::name(method));
    CHECK(floor > 50'000);
    CHECK(wrong < 20);
  }
}

TEST_CASE("a seam between touching solids is no surface", "[solid]") {
  const Evaluator boxes{load_case("touching-boxes").root};
  const Hit exit = boxes.raycast({-1, 0, 0}, {1, 0, 0}).value();
  CHECK(exit.from_inside);
  CHECK(exit.distance == Approx(3));
  CHECK(exit.normal == glm::vec3{1, 0, 0});
  for (const glm::vec3 from : {glm::vec3{0, 5, 0}, {3, 5, 1}, {-9, 2, 0}, {0, 0, 0}, {-1, 0, 0}}) {
    const Hit top = boxes.raycast(from, glm::vec3{0, 1, 0} - from).value();
    CHECK(glm::distance(top.point, {0, 1, 0}) < 1e-5f);
    CHECK(top.normal == glm::vec3{0, 1, 0});
  }
  const Camera above{View{{0, 9, 0}}.matrix(),
                     glm::ortho(-4.125f, 4.125f, -4.125f, 4.125f, 1.0f, 20.0f)};
  CHECK(Studio{}.check(boxes.tree(), carved({{0, 0, 0}, {2, 1, 1}}), above, 33) == 15 * 7);
  CHECK(glm::distance(closest(boxes, {0, 0.2f, 0}), {0, 1, 0}) < 1e-4f);
  CHECK(glm::distance(closest(boxes, {0.1f, 0, -0.3f}), {0.1f, 0, -1}) < 1e-4f);
}

TEST_CASE("no ray passes along the seam of a plug that fills its hole", "[solid]") {
  const Box plug{{1, 0, 0}, {1, 1, 1}};
  const Sdf plugged = (Box{{0, 0, 0}, {3, 1, 3}} - plug) | plug;
  CHECK(reach(plugged, {0, 5, 0}, {0, -1, 0}) == Approx(4));
  CHECK(reach(plugged, {0, 5, 1}, {0, -1, 0}) == Approx(4));
  const Camera above{View{{0, 9, 0}}.matrix(),
                     glm::ortho(-4.125f, 4.125f, -4.125f, 4.125f, 1.0f, 20.0f)};
  CHECK(Studio{}.check(plugged, carved({{0, 0, 0}, {3, 1, 3}}), above, 33) > 500);
}

TEST_CASE("an allowance opens a hole and a thin floor closes it, from any distance", "[solid]") {
  const float thin = GENERATE(0.01f, 0.001f);
  const Box plate{{0, 0, 0}, {50, 2.5f, 50}};
  const Sdf open = plate - Cylinder{{0, 0, 0}, 20, 2.5f + thin};
  const Sdf closed = plate - Cylinder{{0, 2.5f + thin, 0}, 20, 5};
  const Block block{{0, 0, 0}, {50, 2.5, 50}};
  const Model holed = carved(block, {Block::rod({0, 0, 0}, 20, 99)});
  // From above, a thick floor looks the same, and leaves the judge no doubt.
  const Model floored = joined({holed, carved(Block::rod({0, double{thin} - 7.5, 0}, 25, 5))});
  Studio studio;
  for (const float distance : {100.0f, 1000.0f, 10000.0f}) {
    for (const float fov : {40.0f, 4000 / distance}) {
      CAPTURE(thin, distance, fov);
      const View view{distance * glm::vec3{0.36f, 0.8f, 0.48f}, {0, 0, 0}, fov};
      studio.check(open, holed, camera_of(view), 11);
      studio.check(closed, floored, camera_of(view), 11);
      for (const gl::Method method : Studio::methods) {
        INFO(Studio::name(method));
        CHECK(!studio.draw(open, method, camera_of(view), 1)[0].covered);
        CHECK(studio.draw(closed, method, camera_of(view), 1)[0].covered);
      }
    }
    CHECK(reach(closed, {3, distance, 0}, {0, -1, 0}) ==
          Approx(distance + 2.5f - thin).epsilon(1e-6));
  }
  CHECK(closest(Evaluator{closed}, {3, 0, 0}).y == Approx(thin - 2.5f).margin(1e-4));
  CHECK(glm::distance(closest(Evaluator{open}, {3, 3, 0}), {3, 3, 0}) ==
        Approx(std::hypot(17, 0.5)));
}

Sdf only_touching(int index) {
  const Box left{{-1, 0, 0}, {1, 1, 1}};
  return std::array<Sdf, 4>{left & Box{{1, 0, 0}, {1, 1, 1}}, left & Sphere{{1, 0, 0}, 1},
                            left & Plane{{0, 0, 0}, {-1, 0, 0}}, left - left}
      .at(static_cast<std::size_t>(index));
}

TEST_CASE("solids that only touch have no closest point in common", "[solid]") {
  CHECK(!Evaluator{Transform{only_touching(0), askew()}}.closest_point({1, 0.2f, 0.3f}));
  CHECK(!Evaluator{only_touching(1)}.closest_point({1, 0.2f, 0.3f}));
}

TEST_CASE("no kind of touching leaves a closest point", "[.][long][cases]") {
  const Sdf nothing = only_touching(GENERATE(0, 1, 2, 3));
  for (const Sdf& tree :
       {nothing, Sdf{Transform{Repeat{nothing, {0.7f, 2, 1}, {3, 2, 1}}, askew()}}}) {
    CHECK(!Evaluator{tree}.closest_point({1, 0.2f, 0.3f}));
    CHECK(!Evaluator{tree}.closest_point({0, 0, 0}));
  }
}

TEST_CASE("solids that only touch have an empty intersection", "[solid]") {
  const int index = GENERATE(0, 1, 2, 3);
  const Sdf nothing = only_touching(index);
  Studio studio;
  for (const Sdf& tree : {nothing, Sdf{Transform{nothing, askew()}},
                          Sdf{Transform{Repeat{nothing, {0.7f, 2, 1}, {3, 2, 1}}, askew()}}}) {
    INFO("case " << index << " as " << tree.kind());
    studio.check(tree, joined({}), camera_of({{4, 2, 3}}), 11);
    CHECK(!Evaluator{tree}.raycast({5, 0, 0}, {-1, 0, 0}));
  }
}

TEST_CASE("a primitive of no thickness stays, also with a hole in it", "[solid]") {
  const Sdf foil = Box{{0, 0, 0}, {2, 0, 2}} - Cylinder{{0, 0, 0}, 1, 1};
  Studio studio;
  for (const glm::mat4& motion : {glm::mat4{1}, askew()}) {
    const Sdf tree = Transform{foil, motion};
    const auto placed = [&](glm::vec3 p) { return glm::vec3{motion * glm::vec4{p, 1}}; };
    const glm::vec3 eye = placed({1, 4, 2}), spot = placed({1.5f, 0, 0.3f}),
                    hole = placed({0.2f, 0, 0});
    const Evaluator evaluator{tree};
    const Hit hit = evaluator.raycast(eye, spot - eye).value();
    CHECK(glm::distance(hit.point, spot) < 1e-4f);
    CHECK(glm::distance(hit.normal, glm::vec3{motion[1]}) < 1e-3f);
    CHECK(!evaluator.raycast(eye, hole - eye));
    CHECK(glm::distance(closest(evaluator, placed({1.5f, 1, 0.3f})), spot) < 1e-4f);
    CHECK(glm::distance(closest(evaluator, placed({0.5f, 1, 0})), placed({1, 0, 0})) < 0.03f);
    for (const gl::Method method : Studio::methods) {
      INFO(Studio::name(method));
      int covered = 0;
      for (const Pixel& pixel : studio.draw(tree, method, camera_of({eye, spot, 5}), 16)) {
        covered += pixel.covered && glm::distance(pixel.normal, glm::vec3{motion[1]}) < 0.05f;
      }
      CHECK(covered == 256);
      CHECK(!studio.draw(tree, method, camera_of({eye, hole}), 1)[0].covered);
    }
  }
}

}  // namespace solid_test

// Scene files whose fields have right answers that were worked out by hand.

#include <sdfgl/io/scene.hpp>

#include "support/catch.hpp"
#include "support/known_values.hpp"

namespace exact_cases_test {

using namespace sdfgl;

Scene load_case(const std::string& name) {
  return load_scene(SDFGL_SOURCE_DIR "/tests/cases/" + name + ".json");
}

TEST_CASE("a hollow ellipsoid has a wall of 2 all round", "[cases]") {
  const Sdf shell = load_case("hollow-ellipsoid").root.children()[0];
  // The normal at (60, -16, 0) lies along (3, -20, 0).
  const glm::vec3 normal = glm::normalize(glm::vec3{3, -20, 0});
  check_known(shell,
              {{{101, 0, 0}, 0},
               {{99, 0, 0}, 0},
               {{105, 0, 0}, 4},
               {{0, -21, 0}, 0},
               {{0, 0, 19}, 0},
               {glm::vec3{60, -16, 0} + normal, 0},
               {glm::vec3{60, -16, 0} - normal, 0}},
              2e-5);
}

TEST_CASE("a hollow vase has no rod, and is saved as it was given", "[cases]") {
  const Scene scene = load_case("hollow-vase");
  const std::string text = scene_text(scene);
  CHECK_THAT(text,
             Catch::Matchers::ContainsSubstring(
                 R"("polygon", "vertices": [[0, 0], [30, 0], [40, 40], [20, 80], [0, 80]]})"));
  for (const Sdf& vase : {scene.root, parse_scene(text).root}) {
    check_known(vase, {{{0, 10, 0}, 8.5}, {{0, 70, 0}, 8.5}, {{0, 0, 0}, -1.5}}, 2e-5);
  }
}

TEST_CASE("a file cannot multiply its memory by revolving one profile again and again", "[cases]") {
  std::string nodes = R"({"id": 0, "type": "circle", "center": [1, 0], "radius": 1})";
  for (int i = 1; i <= 14; ++i) {
    detail::append(nodes,
                   {R"(, {"id": )", i, R"(, "type": "union", "of": [)", i - 1, ",", i - 1, "]}"});
  }
  for (int i = 0; i < 1000; ++i) {
    nodes += R"(, {"type": "revolve", "of": [14]})";
  }
  CHECK_THROWS_WITH(parse_scene(R"({"sdfgl": 1, "nodes": [)" + nodes + "]}"),
                    Catch::Matchers::ContainsSubstring("over the limit"));
}

TEST_CASE("an offset of a repetition keeps its grooves", "[cases]") {
  // Rods of radius 0.2, half a unit apart, grown by 1.
  check_known(load_case("offset-repeat").root, {{{0.5f, 0, 1.2f}, 0},
                                                {{0.75f, 0, 1.2f}, std::hypot(0.25, 1.2) - 1.2},
                                                {{1.25f, 0, -9}, std::hypot(0.25, 9) - 1.2}});
}

TEST_CASE("a thick gyroid is no solid block", "[cases]") {
  const Sdf block = load_case("thick-gyroid").root;
  CHECK(block.eval({1.25f, 1.25f, 1.25f}) > 0);
  check_known(block, {{glm::vec3{1.5f / std::sqrt(3.0f)}, 0}}, 1e-5);
}

TEST_CASE("a cube that is turned and mirrored has a cube's bounds", "[cases]") {
  const Bounds box = load_case("turns-and-mirrors").root.bounds();
  CHECK(glm::distance(box.min, glm::vec3{-1}) < 1e-5f);
  CHECK(glm::distance(box.max, glm::vec3{1}) < 1e-5f);
}

TEST_CASE("files that the first release saved load, and save as the same tree", "[cases]") {
  for (const std::string name : {"every-node", "flange", "frog", "lattice"}) {
    const Scene scene = load_case("released-1/" + name);
    CHECK(parse_scene(scene_text(scene)).root.record().content == scene.root.record().content);
  }
}

}  // namespace exact_cases_test

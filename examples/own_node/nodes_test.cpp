#include "nodes.hpp"

#include <sdfgl/io/scene.hpp>
#include <sdfgl/testing/matchers.hpp>

namespace mine {

using namespace sdfgl::testing;

const Washer washer{1, 0.25f};
const Engrave engraved{washer, Plane{{0, 0, 0}, {1, 0, 0}}, 0.1f};
const Wave wavy{washer, 0.2f, 3};
const Beads beads{3};

bool close(float found, float expected) { return std::abs(found - expected) < 1e-3f; }

// A formula can be wrong in every back end at once, so work some values out by hand.
TEST_CASE("my nodes have the right values", "[own_node]") {
  CHECK(washer.eval({0, 0, 0}) == 0.75f);
  CHECK(washer.eval({0, 0, 1}) == -0.25f);
  CHECK(close(engraved.eval({0, 0.25f, 1}), 0.1f));
  CHECK(close(engraved.eval({1, 0.25f, 0}), 0));
  CHECK(close(wavy.eval({1, 0.2f * std::sin(3.0f), 0}), -0.25f));
  CHECK(close(beads.eval({0, 5, 0}), 2.6f));
}

// Bounds, the Lipschitz bound, finiteness, every scalar, gradients, glslang, and the GLSL's values.
TEST_CASE("my nodes are sound", "[own_node]") {
  const CheckOptions options{.points = 400};
  CHECK_THAT(washer, IsSound(options) && IsExact(options));
  CHECK_THAT(engraved, IsSound(options));
  CHECK_THAT(wavy, IsSound(options));
  CHECK_THAT(beads, IsSound(options) && IsExact(options));
}

TEST_CASE("my nodes answer queries and make shaders", "[own_node]") {
  const Sdf scene = engraved | translate(wavy, {0, -2, 0}) | translate(beads, {4, 0, 0});
  const Evaluator evaluator{scene};
  const std::vector<glm::vec3> points{{1, 1, 0}, {4, 3, 0}};
  std::vector<float> distances(points.size());
  evaluator.eval(points, distances);
  CHECK(close(distances[0], 0.75f));
  CHECK(close(distances[1], 0.6f));
  CHECK(close(evaluator.gradient(points[0]).y, 1));
  CHECK(close(evaluator.raycast({4, 9, 0}, {0, -1, 0}).value().distance, 6.6f));
  CHECK(check_fragment_shader(assemble(scene).fragment));
}

TEST_CASE("my nodes load from scene files", "[own_node]") {
  const NodeTypes types =
      NodeTypes{}.add<Washer>().add<Engrave<Sdf, Sdf>>().add<Wave<Sdf>>().add<Beads>();
  const Scene scene = parse_scene(R"({"sdfgl": 1, "nodes": [
    {"id": "ring", "type": "washer", "radius": 1, "half_side": 0.25},
    {"id": "wavy", "type": "wave", "of": ["ring"], "height": 0.2, "frequency": 3},
    {"id": "tool", "type": "beads", "count": 3},
    {"type": "engrave", "of": ["wavy", "tool"], "half_width": 0.1}]})",
                                  types);
  const Engrave expected{wavy, beads, 0.1f};
  CHECK_THAT(scene.root, AgreesWith([&](glm::dvec3 p) { return expected.eval(p); }));
  CHECK(params(parse_scene(scene_text(scene), types).root) == params(expected));
  CHECK_THROWS_AS(scene.root.with("tool", "count", 0), Error);
}

}  // namespace mine

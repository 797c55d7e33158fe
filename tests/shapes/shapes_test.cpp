#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/known_values.hpp"
#include "support/random_tree.hpp"

namespace shapes_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using Catch::Approx;

const glm::vec3 o{0};

TEST_CASE("shapes have their known values", "[shapes]") {
  check_known(Capsule{o, o, 0.5f}, {{{2, 0, 0}, 1.5}});
  check_known(Torus{o, 4, 0.5f}, {{{0, 0, 4}, -0.5}, {{0, 3, 0}, 4.5}});
  check_known(Cone{o, 1, 1}, {{{0, 3, 0}, 2}});
  check_known(HexagonalPrism::from_flats(o, 13, 4), {{{0, 0, 7.5f}, 1}});
  check_known(Ellipsoid{o, {3, 1, 2}}, {{o, -1}, {{3, 0, 0}, 0}, {{0, 5, 0}, 4}});
  check_known(Gyroid{o, 2, 0.2f}, {{{2, -4, 6}, -0.1}});
  check_known(RegularPolygon{o, 2, 3}, {{o, -1}, {{3, 0, 0}, 1}});
  check_known(CircularArc{o, 2, 0, 7, 1}, {{{-2, 0, 0}, -0.5}, {{2, 0, 0}, -0.5}});
}

TEST_CASE("a polygon may repeat vertices and run either way", "[shapes]") {
  std::vector<glm::vec2> outline{{0, 0}, {2, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}};
  for (int winding = 0; winding < 2; ++winding) {
    // The last point is level with an edge.
    check_known(Polygon{outline}, {{{1, 1, 0}, -1}, {{3, 1, 0}, 1}, {{-1, 2, 0}, 1}});
    std::reverse(outline.begin(), outline.end());
  }
}

TEST_CASE("a polygon that crosses itself follows the even-odd rule", "[shapes]") {
  const references::Outline corners = references::regular({0, 0}, 1, 5);
  const references::Outline star{corners[0], corners[2], corners[4], corners[1], corners[3]};
  const Sdf node = Polygon{std::vector<glm::vec2>(star.begin(), star.end())};
  CHECK(node.eval(o) > 0);
  CHECK_THAT(node, AgreesWith(references::flat(star)));
}

TEST_CASE("a polygon's text depends only on how many vertices it has", "[shapes]") {
  const Sdf repeats = Polygon{{{0, 0}, {0, 0}, {1, 0}, {0, 1}}};
  const Sdf square = Polygon{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
  CHECK(repeats.to_glsl().functions == square.to_glsl().functions);
}

TEST_CASE("the gradient on a flat face is its outward normal", "[shapes]") {
  const Sdf square = Polygon{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  const std::vector<std::tuple<Sdf, glm::vec3, glm::vec3>> cases{
      {square, {1, 0.5f, 0}, {1, 0, 0}},
      {square, {-1, 0.5f, 0}, {-1, 0, 0}},
      {square, {0.5f, 1, 0}, {0, 1, 0}},
      {square, {0.5f, -1, 0}, {0, -1, 0}},
      {Extrude{square, 1}, {-1, 0.5f, 0.5f}, {-1, 0, 0}},
      {Cone{o, 1, 1}, {0.5f, -1, 0}, {0, -1, 0}},
      {Pyramid{o, 1, 1}, {0.5f, -1, 0}, {0, -1, 0}},
      {BoxFrame{o, {1, 1, 1}, 0.25f}, {0, 0.75f, 0.875f}, {0, -1, 0}},
      {BoxFrame{o, {1, 1, 1}, 0.25f}, {0, 1, 0.875f}, {0, 1, 0}},
      {HexagonalPrism{o, 1, 1}, {0.25f, 1, 0}, {0, 1, 0}},
  };
  for (const auto& [node, p, normal] : cases) {
    INFO(outline_of(node) << "at " << FieldValue{p}.text());
    CHECK(glm::distance(Evaluator{node}.gradient(p), normal) < 1e-5f);
  }
}

/// Repetitions rely on these flags.
TEST_CASE("shapes are exact and symmetric if they say so, in any proportions", "[shapes]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Sdf shape =
        random_tree(seed, {.leaves = 1, .modifiers = 0, .dimension = seed % 3 == 0 ? 2 : 3});
    shape = shape.kind() == "transform" ? shape.children()[0] : shape;
    INFO(outline_of(shape));
    const Kind& kind = *shape.record().kind;
    const Bounds box = shape.bounds();
    if (kind.exact && !box.empty()) {
      const Evaluator evaluator{shape};
      Random random{seed};
      for (int i = 0; i < 20; ++i) {
        const glm::vec3 p = random.in_cube(2);
        const float d = glm::max(shape.eval(p), 0.0f);
        CHECK(shape.eval(p - evaluator.gradient(p) * d) < 1e-4f);
      }
    }
    for (int axis = 0; axis < 3 && kind.symmetric; ++axis) {
      glm::vec3 way{0.5f, 0.7f, 0.9f};
      const float before = shape.eval(box.center() + way);
      way[axis] = -way[axis];
      CHECK(shape.eval(box.center() + way) == Approx(before).margin(1e-5));
    }
  }
}

TEST_CASE("an exact shape touches each side of its bounds", "[shapes]") {
  for (const Specimen& each : specimens()) {
    const Bounds box = each.node.bounds();
    if (each.claim != Specimen::exact || !each.node.children().empty() || box.unbounded()) {
      continue;
    }
    INFO(outline_of(each.node));
    for (int side = 0; side < 2 * each.node.dimension(); ++side) {
      // From very far along an axis, the distance is that to the side of the tightest box.
      glm::dvec3 p{box.center()};
      p[side / 2] = side % 2 == 0 ? box.min[side / 2] - 2000 : box.max[side / 2] + 2000;
      CHECK(each.node.eval(p) == Approx(2000).epsilon(0).margin(1e-3));
    }
  }
}

}  // namespace shapes_test

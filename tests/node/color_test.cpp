#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/random.hpp>

#include "support/catch.hpp"

namespace color_test {

using namespace sdfgl;

const glm::vec3 red{1, 0, 0}, blue{0, 0, 1}, grey{0.8f};
const Sdf ball = Sphere{{0, 0, 0}, 1};
const Sdf other = Sphere{{1, 0, 0}, 0.5f};

/// The same from the node as written and from an Sdf.
template <Node N>
bool shows(const N& node, glm::vec3 p, glm::vec3 color) {
  const glm::vec4 expected{color, node.eval(p)};
  return glm::distance(node.eval_material(p), expected) < 1e-6f &&
         glm::distance(Sdf{node}.eval_material(p), expected) < 1e-6f;
}

TEST_CASE("the innermost paint wins, and bare shapes are grey", "[color]") {
  CHECK(shows(ball, {2, 0, 0}, grey));
  CHECK(shows(Sdf{}, {2, 0, 0}, grey));
  CHECK(shows(Paint{Paint{ball, red}, blue}, {2, 0, 0}, red));
  CHECK(shows(Paint{Paint{ball, glm::vec3{0}}, blue}, {2, 0, 0}, glm::vec3{0}));
  const Paint mixed{ball | Paint{other, red}, blue};
  CHECK(shows(mixed, {-1, 0, 0}, blue));
  CHECK(shows(mixed, {1.5f, 0, 0}, red));
  CHECK(shows(scale(mixed, 2.0f), {3, 0, 0}, red));
}

TEST_CASE("a cut face shows the cutter's paint, or else the body's", "[color]") {
  const glm::vec3 face{0.5f, 0, 0};
  const Paint body{ball, red};
  CHECK(shows(body - Paint{other, blue}, face, blue));
  CHECK(shows(body - Paint{other, blue}, {-1, 0, 0}, red));
  CHECK(shows(body - other, face, red));
  CHECK(shows(SmoothSubtraction{body, other, 2.0f}, face, red));
  CHECK(shows(Paint{body - other, blue}, face, red));
  CHECK(shows(body & other, face, grey));
}

TEST_CASE("a blend mixes colours, bare or not", "[color]") {
  CHECK(shows(SmoothUnion{Paint{ball, red}, Paint{ball, blue}, 1.0f}, {1, 0, 0},
              0.5f * (red + blue)));
  CHECK(shows(SmoothUnion{Paint{ball, red}, ball, 1.0f}, {1, 0, 0}, 0.5f * (red + grey)));
  CHECK(shows(Paint{SmoothUnion{Paint{ball, red}, ball, 1.0f}, blue}, {1, 0, 0},
              0.5f * (red + blue)));
}

TEST_CASE("tags never mix, and follow the rules of paint", "[color]") {
  const Sdf blend = SmoothUnion{Tag{ball, 0}, Tag{other, 16'777'216}, 0.5f};
  for (float x = -2; x < 2; x += 0.07f) {
    const glm::vec3 p{x, 0.5f, 0};
    CHECK(blend.eval_tag(p) == (ball.eval(p) < other.eval(p) ? 0 : 16'777'216));
  }
  CHECK(ball.eval_tag({0, 0, 0}) == no_tag);
  CHECK(Tag{Tag{ball, 3}, 4}.eval_tag({0, 0, 0}) == 3);
  CHECK(Sdf{Tag{ball, 3} - other}.eval_tag({0.5f, 0, 0}) == 3);
  CHECK(shows(Tag{Paint{ball, red}, 3}, {0, 0, 0}, red));
  CHECK_THROWS_AS((Tag{ball, 16'777'217}), Error);
}

TEST_CASE("operators on distances take the cutter first", "[color]") {
  testing::Random random;
  for (int i = 0; i < 200; ++i) {
    const glm::vec4 a{random.in_cube(1) + 1.0f, random.uniform(-1, 1)};
    const glm::vec4 b{random.in_cube(1) + 1.0f, random.uniform(-1, 1)};
    const float k = random.uniform(0.1f, 1);
    const auto check = [&](glm::vec4 found, float plain, float h, float from, float to, float by) {
      const glm::vec4 expected{glm::mix(glm::vec3{b}, glm::vec3{a}, h),
                               glm::mix(from, to, h) + by * h * (1 - h)};
      CHECK(glm::distance(found, expected) < 2e-6f);
      CHECK(plain == found.w);
    };
    const auto weight = [&](float lead) { return glm::clamp(0.5f + lead / (2 * k), 0.0f, 1.0f); };
    check(op_union(a, b, k), op_union(a.w, b.w, k), weight(b.w - a.w), b.w, a.w, -k);
    check(op_intersection(a, b, k), op_intersection(a.w, b.w, k), weight(a.w - b.w), b.w, a.w, k);
    check(op_subtraction(a, b, k), op_subtraction(a.w, b.w, k), weight(-a.w - b.w), b.w, -a.w, k);
    check(op_union(a, b), op_union(a.w, b.w), a.w < b.w, b.w, a.w, 0);
    check(op_intersection(a, b), op_intersection(a.w, b.w), a.w > b.w, b.w, a.w, 0);
    check(op_subtraction(a, b), op_subtraction(a.w, b.w), -a.w > b.w, b.w, -a.w, 0);
  }
  CHECK_THROWS_WITH(op_union(0.0f, 0.0f, -1.0f), Catch::Matchers::ContainsSubstring("k is -1"));
}

TEST_CASE("operators never negate or offset a colour", "[color]") {
  const glm::vec4 surface{0.8f, 0.2f, 0.1f, 0};
  CHECK(op_union(surface, surface, 1) == glm::vec4{0.8f, 0.2f, 0.1f, -0.25f});
  CHECK(op_subtraction(surface, surface, 1) == glm::vec4{0.8f, 0.2f, 0.1f, 0.25f});
  const Paint painted{ball, glm::vec3{surface}};
  CHECK(shows(SmoothUnion{painted, painted, 1.0f}, {1, 0, 0}, surface));
  CHECK(shows(SmoothSubtraction{painted, painted, 1.0f}, {1, 0, 0}, surface));
}

}  // namespace color_test

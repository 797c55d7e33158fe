// Repetitions against the least value of every copy.

#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace repeat_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using references::Distance;
using references::grid_of;
using references::wheel_of;

const glm::vec3 o{0};
const CheckOptions quick{.points = 150};

Distance values_of(const Sdf& node) {
  return [=](glm::dvec3 p) { return node.eval(p); };
}

/// Off-centre, and each of a kind whose copies can be told apart by their places alone.
std::vector<Sdf> exact_children() {
  const glm::vec3 c{1.4f, -0.3f, 0.8f};
  const Sdf ball = Sphere{c, 0.3f};
  const Sdf box = Box{c, {0.4f, 0.1f, 0.2f}};
  const Sdf rod = Capsule{c - 0.4f, c + glm::vec3{0.5f, 0.3f, 0}, 0.05f};
  return {ball,
          box,
          rod,
          rotate(box, 0.7f, {1, 2, 3}),
          scale(Sdf{Pyramid{c, 0.2f, 0.3f}}, 1.5f),
          ball | rod,
          ball & box,
          box - ball,
          SmoothUnion{box, rod, 0.3f},
          ChamferSubtraction{ball, box, 0.03f},
          Offset{box, 0.1f},
          Shell{rod, 0.02f},
          Extrude{Sdf{Segment{c, {1, 0}, 0.1f}}, 0.2f},
          Repeat{ball, {0.2f, 0.1f, 0}, {3, 2, 1}}};
}

TEST_CASE("the nearest copy may be in the previous cell", "[repeat]") {
  const Repeat twice{Sphere{{1.4f, 0, 0}, 0.5f}, {4, 0, 0}, {2, 1, 1}};
  CHECK(twice.eval({2.1f, 0, 0}) == Catch::Approx(0.2).margin(1e-6));
  CHECK(eval_glsl(twice, std::vector{glm::vec3{2.1f, 0, 0}})[0] == Catch::Approx(0.2).margin(1e-6));
  CHECK(twice.bounds().max.x == Catch::Approx(5.9));
}

TEST_CASE("a grid is the least of all its copies", "[repeat]") {
  const std::pair<glm::vec3, glm::ivec3> grids[] = {
      {{1.5f, -2, 1}, {4, 3, 3}}, {{0.15f, 0, 0}, {30, 1, 1}}, {{-0.3f, 1, 0.4f}, {7, 1, 6}}};
  for (const Sdf& child : exact_children()) {
    for (const auto& [period, count] : grids) {
      const Sdf grid = Repeat{child, period, count};
      INFO(outline_of(grid));
      CHECK_THAT(grid, AgreesWith(grid_of(values_of(child), period, count), quick));
    }
  }
}

TEST_CASE("a wheel is the least of all its copies", "[repeat]") {
  const std::pair<int, glm::vec3> wheels[] = {
      {2, {0, 1, 0}}, {9, {0, 0, -1}}, {40, {0, 1, 0}}, {12, {2, -0.4f, 1}}};
  for (const Sdf& child : exact_children()) {
    for (const auto& [count, axis] : wheels) {
      const Sdf wheel = PolarRepeat{child, count, axis};
      INFO(outline_of(wheel));
      CHECK_THAT(wheel, AgreesWith(wheel_of(values_of(child), count, axis), quick));
    }
  }
}

/// Off-centre, and none of them a true distance.
std::vector<Sdf> inexact_children() {
  const glm::vec3 c{0.3f, -0.1f, 0.2f};
  const Sdf box = Box{c, {0.4f, 0.2f, 0.1f}};
  const Sdf leaning = rotate(box, 0.7f, {1, 2, 3});
  return {Mirror{leaning, {1, 0, 0}},
          Mirror{leaning, {-1, 2, 1}},
          Elongate{leaning, {0.3f, 0, 0.1f}},
          Revolve{Sdf{CircularArc{{-0.1f, 0}, 0.4f, -1, 3, 0.1f}}},
          Shell{Sdf{Revolve{Sdf{RoundedRectangle{{0.1f, 0}, {0.1f, 0.4f}}}}}, 0.05f},
          Extrude{Sdf{Circle{c, 0.3f} - Circle{{0.4f, 0}, 0.2f}}, 0.1f},
          Twist{box, 3},
          Bend{box, 2},
          Taper{leaning, 1.5f, 0.4f, 0.3f},
          scale(leaning, {2, 0.5f, 1}),
          rotate(scale(box, {2, 0.5f, 1}), 0.7f, {1, 2, 3}),
          box & Plane{c, {0, 1, 0}},
          box - Plane{c, {1, 2, 1}},
          box - Cylinder{c, 0.05f, 100},
          box & Gyroid{o, 0.3f, 0.05f}};
}

TEST_CASE("copies of a child that is no distance give the least of their values", "[repeat]") {
  const CheckOptions few{.points = 40};
  for (const Sdf& child : inexact_children()) {
    INFO(outline_of(child));
    for (const auto& [period, count] :
         {std::pair<glm::vec3, glm::ivec3>{{0.5f, 0, 0}, {30, 1, 1}}, {{-1.5f, 1, 0}, {8, 7, 1}}}) {
      CHECK_THAT((Repeat{child, period, count}),
                 AgreesWith(grid_of(values_of(child), period, count), few));
    }
    const Sdf spoke = translate(child, {4, 1, 0});
    CHECK_THAT((PolarRepeat{spoke, 24}),
               AgreesWith(wheel_of(values_of(spoke), 24, {0, 1, 0}), few));
  }
}

TEST_CASE("an offset, shell or blend of a repetition is that of placed copies", "[repeat]") {
  const Sdf child = Bend{Sdf{Box{o, {0.2f, 0.5f, 0.1f}}}, 2};
  std::vector<Sdf> copies;
  for (int i = 0; i < 12; ++i) {
    copies.push_back(translate(child, {0.5f * static_cast<float>(i), 0, 0}));
  }
  const auto wrapped = [](const Sdf& row) {
    return std::vector<Sdf>{Offset{row, 2}, Shell{row, 3},
                            SmoothUnion{row, Sdf{Sphere{{2, 3, 0}, 1}}, 4}};
  };
  const std::vector<Sdf> placed = wrapped(union_of(copies));
  const std::vector<Sdf> repeated = wrapped(Repeat{child, {0.5f, 0, 0}, {12, 1, 1}});
  for (std::size_t i = 0; i < placed.size(); ++i) {
    CHECK_THAT(repeated[i], AgreesWith(values_of(placed[i]), quick) && AgreesWithItsGlsl(quick));
  }
}

TEST_CASE("copies of random children give the least of their values", "[repeat]") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const int dimension = seed % 5 == 0 ? 2 : 3;
    const Sdf tree = random_tree(
        seed, {.leaves = 1 + static_cast<int>(seed % 2), .bounded = true, .dimension = dimension});
    const Sdf child = translate(tree, glm::vec2{4, 1});
    const Repeat grid{child, {2, -1.5f, 0}, {6, 5, 1}};
    const PolarRepeat wheel{child, 17};
    INFO(outline_of(child));
    CHECK_THAT(grid, AgreesWith(grid_of(values_of(child), grid.period, grid.count), quick));
    CHECK_THAT(wheel, AgreesWith(wheel_of(values_of(child), 17, wheel.axis), quick));
    for (const Sdf& node : {Sdf{grid}, Sdf{wheel}}) {
      CHECK_THAT(node, KeepsLipschitzBound(quick) && StaysInBounds({.points = 32}));
    }
  }
}

/// The value is the brute-force one up to the cap, and at least the cap beyond.
template <class N>
void check_capped(const N& node, const Distance& all_copies, float spacing) {
  const Sdf tree = node;
  INFO(outline_of(tree) << "capped at " << node.cap());
  REQUIRE(node.capped());
  CHECK(node.cap() > 3 * spacing);
  const auto expected = [&](glm::dvec3 p) {
    const double least = all_copies(p);
    return least < node.cap() ? least : std::max(tree.eval(p), double{node.cap()});
  };
  CHECK_THAT(tree, AgreesWith(expected, {.points = 40}) && IsSound({.points = 24}));
  CHECK(tree.eval({0, 1000, 0}) > 900);
}

TEST_CASE("hundreds of copies with no core are capped, far from their surfaces", "[repeat]") {
  const Sdf child = Sphere{{50, 0, 0}, 0.3f} & Plane{{50, 0, 0}, {1, 1, 1}};
  check_capped(Repeat{child, {1, 1, 1}, {20, 1, 20}},
               grid_of(values_of(child), {1, 1, 1}, {20, 1, 20}), 1);
  check_capped(PolarRepeat{child, 314}, wheel_of(values_of(child), 314, {0, 1, 0}), 1);
}

TEST_CASE("a cap hides no steepness, above or below it", "[repeat]") {
  const Sdf spike = Taper{Sdf{Box{o, {1, 1, 1}}}, 0.1f, 0.2f, 1};
  const Repeat column{spike, {0, 3, 0}, {1, 300, 1}};
  REQUIRE(column.capped());
  const Bounds beside = Bounds::around({0, 0, 0.5f}, glm::vec3{0.01f});
  CHECK(column.lipschitz_bound(beside) >= 10);
  CHECK_THAT((Bend{Sdf{column}, 1}), KeepsLipschitzBound({.points = 48}));
}

TEST_CASE("a child with a core takes few samples, and has no cap at any count", "[repeat]") {
  const auto samples = [](const Sdf& child) {
    const Repeat sheet{child, {10, 0, 10}, {1000, 1, 1000}};
    CHECK_FALSE(sheet.capped());
    return sheet.most_samples();
  };
  const Sdf strut = Capsule{o, {5, 5, 5}, 0.7f};
  const Sdf box = Box{o, {3, 2, 1}};
  CHECK(samples(Mirror{Sdf{Mirror{strut, {1, 0, 0}}}, {0, 0, 1}}) == 1);
  CHECK(samples(box - Cylinder{o, 0.5f, 100}) == 1);
  CHECK(samples(box & Plane{o, {0, 1, 0}}) == 1);
  CHECK(samples(Revolve{Sdf{Polygon{{0, 0}, {4, 0}, {0, 9}}}}) == 1);
  CHECK(samples(Elongate{box, {1, 1, 1}}) == 1);
  CHECK(samples(scale(Sdf{Sphere{o, 1}}, {4, 1, 2})) == 1);
  CHECK(samples(Taper{box, 1, 0.5f, 2}) == 1);
  CHECK(samples(Twist{box, 2}) == 4);
  CHECK(samples(rotate(Sdf{Ellipsoid{o, {3, 1, 2}}}, 1, {1, 2, 3})) == 4);
  CHECK(PolarRepeat{Sdf{Box{{9, 0, 0}, {3, 1, 1}}}, 12}.most_samples() == 1);
}

TEST_CASE("the work for a point does not grow with the count", "[repeat]") {
  const auto work = [](const Sdf& node) { return node.record().work; };
  for (const Sdf& child : exact_children()) {
    CHECK(work(Repeat{child, {2, 2, 2}, glm::ivec3{1'000'000}}) ==
          work(Repeat{child, {2, 2, 2}, {3, 3, 3}}));
  }
  const Sdf bead = Sphere{{100, 0, 0}, 0.05f};
  CHECK(Repeat{bead, {1, 1, 1}, {20, 20, 20}}.most_samples() == 1);
  CHECK(PolarRepeat{bead, 2000}.most_samples() == 1);
}

TEST_CASE("endless children repeat, until too many copies overlap", "[repeat]") {
  const Sdf slab = Shell{Sdf{Plane{o, {0, 1, 0}}}, 0.2f};
  const Sdf slope = Plane{o, {1, 2, 0}};
  CHECK(Repeat{slab, {0, 1, 0}, {1, 9, 1}}.eval({50, 3.25f, 0}) == Catch::Approx(0.15));
  CHECK_THAT((Repeat{slope, {1, 0, 0}, {5, 1, 1}}),
             AgreesWith(grid_of(values_of(slope), {1, 0, 0}, {5, 1, 1})));
  CHECK_THAT((PolarRepeat{slope, 5}), AgreesWith(wheel_of(values_of(slope), 5, {0, 1, 0})));
  CHECK_THROWS_WITH((Repeat{Sdf{Plane{o, {1, 2, 3}}}, {1, 1, 1}, {20, 20, 20}}),
                    Catch::Matchers::ContainsSubstring("8000 copies overlap"));
}

TEST_CASE("deep nests of repetitions are built at once, or refused", "[repeat]") {
  Sdf nest = Sphere{{1, 0, 0}, 0.5f};
  for (int i = 0; i < 5000; ++i) {
    nest = PolarRepeat{Sdf{Repeat{nest, {1, 1, 1}, {1, 1, 1}}}, 1};
  }
  CHECK(nest.eval(o) == 0.5f);
  Sdf rows = Sphere{o, 0.3f};
  for (int i = 0; i < 4; ++i) {
    const float period = std::pow(400.0f, static_cast<float>(i));
    rows = Repeat{Sdf{rows & Plane{o, {-1, 9, 0}}}, {period, 0, 0}, {200, 1, 1}};
  }
  CHECK(rows.record().work < limits::work);
  const auto deepen = [&] {
    for (Sdf row = Sphere{o, 1};; row = Repeat{row, {1, 0, 0}, {2, 1, 1}}) {
    }
  };
  CHECK_THROWS_WITH(deepen(), Catch::Matchers::ContainsSubstring("nest fewer repetitions"));
}

TEST_CASE("each copy keeps its colours and tags", "[repeat]") {
  const Sdf red = Tag{Sdf{Paint{Sdf{Sphere{{-0.4f, 0, 0}, 0.05f}}, {1, 0, 0}}}, 1};
  const Sdf blue = Tag{Sdf{Paint{Sdf{Sphere{{0.9f, 0, 0}, 0.05f}}, {0, 0, 1}}}, 2};
  const Sdf row = Repeat{red | blue, {1, 0, 0}, {5, 1, 1}};
  CHECK(glm::vec3{row.eval_material({2.6f, 0, 0})} == glm::vec3{1, 0, 0});
  CHECK(row.eval_tag({2.9f, 0, 0}) == 2);
}

}  // namespace repeat_test

#include "query/fixtures.hpp"
#include "support/random_tree.hpp"

namespace query_test {

std::vector<glm::vec3> lattice(const Bounds& box, glm::ivec3 size) {
  const auto at = [&](int axis, int i) {
    const double share = size[axis] == 1 ? 0.5 : static_cast<double>(i) / (size[axis] - 1);
    return glm::mix(double{box.min[axis]}, double{box.max[axis]}, share);
  };
  std::vector<glm::vec3> points;
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    points.emplace_back(at(0, i % size.x), at(1, i / size.x % size.y), at(2, i / size.x / size.y));
  }
  return points;
}

TEST_CASE("a grid runs from corner to corner, with x fastest") {
  const Evaluator slope{Plane{{0, 0, 0}, {1, 2, 2}}};
  const std::vector<float> found = slope.sample_grid({{0, 0, 0}, {6, 15, 60}}, {3, 2, 1});
  CHECK(differences(found, {20, 21, 22, 30, 31, 32}, 1e-5f) == 0);
}

TEST_CASE("a grid of any shape holds the unpruned distances") {
  const glm::ivec3 size = GENERATE(glm::ivec3{17, 19, 13}, glm::ivec3{1}, glm::ivec3{1500, 1, 1},
                                   glm::ivec3{1, 50, 41}, glm::ivec3{131, 3, 2});
  const Bounds box = GENERATE(cube(1.2f), Bounds{{-1, 0.25f, -3}, {0, 0.25f, 1}});
  for (const Sdf& tree : {bench::blobs(30), bench::pedestal()}) {
    const std::vector<float> found = Evaluator{tree}.sample_grid(box, size);
    CHECK(differences(found, unpruned_distances(tree, lattice(box, size)), 5e-7f) == 0);
  }
}

TEST_CASE("absurd grids are refused") {
  const Evaluator evaluator{ball};
  std::vector<float> out(8);
  const auto size_is_refused = [&](glm::ivec3 size) {
    CHECK_THROWS_WITH(evaluator.sample_grid(cube(1), size), ContainsSubstring("size is"));
  };
  size_is_refused({0, 4, 4});
  size_is_refused({-2, -2, 2});
  size_is_refused({65536, 65536, 1});
  size_is_refused(glm::ivec3{2'000'000'000});
  CHECK_THROWS_WITH(evaluator.sample_grid(cube(1), {2, 2, 3}, out), ContainsSubstring("12"));
  CHECK_THROWS_WITH(evaluator.sample_grid(cube(1), {2, 2, 2}, out, -1), ContainsSubstring("-1"));
  for (const Bounds& box : {Bounds{}, Bounds::everywhere(), cube(std::nanf("")), cube(3e38f)}) {
    CHECK_THROWS_WITH(evaluator.sample_grid(box, {2, 2, 2}), ContainsSubstring("box"));
    CHECK_THROWS_WITH(evaluator.range(box), ContainsSubstring("box"));
  }
}

TEST_CASE("a range holds every value in its box") {
  const Interval outside = Evaluator{ball}.range({{2, -0.5f, -0.5f}, {3, 0.5f, 0.5f}});
  CHECK((outside.low <= 1 && outside.low > 0.85f));
  CHECK((outside.high >= 2.083f && outside.high < 2.2f));

  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const Sdf tree = random_tree(seed, {.leaves = 8});
    INFO(outline_of(tree));
    bench::Random random{seed};
    const Bounds box = Bounds::around(random.point_in(cube(1)), glm::abs(random.point_in(cube(1))));
    const Interval range = Evaluator{tree}.range(box);
    for (const float value : unpruned_distances(tree, lattice(box, glm::ivec3{5}))) {
      REQUIRE((range.low <= value && value <= range.high));
    }
  }
}

}  // namespace query_test

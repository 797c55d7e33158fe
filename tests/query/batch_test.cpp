// .ci/queries also runs this file at each SIMD width.

#include "query/fixtures.hpp"
#include "support/random_tree.hpp"

namespace query_test {

TEST_CASE("every node agrees between a batch, one float and a double") {
  const std::vector<glm::vec3> points = points_in(cube(2), 150);
  for (const Specimen& specimen : specimens()) {
    const Sdf& node = specimen.node;
    INFO(node.kind() << " at a width of " << Pack::width);
    const Evaluator evaluator{node};
    std::vector<float> distances(points.size());
    std::vector<glm::vec4> materials(points.size());
    std::vector<int> tags(points.size());
    std::vector<glm::vec3> gradients(points.size());
    evaluator.eval(points, distances);
    evaluator.eval_material(points, materials);
    evaluator.eval_tag(points, tags);
    evaluator.gradient(points, gradients);

    // A repetition's copies become placements, which round in their own way.
    const float rounding = node.record().copies > 1 ? 1e-6f : 0;
    std::size_t creases = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::dvec3 p = points[i];
      const Approx expected = Approx(node.eval(p)).margin(2e-5);
      REQUIRE(distances[i] == expected);
      REQUIRE(materials[i].w == expected);
      REQUIRE(evaluator.eval(points[i]) == expected);
      REQUIRE(glm::distance(glm::vec3{materials[i]}, {node.eval_material(points[i])}) < 1e-4f);
      REQUIRE(glm::distance(evaluator.eval_material(points[i]), node.eval_material(points[i])) <=
              rounding);
      REQUIRE(tags[i] == node.eval_tag(points[i]));
      REQUIRE(evaluator.eval_tag(points[i]) == tags[i]);
      REQUIRE(glm::distance(evaluator.gradient(points[i]), gradients[i]) <= 10 * rounding);

      glm::dvec3 slope{0.0};
      for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 step = 1e-5 * glm::dmat3{1.0}[axis];
        slope[axis] = (node.eval(p + step) - node.eval(p - step)) / 2e-5;
      }
      creases += glm::distance(slope, glm::dvec3{gradients[i]}) < 1e-3 ? 0U : 1U;
    }
    CHECK(creases <= 1);
  }
}

TEST_CASE("a batch may have any length and alignment, and writes nothing else") {
  const Sdf tree = GENERATE(bench::pedestal(), bench::blobs(40));
  const Evaluator evaluator{tree};
  const std::vector<glm::vec3> points = points_in(cube(1.5f), 300);
  const std::vector<float> expected = unpruned_distances(tree, points);
  for (const std::size_t length : {0U, 1U, 3U, 15U, 16U, 17U, 127U, 128U, 129U, 256U, 297U}) {
    CAPTURE(length);
    std::vector<float> found(points.size(), -7);
    std::vector<float> wanted = found;
    std::copy_n(&expected[1], length, &wanted[3]);
    evaluator.eval({&points[1], length}, {&found[3], length});
    CHECK(differences(found, wanted) == 0);
  }
}

TEST_CASE("a point that is not finite spoils only its own result") {
  const Sdf tree = bench::blobs(40);
  std::vector<glm::vec3> points = points_in(cube(1), 1000);
  std::vector<float> expected = unpruned_distances(tree, points);
  const std::array bad{std::nanf(""), infinity, -infinity, 3e38f};
  for (std::size_t i = 0; i < points.size(); i += 50) {
    points[i][static_cast<int>(i % 3)] = bad[i / 50 % 4];
  }
  std::vector<float> found(points.size());
  Evaluator{tree}.eval(points, found);
  for (std::size_t i = 0; i < points.size(); i += 50) {
    found[i] = expected[i];
  }
  CHECK(differences(found, expected) == 0);
}

TEST_CASE("pruning changes no distance, gradient, colour or tag of a random tree") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Sdf tree =
        random_tree(seed, {.leaves = 24, .modifiers = 0.2f, .spread = 3, .chain = 0.8f});
    INFO(outline_of(tree));
    const Evaluator evaluator{tree};
    // Crowds make cells split deeply, and the rest fall in the outer roots.
    std::vector<glm::vec3> points = points_in(cube(20), 100);
    for (const glm::vec3& center : points_in(cube(2), 3, static_cast<std::uint32_t>(seed))) {
      const auto crowd = points_in(Bounds::around(center, glm::vec3{0.1f}), 200);
      points.insert(points.end(), crowd.begin(), crowd.end());
    }
    std::vector<float> distances(points.size());
    std::vector<glm::vec3> gradients(points.size());
    std::vector<glm::vec4> materials(points.size());
    std::vector<int> tags(points.size());
    evaluator.gradient(points, gradients);
    evaluator.eval_material(points, materials);
    evaluator.eval_tag(points, tags);
    evaluator.eval(points, distances);

    const auto gradient = [](auto result) { return result.gradient(); };
    const auto material = [](auto result) { return glm::vec4{result.coat(), result.distance()}; };
    const auto tag = [](auto result) { return static_cast<int>(result.coat().x); };
    CHECK(differences(distances, unpruned_distances(tree, points)) == 0);
    CHECK(differences(gradients, unpruned<Dual<Pack>>(tree, points, gradient)) == 0);
    CHECK(differences(materials, unpruned<Pack, Channel::color>(tree, points, material)) == 0);
    CHECK(tags == unpruned<Pack, Channel::tag>(tree, points, tag));
  }
}

TEST_CASE("known gradients") {
  const Evaluator box{Box{{0, 0, 0}, {0.5f, 0.5f, 0.5f}}};
  CHECK(box.gradient({0.4f, 0, 0}) == glm::vec3{1, 0, 0});
  CHECK(box.gradient({0, -0.5f, 0}) == glm::vec3{0, -1, 0});
  for (const Specimen& specimen : specimens()) {
    INFO(specimen.node.kind());
    // Centres, and the axis with any tips and corners that lie on it.
    const Evaluator evaluator{specimen.node};
    for (const auto& [name, value] : specimen.node.fields()) {
      const glm::vec3 p = value.fits(FieldType::vec3) ? value.as<glm::vec3>() : glm::vec3{0};
      for (const float y : {0.0f, 0.1f, 0.5f, 0.6f, -0.6f, 3.0f}) {
        CHECK(is_finite(glm::length(evaluator.gradient(p + glm::vec3{0, y, 0}))));
      }
    }
  }
}

TEST_CASE("spans of different lengths are refused") {
  const Evaluator evaluator{ball};
  const std::vector<glm::vec3> points(3);
  std::vector<float> distances(2);
  std::vector<glm::vec3> gradients(4);
  CHECK_THROWS_WITH(evaluator.eval(points, distances),
                    "eval: the span of results has length 2, but must have length 3");
  CHECK_THROWS_AS(evaluator.gradient(points, gradients), Error);
  CHECK_THROWS_AS(evaluator.eval_material(points, {}), Error);
  CHECK_THROWS_AS(evaluator.eval_tag(points, {}), Error);
}

}  // namespace query_test

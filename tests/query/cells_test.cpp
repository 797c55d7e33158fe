#include "query/fixtures.hpp"
#include "support/random_tree.hpp"

namespace query_test {

TEST_CASE("cells shorten lists where the work is, and change no value") {
  const Sdf tree = bench::blobs(200);
  detail::Engine<Pack> engine{tree};
  const glm::vec3 p{0.3f, -0.2f, 0.5f};
  const std::size_t cold = engine.list_at(p).size();
  for (int i = 0; i < 500; ++i) {
    engine.list_at(p);
  }
  CHECK(engine.list_at(p).size() < cold / 8);
  CHECK(engine.list_at(-p).size() > cold / 2);
  CHECK(engine.surface.list_of(engine.surface.locate(-p)).size() < cold / 8);
  CHECK(detail::Runner<F32>{engine.program}.run(engine.list_at(p), p).distance() == tree.eval(p));
}

TEST_CASE("batches are unchanged by pruning, wherever the scene and the points are") {
  const Sdf blobs = bench::blobs(40);
  const glm::vec3 away{3000, -2000, 100};
  const auto [tree, box] = GENERATE_COPY(table<Sdf, Bounds>({
      {blobs, cube(1.2f)},
      {blobs, cube(30)},
      {blobs, Bounds::around({0.3f, 0.2f, 0.1f}, glm::vec3{1e-3f})},
      {blobs, Bounds::around({0, 0, 0}, {1, 0, 1})},  // on the faces of cells
      {blobs | ground, cube(1e6f)},
      {translate(blobs, away), Bounds::around(away, glm::vec3{1})},
      {scale(blobs, 1e-6f), cube(1e-6f)},
      {blobs | Box{{0, -2, 0}, {500, 1, 500}}, cube(1)},
  }));
  const Evaluator evaluator{tree};
  for (const std::size_t count : {2000U, 7U, 300U}) {
    const std::vector<glm::vec3> points = points_in(box, count);
    std::vector<float> found(count);
    evaluator.eval(points, found);
    CHECK(differences(found, unpruned_distances(tree, points)) == 0);
  }
}

TEST_CASE("a batch longer than one sort is whole") {
  const Sdf tree = bench::blobs(7);
  const std::vector<glm::vec3> points = points_in(cube(1), 132'001);
  std::vector<float> found(points.size());
  Evaluator{tree}.eval(points, found);
  CHECK(differences(found, unpruned_distances(tree, points)) == 0);
}

TEST_CASE("values stay right once the cells' memory is used up") {
  Sdf tree = ball;
  for (int i = 0; i < 7; ++i) {
    tree = SmoothUnion{tree, ball, 0.1f};  // no list ever gets shorter
  }
  detail::Engine<Pack> engine{tree};
  std::size_t deepest = 0;
  for (const glm::vec3& p : points_in(cube(1), 200)) {
    const auto* cell = engine.values.locate(p, 1000).cell;
    deepest = cell->depth;
    REQUIRE(detail::Runner<F32>{engine.program}.run(cell->list, p).distance() == tree.eval(p));
  }
  CHECK(deepest < 6);
}

TEST_CASE("pruned rays stop at the first crossing of a random tree") {
  int hits = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Sdf tree = random_tree(seed, {.leaves = 12, .bounded = true, .spread = 1.5f});
    INFO(outline_of(tree));
    const Evaluator evaluator{tree};
    for (const Ray& ray : rays_inward(10)) {
      const std::optional<Hit> hit = evaluator.raycast(ray);
      const float side = tree.eval(ray.origin) < 0 ? -1 : 1;
      std::vector<glm::vec3> before;
      for (int i = 0; i < 100; ++i) {
        const float t = (hit ? hit->distance : 6) * static_cast<float>(i) / 100;
        before.push_back(ray.origin + t * ray.direction);
      }
      for (const float value : unpruned_distances(tree, before)) {
        REQUIRE(side * value > -1e-5f);
      }
      hits += hit ? 1 : 0;
      REQUIRE((!hit || std::abs(tree.eval(hit->point)) < 1e-4f));
    }
  }
  CHECK(hits > 20);
}

}  // namespace query_test

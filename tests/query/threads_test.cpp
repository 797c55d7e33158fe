// .ci/queries also runs this file under ThreadSanitizer.

#include "query/fixtures.hpp"

#include <thread>

namespace query_test {

struct Answers {
  std::vector<float> numbers;

  Answers() = default;
  Answers(const Evaluator& evaluator, const std::vector<glm::vec3>& points)
      : numbers(points.size()) {
    evaluator.eval(points, numbers);
    for (const Ray& ray : rays_inward(20)) {
      numbers.push_back(evaluator.raycast(ray).value_or(Hit{}).distance);
      numbers.push_back(evaluator.eval(ray.direction));
      numbers.push_back(evaluator.gradient(ray.direction).x);
      numbers.push_back(evaluator.tree().eval(ray.direction));
    }
    numbers.push_back(evaluator.range(cube(1)).low);
    numbers.push_back(evaluator.sample_grid(cube(1), {8, 8, 4}).back());
  }
};

TEST_CASE("threads share a cold Evaluator, and get what one thread would") {
  const std::vector<glm::vec3> points = points_in(cube(1), 1000);
  const Answers expected{Evaluator{bench::blobs(24)}, points};

  const Sdf tree = bench::blobs(24);
  const Evaluator shared{tree};
  std::array<Answers, 4> found;
  std::vector<std::thread> threads;
  threads.emplace_back([&] { found[0] = {shared, points}; });
  threads.emplace_back([&] { found[1] = {shared, points}; });
  threads.emplace_back([&] { found[2] = {Evaluator{shared}, points}; });
  threads.emplace_back([&] { found[3] = {Evaluator{tree}, points}; });
  for (std::thread& thread : threads) {
    thread.join();
  }
  for (const Answers& answers : found) {
    CHECK(differences(answers.numbers, expected.numbers) == 0);
  }
}

TEST_CASE("a grid is the same on any number of threads") {
  const Evaluator evaluator{bench::blobs(7)};
  const glm::ivec3 size{43, 41, 39};
  std::vector<float> alone(std::size_t{43} * 41 * 39);
  std::vector<float> together(alone.size(), infinity);
  evaluator.sample_grid(cube(1), size, alone, 1);
  evaluator.sample_grid(cube(1), size, together, 3);
  CHECK(differences(alone, together) == 0);
}

/// A user's node that asks another Evaluator, as one that wraps a cached field might.
struct Borrower : Primitive<Borrower> {
  static constexpr std::string_view name = "borrower";
  static constexpr auto fields = field_list();
  static constexpr std::string_view glsl = "return length(p) - 1.0;";
  static float distance(glm::vec3 p) {
    static const Evaluator inner{ball};
    return inner.eval(p);
  }
};

TEST_CASE("a node may make a query of its own during a query") {
  const std::vector<glm::vec3> points = points_in(cube(1), 200);
  std::vector<float> found(points.size());
  Evaluator{ground | Borrower{}}.eval(points, found);
  CHECK(differences(found, unpruned_distances(ground | ball, points), 1e-6f) == 0);
}

}  // namespace query_test

#include "query/fixtures.hpp"

#include <cstdlib>
#include <new>

namespace query_test {
thread_local std::size_t allocations = 0;
}

// The array forms call these.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++query_test::allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace query_test {

TEST_CASE("after its first call, no query allocates") {
  const Sdf tree = GENERATE(bench::pedestal(), Sdf{Tag{bench::blobs(60), 1}});
  const std::vector<glm::vec3> points = points_in(cube(1), 600);
  const std::vector<Ray> rays = rays_inward(20);
  std::vector<float> distances(points.size());
  std::vector<glm::vec3> gradients(points.size());
  std::vector<glm::vec4> materials(points.size());
  std::vector<std::optional<Hit>> hits(rays.size());
  using Query = std::function<void(const Evaluator&)>;
  const std::array<Query, 8> queries{
      [&](const Evaluator& e) { e.eval(points, distances); },
      [&](const Evaluator& e) { e.gradient(points, gradients); },
      [&](const Evaluator& e) { e.eval_material(points, materials); },
      [&](const Evaluator& e) { e.raycast(rays, hits); },
      [&](const Evaluator& e) {
        e.sample_grid(cube(1), {10, 10, 6}, distances);
      },
      [&](const Evaluator& e) { distances[0] = e.range(cube(1)).low; },
      [&](const Evaluator& e) { gradients[0] = e.closest_point(points[0]).value(); },
      [&](const Evaluator& e) { distances[0] = e.eval(points[0]); }};

  for (std::size_t i = 0; i < queries.size(); ++i) {
    const std::size_t at_start = allocations;
    const Evaluator evaluator{tree};
    queries[i](evaluator);
    const std::size_t when_warm = allocations;
    for (std::size_t again = 0; again < (i < 6 ? 4 : 200); ++again) {
      queries[i](evaluator);
    }
    const std::size_t at_end = allocations;
    CAPTURE(i);
    CHECK(when_warm > at_start);
    CHECK(at_end == when_warm);
  }
}

}  // namespace query_test

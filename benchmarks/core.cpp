// What it costs to make a shader, to refresh its params, and to evaluate a static tree.
// The arguments are Google Benchmark's.

#include <sdfgl/sdfgl.hpp>

#include "support/blobs.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace sdfgl;

ShaderOptions options_for(const benchmark::State& state) {
  ShaderOptions options{.storage = static_cast<Storage>(state.range(1))};
  options.uniform_budget *= state.range(0) > 128 ? 10 : 1;
  return options;
}

/// The arguments are the number of primitives, and the Storage: 0 is named and 1 packed.
void assemble_blobs(benchmark::State& state) {
  const Sdf tree = bench::blobs(static_cast<int>(state.range(0)));
  const ShaderOptions options = options_for(state);
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(assemble(tree, options));
  }
}
BENCHMARK(assemble_blobs)->ArgsProduct({{8, 128, 1024}, {0, 1}})->Unit(benchmark::kMicrosecond);

void params_and_signature(benchmark::State& state) {
  const Sdf tree = bench::blobs(static_cast<int>(state.range(0)));
  const ShaderOptions options = options_for(state);
  if (params(tree, options) != assemble(tree, options).params) {
    state.SkipWithError("params differs from assemble's");
  }
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(params(tree, options));
    benchmark::DoNotOptimize(signature(tree, options));
  }
}
BENCHMARK(params_and_signature)
    ->ArgsProduct({{8, 128, 1024}, {0, 1}})
    ->Unit(benchmark::kMicrosecond);

float box_by_hand(glm::vec3 p, const Box& box) {
  const glm::vec3 q = glm::abs(p - box.center) - box.half_extents;
  return glm::length(glm::max(q, 0.0f)) + glm::min(glm::max(q.x, glm::max(q.y, q.z)), 0.0f);
}

float by_hand(const Union<Sphere, Box>& tree, glm::vec3 p) {
  return glm::min(glm::length(p - tree.a.center) - tree.a.radius, box_by_hand(p, tree.b));
}

using Part = Subtraction<SmoothUnion<Sphere, Transform<Box>>, Cylinder>;

float by_hand(const Part& tree, glm::vec3 p) {
  const float ball = glm::length(p - tree.a.a.center) - tree.a.a.radius;
  const Transform<Box>& placed = tree.a.b;
  const float box = placed.smallest_scale *
                    box_by_hand(glm::vec3{placed.inverse * glm::vec4{p, 1.0f}}, placed.child);
  const float h = glm::max(tree.a.k - glm::abs(ball - box), 0.0f);
  const float body = glm::min(ball, box) - h * h * 0.25f / tree.a.k;

  const glm::vec3 q = p - tree.b.center;
  const glm::vec2 d{glm::length(glm::vec2{q.x, q.z}) - tree.b.radius,
                    glm::abs(q.y) - tree.b.half_height};
  return glm::max(body, -(glm::length(glm::max(d, 0.0f)) + glm::min(glm::max(d.x, d.y), 0.0f)));
}

const Sphere ball{{0, 0, 0}, 1};
const Box slab{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};
const Union pedestal{ball, slab};
const Part part{{ball, rotate(slab, 0.5f, {1, 2, 3}), 0.3f}, {{0, 0, 0}, 0.4f, 2}};

/// Both ways read the same live fields, which the compiler is not allowed to know.
template <class Tree, class Evaluate>
void time_points(benchmark::State& state, Tree tree, const Evaluate& evaluate) {
  bench::Random random{1};
  std::vector<glm::vec3> points(1024);
  for (glm::vec3& p : points) {
    p = random.point_in({glm::vec3{-2}, glm::vec3{2}});
    if (!(std::abs(tree.eval(p) - by_hand(tree, p)) < 1e-5f)) {
      state.SkipWithError("the two formulas differ");
    }
  }
  benchmark::DoNotOptimize(tree);
  for ([[maybe_unused]] auto round : state) {
    for (const glm::vec3& p : points) {
      benchmark::DoNotOptimize(evaluate(tree, p));
    }
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(points.size()));
}

template <class Tree>
void static_eval(benchmark::State& state, const Tree& tree) {
  time_points(state, tree, [](const Tree& t, glm::vec3 p) { return t.eval(p); });
}

template <class Tree>
void hand_written(benchmark::State& state, const Tree& tree) {
  time_points(state, tree, [](const Tree& t, glm::vec3 p) { return by_hand(t, p); });
}

BENCHMARK_CAPTURE(static_eval, pedestal, pedestal);
BENCHMARK_CAPTURE(hand_written, pedestal, pedestal);
BENCHMARK_CAPTURE(static_eval, part, part);
BENCHMARK_CAPTURE(hand_written, part, part);

}  // namespace

BENCHMARK_MAIN();

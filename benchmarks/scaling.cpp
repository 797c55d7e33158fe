// Times every public operation on trees of 10,000 and 100,000 primitives. Linear growth shows as a
// ratio near 10; caches add to that, and quadratic growth gives 100.

#include <sdfgl/cells/scene.hpp>
#include <sdfgl/io/scene.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/blobs.hpp"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <ctime>
#include <functional>

namespace {

using namespace sdfgl;

Sdf ball_number(int i) { return Sphere{{i, 0, 0}, 0.25f}; }

template <class Grow>
Sdf grown(int count, const Grow& grow) {
  Sdf tree = named(ball_number(0), "first");
  for (int i = 1; i < count; ++i) {
    tree = grow(tree, i);
  }
  return tree;
}

struct Form {
  const char* name;
  Sdf (*make)(int count);
};

const std::array<Form, 4> forms{{
    {"blobs", [](int n) -> Sdf { return named(ball_number(0), "first") | bench::blobs(n); }},
    {"right-deep",
     [](int n) { return grown(n, [](const Sdf& t, int i) { return ball_number(i) | t; }); }},
    // Each link is inside another transform, as in an arm with many joints.
    {"nested",
     [](int n) {
       return grown(n, [](const Sdf& t, int) { return translate(t, {1, 0, 0}) | ball_number(0); });
     }},
    {"steep",
     [](int n) {
       return grown(n, [](const Sdf& t, int i) {
         return t | translate(Twist{ball_number(0), 1.0f}, {i, 0, 0});
       });
     }},
}};

/// Processor time, which other programs disturb less than the clock.
template <class Work>
double milliseconds(const Work& work) {
  const std::clock_t start = std::clock();
  benchmark::DoNotOptimize(work());
  return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// `time` gets a new tree, so that nothing is cached.
struct Operation {
  const char* name;
  std::function<double(Sdf& tree)> time;
};

template <class Work>
Operation operation(const char* name, Work work) {
  return {name, [=](Sdf& tree) { return milliseconds([&] { return work(tree); }); }};
}

const glm::vec3 p{-1, 0, 0};

const std::vector<Operation> operations{
    operation("destroy", [](Sdf& t) { return t = Sdf{}; }),
    operation("eval", [](Sdf& t) { return t.eval(p); }),
    operation("eval_material", [](Sdf& t) { return t.eval_material(p); }),
    operation("bounds", [](Sdf& t) { return t.bounds(); }),
    operation("lipschitz_bound", [](Sdf& t) { return t.lipschitz_bound(t.bounds()); }),
    operation("to_glsl", [](Sdf& t) { return t.to_glsl(); }),
    operation("params", [](Sdf& t) { return params(t); }),
    operation("signature", [](Sdf& t) { return signature(t); }),
    operation("uniform_name", [](Sdf& t) { return uniform_name(t, "first", "radius"); }),
    operation("with", [](Sdf& t) { return t.with("first", "radius", 0.3f); }),
    operation("remove", [](Sdf& t) { return t.remove("first"); }),
    operation("gradient", [](Sdf& t) { return Evaluator{t}.gradient(p); }),
    operation("raycast",
              [](Sdf& t) {
                return Evaluator{t}.raycast({0, 3, 0}, {0, -1, 0});
              }),
    operation("PrunedScene",
              [](Sdf& t) {
                return PrunedScene{t, {.threads = 1}}.textures().size();
              }),
    operation("scene_text", [](Sdf& t) { return scene_text(Scene{t}); }),
    {"parse_scene", [](Sdf& t) {
       const std::string text = scene_text(Scene{t});
       return milliseconds([&] { return parse_scene(text); });
     }}};

template <class Time>
void print_row(const Form& form, const char* name, const Time& time) {
  try {
    const double little = (std::min)(time(10'000), time(10'000));
    const double large = time(100'000);
    std::printf("%-11s %-16s %10.2f %10.2f %7.1f\n", form.name, name, little, large,
                large / (std::max)(little, 0.01));
  } catch (const Error& error) {
    std::printf("%-11s %-16s refused: %s\n", form.name, name, error.what());
  }
  std::fflush(stdout);
}

}  // namespace

int main() {
  std::printf("%-11s %-16s %10s %10s %7s\n", "tree", "operation", "10,000 ms", "100,000 ms",
              "ratio");
  for (const Form& form : forms) {
    print_row(form, "build", [&](int count) {
      Sdf tree;
      return milliseconds([&] { return tree = form.make(count); });
    });
    for (const Operation& each : operations) {
      print_row(form, each.name, [&](int count) {
        Sdf tree = form.make(count);
        return each.time(tree);
      });
    }
  }
}

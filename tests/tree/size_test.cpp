// Deep trees, huge trees, and trees that only seem small. benchmarks/scaling.cpp times the same.

#include <sdfgl/sdfgl.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <pthread.h>

#include <functional>

namespace size_test {

using namespace sdfgl;
using allocations::bytes_of;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

enum class Form { left, right, blended, modifiers };

Sdf deep(Form form, int count) {
  Sdf tree = named(Sphere{{0, 0, 0}, 0.25f}, "first");
  for (int i = 1; i < count; ++i) {
    if (form == Form::modifiers) {
      tree = i % 2 == 0 ? Sdf{Tag{tree, i}} : Sdf{Paint{tree, {1, 0, 0}}};
      continue;
    }
    const Sdf next = Sphere{{i, 0, 0}, 0.25f};
    tree = form == Form::blended ? Sdf{SmoothUnion{tree, next, 0.1f}}
           : form == Form::left  ? Sdf{tree | next}
                                 : Sdf{next | tree};
  }
  return tree;
}

void on_small_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, std::size_t{256} * 1024) == 0);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST_CASE("100,000 chained unions need no stack", "[size]") {
  const Form form = GENERATE(Form::left, Form::right);
  float value = 0;
  std::uint64_t hash = 0;
  std::size_t uniforms = 0;
  on_small_stack([&] {
    const Sdf tree = deep(form, 100'000);
    value = tree.eval({-1, 0, 0});
    hash = signature(tree, {.bound_tests = false});
    uniforms = tree.to_glsl().params.size();
  });
  CHECK(value == 0.75f);
  CHECK(hash != signature(Sdf{}));
  CHECK(uniforms == 200'000);
}

TEST_CASE("every operation takes no stack, and memory in step with the tree", "[size]") {
  const glm::vec3 p{-1, 0, 0};
  const std::vector<std::pair<const char*, std::function<bool(const Sdf&)>>> operations{
      {"eval", [&](const Sdf& t) { return t.eval(p) == 0.75f; }},
      {"eval_material", [&](const Sdf& t) { return t.eval_material(p).w == 0.75f; }},
      {"gradient", [&](const Sdf& t) { return Evaluator{t}.gradient(p).x == -1; }},
      {"bounds", [](const Sdf& t) { return t.bounds().min.x > -0.4f; }},
      {"lipschitz_bound", [](const Sdf& t) { return t.lipschitz_bound() == 1; }},
      {"to_glsl", [](const Sdf& t) { return !t.to_glsl().functions.empty(); }},
      {"params", [](const Sdf& t) { return !params(t).empty(); }},
      {"signature", [](const Sdf& t) { return signature(t) != 0; }},
      {"uniform_name", [](const Sdf& t) { return uniform_name(t, "first", "radius").size() < 40; }},
      {"with", [](const Sdf& t) { return t.with("first", "radius", 1).kind() == t.kind(); }},
      {"remove", [](const Sdf& t) { return t.remove("first").name().empty(); }},
      {"find", [](const Sdf& t) { return t.find("first").kind() == "sphere"; }}};

  const Form form = GENERATE(Form::right, Form::blended, Form::modifiers);
  const Sdf little = deep(form, 500);
  const Sdf large = deep(form, 4000);
  for (const auto& operation : operations) {
    INFO(operation.first << " on form " << static_cast<int>(form));
    std::array<std::size_t, 2> bytes{};
    bool right = true;
    on_small_stack([&] {
      bytes = {bytes_of([&] { right = operation.second(little); }),
               bytes_of([&] { right = operation.second(large) && right; })};
    });
    CHECK(right);
    CHECK(bytes[1] <= 12 * bytes[0] + 4096);
  }
}

TEST_CASE("a tree that doubles 40 times is refused before it takes any memory", "[size]") {
  Sdf tree = named(Sphere{{0, 0, 0}, 1}, "ball");
  for (int i = 0; i < 40; ++i) {
    tree = tree | tree;
  }
  const std::vector<std::function<void()>> refused{
      [&] {
        static_cast<void>(tree.eval({0, 0, 0}));
      },
      [&] {
        static_cast<void>(tree.eval_material({0, 0, 0}));
      },
      [&] { static_cast<void>(tree.bounds()); },
      [&] { static_cast<void>(tree.lipschitz_bound()); },
      [&] { static_cast<void>(tree.to_glsl()); },
      [&] { static_cast<void>(Evaluator{tree}); },
      [&] { assemble(tree); },
      [&] { params(tree); },
      [&] { signature(tree); },
      [&] { uniform_name(tree, "ball", "radius"); }};
  for (const auto& operation : refused) {
    CHECK_THROWS_WITH(bytes_of(operation, 64'000), ContainsSubstring("limit of 4000000 nodes"));
  }

  // Edits follow the sharing, so they work, and can bring the tree back under the limit.
  Sdf edited;
  bytes_of([&] { edited = tree.with("ball", "radius", 2); }, 64'000);
  CHECK(edited.find("ball").eval({0, 0, 0}) == -2);
  CHECK(tree.remove("ball").kind() == "empty");
}

TEST_CASE("a tree too large for an inline shader is refused before it takes any memory", "[size]") {
  Sdf tree = Sphere{{0, 0, 0}, 1};
  for (int i = 0; i < 20; ++i) {
    tree = tree | tree;
  }
  for (const Storage storage : {Storage::named, Storage::packed, Storage::baked}) {
    CHECK_THROWS_WITH(bytes_of([&] { assemble(tree, {.storage = storage}); }, 64'000),
                      ContainsSubstring("2097151 nodes, over the limit of 16384"));
    CHECK_NOTHROW(bytes_of([&] { signature(tree, {.storage = storage}); }, 64'000));
  }
}

TEST_CASE("a polygon past its limit is refused in little memory", "[size]") {
  const std::vector<glm::vec2> vertices(limits::array_length + 1, glm::vec2{1});
  CHECK_THROWS_WITH(bytes_of([&] { static_cast<void>(Polygon{vertices}); }, 8'000'000),
                    ContainsSubstring("polygon: vertices") && ContainsSubstring("limit of 100000"));
}

TEST_CASE("a long chain of blends bulges no further than a short one", "[size]") {
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  Sdf tree = ball;
  for (int i = 0; i < 1000; ++i) {
    tree = i % 2 == 0 ? SmoothUnion{tree, ball, 0.5f} : SmoothUnion{ball, tree, 0.5f};
  }
  CHECK(tree.eval({1.49f, 0, 0}) < 0);
  CHECK(tree.bounds().max.x == Approx(1.5));
}

TEST_CASE("nested rotations do not inflate the bounds", "[size]") {
  Sdf tree = Box{{0, 0, 0}, {1, 2, 3}};
  for (int i = 0; i < 64; ++i) {
    tree = rotate(tree, 6.2831853f / 64, {1, 1, 0});
  }
  CHECK(glm::distance(tree.bounds().max, glm::vec3{1, 2, 3}) < 1e-3f);
}

}  // namespace size_test

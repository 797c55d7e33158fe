// Gives the library input past each limit, with 1 GiB of memory, and fails unless it is refused
// with an Error within a second.

#include <sdfgl/io/scene.hpp>
#include <sdfgl/sdfgl.hpp>
#include <sdfgl/shader/pruned.hpp>

#include <sys/resource.h>

#include <chrono>
#include <cstdio>

namespace {

using namespace sdfgl;

bool refuses(const char* input, const auto& attempt) {
  const auto start = std::chrono::steady_clock::now();
  try {
    attempt();
  } catch (const Error& error) {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::printf("%-34s %6.3f s  %.90s\n", input, time.count(), error.what());
    return time.count() < 1;
  }
  std::printf("%-34s was accepted\n", input);
  return false;
}

Sdf doubled(int times) {
  Sdf tree = Sphere{{0, 0, 0}, 1};
  for (int i = 0; i < times; ++i) tree = tree | tree;
  return tree;
}

Sdf nested_repeats(int levels) {
  Sdf tree = Box{{0, 0, 0}, {1, 1, 1}} - Sphere{{1, 0, 0}, 1};
  for (int i = 0; i < levels; ++i) tree = PolarRepeat{tree, 100};
  return tree;
}

/// A file whose one operator folds `count` inputs.
std::string long_fold(std::size_t count) {
  std::string text =
      R"({"sdfgl": 1, "nodes": [{"id": "a", "type": "sphere", "center": [0, 0, 0], "radius": 1})";
  for (const char* id : {"b", "c"}) {
    detail::append(text, {R"(, {"id": ")", id, R"(", "type": "union", "of": ["a")"});
    for (std::size_t i = 0; i < count / 2; ++i) text += R"(,"a")";
    text += "]}";
  }
  return text + R"(, {"type": "union", "of": ["b", "c"]}]})";
}

}  // namespace

int main() try {
  const rlimit cap{1U << 30U, 1U << 30U};
  if (setrlimit(RLIMIT_AS, &cap) != 0) detail::fail({"the memory cannot be capped"});

  const std::string folded = long_fold(limits::scene_nodes + 2);
  const std::string blank(limits::scene_bytes + 1, ' ');
  const std::vector<glm::vec2> vertices(limits::array_length + 1, glm::vec2{0});
  const std::array results{
      refuses("2^40 expanded nodes, eval",
              [] {
                return doubled(40).eval({0, 0, 0});
              }),
      refuses("2^40 expanded nodes, to_glsl", [] { return doubled(40).to_glsl(); }),
      refuses("2^40 expanded nodes, pruned", [] { return PrunedScene{doubled(40)}; }),
      refuses("2^21 nodes inline", [] { return assemble(doubled(20)); }),
      refuses("2^13 coincident shapes, pruned",
              [] {
                Sdf pile;
                for (int i = 0; i < 8192; ++i) {
                  pile = pile | Sphere{{1e-7f * static_cast<float>(i), 0, 0}, 1};
                }
                return PrunedScene{pile, {.threads = 2}};
              }),
      refuses("nested repetitions",
              [] {
                return nested_repeats(6).eval({0, 0, 0});
              }),
      refuses("polygon vertices", [&] { return Polygon{vertices}; }),
      refuses("file size", [&] { return parse_scene(blank); }),
      refuses("nodes in a file", [&] { return parse_scene(folded); }),
      refuses("nesting in a file", [] { return parse_scene(std::string(1'000'000, '[')); })};
  return std::find(results.begin(), results.end(), false) == results.end() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

// Each modifier, and each pair of them, over one large carving: what it costs a frame, a build, an
// edit and the CPU's queries. Times after the first row are multiples of that row's.
//
//   modifiers [WIDTHxHEIGHT] [all | NAME | OUTER/INNER]...    by default, each one alone

#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/io/view.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/arguments.hpp"
#include "support/picture_check.hpp"
#include "support/timing.hpp"

#include <cstdio>
#include <functional>
#include <map>

namespace {

using namespace sdfgl;
using bench::median_milliseconds;

/// 40 strokes of 30 dabs on a rounded block. Every third stroke cuts, and one dab has a name.
Sdf carving() {
  bench::Random random{7};
  const RoundedBox block{{0, 0, 0}, {0.6f, 0.8f, 0.5f}, 0.3f};
  const Evaluator surface{block};
  Sdf tree = block;
  for (int stroke = 0; stroke < 40; ++stroke) {
    glm::vec3 at = surface.closest_point(random.direction()).value_or(glm::vec3{0});
    const glm::vec3 way = random.direction();
    for (int i = 0; i < 30; ++i) {
      const float radius = 0.03f + 0.02f * std::sin(0.1f * static_cast<float>(i));
      const glm::vec3 next = surface.closest_point(at + 0.03f * way).value_or(at);
      Sdf dab = stroke % 2 == 0 ? Sdf{Sphere{at, radius}} : Sdf{Capsule{at, next, radius}};
      dab = stroke == 22 && i == 3 ? named(dab, "dab") : dab;
      tree = stroke % 3 == 2 ? Sdf{SmoothSubtraction{tree, dab, 0.3f * radius}}
                             : Sdf{SmoothUnion{tree, dab, 0.3f * radius}};
      at = next;
    }
  }
  return tree;
}

/// Each takes a tree and half its size.
using Modify = std::function<Sdf(const Sdf&, glm::vec3)>;
const std::map<std::string, Modify> modifiers{
    {"bend",
     [](const Sdf& t, glm::vec3 half) {
       return Bend{t, 0.3f / glm::length(half)};
     }},
    {"copies",
     [](const Sdf& t, glm::vec3 half) {
       std::vector<Sdf> all;
       for (const float x : {-3.3f, -1.1f, 1.1f, 3.3f}) {
         all.emplace_back(translate(rotate(t, x, {0, 1, 0}), {x * half.x, 0, x * half.z}));
       }
       return union_of(all);
     }},
    {"elongate",
     [](const Sdf& t, glm::vec3 half) {
       return Elongate{t, {0.3f * half.x, 0, 0}};
     }},
    {"mirror",
     [](const Sdf& t, glm::vec3 half) {
       return Mirror{translate(t, {-0.7f * half.x, 0, 0}), {-1, 0, 0}};
     }},
    {"morph",
     [](const Sdf& t, glm::vec3 half) {
       return Morph{t, Sphere{t.bounds().center(), half.y}, 0.3f};
     }},
    {"offset",
     [](const Sdf& t, glm::vec3) {
       return Offset{t, 0.02f};
     }},
    {"polar_repeat",
     [](const Sdf& t, glm::vec3 half) {
       return PolarRepeat{translate(t, {2.5f * glm::length(half), 0, 0}), 7, {0, 1, 0}};
     }},
    {"repeat",
     [](const Sdf& t, glm::vec3 half) {
       return Repeat{t, 2.2f * half, {3, 1, 3}};
     }},
    {"scale",
     [](const Sdf& t, glm::vec3) {
       return scale(t, {1.5f, 0.7f, 1});
     }},
    {"shell",
     [](const Sdf& t, glm::vec3) {
       return Shell{t, 0.02f};
     }},
    {"taper",
     [](const Sdf& t, glm::vec3 half) {
       return Taper{t, 1.2f, 0.6f, half.y};
     }},
    {"twist", [](const Sdf& t, glm::vec3 half) {
       return Twist{t, 0.8f / glm::length(half)};
     }}};

Sdf modified(const std::string& names, const Sdf& tree) {
  const std::size_t slash = names.find('/');
  const Sdf inner = slash == std::string::npos ? tree : modified(names.substr(slash + 1), tree);
  const auto found = modifiers.find(names.substr(0, slash));
  if (found == modifiers.end()) detail::fail({"there is no modifier called \"", names, "\""});
  return found->second(inner, 0.5f * inner.bounds().size());
}

class Sweep {
 public:
  Sweep(int width, int height) : target_(api_, width, height) {
    std::printf("%s, %dx%d\n\n", context_.device().c_str(), width, height);
    std::printf("| modifiers | frame | build | edit | batch | rays | grid | MB | pixels off |\n");
    std::printf("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  }

  void measure(const std::string& name, const Sdf& tree) {
    const View view = sdfgl::frame(tree);
    const glm::mat4 matrix = view.matrix();
    const glm::mat4 projection =
        view.projection(static_cast<float>(target_.width()) / static_cast<float>(target_.height()));
    gl::Renderer renderer{api_, {.shader = {.shading = Shading::normals}, .prune = {.threads = 2}}};
    renderer.set_scene(tree);
    const double megabytes = static_cast<double>(renderer.pruned()->bytes()) / 1e6;
    const auto frame = [&] {
      target_.clear();
      renderer.draw(matrix, projection);
      api_.finish();
    };
    bench::warm_up(frame);
    Times times{median_milliseconds(7, frame)};

    bench::PictureCheck check;
    times[4] = bench::milliseconds([&] { check = {tree, target_, matrix, projection}; });
    const double off = check.percent_off(target_);
    times[1] = bench::milliseconds([&] {
      const PrunedScene scene{named(tree, "fresh"), {.threads = 2}};
    });
    const std::array edits{tree.with("dab", "radius", 0.045f), tree};
    std::size_t turn = 0;
    times[2] = median_milliseconds(9, [&] { renderer.set_scene(edits[turn++ % 2]); });
    time_queries(tree, times);

    const Times unit = plain_.value_or(Times{1, 1, 1, 1, 1, 1});
    std::printf("| %s |", name.c_str());
    for (std::size_t i = 0; i < times.size(); ++i) {
      std::printf(" %.1f%s |", times[i] / unit[i], plain_ ? "" : " ms");
    }
    std::printf(" %.1f | %.1f%% |\n", megabytes, off);
    std::fflush(stdout);
    plain_ = plain_.value_or(times);
  }

 private:
  using Times = std::array<double, 6>;

  /// 100,000 points and a grid of 128³, each on one thread with a new Evaluator.
  static void time_queries(const Sdf& tree, Times& times) {
    bench::Random random{3};
    const Bounds box = tree.bounds();
    std::vector<glm::vec3> points(100'000);
    for (glm::vec3& point : points) point = random.point_in(box);
    std::vector<float> values(std::size_t{128} * 128 * 128);
    times[3] = bench::milliseconds(
        [&] { Evaluator{tree}.eval(points, std::span{values}.first(points.size())); });
    times[5] =
        bench::milliseconds([&] { Evaluator{tree}.sample_grid(box, glm::ivec3{128}, values, 1); });
  }

  gl::HeadlessContext context_;
  const gl::Api& api_ = context_.api();
  gl::Target target_;
  std::optional<Times> plain_;
};

}  // namespace

int main(int argc, char** argv) try {
  auto [names, width, height] = bench::Arguments{argc, argv};
  if (const bool pairs = names.size() == 1 && names[0] == "all"; pairs || names.empty()) {
    names.clear();
    for (const auto& outer : modifiers) {
      names.push_back(outer.first);
      for (auto inner = modifiers.begin(); pairs && inner != modifiers.end(); ++inner) {
        names.push_back(outer.first + "/" + inner->first);
      }
    }
  }
  Sweep sweep{width, height};
  const Sdf plain = carving();
  sweep.measure("none", plain);
  for (const std::string& name : names) sweep.measure(name, modified(name, plain));
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

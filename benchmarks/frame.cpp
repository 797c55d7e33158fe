// Frame and compile times beside the plain and baked baselines, with a check of each picture; and
// the build time, memory and edit time of pruned scenes.
//
//   frame [WIDTHxHEIGHT] [SCENE.json | NAME]...    support/scenes.hpp lists the names

#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/io/scene.hpp>

#include "support/arguments.hpp"
#include "support/picture_check.hpp"
#include "support/plain_shader.hpp"
#include "support/scenes.hpp"
#include "support/timing.hpp"

#include <algorithm>
#include <cstdio>

namespace {

using namespace sdfgl;
using bench::median_milliseconds, bench::milliseconds;

constexpr float tolerance = 5e-4f;
constexpr int build_threads = 2;

const ShaderOptions shader_options{
    .camera_uniforms = true, .hit_tolerance = tolerance, .shading = Shading::normals};

class Bench {
 public:
  Bench(int width, int height) : target_(api_, width, height) {
    std::printf("%s, %dx%d; builds on %d threads\n\n", context_.device().c_str(), width, height,
                build_threads);
    std::printf(
        "| scene | shader | frame ms | compile ms | pixels off | build ms | edit ms | MB |\n");
    std::printf("|---|---|--:|--:|--:|--:|--:|--:|\n");
  }

  void measure(const std::string& name, const bench::Shot& shot) {
    name_ = name;
    view_ = shot.view.matrix();
    projection_ = shot.view.projection(static_cast<float>(target_.width()) /
                                       static_cast<float>(target_.height()));
    check_ = {shot.tree, target_, view_, projection_};
    // Larger trees take these minutes to compile, if they link at all.
    if (shot.tree.record().leaves <= 128) {
      text("plain", bench::plain_shader(shot.tree, Storage::named, projection_ * view_, tolerance));
      text("baked", bench::plain_shader(shot.tree, Storage::baked, projection_ * view_, tolerance));
      text("inline", assemble(shot.tree, shader_options));
    }
    pruned(shot.tree);
    by_default(shot.tree);
  }

 private:
  void frame(const gl::Target& target, const auto& draw) const {
    target.clear();
    draw();
    api_.finish();
  }

  void row(const char* shader, double compile, const auto& draw) const {
    bench::warm_up([&] { frame(target_, draw); });
    const double time = median_milliseconds(21, [&] { frame(target_, draw); });
    std::printf("| %s | %s | %.2f | %.0f | %.1f%% |", name_.c_str(), shader, time, compile,
                check_.percent_off(target_));
  }

  /// Links `shader` and draws one pixel, as drivers finish compiling only then. A driver would
  /// remember a text that it has seen, so each run alters one digit.
  double compile_time(const Shader& shader) {
    return median_milliseconds(5, [&] {
      const std::string salt = detail::concat({"0.5", 10'000 + ++salt_, " + 0.5 *"});
      gl::ShaderProgram program{api_, shader.vertex,
                                detail::replace_all(shader.fragment, "0.5 + 0.5 *", salt)};
      program.set(shader.params);
      int unit = 0;
      for (const Sampler& sampler : shader.samplers) program.set(sampler.name, unit++);
      frame(pixel_, [&] { triangle_.draw(); });
    });
  }

  void text(const char* label, const Shader& shader) {
    const double compile = compile_time(shader);
    gl::ShaderProgram program{api_, shader.vertex, shader.fragment};
    program.set(shader.params);
    program.set("u_model_view", view_);
    program.set("u_projection", projection_);
    row(label, compile, [&] { triangle_.draw(); });
    std::printf(" | | |\n");
  }

  void pruned(const Sdf& tree) {
    const PruneOptions options{.threads = build_threads};
    // A fresh handle has no flattened program yet, so that is timed too.
    const double build = median_milliseconds(5, [&] {
      const PrunedScene scene{named(tree, "fresh"), options};
    });
    gl::Renderer renderer{api_, {shader_options, gl::Method::pruned, options}};
    renderer.set_scene(tree);
    const PrunedScene& scene = *renderer.pruned();
    const double megabytes = static_cast<double>(scene.bytes()) / 1e6;
    row("pruned", compile_time(assemble(scene, shader_options)),
        [&] { renderer.draw(view_, projection_); });
    std::printf(" %.0f | %.2f | %.1f |\n", build, edit_time(renderer, tree), megabytes);
    std::fflush(stdout);
  }

  /// Phong shading and the default tolerance, by whichever method the renderer picks.
  void by_default(const Sdf& tree) {
    gl::Renderer renderer{api_};
    renderer.set_scene(tree);
    const auto draw = [&] { frame(target_, [&] { renderer.draw(view_, projection_); }); };
    bench::warm_up(draw);
    std::printf("| %s | default | %.2f | | | | | |\n", name_.c_str(),
                median_milliseconds(21, draw));
  }

  /// From an edited tree to its upload, for the slowest of adding, moving and removing a small
  /// ball.
  double edit_time(gl::Renderer& renderer, const Sdf& tree) {
    const Bounds box = renderer.pruned()->cells().box();
    const float radius =
        (std::min)(detail::typical_radius(tree.record()), 0.02f * glm::length(box.size()));
    const Bounds places = Bounds::around(box.center(), 0.25f * box.size());
    bench::Random random{2};
    const auto with_ball = [&](const Sdf& rest, glm::vec3 center) {
      return Sdf{SmoothUnion{rest, Sphere{center, radius}, 0.3f * radius}};
    };
    // The first ball may bring a new kind of node, and so a new shader.
    const Sdf base = with_ball(tree, box.center());
    renderer.set_scene(base);
    const std::size_t compiles = renderer.compile_count();
    std::array<std::vector<double>, 3> times;
    for (int round = 0; round < 15; ++round) {
      const glm::vec3 center = random.point_in(places);
      const std::array<Sdf, 3> edits{with_ball(base, center),
                                     with_ball(base, center + 0.3f * radius), base};
      for (std::size_t i = 0; i < edits.size(); ++i) {
        times[i].push_back(milliseconds([&] {
          renderer.set_scene(edits[i]);
          api_.finish();
        }));
      }
    }
    if (renderer.compile_count() != compiles) detail::fail({"an edit recompiled the shader"});
    double slowest = 0;
    for (std::vector<double>& some : times) {
      std::sort(some.begin(), some.end());
      slowest = (std::max)(slowest, some[some.size() / 2]);
    }
    return slowest;
  }

  gl::HeadlessContext context_;
  const gl::Api& api_ = context_.api();
  gl::Target target_;
  gl::Target pixel_{api_, 1, 1};
  gl::FullScreen triangle_{api_};
  std::string name_;
  glm::mat4 view_{1.0f}, projection_{1.0f};
  bench::PictureCheck check_;
  int salt_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  auto [names, width, height] = bench::Arguments{argc, argv};
  if (names.empty()) {
    names = {"pedestal",  "blobs-8",    "blobs-32",  "blobs-2048", "blobs-10000",
             "coil-1000", "plate-1000", "speck-500", "ground-1000"};
  }
  Bench bench{width, height};
  for (const std::string& name : names) {
    if (name.ends_with(".json")) {
      const Scene scene = load_scene(name);
      bench.measure(std::filesystem::path{name}.stem().string(), {scene.root, scene.view});
    } else {
      bench.measure(name, bench::make_shot(name));
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

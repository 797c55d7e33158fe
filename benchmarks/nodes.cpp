// The cost of each node: a point on the CPU, through Evaluator, and a frame on the GPU.
//
//   nodes [WIDTHxHEIGHT]     1920x1080 by default; try 240x135 with a software driver
//
// An operator's row includes its operands, which examples/node_gallery.hpp lists.

#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/sdfgl.hpp>

#include "../examples/node_gallery.hpp"
#include "support/blobs.hpp"
#include "support/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

using namespace sdfgl;

/// The least of several timings, in seconds. The first run warms up.
double best_time(int rounds, const auto& run) {
  using Clock = std::chrono::steady_clock;
  run();
  double best = 1e30;
  for (int i = 0; i < rounds; ++i) {
    const Clock::time_point start = Clock::now();
    run();
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best;
}

/// Nanoseconds a point.
struct PointCost {
  double batch, gradient, single;
};

PointCost time_points(const Sdf& tree, const Bounds& region) {
  constexpr std::size_t count = 8192;
  bench::Random random{1};
  std::vector<glm::vec3> points(count), gradients(count);
  std::generate(points.begin(), points.end(), [&] { return random.point_in(region); });
  std::vector<float> batch(count), single(count);

  const Evaluator evaluator{tree};
  const auto each = [](const auto& run) { return 1e9 * best_time(10, run) / count; };
  const PointCost cost{each([&] { evaluator.eval(points, batch); }),
                       each([&] { evaluator.gradient(points, gradients); }), each([&] {
                         for (std::size_t i = 0; i < count; ++i) {
                           single[i] = evaluator.eval(points[i]);
                         }
                       })};
  for (std::size_t i = 0; i < count; ++i) {
    if (!(std::abs(batch[i] - single[i]) < 1e-4f)) {
      detail::fail({tree.kind(), ": a batch gives ", batch[i], ", but a single point ", single[i]});
    }
  }
  return cost;
}

class Screen {
 public:
  Screen(int width, int height) : target_{context_.api(), width, height} {}

  [[nodiscard]] std::string device() const { return context_.device(); }

  /// Milliseconds a frame.
  double time_frame(const Sdf& tree, const View& view) {
    const gl::Api& api = context_.api();
    gl::Renderer renderer{api, {.shader = {.shading = Shading::normals}}};
    renderer.set_scene(tree);
    const float aspect = static_cast<float>(target_.width()) / static_cast<float>(target_.height());
    const auto frame = [&] {
      target_.clear({0, 0, 0, 0});
      renderer.draw(view.matrix(), view.projection(aspect));
      api.finish();
    };
    bench::warm_up(frame);
    const double seconds = best_time(7, frame);
    const std::vector<std::uint8_t> image = target_.image();
    const auto lit = std::count_if(image.begin(), image.end(), [](auto byte) { return byte != 0; });
    if (static_cast<std::size_t>(lit) < image.size() / 100) {
      detail::fail({tree.kind(), ": the frame is empty"});
    }
    return 1e3 * seconds;
  }

 private:
  gl::HeadlessContext context_;
  gl::Target target_;
};

void print_heading(const char* first) {
  std::printf("\n| %-22s | batch ns | gradient ns | single ns | frame ms |\n", first);
  std::printf("|------------------------|---------:|------------:|----------:|---------:|\n");
}

void print_row(std::string_view name, const PointCost& point, double frame) {
  std::printf("| %-22s | %8.2f | %11.2f | %9.2f | %8.2f |\n", std::string{name}.c_str(),
              point.batch, point.gradient, point.single, frame);
}

void each_node(Screen& screen) {
  print_heading("node");
  for (const Sdf& node : node_gallery()) {
    print_row(node.kind(), time_points(node, Bounds::around({0, 0, 0}, glm::vec3{1.25f})),
              screen.time_frame(visible_form(node), gallery_view));
  }
}

/// Cubes of the same size, filled with few or many copies.
void repeat_counts(Screen& screen) {
  print_heading("repeat");
  for (const bool round : {true, false}) {
    std::vector<PointCost> costs;
    for (const int count : {3, 20}) {
      const float period = 1.4f / static_cast<float>(count);
      const glm::vec3 corner{period / 2 - 0.7f};
      const Sdf one = round ? Sdf{Sphere{corner, 0.3f * period}}
                            : Sdf{Cone{corner, 0.3f * period, 0.3f * period}};
      const Sdf grid = Repeat{one, glm::vec3{period}, glm::ivec3{count}};
      costs.push_back(time_points(grid, Bounds::around({0, 0, 0}, glm::vec3{0.7f})));
      print_row(detail::concat({one.kind(), " ", count, "x", count, "x", count}), costs.back(),
                screen.time_frame(grid, gallery_view));
    }
    std::printf("| %-22s | %8.2f | %11.2f | %9.2f | %8s |\n", "ratio (target: 1)",
                costs[1].batch / costs[0].batch, costs[1].gradient / costs[0].gradient,
                costs[1].single / costs[0].single, "");
  }
}

/// What twisting one bar costs a scene: in all, and without what it costs the bar on its own.
void twisted_part(Screen& screen) {
  const View view{{2.4f, 1.8f, 3}, {0, 0, 0}, 40};
  const Sdf bar = Box{{0, 0, 0}, {0.25f, 0.9f, 0.08f}};
  const Sdf straight = translate(bar, {1.2f, 0, 0});
  const Sdf twisted = translate(Sdf{Twist{bar, 8}}, {1.2f, 0, 0});
  const double own_cost = screen.time_frame(twisted, view) - screen.time_frame(straight, view);
  std::printf("\n| with a bar | straight ms | twisted ms | ratio | for the rest (target: 1.5) |\n");
  std::printf("|------------|------------:|-----------:|------:|---------------------------:|\n");
  for (const auto& [name, rest] : {std::pair{"pedestal", Sdf{bench::pedestal()}},
                                   std::pair{"blobs-8", Sdf{bench::blobs(8)}}}) {
    const double before = screen.time_frame(rest | straight, view);
    const double after = screen.time_frame(rest | twisted, view);
    std::printf("| %-10s | %11.2f | %10.2f | %5.2f | %26.2f |\n", name, before, after,
                after / before, (after - own_cost) / before);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  int width = 1920;
  int height = 1080;
  if (argc > 2 || (argc == 2 && std::sscanf(argv[1], "%5dx%5d", &width, &height) != 2)) {
    detail::fail({"usage: nodes [WIDTHxHEIGHT]"});
  }
  Screen screen{width, height};
  std::printf("%s, %dx%d; %zu CPU lanes\n", screen.device().c_str(), width, height, Pack::width);
  each_node(screen);
  repeat_counts(screen);
  twisted_part(screen);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

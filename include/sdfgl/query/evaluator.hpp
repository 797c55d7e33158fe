#pragma once

#include <sdfgl/detail/query/batch.hpp>
#include <sdfgl/detail/query/engine.hpp>
#include <sdfgl/detail/query/grid_sampler.hpp>

namespace sdfgl {

/// Answers questions about one tree on the CPU. It prunes a large tree where the questions fall,
/// which changes values only by rounding, so it gets faster with use: keep it for as long as the
/// tree lasts.
///
/// Threads may share one, and copies share what it has learnt. Spans of inputs and results must be
/// of one length, and must not overlap.
template <Scalar Wide>
class BasicEvaluator {
 public:
  using Points = std::span<const glm::vec3>;

  explicit BasicEvaluator(Sdf tree = {})
      : engine_(std::make_shared<detail::Engine<Wide>>(std::move(tree))) {}

  // There is no move, so that every Evaluator always has a tree.
  BasicEvaluator(const BasicEvaluator&) = default;
  BasicEvaluator& operator=(const BasicEvaluator&) = default;

  [[nodiscard]] const Sdf& tree() const { return engine_->tree; }

  [[nodiscard]] float eval(glm::vec3 p) const {
    return runner<F32>().run(engine_->list_at(p), p).distance();
  }

  void eval(Points points, std::span<float> distances) const {
    batch<Wide>("eval", points, distances, [](auto result) { return result.distance(); });
  }

  /// (linear RGB, distance).
  [[nodiscard]] glm::vec4 eval_material(glm::vec3 p) const {
    return material(runner<F32, Channel::color>().run(engine_->list_at(p), p));
  }

  void eval_material(Points points, std::span<glm::vec4> materials) const {
    batch<Wide, Channel::color>("eval_material", points, materials,
                                [](auto result) { return material(result); });
  }

  /// The id of the innermost Tag on the shape that decides the field at `p`, or `no_tag`.
  [[nodiscard]] int eval_tag(glm::vec3 p) const {
    return static_cast<int>(runner<F32, Channel::tag>().run(engine_->list_at(p), p).coat().x);
  }

  void eval_tag(Points points, std::span<int> tags) const {
    batch<Wide, Channel::tag>("eval_tag", points, tags,
                              [](auto result) { return static_cast<int>(result.coat().x); });
  }

  /// The exact derivative, not normalised. At a crease it is one side's, and where there is no
  /// direction, as at a sphere's centre, it is still finite.
  [[nodiscard]] glm::vec3 gradient(glm::vec3 p) const {
    return glm::vec3{engine_->gradient_and_value(p)};
  }

  void gradient(Points points, std::span<glm::vec3> gradients) const {
    batch<Dual<Wide>>("gradient", points, gradients, [](auto result) { return result.gradient(); });
  }

  /// The nearest point of the surface, from either side. Nothing, if there is no surface.
  [[nodiscard]] std::optional<glm::vec3> closest_point(glm::vec3 p) const {
    return engine_->closest_point(p);
  }

  /// The first place where a ray crosses the surface, from either side. A ray that is not finite
  /// misses, and a zero direction is an Error.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray) const {
    engine_->check(ray);
    return engine_->cast(ray);
  }

  [[nodiscard]] std::optional<Hit> raycast(glm::vec3 origin, glm::vec3 direction,
                                           float max_distance = infinity) const {
    return raycast(Ray{origin, direction, max_distance});
  }

  void raycast(std::span<const Ray> rays, std::span<std::optional<Hit>> hits) const {
    check_lengths("raycast", rays.size(), hits.size());
    for (const Ray& ray : rays) {
      engine_->check(ray);
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
      hits[i] = engine_->cast(rays[i]);
    }
  }

  /// A range that holds the field's value at every point of `box`.
  [[nodiscard]] Interval range(const Bounds& box) const {
    detail::check_box("range", box);
    return engine_->range(box);
  }

  /// Sets `distances[x + size.x * (y + size.y * z)]` to the field at evenly spaced points from
  /// `box.min` to `box.max`, both included. An axis with one point has it in the middle.
  /// `threads` is the most to use, and 0 means one for each core.
  void sample_grid(const Bounds& box, glm::ivec3 size, std::span<float> distances,
                   int threads = 0) const {
    detail::check_box("sample_grid", box);
    check_lengths("sample_grid", detail::grid_points(size), distances.size());
    if (threads < 0) {
      detail::fail({"sample_grid: threads is ", threads, ", but must not be negative"});
    }
    detail::GridSampler<Wide>{engine_->program, engine_->subdividers, box, size, distances.data()}
        .run(engine_->whole, threads);
  }

  [[nodiscard]] std::vector<float> sample_grid(const Bounds& box, glm::ivec3 size) const {
    detail::check_box("sample_grid", box);
    std::vector<float> distances(detail::grid_points(size));
    sample_grid(box, size, distances);
    return distances;
  }

 private:
  static void check_lengths(const char* query, std::size_t inputs, std::size_t results) {
    if (inputs != results) {
      detail::fail(
          {query, ": the span of results has length ", results, ", but must have length ", inputs});
    }
  }

  template <Scalar T>
  static glm::vec4 material(detail::Result<T, Channel::color> result) {
    return {result.coat(), result.distance()};
  }

  template <Scalar T, Channel channel = Channel::none>
  [[nodiscard]] detail::Runner<T, channel> runner() const {
    return detail::Runner<T, channel>{engine_->program};
  }

  template <Scalar T, Channel channel = Channel::none, class Out, class Read>
  void batch(const char* query, Points points, std::span<Out> results, const Read& read) const {
    check_lengths(query, points.size(), results.size());
    const auto write = [to = results.data(), read](std::size_t i, auto result) {
      to[i] = read(result);
    };
    detail::Batch<T, channel, decltype(write)>{engine_->program, engine_->values, points, write}
        .run();
  }

  std::shared_ptr<detail::Engine<Wide>> engine_;
};

/// The one to use. As a template, its queries take compile time only in files that call them.
using Evaluator = BasicEvaluator<Pack>;

}  // namespace sdfgl

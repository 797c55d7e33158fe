#pragma once

#include <sdfgl/detail/query/sorter.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Runs one query on many points, and calls `write(i, result)` once for each, in any order.
template <Scalar T, Channel channel, class Write>
class Batch final : GroupRunner {
 public:
  Batch(const Program& program, Octree<Keeps::values>& cells, std::span<const glm::vec3> points,
        Write write)
      : runner_(program), cells_(cells), points_(points), write_(write) {}

  void run() {
    if (!sorting_pays()) {
      return runner_.run(cells_.whole(), points_, write_);
    }
    // More points at once fill the cells better, and fewer fit the CPU's cache.
    const std::size_t most =
        glm::clamp<std::size_t>(256 * cells_.whole_work(), 1U << 17U, 1U << 20U);
    const std::size_t chunks = 1 + points_.size() / most;
    const std::size_t chunk = (points_.size() + chunks - 1) / chunks;
    for (first_ = 0; first_ < points_.size(); first_ += chunk) {
      const std::size_t count = glm::min(chunk, points_.size() - first_);
      Sorter<T>{cells_, points_.subspan(first_, count), weight, *this}.run();
    }
  }

 private:
  /// What a step costs, beside one that finds only distances.
  static constexpr std::size_t weight = T::stride > T::block || channel != Channel::none ? 4 : 1;

  /// Sorting a point costs about two steps on a pack. A short program saves more than that only
  /// on many points within the scene, or on so few that they would waste most of a pack.
  [[nodiscard]] bool sorting_pays() const {
    const std::size_t steps = cells_.whole_work() * weight;
    const std::size_t steps_a_point = steps / T::width;
    if (cells_.roots().empty() || steps_a_point <= 2 || points_.empty()) {
      return false;
    }
    if (steps_a_point > 32 || steps > 128 * points_.size()) {
      return true;
    }
    if (points_.size() * steps_a_point < 2048 * T::width) {
      return false;
    }
    constexpr std::size_t samples = 16;
    std::size_t inside = 0;
    for (std::size_t i = 0; i < samples; ++i) {
      inside += cells_.roots()[0].cube.contains(points_[points_.size() / samples * i]) ? 1U : 0U;
    }
    return steps_a_point > 8 || inside > samples / 2;
  }

  void run(StepList list, std::span<const std::uint32_t> indices) override {
    const auto point = [from = &points_[first_], indices](std::size_t i) {
      return from[indices[i]];
    };
    runner_.run(list, 0, indices.size(), point,
                [write = write_, first = first_, indices](std::size_t i, auto result) {
                  write(first + indices[i], result);
                });
  }

  Runner<T, channel> runner_;
  Octree<Keeps::values>& cells_;
  std::span<const glm::vec3> points_;
  Write write_;
  std::size_t first_ = 0;  ///< of the points being sorted
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

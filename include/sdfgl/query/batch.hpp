#pragma once

#include <sdfgl/query/cells.hpp>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// Sorts scattered points by cell, so that each group can share a short list and fill its packs.
/// Smaller cells have shorter lists but emptier packs; a model of the cost picks between them.
class Sorter {
 public:
  /// Runs a list on the points with these indices.
  struct Sink {
    virtual void run(StepList list, std::span<const std::uint32_t> indices) = 0;

   protected:
    ~Sink() = default;
  };

  /// What one step costs for one pack, in units of a step on plain distances.
  using Weight = std::size_t;

  /// Whether sorting, which costs about as much as two steps on a pack for each point, can pay.
  static bool pays(const Cells& cells, Weight weight) {
    return !cells.roots().empty() && cells.whole().size() * weight > 2 * Pack::width;
  }

  /// How many points to sort at once: more fill the cells better, and fewer fit the CPU's cache.
  static std::size_t chunk_size(const Cells& cells) {
    return glm::clamp<std::size_t>(256 * cells.whole().size(), 1U << 16U, 1U << 20U);
  }

  Sorter(Cells& cells, std::span<const glm::vec3> points, Weight weight, Sink& sink)
      : cells_(cells),
        points_(points),
        weight_(weight),
        sink_(sink),
        order_(memory_->room_for(3 * points.size() + offset_count)),
        spare_(order_ + points.size()),
        keys_(spare_ + points.size()),
        free_offsets_(keys_ + points.size()) {}

  void run() {
    Range rest{0, static_cast<std::uint32_t>(points_.size())};
    for (const Cells::Place& root : cells_.roots()) {
      rest = sort(root, rest, outer_levels);
    }
    give(cells_.whole(), rest);
  }

 private:
  /// Levels of the octree that one counting sort covers: the first, and any within it.
  static constexpr unsigned outer_levels = 5;
  static constexpr unsigned inner_levels = 3;
  static constexpr std::size_t offset_count =
      (1U << 3 * outer_levels) + 2 + (Cells::max_depth + 1) * ((1U << 3 * inner_levels) + 2);

  /// Positions in `order_`.
  struct Range {
    std::uint32_t first, last;
    [[nodiscard]] std::uint32_t size() const { return last - first; }
  };

  [[nodiscard]] std::size_t work(std::size_t count) const {
    return (count + Pack::width - 1) / Pack::width * weight_;
  }

  [[nodiscard]] std::size_t cost(StepList list, std::size_t count) const {
    constexpr std::size_t overhead = 2;
    return count == 0 ? 0 : list.size() * (overhead + work(count));
  }

  void give(StepList list, Range range) {
    if (range.size() > 0) {
      sink_.run(list, {order_ + range.first, range.size()});
    }
  }

  /// Puts two zeros between each two of five bits.
  static std::uint32_t spread(std::uint32_t x) {
    x = (x | x << 8U) & 0x100fU;
    x = (x | x << 4U) & 0x10c3U;
    return (x | x << 2U) & 0x1249U;
  }

  /// Each point's bin in Z order, or the number of bins if it is outside the cube or NaN.
  template <class Index>
  void find_keys(const Cube& cube, unsigned levels, std::uint32_t* __restrict keys,
                 std::size_t count, const Index& index) const {
    const auto side = static_cast<float>(1U << levels);
    const float scale = side / (2 * cube.half);
    const auto along = [side, scale](float x, float center) {
      const float at = (x - center) * scale + side / 2;
      const float within = at >= 0 ? at : side;
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(within < side ? within : side));
    };
    const glm::vec3 center = cube.center;
    const glm::vec3* points = points_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t x = along(points[index(i)].x, center.x);
      const std::uint32_t y = along(points[index(i)].y, center.y);
      const std::uint32_t z = along(points[index(i)].z, center.z);
      const std::uint32_t key = spread(x) | spread(y) << 1U | spread(z) << 2U;
      keys[i] = (x | y | z) >> levels == 0 ? key : 1U << 3 * levels;
    }
  }

  /// Deals with the points that are in `place`, and returns the others.
  Range sort(const Cells::Place& place, Range range, unsigned most_levels) {
    if (range.size() == 0) {
      return range;
    }
    unsigned levels = 1;
    const std::size_t most_bins =
        glm::min<std::size_t>(range.size() / 2, 16 * place.cell->list.size());
    while (levels < most_levels && 8U << 3 * levels <= most_bins) {
      ++levels;
    }
    const std::uint32_t bins = 1U << 3 * levels;
    std::uint32_t* offsets = std::exchange(free_offsets_, free_offsets_ + bins + 2);
    std::fill_n(offsets, bins + 2, 0U);

    const auto counting_sort = [&, keys = keys_, order = order_,
                                count = range.size()](const auto& index) {
      find_keys(place.cube, levels, keys, count, index);
      for (std::size_t i = 0; i < count; ++i) {
        ++offsets[keys[i] + 1];
      }
      for (std::uint32_t bin = 0, start = range.first; bin <= bins; ++bin) {
        start += std::exchange(offsets[bin + 1], start);
      }
      for (std::size_t i = 0; i < count; ++i) {
        order[offsets[keys[i] + 1]++] = static_cast<std::uint32_t>(index(i));
      }
      offsets[0] = range.first;
    };
    if (std::exchange(ordered_, true)) {
      std::copy_n(order_ + range.first, range.size(), spare_);
      counting_sort([from = spare_](std::size_t i) { return from[i]; });
    } else {
      counting_sort([](std::size_t i) { return i; });
    }
    visit(place, offsets, bins);
    free_offsets_ = offsets;
    return {offsets[bins], range.last};
  }

  /// Deals with the points of a cell, which fill the `bins` bins that start at `offsets`.
  void visit(const Cells::Place& place, const std::uint32_t* offsets, std::size_t bins) {
    const Range range{offsets[0], offsets[bins]};
    if (range.size() == 0) {
      return;
    }
    const StepList list = place.cell->list;
    const bool crowded = range.size() >= 4 * Pack::width;
    const auto pay = static_cast<std::uint32_t>(work(range.size()));
    Cells::Cell* parts = crowded ? cells_.parts_of(place, pay) : nullptr;
    if (parts != nullptr && bins == 1 && range.size() * 4 < cost(list, range.size())) {
      return give(list, sort(place, range, inner_levels));
    }
    if (parts != nullptr && bins > 1) {
      const std::size_t each = bins / 8;
      std::size_t split_cost = 0;
      for (std::size_t i = 0; i < 8; ++i) {
        split_cost += cost(parts[i].list, offsets[(i + 1) * each] - offsets[i * each]);
      }
      // Large cells prune little, and their gain comes only further down.
      if (split_cost < cost(list, range.size()) || range.size() >= 16 * Pack::width) {
        for (unsigned i = 0; i < 8; ++i) {
          visit({parts + i, place.cube.part(i)}, offsets + i * each, each);
        }
        return;
      }
    }
    if (!run_apart(place, range)) {
      give(list, range);
    }
  }

  /// A few points under a long list do better alone, each in the smallest cell that there is.
  bool run_apart(const Cells::Place& place, Range range) {
    const std::size_t together = cost(place.cell->list, range.size());
    if (together < range.size() * Cells::short_list * 4) {
      return false;
    }
    const auto list_at = [&](std::uint32_t at, std::uint32_t pay) {
      return cells_.locate(place, points_[order_[at]], pay).cell->list;
    };
    if (range.size() * cost(list_at(range.first, range.size()), 1) >= together) {
      return false;
    }
    for (std::uint32_t at = range.first; at < range.last; ++at) {
      give(list_at(at, 1), {at, at + 1});
    }
    return true;
  }

  Cells& cells_;
  std::span<const glm::vec3> points_;
  Weight weight_;
  Sink& sink_;
  ThreadSpare<Buffer<std::uint32_t>> memory_;
  std::uint32_t *order_, *spare_, *keys_, *free_offsets_;
  bool ordered_ = false;  ///< until the first sort, `order_` is not filled in
};

/// Calls `write(i, result)` once for each of the points, in any order.
template <Scalar T, Channel channel, class Write>
void run_batch(const Program& program, Cells& cells, std::span<const glm::vec3> points,
               const Write& write) {
  using Out = Result<T, channel>;
  Runner<T, channel> runner{program};
  constexpr Sorter::Weight weight = T::stride > T::block || channel != Channel::none ? 4 : 1;
  if (!Sorter::pays(cells, weight)) {
    const auto point = [from = points.data()](std::size_t i) -> const glm::vec3& {
      return from[i];
    };
    return runner.run(cells.whole(), points.size(), point, write);
  }

  struct Sink final : Sorter::Sink {
    Runner<T, channel>& runner;
    const Write& write;
    const glm::vec3* points;
    std::size_t first = 0;

    Sink(Runner<T, channel>& r, const Write& w, const glm::vec3* p)
        : runner(r), write(w), points(p) {}
    void run(StepList list, std::span<const std::uint32_t> indices) override {
      runner.run(
          list, indices.size(),
          [from = points + first, indices](std::size_t i) -> const glm::vec3& {
            return from[indices[i]];
          },
          [&, indices, base = first](std::size_t i, Out out) { write(base + indices[i], out); });
    }
  } sink{runner, write, points.data()};

  const std::size_t chunks = 1 + points.size() / Sorter::chunk_size(cells);
  const std::size_t chunk = (points.size() + chunks - 1) / chunks;
  for (; sink.first < points.size(); sink.first += chunk) {
    const std::size_t count = glm::min(chunk, points.size() - sink.first);
    Sorter{cells, points.subspan(sink.first, count), weight, sink}.run();
  }
}

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

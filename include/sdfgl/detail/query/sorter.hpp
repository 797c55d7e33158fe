#pragma once

#include <sdfgl/detail/query/octree.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Runs a list on the points with these indices.
struct GroupRunner {
  virtual void run(StepList list, std::span<const std::uint32_t> indices) = 0;

 protected:
  ~GroupRunner() = default;
};

/// Sorts scattered points by cell, so that each group can share a short list and fill its packs.
/// Smaller cells have shorter lists but emptier packs, and a model of the cost picks between them.
/// Its unit is one step on one pack of distances.
template <Scalar T>
class Sorter {
 public:
  using Values = Octree<Keeps::values>;

  /// A step on one pack of this query costs `weight` units.
  Sorter(Values& cells, std::span<const glm::vec3> points, std::size_t weight, GroupRunner& runner)
      : cells_(cells),
        points_(points),
        weight_(weight),
        runner_(runner),
        order_(memory_->room_for(3 * points.size() + offset_count)),
        spare_(order_ + points.size()),
        keys_(spare_ + points.size()),
        free_offsets_(keys_ + points.size()) {}

  void run() {
    Range rest{0, static_cast<std::uint32_t>(points_.size())};
    for (const Octant& root : cells_.roots()) {
      rest = rest.size() > 0 ? sort(root, rest, outer_levels) : rest;
    }
    give(cells_.whole(), rest);
  }

 private:
  /// Levels of the octree that one counting sort covers: the first, and any within it.
  static constexpr unsigned outer_levels = 5;
  static constexpr unsigned inner_levels = 3;
  static constexpr std::size_t offset_count =
      (1U << 3 * outer_levels) + 2 + (Values::max_depth + 1) * ((1U << 3 * inner_levels) + 2);

  static constexpr std::size_t step_overhead = 3;
  static constexpr std::size_t sorting_cost = 4;  ///< for each point
  /// About the least that a point costs when it runs alone in a large tree.
  static constexpr std::size_t lone_cost = 256;
  /// Fewer points than this would leave the packs of a cell's parts almost empty.
  static constexpr std::size_t crowd = 4 * T::width;

  /// Positions in `order_`.
  struct Range {
    std::uint32_t first, last;
    [[nodiscard]] std::uint32_t size() const { return last - first; }
  };

  /// The bins that a cell covers. They are in Z order, so each part has an eighth of them.
  struct Bins {
    const std::uint32_t* starts;
    std::size_t count;
    [[nodiscard]] Range range() const { return {starts[0], starts[count]}; }
    [[nodiscard]] Bins part(std::size_t i) const { return {starts + i * (count / 8), count / 8}; }
  };

  [[nodiscard]] std::size_t work(std::size_t count) const {
    return (count + T::width - 1) / T::width * weight_;
  }

  [[nodiscard]] std::size_t cost(const Cell& cell, std::size_t count) const {
    return count == 0 ? 0 : std::size_t{cell.work} * (step_overhead + work(count));
  }

  void give(StepList list, Range range) {
    if (range.size() > 0) {
      runner_.run(list, {order_ + range.first, range.size()});
    }
  }

  /// Puts two zeros between each two of five bits.
  static std::uint32_t spread(std::uint32_t x) {
    x = (x | x << 8U) & 0x100fU;
    x = (x | x << 4U) & 0x10c3U;
    return (x | x << 2U) & 0x1249U;
  }

  /// Each point's bin, or the number of bins if it is outside the cube or NaN.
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

  /// A counting sort of the points `index(0)`, `index(1)`, ... into `range`.
  template <class Index>
  void fill_bins(const Cube& cube, unsigned levels, Range range, std::uint32_t* __restrict starts,
                 const Index& index) {
    const std::size_t count = range.size();
    const std::uint32_t bins = 1U << 3 * levels;
    find_keys(cube, levels, keys_, count, index);
    // Each counter ends as the start of the next bin.
    std::uint32_t* counters = starts + 1;
    starts[0] = range.first;
    std::fill_n(counters, bins + 1, 0U);
    for (std::size_t i = 0; i < count; ++i) {
      ++counters[keys_[i]];
    }
    for (std::uint32_t bin = 0, start = range.first; bin <= bins; ++bin) {
      start += std::exchange(counters[bin], start);
    }
    for (std::size_t i = 0; i < count; ++i) {
      order_[counters[keys_[i]]++] = static_cast<std::uint32_t>(index(i));
    }
  }

  /// Deals with the points that are in `place`, and returns the others.
  Range sort(const Octant& place, Range range, unsigned most_levels) {
    const std::size_t most_bins =
        glm::min<std::size_t>(range.size() / 2, 16 * std::size_t{place.cell->work});
    unsigned levels = 1;
    while (levels < most_levels && 8U << 3 * levels <= most_bins) {
      ++levels;
    }
    std::uint32_t* starts = free_offsets_;
    const Bins bins{starts, 1U << 3 * levels};
    if (std::exchange(ordered_, true)) {
      std::copy_n(order_ + range.first, range.size(), spare_);
      fill_bins(place.cube, levels, range, starts,
                [from = spare_](std::size_t i) { return from[i]; });
    } else {
      fill_bins(place.cube, levels, range, starts, [](std::size_t i) { return i; });
    }
    free_offsets_ += bins.count + 2;
    pay(place, bins);
    visit(place, bins);
    free_offsets_ = starts;
    return {bins.range().last, range.last};
  }

  /// Lets each crowded cell split, if its points' work pays for that.
  void pay(const Octant& place, Bins bins) {
    const std::size_t count = bins.range().size();
    const bool worth = count >= crowd && (bins.count > 1 || cost_sorted_again(*place.cell, count) <
                                                                cost(*place.cell, count));
    Cell* parts = worth ? cells_.parts_of(place, work(count)) : nullptr;
    for (unsigned i = 0; i < 8 && parts != nullptr && bins.count > 1; ++i) {
      pay({parts + i, place.cube.part(i)}, bins.part(i));
    }
  }

  /// A guess for a cell that is only one bin: eight lists, each half as long.
  [[nodiscard]] std::size_t cost_sorted_again(const Cell& cell, std::size_t count) const {
    return sorting_cost * count + cost(cell, count) / 2 + 4 * cost(cell, 1);
  }

  /// The least that a cell's points can cost in its parts.
  [[nodiscard]] std::size_t cost_in_parts(const Cell& cell, Bins bins) const {
    const std::size_t count = bins.range().size();
    const Cell* parts = count >= crowd ? cell.parts.load(std::memory_order_acquire) : nullptr;
    if (parts == nullptr) {
      return cost(cell, count);
    }
    if (bins.count == 1) {
      return cost_sorted_again(cell, count);
    }
    std::size_t sum = 0;
    for (std::size_t i = 0; i < 8; ++i) {
      const Bins own = bins.part(i);
      sum += glm::min(cost(parts[i], own.range().size()), cost_in_parts(parts[i], own));
    }
    return sum;
  }

  void visit(const Octant& place, Bins bins) {
    const Cell& cell = *place.cell;
    const Range range = bins.range();
    if (cost_in_parts(cell, bins) >= cost(cell, range.size())) {
      run_here(place, range);
    } else if (bins.count == 1) {
      give(cell.list, sort(place, range, inner_levels));
    } else {
      Cell* parts = cell.parts.load(std::memory_order_acquire);
      for (unsigned i = 0; i < 8; ++i) {
        visit({parts + i, place.cube.part(i)}, bins.part(i));
      }
    }
  }

  /// A few points under a long list may do better alone, each in the smallest cell that there is.
  void run_here(const Octant& place, Range range) {
    const std::size_t together = cost(*place.cell, range.size());
    if (together <= range.size() * lone_cost) {
      return give(place.cell->list, range);
    }
    const auto smallest = [&](std::uint32_t at, std::size_t payment) {
      return cells_.locate(place, points_[order_[at]], payment);
    };
    std::size_t apart = 0;
    for (std::uint32_t at = range.first; at < range.last && apart < together; ++at) {
      apart += cost(*smallest(at, 0).cell, 1);
    }
    if (apart < together) {
      for (std::uint32_t at = range.first; at < range.last; ++at) {
        give(smallest(at, work(1)).cell->list, {at, at + 1});
      }
    } else {
      // Put a share of this work toward making that true for later batches.
      const Octant one = smallest(range.first, 0);
      cells_.parts_of(one, together / cost(*one.cell, 1));
      give(place.cell->list, range);
    }
  }

  Values& cells_;
  std::span<const glm::vec3> points_;
  std::size_t weight_;
  GroupRunner& runner_;
  ThreadSpare<Buffer<std::uint32_t>> memory_;
  std::uint32_t *order_, *spare_, *keys_, *free_offsets_;
  bool ordered_ = false;  ///< until the first sort, `order_` is not filled in
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

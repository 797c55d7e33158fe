#pragma once

// The one way down through space. A shader's cells, an Evaluator's octrees, ranges and grids all
// split a box into parts, and prune the box's list for each.

#include <sdfgl/detail/prune/pruner.hpp>

#include <memory>

namespace sdfgl::detail {

/// Use one on each thread.
class Subdivider {
  struct Level {
    CellRanges ranges;
    PrunedList pruned;
  };

 public:
  /// `store` gets the steps that narrowing makes, and must outlive the lists that use them.
  Subdivider(const StackDepth& depth, Purpose purpose, StepStore& store)
      : depth_(depth), pruner_(purpose, store) {}

  /// The measured parts of one box. While it lives, any of them may be split in turn.
  class Split {
   public:
    Split(const Split&) = delete;
    Split& operator=(const Split&) = delete;
    ~Split() { --owner_.depth_now_; }

    [[nodiscard]] std::size_t size() const { return level_.ranges.cell_count(); }
    [[nodiscard]] glm::vec3 center(std::size_t part) const { return level_.ranges.center(part); }

    /// Holds the list's values in a part. If the list was pruned for a band, it tells only which
    /// side of the band they are on.
    [[nodiscard]] Interval range(std::size_t part) const {
      return level_.ranges.range(level_.ranges.list().size() - 1, part);
    }

    /// A part's list for `band`, to be split further. It lasts until the next list of this split.
    const PrunedList& list(std::size_t part, Interval band) const {
      owner_.pruner_.prune(level_.ranges, part, band, Lines::keep, level_.pruned);
      return level_.pruned;
    }

    /// The same for all of the part's values: none is outside its range.
    const PrunedList& exact_list(std::size_t part) const { return list(part, range(part)); }

    /// A list that is fit to run. It is null if that shows the part to be above the band.
    const PrunedList* finished_list(std::size_t part, Interval band,
                                    Lines lines = Lines::keep) const {
      PrunedList& pruned = level_.pruned;
      owner_.pruner_.prune(level_.ranges, part, band, lines, pruned);
      if (!pruned.unfinished) {
        return &pruned;
      }
      if (lines == Lines::apply && pruned.has_lines) {
        list(part, band);  // lines cannot be pruned again
      }
      // This recurses once for each repetition within another.
      const glm::vec3 middle = center(part);
      const Split again = owner_.split(pruned.steps, {&middle, 1}, half_);
      const PrunedList* inner =
          again.range(0).low > band.high ? nullptr : again.finished_list(0, band, lines);
      return inner != nullptr ? &(pruned = *inner) : nullptr;
    }

   private:
    friend class Subdivider;
    Split(Subdivider& owner, Level& level, glm::vec3 half)
        : owner_(owner), level_(level), half_(half) {}

    Subdivider& owner_;
    Level& level_;
    glm::vec3 half_;
  };

  /// Up to `block_size` parts of one size. `list` must hold in them, and outlive the split.
  Split split(StepList list, std::span<const glm::vec3> centers, glm::vec3 half) {
    if (depth_now_ == levels_.size()) {
      levels_.push_back(std::make_unique<Level>(Level{CellRanges{depth_}, {}}));
    }
    Level& level = *levels_[depth_now_];
    level.ranges.measure(list, centers, half);
    ++depth_now_;
    return {*this, level, half};
  }

  /// `side` equal parts along each axis, with x running fastest. Each is `margin` wider all round.
  Split split(StepList list, glm::vec3 center, glm::vec3 half, int side, float margin = 0) {
    std::array<glm::vec3, 64> centers;  // NOLINT(*-member-init): written before it is read
    const glm::vec3 part = half / static_cast<float>(side);
    std::size_t count = 0;
    for (int z = 1 - side; z < side; z += 2) {
      for (int y = 1 - side; y < side; y += 2) {
        for (int x = 1 - side; x < side; x += 2) {
          centers[count++] = center + part * glm::vec3(x, y, z);
        }
      }
    }
    return split(list, {centers.data(), count}, part + margin);
  }

 private:
  StackDepth depth_;
  Pruner pruner_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::size_t depth_now_ = 0;
};

}  // namespace sdfgl::detail

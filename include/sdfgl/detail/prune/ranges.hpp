#pragma once

// Lipschitz pruning (Barbier et al., 2025) starts here: run a list at a cell's centre, and widen
// each value by how much it can change across the cell.

#include <sdfgl/detail/analysis/lipschitz.hpp>
#include <sdfgl/detail/program/machine.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The subtree that ends at one place in a list, packed together for the cache.
struct Subtree {
  std::uint32_t first = 0;  ///< where it begins
  float slope = 1;          ///< its Lipschitz bound, for each unit that the cell's point moves
  float width = 0;          ///< of a blend
  float carry = 0;
  Action action = Action::leaf;
  Blend::Type type = Blend::Type::other;
  bool swapped = false;
  bool mottled = false;
  bool mixes = false;  ///< its coat depends on values below the surface
  bool coated_body = false;
  bool narrows = false;
  bool steep = false;  ///< a leaf with a Lipschitz bound of its own
  bool torn = false;   ///< a scope whose warp may tear space, so that nothing in it was measured
  bool loose = false;  ///< its slope alone gives poor bounds, or none

  [[nodiscard]] bool plain_leaf() const { return action == Action::leaf && !narrows && !steep; }
};

/// Bounds the value after each step of a list, over several cells at once.
class CellRanges {
 public:
  explicit CellRanges(const StackDepth& depth)
      : depth_(depth), memory_(Machine<Pack>::memory_needed(depth)) {}

  /// Runs `list` for up to `block_size` boxes of one size. The list must outlive the questions that
  /// follow.
  void measure(StepList list, std::span<const glm::vec3> centers, glm::vec3 half) {
    list_ = list;
    centers_.assign(centers.begin(), centers.end());
    const std::size_t count = centers.size();
    const Machine<Pack> machine{depth_, memory_.data()};
    Bounds region;
    for (std::size_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        machine.points()[static_cast<std::size_t>(axis) * block_size + i] = centers[i][axis];
      }
      region = region.merged({centers[i], centers[i]});
    }
    // Rounding moves a value by a little of the point's magnitude.
    const glm::vec3 largest = glm::max(glm::abs(region.min), glm::abs(region.max));
    const float rounding = 4e-7f * (largest.x + largest.y + largest.z);
    half_ = half * 1.0001f + rounding;
    radius_ = glm::length(half) * 1.0001f + rounding;

    values_.resize(glm::max(values_.size(), list.size() * count));
    machine.run(
        list.size(), [list](std::size_t i) -> const Step& { return *list[i]; }, count,
        [&](std::size_t i, const float* top) { std::copy_n(top, count, &values_[i * count]); });
    summarise({region.min - half_, region.max + half_});
    if (subtrees_[list.size() - 1].loose) {
      tighten();
    }
  }

  [[nodiscard]] std::size_t cell_count() const { return centers_.size(); }
  [[nodiscard]] glm::vec3 center(std::size_t cell) const { return centers_[cell]; }
  [[nodiscard]] Bounds box(std::size_t cell) const { return Bounds::around(centers_[cell], half_); }
  [[nodiscard]] StepList list() const { return list_; }
  [[nodiscard]] const Subtree& subtree(std::size_t at) const { return subtrees_[at]; }

  /// The values of the subtree that ends at `at`. If the list was pruned for a band, they hold only
  /// for which side of the band they are on.
  [[nodiscard]] Interval range(std::size_t at, std::size_t cell) const {
    return subtrees_[at].loose ? tight_[at * cell_count() + cell] : by_slope(at, cell);
  }

 private:
  struct Scope {
    Bounds region;
    float stretch;  ///< of the cell's point, on its way into this scope
    std::uint32_t enter;
  };

  [[nodiscard]] Interval by_slope(std::size_t at, std::size_t cell) const {
    const float value = values_[at * cell_count() + cell];
    const float spread = subtrees_[at].slope * radius_;
    return {value - spread, value + spread};
  }

  void summarise(const Bounds& region) {
    subtrees_.resize(glm::max(subtrees_.size(), list_.size()));
    scopes_.assign(1, {region, 1.0f, 0});
    for (std::uint32_t at = 0; at < list_.size(); ++at) {
      const Step& step = *list_[at];
      if (step.opens()) {
        at = open(step, at);
      } else {
        subtrees_[at] = step.action == Action::leaf ? leaf(step, at)
                        : step.takes_two()          ? pair(step, at)
                                                    : modifier(step, at);
      }
    }
  }

  [[nodiscard]] Subtree leaf(const Step& step, std::uint32_t at) const {
    const Scope& scope = scopes_.back();
    Subtree own{at, step.stretch * scope.stretch};
    own.slope *= step.kind->steep ? step.record->lipschitz(step.own_region(scope.region)) : 1;
    own.narrows = step.kind->narrows;
    own.steep = step.kind->steep;
    own.loose = step.record->stands_in;
    return own;
  }

  [[nodiscard]] Subtree pair(const Step& step, std::uint32_t at) const {
    const Subtree& second = subtrees_[at - 1];
    const Subtree& first = subtrees_[second.first - 1];
    const Blend blend = step.blend();
    Subtree own{first.first, glm::max(first.slope, second.slope),
                blend.width, blend.carry,
                step.action, blend.type,
                step.swapped};
    own.loose = first.loose || second.loose;
    if (step.action == Action::combine) {
      own.slope *= step.kind->steep ? step.record->lipschitz(Bounds::everywhere()) : 1;
      own.mottled = step.record->mottled;
      own.mixes =
          own.mottled && (blend.type != Blend::Type::cut || step.record->children[1]->coated());
      own.coated_body = step.record->coated() && step.record->children[0]->coated();
    } else {
      own.mixes = own.mottled = first.mottled || second.mottled;
    }
    return own;
  }

  Subtree modifier(const Step& step, std::uint32_t at) {
    const Subtree& child = subtrees_[at - 1];
    Subtree own{child.first, child.slope, 0, 0, step.action};
    own.loose = child.loose;
    own.mottled = child.mottled;
    own.mixes = child.mixes || (own.mottled && step.closes());
    own.narrows = step.kind != nullptr && step.kind->narrows;
    if (step.closes()) {
      own.first = scopes_.back().enter;
      if (step.action == Action::leave) {
        // The enter noted the scope's own factor, and the child's is at least 1.
        own.slope = glm::max(own.slope / scopes_.back().stretch, 1.0f) * subtrees_[own.first].slope;
        own.loose = own.loose || step.kind->steep;
      }
      scopes_.pop_back();
    } else if (step.kind != nullptr && step.kind->steep) {
      own.slope *= step.record->lipschitz(Bounds::everywhere());
    } else if (step.is_line()) {
      own.slope *= std::abs(step.line().scale);
    }
    return own;
  }

  /// Opens a scope, or passes over it if its warp may tear space. Returns the last place done.
  std::uint32_t open(const Step& step, std::uint32_t at) {
    const Bounds region = step.own_region(scopes_.back().region);
    const float outer = step.stretch * scopes_.back().stretch;
    subtrees_[at] = {at, outer, 0, 0, step.action};
    if (step.action == Action::place) {
      scopes_.push_back({region, outer, at});
      return at;
    }
    const Record& node = *step.record;
    // In a vast cell a twist is as good as a tear, and its slopes would overflow.
    const float stretch = step.loops() ? infinity : node.stretch(region);
    if (is_finite(stretch) && stretch < 1e4f && outer * stretch < 1e20f) {
      subtrees_[at].slope *= node.lipschitz(region);
      scopes_.push_back({node.child_region(region), outer * glm::max(stretch, 1e-12f), at});
      return at;
    }
    const auto last = static_cast<std::uint32_t>(closer_of(list_, at));
    std::fill(&subtrees_[at + 1], &subtrees_[last], Subtree{});
    Subtree& own = subtrees_[last];
    own = {at, outer * (node.steep ? lipschitz_of(node, region) : 1), 0, 0, Action::leave};
    own.torn = true;
    own.narrows = step.kind->narrows;
    own.mixes = own.mottled = node.mottled;
    own.loose = node.steep || node.stands_in;
    return last;
  }

  /// Works out the ranges of loose subtrees from their children's.
  void tighten() {
    tight_.resize(glm::max(tight_.size(), list_.size() * cell_count()));
    int depth = 0;
    for (std::size_t at = 0; at < list_.size(); ++at) {
      const Step& step = *list_[at];
      depth += step.opens() ? 1 : step.closes() ? -1 : 0;
      if (!subtrees_[at].loose) {
        continue;
      }
      Interval* out = &tight_[at * cell_count()];
      // An instance's box tells only where the instance is not, and how deep it can be.
      const bool has_box = step.record != nullptr && step.record->stands_in;
      const bool whole = subtrees_[at].torn || step.action == Action::leaf;
      for (std::size_t cell = 0; cell < cell_count(); ++cell) {
        const Interval plain = by_slope(at, cell);
        const Interval inner = whole ? Interval{} : from_children(step, at, cell);
        out[cell] =
            whole && has_box
                ? Interval{plain.low > 0 || !step.record->steep ? plain.low : -infinity, infinity}
            : has_box || step.record == nullptr
                ? inner
                : Interval{glm::max(plain.low, inner.low), glm::min(plain.high, inner.high)};
      }
      if (depth == 0 && step.action == Action::leave && step.record->steep && !has_box) {
        raise_outside(*list_[subtrees_[at].first], out);
      }
    }
  }

  [[nodiscard]] Interval from_children(const Step& step, std::size_t at, std::size_t cell) const {
    const Interval child = range(at - 1, cell);
    if (step.takes_two()) {
      const Interval other = range(subtrees_[at - 1].first - 1, cell);
      return step.swapped ? step.blend().range(child, other) : step.blend().range(other, child);
    }
    if (step.is_line()) {
      const auto [scale, shift] = step.line();
      const Interval same = scale < 0 ? child.negated() : child;
      return {std::abs(scale) * same.low + shift, std::abs(scale) * same.high + shift};
    }
    if (step.kind == nullptr || !step.kind->has(Stage::finish)) {
      return child;
    }
    const float level = child.low - lift_of(*step.record, child.low);
    return is_finite(level) && lift_of(*step.record, level) <= 1.0001f * (child.low - level)
               ? Interval{level - 1e-4f * std::abs(child.low - level), infinity}
               : Interval{};
  }

  /// A twist is ever steeper away from its axis, so there its slope says nothing. Its extent does.
  void raise_outside(const Step& enter, Interval* ranges) {
    if (enter.record->size > 256 || enter.record->dimension != 3) {
      return;  // a large subtree is slow to walk, and there cannot be many
    }
    const float radius = radius_ * enter.stretch;
    const Bounds around = finder_.find(*enter.record, 0.5f * radius).box.grown(radius);
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      if (!around.contains(enter.own_region({centers_[cell], centers_[cell]}).min)) {
        ranges[cell].low = glm::max(ranges[cell].low, 0.5f * radius);
      }
    }
  }

  StackDepth depth_;
  std::vector<float> memory_;
  StepList list_;
  std::vector<glm::vec3> centers_;
  glm::vec3 half_{0.0f};
  float radius_ = 0;
  std::vector<float> values_;    ///< by place in the list, then by cell
  std::vector<Interval> tight_;  ///< likewise, for loose subtrees
  std::vector<Subtree> subtrees_;
  std::vector<Scope> scopes_;
  ExtentFinder finder_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

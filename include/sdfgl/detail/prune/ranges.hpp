#pragma once

#include <sdfgl/detail/analysis/lipschitz.hpp>
#include <sdfgl/detail/program/machine.hpp>
#include <sdfgl/detail/prune/step_list.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Bounds the value after each step of a list, over several cells at once.
class CellRanges {
 public:
  /// Unless `exact`, a band leaves out the faint pull of links far back in a chain of blends.
  explicit CellRanges(const Program& program, bool exact = false)
      : program_(program), exact_(exact), memory_(Machine<Pack>::memory_needed(program)) {}

  /// Runs `list` for up to `block_size` balls of one radius. The list must outlive the questions
  /// that follow.
  void measure(std::span<const StepId> list, std::span<const glm::vec3> centers, float radius) {
    list_ = list;
    stride_ = centers.size();
    const Machine<Pack> machine{program_, memory_.data()};
    Bounds region;
    for (std::size_t i = 0; i < stride_; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        machine.points()[static_cast<std::size_t>(axis) * block_size + i] = centers[i][axis];
      }
      region = region.merged({centers[i], centers[i]});
    }
    // Rounding moves a value by a little of the point's magnitude.
    const glm::vec3 largest = glm::max(glm::abs(region.min), glm::abs(region.max));
    radius_ = radius * 1.0001f + 4e-7f * (largest.x + largest.y + largest.z);
    values_.resize(glm::max(values_.size(), list.size() * stride_));
    machine.run(
        list.size(), [&](std::size_t i) -> const Step& { return step_of(program_, list[i]); },
        stride_,
        [&](std::size_t i, const float* top) { std::copy_n(top, stride_, &values_[i * stride_]); });
    analyse(region.grown(radius_));
    floors_.clear();
    if (warped_steeply_) {
      find_floors(centers);
    }
  }

  /// The list's values over a cell. If it was pruned for a band, they hold only for which side of
  /// the band they are on.
  [[nodiscard]] Interval range(std::size_t cell) const { return range_at(list_.size() - 1, cell); }

 protected:
  /// What pruning needs of a place in the list, packed together for the cache.
  struct Facts {
    std::uint32_t first = 0;  ///< where the subtree that ends here begins
    float slope = 1;          ///< its Lipschitz bound, for each unit that the cell's point moves
    float width = 0;
    float carry = 0;
    Action action = Action::leaf;  ///< `leaf` also for a subtree that must be kept whole
    Blend::Type type = Blend::Type::other;
    bool swapped = false;
    bool mottled = false;
    bool coated_body = false;
  };

  [[nodiscard]] Interval range_at(std::size_t at, std::size_t cell) const {
    const float value = values_[at * stride_ + cell];
    const float spread = facts_[at].slope * radius_;
    const float low = value - spread;
    return {floors_.empty() ? low : glm::max(low, floors_[at * stride_ + cell]), value + spread};
  }

  [[nodiscard]] std::span<const StepId> list() const { return list_; }
  [[nodiscard]] const Facts& facts_at(std::size_t at) const { return facts_[at]; }
  [[nodiscard]] const Step& step_at(std::size_t at) const { return step_of(program_, list_[at]); }

 private:
  struct Scope {
    Bounds region;
    float stretch;  ///< of the cell's point, on its way into this scope
    std::uint32_t enter;
  };

  static Bounds own_region(const Step& step, const Bounds& region) {
    return step.frame != nullptr ? region.transformed(from_numbers<glm::mat4>(step.frame)) : region;
  }

  void analyse(const Bounds& region) {
    facts_.resize(glm::max(facts_.size(), list_.size()));
    scopes_.assign(1, {region, 1.0f, 0});
    warped_steeply_ = false;
    for (std::uint32_t i = 0; i < list_.size(); ++i) {
      const Step& step = step_at(i);
      if (step.action == Action::enter) {
        i = enter(step, i);
        continue;
      }
      Facts facts{i, step.stretch * scopes_.back().stretch, 0, 0, step.action};
      if (step.action == Action::leaf) {
        facts.slope *=
            step.kind->steep ? step.record->lipschitz(own_region(step, scopes_.back().region)) : 1;
        facts_[i] = facts;
        continue;
      }
      facts.first = facts_[i - 1].first;
      facts.slope = facts_[i - 1].slope;
      if (step.action == Action::combine) {
        facts.slope = glm::max(facts.slope, facts_[facts.first - 1].slope);
        facts.first = facts_[facts.first - 1].first;
        facts.width = step.record->blend.width;
        facts.carry = exact_ ? infinity : step.record->blend.carry;
        facts.type = step.record->blend.type;
        facts.swapped = step.swapped;
        facts.coated_body = step.record->coated() && step.record->children[0]->coated();
      }
      if (step.action == Action::leave) {
        // The enter noted the scope's own factor, and the child's is at least 1.
        facts.first = scopes_.back().enter;
        facts.slope =
            glm::max(facts.slope / scopes_.back().stretch, 1.0f) * facts_[facts.first].slope;
        scopes_.pop_back();
      } else if (step.action != Action::negate && step.kind->steep) {
        facts.slope *= step.record->lipschitz(Bounds::everywhere());
      } else if (step.action == Action::adjust && step.kind->linear) {
        facts.slope *= step.record->placement().scale;
      }
      facts.mottled = step.action != Action::negate && step.record->mottled;
      facts_[i] = facts;
    }
  }

  /// Opens a scope, or takes it as one leaf if its warp may tear space. Returns the last place
  /// done.
  std::uint32_t enter(const Step& step, std::uint32_t at) {
    const Record& node = *step.record;
    warped_steeply_ = warped_steeply_ || node.steep;
    const Bounds region = own_region(step, scopes_.back().region);
    const float outer = step.stretch * scopes_.back().stretch;
    const float stretch = step.kind->has(Stage::samples) ? infinity : node.stretch(region);
    if (is_finite(stretch)) {
      facts_[at].slope = outer * node.lipschitz(region);
      scopes_.push_back({node.child_region(region), outer * glm::max(stretch, 1e-12f), at});
      return at;
    }
    const std::uint32_t last = partner(at);
    const float slope = outer * (node.steep ? lipschitz_of(node, region) : 1);
    for (std::uint32_t i = at; i <= last; ++i) {
      facts_[i] = {at, slope};
    }
    return last;
  }

  /// A twist is ever steeper away from its axis, so there its Lipschitz bound says nothing. This
  /// finds lower bounds from extents instead, and carries them up through the combiners.
  void find_floors(std::span<const glm::vec3> centers) {
    floors_.assign(list_.size() * stride_, -infinity);
    for (std::size_t at = 0; at < list_.size(); ++at) {
      const Step& step = step_at(at);
      if (step.action == Action::enter) {
        at = partner(static_cast<std::uint32_t>(at));
        floor_outside(step, centers, &floors_[at * stride_]);
        continue;
      }
      for (std::size_t cell = 0; cell < stride_; ++cell) {
        float& floor = floors_[at * stride_ + cell];
        if (step.action == Action::combine) {
          const float x = range_at(facts_[at - 1].first - 1, cell).low;
          const float y = range_at(at - 1, cell).low;
          floor = step.record->blend.floor(step.swapped ? y : x, step.swapped ? x : y);
        } else if (step.action == Action::adjust && step.kind->linear) {
          const Placement own = step.record->placement();
          floor = own.scale * range_at(at - 1, cell).low + own.shift;
        }
      }
    }
  }

  void floor_outside(const Step& enter, std::span<const glm::vec3> centers, float* floors) {
    if (enter.record->size > 256 || enter.record->dimension != 3) {
      return;  // a large subtree is slow to walk, and there cannot be many
    }
    const float radius = radius_ * enter.stretch;
    const Bounds reach = finder_.find(*enter.record, 0.5f * radius).box.grown(radius);
    for (std::size_t cell = 0; cell < stride_; ++cell) {
      if (!reach.contains(own_region(enter, {centers[cell], centers[cell]}).min)) {
        floors[cell] = 0.5f * radius;
      }
    }
  }

  /// The leave that matches the enter at `at`. An outer cell may have pruned between them.
  [[nodiscard]] std::uint32_t partner(std::uint32_t at) const {
    for (int open = 1; open > 0;) {
      const Action action = step_at(++at).action;
      open += action == Action::enter ? 1 : action == Action::leave ? -1 : 0;
    }
    return at;
  }

  const Program& program_;
  bool exact_;
  std::vector<float> memory_;
  std::span<const StepId> list_;
  std::size_t stride_ = 0;
  float radius_ = 0;
  std::vector<float> values_;  ///< by place in the list, then by cell
  std::vector<float> floors_;  ///< likewise, or empty
  bool warped_steeply_ = false;
  ExtentFinder finder_;
  std::vector<Facts> facts_;
  std::vector<Scope> scopes_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

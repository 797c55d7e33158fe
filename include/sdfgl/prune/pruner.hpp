#pragma once

// Lipschitz pruning (Barbier et al., 2025): run a program at a cell's centre, widen each value by
// how much it can change across the cell, and drop each operand that cannot then matter. Asking
// only for a band of values, such as the surface, also drops operands that would win, but not
// there.

#include <sdfgl/tree/lipschitz.hpp>
#include <sdfgl/tree/machine.hpp>

#include <algorithm>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// An index into a program's steps, or `negate_id`.
using StepId = std::uint32_t;
inline constexpr StepId negate_id = ~StepId{0};
inline constexpr Step negate_step = [] {
  Step step;
  step.action = Action::negate;
  return step;
}();

inline const Step& step_of(const Program& program, StepId id) {
  return id == negate_id ? negate_step : program.steps[id];
}

inline std::vector<StepId> all_steps(const Program& program) {
  std::vector<StepId> ids(program.steps.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = static_cast<StepId>(i);
  }
  return ids;
}

/// Prunes one list of steps for several cells at once. Use one on each thread.
class Pruner {
 public:
  static constexpr std::size_t max_cells = 64;

  /// Unless `exact`, a band leaves out the faint pull of links far back in a chain of blends.
  explicit Pruner(const Program& program, bool exact = false)
      : program_(program), exact_(exact), memory_(Machine<Pack>::memory_needed(program)) {}

  /// Runs `list` for balls of one radius. The list must outlive the questions that follow.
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

  /// Sets `out` to a list with the same value, colour and tag wherever in the cell the value is in
  /// `band`, and on the same side of it elsewhere. The default band changes nothing anywhere.
  /// `slopes`, if not null, gets the Lipschitz bound of the value after each step.
  void prune(std::size_t cell, Interval band, std::vector<StepId>& out,
             std::vector<float>* slopes = nullptr) {
    kept_.clear();
    waiting_.clear();
    Visit visit{static_cast<std::uint32_t>(list_.size() - 1), {band}};
    while (descend(visit, cell) || resume(visit)) {
    }
    out.resize(kept_.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
      const std::uint32_t at = kept_[out.size() - 1 - i];
      out[i] = (at & as_negate) != 0 ? negate_id : list_[at];
    }
    if (slopes != nullptr) {
      slopes->resize(kept_.size());
      for (std::size_t i = 0; i < out.size(); ++i) {
        (*slopes)[i] = facts_[kept_[out.size() - 1 - i] & ~as_negate].slope;
      }
    }
  }

 private:
  static constexpr std::uint32_t as_negate = 1U << 31U;

  /// What the walk needs of a place in the list, packed together for the cache.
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

  struct Visit {
    std::uint32_t at;
    Band band;
    bool only_keep = false;
  };

  struct Scope {
    Bounds region;
    float stretch;  ///< of the cell's point, on its way into this scope
    std::uint32_t enter;
  };

  [[nodiscard]] Interval range_at(std::size_t at, std::size_t cell) const {
    const float value = values_[at * stride_ + cell];
    const float spread = facts_[at].slope * radius_;
    const float low = value - spread;
    return {floors_.empty() ? low : glm::max(low, floors_[at * stride_ + cell]), value + spread};
  }

  static Bounds own_region(const Step& step, const Bounds& region) {
    return step.frame != nullptr ? region.transformed(from_numbers<glm::mat4>(step.frame)) : region;
  }

  void analyse(const Bounds& region) {
    facts_.resize(glm::max(facts_.size(), list_.size()));
    scopes_.assign(1, {region, 1.0f, 0});
    warped_steeply_ = false;
    for (std::uint32_t i = 0; i < list_.size(); ++i) {
      const Step& step = step_of(program_, list_[i]);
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
      const Step& step = step_of(program_, list_[at]);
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
      const Action action = step_of(program_, list_[++at]).action;
      open += action == Action::enter ? 1 : action == Action::leave ? -1 : 0;
    }
    return at;
  }

  /// Takes up the next subtree that waits. Returns false if none does.
  bool resume(Visit& visit) {
    while (!waiting_.empty()) {
      visit = waiting_.back();
      waiting_.pop_back();
      if (!visit.only_keep) {
        return true;
      }
      kept_.push_back(visit.at);
    }
    return false;
  }

  /// Handles one place, backwards through the list. Returns whether `visit` is now a child of it.
  bool descend(Visit& visit, std::size_t cell) {
    const Facts& facts = facts_[visit.at];
    if (facts.action == Action::leaf) {
      for (std::uint32_t at = visit.at + 1; at-- > facts.first;) {
        kept_.push_back(at);
      }
      return false;
    }
    if (facts.mottled) {
      visit.band.values.low = -infinity;  // a cut may show any colour from inside
    }
    if (facts.action == Action::combine) {
      choose(visit, cell);
      return true;
    }
    kept_.push_back(visit.at);
    if (facts.action == Action::leave) {
      waiting_.push_back({facts.first, {}, true});
    }
    const Record* node = step_of(program_, list_[visit.at]).record;
    visit.band = node != nullptr ? visit.band.below(*node, 0) : visit.band.negated();
    --visit.at;
    return true;
  }

  static Interval signed_as(bool negated, Interval x) {
    return negated ? Interval{-x.high, -x.low} : x;
  }

  /// Decides which operands of a combiner stay. Signs turn a meet or a cut into a join of x, which
  /// comes first in the list, and y.
  void choose(Visit& visit, std::size_t cell) {
    const std::uint32_t at = visit.at;
    const Facts& facts = facts_[at];
    const std::uint32_t x_at = facts_[at - 1].first - 1;
    if (facts.type > Blend::Type::cut) {
      kept_.push_back(at);
      waiting_.push_back({x_at, {}});
      visit = {at - 1, {}};
      return;
    }
    const bool flipped = facts.type != Blend::Type::join;
    const bool x_cuts = facts.type == Blend::Type::cut && facts.swapped;
    const bool y_cuts = facts.type == Blend::Type::cut && !facts.swapped;
    const Interval band = signed_as(flipped, visit.band.values);
    const Interval x = signed_as(flipped && !x_cuts, range_at(x_at, cell));
    const Interval y = signed_as(flipped && !y_cuts, range_at(at - 1, cell));
    const float k = facts.width;

    // One operand is enough if it wins wherever the result is in the band, or is below the band all
    // over. A bare cutter shows its body's coat, so such a body stays.
    const auto suffices = [&](const Interval& one, const Interval& other, bool cuts) {
      return (other.low > glm::min(one.high, band.high) + k || one.high < band.low) &&
             !(cuts && facts.coated_body);
    };
    const bool y_alone = suffices(y, x, y_cuts);
    if (y_alone || suffices(x, y, x_cuts)) {
      visit.at = y_alone ? at - 1 : x_at;
      if (y_alone ? y_cuts : x_cuts) {
        kept_.push_back(at | as_negate);
        visit.band = visit.band.negated();
      }
      return;
    }
    // The nearer y comes to the band, the further above it x can still matter.
    const float wider = y.low > band.high ? glm::max(k - (y.low - band.high), 0.0f) : k;
    const Band as_join = flipped ? visit.band.negated() : visit.band;
    const Band for_x = as_join.along_chain(wider, facts.carry - k);
    const Band for_y{{band.low, band.high + k}};
    kept_.push_back(at);
    waiting_.push_back({x_at, flipped && !x_cuts ? for_x.negated() : for_x});
    visit = {at - 1, flipped && !y_cuts ? for_y.negated() : for_y};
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
  std::vector<Visit> waiting_;
  std::vector<std::uint32_t> kept_;  ///< places, last first
};

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

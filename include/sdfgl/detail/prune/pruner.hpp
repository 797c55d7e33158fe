#pragma once

// Lipschitz pruning (Barbier et al., 2025): run a program at a cell's centre, widen each value by
// how much it can change across the cell, and drop each operand that cannot then matter. Asking
// only for a band of values, such as the surface, also drops operands that would win, but not
// there.

#include <sdfgl/detail/prune/ranges.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Prunes a list of steps for each cell that it has measured. Use one on each thread.
class Pruner : public CellRanges {
 public:
  using CellRanges::CellRanges;

  /// Sets `out` to a list with the same value, colour and tag wherever in the cell the value is in
  /// `band`, and on the same side of it elsewhere. The default band changes nothing anywhere.
  /// `slopes`, if not null, gets the Lipschitz bound of the value after each step.
  void prune(std::size_t cell, Interval band, std::vector<StepId>& out,
             std::vector<float>* slopes = nullptr) {
    kept_.clear();
    waiting_.clear();
    Visit visit{static_cast<std::uint32_t>(list().size() - 1), {band}};
    while (descend(visit, cell) || resume(visit)) {
    }
    out.resize(kept_.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
      const std::uint32_t at = kept_[out.size() - 1 - i];
      out[i] = (at & as_negate) != 0 ? negate_id : list()[at];
    }
    if (slopes != nullptr) {
      slopes->resize(kept_.size());
      for (std::size_t i = 0; i < out.size(); ++i) {
        (*slopes)[i] = facts_at(kept_[out.size() - 1 - i] & ~as_negate).slope;
      }
    }
  }

 private:
  static constexpr std::uint32_t as_negate = 1U << 31U;

  struct Visit {
    std::uint32_t at;
    Band band;
    bool only_keep = false;
  };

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
    const Facts& facts = facts_at(visit.at);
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
    const Record* node = step_at(visit.at).record;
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
    const Facts& facts = facts_at(at);
    const std::uint32_t x_at = facts_at(at - 1).first - 1;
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
    const Band for_x = as_join.of_chain(wider, facts.carry - k);
    const Band for_y{{band.low, band.high + k}};
    kept_.push_back(at);
    waiting_.push_back({x_at, flipped && !x_cuts ? for_x.negated() : for_x});
    visit = {at - 1, flipped && !y_cuts ? for_y.negated() : for_y};
  }

  std::vector<Visit> waiting_;
  std::vector<std::uint32_t> kept_;  ///< places, last first
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

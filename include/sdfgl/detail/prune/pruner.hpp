#pragma once

// Drops each operand that cannot matter in a cell, and narrows what is left. Asking only for a band
// of values, such as the surface, also drops operands that would win, but not there.

#include <sdfgl/detail/prune/narrower.hpp>
#include <sdfgl/detail/prune/pruned_list.hpp>
#include <sdfgl/detail/prune/ranges.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Prunes a measured list for any of its cells. It works backwards through the list, from the root.
class Pruner {
 public:
  Pruner(Purpose purpose, StepStore& store) : purpose_(purpose), narrower_(purpose, store) {}

  /// Sets `out` to a list with the same value, colour and tag wherever in the cell the value is in
  /// `band`, and on the same side of it elsewhere.
  void prune(const CellRanges& ranges, std::size_t cell, Interval band, Lines lines,
             PrunedList& out) {
    ranges_ = &ranges;
    cell_ = cell;
    lines_ = lines;
    out_ = &out;
    out.steps.clear();
    out.bounds.clear();
    out.unfinished = out.has_lines = false;
    out.slope = 0;
    regions_.assign(1, ranges.box(cell));
    Visit visit{static_cast<std::uint32_t>(ranges.list().size() - 1), 0, {band}};
    while (descend(visit) || resume(visit)) {
    }
    std::reverse(out.steps.begin(), out.steps.end());
    std::reverse(out.bounds.begin(), out.bounds.end());
  }

 private:
  struct Visit {
    std::uint32_t at = 0;
    std::uint32_t region = 0;  ///< in `regions_`
    Band band{};
    bool ready = false;  ///< this only stands for the last of `ready_`
  };

  [[nodiscard]] const Step& step_at(std::uint32_t at) const { return *ranges_->list()[at]; }

  void keep(const Step* step, const StepBounds& bounds = {}) {
    out_->steps.push_back(step);
    if (purpose_ == Purpose::shader) {
      out_->bounds.push_back(bounds);
    }
  }

  void keep_later(const Step* step, const StepBounds& bounds = {}) {
    waiting_.push_back({0, 0, {}, true});
    ready_.emplace_back(step, bounds);
  }

  /// Keeps the steps from `first` to `last` as they are, in a scope whose slope is `slope`.
  void keep_all(std::uint32_t first, std::uint32_t last, float slope) {
    for (std::uint32_t at = last + 1; at-- > first;) {
      const Step& step = step_at(at);
      const bool leaf = step.action == Action::leaf;
      keep(&step,
           {leaf ? step.record->lipschitz(Bounds::everywhere()) : slope, infinity, infinity, true});
    }
  }

  /// Takes up the next subtree that waits. Returns false if none does.
  bool resume(Visit& visit) {
    while (!waiting_.empty()) {
      visit = waiting_.back();
      waiting_.pop_back();
      if (!visit.ready) {
        return true;
      }
      keep(ready_.back().first, ready_.back().second);
      ready_.pop_back();
    }
    return false;
  }

  /// Handles the combiners at a place, and then one other step. Returns whether `visit` is now a
  /// child of that.
  bool descend(Visit& visit) {
    pass_combiners(visit);
    const Subtree& subtree = ranges_->subtree(visit.at);
    note_slope(subtree);
    if (subtree.action == Action::leaf) {
      subtree.plain_leaf() ? keep(&step_at(visit.at)) : keep_narrowed(visit, subtree);
      return false;
    }
    return step_at(visit.at).closes() ? enter_scope(visit, subtree) : pass_modifier(visit, subtree);
  }

  /// What is dropped above the first step that stays may be far steeper.
  void note_slope(const Subtree& kept) { out_->slope = out_->slope > 0 ? out_->slope : kept.slope; }

  /// Most of the time goes here, on chains, so it works on a copy that can stay in registers.
  SDFGL_FLATTEN void pass_combiners(Visit& outer) {
    for (Visit visit = outer;;) {
      const Subtree& subtree = ranges_->subtree(visit.at);
      if (subtree.mixes) {
        visit.band.values.low = -infinity;  // a cut may show any colour from inside
      }
      if (subtree.action != Action::combine && subtree.action != Action::least) {
        outer = visit;
        return;
      }
      const std::uint32_t x_at = ranges_->subtree(visit.at - 1).first - 1;
      if (subtree.type <= Blend::Type::cut) {
        choose(visit, subtree, x_at);
      } else {
        keep_both(visit, subtree, x_at, {}, {});
      }
    }
  }

  /// Moves to the one operand that is enough, or keeps both. Signs turn a meet or a cut into a join
  /// of x, which comes first in the list, and y.
  void choose(Visit& visit, const Subtree& subtree, std::uint32_t x_at) {
    const auto signed_as = [](bool negated, Interval x) { return negated ? x.negated() : x; };
    const bool flipped = subtree.type != Blend::Type::join;
    const bool x_cuts = subtree.type == Blend::Type::cut && subtree.swapped;
    const bool y_cuts = subtree.type == Blend::Type::cut && !subtree.swapped;
    const Interval band = signed_as(flipped, visit.band.values);
    const Interval x = signed_as(flipped && !x_cuts, ranges_->range(x_at, cell_));
    const Interval y = signed_as(flipped && !y_cuts, ranges_->range(visit.at - 1, cell_));
    const float width = subtree.width;
    // One is enough if it wins wherever the result is in the band, or is below the band all over. A
    // bare cutter shows its body's coat, so such a body stays.
    const auto suffices = [&](const Interval& one, const Interval& other, bool cuts) {
      return (other.low > glm::min(one.high, band.high) + width || one.high < band.low) &&
             !(cuts && subtree.coated_body);
    };
    if (const bool y_alone = suffices(y, x, y_cuts); y_alone || suffices(x, y, x_cuts)) {
      visit.at = y_alone ? visit.at - 1 : x_at;
      if (y_alone ? y_cuts : x_cuts) {
        keep(&negate_step);
        visit.band = visit.band.negated();
      }
      return;
    }
    // The nearer y comes to the band, the further above it x can still matter.
    const Band as_join = visit.band.negated(flipped);
    const float wider = glm::clamp(width - (y.low - band.high), 0.0f, width);
    const float limit = purpose_ == Purpose::shader ? subtree.carry - width : infinity;
    keep_both(visit, subtree, x_at, as_join.of_chain(wider, limit).negated(flipped && !x_cuts),
              as_join.of_link(width).negated(flipped && !y_cuts));
  }

  void keep_both(Visit& visit, const Subtree& subtree, std::uint32_t x_at, const Band& for_x,
                 const Band& for_y) {
    note_slope(subtree);
    const Step& step = step_at(visit.at);
    const bool plain =
        purpose_ == Purpose::queries || Operator{step.kind, subtree.type}.by_secants();
    keep(&step, {plain ? 1 : subtree.slope});
    if (ranges_->subtree(visit.at - 1).plain_leaf()) {
      keep(&step_at(visit.at - 1));
      visit = {x_at, visit.region, for_x};
    } else {
      waiting_.push_back({x_at, visit.region, for_x});
      visit = {visit.at - 1, visit.region, for_y};
    }
  }

  void keep_narrowed(const Visit& visit, const Subtree& subtree) {
    const Step& step = step_at(visit.at);
    const Bounds region = step.own_region(regions_[visit.region]);
    const float slope = step.kind->steep ? step.record->lipschitz(region) : 1;
    const bool asks = subtree.narrows && (purpose_ == Purpose::shader || step.work > 8);
    if (!asks) {
      return keep(&step, {slope});
    }
    const float curvature = narrower_.ask(step, region, visit.band.values).curvature;
    keep(narrower_.with_fewer_items(step), {slope, curvature});
  }

  /// A modifier that leaves the point alone.
  bool pass_modifier(Visit& visit, const Subtree& subtree) {
    const Step& step = step_at(visit.at);
    if (subtree.narrows && purpose_ == Purpose::shader &&
        takes_lines(visit, narrower_.ask(step, Bounds::everywhere(), visit.band.values))) {
      return false;
    }
    drop_coat_under(step);
    keep(&step, {step.is_line() ? 1 : subtree.slope});
    visit.band = step.record != nullptr ? visit.band.below(*step.record, 0) : visit.band.negated();
    --visit.at;
    return true;
  }

  /// The innermost paint wins, so of a run of them, as a painted chain leaves, only that one stays.
  void drop_coat_under(const Step& step) {
    const auto only_coats = [](const Step& each) {
      return each.action == Action::adjust && each.kind->channel != Channel::none &&
             !each.kind->has(Stage::finish);
    };
    std::vector<const Step*>& kept = out_->steps;
    for (std::size_t i = kept.size(); only_coats(step) && i-- > 0 && only_coats(*kept[i]);) {
      if (kept[i]->kind->channel == step.kind->channel) {
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
        out_->bounds.resize(glm::min(out_->bounds.size(), kept.size()));
      }
    }
  }

  /// Handles a leave or an unplace, with the step that opened it.
  bool enter_scope(Visit& visit, const Subtree& subtree) {
    const Step& close = step_at(visit.at);
    const Step& open = step_at(subtree.first);
    const Bounds region = open.own_region(regions_[visit.region]);
    if (open.action == Action::place) {
      return descend_between(visit, &open, &close, {}, region);
    }
    const Record& node = *open.record;
    const Band band = visit.band.below(node, 0);
    StepBounds bounds{subtree.slope, infinity, node.kind->steep ? visit.band.values.high : 0};
    if (subtree.narrows) {
      const Narrowing& answer = narrower_.ask(open, region, visit.band.values);
      bounds.curvature = answer.curvature;
      if (purpose_ == Purpose::shader && takes_lines(visit, answer, &open, region)) {
        return false;
      }
      const StepList places = narrower_.places(open, visit.at - subtree.first - 1);
      if (places.size() == 1 && !subtree.torn) {
        return descend_between(visit, places[0], &unplace_step, {},
                               places[0]->own_region(regions_[visit.region]));
      }
      if (!places.empty()) {
        keep_copies(places, subtree.first + 1, visit.at - 1);
        return false;
      }
    }
    if (subtree.torn) {
      keep(&close, bounds);
      keep_all(subtree.first, visit.at - 1, subtree.slope);
      return false;
    }
    if (purpose_ == Purpose::shader && Narrower::takes_constants(*node.kind) &&
        !node.children[0]->coated()) {
      // The cap of an extrusion needs nothing of the profile.
      if (const Interval child = ranges_->range(visit.at - 1, cell_);
          child.high < band.values.low) {
        keep(&close, bounds);
        keep(narrower_.constant_below(glm::max(child.low, -1e15f)));
        keep(&open, bounds);
        return false;
      }
    }
    visit.band = band;
    return descend_between(visit, &open, &close, bounds, node.child_region(region));
  }

  bool descend_between(Visit& visit, const Step* open, const Step* close, const StepBounds& bounds,
                       const Bounds& child_region) {
    if (open->action != Action::place || open->matrix() != glm::mat4{1.0f}) {
      keep(close, bounds);
      keep_later(open, bounds);
    }
    regions_.push_back(child_region);
    visit.region = static_cast<std::uint32_t>(regions_.size() - 1);
    --visit.at;
    return true;
  }

  /// Keeps the least of a whole child at each of `places`.
  void keep_copies(StepList places, std::uint32_t first, std::uint32_t last) {
    for (std::size_t i = places.size(); i-- > 0;) {
      if (i > 0) {
        keep(&least_step);
      }
      keep(&unplace_step);
      keep_all(first, last, 1);
      keep(places[i]);
    }
    out_->unfinished = true;
  }

  /// Queues the greatest of those of an answer's lines that can matter. `enter` is null for a
  /// modifier without a scope.
  bool takes_lines(const Visit& visit, const Narrowing& answer, const Step* enter = nullptr,
                   const Bounds& region = {}) {
    const Step& step = step_at(visit.at);
    if (answer.lines.empty() || (enter != nullptr && answer.lines.size() > 1) ||
        step.kind->has(Stage::warp) || step.kind->channel != Channel::none) {
      return false;
    }
    // Walls within walls would double the list at each level.
    out_->has_lines = true;
    if (lines_ == Lines::keep || out_->steps.size() + waiting_.size() > limits::cell_steps / 8) {
      return false;
    }
    Visit child{visit.at - 1, visit.region};
    if (enter != nullptr) {
      keep(&unplace_step);
      keep_later(narrower_.place(*enter));
      regions_.push_back(region);
      child.region = static_cast<std::uint32_t>(regions_.size() - 1);
    }
    const Interval widest = step.record->child_band(visit.band.values);
    bool first = true;
    each_line_that_matters(answer, ranges_->range(child.at, cell_),
                           [&](const Narrowing::Line& line, Interval own) {
                             child.band = {{glm::clamp(own.low, widest.low, widest.high),
                                            glm::clamp(own.high, widest.low, widest.high)}};
                             waiting_.push_back(child);
                             keep_later(narrower_.line(line));
                             if (!std::exchange(first, false)) {
                               keep_later(&greatest_step);
                             }
                           });
    return true;
  }

  Purpose purpose_;
  Narrower narrower_;
  const CellRanges* ranges_ = nullptr;
  std::size_t cell_ = 0;
  Lines lines_ = Lines::keep;
  PrunedList* out_ = nullptr;  ///< last step first, until the end
  std::vector<Visit> waiting_;
  std::vector<std::pair<const Step*, StepBounds>> ready_;  ///< to be kept when their turn comes
  std::vector<Bounds> regions_;  ///< the cell, as each open scope's child sees it
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

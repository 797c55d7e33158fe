#pragma once

// The shapes of a cell's list, each with steps that give its field alone. A shape is a primitive,
// an edge of a polygon, or a blend that is wider than the cell, and so spreads its operands' detail
// over more than a cell.

#include <sdfgl/detail/mesh/lattice.hpp>
#include <sdfgl/detail/prune/step_store.hpp>

namespace sdfgl::detail::meshing {

class Shapes {
 public:
  /// Past this, a polygon counts as one shape, and so do the last of a list.
  static constexpr std::size_t most = 24;

  /// Counts the shapes. `width` is that of the cell, in the model's units.
  void survey(StepList list, float width) {
    list_ = list;
    marks_.assign(list.size(), 0);
    hidden_.assign(1, 0);
    count_ = 0;
    plain_ = true;
    for (std::size_t at = list.size(); at-- > 0;) {
      const Step& step = *list[at];
      if (step.action == Action::leaf) {
        marks_[at] = hidden_.back() == 0 ? 1 : 0;
        count_ += hidden_.back() == 0 ? step.work : 0;
        plain_ = plain_ && step.kind->convex;
        hidden_.pop_back();
      } else if (step.takes_two()) {
        const bool wide = step.blend().width > 0.5f * width;
        marks_[at] = wide && hidden_.back() == 0 ? 1 : 0;
        count_ += marks_[at] != 0 ? 1.0f : 0.0f;
        hidden_.back() = wide ? char{1} : hidden_.back();
        hidden_.push_back(hidden_.back());
      } else if (step.action == Action::enter && step.loops()) {
        count_ += step.work - 1;
      } else if (step.kind != nullptr && step.kind->has(Stage::finish)) {
        plain_ = plain_ && (step.kind->convex || step.kind->linear || step.kind->steady);
      }
    }
  }

  [[nodiscard]] bool are_many() const { return count_ > most; }
  /// Whether all are convex, and so have no detail within them.
  [[nodiscard]] bool are_plain() const { return plain_; }

  /// After a survey: makes the lists. There are none if the whole is one shape.
  void separate() {
    steps_.clear();
    ends_.clear();
    open_.clear();
    firsts_.clear();
    store_.rewind({});
    for (std::size_t at = 0; at < list_.size() && count_ > 1; ++at) {
      const Step& step = *list_[at];
      if (step.opens()) {
        open_.push_back(at);
      } else if (step.closes()) {
        firsts_.back() = open_.back();
        open_.pop_back();
      } else if (step.action == Action::leaf) {
        firsts_.push_back(at);
      } else if (step.takes_two()) {
        firsts_.pop_back();
      }
      if (marks_[at] != 0 && ends_.size() < 4 * most) {
        add(at);
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] StepList operator[](std::size_t i) const {
    const Index first = i > 0 ? ends_[i - 1] : 0;
    return {steps_.data() + first, ends_[i] - first};
  }

 private:
  void add(std::size_t at) {
    const Step& last = *list_[at];
    const bool has_items =
        last.action == Action::leaf && last.kind->has(Stage::accumulate) && last.work <= most;
    const std::size_t fixed = last.kind->argument_count;
    for (std::size_t item = 0;
         item < (has_items ? static_cast<std::size_t>(last.arguments[fixed]) : 1); ++item) {
      // The scopes around it stay open, so that its value is the last.
      for (const std::size_t place : open_) {
        steps_.push_back(list_[place]);
      }
      steps_.insert(steps_.end(), &list_[firsts_.back()], &list_[at] + 1);
      if (has_items) {
        numbers_.assign(last.arguments, last.arguments + fixed);
        numbers_.push_back(1);
        numbers_.insert(numbers_.end(), last.arguments + fixed + 1 + 4 * item,
                        last.arguments + fixed + 5 + 4 * item);
        steps_.back() = store_.add(last, numbers_);
      }
      ends_.push_back(count_of(steps_));
    }
  }

  StepList list_;
  std::vector<char> marks_;   ///< for each step: a shape ends there
  std::vector<char> hidden_;  ///< for each operand to come: it is within a wide blend
  float count_ = 0;
  bool plain_ = true;
  std::vector<std::size_t> open_, firsts_;  ///< where each open scope, and each value, begins
  std::vector<const Step*> steps_;
  std::vector<Index> ends_;
  std::vector<float> numbers_;
  GrowingStore store_;
};

}  // namespace sdfgl::detail::meshing

#pragma once

// Most cells have one colour and one tag all over, and so need no program for them.

#include <sdfgl/detail/program/step.hpp>

#include <array>
#include <vector>

namespace sdfgl::detail {

class EvenCoats {
 public:
  /// The steps that give the colour and the tag. Each is null where there is none.
  using Coats = std::array<const Step*, 2>;

  /// Returns false if the coats may vary.
  bool find(StepList list) {
    stack_.clear();
    for (const Step* step : list) {
      if (step->action == Action::leaf) {
        stack_.emplace_back();
      } else if (step->takes_two()) {
        if (!combine(*step)) {
          return false;
        }
      } else if (step->kind != nullptr && step->kind->channel != Channel::none && !step->opens()) {
        const Step*& coat = stack_.back()[step->kind->channel == Channel::color ? 0 : 1];
        coat = coat != nullptr ? coat : step;
      }
    }
    return true;
  }

  [[nodiscard]] const Coats& result() const { return stack_.back(); }

 private:
  bool combine(const Step& step) {
    const Coats a = stack_[stack_.size() - (step.swapped ? 1 : 2)];
    const Coats b = stack_[stack_.size() - (step.swapped ? 2 : 1)];
    stack_.pop_back();
    stack_.back() = a;
    const auto agree = [&](std::size_t i) {
      return b[i] == nullptr ? a[i] == nullptr || step.blend().type == Blend::Type::cut
                             : a[i] != nullptr && a[i]->record->coat == b[i]->record->coat;
    };
    return agree(0) && agree(1);
  }

  std::vector<Coats> stack_;
};

}  // namespace sdfgl::detail

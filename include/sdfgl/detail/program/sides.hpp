#pragma once

#include <sdfgl/detail/program/step.hpp>

#include <cmath>
#include <vector>

namespace sdfgl::detail {

/// Sets `out[i]` to how much the list's value rises with that of step i. It is negative for a
/// cutter, and its magnitude is that of the scales above the step; other nodes count as 1.
inline void find_sides(StepList list, std::vector<float>& out) {
  // The operands that wait their turn are kept after the results.
  out.resize(list.size());
  out.push_back(1);
  for (std::size_t i = list.size(); i-- > 0;) {
    const Step& step = *list[i];
    if (step.opens()) {
      out[i] = 0;
      continue;
    }
    const float side = out[i] = out.back();
    if (step.action == Action::leaf) {
      out.pop_back();
    } else if (step.is_line()) {
      out.back() = side * step.line().scale;
    } else if (step.takes_two()) {
      const bool cuts =
          step.action == Action::combine && step.record->blend.type == Blend::Type::cut;
      out.back() = cuts && step.swapped ? -side : side;
      out.push_back(cuts && !step.swapped ? -side : side);
    }
  }
}

}  // namespace sdfgl::detail

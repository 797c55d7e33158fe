#pragma once

// A pruned program is a list of the whole program's steps.

#include <sdfgl/detail/program/program.hpp>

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

}  // namespace sdfgl::detail

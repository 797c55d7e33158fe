#pragma once

#include <sdfgl/detail/program/step.hpp>

#include <vector>

namespace sdfgl::detail {

/// What a marcher may assume of the value after one step, within one cell.
struct StepBounds {
  /// A Lipschitz bound: a leaf's in its own space, and any other's in the cell's. Within a
  /// scope that is kept whole, it is the scope's.
  float slope = 1;
  float curvature = infinity;  ///< as in Narrowing
  float level = 0;             ///< the top of a modifier's band
  bool whole = false;          ///< it lies in a scope that was kept whole

  bool operator==(const StepBounds&) const = default;
};

struct PrunedList {
  std::vector<const Step*> steps;
  std::vector<StepBounds> bounds;  ///< for each step, if it is for a shader
  float slope = 1;                 ///< a Lipschitz bound of the whole
  /// It has new copies of a child, which are not yet pruned and have no true bounds.
  bool unfinished = false;
  bool has_lines = false;  ///< pruning with `Lines::apply` would change it
};

/// Lines repeat a child for each face of a wall, which helps only a list that is pruned no further.
enum class Lines : std::uint8_t { keep, apply };

}  // namespace sdfgl::detail

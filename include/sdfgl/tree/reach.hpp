#pragma once

#include <sdfgl/tree/program.hpp>

#include <cmath>

namespace sdfgl::detail {

/// The radius of a leaf once it is placed: infinite if it is unbounded, and 0 for any other step.
inline float leaf_radius(const Step& step) {
  if (step.action != Action::leaf) {
    return 0;
  }
  const Extent extent = step.record->extent({}, 0);
  return extent.box.empty() ? 0 : extent.radius / step.stretch;
}

/// The geometric mean of the radii of a tree's bounded shapes, or 1 if it has none.
inline float typical_radius(const Record& root) {
  double sum = 0;
  double count = 0;
  for (const Step& step : program_of(root).steps) {
    if (const float radius = leaf_radius(step); radius > 0 && is_finite(radius)) {
      sum += static_cast<double>(std::log2(radius));
      ++count;
    }
  }
  return static_cast<float>(std::exp2(count > 0 ? sum / count : 0));
}

/// How far from a surface soft shadows and ambient occlusion look: about a third of a typical
/// shape's radius. It is a power of two, so that most edits leave it alone.
inline float soft_reach(const Record& root) {
  return std::exp2(std::round(std::log2(typical_radius(root)) - 1.5f));
}

}  // namespace sdfgl::detail

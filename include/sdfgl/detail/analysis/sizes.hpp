#pragma once

#include <sdfgl/detail/analysis/cursor.hpp>

#include <cmath>

namespace sdfgl::detail {

/// Calls `use(radius)` for each shape of a tree, once it is placed. An unbounded one's is infinite.
template <std::invocable<float> Use>
void each_shape_radius(const Record& root, const Use& use) {
  using Scaled = std::pair<const Record*, float>;
  visit(Scaled{&root, 1.0f}, [&](Scaled at, const auto& next) {
    const Record& node = *at.first;
    if (node.kind->role == Role::primitive) {
      const Extent extent = node.extent({}, 0);
      use(extent.box.empty() ? 0 : extent.radius * at.second);
    }
    for (std::size_t i = 0; i < node.kind->arity(); ++i) {
      next({node.children[i], at.second * (node.kind->linear ? node.placement().scale : 1)});
    }
  });
}

/// The geometric mean of the radii of a tree's bounded shapes, or 1 if it has none.
inline float typical_radius(const Record& root) {
  double sum = 0;
  double count = 0;
  each_shape_radius(root, [&](float radius) {
    if (radius > 0 && is_finite(radius)) {
      sum += static_cast<double>(std::log2(radius));
      ++count;
    }
  });
  return static_cast<float>(std::exp2(count > 0 ? sum / count : 0));
}

/// How far from a surface soft shadows and ambient occlusion look: about a third of a typical
/// shape's radius. It is a power of two, so that most edits leave it alone.
inline float soft_reach(const Record& root) {
  return std::exp2(std::round(std::log2(typical_radius(root)) - 1.5f));
}

}  // namespace sdfgl::detail

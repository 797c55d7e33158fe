#pragma once

#include <sdfgl/detail/analysis/lipschitz.hpp>
#include <sdfgl/detail/analysis/parts.hpp>

namespace sdfgl::detail {

/// Where a tree is, and how fast its field may change.
struct Survey {
  Bounds solid;     ///< around the surface
  Bounds detailed;  ///< `solid` if that is bounded, or else its bounded parts
  float size = 0;   ///< the diagonal of `detailed`
  float slope = 1;  ///< what a ray divides the field by; infinite if no step is safe

  explicit Survey(const Record& root)
      : solid(bounds_of(root)),
        detailed(solid.unbounded() ? parts_of(root, {0, 0}, Outside::unbounded).detail : solid) {
    size = detailed.empty() ? 0 : glm::length(detailed.size());
    if (root.dimension == 2 && !solid.empty()) {  // a profile's field is the same at every z
      solid.min.z = -infinity;
      solid.max.z = infinity;
    }
    if (root.steep) {
      slope = lipschitz_of(root, Bounds::everywhere(), {{0.0f, 0.0f}});
    }
  }
};

}  // namespace sdfgl::detail

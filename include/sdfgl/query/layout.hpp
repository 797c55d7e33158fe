#pragma once

#include <sdfgl/tree/lipschitz.hpp>

namespace sdfgl::detail {

/// A box around the bounded parts of a tree. Outside it there are only planes and their like.
inline Bounds bounded_parts(const Record& root) {
  Bounds all;
  ExtentFinder finder;
  std::vector<std::pair<const Record*, Frame>> tasks{{&root, {}}};
  while (!tasks.empty()) {
    const auto [node, frame] = tasks.back();
    tasks.pop_back();
    if (node->kind->role == Role::combiner) {
      tasks.emplace_back(node->children[node->heavy()], frame);
      tasks.emplace_back(node->children[1 - node->heavy()], frame);
    } else if (node->kind->linear) {
      tasks.emplace_back(node->children[0], frame.below(*node));
    } else if (const Bounds box = finder.find(*node, 0, frame).box; !box.unbounded()) {
      all = all.merged(box);
    }
  }
  return all;
}

/// Where a tree is, and how fast its field may change.
struct Layout {
  Bounds solid;     ///< around the surface
  Bounds detailed;  ///< `solid` if that is bounded, or else its bounded parts
  float size = 0;   ///< the diagonal of `detailed`
  float slope = 1;  ///< what a ray divides the field by; infinite if no step is safe

  explicit Layout(const Record& root)
      : solid(bounds_of(root)), detailed(solid.unbounded() ? bounded_parts(root) : solid) {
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

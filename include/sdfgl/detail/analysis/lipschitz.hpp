#pragma once

// A Lipschitz bound L "over a region" means |f(p) - f(q)| <= L |p - q| for q in the region and p
// anywhere. With q on the surface, that makes f(p) / L a safe step from any point.

#include <sdfgl/detail/analysis/extent.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The part of `region` where `node` can be within `band`.
inline Bounds where_it_matters(const Record& node, const Band& band, const Bounds& region) {
  Bounds box = bounds_of(node, band.values.high);
  if (node.dimension == 2 && !box.empty()) {
    box.min.z = -infinity;
    box.max.z = infinity;
  }
  return region.intersected(box);
}

/// The bound over `region`, counting each node only where it can be within its share of `band`.
inline float lipschitz_of(const Record& root, const Bounds& region, const Band& band = {}) {
  struct Task {
    const Record* node;
    Bounds region;
    Band band;
    float factor;
    int clips_left;  ///< each clip walks the subtree, so only the outer ones are worth it
  };
  check_size(root);
  float bound = 1;
  visit(Task{&root, region, band, 1.0f, 32}, [&](Task& task, const auto& next) {
    const Record& node = *task.node;
    const Kind& kind = *node.kind;
    // A cutter matters only within its body, but a chain of cuts should not use up the clips.
    const Blend::Type type = node.blend.type;
    const bool narrows = kind.steep || type == Blend::Type::meet || type == Blend::Type::between ||
                         (type == Blend::Type::cut && task.region.unbounded());
    const bool clips =
        node.steep && narrows && task.band.values.high < infinity && task.clips_left-- > 0;
    if (clips) {
      task.region = where_it_matters(node, task.band, task.region);
    }
    if (task.region.empty()) {
      return;
    }
    float own = node.lipschitz(task.region);
    if (clips && kind.role == Role::modifier) {
      // The child's box is often far tighter than the box around its warped image.
      const Bounds below = where_it_matters(*node.children[0], task.band.below(node, 0),
                                            node.child_region(task.region));
      own = below.empty() ? own : glm::min(own, node.stretch_at_child(below));
    }
    task.factor *= own;
    bound = glm::max(bound, task.factor);
    for (std::size_t i = 0; node.steep && i < kind.arity(); ++i) {
      next({node.children[i], node.child_region(task.region), task.band.below(node, i), task.factor,
            task.clips_left});
    }
  });
  return bound;
}

/// What a marcher divides the field by, so that no step passes a value in `band`.
inline float step_slope(const Record& root, Interval band = {0.0f, 0.0f}) {
  if (!root.steep) {
    return 1;
  }
  const float slope = lipschitz_of(root, Bounds::everywhere(), {band});
  if (!is_finite(slope)) {
    fail({describe(root),
          ": no step is safe, because an unbounded shape in it is warped ever more "
          "steeply; intersect that shape with a bounded one"});
  }
  return slope;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

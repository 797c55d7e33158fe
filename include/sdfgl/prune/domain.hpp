#pragma once

// Splits a scene into the box that holds its detail, and the few huge or unbounded shapes, such as
// a ground plane, that are all there is outside it.

#include <sdfgl/tree/edit.hpp>
#include <sdfgl/tree/piece.hpp>
#include <sdfgl/tree/reach.hpp>

#include <algorithm>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// The radius from which a shape counts as huge. At most a few bounded shapes do.
inline float huge_radius(const Record& root) {
  constexpr std::size_t few = 4;
  const float least = 30 * typical_radius(root);
  std::vector<float> radii;
  for (const Step& step : program_of(root).steps) {
    if (const float radius = leaf_radius(step); radius > least && is_finite(radius)) {
      radii.push_back(radius);
    }
  }
  if (radii.empty() || radii.size() > few) {
    return far_away;
  }
  return 0.99f * *std::min_element(radii.begin(), radii.end());
}

struct Domain {
  Bounds bounds;  ///< of the whole scene
  Bounds detail;  ///< finite, and perhaps empty
  Ref outside;    ///< the tree as it is outside `detail`; null for empty space

  Domain(const Record& root, Interval band, float huge) : bounds(bounds_of(root, band.high)) {
    if (bounds.empty() || (!bounds.unbounded() && huge >= far_away)) {
      detail = bounds;
    } else {
      split({&root, {band}, {}}, huge);
      detail = detail.intersected(bounds);
    }
  }

 private:
  void split(const Piece& root, float huge) {
    struct Task {
      Piece piece;
      bool test;  ///< testing the rest of a chain at each link would take quadratic time
      bool children_done = false;
    };
    ExtentFinder finder;
    std::vector<Task> tasks{{root, false}};
    std::vector<Ref> results;
    while (!tasks.empty()) {
      const Task task = tasks.back();
      tasks.pop_back();
      const Record& node = *task.piece.node;
      const std::size_t arity = node.kind->arity();
      if (task.children_done) {
        const Ref* children = &results[results.size() - arity];
        const bool vanishes =
            node.blend.type == Blend::Type::meet && (!children[0] || !children[1]);
        Ref result = vanishes ? Ref{} : rebuilt(node, children);
        results.resize(results.size() - arity);
        results.push_back(std::move(result));
        continue;
      }
      if (task.test || !task.piece.transparent()) {
        const Extent extent = task.piece.extent(finder);
        const bool modest = extent.box.empty() || extent.radius < huge;
        if (modest || !task.piece.transparent()) {
          detail = modest ? detail.merged(extent.box) : detail;
          results.push_back(modest ? Ref{} : Ref{&node});
          continue;
        }
      }
      tasks.push_back({task.piece, false, true});
      for (std::size_t i = arity; i-- > 0;) {
        tasks.push_back({task.piece.child(i), arity == 2 && i != node.heavy()});
      }
    }
    outside = results.back();
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

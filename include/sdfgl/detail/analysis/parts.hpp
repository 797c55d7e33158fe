#pragma once

// Splits a scene into the box that holds its detail, and the few shapes, such as a ground plane,
// that are all there is outside it.

#include <sdfgl/detail/analysis/extent.hpp>
#include <sdfgl/detail/tree/edit.hpp>

#include <algorithm>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct Parts {
  Bounds detail;  ///< finite, and perhaps empty
  Ref outside;    ///< the tree as it is outside `detail`; null for empty space
};

/// `cluster`, or if a few shapes in it dwarf the rest, as a slab does its parts, the rest's box.
inline Bounds without_giants(std::span<const Bounds> boxes, const Bounds& cluster) {
  std::vector<float> sizes(boxes.size());
  std::transform(boxes.begin(), boxes.end(), sizes.begin(),
                 [](const Bounds& box) { return glm::length(box.size()); });
  const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
  std::nth_element(sizes.begin(), middle, sizes.end());
  Bounds rest;
  int giants = 0;
  for (const Bounds& box : boxes) {
    if (cluster.encloses(box)) {
      const bool giant = glm::length(box.size()) > 30 * *middle;
      giants += giant ? 1 : 0;
      rest = giant ? rest : rest.merged(box);
    }
  }
  return giants > 0 && giants <= 4 && !rest.empty() ? rest.grown(0.01f * *middle) : cluster;
}

/// Where most of the shapes of one space are, with room to spare. A few may be far larger than the
/// rest, or far away; if more are, this is all of space.
inline Bounds main_cluster(const Cursor& root) {
  constexpr std::size_t few = 32;
  const std::size_t spare = glm::min(few, root.node->leaves / 4);
  if (spare == 0 || root.node->kind->opens_scope()) {
    return Bounds::everywhere();
  }
  ExtentFinder finder;
  std::vector<Bounds> boxes;
  visit(root, [&](const Cursor& at, const auto& next) {
    if (at.transparent()) {
      for (std::size_t i = 0; i < at.node->kind->arity(); ++i) {
        next(at.child(i));
      }
    } else if (const Bounds box = finder.find(at).box; !box.empty()) {
      boxes.insert(boxes.end(), glm::min(at.node->leaves, few + 1), box);
    }
  });
  if (boxes.size() <= 2 * spare) {
    return Bounds::everywhere();
  }
  Bounds most;
  std::vector<float> sides(boxes.size());
  const auto trimmed = [&](const auto& side) {
    std::transform(boxes.begin(), boxes.end(), sides.begin(), side);
    std::nth_element(sides.begin(), sides.begin() + static_cast<std::ptrdiff_t>(spare),
                     sides.end());
    return sides[spare];
  };
  for (int axis = 0; axis < 3; ++axis) {
    most.min[axis] = trimmed([axis](const Bounds& box) { return box.min[axis]; });
    most.max[axis] = -trimmed([axis](const Bounds& box) { return -box.max[axis]; });
  }
  if (most.empty() || most.unbounded()) {
    return Bounds::everywhere();
  }
  const Bounds cluster = most.grown(glm::length(most.size()));
  const auto strays = std::count_if(boxes.begin(), boxes.end(),
                                    [&](const Bounds& box) { return !cluster.encloses(box); });
  return static_cast<std::size_t>(strays) <= few ? without_giants(boxes, cluster)
                                                 : Bounds::everywhere();
}

/// What stays outside the detail: unbounded shapes, or also those beyond their space's main
/// cluster.
enum class Outside : std::uint8_t { unbounded, strays };

/// `known`, if not empty, serves for the root's main cluster.
inline Parts parts_of(const Record& root, Interval band, Outside rule, const Bounds& known = {}) {
  struct Task {
    Cursor at;
    Bounds cluster;
    bool outermost = false;  ///< in the root's space
  };
  const auto start = [rule](const Cursor& at) {
    return Task{at, rule == Outside::strays ? main_cluster(at) : Bounds::everywhere()};
  };
  const auto open = [&](const Task& task, const auto& next) {
    const Cursor& at = task.at;
    for (std::size_t i = 0; at.transparent() && i < at.node->kind->arity(); ++i) {
      next(Task{at.child(i), task.cluster, task.outermost});
    }
    if (!at.transparent() && at.node->kind->role == Role::modifier) {
      next(start(at.child(0)));
    }
  };

  ExtentFinder finder;
  const auto close = [&](const Task& task, std::span<Parts> children) -> Parts {
    const Record& node = *task.at.node;
    std::array<Ref, 2> outsides;
    Bounds detail;
    for (std::size_t i = 0; i < children.size(); ++i) {
      outsides[i] = std::move(children[i].outside);
      detail = detail.merged(children[i].detail);
    }
    // A bounded operand of a meet, or a bounded body of a cut, holds all the rest.
    bool held = false;
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (node.blend.negates(i) && !outsides[i]) {
        detail = detail.intersected(children[i].detail);
        held = true;
      }
    }
    if (!task.at.transparent()) {
      detail = (children.empty() ? finder.find(task.at) : task.at.around_child(detail)).box;
      // The modifier's own extent is often much tighter, but takes a walk.
      if (!children.empty() && (task.outermost || !task.cluster.encloses(detail))) {
        detail = detail.intersected(finder.find(task.at).box);
      }
      if (detail.unbounded() || !task.cluster.encloses(detail)) {
        return {{}, Ref{&node}};
      }
    }
    return {detail, held || children.empty() ? Ref{} : rebuilt(node, outsides.data())};
  };
  check_size(root);
  const Cursor top{&root, {band}};
  return Fold<Task, Parts>{}({top, known.empty() ? start(top).cluster : known, true}, open, close);
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Where a part of a modifier's child shows up.

#include <sdfgl/detail/analysis/extent.hpp>

#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Adds a box to a list. A shape that moved a little is best kept in one piece.
inline void add_box(std::vector<Bounds>& boxes, const Bounds& box) {
  constexpr std::size_t recent = 64;
  for (std::size_t i = boxes.size(); !box.empty() && i-- > 0 && boxes.size() - i <= recent;) {
    const Bounds both = boxes[i].merged(box);
    const float larger = glm::max(glm::length(box.size()), glm::length(boxes[i].size()));
    if (!boxes[i].intersected(box).empty() && glm::length(both.size()) < 1.3f * larger) {
      boxes[i] = both;
      return;
    }
  }
  if (!box.empty()) {
    boxes.push_back(box);
  }
}

/// Boxes in the modifier's own space, within `region`, around the points whose child's point is in
/// `box`. One box around both images in a mirror would hold all that is between them, so this
/// halves the region until the node can say what it is there.
inline void add_images(const Cursor& at, const Bounds& box, const Bounds& region, int halvings,
                       std::vector<Bounds>& out) {
  constexpr double most_copies = 1024;
  Narrowing cell;
  cell.ask(region, at.band.values);
  at.node->narrow(cell);
  if (!cell.copies.empty() && cell.copy_count() <= most_copies) {
    for (const Narrowing::Copies& some : cell.copies) {
      const glm::mat4 to_own = glm::inverse(some.to_child);
      some.each_shift([&](glm::vec3 shift) {
        add_box(out,
                Bounds{box.min + shift, box.max + shift}.transformed(to_own).intersected(region));
      });
    }
    return;
  }
  if (at.node->child_region(region).intersected(box).empty()) {
    return;
  }
  const glm::vec3 sides = region.size();
  const glm::vec3 own =
      at.node->children[0]->dimension == 2 ? glm::vec3{glm::vec2{box.size()}, 0} : box.size();
  if (halvings == 0 || !cell.copies.empty() || glm::length(sides) < 2 * glm::length(own)) {
    return add_box(out, region);
  }
  const int axis = sides.x >= glm::max(sides.y, sides.z) ? 0 : sides.y >= sides.z ? 1 : 2;
  Bounds low = region;
  Bounds high = region;
  low.max[axis] = high.min[axis] = region.center()[axis];
  add_images(at, box, low, halvings - 1, out);
  add_images(at, box, high, halvings - 1, out);
}

/// Boxes in the outer space, outside which a modifier does not depend on its child within `boxes`.
inline std::vector<Bounds> images_of(const Cursor& at, std::span<const Bounds> boxes) {
  std::vector<Bounds> own;
  for (Bounds box : boxes) {
    const Bounds region = box.empty() ? box : Cursor{at.node, at.band}.around_child(box).box;
    if (!at.node->kind->has(Stage::warp) || region.empty() || region.unbounded() ||
        boxes.size() > 256) {
      add_box(own, region);
      continue;
    }
    if (at.node->children[0]->dimension == 2) {
      box.min.z = -infinity;
      box.max.z = infinity;
    }
    add_images(at, box, region, 8, own);
  }
  for (Bounds& box : own) {
    box = at.frame.place(box).box;
  }
  return own;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

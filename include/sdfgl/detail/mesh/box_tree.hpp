#pragma once

// A balanced tree of boxes over triangles, for finding those that are near each other.

#include <sdfgl/detail/mesh/crew.hpp>
#include <sdfgl/detail/mesh/exact.hpp>

#include <algorithm>
#include <span>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class BoxTree {
 public:
  struct Item {
    Bounds box;
    Index number = 0;
  };

  /// Node n has the children 2n and 2n + 1, which halve its items.
  struct Node {
    Index number = 1;
    Index first = 0, end = 0;

    [[nodiscard]] bool is_leaf() const { return end - first <= leaf_size; }
    [[nodiscard]] Index middle() const { return first + (end - first) / 2; }
    [[nodiscard]] Node low() const { return {2 * number, first, middle()}; }
    [[nodiscard]] Node high() const { return {2 * number + 1, middle(), end}; }
  };

  BoxTree(std::vector<Item> items, Crew& crew) : items_(std::move(items)) {
    boxes_.resize(2 * std::bit_ceil(items_.size() / leaf_size + 1));
    std::vector<Node> level{root()};
    std::vector<Node> above;
    while (level.size() < 4 * crew.size() && level[0].end > 4096) {
      crew.run(level.size(), 0, [&](std::size_t i, std::size_t) { halve(level[i]); });
      above.insert(above.end(), level.begin(), level.end());
      for (const Node& node : std::exchange(level, {})) {
        level.insert(level.end(), {node.low(), node.high()});
      }
    }
    crew.run(level.size(), 0, [&](std::size_t i, std::size_t) { build(level[i]); });
    std::for_each(above.rbegin(), above.rend(), [&](const Node& node) { merge(node); });
  }

  [[nodiscard]] Node root() const { return {1, 0, count_of(items_)}; }
  [[nodiscard]] const Bounds& box(const Node& node) const { return boxes_[node.number]; }
  [[nodiscard]] std::span<const Item> items(const Node& node) const {
    return std::span{items_}.subspan(node.first, node.end - node.first);
  }

  /// Calls `next(a, b)` for the pairs of smaller nodes that a pair stands for. A node paired with
  /// itself stands for the pairs within it.
  template <class Next>
  static void divide(const Node& a, const Node& b, bool same, const Next& next) {
    if (same) {
      next(a.low(), a.low());
      next(a.high(), a.high());
      next(a.low(), a.high());
    } else if (a.end - a.first > b.end - b.first) {
      next(a.low(), b);
      next(a.high(), b);
    } else {
      next(a, b.low());
      next(a, b.high());
    }
  }

  /// Calls `use(i, j)` for the numbers of each item of `a` and of `other`'s `b` whose boxes
  /// overlap.
  template <class Use>
  void each_overlap(const Node& a, const BoxTree& other, const Node& b, const Use& use) const {
    const bool same = &other == this && a.number == b.number;
    if (!a.is_leaf() || !b.is_leaf()) {
      return divide(a, b, same, [&](const Node& x, const Node& y) {
        if (overlap(box(x), other.box(y))) {
          each_overlap(x, other, y, use);
        }
      });
    }
    for (Index i = a.first; i < a.end; ++i) {
      if (!overlap(items_[i].box, other.box(b))) {
        continue;
      }
      for (Index j = same ? i + 1 : b.first; j < b.end; ++j) {
        if (overlap(items_[i].box, other.items_[j].box)) {
          use(items_[i].number, other.items_[j].number);
        }
      }
    }
  }

 private:
  static constexpr Index leaf_size = 6;

  void halve(const Node& node) {
    Bounds centers;
    for (const Item& item : items(node)) {
      centers = centers.merged({item.box.center(), item.box.center()});
    }
    const int axis = largest_axis(Vector{centers.size()});
    std::nth_element(items_.begin() + node.first, items_.begin() + node.middle(),
                     items_.begin() + node.end, [axis](const Item& a, const Item& b) {
                       return a.box.min[axis] + a.box.max[axis] < b.box.min[axis] + b.box.max[axis];
                     });
  }

  void merge(const Node& node) { boxes_[node.number] = box(node.low()).merged(box(node.high())); }

  void build(const Node& node) {
    if (node.is_leaf()) {
      for (const Item& item : items(node)) {
        boxes_[node.number] = box(node).merged(item.box);
      }
      return;
    }
    halve(node);
    build(node.low());
    build(node.high());
    merge(node);
  }

  std::vector<Item> items_;
  std::vector<Bounds> boxes_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

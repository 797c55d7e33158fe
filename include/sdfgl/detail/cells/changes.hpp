#pragma once

#include <sdfgl/detail/analysis/extent.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Finds boxes outside which two trees are the same within a band. It compares contents, so the
/// trees need not share nodes. Any way of pairing their nodes is sound; a good one keeps the boxes
/// few and small.
class ChangeFinder {
 public:
  std::vector<Bounds> boxes;
  bool coats_changed = false;  ///< a changed subtree has paint or tags

  /// Gives up, with one box that is everywhere, past `max_boxes`.
  ChangeFinder(const Record& before, const Record& after, Interval band, std::size_t max_boxes) {
    pairs_.push_back({{&before, {band}, {}}, {&after, {band}, {}}});
    while (!pairs_.empty() && boxes.size() <= max_boxes) {
      const Pair pair = pairs_.back();
      pairs_.pop_back();
      compare(pair.first, pair.second);
    }
    if (boxes.size() > max_boxes) {
      boxes.assign(1, Bounds::everywhere());
    }
  }

 private:
  using Pair = std::pair<Cursor, Cursor>;

  /// The operand of a join or a cut without which it is its other operand, or 2 if there is none.
  static std::size_t spare(const Record& node) {
    return node.blend.type == Blend::Type::join  ? 1 - node.heavy()
           : node.blend.type == Blend::Type::cut ? 1
                                                 : 2;
  }

  static bool same_spare(const Record& a, const Record& b) {
    return spare(a) < 2 && spare(b) < 2 &&
           a.children[spare(a)]->content == b.children[spare(b)]->content;
  }

  /// Whether `longer` looks like `shorter` with one more link on top.
  static bool extends(const Record& longer, const Record& shorter) {
    if (spare(longer) == 2) {
      return false;
    }
    const Record& rest = *longer.children[1 - spare(longer)];
    return rest.content == shorter.content ||
           (same_spare(rest, shorter) && !same_spare(longer, shorter));
  }

  void compare(const Cursor& a, const Cursor& b) {
    const Record& x = *a.node;
    const Record& y = *b.node;
    const bool same_node = x.kind == y.kind && x.arguments == y.arguments;
    if (extends(y, x)) {
      mark(b.child(spare(y)));
      pair(a, b.child(1 - spare(y)));
    } else if (extends(x, y)) {
      mark(a.child(spare(x)));
      pair(a.child(1 - spare(x)), b);
    } else if (same_node && a.transparent()) {
      for (std::size_t i = 0; i < x.kind->arity(); ++i) {
        pair(a.child(i), b.child(i));
      }
    } else if (spare(x) < 2 && spare(y) < 2) {
      mark(a.child(spare(x)));
      mark(b.child(spare(y)));
      pair(a.child(1 - spare(x)), b.child(1 - spare(y)));
    } else {
      mark(a);
      mark(b);
    }
  }

  void pair(Cursor a, Cursor b) {
    if (a.node->content != b.node->content) {
      const Interval both{glm::min(a.band.values.low, b.band.values.low),
                          glm::max(a.band.values.high, b.band.values.high)};
      a.band.values = b.band.values = both;
      pairs_.emplace_back(a, b);
    }
  }

  void mark(const Cursor& cursor) {
    coats_changed = coats_changed || cursor.node->coated();
    const Bounds box = finder_.find(cursor).box;
    if (box.empty()) {
      return;
    }
    // A shape that moved a little is best redone in one piece.
    if (!boxes.empty() && !boxes.back().intersected(box).empty() &&
        glm::length(boxes.back().merged(box).size()) < 1.3f * glm::length(box.size())) {
      boxes.back() = boxes.back().merged(box);
    } else {
      boxes.push_back(box);
    }
  }

  std::vector<Pair> pairs_;
  ExtentFinder finder_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

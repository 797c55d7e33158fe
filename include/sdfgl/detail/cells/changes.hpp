#pragma once

#include <sdfgl/detail/analysis/images.hpp>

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
    visit(Pair{{&before, {band}}, {&after, {band}}}, [&](const Pair& pair, const auto& next) {
      if (boxes.size() <= max_boxes && pair.a.node->content != pair.b.node->content) {
        scope_ = pair.scope;
        compare(pair.a, pair.b, [&](const Cursor& a, const Cursor& b) { next(paired(a, b)); });
      }
    });
    if (boxes.size() > max_boxes) {
      boxes.assign(1, Bounds::everywhere());
    }
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  struct Pair {
    Cursor a, b;
    std::size_t scope = none;
  };

  /// A modifier that both trees have, and the scope that it lies in.
  struct Scope {
    Cursor at;
    std::size_t outer;
  };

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

  template <class Next>
  void compare(const Cursor& a, const Cursor& b, const Next& pair) {
    const Record& x = *a.node;
    const Record& y = *b.node;
    const bool same_node =
        x.kind == y.kind && x.arguments == y.arguments && x.blend.type == y.blend.type;
    if (extends(y, x)) {
      mark(b.child(spare(y)));
      pair(a, b.child(1 - spare(y)));
    } else if (extends(x, y)) {
      mark(a.child(spare(x)));
      pair(a.child(1 - spare(x)), b);
    } else if (same_node && (a.transparent() || x.kind->role == Role::modifier)) {
      if (!a.transparent()) {
        scopes_.push_back({a, scope_});
        scope_ = scopes_.size() - 1;
      }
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

  [[nodiscard]] Pair paired(Cursor a, Cursor b) const {
    const Interval both{glm::min(a.band.values.low, b.band.values.low),
                        glm::max(a.band.values.high, b.band.values.high)};
    a.band.values = b.band.values = both;
    return {a, b, scope_};
  }

  void mark(const Cursor& cursor) {
    coats_changed = coats_changed || cursor.node->coated();
    std::vector<Bounds> images{finder_.find(cursor).box};
    for (std::size_t at = scope_; at != none; at = scopes_[at].outer) {
      images = images_of(scopes_[at].at, images);
    }
    for (const Bounds& box : images) {
      add_box(boxes, box);
    }
  }

  std::vector<Scope> scopes_;
  std::size_t scope_ = none;  ///< of the pair in hand
  ExtentFinder finder_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

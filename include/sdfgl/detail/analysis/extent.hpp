#pragma once

#include <sdfgl/detail/analysis/cursor.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Finds regions around {f <= level}. Each node tells its children which level to bound, so the
/// result holds for fields that are not distances too. Reusing a finder reuses its memory.
class ExtentFinder {
 public:
  Extent find(const Record& root, float level, const Frame& frame = {}) {
    check_size(root);
    return fold_(
        {&root, level, frame}, [](Level& at, const auto& next) { open(at, next); }, close);
  }

  /// Where the node can be within its band, or below it.
  Extent find(const Cursor& at) { return find(*at.node, at.band.values.high, at.frame); }

 private:
  struct Level {
    const Record* node = nullptr;
    float level = 0;
    Frame frame{};

    [[nodiscard]] bool known() const {
      return level < infinity &&
             (node->kind->role != Role::combiner || node->blend.type != Blend::Type::other);
    }
    [[nodiscard]] float child_level() const { return node->child_band({-infinity, level}).high; }
  };

  template <class Next>
  static void open(Level& at, const Next& next) {
    // A placement or a cut has its first child's extent.
    while (at.known() && (at.node->kind->linear || at.node->blend.type == Blend::Type::cut)) {
      if (at.node->kind->linear) {
        at.level = at.child_level();
        at.frame = at.frame.below(*at.node);
      }
      at.node = at.node->children[0];
    }
    const Record& node = *at.node;
    for (std::size_t i = 0; at.known() && i < node.kind->arity(); ++i) {
      next(node.kind->role == Role::modifier
               ? Level{node.children[0], at.child_level()}
               : Level{node.children[i], covering_level(node, i, at.level), at.frame});
    }
  }

  static Extent close(const Level& at, std::span<Extent> children) {
    if (!at.known()) {
      return Bounds::everywhere();
    }
    if (children.size() == 2) {
      return at.node->blend.type == Blend::Type::meet ? children[0].intersected(children[1])
                                                      : children[0].merged(children[1]);
    }
    const Bounds inner = children.empty() ? Bounds{} : children[0].box;
    return at.frame.place(at.node->extent(inner, glm::max(at.level, 0.0f)));
  }

  Fold<Level, Extent> fold_;
};

/// A box around {f <= level}.
inline Bounds bounds_of(const Record& root, float level = 0) {
  Bounds box = ExtentFinder{}.find(root, level).box;
  if (root.dimension == 2 && !box.empty()) {
    box.min.z = box.max.z = 0;
  }
  return box;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

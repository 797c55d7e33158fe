#pragma once

#include <sdfgl/detail/analysis/hull.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Finds regions around {f <= level}. Each node tells its children which level to bound, so the
/// result holds for fields that are not distances too. Reusing a finder reuses its memory.
class ExtentFinder {
 public:
  Extent find(const Record& root, float level, const Frame& frame = {}) {
    check_size(root);
    Level top{&root, level, frame};
    pass_down(top);
    // Bound tests ask about one placed shape after another, which needs no walk.
    return top.node->kind->role == Role::primitive ? close(top, std::span<Extent>{})
                                                   : extent_of(top, above_modifiers_);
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

  /// A placement, a shell or a cut has its first child's extent.
  static void pass_down(Level& at) {
    while (at.known() && (at.node->kind->keeps_extent || at.node->blend.type == Blend::Type::cut)) {
      if (at.node->kind->keeps_extent) {
        at.level = at.child_level();
        at.frame = at.frame.below(*at.node);
      }
      at.node = at.node->children[0];
    }
  }

  template <class Next>
  static void open(const Level& at, const Next& next) {
    const Record& node = *at.node;
    for (std::size_t i = 0; at.known() && i < node.kind->arity(); ++i) {
      next(node.kind->role == Role::modifier
               ? Level{node.children[0], at.child_level()}
               : Level{node.children[i], covering_level(node, i, at.level), at.frame});
    }
  }

  template <class Region>
  static Region close(const Level& at, std::span<Region> children) {
    if (!at.known()) {
      return Extent{Bounds::everywhere()};
    }
    if (children.size() == 2) {
      return at.node->blend.type == Blend::Type::meet ? children[0].intersected(children[1])
                                                      : children[0].merged(children[1]);
    }
    const float level = glm::max(at.level, 0.0f);
    if constexpr (std::same_as<Region, Extent>) {
      return at.frame.place(at.node->extent({}, level));
    } else if (children.empty()) {
      return Hull{at.node->extent({}, level)}.placed(at.frame);
    } else {
      const Hull own{at.node->extent(children[0].extent.box, level)};
      return own.trimmed_to(at.node->hull(children[0], level)).placed(at.frame);
    }
  }

  // NOLINTBEGIN(misc-no-recursion): three deep at most
  Extent extent_of(const Level& root, Fold<Level, Extent>& fold) {
    return fold(
        root,
        [](Level& at, const auto& next) {
          pass_down(at);
          if (at.node->kind->role == Role::combiner) {
            open(at, next);
          }
        },
        [this](const Level& at, std::span<Extent> children) {
          const bool modifies = at.known() && at.node->kind->role == Role::modifier;
          return modifies ? hull_of(at).extent : close(at, children);
        });
  }

  /// Frames do not pass through other modifiers, so below one the walk carries hulls. They cost
  /// more, and do little for a crowd of plain shapes.
  Hull hull_of(const Level& modifier) {
    const auto is_crowd = [](const Level& at) { return !at.node->reshaped && at.node->leaves > 8; };
    return hulls_(
        modifier,
        [&](Level& at, const auto& next) {
          pass_down(at);
          if (!is_crowd(at)) {
            open(at, next);
          }
        },
        [&](const Level& at, std::span<Hull> children) {
          return is_crowd(at) ? Hull{extent_of(at, in_crowd_)} : close(at, children);
        });
  }
  // NOLINTEND(misc-no-recursion)

  Fold<Level, Extent> above_modifiers_;
  Fold<Level, Hull> hulls_;
  Fold<Level, Extent> in_crowd_;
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

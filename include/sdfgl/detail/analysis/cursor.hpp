#pragma once

#include <sdfgl/detail/analysis/band.hpp>
#include <sdfgl/detail/tree/walk.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Composed Placements: from a node's space to an outer one.
struct Frame {
  glm::mat4 to_outer{1.0f};
  float largest = 1;
  bool moved = false;
  float smallest = 1;

  [[nodiscard]] Frame below(const Record& node) const {
    if (!node.kind->has(Stage::warp)) {
      return *this;
    }
    const Placement own = node.placement();
    return {moved ? to_outer * own.to_parent : own.to_parent, largest * own.largest, true,
            smallest * own.scale};
  }

  [[nodiscard]] Extent place(const Extent& own) const {
    if (!moved) {
      return own;
    }
    Extent out;
    out.box = own.box.transformed(to_outer);
    if (own.radius < infinity) {
      out.center = glm::vec3{to_outer * glm::vec4{own.center, 1.0f}};
      out.radius = own.radius * largest;
      // Rounding can part the box and the ball of a single point.
      const Bounds both = out.box.intersected(Bounds::around(out.center, glm::vec3{out.radius}));
      out.box = both.empty() ? out.box : both;
    }
    return out;
  }
};

/// A node as a walk finds it: with the values of it that matter, and its place.
struct Cursor {
  const Record* node = nullptr;
  Band band{};
  Frame frame{};

  /// Whether its children are shapes of the same space, each of which matters only near itself.
  [[nodiscard]] bool transparent() const { return node->kind->linear || node->blend.selects(); }

  /// A modifier that is not linear starts a new space.
  [[nodiscard]] Cursor child(std::size_t i) const {
    const Kind& kind = *node->kind;
    return {node->children[i], band.below(*node, i),
            kind.linear                   ? frame.below(*node)
            : kind.role == Role::modifier ? Frame{}
                                          : frame};
  }

  /// For a modifier: where in the outer space its child has a point in `box`.
  [[nodiscard]] Extent around_child(const Bounds& box) const {
    return frame.place(node->extent(box, glm::max(band.values.high, 0.0f)));
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/tree/band.hpp>
#include <sdfgl/tree/extent.hpp>

namespace sdfgl::detail {

/// A subtree with what it takes to find where it matters.
struct Piece {
  const Record* node;
  Band band;
  Frame frame;

  /// Whether its children have bands and frames of their own.
  [[nodiscard]] bool transparent() const { return node->kind->linear || node->blend.selects(); }

  [[nodiscard]] Piece child(std::size_t i) const {
    return {node->children[i], band.below(*node, i),
            node->kind->linear ? frame.below(*node) : frame};
  }

  [[nodiscard]] Extent extent(ExtentFinder& finder) const {
    return finder.find(*node, band.values.high, frame);
  }
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/tree/record.hpp>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// The values of a node that matter. Outside them, it matters only whether the node is above or
/// below. At the root that is the surface; a blend makes its operands matter a little further.
struct Band {
  Interval values;
  /// `values` where the current chain of combiners began.
  Interval chain_start = values;

  [[nodiscard]] Band negated() const {
    return {{-values.high, -values.low}, {-chain_start.high, -chain_start.low}};
  }

  /// The band of the links before a join that needs `wider` more of them. Along a chain the band
  /// would widen at every link, but influence fades, so it stops `limit` beyond the chain's start.
  [[nodiscard]] Band along_chain(float wider, float limit) const {
    const float high = glm::min(values.high + wider, chain_start.high + limit);
    return {{values.low, glm::max(values.high, high)}, chain_start};
  }

  /// The band of child number `index`.
  [[nodiscard]] Band below(const Record& node, std::size_t index) const {
    if (node.kind->role == Role::modifier) {
      return {node.child_band(values)};
    }
    const Blend& blend = node.blend;
    if (!blend.selects()) {
      return {};
    }
    // A meet or a cut is a join of negated values.
    const bool flipped = blend.type != Blend::Type::join;
    const Band as_join = flipped ? negated() : *this;
    const Band out = index == node.heavy()
                         ? as_join.along_chain(blend.width, blend.carry - blend.width)
                         : Band{{as_join.values.low, as_join.values.high + blend.width}};
    return flipped && !(blend.type == Blend::Type::cut && index == 1) ? out.negated() : out;
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

#pragma once

// Which values of each operand matter. Bounds, bound tests, edits and pruning all ask here.

#include <sdfgl/detail/tree/record.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The values of a node that matter. Outside them, it matters only whether the node is above or
/// below. At the root that is the surface; a blend makes its operands matter a little further.
struct Band {
  Interval values;
  /// `values` where the current chain of combiners began.
  Interval chain_start = values;

  [[nodiscard]] Band negated(bool really = true) const {
    return really ? Band{values.negated(), chain_start.negated()} : *this;
  }

  // The next two are for a join, of which this is the band. A meet or a cut is a join of negated
  // values.

  /// The band of the smaller operand, which is one link of a chain.
  [[nodiscard]] Band of_link(float width) const { return {{values.low, values.high + width}}; }

  /// The band of the links before that one, of which it needs `wider` more. The band would widen at
  /// every link, but influence fades, so it stops `limit` beyond the chain's start.
  [[nodiscard]] Band of_chain(float wider, float limit) const {
    const float high = glm::min(values.high + wider, chain_start.high + limit);
    return {{values.low, glm::max(values.high, high)}, chain_start};
  }

  /// The band of child number `index`.
  [[nodiscard]] Band below(const Record& node, std::size_t index) const {
    if (node.kind->role == Role::modifier) {
      // Paint, or a move, between two links does not end a chain.
      const bool passes_on = node.kind->linear || !node.kind->has(Stage::finish);
      const Interval own = node.child_band(values);
      return {own,
              passes_on && chain_start.high != values.high ? node.child_band(chain_start) : own};
    }
    const Blend& blend = node.blend;
    if (!blend.selects()) {
      return {};
    }
    const Band as_join = negated(blend.type != Blend::Type::join);
    const Band own = index == node.heavy()
                         ? as_join.of_chain(blend.width, blend.carry - blend.width)
                         : as_join.of_link(blend.width);
    return own.negated(blend.negates(index));
  }
};

/// The most by which a displacement lowers its child's value, wherever that leaves it above
/// `level`. Infinite if its declarations do not say.
inline float lift_of(const Record& node, float level) {
  if (node.kind->has(Stage::warp) || !node.extent({}, glm::max(level, 0.0f)).box.empty()) {
    return infinity;
  }
  return node.child_band({-infinity, level}).high - level;
}

/// Wherever a combiner is at most `level`, one of its operands (or for a meet, each) is at most
/// this.
inline float covering_level(const Record& node, std::size_t index, float level) {
  if (node.blend.type != Blend::Type::join) {
    return level;
  }
  // Both operands may add the bulge, or the link all of its band and the chain nothing. The second
  // way keeps a long chain from growing at every link.
  if (node.children[node.heavy()]->leaves < 3) {
    return level + node.blend.bulge;
  }
  return index == node.heavy() ? level : Band{{level, level}}.of_link(node.blend.width).values.high;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

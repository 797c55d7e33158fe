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

  /// The band of child number `index`.
  [[nodiscard]] Band below(const Record& node, std::size_t index) const {
    if (node.kind->role == Role::modifier) {
      return {node.child_band(values)};
    }
    const Blend& blend = node.blend;
    if (!blend.selects()) {
      return {};
    }
    // Along a chain the band would widen at every link, but influence fades after `carry`.
    const bool continues = index == node.heavy();
    const float limit = continues ? blend.carry - blend.width : infinity;
    Band out = *this;
    if (blend.type == Blend::Type::join) {
      const float wider = glm::min(values.high + blend.width, chain_start.high + limit);
      out.values.high = glm::max(values.high, wider);
    } else {
      const float wider = glm::max(values.low - blend.width, chain_start.low - limit);
      out.values.low = glm::min(values.low, wider);
    }
    if (blend.type == Blend::Type::cut && index == 1) {
      out = {{-out.values.high, -out.values.low}, {-chain_start.high, -chain_start.low}};
    }
    return continues ? out : Band{out.values};
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

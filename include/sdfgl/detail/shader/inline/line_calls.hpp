#pragma once

// Which of an inline field's nodes get a function for their line, and how each node's line is
// called.

#include <sdfgl/detail/shader/inline/chain_text.hpp>
#include <sdfgl/detail/shader/lines.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline constexpr std::string_view line_state_glsl = R"(
vec4 $_offsets;
bool $_bounding;

vec3 $_probed(vec3 p, vec3 ray, float side) {
  return p + $_probe($_offsets, side).x * ray;
}

vec2 $_convex(float now, float probed, float side) {
  return $_secant(now, probed, $_probe($_offsets, side));
}

vec2 $_sloped(float now, float tapped, float rate) {
  return vec2(now, $_bounding ? rate : tapped - now);
}
)";

/// A leaf, or a subtree that only its Lipschitz bound covers, is called through its plain function.
class LineCalls {
 public:
  LineCalls(const ShaderNames& names, const FunctionWriter& plain,
            std::span<const Occurrence> occurrences)
      : names_(names), plain_(plain), walls_(occurrences.size()), needed_(occurrences.size()) {
    for (const Occurrence& at : occurrences) {
      for (std::size_t i = 0; i < at.node->kind->arity(); ++i) {
        walls_[at.index] = glm::max(walls_[at.index], walls_[at.child(i).index]);
      }
      walls_[at.index] += is_wall(*at.node->kind) ? 1 : 0;
    }
    needed_[0] = 1;
    for (std::size_t i = occurrences.size(); i-- > 0;) {
      const Occurrence& at = occurrences[i];
      for (std::size_t k = 0; needed_[at.index] != 0 && !is_plain(at) && k < at.node->kind->arity();
           ++k) {
        needed_[at.child(k).index] = 1;
      }
    }
  }

  [[nodiscard]] bool has_function(const Occurrence& at) const {
    return needed_[at.index] != 0 && !is_plain(at) && !is_passed(at);
  }

  /// The expression of an occurrence's line at the point `p`.
  [[nodiscard]] SDFGL_COLD std::string call(Occurrence at, std::string_view p, std::string_view ray,
                                            std::string_view side, std::string_view gap) const {
    while (is_passed(at)) {
      at = at.child(0);
    }
    const std::string f = plain_.name(at);
    if (!is_plain(at)) {
      return concat({f, "_line(", p, ", ", ray, ", ", side, ", ", gap, ")"});
    }
    if (at.node->kind->role == Role::primitive && at.node->kind->convex) {
      return concat({names_.prefix, "_convex(", f, "(", p, "), ", f, "(", names_.prefix, "_probed(",
                     p, ", ", ray, ", ", side, ")), ", side, ")"});
    }
    return concat({names_.prefix, "_sloped(", f, "(", p, "), ", names_.prefix, "_bounding ? 0.0 : ",
                   f, "(", p, " + ", ray, "), ", side, " * ", steepest(*at.node, ray), ")"});
  }

  /// Ends a node's function, which holds its line in `d`.
  void close(std::string& out, const Occurrence& at) const {
    if (!passes_lines(at)) {
      append(out, {"  if (", names_.prefix, "_bounding) d.y = side * ", steepest(*at.node, "ray"),
                   ";\n"});
    }
    out += "  return d;\n}\n";
  }

  /// A convex `adjust` may fall as its child rises, and so needs the child's lines on both sides.
  static bool is_wall(const Kind& kind) {
    return kind.role == Role::modifier && kind.convex && !kind.opens_scope() && !kind.linear;
  }

  /// Whether the node makes its line from its children's.
  [[nodiscard]] bool passes_lines(const Occurrence& at) const {
    const Kind& kind = *at.node->kind;
    if (kind.role == Role::combiner) {
      return Operator{&kind, at.node->blend.type}.by_secants();
    }
    // Each wall doubles the work within it.
    const bool finishes = !kind.has(Stage::finish) || kind.steady ||
                          (kind.convex && (kind.reads_point || walls_[at.index] <= 2));
    return kind.linear || (finishes && (kind.steady || !kind.has(Stage::warp)));
  }

  [[nodiscard]] std::string steepest(const Record& node, std::string_view ray) const {
    return concat({"length(", ray, node.dimension == 2 ? ".xy)" : ")", node.steep ? " * " : "",
                   node.steep ? names_.prefix : "", node.steep ? "_slope" : ""});
  }

 private:
  /// A cut under any node needs the gap.
  [[nodiscard]] bool is_plain(const Occurrence& at) const {
    const Kind& kind = *at.node->kind;
    return kind.role == Role::primitive ? !(kind.convex && kind.has(Stage::accumulate))
                                        : !passes_lines(at) && !at.node->carves;
  }

  static bool is_passed(const Occurrence& at) {
    const Kind& kind = *at.node->kind;
    return kind.role == Role::modifier && !kind.has(Stage::warp) && !kind.has(Stage::finish);
  }

  const ShaderNames& names_;
  const FunctionWriter& plain_;
  std::vector<int> walls_;    ///< by occurrence: how deeply they nest from there down
  std::vector<char> needed_;  ///< likewise
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

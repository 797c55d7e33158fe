#pragma once

// The instructions of cells' programs, as the encoder writes them and the shader reads them.
//
// An instruction makes a value (its source) and does something with it (its sink), so a link of a
// chain is one instruction. It takes these RGBA texels, all in one row:
//   0        source, sink, the sink's one parameter, length in texels (negative in the last)
//   1        origin, argument 0
//   2        arguments 1 to 3                       if the length is 3
//   2 to 4   a row of the matrix, arguments 1 to 3  if it is more; then any further arguments
// The source sees the point `matrix * (p - origin)`.
//
// Values come with a rate along the ray that bounds them as far ahead as the marcher looks, which
// lets it step much further than the distance. A convex function lies above its secant from behind
// and below its secant ahead, so the sign of a code tells which to take. Any other function has its
// Lipschitz bound L in the code's fraction, as 1 / (4 + 4 L), and the sign tells which way it
// counts.

#include <sdfgl/detail/program/program.hpp>

#include <algorithm>

namespace sdfgl::detail {

/// Texels in a row of the 2D textures; every OpenGL with float textures allows this many.
inline constexpr int row_length = 2048;

/// The sizes of the shader's stacks.
inline constexpr std::size_t max_value_depth = 16;
inline constexpr std::size_t max_scope_depth = 12;

class InstructionSet {
 public:
  /// Sources after the leaves'. Then come `modifiers`, each with a code to finish, and `scopes`,
  /// each with a code to enter.
  enum Special : std::uint8_t { take, scale, paint, tag, next_row, special_count };

  /// Sinks before the combiners', which have two each: the new value is b, or it is a.
  enum Sink : std::uint8_t { set, push, first_combiner };

  std::vector<const Kind*> leaves, modifiers, scopes, combiners;
  bool painted = false, tagged = false;

  InstructionSet() = default;

  explicit InstructionSet(const Record& root) : painted(root.painted), tagged(root.tagged) {
    std::vector<const Kind*> kinds;
    for (const Step& step : program_of(root).steps) {
      if (!step.kind->linear && std::find(kinds.begin(), kinds.end(), step.kind) == kinds.end()) {
        kinds.push_back(step.kind);
        if (step.action == Action::combine && step.record->blend.selects() && !step.kind->steep) {
          selecting_.push_back(step.kind);
        }
        if (step.record->blend.type == Blend::Type::cut) {
          cutting_.push_back(step.kind);
        }
      }
    }
    std::sort(kinds.begin(), kinds.end(),
              [](const Kind* a, const Kind* b) { return a->hash < b->hash; });
    for (const Kind* kind : kinds) {
      (kind->role == Role::primitive  ? leaves
       : kind->role == Role::combiner ? combiners
       : kind->opens_scope()          ? scopes
                                      : modifiers)
          .push_back(kind);
      if (is_centered(*kind)) {
        centered_.push_back(kind);
      }
    }
    modifiers.insert(modifiers.end(), scopes.begin(), scopes.end());
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t h = (painted ? 1U : 0U) + (tagged ? 2U : 0U);
    for (const auto* list : {&leaves, &modifiers, &combiners}) {
      for (const Kind* kind : *list) {
        h = hash_mix(h, kind->hash + (has_secants(*kind) ? 1 : 0));
      }
    }
    return h;
  }

  /// Whether this set can run every program of `other`.
  [[nodiscard]] bool covers(const InstructionSet& other) const {
    const auto has = [](const std::vector<const Kind*>& mine,
                        const std::vector<const Kind*>& theirs) {
      return std::all_of(theirs.begin(), theirs.end(),
                         [&](const Kind* kind) { return index(mine, *kind) < mine.size(); });
    };
    return (painted || !other.painted) && (tagged || !other.tagged) && has(leaves, other.leaves) &&
           has(modifiers, other.modifiers) && has(combiners, other.combiners);
  }

  /// Whether secants bound the kind, so that it needs no Lipschitz bound.
  [[nodiscard]] bool has_secants(const Kind& kind) const {
    return kind.convex || index(selecting_, kind) < selecting_.size();
  }

  [[nodiscard]] bool cuts(const Kind& kind) const {
    return index(cutting_, kind) < cutting_.size();
  }

  /// Whether the kind's first parameter is folded into the origin.
  [[nodiscard]] bool centered(const Kind& kind) const {
    return index(centered_, kind) < centered_.size();
  }

  // Sources start at 1, because their sign has a meaning.
  [[nodiscard]] std::size_t leaf(const Kind& kind) const { return 1 + index(leaves, kind); }
  [[nodiscard]] std::size_t special(std::size_t which) const { return 1 + leaves.size() + which; }
  [[nodiscard]] std::size_t finish(const Kind& kind) const {
    return special(special_count) + index(modifiers, kind);
  }
  [[nodiscard]] std::size_t enter(const Kind& kind) const {
    return special(special_count) + modifiers.size() + index(scopes, kind);
  }
  [[nodiscard]] std::size_t combine(const Kind& kind, bool swapped) const {
    return first_combiner + 2 * index(combiners, kind) + (swapped ? 1 : 0);
  }

 private:
  static std::size_t index(const std::vector<const Kind*>& kinds, const Kind& kind) {
    return static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), &kind) - kinds.begin());
  }

  /// True if the formula uses the point and its first parameter only through their difference.
  static bool is_centered(const Kind& kind) {
    const Graph& graph = kind.graph(Stage::distance);
    if (graph.empty() || kind.parameters.empty() || kind.parameters[0].type != FieldType::vec3) {
      return false;
    }
    const auto is_input = [&](int id, std::size_t number) {
      return id >= 0 && graph[id].op == Op::input && graph[id].detail == number;
    };
    std::vector<bool> used(graph.size());
    used[static_cast<std::size_t>(graph.result)] = true;
    for (int id = graph.result; id >= 0; --id) {
      const Term& term = graph[id];
      if (!used[static_cast<std::size_t>(id)] ||
          (term.op == Op::subtract && is_input(term.operands[0], 0) &&
           is_input(term.operands[1], first_parameter))) {
        continue;
      }
      if (is_input(id, 0) || is_input(id, first_parameter)) {
        return false;
      }
      for (const int operand : term.operands) {
        if (operand >= 0) {
          used[static_cast<std::size_t>(operand)] = true;
        }
      }
    }
    return true;
  }

  std::vector<const Kind*> centered_, selecting_, cutting_;
};

}  // namespace sdfgl::detail

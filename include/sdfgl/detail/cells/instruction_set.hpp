#pragma once

// The instructions of cells' programs, as the encoder writes them and the shader reads them.
//
// A program is a list of instructions' addresses, so cells share their parameters. It keeps to one
// row or, if it is longer, starts one and has a `next_row` at the end of each. It ends with 0, or
// just below if it has a cut or a meet. An address is negated for a link: a leaf with no matrix,
// and with the codes and the gap of the instruction before it.
//
// An instruction makes a value (its source) and does something with it (its sink), so one leaf of a
// chain is one instruction. It takes these RGBA texels, all in one row:
//   -2 down  arguments from 4 on
//   -1       slope, curvature, lift, edge           unless it is a convex leaf or a plain special
//   0        source, sink, the sink's one parameter, the sink's gap or slope
//   1        origin, argument 0
//   2        arguments 1 to 3                       if the source's code is at least `first_long`
//   2 to 4   a row of the matrix, arguments 1 to 3  if the gap is negated
// The source sees the point `matrix * (p - origin)`. The sinks 0.5 and 1 set and push the value
// plus their parameter and their gap; if negative, they negate it first.
//
// Values come with a rate along the ray; see shader/lines.hpp. A source's code is negative if its
// value must be bounded from below, and a sink's if it takes its secant from behind.

#include <sdfgl/detail/program/program.hpp>
#include <sdfgl/detail/prune/narrower.hpp>

#include <algorithm>

namespace sdfgl::detail {

/// Texels in a row of the 2D textures; every OpenGL with float textures allows this many.
inline constexpr int row_length = 2048;

/// The sizes of the shader's stacks.
inline constexpr std::size_t max_value_depth = 16;
inline constexpr std::size_t max_scope_depth = 12;

class InstructionSet {
 public:
  /// Sources after the leaves'. Then come `finishes`, `loops` and `warps`.
  enum Special : std::uint8_t { take, next_row, scale, paint, tag, leave, special_count };
  /// Each operator has two sinks: the new value is b, or it is a.
  static constexpr std::size_t first_operator = 2;

  std::vector<const Kind*> leaves, finishes, loops, warps;
  std::vector<Operator> operators;
  /// The repetitions that some cell keeps as a loop. The rest have codes, but stay out of the
  /// shader, where they would take registers from every ray.
  std::vector<const Kind*> looped;
  bool painted = false, tagged = false, steep = false, instanced = false;

  /// Adds what a tree's cells may need.
  void add(const Record& root) {
    painted = painted || root.painted;
    tagged = tagged || root.tagged;
    steep = steep || root.steep;
    instanced = instanced || root.stands_in;
    const Kind* latest_leaf = nullptr;
    for (const Step& step : program_of(root).steps) {
      if (step.action == Action::combine) {
        insert(operators, Operator{step});
      } else if (step.action != Action::leaf) {
        add_modifier(*step.kind);
      } else if (std::exchange(latest_leaf, step.kind) != step.kind && !step.record->stands_in) {
        insert(leaves, step.kind);
      }
    }
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t h = 0;
    for (const bool flag : {painted, tagged, steep, instanced}) {
      h = 2 * h + (flag ? 1 : 0);
    }
    for (const auto* list : {&leaves, &finishes, &warps, &looped}) {
      for (const Kind* kind : *list) {
        h = hash_mix(h, kind->hash);
      }
    }
    for (const Operator& each : operators) {
      h = hash_mix(h, each.hash());
    }
    return h;
  }

  /// Whether this set can run every program of `other`.
  [[nodiscard]] bool covers(const InstructionSet& other) const {
    const auto has = [](const auto& mine, const auto& theirs) {
      return std::all_of(theirs.begin(), theirs.end(),
                         [&](const auto& each) { return index(mine, each) < mine.size(); });
    };
    return painted >= other.painted && tagged >= other.tagged && instanced >= other.instanced &&
           has(leaves, other.leaves) && has(finishes, other.finishes) && has(warps, other.warps) &&
           has(operators, other.operators);
  }

  void add_looped(const Kind* kind) { insert(looped, kind); }

  /// Those of `kinds` that the shader needs.
  [[nodiscard]] std::vector<const Kind*> in_use(std::vector<const Kind*> kinds) const {
    std::erase_if(kinds, [&](const Kind* kind) {
      return kind->narrows && kind->has(Stage::samples) && index(looped, kind) == looped.size();
    });
    return kinds;
  }

  /// Whether some line may come from a Lipschitz bound.
  [[nodiscard]] bool loose() const {
    const auto curved = [](const Kind* kind) {
      return !kind->convex || kind->has(Stage::accumulate);
    };
    const std::vector<const Kind*> used = in_use(finishes);
    return steep || !in_use(warps).empty() || std::any_of(leaves.begin(), leaves.end(), curved) ||
           std::any_of(used.begin(), used.end(), curved) ||
           !std::all_of(operators.begin(), operators.end(),
                        [](const Operator& each) { return each.by_secants(); });
  }

  /// The kind of leaf that links have, or null.
  [[nodiscard]] const Kind* linked() const {
    const auto found = std::find_if(leaves.begin(), leaves.end(), [](const Kind* kind) {
      return kind->centered && is_short(kind) && kind->convex && !kind->flat;
    });
    return found != leaves.end() ? *found : nullptr;
  }
  static bool links(const Operator& which) {
    return which.kind != nullptr && which.kind->argument_count == 1 && which.by_secants();
  }

  // Sources start at 1, because their sign has a meaning.
  [[nodiscard]] std::size_t leaf(const Kind& kind) const { return 1 + index(leaves, &kind); }
  [[nodiscard]] std::size_t first_long() const {
    return 1 + static_cast<std::size_t>(std::count_if(leaves.begin(), leaves.end(), is_short));
  }
  [[nodiscard]] std::size_t special(std::size_t which) const { return 1 + leaves.size() + which; }
  [[nodiscard]] std::size_t finish(const Kind& kind) const {
    return special(special_count) + index(finishes, &kind);
  }
  [[nodiscard]] std::size_t again(const Kind& kind) const {
    return special(special_count) + finishes.size() + index(loops, &kind);
  }
  [[nodiscard]] std::size_t enter(const Kind& kind) const {
    return special(special_count) + finishes.size() + loops.size() + index(warps, &kind);
  }
  [[nodiscard]] std::size_t combine(const Operator& which, bool swapped) const {
    return first_operator + 2 * index(operators, which) + (swapped ? 1 : 0);
  }

 private:
  template <class T>
  static std::size_t index(const std::vector<T>& list, const T& item) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end(), item) - list.begin());
  }

  /// Whether a leaf has only one argument besides its centre.
  static bool is_short(const Kind* kind) {
    return kind->argument_count <= (kind->centered ? 4 : 1) && !kind->has(Stage::accumulate);
  }

  static std::uint64_t order(const Kind* kind) {
    return kind->hash / 2 + (is_short(kind) ? 0 : 1ULL << 63U);
  }
  static std::uint64_t order(const Operator& each) { return each.hash(); }

  /// Keeps `list` in an order that does not depend on the tree's.
  template <class T>
  static void insert(std::vector<T>& list, const T& item) {
    if (index(list, item) < list.size()) {
      return;
    }
    const auto later = [&](const T& each) { return order(each) > order(item); };
    list.insert(std::find_if(list.begin(), list.end(), later), item);
  }

  void add_modifier(const Kind& kind) {
    if (kind.linear) {
      return;
    }
    if (kind.has(Stage::finish)) {
      insert(finishes, &kind);
    }
    if (Narrower::takes_constants(kind)) {
      insert(leaves, Narrower::constant_record().kind);
    }
    if (kind.has(Stage::warp)) {
      insert(warps, &kind);
    }
    if (kind.has(Stage::samples)) {
      insert(loops, &kind);
    }
    // Narrowing may give several copies of a child, or several lines.
    if (kind.narrows && kind.has(Stage::samples)) {
      insert(operators, Operator{nullptr, Blend::Type::join});
    } else if (kind.narrows && !kind.opens_scope()) {
      insert(operators, Operator{nullptr, Blend::Type::meet});
    }
  }
};

}  // namespace sdfgl::detail

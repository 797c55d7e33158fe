#pragma once

#include <sdfgl/detail/tree/record.hpp>

#include <cstdint>
#include <span>

namespace sdfgl::detail {

enum class Action : std::uint8_t {
  leaf,     ///< push a primitive's value
  combine,  ///< replace the top two values by one
  adjust,   ///< change the top value, or its coat
  enter,    ///< start a modifier's child, at another point
  leave,    ///< end it, or go back for the next sample
  // Only pruning makes the rest. They have no kind and no record.
  negate,    ///< what is left of a cut whose body cannot matter
  line,      ///< multiply the top value by one argument, and add the other
  least,     ///< replace the top two values by the lesser
  greatest,  ///< or by the greater
  place,     ///< start a child, at the point that `frame` gives
  unplace,   ///< end it
};

struct Step {
  Action action = Action::leaf;
  bool swapped = false;  ///< for a combine: b was computed before a
  float stretch = 1;     ///< the most that `frame` lengthens anything
  float work = 1;        ///< an array's items; for an enter or a leave, the most samples
  const Kind* kind = nullptr;
  const Record* record = nullptr;
  const float* arguments = nullptr;
  /// For a leaf, an enter or a place: the transforms since the last of the latter two as one
  /// matrix, or null.
  const float* frame = nullptr;

  [[nodiscard]] bool opens() const { return action == Action::enter || action == Action::place; }
  [[nodiscard]] bool closes() const { return action == Action::leave || action == Action::unplace; }
  [[nodiscard]] bool takes_two() const {
    return action == Action::combine || action == Action::least || action == Action::greatest;
  }
  /// For an enter or a leave: whether it takes the least of several samples.
  [[nodiscard]] bool loops() const { return kind != nullptr && kind->has(Stage::samples); }

  /// For a step that takes two values.
  [[nodiscard]] Blend blend() const {
    return action == Action::combine ? record->blend
           : action == Action::least ? Blend{Blend::Type::join, 0, 0, 0}
                                     : Blend{Blend::Type::meet, 0, 0, 0};
  }

  [[nodiscard]] glm::mat4 matrix() const {
    return frame != nullptr ? from_numbers<glm::mat4>(frame) : glm::mat4{1.0f};
  }

  /// A box around the step's own points, for those of `outer`.
  [[nodiscard]] Bounds own_region(const Bounds& outer) const {
    return frame != nullptr ? outer.transformed(matrix()) : outer;
  }

  /// Whether the step only multiplies the top value and adds to it, apart from any coat.
  [[nodiscard]] bool is_line() const {
    return action == Action::negate || action == Action::line ||
           (action == Action::adjust && kind->linear);
  }
  [[nodiscard]] Narrowing::Line line() const {
    if (action == Action::adjust) {
      const Placement own = record->placement();
      return {own.scale, own.shift};
    }
    return action == Action::line ? Narrowing::Line{arguments[0], arguments[1]}
                                  : Narrowing::Line{-1, 0};
  }
};

inline constexpr Step negate_step{Action::negate};
inline constexpr Step least_step{Action::least};
inline constexpr Step greatest_step{Action::greatest};
inline constexpr Step unplace_step{Action::unplace};

/// A way to combine two values. A node's type of blend may depend on its fields.
struct Operator {
  const Kind* kind = nullptr;  ///< null for the least or the greatest of the two
  Blend::Type type = Blend::Type::other;

  explicit Operator(const Step& step) : kind(step.kind), type(step.blend().type) {}
  Operator(const Kind* combiner, Blend::Type blend) : kind(combiner), type(blend) {}

  /// Whether secants bound it, so that it needs no Lipschitz bound.
  [[nodiscard]] bool by_secants() const {
    return kind == nullptr || (type <= Blend::Type::cut && !kind->steep);
  }
  [[nodiscard]] std::uint64_t hash() const {
    return hash_mix(kind != nullptr ? kind->hash : 0, static_cast<std::uint64_t>(type));
  }
  bool operator==(const Operator&) const = default;
};

/// A whole program's steps, or what pruning made of them.
using StepList = std::span<const Step* const>;

/// The place of the step that closes the scope that opens at `at`.
inline std::size_t closer_of(StepList list, std::size_t at) {
  for (int unclosed = 1; unclosed > 0;) {
    ++at;
    unclosed += list[at]->opens() ? 1 : list[at]->closes() ? -1 : 0;
  }
  return at;
}

/// How deep some steps take a machine's two stacks.
struct StackDepth {
  std::size_t values = 0;
  std::size_t scopes = 0;

  /// Call with each step in order.
  void add(const Step& step) {
    // A loop keeps its least sample so far.
    const bool scoped = step.opens() || step.closes();
    const bool holds_value = scoped && step.loops();
    values_now_ += step.action == Action::leaf || (holds_value && step.opens()) ? 1U : 0U;
    values_now_ -= step.takes_two() || (holds_value && step.closes()) ? 1U : 0U;
    scopes_now_ += step.opens() ? 1U : 0U;
    scopes_now_ -= step.closes() ? 1U : 0U;
    values = values_now_ > values ? values_now_ : values;
    scopes = scopes_now_ > scopes ? scopes_now_ : scopes;
  }

  /// Makes room for `inner` in place of any leaf.
  void nest(const StackDepth& inner) {
    values += inner.values;
    scopes += inner.scopes + 1;
  }

 private:
  std::size_t values_now_ = 0;
  std::size_t scopes_now_ = 0;
};

/// What one run of a list costs.
struct Work {
  float shapes = 0;  ///< primitives, with each sample, and each item of an array as half
  float steps = 0;   ///< with each sample and each item
  float marching =
      0;  ///< in convex shapes. Warps, and shapes that are not convex, shorten a ray's steps.

  explicit Work(StepList list) {
    float runs = 1;
    for (const Step* step : list) {
      if (step->action == Action::leaf) {
        shapes += runs * 0.5f * (1 + step->work);
        steps += runs * step->work;
        marching += runs * step->work * (step->kind->convex ? 1.0f : 2.0f);
        continue;
      }
      if (step->action == Action::enter) {
        runs *= step->work;
        marching += step->loops() ? 3 * runs : step->kind->has(Stage::warp) ? runs : 0;
      }
      steps += runs;
      if (step->action == Action::leave) {
        runs /= step->work;
      }
    }
  }
};

}  // namespace sdfgl::detail

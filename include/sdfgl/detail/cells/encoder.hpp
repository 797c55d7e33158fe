#pragma once

#include <sdfgl/detail/cells/even_coats.hpp>
#include <sdfgl/detail/cells/gates.hpp>
#include <sdfgl/detail/cells/instruction_writer.hpp>
#include <sdfgl/detail/program/sides.hpp>

#include <string>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Why a scene could not be put into textures.
struct Failure {
  bool out_of_room = false;  ///< which a coarser grid may cure
  std::string reason;

  explicit operator bool() const { return out_of_room || !reason.empty(); }
};

/// A cell's texel is minus a program's address, or minus this and the address of a list of gates.
inline constexpr float gates_base = 8192;

/// Turns pruned lists into programs. Use one for one build: it remembers steps by their addresses.
class Encoder {
 public:
  Failure failure;
  std::vector<const Kind*> looped;  ///< the repetitions that its programs have

  Encoder(const InstructionSet& set, RowStore& lists, RowStore& instructions,
          std::span<const GateTarget> targets)
      : set_(set),
        lists_(lists),
        instructions_(instructions),
        writer_(set, instructions),
        targets_(targets) {}

  /// Returns the address of a program or, past `gates_base`, of a list of gates. That list holds
  /// minus each gate's address, and then the address of the rest of the program, or 0.
  float add(StepList steps, std::span<const StepBounds> bounds) {
    if (!set_.instanced || !has_stand_in(steps)) {
      return program(steps, bounds);
    }
    gates_.split(steps, bounds, targets_);
    const float rest = gates_.steps.empty() ? 0 : program(gates_.steps, gates_.bounds);
    entries_.clear();
    for (const Gate& gate : gates_.gates) {
      const auto texels =
          gate_texels(gate, InstructionWriter::origin_of(gate.to_instance), targets_[gate.slot]);
      entries_.push_back(-RowStore::address(
          instructions_.share({&texels[0].x, 4 * texels.size()}, RowStore::Layout::in_one_row)));
    }
    entries_.push_back(rest);
    // Adding the base takes the address's last bit.
    return gates_base + RowStore::address(lists_.share(entries_, RowStore::Layout::even));
  }

 private:
  using Source = Instruction::Source;

  struct Scope {
    const Step* enter = nullptr;
    std::uint32_t outer_base = 0;
    std::size_t entry = 0;
    float whole_side = 0;  ///< the side of the outermost scope that was kept whole, or 0
  };

  /// If the scene has coats, they have a longer program of their own, whose address comes before.
  float program(StepList steps, std::span<const StepBounds> bounds) {
    find_sides(steps, sides_);
    const bool coated = set_.painted || set_.tagged;
    entries_.clear();
    if (coated) {
      encode_coats(steps, bounds);
      entries_.assign(1, RowStore::address(lists_.share(entries_, RowStore::Layout::in_one_row)));
    }
    encode(steps, bounds, false);
    return RowStore::address(lists_.share(entries_, RowStore::Layout::in_one_row) +
                             (coated ? 1 : 0));
  }

  void encode_coats(StepList steps, std::span<const StepBounds> bounds) {
    if (!even_coats_.find(steps)) {
      return encode(steps, bounds, true);
    }
    for (const Step* coat : even_coats_.result()) {
      if (coat != nullptr) {
        entries_.push_back(writer_.add({coat, nullptr, 0, Source::coat}).address);
      }
    }
    if (entries_.empty()) {
      entries_.push_back(writer_.add({nullptr, nullptr, 0, Source::take}).address);
    }
    entries_.push_back(0);
  }

  void encode(StepList steps, std::span<const StepBounds> bounds, bool with_coats) {
    may_link_ = !with_coats;
    link_ = {};
    scopes_.clear();
    base_ = 0;
    values_ = warps_ = 0;
    has_pending_ = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step& step = *steps[i];
      StepBounds own = bounds[i];
      if (!scopes_.empty() && scopes_.back().whole_side != 0 && step.action != Action::leaf &&
          !step.opens()) {
        own.slope *= std::abs(scopes_.back().whole_side / sides_[i]);
      }
      if (step.action == Action::leaf) {
        start({&step,
               nullptr,
               base_,
               Source::leaf,
               sides_[i] > 0,
               false,
               values_ + loops_ > 0,
               {own.slope, own.curvature, 0}});
        ++values_;
        check_depth(step);
      } else if (step.takes_two()) {
        combine(step, own.slope, sides_[i]);
      } else if (step.opens()) {
        open(steps, i, own);
      } else if (step.closes()) {
        close(step, own, sides_[i]);
      } else if (step.is_line()) {
        line(step, sides_[i], i + 1 < steps.size() && steps[i + 1]->takes_two());
      } else {
        finish(step, own, sides_[i]);
      }
      if (with_coats && step.kind != nullptr && step.kind->channel != Channel::none &&
          !step.opens()) {
        start({&step, nullptr, 0, Source::coat});
      }
    }
    flush();
    const auto carves = [](const Step* step) {
      return step->action == Action::negate ||
             (step->action == Action::combine && step->record->blend.negates(0));
    };
    entries_.push_back(std::any_of(steps.begin(), steps.end(), carves) ? -1e-30f : 0);
  }

  /// The last instruction waits, as a combiner that follows becomes its sink.
  void start(const Instruction& instruction) {
    flush();
    pending_ = instruction;
    has_pending_ = true;
  }

  void flush() {
    if (std::exchange(has_pending_, false)) {
      const auto [address, link] = writer_.add(pending_);
      const bool follows = may_link_ && link != glm::vec3{0.0f} && link == link_;
      link_ = link;
      entries_.push_back(follows ? -address : address);
      // The shader reads each entry's successor with it, so that one is in the row too.
      if (entries_.size() % RowStore::row == RowStore::row - 2) {
        entries_.push_back(writer_.add({nullptr, nullptr, 0, Source::next_row}).address);
        link_ = {};
        entries_.push_back(0);
      }
    }
  }

  /// What a gap is multiplied by to be in a step's units. A cutter, which is wider as a whole, has
  /// none.
  static float gap_factor(float side) { return side > 0 ? 1 / side : 0; }

  void combine(const Step& step, float slope, float side) {
    const bool has_many = step.kind != nullptr && step.kind->argument_count > 1;
    if (!has_pending_ || has_many || pending_.negates || pending_.shift != 0 ||
        pending_.sink_number != 0) {
      start({has_many ? &step : nullptr, nullptr, 0, Source::take});
    }
    const Operator which{step};
    const bool parts = which.kind != nullptr && which.type != Blend::Type::join;
    pending_.sink = &step;
    pending_.pushes = false;
    pending_.sink_from_below = side > 0;
    pending_.sink_number = !which.by_secants() ? slope : parts ? gap_factor(side) : 0;
    flush();
    --values_;
  }

  /// Several in a row become one, and a sink that only stores the value can shift or negate it.
  void line(const Step& step, float side, bool feeds_operator) {
    const auto [scale, shift] = step.line();
    const float gap = step.action == Action::negate ? gap_factor(side) : 0;
    if (has_pending_ && pending_.source == Source::scale) {
      pending_.numbers = pending_.numbers * scale + glm::vec3{0, shift, gap};
    } else if (has_pending_ && std::abs(scale) == 1 && !feeds_operator &&
               (scale > 0 || pending_.sink_number == 0)) {
      pending_.negates = pending_.negates != (scale < 0);
      pending_.shift = pending_.shift * scale + shift;
      pending_.sink_number += gap;
    } else if (scale != 1 || shift != 0) {
      start({nullptr, nullptr, 0, Source::scale, false, false, false, {scale, shift, gap}});
    }
  }

  void finish(const Step& step, const StepBounds& own, float side) {
    if (step.kind->has(Stage::finish)) {
      start({&step,
             nullptr,
             step.opens() ? base_ : 0,
             Source::finish,
             side > 0,
             false,
             false,
             {own.slope, step.kind->steep ? std::abs(1 / side) : 0, own.level}});
    }
  }

  /// Only a warp needs a scope in the shader. Any other placement goes into the leaves.
  void open(StepList steps, std::size_t at, const StepBounds& own) {
    const Step& step = *steps[at];
    Scope scope{&step, base_, 0, scopes_.empty() ? 0 : scopes_.back().whole_side};
    if (step.action == Action::place || !step.kind->has(Stage::warp)) {
      base_ = step.frame != nullptr ? writer_.base_under(base_, step) : base_;
      scopes_.push_back(scope);
      return;
    }
    start({&step, nullptr, base_, Source::enter, false, false, false, {1, own.curvature, 0}});
    scope.entry = entries_.size();
    flush();
    if (scope.whole_side == 0 && own.whole) {
      scope.whole_side = sides_[closer_of(steps, at)];
    }
    scopes_.push_back(scope);
    base_ = 0;
    ++warps_;
    loops_ += step.loops() ? 1U : 0U;
    if (step.loops() && std::find(looped.begin(), looped.end(), step.kind) == looped.end()) {
      looped.push_back(step.kind);
    }
    check_depth(step);
  }

  void close(const Step& step, const StepBounds& own, float side) {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    base_ = scope.outer_base;
    if (step.action == Action::unplace) {
      return;
    }
    if (step.kind->has(Stage::warp)) {
      start({scope.enter, nullptr, 0, Source::leave, side > 0, false, false, {own.slope, 0, 0}});
      --warps_;
    }
    if (step.loops()) {
      flush();
      const auto back = static_cast<float>(entries_.size() - scope.entry + 1);
      start({scope.enter, nullptr, base_, Source::again, side > 0, false, false, {1, 0, back}});
      flush();
      --loops_;
    }
    finish(*scope.enter, own, side);
  }

  void check_depth(const Step& step) {
    // A loop keeps its least sample so far.
    if ((values_ + loops_ > max_value_depth || warps_ > max_scope_depth) && !failure) {
      failure.reason =
          concat({describe(*step.record), " lies under ", warps_, " warps with ", values_ + loops_,
                  " values pending, but the large-scene shader's stack is limited to ",
                  max_scope_depth, " and ", max_value_depth});
    }
  }

  const InstructionSet& set_;
  RowStore& lists_;
  RowStore& instructions_;
  InstructionWriter writer_;
  std::span<const GateTarget> targets_;
  GateSplitter gates_;
  std::vector<float> sides_;
  std::vector<float> entries_;
  std::vector<Scope> scopes_;
  std::uint32_t base_ = 0;
  std::size_t values_ = 0, warps_ = 0, loops_ = 0;
  Instruction pending_;
  bool has_pending_ = false;
  bool may_link_ = false;
  glm::vec3 link_{0.0f};  ///< that of the last entry
  EvenCoats even_coats_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

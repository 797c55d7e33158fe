#pragma once

#include <sdfgl/detail/kind/stages.hpp>
#include <sdfgl/detail/math/block.hpp>
#include <sdfgl/detail/program/program.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Runs a program on one block of points, and carries `channel`'s coat along with the distance.
/// It owns no memory, so that a caller can keep that on its stack or from call to call.
template <Scalar T, Channel channel = Channel::none>
class Machine {
 public:
  using Number = typename T::Number;

  /// How many numbers of memory a machine needs for a program or any pruned form of it.
  static std::size_t memory_needed(const StackDepth& depth) {
    return (depth.scopes + 1) * scope_size + (depth.values + 2) * value_size;
  }

  Machine(const StackDepth& depth, Number* memory)
      : points_(memory), values_(memory + (depth.scopes + 1) * scope_size) {}

  /// Put the points here, as three blocks. A run leaves them as they are.
  [[nodiscard]] Number* points() const { return points_; }
  /// After a run: one block of distances, and four of the coat.
  [[nodiscard]] const Number* distances() const { return values_ + value_size; }
  [[nodiscard]] const Number* coats() const { return distances() + T::stride; }

  /// Runs `step_at(0)` to `step_at(length - 1)` on the first `count` points, and calls
  /// `after(i, top_value)` after each.
  template <class StepAt, class After>
  SDFGL_INLINE void run(std::size_t length, const StepAt& step_at, std::size_t count,
                        const After& after) const {
    Number* point = points_;
    Number* top = values_;
    for (std::size_t i = 0; i < length; ++i) {
      const Step& step = step_at(i);
      if (step.action == Action::leaf) {
        top += value_size;
        call(step, Stage::distance, point, nullptr, top, count);
        set_coats(top, count, [](std::size_t) { return Vec4<T>{0}; });
      } else if (step.action == Action::combine) {
        top -= value_size;
        combine(step, top, count);
      } else if (step.action == Action::adjust) {
        adjust(step, point, top, count);
      } else if (step.opens()) {
        point = enter(step, point, top, count);
        point[counters + 2] = static_cast<Number>(i);
      } else if (step.action != Action::leave) {
        point -= step.action == Action::unplace ? scope_size : 0;
        top = run_made(step, top, count);
      } else if (step.loops() && next_sample(step, point, top, count)) {
        i = static_cast<std::size_t>(point[counters + 2]);
      } else {
        adjust(step, point + own_point, top, count);
        point -= scope_size;
      }
      after(i, static_cast<const Number*>(top));
    }
  }

  template <class StepAt>
  void run(std::size_t length, const StepAt& step_at, std::size_t count) const {
    run(length, step_at, count, [](std::size_t, const Number*) {});
  }

  void run(const Program& program, std::size_t count) const {
    const Step* steps = program.steps.data();
    run(
        program.steps.size(), [steps](std::size_t i) -> const Step& { return steps[i]; }, count);
  }

 private:
  static constexpr bool coated = channel != Channel::none;
  static constexpr std::size_t value_size = (coated ? 5 : 1) * T::stride;

  // A scope holds the child's point, the modifier's own point, its sample number and count, and
  // the place of its enter.
  static constexpr std::size_t own_point = 3 * T::stride;
  static constexpr std::size_t counters = 6 * T::stride;
  static constexpr std::size_t scope_size = 9 * T::stride;

  SDFGL_INLINE static void call(const Step& step, Stage stage, const Number* a, const Number* b,
                                Number* out, std::size_t count) {
    step.kind->kernel<T>(stage)(step.arguments, step.frame, a, b, out, count);
  }

  static Vec4<T> coat_at(const Number* value) { return load_vec<T, 4>(value + T::stride); }

  template <class F>
  SDFGL_INLINE static void set_coats([[maybe_unused]] Number* value,
                                     [[maybe_unused]] std::size_t count,
                                     [[maybe_unused]] const F& coat) {
    if constexpr (coated) {
      each_pack<T>(count, [&](std::size_t i) { store_vec(value + T::stride + i, coat(i)); });
    }
  }

  SDFGL_INLINE static void combine(const Step& step, Number* out, std::size_t count) {
    const Number* a = step.swapped ? out + value_size : out;
    const Number* b = step.swapped ? out : out + value_size;
    if constexpr (coated) {
      Number* share = out + 2 * value_size;
      const bool cuts = step.record->blend.type == Blend::Type::cut;
      call(step, Stage::share, a, b, share, count);
      set_coats(out, count, [&](std::size_t i) {
        return mix_coats(channel, cuts, coat_at(a + i), coat_at(b + i), T::load(share + i));
      });
    }
    call(step, Stage::combine, a, b, out, count);
  }

  static void adjust(const Step& step, const Number* point, Number* top, std::size_t count) {
    if (step.kind->has(Stage::finish)) {
      call(step, Stage::finish, point, top, top, count);
    }
    if constexpr (coated) {
      if (step.kind->channel == channel) {
        const Vec4<T> own = lift<T>(step.record->coat);
        set_coats(top, count, [&](std::size_t i) { return coat_over(coat_at(top + i), own); });
      }
    }
  }

  /// The steps that only pruning makes, but for a place. Returns the new top.
  static Number* run_made(const Step& step, Number* top, std::size_t count) {
    if (step.takes_two()) {
      top -= value_size;
      keep_one(top, step.action == Action::least ? 1 : -1, count);
    } else if (step.is_line()) {
      const Narrowing::Line line = step.line();
      each_pack<T>(count, [&](std::size_t i) {
        (T::load(top + i) * line.scale + line.shift).store(top + i);
      });
    }
    return top;
  }

  /// Replaces `first` by the value after it, where that is less once both are multiplied by `sign`.
  [[gnu::noinline]] static void keep_one(Number* first, float sign, std::size_t count) {
    const Number* second = first + value_size;
    each_pack<T>(count, [&](std::size_t i) {
      const T a = T::load(first + i);
      const T b = T::load(second + i);
      const auto takes_second = b * sign < a * sign;
      if constexpr (coated) {
        store_vec(first + T::stride + i,
                  select(takes_second, coat_at(second + i), coat_at(first + i)));
      }
      select(takes_second, b, a).store(first + i);
    });
  }

  static Number* enter(const Step& step, Number* outer, Number* top, std::size_t count) {
    Number* scope = outer + scope_size;
    const bool warps = step.kind != nullptr && step.kind->has(Stage::warp);
    each_pack<T>(count, [&](std::size_t i) {
      Vec3<T> p = load_vec<T, 3>(outer + i);
      if (step.frame != nullptr) {
        p = lift<T>(step.matrix()) * p;
      }
      store_vec(scope + own_point + i, p);
      if (!warps) {
        store_vec(scope + i, p);
      }
    });
    scope[counters] = 0;
    if (step.loops()) {
      // Every point takes as many samples as the one that needs most. NaN asks for none.
      Number* wanted = top + value_size;
      call(step, Stage::samples, scope + own_point, nullptr, wanted, count);
      Number most = 1;
      for (std::size_t i = 0; i < count; ++i) {
        most = wanted[i] > most ? wanted[i] : most;
      }
      scope[counters + 1] = most < limits::samples ? most : limits::samples;
    }
    if (warps) {
      call(step, Stage::warp, scope + own_point, scope + counters, scope, count);
    }
    return scope;
  }

  /// Keeps the least sample so far, and returns whether it set up another.
  static bool next_sample(const Step& step, Number* scope, Number*& top, std::size_t count) {
    if (scope[counters] > 0) {
      top -= value_size;
      keep_one(top, 1, count);
    }
    if (++scope[counters] >= scope[counters + 1]) {
      return false;
    }
    call(step, Stage::warp, scope + own_point, scope + counters, scope, count);
    return true;
  }

  Number* points_;
  Number* values_;
};

/// Runs a tree at one point and returns `read(machine)`.
template <Scalar T, Channel channel, class Read>
auto run_point(const Record& root, const Vec3<T>& p, const Read& read) {
  using Number = typename T::Number;
  const Program& program = program_of(root);
  const std::size_t needed = Machine<T, channel>::memory_needed(program.depth);
  std::array<Number, 512> local;  // NOLINT(*-member-init): the machine writes before it reads
  std::vector<Number> heap(needed > local.size() ? needed : 0);
  const Machine<T, channel> machine{program.depth, heap.empty() ? local.data() : heap.data()};
  store_vec(machine.points(), p);
  machine.run(program, 1);
  return read(machine);
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/query/scratch.hpp>

#include <span>

namespace sdfgl::detail {

/// A whole program or a pruned one.
using StepList = std::span<const StepId>;

/// What a Machine left for one point.
template <Scalar T, Channel channel>
struct Result {
  const float* value;

  [[nodiscard]] float distance() const { return *value; }
  [[nodiscard]] glm::vec3 gradient() const {
    return {value[T::block], value[2 * T::block], value[3 * T::block]};
  }
  /// The colour, or in x the tag.
  [[nodiscard]] glm::vec3 coat() const {
    const auto part = [&]<int I>() { return F32{value[(I + 1) * T::stride]}; };
    const Vec3<F32> seen = shown(channel, Vec4<F32>::make(part));
    return {seen.x.raw, seen.y.raw, seen.z.raw};
  }
};

/// Feeds points to a Machine a block at a time, in the calling thread's memory.
template <Scalar T, Channel channel = Channel::none>
class Runner {
 public:
  using Out = Result<T, channel>;

  explicit Runner(const Program& program)
      : program_(program),
        machine_(program, memory_->room_for(Machine<T, channel>::memory_needed(program))) {}

  /// Calls `write(i, result)` with the result at `point(i)`, for each i below `count`.
  template <class Point, class Write>
  void run(StepList list, std::size_t count, const Point& point, const Write& write) {
    std::size_t first = 0;
    for (; first + T::block <= count; first += T::block) {
      // A constant count lets the compiler vectorise the copies.
      run_block(list, first, std::integral_constant<std::size_t, T::block>{}, point, write);
    }
    if (first < count) {
      run_block(list, first, count - first, point, write);
    }
  }

  /// The result lasts until the next run.
  Out run(StepList list, glm::vec3 p) {
    put(machine_.points(), std::size_t{1}, [&](std::size_t) { return p; });
    return run_filled(list, 1);
  }

  /// For a caller that fills in the block of x, y and z itself. Gives the first point's result.
  [[nodiscard]] float* points() const { return machine_.points(); }
  Out run_filled(StepList list, std::size_t count) {
    execute(list, count);
    return {machine_.distances()};
  }

 private:
  template <class Count, class Point, class Write>
  SDFGL_INLINE void run_block(StepList list, std::size_t first, Count count, const Point& point,
                              const Write& write) {
    put(machine_.points(), count,
        [&](std::size_t i) -> decltype(auto) { return point(first + i); });
    execute(list, count);
    get(machine_.distances(), count, [&](std::size_t i, Out out) { write(first + i, out); });
  }

  template <class Count, class Point>
  static void put(float* __restrict to, Count count, const Point& point) {
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3& p = point(i);
      to[i] = p.x;
      to[i + T::stride] = p.y;
      to[i + 2 * T::stride] = p.z;
    }
  }

  template <class Count, class Write>
  static void get(const float* __restrict from, Count count, const Write& write) {
    for (std::size_t i = 0; i < count; ++i) {
      write(i, Out{from + i});
    }
  }

  [[gnu::noinline]] void execute(StepList list, std::size_t count) {
    if constexpr (T::block > 1) {
      prepare(count);
    }
    const auto step_at = [&program = program_, list](std::size_t i) -> const Step& {
      return step_of(program, list[i]);
    };
    machine_.run(list.size(), step_at, count, [](std::size_t, const float*) {});
  }

  /// Fills the last pack, where stale numbers could be slow denormals, and seeds any derivatives.
  void prepare(std::size_t count) {
    const std::size_t whole = (count + T::width - 1) / T::width * T::width;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      float* values = machine_.points() + axis * T::stride;
      std::fill(values + count, values + whole, values[0]);
      for (std::size_t by = 1; by < T::stride / T::block && seeded_ < whole; ++by) {
        std::fill_n(values + by * T::block, whole, by == axis + 1 ? 1.0f : 0.0f);
      }
    }
    seeded_ = seeded_ < whole ? whole : seeded_;
  }

  const Program& program_;
  ThreadSpare<Buffer<float>> memory_;
  Machine<T, channel> machine_;
  std::size_t seeded_ = 0;
};

}  // namespace sdfgl::detail

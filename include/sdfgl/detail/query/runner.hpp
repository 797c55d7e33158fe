#pragma once

#include <sdfgl/detail/query/scratch.hpp>
#include <sdfgl/detail/query/transpose.hpp>

#include <span>

namespace sdfgl::detail {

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
      : machine_(program.depth,
                 memory_->room_for(Machine<T, channel>::memory_needed(program.depth))) {}

  /// Calls `write(i, result)` with the result at `point(i)`, for each i from `first` to `last`.
  template <class Point, class Write>
  void run(StepList list, std::size_t first, std::size_t last, const Point& point,
           const Write& write) {
    for (; first < last; first += T::block) {
      const std::size_t count = last - first < T::block ? last - first : T::block;
      seed(count);
      if (count % T::width != 0) {  // spare lanes could hold slow denormals
        fill_pack(count - count % T::width, point(first));
      }
      put_points<T>(points(), count, [&](std::size_t i) { return point(first + i); });
      give(run_filled(list, count).value, first, count, write);
    }
  }

  template <class Write>
  void run(StepList list, std::span<const glm::vec3> from, const Write& write) {
    std::size_t first = 0;
    for (; first + T::block <= from.size(); first += T::block) {
      seed(T::block);
      put_block<T>(points(), &from[first]);
      // A constant count lets the compiler vectorise the copy.
      give(run_filled(list, T::block).value, first, std::integral_constant<std::size_t, T::block>{},
           write);
    }
    run(
        list, first, from.size(), [from](std::size_t i) { return from[i]; }, write);
  }

  /// The result lasts until the next run.
  Out run(StepList list, glm::vec3 p) {
    fill_pack(0, p);
    return run_filled(list, 1);
  }

  /// For a caller that fills in the blocks of x, y and z itself. Gives the first point's result.
  [[nodiscard]] float* points() const { return machine_.points(); }
  [[gnu::noinline]] Out run_filled(StepList list, std::size_t count) const {
    const auto step_at = [list](std::size_t i) -> const Step& { return *list[i]; };
    machine_.run(list.size(), step_at, count, [](std::size_t, const float*) {});
    return {machine_.distances()};
  }

 private:
  static constexpr bool dual = T::stride > T::block;

  /// Puts `p` in every lane of a pack. Derivatives are the same for any point, so they can stay.
  void fill_pack(std::size_t offset, glm::vec3 p) const {
    if constexpr (dual) {
      store_vec(points() + offset, Vec3<T>{{p.x, 1, 0, 0}, {p.y, 0, 1, 0}, {p.z, 0, 0, 1}});
    } else {
      store_vec(points() + offset, Vec3<T>{p.x, p.y, p.z});
    }
  }

  void seed(std::size_t count) {
    for (; dual && seeded_ < count; seeded_ += T::width) {
      fill_pack(seeded_, glm::vec3{0.0f});
    }
  }

  template <class Count, class Write>
  static void give(const float* __restrict from, std::size_t first, Count count,
                   const Write& write) {
    for (std::size_t i = 0; i < count; ++i) {
      write(first + i, Out{from + i});
    }
  }

  ThreadSpare<Buffer<float>> memory_;
  Machine<T, channel> machine_;
  std::size_t seeded_ = 0;
};

}  // namespace sdfgl::detail

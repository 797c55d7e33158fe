#pragma once

// Turns an array of points into blocks of x, y and z. In a small scene that is much of a query.

#include <sdfgl/math/operations.hpp>

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstring>
#include <utility>

namespace sdfgl::detail {

template <Scalar T, class Point>
void put_points(float* __restrict to, std::size_t count, const Point& point) {
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec3 p = point(i);
    to[i] = p.x;
    to[i + T::stride] = p.y;
    to[i + 2 * T::stride] = p.z;
  }
}

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
inline constexpr bool can_shuffle = true;

/// Stores every third number of three registers, from number `axis` on.
template <int axis, class Register, int... lane>
SDFGL_INLINE void store_thirds(float* to, const Register& a, const Register& b, const Register& c,
                               std::integer_sequence<int, lane...> /*lanes*/) {
  constexpr int width = sizeof...(lane);
  const Register early =
      __builtin_shufflevector(a, b, (3 * lane + axis < 2 * width ? 3 * lane + axis : -1)...);
  const Register all = __builtin_shufflevector(
      early, c, (3 * lane + axis < 2 * width ? lane : 3 * lane + axis - width)...);
  std::memcpy(to, &all, sizeof all);
}

template <Scalar T>
SDFGL_INLINE void put_pack(float* to, const glm::vec3* from) {
  using Register [[gnu::vector_size(T::width * sizeof(float))]] = float;
  const auto load = [from](std::size_t i) {
    Register numbers;
    std::memcpy(&numbers, reinterpret_cast<const char*>(from) + i * sizeof numbers, sizeof numbers);
    return numbers;
  };
  const Register a = load(0);
  const Register b = load(1);
  const Register c = load(2);
  constexpr auto lanes = std::make_integer_sequence<int, static_cast<int>(T::width)>{};
  store_thirds<0>(to, a, b, c, lanes);
  store_thirds<1>(to + T::stride, a, b, c, lanes);
  store_thirds<2>(to + 2 * T::stride, a, b, c, lanes);
}
#else
inline constexpr bool can_shuffle = false;

template <Scalar T>
void put_pack(float* to, const glm::vec3* from);
#endif

template <Scalar T>
void put_block(float* to, const glm::vec3* from) {
  if constexpr (can_shuffle && T::width > 1 && sizeof(glm::vec3) == 3 * sizeof(float)) {
    for (std::size_t i = 0; i < T::block; i += T::width) {
      put_pack<T>(to + i, from + i);
    }
  } else {
    put_points<T>(to, T::block, [from](std::size_t i) { return from[i]; });
  }
}

}  // namespace sdfgl::detail

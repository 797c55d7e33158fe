#pragma once

// Vectors in memory: one block of scalars for each component, T::stride numbers apart.

#include <sdfgl/math/vec.hpp>

namespace sdfgl::detail {

template <Scalar T, int N>
SDFGL_INLINE Vec<T, N> load_vec(const typename T::Number* from) {
  return Vec<T, N>::make([&]<int I>() { return T::load(from + std::size_t{I} * T::stride); });
}

template <Scalar T, int N>
SDFGL_INLINE void store_vec(typename T::Number* to, const Vec<T, N>& v) {
  v.x.store(to);
  v.y.store(to + T::stride);
  if constexpr (N > 2) {
    v.z.store(to + 2 * T::stride);
  }
  if constexpr (N > 3) {
    v.w.store(to + 3 * T::stride);
  }
}

/// Calls `use(offset)` for each pack that holds one of the first `count` points of a block.
template <Scalar T, class F>
SDFGL_INLINE void each_pack(std::size_t count, const F& use) {
  if constexpr (T::block == 1) {
    use(std::size_t{0});
  } else {
    for (std::size_t i = 0; i < count; i += T::width) {
      use(i);
    }
  }
}

}  // namespace sdfgl::detail

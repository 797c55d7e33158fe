#pragma once

#include <sdfgl/math/real.hpp>

#include <sdfgl/detail/core/macros_off.inc>

#ifdef SDFGL_USE_XSIMD
// GCC 12 warns of the lanes that its own AVX-512 intrinsics leave undefined on purpose.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop
#else
#include <xsimd/xsimd.hpp>
#endif
#endif

namespace sdfgl {

/// Points in one call of a batch kernel. Blocks are plain arrays of this many floats, so code built
/// for different instruction sets can share them.
inline constexpr std::size_t block_size = 128;

#if defined(SDFGL_USE_XSIMD) && !defined(XSIMD_NO_SUPPORTED_ARCHITECTURE)
namespace lanes {

/// The widest register that the compiler flags allow. xsimd's type is not a template argument,
/// which keeps xsimd's functions out of formulas' overload sets; the width keeps builds apart.
template <std::size_t Width>
struct Wide {
  using Number = float;
  using Raw = xsimd::batch<float>;
  using Test = xsimd::batch_bool<float>;
  static constexpr std::size_t width = Width;
  static constexpr std::size_t block = block_size;

  SDFGL_INLINE static Raw load(const float* from) { return Raw::load_unaligned(from); }
  SDFGL_INLINE static void store(float* to, const Raw& x) { x.store_unaligned(to); }
  SDFGL_INLINE static Raw choose(const Test& test, const Raw& a, const Raw& b) {
    return xsimd::select(test, a, b);
  }
  SDFGL_INLINE static Raw least(const Raw& a, const Raw& b) { return xsimd::min(a, b); }
  SDFGL_INLINE static Raw greatest(const Raw& a, const Raw& b) { return xsimd::max(a, b); }
};

}  // namespace lanes

using Pack = Real<lanes::Wide<xsimd::batch<float>::size>>;
#else
using Pack = Real<lanes::Single<float, block_size>>;
#endif

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/core/attributes.hpp>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

namespace sdfgl {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The value of empty space. Its square is still finite, so no formula turns it into NaN.
inline constexpr float far_away = 1e18f;

/// Tests the bits, because -ffast-math lets a compiler drop std::isfinite.
inline bool is_finite(float x) {
  const volatile auto bits = std::bit_cast<std::uint32_t>(x);
  return (bits & 0x7f800000U) != 0x7f800000U;
}

inline bool is_finite(double x) {
  const volatile auto bits = std::bit_cast<std::uint64_t>(x);
  return (bits >> 52U & 0x7ffU) != 0x7ffU;
}

/// The shortest text that reads back as `x`, in any locale.
SDFGL_COLD inline std::string to_text(float x) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), x).ptr};
}

}  // namespace sdfgl

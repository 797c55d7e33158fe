#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace sdfgl::detail {

/// Folds `value` into `seed`. The order of the values matters.
constexpr std::uint64_t hash_mix(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t x = seed * 0x9e3779b97f4a7c15ULL + value + 0x632be59bd9b4e019ULL;
  x = (x ^ x >> 32U) * 0xd6e8feb86659fd93ULL;
  x = (x ^ x >> 32U) * 0xd6e8feb86659fd93ULL;
  return x ^ x >> 32U;
}

constexpr std::uint64_t hash_mix(std::uint64_t seed, std::string_view text) {
  for (const char c : text) {
    seed = hash_mix(seed, static_cast<unsigned char>(c));
  }
  return hash_mix(seed, text.size());
}

inline std::uint64_t hash_address(std::uint64_t seed, const void* address) {
  return hash_mix(seed, std::uint64_t{std::bit_cast<std::uintptr_t>(address)});
}

inline std::uint64_t hash_numbers(std::uint64_t seed, std::span<const float> numbers) {
  for (const float x : numbers) {
    seed = hash_mix(seed, std::bit_cast<std::uint32_t>(x));
  }
  return seed;
}

}  // namespace sdfgl::detail

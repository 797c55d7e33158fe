#pragma once

// Colours and tags travel up a tree as a "coat": (value * coverage, coverage), where coverage is 0
// on a bare shape and 1 on a painted or tagged one. That is how the innermost paint wins, and how a
// bare cutter leaves the body's colour.

#include <sdfgl/math/vec.hpp>

#include <cstdint>

namespace sdfgl {

enum class Channel : std::uint8_t { none, color, tag };

/// The tag of a shape that has none.
inline constexpr int no_tag = -1;

namespace detail {

/// `top`, with `under` showing where it is bare.
template <Scalar T>
SDFGL_INLINE Vec4<T> coat_over(const Vec4<T>& top, const Vec4<T>& under) {
  return top + under * (1 - top.w);
}

/// The coat of a combiner that gives `share` to its second operand. Tags never mix.
template <Scalar T>
SDFGL_INLINE Vec4<T> mix_coats(Channel channel, bool cuts, const Vec4<T>& a, const Vec4<T>& b,
                               const T& share) {
  const Vec4<T> second = cuts ? coat_over(b, a) : b;
  return channel == Channel::tag ? select(share > 0.5, second, a) : mix(a, second, share);
}

/// The colour, or in x the tag, that a coat shows.
template <Scalar T>
SDFGL_INLINE Vec3<T> shown(Channel channel, const Vec4<T>& coat) {
  return coat.xyz() + (1 - coat.w) * (channel == Channel::tag ? T{no_tag} : T{0.8});
}

}  // namespace detail
}  // namespace sdfgl

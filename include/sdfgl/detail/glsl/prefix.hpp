#pragma once

// A prefix, unlike a node id, stands alone as a function's name, so it can clash with other names.

#include <sdfgl/detail/glsl/names.hpp>

#include <string>
#include <string_view>

namespace sdfgl::detail {

/// Keywords, reserved words and built-in functions of any dialect, but for the families below.
inline constexpr std::string_view reserved_words =
    " main shade defined active asm atomic_uint attribute bool break buffer case cast centroid"
    " class coherent common const continue default discard do double else enum extern external"
    " false filter fixed flat float for goto half highp if in inline inout input int interface"
    " invariant layout long lowp mediump namespace noinline noperspective out output packed"
    " partition patch precise precision public readonly resource restrict return row_major sample"
    " shared short sizeof smooth static struct subroutine superp switch template this true typedef"
    " uint uniform union unsigned using varying void volatile while writeonly"
    " abs acos acosh all any asin asinh atan atanh barrier ceil clamp cos cosh cross degrees"
    " determinant distance dot equal exp exp2 faceforward floor fma fract frexp ftransform inverse"
    " inversesqrt isinf isnan ldexp length log log2 max min mix mod modf normalize not pow radians"
    " reflect refract round sign sin sinh smoothstep sqrt step tan tanh transpose trunc"
    " fwidth sampler texture ";

/// What follows one of these is a digit or a capital: vec3, samplerCube, lessThan.
inline constexpr std::string_view reserved_stems =
    " vec bvec dvec fvec hvec ivec uvec mat dmat sampler isampler usampler image iimage uimage"
    " texture itexture utexture subpass isubpass usubpass shadow noise texel atomic bit bitfield"
    " d find float int uint fwidth greater less not interpolate matrix memory group outer pack "
    "unpack"
    " round uadd usub umul imul ";

/// Names that begin with one of these and an underscore are GLSL's, or the shader's own variables.
inline constexpr std::string_view reserved_first_words = " gl GL webgl u v a frag ";

[[noreturn]] SDFGL_COLD inline void fail_prefix(std::string_view prefix) {
  fail({"the prefix \"", prefix,
        "\" cannot name a function: GLSL or the shader has another use "
        "for it; try \"sdf_",
        prefix, "\""});
}

/// `prefix` as it stands in the text. Throws if GLSL does not allow a function of that name.
SDFGL_COLD inline std::string to_prefix(std::string_view prefix) {
  const std::string name = to_uid(prefix, "prefix");
  if (name == "sdf") return name;
  const auto among = [](std::string_view words, const std::string& word) {
    return words.find(concat({" ", word, " "})) != std::string_view::npos;
  };
  const std::size_t stem = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  const bool in_family =
      stem != std::string::npos && name[stem] != '_' && among(reserved_stems, name.substr(0, stem));
  if (is_digit(name[0]) || in_family || among(reserved_words, name) ||
      among(reserved_first_words, name.substr(0, name.find('_')))) {
    fail_prefix(prefix);
  }
  return name;
}

/// Throws if `text` has a variable called `prefix`, which would hide the function.
SDFGL_COLD inline void check_prefix_is_free(std::string_view text, std::string_view prefix) {
  const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && in_name(text[end])) ++end;
    if (text.substr(at, end - at) == prefix && text.substr(end, 1) != "(") fail_prefix(prefix);
    at = text.substr(at, 2) == "//" ? text.find('\n', at) : end + (end == at ? 1 : 0);
  }
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/core/limits.hpp>

#include <string>
#include <string_view>

namespace sdfgl::detail {

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// `id` as it stands inside GLSL names: hyphens become underscores. Mending anything else could
/// make two ids collide, so that is an Error. `what` says whose id it is.
SDFGL_COLD inline std::string to_uid(std::string_view id, std::string_view what = "node id") {
  std::string uid{id.substr(0, limits::id_length + 1)};
  bool legal = !uid.empty() && uid.size() <= limits::id_length;
  char before = '_';
  for (char& c : uid) {
    c = c == '-' ? '_' : c;
    legal = legal && (is_letter(c) || is_digit(c) || (c == '_' && before != '_'));
    before = c;
  }
  if (!legal || before == '_') {
    fail({"the ", what, " \"", id, "\" cannot be part of a GLSL name: use 1 to ", limits::id_length,
          " ASCII letters and digits, with single hyphens or underscores between them"});
  }
  return uid;
}

/// A float literal that reads back exactly and that GLSL 1.10 does not take for an int. GLSL has no
/// infinity, so the largest float stands for it.
SDFGL_COLD inline std::string float_literal(float x) {
  const bool negative = std::bit_cast<std::uint32_t>(x) >> 31U != 0;
  std::string text = is_finite(x) ? to_text(x) : negative ? "-3.4028234e+38" : "3.4028234e+38";
  if (text.find('.') == std::string::npos) {
    const std::size_t exponent = text.find('e');
    text.insert(exponent == std::string::npos ? text.size() : exponent, ".0");
  }
  return text;
}

/// `float`, `vec2` to `vec4`, or by the conventions of Term::width, `bool` or `mat4`.
constexpr std::string_view type_name(std::size_t width) {
  constexpr std::array<std::string_view, 6> names{"bool", "float", "vec2", "vec3", "vec4", "mat4"};
  return names[width == 16 ? 5 : width];
}

}  // namespace sdfgl::detail

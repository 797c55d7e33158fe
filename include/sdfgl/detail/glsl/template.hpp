#pragma once

// The one way in which fixed shader text has holes.
//
//   $          the shader's prefix
//   ${name}    a value. Alone on its line, it stands for whole lines, which all get that indent.
//   ${name?}   at the start of a line, keeps the line only if the value is not empty
//
// A value is never searched for holes, so users' text passes through untouched.

#include <sdfgl/core/error.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace sdfgl::detail {

/// Appends `text` with `value_of(name)` in each hole. The prefix has the empty name.
template <std::invocable<std::string_view> ValueOf>
void expand(std::string& out, std::string_view text, const ValueOf& value_of) {
  constexpr auto none = std::string_view::npos;
  for (std::size_t at = text.find('$'); at != none; at = text.find('$')) {
    const std::size_t end = text.substr(at + 1, 1) == "{" ? text.find('}', at) + 1 : at + 1;
    const std::string_view name = end > at + 1 ? text.substr(at + 2, end - at - 3) : "";
    out += text.substr(0, at);
    text.remove_prefix(end);
    if (name.ends_with('?')) {
      const bool keep = !value_of(name.substr(0, name.size() - 1)).empty();
      text.remove_prefix(keep ? 0 : text.find('\n') + 1);
      continue;
    }
    std::string_view value = value_of(name);
    const std::size_t line = text.starts_with('\n') ? out.find_last_not_of(' ') + 1 : none;
    if (line == none || (line > 0 && out[line - 1] != '\n')) {
      out += value;
      continue;
    }
    const std::size_t indent = out.size() - line;
    out.resize(line);
    text.remove_prefix(1);
    while (!value.empty()) {
      const std::string_view one = value.substr(0, value.find('\n'));
      out.append(one.empty() ? 0 : indent, ' ').append(one) += '\n';
      value.remove_prefix(one.size() + (one.size() < value.size() ? 1 : 0));
    }
  }
  out += text;
}

struct Hole {
  std::string_view name;
  std::string_view value;
};

/// The value of a hole that is only a condition.
constexpr std::string_view when(bool condition) { return condition ? "yes" : ""; }

SDFGL_COLD inline std::string filled(std::string_view text, std::string_view prefix,
                                     std::initializer_list<Hole> holes = {}) {
  std::string out;
  expand(out, text, [&](std::string_view name) {
    for (const Hole& hole : holes) {
      if (hole.name == name) {
        return hole.value;
      }
    }
    if (!name.empty()) {
      fail({"sdfgl's own shader text has no value for ", name});
    }
    return prefix;
  });
  return out;
}

}  // namespace sdfgl::detail

#pragma once

// Pieces of JSON, for the data that a web page's script reads.

#include <sdfgl/io/json.hpp>
#include <sdfgl/kind/field_value.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace sdfgl::detail {

template <class List, class ToJson>
std::string json_list(const List& list, const ToJson& to_json) {
  std::string out;
  for (const auto& item : list) append(out, {out.empty() ? "" : ",", to_json(item)});
  return concat({"[", out, "]"});
}

/// A list of texts that are JSON already.
inline std::string json_list(const std::vector<std::string>& items) {
  return json_list(items, [](const std::string& item) { return item; });
}

/// A double that is a float gets that float's shortest digits, which are what its author wrote.
inline std::string json_double(double x) { return FieldValue::number_text(x); }

template <class List>
std::string json_numbers(const List& numbers) {
  return json_list(numbers, []<class Number>(Number x) {
    if constexpr (std::is_integral_v<Number>) {
      return std::to_string(x);
    } else {
      return json_double(static_cast<double>(x));
    }
  });
}

inline std::string json_vector(glm::vec3 v) { return json_numbers(std::array{v.x, v.y, v.z}); }

/// Leaves out each member whose text is empty.
inline std::string json_object(std::initializer_list<std::pair<const char*, Text>> members) {
  std::string out;
  for (const auto& [key, value] : members) {
    const std::string text = concat({value});
    if (!text.empty()) append(out, {out.empty() ? "\"" : ",\"", key, "\":", text});
  }
  return concat({"{", out, "}"});
}

// For members that may be left out.
inline std::string json_flag(bool set) { return set ? "true" : ""; }
inline std::string json_words(std::string_view text) {
  return text.empty() ? "" : json_string(text);
}

/// JSON in an element that nothing in it can close.
inline std::string json_element(std::string_view id, std::string_view json) {
  return concat({R"(<script type="application/json" id=")", id, "\">",
                 replace_all(json, "<", "\\u003c"), "</script>\n"});
}

}  // namespace sdfgl::detail

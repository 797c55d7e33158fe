#pragma once

#include <sdfgl/core/number.hpp>

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace sdfgl::detail {

/// One part of a message or a line of GLSL: a borrowed string, or a number. Building text from a
/// list of these compiles to one call, where a chain of `+` compiles to dozens.
class Text {
 public:
  Text(std::string_view text) : text_(text) {}
  Text(const char* text) : text_(text) {}
  Text(const std::string& text) : text_(text) {}
  Text(float number) : form_(Form::real), number_(static_cast<double>(number)) {}
  template <std::integral I>
  Text(I number) : form_(Form::integer), number_(static_cast<double>(number)) {}

  void append_to(std::string& out) const {
    if (form_ == Form::string) {
      out += text_;
    } else if (form_ == Form::real) {
      out += to_text(static_cast<float>(number_));
    } else {
      std::array<char, 24> digits{};
      char* first = digits.data();
      const auto whole = static_cast<long long>(number_);
      out.append(first, std::to_chars(first, first + digits.size(), whole).ptr);
    }
  }

 private:
  enum class Form : std::uint8_t { string, integer, real };
  Form form_ = Form::string;
  std::string_view text_;
  double number_ = 0;
};

SDFGL_COLD inline void append(std::string& out, std::initializer_list<Text> parts) {
  for (const Text& part : parts) {
    part.append_to(out);
  }
}

SDFGL_COLD inline std::string concat(std::initializer_list<Text> parts) {
  std::string out;
  append(out, parts);
  return out;
}

/// `text` with each `mark` replaced.
SDFGL_COLD inline std::string replace_all(std::string_view text, std::string_view mark,
                                          std::string_view replacement) {
  std::string out;
  for (auto at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
    append(out, {text.substr(0, at), replacement});
    text.remove_prefix(at + mark.size());
  }
  return out += text;
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/core/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sdfgl::limits {

/// Brackets open at once in a scene file. The format needs five.
inline constexpr std::size_t scene_nesting = 16;

/// Numbers, strings and lists in one node of a scene file.
inline constexpr std::size_t scene_node_values = 1'000'000;

}  // namespace sdfgl::limits

namespace sdfgl::detail {

/// A JSON value that keeps what messages need: its place in the text, and repeated keys.
struct Json {
  enum class Type : std::uint8_t { word, number, string, array, object };

  Type type = Type::word;
  std::size_t offset = 0;
  double number = 0;  ///< A whole number, or exactly the float nearest to what was written.
  std::string text;   ///< A string's value; or true, false or null.
  std::string key;    ///< Set on an object's items.
  std::vector<Json> items;

  [[nodiscard]] const Json* find(std::string_view name) const {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const Json& item) { return item.key == name; });
    return found == items.end() ? nullptr : &*found;
  }
};

/// `text` as a JSON string. Throws if it is not UTF-8.
inline std::string json_string(std::string_view text) {
  try {
    return nlohmann::json(std::string{text}).dump();
  } catch (const nlohmann::json::exception&) {
    fail({"\"", text, "\" is not valid UTF-8"});
  }
}

/// Text that JSON and JavaScript read back as exactly `x`. Plain -0 would be the integer 0.
inline std::string json_number(float x) {
  const std::string text = to_text(x);
  return text == "-0" ? "-0.0" : text;
}

inline std::size_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

/// Parses a document with one long list, without ever holding the whole of that list.
class JsonReader {
 public:
  /// Receives an item, and as much of the document as came before the list.
  using Sink = std::function<void(const Json& item, const Json& document)>;

  /// Each item of the top-level list `list_key` goes to `sink`, and the rest is returned.
  static Json read(std::string_view text, std::string_view list_key, Sink sink) {
    JsonReader reader{text, list_key, std::move(sink)};
    if (text.empty()) fail({"the text is empty"});
    const char* end = text.data() + text.size();
    Parser::sax_parse(Cursor{&reader.at_}, Cursor{&end}, &reader,
                      nlohmann::json::input_format_t::json, /*strict=*/true,
                      /*ignore_comments=*/true);
    // nlohmann/json takes a zero byte for the end of the text.
    if (reader.at_[-1] == '\0') reader.refuse({"there is a zero byte in the text"});
    return std::move(reader.open_.front().items.front());
  }

  // nlohmann/json's SAX interface.
  bool null() { return add_text(Json::Type::word, "null"); }
  bool boolean(bool value) { return add_text(Json::Type::word, value ? "true" : "false"); }
  bool string(const std::string& value) { return add_text(Json::Type::string, value); }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
  bool number_float(float value, const std::string&) {
    if (!is_finite(value)) refuse({"a number is too large for a float"});
    return add_number(static_cast<double>(value));
  }
  bool binary(const std::vector<std::uint8_t>&) { return false; }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t) { return open(Json::Type::object); }
  bool start_array(std::size_t) { return open(Json::Type::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    // The message opens with the library's own error code and position, and may quote megabytes.
    const std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    const std::size_t start = dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3;
    refuse({"not valid JSON: ", message.substr(start, 200)});
  }

 private:
  // Reading floats as floats rounds once; going through double would round twice.
  using Parser = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                      std::uint64_t, float>;

  /// An iterator whose position can be seen from outside the parser.
  struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** at;

    reference operator*() const { return **at; }
    Cursor& operator++() { return ++*at, *this; }
    bool operator==(const Cursor& other) const { return *at == *other.at; }
  };

  JsonReader(std::string_view text, std::string_view list_key, Sink sink)
      : text_{text}, list_key_{list_key}, sink_{std::move(sink)}, at_{text.data()} {}

  /// The last character that the parser has read.
  [[nodiscard]] std::size_t offset() const {
    return at_ == text_.data() ? 0 : static_cast<std::size_t>(at_ - text_.data()) - 1;
  }

  [[noreturn]] void refuse(std::initializer_list<Text> cause) const {
    const std::size_t column = offset() - text_.substr(0, offset()).rfind('\n');  // npos is -1
    fail({"line ", line_at(text_, offset()), ", column ", column, ": ", concat(cause)});
  }

  Json start(Json::Type type) {
    if (++held_ > limits::scene_node_values) {
      refuse({"a node holds more than the limit of ", limits::scene_node_values, " values"});
    }
    Json value;
    value.type = type;
    value.offset = offset();
    value.key = std::exchange(key_, {});
    return value;
  }

  bool finish(Json&& value) {
    Json& parent = open_.back();
    if (open_.size() == 3 && parent.key == list_key_ && parent.type == Json::Type::array) {
      sink_(value, open_[1]);
      held_ = held_outside_list_;
    } else {
      parent.items.push_back(std::move(value));
    }
    return true;
  }

  bool add_text(Json::Type type, const std::string& text) {
    Json value = start(type);
    value.text = text;
    return finish(std::move(value));
  }

  bool add_number(double number) {
    Json value = start(Json::Type::number);
    value.number = number;
    return finish(std::move(value));
  }

  bool open(Json::Type type) {
    if (open_.size() > limits::scene_nesting) {
      refuse({"brackets nest deeper than the limit of ", limits::scene_nesting});
    }
    open_.push_back(start(type));
    if (open_.size() == 3) held_outside_list_ = held_;
    return true;
  }

  bool close() {
    Json value = std::move(open_.back());
    open_.pop_back();
    return finish(std::move(value));
  }

  std::string_view text_;
  std::string_view list_key_;
  Sink sink_;
  const char* at_;
  std::vector<Json> open_{1};  // A holder for the document, then each open bracket.
  std::string key_;
  std::size_t held_ = 0;
  std::size_t held_outside_list_ = 0;
};

}  // namespace sdfgl::detail

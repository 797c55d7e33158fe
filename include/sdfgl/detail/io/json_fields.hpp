#pragma once

// Fields as JSON, in both directions, and the messages for objects that are not as they should be.

#include <sdfgl/io/json.hpp>
#include <sdfgl/kind/field_value.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sdfgl::detail {

/// A user's text in a message, cut short between two characters.
inline std::string in_quotes(std::string_view text) {
  std::size_t size = (std::min)(text.size(), std::size_t{200});
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  return concat({"\"", text.substr(0, size), size < text.size() ? "...\"" : "\""});
}

inline std::string joined(std::span<const std::string> words) {
  std::string out;
  for (const std::string& word : words) append(out, {out.empty() ? "" : ", ", word});
  return out;
}

/// For messages: a number, a word or a string as it was written, and otherwise what it is.
inline std::string describe(const Json& value) {
  switch (value.type) {
    case Json::Type::word: return value.text;
    case Json::Type::number: return FieldValue::number_text(value.number);
    case Json::Type::string: return in_quotes(value.text);
    case Json::Type::object: return "an object";
    case Json::Type::array: break;
  }
  return concat({"a list of ", value.items.size()});
}

/// Returns `value` if it is of `type`. `what` names the value, and `wanted` the type.
inline const Json& expect(const Json& value, Json::Type type, std::string_view what,
                          std::string_view wanted) {
  if (value.type != type) fail({what, " is ", describe(value), ", but must be ", wanted});
  return value;
}

inline const Json& required(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) fail({"the key \"", key, "\" is missing"});
  return *value;
}

/// Throws if the object has a key twice, or one that is not among `keys`.
inline void check_keys(const Json& object, std::span<const std::string> keys) {
  for (const Json& item : object.items) {
    if (std::find(keys.begin(), keys.end(), item.key) == keys.end()) {
      fail({"unknown key ", in_quotes(item.key), "; the keys are ", joined(keys)});
    }
    if (object.find(item.key) != &item) fail({"the key \"", item.key, "\" is given twice"});
  }
}

/// A member of an object as a field of `type`. The numbers' range is not checked.
inline FieldValue read_field(const Json& value, FieldType type) {
  const std::size_t count = number_count(type);
  const bool has_points = type == FieldType::points;
  std::vector<double> numbers;
  const auto read_list = [&](const Json& list) {
    if (list.type != Json::Type::array || list.items.size() != count) {
      fail({has_points ? "a point of " : "", value.key, " is ", describe(list),
            ", but must be a list of ", count, " numbers"});
    }
    for (const Json& item : list.items) {
      if (item.type != Json::Type::number) {
        fail({value.key, " holds ", describe(item), ", but must hold only numbers"});
      }
      numbers.push_back(item.number);
    }
  };

  if (has_points) {
    expect(value, Json::Type::array, value.key, "a list of [x, y] points");
    for (const Json& point : value.items) read_list(point);
  } else if (count > 1) {
    read_list(value);
  } else {
    numbers.push_back(expect(value, Json::Type::number, value.key, "a number").number);
  }
  return {type, std::move(numbers)};
}

inline void write_field(std::string& out, const FieldValue& value) {
  const std::size_t count = number_count(value.type());
  const bool has_points = value.type() == FieldType::points;
  const bool whole = value.type() == FieldType::integer || value.type() == FieldType::ivec3;
  const std::span<const double> numbers = value.numbers();
  if (has_points) out += '[';
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) out += ", ";
    if (count > 1 && i % count == 0) out += '[';
    out += whole ? std::to_string(static_cast<int>(numbers[i]))
                 : json_number(static_cast<float>(numbers[i]));
    if (count > 1 && i % count == count - 1) out += ']';
  }
  if (has_points) out += ']';
}

}  // namespace sdfgl::detail

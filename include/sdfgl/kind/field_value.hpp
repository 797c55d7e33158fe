#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/kind/field.hpp>

#include <cmath>
#include <span>
#include <utility>

namespace sdfgl {

/// The value of any field, as a flat list of numbers. It converts from each type of field.
class FieldValue {
 public:
  template <FieldData M>
  FieldValue(const M& value) : type_(field_type<M>) {
    detail::each_number(value, [this](auto x) { push(static_cast<double>(x)); });
  }
  FieldValue(double value) : type_(FieldType::real), numbers_{value} {}
  FieldValue(double x, double y) : type_(FieldType::vec2), numbers_{x, y} {}
  FieldValue(double x, double y, double z) : type_(FieldType::vec3), numbers_{x, y, z} {}
  template <std::same_as<glm::dvec2> V>
  FieldValue(const V& v) : FieldValue(v.x, v.y) {}
  template <std::same_as<glm::dvec3> V>
  FieldValue(const V& v) : FieldValue(v.x, v.y, v.z) {}
  FieldValue(FieldType type, std::vector<double> numbers)
      : type_(type), numbers_(std::move(numbers)) {}

  [[nodiscard]] FieldType type() const { return type_; }
  [[nodiscard]] std::span<const double> numbers() const { return numbers_; }

  /// True if this holds as many numbers as a field of `type`.
  [[nodiscard]] bool fits(FieldType type) const {
    return type == FieldType::points ? numbers_.size() % 2 == 0 && type_ == type
                                     : numbers_.size() == number_count(type);
  }

  /// Throws an Error if the value has another shape.
  template <FieldData M>
  [[nodiscard]] M as() const {
    if (!fits(field_type<M>)) {
      detail::fail({"the value ", text(), " is not of the type asked for"});
    }
    if constexpr (field_type<M> == FieldType::points) {
      M points;
      for (std::size_t i = 0; i < numbers_.size(); i += 2) {
        points.push_back(detail::from_numbers<glm::vec2>(&numbers_[i]));
      }
      return points;
    } else {
      return detail::from_numbers<M>(numbers_.data());
    }
  }

  /// For messages: `1.5` or `(0, 1, 0)`, cut short after 16 numbers.
  [[nodiscard]] SDFGL_COLD std::string text() const {
    std::string out;
    for (std::size_t i = 0; i < numbers_.size() && i < 16; ++i) {
      detail::append(out, {i == 0 ? "" : ", ", number_text(numbers_[i])});
    }
    return numbers_.size() == 1 ? out
                                : detail::concat({"(", out, numbers_.size() > 16 ? ", ...)" : ")"});
  }

  SDFGL_COLD static std::string number_text(double x) {
    std::array<char, 32> text{};
    const bool is_float = std::abs(x) < 1e38 && static_cast<double>(static_cast<float>(x)) == x;
    return is_float ? to_text(static_cast<float>(x))
                    : std::string(text.data(), std::to_chars(text.data(), &text.back(), x).ptr);
  }

  bool operator==(const FieldValue&) const = default;

 private:
  SDFGL_COLD void push(double x) { numbers_.push_back(x); }

  FieldType type_;
  std::vector<double> numbers_;
};

/// Throws the Error for a bad field: "sphere: radius is -1, but must be from 0 to 1e12".
[[noreturn]] SDFGL_COLD inline void reject(std::string_view node, std::string_view field_name,
                                           const FieldValue& value, std::string_view rule) {
  detail::fail({node, ": ", field_name, " is ", value.text(), ", but must be ", rule});
}

namespace detail {

/// Judges `x` as the float that it will become: 0.7 is within a range that ends at 0.7f.
inline bool in_range(double x, const Range& range) {
  return is_finite(x) && std::abs(x) < 1e38 && static_cast<float>(x) >= range.low &&
         static_cast<float>(x) <= range.high;
}

/// Throws unless `value` has the shape and the range that `info` demands.
inline void check_value(std::string_view node, const FieldInfo& info, const FieldValue& value) {
  const bool is_array = info.type == FieldType::points;
  const std::size_t count = number_count(info.type);
  if (!value.fits(info.type)) {
    reject(node, info.name, value,
           is_array ? "a list of 2D points" : concat({count, count == 1 ? " number" : " numbers"}));
  }
  if (value.numbers().size() > count * limits::array_length) {
    reject(node, info.name, value,
           concat({"within the limit of ", limits::array_length, " points"}));
  }
  const bool whole = info.type == FieldType::integer || info.type == FieldType::ivec3;
  for (const double x : value.numbers()) {
    if (!in_range(x, info.range)) {
      reject(node, info.name, value,
             concat({"finite and ", info.range.words,
                     is_array ? " (it holds " + FieldValue::number_text(x) + ")" : ""}));
    }
    // Formulas see integers as floats, which count exactly up to 2^24.
    if (whole && (x != std::floor(x) || std::abs(x) > 0x1p24)) {
      reject(node, info.name, value, "whole and within 16777216");
    }
  }
}

/// check_value for a field of a node, without making a FieldValue in the common, valid case.
template <FieldData M>
void check_field(std::string_view node, const FieldInfo& info, const M& value) {
  bool plain = field_type<M> != FieldType::points;
  each_number(value, [&](auto x) {
    const auto number = static_cast<double>(x);
    plain = plain && in_range(number, info.range) && std::abs(number) <= 0x1p24;
  });
  if (!plain) {
    check_value(node, info, value);
  }
}

}  // namespace detail
}  // namespace sdfgl

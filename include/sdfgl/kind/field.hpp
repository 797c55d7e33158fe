#pragma once

#include <sdfgl/core/limits.hpp>
#include <sdfgl/core/number.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <concepts>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sdfgl {

/// The values that each number of a field may take, and the words for them in an Error.
struct Range {
  float low;
  float high;
  std::string_view words;
};

inline constexpr Range any_value{-limits::magnitude, limits::magnitude, "from -1e12 to 1e12"};
inline constexpr Range non_negative{0.0f, limits::magnitude, "from 0 to 1e12"};
inline constexpr Range positive{1 / limits::magnitude, limits::magnitude, "from 1e-12 to 1e12"};
inline constexpr Range unit_interval{0.0f, 1.0f, "from 0 to 1"};

enum class FieldType : std::uint8_t { real, integer, vec2, vec3, vec4, ivec3, mat4, points };

/// How many numbers a field of this type holds; for `points`, each point.
constexpr std::size_t number_count(FieldType type) {
  constexpr std::array<std::size_t, 8> counts{1, 1, 2, 3, 4, 3, 16, 2};
  return counts[static_cast<std::size_t>(type)];
}

namespace detail {
template <class M>
inline constexpr int field_type_index = -1;
template <>
inline constexpr int field_type_index<float> = 0;
template <>
inline constexpr int field_type_index<int> = 1;
template <>
inline constexpr int field_type_index<glm::vec2> = 2;
template <>
inline constexpr int field_type_index<glm::vec3> = 3;
template <>
inline constexpr int field_type_index<glm::vec4> = 4;
template <>
inline constexpr int field_type_index<glm::ivec3> = 5;
template <>
inline constexpr int field_type_index<glm::mat4> = 6;
template <>
inline constexpr int field_type_index<std::vector<glm::vec2>> = 7;
}  // namespace detail

/// A C++ type that a field can have.
template <class M>
concept FieldData = detail::field_type_index<M>
>= 0;

template <FieldData M>
inline constexpr auto field_type = static_cast<FieldType>(detail::field_type_index<M>);

struct FieldInfo {
  std::string_view name;
  FieldType type;
  Range range;
};

template <class Owner, FieldData M>
struct Field : FieldInfo {
  using Type = M;
  M Owner::*member;
};

/// Describes one data member of a node, for its `fields` or `parameters`.
template <class Owner, FieldData M>
constexpr Field<Owner, M> field(std::string_view name, M Owner::*member, Range range = any_value) {
  return {{name, field_type<M>, range}, member};
}

/// A node's fields, in the order of its constructor's arguments. `list(f)` calls `f(fields...)`.
template <std::derived_from<FieldInfo>... F>
constexpr auto field_list(F... fields) {
  return [=](const auto& use) { return use(fields...); };
}

namespace detail {

/// Calls `use` on each number of `value`, in the order that files and programs store them.
template <FieldData M, class F>
SDFGL_INLINE void each_number(const M& value, const F& use) {
  if constexpr (std::is_arithmetic_v<M>) {
    use(value);
  } else if constexpr (field_type<M> == FieldType::points) {
    for (const glm::vec2& point : value) {
      each_number(point, use);
    }
  } else {
    for (glm::length_t i = 0; i < M::length(); ++i) {
      each_number(value[i], use);
    }
  }
}

/// The inverse of each_number, for the types of fixed size.
template <FieldData M, class Number>
SDFGL_INLINE M from_numbers(const Number* x) {
  if constexpr (field_type<M> == FieldType::mat4) {
    return {from_numbers<glm::vec4>(x), from_numbers<glm::vec4>(x + 4),
            from_numbers<glm::vec4>(x + 8), from_numbers<glm::vec4>(x + 12)};
  } else if constexpr (number_count(field_type<M>) == 1) {
    return static_cast<M>(x[0]);
  } else if constexpr (number_count(field_type<M>) == 2) {
    return M(x[0], x[1]);
  } else if constexpr (number_count(field_type<M>) == 3) {
    return M(x[0], x[1], x[2]);
  } else {
    return M(x[0], x[1], x[2], x[3]);
  }
}

}  // namespace detail
}  // namespace sdfgl

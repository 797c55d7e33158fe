#pragma once

// The operators on bare distances, or on (rgb, distance), as shader libraries have them. In a
// subtraction the cutter comes first. Colours mix, and are never negated or offset.

#include <sdfgl/ops/boolean.hpp>
#include <sdfgl/ops/smooth.hpp>

namespace sdfgl {
namespace detail {

template <class N, class... K>
float operate(float a, float b, K... k) {
  return N::template combine<F32>(a, b, k...).raw;
}

template <class N, class... K>
glm::vec4 operate(const glm::vec4& a, const glm::vec4& b, K... k) {
  const float share = N::template share<F32>(a.w, b.w, k...).raw;
  return {glm::vec3{a} + share * glm::vec3{b - a}, operate<N>(a.w, b.w, k...)};
}

inline float checked_width(std::string_view function, float k) {
  check_field(function, {"k", FieldType::real, non_negative}, k);
  return k;
}

}  // namespace detail

inline float op_union(float a, float b) { return detail::operate<Union<Sdf, Sdf>>(a, b); }
inline float op_union(float a, float b, float k) {
  return detail::operate<SmoothUnion<Sdf, Sdf>>(a, b, detail::checked_width("op_union", k));
}
inline float op_intersection(float a, float b) {
  return detail::operate<Intersection<Sdf, Sdf>>(a, b);
}
inline float op_intersection(float a, float b, float k) {
  return detail::operate<SmoothIntersection<Sdf, Sdf>>(a, b,
                                                       detail::checked_width("op_intersection", k));
}
inline float op_subtraction(float cutter, float body) {
  return detail::operate<Subtraction<Sdf, Sdf>>(body, cutter);
}
inline float op_subtraction(float cutter, float body, float k) {
  return detail::operate<SmoothSubtraction<Sdf, Sdf>>(body, cutter,
                                                      detail::checked_width("op_subtraction", k));
}

inline glm::vec4 op_union(const glm::vec4& a, const glm::vec4& b) {
  return detail::operate<Union<Sdf, Sdf>>(a, b);
}
inline glm::vec4 op_union(const glm::vec4& a, const glm::vec4& b, float k) {
  return detail::operate<SmoothUnion<Sdf, Sdf>>(a, b, detail::checked_width("op_union", k));
}
inline glm::vec4 op_intersection(const glm::vec4& a, const glm::vec4& b) {
  return detail::operate<Intersection<Sdf, Sdf>>(a, b);
}
inline glm::vec4 op_intersection(const glm::vec4& a, const glm::vec4& b, float k) {
  return detail::operate<SmoothIntersection<Sdf, Sdf>>(a, b,
                                                       detail::checked_width("op_intersection", k));
}
inline glm::vec4 op_subtraction(const glm::vec4& cutter, const glm::vec4& body) {
  return detail::operate<Subtraction<Sdf, Sdf>>(body, cutter);
}
inline glm::vec4 op_subtraction(const glm::vec4& cutter, const glm::vec4& body, float k) {
  return detail::operate<SmoothSubtraction<Sdf, Sdf>>(body, cutter,
                                                      detail::checked_width("op_subtraction", k));
}

}  // namespace sdfgl

#pragma once

#include <sdfgl/ops/blend.hpp>

namespace sdfgl {

/// min(a, b)
template <Node A, Node B>
struct Union : detail::HardBlend<Union<A, B>, A, B, Blend::Type::join> {
  using Union::HardBlend::HardBlend;
  static constexpr std::string_view name = "union";
};
template <Node A, Node B>
Union(A, B) -> Union<A, B>;

/// max(a, b)
template <Node A, Node B>
struct Intersection : detail::HardBlend<Intersection<A, B>, A, B, Blend::Type::meet> {
  using Intersection::HardBlend::HardBlend;
  static constexpr std::string_view name = "intersection";
  static constexpr std::string_view prefix = "intersect";
};
template <Node A, Node B>
Intersection(A, B) -> Intersection<A, B>;

/// a minus b: max(a, -b)
template <Node A, Node B>
struct Subtraction : detail::HardBlend<Subtraction<A, B>, A, B, Blend::Type::cut> {
  using Subtraction::HardBlend::HardBlend;
  static constexpr std::string_view name = "subtraction";
  static constexpr std::string_view prefix = "subtract";
};
template <Node A, Node B>
Subtraction(A, B) -> Subtraction<A, B>;

template <Node A, Node B>
Union<A, B> operator|(A a, B b) {
  return {std::move(a), std::move(b)};
}
template <Node A, Node B>
Intersection<A, B> operator&(A a, B b) {
  return {std::move(a), std::move(b)};
}
template <Node A, Node B>
Subtraction<A, B> operator-(A a, B b) {
  return {std::move(a), std::move(b)};
}

}  // namespace sdfgl

#pragma once

#include <sdfgl/toolkit/blends.hpp>

namespace sdfgl {

/// min(a, b)
template <Node A, Node B>
struct Union : toolkit::HardBlend<Union<A, B>, A, B, Blend::Type::join> {
  using Union::HardBlend::HardBlend;
  static constexpr std::string_view name = "union";
};
template <Node A, Node B>
Union(A, B) -> Union<A, B>;

/// max(a, b)
template <Node A, Node B>
struct Intersection : toolkit::HardBlend<Intersection<A, B>, A, B, Blend::Type::meet> {
  using Intersection::HardBlend::HardBlend;
  static constexpr std::string_view name = "intersection";
  static constexpr std::string_view prefix = "intersect";
};
template <Node A, Node B>
Intersection(A, B) -> Intersection<A, B>;

/// a minus b: max(a, -b)
template <Node A, Node B>
struct Subtraction : toolkit::HardBlend<Subtraction<A, B>, A, B, Blend::Type::cut> {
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

// These point the handle at a new tree; its copies keep the old one.
template <Node B>
Sdf& operator|=(Sdf& a, B b) {
  return a = a | std::move(b);
}
template <Node B>
Sdf& operator&=(Sdf& a, B b) {
  return a = a & std::move(b);
}
template <Node B>
Sdf& operator-=(Sdf& a, B b) {
  return a = a - std::move(b);
}

/// The union of any range of nodes, as a balanced tree that keeps their order. No nodes give empty
/// space.
template <class Nodes = std::initializer_list<Sdf>>
requires requires(Nodes& nodes) { Sdf{*std::begin(nodes)}; }
Sdf union_of(Nodes&& nodes) {
  using Part = std::conditional_t<true, Sdf, Nodes>;  // so that only callers compile a Union
  std::vector<Part> parts;
  for (const auto& node : nodes) {
    parts.emplace_back(node);
  }
  for (std::size_t step = 1; step < parts.size(); step *= 2) {
    for (std::size_t i = 0; i + step < parts.size(); i += 2 * step) {
      parts[i] = parts[i] | parts[i + step];
    }
  }
  return parts.empty() ? Sdf{} : parts.front();
}

}  // namespace sdfgl

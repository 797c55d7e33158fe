#pragma once

#include <sdfgl/toolkit/blends.hpp>

namespace sdfgl {

// Quadratic blends of width k. With k = 0 they are the hard forms. They are not associative.

template <Node A, Node B>
struct SmoothUnion
    : toolkit::SoftBlend<SmoothUnion<A, B>, A, B, Blend::Type::join, toolkit::QuadraticProfile> {
  using SmoothUnion::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "smooth_union";
};
template <Node A, Node B>
SmoothUnion(A, B, float) -> SmoothUnion<A, B>;

template <Node A, Node B>
struct SmoothIntersection : toolkit::SoftBlend<SmoothIntersection<A, B>, A, B, Blend::Type::meet,
                                               toolkit::QuadraticProfile> {
  using SmoothIntersection::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "smooth_intersection";
  static constexpr std::string_view prefix = "smooth_intersect";
};
template <Node A, Node B>
SmoothIntersection(A, B, float) -> SmoothIntersection<A, B>;

template <Node A, Node B>
struct SmoothSubtraction : toolkit::SoftBlend<SmoothSubtraction<A, B>, A, B, Blend::Type::cut,
                                              toolkit::QuadraticProfile> {
  using SmoothSubtraction::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "smooth_subtraction";
  static constexpr std::string_view prefix = "smooth_subtract";
};
template <Node A, Node B>
SmoothSubtraction(A, B, float) -> SmoothSubtraction<A, B>;

}  // namespace sdfgl

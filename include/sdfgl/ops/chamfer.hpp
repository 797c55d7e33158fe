#pragma once

// Blends with a flat bevel. Where two faces meet at a right angle, it reaches k along each.

#include <sdfgl/toolkit/blends.hpp>

namespace sdfgl {
namespace detail {

struct ChamferProfile {
  static constexpr float bulge = 0.5f;
  static constexpr float carry = 12;  // a link can move the value by k and pass on half a change
  template <Scalar T>
  static T depth(T overlap, T /*k*/) {
    return 0.5 * overlap;
  }
};

}  // namespace detail

template <Node A, Node B>
struct ChamferUnion
    : toolkit::SoftBlend<ChamferUnion<A, B>, A, B, Blend::Type::join, detail::ChamferProfile> {
  using ChamferUnion::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "chamfer_union";
};
template <Node A, Node B>
ChamferUnion(A, B, float) -> ChamferUnion<A, B>;

template <Node A, Node B>
struct ChamferIntersection : toolkit::SoftBlend<ChamferIntersection<A, B>, A, B, Blend::Type::meet,
                                                detail::ChamferProfile> {
  using ChamferIntersection::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "chamfer_intersection";
  static constexpr std::string_view prefix = "chamfer_intersect";
};
template <Node A, Node B>
ChamferIntersection(A, B, float) -> ChamferIntersection<A, B>;

template <Node A, Node B>
struct ChamferSubtraction
    : toolkit::SoftBlend<ChamferSubtraction<A, B>, A, B, Blend::Type::cut, detail::ChamferProfile> {
  using ChamferSubtraction::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "chamfer_subtraction";
  static constexpr std::string_view prefix = "chamfer_subtract";
};
template <Node A, Node B>
ChamferSubtraction(A, B, float) -> ChamferSubtraction<A, B>;

}  // namespace sdfgl

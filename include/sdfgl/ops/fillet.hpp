#pragma once

// Blends with a round fillet. Where two faces meet at a right angle, it is a circle of radius k.

#include <sdfgl/toolkit/blends.hpp>

namespace sdfgl {
namespace detail {

struct CircularProfile {
  static constexpr float bulge = 0.29289323f;  // 1 - sqrt(1/2)
  static constexpr float carry = 5;
  /// (k + overlap - root) / 2, in a form that is exactly zero without overlap.
  template <Scalar T>
  static T depth(T overlap, T k) {
    const T root = sqrt(k * k + overlap * (2 * k - overlap));
    return overlap * overlap / (toolkit::nonzero(k) + overlap + root);
  }
};

}  // namespace detail

template <Node A, Node B>
struct RoundUnion
    : toolkit::SoftBlend<RoundUnion<A, B>, A, B, Blend::Type::join, detail::CircularProfile> {
  using RoundUnion::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "round_union";
};
template <Node A, Node B>
RoundUnion(A, B, float) -> RoundUnion<A, B>;

template <Node A, Node B>
struct RoundIntersection : toolkit::SoftBlend<RoundIntersection<A, B>, A, B, Blend::Type::meet,
                                              detail::CircularProfile> {
  using RoundIntersection::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "round_intersection";
  static constexpr std::string_view prefix = "round_intersect";
};
template <Node A, Node B>
RoundIntersection(A, B, float) -> RoundIntersection<A, B>;

template <Node A, Node B>
struct RoundSubtraction
    : toolkit::SoftBlend<RoundSubtraction<A, B>, A, B, Blend::Type::cut, detail::CircularProfile> {
  using RoundSubtraction::SoftBlend::SoftBlend;
  static constexpr std::string_view name = "round_subtraction";
  static constexpr std::string_view prefix = "round_subtract";
};
template <Node A, Node B>
RoundSubtraction(A, B, float) -> RoundSubtraction<A, B>;

}  // namespace sdfgl

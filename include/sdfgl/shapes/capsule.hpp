#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact. The points within `radius` of the segment from `a` to `b`.
struct Capsule : Primitive<Capsule> {
  glm::vec3 a;
  glm::vec3 b;
  float radius;

  static constexpr std::string_view name = "capsule";
  static constexpr auto fields = field_list(field("a", &Capsule::a), field("b", &Capsule::b),
                                            field("radius", &Capsule::radius, non_negative));
  static constexpr bool convex = true, exact = true;

  Capsule(glm::vec3 a_, glm::vec3 b_, float radius_) : a(a_), b(b_), radius(radius_) { validate(); }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> from, Vec3<T> to, T r) {
    return toolkit::segment_distance(p, from, to) - r;
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores{{glm::min(a, b), glm::max(a, b)}};
  }

  [[nodiscard]] Extent extent(float level) const {
    return Extent::ball(a, radius + level).merged(Extent::ball(b, radius + level));
  }
};

/// Exact. The convex hull of two spheres.
struct RoundCone : Primitive<RoundCone> {
  glm::vec3 a;
  glm::vec3 b;
  float radius_a;
  float radius_b;
  glm::vec4 start{0.0f};  ///< the larger sphere's centre and radius
  glm::vec4 axis{0.0f};   ///< the direction and the distance to the other centre
  glm::vec2 lean{0.0f};   ///< the sine and tangent of the angle between the side and the axis

  static constexpr std::string_view name = "round_cone";
  static constexpr auto fields = field_list(field("a", &RoundCone::a), field("b", &RoundCone::b),
                                            field("radius_a", &RoundCone::radius_a, non_negative),
                                            field("radius_b", &RoundCone::radius_b, non_negative));
  static constexpr auto parameters =
      field_list(field("start", &RoundCone::start), field("axis", &RoundCone::axis),
                 field("lean", &RoundCone::lean));
  static constexpr bool convex = true, exact = true;

  RoundCone(glm::vec3 a_, glm::vec3 b_, float radius_a_, float radius_b_)
      : a(a_), b(b_), radius_a(radius_a_), radius_b(radius_b_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> from, Vec3<T> to, T r_from, T r_to) {
    const Vec3<T> along = select(r_from < r_to, from - to, to - from);
    const T span = length(along);
    const T drop = abs(r_from - r_to);
    const auto has_side = drop < 0.999999 * span;  // or else one sphere holds the other
    const T divisor = select(has_side, span, T{1});
    const T sine = select(has_side, drop / divisor, T{0});
    return {select(r_from < r_to, Vec4<T>{to, r_to}, Vec4<T>{from, r_from}),
            select(has_side, Vec4<T>{along / divisor, span}, Vec4<T>{0}),
            Vec2<T>{sine, sine / sqrt((1 - sine) * (1 + sine))}};
  }

  /// The distance to the one sphere between the two that touches the side nearest the point.
  template <Scalar T>
  static T distance(Vec3<T> p, Vec4<T> first, Vec4<T> line, Vec2<T> side) {
    const Vec3<T> q = p - first.xyz();
    const T along = dot(q, line.xyz());
    const T t = clamp(along - length(q - line.xyz() * along) * side.y, 0, line.w);
    return length(q - line.xyz() * t) - first.w + t * side.x;
  }

  [[nodiscard]] Extent extent(float level) const {
    return Extent::ball(a, radius_a + level).merged(Extent::ball(b, radius_b + level));
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

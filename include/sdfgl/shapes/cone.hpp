#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// The direction of a side that runs `outward` while it falls by `height`, then its length.
template <Scalar T>
Vec3<T> slant_of(const T& outward, const T& height) {
  const Vec2<T> side{outward, -height};
  const T span = length(side);
  return select(span > 1e-30, Vec3<T>{side / max(span, 1e-30), span}, Vec3<T>{0, -1, 0});
}

/// A cone between two discs that lie `h` below and above the origin.
template <Scalar T>
T frustum_distance(const Vec3<T>& p, const T& bottom, const T& top, const T& h,
                   const Vec3<T>& slant) {
  const Vec2<T> q{length(p.xz()), p.y};
  const Vec2<T> cap{q.x - select(q.y < 0, bottom, top), abs(q.y) - h};
  const Vec2<T> side = toolkit::seen_along(q - Vec2<T>{top, h}, slant.xy());
  const Vec2<T> to_cap{max(cap.x, 0), cap.y};
  const Vec2<T> to_side{toolkit::overshoot(side.x, slant.z), side.y};
  // Only the last wall bounds a cone with no height.
  const T walls = max(max(side.y, cap.y), q.x - max(bottom, top));
  return toolkit::inside_or_out(walls, min(dot(to_cap, to_cap), dot(to_side, to_side)));
}

inline Extent upright_extent(glm::vec3 center, float radius, float half_height, float level) {
  return {Bounds::around(center, glm::vec3{radius, half_height, radius} + level),
          std::hypot(radius, half_height) + level};
}

}  // namespace detail

/// Exact. The base lies `half_height` below the centre, and the tip as far above it.
struct Cone : Primitive<Cone> {
  glm::vec3 center;
  float radius;
  float half_height;
  glm::vec2 size{0.0f};
  glm::vec3 slant{0.0f};

  static constexpr std::string_view name = "cone";
  static constexpr auto fields =
      field_list(field("center", &Cone::center), field("radius", &Cone::radius, non_negative),
                 field("half_height", &Cone::half_height, non_negative));
  static constexpr auto parameters = field_list(
      field("center", &Cone::center), field("size", &Cone::size), field("slant", &Cone::slant));
  static constexpr bool convex = true, exact = true;

  Cone(glm::vec3 center_, float radius_, float half_height_)
      : center(center_), radius(radius_), half_height(half_height_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> c, T r, T h) {
    return {c, r, h, detail::slant_of<T>(r, 2 * h)};
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec2<T> s, Vec3<T> side) {
    return detail::frustum_distance(p - c, s.x, T{0}, s.y, side);
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores::about_y(center);
  }

  [[nodiscard]] Extent extent(float level) const {
    return detail::upright_extent(center, radius, half_height, level);
  }
};

/// Exact. A cone along Y with a disc at each end.
struct CappedCone : Primitive<CappedCone> {
  glm::vec3 center;
  float bottom_radius;
  float top_radius;
  float half_height;
  glm::vec3 size{0.0f};
  glm::vec3 slant{0.0f};

  static constexpr std::string_view name = "capped_cone";
  static constexpr auto fields =
      field_list(field("center", &CappedCone::center),
                 field("bottom_radius", &CappedCone::bottom_radius, non_negative),
                 field("top_radius", &CappedCone::top_radius, non_negative),
                 field("half_height", &CappedCone::half_height, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &CappedCone::center), field("size", &CappedCone::size),
                 field("slant", &CappedCone::slant));
  static constexpr bool convex = true, exact = true;

  CappedCone(glm::vec3 center_, float bottom_radius_, float top_radius_, float half_height_)
      : center(center_),
        bottom_radius(bottom_radius_),
        top_radius(top_radius_),
        half_height(half_height_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> c, T bottom, T top, T h) {
    return {c, bottom, top, h, detail::slant_of<T>(bottom - top, 2 * h)};
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> s, Vec3<T> side) {
    return detail::frustum_distance(p - c, s.x, s.y, s.z, side);
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& /*child*/) const {
    return detail::Cores::about_y(center);
  }

  [[nodiscard]] Extent extent(float level) const {
    return detail::upright_extent(center, glm::max(bottom_radius, top_radius), half_height, level);
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

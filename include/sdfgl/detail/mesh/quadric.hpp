#pragma once

#include <sdfgl/detail/mesh/lattice.hpp>

namespace sdfgl::detail::meshing {

/// A weighted sum of squared distances to planes (Garland and Heckbert, 1997). Points are measured
/// from the vertex that it belongs to, which keeps the sums small.
struct Quadric {
  Vector diagonal{0.0};
  Vector mixed{0.0};  ///< yz, zx and xy
  Vector linear{0.0};
  double constant = 0;
  double area = 0;  ///< that the planes stand for, which may be less than their weight

  /// The plane that is `height` along `normal` from the vertex.
  static Quadric of_plane(const Vector& normal, double height, double weight, double area) {
    const Vector scaled = normal * weight;
    return {scaled * normal,
            {scaled.y * normal.z, scaled.z * normal.x, scaled.x * normal.y},
            -height * scaled,
            weight * height * height,
            area};
  }

  Quadric& operator+=(const Quadric& other) {
    diagonal += other.diagonal;
    mixed += other.mixed;
    linear += other.linear;
    constant += other.constant;
    area += other.area;
    return *this;
  }

  [[nodiscard]] double weight() const { return diagonal.x + diagonal.y + diagonal.z; }
  [[nodiscard]] double at(const Vector& p) const {
    return constant + glm::dot(p, times(diagonal, mixed, p) + 2.0 * linear);
  }

  /// The same planes, measured from `origin`.
  [[nodiscard]] Quadric from(const Vector& origin) const {
    const Vector slope = times(diagonal, mixed, origin) + linear;
    return {diagonal, mixed, slope, constant + glm::dot(origin, slope + linear), area};
  }

  /// Where it is least, once a spring of `stiffness` times its area pulls toward `anchor`.
  [[nodiscard]] Vector lowest(const Vector& anchor, double stiffness) const {
    const Vector d = diagonal + stiffness * area;
    const Vector& m = mixed;
    const Vector cofactors{d.y * d.z - m.x * m.x, d.z * d.x - m.y * m.y, d.x * d.y - m.z * m.z};
    const Vector others{m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z};
    const double determinant = d.x * cofactors.x + m.z * others.z + m.y * others.y;
    const Vector slope = times(diagonal, mixed, anchor) + linear;
    return determinant > 0 ? anchor - times(cofactors, others, slope) * (1 / determinant) : anchor;
  }

 private:
  static Vector times(const Vector& d, const Vector& m, const Vector& p) {
    return {d.x * p.x + m.z * p.y + m.y * p.z, m.z * p.x + d.y * p.y + m.x * p.z,
            m.y * p.x + m.x * p.y + d.z * p.z};
  }
};

}  // namespace sdfgl::detail::meshing

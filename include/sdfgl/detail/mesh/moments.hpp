#pragma once

#include <sdfgl/detail/mesh/gauge.hpp>
#include <sdfgl/detail/mesh/surface.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Integrals over what some triangles enclose, as a sum of tetrahedra on the origin.
struct Moments {
  double area = 0;
  double volume = 0;
  Vector first{0.0};
  glm::dmat3 second{0.0};

  void add(const Vector& a, const Vector& b, const Vector& c) {
    const Vector normal = glm::cross(b - a, c - a);
    const double own = glm::dot(a, normal) / 6;
    const Vector sum = a + b + c;
    area += glm::length(normal) / 2;
    volume += own;
    first += sum * (own / 4);
    second += (glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) +
               glm::outerProduct(sum, sum)) *
              (own / 20);
  }

  void add(const Moments& other, double factor) {
    area += factor * other.area;
    volume += factor * other.volume;
    first += factor * other.first;
    second += factor * other.second;
  }
};

/// Where the surface is over the middle of an edge, by the normals on both of its sides.
inline Vector curved_middle(const Surface& surface, Index edge) {
  const Index twin = surface.twins[edge];
  const auto side = [&](Index own) {
    const Spot from = surface.spot(own);
    const Spot to = surface.spot(next_edge(own));
    const bool smooth = glm::dot(from.normal, to.normal) > 0.25f;
    return std::pair{unit(Vector{from.normal + to.normal}), smooth ? sag_between(from, to) : 0};
  };
  const auto [a, a_sag] = side(edge);
  const auto [b, b_sag] = side(twin);
  const Vector middle = 0.5 * (Vector{surface.spot(edge).at} + Vector{surface.spot(twin).at});
  const double cosine = glm::dot(a, b);
  const double sine_squared = 1 - cosine * cosine;
  return middle +
         (sine_squared < 0.005
              ? 0.5 * (a * a_sag + b * b_sag)
              : (a * (a_sag - cosine * b_sag) + b * (b_sag - cosine * a_sag)) / sine_squared);
}

/// The range of a quadratic over a triangle, by its values at the corners and the edges' middles.
inline Spread spread_over(const Vector& corners, const Vector& middles) {
  Spread spread;
  for (int i = 0; i < 3; ++i) {
    const double rise = corners[(i + 1) % 3] - corners[i];
    const double bow = middles[i] - corners[i] - rise / 2;
    spread.add(corners[i]);
    if (std::abs(rise) < 4 * std::abs(bow)) {
      spread.add(middles[i] + rise * rise / (16 * bow));
    }
  }
  gauge_face(corners, middles, {}, spread);
  return spread;
}

/// A surface's integrals, for its flat triangles and for curved ones. Quartering the triangles
/// quarters the error of flat ones, which tells what that error is.
struct CurvedMoments {
  Moments flat, curved;
  Bounds box;

  CurvedMoments(const Surface& surface, const Vector& origin, Crew& crew) {
    struct Part {
      Moments whole, quartered;
      Bounds box;
    };
    std::vector<Part> parts(surface.triangle_count() / Crew::range_length + 1);
    crew.run_ranges(surface.triangle_count(), 0.6, [&](Index first, Index end) {
      Part part;
      for (Index i = first; i < end; ++i) {
        if (!surface.has(i)) {
          continue;
        }
        std::array<Vector, 3> corners, middles;
        for (Index j = 0; j < 3; ++j) {
          corners[j] = Vector{surface.spot(3 * i + j).at} - origin;
          middles[j] = curved_middle(surface, 3 * i + j) - origin;
        }
        for (int axis = 0; axis < 3; ++axis) {
          const auto of = [&](const std::array<Vector, 3>& points) {
            return Vector{points[0][axis], points[1][axis], points[2][axis]} - corners[0][axis];
          };
          const Spread spread = spread_over(of(corners), of(middles));
          const double base = corners[0][axis] + origin[axis];
          part.box.min[axis] = glm::min(part.box.min[axis], static_cast<float>(base + spread.low));
          part.box.max[axis] = glm::max(part.box.max[axis], static_cast<float>(base + spread.high));
        }
        part.whole.add(corners[0], corners[1], corners[2]);
        part.quartered.add(middles[0], middles[1], middles[2]);
        for (Index j = 0; j < 3; ++j) {
          part.quartered.add(corners[j], middles[j], middles[(j + 2) % 3]);
        }
      }
      parts[first / Crew::range_length] = part;
    });
    for (const Part& part : parts) {
      flat.add(part.whole, 1);
      curved.add(part.quartered, 4.0 / 3);
      box = box.merged(part.box);
    }
    curved.add(flat, -1.0 / 3);
  }
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

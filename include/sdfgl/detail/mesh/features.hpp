#pragma once

// Finds the point where several smooth sides of the surface meet. It intersects their tangent
// planes, takes each plane again from just beside that point, and repeats.

#include <sdfgl/detail/mesh/probe.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

struct Side {
  Vector point{0.0};
  Vector normal{0.0};
  Vector away{0.0};  ///< leads from the feature into this side; longer for a narrow one
};

inline constexpr std::size_t most_sides = 12;

/// The point nearest to all of the sides' planes, in the sense of least squares.
inline std::optional<Vector> intersection_of(std::span<const Side> sides, const Side* plane) {
  const Vector origin = sides[0].point;
  glm::dmat3 matrix{0.0};
  Vector pull{0.0};
  const auto add = [&](const Side& side) {
    matrix += glm::outerProduct(side.normal, side.normal);
    pull += side.normal * glm::dot(side.normal, side.point - origin);
  };
  for (const Side& side : sides) {
    add(side);
  }
  if (plane != nullptr) {
    add(*plane);
  }
  if (glm::determinant(matrix) < 1e-9) {
    return {};
  }
  return origin + glm::inverse(matrix) * pull;
}

/// Moves the sides' planes to where they meet each other, and `plane` if there is one. Gives
/// nothing if the surface is not like that within `box`.
inline std::optional<Vector> settle(Probe& probe, std::span<Side> sides, const Side* plane,
                                    const Cube& box) {
  const double lift = probe.scale.lift();
  std::array<Vector, most_sides + 1> points;
  std::array<Reading, most_sides + 1> readings;
  std::optional<Vector> point = intersection_of(sides, plane);
  double spread = 4 * lift;
  for (int round = 0; round < 8 && point; ++round) {
    // The first guess may overshoot a curved side.
    const Vector at = box.within(*point, 0);
    if (round > 1 && squared(at - *point) > 4 * probe.scale.tolerance * probe.scale.tolerance) {
      return {};
    }
    Vector aways{0.0};
    for (const Side& side : sides) {
      aways += unit(side.away);
    }
    for (std::size_t i = 0; i < sides.size(); ++i) {
      // On the outer side of a crease, no other face is nearer.
      const double up = glm::dot(aways, sides[i].normal) < 0 ? lift : -lift;
      points[i] = at + spread * sides[i].away + up * sides[i].normal;
    }
    points[sides.size()] = at;
    probe.read(std::span{points}.first(sides.size() + 1), readings.data());

    std::size_t own_sides = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const Vector& seen = readings[i].normal;
      std::size_t best = i;
      double second = 4;
      for (std::size_t j = 0; j < sides.size(); ++j) {
        best = squared(seen - sides[j].normal) < squared(seen - sides[best].normal) ? j : best;
      }
      for (std::size_t j = 0; j < sides.size(); ++j) {
        const double apart = squared(sides[best].normal - sides[j].normal);
        second = apart > crease_turn * crease_turn ? glm::min(second, apart) : second;
      }
      const double change = squared(seen - sides[best].normal);
      if (change < (round == 0 ? 0.2 : 0.1) * second) {
        best = squared(seen - sides[i].normal) < change + 1e-3 ? i : best;
        own_sides += best == i ? 1 : 0;
        Side& side = sides[best];
        side = {readings[i].foot(points[i]), seen, side.away - seen * glm::dot(side.away, seen)};
      }
    }
    point = intersection_of(sides, plane);
    const double off = std::abs(readings[sides.size()].distance);
    if (!point) {
      break;
    }
    const double moved = glm::distance(box.within(*point, 0), at);
    const bool settled = own_sides == sides.size() && moved <= lift;
    if (settled && spread <= 4 * lift) {
      return off <= 2 * lift || squared(at - *point) > lift * lift ? point : std::nullopt;
    }
    // A probe that missed its side must stand further from a point that is so far out.
    spread = own_sides == sides.size() ? 4 * lift : glm::max(3 * spread, 3 * off);
    if (spread > box.size + 12 * lift) {
      break;
    }
  }
  return {};
}

/// The two sides of a crease, which is convex if the solid lies between them.
inline std::array<Side, 2> sides_of_crease(const Spot& a, const Spot& b, bool convex) {
  const auto side = [convex](const Spot& own, const Spot& other) {
    const Vector normal{own.normal};
    const Vector across =
        unit(Vector{other.normal} - normal * glm::dot(normal, Vector{other.normal}));
    return Side{Vector{own.at}, normal, convex ? -across : across};
  };
  return {side(a, b), side(b, a)};
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// The mesher works on a lattice whose step is the spacing of floats at the far side of the solid.
// Every vertex is a lattice point, so integer tests prove things of the very floats that are saved.
// All lengths in this folder are in steps.

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/detail/core/hash.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Whole numbers of at most 2^24.
using Point = glm::vec3;
using Vector = glm::dvec3;
using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

inline constexpr Index no_index = ~Index{0};
inline constexpr double lattice_reach = 1 << 24;

template <class T>
Index count_of(const std::vector<T>& items) {
  return static_cast<Index>(items.size());
}

inline double nearest_whole(double x) {
  const double within = glm::clamp(x, -lattice_reach, lattice_reach);
  return static_cast<int>(within + (within < 0 ? -0.5 : 0.5));
}

inline Point snapped(const Vector& p) {
  return Point{Vector{nearest_whole(p.x), nearest_whole(p.y), nearest_whole(p.z)}};
}

inline std::uint64_t hash_point(std::uint64_t seed, const Point& p) {
  const glm::vec<3, std::uint64_t> whole{glm::ivec3{p}};
  return hash_mix(seed, whole.x + (whole.y << 21U) + (whole.z << 42U) + (whole.z >> 22U));
}

inline double squared(const Vector& v) { return glm::dot(v, v); }

/// Zero stays zero.
inline Vector unit(const Vector& v) {
  const double size = squared(v);
  return size > 0 ? v * (1 / std::sqrt(size)) : v;
}

inline int largest_axis(const Vector& v) {
  const Vector size = glm::abs(v);
  return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/// The lengths that follow from a tolerance.
struct Scale {
  float step = 1;  ///< in the model's units; a power of two
  double tolerance = 1;
  /// Where the field gets no further than this from zero, there is only a sheet or a seam.
  double thin = 1;

  /// What estimates of an error must stay below.
  [[nodiscard]] double allowed() const { return 0.88 * tolerance - 1; }
  /// How far from the surface rounding no longer blurs a gradient.
  [[nodiscard]] double lift() const { return glm::max(thin, tolerance / 32); }
  /// How far a point may be moved off the surface to keep it within its cell.
  [[nodiscard]] double nudge() const { return tolerance / 4; }
  /// In a cell of this size, any triangles are within the tolerance.
  [[nodiscard]] bool is_fine(int size) const { return size <= tolerance / 2; }
  /// Such a cell is never split, and only the signs at its corners count.
  [[nodiscard]] bool is_finest(int size) const { return size <= glm::max(8.0, thin); }
  [[nodiscard]] bool is_free(int size) const { return is_fine(size) || is_finest(size); }
};

/// Normals that are further apart than this belong to two sides of a crease.
inline constexpr double crease_turn = 0.08;

/// A cell of the octree, or with `flat` set, its face at `low` across that axis.
struct Cube {
  glm::ivec3 low{0};
  int size = 0;
  int flat = -1;

  [[nodiscard]] glm::ivec3 sides() const {
    return {flat == 0 ? 0 : size, flat == 1 ? 0 : size, flat == 2 ? 0 : size};
  }
  [[nodiscard]] glm::ivec3 middle() const { return low + sides() / 2; }

  /// The nearest point that is at least `margin` within the boundary.
  [[nodiscard]] Vector within(const Vector& p, int margin = 1) const {
    const glm::ivec3 inset = glm::min(sides(), margin);
    return glm::clamp(p, Vector{low + inset}, Vector{low + sides() - inset});
  }

  /// A bit for each side on which a point lies.
  [[nodiscard]] unsigned sides_at(const Point& p) const {
    const glm::ivec3 own = glm::ivec3{p} - low;
    unsigned bits = 0;
    for (int axis = 0; axis < 3; ++axis) {
      bits = bits << 2U | (axis == flat ? 0U : own[axis] == 0 ? 1U : own[axis] == size ? 2U : 0U);
    }
    return bits;
  }
};

/// A point of the surface, with the normal of one of the sides that meet there. The normal is zero
/// where the mesher knows none.
struct Spot {
  Point at{0.0f};
  glm::vec3 normal{0.0f};
};

/// A point of a curve on the surface, with the normals on the way to it and from it.
struct Knot {
  Point at{0.0f};
  glm::vec3 before{0.0f};
  glm::vec3 after{0.0f};

  [[nodiscard]] bool creased() const {
    return squared(Vector{after - before}) > crease_turn * crease_turn;
  }
};

/// How far the surface rises above the middle of a chord, by the normals at its ends.
inline double sag_between(const Spot& a, const Spot& b) {
  return glm::dot(Vector{b.normal - a.normal}, Vector{b.at} - Vector{a.at}) / 8;
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

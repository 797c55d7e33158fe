#pragma once

// Whether segments and triangles of lattice points touch, in integers and so with no rounding.

#include <sdfgl/detail/mesh/lattice.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// A point in a plane. Its numbers must be below 2^30.
struct Flat {
  std::int64_t x = 0, y = 0;
};

inline int sign_of(std::int64_t x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

/// As seen from the positive end of an axis.
inline Flat seen_along(int axis, const Point& p) {
  return {static_cast<std::int64_t>(p[axis == 2 ? 0 : axis + 1]),
          static_cast<std::int64_t>(p[axis == 0 ? 2 : axis - 1])};
}

/// Twice a triangle's area, which is positive if it runs anticlockwise.
inline std::int64_t turn_of(const Flat& a, const Flat& b, const Flat& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline bool segments_touch(const Flat& a, const Flat& b, const Flat& c, const Flat& d) {
  const auto apart = [](std::int64_t p, std::int64_t q, std::int64_t r, std::int64_t s) {
    return glm::max(p, q) < glm::min(r, s) || glm::max(r, s) < glm::min(p, q);
  };
  return !apart(a.x, b.x, c.x, d.x) && !apart(a.y, b.y, c.y, d.y) &&
         sign_of(turn_of(a, b, c)) * sign_of(turn_of(a, b, d)) <= 0 &&
         sign_of(turn_of(c, d, a)) * sign_of(turn_of(c, d, b)) <= 0;
}

/// Whether the path through three points has no length, or goes back along itself.
inline bool doubles_back(const Flat& a, const Flat& b, const Flat& c) {
  return turn_of(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
}

using Corners = std::array<Point, 3>;

/// Twice the area, along the normal. Doubles hold this exactly.
inline Vector area_of(const Corners& t) {
  return glm::cross(Vector{t[1]} - Vector{t[0]}, Vector{t[2]} - Vector{t[0]});
}

/// The side of the plane through `origin` that `p` is on, for a `normal` from `area_of`.
inline int side_of(const Vector& normal, const Point& origin, const Point& p) {
  const Vector offset = Vector{p} - Vector{origin};
  const double rough = glm::dot(normal, offset);
  if (std::abs(rough) > 1e-15 * glm::dot(glm::abs(normal), glm::abs(offset))) {
    return rough > 0 ? 1 : -1;
  }
  // The sum needs 78 bits, so it is kept as two digits.
  constexpr std::int64_t base = 1 << 26;
  std::int64_t high = 0;
  std::int64_t low = 0;
  for (int i = 0; i < 3; ++i) {
    const auto factor = static_cast<std::int64_t>(normal[i]);
    high += factor / base * static_cast<std::int64_t>(offset[i]);
    low += factor % base * static_cast<std::int64_t>(offset[i]);
  }
  high += low / base;
  return high != 0 ? sign_of(high) : sign_of(low % base);
}

inline bool segment_touches(const Point& p, const Point& q, const Corners& t,
                            const Vector& normal) {
  const int p_side = side_of(normal, t[0], p);
  const int q_side = side_of(normal, t[0], q);
  if (p_side * q_side > 0) {
    return false;
  }
  const bool level = p_side == 0 && q_side == 0;
  const int axis = largest_axis(normal);
  bool left = false;
  bool right = false;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point& next = t[(i + 1) % 3];
    const Flat from = seen_along(axis, t[i]);
    const Flat to = seen_along(axis, next);
    if (level && segments_touch(from, to, seen_along(axis, p), seen_along(axis, q))) {
      return true;
    }
    const int side = level ? sign_of(turn_of(from, to, seen_along(axis, p)))
                           : side_of(area_of({p, q, t[i]}), p, next);
    left = left || side > 0;
    right = right || side < 0;
  }
  return !(left && right);
}

/// Whether, seen along an axis, one of `a`'s edges has all of `b` outside it but the edge's own
/// ends.
inline bool edge_parts(const Corners& a, const Corners& b, int axis) {
  const std::array<Flat, 3> own{seen_along(axis, a[0]), seen_along(axis, a[1]),
                                seen_along(axis, a[2])};
  const std::array<Flat, 3> other{seen_along(axis, b[0]), seen_along(axis, b[1]),
                                  seen_along(axis, b[2])};
  const int inward = sign_of(turn_of(own[0], own[1], own[2]));
  for (std::size_t i = 2, j = 0; j < 3 && inward != 0; i = j++) {
    const auto outside = [&](std::size_t k) {
      const std::int64_t turn = inward * turn_of(own[i], own[j], other[k]);
      return turn < 0 || (turn == 0 && (b[k] == a[i] || b[k] == a[j]));
    };
    if (outside(0) && outside(1) && outside(2)) {
      return true;
    }
  }
  return false;
}

/// Whether two triangles with area have a point in common, other than in the corners or the edge
/// that they share.
inline bool triangles_clash(const Corners& a, const Corners& b) {
  const Vector a_normal = area_of(a);
  const int axis = largest_axis(a_normal);
  if (edge_parts(a, b, axis) || edge_parts(b, a, axis)) {
    return false;
  }
  const auto shared = [](const Corners& one, const Corners& other) {
    const auto holds = [&](const Point& p) {
      return p == other[0] || p == other[1] || p == other[2];
    };
    return std::array{holds(one[0]), holds(one[1]), holds(one[2])};
  };
  const std::array<bool, 3> in_a = shared(b, a);
  if (int{in_a[0]} + int{in_a[1]} + int{in_a[2]} >= 2) {
    return side_of(a_normal, a[0], b[!in_a[0] ? 0 : !in_a[1] ? 1 : 2]) == 0;
  }
  const auto pierces = [&](const Corners& edges, const Corners& face, const Vector& normal) {
    const std::array<bool, 3> common = shared(edges, face);
    for (std::size_t i = 2, j = 0; j < 3; i = j++) {
      if (!common[i] && !common[j] && segment_touches(edges[i], edges[j], face, normal)) {
        return true;
      }
    }
    return false;
  };
  return pierces(b, a, a_normal) || pierces(a, b, area_of(b));
}

inline Bounds box_of(const Corners& t) {
  return {glm::min(t[0], glm::min(t[1], t[2])), glm::max(t[0], glm::max(t[1], t[2]))};
}

inline bool overlap(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

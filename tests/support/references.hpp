#pragma once

// Distances by brute force, which share nothing with the library's formulas: describe a shape's
// boundary, and these try every piece of it.

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

namespace references {

using Distance = std::function<double(glm::dvec3)>;
using Outline = std::vector<glm::dvec2>;

inline constexpr double pi = 3.14159265358979323846;

/// `outline`, continued along an arc in steps that stray under 3e-6 of the radius from it.
inline Outline arc(glm::dvec2 center, double radius, double from, double to, Outline outline = {}) {
  const int steps = 1 + static_cast<int>(std::abs(to - from) / 0.0045);
  for (int i = 0; i <= steps; ++i) {
    const double angle = from + (to - from) * i / steps;
    outline.push_back(center + radius * glm::dvec2{std::cos(angle), std::sin(angle)});
  }
  return outline;
}

/// The signed distance to a closed outline, by the even-odd rule. It is in plain numbers because
/// unoptimised GLM is slow.
inline double to_outline(const Outline& outline, double x, double y) {
  double least = 1e300;
  bool inside = false;
  const glm::dvec2* a = &outline.back();
  for (const glm::dvec2 *b = outline.data(), *end = b + outline.size(); b != end; a = b++) {
    const double ex = b->x - a->x, ey = b->y - a->y, px = x - a->x, py = y - a->y;
    const double t = (px * ex + py * ey) / (ex * ex + ey * ey + 1e-300);
    const double along = t < 0 ? 0 : t > 1 ? 1 : t;
    const double dx = px - along * ex, dy = py - along * ey;
    least = dx * dx + dy * dy < least ? dx * dx + dy * dy : least;
    inside ^= (a->y > y) != (b->y > y) && px < ex * py / ey;
  }
  return inside ? -std::sqrt(least) : std::sqrt(least);
}

/// A 2D profile.
inline Distance flat(const Outline& outline) {
  return [=](glm::dvec3 p) { return to_outline(outline, p.x, p.y); };
}

/// A solid of revolution about the Y axis through `center`. The outline is of a whole section, so
/// it has no edge along the axis.
inline Distance revolved(glm::dvec3 center, const Outline& outline) {
  return [=](glm::dvec3 p) {
    return to_outline(outline, std::hypot(p.x - center.x, p.z - center.z), p.y - center.y);
  };
}

inline double to_segment(glm::dvec3 p, glm::dvec3 a, glm::dvec3 b) {
  const double t = glm::dot(p - a, b - a) / (glm::dot(b - a, b - a) + 1e-300);
  return glm::distance(p, a + std::clamp(t, 0.0, 1.0) * (b - a));
}

inline double to_triangle(glm::dvec3 p, const std::array<glm::dvec3, 3>& corners) {
  const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  double least = 1e300;
  bool over = true;
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec3 a = corners[i], b = corners[(i + 1) % 3];
    least = std::min(least, to_segment(p, a, b));
    over = over && glm::dot(glm::cross(b - a, p - a), normal) > 0;
  }
  return over ? std::abs(glm::dot(p - corners[0], glm::normalize(normal))) : least;
}

/// The convex hull of `center` plus each of some points, grown by `rounding`.
inline Distance hull(glm::dvec3 center, const std::vector<glm::dvec3>& points,
                     double rounding = 0) {
  std::vector<std::array<glm::dvec3, 3>> faces;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = i + 1; j < points.size(); ++j) {
      for (std::size_t k = i + 1; k < points.size(); ++k) {
        const glm::dvec3 normal = glm::cross(points[j] - points[i], points[k] - points[i]);
        const auto behind = [&](glm::dvec3 p) { return glm::dot(p - points[i], normal) < 1e-9; };
        if (glm::length(normal) > 1e-9 && std::all_of(points.begin(), points.end(), behind)) {
          faces.push_back({points[i], points[j], points[k]});
        }
      }
    }
  }
  return [=](glm::dvec3 p) {
    p -= center;
    double least = 1e300;
    bool inside = true;
    for (const auto& face : faces) {
      least = std::min(least, to_triangle(p, face));
      inside =
          inside && glm::dot(p - face[0], glm::cross(face[1] - face[0], face[2] - face[0])) < 0;
    }
    return (inside ? -least : least) - rounding;
  };
}

inline std::vector<glm::dvec3> box_corners(glm::dvec3 half) {
  std::vector<glm::dvec3> corners;
  for (int i = 0; i < 8; ++i) {
    corners.push_back(half * glm::dvec3{i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1});
  }
  return corners;
}

/// The quadratic smooth minimum, in the form that shader libraries give it.
inline double smooth_min(double a, double b, double k) {
  const double h = std::clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
  return b + (a - b) * h - k * h * (1 - h);
}

/// The chamfered minimum: the two faces and a third that cuts their corner.
inline double chamfer_min(double a, double b, double k) {
  return std::min({a, b, (a + b - k) / 2});
}

/// The d at which (a - d, b - d) lies on two walls with a circle of radius k in their corner.
inline double round_min(double a, double b, double k) {
  double low = std::min(a, b) - k, high = std::min(a, b);
  for (int i = 0; i < 60; ++i) {
    const double d = (low + high) / 2;
    const bool clear = std::hypot(std::max(k - a + d, 0.0), std::max(k - b + d, 0.0)) < k;
    (clear ? low : high) = d;
  }
  return high;
}

/// The corners of a regular polygon, the first toward +X.
inline Outline regular(glm::dvec2 center, double radius, int sides) {
  Outline outline;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * pi * i / sides;
    outline.push_back(center + radius * glm::dvec2{std::cos(angle), std::sin(angle)});
  }
  return outline;
}

/// `p` turned about a unit axis by the right-hand rule.
inline glm::dvec3 turned(glm::dvec3 p, double angle, glm::dvec3 axis) {
  const glm::dvec3 along = axis * glm::dot(p, axis);
  return along + (p - along) * std::cos(angle) + glm::cross(axis, p) * std::sin(angle);
}

/// Tries the bars from outside. From inside, tries the walls and the three tunnels between the
/// bars.
inline Distance box_frame(glm::dvec3 center, glm::dvec3 half, double thickness) {
  return [=](glm::dvec3 p) {
    p -= center;
    const auto to_box = [&](glm::dvec3 middle, glm::dvec3 size) {
      return glm::distance(p, glm::clamp(p, middle - size, middle + size));
    };
    double outside = 1e300, inside = 1e300;
    for (int axis = 0; axis < 3; ++axis) {
      for (glm::dvec3 middle : box_corners(half - thickness / 2)) {
        glm::dvec3 bar{thickness / 2};
        middle[axis] = 0;
        bar[axis] = half[axis];
        outside = std::min(outside, to_box(middle, bar));
      }
      glm::dvec3 tunnel = half - thickness;
      tunnel[axis] = 1e9;
      inside = std::min({inside, to_box({0, 0, 0}, tunnel), half[axis] - std::abs(p[axis])});
    }
    return outside > 0 ? outside : -inside;
  };
}

/// The least distance to any of the spheres between two.
inline Distance swept_sphere(glm::dvec3 a, glm::dvec3 b, double radius_a, double radius_b) {
  return [=](glm::dvec3 p) {
    const auto at = [&](double t) {
      return glm::distance(p, a + (b - a) * t) - (radius_a + (radius_b - radius_a) * t);
    };
    double low = 0, high = 1;
    for (int i = 0; i < 40; ++i) {
      const double third = (high - low) / 3;
      at(low + third) < at(high - third) ? high -= third : low += third;
    }
    return at(low);
  };
}

/// By bisection for the Lagrange multiplier of the nearest point. No radius may be zero.
inline Distance ellipsoid(glm::dvec3 center, glm::dvec3 radii) {
  return [=](glm::dvec3 p) {
    const double least = std::min({radii.x, radii.y, radii.z});
    p = glm::abs(p - center) + 1e-13 * least;
    const auto foot = [&](double s) { return p / (radii * radii - least * least + s) * radii; };
    double low = 1e-14 * least * least, high = 2 * glm::dot(p, radii);
    for (int i = 0; i < 60; ++i) {
      const double middle = std::sqrt(low * high);
      (glm::length(foot(middle)) > 1 ? low : high) = middle;
    }
    return std::copysign(glm::distance(p, foot(low) * radii), low - least * least);
  };
}

/// The least value of any copy in a grid.
inline Distance grid_of(const Distance& one, glm::dvec3 period, glm::ivec3 count) {
  return [=](glm::dvec3 p) {
    double least = 1e300;
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
      const glm::ivec3 cell{i % count.x, i / count.x % count.y, i / count.x / count.y};
      least = std::min(least, one(p - period * glm::dvec3{cell}));
    }
    return least;
  };
}

/// The least value of any copy around an axis.
inline Distance wheel_of(const Distance& one, int count, glm::dvec3 axis) {
  return [=](glm::dvec3 p) {
    double least = 1e300;
    for (int i = 0; i < count; ++i) {
      least = std::min(least, one(turned(p, 2 * pi * i / count, glm::normalize(axis))));
    }
    return least;
  };
}

}  // namespace references

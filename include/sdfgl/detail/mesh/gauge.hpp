#pragma once

// Estimates how far an edge or a triangle strays from the surface, from a few readings.

#include <sdfgl/detail/mesh/probe.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// The lowest and highest of some signed distances.
struct Spread {
  double low = 0, high = 0;

  void add(double x) {
    low = glm::min(low, x);
    high = glm::max(high, x);
  }
  [[nodiscard]] double worst() const { return glm::max(-low, high); }
};

/// Along a chord whose ends are `from` and `to` off the surface. A slope in the middle that no
/// parabola has means a wave or a kink. Returns how strong that is.
inline double gauge_edge(double from, double to, const Reading& middle, const Vector& chord,
                         Spread& out) {
  const double rise = to - from;
  const double bow = middle.distance - 0.5 * (from + to);
  const double wave = 1.5 * (glm::dot(middle.normal, chord) - rise);
  out.add(middle.distance);
  for (const double t : {-0.27, -0.12, 0.12, 0.27}) {
    out.add(0.5 * (from + to) + rise * t + (bow + wave * t) * (1 - 4 * t * t));
  }
  return std::abs(wave);
}

/// Between two readings that are `stride` apart. On a kink, the peak is where their tangents meet.
inline void gauge_between(const Reading& a, const Reading& b, const Vector& stride, bool kinked,
                          Spread& out) {
  const double first = glm::dot(a.normal, stride);
  const double last = glm::dot(b.normal, stride);
  const double agreement = glm::dot(a.normal, b.normal);
  out.add(a.distance);
  out.add(b.distance);
  if (first * last >= 0 || agreement < -0.5) {  // no peak, or the two sides of a wall
    return;
  }
  if (kinked || agreement < 0.9) {
    const double t = (b.distance - last - a.distance) / (first - last);
    return out.add(a.distance + first * glm::clamp(t, 0.0, 1.0));
  }
  const double t = first / (first - last);
  const double by_first = a.distance + 0.5 * first * t;
  const double by_last = b.distance - 0.5 * last * (1 - t);
  out.add(first > 0 ? glm::max(by_first, by_last) : glm::min(by_first, by_last));
}

/// A triangle that may span a kink is read at a net of points, which parts each edge in four.
inline constexpr std::size_t net_size = 15;

inline void add_net(const std::array<Vector, 3>& corners, std::vector<Vector>& points) {
  for (int row = 0; row <= 4; ++row) {
    for (int i = 0; row + i <= 4; ++i) {
      points.push_back(corners[0] + 0.25 * i * (corners[1] - corners[0]) +
                       0.25 * row * (corners[2] - corners[0]));
    }
  }
}

inline void gauge_net(const Vector* points, const Reading* at, Spread& out) {
  const auto between = [&](std::size_t i, std::size_t j) {
    gauge_between(at[i], at[j], points[j] - points[i], true, out);
  };
  for (std::size_t first = 0, length = 5; length > 1; first += length--) {
    for (std::size_t i = first; i + 1 < first + length; ++i) {
      between(i, i + 1);
      between(i + 1, i + length);
      between(i + length, i);
    }
  }
}

/// How far the normals at a chord's ends are from those of any parabola, as a height.
inline double lean_between(const Spot& a, const Spot& b) {
  return std::abs(glm::dot(Vector{a.normal + b.normal}, Vector{b.at} - Vector{a.at}));
}

/// Within a triangle, given the distances at its corners, at the middle of the edge from each, and
/// if known, at its centre.
inline void gauge_face(const Vector& corners, const Vector& middles, std::optional<double> center,
                       Spread& out) {
  const Vector bows = middles - 0.5 * (corners + Vector{corners.y, corners.z, corners.x});
  const auto at = [&](double u, double v) {
    const double w = 1 - u - v;
    return glm::dot(corners, {w, u, v}) + 4 * glm::dot(bows, {w * u, u * v, v * w});
  };
  const double expected = at(1.0 / 3, 1.0 / 3);
  const double surprise = center ? *center - expected : 0;
  out.add(expected + 1.25 * surprise);
  // Where the quadratic through those six distances is level.
  const double mixed = bows.x + bows.z - bows.y;
  const double determinant = 4 * (4 * bows.x * bows.z - mixed * mixed);
  if (determinant > 1e-9) {
    const double along_u = corners.y - corners.x + 4 * bows.x;
    const double along_v = corners.z - corners.x + 4 * bows.z;
    const double u = (2 * bows.z * along_u - mixed * along_v) / determinant;
    const double v = (2 * bows.x * along_v - mixed * along_u) / determinant;
    if (u > 0 && v > 0 && u + v < 1) {
      out.add(at(u, v) + surprise);
    }
  }
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

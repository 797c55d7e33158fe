#pragma once

// Checks that a field is what it claims to be. They sample and search, so a failure is proof of a
// fault, and a pass is evidence.

#include <sdfgl/testing/probe.hpp>

#include <algorithm>
#include <functional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// How far `p` lies outside `extent`; negative inside.
inline double outside_by(const Extent& extent, glm::dvec3 p, bool flat) {
  if (extent.box.empty()) {
    return 1e30;
  }
  p.z = flat ? 0 : p.z;
  const glm::dvec3 q = glm::max(glm::dvec3{extent.box.min} - p, p - glm::dvec3{extent.box.max});
  const double ball = glm::distance(p, glm::dvec3{extent.center}) - double{extent.radius};
  return glm::max(glm::max(glm::max(q.x, q.y), flat ? -1e30 : q.z), glm::max(ball, -1e30));
}

/// Looks for a point that has a value below `level` and yet lies outside the extent for that level.
inline testing::Report check_extent(Probe& probe, float level) {
  const Extent extent = ExtentFinder{}.find(probe.node.record(), level);
  const Bounds& box = extent.box;
  const std::string subject =
      concat({probe.subject(), " leaves its bounds at level ", level, ", ", show(box.min), " to ",
              show(box.max), " within ", extent.radius, " of ", show(extent.center)});
  const auto is_nan = [](float x) { return std::bit_cast<std::uint32_t>(x) << 1U > 0xff000000U; };
  for (int i = 0; i < 3; ++i) {
    if (is_nan(box.min[i]) || is_nan(box.max[i]) || is_nan(extent.center[i] + extent.radius)) {
      return {false, subject + ": they hold NaN"};
    }
  }
  const bool flat = probe.node.dimension() == 2;
  const auto fault = [&](const glm::dvec3& p) {
    return glm::min(double{level} - probe(p), outside_by(extent, p, flat));
  };
  const Bounds shell = finite_stand_in(box.empty() ? probe.region : box);
  Worst worst;
  // `place` keeps a search on one side of the extent, where it has only the field to descend.
  const auto search = [&](const auto& place, const auto& score) {
    const auto placed_score = [&](const glm::dvec3& p) { return score(place(p)); };
    glm::dvec3 start = shell.center();
    double best = placed_score(start);
    for (std::size_t i = 0; i < probe.count / 32; ++i) {
      const glm::dvec3 p = i % 4 == 3 ? probe.anywhere() : glm::dvec3{probe.random.inside(shell)};
      if (const double value = placed_score(p); value > best) {
        best = value;
        start = p;
      }
    }
    const double step = 0.1 * glm::length(glm::dvec3{shell.size()});
    const glm::dvec3 p = place(probe.climb(start, step, 20 + probe.count / 10, placed_score));
    worst.consider(fault(p) - probe.allowed(p), p, probe(p), level);
  };
  const auto depth = [&](const glm::dvec3& p) { return -probe(p); };
  for (int side = 0; side < (flat ? 4 : 6); ++side) {
    const double wall = (side % 2 == 0 ? box.min : box.max)[side / 2];
    const auto beyond_wall = [&](glm::dvec3 p) {
      p[side / 2] = wall;
      p[side / 2] += (side % 2 == 0 ? -2 : 2) * probe.allowed(p);
      return p;
    };
    if (is_finite(wall)) {
      search(beyond_wall, depth);
    }
  }
  const auto beyond_ball = [&](glm::dvec3 p) {
    const glm::dvec3 center = extent.center;
    const glm::dvec3 away = (p - center + 1e-9 * probe.size) * glm::dvec3{1, 1, flat ? 0 : 1};
    return center + glm::normalize(away) * (double{extent.radius} + 2 * probe.allowed(p));
  };
  if (is_finite(extent.radius)) {
    search(beyond_ball, depth);
  }
  search(std::identity{}, fault);
  return worst.report(subject, "the value is", "outside them it must be above");
}

/// Compares the change from `q` to `p` with `bound`, then again over ever shorter parts of the way.
/// Keeping the steeper half each time closes in on a jump.
inline void follow_steepest(const Probe& probe, const Bounds& region, double bound, glm::dvec3 q,
                            glm::dvec3 p, Worst& worst) {
  double at_q = probe(q);
  double at_p = probe(p);
  for (int i = 0; i < 8; ++i) {
    const double change = std::abs(at_p - at_q);
    const double way = glm::distance(p, q);
    if (way > 0 && (region.contains(q) || region.contains(p))) {
      worst.consider(change - bound * (way + probe.allowed(p, at_p)), q, change / way, bound);
    }
    const glm::dvec3 middle = 0.5 * (p + q);
    const double value = probe(middle);
    const bool first_half = std::abs(value - at_q) >= std::abs(at_p - value);
    (first_half ? p : q) = middle;
    (first_half ? at_p : at_q) = value;
  }
}

/// A field is a distance if it is never steeper than 1, and from any point there is a way as long
/// as the value that ends on the surface.
inline testing::Report check_distances(Probe& probe, bool inside_too) {
  Worst steep;
  Worst low;
  for (std::size_t i = 0; i <= probe.count / 3 && !low.failed(); ++i) {
    const glm::dvec3 p = probe.anywhere();
    const double value = probe(p);
    if (value < 0 && !inside_too) {
      continue;
    }
    const auto end = [&](const glm::dvec3& uphill) {
      return glm::length(uphill) > 0 ? p - value * glm::normalize(uphill) : p;
    };
    const auto closeness = [&](const glm::dvec3& uphill) { return -std::abs(probe(end(uphill))); };
    glm::dvec3 uphill = probe.slope(p, 1e-6 * probe.size);
    // Differences mislead beside a crease, and in a node that has only a float formula.
    for (int tries = 0; tries < 4 && -closeness(uphill) > probe.allowed(p); ++tries) {
      uphill = probe.climb(probe.slope(p, 1e-3 * probe.size), 0.5, 300, closeness);
    }
    const double left = -closeness(uphill);
    low.consider(left - probe.allowed(p), p, std::abs(value), std::abs(value) + left);
    follow_steepest(probe, Bounds::everywhere(), 1, p, i % 2 == 0 ? end(uphill) : probe.anywhere(),
                    steep);
  }
  const std::string subject = probe.subject() + " is not exact";
  return steep.failed() ? steep.report(subject, "the slope is", "a distance's is at most")
                        : low.report(subject, "it puts the surface at", "the nearest found is at");
}

}  // namespace sdfgl::detail

namespace sdfgl::testing {

/// `eval` agrees with `reference`, which should work the value out in some other way.
inline Report check_against(const Sdf& node, const std::function<double(glm::dvec3)>& reference,
                            const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  detail::Worst worst;
  for (const glm::dvec3 p : probe.points()) {
    const double expected = reference(p);
    worst.compare(p, probe(p), expected, probe.allowed(p, expected));
  }
  return worst.report(probe.subject(), "eval gives", "the reference gives");
}

/// `bounds()` contains the solid, and the extents at higher levels, which blends and offsets ask
/// for, contain every point that has a lower value.
inline Report check_bounds(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  Report report;
  for (const double share : {0.0, 0.03, 0.3, 3.0}) {
    report = report ? detail::check_extent(probe, static_cast<float>(share * probe.size)) : report;
  }
  return report;
}

/// The field is continuous, and changes no faster than `lipschitz_bound` says, over large regions
/// and small. If not, rays pass through the surface.
inline Report check_lipschitz(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  detail::Worst worst;
  for (std::size_t round = 0; round < 8; ++round) {
    const glm::vec3 half = glm::vec3{static_cast<float>(probe.size / 8)};
    const Bounds region = round < 4 ? probe.surroundings(round < 3 ? 0.1 : 1)
                                    : Bounds::around(probe.anywhere(), half);
    const double bound = node.lipschitz_bound(region);
    for (std::size_t i = 0; i <= probe.count / 24 && bound < 1e30; ++i) {
      const glm::dvec3 q = probe.random.inside(region);
      // A field that is only a little too steep is so only along its gradient.
      const glm::dvec3 uphill = probe.slope(q, 1e-3 * probe.size);
      const bool aimed = i % 2 == 0 && glm::length(uphill) > 1e-3;
      const glm::dvec3 p =
          aimed ? q + glm::normalize(uphill) * (0.05 * probe.size) : probe.anywhere();
      detail::follow_steepest(probe, region, bound, q, p, worst);
    }
    if (!is_finite(bound) && !(bound > 0)) {
      worst.consider(bound, region.center(), 0, bound);
    }
  }
  return worst.report(probe.subject(), "the slope is", "the Lipschitz bound is");
}

/// No step that a marcher takes passes the surface. Marchers divide the field by a bound that holds
/// only near the surface, and so may be less than `lipschitz_bound`.
inline Report check_safe_steps(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  const double slope = detail::lipschitz_of(node.record(), Bounds::everywhere(), {{0, 0}});
  if (!is_finite(slope)) {
    return {false, probe.subject() + ": marchers refuse it, as they find no safe step"};
  }
  detail::Worst worst;
  for (std::size_t i = 0; i <= probe.count / 8; ++i) {
    const std::optional<glm::dvec3> q = probe.on_surface();
    for (int n = 0; q && n < 12; ++n) {
      const double way = probe.size * std::ldexp(2.0, -n / 2 * 2);
      const glm::dvec3 p = *q + probe.offset(way);
      const double step = std::abs(probe(p)) / slope;
      worst.consider(step - way - probe.allowed(p), p, step, way);
    }
  }
  return worst.report(probe.subject(), "a marcher steps", "the surface is within");
}

/// The field is the true distance to its surface, inside and out.
inline Report check_exact(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  return detail::check_distances(probe, true);
}

/// The field is convex along every line, as a primitive that declares `convex` promises.
inline Report check_convex(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  detail::Worst worst;
  for (const glm::dvec3 p : probe.points()) {
    const glm::dvec3 half = probe.offset(probe.size * (probe.random.chance(0.5f) ? 0.3 : 0.03));
    const double value = probe(p);
    const double chord = 0.5 * (probe(p - half) + probe(p + half));
    worst.consider(value - chord - probe.allowed(p, value), p, value, chord);
  }
  return worst.report(probe.subject() + " is not convex", "the value is",
                      "the mean of two on either side is");
}

}  // namespace sdfgl::testing

#include <sdfgl/detail/core/macros_on.inc>

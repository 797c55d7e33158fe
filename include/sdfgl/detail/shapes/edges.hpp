#pragma once

// Narrows an outline to the edges near a box. The sign comes from the edges that cross a ray toward
// +X, so those that go must leave their crossings behind. Each crosses for a range of heights, and
// along a run of them the ranges join up, which leaves only the few heights at which runs end.

#include <sdfgl/kind/declarations.hpp>
#include <sdfgl/kind/narrowing.hpp>
#include <sdfgl/math/vec.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// An edge runs from its lower end, or if it is level, from its right.
template <Scalar T>
Vec4<T> edge_between(const Vec2<T>& a, const Vec2<T>& b) {
  return select(a.y < b.y || (a.y <= b.y && a.x > b.x), Vec4<T>{a.x, a.y, b.x, b.y},
                Vec4<T>{b.x, b.y, a.x, a.y});
}

/// Holds all that is within `level` of an outline with these corners.
inline Extent extent_of_corners(std::span<const glm::vec2> corners, float level) {
  Bounds box;
  for (const glm::vec2& corner : corners) {
    box = box.merged(Bounds::flat(corner, glm::vec2{level}));
  }
  float reach = 0;
  for (const glm::vec2& corner : corners) {
    reach = glm::max(reach, glm::distance(corner, glm::vec2{box.center()}));
  }
  return {box, reach + level};
}

/// The distance to an edge, which runs from xy to zw.
inline float edge_distance(glm::vec2 p, const glm::vec4& edge) {
  const glm::dvec2 from{edge.x, edge.y};
  const glm::dvec2 along = glm::dvec2{edge.z, edge.w} - from;
  const glm::dvec2 q = glm::dvec2{p} - from;
  const double share = glm::dot(q, along) / glm::max(glm::dot(along, along), 1e-300);
  return static_cast<float>(glm::length(q - along * glm::clamp(share, 0.0, 1.0)));
}

/// Each edge starts at its lower end.
inline void narrow_edges(Narrowing& cell) {
  // Past any vertex. An upright edge here is never the nearest, but a ray crosses it.
  constexpr float beyond = 1e13f;
  const glm::vec2 half = 0.5f * glm::vec2{cell.region.size()};
  if (!is_finite(half.x + half.y)) {
    return;
  }
  const glm::vec2 center = glm::vec2{cell.region.min} + half;
  // The sign holds a little beyond the region, where a normal's taps may fall.
  const float radius = glm::length(half) + 1e-6f * glm::length(center);
  const float sure = 1.15f * radius;

  float nearest = infinity;
  for (const glm::vec4& edge : cell.items) {
    nearest = glm::min(nearest, edge_distance(center, edge));
  }
  const float deepest = glm::max(-cell.band.low, cell.band.high);
  const float limit = glm::max(1.00001f * glm::min(nearest + radius, deepest) + radius, sure);

  // The edges that stay, mixed with the heights at which the number of lost crossings changes.
  std::vector<glm::vec4>& out = cell.fewer_items;
  bool odd_below = false;
  const auto cross_from = [&](float y) {
    if (y <= center.y - sure) {
      odd_below = !odd_below;
    } else if (y <= center.y + sure) {
      out.emplace_back(beyond, y, beyond, y);
    }
  };
  for (const glm::vec4& edge : cell.items) {
    if (edge.x < beyond && edge_distance(center, edge) <= limit) {
      out.push_back(edge);
      continue;
    }
    // An edge clear of the disc is on one side of all the region's points that it is level with.
    const float y = glm::clamp(center.y, edge.y, edge.w);
    if (edge.y < edge.w && glm::mix(edge.x, edge.z, (y - edge.y) / (edge.w - edge.y)) > center.x) {
      cross_from(edge.y);
      cross_from(edge.w);
    }
  }

  const auto heights =
      std::partition(out.begin(), out.end(), [](const glm::vec4& edge) { return edge.x < beyond; });
  std::sort(heights, out.end(), [](const glm::vec4& a, const glm::vec4& b) { return a.y < b.y; });
  auto end = heights;
  float from = -beyond;
  bool odd = odd_below;
  for (auto next = heights; next != out.end(); ++next) {
    const float y = next->y;
    if (next + 1 != out.end() && next[1].y == y) {
      ++next;
    } else if (std::exchange(odd, !odd)) {
      *end++ = {beyond, from, beyond, y};
    } else {
      from = y;
    }
  }
  out.erase(end, out.end());
  if (odd || out.empty()) {
    out.emplace_back(beyond, odd ? from : beyond, beyond, beyond);
  }
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

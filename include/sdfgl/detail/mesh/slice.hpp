#pragma once

#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/surface.hpp>

namespace sdfgl::detail::meshing {

/// The loops in which the plane z = `level`, which has no vertex, cuts a surface.
inline std::vector<std::vector<Vector>> slice(const Surface& surface, double level) {
  const auto falls = [&](Index edge) {
    return surface.points[surface.starts[edge]].z > level &&
           surface.points[surface.end_of(edge)].z < level;
  };
  std::vector<std::vector<Vector>> loops;
  std::vector<char> seen(surface.starts.size(), 0);
  for (Index first = 0; first < seen.size(); ++first) {
    if (seen[first] != 0 || !surface.has(first / 3) || !falls(first)) {
      continue;
    }
    std::vector<Vector>& loop = loops.emplace_back();
    for (Index edge = first; std::exchange(seen[edge], 1) == 0;) {
      const Vector from{surface.points[surface.starts[edge]]};
      const Vector to{surface.points[surface.end_of(edge)]};
      loop.push_back(glm::mix(from, to, (level - from.z) / (to.z - from.z)));
      const Index next = surface.twins[next_edge(edge)];
      edge = falls(next) ? next : surface.twins[previous_edge(edge)];
    }
  }
  return loops;
}

/// Keeps the points that a loop needs to stay within `slack` (Douglas and Peucker, 1973).
inline std::vector<Vector> thinned(std::vector<Vector> loop, double slack) {
  // The point furthest from any other is a corner, if the loop has corners.
  const auto furthest = std::max_element(loop.begin(), loop.end(),
                                         [from = loop[0]](const Vector& a, const Vector& b) {
                                           return squared(a - from) < squared(b - from);
                                         });
  std::rotate(loop.begin(), furthest, loop.end());
  loop.push_back(Vector{loop[0]});
  std::vector<Vector> out;
  std::size_t from = 0;
  for (std::vector<std::size_t> ends{loop.size() - 1}; !ends.empty();) {
    std::size_t worst = from;
    double most = slack * slack;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      // Of a run that is parallel to the chord, take the first.
      if (const double off = squared(nearest_on(loop[from], loop[ends.back()], loop[i]) - loop[i]);
          off > most + (worst != from ? 4 * std::sqrt(most) : 0)) {
        most = off;
        worst = i;
      }
    }
    if (worst != from) {
      ends.push_back(worst);
    } else {
      out.push_back(loop[std::exchange(from, ends.back())]);
      ends.pop_back();
    }
  }
  return out;
}

}  // namespace sdfgl::detail::meshing

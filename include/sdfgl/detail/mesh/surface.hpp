#pragma once

// Joins the cells' patches into one closed mesh.

#include <sdfgl/detail/core/hash_table.hpp>
#include <sdfgl/detail/mesh/job.hpp>
#include <sdfgl/detail/mesh/triangulation.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// A closed mesh that knows its neighbours. Edges are numbered as in a Triangulation.
struct Fabric {
  std::vector<Point> points;
  std::vector<Index> starts;
  std::vector<Index> twins;  ///< no_index in a triangle that is gone

  [[nodiscard]] Index triangle_count() const { return count_of(starts) / 3; }
  [[nodiscard]] bool has(Index triangle) const { return twins[3 * triangle] != no_index; }
  [[nodiscard]] Index end_of(Index edge) const { return starts[next_edge(edge)]; }
  /// The next edge out of the same point, anticlockwise.
  [[nodiscard]] Index around(Index edge) const { return twins[previous_edge(edge)]; }
  [[nodiscard]] Corners corners(Index triangle) const {
    const Index* at = &starts[3 * triangle];
    return {points[at[0]], points[at[1]], points[at[2]]};
  }
};

struct Surface : Fabric {
  std::vector<glm::vec3> normals;  ///< at the start of each edge, on its triangle's side
  std::vector<std::pair<Spot, Index>> crease_points;  ///< as in a Patch

  [[nodiscard]] Spot spot(Index edge) const { return {points[starts[edge]], normals[edge]}; }
};

inline void gather_patches(Job& job, Surface& out) {
  std::size_t triangles = 0;
  for (const Tile& tile : job.grid.tiles) {
    for (const Cell& cell : tile.cells) {
      triangles += cell.patch ? cell.patch->triangles.size() : 0;
    }
  }
  out.starts.reserve(3 * triangles);
  out.normals.reserve(3 * triangles);
  out.points.reserve(triangles / 2 + 64);
  HashTable known;
  std::vector<Index> numbers;
  for (Tile& tile : job.grid.tiles) {
    tile.ledger = {};
    for (Cell& cell : tile.cells) {
      const std::unique_ptr<Patch> patch = std::move(cell.patch);
      if (!patch) {
        continue;
      }
      numbers.clear();
      for (const Spot& spot : patch->spots) {
        numbers.push_back(known.find_or_add(
            hash_point(0, spot.at), [&](Index i) { return out.points[i] == spot.at; },
            [&] {
              out.points.push_back(spot.at);
              return count_of(out.points) - 1;
            }));
      }
      for (const auto& [spot, triangle] : patch->crease_points) {
        out.crease_points.emplace_back(spot, out.triangle_count() + triangle);
      }
      for (const Triangle& triangle : patch->triangles) {
        for (const Index corner : triangle) {
          out.starts.push_back(numbers[corner]);
          out.normals.push_back(patch->spots[corner].normal);
        }
      }
    }
  }
}

/// Returns an edge that has no twin, or no_index.
inline Index find_twins(Fabric& fabric) {
  std::vector<Index> first(fabric.points.size(), no_index);
  std::vector<Index> next(fabric.starts.size());
  fabric.twins.assign(fabric.starts.size(), no_index);
  // Each edge waits at its lower point until its twin comes.
  for (Index edge = 0; edge < next.size(); ++edge) {
    const Index from = fabric.starts[edge];
    const Index to = fabric.end_of(edge);
    Index* place = &first[glm::min(from, to)];
    while (*place != no_index && (fabric.starts[*place] != to || fabric.end_of(*place) != from)) {
      place = &next[*place];
    }
    if (*place == no_index) {
      next[edge] = no_index;
      *place = edge;
    } else {
      fabric.twins[fabric.twins[edge] = *place] = edge;
      *place = next[*place];
    }
  }
  const auto open =
      std::find_if(first.begin(), first.end(), [](Index edge) { return edge != no_index; });
  return open != first.end() ? *open : no_index;
}

/// Drops each piece that is both short and thinner than the tolerance, unless there is no other.
/// Those are crumbs of what is too thin to follow, such as the tip of a needle.
inline void drop_crumbs(Surface& surface, const Scale& scale) {
  std::vector<char> seen(surface.triangle_count(), 0);
  std::vector<Index> piece, crumbs;
  for (Index first = 0; first < seen.size(); ++first) {
    if (seen[first] != 0) {
      continue;
    }
    piece.assign(1, first);
    seen[first] = 1;
    const Point origin = surface.points[surface.starts[3 * first]];
    bool compact = true;
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Point& p = surface.points[surface.starts[3 * piece[i]]];
      compact = compact && glm::distance(p, origin) < 16 * scale.tolerance;
      for (Index edge = 3 * piece[i]; edge < 3 * piece[i] + 3; ++edge) {
        if (const Index other = surface.twins[edge] / 3; std::exchange(seen[other], 1) == 0) {
          piece.push_back(other);
        }
      }
    }
    double volume = 0;
    double area = 0;
    for (std::size_t i = 0; compact && i < piece.size(); ++i) {
      const Corners corners = surface.corners(piece[i]);
      volume += glm::dot(area_of(corners), Vector{corners[0] - origin}) / 6;
      area += glm::length(area_of(corners)) / 2;
    }
    // A ball's diameter is six times its volume over its area.
    if (compact && 6 * std::abs(volume) < scale.tolerance * area && piece.size() < seen.size()) {
      crumbs.insert(crumbs.end(), piece.begin(), piece.end());
    }
  }
  for (const Index triangle : crumbs) {
    std::fill_n(&surface.twins[3 * triangle], 3, no_index);
  }
}

inline Surface weld(Job& job) {
  Surface out;
  gather_patches(job, out);
  if (const Index open = find_twins(out); open != no_index) {
    const glm::vec3 at = out.points[out.starts[open]] * job.scale.step;
    fail(
        {job.name, ": near (", at.x, ", ", at.y, ", ", at.z,
         ") the field is steeper than its nodes declare, or the solid lies outside their extents"});
  }
  drop_crumbs(out, job.scale);
  return out;
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

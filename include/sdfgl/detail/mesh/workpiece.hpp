#pragma once

// A mesh that is being simplified, with what it remembers of the surface.

#include <sdfgl/detail/mesh/gauge.hpp>
#include <sdfgl/detail/mesh/history.hpp>
#include <sdfgl/detail/mesh/quadric.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

struct Workpiece : Fabric {
  struct Vertex {
    Index edge = no_index;  ///< one that starts here, unless the vertex is gone
    Index changed_at = 0;   ///< by its owner's clock
    Index mark = 0;
    float off = 0;         ///< its distance from the surface
    bool creased = false;  ///< so `off`, and `middles` beside it, may be another side's
    bool rough = false;    ///< a kink, too slight or too tangled to be a crease, may be near
    bool blocked = false;  ///< an edge from here may go once the triangles around have changed
    bool pending = true;   ///< some edge here has not had its turn
  };

  /// A point of the surface, which some triangle that faces its way must stay near.
  struct Anchor {
    Spot spot;
    Index next = no_index;  ///< of the same triangle
    bool creased = false;
  };

  std::vector<Vertex> vertices;
  std::vector<Index> owners;  ///< of each vertex: the part of space that may change it
  std::vector<Quadric> quadrics;
  std::vector<float> middles;  ///< the distance from the surface at the middle of each edge
  std::vector<Anchor> anchors;
  std::vector<Index> first_anchors;  ///< of each triangle

  Workpiece(Surface surface, const Scale& scale, Crew& crew) : tolerance_(scale.tolerance) {
    vertices.resize(surface.points.size());
    owners.resize(vertices.size());
    quadrics.resize(vertices.size());
    middles.resize(surface.starts.size());
    first_anchors.assign(surface.triangle_count(), no_index);
    for (Index edge = 0; edge < surface.starts.size(); ++edge) {
      if (surface.has(edge / 3)) {
        vertices[surface.starts[edge]].edge = edge;
      }
    }
    crew.run_ranges(count_of(vertices), 0, [&](Index first, Index end) {
      for (Index vertex = first; vertex < end; ++vertex) {
        measure_vertex(surface, vertex);
      }
    });
    drop_anchors(surface);
    static_cast<Fabric&>(*this) = std::move(surface);
  }

  template <class Use>
  static void each_edge_from(const Fabric& fabric, Index first, const Use& use) {
    for (Index edge = first; edge != no_index;) {
      use(edge);
      edge = fabric.around(edge);
      edge = edge == first ? no_index : edge;
    }
  }

 private:
  /// Noise in the normals of a flat triangle is no sag.
  static double sag_of(const Spot& a, const Spot& b) {
    const bool known = a.normal != glm::vec3{0.0f} && b.normal != glm::vec3{0.0f};
    return known && squared(Vector{a.normal - b.normal}) > 1e-8 ? sag_between(a, b) : 0;
  }

  /// Each triangle's plane is raised to the mean height of the surface over it.
  void measure_vertex(const Surface& surface, Index vertex) {
    each_edge_from(surface, vertices[vertex].edge, [&](Index edge) {
      const Spot a = surface.spot(edge);
      const Spot b = surface.spot(next_edge(edge));
      const Spot c = surface.spot(previous_edge(edge));
      const Vector area = area_of({a.at, b.at, c.at});
      const double size = glm::length(area);
      const double height = (sag_of(a, b) + sag_of(b, c) + sag_of(c, a)) * 0.35;
      // Rounding tilts a small triangle, but not the field's normal.
      const bool flat =
          squared(Vector{a.normal - b.normal}) + squared(Vector{a.normal - c.normal}) < 1e-11 &&
          glm::dot(Vector{a.normal}, area) > 0.999 * size;
      const double turn =
          squared(Vector{a.normal - surface.normals[next_edge(surface.twins[edge])]});
      vertices[vertex].rough = vertices[vertex].rough || (turn > 1e-3 && turn < 0.2) ||
                               lean_between(a, b) > 3 * tolerance_;
      middles[edge] = static_cast<float>(-sag_of(a, b));
      // A flat face is to stay quite flat, however narrow its triangles are here.
      quadrics[vertex] +=
          flat ? Quadric::of_plane(Vector{a.normal}, 0,
                                   100 * glm::max(size, 4 * tolerance_ * tolerance_), size)
               : Quadric::of_plane(area / size, height, size, size);
    });
  }

  void drop_anchors(const Surface& surface) {
    const auto drop = [&](const Spot& spot, Index triangle) {
      anchors.push_back({spot, std::exchange(first_anchors[triangle], count_of(anchors)), true});
    };
    anchors.reserve(vertices.size() * 3 / 2);
    for (Vertex& vertex : vertices) {
      const std::size_t first = anchors.size();
      each_edge_from(surface, vertex.edge, [&](Index edge) {
        const glm::vec3 normal = surface.normals[edge];
        const bool is_new = std::none_of(anchors.begin() + static_cast<std::ptrdiff_t>(first),
                                         anchors.end(), [&](const Anchor& other) {
                                           return normal == other.spot.normal ||
                                                  glm::dot(normal, other.spot.normal) > 0.9f;
                                         });
        if (is_new) {
          drop(surface.spot(edge), edge / 3);
        }
      });
      vertex.creased = anchors.size() > first + 1;
      if (anchors.size() == first + 1) {
        anchors.back().creased = false;
      }
    }
    for (const auto& [spot, triangle] : surface.crease_points) {
      drop(spot, triangle);
    }
  }

  double tolerance_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

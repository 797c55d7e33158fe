#pragma once

// Makes a Mesh of the triangles that are left, with their normals, colours and tags. Each triangle
// reads these a little within its edges, and so on its own side of any crease. Where that agrees
// with what is read at a vertex, the corner takes the vertex's, so that neighbours have the same.

#include <sdfgl/detail/mesh/borders.hpp>
#include <sdfgl/mesh/mesh.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Without the triangles and points that are gone, and with no twins.
inline Fabric compacted(const Fabric& fabric) {
  Fabric out;
  std::vector<Index> numbers(fabric.points.size(), no_index);
  for (Index edge = 0; edge < fabric.starts.size(); ++edge) {
    if (!fabric.has(edge / 3)) {
      continue;
    }
    Index& number = numbers[fabric.starts[edge]];
    if (number == no_index) {
      number = count_of(out.points);
      out.points.push_back(fabric.points[fabric.starts[edge]]);
    }
    out.starts.push_back(number);
  }
  return out;
}

class Finisher {
 public:
  Finisher(Job& job, const Fabric& fabric)
      : job_(job),
        fabric_(fabric),
        normals_(fabric.points.size()),
        colors_(coated() ? normals_.size() : 0) {}

  Mesh run() {
    const Record& root = job_.solid.record();
    mesh_.positions.resize(fabric_.points.size());
    mesh_.triangles.resize(fabric_.triangle_count());
    mesh_.normals.resize(fabric_.starts.size());
    mesh_.colors.resize(root.painted ? fabric_.starts.size() : 0);
    mesh_.tags.resize(root.tagged ? fabric_.triangle_count() : 0);
    in_batches(count_of(fabric_.points), 0.98, &Finisher::read_vertices);
    in_batches(fabric_.triangle_count(), 0.99, &Finisher::read_triangles);
    return std::move(mesh_);
  }

 private:
  struct Tools {
    Reader field;
    CoatReader coats;
    std::vector<Vector> points{}, feet{};
    std::vector<Reading> readings{}, at_feet{};
    std::vector<Inset> insets{};
  };

  [[nodiscard]] bool coated() const { return job_.solid.record().coated(); }

  void in_batches(Index count, double goal, void (Finisher::*work)(Tools&, Index, Index)) {
    job_.crew.run_ranges(count, goal, [&](Index first, Index end) {
      Tools tools{Reader{job_}, CoatReader{job_}};
      for (; first < end; first += 16) {
        tools.points.clear();
        (this->*work)(tools, first, glm::min(first + 16, end));
      }
    });
  }

  void read_vertices(Tools& tools, Index first, Index end) {
    for (Index i = first; i < end; ++i) {
      mesh_.positions[i] = fabric_.points[i] * job_.scale.step;
      tools.points.emplace_back(fabric_.points[i]);
    }
    tools.field.read(tools.points, tools.readings);
    for (Index i = first; i < end; ++i) {
      normals_[i] = tools.readings[i - first].normal;
    }
    if (!mesh_.colors.empty()) {
      for (const Coat& coat : tools.coats.read(tools.points)) {
        colors_[first++] = coat.color;
      }
    }
  }

  void read_triangles(Tools& tools, Index first, Index end) {
    tools.insets.clear();
    for (Index i = first; i < end; ++i) {
      mesh_.triangles[i] = {fabric_.starts[3 * i], fabric_.starts[3 * i + 1],
                            fabric_.starts[3 * i + 2]};
      const Inset& inside = tools.insets.emplace_back(tools.coats.inside_of(fabric_.corners(i)));
      tools.points.insert(tools.points.end(), inside.corners.begin(), inside.corners.end());
    }
    tools.field.read(tools.points, tools.readings);
    read_slivers_again(tools);
    const Coat* coats = coated() ? tools.coats.read(tools.points).data() : nullptr;
    for (Index i = first; i < end; ++i) {
      set_normals(i, tools.insets[i - first], &tools.readings[3 * (i - first)]);
      if (coats != nullptr) {
        set_coats(i, tools.insets[i - first], coats + 3 * (i - first));
      }
    }
  }

  /// Off a sharp edge the gradient turns from one side's to the other's. On the edge, it is one's.
  void read_slivers_again(Tools& tools) const {
    tools.feet.clear();
    for (std::size_t i = 0; i < tools.points.size(); ++i) {
      if (tools.insets[i / 3].is_cramped()) {
        const Reading& at = tools.readings[i];
        tools.feet.push_back(at.foot(tools.points[i]) -
                             at.normal * (at.distance > 0 ? job_.scale.thin : -job_.scale.thin));
      }
    }
    tools.field.read(tools.feet, tools.at_feet);
    for (std::size_t i = 0, next = 0; i < tools.points.size(); ++i) {
      tools.readings[i] =
          tools.insets[i / 3].is_cramped() ? tools.at_feet[next++] : tools.readings[i];
    }
  }

  void set_normals(Index triangle, const Inset& inside, const Reading* at) {
    const Vector face = unit(area_of(fabric_.corners(triangle)));
    // In a sliver the field may be that of the next face.
    const auto own = [&](const Vector& normal) {
      return glm::dot(normal, face) > 0.75 ? normal : face;
    };
    const std::array normals{own(at[0].normal), own(at[1].normal), own(at[2].normal)};
    for (Index i = 0; i < 3; ++i) {
      const Vector normal =
          inside.is_cramped() ? normals[i] : own(unit(inside.carried_out(normals, i)));
      const glm::vec3 shared = normals_[fabric_.starts[3 * triangle + i]];
      const double slack = glm::min(0.005 + 0.3 * glm::distance(normal, face), 0.1);
      mesh_.normals[3 * triangle + i] =
          glm::distance(normal, Vector{shared}) < slack ? shared : glm::vec3{normal};
    }
  }

  void set_coats(Index triangle, const Inset& inside, const Coat* at) {
    if (!mesh_.tags.empty()) {
      mesh_.tags[triangle] = at[at[1].tag == at[2].tag ? 1 : 0].tag;
    }
    const std::array colors{at[0].color, at[1].color, at[2].color};
    for (Index i = 0; i < 3 && !mesh_.colors.empty(); ++i) {
      const glm::vec3 shared = colors_[fabric_.starts[3 * triangle + i]];
      const bool agrees = contrast({inside.carried_out(colors, i)}, {shared}) < 2 * least_contrast;
      const bool plain = colors[0] == colors[1] && colors[1] == colors[2];
      mesh_.colors[3 * triangle + i] = agrees && !plain ? shared : glm::vec3{colors[i]};
    }
  }

  Job& job_;
  const Fabric& fabric_;
  std::vector<glm::vec3> normals_, colors_;  ///< at each vertex
  Mesh mesh_;
};

inline Mesh finish(Job& job, const Fabric& simple) {
  Fabric fabric = compacted(simple);
  if (job.solid.record().mottled && !fabric.starts.empty()) {
    find_twins(fabric);
    fabric = BorderCutter{job, fabric}.run();
  }
  return Finisher{job, fabric}.run();
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Checks of a mesh by itself. Each first makes equal positions one, as reading an STL file does.

#include <sdfgl/detail/testing/triangles.hpp>
#include <sdfgl/testing/report.hpp>

#include <tuple>

namespace sdfgl::detail::checking {

/// Sets that can be joined.
class Groups {
 public:
  explicit Groups(std::size_t count) : leaders_(count), count_(count) {
    std::iota(leaders_.begin(), leaders_.end(), std::size_t{0});
  }

  std::size_t leader(std::size_t item) {
    while (leaders_[item] != item) {
      item = leaders_[item] = leaders_[leaders_[item]];
    }
    return item;
  }

  void join(std::size_t a, std::size_t b) {
    count_ -= leader(a) != leader(b) ? 1U : 0U;
    leaders_[leader(a)] = leader(b);
  }

  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  std::vector<std::size_t> leaders_;
  std::size_t count_;
};

/// Without the positions that no triangle uses.
inline Mesh welded(const Mesh& mesh) {
  const auto before = [](glm::vec3 a, glm::vec3 b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  };
  Mesh out;
  for (const glm::uvec3& t : mesh.triangles) {
    out.positions.insert(out.positions.end(),
                         {mesh.positions.at(t.x), mesh.positions.at(t.y), mesh.positions.at(t.z)});
  }
  std::sort(out.positions.begin(), out.positions.end(), before);
  out.positions.erase(std::unique(out.positions.begin(), out.positions.end()), out.positions.end());
  for (glm::uvec3 t : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      const auto found = std::lower_bound(out.positions.begin(), out.positions.end(),
                                          mesh.positions[t[i]], before);
      t[i] = static_cast<unsigned>(found - out.positions.begin());
    }
    out.triangles.push_back(t);
  }
  return out;
}

inline testing::Report fault_at(const glm::dvec3& point, std::string_view what) {
  return {false, concat({"mesh: at ", show(point), ", ", what}), point};
}

}  // namespace sdfgl::detail::checking

namespace sdfgl::testing {

struct MeshTopology {
  std::size_t pieces = 0;  ///< connected surfaces, so a cavity counts as one
  /// Of a closed mesh: 2 for each piece, less 2 for each hole through one.
  long euler_number = 0;
};

inline MeshTopology topology_of(const Mesh& given) {
  const Mesh mesh = detail::checking::welded(given);
  detail::checking::Groups pieces{mesh.positions.size()};
  for (const glm::uvec3& t : mesh.triangles) {
    pieces.join(t.x, t.y);
    pieces.join(t.x, t.z);
  }
  return {pieces.count(),
          static_cast<long>(mesh.positions.size()) - static_cast<long>(mesh.triangles.size() / 2)};
}

/// Every triangle has area, every edge is used once each way, the triangles at each vertex are one
/// fan, and the volume is positive.
inline Report check_manifold(const Mesh& given) {
  using namespace detail::checking;
  for (const glm::vec3& p : given.positions) {
    if (!is_finite(p.x + p.y + p.z)) {
      return fault_at(p, "a position is not finite");
    }
  }
  const Mesh mesh = welded(given);
  std::vector<std::tuple<unsigned, unsigned, std::size_t>>
      edges;  // from, to, and the corner at from
  double volume = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Face face = face_of(mesh, i);
    if (normal_of(face) == glm::dvec3{0.0}) {
      return fault_at(face[0], "a triangle has no area");
    }
    volume += glm::dot(normal_of(face), face[0] - glm::dvec3{mesh.positions[0]});
    for (int j = 0; j < 3; ++j) {
      edges.emplace_back(mesh.triangles[i][j], mesh.triangles[i][(j + 1) % 3], edges.size());
    }
  }
  std::sort(edges.begin(), edges.end());
  Groups fans{edges.size()};
  for (const auto& [from, to, corner] : edges) {
    const auto first =
        std::lower_bound(edges.begin(), edges.end(), std::tuple{to, from, std::size_t{0}});
    const auto end = std::upper_bound(first, edges.end(), std::tuple{to, from, edges.size()});
    if (end - first != 1) {
      return fault_at(mesh.positions[from],
                      end == first ? "an edge is open" : "an edge has more than two triangles");
    }
    const std::size_t back = std::get<2>(*first);
    fans.join(corner, back - back % 3 + (back + 1) % 3);
  }
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const auto& [from, to, corner] = edges[i];
    if (from == std::get<0>(edges[i - 1]) &&
        fans.leader(corner) != fans.leader(std::get<2>(edges[i - 1]))) {
      return fault_at(mesh.positions[from], "two fans meet in a vertex");
    }
  }
  return mesh.empty() || volume > 0 ? Report{} : fault_at(mesh.positions[0], "it faces inward");
}

/// No two triangles touch, but in the corners and edges that they share. The test is exact. It
/// needs triangles with area, so run `check_manifold` first.
inline Report check_no_crossings(const Mesh& mesh) {
  using namespace detail::checking;
  const TriangleFinder finder{mesh};
  Report report;
  for (std::size_t i = 0; i < mesh.triangles.size() && report; ++i) {
    const Face face = face_of(mesh, i);
    finder.each_in(finder.box(i), [&](std::size_t j) {
      if (j > i && cross(face, face_of(mesh, j))) {
        report = fault_at((face[0] + face[1] + face[2]) / 3.0,
                          detail::concat({"triangles ", i, " and ", j, " cross"}));
      }
    });
  }
  return report;
}

}  // namespace sdfgl::testing

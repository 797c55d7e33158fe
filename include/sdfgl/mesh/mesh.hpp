#pragma once

#include <sdfgl/core/bounds.hpp>

#include <vector>

namespace sdfgl {

/// Triangles that share their vertices. A corner's normal and colour are its own, so that they can
/// change at a crease while the mesh stays closed. Any of the last three arrays may be empty.
struct Mesh {
  std::vector<glm::vec3> positions{};
  std::vector<glm::uvec3> triangles{};  ///< anticlockwise from outside
  std::vector<glm::vec3> normals{};     ///< three for each triangle
  std::vector<glm::vec3> colors{};      ///< linear RGB, three for each triangle
  std::vector<int> tags{};              ///< one for each triangle

  [[nodiscard]] bool empty() const { return triangles.empty(); }

  bool operator==(const Mesh&) const = default;
};

/// Closed loops, with the solid on their left: anticlockwise around it, and clockwise in holes.
using Outlines = std::vector<std::vector<glm::vec2>>;

}  // namespace sdfgl

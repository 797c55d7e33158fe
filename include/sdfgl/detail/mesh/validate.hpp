#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/mesh/mesh.hpp>

namespace sdfgl::detail {

/// Throws unless a user's mesh is safe to read.
inline void check_arrays(std::string_view caller, const Mesh& mesh) {
  const auto check_length = [&](const char* name, std::size_t length, std::size_t wanted) {
    if (length != 0 && length != wanted) {
      fail({caller, ": the mesh has ", length, " ", name, ", but must have ", wanted, " or none"});
    }
  };
  check_length("normals", mesh.normals.size(), 3 * mesh.triangles.size());
  check_length("colors", mesh.colors.size(), 3 * mesh.triangles.size());
  check_length("tags", mesh.tags.size(), mesh.triangles.size());
  for (const auto& [name, array] : {std::pair{"positions", &mesh.positions},
                                    {"normals", &mesh.normals},
                                    {"colors", &mesh.colors}}) {
    for (std::size_t i = 0; i < array->size(); ++i) {
      if (const glm::vec3 v = (*array)[i]; !is_finite(v.x) || !is_finite(v.y) || !is_finite(v.z)) {
        fail({caller, ": the mesh's ", name, "[", i, "] is (", v.x, ", ", v.y, ", ", v.z,
              "), but must be finite"});
      }
    }
  }
  for (std::size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
    if (const std::size_t index = mesh.triangles[i / 3][static_cast<int>(i % 3)];
        index >= mesh.positions.size()) {
      fail({caller, ": the mesh's triangles[", i / 3, "] has the index ", index, ", but there are ",
            mesh.positions.size(), " positions"});
    }
  }
}

}  // namespace sdfgl::detail

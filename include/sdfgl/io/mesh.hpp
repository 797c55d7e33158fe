#pragma once

// Mesh files. Needs Assimp, TinyGLTF and libzip: link sdfgl::mesh_io.

#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/detail/io/mesh_3mf.hpp>
#include <sdfgl/detail/io/mesh_assimp.hpp>
#include <sdfgl/detail/io/mesh_gltf.hpp>
#include <sdfgl/detail/mesh/validate.hpp>
#include <sdfgl/io/unit.hpp>

#include <algorithm>

namespace sdfgl {

enum class MeshFormat : std::uint8_t { stl, three_mf, obj, ply, gltf, glb };

struct MeshFileOptions {
  Unit unit = Unit::millimeter;  ///< only 3MF records it
};

/// By the extension, in either case. Any other is an Error.
inline MeshFormat mesh_format_of(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 6> known{".stl", ".3mf", ".obj", ".ply", ".gltf", ".glb"};
  const auto found = std::find(known.begin(), known.end(), detail::extension_of(path));
  if (found == known.end()) {
    detail::fail({"the mesh file ", detail::path_text(path),
                  " must end in .stl, .3mf, .obj, .ply, .gltf or .glb"});
  }
  return static_cast<MeshFormat>(found - known.begin());
}

/// A whole file's contents. Positions are written as they are, to the last bit.
inline std::string mesh_bytes(const Mesh& mesh, MeshFormat format,
                              const MeshFileOptions& options = {}) {
  using namespace detail;
  check_arrays("save_mesh", mesh);
  if (mesh.empty()) {
    fail({"save_mesh: the mesh has no triangles, and slicers refuse an empty object"});
  }
  if (format == MeshFormat::stl) {
    std::vector<MeshPart> parts;
    parts.push_back(facets_of(mesh));
    return assimp_bytes(parts, "stlb");
  }
  return format == MeshFormat::three_mf ? bytes_3mf(mesh, facts_of(options.unit).name)
         : format == MeshFormat::obj    ? assimp_bytes(parts_of(mesh, true), "objnomtl")
         : format == MeshFormat::ply    ? assimp_bytes(parts_of(mesh, false), "ply")
                                     : gltf_bytes(parts_of(mesh, true), format == MeshFormat::glb);
}

/// The extension chooses the format. A failure leaves any old file whole.
inline void save_mesh(const std::filesystem::path& path, const Mesh& mesh,
                      const MeshFileOptions& options = {}) {
  detail::write_file(path, mesh_bytes(mesh, mesh_format_of(path), options));
}

}  // namespace sdfgl

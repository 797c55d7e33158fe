#pragma once

#include <sdfgl/detail/mesh/copies.hpp>
#include <sdfgl/detail/mesh/extractor.hpp>
#include <sdfgl/detail/mesh/finisher.hpp>
#include <sdfgl/detail/mesh/simplifier.hpp>

namespace sdfgl {

/// A closed, manifold mesh of a solid, with no crossing triangles, within a tolerance of its
/// surface. docs/meshes.md lists the promises. Empty space gives an empty mesh.
inline Mesh to_mesh(const Sdf& solid, const MeshOptions& options = {}) {
  namespace meshing = detail::meshing;
  meshing::Job job{"to_mesh", solid, options};
  const std::vector<glm::vec3> moves = meshing::keep_one_copy(job);
  Mesh mesh = meshing::finish(job, meshing::simplified(job, meshing::extract(job)));
  meshing::add_copies(job, moves, mesh);
  options.progress(1);
  return mesh;
}

}  // namespace sdfgl

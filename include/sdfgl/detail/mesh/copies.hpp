#pragma once

// A repetition at the root, whose copies do not touch, is meshed once.

#include <sdfgl/detail/mesh/job.hpp>
#include <sdfgl/mesh/mesh.hpp>
#include <sdfgl/ops/transform.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Cuts the job down to the first copy, if it can be, and returns the moves from that to the
/// others. They are whole steps, so every copy is exactly the same mesh.
inline std::vector<glm::vec3> keep_one_copy(Job& job) {
  const Record& root = job.solid.record();
  if (job.grid.tiles.empty() || !root.kind->has(Stage::samples)) {
    return {};
  }
  Narrowing answer;
  answer.ask(job.box, {0, 0});
  root.narrow(answer);
  if (answer.copies.size() != 1 || glm::mat3{answer.copies[0].to_child} != glm::mat3{1.0f} ||
      4 * answer.copy_count() > limits::mesh_triangles) {
    return {};
  }
  const Narrowing::Copies& copies = answer.copies[0];
  const Sdf first = translate(Sdf{Ref{root.children[0]}}, -glm::vec3{copies.to_child[3]});
  const Bounds box = first.bounds();
  for (int axis = 0; axis < 3; ++axis) {
    if (copies.count[axis] > 1 &&
        !(box.size()[axis] + 4 * job.tolerance() < std::abs(copies.period[axis]))) {
      return {};
    }
  }
  std::vector<glm::vec3> moves;
  copies.each_shift(
      [&](glm::vec3 move) { moves.push_back(glm::round(move / job.scale.step) * job.scale.step); });
  moves.erase(moves.begin());
  job.solid = first;
  job.cover(box);
  return moves;
}

inline void add_copies(const Job& job, const std::vector<glm::vec3>& moves, Mesh& mesh) {
  if ((moves.size() + 1) * mesh.triangles.size() > limits::mesh_triangles) {
    job.refuse_size();
  }
  const Mesh first = moves.empty() ? Mesh{} : mesh;
  for (const glm::vec3& move : moves) {
    for (const glm::uvec3& triangle : first.triangles) {
      mesh.triangles.push_back(triangle + count_of(mesh.positions));
    }
    for (const glm::vec3& position : first.positions) {
      mesh.positions.push_back(position + move);
    }
    mesh.normals.insert(mesh.normals.end(), first.normals.begin(), first.normals.end());
    mesh.colors.insert(mesh.colors.end(), first.colors.begin(), first.colors.end());
    mesh.tags.insert(mesh.tags.end(), first.tags.begin(), first.tags.end());
  }
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/coin/convert.hpp>
#include <sdfgl/mesh/mesh.hpp>

#include <Inventor/SoPrimitiveVertex.h>

#include <concepts>

namespace sdfgl::detail {

/// Calls `use(a, b, c)` for each triangle.
template <std::invocable<SoPrimitiveVertex*, SoPrimitiveVertex*, SoPrimitiveVertex*> Use>
void each_coin_triangle(const Mesh& mesh, const Use& use) {
  std::array<SoPrimitiveVertex, 3> corners;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      corners[j].setPoint(coin::to_coin(mesh.positions[mesh.triangles[i][static_cast<int>(j)]]));
      corners[j].setNormal(coin::to_coin(mesh.normals[3 * i + j]));
    }
    use(&corners[0], &corners[1], &corners[2]);
  }
}

}  // namespace sdfgl::detail

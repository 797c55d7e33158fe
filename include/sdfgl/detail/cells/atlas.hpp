#pragma once

#include <sdfgl/detail/cells/grid.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Lays grids side by side in one 3D texture: in rows, then shelves of rows, then layers. A look-up
/// may lean just out of its grid, so an empty cell parts each from the next.
struct Atlas {
  glm::ivec3 size{1};
  std::vector<glm::ivec3> corners;

  explicit Atlas(std::span<const Grid> grids) : corners(grids.size()) {
    std::vector<std::size_t> order(grids.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return grids[a].cells.end.y > grids[b].cells.end.y;
    });
    glm::ivec3 room{1};
    double total = 0;
    for (const Grid& grid : grids) {
      room = glm::max(room, grid.cells.end);
      total += static_cast<double>(grid.cells.count());
    }
    room = glm::max(room, static_cast<int>(1.15 * std::cbrt(total)));

    glm::ivec3 at{0};
    int shelf_end = 0;
    for (const std::size_t i : order) {
      const glm::ivec3 own = grids[i].cells.end;
      if (at.x + own.x > room.x) {
        at = {0, at.y, shelf_end + 1};
      }
      if (at.z + own.z > room.z) {
        at = {0, size.y + 1, 0};
        shelf_end = 0;
      }
      corners[i] = at;
      size = glm::max(size, at + own);
      shelf_end = glm::max(shelf_end, at.z + own.z);
      at.x += own.x + 1;
    }
  }

  /// The texture coordinates of the middle of a grid's first cell.
  [[nodiscard]] glm::vec3 first_texel(std::size_t grid) const {
    return (glm::vec3{corners[grid]} + 0.5f) / glm::vec3{size};
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

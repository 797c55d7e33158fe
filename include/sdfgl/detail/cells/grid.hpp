#pragma once

#include <sdfgl/core/bounds.hpp>

#include <cmath>
#include <cstddef>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The cells from `first` up to, but without, `end`.
struct CellBox {
  glm::ivec3 first{0};
  glm::ivec3 end{0};

  [[nodiscard]] glm::ivec3 size() const { return glm::max(end - first, 0); }
  [[nodiscard]] std::size_t count() const {
    const glm::ivec3 n = size();
    return static_cast<std::size_t>(n.x) * static_cast<std::size_t>(n.y) *
           static_cast<std::size_t>(n.z);
  }
  [[nodiscard]] CellBox with(glm::ivec3 cell) const {
    return first == end ? CellBox{cell, cell + 1}
                        : CellBox{glm::min(first, cell), glm::max(end, cell + 1)};
  }
  [[nodiscard]] CellBox merged(const CellBox& other) const {
    return count() == 0         ? other
           : other.count() == 0 ? *this
                                : CellBox{glm::min(first, other.first), glm::max(end, other.end)};
  }

  [[nodiscard]] CellBox intersected(const CellBox& other) const {
    return {glm::max(first, other.first), glm::min(end, other.end)};
  }

  /// The place of a cell in an array of this box, where x runs fastest.
  [[nodiscard]] std::size_t index(glm::ivec3 cell) const {
    const glm::ivec3 n = end - first;
    const glm::ivec3 c = cell - first;
    const int place = (c.z * n.y + c.y) * n.x + c.x;
    return static_cast<std::size_t>(place);
  }

  /// Calls `use(cell)` for every `step`th cell along each axis, in the order of `index`.
  template <std::invocable<glm::ivec3> F>
  void each(const F& use, int step = 1) const {
    for (int z = first.z; z < end.z; z += step) {
      for (int y = first.y; y < end.y; y += step) {
        for (int x = first.x; x < end.x; x += step) {
          use(glm::ivec3{x, y, z});
        }
      }
    }
  }
};

/// Cubic cells over a box.
struct Grid {
  glm::vec3 origin{0.0f};
  float cell_size = 1;
  CellBox cells{{0, 0, 0}, {1, 1, 1}};

  Grid() = default;

  /// About `count` cells, and at most `max_side` along an axis.
  Grid(const Bounds& box, double count, int max_side) {
    const glm::dvec3 size = glm::dvec3{box.max} - glm::dvec3{box.min};
    const glm::dvec3 magnitude =
        glm::max(glm::abs(glm::dvec3{box.min}), glm::abs(glm::dvec3{box.max}));
    // A cell must span many floats.
    double side = glm::max(1e-5 * glm::length(magnitude), 1e-15);
    side = glm::max(side, glm::max(size.x, glm::max(size.y, size.z)) / glm::max(max_side - 1, 1));
    const auto cells_at = [&](double s) { return glm::floor(size / s) + 1.0; };
    while (cells_at(side).x * cells_at(side).y * cells_at(side).z > count) {
      side *= 1.02;
    }
    cell_size = static_cast<float>(side);
    cells.end = cells_at(side);
    origin = box.center() - 0.5f * cell_size * glm::vec3{cells.end};
  }

  /// One cell that holds every point that a shader can reach.
  static Grid everywhere() {
    Grid all;
    all.origin = glm::vec3{-1e15f};
    all.cell_size = 2e15f;
    return all;
  }

  [[nodiscard]] Bounds box() const { return {origin, origin + cell_size * glm::vec3{cells.end}}; }

  /// The cells that come within half a cell of `region`, which may be unbounded.
  [[nodiscard]] CellBox touching(const Bounds& region) const {
    const auto cell_of = [&](glm::vec3 p, float shift) {
      return glm::ivec3{
          glm::clamp((p - origin) / cell_size + shift, glm::vec3{0.0f}, glm::vec3{cells.end})};
    };
    return {cell_of(region.min, -0.5f), cell_of(region.max, 1.5f)};
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

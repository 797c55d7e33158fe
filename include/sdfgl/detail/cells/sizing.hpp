#pragma once

// How fine each grid is, and how a scene's memory is shared out.

#include <sdfgl/cells/options.hpp>
#include <sdfgl/detail/cells/cell_textures.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

// The grids may take an eighth of the memory, the instructions half, and the lists the rest.
inline double most_cells(const PruneOptions& options) {
  return static_cast<double>(options.max_bytes) / (8 * sizeof(float));
}

inline std::size_t rows_for(const PruneOptions& options, std::size_t eighths,
                            std::size_t channels) {
  const std::size_t rows =
      options.max_bytes / 8 * eighths / (channels * sizeof(float) * row_length);
  return glm::min(glm::min(rows, max_rows), static_cast<std::size_t>(options.max_texture_size));
}
inline std::size_t list_rows(const PruneOptions& options) { return rows_for(options, 3, 1); }
inline std::size_t instruction_rows(const PruneOptions& options) { return rows_for(options, 4, 4); }

/// Finer cells make frames quicker, and builds and edits slower.
inline double cells_for(const Record& tree) {
  // A repetition that is too large to spell out stays a loop, which finer cells hardly help.
  const double shapes = tree.spelt > Narrower::most_spelt
                            ? glm::max(static_cast<double>(tree.leaves), 1e4)
                            : tree.spelt;
  // One outline or gyroid can hold as much detail as hundreds of plain shapes.
  const auto intricate = [](const Step& step) {
    return step.action == Action::leaf && (step.work > 1 || !step.kind->convex);
  };
  const std::vector<Step>& steps = program_of(tree).steps;
  const double least =
      shapes < 500 && std::any_of(steps.begin(), steps.end(), intricate) ? 2e5 : 3e4;
  return glm::clamp(glm::max(glm::min(700 * shapes, 7e5), 200 * shapes), least, 1e7);
}

/// `room` is the share by which the grid is wider than `box`, so that shapes can move outward.
inline Grid grid_around(const Bounds& box, float room, double cells, const PruneOptions& options) {
  if (box.empty()) {
    return {};
  }
  const glm::vec3 margin = (room + 0.01f) * box.size() + 0.001f * glm::length(box.size());
  return {{box.min - margin, box.max + margin},
          glm::max(cells, 1.0),
          glm::min(options.max_3d_texture_size, 512)};
}

/// A ray enters an instance again in each cell of the scene's grid, so those must not be much
/// smaller than the instances. The scene's other shapes then get bricks.
inline double cells_between_instances(const Record& scene, const Bounds& box) {
  double sum = 0;
  double count = 0;
  Narrowing all;
  bool in_lattice = false;  // which takes a ray from copy to copy by itself
  for (const Step& step : program_of(scene).steps) {
    if (is_stand_in(step) && !in_lattice) {
      const glm::vec3 half = from_numbers<glm::vec3>(step.arguments + 3);
      sum += std::log(
          static_cast<double>(2 * glm::max(half.x, glm::max(half.y, half.z)) / step.stretch));
      ++count;
    }
    all.ask(Bounds::everywhere(), {0, 0});
    if (step.action == Action::enter && step.loops()) {
      step.record->narrow(all);
    }
    in_lattice = all.copies.size() == 1 && all.copies[0].period != glm::vec3{0.0f};
  }
  if (count == 0) {
    return 1;
  }
  const double side = 0.5 * std::exp(sum / count);
  const glm::dvec3 cells = glm::ceil(glm::dvec3{box.size()} / side) + 1.0;
  return cells.x * cells.y * cells.z;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

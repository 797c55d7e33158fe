#pragma once

#include <sdfgl/detail/analysis/parts.hpp>
#include <sdfgl/detail/analysis/sizes.hpp>
#include <sdfgl/detail/cells/cell_textures.hpp>
#include <sdfgl/detail/cells/changes.hpp>
#include <sdfgl/node/sdf.hpp>

#include <memory>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

struct PruneOptions {
  int threads = 0;  ///< 0 for one on each core; 1 starts none
  bool soft =
      false;  ///< for soft shadows and ambient occlusion, which look further than the surface
  int max_texture_size = 8192;
  int max_3d_texture_size = 256;
  std::size_t max_bytes = std::size_t{512} << 20U;  ///< of all the textures

  bool operator==(const PruneOptions&) const = default;
};

/// A tree as a grid of cells with a short program each, in textures that one fixed shader reads.
/// docs/large-scenes.md tells how to draw one.
class PrunedScene {
 public:
  /// What the shader needs besides the textures.
  struct Layout {
    Bounds bounds;
    float outside = 0;  ///< the address of the program for all space outside the grid, or 0
    float slope = 1;
    float reach = 0;
  };

  explicit PrunedScene(const Sdf& tree = {}, const PruneOptions& options = {}) : options_(options) {
    if (options.max_texture_size < detail::row_length || options.max_3d_texture_size < 2 ||
        options.max_bytes < (1U << 20U) || options.threads < 0) {
      detail::fail({"PruneOptions: max_texture_size is ", options.max_texture_size,
                    ", max_3d_texture_size ", options.max_3d_texture_size, ", max_bytes ",
                    options.max_bytes, " and threads ", options.threads,
                    ", but they must be at least ", detail::row_length, ", 2, ", 1U << 20U,
                    " and 0"});
    }
    detail::check_solid(tree.record());
    rebuild(tree, detail::InstructionSet{tree.record()}, 0);
  }

  /// Changes the scene to `tree`, pruning again only the cells that the differences reach. Each
  /// texture then tells what to upload. After an Error the scene is as it was.
  void update(const Sdf& tree) {
    detail::check_solid(tree.record());
    // After a failed update, what the one before it changed may still be waiting for upload.
    if (!std::exchange(failed_, true)) {
      for (Texture& texture : cells_->textures) {
        texture.replaced = false;
        texture.changed.clear();
      }
    }
    if (tree.record().content != tree_.record().content) {
      // Kinds that have gone stay in the shader, so that removing a shape never recompiles.
      const detail::InstructionSet needed{tree.record()};
      const bool covered = cells_->set.covers(needed);
      if (!covered || !edit(tree)) {
        rebuild(tree, covered ? cells_->set : needed, 0.1f);
      }
    }
    tree_ = tree;
    failed_ = false;
  }

  [[nodiscard]] const Sdf& tree() const { return tree_; }
  [[nodiscard]] const PruneOptions& options() const { return options_; }

  /// The grid, the bricks and the programs, in the order of the shader's samplers.
  [[nodiscard]] std::span<const Texture> textures() const { return cells_->textures; }

  /// The memory that the textures take on the GPU.
  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = 0;
    for (const Texture& texture : textures()) {
      total += texture.texels.size() * sizeof(float);
    }
    return total;
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const detail::CellTextures& cells() const { return *cells_; }

 private:
  [[nodiscard]] Interval band_for(const detail::Record& root) const {
    return {0, options_.soft ? detail::soft_reach(root) : 0};
  }

  // The grid and the bricks may each take an eighth of the memory, and the programs the rest.
  [[nodiscard]] std::size_t eighth() const { return options_.max_bytes / 8; }

  [[nodiscard]] std::size_t rows_for(std::size_t bytes, std::size_t channels) const {
    const std::size_t rows = bytes / (channels * sizeof(float) * detail::row_length);
    return glm::min(glm::min(rows, detail::max_rows),
                    static_cast<std::size_t>(options_.max_texture_size));
  }

  /// Prunes `boxes` and stores the results. Only the last stage, which cannot fail for lack of
  /// room, changes what the scene draws.
  Layout prune(const detail::Record& root, const detail::Parts& domain, Interval band,
               std::span<const detail::CellBox> boxes, detail::CellTextures& cells) const {
    Layout layout{detail::bounds_of(root, band.high), 0, detail::step_slope(root, band), band.high};
    const std::size_t threads = detail::thread_count(options_.threads);
    const detail::Program& program = detail::program_of(root);
    const std::size_t max_steps =
        glm::min(options_.max_bytes / 32, 2'000'000 + 100 * program.steps.size());
    const std::size_t brick_room = rows_for(eighth(), 1) * detail::row_length * sizeof(float) / 2;
    detail::BrickBudget for_bricks{
        static_cast<std::ptrdiff_t>(brick_room) - static_cast<std::ptrdiff_t>(cells.brick_bytes()),
        static_cast<std::ptrdiff_t>(max_steps / 3)};
    const detail::BuildSettings settings{program, cells.grid, band, for_bricks, max_steps};
    std::vector<std::vector<float>> staged;
    for (const detail::CellBox& box : boxes) {
      staged.push_back(cells.stage(detail::Build{settings, box, threads}, program));
    }
    if (domain.outside) {
      layout.outside = store_whole(detail::program_of(*domain.outside), cells);
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      cells.commit(boxes[i], staged[i], threads);
    }
    return layout;
  }

  /// Stores a program that holds everywhere.
  static float store_whole(const detail::Program& program, detail::CellTextures& cells) {
    const std::vector<detail::StepId> all = detail::all_steps(program);
    const glm::vec3 center = cells.grid.box().center();
    detail::check_crowding(all.size(), center);
    detail::Pruner pruner{program};
    pruner.measure(all, {&center, 1}, 1e15f);
    std::vector<detail::StepId> steps;
    std::vector<float> slopes;
    pruner.prune(0, {}, steps, &slopes);
    return cells.programs.add(program, {steps, slopes});
  }

  [[nodiscard]] detail::Grid grid_for(const detail::Record& root, const Bounds& box, float room,
                                      double count) const {
    if (box.empty()) {
      return {};
    }
    const glm::vec3 margin =
        room * box.size() + glm::min(detail::typical_radius(root), 0.02f * glm::length(box.size()));
    return {
        {box.min - margin, box.max + margin}, count, glm::min(options_.max_3d_texture_size, 512)};
  }

  /// `room` is the share by which the grid is wider than the scene, so that shapes can move
  /// outward.
  void rebuild(const Sdf& tree, const detail::InstructionSet& set, float room) {
    const detail::Record& root = tree.record();
    const Interval band = band_for(root);
    const auto domain = detail::parts_of(root, band, detail::Outside::strays);
    // Finer cells make frames quicker, and builds and edits slower. But where shapes coincide or
    // blends are wide, each cell has a long program of its own, and only fewer cells fit.
    const auto leaves = static_cast<double>(root.leaves);
    double count = glm::clamp(glm::max(glm::min(700 * leaves, 7e5), 200 * leaves), 3e4, 1e7);
    for (count = glm::min(count, static_cast<double>(eighth()) / sizeof(float));; count /= 16) {
      try {
        auto cells = std::make_unique<detail::CellTextures>(
            grid_for(root, domain.detail, room, count), set, rows_for(eighth(), 1),
            rows_for(6 * eighth(), 4));
        layout_ = prune(root, domain, band, {&cells->grid.cells, 1}, *cells);
        cells_ = std::move(cells);
        break;
      } catch (const detail::OutOfRoom&) {
        if (count < 100) {
          throw;
        }
      }
    }
    tree_ = tree;
    built_leaves_ = root.leaves;
    built_texels_ = cells_->programs.used();
  }

  /// Returns false if a fresh build is needed, or would be as quick.
  bool edit(const Sdf& tree) {
    const detail::Record& root = tree.record();
    const Interval band = band_for(root);
    const detail::Grid& grid = cells_->grid;
    const bool stale = root.leaves > 2 * built_leaves_ + 64 ||
                       cells_->programs.used() > 2 * built_texels_ + 500'000;
    if (stale || band.high != layout_.reach) {
      return false;
    }
    const auto domain = detail::parts_of(root, band, detail::Outside::strays);
    if (!domain.detail.empty() &&
        !(grid.box().contains(domain.detail.min) && grid.box().contains(domain.detail.max))) {
      return false;
    }
    std::vector<detail::CellBox> boxes;
    std::size_t count = 0;
    for (const Bounds& box : changes(root, band)) {
      if (const detail::CellBox touched = grid.touching(box); touched.count() > 0) {
        boxes.push_back(touched);
        count += touched.count();
      }
    }
    if (2 * count > grid.cells.count()) {
      return false;
    }
    try {
      layout_ = prune(root, domain, band, boxes, *cells_);
    } catch (const Error&) {
      return false;  // old programs may be what fills the texture
    }
    return true;
  }

  [[nodiscard]] std::vector<Bounds> changes(const detail::Record& root, Interval band) const {
    constexpr std::size_t max_boxes = 64;
    const detail::Record& before = tree_.record();
    detail::ChangeFinder found{before, root, band, max_boxes};
    if (!found.coats_changed || !(root.exposed || before.exposed)) {
      return std::move(found.boxes);
    }
    // A cutter's colour reaches as far as the bodies that it cuts are deep.
    detail::each_shape_radius(root, [&](float radius) { band.low = glm::min(band.low, -radius); });
    return detail::ChangeFinder{before, root, band, max_boxes}.boxes;
  }

  PruneOptions options_;
  Sdf tree_;
  Layout layout_;
  std::unique_ptr<detail::CellTextures> cells_;
  std::size_t built_leaves_ = 0;
  std::size_t built_texels_ = 0;
  bool failed_ = false;
};

/// Whether a tree draws faster from a PrunedScene than from an inline shader.
inline bool prefers_pruned(const Sdf& tree) {
  // Cells keep a repetition whole, so it counts as one shape.
  const detail::Program& program = detail::program_of(tree.record());
  std::size_t shapes = 0;
  for (std::size_t i = 0; i < program.steps.size() && shapes <= 12; ++i) {
    const detail::Step& step = program.steps[i];
    const bool whole =
        step.action == detail::Action::enter && step.kind->has(detail::Stage::samples);
    shapes += whole || step.action == detail::Action::leaf ? 1 : 0;
    i += whole ? step.span : 0;
  }
  return shapes > 12 && program.scope_depth <= detail::max_scope_depth;
}

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

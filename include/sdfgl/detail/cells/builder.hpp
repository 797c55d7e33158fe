#pragma once

// Prunes a program for a box of cells, by halving the box and pruning each half's list from its
// parent's. A crowded cell is split further, into a brick of 4 x 4 x 4 smaller ones.

#include <sdfgl/detail/cells/grid.hpp>
#include <sdfgl/detail/cells/program_store.hpp>
#include <sdfgl/detail/core/parallel.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// What a cell holds: 0 if it is empty, or a program's or a brick's number in its CellWorker.
struct CellContent {
  static constexpr std::uint32_t brick_flag = 1U << 31U;
  std::uint32_t bits = 0;

  [[nodiscard]] bool empty() const { return bits == 0; }
  [[nodiscard]] bool is_brick() const { return (bits & brick_flag) != 0; }
  [[nodiscard]] std::size_t number() const { return (bits & ~brick_flag) - 1; }
};

using Brick = std::array<CellContent, 64>;
inline constexpr int max_brick_levels = 5;

/// A cube of cells, and the steps that matter in it.
struct Block {
  glm::ivec3 first;
  int side;
  std::vector<StepId> list;
};

/// What bricks may still take. Crowded cells stay whole once either runs out, if the shader can run
/// them.
struct BrickBudget {
  std::atomic<std::ptrdiff_t> bytes;
  std::atomic<std::ptrdiff_t> steps;

  [[nodiscard]] bool spent() const { return bytes <= 0 || steps <= 0; }
};

struct BuildSettings {
  const Program& program;
  const Grid& grid;
  Interval band;
  BrickBudget& for_bricks;
  std::size_t max_steps;  ///< in all of a worker's programs
};

/// Throws if the shader would have to run too many shapes at once.
inline void check_crowding(std::size_t steps, glm::vec3 where) {
  if (steps > limits::cell_steps) {
    fail({steps, " nodes matter near (", where.x, ", ", where.y, ", ", where.z,
          "), over the limit of ", limits::cell_steps,
          " for one place; too many shapes coincide, are unbounded, or are blended too widely"});
  }
}

/// One thread's share of a build.
class CellWorker {
 public:
  std::vector<Brick> bricks;  ///< each after the bricks inside it

  explicit CellWorker(const BuildSettings& settings) : settings_(settings) {
    for (int level = 0; level <= max_brick_levels; ++level) {
      pruners_.emplace_back(settings.program);
    }
  }

  [[nodiscard]] std::size_t program_count() const { return starts_.size() - 1; }

  [[nodiscard]] CellProgram program(std::size_t number) const {
    const std::size_t length = starts_[number + 1] - starts_[number];
    return {{&steps_[starts_[number]], length}, {&slopes_[starts_[number]], length}};
  }

  /// Appends the halves of `block`, or with `parts` 1 the block itself, if they lie in `box` and
  /// are not empty.
  void split(const Block& block, int parts, const CellBox& box, std::vector<Block>& out) {
    const int side = block.side / parts;
    const std::size_t count = measure(block, side, box);
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_empty(pruners_[0], i)) {
        Block& half = out.emplace_back(Block{corners_[i], side, {}});
        pruners_[0].prune(i, settings_.band, half.list);
      }
    }
  }

  /// Fills the part of `cells`, an array of `box`, that `block` covers.
  void fill(Block block, const CellBox& box, CellContent* cells) {
    std::vector<Block> blocks;
    blocks.push_back(std::move(block));
    while (!blocks.empty()) {
      const Block next = std::move(blocks.back());
      blocks.pop_back();
      if (next.side > 4) {
        split(next, 2, box, blocks);
        continue;
      }
      const std::size_t count = measure(next, 1, box);
      const auto centers = centers_;
      for (std::size_t i = 0; i < count; ++i) {
        cells[box.index(corners_[i])] = content(0, i, centers[i], settings_.grid.cell_size);
      }
    }
  }

 private:
  /// A cell's half-diagonal, and the little by which the shader may stray out of it.
  [[nodiscard]] float radius(float side) const {
    return 0.8661f * side + 6e-4f * settings_.grid.cell_size;
  }

  [[nodiscard]] bool is_empty(const Pruner& pruner, std::size_t cell) const {
    return pruner.range(cell).low > settings_.band.high;
  }

  std::size_t measure(const Block& block, int side, const CellBox& box) {
    const Grid& grid = settings_.grid;
    std::size_t count = 0;
    CellBox{block.first, block.first + block.side}.intersected(box).each(
        [&](glm::ivec3 corner) {
          corners_[count] = corner;
          centers_[count++] =
              grid.origin + grid.cell_size * (glm::vec3{corner} + 0.5f * static_cast<float>(side));
        },
        side);
    pruners_[0].measure(block.list, {centers_.data(), count},
                        radius(grid.cell_size * static_cast<float>(side)));
    return count;
  }

  /// The content of the cell that `pruners_[level]` measured as number `cell`. It recurses through
  /// the levels of bricks only.
  CellContent content(std::size_t level, std::size_t cell, glm::vec3 center, float side) {
    Pruner& pruner = pruners_[level];
    if (is_empty(pruner, cell)) {
      return {};
    }
    std::vector<StepId>& list = lists_[level];
    pruner.prune(cell, settings_.band, list, &cell_slopes_);
    const bool solid = pruner.range(cell).high < 0;
    if (solid || level == max_brick_levels || !is_crowded(list, side) ||
        (settings_.for_bricks.spent() && list.size() <= limits::cell_steps)) {
      return keep(list, center);
    }
    std::array<glm::vec3, 64> centers;
    std::size_t count = 0;
    CellBox{{0, 0, 0}, {4, 4, 4}}.each(
        [&](glm::ivec3 c) { centers[count++] = center + 0.25f * side * (glm::vec3{c} - 1.5f); });
    pruners_[level + 1].measure(list, centers, radius(0.25f * side));
    if (!splitting_pays(pruners_[level + 1], list.size())) {
      return keep(list, center);
    }
    Brick brick;
    const std::size_t steps_before = steps_.size();
    for (std::size_t i = 0; i < brick.size(); ++i) {
      brick[i] = content(level + 1, i, centers[i], 0.25f * side);
    }
    settings_.for_bricks.bytes -= std::ptrdiff_t{sizeof(Brick)};
    if (level == 0) {
      settings_.for_bricks.steps -= static_cast<std::ptrdiff_t>(steps_.size() - steps_before);
    }
    bricks.push_back(brick);
    return {static_cast<std::uint32_t>(bricks.size()) | CellContent::brick_flag};
  }

  /// Smaller cells part shapes only while they are not much smaller than the shapes.
  [[nodiscard]] bool is_crowded(std::span<const StepId> list, float side) const {
    return list.size() > crowd && std::any_of(list.begin(), list.end(), [&](StepId id) {
             const Step& step = step_of(settings_.program, id);
             if (step.action != Action::leaf) {
               return false;
             }
             const glm::vec3 size = step.record->extent({}, 0).box.size();
             const float middle =
                 glm::max(glm::min(size.x, size.y), glm::min(glm::max(size.x, size.y), size.z));
             return 0.7f * middle < side * step.stretch;
           });
  }

  /// True if the smaller cells are nearly all empty, or a sample of them has much shorter programs.
  bool splitting_pays(Pruner& pruner, std::size_t length) {
    std::size_t occupied = 0;
    std::size_t sampled = 0;
    std::size_t total = 0;
    for (std::size_t i = 0; i < 64; ++i) {
      if (!is_empty(pruner, i) && occupied++ % 5 == 0) {
        pruner.prune(i, settings_.band, trial_);
        total += trial_.size();
        ++sampled;
      }
    }
    return (occupied <= 8 && length > 4 * crowd) ||
           static_cast<float>(total) <= 0.7f * static_cast<float>(sampled * length);
  }

  CellContent keep(std::span<const StepId> list, glm::vec3 center) {
    std::uint64_t key = hash_numbers(0, cell_slopes_);
    for (const StepId id : list) {
      key = (std::rotl(key, 29) ^ id) * 0x9e3779b97f4a7c15ULL;
    }
    const auto [entry, is_new] =
        known_.try_emplace(key, static_cast<std::uint32_t>(starts_.size()));
    if (is_new) {
      check_crowding(list.size(), center);
      if (steps_.size() > settings_.max_steps) {
        throw OutOfRoom{};
      }
      steps_.insert(steps_.end(), list.begin(), list.end());
      slopes_.insert(slopes_.end(), cell_slopes_.begin(), cell_slopes_.end());
      starts_.push_back(steps_.size());
    }
    return {entry->second};
  }

  static constexpr std::size_t crowd = 7;  ///< steps: four shapes

  BuildSettings settings_;
  std::vector<Pruner> pruners_;  ///< one for each level of bricks
  std::array<std::vector<StepId>, max_brick_levels + 1> lists_;
  std::vector<StepId> trial_;
  std::vector<float> cell_slopes_;
  std::array<glm::ivec3, 64> corners_{};
  std::array<glm::vec3, 64> centers_{};

  std::unordered_map<std::uint64_t, std::uint32_t> known_;
  std::vector<StepId> steps_;
  std::vector<float> slopes_;
  std::vector<std::size_t> starts_{0};
};

/// The pruned cells of a box, not yet in any texture.
struct Build {
  static constexpr int job_side = 8;  ///< a worker takes a block of this side at a time

  CellBox box;
  std::vector<CellContent> cells;
  std::vector<CellWorker> workers;
  /// The blocks that are not empty, and whose numbers their cells use.
  std::vector<std::pair<CellBox, std::size_t>> jobs;

  Build(const BuildSettings& settings, const CellBox& cell_box, std::size_t threads)
      : box(cell_box), cells(box.count()) {
    // A thread costs more to start than a small edit takes.
    threads =
        glm::clamp<std::size_t>((box.count() + settings.program.steps.size()) / 16'000, 1, threads);
    for (std::size_t i = 0; i < threads; ++i) {
      workers.emplace_back(settings);
    }
    int side = job_side;
    while (glm::any(glm::greaterThan(box.size(), glm::ivec3{side}))) {
      side *= 2;
    }
    std::vector<Block> blocks;
    workers[0].split({box.first, side, all_steps(settings.program)}, 1, box, blocks);
    for (; side > job_side; side /= 2) {
      std::vector<std::vector<Block>> halves(blocks.size());
      parallel_for(blocks.size(), threads, [&](std::size_t i, std::size_t worker) {
        workers[worker].split(blocks[i], 2, box, halves[i]);
      });
      blocks.clear();
      for (std::vector<Block>& some : halves) {
        std::move(some.begin(), some.end(), std::back_inserter(blocks));
      }
    }
    jobs.resize(blocks.size());
    parallel_for(blocks.size(), threads, [&](std::size_t i, std::size_t worker) {
      jobs[i] = {CellBox{blocks[i].first, blocks[i].first + job_side}.intersected(box), worker};
      workers[worker].fill(std::move(blocks[i]), box, cells.data());
    });
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

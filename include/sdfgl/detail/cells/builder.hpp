#pragma once

// Prunes a program for some boxes of cells, by halving the space around them and pruning each
// half's list from its parent's.

#include <sdfgl/detail/cells/worker.hpp>
#include <sdfgl/detail/core/parallel.hpp>

#include <iterator>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The pruned cells of some boxes, not yet in any texture.
class Build {
 public:
  /// A box of cells that one worker did. It has no cells if all are empty.
  struct Job {
    CellBox box;
    std::size_t worker = 0;
    std::vector<CellContent> cells{};
  };

  std::vector<std::unique_ptr<CellWorker>> workers;
  std::vector<Job> jobs;  ///< in an order that does not depend on threads

  Build(const BuildSettings& settings, std::span<const CellBox> boxes, std::size_t threads)
      : settings_(settings) {
    CellBox hull;
    std::size_t count = 0;
    for (const CellBox& box : boxes) {
      hull = hull.merged(box);
      count += box.count();
    }
    // A thread costs more to start than a small edit takes.
    const std::size_t work = count * (settings.instances.empty() ? 1 : 4) + settings.whole.size();
    threads = glm::clamp<std::size_t>(work / 16'000, 1, threads);
    for (std::size_t i = 0; i < threads; ++i) {
      workers.push_back(std::make_unique<CellWorker>(settings));
    }
    int side = job_side;
    while (glm::any(glm::greaterThan(hull.size(), glm::ivec3{side}))) {
      side *= 2;
    }
    std::vector<Block> blocks;
    split(*workers[0], {hull.first, side, hull, {settings.whole.begin(), settings.whole.end()}},
          side, boxes, blocks);
    for (; side > job_side; side /= 2) {
      std::vector<std::vector<Block>> halves(blocks.size());
      set_aside_empty(blocks);
      parallel_for(blocks.size(), threads, [&](std::size_t i, std::size_t worker) {
        split(*workers[worker], blocks[i], side / 2, boxes, halves[i]);
      });
      blocks.clear();
      for (std::vector<Block>& some : halves) {
        std::move(some.begin(), some.end(), std::back_inserter(blocks));
      }
    }
    set_aside_empty(blocks);
    const std::size_t first = jobs.size();
    jobs.resize(first + blocks.size());
    parallel_for(blocks.size(), threads, [&](std::size_t i, std::size_t worker) {
      jobs[first + i] = {blocks[i].cells, worker,
                         std::vector<CellContent>(blocks[i].cells.count())};
      fill(*workers[worker], blocks[i], jobs[first + i]);
    });
  }

 private:
  static constexpr int job_side = 8;

  /// A cube of cells, and the steps that matter in it. There are none if it is empty.
  struct Block {
    glm::ivec3 first;
    int side;
    CellBox cells;  ///< those that are to be done
    std::vector<const Step*> list;
  };

  void set_aside_empty(std::vector<Block>& blocks) {
    std::erase_if(blocks, [&](const Block& block) {
      if (block.list.empty()) {
        jobs.push_back({block.cells});
      }
      return block.list.empty();
    });
  }

  [[nodiscard]] glm::vec3 center_of(glm::ivec3 first, int side) const {
    return settings_.grid.origin +
           settings_.grid.cell_size * (glm::vec3{first} + 0.5f * static_cast<float>(side));
  }

  /// Appends the parts of `block` that have this side, and meet any of `boxes`.
  void split(CellWorker& worker, const Block& block, int side, std::span<const CellBox> boxes,
             std::vector<Block>& out) const {
    const std::size_t first = out.size();
    std::array<glm::vec3, 8> centers{};
    const auto add = [&](glm::ivec3 corner) {
      CellBox due;
      for (const CellBox& box : boxes) {
        due = due.merged(box.intersected({corner, corner + side}));
      }
      if (due.count() > 0) {
        centers[out.size() - first] = center_of(corner, side);
        out.push_back({corner, side, due, {}});
      }
    };
    CellBox{block.first, block.first + block.side}.each(add, side);
    if (out.size() == first || worker.failure) {
      return;
    }
    const auto parts = worker.split(block.list, {centers.data(), out.size() - first},
                                    settings_.grid.cell_size * static_cast<float>(side));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (!worker.is_empty(parts, i)) {
        out[first + i].list = parts.list(i, settings_.band).steps;
      }
    }
  }

  void fill(CellWorker& worker, const Block& block, Job& job) const {
    std::vector<Block> quarters;
    split(worker, block, job_side / 2, {&block.cells, 1}, quarters);
    for (const Block& quarter : quarters) {
      std::array<glm::vec3, 64> centers;  // NOLINT(*-member-init): written before it is read
      std::size_t count = 0;
      if (quarter.list.empty() || worker.failure) {
        continue;
      }
      quarter.cells.each([&](glm::ivec3 cell) { centers[count++] = center_of(cell, 1); });
      const auto cells =
          worker.split(quarter.list, {centers.data(), count}, settings_.grid.cell_size);
      count = 0;
      quarter.cells.each([&](glm::ivec3 cell) {
        job.cells[job.box.index(cell)] = worker.content(cells, count++, settings_.grid.cell_size);
      });
    }
  }

  BuildSettings settings_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

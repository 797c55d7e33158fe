#pragma once

// Gives every cell a patch, and splits those that can have none. A split changes what the cell's
// neighbours see, so they are looked at again, until nothing is left to do.
//
// Tiles that share no ledger run side by side: those of one of eight colours, like a chessboard's.
// The order of everything else is fixed, and so the result does not depend on the threads.

#include <sdfgl/detail/mesh/surface.hpp>
#include <sdfgl/detail/mesh/tile_worker.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Counts triangles as tiles are done, to refuse too many long before they are made.
class Tally {
 public:
  explicit Tally(const Job& job) : job_(job) {}

  void expect(std::size_t tiles) { tiles_ = tiles; }
  void tile_begun() { ++begun_; }

  void add(std::size_t triangles) {
    constexpr auto limit = static_cast<double>(limits::mesh_triangles);
    const auto count = static_cast<double>(count_.fetch_add(triangles, std::memory_order_relaxed));
    const double expected = count * static_cast<double>(tiles_) / static_cast<double>(begun_ + 2);
    if (count > limit || (count > limit / 64 && expected > 8 * limit) ||
        (count > limit / 8 && expected > 2 * limit)) {
      job_.refuse_size();
    }
  }

 private:
  const Job& job_;
  std::size_t tiles_ = 0;
  std::atomic<std::size_t> begun_{0}, count_{0};
};

class Extractor {
 public:
  explicit Extractor(Job& job) : job_(job), grid_(job.grid) {}

  void run() {
    plant();
    knots_.expect(planted_.size());
    triangles_.expect(planted_.size());
    for (bool busy = true; busy;) {
      while (outline_all()) {
      }
      busy = each_tile(&Tile::outlined, every_colour, triangles_, 0.7,
                       [&](TileWorker& worker, Tile& tile) {
                         worker.patch(tile, [&](std::size_t count) { triangles_.add(count); });
                       });
    }
  }

 private:
  static constexpr int every_colour = -1;

  /// Gives each tile its list, by way of blocks of 4 x 4 x 4 tiles.
  void plant() {
    const glm::ivec3 counts = grid_.tile_counts();
    const float size = static_cast<float>(grid_.tile_size()) * job_.scale.step;
    std::vector<glm::ivec3> blocks;
    std::vector<glm::vec3> centers;
    for (glm::ivec3 at{0}; at.z < counts.z; at.z += 4) {
      for (at.y = 0; at.y < counts.y; at.y += 4) {
        for (at.x = 0; at.x < counts.x; at.x += 4) {
          blocks.push_back(at);
          centers.push_back(glm::vec3{grid_.box_of_tile(at + 2).low} * job_.scale.step);
        }
      }
    }
    const std::vector<const Step*> whole = job_.program().list();
    grid_.steps.resize(blocks.size());
    job_.crew.run(blocks.size(), 0.02, [&](std::size_t i, std::size_t) {
      Subdivider subdivider{job_.program().depth, Purpose::queries, grid_.steps[i]};
      const auto block =
          subdivider.split(whole, {&centers[i], 1}, glm::vec3{2 * size + 2 * job_.margin()});
      const StepList list = surface_list(block, 0);
      if (list.empty()) {
        return;
      }
      const auto parts = subdivider.split(list, centers[i], glm::vec3{2 * size}, 4, job_.margin());
      for (int part = 0; part < 64; ++part) {
        const glm::ivec3 place = blocks[i] + glm::ivec3{part & 3, part >> 2 & 3, part >> 4};
        const bool wanted = glm::all(glm::lessThan(place, counts));
        if (const StepList own =
                wanted ? surface_list(parts, static_cast<std::size_t>(part)) : StepList{};
            !own.empty()) {
          Tile& tile = grid_.tiles[grid_.index_of(place)];
          tile.cells.push_back(
              {grid_.box_of_tile(place), Cell::State::stale, 0, tile.keep(own, {})});
          tile.stale.push_back(0);
        }
      }
    });
    for (std::size_t i = 0; i < grid_.tiles.size(); ++i) {
      if (!grid_.tiles[i].cells.empty()) {
        planted_.push_back(i);
      }
    }
    // In no order, so that the first few tell what all will need.
    std::sort(planted_.begin(), planted_.end(),
              [](std::size_t a, std::size_t b) { return hash_mix(0, a) < hash_mix(0, b); });
  }

  bool outline_all() {
    bool busy = false;
    for (int colour = 0; colour < 8; ++colour) {
      busy |= each_tile(&Tile::stale, colour, knots_, 0.05, [&](TileWorker& worker, Tile& tile) {
        worker.outline(tile, [&](std::size_t count) { knots_.add(count); });
      });
      for (Tile* tile : chosen_) {
        for (const Cube& box : std::exchange(tile->touched, {})) {
          TileWorker::touch(grid_.tiles[grid_.index_of(grid_.place_of(box.low))], box);
        }
      }
    }
    return busy;
  }

  /// Works on the tiles of a colour that have something in a queue, if there are any. That is
  /// about `share` of what is left to extract, if all the tiles are busy.
  template <class Work>
  bool each_tile(std::vector<Index> Tile::*queue, int colour, Tally& tally, double share,
                 const Work& work) {
    chosen_.clear();
    for (const std::size_t i : planted_) {
      Tile& tile = grid_.tiles[i];
      const glm::ivec3 odd = grid_.place_of(tile.cells[0].box.low) & 1;
      if (!(tile.*queue).empty() &&
          (colour == every_colour || colour == odd.x + 2 * odd.y + 4 * odd.z)) {
        chosen_.push_back(&tile);
      }
    }
    job_.crew.run(chosen_.size(), glm::mix(job_.crew.share_done(), 0.5, share),
                  [&](std::size_t i, std::size_t worker) {
                    std::unique_ptr<TileWorker>& own = workers_[worker];
                    own = own ? std::move(own) : std::make_unique<TileWorker>(job_, worker);
                    tally.tile_begun();
                    work(*own, *chosen_[i]);
                  });
    return !chosen_.empty();
  }

  Job& job_;
  Grid& grid_;
  std::vector<std::size_t> planted_;
  std::vector<Tile*> chosen_;
  std::vector<std::unique_ptr<TileWorker>> workers_{job_.crew.size()};
  Tally knots_{job_}, triangles_{job_};
};

/// Triangles within the tolerance, whose vertices are on the surface.
inline Surface extract(Job& job) {
  if (!job.grid.tiles.empty()) {
    Extractor{job}.run();
  }
  return weld(job);
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

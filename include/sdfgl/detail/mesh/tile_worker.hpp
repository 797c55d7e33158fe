#pragma once

#include <sdfgl/detail/mesh/job.hpp>
#include <sdfgl/detail/mesh/loops.hpp>
#include <sdfgl/detail/mesh/patcher.hpp>
#include <sdfgl/detail/mesh/scout.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// What one thread does in a tile.
class TileWorker {
 public:
  TileWorker(Job& job, std::size_t worker)
      : job_(job), grid_(job.grid), worker_(worker), probe_(job.program(), job.scale) {}

  /// Finds the loops of the stale cells, and calls `count(knots)` for each that is new.
  template <class Count>
  void outline(Tile& tile, const Count& count) {
    // A subdivider remembers its last questions, which must not depend on the threads.
    std::optional<Subdivider> subdivider;
    for (std::size_t next = 0; next < tile.stale.size(); ++next) {
      check_in();
      const Index at = tile.stale[next];
      if (tile.cells[at].state == Cell::State::stale) {
        const bool fresh = tile.cells[at].signature == 0;
        outline(tile, at);
        count(fresh ? 1 + loops_.knots.size() / 2 : 0);
      }
      if (tile.cells[at].state == Cell::State::crowded) {
        if (!subdivider) {
          subdivider.emplace(job_.program().depth, Purpose::queries, tile.steps);
        }
        split(tile, at, *subdivider);
      }
    }
    tile.stale.clear();
  }

  /// Spans the loops of the outlined cells, and calls `count(triangles)` for each.
  template <class Count>
  void patch(Tile& tile, const Count& count) {
    for (const Index at : tile.outlined) {
      Cell& cell = tile.cells[at];
      if (cell.state != Cell::State::outlined) {
        continue;
      }
      check_in();
      probe_.list = cell.list;
      const std::size_t before = cell.patch ? cell.patch->triangles.size() : 0;
      if (patcher_.span(cell.box, *cell.loops, patch_) && !hides_more(cell.box)) {
        cell.patch = std::make_unique<Patch>(patch_);
        cell.state = Cell::State::patched;
        count(patch_.triangles.size() - glm::min(before, patch_.triangles.size()));
      } else {
        cell.state = Cell::State::crowded;
        tile.stale.push_back(at);
      }
      cell.loops.reset();
    }
    tile.outlined.clear();
  }

  /// Has the cell at `box` looked at again, unless it is smaller.
  static void touch(Tile& tile, const Cube& box) {
    if (tile.cells.empty()) {
      return;
    }
    const Index at = Grid::cell_at(tile, box.middle(), box.size);
    Cell::State& state = tile.cells[at].state;
    if (state == Cell::State::waiting || state == Cell::State::outlined ||
        state == Cell::State::patched) {
      state = Cell::State::stale;
      tile.stale.push_back(at);
    }
  }

 private:
  void check_in() {
    if (++ticks_ % 64 == 0) {
      job_.crew.check_in(worker_);
    }
  }

  bool hides_more(const Cube& box) {
    return !job_.scale.is_free(box.size) && scout_.finds_more(box, patch_);
  }

  void outline(Tile& tile, Index at) {
    Cell& cell = tile.cells[at];
    probe_.list = cell.list;
    loops_.clear();
    if (scout_.needs_smaller(cell.box)) {
      cell.state = Cell::State::crowded;
      return;
    }
    const LoopFinder::Result result = finder_.find(cell.box, loops_);
    if (result != LoopFinder::Result::found) {
      const bool own = result == LoopFinder::Result::own_face_tangled;
      cell.state = own ? Cell::State::crowded : Cell::State::waiting;
      return;
    }
    std::uint64_t signature = 1;
    for (const Knot& knot : loops_.knots) {
      signature = hash_point(signature, knot.at);
    }
    if (std::exchange(cell.signature, signature) == signature) {
      cell.state = cell.loops ? Cell::State::outlined : Cell::State::patched;
    } else if (loops_.ends.empty()) {
      patcher_.span(cell.box, loops_, patch_);
      cell.state = hides_more(cell.box) ? Cell::State::crowded : Cell::State::patched;
      cell.loops.reset();
      cell.patch.reset();
    } else if (patcher_.is_promising(cell.box, loops_)) {
      cell.loops = std::make_unique<Curves>(loops_);
      cell.state = Cell::State::outlined;
    } else {
      cell.state = Cell::State::crowded;
    }
    if (cell.state == Cell::State::outlined) {
      tile.outlined.push_back(at);
    }
  }

  void split(Tile& tile, Index at, Subdivider& subdivider) {
    const Cube box = tile.cells[at].box;
    const StepList list = tile.cells[at].list;
    tile.cells[at] = {box, Cell::State::split, count_of(tile.cells)};
    const int half = box.size / 2;
    const Scale& scale = job_.scale;
    const auto add = [&](std::size_t i, StepList own) {
      const auto bits = static_cast<int>(i);
      if (!own.empty()) {
        tile.stale.push_back(count_of(tile.cells));
      }
      tile.cells.push_back({{box.low + glm::ivec3{bits & 1, bits >> 1 & 1, bits >> 2} * half, half},
                            own.empty() ? Cell::State::clear : Cell::State::stale,
                            0,
                            own});
    };
    if (half < 0.5 * scale.tolerance) {  // the margin would be most of such a cell
      for (std::size_t i = 0; i < 8; ++i) {
        add(i, list);
      }
    } else {
      const auto parts =
          subdivider.split(list, glm::vec3{box.middle()} * scale.step,
                           glm::vec3{static_cast<float>(half) * scale.step}, 2, job_.margin());
      for (std::size_t i = 0; i < 8; ++i) {
        add(i, tile.keep(surface_list(parts, i), list));
      }
    }
    make_corners(tile, box);
  }

  /// Files the split, and tells each neighbour that shares a newly split edge or face.
  void make_corners(Tile& tile, const Cube& box) {
    std::array<bool, 27> told{};
    const auto offset_of = [](int i) { return glm::ivec3{i % 3, i / 3 % 3, i / 9} - 1; };
    for (int i = 0; i < 27; ++i) {
      const glm::ivec3 way = offset_of(i);
      const glm::ivec3 p = box.middle() + way * (box.size / 2);
      if (way.x * way.y * way.z != 0 || !grid_.ledger_at(p).split(grid_.within_tile(p))) {
        continue;
      }
      for (int mask = 1; mask < 8; ++mask) {
        const glm::ivec3 to = way * glm::ivec3{mask & 1, mask >> 1 & 1, mask >> 2};
        const Cube other{box.low + to * box.size, box.size};
        if (to == glm::ivec3{0} ||
            std::exchange(told[static_cast<std::size_t>(13 + to.x + 3 * to.y + 9 * to.z)], true)) {
          continue;
        }
        if (grid_.place_of(other.low) == grid_.place_of(box.low)) {
          touch(tile, other);
        } else if (grid_.covers(other.low)) {
          tile.touched.push_back(other);
        }
      }
    }
  }

  Job& job_;
  Grid& grid_;
  std::size_t worker_;
  unsigned ticks_ = 0;
  Probe probe_;
  LoopFinder finder_{grid_, probe_};
  Patcher patcher_{probe_};
  Scout scout_{probe_};
  Curves loops_;
  Patch patch_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

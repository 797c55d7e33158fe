#pragma once

#include <sdfgl/detail/cells/grid.hpp>
#include <sdfgl/detail/core/parallel.hpp>

#include <array>
#include <cstdint>
#include <utility>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// For each empty cell and each of the 8 octants that a ray can head into, the side of the largest
/// empty cube with its corner there. A ray crosses that cube in one step.
class Skips {
 public:
  /// The sides that 3 bits can stand for. The shader has them as floor(1.01 + q + q (q - 1) / 6).
  static constexpr std::array<std::uint8_t, 8> sides{1, 2, 3, 5, 7, 9, 12, 15};
  static constexpr std::uint8_t longest = sides.back();
  static constexpr float all_longest = 0x1p24f - 1;  ///< packed

  explicit Skips(const CellBox& cells)
      : cells_(cells),
        padded_{cells.first - 1, cells.end + 1},
        limit_(padded_.count(), longest),
        flipped_(padded_.count() / static_cast<std::size_t>(padded_.size().x)) {
    cubes_.fill(limit_);
    changed_.fill(flipped_);
  }

  /// Every cell starts empty.
  void set(glm::ivec3 cell, bool empty) {
    std::uint8_t& limit = limit_[padded_.index(cell)];
    if ((limit != 0) != empty) {
      limit = empty ? longest : 0;
      flipped_[row_of(cell)].add({cell.x, cell.x});
      flips_ = flips_.with(cell);
    }
  }

  /// Call after setting cells. Calls `update(cell)` wherever skips may have changed.
  template <std::invocable<glm::ivec3> Update>
  void refresh(std::size_t threads, const Update& update) {
    const CellBox box = std::exchange(flips_, {});
    if (box.count() == 0) {
      return;
    }
    parallel_for(8, box.count() > 50'000 ? threads : 1,
                 [&](std::size_t octant, std::size_t) { sweep(box, octant); });
    rows_of({box.first - int{longest}, box.end + int{longest}}).each([&](glm::ivec3 cell) {
      const std::size_t row = row_of(cell);
      Run run = std::exchange(flipped_[row], {});
      for (std::vector<Run>& runs : changed_) {
        run.add(std::exchange(runs[row], {}));
      }
      for (cell.x = run.first; cell.x <= run.last; ++cell.x) {
        update(cell);
      }
    });
  }

  /// An empty cell's 8 skips as a number below 2^24. Bit n of an octant is set if it rises on axis
  /// n.
  [[nodiscard]] float packed(glm::ivec3 cell) const {
    static constexpr auto code_of = [] {
      std::array<std::uint8_t, longest + 1> codes{};
      for (std::uint8_t side = 1, q = 0; side <= longest; ++side) {
        codes[side] = q < 7 && sides[q + 1U] <= side ? ++q : q;
      }
      return codes;
    }();
    const std::size_t at = padded_.index(cell);
    std::uint32_t bits = 0;
    for (std::size_t octant = 0; octant < 8; ++octant) {
      bits |= std::uint32_t{code_of[cubes_[octant][at]]} << (3 * octant);
    }
    return static_cast<float>(bits);
  }

 private:
  /// Some cells of a row along x.
  struct Run {
    int first = 1 << 30;
    int last = -1;

    void add(const Run& other) {
      first = glm::min(first, other.first);
      last = glm::max(last, other.last);
    }
  };

  [[nodiscard]] std::size_t row_of(glm::ivec3 cell) const {
    const int row = (cell.z + 1) * (cells_.end.y + 2) + cell.y + 1;
    return static_cast<std::size_t>(row);
  }

  /// The first cell of each row of the grid that passes through `box`.
  [[nodiscard]] CellBox rows_of(const CellBox& box) const {
    return CellBox{{0, box.first.y, box.first.z}, {1, box.end.y, box.end.z}}.intersected(cells_);
  }

  /// A cube is one larger than the least of those at the 7 cells ahead. So go against the rays, and
  /// only as far as changes spread.
  void sweep(const CellBox& box, std::size_t octant) {
    const glm::ivec3 rises{octant & 1U, octant >> 1U & 1U, octant >> 2U};
    const glm::ivec3 ahead = 2 * rises - 1;
    const CellBox rows =
        rows_of({box.first - rises * int{longest}, box.end + (1 - rises) * int{longest}});
    const glm::ivec3 count = rows.size();
    const glm::ivec3 start = rows.first + rises * (count - 1);
    const std::ptrdiff_t dy = ahead.y;
    const std::ptrdiff_t dz = std::ptrdiff_t{ahead.z} * padded_.size().y;
    for (int z = 0; z < count.z; ++z) {
      glm::ivec3 cell{0, start.y, start.z - ahead.z * z};
      const Run* flipped = &flipped_[row_of(cell)];
      Run* changed = &changed_[octant][row_of(cell)];
      for (int y = 0; y < count.y; ++y, cell.y -= ahead.y, flipped -= dy, changed -= dy) {
        Run due = *flipped;
        due.add(changed[dy]);
        due.add(changed[dz]);
        due.add(changed[dy + dz]);
        if (due.first <= due.last) {
          *changed = sweep_row(cubes_[octant].data(), cell, ahead, due);
        }
      }
    }
  }

  /// Returns the cells that changed.
  Run sweep_row(std::uint8_t* cubes, glm::ivec3 cell, glm::ivec3 ahead, Run due) const {
    const std::ptrdiff_t dy = std::ptrdiff_t{ahead.y} * padded_.size().x;
    const std::ptrdiff_t dz = std::ptrdiff_t{ahead.z} * padded_.size().x * padded_.size().y;
    std::uint8_t* cube = cubes + padded_.index(cell);
    const std::uint8_t* limit = &limit_[padded_.index(cell)];
    const auto beside = [&](int x) {
      return glm::min<int>(cube[x + dy], glm::min<int>(cube[x + dz], cube[x + dy + dz]));
    };
    const int end = ahead.x > 0 ? -1 : cells_.end.x;
    int x = ahead.x > 0 ? due.last : due.first;
    int next = glm::min<int>(cube[x + ahead.x], beside(x + ahead.x));
    Run changed;
    for (int left = due.last - due.first + 2; x != end && left > 0; x -= ahead.x, --left) {
      const int others = beside(x);
      const int side = glm::min<int>(glm::min<int>(limit[x], others + 1), next + 1);
      // Without branches, as changes are scattered.
      const bool differs = side != cube[x];
      cube[x] = static_cast<std::uint8_t>(side);
      changed.add({differs ? x : changed.first, differs ? x : changed.last});
      left = glm::max(left, differs ? 2 : 0);
      next = glm::min(side, others);
    }
    return changed;
  }

  CellBox cells_, padded_;
  CellBox flips_;  ///< around the cells set since the last refresh
  std::vector<std::uint8_t> limit_;
  std::array<std::vector<std::uint8_t>, 8> cubes_;
  std::vector<Run> flipped_;  ///< by row, since the last refresh
  std::array<std::vector<Run>, 8> changed_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

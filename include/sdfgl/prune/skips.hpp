#pragma once

#include <sdfgl/core/parallel.hpp>
#include <sdfgl/prune/grid.hpp>

#include <array>
#include <cstdint>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// For each empty cell and each of the 8 octants that a ray can head into, the side of the largest
/// empty cube with its corner there. A ray crosses that cube in one step.
class Skips {
 public:
  /// The sides that 3 bits can stand for. The shader has them as floor(1.01 + q + q (q - 1) / 6).
  static constexpr std::array<std::uint8_t, 8> sides{1, 2, 3, 5, 7, 9, 12, 15};
  static constexpr std::uint8_t longest = sides.back();

  explicit Skips(const CellBox& cells)
      : cells_(cells), padded_{cells.first - 1, cells.end + 1}, limit_(padded_.count(), longest) {
    cubes_.fill(limit_);
  }

  void set(glm::ivec3 cell, bool empty) { limit_[padded_.index(cell)] = empty ? longest : 0; }

  /// Call after setting the cells of `box`. Returns the cells whose skips may have changed.
  CellBox refresh(const CellBox& box, std::size_t threads) {
    parallel_for(8, box.count() > 20'000 ? threads : 1,
                 [&](std::size_t octant, std::size_t) { sweep(box, octant); });
    return CellBox{box.first - int{longest}, box.end + int{longest}}.intersected(cells_);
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
  /// A cube is one larger than the least of those at the 7 cells ahead, so go against the rays.
  void sweep(const CellBox& box, std::size_t octant) {
    const glm::ivec3 rises{octant & 1U, octant >> 1U & 1U, octant >> 2U};
    const glm::ivec3 ahead = 2 * rises - 1;
    const CellBox window =
        CellBox{box.first - rises * int{longest}, box.end + (1 - rises) * int{longest}}.intersected(
            cells_);
    const glm::ivec3 size = window.size();
    const glm::ivec3 start = window.first + rises * (size - 1);
    const std::ptrdiff_t dx = ahead.x;
    const std::ptrdiff_t dy = std::ptrdiff_t{ahead.y} * padded_.size().x;
    const std::ptrdiff_t dz = std::ptrdiff_t{ahead.z} * padded_.size().x * padded_.size().y;
    CellBox{{0, 0, 0}, {1, size.y, size.z}}.each([&](glm::ivec3 row) {
      const std::size_t at = padded_.index(start - ahead * row);
      std::uint8_t* cube = &cubes_[octant][at];
      const std::uint8_t* limit = &limit_[at];
      const auto beside = [&](const std::uint8_t* c) {
        return glm::min<int>(c[dy], glm::min<int>(c[dz], c[dy + dz]));
      };
      int next = glm::min<int>(cube[dx], beside(cube + dx));
      for (int x = 0; x < size.x; ++x, cube -= dx, limit -= dx) {
        const int others = beside(cube);
        const int side = glm::min<int>(glm::min<int>(*limit, others + 1), next + 1);
        *cube = static_cast<std::uint8_t>(side);
        next = glm::min(side, others);
      }
    });
  }

  CellBox cells_, padded_;
  std::vector<std::uint8_t> limit_;
  std::array<std::vector<std::uint8_t>, 8> cubes_;
};

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

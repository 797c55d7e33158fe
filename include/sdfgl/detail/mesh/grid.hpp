#pragma once

// Space as tiles, each with an octree of cells and their pruned lists.

#include <sdfgl/detail/mesh/ledger.hpp>
#include <sdfgl/detail/prune/subdivider.hpp>

#include <memory>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// The triangles of one cell.
struct Patch {
  std::vector<Spot> spots;  ///< a point on a crease is here once for each side
  std::vector<Triangle> triangles;
  /// More points of creases, each with a triangle that passes near it.
  std::vector<std::pair<Spot, Index>> crease_points;
};

struct Cell {
  enum class State : std::uint8_t {
    clear,     ///< no surface is near
    stale,     ///< its loops must be found again
    waiting,   ///< for a neighbour to split a face
    outlined,  ///< it has loops, and needs a patch
    patched,
    crowded,  ///< it must be split
    split,
  };

  Cube box;
  State state = State::clear;
  Index parts = 0;  ///< the first of eight
  StepList list{};
  std::uint64_t signature = 0;      ///< of the loops that it last had
  std::unique_ptr<Curves> loops{};  ///< until it has a patch for them
  std::unique_ptr<Patch> patch{};
};

struct Tile {
  std::vector<Cell> cells;  ///< empty if the whole tile is clear
  Ledger ledger;
  std::vector<Index> stale, outlined;
  /// Cells beyond the tile, of the size that may have to be looked at again.
  std::vector<Cube> touched;
  GrowingStore steps;
  std::vector<std::vector<const Step*>> lists;

  /// A lasting list to use for `pruned`, which came from `parent`.
  StepList keep(StepList pruned, StepList parent) {
    if (pruned.empty() || std::equal(pruned.begin(), pruned.end(), parent.begin(), parent.end())) {
      return pruned.empty() ? pruned : parent;
    }
    constexpr std::size_t chunk = 4096;
    if (lists.empty() || lists.back().size() + pruned.size() > lists.back().capacity()) {
      const std::size_t room = lists.empty() ? 0 : glm::min(chunk, 4 * lists.back().capacity());
      lists.emplace_back().reserve(glm::max(room, pruned.size()));
    }
    lists.back().insert(lists.back().end(), pruned.begin(), pruned.end());
    return std::span{lists.back()}.last(pruned.size());
  }
};

/// A part's list for the surface, which lasts until the split's next. It is empty if there is none.
inline StepList surface_list(const Subdivider::Split& parts, std::size_t part) {
  const Interval range = parts.range(part);
  const PrunedList* list =
      range.low > 0 || range.high < 0 ? nullptr : parts.finished_list(part, {0, 0});
  return list != nullptr ? StepList{list->steps} : StepList{};
}

class Grid {
 public:
  std::vector<Tile> tiles;
  std::vector<GrowingStore> steps;  ///< that the tiles' first lists use

  Grid() = default;

  /// Covers `solid`, which is in steps.
  Grid(const Bounds& solid, const Scale& scale) {
    const Vector low = Vector{solid.min} - 2 * scale.tolerance;
    const Vector high = Vector{solid.max} + 2 * scale.tolerance;
    const Vector sides = high - low;
    while (shift_ < 21 && (std::ldexp(14.0, shift_) < sides[largest_axis(sides)] ||
                           scale.is_free(tile_size() / 8))) {
      ++shift_;
    }
    // Irrational shares keep round coordinates off the planes of every depth.
    const glm::ivec3 offset{Vector{0.381966011, 0.585786438, 0.302775638} *
                            std::ldexp(1.0, shift_)};
    origin_ =
        glm::ivec3{glm::floor((low - Vector{offset}) / std::ldexp(1.0, shift_))} * tile_size() +
        offset;
    // One more each way holds the ledger of the last faces.
    count_ = ((glm::ivec3{high} - origin_) >> shift_) + 2;
    tiles.resize(static_cast<std::size_t>(count_.x * count_.y * count_.z));
  }

  [[nodiscard]] int tile_size() const { return 1 << shift_; }
  /// Of the tiles that may have cells.
  [[nodiscard]] glm::ivec3 tile_counts() const { return count_ - 1; }
  [[nodiscard]] Cube box_of_tile(glm::ivec3 place) const {
    return {origin_ + place * tile_size(), tile_size()};
  }
  [[nodiscard]] glm::ivec3 place_of(glm::ivec3 p) const { return (p - origin_) >> shift_; }
  [[nodiscard]] glm::ivec3 within_tile(glm::ivec3 p) const {
    return (p - origin_) & (tile_size() - 1);
  }

  [[nodiscard]] std::size_t index_of(glm::ivec3 place) const {
    return static_cast<std::size_t>(place.x + count_.x * (place.y + count_.y * place.z));
  }
  [[nodiscard]] Ledger& ledger_at(glm::ivec3 p) { return tiles[index_of(place_of(p))].ledger; }

  [[nodiscard]] bool covers(glm::ivec3 p) const {
    const glm::ivec3 place = place_of(p);
    return glm::min(place, count_ - 1) == glm::max(place, 0);
  }

  /// The cell of `tile` that holds `p`, and is either not split or of the size given.
  static Index cell_at(const Tile& tile, glm::ivec3 p, int size = 0) {
    Index at = 0;
    while (tile.cells[at].state == Cell::State::split && tile.cells[at].box.size > size) {
      const Cube& box = tile.cells[at].box;
      const glm::ivec3 high{glm::greaterThanEqual(p, box.low + box.size / 2)};
      at = tile.cells[at].parts + static_cast<Index>(high.x + 2 * high.y + 4 * high.z);
    }
    return at;
  }

  /// Null if no surface is within the tolerance of `p`.
  [[nodiscard]] const Cell* cell_at(glm::ivec3 p) const {
    if (!covers(p) || tiles[index_of(place_of(p))].cells.empty()) {
      return nullptr;
    }
    const Tile& tile = tiles[index_of(place_of(p))];
    const Cell& cell = tile.cells[cell_at(tile, p)];
    return cell.state == Cell::State::clear ? nullptr : &cell;
  }

 private:
  int shift_ = 4;
  glm::ivec3 origin_{0};
  glm::ivec3 count_{0};
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/query/runner.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// No value in a cell is outside its range, so asking for only that band changes none.
inline void prune_exactly(Pruner& pruner, std::size_t cell, std::vector<StepId>& out) {
  pruner.prune(cell, pruner.range(cell), out);
}

struct Cube {
  glm::vec3 center{0.0f};
  float half = 0;
  float slack = 0;  ///< how far rounding may have moved it, or a point that is taken to be in it

  /// A ball of this radius holds the cube with a little to spare.
  [[nodiscard]] float radius() const { return 1.735f * half + 2 * slack; }

  [[nodiscard]] bool contains(glm::vec3 p) const {
    const glm::vec3 offset = glm::abs(p - center);
    return offset.x <= half && offset.y <= half && offset.z <= half;
  }

  [[nodiscard]] unsigned octant_of(glm::vec3 p) const {
    return unsigned{p.x >= center.x} | unsigned{p.y >= center.y} << 1U |
           unsigned{p.z >= center.z} << 2U;
  }

  [[nodiscard]] Cube part(unsigned octant) const {
    const glm::vec3 corner(octant & 1U, octant >> 1U & 1U, octant >> 2U);
    return {center + half * (corner - 0.5f), half / 2, slack};
  }
};

/// A list of this many steps is not worth shortening.
inline constexpr std::size_t short_list = 12;

enum class Purpose : std::uint8_t {
  /// Lists give the tree's values. A cell splits once the work done in it would have paid for
  /// that, so pruning never costs much more than it can save.
  values,
  /// Lists give the tree's surface, and only the right sign elsewhere. They are far shorter. A
  /// cell splits on the first visit, so a ray takes the same steps whatever came before it.
  surface,
};

struct Cell {
  StepList list;
  std::atomic<Cell*> parts{nullptr};
  /// Work to be done here before a split, in runs of the list on one pack. 0 means never.
  std::atomic<std::uint32_t> price{0};
  float slope = infinity;  ///< a Lipschitz bound of the list in the cell
  std::uint8_t depth = 0;
  std::uint8_t patience = 0;  ///< how many more splits may fail to shorten the list
};

struct Octant {
  Cell* cell;
  Cube cube;
};

/// Octrees of pruned programs, which grow where queries go. Threads may share them: a cell's parts
/// are published once and never change. All their memory is set aside at the start, and growth
/// stops when it is used up.
template <Purpose purpose>
class Octree {
 public:
  /// Each root is this many times as wide as the one before. The first fits the scene.
  static constexpr float root_growth = 4;
  static constexpr std::size_t root_count = 8;
  static constexpr std::size_t max_depth = 16;

  Octree(StepList whole, const Bounds& scene, PrunerPool& pruners)
      : whole_(whole), pruners_(pruners) {
    const glm::vec3 size = scene.size();
    float half = 0.505f * glm::max(size.x, glm::max(size.y, size.z));
    if (whole.size() <= short_list || scene.empty() || half <= 0) {
      return;
    }
    capacity_ = glm::min(whole.size() * bytes_for_each_step, limits::query_cache_bytes / 2);
    memory_.reset(
        new std::byte[capacity_]);  // not zeroed, so pages cost nothing until they are used
    const glm::vec3 offset = glm::abs(scene.center());
    for (std::size_t i = 0; i < root_count; ++i, half *= root_growth) {
      const float slack = 1e-6f * (glm::max(offset.x, glm::max(offset.y, offset.z)) + half);
      roots_[i].list = whole;
      roots_[i].price = i == 0 ? 1 : split_price;
      roots_[i].patience = full_patience + 1;
      places_[i] = {&roots_[i], {scene.center(), half, slack}};
    }
  }

  [[nodiscard]] StepList whole() const { return whole_; }

  /// Smallest first. A small program has none.
  [[nodiscard]] std::span<const Octant> roots() const {
    return std::span{places_}.first(memory_ ? root_count : 0);
  }

  /// The smallest cell that holds `p`, where `work` is about to be done. It is null beyond the
  /// roots.
  Octant locate(glm::vec3 p, std::size_t work = 1) {
    for (const Octant& root : roots()) {
      if (root.cube.contains(p)) {
        return locate(root, p, work);
      }
    }
    return {nullptr, {}};
  }

  Octant locate(Octant place, glm::vec3 p, std::size_t work) {
    while (Cell* parts = parts_of(place, work)) {
      const unsigned octant = place.cube.octant_of(p);
      place = {parts + octant, place.cube.part(octant)};
    }
    return place;
  }

  [[nodiscard]] StepList list_of(const Octant& place) const {
    return place.cell != nullptr ? place.cell->list : whole_;
  }

  /// A cell's eight parts, or null if `work` is not enough to pay for making them.
  Cell* parts_of(const Octant& place, std::size_t work) {
    Cell& cell = *place.cell;
    if (Cell* parts = cell.parts.load(std::memory_order_acquire)) {
      return parts;
    }
    // Threads may lose each other's payments, which only delays the split.
    const std::uint32_t price = cell.price.load(std::memory_order_relaxed);
    if (price > work && work > 0) {
      cell.price.store(static_cast<std::uint32_t>(price - work), std::memory_order_relaxed);
    }
    return price == 0 || price > work ? nullptr : split(place);
  }

 private:
  static constexpr std::size_t bytes_for_each_step = 8192;
  static constexpr std::uint8_t full_patience = 2;
  static constexpr std::uint32_t split_price = purpose == Purpose::values ? 32 : 1;

  [[nodiscard]] bool steep(StepList list) const {
    return std::any_of(list.begin(), list.end(), [&](StepId id) {
      return id != negate_id && pruners_.program().steps[id].kind->steep;
    });
  }

  [[gnu::noinline]] Cell* split(const Octant& place) {
    Cell& cell = *place.cell;
    std::array<glm::vec3, 8> centers{};
    for (unsigned i = 0; i < 8; ++i) {
      centers[i] = place.cube.part(i).center;
    }
    const PrunerPool::Loan kit{pruners_};
    kit->pruner.measure(cell.list, centers, place.cube.part(0).radius());

    std::array<std::size_t, 8> lengths{};
    std::array<float, 8> slopes{};
    slopes.fill(infinity);
    std::size_t total = 0;
    kit->held.reserve(8 * cell.list.size());
    for (unsigned i = 0; i < 8; ++i) {
      if constexpr (purpose == Purpose::values) {
        prune_exactly(kit->pruner, i, kit->pruned);
      } else {
        kit->pruner.prune(i, {0, 0}, kit->pruned, &kit->slopes);
        slopes[i] = steep(kit->pruned) ? glm::max(kit->slopes.back(), 1.0f) : 1;
      }
      total += lengths[i] = kit->pruned.size();
      if (lengths[i] < cell.list.size()) {
        kit->held.insert(kit->held.end(), kit->pruned.begin(), kit->pruned.end());
      }
    }

    std::byte* room = take(8 * sizeof(Cell) + kit->held.size() * sizeof(StepId), cell.depth);
    if (room == nullptr) {
      cell.price.store(0, std::memory_order_relaxed);
      return nullptr;
    }
    Cell* parts = new (room) Cell[8];
    StepId* ids = new (parts + 8) StepId[kit->held.size()];
    std::copy(kit->held.begin(), kit->held.end(), ids);

    // Cells that hold a cluster, or a varied surface, soon leave most of a list to their
    // neighbours.
    const bool fruitful = purpose == Purpose::values || total < 4 * cell.list.size();
    for (unsigned i = 0; i < 8; ++i) {
      Cell& part = parts[i];
      const bool shorter = lengths[i] < cell.list.size();
      part.list = shorter ? StepList{ids, lengths[i]} : cell.list;
      ids += shorter ? lengths[i] : 0;
      part.slope = slopes[i];
      part.depth = static_cast<std::uint8_t>(cell.depth + 1);
      part.patience = fruitful ? full_patience : static_cast<std::uint8_t>(cell.patience - 1);
      const bool last = lengths[i] <= short_list || part.patience == 0 || part.depth == max_depth ||
                        place.cube.half < 8 * place.cube.slack;
      part.price.store(last ? 0 : split_price, std::memory_order_relaxed);
    }
    Cell* first = nullptr;
    return cell.parts.compare_exchange_strong(first, parts) ? parts : first;
  }

  /// Deep cells get a smaller share, which leaves room for queries that move to a new region.
  std::byte* take(std::size_t bytes, std::size_t depth) {
    bytes = (bytes + alignof(Cell) - 1) / alignof(Cell) * alignof(Cell);
    const std::size_t limit = capacity_ - capacity_ / (2 * max_depth) * depth;
    for (std::size_t used = used_.load(); used + bytes <= limit;) {
      if (used_.compare_exchange_weak(used, used + bytes)) {
        return &memory_[used];
      }
    }
    return nullptr;
  }

  StepList whole_;
  PrunerPool& pruners_;
  std::array<Cell, root_count> roots_;
  std::array<Octant, root_count> places_{};
  std::unique_ptr<std::byte[]> memory_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::atomic<std::size_t> used_{0};
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

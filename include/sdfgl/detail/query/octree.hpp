#pragma once

#include <sdfgl/detail/query/runner.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct Cube {
  glm::vec3 center{0.0f};
  float half = 0;
  float slack = 0;  ///< how far rounding may have moved it, or a point that is taken to be in it

  /// The cube with a share to spare: the box for which its list is made.
  [[nodiscard]] Bounds box(float spare) const {
    return Bounds::around(center, glm::vec3{half + margin(spare)});
  }
  [[nodiscard]] float margin(float spare) const { return spare * half + 2 * slack; }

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

/// A list of this much work is not worth shortening.
inline constexpr std::size_t short_list = 12;

/// Steps that one run takes, with each sample and each item of an array.
inline std::uint32_t work_of(StepList list) { return static_cast<std::uint32_t>(Work{list}.steps); }

enum class Keeps : std::uint8_t {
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
  std::uint32_t work = 0;  ///< of one run of the list
  float slope = infinity;  ///< a Lipschitz bound of the list in the cell
  bool clear = false;      ///< the field is positive all over it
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
template <Keeps keeps>
class Octree final : StepStore {
 public:
  /// Each root is this many times as wide as the one before. The first fits the scene.
  static constexpr float root_growth = 4;
  static constexpr std::size_t root_count = 8;
  static constexpr std::size_t max_depth = 16;
  /// A ray steps a little way into the next cell.
  static constexpr float spare = keeps == Keeps::surface ? 0.01f : 0.001f;

  Octree(const Record& root, StepList whole, const Bounds& scene, SubdividerPool& subdividers)
      : whole_(whole), whole_work_(work_of(whole)), subdividers_(subdividers) {
    const glm::vec3 size = scene.size();
    float half = 0.505f * glm::max(size.x, glm::max(size.y, size.z));
    if (whole_work_ <= short_list || scene.empty() || half <= 0) {
      return;
    }
    const double steps = glm::max(static_cast<double>(whole_work_), 2 * root.spelt);
    capacity_ = static_cast<std::size_t>(
        glm::min(steps * bytes_for_each_step, 0.5 * limits::query_cache_bytes));
    memory_.reset(
        new std::byte[capacity_]);  // not zeroed, so pages cost nothing until they are used
    const glm::vec3 offset = glm::abs(scene.center());
    for (std::size_t i = 0; i < root_count; ++i, half *= root_growth) {
      const float slack = 1e-6f * (glm::max(offset.x, glm::max(offset.y, offset.z)) + half);
      roots_[i].list = whole;
      roots_[i].work = whole_work_;
      roots_[i].price = i == 0 ? 1 : split_price;
      roots_[i].patience = full_patience + 1;
      places_[i] = {&roots_[i], {scene.center(), half, slack}};
    }
  }

  [[nodiscard]] StepList whole() const { return whole_; }
  [[nodiscard]] std::size_t whole_work() const { return whole_work_; }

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
  static constexpr std::size_t bytes_for_each_step = 16384;
  static constexpr std::size_t long_list = 8192;
  static constexpr std::uint8_t full_patience = 2;
  static constexpr std::uint32_t split_price = keeps == Keeps::values ? 32 : 1;

  const Step* add(const Step& step, std::span<const float> numbers) override {
    std::byte* room = take(bytes_for(numbers), max_depth / 2);
    return room != nullptr ? put(room, step, numbers) : nullptr;
  }

  /// A long list must be much shorter than its parent's, as such lists soon fill the memory.
  static bool is_worth_keeping(StepList list, std::uint32_t work, const Cell& parent) {
    return list.size() > long_list
               ? work < parent.work / 3
               : !std::equal(list.begin(), list.end(), parent.list.begin(), parent.list.end());
  }

  [[gnu::noinline]] Cell* split(const Octant& place) {
    Cell& cell = *place.cell;
    const SubdividerPool::Loan kit{subdividers_};
    kit->store = this;
    const auto halves =
        kit->subdivider.split(cell.list, place.cube.center, glm::vec3{place.cube.half}, 2,
                              place.cube.part(0).margin(spare));
    std::array<std::size_t, 8> lengths{};  // 0 for a part that keeps the cell's list
    std::array<std::uint32_t, 8> works{};
    std::array<float, 8> slopes{};
    std::size_t total = 0;
    kit->held.reserve(8 * cell.list.size());
    for (unsigned i = 0; i < 8; ++i) {
      const PrunedList& pruned =
          keeps == Keeps::values ? halves.exact_list(i) : halves.list(i, {0, 0});
      slopes[i] = glm::max(pruned.slope, 1.0f);
      total += works[i] = work_of(pruned.steps);
      if (is_worth_keeping(pruned.steps, works[i], cell)) {
        lengths[i] = pruned.steps.size();
        kit->held.insert(kit->held.end(), pruned.steps.begin(), pruned.steps.end());
      } else if (pruned.steps.size() > long_list) {
        works[i] = cell.work;
        slopes[i] = cell.slope;
      }
    }

    std::byte* room = take(8 * sizeof(Cell) + kit->held.size() * sizeof(void*), cell.depth);
    if (room == nullptr) {
      cell.price.store(0, std::memory_order_relaxed);
      return nullptr;
    }
    Cell* parts = new (room) Cell[8];
    const Step** steps = new (parts + 8) const Step*[kit->held.size()];
    std::copy(kit->held.begin(), kit->held.end(), steps);
    // Cells that hold a cluster, or a varied surface, soon leave most of a list to their
    // neighbours.
    // A repetition shows no gain until its cells are about as small as its child.
    const bool loops = std::any_of(cell.list.begin(), cell.list.end(), [](const Step* step) {
      return step->loops() && step->kind->narrows;
    });
    const bool fruitful = keeps == Keeps::values || total < 4 * std::size_t{cell.work} || loops;
    for (unsigned i = 0; i < 8; ++i) {
      Cell& part = parts[i];
      part.list = lengths[i] > 0 ? StepList{steps, lengths[i]} : cell.list;
      steps += lengths[i];
      part.work = works[i];
      part.slope = slopes[i];
      part.clear = halves.range(i).low > 0;
      part.depth = static_cast<std::uint8_t>(cell.depth + 1);
      part.patience = fruitful ? full_patience : static_cast<std::uint8_t>(cell.patience - 1);
      const bool last = works[i] <= short_list || (keeps == Keeps::surface && part.clear) ||
                        part.patience == 0 || part.depth == max_depth ||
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
  std::uint32_t whole_work_;
  SubdividerPool& subdividers_;
  std::array<Cell, root_count> roots_;
  std::array<Octant, root_count> places_{};
  std::unique_ptr<std::byte[]> memory_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::atomic<std::size_t> used_{0};
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

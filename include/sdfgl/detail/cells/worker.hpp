#pragma once

// Decides what each cell of a grid holds. A crowded cell is split further, into a brick of 4 x 4 x
// 4 smaller ones.

#include <sdfgl/detail/cells/encoder.hpp>
#include <sdfgl/detail/prune/subdivider.hpp>

#include <atomic>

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

/// What bricks may still take. Crowded cells stay whole once either runs out, if the shader can run
/// them.
struct BrickBudget {
  std::atomic<std::ptrdiff_t> bytes;
  std::atomic<std::ptrdiff_t> steps;

  [[nodiscard]] bool spent() const { return bytes <= 0 || steps <= 0; }
};

struct BuildSettings {
  StepList whole;
  StackDepth depth;
  const Grid& grid;
  Interval band;
  std::span<const GateTarget> instances;
  BrickBudget& for_bricks;
  std::size_t max_steps;  ///< in all of a worker's programs
  std::size_t max_items;  ///< of one array
};

/// One thread's share of a build.
class CellWorker {
 public:
  std::vector<Brick> bricks;  ///< each after the bricks inside it
  Bounds spelt_out;           ///< around the cells that hold an instance's own steps
  Failure failure;            ///< once it has failed, it finds every cell empty

  explicit CellWorker(const BuildSettings& settings)
      : settings_(settings), subdivider_(settings.depth, Purpose::shader, store_) {}
  CellWorker(const CellWorker&) = delete;
  CellWorker& operator=(const CellWorker&) = delete;

  [[nodiscard]] std::size_t program_count() const { return starts_.size() - 1; }
  [[nodiscard]] StepList steps(std::size_t number) const { return part_of(steps_, number); }
  [[nodiscard]] std::span<const StepBounds> bounds(std::size_t number) const {
    return part_of(bounds_, number);
  }

  /// Cubes of `side`, each with the little by which the shader may stray out of it.
  Subdivider::Split split(StepList list, std::span<const glm::vec3> centers, float side) {
    return subdivider_.split(list, centers, glm::vec3{0.5f * side + margin()});
  }

  [[nodiscard]] bool is_empty(const Subdivider::Split& parts, std::size_t part) const {
    return parts.range(part).low > settings_.band.high;
  }

  /// The content of one part, of side `side`. It recurses through the levels of bricks only.
  CellContent content(const Subdivider::Split& parts, std::size_t part, float side, int level = 0) {
    const PrunedList* list =
        failure || is_empty(parts, part) ? nullptr : parts.finished_list(part, settings_.band);
    if (list == nullptr) {
      return {};
    }
    const glm::vec3 center = parts.center(part);
    const bool has_instances = !settings_.instances.empty() && has_stand_in(list->steps);
    const bool may_split =
        level < max_brick_levels && side < Grid::everywhere().cell_size &&
        (!settings_.for_bricks.spent() || list->steps.size() > limits::cell_steps);
    const bool entangled =
        has_instances && !gates_.split(list->steps, list->bounds, settings_.instances);
    if (entangled &&
        !(may_split && level + 2 < max_brick_levels && has_smaller(list->steps, 6 * side, true))) {
      spelt_out = spelt_out.merged(Bounds::around(center, glm::vec3{0.5f * side}));
      const std::vector<const Step*> all = with_instances(list->steps);
      return content(split(all, {&center, 1}, side), 0, side, level);
    }

    const float shapes = Work{list->steps}.shapes;
    const bool crowded =
        shapes > crowd && parts.range(part).high >= 0 &&
        ((level == 0 && has_many(list->steps)) || has_smaller(list->steps, side / 0.7f));
    if (entangled || (may_split && crowded)) {
      const auto inner =
          subdivider_.split(list->steps, center, glm::vec3{0.5f * side}, 4, margin());
      if (entangled || splitting_pays(inner, shapes)) {
        return brick(inner, side, level);
      }
    }
    list = list->has_lines ? parts.finished_list(part, settings_.band, Lines::apply) : list;
    return list != nullptr ? keep(*list, center) : CellContent{};
  }

 private:
  template <class T>
  [[nodiscard]] std::span<const T> part_of(const std::vector<T>& all, std::size_t number) const {
    return std::span{all}.subspan(starts_[number], starts_[number + 1] - starts_[number]);
  }

  [[nodiscard]] float margin() const { return 4e-4f * settings_.grid.cell_size; }

  /// Smaller cells part shapes only while they are not much smaller than the shapes.
  static bool has_smaller(StepList list, float size, bool of_instances = false) {
    float outer = 1;
    return std::any_of(list.begin(), list.end(), [&](const Step* step) {
      outer = step->opens() ? step->stretch : outer;
      if (step->action != Action::leaf || (of_instances && !is_stand_in(*step))) {
        return false;
      }
      const Record& shape = *step->record;
      const glm::vec3 sides = shape.extent({}, 0).box.size();
      const float middle =
          glm::max(glm::min(sides.x, sides.y), glm::min(glm::max(sides.x, sides.y), sides.z));
      // An array's items share its size.
      return middle < size * step->stretch * outer * static_cast<float>(shape.spelt);
    });
  }

  /// Whether smaller cells may hold fewer items or copies.
  static bool has_many(StepList list) {
    return std::any_of(list.begin(), list.end(), [](const Step* step) {
      return step->action == Action::leaf ? step->work > 1 : step->loops() && step->kind->narrows;
    });
  }

  /// True if the smaller cells are nearly all empty, or a sample of them has much shorter programs.
  bool splitting_pays(const Subdivider::Split& parts, float shapes) {
    std::size_t occupied = 0;
    float sampled = 0;
    float total = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (!is_empty(parts, i) && occupied++ % 5 == 0) {
        const PrunedList* list = parts.finished_list(i, settings_.band);
        total += list != nullptr ? Work{list->steps}.shapes : 0;
        ++sampled;
      }
    }
    return (occupied <= 8 && shapes > 4 * crowd) || total <= 0.7f * sampled * shapes;
  }

  CellContent brick(const Subdivider::Split& parts, float side, int level) {
    Brick made;
    const std::size_t steps_before = steps_.size();
    for (std::size_t i = 0; i < made.size(); ++i) {
      made[i] = content(parts, i, 0.25f * side, level + 1);
    }
    if (std::all_of(made.begin(), made.end(),
                    [&](CellContent each) { return each.bits == made[0].bits; }) &&
        !made[0].is_brick()) {
      return made[0];
    }
    settings_.for_bricks.bytes -= std::ptrdiff_t{sizeof(Brick)};
    if (level == 0) {
      settings_.for_bricks.steps -= static_cast<std::ptrdiff_t>(steps_.size() - steps_before);
    }
    bricks.push_back(made);
    return {static_cast<std::uint32_t>(bricks.size()) | CellContent::brick_flag};
  }

  /// `list` with each instance's steps in place of its stand-in.
  std::vector<const Step*> with_instances(StepList list) {
    std::vector<const Step*> all;
    for (const Step* step : list) {
      if (is_stand_in(*step)) {
        const std::vector<const Step*>& own = settings_.instances[slot_of(*step)].list;
        all.push_back(store_.add_place(step->matrix()));
        all.insert(all.end(), own.begin(), own.end());
      }
      all.push_back(is_stand_in(*step) ? &unplace_step : step);
    }
    return all;
  }

  /// Up to the next of eight steps an octave, so that neighbouring cells can share instructions.
  static float rounded_up(float x) {
    const auto bits = std::bit_cast<std::uint32_t>(0.9999f * x);
    return x > 0 && x < far_away ? std::bit_cast<float>((bits + 0xfffffU) & ~0xfffffU) : x;
  }

  CellContent keep(const PrunedList& list, glm::vec3 center) {
    const std::size_t first = steps_.size();
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < list.steps.size(); ++i) {
      const StepBounds& own = list.bounds[i];
      steps_.push_back(list.steps[i]);
      bounds_.push_back(own == StepBounds{}
                            ? own
                            : StepBounds{rounded_up(own.slope), rounded_up(own.curvature),
                                         rounded_up(own.level), own.whole});
      const float sum = bounds_.back().slope + glm::min(bounds_.back().curvature, 1e6f);
      hash = hash_address(hash + std::bit_cast<std::uint32_t>(sum), list.steps[i]);
    }
    const auto same = [&](std::uint32_t number) {
      const StepList known = steps(number - 1);
      return known.size() == list.steps.size() &&
             std::equal(known.begin(), known.end(), &steps_[first]) &&
             std::equal(&bounds_[first], bounds_.data() + bounds_.size(),
                        bounds(number - 1).begin());
    };
    const std::uint32_t number = known_.find_or_add(hash, same, [&] {
      starts_.push_back(steps_.size());
      check_size_of(list.steps, center);
      return static_cast<std::uint32_t>(program_count());
    });
    steps_.resize(starts_.back());
    bounds_.resize(starts_.back());
    return {number};
  }

  void check_size_of(StepList list, glm::vec3 where) {
    failure.out_of_room = steps_.size() > settings_.max_steps ||
                          std::any_of(list.begin(), list.end(), [&](const Step* step) {
                            return step->work > static_cast<float>(settings_.max_items);
                          });
    const auto nodes = list.size() <= limits::cell_steps
                           ? 0
                           : std::count_if(list.begin(), list.end(), [](const Step* step) {
                               return step->kind != nullptr && !step->kind->linear;
                             });
    if (static_cast<std::size_t>(nodes) > limits::cell_steps) {
      failure = {false, concat({nodes, " nodes matter near (", where.x, ", ", where.y, ", ",
                                where.z, "), over the limit of ", limits::cell_steps,
                                " for one place; too many shapes coincide, are unbounded, or are "
                                "blended too widely"})};
    }
  }

  static constexpr float crowd = 4;  ///< shapes

  BuildSettings settings_;
  SharingStore store_;
  Subdivider subdivider_;
  GateSplitter gates_;
  HashTable known_;
  std::vector<const Step*> steps_;
  std::vector<StepBounds> bounds_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

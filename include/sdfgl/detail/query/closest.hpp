#pragma once

// The nearest point of the surface. Newton's method finds it at once on an exact field. On any
// other, ranges rule out the space that is nearer than the best point so far, in ever smaller
// boxes, and the method starts again from those that they cannot.

#include <sdfgl/detail/query/corners.hpp>
#include <sdfgl/detail/query/octree.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct ClosestMemory {
  struct Box {
    glm::vec3 center;
    double gap;                  ///< from the target
    std::uint32_t first, count;  ///< its list, which is empty once it is ruled out
  };
  struct Level {
    std::vector<Box> boxes;
    std::vector<const Step*> steps;
  };
  Level now, next;
};

template <class Walk>
class ClosestSearch {
 public:
  ClosestSearch(const Walk& walk, const Survey& survey, SubdividerPool& pool)
      : walk_(walk), survey_(survey), kit_(pool) {}

  std::optional<Foot> run(StepList whole, const std::optional<Foot>& first) {
    best_ = first;
    begin(whole);
    const std::vector<Box>& boxes = memory_->now.boxes;
    for (int level = 0; level < 32 && !boxes.empty(); ++level) {
      halve();
      // A few boxes cost little, so those go on to a finer size.
      const bool last = is_finer(boxes.size() > 64 ? 48 : 2048) || boxes.size() > most_boxes;
      if (last) {
        start_from(boxes.size());
        break;
      }
      if (!best_ || level % 3 == 2) {
        start_from(best_ ? 8 : 64);
      }
      if (met_sheet_ && is_finer(12)) {
        drop_sheets();
      }
    }
    return best_;
  }

 private:
  using Box = ClosestMemory::Box;
  using Level = ClosestMemory::Level;

  static constexpr std::size_t most_boxes = 8192;

  /// No point that is less near than this is worth finding.
  [[nodiscard]] double limit() const {
    return best_ ? best_->distance - walk_.rounding_at(best_->point) / 2 : double{infinity};
  }

  /// Whether boxes are under one part in `parts` of both the best distance and the scene.
  [[nodiscard]] bool is_finer(float parts) const {
    return best_ && double{parts * half_.x} < best_->distance &&
           (parts * half_.x < survey_.size || survey_.size == 0);
  }

  /// Makes one box around all that may be nearest.
  void begin(StepList whole) {
    const float bounded =
        survey_.detailed.empty() ? 0 : glm::distance(survey_.detailed.center(), walk_.target);
    const float radius = best_ ? static_cast<float>(best_->distance)
                               : 2 * (bounded + survey_.size) + 16 * glm::abs(walk_.value);
    const Bounds space = Bounds::around(walk_.target, glm::vec3{radius})
                             .intersected(survey_.solid.grown(1e-3f * survey_.size));
    Level& now = memory_->now;
    now.boxes.clear();
    if (space.empty()) {
      return;
    }
    const glm::vec3 sides = space.size();
    half_ = glm::vec3{0.52f * glm::max(sides.x, glm::max(sides.y, sides.z))};
    half_.z = walk_.root.dimension == 2 ? 0 : half_.z;
    // Off centre, the boxes' middles avoid a part's planes of symmetry.
    const glm::vec3 center = space.center() + half_ * glm::vec3{0.013f, 0.023f, -0.017f};
    now.steps.assign(whole.begin(), whole.end());
    now.boxes.push_back({center, 0, 0, static_cast<std::uint32_t>(whole.size())});
  }

  [[nodiscard]] StepList list_of(const Box& box) const {
    return {memory_->now.steps.data() + box.first, box.count};
  }

  /// Replaces the boxes by those of their halves that may hold a nearer point, nearest first.
  void halve() {
    Level& next = memory_->next;
    next.boxes.clear();
    next.steps.clear();
    const double nearer = limit();
    for (const Box& box : memory_->now.boxes) {
      if (box.count == 0 || box.gap >= nearer || is_remote(list_of(box))) {
        continue;
      }
      const auto parts = kit_->subdivider.split(list_of(box), box.center, half_, 2);
      for (std::size_t i = 0; i < (half_.z > 0 ? 8 : 4); ++i) {
        const glm::dvec3 offset = glm::dvec3{parts.center(i)} - glm::dvec3{walk_.target};
        const double gap = glm::length(glm::max(glm::abs(offset) - 0.5 * glm::dvec3{half_}, 0.0));
        if (gap < nearer && parts.range(i).low <= 0 && parts.range(i).high >= 0) {
          const std::vector<const Step*>& list = parts.list(i, {0, 0}).steps;
          next.boxes.push_back({parts.center(i), gap, static_cast<std::uint32_t>(next.steps.size()),
                                static_cast<std::uint32_t>(list.size())});
          next.steps.insert(next.steps.end(), list.begin(), list.end());
        }
      }
    }
    std::sort(next.boxes.begin(), next.boxes.end(),
              [](const Box& a, const Box& b) { return a.gap < b.gap; });
    half_ *= 0.5f;
    std::swap(memory_->now, next);
  }

  /// A box's list is a field of its own, whose value at the target is the least distance to any of
  /// the box's surface. On the face of one exact shape, that rules the box out at once.
  [[nodiscard]] bool is_remote(StepList list) const {
    // A narrowed array has the right sign only within its box.
    const auto is_local = [](const Step* step) {
      return step->kind != nullptr && (step->kind->steep || step->kind->has(Stage::accumulate));
    };
    return best_ && list.size() <= short_list && std::none_of(list.begin(), list.end(), is_local) &&
           std::abs(walk_.run(list, walk_.target)) >= limit();
  }

  /// Projects about `count` of the boxes' centres, spread over all of them.
  void start_from(std::size_t count) {
    const std::vector<Box>& boxes = memory_->now.boxes;
    for (std::size_t i = 0; i < boxes.size() && boxes[i].gap < limit();
         i += 1 + (boxes.size() - 1) / count) {
      met_sheet_ = finds_sheet(boxes[i]) || met_sheet_;
    }
  }

  /// No range rules out a sheet. But two convex shapes that coincide leave nothing small that the
  /// boxes around them would miss, unless it is about as far as the best.
  void drop_sheets() {
    const double across = 2 * glm::length(half_);
    for (Box& box : memory_->now.boxes) {
      if (box.gap + across < limit() && is_convex_pair(list_of(box)) && finds_sheet(box)) {
        box.count = 0;
      }
    }
  }

  /// Goes from a box's centre to the surface, and keeps any nearer point that this leads to.
  /// Returns whether it came to a sheet, a seam or nothing instead.
  bool finds_sheet(const Box& box) {
    const float radius = glm::length(half_);
    std::optional<Foot> foot = walk_.project(box.center, best_ ? 2 * radius : infinity);
    if (!foot) {
      return true;
    }
    if (!may_lead_nearer(*foot, radius) || leads_to_best(*foot, radius)) {
      return false;
    }
    if (!walk_.confirm(*foot)) {
      return true;
    }
    const Foot settled = settle(walk_, *foot, limit());
    best_ = !best_ || settled.distance < best_->distance ? settled : best_;
    return false;
  }

  /// Whether the tangent plane comes near enough to the target, within `radius` of the foot.
  [[nodiscard]] bool may_lead_nearer(const Foot& foot, float radius) const {
    const double aside = glm::length(walk_.way_from(foot));
    const double left = glm::max(aside - double{radius}, 0.0);
    return foot.distance * foot.distance - aside * aside + left * left < limit() * limit();
  }

  /// Whether a foot is beside the best one on a smooth face, where each is as far below the other's
  /// tangent plane.
  [[nodiscard]] bool leads_to_best(const Foot& foot, float radius) const {
    if (!best_ || foot.distance < limit() || !walk_.is_below(*best_)) {
      return false;
    }
    const glm::vec3 chord = foot.point - best_->point;
    return glm::length(chord) < 3 * radius && glm::dot(foot.normal, best_->normal) > 0.5f &&
           glm::abs(glm::dot(chord, foot.normal + best_->normal)) <= 0.05f * glm::length(chord);
  }

  static bool is_convex_pair(StepList list) {
    int shapes = 0;
    for (const Step* step : list) {
      if (step->action == Action::leaf) {
        shapes += step->kind->convex && !step->kind->has(Stage::accumulate) ? 1 : 3;
      }
      shapes += step->loops() ? 3 : 0;
    }
    return shapes == 2;
  }

  const Walk& walk_;
  const Survey& survey_;
  SubdividerPool::Loan kit_;
  ThreadSpare<ClosestMemory> memory_;
  std::optional<Foot> best_;
  glm::vec3 half_{0.0f};  ///< of each box
  bool met_sheet_ = false;
};

template <class Walk>
std::optional<glm::vec3> find_closest(const Walk& walk, const Survey& survey, StepList whole,
                                      SubdividerPool& pool) {
  const float size = glm::length(walk.target) + glm::abs(walk.value);
  if (!is_finite(size) || size >= far_away / 2 || survey.solid.empty()) {
    return {};
  }
  std::optional<Foot> best = walk.project(walk.target);
  // A centre has no gradient, and at a saddle it leads nowhere. Try from beside it.
  if (!best) {
    best = walk.project(walk.target + glm::abs(walk.value) * glm::vec3{0.02f, 0.01f, 0.03f});
  }
  if (best && !walk.confirm(*best)) {
    best.reset();
  }
  // No surface is nearer than the field says.
  const auto is_nearest = [&] {
    return best && best->distance <= double{glm::abs(walk.value) / survey.slope + 1e-6f * size};
  };
  if (best && !is_nearest()) {
    best = settle(walk, *best, double{infinity});
  }
  if (!is_nearest()) {
    best = ClosestSearch<Walk>{walk, survey, pool}.run(whole, best);
  }
  return best ? std::optional{best->point} : std::nullopt;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

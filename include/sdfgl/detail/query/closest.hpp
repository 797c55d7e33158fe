#pragma once

// The nearest point of the surface. Newton's method finds it at once on an exact field. On any
// other, ranges rule out the space that is nearer than the best point so far, in ever smaller
// boxes, and the method starts again from those that they cannot.

#include <sdfgl/detail/query/octree.hpp>
#include <sdfgl/detail/query/surface_walk.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct ClosestMemory {
  struct Box {
    glm::vec3 center;
    float gap;                   ///< from the target
    std::uint32_t first, count;  ///< its list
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
    const float bounded =
        survey_.detailed.empty() ? 0 : glm::distance(survey_.detailed.center(), walk_.target);
    const float radius =
        best_ ? best_->distance : 2 * (bounded + survey_.size) + 16 * glm::abs(walk_.value);
    const Bounds space = Bounds::around(walk_.target, glm::vec3{radius})
                             .intersected(survey_.solid.grown(1e-3f * survey_.size));
    if (space.empty()) {
      return best_;
    }
    const glm::vec3 sides = space.size();
    half_ = glm::vec3{0.5f * glm::max(sides.x, glm::max(sides.y, sides.z))};
    half_.z = walk_.root.dimension == 2 ? 0 : half_.z;
    Level& now = memory_->now;
    now.steps.assign(whole.begin(), whole.end());
    now.boxes.assign(1, {space.center(), 0, 0, static_cast<std::uint32_t>(whole.size())});

    // Newton's method finds each nearer place from boxes of this share of the distance.
    constexpr float fine = 1.0f / 48;
    constexpr std::size_t most_boxes = 8192;
    for (int level = 0; level < 24 && !now.boxes.empty(); ++level) {
      halve();
      const bool last =
          (best_ && half_.x < fine * best_->distance) || now.boxes.size() > most_boxes;
      if (last || !best_ || level % 3 == 2) {
        start_from(last ? now.boxes.size() : 16);
      }
      if (last) {
        break;
      }
    }
    return best_;
  }

 private:
  using Box = ClosestMemory::Box;
  using Level = ClosestMemory::Level;

  [[nodiscard]] float limit() const { return best_ ? best_->distance : infinity; }

  /// Replaces the boxes by those of their halves that may hold a nearer point, nearest first.
  void halve() {
    Level& now = memory_->now;
    Level& next = memory_->next;
    next.boxes.clear();
    next.steps.clear();
    for (const Box& box : now.boxes) {
      if (box.gap >= limit()) {
        break;
      }
      const auto parts =
          kit_->subdivider.split({&now.steps[box.first], box.count}, box.center, half_, 2);
      for (std::size_t i = 0; i < (half_.z > 0 ? 8 : 4); ++i) {
        const float gap =
            glm::length(glm::max(glm::abs(parts.center(i) - walk_.target) - 0.5f * half_, 0.0f));
        if (gap < limit() && parts.range(i).low <= 0 && parts.range(i).high >= 0) {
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
    std::swap(now, next);
  }

  /// Projects about `count` of the boxes' centres, spread over all of them.
  void start_from(std::size_t count) {
    const std::vector<Box>& boxes = memory_->now.boxes;
    for (std::size_t i = 0; i < boxes.size() && boxes[i].gap < limit();
         i += 1 + (boxes.size() - 1) / count) {
      const std::optional<Foot> foot = walk_.project(boxes[i].center);
      // One that is a little further may still slide to a nearer place, unless that is the best's.
      const float radius = glm::length(half_);
      const bool elsewhere = foot && best_ && glm::distance(foot->point, best_->point) > 8 * radius;
      if (foot && foot->distance < limit() + (elsewhere ? radius / 16 : 0)) {
        const Foot slid = walk_.slide(*foot);
        best_ = slid.distance < limit() ? slid : best_;
      }
    }
  }

  const Walk& walk_;
  const Survey& survey_;
  SubdividerPool::Loan kit_;
  ThreadSpare<ClosestMemory> memory_;
  std::optional<Foot> best_;
  glm::vec3 half_{0.0f};  ///< of each box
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
  best = best ? walk.slide(*best) : best;
  // No surface is nearer than the field says.
  if (!best || best->distance > glm::abs(walk.value) / survey.slope + 4e-6f * size) {
    best = ClosestSearch<Walk>{walk, survey, pool}.run(whole, best);
  }
  return best ? std::optional{best->point} : std::nullopt;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

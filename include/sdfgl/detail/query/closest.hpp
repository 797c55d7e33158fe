#pragma once

#include <sdfgl/core/number.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <concepts>
#include <optional>

namespace sdfgl::detail {

/// Finds a point of the surface that is nearer to a target than any around it. `Field` gives
/// (gradient, value) at a point.
template <std::invocable<glm::vec3> Field>
class ClosestSearch {
 public:
  ClosestSearch(const Field& field, glm::vec3 target) : field_(field), target_(target) {}

  /// `scale` is a length typical of the scene.
  std::optional<glm::vec3> run(float scale) {
    const float value = field_(target_).w;
    const float size = glm::length(target_) + glm::abs(value);
    if (!is_finite(size) || size >= far_away / 2) {
      return {};
    }
    tolerance_ = 1e-6f * size;
    loosest_ = 1e-5f * (size + scale);
    std::optional<Foot> best = project(target_);
    // A centre has no gradient, and at a saddle it leads nowhere. Try from beside it.
    for (int i = 0; !best && i < 6; ++i) {
      glm::vec3 aside{0.1f, 0.2f, 0.3f};
      aside[i / 2] = i % 2 == 0 ? 1.0f : -1.0f;
      best = project(target_ + glm::abs(value) * aside);
    }
    if (!best) {
      return {};
    }
    // An exact field is done already. For any other, slide along the surface while that helps.
    float share = 1;
    for (int round = 0; round < 64; ++round) {
      const glm::vec3 gap = target_ - best->point;
      const glm::vec3 slide = share * (gap - best->normal * glm::dot(gap, best->normal));
      if (glm::length(slide) <= 100 * tolerance_) {
        break;
      }
      const std::optional<Foot> next = project(best->point + slide);
      if (next && glm::distance(next->point, target_) < glm::length(gap) - tolerance_ / 8) {
        best = next;
      } else {
        share /= 2;
      }
    }
    return best->point;
  }

 private:
  struct Foot {
    glm::vec3 point, normal;
  };

  /// Newton's method. Rounding in a large scene may keep it from the tolerance, but not by much.
  [[nodiscard]] std::optional<Foot> project(glm::vec3 p) const {
    std::optional<Foot> best;
    float least = loosest_;
    for (int round = 0; round < 64; ++round) {
      const glm::vec4 sample = field_(p);
      const float slope = glm::length(glm::vec3{sample});
      if (!is_finite(slope + sample.w) || slope < 1e-12f) {
        return sample.w == 0 ? Foot{p, glm::vec3{0.0f}} : best;
      }
      const glm::vec3 normal = glm::vec3{sample} / slope;
      const float step = sample.w / slope;
      if (glm::abs(step) <= least) {
        least = glm::abs(step);
        best = Foot{p, normal};
      }
      if (best && least <= tolerance_) {
        break;
      }
      p -= step * normal;
    }
    return best;
  }

  const Field& field_;
  glm::vec3 target_;
  float tolerance_ = 0, loosest_ = 0;
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/detail/query/march.hpp>

#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A point of the surface.
struct Foot {
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< toward the target's side
  float distance = 0;      ///< from the target
};

/// Finds points of the surface that are nearer to a target than any around them. `Field` gives
/// (gradient, value) at a point, and `List` the steps that hold there.
template <std::invocable<glm::vec3> Field, std::invocable<glm::vec3> List>
class SurfaceWalk {
 public:
  const Record& root;
  const glm::vec3 target;
  const Field& field;
  const float value;  ///< at the target
  bool inside = false;

  SurfaceWalk(const Record& tree, const Survey& survey, const Field& duals, const List& list,
              LineRunner& runner, glm::vec3 from)
      : root(tree), target(from), field(duals), value(field(from).w), list_(list), runner_(runner) {
    const float size = glm::length(target) + glm::abs(value);
    tolerance_ = 1e-6f * size;
    loosest_ = 1e-5f * (size + survey.size);
    inside = is_finite(size) &&
             is_inside([&](const glm::dvec3& p) { return exact(p); }, target, gap_at(root, target));
  }

  /// Newton's method. Rounding in a large scene may keep it from the tolerance, but not by much.
  [[nodiscard]] std::optional<Foot> project(glm::vec3 p) const {
    std::optional<Foot> best;
    float best_slope = 1;
    float least = loosest_;
    for (int round = 0, stalled = 0; round < 64 && stalled < 3; ++round) {
      const glm::vec4 sample = field(p);
      const float slope = glm::length(glm::vec3{sample});
      if (!is_finite(slope + sample.w) || slope < 1e-12f) {
        best = sample.w == 0 ? Foot{p, glm::vec3{0.0f}, glm::distance(p, target)} : best;
        break;
      }
      const glm::vec3 normal = glm::vec3{sample} / slope;
      const float step = sample.w / slope;
      if (glm::abs(step) < least) {
        least = glm::abs(step);
        best = Foot{p, inside ? -normal : normal, glm::distance(p, target)};
        best_slope = slope;
      } else {
        stalled += best ? 1 : 0;
      }
      if (best && least <= glm::min(tolerance_, gap_at(root, p) / 8)) {
        break;
      }
      p -= step * normal;
    }
    return best && is_real(*best, best_slope) ? best : std::nullopt;
  }

  /// Slides along the surface, and along any edge that it comes to, while that helps.
  [[nodiscard]] Foot slide(Foot best) const {
    std::optional<glm::vec3> wall;
    float share = 1;
    for (int round = 0; round < 256; ++round) {
      const glm::vec3 gap = target - best.point;
      const glm::vec3 edge =
          wall ? glm::normalize(glm::cross(best.normal, *wall)) : glm::vec3{0.0f};
      const glm::vec3 way =
          wall ? edge * glm::dot(gap, edge) : gap - best.normal * glm::dot(gap, best.normal);
      const float small = 4 * tolerance_ + gap_at(root, best.point);
      if (!wall && glm::length(way) <= 25 * small) {
        break;  // straight below the target, as on any exact field
      }
      if (share * glm::length(way) <= small) {
        if (wall || !(wall = wall_at(best, glm::normalize(way), small))) {
          break;
        }
        share = 1;
        continue;
      }
      const std::optional<Foot> next = project(best.point + share * way);
      if (next && next->distance < best.distance - tolerance_ / 8) {
        best = *next;
        share = wall ? 1 : share;
        wall.reset();
      } else {
        share /= 2;
      }
    }
    return best;
  }

 private:
  [[nodiscard]] double exact(const glm::dvec3& p, double gap = 0) const {
    return runner_.run(list_(glm::vec3{p}), {.point = p, .gap = gap}).value;
  }

  /// Whether the field changes sign there, or else a shape of no thickness lies there.
  [[nodiscard]] bool is_real(const Foot& foot, float slope) const {
    if (!inside && !root.carves) {
      return true;
    }
    const double gap = gap_at(root, foot.point);
    const glm::dvec3 p = foot.point;
    const double here = exact(p);
    const glm::dvec3 behind = p - glm::dvec3{foot.normal} * ((2 * gap + std::abs(here)) / slope);
    return inside ? exact(behind) > gap / 2
                  : exact(behind) < -gap / 2 || exact(p, gap) - here < gap / 16;
  }

  /// The normal of the face that stops a slide from `foot` along `way`.
  [[nodiscard]] std::optional<glm::vec3> wall_at(const Foot& foot, glm::vec3 way,
                                                 float step) const {
    const glm::vec3 gradient{field(foot.point + 2 * step * way - 8 * step * foot.normal)};
    const float across = glm::length(glm::cross(gradient, foot.normal));
    return across > 0.05f * glm::length(gradient) ? std::optional{gradient} : std::nullopt;
  }

  const List& list_;
  LineRunner& runner_;
  float tolerance_ = 0, loosest_ = 0;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/query/march.hpp>

#include <array>
#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The corners of a tetrahedron that lines up with no likely seam. Each is about 10 long.
inline std::array<glm::dvec3, 4> askew_ways() {
  return {{{7, 5, 3}, {-3, 7, -5}, {4, -6, -7}, {-7, -5, 6}}};
}

/// A point of the surface.
struct Foot {
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< toward the target's side
  double distance = 0;     ///< from the target
};

/// What the field at a point says of the surface, if that is flat.
struct Tangent {
  glm::vec3 normal{0.0f};  ///< toward the target's side, or zero if there is no gradient
  double height = 0;       ///< of the point, along that
};

/// Finds points of the surface, and moves them toward a target. `Field` gives (gradient, value) at
/// a point, and `List` the steps that hold there.
template <std::invocable<glm::vec3> Field, std::invocable<glm::vec3> List>
class SurfaceWalk {
 public:
  const Record& root;
  const glm::vec3 target;
  const float value;  ///< at the target

  SurfaceWalk(const Record& tree, const Survey& survey, const Field& field, const List& list,
              LineRunner& runner, glm::vec3 from)
      : root(tree),
        target(from),
        value(field(from).w),
        field_(field),
        list_(list),
        runner_(runner) {
    const float size = glm::length(target) + glm::abs(value);
    tolerance_ = 1e-6f * size;
    loosest_ = 1e-6f * (2 * size + survey.size + root.radii.widest);
    const double gap = gap_at(root, target);
    const auto exact = [&](const glm::dvec3& p) { return run(list_(glm::vec3{p}), p); };
    inside_ = std::abs(double{value}) > 4 * gap ? value < 0
                                                : is_finite(size) && is_inside(exact, target, gap);
  }

  /// The least distance near `p` that is sure to be more than rounding.
  [[nodiscard]] double rounding_at(glm::vec3 p) const { return gap_at(root, p) + tolerance_ / 64; }

  [[nodiscard]] Foot foot_at(const glm::dvec3& p, glm::vec3 normal) const {
    const glm::vec3 point{p};
    return {point, normal, glm::distance(glm::dvec3{point}, glm::dvec3{target})};
  }

  [[nodiscard]] Tangent tangent_at(const glm::dvec3& p) const {
    const glm::vec4 sample = (inside_ ? -1.0f : 1.0f) * field_(glm::vec3{p});
    const float slope = glm::length(glm::vec3{sample});
    return slope > 1e-12f ? Tangent{glm::vec3{sample} / slope, sample.w / slope}
                          : Tangent{glm::vec3{0.0f}, sample.w};
  }

  /// A list's value in double precision.
  [[nodiscard]] double run(StepList list, const glm::dvec3& p, double gap = 0) const {
    return runner_.run(list, {.point = p, .gap = gap}).value;
  }

  /// Newton's method, which may end on a sheet or a seam; see `confirm`. Rounding in a large scene
  /// may keep it from the tolerance, but not by much. It gives up if the surface seems further
  /// than `within`.
  [[nodiscard]] std::optional<Foot> project(glm::vec3 p, float within = infinity) const {
    std::optional<Foot> best;
    double least = infinity;
    for (int round = 0, stalled = 0; round < 64 && stalled < 6; ++round) {
      const Tangent seen = tangent_at(p);
      if (!is_finite(seen.height) || seen.normal == glm::vec3{0.0f}) {
        return seen.height == 0 ? foot_at(p, seen.normal) : best;
      }
      if (std::abs(seen.height) > double{within}) {
        break;
      }
      // Where the field dips without reaching zero, it only goes to and fro.
      stalled += std::abs(seen.height) < 0.99 * least ? 0 : 1;
      if (std::abs(seen.height) < least) {
        least = std::abs(seen.height);
        best = least < double{loosest_} ? foot_at(p, seen.normal) : best;
      }
      if (best && least <= double{glm::min(tolerance_, gap_at(root, p) / 8)}) {
        break;
      }
      p -= static_cast<float>(seen.height) * seen.normal;
    }
    return best;
  }

  /// Whether the target's side really is in front of a foot, as it is not at a seam.
  [[nodiscard]] bool is_open(const Foot& foot) const {
    return tangent_at(foot.point + static_cast<float>(rounding_at(foot.point)) * foot.normal)
               .height > 0;
  }

  /// Whether the far side lies right beside a foot, or else a shape of no thickness lies there. A
  /// sheet may have given the foot its normal, which this puts right.
  [[nodiscard]] bool confirm(Foot& foot) const {
    if (!inside_ && !root.carves) {
      return true;
    }
    const glm::dvec3 p = foot.point;
    const double gap = rounding_at(foot.point);
    const glm::dvec3 ahead = 2 * gap * glm::dvec3{foot.normal};
    double lowest = infinity;
    const auto is_beyond = [&](const glm::dvec3& offset) {
      const Tangent seen = tangent_at(p + offset);
      const bool beyond = seen.height < -gap / 4;
      foot.normal = beyond && glm::dot(seen.normal, foot.normal) < 0.5f ? seen.normal : foot.normal;
      lowest = glm::min(lowest, seen.height);
      return beyond;
    };
    if (is_beyond(-ahead) || is_beyond(ahead)) {
      return true;
    }
    // On an edge, or where a seam meets the surface, those ways lie along another zero.
    for (const glm::dvec3& way : askew_ways()) {
      if (lowest < gap && is_beyond(gap / 6 * way - ahead)) {
        return true;
      }
    }
    const StepList list = list_(foot.point);
    const double widened = inside_ ? gap : run(list, p, gap);
    return widened < gap / 3 && widened - run(list, p) < gap / 16;
  }

  /// Moves a foot over a smooth face while that helps. Returns whether it ends straight below the
  /// target, as it starts on any exact field; if not, an edge is likely in the way.
  bool slide(Foot& best) const {
    float share = 1;
    for (int round = 0, failures = 0; round < 64 && failures < 2; ++round) {
      const glm::vec3 way = way_from(best);
      if (is_below(best, 1e-4)) {
        return true;
      }
      std::optional<Foot> next = project(best.point + share * way);
      // How fast the way shrinks shows how far the best step would have gone.
      const float shrunk = next ? 1 - glm::dot(way_from(*next), way) / glm::dot(way, way) : 4;
      if (next && next->distance < best.distance && confirm(*next)) {
        best = *next;
        share /= glm::clamp(shrunk, 0.25f, 4.0f);
        failures = 0;
      } else {
        share /= glm::clamp(shrunk, 2.0f, 16.0f);
        ++failures;
      }
    }
    return is_below(best);
  }

  [[nodiscard]] bool faces_target(const Foot& foot) const {
    return double{glm::dot(foot.normal, target - foot.point)} >= -rounding_at(foot.point);
  }

  /// By default, to within the least angle that changes the distance as a float.
  [[nodiscard]] bool is_below(const Foot& foot, double angle = 2e-3) const {
    return faces_target(foot) && double{glm::length(way_from(foot))} <=
                                     4 * rounding_at(foot.point) + angle * foot.distance;
  }

  /// From a foot to the point of its tangent plane that is nearest to the target.
  [[nodiscard]] glm::vec3 way_from(const Foot& foot) const {
    const glm::vec3 gap = target - foot.point;
    return gap - foot.normal * glm::dot(gap, foot.normal);
  }

 private:
  const Field& field_;
  const List& list_;
  LineRunner& runner_;
  float tolerance_ = 0, loosest_ = 0;
  bool inside_ = false;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

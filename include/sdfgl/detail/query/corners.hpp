#pragma once

// The nearest point of an edge or a corner, where the gradient jumps. The planes of the faces that
// meet there give it exactly. Each plane comes from a change of sign on the way out from a point
// well beyond the surface, so that no sheet or seam passes for a face.

#include <sdfgl/detail/query/surface_walk.hpp>
#include <sdfgl/detail/query/wedge.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

template <class Walk>
class CornerSearch {
 public:
  explicit CornerSearch(const Walk& walk) : walk_(walk), target_(walk.target) {}

  /// A foot that is nearer than `limit`, if the faces within about `radius` of `from` give one.
  [[nodiscard]] std::optional<Foot> run(const Foot& from, float radius, double limit) {
    if (const std::optional<glm::dvec3> anchor = anchor_near(from, radius)) {
      return descend(from, *anchor, limit);
    }
    // A shape of no thickness has nothing beyond its surface until it has a skin.
    skin_ = 16 * walk_.rounding_at(from.point);
    const glm::dvec3 point{from.point};
    const Foot raised = walk_.foot_at(point + skin_ * glm::dvec3{from.normal}, from.normal);
    const std::optional<Foot> on_skin = descend(raised, point, limit);
    std::optional<Foot> foot = on_skin ? walk_.project(on_skin->point) : on_skin;
    return foot && foot->distance < limit && walk_.confirm(*foot) ? foot : std::nullopt;
  }

 private:
  [[nodiscard]] Tangent tangent_at(const glm::dvec3& p) const {
    const Tangent bare = walk_.tangent_at(p);
    return {bare.normal, bare.height - skin_};
  }

  /// Adds the face that the wedge's tip is in front of, until it is in front of none.
  [[nodiscard]] std::optional<Foot> descend(const Foot& from, const glm::dvec3& anchor,
                                            double limit) const {
    const double margin = walk_.rounding_at(from.point);
    Wedge wedge;
    std::optional<Foot> best;
    std::optional<Foot> face = from;
    // Behind a face that looks away from the target, there is another.
    if (!walk_.faces_target(from)) {
      face = crossing(anchor, target_, anchor, tangent_at(anchor));
      best = face && face->distance < limit ? face : best;
      limit = best ? best->distance : limit;
    }
    for (int round = 0; face && round < 48; ++round) {
      const glm::dvec3 normal{face->normal};
      if (!wedge.add({normal, glm::dot(normal, glm::dvec3{face->point} - target_)}) ||
          glm::length(wedge.tip()) > limit - margin / 4) {
        break;
      }
      // Just within the tip, a sheet's value is positive.
      const glm::dvec3 tip = target_ + wedge.tip();
      const double depth = glm::max(wedge.depth(anchor - target_), 2 * margin);
      const glm::dvec3 within = glm::mix(tip, anchor, margin / depth);
      const Tangent seen = tangent_at(within);
      const bool holds = seen.height < 0;
      face =
          holds ? crossing(within, target_, within, seen) : crossing(anchor, within, within, seen);
      if (face && holds && glm::distance(glm::dvec3{face->point}, tip) < 8 * margin &&
          std::abs(tangent_at(tip).height) < margin / 4) {
        face = walk_.foot_at(tip, face->normal);
      }
      if (face && face->distance < limit) {
        best = face;
        limit = face->distance;
      }
      if (holds) {
        break;
      }
    }
    return best;
  }

  /// A point beyond the surface, as deep as can be found for its distance from `foot`.
  [[nodiscard]] std::optional<glm::dvec3> anchor_near(const Foot& foot, float radius) const {
    std::optional<glm::dvec3> best;
    double best_share = 0;
    const double margin = walk_.rounding_at(foot.point);
    for (double size = radius; size > 4 * margin; size /= 6) {
      for (const glm::dvec3& way : askew_ways()) {
        const glm::dvec3 p = glm::dvec3{foot.point} + size * (way / 11.0 - glm::dvec3{foot.normal});
        const double depth = -walk_.tangent_at(p).height;
        if (depth > glm::max(best_share * size, margin)) {
          best = p;
          best_share = depth / size;
        }
        if (best_share > 0.15) {
          return best;
        }
      }
    }
    return best;
  }

  /// Where the sign changes between a point beyond the surface and one on the target's side.
  /// Newton's method, kept between them, starts from `p`, where it has `seen` the field.
  [[nodiscard]] std::optional<Foot> crossing(glm::dvec3 beyond, glm::dvec3 before, glm::dvec3 p,
                                             Tangent seen) const {
    const double aim = walk_.rounding_at(glm::vec3{p}) / 4;
    const glm::dvec3 way = glm::normalize(before - beyond);
    const auto is_at_face = [&](double depth) {
      return seen.height < 0 && seen.height > -depth && glm::dot(glm::dvec3{seen.normal}, way) > 0;
    };
    const auto foot = [&] {
      return walk_.foot_at(p - seen.height * glm::dvec3{seen.normal}, seen.normal);
    };
    for (int round = 0; round < 64; ++round) {
      if (is_at_face(2 * aim) && walk_.is_open(foot())) {
        return foot();
      }
      (seen.height < 0 ? beyond : before) = p;
      const double room = glm::dot(before - beyond, way);
      if (!(room > aim)) {
        break;
      }
      const double rate = glm::max(glm::dot(glm::dvec3{seen.normal}, way), 1e-9);
      const glm::dvec3 next = p - way * ((seen.height + aim) / rate);
      const double along = glm::dot(next - beyond, way);
      const bool useful = along > 0 && along < room && glm::distance(next, p) > aim;
      p = useful && round % 4 != 3 ? next : 0.5 * (beyond + before);
      seen = tangent_at(p);
    }
    p = beyond;
    seen = tangent_at(p);
    return is_at_face(4 * aim) ? std::optional{foot()} : std::nullopt;
  }

  const Walk& walk_;
  glm::dvec3 target_;
  double skin_ = 0;
};

/// Goes from a foot to one that is nearer to the target than any around it, along faces and then
/// edges. It gives up once it sees that it cannot come nearer than `limit`.
template <class Walk>
Foot settle(const Walk& walk, Foot best, double limit) {
  auto radius = static_cast<float>(best.distance / 16);
  for (int round = 0, failures = 0; round < 24 && failures < 2; ++round) {
    if (failures == 0 && walk.slide(best)) {
      break;
    }
    const auto next = CornerSearch{walk}.run(best, radius, glm::min(best.distance, limit));
    const bool gains = next && next->distance < best.distance - walk.rounding_at(best.point) / 4;
    best = next.value_or(best);
    failures = gains ? 0 : failures + 1;
    radius /= gains ? 1 : 16;
  }
  return best;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/query/survey.hpp>
#include <sdfgl/query/ray.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline bool all_finite(glm::vec3 p) { return is_finite(p.x) && is_finite(p.y) && is_finite(p.z); }

/// One ray's search for the surface: while it is `searching()`, give `advance` the field at
/// `point()`.
///
/// It takes safe steps until the field changes sign, then narrows that bracket. Passing close to a
/// surface is not a hit, so outlines are exact and no tolerance depends on the scene's scale.
class March {
 public:
  March(const Survey& survey, const Ray& ray) : survey_(&survey), origin_(ray.origin) {
    if (!all_finite(ray.origin) || !all_finite(ray.direction) || survey.solid.empty()) {
      return;
    }
    direction_ = glm::normalize(glm::dvec3{ray.direction});
    const Span solid = span_in(survey.solid);
    detailed_ = survey.solid.unbounded() ? span_in(survey.detailed) : solid;
    t_ = start_ = solid.from;
    end_ = glm::min(static_cast<double>(ray.max_distance), solid.to);
    most_room_ = glm::min(start_, size());
    phase_ = t_ <= end_ ? Phase::starting : Phase::missed;
  }

  [[nodiscard]] bool searching() const { return phase_ < Phase::hit; }
  [[nodiscard]] bool hit() const { return phase_ == Phase::hit; }
  [[nodiscard]] bool from_inside() const { return side_ < 0; }
  [[nodiscard]] float distance() const { return static_cast<float>(t_); }
  [[nodiscard]] glm::vec3 direction() const { return glm::vec3{direction_}; }
  [[nodiscard]] glm::vec3 point() const { return glm::vec3{origin_ + t_ * direction_}; }

  /// How far the ray still runs in a ball that holds `point()`.
  [[nodiscard]] double run_in(glm::vec3 center, float radius) const {
    const glm::dvec3 offset = glm::dvec3{center} - (origin_ + t_ * direction_);
    const double along = glm::dot(offset, direction_);
    const double inside = double{radius} * double{radius} - glm::dot(offset, offset);
    return along + std::sqrt(along * along + glm::max(inside, 0.0));
  }

  /// `field` may come from a pruned list. For the next `valid` of the ray, that list has the tree's
  /// surface and a Lipschitz bound of `slope`.
  void advance(float field, float slope, double valid) {
    if (!is_finite(field)) {
      phase_ = Phase::missed;
      return;
    }
    // A ray that begins outside the bounds may meet the surface right where it enters them.
    const bool buried = phase_ == Phase::starting && field < 0;
    side_ = buried && start_ == 0 ? -1 : side_;
    const Reading here{t_, side_ * static_cast<double>(field)};
    if (field == 0 || (buried && start_ > 0)) {
      phase_ = Phase::hit;
    } else if (here.room < 0 || phase_ == Phase::narrowing) {
      narrow(here);
    } else if (phase_ == Phase::probing) {
      step();
    } else {
      safe_ = glm::min(here.room / static_cast<double>(glm::min(slope, survey_->slope)), valid);
      arrive(here);
    }
  }

 private:
  enum class Phase : std::uint8_t { starting, stepping, probing, narrowing, hit, missed };

  struct Span {
    double from = 0, to = static_cast<double>(far_away);
  };

  /// `room` is the field, signed so that it is negative beyond the surface.
  struct Reading {
    double t = 0, room = 0;
  };

  /// The thinnest feature, as a share of the scene, that a ray is sure not to pass.
  static constexpr double finest = 1e-4;
  /// Two float roundings.
  static constexpr double rounding = 0x1p-22;

  [[nodiscard]] Span span_in(const Bounds& box) const {
    Span span;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec2 sides{glm::clamp(glm::vec2{box.min[i], box.max[i]}, -far_away, far_away)};
      const glm::dvec2 margin = 8 * rounding * glm::abs(sides) + finest * size();
      const glm::dvec2 gaps = sides + glm::dvec2{-margin.x, margin.y} - origin_[i];
      if (gaps.x > gaps.y || (direction_[i] == 0 && (gaps.x > 0 || gaps.y < 0))) {
        return {0, -1};
      }
      if (direction_[i] != 0) {
        const glm::dvec2 t = gaps / direction_[i];
        span = {glm::max(span.from, glm::min(t.x, t.y)), glm::min(span.to, glm::max(t.x, t.y))};
      }
    }
    return span;
  }

  [[nodiscard]] double size() const { return static_cast<double>(survey_->size); }

  /// The least move that changes the point, or the distance reported.
  [[nodiscard]] double resolution() const {
    const glm::dvec3 p = glm::abs(origin_ + t_ * direction_);
    return rounding * (glm::max(p.x, glm::max(p.y, p.z)) + (t_ - start_) / 16);
  }

  void arrive(const Reading& here) {
    const Reading last = std::exchange(before_, here);
    if (phase_ == Phase::starting) {
      // Floats cannot tell a ray from one parallel to it beyond this.
      const double reach = glm::length(origin_) + here.room + glm::max(detailed_.to, size());
      end_ = glm::min(end_, t_ + 4 * reach / rounding);
    }
    most_room_ = glm::max(most_room_, here.room);
    // A sheet has no inside, so the field only touches zero there.
    if (here.room <= 2 * resolution() && here.room < finest * most_room_ && t_ <= detailed_.to) {
      phase_ = Phase::hit;
      return;
    }
    // Safe steps only ever approach the surface. Once it seems very near, look just behind it.
    const double closed = last.room - here.room;
    const double ahead = closed > 0 ? 2 * here.room * (here.t - last.t) / closed : end_;
    if (closed > 0 && ahead < 8 * finest * (t_ - start_) && ahead < finest * size()) {
      t_ = glm::min(t_ + ahead + resolution(), end_);
      phase_ = Phase::probing;
    } else {
      step();
    }
  }

  /// A ray that skims a surface would crawl for ever, so its least step grows with its age.
  void step() {
    t_ = before_.t;
    const double age = ++steps_ / 8192.0;
    double least = age * age * age * (t_ - start_);
    if (t_ <= detailed_.to && detailed_.from <= detailed_.to) {
      least = glm::min(least, glm::max(detailed_.from - t_, finest * size()));
    }
    phase_ = t_ < end_ ? Phase::stepping : Phase::missed;
    t_ = glm::min(t_ + glm::max(safe_, least + resolution()), end_);
  }

  /// False position, with every third round a bisection so that it always ends.
  void narrow(const Reading& here) {
    (here.room < 0 ? beyond_ : before_) = here;
    const double width = beyond_.t - before_.t;
    const double share = before_.room / (before_.room - beyond_.room);
    const double guess = before_.t + share * width;
    const double least = resolution();
    const bool done = width <= 2 * least || ++rounds_ > 96;
    const double next = rounds_ % 3 != 0 ? guess : before_.t + width / 2;
    t_ = done ? guess : glm::clamp(next, before_.t + least, beyond_.t - least);
    phase_ = done ? Phase::hit : Phase::narrowing;
  }

  const Survey* survey_;
  glm::dvec3 origin_;
  glm::dvec3 direction_{0.0};
  double t_ = 0, start_ = 0, end_ = 0;
  Span detailed_;
  Reading before_, beyond_;  ///< the nearest samples on each side of the surface
  double safe_ = 0;          ///< the step from `before_` that cannot pass the surface
  double most_room_ = 0;
  int side_ = 1;
  int steps_ = 0, rounds_ = 0;
  Phase phase_ = Phase::missed;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

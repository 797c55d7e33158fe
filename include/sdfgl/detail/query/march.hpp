#pragma once

#include <sdfgl/detail/analysis/rounding.hpp>
#include <sdfgl/detail/query/line_runner.hpp>
#include <sdfgl/detail/query/survey.hpp>
#include <sdfgl/query/ray.hpp>

#include <cmath>
#include <concepts>
#include <utility>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline bool all_finite(glm::vec3 p) { return is_finite(p.x) && is_finite(p.y) && is_finite(p.z); }

/// The steps that give the surface around a point, and the box in which they do.
struct LocalList {
  StepList list;
  Bounds box = Bounds::everywhere();
  float slope = infinity;
  bool clear = false;  ///< no solid is in the box
};

/// Whether `p` is in the solid. Where two parts touch, the field is zero within it too.
template <std::invocable<glm::dvec3> Field>
bool is_inside(const Field& field, const glm::dvec3& p, double gap) {
  const double value = field(p);
  if (value > gap || value < -gap) {
    return value < 0;
  }
  // Directions that lie along no likely seam.
  bool buried = true;
  for (const glm::dvec3 way : {glm::dvec3{7, 5, 3}, {-3, 7, -5}, {5, -3, -7}}) {
    buried = buried && field(p + gap * way) < 0 && field(p - gap * way) < 0;
  }
  return buried;
}

/// One ray's search for the surface. It takes steps that are sure to be clear until the field
/// reaches zero. Passing close to a surface is not a hit, so outlines are exact and no tolerance
/// depends on the scene's scale.
template <std::invocable<glm::vec3> Locate>
class March {
 public:
  March(const Record& root, const Survey& survey, const Locate& locate, LineRunner& runner)
      : root_(root), survey_(survey), locate_(locate), runner_(runner) {}

  /// Whether there is a hit.
  bool run(const Ray& ray) {
    if (!all_finite(ray.origin) || !all_finite(ray.direction) || survey_.solid.empty()) {
      return false;
    }
    origin_ = ray.origin;
    direction_ = glm::normalize(glm::dvec3{ray.direction});
    const Span solid = span_in(survey_.solid);
    t_ = start_ = solid.from;
    end_ = glm::min(static_cast<double>(ray.max_distance), solid.to);
    if (!(t_ <= end_)) {
      return false;
    }
    here_ = locate_(point());
    const auto field = [&](const glm::dvec3& p) { return runner_.run(here_.list, {p}).value; };
    from_inside_ = start_ == 0 && is_inside(field, origin_, gap());
    // The field may pass the gap only well beyond the bounds, if it understates its distance.
    end_ = from_inside_ ? double{glm::min(ray.max_distance, far_away)} : end_;
    // Floats cannot tell a ray from one parallel to it beyond this.
    const Span detail = survey_.solid.unbounded() ? span_in(survey_.detailed) : solid;
    const double scene = glm::max(detail.to, size());
    end_ = glm::min(end_,
                    t_ + 4 * (glm::length(origin_) + std::abs(field(at(t_))) + scene) / rounding);
    const bool found = search();
    return (seam_from_ >= 0 && search_beside_seam(found)) || found;
  }

  [[nodiscard]] bool from_inside() const { return from_inside_; }
  [[nodiscard]] float distance() const { return static_cast<float>(t_); }
  [[nodiscard]] glm::vec3 direction() const { return glm::vec3{direction_}; }
  [[nodiscard]] glm::vec3 point() const { return glm::vec3{at(t_)}; }
  /// A point just outside the solid at the hit, where no seam or sheet confuses the gradient.
  [[nodiscard]] glm::vec3 point_outside() const {
    return glm::vec3{at(t_ + (from_inside_ ? 1 : -1) * 0.5 * gap() / glm::max(fall_, 0.125))};
  }

 private:
  struct Span {
    double from = 0, to = static_cast<double>(far_away);
  };

  /// Two float roundings.
  static constexpr double rounding = 0x1p-22;
  /// As a share of the scene: how near the surface must seem before a ray looks behind it.
  static constexpr double finest = 1e-4;
  /// A ray takes this many safe steps before it gives up on some that are too short.
  static constexpr int patience = 1 << 18;

  [[nodiscard]] glm::dvec3 at(double t) const { return origin_ + t * direction_; }
  [[nodiscard]] double size() const { return static_cast<double>(survey_.size); }
  /// Planes have no size, so at the origin the gap could vanish.
  [[nodiscard]] double gap() const { return glm::max(gap_at(root_, point()), 1e-30f); }

  [[nodiscard]] Span span_in(const Bounds& box, double slack = 1) const {
    Span span;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec2 sides{glm::clamp(glm::vec2{box.min[i], box.max[i]}, -far_away, far_away)};
      const glm::dvec2 margin = slack * (64 * rounding * glm::abs(sides) + finest * size());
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

  /// A small part of the least move that changes the point as floats.
  [[nodiscard]] double resolution() const {
    const glm::dvec3 p = glm::abs(at(t_));
    return rounding / 8 * (glm::max(p.x, glm::max(p.y, p.z)) + rounding_size(root_)) + 1e-14 * t_;
  }

  /// The field, signed so that it is negative beyond the surface, and with no false sheets: a ray
  /// within the solid leaves it only where the field really is positive.
  Line room(double t, double ahead) {
    const bool gaps = root_.carves && !from_inside_;
    gap_ = gap();
    Line line = runner_.run(here_.list, {at(t), ahead > 0 ? direction_ : glm::dvec3{0.0},
                                         ahead > 0 ? ahead : 1, slope(), gaps ? gap_ : 0});
    line.value -= from_inside_ ? gap_ : 0;
    return from_inside_ ? line.negated() : line;
  }

  [[nodiscard]] double slope() const { return glm::min(here_.slope, survey_.slope); }

  bool search() {
    double cell_end = -1;
    double look = end_ - t_;
    double last_t = t_;
    double last_room = 0;
    for (int steps = 0;; ++steps) {
      if (t_ >= cell_end) {
        here_ = steps == 0 ? here_ : locate_(point());
        cell_end = glm::min(glm::max(span_in(here_.box, 0).to, t_ + resolution()), end_);
        last_t = t_;
        if (here_.clear && !from_inside_ && cell_end < end_) {
          t_ = cell_end;
          continue;
        }
      }
      const double ahead = glm::max(glm::min(look, cell_end - t_), 1024 * resolution());
      const Line line = room(t_, ahead);
      if (!is_finite(line.value)) {
        return false;
      }
      // The line falls at least as fast as the field does; the last step tells how fast that is.
      const double bound = glm::clamp(-line.low, 1e-300, slope());
      fall_ = t_ > last_t ? glm::min((last_room - line.value) / (t_ - last_t), bound) : 0;
      if (line.value <= glm::max(fall_, 0.0) * resolution()) {
        return arrive();
      }
      // Safe steps may only ever approach the surface. Once it seems very near, look just behind
      // it.
      const double beyond = t_ + 2 * line.value / glm::max(fall_, 1e-300);
      if (fall_ < 0.9 * bound && beyond - t_ < finest * glm::min(size(), 8 * (t_ - start_)) &&
          beyond < cell_end && room(beyond, 0).value < 0) {
        narrow(line.value, beyond);
        return arrive();
      }
      if (t_ >= end_) {
        return false;
      }
      const double stride = glm::min(line.value / bound, glm::max(ahead, line.value / slope()));
      const double blind = steps > patience ? finest * glm::max(size(), t_ - start_) : 0;
      if (seam_from_ < 0 && line.value < 1.5 * gap_ && stride > 4 * gap_ &&
          room(t_ + 4 * gap_, 0).value < 1.5 * gap_) {
        seam_from_ = last_t;
      }
      look = 8 * stride;
      last_t = t_;
      last_room = line.value;
      t_ = glm::min(t_ + glm::max(stride, blind + 1e-15 * t_), cell_end);
    }
  }

  /// A ray that has run along a zero of the field may have been within a seam, or on its way out
  /// within a sheet. It had crossed the surface if the rays on both sides of it had. Moves any hit
  /// that it has `found` back to the first such place, and returns whether there is one.
  bool search_beside_seam(bool found) {
    const glm::dvec3 other =
        std::abs(direction_.x) < 0.6 ? glm::dvec3{9, 2, 1} : glm::dvec3{1, 9, 2};
    const glm::dvec3 u = glm::normalize(glm::cross(direction_, other));
    const glm::dvec3 v = glm::cross(direction_, u);
    const double gap = gap_at(root_, glm::vec3{at(seam_from_)});
    double end = found ? t_ - 8 * gap : end_;
    bool moved = false;
    // One of three ways is well clear of any two seams that cross at a right angle.
    for (const glm::dvec3& aside : {3.0 * u, 2.6 * v + 1.5 * u, 2.6 * v - 1.5 * u}) {
      March beside = *this;
      beside.end_ = end;
      beside.t_ = glm::max(seam_from_ - 4 * gap, start_);
      for (int round = 0; round < 64 && beside.t_ < end; ++round) {
        const double before = beside.t_;
        beside.t_ += round > 0 ? 2 * gap : 0;
        beside.origin_ = origin_ + (round % 2 == 0 ? gap : -gap) * aside;
        beside.here_ = locate_(beside.point());
        if (!beside.search()) {
          break;
        }
        if (round > 0 && beside.t_ <= before + 4 * gap) {
          end = t_ = before;
          fall_ = 1;
          moved = true;
        }
      }
    }
    return moved;
  }

  /// Finds the crossing before `beyond` by false position, with every third round a bisection.
  void narrow(double room_before, double beyond) {
    double room_beyond = room(beyond, 0).value;
    for (int round = 1; round < 96 && beyond - t_ > resolution() && room_before > 0; ++round) {
      const double share = round % 3 != 0 ? room_before / (room_before - room_beyond) : 0.5;
      const double t = t_ + share * (beyond - t_);
      const double value = room(t, 0).value;
      (value < 0 ? beyond : t_) = t;
      (value < 0 ? room_beyond : room_before) = value;
    }
  }

  /// Moves from the surface that the gap gives to the true one.
  bool arrive() {
    const double value = runner_.run(here_.list, {at(t_)}).value;
    if (std::abs(value) > gap_ / 16 && std::abs(value) <= 4 * gap_) {
      // The last step may have run level for most of its way.
      const double here = room(t_, 0).value;
      fall_ = glm::max(fall_, (here - room(t_ + gap_, 0).value) / gap_);
    }
    if (fall_ > 0 && std::abs(value) <= 4 * gap_) {
      t_ = glm::clamp(t_ + (from_inside_ ? -value : value) / fall_, 0.0, end_);
    }
    return true;
  }

  const Record& root_;
  const Survey& survey_;
  const Locate& locate_;
  LineRunner& runner_;
  LocalList here_;
  glm::dvec3 origin_{0.0};
  glm::dvec3 direction_{0.0};
  double t_ = 0, start_ = 0, end_ = 0;
  double fall_ = 0;        ///< how fast the room shrinks along the ray
  double gap_ = 0;         ///< at the last sample
  double seam_from_ = -1;  ///< where the ray first ran along a zero of the field
  bool from_inside_ = false;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

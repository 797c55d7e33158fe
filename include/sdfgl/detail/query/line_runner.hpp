#pragma once

// Bounds a field along a ray by two lines, as the shaders do, but in double precision. A convex
// function lies above its secant from behind and below its chord ahead, and combiners pass such
// lines on. So a ray can run beside a wall, or cross a field that understates its distance, in one
// step.

#include <sdfgl/detail/program/sides.hpp>
#include <sdfgl/node/sdf.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// For t from 0 to the distance ahead, the field is from `value + low * t` to `value + high * t`.
struct Line {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] Line negated() const { return {-value, -high, -low}; }
};

class LineRunner {
 public:
  struct Question {
    glm::dvec3 point{0.0};
    glm::dvec3 direction{0.0};  ///< of unit length, or zero for only the value
    double ahead = 1;
    double slope = 1;  ///< of the list's steep nodes
    double gap = 0;    ///< see analysis/rounding.hpp
  };

  Line run(StepList list, const Question& question) {
    asked_ = question;
    behind_ = question.ahead / 1024;
    if (question.gap > 0) {
      find_sides(list, sides_);
    }
    values_.clear();
    scopes_.clear();
    ray_ = {question.point, question.direction};
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Step& step = *list[i];
      if (step.action == Action::leaf) {
        values_.push_back(leaf(step));
      } else if (step.takes_two()) {
        const Line second = pop();
        Line& first = values_.back();
        first =
            step.swapped ? pair(step, second, first, gap(i)) : pair(step, first, second, gap(i));
      } else if (step.is_line()) {
        const auto [scale, shift] = step.line();
        const Line x = scale < 0 ? values_.back().negated() : values_.back();
        const double size = std::abs(scale);
        values_.back() = {size * x.value + shift + (step.action == Action::negate ? gap(i) : 0),
                          size * x.low, size * x.high};
      } else if (step.opens()) {
        scopes_.push_back({ray_, own_ray(step), i});
        enter(step);
      } else if (!step.closes()) {
        finish(step, ray_);
      } else if (!leave(step)) {
        i = scopes_.back().enter;
      }
    }
    return values_.back();
  }

 private:
  struct Path {
    glm::dvec3 point, direction;

    [[nodiscard]] glm::dvec3 at(double t) const { return point + t * direction; }
    [[nodiscard]] bool moves() const { return direction != glm::dvec3{0.0}; }
  };

  struct Scope {
    Path outer, own;
    std::size_t enter = 0;
    double sample = 0;
    double drift = 0;  ///< how fast the child's point may leave its path
  };

  static glm::dvec3 call(const Step& step, Stage stage, const glm::dvec3& a, double b = 0,
                         const float* arguments = nullptr) {
    const std::array<double, 3> in{a.x, a.y, a.z};
    std::array<double, 3> out{};
    step.kind->kernel<F64>(stage)(arguments != nullptr ? arguments : step.arguments, nullptr,
                                  in.data(), &b, out.data(), 1);
    return {out[0], out[1], out[2]};
  }

  Line pop() {
    const Line top = values_.back();
    values_.pop_back();
    return top;
  }

  /// In the units of step `i`. Within a cutter there is none, as the whole cutter is wider.
  [[nodiscard]] double gap(std::size_t i) const {
    return asked_.gap > 0 && sides_[i] > 0 ? asked_.gap / sides_[i] : 0;
  }

  [[nodiscard]] Path own_ray(const Step& step) const {
    if (step.frame == nullptr) {
      return ray_;
    }
    const glm::dmat4 matrix{step.matrix()};
    return {matrix * glm::dvec4{ray_.point, 1}, glm::dmat3{matrix} * ray_.direction};
  }

  /// What a node's Lipschitz bound allows.
  [[nodiscard]] Line sloped(double value, const Record& node, glm::dvec3 direction) const {
    direction.z = node.dimension == 2 ? 0 : direction.z;
    const double rate = glm::length(direction) * (node.steep ? asked_.slope : 1);
    return {value, -rate, rate};
  }

  /// `lower(t)` and `upper(t)` are convex, or else both are concave.
  template <class Lower, class Upper>
  [[nodiscard]] Line secants(double value, bool convex, const Lower& lower,
                             const Upper& upper) const {
    const double first = convex ? -behind_ : asked_.ahead;
    const double second = convex ? asked_.ahead : -behind_;
    return {value, (lower(first) - value) / first, (upper(second) - value) / second};
  }

  Line leaf(const Step& step) {
    const Path ray = own_ray(step);
    const auto at = [&](double t) { return call(step, Stage::distance, ray.at(t)).x; };
    const double value = at(0);
    // A node with its own GLSL has only a float's accuracy, which is too little for secants.
    if (!step.kind->convex || !step.kind->glsl.empty() || !ray.moves()) {
      return sloped(value, *step.record, ray.direction);
    }
    return step.kind->has(Stage::accumulate) ? array(step, ray, value)
                                             : secants(value, true, at, at);
  }

  /// The magnitude is the least of the items', each of which is convex.
  Line array(const Step& step, const Path& ray, double value) {
    const std::size_t count = step.kind->argument_count;
    one_item_.assign(step.arguments, step.arguments + count + 5);
    one_item_[count] = 1;
    const Line most = sloped(value, *step.record, ray.direction);
    double end = std::abs(value) + most.high * asked_.ahead;
    for (std::size_t i = 0; i < static_cast<std::size_t>(step.arguments[count]); ++i) {
      std::copy_n(step.arguments + count + 1 + 4 * i, 4, &one_item_[count + 1]);
      const auto at = [&](double t) {
        return std::abs(call(step, Stage::distance, ray.at(t), 0, one_item_.data()).x);
      };
      const double now = at(0);
      if (now - most.high * asked_.ahead < end) {
        end = glm::min(end, now + (now - at(-behind_)) * (asked_.ahead / behind_));
      }
    }
    // Once through the outline, the value may fall as fast as any.
    const double size = std::abs(value);
    end = end < 0 ? most.high * asked_.ahead * end / (size - end) : end;
    const Line magnitude{size, (end - size) / asked_.ahead, most.high};
    return value < 0 ? magnitude.negated() : magnitude;
  }

  [[nodiscard]] Line pair(const Step& step, const Line& a, Line b, double own_gap) const {
    const Blend::Type type = step.blend().type;
    const auto of = [&](double x, double y) {
      const double plain = step.action == Action::combine
                               ? call(step, Stage::combine, {x, 0, 0}, y).x
                           : type == Blend::Type::join ? glm::min(x, y)
                                                       : glm::max(x, y);
      const bool parts = type == Blend::Type::meet && step.action == Action::combine;
      return parts ? glm::max(plain, 0.5 * (x + y + own_gap)) : plain;
    };
    if (type == Blend::Type::cut) {
      b = {b.value - own_gap, b.high, b.low};
    }
    const double value = of(a.value, b.value);
    if (!Operator{step}.by_secants() || !ray_.moves()) {
      return sloped(value, step.record != nullptr ? *step.record : empty_record(), ray_.direction);
    }
    return secants(
        value, type != Blend::Type::join,
        [&](double t) { return of(a.value + a.low * t, b.value + b.low * t); },
        [&](double t) { return of(a.value + a.high * t, b.value + b.high * t); });
  }

  /// Sets the child's path for the innermost scope's sample.
  void enter(const Step& step) {
    Scope& scope = scopes_.back();
    ray_ = scope.own;
    if (step.action == Action::place || !step.kind->has(Stage::warp)) {
      return;
    }
    const auto at = [&](double t) {
      return call(step, Stage::warp, scope.own.at(t), scope.sample);
    };
    ray_ = {at(0), glm::dvec3{0.0}};
    scope.drift = 1e30;
    const auto count = [&](double t) { return call(step, Stage::samples, scope.own.at(t)).x; };
    if (step.kind->steady && scope.own.moves() &&
        (!step.loops() || count(0) == count(asked_.ahead))) {
      const glm::dvec3 behind = (ray_.point - at(-behind_)) / behind_;
      const glm::dvec3 chord = (at(asked_.ahead) - ray_.point) / asked_.ahead;
      ray_.direction = 0.5 * (behind + chord);
      scope.drift = glm::distance(behind, chord) * (step.loops() ? 4 : 0.5);
    }
  }

  /// Returns false if it has set up another sample.
  bool leave(const Step& step) {
    Scope& scope = scopes_.back();
    if (step.action == Action::leave && step.kind->has(Stage::warp)) {
      Line& top = values_.back();
      const Line most = sloped(0, *step.record, scope.own.direction);
      const double slack = scope.drift * (step.record->steep ? asked_.slope : 1);
      top = {top.value, glm::max(top.low - slack, most.low), glm::min(top.high + slack, most.high)};
    }
    if (step.loops()) {
      if (scope.sample > 0) {
        const Line latest = pop();
        ray_ = scope.own;
        values_.back() = pair(least_step, values_.back(), latest, 0);
      }
      const double count = call(step, Stage::samples, scope.own.point).x;
      if (++scope.sample < count && scope.sample < limits::samples) {
        enter(step);
        return false;
      }
    }
    if (step.action == Action::leave) {
      finish(step, scope.own);
    }
    ray_ = scope.outer;
    scopes_.pop_back();
    return true;
  }

  void finish(const Step& step, const Path& ray) {
    if (!step.kind->has(Stage::finish)) {
      return;
    }
    const Line child = values_.back();
    const auto with = [&](double rate, double t) {
      return call(step, Stage::finish, ray.at(t), child.value + rate * t).x;
    };
    const auto lower = [&](double t) { return with(child.low, t); };
    const auto upper = [&](double t) { return with(child.high, t); };
    const double value = lower(0);
    Line& top = values_.back();
    top = sloped(value, *step.record, ray.direction);
    if (!ray.moves()) {
      return;
    }
    if (step.kind->convex) {
      // It may fall as the child rises, and then the child's two lines change places.
      const Line one = secants(value, true, lower, upper);
      const Line other = secants(value, true, upper, lower);
      top = {value, glm::min(one.low, other.low), glm::max(one.high, other.high)};
    } else if (step.kind->steady && value == child.value &&
               lower(asked_.ahead) == child.value + child.low * asked_.ahead) {
      top = child;
    }
  }

  Question asked_;
  double behind_ = 0;
  Path ray_{};
  std::vector<Line> values_;
  std::vector<Scope> scopes_;
  std::vector<float> sides_;
  std::vector<float> one_item_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

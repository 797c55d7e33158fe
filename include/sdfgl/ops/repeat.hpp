#pragma once

#include <sdfgl/detail/ops/neighbours.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// What Repeat's formulas need to know. Along each axis a point p looks at the copies numbered from
/// floor(p * frequency + first) to floor(p * frequency + last).
struct Tiling {
  glm::vec3 frequency{0.0f};
  glm::vec3 final_copy{0.0f};
  glm::vec3 first{0.0f};
  glm::vec3 last{0.0f};
  /// Within this box about each copy, values above the cap are cut down to it.
  glm::vec3 low{-far_away};
  glm::vec3 high{far_away};
  float cap = far_away;

  SDFGL_COLD void plan(const Record& child, glm::vec3 period, glm::ivec3 count) {
    float spacing = far_away;
    for (int i = 0; i < 3; ++i) {
      if (count[i] > 1 && glm::abs(period[i]) >= 1 / limits::magnitude) {
        frequency[i] = 1 / period[i];
        final_copy[i] = static_cast<float>(count[i] - 1);
        spacing = glm::min(spacing, glm::abs(period[i]));
      }
    }
    if (spacing == far_away) {
      return;  // one copy
    }
    const auto samples = [&](const Neighbourhood& around) {
      look_at(around);
      return most();
    };
    const Neighbourhood chosen = choose_neighbourhood(child, {}, true, spacing / 2, samples);
    if (samples(chosen) > limits::samples) {
      reject("repeat", "period", period,
             concat({"longer: the child spans so many periods that ", most(),
                     " copies overlap, over the limit of ", limits::samples}));
    }
    if (chosen.capped()) {
      cap = chosen.cap;
      for (int i = 0; i < (child.dimension == 2 ? 2 : 3); ++i) {
        low[i] = glm::max(chosen.box.min[i], -far_away);
        high[i] = glm::min(chosen.box.max[i], far_away);
      }
    }
  }

  /// The most copies that one point looks at.
  [[nodiscard]] float most() const {
    const glm::vec3 each = glm::min(glm::ceil(1.001f * (last - first)), final_copy) + 1.0f;
    return each.x * each.y * each.z;
  }

 private:
  void look_at(const Neighbourhood& around) {
    const glm::vec3 a = glm::max(around.box.min, -far_away) * frequency;
    const glm::vec3 b = glm::min(around.box.max, far_away) * frequency;
    // A core matters for half a period around it, and a capped box only inside itself.
    const glm::vec3 inset = glm::min(0.5f * glm::abs(b - a), around.capped() ? 0.5f : 0.0f);
    first = 0.5f - glm::max(a, b) + inset;
    last = glm::max(0.5f - glm::min(a, b) - inset, first);
  }
};

}  // namespace detail

/// The union of `count` copies along each axis, at 0, period, 2 * period and so on. Its cost
/// depends on how many periods the child spans, and not on the count.
template <Node Child>
struct Repeat : Modifier<Repeat<Child>>, detail::Tiling {
  Child child;
  glm::vec3 period;
  glm::ivec3 count;

  static constexpr std::string_view name = "repeat";
  static constexpr auto fields =
      field_list(field("period", &Repeat::period),
                 field("count", &Repeat::count, {1, 1e6f, "from 1 to 1000000"}));
  static constexpr auto parameters =
      field_list(field("pitch", &Repeat::period), field("frequency", &Tiling::frequency),
                 field("final_copy", &Tiling::final_copy), field("first", &Tiling::first),
                 field("last", &Tiling::last), field("low", &Tiling::low),
                 field("high", &Tiling::high), field("cap", &Tiling::cap));
  static constexpr bool exact = true, steady = true;

  Repeat(Child child_, glm::vec3 period_, glm::ivec3 count_)
      : child(std::move(child_)), period(period_), count(count_) {
    this->validate();
    if (child.dimension() == 2 && count.z != 1) {
      reject(name, "count", count, "1 along Z, because the child is a 2D profile");
    }
    plan(*detail::to_record(child), period, count);
  }

  template <Scalar T, class V = Vec3<T>>
  static T samples(Vec3<T> p, V /*pitch*/, V rate, V end, V from, V to, V /*low*/, V /*high*/,
                   T /*cap*/) {
    const V n = copy_at(p * rate + to, end) - copy_at(p * rate + from, end) + 1;
    return n.x * n.y * n.z;
  }

  template <Scalar T, class V = Vec3<T>>
  static Vec3<T> warp(Vec3<T> p, T index, V pitch, V rate, V end, V from, V to, V /*low*/,
                      V /*high*/, T /*cap*/) {
    const V start = copy_at(p * rate + from, end);
    const V n = copy_at(p * rate + to, end) - start + 1;
    const Vec2<T> rows = floor((index + 0.5) / Vec2<T>{n.x, n.x * n.y});
    const V cell{index - rows.x * n.x, rows.x - rows.y * n.y, min(rows.y, n.z - 1)};
    return p - pitch * (start + cell);
  }

  template <Scalar T, class V = Vec3<T>>
  static T finish(Vec3<T> p, T d, V pitch, V rate, V end, V from, V to, V box_min, V box_max,
                  T ceiling) {
    const V q = p - pitch * copy_at(p * rate + 0.5 * (from + to), end);
    return detail::capped_value(d, ceiling, length(q - clamp(q, box_min, box_max)));
  }

  [[nodiscard]] int most_samples() const { return static_cast<int>(most()); }

  [[nodiscard]] Interval child_band(Interval band) const { return detail::capped_band(band, cap); }

  [[nodiscard]] Extent extent(const Bounds& box, float level) const {
    const Bounds one = level < cap ? box : detail::opened({low, high}).grown(level - cap);
    return dragged(one, period * final_copy);
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float level) const {
    return level < cap ? inner.dragged(dragged({glm::vec3{0}, glm::vec3{0}}, period * final_copy))
                       : Extent{Bounds::everywhere()};
  }

  /// Any copy may decide the value at the far end of a step that starts in the region.
  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return dragged(region, -period * final_copy);
  }

  /// Below the cap it is the copies that some point of the region looks at.
  void narrow(Narrowing& cell) const {
    if (cell.band.high >= cap && cap < far_away) {
      return;
    }
    const glm::vec3 a = glm::max(cell.region.min, -far_away) * frequency;
    const glm::vec3 b = glm::min(cell.region.max, far_away) * frequency;
    const glm::vec3 from = glm::floor(glm::clamp(glm::min(a, b) + first, glm::vec3{0}, final_copy));
    const glm::vec3 to = glm::floor(glm::clamp(glm::max(a, b) + last, glm::vec3{0}, final_copy));
    glm::mat4 shift{1.0f};
    shift[3] = {-period * from, 1};
    cell.copies.push_back({shift, period, glm::ivec3{to - from} + 1});
  }

 private:
  template <Scalar T>
  static Vec3<T> copy_at(const Vec3<T>& place, const Vec3<T>& end) {
    return floor(clamp(place, 0, end));
  }

  static Bounds dragged(const Bounds& box, glm::vec3 way) {
    return box.merged({box.min + way, box.max + way});
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/ops/neighbours.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// How a Repeat goes along one axis, if it goes by its child's core.
template <Scalar T>
struct Row {
  T frequency, final_copy;
  Vec2<T> window;

  Row(const T& period, const T& count, const T& low, const T& high, const T& middle,
      const T& even) {
    const auto repeats = count > 1 && abs(period) >= 1 / limits::magnitude;
    frequency = select(repeats, 1 / select(repeats, period, T{1}), T{0});
    final_copy = select(repeats, count - 1, T{0});
    // An even child within its own cell is the mirror image of the next, so the nearest wins.
    const auto alone = even > 0 && max(high - middle, middle - low) <= 0.500001 * abs(period);
    const T a = select(alone, middle, low) * frequency;
    const T b = select(alone, middle, high) * frequency;
    window = copies_around<T>(min(a, b), max(a, b), 0);
  }
};

template <Scalar T>
std::array<Row<T>, 3> rows_of(const Vec3<T>& period, const Vec3<T>& count, const CoreFacts<T>& c) {
  return {Row<T>{period.x, count.x, c.low.x, c.high.x, c.middle.x, c.even.x},
          Row<T>{period.y, count.y, c.low.y, c.high.y, c.middle.y, c.even.y},
          Row<T>{period.z, count.z, c.low.z, c.high.z, c.middle.z, c.even.z}};
}

/// What Repeat's formulas need to know. A point p lies p * frequency copies from the first.
struct Tiling : Widening {
  glm::vec3 frequency{0.0f};
  glm::vec3 final_copy{0.0f};
  glm::vec3 first{0.0f};  ///< with `last`, the Window
  glm::vec3 last{0.0f};
  glm::vec3 low{-far_away};  ///< with `high`, the box of the anchors, from which gaps are taken
  glm::vec3 high{far_away};
  Axes coreless = 0;

  SDFGL_COLD static Facts facts(const Record& child) {
    const Cores cores = CoreFinder::find(child, {});
    Bounds box;
    for (int i = 0; i < 3; ++i) {
      const Bounds& core = cores.across[1U << i];
      box.min[i] = core.empty() ? 0 : core.min[i];
      box.max[i] = core.empty() ? 0 : core.max[i];
    }
    return facts_of(box, cores.middle, cores.even);
  }

  SDFGL_COLD void plan(const Record& child, glm::vec3 period, glm::ivec3 count) {
    Window by_cores;
    int axis = 0;
    for (const Row<F32>& row :
         rows_of(lift<F32>(period), lift<F32>(count), CoreFacts<F32>{facts(child).data()})) {
      frequency[axis] = row.frequency.raw;
      final_copy[axis] = row.final_copy.raw;
      by_cores.set(axis++, row.window);
    }
    look_at(by_cores);
    sample_limit = by_cores.most(final_copy);
    const glm::vec3 mean = by_cores.mean(final_copy);
    if (glm::max(mean.x, glm::max(mean.y, mean.z)) > 3) {
      plan_without_cores(child, period, by_cores);
    }
    if (sample_limit > limits::samples) {
      reject("repeat", "period", period,
             concat({"longer: the child spans so many periods that ", sample_limit,
                     " copies overlap, over the limit of ", limits::samples}));
    }
  }

  /// The copies that matter at points of `box`, along the axes with no core, and else the usual.
  [[nodiscard]] Window window_within(const Bounds& box) const {
    Window window = window_of(box);
    for (int i = 0; i < 3; ++i) {
      window.first[i] = has_axis(coreless, i) ? window.first[i] : first[i];
      window.last[i] = has_axis(coreless, i) ? window.last[i] : last[i];
    }
    return window;
  }

 private:
  /// Gives up the core along each axis where it is missing, or far larger than the solid.
  void plan_without_cores(const Record& child, glm::vec3 period, const Window& by_cores) {
    const Ceiling ceiling{child, {}};
    const float slack = 0.5f * glm::length(period * glm::min(final_copy, 1.0f));
    const Window nearby = window_of(ExtentFinder{}.find(child, ceiling.at(slack)).box);
    glm::vec3 widens{0.0f};
    for (int i = 0; i < 3; ++i) {
      const bool large = by_cores.mean(final_copy)[i] > 1.5f * nearby.mean(final_copy)[i];
      if (final_copy[i] > 0 && (large || sample_limit > limits::samples)) {
        coreless |= 1U << i;
        widens[i] = glm::abs(frequency[i]);
      }
    }
    if (coreless == 0) {
      return;
    }
    look_at(widen(child, {}, ceiling,
                  {final_copy, window_within(Bounds::everywhere()), widens, slack},
                  [&](const Bounds& box) { return window_within(box); }));
    for (int i = 0; i < (child.dimension == 2 ? 2 : 3); ++i) {
      low[i] = ceiling.anchor[i] + glm::min(period[i] * final_copy[i], 0.0f);
      high[i] = ceiling.anchor[i] + glm::max(period[i] * final_copy[i], 0.0f);
    }
  }

  [[nodiscard]] Window window_of(const Bounds& box) const {
    const glm::vec3 a = glm::max(box.min, -far_away) * frequency;
    const glm::vec3 b = glm::min(box.max, far_away) * frequency;
    return box.empty() ? Window{} : Window{glm::min(a, b), glm::max(a, b)};
  }

  void look_at(const Window& window) {
    first = window.first;
    last = window.last;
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
  static constexpr auto parameters = field_list(
      field("pitch", &Repeat::period), field("frequency", &Tiling::frequency),
      field("final_copy", &Tiling::final_copy), field("first", &Tiling::first),
      field("last", &Tiling::last), field("low", &Tiling::low), field("high", &Tiling::high),
      field("spread", &Widening::spread), field("stages", &Widening::stages));
  static constexpr bool exact = true, steady = true;

  Repeat(Child child_, glm::vec3 period_, glm::ivec3 count_)
      : child(std::move(child_)), period(period_), count(count_) {
    this->validate();
    if (child.dimension() == 2 && count.z != 1) {
      reject(name, "count", count, "1 along Z, because the child is a 2D profile");
    }
    plan(*detail::to_record(child), period, count);
  }

  /// The plan that goes by the core, and then its most samples. It is right for any child, though
  /// where the core is large the constructor finds a quicker one.
  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> pitch, Vec3<T> copies, const T* core) {
    using detail::lift, detail::most_copies;
    const auto [x, y, z] = detail::rows_of(pitch, copies, detail::CoreFacts<T>{core});
    const Tiling plain;
    return {pitch,
            Vec3<T>{x.frequency, y.frequency, z.frequency},
            Vec3<T>{x.final_copy, y.final_copy, z.final_copy},
            Vec3<T>{x.window.x, y.window.x, z.window.x},
            Vec3<T>{x.window.y, y.window.y, z.window.y},
            lift<T>(plain.low),
            lift<T>(plain.high),
            lift<T>(plain.spread),
            lift<T>(plain.stages),
            most_copies(x.window, x.final_copy) * most_copies(y.window, y.final_copy) *
                most_copies(z.window, z.final_copy)};
  }

  template <Scalar T, class V = Vec3<T>>
  static T samples(Vec3<T> p, V /*pitch*/, V rate, V end, V from, V to, V box_min, V box_max,
                   V growth, Vec4<T> steps) {
    const V more = growth * counted(gap_of(p, box_min, box_max), steps);
    const V n = copy_at(p * rate + to + more, end) - copy_at(p * rate + from - more, end) + 1;
    return n.x * n.y * n.z;
  }

  template <Scalar T, class V = Vec3<T>>
  static Vec3<T> warp(Vec3<T> p, T index, V pitch, V rate, V end, V from, V to, V box_min,
                      V box_max, V growth, Vec4<T> steps) {
    const V more = growth * counted(gap_of(p, box_min, box_max), steps);
    const V start = copy_at(p * rate + from - more, end);
    const V n = copy_at(p * rate + to + more, end) - start + 1;
    const Vec2<T> rows = floor((index + 0.5) / Vec2<T>{n.x, n.x * n.y});
    const V cell{index - rows.x * n.x, rows.x - rows.y * n.y, min(rows.y, n.z - 1)};
    return p - pitch * (start + cell);
  }

  template <Scalar T, class V = Vec3<T>>
  static T finish(Vec3<T> p, T d, V /*pitch*/, V /*rate*/, V /*end*/, V /*from*/, V /*to*/,
                  V box_min, V box_max, V /*growth*/, Vec4<T> steps) {
    return capped_value(d, gap_of(p, box_min, box_max), steps);
  }

  [[nodiscard]] int most_samples() const { return static_cast<int>(sample_limit); }

  [[nodiscard]] Interval child_band(Interval band) const { return band_of_child(band); }

  [[nodiscard]] Extent extent(const Bounds& box, float level) const {
    return level < cap() || !capped() ? dragged(box, period * final_copy)
                                      : Bounds{low, high}.grown(gap_at(level));
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float level) const {
    return level < cap() ? inner.dragged(dragged({glm::vec3{0}, glm::vec3{0}}, period * final_copy))
                         : Extent{Bounds::everywhere()};
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    const auto copies = [&](const Bounds& box) { return dragged(box, period * final_copy); };
    detail::Cores out = capped() ? detail::Cores{} : inner.mapped(0, copies);
    out.middle += 0.5f * period * final_copy;
    out.capped = capped();
    return out;
  }

  /// Any copy may decide the value at the far end of a step that starts in the region.
  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return dragged(region, -period * final_copy);
  }

  /// Below the cap it is the copies that matter to some point of the region.
  void narrow(Narrowing& cell) const {
    if (capped() && cell.band.high >= cap()) {
      return;
    }
    const detail::Window window = window_within(
        coreless == 0 ? Bounds{} : detail::bounds_of(*detail::to_record(child), cell.band.high));
    const glm::vec3 a = glm::max(cell.region.min, -far_away) * frequency;
    const glm::vec3 b = glm::min(cell.region.max, far_away) * frequency;
    const auto copy = [&](glm::vec3 place) {
      return glm::floor(glm::clamp(place, glm::vec3{0}, final_copy));
    };
    const glm::vec3 from = copy(glm::min(a, b) + window.first);
    const glm::vec3 to = copy(glm::max(a, b) + window.last);
    glm::mat4 shift{1.0f};
    shift[3] = {-period * from, 1};
    cell.copies.push_back({shift, period, glm::ivec3{to - from} + 1});
  }

 private:
  template <Scalar T>
  static T gap_of(const Vec3<T>& p, const Vec3<T>& box_min, const Vec3<T>& box_max) {
    return length(p - clamp(p, box_min, box_max));
  }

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

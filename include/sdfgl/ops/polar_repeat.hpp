#pragma once

#include <sdfgl/detail/ops/sectors.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <glm/matrix.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// What PolarRepeat's formulas need to know. A point at the angle a from `across` toward `ahead`
/// lies a * window.x copies from the first.
struct Wheel : Widening {
  glm::vec3 across{0.0f};
  glm::vec3 ahead{0.0f};
  glm::vec4 window{0.0f};  ///< goes on with the Window, and ends with the angle between copies
  /// The ring of the anchors, from which gaps are taken: its radius and least height, then its
  /// radius and greatest height.
  glm::vec4 ring{0, -far_away, far_away, far_away};
  float growth = 0;  ///< Widening::spread
  bool coreless = false;

  [[nodiscard]] SDFGL_COLD Facts facts(const Record& child) const {
    const Cores cores = CoreFinder::find(child, {to_local(), 1, true});
    const Bounds& core = cores.across[x_axis | y_axis];
    return core.empty() ? facts_of(Bounds::around({}, {}), {}, z_axis)
                        : facts_of(core, cores.middle, cores.even & ~z_axis);
  }

  SDFGL_COLD void plan(const Record& child, int count, glm::vec3 axis) {
    const auto [u, v] = spokes_of(lift<F64>(axis));
    across = glm::vec3{u.x.raw, u.y.raw, u.z.raw};
    ahead = glm::vec3{v.x.raw, v.y.raw, v.z.raw};
    if (count == 1) {
      return;
    }

    const Frame frame{to_local(), 1, true};
    final_copy_ = {static_cast<float>(count - 1), 0, 0};
    window.w = sectors().step.raw;
    Window chosen = window_of(sectors().by_core(CoreFacts<F32>{facts(child).data()}));
    sample_limit = chosen.most(final_copy_);
    if (chosen.mean(final_copy_).x > 3) {
      const Ceiling ceiling{child, frame};
      const float radius = glm::length(glm::vec2{ceiling.anchor});
      const float slack = 0.5f * radius * window.w;
      const Window nearby = window_within(ExtentFinder{}.find(child, ceiling.at(slack), frame).box);
      coreless = chosen.mean(final_copy_).x > 1.5f * nearby.mean(final_copy_).x && slack > 0;
      if (coreless) {
        chosen = widen(child, frame, ceiling, {final_copy_, whole(), {0.5f / slack, 0, 0}, slack},
                       [&](const Bounds& box) { return window_within(box); });
        const float height = ceiling.anchor.z;
        const float thickness = child.dimension == 2 ? far_away : 0;
        ring = {radius, height - thickness, radius, height + thickness};
        growth = spread.x;
        if (stages.z > 0) {  // once round is enough
          stages.z = 0.5f * (final_copy_.x + 0.1f - (chosen.last.x - chosen.first.x)) / growth;
        }
      }
    }
    window = view_of(chosen);
  }

  /// The copies that matter at points of `box`, which is in the local frame.
  [[nodiscard]] Window window_within(const Bounds& box) const {
    if (box.empty() || !is_sector(box)) {
      return box.empty() ? Window{} : whole();
    }
    const Interval angles = toolkit::angles_of(box, toolkit::about_z);
    return window_of(sectors().around({angles.low, angles.high}, 0.5f));
  }

  /// A value for `window`.
  [[nodiscard]] glm::vec4 view_of(const Window& some) const {
    const Vec4<F32> view = sectors().view_of({some.first.x, some.last.x});
    return {view.x.raw, view.y.raw, view.z.raw, view.w.raw};
  }

  /// To and from the frame in which the axis is Z.
  [[nodiscard]] glm::mat4 to_world() const {
    return {glm::vec4{across, 0},
            glm::vec4{ahead, 0},
            glm::vec4{glm::cross(across, ahead), 0},
            {0, 0, 0, 1}};
  }
  [[nodiscard]] glm::mat4 to_local() const { return glm::transpose(to_world()); }

  /// True if a box in the local frame spans only some angles.
  static bool is_sector(const Bounds& box) {
    return toolkit::inner_radius(box, toolkit::about_z) > 0 &&
           is_finite(toolkit::outer_radius(box, toolkit::about_z));
  }

 private:
  [[nodiscard]] Sectors<F32> sectors() const { return Sectors<F32>{final_copy_.x + 1}; }
  [[nodiscard]] Window whole() const { return window_of(sectors().whole()); }

  static Window window_of(const Vec2<F32>& ends) {
    Window out;
    out.set(0, ends);
    return out;
  }

  glm::vec3 final_copy_{0.0f};
};

}  // namespace detail

/// The union of `count` copies, turned evenly about an axis through the origin. The first is the
/// child itself. Its cost depends on how many copies overlap in angle, and not on the count.
template <Node Child>
struct PolarRepeat : Modifier<PolarRepeat<Child>>, detail::Wheel {
  Child child;
  int count;
  glm::vec3 axis;

  static constexpr std::string_view name = "polar_repeat";
  static constexpr auto fields =
      field_list(field("count", &PolarRepeat::count, {1, limits::samples, "from 1 to 4096"}),
                 field("axis", &PolarRepeat::axis));
  static constexpr auto parameters =
      field_list(field("across", &Wheel::across), field("ahead", &Wheel::ahead),
                 field("window", &Wheel::window), field("ring", &Wheel::ring),
                 field("spread", &Wheel::growth), field("stages", &Widening::stages));
  static constexpr bool exact = true, steady = true;

  PolarRepeat(Child child_, int count_, glm::vec3 axis_)
      : child(std::move(child_)), count(count_), axis(axis_) {
    this->validate();
    if (axis == glm::vec3{0.0f}) {
      reject(name, "axis", axis, "other than zero");
    }
    if (child.dimension() == 2 && (axis.x != 0 || axis.y != 0)) {
      reject(name, "axis", axis, "along Z, because the child is a 2D profile");
    }
    plan(*detail::to_record(child), count, axis);
  }

  /// About Y, or for a profile about Z.
  PolarRepeat(const Child& child_, int count_)
      : PolarRepeat(child_, count_,
                    child_.dimension() == 2 ? glm::vec3{0, 0, 1} : glm::vec3{0, 1, 0}) {}

  /// The plan that goes by the core, and then its most samples. It is right for any child, though
  /// where the core is large the constructor finds a quicker one.
  template <Scalar T>
  static DerivedParameters<T> parameters_from(T copies, Vec3<T> about, const T* core) {
    const auto [u, v] = detail::spokes_of(about);
    const detail::Sectors<T> all{copies};
    const Vec2<T> some = all.by_core(detail::CoreFacts<T>{core});
    const Wheel plain;
    return {u,
            v,
            all.view_of(some),
            detail::lift<T>(plain.ring),
            T{plain.growth},
            detail::lift<T>(plain.stages),
            detail::most_copies(some, all.final_copy)};
  }

  template <Scalar T>
  static T samples(Vec3<T> p, Vec3<T> u, Vec3<T> v, Vec4<T> view, Vec4<T> band, T rate,
                   Vec4<T> steps) {
    const Vec2<T> ends = copies_near(p, u, v, view, rate * counted(gap_of(p, u, v, band), steps));
    return ends.y - ends.x + 1;
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T index, Vec3<T> u, Vec3<T> v, Vec4<T> view, Vec4<T> band, T rate,
                      Vec4<T> steps) {
    const Vec2<T> q{dot(p, u), dot(p, v)};
    const Vec2<T> ends = copies_near(p, u, v, view, rate * counted(gap_of(p, u, v, band), steps));
    const T angle = min(ends.x + index, ends.y) * view.w;
    const Vec2<T> move = toolkit::seen_along(q, toolkit::direction_at(angle)) - q;
    return p + u * move.x + v * move.y;
  }

  template <Scalar T>
  static T finish(Vec3<T> p, T d, Vec3<T> u, Vec3<T> v, Vec4<T> /*window*/, Vec4<T> band,
                  T /*rate*/, Vec4<T> steps) {
    return capped_value(d, gap_of(p, u, v, band), steps);
  }

  [[nodiscard]] int most_samples() const { return static_cast<int>(sample_limit); }

  [[nodiscard]] Interval child_band(Interval band) const { return band_of_child(band); }

  [[nodiscard]] Extent extent(const Bounds& box, float level) const {
    if (level < cap() || !capped()) {
      return turned(box);
    }
    const Bounds ring_box{{-ring.z, -ring.z, ring.y}, {ring.z, ring.z, ring.w}};
    return ring_box.grown(gap_at(level)).transformed(to_world());
  }

  [[nodiscard]] detail::Cores cores(const detail::Cores& inner) const {
    const auto copies = [&](const Bounds& box) { return turned(box); };
    const detail::Axes mixed = detail::axes_of(across) | detail::axes_of(ahead);
    detail::Cores out = capped() ? detail::Cores{} : inner.mapped(mixed, copies);
    out.capped = capped();
    return out;
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float level) const {
    if (level >= cap()) {
      return Extent{Bounds::everywhere()};
    }
    detail::Hull copies = inner;
    for (int i = 1; i < count && count <= few; ++i) {
      copies = copies.merged(inner.placed({to_copy(i), 1, true, 1}));
    }
    if (count > few) {
      const Bounds ring_box =
          toolkit::swept(inner.box_after(to_local()), toolkit::about_z, 0, toolkit::full_turn);
      copies = detail::Hull{ring_box}.placed({to_world(), 1, true, 1});
    }
    return copies.trimmed_to(inner.turned(glm::cross(across, ahead)));
  }

  /// Any copy may decide the value at the far end of a step that starts in the region.
  [[nodiscard]] Bounds child_region(const Bounds& region) const { return turned(region); }

  /// Below the cap it is the copies that matter to some point of the region.
  void narrow(Narrowing& cell) const {
    if (capped() && cell.band.high >= cap()) {
      return;
    }
    glm::vec4 view = window;
    if (coreless) {
      const detail::Frame frame{to_local(), 1, true};
      view = view_of(window_within(
          detail::ExtentFinder{}.find(*detail::to_record(child), cell.band.high, frame).box));
    }
    const Bounds local = cell.region.transformed(to_local());
    int first = 0;
    int last = count - 1;
    if (view.x != 0 && is_sector(local)) {
      const Interval angles = toolkit::angles_of(local, toolkit::about_z);
      first = static_cast<int>(std::floor(angles.low * view.x + view.y));
      last = glm::min(static_cast<int>(std::floor(angles.high * view.x + view.z)), first + last);
    }
    for (int i = first; i <= last; ++i) {
      cell.copies.push_back({to_copy((i % count + count) % count)});
    }
  }

 private:
  /// More copies than this are taken to fill a ring.
  static constexpr int few = 12;

  /// From a point to where copy number `i` has it.
  [[nodiscard]] glm::mat4 to_copy(int i) const {
    const float angle = static_cast<float>(i) * window.w;
    const glm::vec3 across_moves = across * (std::cos(angle) - 1) - ahead * std::sin(angle);
    const glm::vec3 ahead_moves = ahead * (std::cos(angle) - 1) + across * std::sin(angle);
    return glm::mat4{glm::mat3{1.0f} + glm::outerProduct(across_moves, across) +
                     glm::outerProduct(ahead_moves, ahead)};
  }

  template <Scalar T>
  static T gap_of(const Vec3<T>& p, const Vec3<T>& u, const Vec3<T>& v, const Vec4<T>& band) {
    const Vec3<T> up = u.yzx() * v.zxy() - u.zxy() * v.yzx();
    const Vec2<T> q{length(Vec2<T>{dot(p, u), dot(p, v)}), dot(p, up)};
    return length(q - clamp(q, band.xy(), band.zw()));
  }

  template <Scalar T>
  static Vec2<T> copies_near(const Vec3<T>& p, const Vec3<T>& u, const Vec3<T>& v,
                             const Vec4<T>& view, const T& more) {
    const T place = toolkit::angle_of(Vec2<T>{dot(p, u), dot(p, v)}) * view.x;
    return floor(place + view.yz() + Vec2<T>{-more, more});
  }

  /// A box around every copy of `box`.
  [[nodiscard]] Bounds turned(const Bounds& box) const {
    const Bounds local = box.transformed(to_local());
    Bounds out =
        count > few ? toolkit::swept(local, toolkit::about_z, 0, toolkit::full_turn) : local;
    for (int i = 1; i < count && count <= few; ++i) {
      const float angle = static_cast<float>(i) * window.w;
      out = out.merged(toolkit::swept(local, toolkit::about_z, angle, angle));
    }
    return out.transformed(to_world());
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

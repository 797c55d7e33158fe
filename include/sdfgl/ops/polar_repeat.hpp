#pragma once

#include <sdfgl/detail/ops/neighbours.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <glm/matrix.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

namespace detail {

/// What PolarRepeat's formulas need to know. A point at the angle a from `across` toward `ahead`
/// looks at the copies numbered from floor(a * window.x + window.y) to that with window.z.
struct Wheel {
  glm::vec3 across{0.0f};
  glm::vec3 ahead{0.0f};
  glm::vec4 window{0.0f};  ///< ends with the angle between copies
  /// Within this ring, values above the cap are cut down to it: the least radius and height, then
  /// the greatest.
  glm::vec4 ring{0, -far_away, far_away, far_away};
  float cap = far_away;

  SDFGL_COLD void plan(const Record& child, int count, glm::vec3 axis) {
    const glm::dvec3 up = glm::normalize(glm::dvec3{axis});
    const glm::dvec3 other = std::abs(up.x) < 0.7 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0};
    const glm::dvec3 side = glm::normalize(other - up * glm::dot(other, up));
    across = glm::vec3{side};
    ahead = glm::vec3{glm::cross(up, side)};
    if (count == 1) {
      return;
    }

    const Frame frame{to_local(), 1, true};
    const float sector = toolkit::full_turn / static_cast<float>(count);
    const auto samples = [&](const Neighbourhood& around) {
      look_at(around, sector, static_cast<float>(count));
      return most();
    };
    const float gap =
        toolkit::inner_radius(ExtentFinder{}.find(child, 0, frame).box, toolkit::about_z);
    const float highest = 0.5f * glm::min(gap, limits::magnitude) * glm::min(sector, 1.0f);
    const Neighbourhood chosen = choose_neighbourhood(child, frame, false, highest, samples);
    look_at(chosen, sector, static_cast<float>(count));
    if (chosen.capped()) {
      const Bounds& box = chosen.box;
      cap = chosen.cap;
      ring = glm::clamp(glm::vec4{toolkit::inner_radius(box, toolkit::about_z), box.min.z,
                                  toolkit::outer_radius(box, toolkit::about_z), box.max.z},
                        -far_away, far_away);
      if (child.dimension == 2) {
        ring.y = -far_away;
        ring.w = far_away;
      }
    }
  }

  /// The most copies that one point looks at.
  [[nodiscard]] float most() const { return std::ceil(window.z - window.y) + 1; }

  /// To and from the frame in which the axis is Z.
  [[nodiscard]] glm::mat4 to_world() const {
    return {glm::vec4{across, 0},
            glm::vec4{ahead, 0},
            glm::vec4{glm::cross(across, ahead), 0},
            {0, 0, 0, 1}};
  }
  [[nodiscard]] glm::mat4 to_local() const { return glm::transpose(to_world()); }

 private:
  void look_at(const Neighbourhood& around, float sector, float count) {
    const Bounds& box = around.box;
    window = {0, 0.5f, count - 0.5f, sector};  // every copy
    if (toolkit::inner_radius(box, toolkit::about_z) == 0 ||
        !is_finite(toolkit::outer_radius(box, toolkit::about_z))) {
      return;
    }
    const Interval angles = toolkit::angles_of(box, toolkit::about_z);
    const float span = angles.high - angles.low;
    // A wider core would also favour copies that lie opposite the point.
    if (span / sector + 2 < count && 3 * span + sector <= toolkit::full_turn) {
      const float inset = glm::min(0.5f * span / sector, around.capped() ? 0.5f : 0.0f);
      const float first = 0.5f - angles.high / sector + inset;
      window = {1 / sector, first, first + (span / sector - 2 * inset), sector};
    }
  }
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
  static constexpr auto parameters = field_list(
      field("across", &Wheel::across), field("ahead", &Wheel::ahead),
      field("window", &Wheel::window), field("ring", &Wheel::ring), field("cap", &Wheel::cap));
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

  template <Scalar T>
  static T samples(Vec3<T> p, Vec3<T> u, Vec3<T> v, Vec4<T> view, Vec4<T> /*ring*/, T /*cap*/) {
    const Vec2<T> ends = copies_near(Vec2<T>{dot(p, u), dot(p, v)}, view);
    return ends.y - ends.x + 1;
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T index, Vec3<T> u, Vec3<T> v, Vec4<T> view, Vec4<T> /*ring*/,
                      T /*cap*/) {
    const Vec2<T> q{dot(p, u), dot(p, v)};
    const Vec2<T> ends = copies_near(q, view);
    const T angle = min(ends.x + index, ends.y) * view.w;
    const Vec2<T> move = toolkit::seen_along(q, toolkit::direction_at(angle)) - q;
    return p + u * move.x + v * move.y;
  }

  template <Scalar T>
  static T finish(Vec3<T> p, T d, Vec3<T> u, Vec3<T> v, Vec4<T> /*window*/, Vec4<T> band,
                  T ceiling) {
    const Vec3<T> up = u.yzx() * v.zxy() - u.zxy() * v.yzx();
    const Vec2<T> q{length(Vec2<T>{dot(p, u), dot(p, v)}), dot(p, up)};
    return detail::capped_value(d, ceiling, length(q - clamp(q, band.xy(), band.zw())));
  }

  [[nodiscard]] int most_samples() const { return glm::min(static_cast<int>(most()), count); }

  [[nodiscard]] Interval child_band(Interval band) const { return detail::capped_band(band, cap); }

  [[nodiscard]] Extent extent(const Bounds& box, float level) const {
    if (level < cap) {
      return turned(box);
    }
    const Bounds ring_box{{-ring.z, -ring.z, ring.y}, {ring.z, ring.z, ring.w}};
    return detail::opened(ring_box).grown(level - cap).transformed(to_world());
  }

  [[nodiscard]] detail::Hull hull(const detail::Hull& inner, float level) const {
    if (level >= cap) {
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
    return copies.intersected(inner.turned(glm::cross(across, ahead)));
  }

  /// Any copy may decide the value at the far end of a step that starts in the region.
  [[nodiscard]] Bounds child_region(const Bounds& region) const { return turned(region); }

  /// Below the cap it is the copies that some point of the region looks at.
  void narrow(Narrowing& cell) const {
    if (cell.band.high >= cap && cap < far_away) {
      return;
    }
    const Bounds local = cell.region.transformed(to_local());
    int first = 0;
    int last = count - 1;
    if (window.x != 0 && toolkit::inner_radius(local, toolkit::about_z) > 0 &&
        is_finite(toolkit::outer_radius(local, toolkit::about_z))) {
      const Interval angles = toolkit::angles_of(local, toolkit::about_z);
      first = static_cast<int>(std::floor(angles.low * window.x + window.y));
      last =
          glm::min(static_cast<int>(std::floor(angles.high * window.x + window.z)), first + last);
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
  static Vec2<T> copies_near(const Vec2<T>& q, const Vec4<T>& view) {
    return floor(toolkit::angle_of(q) * view.x + view.yz());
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

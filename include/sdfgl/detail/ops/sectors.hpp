#pragma once

// The formulas by which a PolarRepeat chooses the copies that a point looks at.

#include <sdfgl/detail/ops/neighbours.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Two unit vectors across an axis, of which the second is a quarter turn ahead.
template <Scalar T>
std::array<Vec3<T>, 2> spokes_of(const Vec3<T>& axis) {
  const Vec3<T> up = axis / length(axis);
  const Vec3<T> other = select(abs(up.x) < 0.7, Vec3<T>{1, 0, 0}, Vec3<T>{0, 1, 0});
  const Vec3<T> aside = other - up * dot(other, up);
  const Vec3<T> side = aside / length(aside);
  return {side, up.yzx() * side.zxy() - up.zxy() * side.yzx()};
}

/// Copies that are turned evenly about an axis. A window is one axis of a Window.
template <Scalar T>
struct Sectors {
  T final_copy;
  T step;  ///< the angle between copies

  explicit Sectors(const T& count) : final_copy(count - 1), step(toolkit::full_turn / count) {}

  [[nodiscard]] Vec2<T> whole() const { return copies_around<T>(-final_copy, 0, 0); }

  /// For a box that spans these angles. See copies_around for `inset`.
  [[nodiscard]] Vec2<T> around(const Vec2<T>& angles, const T& inset) const {
    const Vec2<T> some = copies_around<T>(angles.x / step, angles.y / step, inset);
    return select(some.y - some.x + 1 < final_copy, some, whole());
  }

  /// For a core in the frame whose axis is Z. There, `even.z` says that the core is empty.
  [[nodiscard]] Vec2<T> by_core(const CoreFacts<T>& core) const {
    const Vec2<T> low = core.low.xy();
    const Vec2<T> high = core.high.xy();
    const Vec2<T> gap = max(low, -high);
    const Vec2<T> reach = max(-low, high);
    const Vec2<T> angles = toolkit::angles_of(low, high);
    // A wider core would also favour copies that lie opposite the point.
    const auto narrow = max(gap.x, gap.y) > 0 && max(reach.x, reach.y) < far_away &&
                        3 * (angles.y - angles.x) + step <= toolkit::full_turn;

    // An even child within its own sector is the mirror image of the next, so the nearest wins.
    constexpr float quarter = toolkit::half_turn / 2;
    const T quarters = round(0.5 * (angles.x + angles.y) / quarter);
    const T facing = quarters * quarter;
    const Vec2<T> mirror = select(mod(quarters, 2) < 0.5, Vec2<T>{core.even.y, core.middle.y},
                                  Vec2<T>{core.even.x, core.middle.x});
    const auto alone = mirror.x > 0 && abs(mirror.y) <= 0 &&
                       max(angles.y - facing, facing - angles.x) <= 0.5 * step;
    const Vec2<T> some = around(select(alone, Vec2<T>{facing}, angles), 0);
    return select(core.even.z > 0, Vec2<T>{0}, select(narrow, some, whole()));
  }

  /// Wheel::window. With every copy in view the angle is left out, lest it round one away.
  [[nodiscard]] Vec4<T> view_of(const Vec2<T>& window) const {
    const T rate = select(window.y - window.x < final_copy, 1 / step, T{0});
    return select(final_copy > 0, Vec4<T>{rate, window.x, window.y, step}, Vec4<T>{0});
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

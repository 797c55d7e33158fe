#pragma once

// What the halves of all profiles share. See detail/ops/section.hpp for why there are halves.

#include <sdfgl/node/sdf.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// How a HalfPlane meets one shape. Points are taken from `origin`, and a point's height is its
/// distance from the line, which is positive on the side that counts.
struct Cut {
  enum class State : std::uint8_t { clear, touches, crosses, gone };

  glm::dvec2 normal;
  double offset;  ///< the height of the origin
  double slack;   ///< rounding leaves heights this uncertain
  State state = State::clear;

  /// The shape lies within `radius` of `origin`, and reaches `support(u)` along a unit vector.
  template <class Support>
  Cut(const glm::vec4& side, glm::dvec2 origin, double radius, const Support& support)
      : normal(side.x, side.y),
        offset(double{side.z} + glm::dot(normal, origin)),
        slack(5e-7 * (glm::length(origin) + radius + std::abs(double{side.z}))) {
    if (normal == glm::dvec2{0}) {
      return;
    }
    offset += glm::clamp(support(-normal) - offset, 0.0, double{side.w});
    const double lowest = offset - support(-normal);
    // A shape of no width along the line stays, as its limit shape.
    if (offset + support(normal) <= slack) {
      state = lowest < -slack ? State::gone : State::clear;
    } else if (lowest <= slack) {
      state = lowest < -slack ? State::crosses : State::touches;
    }
  }

  [[nodiscard]] double height(glm::dvec2 p) const { return glm::dot(normal, p) + offset; }

  /// For formulas: the normal and the offset, with which every point counts unless the line crosses
  /// the shape; then a floor for the value, which is that of empty space if the shape is gone.
  [[nodiscard]] glm::vec4 wall() const {
    const float least = state == State::gone ? far_away : -far_away;
    return state == State::crosses ? glm::vec4{glm::vec2{normal}, static_cast<float>(offset), least}
                                   : glm::vec4{0, 0, 1, least};
  }
};

/// Where a line leaves a convex shape.
struct Chord {
  glm::vec4 ends{0.5f * far_away};
  bool dents = false;  ///< the outline widens from an end, so that the half's field is not convex

  Chord() = default;

  /// `distance` takes points from the cut's origin, and the shape lies within `radius` of that.
  template <class Distance>
  Chord(const Cut& cut, double radius, const Distance& distance) {
    if (cut.state != Cut::State::crosses) {
      return;
    }
    const auto at = [&](double t) {
      return glm::dvec2{-cut.normal.y, cut.normal.x} * t - cut.normal * cut.offset;
    };
    double low = -radius;
    double high = radius;
    for (int i = 0; i < 100 && distance(at(0.5 * (low + high))) >= 0; ++i) {
      const double third = (high - low) / 3;
      distance(at(low + third)) < distance(at(high - third)) ? high -= third : low += third;
    }
    for (int end = 0; end < 2; ++end) {
      double in = 0.5 * (low + high);
      double out = end == 0 ? -radius : radius;
      for (int i = 0; i < 50; ++i) {
        (distance(at(0.5 * (in + out))) < 0 ? in : out) = 0.5 * (in + out);
      }
      ends[2 * end] = static_cast<float>(at(out).x);
      ends[2 * end + 1] = static_cast<float>(at(out).y);
      dents = dents || distance(at(out) + cut.normal * (1e-6 * radius)) < -1e-12 * radius;
    }
  }
};

/// The distance to what a cut keeps of a convex outline. That is either a tangent's, where the foot
/// of the perpendicular is kept, or an end's. `whole` is the greatest signed distance to any
/// tangent, and `kept` the greatest to one whose foot is kept.
template <Scalar T>
SDFGL_INLINE T distance_to_kept(const Vec2<T>& q, const T& whole, const T& kept,
                                const Vec4<T>& ends, const Vec4<T>& wall) {
  const T to_end = sqrt(min(dot(q - ends.xy(), q - ends.xy()), dot(q - ends.zw(), q - ends.zw())));
  return max(select(whole > 0 && kept < whole, to_end, max(kept, -to_end)), wall.w);
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

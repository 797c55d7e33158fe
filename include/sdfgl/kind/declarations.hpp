#pragma once

// What a node can tell the library about its field, beyond the formula. Bounds, bound tests and
// pruning are all worked out from these.

#include <sdfgl/core/bounds.hpp>

#include <cstdint>

namespace sdfgl {

/// A region that lies both in a box and in a ball. The ball keeps round shapes tight under
/// rotation.
struct Extent {
  Bounds box;
  glm::vec3 center{0.0f};
  float radius = infinity;

  Extent() = default;

  /// `ball_radius` is the radius about the box's centre, where that is less than half its diagonal.
  Extent(const Bounds& bounds, float ball_radius = infinity) : box(bounds) {
    if (!box.empty() && !box.unbounded()) {
      center = box.center();
      const float corner = 0.5f * glm::length(box.size());
      radius = ball_radius < corner ? ball_radius : corner;
    }
  }

  /// `bounds`, with the given ball if that is smaller than the box's own.
  Extent(const Bounds& bounds, glm::vec3 ball_center, float ball_radius) : Extent(bounds) {
    if (ball_radius < radius) {
      center = ball_center;
      radius = ball_radius;
    }
  }

  static Extent ball(glm::vec3 center, float radius) {
    return {Bounds::around(center, glm::vec3{radius}), radius};
  }

  [[nodiscard]] Extent merged(const Extent& other) const {
    if (box.empty() || other.box.empty()) {
      return box.empty() ? other : *this;
    }
    const Bounds both = box.merged(other.box);
    const float gap = glm::distance(center, other.center);
    const Extent& big = radius < other.radius ? other : *this;
    const Extent& little = radius < other.radius ? *this : other;
    if (gap + little.radius <= big.radius) {
      return {both, big.center, big.radius};
    }
    const float around = 0.5f * (gap + radius + other.radius);
    return {both, center + (other.center - center) * ((around - radius) / gap), around};
  }

  [[nodiscard]] Extent intersected(const Extent& other) const {
    const Extent& little = radius < other.radius ? *this : other;
    return {box.intersected(other.box), little.center, little.radius};
  }
};

/// How a combiner treats its operands a and b.
struct Blend {
  enum class Type : std::uint8_t {
    join,     ///< min(a, b), lowered near a = b
    meet,     ///< max(a, b), raised near a = b
    cut,      ///< max(a, -b), raised near a = -b
    between,  ///< somewhere from min(a, b) to max(a, b)
    other,
  };

  Type type = Type::other;

  /// A join, meet or cut is the hard form once its operands differ by `width`. Nearer, it departs
  /// from that by a convex function of the difference, with a slope of at most 1/2.
  float width = 0;

  /// The largest such departure.
  float bulge = 0;

  /// In a chain of these blends, an operand further than this from the surface moves it by less
  /// than width / 1000. Each link passes on only part of a change to the one before it.
  float carry = infinity;

  [[nodiscard]] bool selects() const { return type <= Type::cut; }

  /// A meet or a cut is a negated join. This tells whether operand `index` enters that join
  /// negated.
  [[nodiscard]] bool negates(std::size_t index) const {
    return type == Type::meet || (type == Type::cut && index == 0);
  }

  /// Holds the result, given a range of each operand.
  [[nodiscard]] Interval range(Interval a, Interval b) const {
    const auto less = [](float x, float y) { return x < y ? x : y; };
    if (!selects()) {
      return type == Type::between ? Interval{less(a.low, b.low), -less(-a.high, -b.high)}
                                   : Interval{};
    }
    const Interval x = negates(0) ? a.negated() : a;
    const Interval y = negates(1) ? b.negated() : b;
    const bool apart = x.low >= y.low + width || y.low >= x.low + width;
    const Interval joined{less(x.low, y.low) - (apart ? 0 : bulge), less(x.high, y.high)};
    return type == Type::join ? joined : joined.negated();
  }
};

/// A modifier whose value at p is `scale * child(to_child * p) + shift`.
struct Placement {
  glm::mat4 to_child{1.0f};
  glm::mat4 to_parent{1.0f};
  float scale = 1;    ///< the smallest factor by which `to_parent` changes a length
  float largest = 1;  ///< and the largest
  float shift = 0;
};

}  // namespace sdfgl

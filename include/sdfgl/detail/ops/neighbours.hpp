#pragma once

// Which copies of a child a repetition must look at for one point.
//
// Where the child has a core, those are the few whose cores are next to the point. Without one, as
// under a bend, a far copy may have the least value. But the nearest copy's value can be bounded
// from the point's "gap", its distance from the copies as a whole, and a copy matters only if its
// extent at that level holds the point. So the window of copies widens with the gap, until it holds
// them all. If they are too many it stops, and values above that level, the cap, rise by a cruder
// bound. Either way the field is continuous.

#include <sdfgl/detail/ops/core_finder.hpp>
#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// One axis of a Window, for a box from `low` to `high`, in copies. A core matters for half a copy
/// around it, and has an `inset` of 0. An extent matters only inside itself, and has one of 0.5.
template <Scalar T>
Vec2<T> copies_around(const T& low, const T& high, const T& inset) {
  const T inward = min(0.5 * (high - low), inset);
  const T first = 0.5 - high + inward;
  return {first, max(0.5 - low - inward, first)};
}

/// The most copies that a point looks at along one axis of a Window.
template <Scalar T>
T most_copies(const Vec2<T>& window, const T& final_copy) {
  return min(ceil(1.001 * (window.y - window.x)), final_copy) + 1;
}

/// A repetition's facts: its child's core, and the mirror symmetries of that child.
template <Scalar T>
struct CoreFacts {
  Vec3<T> low, high, middle;
  Vec3<T> even;  ///< 1 or 0

  template <class Number>
  explicit CoreFacts(const Number* x)
      : low{x[0], x[1], x[2]},
        high{x[3], x[4], x[5]},
        middle{x[6], x[7], x[8]},
        even{x[9], x[10], x[11]} {}
};

/// What CoreFacts reads.
inline Facts facts_of(const Bounds& core, glm::vec3 middle, Axes even) {
  Facts out{};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto axis = static_cast<int>(i);
    out[i] = glm::max(core.min[axis], -far_away);
    out[3 + i] = glm::min(core.max[axis], far_away);
    out[6 + i] = has_axis(even, axis) ? middle[axis] : 0;
    out[9 + i] = has_axis(even, axis) ? 1 : 0;
  }
  return out;
}

/// Along each axis, a point at x copies from the first looks at those numbered from floor(x +
/// first) to floor(x + last).
struct Window {
  glm::vec3 first{0.0f};
  glm::vec3 last{0.0f};

  Window() = default;

  /// For an extent from `low` to `high`, in copies.
  Window(glm::vec3 low, glm::vec3 high) {
    for (int i = 0; i < 3; ++i) {
      set(i, copies_around<F32>(low[i], high[i], 0.5f));
    }
  }

  void set(int axis, const Vec2<F32>& ends) {
    first[axis] = ends.x.raw;
    last[axis] = ends.y.raw;
  }

  [[nodiscard]] Window widened(glm::vec3 by) const {
    Window out = *this;
    out.first -= by;
    out.last += by;
    return out;
  }

  /// The copies along each axis, on average.
  [[nodiscard]] glm::vec3 mean(glm::vec3 final_copy) const {
    return glm::min(last - first, final_copy) + 1.0f;
  }

  [[nodiscard]] float most(glm::vec3 final_copy) const {
    float all = 1;
    for (int i = 0; i < 3; ++i) {
      all *= most_copies<F32>({first[i], last[i]}, final_copy[i]).raw;
    }
    return all;
  }
};

/// A bound on the least of all copies' values, from the value at one point of each.
struct Ceiling {
  glm::vec3 anchor{0.0f};  ///< that point, in the frame
  float slope = 1;         ///< for each unit of gap
  float value = 0;         ///< at the anchor

  SDFGL_COLD Ceiling(const Record& child, const Frame& frame) {
    const Bounds solid = ExtentFinder{}.find(child, 0, frame).box;
    for (int i = 0; i < 3 && !solid.empty(); ++i) {
      anchor[i] = is_finite(solid.size()[i]) ? solid.center()[i]
                                             : glm::clamp(0.0f, solid.min[i], solid.max[i]);
    }
    const glm::vec3 own = anchor * glm::mat3{frame.to_outer};
    slope = glm::min(lipschitz_of(child, {own, own}), 1e9f);
    value = slope < 1e9f ? Sdf{Ref{&child}}.eval(own) : far_away;
  }

  [[nodiscard]] float at(float distance) const { return glm::max(value + slope * distance, 0.0f); }
};

/// How a window widens with the gap.
struct Widening {
  glm::vec3 spread{0.0f};  ///< copies for each unit of gap
  /// The gap counts up to x. Beyond y it counts as z, which takes in every copy, or if values are
  /// capped is negative to say that none matters. Then the cap.
  glm::vec4 stages{0, far_away, 0, far_away};
  float sample_limit = 1;  ///< at most

  [[nodiscard]] float cap() const { return stages.w; }
  [[nodiscard]] bool capped() const { return cap() < far_away; }

 protected:
  /// What a repetition tells of itself.
  struct Layout {
    glm::vec3 final_copy;
    Window whole;      ///< every copy that can ever matter
    glm::vec3 widens;  ///< positive along the axes with no core, at about the copies for each unit
    float slack;       ///< the furthest that a point with no gap lies from an anchor
  };

  /// Returns the window for no gap. `window_of(box)` holds the copies of `box` around a point.
  template <std::invocable<Bounds> WindowOf>
  Window widen(const Record& child, const Frame& frame, const Ceiling& ceiling,
               const Layout& layout, const WindowOf& window_of) {
    ExtentFinder finder;
    const auto window_at = [&](float level) {
      return window_of(finder.find(child, level, frame).box);
    };
    const auto most = [&](const Window& window) { return window.most(layout.final_copy); };
    // A costly child gets fewer, so that nested repetitions stay within the limit on work.
    const auto budget = static_cast<float>(glm::min(256.0, 1e6 / child.work));
    const float allowed = glm::clamp(2 * most(window_at(0)), budget, float{limits::samples});
    const bool takes_all = most(layout.whole) <= allowed;
    const auto fits = [&](const Window& window) {
      return takes_all ? most(window) < most(layout.whole) : most(window) <= allowed;
    };

    // Extents are known only at the levels that are tried, so each serves the gaps just below it.
    float gap = 0.1f * layout.slack;
    float level = ceiling.at(layout.slack + gap);
    Window nearby = window_at(level);
    if (!fits(nearby) && takes_all) {
      sample_limit = most(layout.whole);
      return layout.whole;
    }
    if (fits(nearby)) {
      spread = 0.01f * layout.widens;
      for (int rung = 0; rung < 32; ++rung) {
        const float next = 1.4f * gap + 0.1f * layout.slack;
        const Window window = window_at(ceiling.at(layout.slack + next));
        const glm::vec3 more = glm::max(nearby.first - window.first, window.last - nearby.last);
        const glm::vec3 faster = glm::max(spread, more / gap);
        if (!fits(window) || !fits(nearby.widened(faster * next))) {
          break;
        }
        spread = faster;
        stages.x = gap = next;
      }
      level = ceiling.at(layout.slack + gap);
    }
    for (int tries = 0; tries < 24 && !fits(nearby); ++tries) {
      level = glm::min(0.5f * level, 4 * layout.slack);
      nearby = window_at(level);
    }

    if (takes_all) {
      stages = {stages.x, gap, far_away, far_away};
    } else {
      Hull below_cap{finder.find(child, level, frame)};
      const float limit = below_cap.empty() ? 0 : below_cap.farthest(ceiling.anchor);
      stages = {stages.x, glm::min(limit, far_away), -1, glm::min(level, 0.5f * far_away)};
    }
    sample_limit = most(takes_all ? layout.whole : nearby.widened(spread * stages.x));
    return nearby;
  }

  /// The gap, as it widens the window.
  template <Scalar T>
  SDFGL_INLINE static T counted(const T& gap, const Vec4<T>& steps) {
    return select(gap > steps.y, max(steps.z, 0), min(gap, steps.x));
  }

  template <Scalar T>
  SDFGL_INLINE static T capped_value(const T& least, const T& gap, const Vec4<T>& steps) {
    return select(gap > steps.y && steps.z < 0, steps.w + (gap - steps.y), min(least, steps.w));
  }

  /// The values of a child that matter. Those above the cap count too, because a step that starts
  /// among them may end where the child is steep.
  [[nodiscard]] Interval band_of_child(Interval band) const {
    return capped() ? Interval{glm::min(band.low, cap()), band.high} : band;
  }

  /// The largest gap at which the value can be `level`, for a level from the cap up.
  [[nodiscard]] float gap_at(float level) const {
    return stages.y < far_away ? stages.y + level - cap() : infinity;
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

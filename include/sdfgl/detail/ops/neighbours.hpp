#pragma once

// Which copies of a child a repetition must look at for one point.
//
// Reflect a point in a plane that has an exact shape wholly on its far side, and the value can only
// fall. So of two copies on the same side of a point the nearer one wins, and only the few whose
// "core" is next to the point need a look. Unions, intersections and blends keep that property if
// the core holds all their operands. Other children lack it: a far copy may have the least value.
// For those, a repetition takes the copies whose value may be below some cap, and above the cap it
// rises by a cruder bound. Either way its field is continuous.

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct Neighbourhood {
  /// The child's core; or, if capped, a box around its values up to the cap.
  Bounds box;
  float cap = far_away;

  [[nodiscard]] bool capped() const { return cap < far_away; }
};

/// The field of a repetition, at a distance of `gap` from wherever a copy can be below the cap.
template <Scalar T>
SDFGL_INLINE T capped_value(const T& least_sample, const T& cap, const T& gap) {
  return select(gap > 0, cap + gap, min(least_sample, cap));
}

/// The values of a child that matter. Those above the cap count too, because a step that starts
/// among them may end where the child is steep.
inline Interval capped_band(Interval band, float cap) {
  return cap < far_away ? Interval{glm::min(band.low, cap), band.high} : band;
}

/// Parameters must be finite, so they hold far_away for infinity. This undoes that.
inline Bounds opened(Bounds box) {
  for (int i = 0; i < 3; ++i) {
    box.min[i] = box.min[i] > -far_away ? box.min[i] : -infinity;
    box.max[i] = box.max[i] < far_away ? box.max[i] : infinity;
  }
  return box;
}

inline bool keeps_shape(const Record& node) {
  const Placement own = node.placement();
  return node.kind->linear && own.largest <= 1.00001f * own.scale;
}

/// True if the field is the distance to the solid everywhere outside it.
SDFGL_COLD inline bool exact_outside(const Record& root) {
  bool exact = true;
  visit(&root, [&](const Record* node, const auto& next) {
    const bool hard_union = node->blend.type == Blend::Type::join && node->blend.width == 0;
    exact = exact && (node->kind->exact || hard_union ||
                      (keeps_shape(*node) && node->placement().shift <= 0));
    for (std::size_t i = 0; exact && i < node->kind->arity(); ++i) {
      next(node->children[i]);
    }
  });
  return exact;
}

/// True if the frame takes each axis to an axis.
inline bool upright(const Frame& frame) {
  const glm::vec3 sides = Bounds::around({0, 0, 0}, {1, 1, 1}).transformed(frame.to_outer).size();
  return sides.x + sides.y + sides.z <= 6.00001f * frame.largest;
}

/// The core of a tree in `frame`, or all of space if it has none. If copies are only ever moved
/// along the axes, that of a symmetric shape is its centre.
SDFGL_COLD inline Bounds core_of(const Record& root, const Frame& frame, bool along_axes) {
  struct Task {
    const Record* node;
    Frame frame;
    float margin;  ///< how far the nodes above may have pushed this one's surface out
    bool in_cut;   ///< a cut needs both its operands to be at least as far as their cores
  };
  ExtentFinder finder;
  Bounds core;
  visit(Task{&root, frame, 0.0f, false}, [&](Task& task, const auto& next) {
    const Record& node = *task.node;
    if (node.blend.type != Blend::Type::other) {
      task.in_cut = task.in_cut || node.blend.type == Blend::Type::cut;
      task.margin += task.in_cut ? node.blend.width * task.frame.largest : 0;
      next({node.children[0], task.frame, task.margin, task.in_cut});
      next({node.children[1], task.frame, task.margin, task.in_cut});
    } else if (keeps_shape(node)) {
      task.margin += task.in_cut ? glm::max(-node.placement().shift, 0.0f) * task.frame.largest : 0;
      next({node.children[0], task.frame.below(node), task.margin, task.in_cut});
    } else if (node.kind->symmetric && along_axes && !task.in_cut && upright(task.frame)) {
      core = core.merged(Bounds::around(finder.find(node, 0, task.frame).box.center(), {0, 0, 0}));
    } else if (exact_outside(node)) {
      core = core.merged(finder.find(node, 0, task.frame).box.grown(task.margin));
    } else {
      core = Bounds::everywhere();
    }
  });
  return core;
}

/// Chooses the core, unless it takes over twice the samples that the solid's own box would. Then it
/// chooses the highest cap that does not, from `cap` down.
template <std::invocable<Neighbourhood> Samples>
Neighbourhood choose_neighbourhood(const Record& child, const Frame& frame, bool along_axes,
                                   float cap, const Samples& samples) {
  // A child with no solid may still have values that matter, so it gets a place.
  const auto somewhere = [](const Bounds& box) {
    return box.empty() ? Bounds::around({0, 0, 0}, {0, 0, 0}) : box;
  };
  ExtentFinder finder;
  const Bounds solid = somewhere(finder.find(child, 0, frame).box);
  const float budget = glm::min(2 * samples(Neighbourhood{solid}), float{limits::samples});
  Neighbourhood chosen{somewhere(core_of(child, frame, along_axes))};
  for (int tries = 0; tries < 6 && samples(chosen) > budget; ++tries, cap /= 2) {
    chosen = {somewhere(finder.find(child, cap, frame).box), cap};
  }
  return chosen;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/analysis/cores.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Works out a tree's cores from its nodes'.
class CoreFinder {
 public:
  SDFGL_COLD static Cores find(const Record& root, const Frame& frame) {
    check_size(root);
    return Fold<Task, Cores>{}(
        {&root, frame},
        [](const Task& task, const auto& next) {
          const Record& node = *task.node;
          for (std::size_t i = 0; i < node.kind->arity(); ++i) {
            next(Task{node.children[i], node.kind->role == Role::combiner ? task.frame
                                        : passes_frame(node)              ? task.frame.below(node)
                                                                          : Frame{}});
          }
        },
        [](const Task& task, std::span<Cores> children) {
          return children.size() == 2 ? of_combiner(task, children[0], children[1])
                 : task.node->kind->linear
                     ? of_placement(task, children[0])
                     : of_other(task, children.empty() ? Cores{} : children[0]);
        });
  }

 private:
  /// The frame keeps shapes, and the results are in its outer space.
  struct Task {
    const Record* node = nullptr;
    Frame frame;
  };

  static bool passes_frame(const Record& node) {
    return node.kind->linear && Cores::keeps_shape(Frame{}.below(node));
  }

  static float girth(const Bounds& box, Axes axes = all_axes) {
    float sum = 0;
    for (int i = 0; i < 3 && !box.empty(); ++i) {
      sum += has_axis(axes, i) ? box.size()[i] : 0;
    }
    return sum;
  }

  static Cores of_combiner(const Task& task, const Cores& a, Cores b) {
    const Blend& blend = task.node->blend;
    if (blend.type == Blend::Type::other) {
      return Cores{};
    }
    if (blend.type == Blend::Type::cut) {
      b.solid = task.node->children[1]->steep ? Bounds::everywhere() : b.solid;
      return a.cut_by(b, blend.width * task.frame.largest);
    }
    Cores out = a.merged(b);
    if (blend.type == Blend::Type::meet) {
      out.solid = girth(a.solid) < girth(b.solid) ? a.solid : b.solid;
    } else if (blend.type == Blend::Type::join) {
      out.solid = out.solid.grown(blend.bulge * task.frame.largest);
      out.exact = a.exact && b.exact && blend.width == 0;
    }
    return out;
  }

  static Cores of_placement(const Task& task, const Cores& child) {
    Cores out = passes_frame(*task.node) ? child : child.placed(task.frame.below(*task.node));
    const float shift = task.node->placement().shift;
    out.solid = out.solid.grown(glm::max(-shift, 0.0f) * task.frame.largest);
    out.exact = out.exact && shift <= 0;
    return out;
  }

  static Cores of_other(const Task& task, const Cores& child) {
    const Record& node = *task.node;
    const bool is_leaf = node.kind->role == Role::primitive;
    Cores out = node.cores(child);
    if (node.kind->symmetric && is_leaf && node.extent({}, 0).radius < infinity) {
      out.middle = node.extent({}, 0).box.center();
      out.even = all_axes;
      out.across[x_axis] = out.across[y_axis] = out.across[z_axis] = {out.middle, out.middle};
    }
    out.exact = node.kind->exact && !out.capped && (is_leaf || child.exact);
    out = out.placed(task.frame);
    if (out.exact) {
      const float level = is_leaf ? 0 : glm::max(node.child_band({-infinity, 0}).high, 0.0f);
      out.solid = task.frame.place(node.extent(child.solid.grown(level), 0)).box;
      for (Axes axes = 1; axes <= all_axes; ++axes) {
        Bounds& core = out.across[axes];
        core = girth(core, axes) < girth(out.solid, axes) || core.empty() ? core : out.solid;
      }
    }
    return out;
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

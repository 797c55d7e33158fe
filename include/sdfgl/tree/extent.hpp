#pragma once

#include <sdfgl/tree/record.hpp>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

/// Composed Placements: from a node's space to an outer one.
struct Frame {
  glm::mat4 to_outer{1.0f};
  float largest = 1;
  bool moved = false;
  float smallest = 1;

  [[nodiscard]] Frame below(const Record& node) const {
    if (!node.kind->has(Stage::warp)) {
      return *this;
    }
    const Placement own = node.placement();
    return {moved ? to_outer * own.to_parent : own.to_parent, largest * own.largest, true,
            smallest * own.scale};
  }

  [[nodiscard]] Extent place(const Extent& own) const {
    if (!moved) {
      return own;
    }
    Extent out;
    out.box = own.box.transformed(to_outer);
    if (own.radius < infinity) {
      out.center = glm::vec3{to_outer * glm::vec4{own.center, 1.0f}};
      out.radius = own.radius * largest;
      out.box = out.box.intersected(Bounds::around(out.center, glm::vec3{out.radius}));
    }
    return out;
  }
};

/// `box`, with the given ball if that is smaller than the box's own.
inline Extent with_ball(const Bounds& box, glm::vec3 center, float radius) {
  Extent out{box};
  if (radius < out.radius) {
    out.center = center;
    out.radius = radius;
  }
  return out;
}

inline Extent merged(const Extent& a, const Extent& b) {
  if (a.box.empty() || b.box.empty()) {
    return a.box.empty() ? b : a;
  }
  const Bounds box = a.box.merged(b.box);
  const float gap = glm::distance(a.center, b.center);
  const Extent& big = a.radius < b.radius ? b : a;
  const Extent& little = a.radius < b.radius ? a : b;
  if (gap + little.radius <= big.radius) {
    return with_ball(box, big.center, big.radius);
  }
  const float radius = 0.5f * (gap + a.radius + b.radius);
  return with_ball(box, a.center + (b.center - a.center) * ((radius - a.radius) / gap), radius);
}

inline Extent intersected(const Extent& a, const Extent& b) {
  const Extent& little = a.radius < b.radius ? a : b;
  return with_ball(a.box.intersected(b.box), little.center, little.radius);
}

/// Finds regions around {f <= level}. Each node tells its children which level to bound, so the
/// result holds for fields that are not distances too. Reusing a finder reuses its memory.
class ExtentFinder {
 public:
  Extent find(const Record& root, float level, const Frame& frame = {}) {
    check_size(root);
    frames_.assign(1, frame);
    descend(&root, level, 0);
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      frames_.resize(task.frame + 1);
      if (task.children_done) {
        finish(task);
      } else {
        descend(task.node, task.level, task.frame);
      }
    }
    return pop();
  }

 private:
  struct Task {
    const Record* node;
    float level;
    std::size_t frame;
    bool children_done;
  };

  /// The level that child `index` of a combiner must bound.
  static float operand_level(const Record& node, std::size_t index, float level) {
    if (node.blend.type != Blend::Type::join) {
      return level;
    }
    // Both operands may add the bulge, or one the whole width and the other nothing. The second way
    // keeps a long chain from growing at every link.
    if (node.children[node.heavy()]->leaves < 3) {
      return level + node.blend.bulge;
    }
    return index == node.heavy() ? level : level + node.blend.width;
  }

  /// Follows first children down to a result, and leaves tasks for the rest.
  void descend(const Record* node, float level, std::size_t frame) {
    for (;; node = node->children[0]) {
      const Kind& kind = *node->kind;
      const Blend::Type type = node->blend.type;
      if (level >= infinity || (kind.role == Role::combiner && type == Blend::Type::other)) {
        results_.emplace_back(Bounds::everywhere());
        return;
      }
      if (kind.role == Role::primitive) {
        results_.push_back(frames_[frame].place(node->extent({}, glm::max(level, 0.0f))));
        return;
      }
      if (kind.role == Role::modifier) {
        if (!kind.linear) {
          tasks_.push_back({node, level, frame, true});
        }
        frames_.push_back(kind.linear ? frames_[frame].below(*node) : Frame{});
        frame = frames_.size() - 1;
        level = node->child_band({-infinity, level}).high;
      } else if (type != Blend::Type::cut) {
        tasks_.push_back({node, level, frame, true});
        tasks_.push_back({node->children[1], operand_level(*node, 1, level), frame, false});
        level = operand_level(*node, 0, level);
      }
    }
  }

  void finish(const Task& task) {
    const Record& node = *task.node;
    const Extent last = pop();
    if (node.kind->role == Role::modifier) {
      const Extent own = node.extent(last.box, glm::max(task.level, 0.0f));
      results_.push_back(frames_[task.frame].place(own));
    } else {
      Extent& first = results_.back();
      first = node.blend.type == Blend::Type::meet ? intersected(first, last) : merged(first, last);
    }
  }

  Extent pop() {
    const Extent last = results_.back();
    results_.pop_back();
    return last;
  }

  std::vector<Task> tasks_;
  std::vector<Frame> frames_;
  std::vector<Extent> results_;
};

/// A box around {f <= level}.
inline Bounds bounds_of(const Record& root, float level = 0) {
  Bounds box = ExtentFinder{}.find(root, level).box;
  if (root.dimension == 2 && !box.empty()) {
    box.min.z = box.max.z = 0;
  }
  return box;
}

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

#pragma once

// Plans an inline shader's bound tests. A run of combiners, each an operand of the next, becomes
// one function: a chain. Once for each ray, the shader tests a ball around each operand, and the
// chain skips the operands that the ray misses. The plan depends on the tree's structure alone.

#include <sdfgl/detail/analysis/lipschitz.hpp>
#include <sdfgl/detail/glsl/occurrence.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// (centre, radius squared), a little larger for rounding's sake.
inline glm::vec4 ball_of(const Extent& extent) {
  if (extent.box.empty() || extent.radius > far_away) {
    return {0, 0, 0, extent.box.empty() ? -1 : 3e38f};
  }
  const float radius = 1.0002f * extent.radius + 1e-6f * glm::length(extent.center);
  return {extent.center, radius * radius};
}

struct Guard {
  glm::vec4 ball{0.0f};  ///< centre and squared radius, around where the operand matters
  bool steep = false;    ///< the operand may need shorter steps
  float slope = 1;
};

struct Link {
  Occurrence operand;
  Occurrence combiner;  ///< takes the operand and the links before it; null for the first link
  int guard = -1;
};

class ChainPlan {
 public:
  std::vector<std::vector<Link>> chains;
  std::vector<Guard> guards;
  std::vector<Extent> covers;
  Guard unguarded;  ///< the slope of whatever no guard covers
  std::size_t call_depth = 0;

  [[nodiscard]] bool has_tests() const { return !guards.empty() || !covers.empty(); }

  /// Without `band`, the plan has its shape but no balls or slopes.
  ChainPlan(const Record& root, bool with_guards, const Interval* band)
      : measure_(band != nullptr) {
    check_size(root);
    guards.reserve(with_guards ? root.leaves : 0);
    tasks_.push_back({{&root}, {measure_ ? *band : Interval{}}, {}, -1, 1, with_guards});
    while (!tasks_.empty()) {
      Task task = tasks_.back();
      tasks_.pop_back();
      visit(task);
    }
    if (with_guards && root.leaves <= 6) {
      add_covers({&root, {measure_ ? *band : Interval{}}, {}});
    }
  }

 private:
  struct Task {
    Occurrence occurrence;
    Band band;
    Frame frame;
    int guard;  ///< the innermost one around the occurrence
    std::size_t depth;
    bool open;  ///< guards may go inside, and the occurrence's slope is not yet counted
    bool counted = false;
  };

  static bool is_link(const Record& node) {
    return node.kind->role == Role::combiner && node.blend.selects() && !node.kind->steep;
  }

  /// A test costs about as much as a primitive, so a small operand that has one needs no more.
  static bool worth_guards(const Task& task) {
    const Record& node = *task.occurrence.node;
    return task.open && (node.steep || node.leaves > (task.guard < 0 ? 2U : 4U));
  }

  void visit(Task& task) {
    const Record& node = *task.occurrence.node;
    call_depth = glm::max(call_depth, task.depth);
    task.open = worth_guards(task) && (node.kind->linear || is_link(node));
    if (!task.open && !task.counted && node.steep) {
      Guard& guard = task.guard < 0 ? unguarded : guards[static_cast<std::size_t>(task.guard)];
      guard.steep = true;
      if (measure_) {
        const float slope = lipschitz_of(node, Bounds::everywhere(), task.band);
        guard.slope = glm::max(guard.slope, slope);
      }
    }
    task.counted = task.counted || !task.open;
    if (!task.open && node.size < 64) {
      call_depth = glm::max(call_depth, task.depth + node.size);
    } else if (is_link(node)) {
      add_chain(task);
    } else {
      for (std::size_t i = 0; i < node.kind->arity(); ++i) {
        tasks_.push_back(below(task, i));
      }
    }
  }

  [[nodiscard]] Task below(const Task& task, std::size_t index) const {
    Task child = task;
    descend(child, index);
    return child;
  }

  void descend(Task& task, std::size_t index) const {
    const Record& node = *task.occurrence.node;
    task.occurrence = task.occurrence.child(index);
    task.depth += 1;
    if (measure_ && task.open) {
      task.band = task.band.below(node, index);
      if (node.kind->linear) {
        task.frame = task.frame.below(node);
      }
    }
  }

  void add_chain(Task& task) {
    std::vector<Link>& links = chains.emplace_back();
    const std::size_t depth = task.depth;
    bool skippable = true;
    while (is_link(*task.occurrence.node)) {
      const Record& node = *task.occurrence.node;
      // Without its other operand, a meet or a cut's body would not leave the chain as it was.
      skippable = node.blend.type == Blend::Type::join ||
                  (node.blend.type == Blend::Type::cut && node.heavy() == 0);
      add_link(links.emplace_back(), below(task, 1 - node.heavy()), task.occurrence, skippable);
      descend(task, node.heavy());
      task.depth = depth;
    }
    ++task.depth;
    add_link(links.emplace_back(), Task{task}, {}, skippable);
    for (std::size_t i = 0, j = links.size() - 1; i < j; ++i, --j) {
      std::swap(links[i], links[j]);
    }
  }

  void add_link(Link& link, Task&& operand, const Occurrence& combiner, bool skippable) {
    link = {operand.occurrence, combiner};
    if (operand.open && skippable) {
      link.guard = operand.guard = static_cast<int>(guards.size());
      Guard& guard = guards.emplace_back();
      if (measure_) {
        guard.ball = ball_of(
            finder_.find(*operand.occurrence.node, operand.band.values.high, operand.frame));
      }
    }
    // Most operands are too small to hold a chain, and queueing them would double the plan's time.
    const Record& node = *operand.occurrence.node;
    node.size <= 3 && !node.steep ? visit(operand) : tasks_.push_back(operand);
  }

  /// A small tree's time goes on the number of steps, so its rays start at the nearest of a few
  /// tight regions that together hold the surface.
  void add_covers(const Cursor& root) {
    std::vector<Cursor> cursors{root};
    for (std::size_t i = 0; i < cursors.size();) {
      const Cursor cursor = cursors[i];
      const Blend::Type type = cursor.node->blend.type;
      if (type == Blend::Type::join && cursors.size() < 3) {
        cursors.push_back(cursor.child(1));
      } else if (type != Blend::Type::cut && !cursor.node->kind->linear) {
        covers.push_back(measure_ ? finder_.find(cursor) : Extent{});
        ++i;
        continue;
      }
      cursors[i] = cursor.child(0);
    }
  }

  bool measure_;
  std::vector<Task> tasks_;
  ExtentFinder finder_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/program/step.hpp>
#include <sdfgl/detail/tree/walk.hpp>

namespace sdfgl::detail {

/// A tree as steps for a stack machine. It borrows the tree's records.
class Program : public Cached {
 public:
  std::vector<Step> steps;
  StackDepth depth;

  explicit Program(const Record& root) {
    check_size(root);
    steps.reserve(root.size);
    Frames frames;
    frames.of_step.reserve(root.size);
    visit(Task{&root}, [&](const Task& task, const auto& next) {
      task.children_done ? close(task, frames) : open(task, frames, next);
    });
    link(frames);
  }

  [[nodiscard]] std::vector<const Step*> list() const {
    std::vector<const Step*> all(steps.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = &steps[i];
    }
    return all;
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Task {
    const Record* node;
    std::uint32_t frame = none;
    float stretch = 1;
    bool children_done = false;
  };

  struct Frames {
    std::vector<glm::mat4> matrices;
    std::vector<std::uint32_t> of_step;
  };

  template <class Next>
  void open(Task task, Frames& frames, const Next& next) {
    const Record& node = *task.node;
    const Kind& kind = *node.kind;
    if (kind.role == Role::primitive) {
      return add_step(Action::leaf, task, frames);
    }
    next({&node, none, 1, true});
    if (kind.role == Role::combiner) {
      next({node.children[1 - node.heavy()], task.frame, task.stretch});
      next({node.children[node.heavy()], task.frame, task.stretch});
      return;
    }
    if (kind.opens_scope()) {
      add_step(Action::enter, task, frames);
      task = {};
    } else if (kind.has(Stage::warp)) {
      const Placement own = node.placement();
      std::vector<glm::mat4>& matrices = frames.matrices;
      matrices.push_back(task.frame == none ? own.to_child : own.to_child * matrices[task.frame]);
      task.frame = static_cast<std::uint32_t>(matrices.size() - 1);
      task.stretch /= own.scale;
    }
    next({node.children[0], task.frame, task.stretch});
  }

  void close(const Task& task, Frames& frames) {
    const Record& node = *task.node;
    const Kind& kind = *node.kind;
    if (kind.role == Role::combiner) {
      add_step(Action::combine, task, frames);
      steps.back().swapped = node.heavy() == 1;
    } else if (kind.opens_scope()) {
      add_step(Action::leave, task, frames);
    } else if (!kind.linear || kind.channel != Channel::none || changes_value(node.placement())) {
      add_step(Action::adjust, task, frames);
    }
  }

  static bool changes_value(const Placement& own) { return own.scale != 1 || own.shift != 0; }

  void add_step(Action action, const Task& task, Frames& frames) {
    const Record& node = *task.node;
    const double work = action == Action::leaf           ? node.work - 1
                        : node.kind->has(Stage::samples) ? (node.work - 1) / node.children[0]->work
                                                         : 1;
    frames.of_step.push_back(task.frame);
    steps.push_back(
        {action, false, task.stretch, work > 1 ? static_cast<float>(work) : 1, node.kind, &node});
    depth.add(steps.back());
  }

  /// Copies what the steps read into one array, in the order that they read it. A long array stays
  /// where it is, as a tree may use it many times.
  void link(const Frames& frames) {
    const auto copied = [](const Step& step) {
      const std::vector<float>& arguments = step.record->arguments;
      return std::span{arguments}.first(arguments.size() <= 64 ? arguments.size() : 0);
    };
    std::size_t total = 1;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      total += copied(steps[i]).size() + (frames.of_step[i] == none ? 0 : 16);
    }
    numbers_.resize(total);
    float* next = numbers_.data();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      Step& step = steps[i];
      if (frames.of_step[i] != none) {
        step.frame = next;
        each_number(frames.matrices[frames.of_step[i]], [&](float x) { *next++ = x; });
      }
      step.arguments = step.record->arguments.size() > copied(step).size()
                           ? step.record->arguments.data()
                           : next;
      for (const float x : copied(step)) {
        *next++ = x;
      }
    }
  }

  std::vector<float> numbers_;
};

/// The tree's program, made on first use. Threads may race to make it. Hold an Sdf or a Ref
/// to `root` itself, not just to a parent, for as long as you use it.
inline const Program& program_of(const Record& root) {
  const Cached* known = root.program.load();
  if (known == nullptr) {
    const Cached* made = new Program{root};
    if (root.program.compare_exchange_strong(known, made)) {
      known = made;
    } else {
      delete made;
    }
  }
  return static_cast<const Program&>(*known);
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/detail/tree/record.hpp>

namespace sdfgl::detail {

enum class Action : std::uint8_t {
  leaf,     ///< push a primitive's value
  combine,  ///< replace the top two values by one
  adjust,   ///< change the top value, or its coat
  enter,    ///< start a modifier's child, at another point
  leave,    ///< end it, or go back for the next sample
  negate,   ///< what pruning leaves of a cut whose body cannot matter
};

struct Step {
  const Kind* kind = nullptr;
  const Record* record = nullptr;
  const float* arguments = nullptr;
  /// For a leaf or an enter: the transforms since the last enter as one matrix, or null.
  const float* frame = nullptr;
  float stretch = 1;       ///< the most that `frame` lengthens anything
  std::uint32_t span = 0;  ///< for an enter or a leave, the distance to its partner
  Action action = Action::leaf;
  bool swapped = false;  ///< for a combine: b was computed before a
};

/// A tree as steps for a stack machine. It borrows the tree's records.
class Program : public Cached {
 public:
  std::vector<Step> steps;
  std::size_t value_depth = 0;  ///< values on the stack, at most
  std::size_t scope_depth = 0;  ///< enters without their leave, at most

  explicit Program(const Record& root) {
    check_size(root);
    steps.reserve(root.size);
    tasks_.push_back({&root});
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      if (task.children_done) {
        close(task);
      } else {
        open(task);
      }
    }
    link();
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  struct Task {
    const Record* node;
    std::size_t frame = none;  ///< in frames_; once the children are done, the enter's step
    float stretch = 1;
    bool children_done = false;
  };

  void open(Task task) {
    const Record& node = *task.node;
    const Kind& kind = *node.kind;
    if (kind.role == Role::primitive) {
      add_step(Action::leaf, task);
      value_depth = ++values_ > value_depth ? values_ : value_depth;
      return;
    }
    tasks_.push_back({&node, steps.size(), 1, true});
    if (kind.role == Role::combiner) {
      tasks_.push_back({node.children[1 - node.heavy()], task.frame, task.stretch});
      tasks_.push_back({node.children[node.heavy()], task.frame, task.stretch});
      return;
    }
    if (kind.opens_scope()) {
      add_step(Action::enter, task);
      task = {};
      values_ += kind.has(Stage::samples) ? 1U : 0U;  // the least sample so far
      scope_depth = ++scopes_ > scope_depth ? scopes_ : scope_depth;
    } else if (kind.has(Stage::warp)) {
      const Placement own = node.placement();
      frames_.push_back(task.frame == none ? own.to_child : own.to_child * frames_[task.frame]);
      task.frame = frames_.size() - 1;
      task.stretch /= own.scale;
    }
    tasks_.push_back({node.children[0], task.frame, task.stretch});
  }

  void close(const Task& task) {
    const Record& node = *task.node;
    const Kind& kind = *node.kind;
    if (kind.role == Role::combiner) {
      add_step(Action::combine, {&node}).swapped = node.heavy() == 1;
      --values_;
    } else if (kind.opens_scope()) {
      const auto span = static_cast<std::uint32_t>(steps.size() - task.frame);
      add_step(Action::leave, {&node}).span = span;
      steps[task.frame].span = span;
      values_ -= kind.has(Stage::samples) ? 1U : 0U;
      --scopes_;
    } else if (!kind.linear || kind.channel != Channel::none || changes_value(node.placement())) {
      add_step(Action::adjust, {&node});
    }
  }

  static bool changes_value(const Placement& own) { return own.scale != 1 || own.shift != 0; }

  Step& add_step(Action action, const Task& task) {
    step_frames_.push_back(task.frame);
    steps.push_back({task.node->kind, task.node, nullptr, nullptr, task.stretch, 0, action});
    return steps.back();
  }

  /// Copies what the steps read into one array, in the order that they read it.
  void link() {
    std::size_t total = 1;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      total += steps[i].record->arguments.size() + (step_frames_[i] == none ? 0 : 16);
    }
    numbers_.resize(total);
    float* next = numbers_.data();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (step_frames_[i] != none) {
        steps[i].frame = next;
        each_number(frames_[step_frames_[i]], [&](float x) { *next++ = x; });
      }
      steps[i].arguments = next;
      for (const float x : steps[i].record->arguments) {
        *next++ = x;
      }
    }
    tasks_ = std::vector<Task>{};
    frames_ = std::vector<glm::mat4>{};
    step_frames_ = std::vector<std::size_t>{};
  }

  std::vector<float> numbers_;
  std::vector<Task> tasks_;
  std::vector<glm::mat4> frames_;
  std::vector<std::size_t> step_frames_;
  std::size_t values_ = 0;
  std::size_t scopes_ = 0;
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

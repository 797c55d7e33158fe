#pragma once

// The two ways to walk a tree. Both keep their own stack, so depth costs none of the thread's.

#include <sdfgl/detail/tree/record.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>

namespace sdfgl::detail {

/// Walks down from `root`, which is a node with whatever the walk carries. `see(state, next)` calls
/// `next(child_state)` for each child to enter, and the last one named is entered first.
template <class State, class See>
void visit(State root, const See& see) {
  std::vector<State> waiting;
  const auto next = [&](State child) { waiting.push_back(std::move(child)); };
  for (;;) {
    see(root, next);
    if (waiting.empty()) {
      return;
    }
    root = std::move(waiting.back());
    waiting.pop_back();
  }
}

/// Works out a Result for each node from its children's. Reusing one reuses its memory.
template <class State, class Result>
class Fold {
 public:
  /// `open(state, next)` calls `next(child_state)` for each child to enter, first to last, and may
  /// change `state`. Once they are done, `close(state, results)` gives the node's own result.
  template <class Open, class Close>
  Result operator()(State root, const Open& open, const Close& close) {
    tasks_.clear();
    results_.clear();
    for (State state = std::move(root);;) {
      // A leaf needs no task. A parent's goes under its children's, which are then put in order.
      const std::size_t own = tasks_.size();
      std::size_t count = 0;
      open(state, [&](State child) {
        if (count++ == 0) {
          tasks_.emplace_back();
        }
        tasks_.push_back({std::move(child), 0});
      });
      if (count == 0) {
        results_.push_back(close(state, std::span<Result>{}));
      } else {
        tasks_[own] = {std::move(state), count};
        if (count == 2) {
          std::swap(tasks_[own + 1], tasks_[own + 2]);
        }
      }
      for (; !tasks_.empty() && tasks_.back().children > 0; tasks_.pop_back()) {
        const std::size_t first = results_.size() - tasks_.back().children;
        results_[first] = close(tasks_.back().state, std::span{results_}.subspan(first));
        results_.resize(first + 1);
      }
      if (tasks_.empty()) {
        return std::move(results_.back());
      }
      state = std::move(tasks_.back().state);
      tasks_.pop_back();
    }
  }

 private:
  struct Task {
    State state;
    std::size_t children = 0;  ///< whose results it waits for; 0 if it is not yet open
  };

  std::vector<Task> tasks_;
  std::vector<Result> results_;
};

/// Calls `use` once for each distinct node of a tree as the user gave it, children first.
template <std::invocable<const Record&> Use>
void each_given_node(const Record& root, const Use& use) {
  std::unordered_set<const Record*> seen;
  Fold<const Record*, char>{}(
      &root,
      [&](const Record*& node, const auto& next) {
        node = seen.insert(node).second ? node : nullptr;
        for (std::size_t i = 0; node != nullptr && i < node->kind->arity(); ++i) {
          next(node->given(i));
        }
      },
      [&](const Record* node, std::span<char>) {
        if (node != nullptr) {
          use(*node);
        }
        return char{};
      });
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/tree/record.hpp>

#include <concepts>
#include <unordered_set>
#include <vector>

namespace sdfgl::detail {

/// Calls `visit` once for each distinct node of a tree, children first.
template <std::invocable<const Record&> Visit>
void each_distinct_node(const Record& root, const Visit& visit) {
  struct Task {
    const Record* node;
    bool children_done;
  };
  std::unordered_set<const Record*> seen;
  std::vector<Task> tasks{{&root, false}};
  while (!tasks.empty()) {
    const Task task = tasks.back();
    tasks.pop_back();
    if (task.children_done) {
      visit(*task.node);
    } else if (seen.insert(task.node).second) {
      tasks.push_back({task.node, true});
      for (std::size_t i = task.node->kind->arity(); i-- > 0;) {
        tasks.push_back({task.node->children[i], false});
      }
    }
  }
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/detail/mesh/box_tree.hpp>
#include <sdfgl/detail/mesh/surface.hpp>

#include <deque>

namespace sdfgl::detail::meshing {

/// Finds the triangles of a changing mesh that cross.
class ClashFinder {
 public:
  using Pair = std::pair<Index, Index>;

  ClashFinder(Crew& crew, const Fabric& fabric) : crew_(crew), fabric_(fabric) {}

  /// The pairs that cross, of which one at least is `suspect`.
  template <class Suspect>
  std::vector<Pair> find_all(double goal, const Suspect& suspect) {
    std::vector<Index> all(fabric_.triangle_count());
    for (Index i = 0; i < all.size(); ++i) {
      all[i] = i;
    }
    return find_again(all, goal, suspect);
  }

  /// The same, among the pairs with a triangle that has changed since the last call.
  template <class Suspect>
  std::vector<Pair> find_again(const std::vector<Index>& changed, double goal,
                               const Suspect& suspect) {
    std::vector<BoxTree::Item> items;
    for (const Index triangle : changed) {
      if (fabric_.has(triangle)) {
        items.push_back({box_of(fabric_.corners(triangle)), triangle});
      }
    }
    // The box that an older tree has for one of these does no harm.
    const BoxTree& newest = trees_.emplace_back(std::move(items), crew_);
    std::vector<Task> tasks;
    for (const BoxTree& tree : trees_) {
      add_tasks({newest.root(), &tree, tree.root()}, tasks);
    }
    std::vector<std::vector<Pair>> found(tasks.size());
    crew_.run(tasks.size(), goal, [&](std::size_t i, std::size_t) {
      newest.each_overlap(tasks[i].fresh, *tasks[i].tree, tasks[i].other, [&](Index a, Index b) {
        if (a != b && (suspect(a) || suspect(b)) && clash(a, b)) {
          found[i].emplace_back(a, b);
        }
      });
    });
    std::vector<Pair> pairs;
    for (const std::vector<Pair>& some : found) {
      pairs.insert(pairs.end(), some.begin(), some.end());
    }
    return pairs;
  }

 private:
  struct Task {
    BoxTree::Node fresh;
    const BoxTree* tree = nullptr;
    BoxTree::Node other;
  };

  void add_tasks(const Task& task, std::vector<Task>& out) const {
    const BoxTree& newest = trees_.back();
    if (!overlap(newest.box(task.fresh), task.tree->box(task.other))) {
      return;
    }
    if (task.fresh.end - task.fresh.first < 1024) {
      return out.push_back(task);
    }
    BoxTree::divide(task.fresh, task.other,
                    task.tree == &newest && task.fresh.number == task.other.number,
                    [&](const BoxTree::Node& a, const BoxTree::Node& b) {
                      add_tasks({a, task.tree, b}, out);
                    });
  }

  /// Two points at one place count too, as a file would make them one.
  [[nodiscard]] bool clash(Index a, Index b) const {
    const Corners one = fabric_.corners(a);
    const Corners other = fabric_.corners(b);
    for (Index i = 0; i < 3; ++i) {
      for (Index j = 0; j < 3; ++j) {
        if (one[i] == other[j] && fabric_.starts[3 * a + i] != fabric_.starts[3 * b + j]) {
          return true;
        }
      }
    }
    return triangles_clash(one, other);
  }

  Crew& crew_;
  const Fabric& fabric_;
  std::deque<BoxTree> trees_;
};

}  // namespace sdfgl::detail::meshing

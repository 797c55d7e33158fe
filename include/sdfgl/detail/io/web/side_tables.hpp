#pragma once

// Under a Revolve a shape runs as its half, which has one more field: the side that it keeps. That
// follows from the nodes between the two. Their controls stay live as far as they move the side
// along straight lines that add up, as moves, offsets and blends mostly do.

#include <sdfgl/detail/io/web/table.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Whether a use is the half of the user's shape.
inline bool is_half(const EditableTree& tree, const Use& use) {
  return use.at.node->kind != tree.nodes[use.node].record->kind;
}

inline TableRow side_of(const Record& half) {
  const FieldValue side = half.values().back();
  TableRow row;
  for (const double x : side.numbers()) row.push_back(static_cast<float>(x));
  return row;
}

class SideTables {
 public:
  std::vector<Table> tables;

  /// For the half at use `u`. Limits the controls above it.
  SideTables(EditableTree& tree, std::size_t u)
      : tree_{tree}, home_{side_of(*tree.uses[u].at.node)} {
    const bool derives = !tree.nodes[tree.uses[u].node].fields.empty();
    std::vector<std::size_t> controls;
    while (tree.uses[u].at.node->given_child == nullptr) {
      const std::size_t parent = tree.uses[u].parent;
      path_.insert(path_.begin(), u == parent + 1 ? 0 : 1);
      u = parent;
      for (const std::size_t c : tree.shaping(u, u + 1)) controls.push_back(c);
    }
    revolve_ = tree.uses[u].node;
    const bool follows = derives && tree.uses[u].at.node->size <= 64;
    for (const std::size_t c : controls) {
      if (!follows || tree.warps(tree.controls[c])) tree.controls[c].fix(why);
      if (tree.controls[c].live()) add(c);
    }
    for (const Table& a : tables) {
      for (const Table& b : tables) {
        if (a.control < b.control && !add_up(a.control, b.control))
          tree.controls[b.control].fix(why);
      }
    }
  }

 private:
  static constexpr std::string_view why = "it changes where a revolve's axis cuts the profile";

  [[nodiscard]] TableRow side(std::span<const Setting> settings) const {
    const Ref revolve = tree_.attempt(revolve_, settings);
    if (!revolve) return {};
    const Record* node = revolve.get();
    for (const std::size_t child : path_) node = node->children[child];
    return side_of(*node);
  }

  /// Whether a + b = c + d, but for rounding.
  static bool balance(const TableRow& a, const TableRow& b, const TableRow& c, const TableRow& d) {
    if (a.empty() || b.empty() || c.empty() || d.empty()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const float size = std::abs(a[i]) + std::abs(b[i]) + std::abs(c[i]) + std::abs(d[i]);
      if (!(std::abs(a[i] + b[i] - c[i] - d[i]) <= 1e-6f * size)) return false;
    }
    return true;
  }

  void add(std::size_t c) {
    Table table{tree_, c, home_, [this](std::span<const Setting> all) { return side(all); }};
    const auto straight = [&](std::size_t k) {
      const Setting middle{c, 0.5 * (table.values[k] + table.values[k + 1])};
      const TableRow there = side({&middle, 1});
      return balance(table.rows[k], table.rows[k + 1], there, there);
    };
    std::size_t first = table.home, last = table.home;
    while (first > 0 && straight(first - 1)) --first;
    while (last + 1 < table.values.size() && straight(last)) ++last;
    tree_.controls[c].limit(table.values[first], table.values[last], why);
    tables.push_back(std::move(table));
  }

  [[nodiscard]] bool add_up(std::size_t a, std::size_t b) const {
    const Control &first = tree_.controls[a], &second = tree_.controls[b];
    if (!first.live() || !second.live()) return true;
    for (const double x : {first.low, first.from, first.to, first.high}) {
      for (const double y : {second.low, second.from, second.to, second.high}) {
        const std::array both{Setting{a, first.held(x)}, Setting{b, second.held(y)}};
        if (!balance(side(both), home_, side({&both[0], 1}), side({&both[1], 1}))) return false;
      }
    }
    return true;
  }

  EditableTree& tree_;
  TableRow home_;
  std::size_t revolve_ = 0;
  std::vector<std::size_t> path_;  ///< from the Revolve to the half
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

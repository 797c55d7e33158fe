#pragma once

// How the controls under a repetition move its child's core. A larger box than the core is a core
// too, and costs only samples.
//
// Each side of a core is a convex function of places and sizes, so a chord of its table lies above
// it. For n changes at once, Jensen's inequality bounds it by the mean of the n tables, each read
// at n times its change. Any other control is "wild": once it has changed, the core is all of
// space, and the repetition looks at every copy.

#include <sdfgl/detail/io/web/table.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class CoreTables {
 public:
  std::vector<Table> tables;  ///< of the repetition's facts
  std::vector<std::size_t> wild;

  CoreTables(const EditableTree& tree, std::size_t u) : tree_{tree}, use_{tree.uses[u]} {
    const EditableNode& node = tree.nodes[use_.node];
    for (const std::size_t c : node.controls) {  // The core is found in the frame of an axis.
      if (!tree.field_of(tree.controls[c]).zero.empty()) wild.push_back(c);
    }
    std::vector<std::size_t> controls = tree.shaping(u + 1, use_.end());
    sort_by_interest(tree, controls);
    const bool in_section = use_.at.node != node.record;
    std::size_t left = in_section ? 0 : affordable(*node.record);
    const Measure measure = [this](std::span<const Setting> settings) { return facts(settings); };
    for (const std::size_t c : controls) {
      if (left == 0 || tree.warps(tree.controls[c])) {
        wild.push_back(c);
        continue;
      }
      --left;
      Table table{tree, c, facts({}), measure};
      if (!is_convex(table)) {
        wild.push_back(c);
      } else if (!table.flat()) {
        tables.push_back(std::move(table));
      }
    }
    drop_products();
  }

 private:
  static constexpr std::size_t sides = 6;

  [[nodiscard]] TableRow facts(std::span<const Setting> settings) const {
    const Ref child = tree_.attempt(tree_.nodes[use_.node].children[0], settings);
    if (!child) return {};
    const Facts all = use_.at.node->kind->facts(*use_.at.node, *child);
    return {all.begin(), all.end()};
  }

  /// Whether no side of `row` lies outside the same side of `bound`, but for rounding.
  static bool within(const TableRow& row, const std::array<double, sides>& bound, double size) {
    for (std::size_t i = 0; i < sides; ++i) {
      const double outward = (i < 3 ? -1 : 1) * (double{row[i]} - bound[i]);
      if (!(outward <= 1e-5 * (size + std::abs(bound[i])))) return false;
    }
    return true;
  }

  static double size_of(const TableRow& row) {
    float size = 0;
    for (std::size_t i = 0; i < sides; ++i) {
      size = std::abs(row[i]) < far_away ? std::max(size, std::abs(row[i])) : size;
    }
    return size;
  }

  static bool is_convex(const Table& table) {
    for (std::size_t k = 1; k + 1 < table.rows.size(); ++k) {
      const double share =
          (table.values[k] - table.values[k - 1]) / (table.values[k + 1] - table.values[k - 1]);
      std::array<double, sides> chord{};
      for (std::size_t i = 0; i < sides; ++i) {
        chord[i] = glm::mix(double{table.rows[k - 1][i]}, double{table.rows[k + 1][i]}, share);
      }
      if (!within(table.rows[k], chord, size_of(table.rows[k]))) return false;
    }
    return true;
  }

  /// A size such as a count times a spacing is convex in each field, but not in both together.
  void drop_products() {
    std::vector<std::size_t> products;
    for (const Table& a : tables) {
      for (const Table& b : tables) {
        const Control &first = tree_.controls[a.control], &second = tree_.controls[b.control];
        if (first.node == second.node && first.field != second.field && !convex_together(a, b)) {
          products.push_back(a.control);
          break;
        }
      }
    }
    wild.insert(wild.end(), products.begin(), products.end());
    std::erase_if(tables, [&](const Table& table) {
      return std::find(products.begin(), products.end(), table.control) != products.end();
    });
  }

  [[nodiscard]] bool convex_together(const Table& a, const Table& b) const {
    const auto raised = [&](const Table& table, double share) {
      const Control& control = tree_.controls[table.control];
      const double way = std::min(control.span, 0.5 * (control.high - control.home));
      return Setting{table.control, control.home + share * (control.whole ? std::floor(way) : way)};
    };
    const TableRow both = facts(std::array{raised(a, 1), raised(b, 1)});
    const TableRow only_a = facts(std::array{raised(a, 2)});
    const TableRow only_b = facts(std::array{raised(b, 2)});
    if (both.empty() || only_a.empty() || only_b.empty()) return false;
    std::array<double, sides> mean{};
    for (std::size_t i = 0; i < sides; ++i) mean[i] = 0.5 * (double{only_a[i]} + double{only_b[i]});
    return within(both, mean, size_of(both));
  }

  const EditableTree& tree_;
  const Use& use_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

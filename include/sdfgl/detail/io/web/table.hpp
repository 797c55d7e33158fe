#pragma once

// Some uniforms follow from a whole subtree, by analyses that cannot be traced. The page needs only
// bounds on those, and takes them from tables of how each control moves them.

#include <sdfgl/detail/io/web/editable_tree.hpp>
#include <sdfgl/detail/io/web/json_text.hpp>

#include <functional>

namespace sdfgl::detail {

using TableRow = std::vector<float>;

/// Some numbers of the tree that these settings give, or none if there is no such tree.
using Measure = std::function<TableRow(std::span<const Setting>)>;

/// A measure, at several values of one control. It ends where the measure gives nothing.
struct Table {
  std::size_t control = 0;
  std::vector<double> values;  ///< rising
  std::vector<TableRow> rows;
  std::size_t home = 0;  ///< the row of the scene's own value

  Table(const EditableTree& tree, std::size_t c, const TableRow& at_home, const Measure& measure,
        std::span<const double> rungs = usual_rungs)
      : control{c}, values{tree.controls[c].home}, rows{at_home} {
    for (const int sign : {-1, 1}) {
      for (const double value : tree.controls[c].ladder(sign, rungs)) {
        TableRow row = measure(std::array{Setting{c, value}});
        if (row.empty()) break;
        values.insert(sign < 0 ? values.begin() : values.end(), value);
        rows.insert(sign < 0 ? rows.begin() : rows.end(), std::move(row));
        home += sign < 0 ? 1 : 0;
      }
    }
  }

  [[nodiscard]] bool flat() const {
    return std::all_of(rows.begin(), rows.end(),
                       [&](const TableRow& row) { return row == rows[0]; });
  }

  /// The value that lies `steps` rows from home, or at the end.
  [[nodiscard]] double value_at(std::ptrdiff_t steps) const {
    const auto last = static_cast<std::ptrdiff_t>(values.size()) - 1;
    const std::ptrdiff_t row = static_cast<std::ptrdiff_t>(home) + steps;
    return values[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(row, 0, last))];
  }
};

inline std::string tables_json(const std::vector<Table>& tables) {
  return json_list(tables, [](const Table& table) {
    return json_object({{"control", table.control},
                        {"values", json_numbers(table.values)},
                        {"rows", json_list(table.rows, json_numbers<TableRow>)},
                        {"home", table.home}});
  });
}

/// How many controls a measure of a subtree can afford tables for.
inline std::size_t affordable(const Record& subtree) { return 40'000 / subtree.size; }

/// Puts the controls of named nodes first, and then those of modifiers and combiners.
inline void sort_by_interest(const EditableTree& tree, std::vector<std::size_t>& controls) {
  const auto rank = [&](std::size_t c) {
    const Record& node = tree.record_of(tree.controls[c]);
    return !node.name.empty() || node.kind->steep ? 0 : node.kind->arity() > 0 ? 1 : 2;
  };
  std::stable_sort(controls.begin(), controls.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

}  // namespace sdfgl::detail

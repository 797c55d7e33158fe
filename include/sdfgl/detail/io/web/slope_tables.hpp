#pragma once

// How steep a tree can get under a page's controls. A slope that is too high costs only steps.
//
// One change reads its own table. Several read `levels`, whose nth entry is the steepest tree that
// a search finds with every control within n rows of home.

#include <sdfgl/detail/io/web/table.hpp>

#include <random>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class SlopeTables {
 public:
  std::vector<Table> tables;
  std::vector<float> levels;

  /// Limits each control to its table, and each slider to the levels.
  SlopeTables(EditableTree& tree, Interval band) : tree_{tree}, band_{band} {
    const Record& root = *tree.nodes.back().record;
    if (!root.steep) return;
    levels = {step_slope(root, band)};
    // A ray has only so many steps.
    steepest_ = std::max(256.0f, 4 * levels[0]);

    const Measure measure = [this](std::span<const Setting> settings) {
      const float found = slope(settings);
      return found > 0 && found <= steepest_ ? TableRow{found} : TableRow{};
    };
    for (const std::size_t c : steep_controls()) {
      Control& control = tree.controls[c];
      if (tables.size() >= affordable(root) / 4) control.fix("too many fields bend this part");
      if (!control.live()) continue;
      Table table{tree, c, {levels[0]}, measure};
      control.limit(table.values.front(), table.values.back(), "no step along a ray would be safe");
      if (control.live()) tables.push_back(std::move(table));
    }

    find_levels();
    const auto top = static_cast<std::ptrdiff_t>(levels.size()) - 1;
    for (const Table& table : tables) {
      if (top > 0)
        tree.controls[table.control].limit_slider(table.value_at(-top), table.value_at(top));
    }
  }

 private:
  /// For each table, how far its control goes toward an end of a level: from -1 to 1.
  using Corner = std::vector<double>;

  /// 0 if a node refuses the settings.
  [[nodiscard]] float slope(std::span<const Setting> settings) const {
    const Ref root = tree_.attempt(tree_.top(), settings);
    return root ? lipschitz_of(*root, Bounds::everywhere(), {band_}) : 0;
  }

  [[nodiscard]] float slope(const Corner& corner, std::ptrdiff_t level) const {
    std::vector<Setting> settings;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const Control& control = tree_.controls[tables[i].control];
      const double end = tables[i].value_at(corner[i] < 0 ? -level : level);
      settings.push_back(
          {tables[i].control, control.held(glm::mix(control.home, end, std::abs(corner[i])))});
    }
    return slope(settings);
  }

  /// Those of steep nodes, of the nodes above and below them, and of shapes that clip them.
  [[nodiscard]] std::vector<std::size_t> steep_controls() const {
    std::vector<char> buried(tree_.uses.size());
    std::vector<std::size_t> found;
    for (std::size_t u = 0; u < tree_.uses.size(); ++u) {
      const Record& node = *tree_.uses[u].at.node;
      const bool inside = u > 0 && buried[tree_.uses[u].parent] != 0;
      const Blend::Type type = node.blend.type;
      const bool clips = node.kind->role == Role::combiner && type != Blend::Type::join &&
                         (type == Blend::Type::cut ? node.children[1]->steep : node.steep);
      buried[u] = inside || clips || node.kind->steep ? 1 : 0;
      if (!inside && !node.steep) continue;
      for (const std::size_t c : tree_.shaping(u, u + 1)) found.push_back(c);
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    sort_by_interest(tree_, found);
    return found;
  }

  /// Climbs from `corner`, one control at a time.
  void climb(Corner& corner, std::ptrdiff_t level) const {
    float best = slope(corner, level);
    for (std::size_t i = 0; i < tables.size(); ++i) {
      // A turn is steepest anywhere, and a place or a size at an end.
      const bool turns = tree_.warps(tree_.controls[tables[i].control]);
      double chosen = corner[i];
      for (const double next : {-1.0, 1.0, -0.5, 0.0, 0.5}) {
        if (next == chosen || (!turns && std::abs(next) < 1)) continue;
        corner[i] = next;
        if (const float found = slope(corner, level); found > best) {
          best = found;
          chosen = next;
        }
      }
      corner[i] = chosen;
    }
  }

  void find_levels() {
    // The search starts where each control is steepest by itself, and from corners at random.
    std::vector<Corner> corners(9);
    std::minstd_rand random{1};
    for (const Table& table : tables) {
      corners[0].push_back(table.rows.front()[0] > table.rows.back()[0] ? -1 : 1);
      for (std::size_t i = 1; i < corners.size(); ++i) {
        corners[i].push_back((random() >> 8U) % 2 == 0 ? -1 : 1);
      }
    }
    for (std::ptrdiff_t level = 1; level <= std::ssize(usual_rungs); ++level) {
      const auto by_slope = [&](const Corner& a, const Corner& b) {
        return slope(a, level) < slope(b, level);
      };
      if (level % 2 == 1) {
        Corner next = *std::max_element(corners.begin(), corners.end(), by_slope);
        climb(next, level);
        corners.push_back(std::move(next));
      }
      float most = 0;
      for (const Corner& corner : corners) most = std::max(most, slope(corner, level));
      if (!(most > 0 && most <= steepest_)) return;
      levels.push_back(std::max(most, levels.back()));
    }
  }

  const EditableTree& tree_;
  Interval band_;
  float steepest_ = 1;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

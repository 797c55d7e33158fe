#pragma once

// Spans a cell's loops with triangles. They touch the cell's boundary only along the loops, and so
// cannot cross another cell's.

#include <sdfgl/detail/mesh/grid.hpp>
#include <sdfgl/detail/mesh/panels.hpp>
#include <sdfgl/detail/mesh/refiner.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Patcher {
 public:
  explicit Patcher(Probe& probe)
      : probe_(probe), scale_(probe.scale), cutter_(probe), refiner_(probe) {}

  /// A quick test, which spares most of the attempts that would fail.
  [[nodiscard]] bool is_promising(const Cube& cell, const Curves& loops) const {
    if (is_free(cell)) {
      return true;
    }
    for (std::size_t i = 0; i < loops.ends.size(); ++i) {
      const std::span<const Knot> loop = loops[i];
      const auto crease =
          std::find_if(loop.begin(), loop.end(), [](const Knot& k) { return k.creased(); });
      const auto first = static_cast<std::size_t>(crease - loop.begin());
      Bounds normals;
      for (std::size_t j = 1; j <= loop.size(); ++j) {
        const Knot& knot = loop[(first + j) % loop.size()];
        normals = normals.merged({knot.before, knot.before});
        if (glm::length(normals.size()) > 2) {
          return false;
        }
        normals = knot.creased() ? Bounds{knot.after, knot.after} : normals;
      }
      if (loop.size() > most_knots) {
        return false;
      }
    }
    return true;
  }

  /// Returns false if the cell must be split. That never happens to one of the finest size.
  bool span(const Cube& cell, const Curves& loops, Patch& out) {
    cell_ = cell;
    out_ = &out;
    loop_count_ = loops.ends.size();
    // The smaller the cell, the sharper the creases that it may round off, if it cannot follow
    // them.
    // A blend makes many that fade out.
    const bool blends = std::any_of(probe_.list.begin(), probe_.list.end(), [](const Step* step) {
      return step->action == Action::combine && step->record->blend.width > 0;
    });
    const double size = cell.size / scale_.tolerance / (blends ? 2 : 1);
    double sharpest = 0;
    for (const Knot& knot : loops.knots) {
      sharpest = glm::max(sharpest, double{glm::distance(knot.before, knot.after)});
    }
    for (const auto& [largest, turn] :
         {std::pair{1e30, crease_turn}, {24.0, 0.25}, {8.0, 0.7}, {blends ? 2.0 : 0.5, 2.0}}) {
      if (size > largest || scale_.is_finest(cell.size)) {
        break;
      }
      if (span_panels(loops, turn)) {
        return true;
      }
      if (sharpest <= turn) {
        break;
      }
    }
    return is_free(cell) &&
           (span_fans(loops, 0) || span_fans(loops, 0.25) || span_fans(loops, -0.25));
  }

 private:
  static constexpr std::size_t most_knots = 72;

  [[nodiscard]] bool is_free(const Cube& cell) const { return scale_.is_free(cell.size); }

  void begin() {
    out_->spots.clear();
    out_->triangles.clear();
    out_->crease_points.clear();
    groups_.clear();
  }

  bool span_panels(const Curves& loops, double least_turn) {
    begin();
    panels_.clear();
    for (std::size_t i = 0; i < loops.ends.size(); ++i) {
      if (!cutter_.cut(cell_, loops[i], least_turn, panels_)) {
        return false;
      }
    }
    Index first = 0;
    for (const Index end : panels_.ends) {
      if (!span_panel(std::exchange(first, end), end)) {
        return false;
      }
    }
    for (Spot& spot : out_->spots) {
      spot.normal = is_free(cell_) && least_turn > crease_turn ? glm::vec3{0.0f} : spot.normal;
    }
    return groups_apart();
  }

  bool span_panel(Index first, Index end) {
    const std::span<const Spot> outline = std::span{panels_.spots}.subspan(first, end - first);
    Bounds normals;
    for (const Spot& spot : outline) {
      normals = normals.merged({spot.normal, spot.normal});
    }
    const Vector view = unit(Vector{normals.center()});
    const bool faces_view = std::all_of(outline.begin(), outline.end(), [&](const Spot& spot) {
      return glm::dot(Vector{spot.normal}, view) > (is_free(cell_) ? 0 : 0.4);
    });
    if (!faces_view || !panel_.start(cell_, outline, view) || !refiner_.refine(cell_, panel_)) {
      return false;
    }
    const Index base = count_of(out_->spots);
    for (const auto& [spot, place] : panels_.crease_points) {
      if (place >= first && place < end) {
        Index edge = 0;
        while (panel_.starts[edge] != place - first || panel_.twins[edge] != no_index) {
          ++edge;
        }
        out_->crease_points.emplace_back(spot, count_of(out_->triangles) + edge / 3);
      }
    }
    out_->spots.insert(out_->spots.end(), panel_.spots.begin(), panel_.spots.end());
    const std::vector<Index>& starts = panel_.starts;
    for (std::size_t i = 0; i < starts.size(); i += 3) {
      out_->triangles.push_back({base + starts[i], base + starts[i + 1], base + starts[i + 2]});
    }
    groups_.push_back(count_of(out_->triangles));
    return true;
  }

  /// A cone from a loop to any point within the cell cannot cross itself. `bulge` moves that point
  /// along the loop's normal, by a share of the cell.
  bool span_fans(const Curves& loops, double bulge) {
    begin();
    for (std::size_t i = 0; i < loops.ends.size(); ++i) {
      const std::span<const Knot> loop = loops[i];
      const auto count = static_cast<Index>(loop.size());
      const Index base = count_of(out_->spots);
      Vector sum{0.0};
      Vector area{0.0};
      for (Index j = 0; j < count; ++j) {
        sum += Vector{loop[j].at};
        area += area_of({loop[0].at, loop[j].at, loop[(j + 1) % count].at});
        out_->spots.push_back({loop[j].at});
        out_->triangles.push_back({base + j, base + (j + 1) % count, base + count});
      }
      out_->spots.push_back(
          {snapped(cell_.within(sum / double(count) + unit(area) * (bulge * cell_.size)))});
      groups_.push_back(count_of(out_->triangles));
    }
    return groups_apart();
  }

  /// Also fails for two that share a point or an edge which is no part of a crease between them.
  bool groups_apart() {
    if (groups_.size() < 2) {
      return true;
    }
    corners_.clear();
    boxes_.clear();
    for (const Triangle& t : out_->triangles) {
      corners_.push_back({out_->spots[t[0]].at, out_->spots[t[1]].at, out_->spots[t[2]].at});
      boxes_.push_back(box_of(corners_.back()));
    }
    for (std::size_t group = 0, i = 0; group + 1 < groups_.size(); ++group) {
      for (; i < groups_[group]; ++i) {
        for (std::size_t j = groups_[group]; j < corners_.size(); ++j) {
          if (overlap(boxes_[i], boxes_[j]) && triangles_clash(corners_[i], corners_[j])) {
            return false;
          }
        }
      }
    }
    return is_discs();
  }

  /// Whether, with equal points as one, no edge is used twice the same way and no point is a pinch.
  bool is_discs() {
    const std::vector<Spot>& spots = out_->spots;
    firsts_.assign(4 * std::bit_ceil(spots.size()), no_index);
    same_.resize(spots.size());
    shared_.assign(spots.size(), 0);
    std::size_t expected =
        0;  // a disc with n points on its rim and m within has n + 2m - 2 triangles
    for (Index i = 0; i < spots.size(); ++i) {
      std::size_t at = hash_point(0, spots[i].at) & (firsts_.size() - 1);
      while (firsts_[at] != no_index && spots[firsts_[at]].at != spots[i].at) {
        at = (at + 1) & (firsts_.size() - 1);
      }
      same_[i] = firsts_[at] = glm::min(firsts_[at], i);
      shared_[same_[i]] = same_[i] != i ? 1 : 0;
      expected += same_[i] != i ? 0U : cell_.sides_at(spots[i].at) != 0 ? 1U : 2U;
    }
    edges_.clear();
    for (const Triangle& t : out_->triangles) {
      for (std::size_t i = 2, j = 0; j < 3; i = j++) {
        if (shared_[same_[t[i]]] != 0 && shared_[same_[t[j]]] != 0) {
          edges_.emplace_back(same_[t[i]], same_[t[j]]);
        }
      }
    }
    std::sort(edges_.begin(), edges_.end());
    return std::adjacent_find(edges_.begin(), edges_.end()) == edges_.end() &&
           out_->triangles.size() + 2 * loop_count_ == expected;
  }

  const Probe& probe_;
  const Scale& scale_;
  PanelCutter cutter_;
  Refiner refiner_;
  Cube cell_;
  Patch* out_ = nullptr;
  std::size_t loop_count_ = 0;
  Panels panels_;
  Triangulation panel_;
  std::vector<Index> groups_;  ///< where each panel's or fan's triangles end
  std::vector<Corners> corners_;
  std::vector<Bounds> boxes_;
  std::vector<Index> firsts_, same_;  ///< the first spot at each place: by hash, and by spot
  std::vector<char> shared_;
  std::vector<std::pair<Index, Index>> edges_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

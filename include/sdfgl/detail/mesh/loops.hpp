#pragma once

// Gathers the curves on a cell's six sides into loops, which run anticlockwise seen from outside
// the solid. Where a neighbour is finer, its faces and edges are the ones that count.

#include <sdfgl/detail/mesh/grid.hpp>

#include <algorithm>

namespace sdfgl::detail::meshing {

class LoopFinder {
 public:
  enum class Result : std::uint8_t {
    found,
    own_face_tangled,
    other_face_tangled,  ///< a smaller neighbour's, which that will split
  };

  LoopFinder(Grid& grid, Probe& probe)
      : grid_(grid), probe_(probe), crossing_finder_(probe), tracer_(probe) {}

  /// The probe must have the cell's list.
  Result find(const Cube& cell, Curves& loops) {
    pieces_.clear();
    result_ = Result::found;
    cell_ = cell;
    read_corners();
    read_edges();
    for (int axis = 0; axis < 3; ++axis) {
      Cube face{cell.low, cell.size, axis};
      add_face(face, true);
      face.low[axis] += cell.size;
      add_face(face, false);
    }
    loops.clear();
    if (result_ == Result::found) {
      chain(loops);
    }
    return result_;
  }

 private:
  static glm::ivec3 along(int axis, int length) {
    glm::ivec3 step{0};
    step[axis] = length;
    return step;
  }

  Entry entry_at(glm::ivec3 p) { return grid_.ledger_at(p).find(grid_.within_tile(p)); }

  Corner file_corner(glm::ivec3 p, const Reading& at) {
    const Corner corner{glm::vec3{at.normal}, static_cast<float>(at.distance),
                        probe_.is_inside(Vector{p}, at)};
    Ledger& ledger = grid_.ledger_at(p);
    ledger.set(grid_.within_tile(p), {Entry::Is::corner, count_of(ledger.corners)});
    ledger.corners.push_back(corner);
    return corner;
  }

  [[nodiscard]] glm::ivec3 place_of(unsigned corner) const {
    return cell_.low + glm::ivec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) * cell_.size;
  }

  void read_corners() {
    std::array<Vector, 8> points;
    std::array<unsigned, 8> unread;
    std::array<Reading, 8> readings;
    std::size_t count = 0;
    for (unsigned i = 0; i < 8; ++i) {
      const glm::ivec3 p = place_of(i);
      const Ledger& ledger = grid_.ledger_at(p);
      if (const Entry entry = ledger.find(grid_.within_tile(p)); entry.is == Entry::Is::corner) {
        corners_[i] = ledger.corners[entry.first];
      } else {
        unread[count] = i;
        points[count++] = Vector{p};
      }
    }
    probe_.read(std::span{points}.first(count), readings.data());
    for (std::size_t i = 0; i < count; ++i) {
      corners_[unread[i]] = file_corner(place_of(unread[i]), readings[i]);
    }
  }

  void read_edges() {
    around_.clear();
    for (unsigned axis = 0; axis < 3; ++axis) {
      for (unsigned i = 0; i < 8; ++i) {
        if (const Index first = count_of(around_); (i >> axis & 1U) == 0) {
          add_edge(place_of(i), static_cast<int>(axis), cell_.size, corners_[i],
                   corners_[i | 1U << axis]);
          edges_[axis][i] = {first, count_of(around_) - first};
        }
      }
    }
    on_edges_.swap(around_);
  }

  Corner corner_at(glm::ivec3 p) {
    const Entry entry = entry_at(p);
    return entry.is == Entry::Is::corner ? grid_.ledger_at(p).corners[entry.first]
                                         : file_corner(p, probe_.read(Vector{p}));
  }

  /// Adds an edge's crossings to `around_`, from its low end.
  void add_edge(glm::ivec3 low, int axis, int size, const Corner& a, const Corner& b) {
    const glm::ivec3 middle = low + along(axis, size / 2);
    Ledger& ledger = grid_.ledger_at(middle);
    const Entry entry = ledger.find(grid_.within_tile(middle));
    if (entry.splits()) {
      const Corner between = corner_at(middle);
      add_edge(low, axis, size / 2, a, between);
      add_edge(middle, axis, size / 2, between, b);
    } else if (entry.is == Entry::Is::edge) {
      const auto first = ledger.crossings.begin() + ledger.edges[entry.first].first;
      around_.insert(around_.end(), first, first + ledger.edges[entry.first].count);
    } else if (!CrossingFinder::is_clear(a, b, axis, size)) {
      const std::vector<Spot>& found = crossing_finder_.find(low, axis, size, a, b);
      ledger.set(grid_.within_tile(middle), {Entry::Is::edge, count_of(ledger.edges)});
      ledger.edges.push_back({count_of(ledger.crossings), count_of(found)});
      ledger.crossings.insert(ledger.crossings.end(), found.begin(), found.end());
      around_.insert(around_.end(), found.begin(), found.end());
    }
  }

  /// Sets `around_` to a face's crossings, as a CurveTracer takes them.
  void walk_around(const Cube& face) {
    const int u = (face.flat + 1) % 3;
    const int v = (face.flat + 2) % 3;
    const bool whole = face.size == cell_.size;
    const unsigned side = face.low == cell_.low ? 0U : 1U << static_cast<unsigned>(face.flat);
    const auto place = [&](unsigned i) {
      return face.low + along(u, (i & 1U) != 0 ? face.size : 0) + along(v, i > 1 ? face.size : 0);
    };
    const auto in_cell = [&](unsigned i) {
      return side | (i & 1U) << static_cast<unsigned>(u) | i >> 1U << static_cast<unsigned>(v);
    };
    std::array<Corner, 4> corners;
    for (unsigned i = 0; i < 4; ++i) {
      corners[i] = whole ? corners_[in_cell(i)] : corner_at(place(i));
    }
    const auto add = [&](unsigned from, int axis, unsigned to) {
      if (!whole) {
        return add_edge(place(from), axis, face.size, corners[from], corners[to]);
      }
      const Ledger::Run run = edges_[static_cast<std::size_t>(axis)][in_cell(from)];
      for (Index i = 0; i < run.count; ++i) {
        around_.push_back(on_edges_[run.first + i]);
      }
    };
    around_.clear();
    add(0, u, 1);
    add(1, v, 3);
    const auto turn = static_cast<std::ptrdiff_t>(around_.size());
    add(0, v, 2);
    add(2, u, 3);
    std::reverse(around_.begin() + turn, around_.end());
    if (corners[0].inside && !around_.empty()) {
      std::rotate(around_.begin(), around_.begin() + 1, around_.end());
    }
  }

  void add_face(const Cube& face, bool backward) {
    const glm::ivec3 middle = face.middle();
    Entry entry = entry_at(middle);
    if (entry.splits()) {
      for (int i = 0; i < 4; ++i) {
        const int half = face.size / 2;
        const glm::ivec3 shift =
            along((face.flat + 1) % 3, (i & 1) * half) + along((face.flat + 2) % 3, i / 2 * half);
        add_face({face.low + shift, half, face.flat}, backward);
      }
      return;
    }
    walk_around(face);
    if (around_.empty()) {
      return;
    }
    std::uint64_t signature = 0;
    for (const Spot& crossing : around_) {
      signature = hash_point(signature, crossing.at);
    }
    Ledger& ledger = grid_.ledger_at(middle);
    if (entry.is == Entry::Is::unknown || ledger.faces[entry.first].signature != signature) {
      entry = file_face(ledger, face, signature);
    }
    if (entry.is == Entry::Is::tangled_face) {
      const bool own = face.size == cell_.size || result_ == Result::own_face_tangled;
      result_ = own ? Result::own_face_tangled : Result::other_face_tangled;
    }
    const Ledger::Run curves = ledger.faces[entry.first].curves;
    for (Index i = 0; i < curves.count; ++i) {
      const Ledger::Run run = ledger.curves[curves.first + i];
      for (Index j = 0; j < run.count; ++j) {
        const Knot& knot = ledger.knots[run.first + (backward ? run.count - 1 - j : j)];
        pieces_.knots.push_back(backward ? Knot{knot.at, knot.after, knot.before} : knot);
      }
      pieces_.ends.push_back(count_of(pieces_.knots));
    }
  }

  Entry file_face(Ledger& ledger, const Cube& face, std::uint64_t signature) {
    const Curves* curves = tracer_.trace(face, around_);
    const Entry entry{curves != nullptr ? Entry::Is::face : Entry::Is::tangled_face,
                      count_of(ledger.faces)};
    ledger.set(grid_.within_tile(face.middle()), entry);
    const Index count = curves != nullptr ? count_of(curves->ends) : 0;
    ledger.faces.push_back({signature, {count_of(ledger.curves), count}});
    for (Index i = 0; i < count; ++i) {
      const std::span<const Knot> curve = (*curves)[i];
      ledger.curves.push_back({count_of(ledger.knots), static_cast<Index>(curve.size())});
      ledger.knots.insert(ledger.knots.end(), curve.begin(), curve.end());
    }
    return entry;
  }

  /// Each crossing ends one piece and starts another.
  void chain(Curves& loops) {
    unused_.resize(pieces_.ends.size());
    for (Index i = 0; i < unused_.size(); ++i) {
      unused_[i] = i;
    }
    while (!unused_.empty()) {
      const std::size_t first = loops.knots.size();
      Knot last;
      for (auto next = unused_.begin(); next != unused_.end();) {
        const std::span<const Knot> piece = pieces_[*next];
        *next = unused_.back();
        unused_.pop_back();
        loops.knots.push_back({piece[0].at, last.before, piece[0].after});
        loops.knots.insert(loops.knots.end(), piece.begin() + 1, piece.end() - 1);
        last = piece.back();
        next = std::find_if(unused_.begin(), unused_.end(),
                            [&](Index i) { return pieces_[i][0].at == last.at; });
      }
      loops.knots[first].before = last.before;
      loops.ends.push_back(count_of(loops.knots));
    }
  }

  Grid& grid_;
  Probe& probe_;
  CrossingFinder crossing_finder_;
  CurveTracer tracer_;
  Cube cell_;
  std::array<Corner, 8> corners_;  ///< of the cell, with a bit for each axis
  std::vector<Spot> on_edges_;
  /// The part of `on_edges_` for the cell's edge along each axis from each corner.
  std::array<std::array<Ledger::Run, 8>, 3> edges_;
  Result result_ = Result::found;
  std::vector<Spot> around_;
  Curves pieces_;
  std::vector<Index> unused_;
};

}  // namespace sdfgl::detail::meshing

#pragma once

// A colour or a tag can change where the shape does not, as around an inlay. This splits triangles,
// in their own planes, until each has one tag and a colour that is nearly linear.

#include <sdfgl/detail/mesh/clashes.hpp>
#include <sdfgl/detail/mesh/coats.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Where to split a triangle: on the edge from one of its corners.
struct Cut {
  Index corner = 0;
  double share = 0;
};

class BorderFinder {
 public:
  explicit BorderFinder(const Job& job)
      : reader_(job),
        tolerance_(job.scale.tolerance),
        pitch_(glm::max(12 * tolerance_, double{longest_side(job.box) / job.scale.step} / 300)) {}

  /// Nothing if the triangle is fine as it is.
  std::optional<Cut> find(const Corners& corners) {
    const Inset inside = reader_.inside_of(corners);
    const std::array<Vector, 3>& at = inside.corners;
    const Vector sides{glm::distance(at[0], at[1]), glm::distance(at[1], at[2]),
                       glm::distance(at[2], at[0])};
    const auto longest = static_cast<Index>(largest_axis(sides));
    const double width = width_of(corners, glm::length(area_of(corners)));
    if (width < 1.5 * tolerance_ ||
        !is_uneven(at[longest], at[(longest + 1) % 3], at[(longest + 2) % 3])) {
      return {};
    }
    for (Index i = longest; i < longest + 3; ++i) {
      const Vector from{corners[i % 3]};
      const Vector chord = Vector{corners[(i + 1) % 3]} - from;
      if (const std::optional<Vector> border = border_between(at[i % 3], at[(i + 1) % 3])) {
        // Follow the border out to the edge itself, if it gets there.
        const Vector out = nearest_on(from, from + chord, *border);
        const Vector reach = unit(chord) * (8 * tolerance_);
        const Vector point = border_between(out - reach, out + reach).value_or(out);
        const double ahead = glm::dot(point - from, unit(chord));
        if (ahead > tolerance_ && ahead < glm::length(chord) - tolerance_) {
          return Cut{i % 3, ahead / glm::length(chord)};
        }
      }
    }
    return width > 6 * tolerance_ ? std::optional{Cut{longest, 0.5}} : std::nullopt;
  }

 private:
  [[nodiscard]] int parts_in(double length, int least) const {
    return glm::max(static_cast<int>(length / pitch_), least);
  }

  /// Samples rows from the edge between `a` and `b` up to `c`.
  bool is_uneven(const Vector& a, const Vector& b, const Vector& c) {
    const double base = glm::distance(a, b);
    const int rows = parts_in(glm::length(glm::cross(b - a, c - a)) / base, 2);
    const std::array ends{a, b, c};
    std::array<Coat, 3> at;
    std::copy_n(reader_.read(ends).begin(), 3, at.begin());
    int samples = 0;
    int jumps = 0;
    bool uneven = at[0].tag != at[2].tag;
    for (int row = 0; row < rows; ++row) {
      const double up = double(row) / rows;
      const int parts = parts_in(base * (1 - up), 2);
      line(glm::mix(a, c, up), glm::mix(b, c, up), parts);
      const std::vector<Coat>& seen = reader_.read(points_);
      for (std::size_t i = 0; i < seen.size(); ++i, ++samples) {
        const Vector color =
            glm::mix(glm::mix(at[0].color, at[1].color, double(i) / parts), at[2].color, up);
        uneven = uneven || contrast(seen[i], {color, at[0].tag}) > least_contrast;
        jumps += i > 0 && contrast(seen[i], seen[i - 1]) > least_contrast ? 1 : 0;
      }
    }
    // Where two faces lie in one place, rounding picks the coat, and there is no border to find.
    return uneven && (samples < 40 || 4 * jumps < samples);
  }

  void line(const Vector& from, const Vector& to, int parts) {
    points_.clear();
    for (int i = 0; i <= parts; ++i) {
      points_.push_back(glm::mix(from, to, double(i) / parts));
    }
  }

  /// A point at which the coat changes at once.
  std::optional<Vector> border_between(Vector from, Vector to) {
    while (glm::distance(from, to) > tolerance_ / 16) {
      line(from, to, parts_in(glm::distance(from, to), 7));
      const std::vector<Coat>& seen = reader_.read(points_);
      std::size_t best = 1;
      for (std::size_t i = 2; i < seen.size(); ++i) {
        best = contrast(seen[i], seen[i - 1]) > contrast(seen[best], seen[best - 1]) ? i : best;
      }
      if (contrast(seen[best], seen[best - 1]) <= least_contrast) {
        return {};
      }
      from = points_[best - 1];
      to = points_[best];
    }
    return 0.5 * (from + to);
  }

  CoatReader reader_;
  double tolerance_;
  double pitch_;  ///< of the samples
  std::vector<Vector> points_;
};

class BorderCutter {
 public:
  BorderCutter(Job& job, const Fabric& whole)
      : job_(job), whole_(whole), finder_(job), uneven_(whole.triangle_count()), frozen_(uneven_) {
    job.crew.run_ranges(whole.triangle_count(), 0.97, [&](Index first, Index end) {
      BorderFinder finder{job};
      for (Index i = first; i < end; ++i) {
        uneven_[i] = finder.find(whole.corners(i)) ? 1 : 0;
      }
    });
  }

  /// A new point is rounded to the lattice, which could make triangles cross. Those that did are
  /// left whole the next time.
  Fabric run() {
    for (;;) {
      cut_all();
      const auto is_new = [&](Index triangle) {
        const Index* corners = &fabric_.starts[3 * triangle];
        return glm::max(corners[0], glm::max(corners[1], corners[2])) >= whole_.points.size();
      };
      const auto pairs = fabric_.points.size() > whole_.points.size()
                             ? ClashFinder{job_.crew, fabric_}.find_all(0.98, is_new)
                             : std::vector<ClashFinder::Pair>{};
      if (pairs.empty()) {
        return std::move(fabric_);
      }
      for (const auto& [a, b] : pairs) {
        frozen_[origins_[a]] = frozen_[origins_[b]] = 1;
      }
    }
  }

 private:
  void cut_all() {
    fabric_ = whole_;
    origins_.clear();
    waiting_.clear();
    for (Index i = 0; i < whole_.triangle_count(); ++i) {
      origins_.push_back(i);
      if (uneven_[i] != 0) {
        waiting_.push_back(i);
      }
    }
    const std::size_t most = 2 * origins_.size() + 200'000;
    for (std::size_t next = 0; next < waiting_.size() && origins_.size() < most; ++next) {
      if (next % 256 == 0) {
        job_.crew.check_in(0);
      }
      const Index triangle = waiting_[next];
      if (const std::optional<Cut> cut = finder_.find(fabric_.corners(triangle))) {
        split(3 * triangle + cut->corner, cut->share);
      }
    }
  }

  void split(Index edge, double share) {
    const std::array sides{edge, fabric_.twins[edge]};
    const Point point = snapped(glm::mix(Vector{fabric_.points[fabric_.starts[edge]]},
                                         Vector{fabric_.points[fabric_.end_of(edge)]}, share));
    for (const Index side : sides) {
      for (const Index moved : {side, next_edge(side)}) {
        Corners part = fabric_.corners(side / 3);
        const Vector normal = unit(area_of(part));
        part[moved % 3] = point;
        if (frozen_[origins_[side / 3]] != 0 ||
            width_of(part, glm::dot(area_of(part), normal)) < 8) {
          return;
        }
      }
    }
    // Each side keeps the half at its start, and a new triangle takes the other.
    const Index middle = count_of(fabric_.points);
    const Index first = count_of(fabric_.starts);
    fabric_.points.push_back(point);
    fabric_.twins.resize(first + 6);
    const auto link = [&](Index a, Index b) { fabric_.twins[fabric_.twins[a] = b] = a; };
    for (Index i = 0; i < 2; ++i) {
      const Index side = sides[i];
      const Index added = first + 3 * i;
      const Triangle half{middle, fabric_.end_of(side), fabric_.starts[previous_edge(side)]};
      fabric_.starts.insert(fabric_.starts.end(), half.begin(), half.end());
      fabric_.starts[next_edge(side)] = middle;
      link(added + 1, fabric_.twins[next_edge(side)]);
      link(added + 2, next_edge(side));
      link(added, sides[1 - i]);
      origins_.push_back(Index{origins_[side / 3]});
      waiting_.insert(waiting_.end(), {side / 3, added / 3});
    }
  }

  Job& job_;
  const Fabric& whole_;
  BorderFinder finder_;
  std::vector<char> uneven_, frozen_;  ///< for each triangle of the whole
  Fabric fabric_;
  std::vector<Index> origins_;  ///< the triangle of the whole that each is part of
  std::vector<Index> waiting_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

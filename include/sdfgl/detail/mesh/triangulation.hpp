#pragma once

// Triangles over a panel as it looks along its mean normal. Each runs anticlockwise in that view,
// within an outline that does not touch itself, so no two can cross.

#include <sdfgl/detail/mesh/exact.hpp>

#include <span>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Edge 3t + i of triangle t runs from its corner i to the next.
inline Index next_edge(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
inline Index previous_edge(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

class Triangulation {
 public:
  std::vector<Spot> spots;
  std::vector<Index> starts;   ///< the spot at which each edge starts
  std::vector<Index> twins;    ///< the same edge in the next triangle, if there is one
  std::vector<Index> changed;  ///< triangles, for the caller to clear

  /// Returns false if the outline touches itself in that view.
  bool start(const Cube& cell, std::span<const Spot> outline, const Vector& view) {
    cell_ = cell;
    axis_ = largest_axis(view);
    view_ = glm::ivec3{snapped(view * (64 / std::abs(view[axis_])))};
    spots.clear();
    flats_.clear();
    sides_.clear();
    starts.clear();
    twins.clear();
    changed.clear();
    for (const Spot& spot : outline) {
      add_spot(spot);
    }
    if (outline.size() < 3 || !is_simple() || !clip_ears()) {
      return false;
    }
    for (Index edge = 0; edge < twins.size(); ++edge) {
      if (twins[edge] < edge) {
        doubtful_.push_back(edge);
      }
    }
    improve();
    return true;
  }

  [[nodiscard]] Vector view() const { return unit(Vector{view_}); }
  [[nodiscard]] Index triangle_count() const { return count_of(starts) / 3; }
  [[nodiscard]] const Spot& from(Index edge) const { return spots[starts[edge]]; }
  [[nodiscard]] const Spot& to(Index edge) const { return spots[starts[next_edge(edge)]]; }

  /// Such an edge could also be one of the next cell's.
  [[nodiscard]] bool lies_in_face(Index edge) const {
    return twins[edge] != no_index && (sides_[starts[edge]] & sides_[starts[next_edge(edge)]]) != 0;
  }

  /// Puts a spot within the triangle of `edge`, or `on_edge`, within both that share it. Returns
  /// false, and spoils the triangles, if the spot is not there.
  bool insert(const Spot& spot, Index edge, bool on_edge) {
    const Index middle = add_spot(spot);
    const Index twin = twins[edge];
    const std::array<Index, 4> rim{next_edge(edge), previous_edge(edge),
                                   on_edge ? next_edge(twin) : edge,
                                   on_edge ? previous_edge(twin) : no_index};
    const std::size_t count = on_edge ? 4 : 3;
    std::array<Index, 4> corners{}, beyond{}, fan{edge / 3};
    for (std::size_t i = 0; i < count; ++i) {
      corners[i] = starts[rim[i]];
      beyond[i] = twins[rim[i]];
      fan[i] = i == 0 ? edge / 3 : i == 3 ? twin / 3 : triangle_count() + static_cast<Index>(i) - 1;
    }
    starts.resize(starts.size() + 6);
    twins.resize(starts.size());
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t next = (i + 1) % count;
      if (turn_of(flats_[corners[i]], flats_[corners[next]], flats_[middle]) <= 0) {
        doubtful_.clear();
        return false;
      }
      set(fan[i], {corners[i], corners[next], middle});
      link(3 * fan[i], beyond[i]);
      link(3 * fan[i] + 1, 3 * fan[next] + 2);
      doubtful_.push_back(3 * fan[i]);
    }
    improve();
    return true;
  }

 private:
  Index add_spot(const Spot& spot) {
    const glm::vec<3, std::int64_t> p{glm::ivec3{spot.at} - cell_.low};
    const int u = (axis_ + 1) % 3;
    const int v = (axis_ + 2) % 3;
    const std::int64_t x = p[u] * view_[axis_] - p[axis_] * view_[u];
    flats_.push_back({view_[axis_] > 0 ? x : -x, p[v] * view_[axis_] - p[axis_] * view_[v]});
    sides_.push_back(cell_.sides_at(spot.at));
    spots.push_back(spot);
    return count_of(spots) - 1;
  }

  void set(Index triangle, const Triangle& corners) {
    std::copy(corners.begin(), corners.end(), &starts[3 * triangle]);
    changed.push_back(triangle);
  }

  void link(Index edge, Index twin) {
    twins[edge] = twin;
    if (twin != no_index) {
      twins[twin] = edge;
    }
  }

  /// Edges should be short where the surface bends, and may be long where it does not.
  [[nodiscard]] float cost_of(Index a, Index b) const {
    const glm::vec3 chord = spots[b].at - spots[a].at;
    const glm::vec3 turn = spots[b].normal - spots[a].normal;
    const float length = glm::dot(chord, chord);
    const float cost = std::sqrt(length * glm::dot(turn, turn)) + length * 1e-10f;
    return (sides_[a] & sides_[b]) != 0 ? 1e9f + 1e3f * cost : cost;
  }

  [[nodiscard]] bool is_simple() const {
    const std::size_t count = flats_.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Flat& a = flats_[i > 0 ? i - 1 : count - 1];
      if (doubles_back(a, flats_[i], flats_[i + 1 < count ? i + 1 : 0])) {
        return false;
      }
      for (std::size_t j = i + 2; j < (i > 0 ? count : count - 1); ++j) {
        if (segments_touch(a, flats_[i], flats_[j - 1], flats_[j])) {
          return false;
        }
      }
    }
    return true;
  }

  struct Ear {
    Index before = 0, after = 0;
    Index beyond = no_index;  ///< the twin of the edge to the next corner
    float cost = 0;           ///< infinite if it cannot be cut off
  };

  void price(Index at) {
    Ear& ear = ears_[at];
    const bool convex = turn_of(flats_[ear.before], flats_[at], flats_[ear.after]) > 0;
    ear.cost = convex ? cost_of(ear.before, ear.after) : far_away;
  }

  [[nodiscard]] bool is_empty(Index at) const {
    const Flat& a = flats_[ears_[at].before];
    const Flat& c = flats_[ears_[at].after];
    for (Index i = ears_[ears_[at].after].after; i != ears_[at].before; i = ears_[i].after) {
      if (turn_of(c, a, flats_[i]) >= 0 && turn_of(a, flats_[at], flats_[i]) >= 0 &&
          turn_of(flats_[at], c, flats_[i]) >= 0) {
        return false;
      }
    }
    return true;
  }

  bool clip_ears() {
    const Index count = count_of(spots);
    ears_.resize(count);
    for (Index i = 0; i < count; ++i) {
      ears_[i] = {i > 0 ? i - 1 : count - 1, i + 1 < count ? i + 1 : 0};
      price(i);
    }
    starts.resize(3 * (count - 2));
    twins.assign(starts.size(), no_index);
    Index any = 0;
    bool repriced = false;
    for (Index made = 0; made + 2 < count;) {
      Index best = any;
      for (Index i = ears_[any].after; i != any; i = ears_[i].after) {
        best = ears_[i].cost < ears_[best].cost ? i : best;
      }
      Ear& ear = ears_[best];
      if (ear.cost >= far_away) {
        if (std::exchange(repriced, true)) {
          return false;
        }
        for (Index left = count - made; left > 0; --left, any = ears_[any].after) {
          price(any);
        }
      } else if (!is_empty(best)) {
        ear.cost = far_away;
      } else {
        set(made, {ear.before, best, ear.after});
        link(3 * made, ears_[ear.before].beyond);
        link(3 * made + 1, ear.beyond);
        link(3 * made + 2, made + 3 == count ? ears_[ear.after].beyond : no_index);
        ears_[ear.before].after = ear.after;
        ears_[ear.before].beyond = 3 * made++ + 2;
        ears_[ear.after].before = any = ear.before;
        price(ear.before);
        price(ear.after);
        repriced = false;
      }
    }
    return true;
  }

  /// Flips edges while that makes them cheaper.
  void improve() {
    while (!doubtful_.empty()) {
      const Index edge = doubtful_.back();
      const Index twin = twins[edge];
      doubtful_.pop_back();
      if (twin == no_index) {
        continue;
      }
      const Index a = starts[edge];
      const Index b = starts[twin];
      const Index c = starts[previous_edge(edge)];
      const Index d = starts[previous_edge(twin)];
      if (cost_of(c, d) >= 0.999f * cost_of(a, b) ||
          turn_of(flats_[c], flats_[a], flats_[d]) <= 0 ||
          turn_of(flats_[d], flats_[b], flats_[c]) <= 0) {
        continue;
      }
      const std::array beyond{twins[previous_edge(edge)], twins[next_edge(twin)],
                              twins[previous_edge(twin)], twins[next_edge(edge)]};
      const Index one = edge - edge % 3;
      const Index other = twin - twin % 3;
      set(one / 3, {c, a, d});
      set(other / 3, {d, b, c});
      const std::array rim{one, one + 1, other, other + 1};
      for (std::size_t i = 0; i < 4; ++i) {
        link(rim[i], beyond[i]);
        doubtful_.push_back(rim[i]);
      }
      link(one + 2, other + 2);
    }
  }

  Cube cell_;
  glm::ivec3 view_{0};
  int axis_ = 0;
  std::vector<Flat> flats_;
  std::vector<unsigned> sides_;
  std::vector<Ear> ears_;
  std::vector<Index> doubtful_;  ///< edges that may be worth flipping
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

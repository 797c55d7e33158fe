#pragma once

// Cuts the surface within a loop along its creases, into smooth panels.

#include <sdfgl/detail/mesh/curves.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

struct Panels {
  std::vector<Spot> spots;  ///< around each panel, anticlockwise
  std::vector<Index> ends;
  /// Points of the creases between those spots, each with the place of the spot before it.
  std::vector<std::pair<Spot, Index>> crease_points;

  void clear() {
    spots.clear();
    ends.clear();
    crease_points.clear();
  }
};

class PanelCutter {
 public:
  explicit PanelCutter(Probe& probe) : probe_(probe), scale_(probe.scale) {}

  /// Adds a loop's panels to `out`. Returns false if its creases make no sense within the cell.
  /// A knot that turns by no more than `least_turn` counts as smooth.
  bool cut(const Cube& cell, std::span<const Knot> loop, double least_turn, Panels& out) {
    cell_ = cell;
    out_ = &out;
    rest_.clear();
    for (const Knot& knot : loop) {
      rest_.push_back({knot, {}, glm::distance(knot.before, knot.after) > least_turn});
    }
    for (;;) {
      creases_.clear();
      for (Index i = 0; i < rest_.size(); ++i) {
        if (rest_[i].creased) {
          creases_.push_back(i);
        }
      }
      if (creases_.size() < 2) {
        // A lone crease fades out, or nearly so.
        if (!creases_.empty() && turn_at(creases_[0]) > 4 * least_turn) {
          return false;
        }
        add_whole();
        return true;
      }
      if (creases_.size() == 3 || !cut_crease()) {
        return creases_.size() > 2 ? cut_corner() : forget_slight_creases();
      }
    }
  }

 private:
  struct Link {
    Knot knot;
    std::optional<Point> halfway;  ///< a point of the crease that runs to the next link
    bool creased = false;
  };

  [[nodiscard]] double turn_at(Index i) const {
    return glm::distance(rest_[i].knot.before, rest_[i].knot.after);
  }
  [[nodiscard]] Index after(Index i) const { return i + 1 < rest_.size() ? i + 1 : 0; }

  bool forget_slight_creases() {
    if (glm::max(turn_at(creases_[0]), turn_at(creases_[1])) > 2 * crease_turn) {
      return false;
    }
    add_whole();
    return true;
  }

  void add(const Link& link, glm::vec3 normal) {
    if (link.halfway) {
      out_->crease_points.emplace_back(Spot{*link.halfway, normal}, count_of(out_->spots));
    }
    out_->spots.push_back({link.knot.at, normal});
  }

  void add_smooth(const Link& link) {
    const Knot& knot = link.knot;
    add(link,
        knot.before == knot.after ? knot.after : glm::vec3{unit(Vector{knot.before + knot.after})});
  }

  void add_whole() {
    for (const Link& link : rest_) {
      add_smooth(link);
    }
    out_->ends.push_back(count_of(out_->spots));
  }

  /// Adds the links from one crease up to another, without that.
  void add_arc(Index from, Index to) {
    add(rest_[from], rest_[from].knot.after);
    for (Index i = after(from); i != to; i = after(i)) {
      add_smooth(rest_[i]);
    }
  }

  // Along a crease within the cell, a knot's `before` is the normal on the left, and `after` that
  // on the right. So the crease that reaches a loop's knot from within has that knot's normals
  // the other way round.
  static Knot reversed(const Knot& knot) { return {knot.at, knot.after, knot.before}; }

  /// Adds the left side of a crease, without its last point.
  void add_left(const std::vector<Link>& crease) {
    for (std::size_t i = 0; i + 1 < crease.size(); ++i) {
      add(crease[i], crease[i].knot.before);
    }
  }

  static void reverse(std::vector<Link>& crease) {
    std::reverse(crease.begin(), crease.end());
    for (std::size_t i = 0; i < crease.size(); ++i) {
      crease[i].knot = reversed(crease[i].knot);
      crease[i].halfway = i + 1 < crease.size() ? crease[i + 1].halfway : std::nullopt;
    }
  }

  /// How badly a chord and its ends' normals fit one crease.
  static double misfit(const Knot& a, const Knot& b) {
    const Vector way = unit(Vector{b.at} - Vector{a.at});
    return glm::distance(a.before, b.before) + glm::distance(a.after, b.after) +
           4 * (std::abs(glm::dot(way, Vector{a.before + b.before})) +
                std::abs(glm::dot(way, Vector{a.after + b.after})));
  }

  /// Cuts off the arc between two neighbouring creases that turn out to be one.
  bool cut_crease() {
    std::size_t best = 0;
    double least = 1e300;
    for (std::size_t i = 0; i < creases_.size(); ++i) {
      const double cost = misfit(rest_[creases_[(i + 1) % creases_.size()]].knot,
                                 reversed(rest_[creases_[i]].knot));
      best = cost < least ? i : best;
      least = glm::min(least, cost);
    }
    const Index from = creases_[best];
    const Index to = creases_[(best + 1) % creases_.size()];
    if (least > (creases_.size() == 2 ? 6 : 2.5) ||
        !trace(rest_[to].knot, reversed(rest_[from].knot), crease_)) {
      return false;
    }
    add_arc(from, to);
    add_left(crease_);
    out_->ends.push_back(count_of(out_->spots));

    reverse(crease_);
    next_.clear();
    for (const Link& link : crease_) {
      next_.push_back({{link.knot.at, link.knot.before, link.knot.before}, link.halfway});
    }
    next_.back().halfway = rest_[to].halfway;
    for (Index i = after(to); i != from; i = after(i)) {
      next_.push_back(rest_[i]);
    }
    rest_.swap(next_);
    return true;
  }

  bool cut_corner() {
    const std::size_t count = creases_.size();
    if (count > most_sides) {
      return false;
    }
    std::array<Side, most_sides> all;
    const std::span<Side> sides = std::span{all}.first(count);
    const auto knot = [&](std::size_t i) { return rest_[creases_[i % count]].knot; };
    for (std::size_t i = 0; i < count; ++i) {
      sides[i] = {0.5 * (Vector{knot(i).at} + Vector{knot(i + 1).at}),
                  unit(Vector{knot(i).after + knot(i + 1).before})};
    }
    const std::optional<Vector> guess = intersection_of(sides, nullptr);
    if (!guess) {
      return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Vector across =
          unit(Vector{knot(i + 1).at} - *guess) - unit(Vector{knot(i).at} - *guess);
      sides[i].away = glm::cross(across, sides[i].normal) * (2 / glm::max(squared(across), 0.02));
    }
    const std::optional<Vector> point = settle(probe_, sides, nullptr, cell_);
    if (!point || glm::distance(cell_.within(*point), *point) > scale_.nudge()) {
      return false;
    }
    const Point corner = snapped(cell_.within(*point));
    for (std::size_t i = 0; i < count; ++i) {
      const Knot end{corner, glm::vec3{sides[(i + count - 1) % count].normal},
                     glm::vec3{sides[i].normal}};
      if (!trace(knot(i), end, spokes_[i])) {
        return false;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      add_arc(creases_[i], creases_[(i + 1) % count]);
      add_left(spokes_[(i + 1) % count]);
      crease_ = spokes_[i];
      reverse(crease_);
      add_left(crease_);
      out_->ends.push_back(count_of(out_->spots));
    }
    return true;
  }

  bool trace(const Knot& from, const Knot& to, std::vector<Link>& out) {
    out.assign(1, {from, {}});
    return extend(to, out, 0);
  }

  bool extend(const Knot& b, std::vector<Link>& out, int depth) {
    const Knot a = out.back().knot;
    const Vector chord = Vector{b.at} - Vector{a.at};
    const Vector middle = Vector{a.at} + 0.5 * chord;
    const bool in_face = (cell_.sides_at(a.at) & cell_.sides_at(b.at)) != 0;
    Knot between{snapped(middle), glm::vec3{unit(Vector{a.before + b.before})},
                 glm::vec3{unit(Vector{a.after + b.after})}};
    Vector point = middle;
    if (glm::length(chord) > scale_.tolerance / 2) {
      const Spot left{between.at, between.before};
      const Spot right{between.at, between.after};
      const bool convex =
          glm::dot(glm::cross(Vector{left.normal}, Vector{right.normal}), chord) > 0;
      std::array<Side, 2> sides = sides_of_crease(left, right, convex);
      sides[0].point = middle + sides[0].normal * sag_between({a.at, a.before}, {b.at, b.before});
      sides[1].point = middle + sides[1].normal * sag_between({a.at, a.after}, {b.at, b.after});
      const Side plane{middle, unit(chord)};
      const std::optional<Vector> found = settle(probe_, sides, &plane, cell_);
      // A wall that thins out to nothing has no edge to find, and may end anywhere.
      const bool thins_out = glm::distance(between.before, between.after) > 1.99f &&
                             std::abs(probe_.read(middle).distance) < scale_.nudge();
      if ((!found && !thins_out) || depth > 5) {
        return false;
      }
      point = found.value_or(middle);
      between = found ? Knot{snapped(point), glm::vec3{sides[0].normal}, glm::vec3{sides[1].normal}}
                      : between;
    }
    const auto leans = [&](glm::vec3 at_a, glm::vec3 at_b) {
      return 0.05 * std::abs(glm::dot(Vector{at_a + at_b}, chord));
    };
    const double error =
        glm::distance(point, middle) + leans(a.before, b.before) + leans(a.after, b.after);
    if (!in_face && error <= 0.6 * scale_.allowed()) {
      out.back().halfway = error > scale_.thin ? std::optional{between.at} : std::nullopt;
      out.push_back({b, {}});
      return true;
    }
    between.at = snapped(cell_.within(point));
    return glm::distance(Vector{between.at}, point) <= scale_.nudge() + 2 && between.at != a.at &&
           between.at != b.at && extend(between, out, depth + 1) && extend(b, out, depth + 1);
  }

  Probe& probe_;
  const Scale& scale_;
  Cube cell_;
  Panels* out_ = nullptr;
  std::vector<Link> rest_, next_, crease_;
  std::vector<Index> creases_;  ///< places in `rest_`
  std::array<std::vector<Link>, most_sides> spokes_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

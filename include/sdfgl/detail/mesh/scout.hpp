#pragma once

// Looks for surface that a cell's loops have missed, such as a pin, a groove or a bubble. A shape's
// field points to its own nearest point, however small the shape is. So the scout starts from those
// of each shape in the cell's list, and walks from there to the surface of the whole.

#include <sdfgl/detail/mesh/grid.hpp>
#include <sdfgl/detail/mesh/nearest.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Scout {
 public:
  explicit Scout(Probe& probe) : probe_(probe), scale_(probe.scale) {}

  /// Whether the cell has more shapes than are worth a look each, or larger ones than a look can
  /// be trusted with.
  bool needs_smaller(const Box& cell) {
    const double size = cell.size;
    if (size <= 8 * scale_.tolerance) {
      return false;
    }
    mark_shapes(cell);
    return looks_ > 24 || (!convex_ && size > 64 * scale_.tolerance);
  }

  /// Whether the cell has surface that is further than the tolerance from `patch`.
  bool finds_more(const Box& cell, const Patch& patch) {
    cell_ = cell;
    prepare(patch);
    mark_shapes(cell);
    walkers_.clear();
    const StepList list = probe_.list;
    look(list, [&](std::size_t at) { return marks_[at] != 0; });
    for (std::size_t at = 0; at < list.size(); ++at) {
      if (marks_[at] != 0 && list[at]->action == Action::leaf &&
          list[at]->kind->has(Stage::accumulate)) {
        look_at_items(at);
      }
    }
    return walk();
  }

 private:
  struct Face {
    Corners corners;
    Vector normal;
    Bounds reach;
  };

  /// Marks the root, and each shape or blend of shapes that it takes a hard choice among. A blend
  /// wider than the cell spreads its operands' detail over more than a cell.
  void mark_shapes(const Box& cell) {
    const StepList list = probe_.list;
    marks_.assign(list.size(), 0);
    hidden_.assign(1, 0);
    looks_ = 0;
    convex_ = true;
    for (std::size_t at = list.size(); at-- > 0;) {
      const Step& step = *list[at];
      if (step.opens()) {
        continue;
      }
      if (step.action == Action::leaf) {
        marks_[at] = hidden_.back() == 0 ? 1 : 0;
        looks_ += hidden_.back() == 0 ? step.work : 0;
        convex_ = convex_ && step.kind->convex;
        hidden_.pop_back();
      } else if (step.takes_two()) {
        const bool wide = step.blend().width > 0.5f * static_cast<float>(cell.size) * scale_.step;
        marks_[at] = wide && hidden_.back() == 0 ? 1 : 0;
        looks_ += marks_[at] != 0 ? 1.0f : 0.0f;
        hidden_.back() = wide ? char{1} : hidden_.back();
        hidden_.push_back(hidden_.back());
      } else if (step.kind != nullptr && step.kind->has(Stage::finish)) {
        convex_ = convex_ && (step.kind->convex || step.kind->linear || step.kind->steady);
      }
    }
    marks_.back() = 1;
  }

  void prepare(const Patch& patch) {
    faces_.clear();
    Vector middle{0.0};
    Vector facing{0.0};
    double total = 0;
    for (const Triangle& t : patch.triangles) {
      const Corners corners{patch.spots[t[0]].at, patch.spots[t[1]].at, patch.spots[t[2]].at};
      const Vector area = area_of(corners);
      const double size = glm::length(area);
      faces_.push_back(
          {corners, area / size, box_of(corners).grown(static_cast<float>(scale_.tolerance))});
      middle += size * (Vector{corners[0]} + Vector{corners[1]} + Vector{corners[2]}) / 3.0;
      facing += area;
      total += size;
    }
    seeds_.clear();
    const Vector center{cell_.middle()};
    for (int i = 0; i < 8; ++i) {
      seeds_.push_back(center + (Vector(i & 1, i >> 1 & 1, i >> 2) - 0.5) * (0.7 * cell_.size));
    }
    seeds_.push_back(center);
    // From well above a face, the nearest point of a shape is what sticks out of the face most.
    if (total > 0) {
      seeds_.push_back(middle / total + unit(facing) * double(cell_.size));
      seeds_.push_back(middle / total - unit(facing) * double(cell_.size));
    }
  }

  template <class Wanted>
  void look(StepList list, const Wanted& wanted) {
    constexpr std::size_t most = 1024;
    probe_.read_steps(list, seeds_, wanted, [&](const Vector& seed, const Reading& at) {
      const Vector foot = at.foot(seed);
      const Vector start = cell_.within(foot, 0);
      if (walkers_.size() < most && squared(start - foot) < 0.25 * cell_.size * cell_.size) {
        walkers_.push_back(start);
      }
    });
  }

  /// Each edge of a polygon counts as a shape.
  void look_at_items(std::size_t at) {
    const Step& leaf = *probe_.list[at];
    const std::size_t fixed = leaf.kind->argument_count;
    const auto count = static_cast<std::size_t>(leaf.arguments[fixed]);
    Step one = leaf;
    numbers_.assign(leaf.arguments, leaf.arguments + fixed);
    numbers_.resize(fixed + 5, 1);
    one.arguments = numbers_.data();
    changed_.assign(probe_.list.begin(), probe_.list.end());
    changed_[at] = &one;
    for (std::size_t i = 0; i < count && count <= 24; ++i) {
      std::copy_n(leaf.arguments + fixed + 1 + 4 * i, 4, &numbers_[fixed + 1]);
      look(StepList{changed_}.first(at + 1), [at](std::size_t place) { return place == at; });
    }
  }

  [[nodiscard]] bool is_covered(const Vector& p) {
    const glm::vec3 rough{p};
    return std::any_of(faces_.begin(), faces_.end(), [&](const Face& face) {
      return face.reach.contains(rough) && squared(nearest_on(face.corners, face.normal, p) - p) <=
                                               scale_.tolerance * scale_.tolerance;
    });
  }

  bool walk() {
    // Rounding decides which cell has a face that lies in the boundary.
    const int margin = static_cast<int>(scale_.thin);
    befores_.assign(walkers_.size(), Vector{0.0});
    for (int round = 0; round < 8 && !walkers_.empty(); ++round) {
      readings_.resize(walkers_.size());
      probe_.read(walkers_, readings_.data());
      std::size_t kept = 0;
      for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const Reading& at = readings_[i];
        const Vector foot = at.foot(walkers_[i]);
        if (std::abs(at.distance) < scale_.nudge() && cell_.within(foot, margin) == foot) {
          if (!is_covered(foot) && is_sturdy(foot, at.normal)) {
            return true;
          }
          continue;
        }
        // In a valley of the field, go along the last plane instead of back and forth.
        const double turn = glm::dot(at.normal, befores_[i]);
        const Vector way = turn < 0 && turn > -0.9999
                               ? (at.normal - turn * befores_[i]) / (1 - turn * turn)
                               : at.normal;
        const Vector next = cell_.within(walkers_[i] - at.distance * way, margin);
        if (squared(next - walkers_[i]) > 0.1 * at.distance * at.distance) {
          befores_[kept] = at.normal;
          walkers_[kept++] = next;
        }
      }
      walkers_.resize(kept);
    }
    return false;
  }

  /// What is thinner than a fine cell could be found only in fragments.
  bool is_sturdy(const Vector& p, const Vector& normal) {
    const double reach = 0.7 * scale_.tolerance;
    const Probe::Close at = probe_.read_close(p, normal);
    const auto [front, back] = probe_.around(p, at.normal, reach);
    return std::abs(at.distance) <= scale_.lift() && !front && back;
  }

  Probe& probe_;
  const Scale& scale_;
  Box cell_;
  std::vector<char> marks_, hidden_;
  float looks_ = 0;
  bool convex_ = true;
  std::vector<Face> faces_;
  std::vector<Vector> seeds_, walkers_;
  std::vector<Vector> befores_;  ///< the normal at each walker's last place
  std::vector<Reading> readings_;
  std::vector<float> numbers_;
  std::vector<const Step*> changed_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Looks for surface that a cell's loops have missed, such as a pin, a groove or a bubble. A shape's
// field points to its own nearest point, however small the shape is. From such points, walkers go
// straight to the surface of the whole, and climbers go along their shape to where it sticks out.

#include <sdfgl/detail/mesh/grid.hpp>
#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/shapes.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Scout {
 public:
  explicit Scout(Probe& probe) : probe_(probe), scale_(probe.scale) {}

  /// Whether the cell has more shapes than are worth a look each, or is larger than a look at one
  /// with detail of its own can be trusted with.
  bool needs_smaller(const Cube& cell) {
    if (cell.size <= 8 * scale_.tolerance) {
      return false;
    }
    shapes_.survey(probe_.list, static_cast<float>(cell.size) * scale_.step);
    return shapes_.are_many() || (!shapes_.are_plain() && cell.size > 64 * scale_.tolerance);
  }

  /// Whether the cell has surface that is further than the tolerance from `patch`.
  bool finds_more(const Cube& cell, const Patch& patch) {
    cell_ = cell;
    prepare(patch);
    shapes_.survey(probe_.list, static_cast<float>(cell.size) * scale_.step);
    shapes_.separate();
    points_.clear();
    seekers_.clear();
    start_from(whole);
    for (std::size_t shape = 0; shape < shapes_.size(); ++shape) {
      start_from(static_cast<Index>(shape));
    }
    for (int round = 0; round < 8 && !points_.empty(); ++round) {
      if (advance(round)) {
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr Index whole = no_index;

  struct Face {
    Corners corners;
    Vector normal;
    Bounds reach;
  };

  struct Seeker {
    Index shape = whole;  ///< that it climbs along
    Reading before{};     ///< at its last place
  };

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
    const Vector center{cell_.middle()};
    const double size = cell_.size;
    seeds_.clear();
    for (const Vector way :
         {Vector{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {0, 0, 0}, {-1, -1, -1}}) {
      seeds_.push_back(center + 0.35 * size * way);
    }
    // From well above a face, the nearest point of a shape is what sticks out of the face most.
    seeds_.push_back(total > 0 ? middle / total + unit(facing) * size
                               : center + size * Vector{0.35, 0.35, -0.35});
    seeds_.push_back(total > 0 ? middle / total - unit(facing) * size
                               : center + size * Vector{-0.35, 0.35, 0.35});
  }

  void read_shape(Index shape, std::span<const Vector> points) {
    const StepList list = std::exchange(probe_.list, shape == whole ? probe_.list : shapes_[shape]);
    on_shape_.resize(points.size());
    probe_.read(points, on_shape_.data());
    probe_.list = list;
  }

  /// Adds a seeker at the foot of each point, unless that is far outside or beside another's.
  void add_feet(Index shape, std::span<const Vector> points, std::span<const Seeker> seekers) {
    read_shape(shape, points);
    const std::size_t first = points_.size();
    normals_.clear();
    const double size = cell_.size;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vector foot = on_shape_[i].foot(points[i]);
      const Vector start = cell_.within(foot, margin());
      bool is_new = true;
      for (std::size_t j = first; j < points_.size(); ++j) {
        // Two feet on a small shape are near each other, but their normals differ.
        const double alike =
            glm::dot(on_shape_[i].normal, normals_[j - first]) > 0.9 ? 0.1 * size : scale_.nudge();
        is_new = is_new && squared(points_[j] - start) > alike * alike;
      }
      if (is_new && squared(start - foot) < 0.5 * size * size) {
        points_.push_back(start);
        normals_.push_back(on_shape_[i].normal);
        seekers_.push_back(seekers.empty() ? Seeker{shape} : seekers[i]);
      }
    }
  }

  void start_from(Index shape) { add_feet(shape, seeds_, {}); }

  /// Rounding decides which cell has a face that lies in the boundary.
  [[nodiscard]] int margin() const { return static_cast<int>(scale_.thin); }

  /// Moves every seeker one step. Returns true if one has found something.
  bool advance(int round) {
    readings_.resize(points_.size());
    probe_.read(points_, readings_.data());
    last_points_.swap(points_);
    last_seekers_.swap(seekers_);
    points_.clear();
    seekers_.clear();
    leaps_.clear();
    climbers_.clear();
    for (std::size_t i = 0; i < last_points_.size(); ++i) {
      const Reading& at = readings_[i];
      const Vector& p = last_points_[i];
      const Seeker& seeker = last_seekers_[i];
      if (const Vector foot = at.foot(p);
          std::abs(at.distance) < scale_.nudge() && cell_.within(foot, margin()) == foot) {
        if (!is_covered(foot) && is_sturdy(foot, at.normal)) {
          return true;
        }
        continue;
      }
      // A climber that is not getting there walks instead, as a blend may rise over its summit.
      const double gain = std::abs(seeker.before.distance) - std::abs(at.distance);
      const bool climbs =
          seeker.shape != whole && (round == 0 || (8 - round) * gain > std::abs(at.distance));
      if (climbs) {
        leaps_.push_back(p + at.normal * (at.distance < 0 ? 1.5 : -1.5) * double(cell_.size));
        climbers_.push_back({seeker.shape, at});
      }
      if (!climbs || round == 0) {
        walk(p, at, seeker.shape == whole ? seeker.before.normal : Vector{0.0});
      }
    }
    for (std::size_t first = 0, end = 0; first < climbers_.size(); first = end) {
      while (end < climbers_.size() && climbers_[end].shape == climbers_[first].shape) {
        ++end;
      }
      add_feet(climbers_[first].shape, std::span{leaps_}.subspan(first, end - first),
               std::span{climbers_}.subspan(first, end - first));
    }
    return false;
  }

  void walk(const Vector& p, const Reading& at, const Vector& before) {
    // In a valley of the field, go along the last plane instead of back and forth.
    const double turn = glm::dot(at.normal, before);
    const Vector way =
        turn < 0 && turn > -0.9999 ? (at.normal - turn * before) / (1 - turn * turn) : at.normal;
    const Vector next = cell_.within(p - at.distance * way, margin() + 1);
    if (squared(next - p) > 0.1 * at.distance * at.distance) {
      points_.push_back(next);
      seekers_.push_back({whole, at});
    }
  }

  [[nodiscard]] bool is_covered(const Vector& p) const {
    const glm::vec3 rough{p};
    return std::any_of(faces_.begin(), faces_.end(), [&](const Face& face) {
      return face.reach.contains(rough) && squared(nearest_on(face.corners, face.normal, p) - p) <=
                                               scale_.tolerance * scale_.tolerance;
    });
  }

  /// What is thinner than a fine cell could be found only in fragments. In a large cell, though, it
  /// may be the rim of something thicker.
  [[nodiscard]] double least_depth() const {
    return cell_.size > 8 * scale_.tolerance ? 2 * scale_.lift() : 0.35 * scale_.tolerance;
  }

  /// Whether `p` is on a real surface, of something that is thick enough.
  bool is_sturdy(const Vector& p, const Vector& normal) {
    const Probe::Close at = probe_.read_close(p, normal);
    if (std::abs(at.distance) > scale_.lift()) {
      return false;
    }
    const auto [front, back] = probe_.around(p, at.normal, 2 * least_depth());
    if (!front && back) {
      return true;
    }
    // At a corner or a tip, no one normal leads both in and out.
    std::array<Vector, 8> around;
    std::array<Reading, 8> seen;
    for (std::size_t i = 0; i < around.size(); ++i) {
      around[i] =
          p + (Vector(i & 1U, i >> 1U & 1U, i >> 2U) - Vector{0.47, 0.52, 0.55}) * scale_.nudge();
    }
    probe_.read(around, seen.data());
    const auto [low, high] = std::minmax_element(
        seen.begin(), seen.end(),
        [](const Reading& a, const Reading& b) { return a.distance < b.distance; });
    return leads_deep(around[static_cast<std::size_t>(low - seen.begin())], *low, -1) &&
           leads_deep(around[static_cast<std::size_t>(high - seen.begin())], *high, 1);
  }

  /// Whether a few steps down the field, or with a `sign` of 1 up it, get well away from the
  /// surface.
  bool leads_deep(Vector p, Reading at, double sign) {
    Vector way = at.normal;
    for (int step = 0; step < 10 && sign * at.distance < least_depth(); ++step) {
      p += way * (sign * 0.4 * scale_.tolerance);
      at = probe_.read(p);
      way = unit(at.normal + 0.8 * way);
    }
    return sign * at.distance >= least_depth();
  }

  Probe& probe_;
  const Scale& scale_;
  Cube cell_;
  Shapes shapes_;
  std::vector<Face> faces_;
  std::vector<Vector> seeds_, points_, last_points_, leaps_, normals_;
  std::vector<Seeker> seekers_, last_seekers_, climbers_;
  std::vector<Reading> readings_, on_shape_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Asks the field whether a fan of new triangles is within the tolerance.

#include <sdfgl/detail/mesh/fan.hpp>
#include <sdfgl/detail/mesh/gauge.hpp>
#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/reader.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Inspector {
 public:
  enum class Finding : std::uint8_t { fine, askew, too_far };

  explicit Inspector(const Job& job)
      : scale_(job.scale), allowed_(job.scale.allowed()), reader_(job) {}

  /// Reads the hub, each face's centre and the middle of each spoke.
  Finding look(const Fan& fan) {
    fan_ = &fan;
    read();
    Spread spread;
    spread.add(at_hub());
    sharp_.clear();
    wavy_.clear();
    for (std::size_t i = 0; i < fan.faces.size(); ++i) {
      const Fan::Face& face = fan.faces[i];
      const Vector chord = Vector{face.corners[1]} - Vector{fan.hub};
      const Reading& center = readings_[1 + i];
      const double wave = gauge_edge(at_hub(), face.rim.x, readings_[spoke(i)], chord, spread);
      gauge_face({at_hub(), face.rim.x, face.rim.z}, {at_spoke(i), face.rim.y, at_spoke(i + 1)},
                 center.distance, spread);
      if (spread.worst() > allowed_) {
        return Finding::too_far;
      }
      if (is_askew(face, center.normal)) {
        return Finding::askew;
      }
      const Fan::Face& before = fan.faces[(i > 0 ? i : fan.faces.size()) - 1];
      if ((i > 0 || fan.closed) && glm::dot(face.normal, before.normal) < 0.85) {
        sharp_.push_back(i);
      }
      const double stretch = 160 * scale_.tolerance;
      wavy_.push_back(wave > 0.2 * scale_.tolerance || squared(chord) > stretch * stretch ? 1 : 0);
    }
    return Finding::fine;
  }

  /// After a look that was fine: reads more wherever that could have been fooled.
  bool look_closer() { return sharp_edges_hold() && lines_hold(); }

  // Distances from the surface, by the last look.
  [[nodiscard]] double at_hub() const { return readings_[0].distance; }
  [[nodiscard]] double at_spoke(std::size_t face) const { return readings_[spoke(face)].distance; }

 private:
  [[nodiscard]] std::size_t spoke(std::size_t face) const {
    return 1 + fan_->faces.size() + (fan_->closed && face == fan_->faces.size() ? 0 : face);
  }

  /// A face that leans from the surface may blunt a crease, though it is within the tolerance.
  [[nodiscard]] bool is_askew(const Fan::Face& face, const Vector& normal) const {
    const double agreement = glm::dot(normal, face.normal);
    if (agreement > 0.96) {
      return false;
    }
    const bool no_worse = agreement > glm::dot(normal, face.old_normal) - 0.01;
    const double size = 2 * scale_.tolerance;
    const bool tiny = glm::all(glm::lessThan(Vector{box_of(face.corners).size()}, Vector{size}));
    // The field within a sliver, or a thin wall, may be that of another side.
    const bool steady =
        face.width < scale_.tolerance && glm::dot(face.normal, face.old_normal) > 0.8;
    return !((agreement > 0.6 || steady) &&
             (no_worse || tiny || (agreement > 0.85 && !face.creased())));
  }

  void read() {
    const Vector hub{fan_->hub};
    points_.assign(1, hub);
    for (const Fan::Face& face : fan_->faces) {
      points_.push_back((hub + Vector{face.corners[1]} + Vector{face.corners[2]}) * (1.0 / 3));
    }
    for (const Fan::Face& face : fan_->faces) {
      points_.push_back(0.5 * (hub + Vector{face.corners[1]}));
    }
    if (!fan_->closed) {
      points_.push_back(0.5 * (hub + Vector{fan_->faces.back().corners[2]}));
    }
    reader_.read(points_, readings_);
  }

  /// Beyond a sharp edge or corner, the distance to the plane of any side is much less than that
  /// to the surface. So each point goes to its plane, along that to the next, and so on.
  bool sharp_edges_hold() {
    const Vector hub{fan_->hub};
    // Off a tip, a field that is no distance may mislead as much.
    const bool doubtful = !sharp_.empty() || (fan_->closed && std::abs(at_hub()) > 0.4 * allowed_);
    starts_.assign(doubtful ? 1 : 0, hub);
    for (const std::size_t i : sharp_) {
      // The hub itself may be on a third side, and so seem right.
      const Vector chord = Vector{fan_->faces[i].corners[1]} - hub;
      starts_.insert(starts_.end(),
                     {hub + 0.5 * chord,
                      hub + chord * glm::min(3 * scale_.tolerance / glm::length(chord), 0.25)});
    }
    more_points_ = starts_;
    walks_.assign(starts_.size(), {Vector{0.0}, Vector{0.0}});
    if (doubtful) {  // its first step is known
      more_points_[0] = readings_[0].foot(hub);
      walks_[0][0] = readings_[0].normal;
    }
    for (int round = 0; round < 5 && !starts_.empty(); ++round) {
      reader_.read(more_points_, more_readings_);
      std::size_t kept = 0;
      for (std::size_t i = 0; i < starts_.size(); ++i) {
        const Reading& at = more_readings_[i];
        if (std::abs(at.distance) < 0.01 * allowed_ + 2) {
          continue;
        }
        const auto [first, second] = walks_[i];
        Vector way =
            at.normal - first * glm::dot(first, at.normal) - second * glm::dot(second, at.normal);
        // Only a turn of the normal tells of another side.
        way = squared(way) > 1e-4 && glm::dot(first, at.normal) < 0.99 ? way : at.normal;
        more_points_[kept] = more_points_[i] - way * (at.distance / glm::max(squared(way), 1e-12));
        starts_[kept] = starts_[i];
        walks_[kept] = {unit(way), first};
        if (squared(more_points_[kept] - starts_[kept]) > allowed_ * allowed_) {
          return false;
        }
        ++kept;
      }
      starts_.resize(kept);
      more_points_.resize(kept);
    }
    return starts_.empty();
  }

  void add_line(const Vector& from, const Vector& to, int least_parts) {
    const double length = glm::distance(from, to);
    const int parts =
        glm::clamp(static_cast<int>(length / (48 * scale_.tolerance)), least_parts, 16);
    const Vector stride = (to - from) / double(parts);
    lines_.emplace_back(parts, stride);
    for (int i = 0; i <= parts; ++i) {
      more_points_.push_back(from + double(i) * stride);
    }
  }

  /// Moving a narrow corner's edges in takes it far from the crease, so it gets a point of its own.
  void add_tips(const Fan::Face& face) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (face.on_crease[static_cast<int>(i)]) {
        const Vector tip{face.corners[i]};
        const Vector a = Vector{face.corners[(i + 1) % 3]} - tip;
        const Vector b = Vector{face.corners[(i + 2) % 3]} - tip;
        const double reach = 1.2 * scale_.tolerance;
        if (glm::dot(a, b) > 0 && glm::min(squared(a), squared(b)) > reach * reach) {
          tips_.push_back(tip + reach * unit(a + b));
        }
      }
    }
  }

  /// Reads along each spoke that is long or wavy. On a crease the field may tell of the other side
  /// alone, so a triangle beside one is read a little within its edges.
  bool lines_hold() {
    more_points_.clear();
    lines_.clear();
    nets_.clear();
    tips_.clear();
    for (std::size_t i = 0; i < fan_->faces.size(); ++i) {
      const Fan::Face& face = fan_->faces[i];
      if (face.creased() && !face.level) {
        add_tips(face);
      }
      if (face.rough && !face.level && face.width > scale_.nudge()) {
        add_net(inset(face.corners, face.creased() ? scale_.tolerance : 0).corners, nets_);
      } else if (face.creased() && !face.level && face.width > 1.5 * scale_.tolerance) {
        const std::array<Vector, 3> corners = inset(face.corners, scale_.tolerance).corners;
        add_line(corners[0], corners[1], wavy_[i] != 0 ? 3 : 2);
        add_line(corners[2], corners[0], 2);
      } else if (wavy_[i] != 0 && !face.level) {
        add_line(Vector{fan_->hub}, Vector{face.corners[1]}, 3);
      }
    }
    more_points_.insert(more_points_.end(), nets_.begin(), nets_.end());
    more_points_.insert(more_points_.end(), tips_.begin(), tips_.end());
    reader_.read(more_points_, more_readings_);
    Spread spread;
    const Reading* at = more_readings_.data();
    for (const auto& [parts, stride] : lines_) {
      for (int i = 0; i < parts; ++i) {
        gauge_between(at[i], at[i + 1], stride, false, spread);
      }
      at += parts + 1;
    }
    for (std::size_t i = 0; i < nets_.size(); i += net_size) {
      gauge_net(&nets_[i], at + i, spread);
    }
    for (const Reading& tip : std::span{more_readings_}.last(tips_.size())) {
      spread.add(tip.distance);
    }
    return spread.worst() <= allowed_ * 1.04;
  }

  const Scale& scale_;
  double allowed_;
  Reader reader_;
  const Fan* fan_ = nullptr;
  std::vector<Vector> points_, nets_, tips_, starts_, more_points_;
  std::vector<Reading> readings_, more_readings_;
  std::vector<std::size_t> sharp_;             ///< spokes
  std::vector<std::array<Vector, 2>> walks_;   ///< the last two ways from each start
  std::vector<char> wavy_;                     ///< for each spoke
  std::vector<std::pair<int, Vector>> lines_;  ///< how many parts each has, and their stride
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

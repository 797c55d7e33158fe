#pragma once

#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/reader.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

struct Coat {
  Vector color{0.0};
  int tag = no_tag;
};

/// Colours that differ by less than this count as one.
inline constexpr double least_contrast = 0.04;

inline double contrast(const Coat& a, const Coat& b) {
  const Vector gap = glm::abs(a.color - b.color);
  return gap[largest_axis(gap)] + (a.tag != b.tag ? 1 : 0);
}

/// Reads colours and tags near the surface. Use one on each thread.
class CoatReader {
 public:
  explicit CoatReader(const Job& job)
      : job_(job), reader_(job), colors_(job.program()), tags_(job.program()) {}

  /// A triangle's edge may be a tolerance from the crease at which its coat ends.
  [[nodiscard]] Inset inside_of(const Corners& corners) const {
    return inset(corners, 2 * job_.scale.tolerance);
  }

  /// The coats last until the next call.
  const std::vector<Coat>& read(std::span<const Vector> points) {
    coats_.assign(points.size(), {});
    // An inlay and its pocket have the same field outside, and differ only within the solid.
    if (job_.solid.record().carves && job_.solid.record().mottled) {
      reader_.read(points, readings_);
      sunk_.resize(points.size());
      for (std::size_t i = 0; i < points.size(); ++i) {
        sunk_[i] = readings_[i].foot(points[i]) - readings_[i].normal * job_.scale.thin;
      }
      points = sunk_;
    }
    reader_.each_group(points, [&](StepList list, std::span<const std::size_t> places) {
      const auto point = [&](std::size_t i) {
        return glm::vec3{points[places[i]]} * job_.scale.step;
      };
      if (job_.solid.record().painted) {
        colors_.run(list, 0, places.size(), point,
                    [&](std::size_t i, auto result) { coats_[places[i]].color = result.coat(); });
      }
      if (job_.solid.record().tagged) {
        tags_.run(list, 0, places.size(), point, [&](std::size_t i, auto result) {
          coats_[places[i]].tag = static_cast<int>(result.coat().x);
        });
      }
    });
    return coats_;
  }

 private:
  const Job& job_;
  Reader reader_;
  Runner<Pack, Channel::color> colors_;
  Runner<Pack, Channel::tag> tags_;
  std::vector<Reading> readings_;
  std::vector<Vector> sunk_;
  std::vector<Coat> coats_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

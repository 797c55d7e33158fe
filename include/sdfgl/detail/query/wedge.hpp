#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The point nearest to the origin that lies behind some planes. It keeps only the planes that the
/// point lies on, which are at most three.
class Wedge {
 public:
  struct Plane {
    glm::dvec3 normal{0.0};  ///< of unit length
    double level = 0;

    [[nodiscard]] double height(const glm::dvec3& p) const { return glm::dot(normal, p) - level; }
  };

  [[nodiscard]] const glm::dvec3& tip() const { return tip_; }

  /// How far `p` is behind the nearest plane. There must be one.
  [[nodiscard]] double depth(const glm::dvec3& p) const {
    double least = -planes_[0].height(p);
    for (std::size_t i = 1; i < count_; ++i) {
      least = glm::min(least, -planes_[i].height(p));
    }
    return least;
  }

  /// Returns false, and changes nothing, if the plane leaves the tip in place or leaves no space.
  bool add(const Plane& plane) {
    if (!(plane.height(tip_) > 0)) {
      return false;
    }
    std::optional<Wedge> best;
    for (unsigned chosen = 0; chosen < glm::min(1U << count_, 7U); ++chosen) {
      Wedge trial;
      bool sound = trial.lie_on(plane);
      for (std::size_t i = 0; i < count_; ++i) {
        sound = sound && ((chosen >> i & 1U) == 0 || trial.lie_on(planes_[i]));
      }
      const double distance = glm::length(trial.tip_);
      if (sound && (count_ == 0 || depth(trial.tip_) >= -1e-10 * distance) &&
          (!best || distance < glm::length(best->tip_))) {
        best = trial;
      }
    }
    *this = best.value_or(*this);
    return best.has_value();
  }

 private:
  /// Moves the tip onto one more plane, without leaving the others.
  bool lie_on(const Plane& plane) {
    glm::dvec3 way = plane.normal;
    for (std::size_t i = 0; i < count_; ++i) {
      way -= axes_[i] * glm::dot(axes_[i], way);
    }
    const double size = glm::length(way);
    if (size < 1e-5) {
      return false;
    }
    planes_[count_] = plane;
    axes_[count_] = way / size;
    tip_ -= axes_[count_++] * (plane.height(tip_) / size);
    return true;
  }

  std::array<Plane, 3> planes_{};
  std::array<glm::dvec3, 3> axes_{};  ///< the normals, made perpendicular
  std::size_t count_ = 0;
  glm::dvec3 tip_{0.0};
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// The normal at a hit. Where a seam or a sheet meets a face, the gradient may be theirs. Only
// across a real face does the value change sign.

#include <sdfgl/detail/query/runner.hpp>

#include <array>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

template <Scalar T>
class NormalFinder {
 public:
  explicit NormalFinder(const Program& program) : runner_(program) {}

  /// `list` holds around the hit at `point`. `outside` is just outside the solid along the ray, and
  /// `facing` is the way along the ray that leads there. analysis/rounding.hpp describes the gap.
  glm::vec3 run(StepList list, glm::vec3 point, glm::vec3 outside, glm::vec3 facing, float gap) {
    list_ = list;
    gap_ = gap;
    const auto [at, before] = sample<2>({point, outside});
    if (is_face(point, at.normal, {9, 4, 2})) {
      return at.normal;
    }
    // Look for the face a little to one side.
    constexpr std::size_t count = 8;
    const std::array<glm::vec3, count> ways{{{3, 4, 2},
                                             {-3, 2, 4},
                                             {4, -3, 2},
                                             {2, 3, -4},
                                             {-4, -2, 3},
                                             {2, -4, -3},
                                             {-3, 4, -2},
                                             {4, 2, 3}}};
    for (std::size_t i = 0; i < count; ++i) {
      const Sample face =
          face_between(point + 1.5f * gap * ways[i], point - 1.2f * gap * ways[(i + 3) % count]);
      if (glm::dot(face.normal, facing) > 1e-3f && is_face(face.point, face.normal, ways[i])) {
        return face.normal;
      }
    }
    // This is an edge, or a wall that is thinner than the gap.
    return glm::dot(at.normal, before.normal) > 0.5f ? at.normal
           : before.normal != glm::vec3{0.0f}        ? before.normal
                                                     : facing;
  }

 private:
  struct Sample {
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};  ///< zero if there is no gradient
    float value = 0;
  };

  static bool straddle(const Sample& a, const Sample& b) { return (a.value < 0) != (b.value < 0); }

  template <std::size_t count>
  std::array<Sample, count> sample(const std::array<glm::vec3, count>& points) {
    std::array<Sample, count> out;
    const auto point = [&](std::size_t i) { return points[i]; };
    runner_.run(list_, 0, count, point, [&](std::size_t i, auto result) {
      const glm::dvec3 gradient{result.gradient()};
      const double slope = glm::length(gradient);
      out[i] = {points[i], slope > 0 ? glm::vec3{gradient / slope} : glm::vec3{0.0f},
                result.distance()};
    });
    return out;
  }

  /// Whether the solid lies behind a plane and not in front, at two places beside `point`.
  /// They lie along and across `way`.
  bool is_face(glm::vec3 point, glm::vec3 normal, glm::vec3 way) {
    const glm::vec3 across = glm::cross(normal, way);
    if (glm::dot(across, across) < 1e-4f) {
      return false;
    }
    const glm::vec3 u = 2 * gap_ * glm::normalize(across);
    const glm::vec3 v = glm::cross(normal, u);
    const glm::vec3 up = 1.5f * gap_ * normal;
    const auto seen = sample<4>({point + u + up, point + v + up, point + u - up, point + v - up});
    // Just off the rim of a sheet, the gradient may lean a little from that of a flat face.
    const bool leans = glm::dot(seen[2].normal, seen[3].normal) > 0.99999f &&
                       glm::dot(seen[2].normal, normal) < 0.999f &&
                       glm::dot(seen[2].normal, normal) > 0.5f;
    return seen[0].value > 0 && seen[1].value > 0 && seen[2].value < 0 && seen[3].value < 0 &&
           !leans;
  }

  /// Where the sign changes between two points. If it does not, the result has no normal.
  Sample face_between(glm::vec3 from, glm::vec3 to) {
    auto [a, b] = sample<2>({from, to});
    if (!straddle(a, b)) {
      return {};
    }
    for (int round = 0; round < 5; ++round) {
      const Sample middle = sample<1>({0.5f * (a.point + b.point)})[0];
      (straddle(a, middle) ? b : a) = middle;
    }
    return a.value < 0 ? a : b;
  }

  Runner<Dual<T>> runner_;
  StepList list_;
  float gap_ = 0;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

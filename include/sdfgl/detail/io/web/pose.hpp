#pragma once

// A matrix as people edit it: a move, a turn about X, then Y, then Z, and a scale along each axis.

#include <sdfgl/detail/kind/deriving.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <array>
#include <cmath>

namespace sdfgl::detail {

/// Three numbers each for the move, the turn in degrees and the scale. Then the columns of what is
/// left between the turn and the scale: any shear or reflection, and rounding.
template <class Number>
using Pose = std::array<Number, 18>;
inline constexpr std::size_t pose_turn = 3, pose_scale = 6, pose_rest = 9;

template <Scalar T>
Vec3<T> turned_by(const Pose<T>& pose, Vec3<T> v) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const T angle = pose[pose_turn + axis] * acos(T{-1}) / 180;
    v = {v.y * cos(angle) - v.z * sin(angle), v.y * sin(angle) + v.z * cos(angle), v.x};
  }
  return v;
}

template <Scalar T>
DerivedParameters<T> matrix_of(const Pose<T>& pose) {
  // A quarter turn gives zeros.
  const auto tidy = [](const T& x) { return select(abs(x) < 1e-12, T{0}, x); };
  DerivedParameters<T> out;
  for (std::size_t i = 0; i < 3; ++i) {
    const T* rest = &pose[pose_rest + 3 * i];
    const Vec3<T> v = turned_by(pose, {rest[0], rest[1], rest[2]});
    out.add(Vec4<T>{Vec3<T>{tidy(v.x), tidy(v.y), tidy(v.z)} * pose[pose_scale + i], 0});
  }
  out.add(Vec4<T>{pose[0], pose[1], pose[2], 1});
  return out;
}

/// The inverse of matrix_of. A `flat` matrix turns only about Z.
inline Pose<double> pose_of(const glm::mat4& matrix, bool flat) {
  const glm::dmat3 linear{glm::mat3{matrix}};
  const auto unit = [](glm::dvec3 v, glm::dvec3 otherwise) {
    return glm::length(v) > 0 ? glm::normalize(v) : otherwise;
  };
  const glm::dvec3 x = unit(linear[0], {1, 0, 0});
  const glm::dvec3 z = flat ? glm::dvec3{0, 0, 1} : unit(glm::cross(x, linear[1]), {0, 0, 1});
  const glm::dvec3 y = glm::cross(z, x);
  const double level = std::hypot(x.x, x.y);
  const glm::dvec3 angles =
      level > 1e-6 ? glm::dvec3{std::atan2(y.z, z.z), std::atan2(-x.z, level), std::atan2(x.y, x.x)}
                   : glm::dvec3{std::atan2(-z.y, y.y), std::atan2(-x.z, level), 0};

  // People see these, so they lose the digits that are only rounding.
  const auto rounded = [](double value, double size) {
    const double unit_count = std::pow(10.0, 5 - std::floor(std::log10(size)));
    return static_cast<double>(static_cast<float>(std::round(value * unit_count) / unit_count)) +
           0.0;
  };
  Pose<double> pose{};
  Pose<F64> turn{};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto axis = static_cast<glm::length_t>(i);
    const double length = glm::length(linear[axis]);
    pose[i] = static_cast<double>(matrix[3][axis]);
    pose[pose_turn + i] = rounded(glm::degrees(angles[axis]), 10);
    pose[pose_scale + i] = length > 0 ? rounded(length, length) : 1;
    turn[pose_turn + i] = pose[pose_turn + i];
  }
  for (std::size_t row = 0; row < 3; ++row) {
    const Vec3<F64> v =
        turned_by<F64>(turn, {row == 0 ? 1 : 0, row == 1 ? 1 : 0, row == 2 ? 1 : 0});
    for (std::size_t i = 0; i < 3; ++i) {
      pose[pose_rest + 3 * i + row] =
          glm::dot({v.x.raw, v.y.raw, v.z.raw}, linear[static_cast<glm::length_t>(i)]) /
          pose[pose_scale + i];
    }
  }
  return pose;
}

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/node/sdf.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace sdfgl {
namespace detail {

/// The largest singular value, from the closed form for a symmetric 3x3 matrix's eigenvalues.
inline double largest_scale(const glm::dmat3& matrix) {
  const glm::dmat3 square = glm::transpose(matrix) * matrix;
  const double mean = (square[0][0] + square[1][1] + square[2][2]) / 3;
  const glm::dmat3 b = square / mean - glm::dmat3{1.0};
  const double spread =
      std::sqrt((glm::dot(b[0], b[0]) + glm::dot(b[1], b[1]) + glm::dot(b[2], b[2])) / 6);
  const double cosine = spread < 1e-7 ? 0 : glm::clamp(glm::determinant(b / spread) / 2, -1.0, 1.0);
  return std::sqrt(mean * (1 + 2 * spread * std::cos(std::acos(cosine) / 3)));
}

/// Checks a Transform's matrix and inverts it.
[[gnu::noinline]] inline Placement place_by(const glm::mat4& matrix, bool flat) {
  const auto demand = [&](bool holds, std::string_view rule) {
    if (!holds) {
      reject("transform", "matrix", matrix, rule);
    }
  };
  const glm::vec4 last_row{matrix[0].w, matrix[1].w, matrix[2].w, matrix[3].w - 1};
  demand(glm::length(last_row) < 1e-5f, "affine, with a last row of 0 0 0 1 (it is column-major)");
  glm::dmat3 linear{glm::mat3{matrix}};
  glm::dvec3 origin{glm::vec3{matrix[3]}};
  if (flat) {
    const double size = glm::length(linear[0]) + glm::length(linear[1]);
    demand(std::abs(linear[0].z) + std::abs(linear[1].z) + std::abs(origin.z) <= 1e-6 * size,
           "within the XY plane, because the child is a 2D profile");
    // A profile has no z, so give z a scale that lies between the other two.
    linear[0].z = linear[1].z = origin.z = 0;
    linear[2] = {0, 0, glm::length(linear[0])};
  }
  const double lengths = glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
  demand(std::abs(glm::determinant(linear)) > 1e-6 * lengths, "invertible, not singular");

  const glm::dmat3 inverse = glm::inverse(linear);
  const double smallest = 1 / largest_scale(inverse);
  demand(smallest >= 1e-12, "of a scale of at least 1e-12");
  const auto affine = [](const glm::dmat3& m, const glm::dvec3& t) {
    glm::mat4 out{glm::mat3{m}};
    out[3] = {glm::vec3{t}, 1.0f};
    return out;
  };
  // A rotation that was rounded to floats is still a rotation.
  const auto snapped = [](double s) {
    return std::abs(s - 1) < 1e-6 ? 1.0f : static_cast<float>(s);
  };
  return {affine(inverse, -(inverse * origin)), affine(linear, origin), snapped(smallest),
          snapped(largest_scale(linear))};
}

}  // namespace detail

/// Places a child by any invertible affine matrix. The distance is multiplied by the smallest
/// scale, so it stays exact unless the scales differ.
template <Node Child>
struct Transform : Modifier<Transform<Child>> {
  Child child;
  glm::mat4 matrix;  ///< child to world
  glm::mat4 inverse{1.0f};
  float smallest_scale = 1;

  static constexpr std::string_view name = "transform";
  static constexpr auto fields = field_list(field("matrix", &Transform::matrix));
  static constexpr auto parameters =
      field_list(field("inverse", &Transform::inverse), field("scale", &Transform::smallest_scale));

  Transform(Child child_, const glm::mat4& matrix_) : child(std::move(child_)), matrix(matrix_) {
    this->validate();
    placement_ = detail::place_by(matrix, child.dimension() == 2);
    inverse = placement_.to_child;
    smallest_scale = placement_.scale;
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, const Affine<T>& to_child, T /*scale*/) {
    return to_child * p;
  }
  template <Scalar T>
  static T adjust(T d, const Affine<T>& /*to_child*/, T scale) {
    return d * scale;
  }

  [[nodiscard]] Placement placement() const { return placement_; }

 private:
  Placement placement_;
};

template <Node Child>
Transform<Child> translate(Child child, glm::vec3 offset) {
  detail::check_field("translate", {"offset", FieldType::vec3, any_value}, offset);
  glm::mat4 matrix{1.0f};
  matrix[3] = {offset, 1.0f};
  return {std::move(child), matrix};
}

template <Node Child>
Transform<Child> translate(Child child, glm::vec2 offset) {
  return translate(std::move(child), glm::vec3{offset, 0.0f});
}

/// Turns by the right-hand rule about an axis through the origin. The default suits profiles.
template <Node Child>
Transform<Child> rotate(Child child, float radians, glm::vec3 axis = {0, 0, 1}) {
  detail::check_field("rotate", {"radians", FieldType::real, any_value}, radians);
  detail::check_field("rotate", {"axis", FieldType::vec3, any_value}, axis);
  if (axis == glm::vec3{0.0f}) {
    reject("rotate", "axis", axis, "other than zero");
  }
  const glm::dvec3 unit = glm::normalize(glm::dvec3{axis});
  const auto angle = static_cast<double>(radians);
  glm::mat4 matrix{1.0f};
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 v = glm::dmat3{1.0}[i];
    const glm::dvec3 along = unit * unit[i];
    const glm::dvec3 turned =
        along + (v - along) * std::cos(angle) + glm::cross(unit, v) * std::sin(angle);
    matrix[i] = {glm::vec3{turned}, 0.0f};
  }
  return {std::move(child), matrix};
}

/// Scales about the origin. A negative factor mirrors.
template <Node Child>
Transform<Child> scale(Child child, glm::vec3 factors) {
  detail::check_field("scale", {"factors", FieldType::vec3, any_value}, factors);
  glm::mat4 matrix{1.0f};
  for (int i = 0; i < 3; ++i) {
    matrix[i][i] = factors[i];
  }
  return {std::move(child), matrix};
}

template <Node Child>
Transform<Child> scale(Child child, float factor) {
  return scale(std::move(child), glm::vec3{factor});
}

}  // namespace sdfgl

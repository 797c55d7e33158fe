#pragma once

#include <sdfgl/node/sdf.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {
namespace detail {

/// The largest singular value of the matrix with these rows or columns, from the closed form for a
/// symmetric 3x3 matrix's eigenvalues.
template <Scalar T>
[[gnu::noinline]] T largest_scale(const Vec3<T>& x, const Vec3<T>& y, const Vec3<T>& z) {
  const T mean = (dot(x, x) + dot(y, y) + dot(z, z)) / 3;
  const Vec3<T> on = Vec3<T>{dot(x, x), dot(y, y), dot(z, z)} / mean - 1;  // the diagonal
  const Vec3<T> off = Vec3<T>{dot(y, z), dot(z, x), dot(x, y)} / mean;
  const T spread = sqrt((dot(on, on) + 2 * dot(off, off)) / 6);
  const T determinant = on.x * on.y * on.z + 2 * off.x * off.y * off.z - dot(on, off * off);
  const T cosine = clamp(determinant / max(2 * spread * spread * spread, 1e-30), -1, 1);
  const T scale = sqrt(mean * (1 + 2 * spread * cos(acos(cosine) / 3)));
  // A rotation that was rounded to floats is still a rotation.
  return select(abs(scale - 1) < 1e-6, T{1}, scale);
}

/// An affine matrix as it acts on a child, and its inverse.
template <Scalar T>
struct Placing {
  Vec3<T> x, y, z, origin;
  T determinant;
  MatrixColumns<T> inverse;
  T smallest;  ///< scale

  /// `flat` is 1 for a profile. That has no z, so z gets a scale that lies between the other two.
  [[gnu::noinline]] Placing(const MatrixColumns<T>& matrix, const T& flat) {
    const Vec3<T> kept{1, 1, 1 - flat};
    x = matrix[0].xyz() * kept;
    y = matrix[1].xyz() * kept;
    z = select(flat > 0, Vec3<T>{0, 0, length(x)}, matrix[2].xyz());
    origin = matrix[3].xyz() * kept;
    determinant = dot(x, across(y, z, 1));
    const Vec3<T> a = across(y, z, determinant);  // the inverse's rows
    const Vec3<T> b = across(z, x, determinant);
    const Vec3<T> c = across(x, y, determinant);
    inverse = {Vec4<T>{a.x, b.x, c.x, 0}, Vec4<T>{a.y, b.y, c.y, 0}, Vec4<T>{a.z, b.z, c.z, 0},
               Vec4<T>{-dot(a, origin), -dot(b, origin), -dot(c, origin), 1}};
    smallest = 1 / largest_scale(a, b, c);
  }

 private:
  [[gnu::noinline]] static Vec3<T> across(const Vec3<T>& a, const Vec3<T>& b, const T& divisor) {
    return (a.yzx() * b.zxy() - a.zxy() * b.yzx()) / divisor;
  }
};

/// Checks a Transform's matrix and inverts it.
[[gnu::noinline]] inline Placement place_by(const glm::mat4& matrix, bool flat) {
  const auto demand = [&](bool holds, std::string_view rule) {
    if (!holds) {
      reject("transform", "matrix", matrix, rule);
    }
  };
  const glm::vec4 last_row{matrix[0].w, matrix[1].w, matrix[2].w, matrix[3].w - 1};
  demand(glm::length(last_row) < 1e-5f, "affine, with a last row of 0 0 0 1 (it is column-major)");
  const MatrixColumns<F64> m = lift_field(matrix);
  const F64 size = length(m[0].xyz()) + length(m[1].xyz());
  demand(!flat || (abs(m[0].z) + abs(m[1].z) + abs(m[3].z) <= 1e-6 * size).raw,
         "within the XY plane, because the child is a 2D profile");
  const Placing<F64> own{m, flat ? 1 : 0};
  demand((abs(own.determinant) > 1e-6 * length(own.x) * length(own.y) * length(own.z)).raw,
         "invertible, not singular");
  demand(own.smallest.raw >= 1e-12, "of a scale of at least 1e-12");

  const auto affine = [](const auto& x, const auto& y, const auto& z, const auto& origin) {
    const auto column = [](const auto& v, float w) {
      return glm::vec4{v.x.raw, v.y.raw, v.z.raw, w};
    };
    return glm::mat4{column(x, 0), column(y, 0), column(z, 0), column(origin, 1)};
  };
  return {affine(own.inverse[0], own.inverse[1], own.inverse[2], own.inverse[3]),
          affine(own.x, own.y, own.z, own.origin), static_cast<float>(own.smallest.raw),
          static_cast<float>(largest_scale(own.x, own.y, own.z).raw)};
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

  [[nodiscard]] static detail::Facts facts(const detail::Record& below) {
    return {below.dimension == 2 ? 1.0f : 0.0f};
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(const MatrixColumns<T>& columns, const T* is_flat) {
    const detail::Placing<T> placing{columns, *is_flat};
    return {placing.inverse, placing.smallest};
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

#include <sdfgl/detail/core/macros_on.inc>

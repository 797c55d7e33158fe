#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Exact, inside and out.
///
/// With radii r from the longest to the shortest, and e = r^2 - r.z^2, the normal at the point
/// nearest p lies along p / (e + s), for the s >= 0 at which r p / (e + s) has unit length. The
/// distance is that to the tangent plane with this normal, so an error in s counts only squared.
/// Newton's method alone crawls near tips and rims, so two ellipses give it a start.
struct Ellipsoid : Primitive<Ellipsoid> {
  glm::vec3 center;
  glm::vec3 radii;
  glm::vec3 sorted{0.0f};  ///< the radii, longest first
  glm::vec2 order{0.0f};   ///< the longest one's axis, and 1 if the axis after it is the shortest
  glm::vec4 shape{0.0f};   ///< r.y, r.z, e.x and e.y, where r.x is 1

  static constexpr std::string_view name = "ellipsoid";
  static constexpr auto fields = field_list(field("center", &Ellipsoid::center),
                                            field("radii", &Ellipsoid::radii, non_negative));
  static constexpr auto parameters =
      field_list(field("center", &Ellipsoid::center), field("sorted", &Ellipsoid::sorted),
                 field("order", &Ellipsoid::order), field("shape", &Ellipsoid::shape));
  static constexpr bool convex = true, exact = true, symmetric = true;

  Ellipsoid(glm::vec3 center_, glm::vec3 radii_) : center(center_), radii(radii_) {
    validate();
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec3<T> c, Vec3<T> r) {
    const Vec4<T> turned =  // the radii from the longest on, and its axis
        select(r.x >= r.y && r.x >= r.z, Vec4<T>{r, 0},
               select(r.y >= r.z, Vec4<T>{r.yzx(), 1}, Vec4<T>{r.zxy(), 2}));
    const Vec3<T> by_length{turned.x, max(turned.y, turned.z), min(turned.y, turned.z)};
    // Only the search for the normal sees this floor.
    const Vec2<T> s = max(by_length.yz() / select(turned.x > 0, turned.x, T{1}), 1e-6);
    return {c, by_length, Vec2<T>{turned.w, select(turned.y < turned.z, T{1}, T{0})},
            Vec4<T>{s.x, s.y, 1 - s.y * s.y, s.x * s.x - s.y * s.y}};
  }

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> r, Vec2<T> axes, Vec4<T> form) {
    Vec3<T> q = abs(p - c);
    q = select(axes.x < 0.5, q, select(axes.x < 1.5, q.yzx(), q.zxy()));
    q = select(axes.y < 0.5, q, Vec3<T>{q.x, q.z, q.y});
    const Vec4<T> plane =
        toolkit::without_gradient([](const auto&... x) { return tangent_near(x...); }, q, r, form);
    return dot(q, plane.xyz()) - plane.w;
  }

  [[nodiscard]] Extent extent(float level) const {
    return {Bounds::around(center, radii + level), sorted.x + level};
  }

 private:
  /// Roughly the s with (k / s)^2 + (a / (b + s))^2 = 1, which is the same search for an ellipse.
  /// Where a is near b, s grows as k^(2/3). `fit` holds the weights of two powers that stand in for
  /// that one, and how fast its share fades as a passes b.
  template <Scalar T>
  SDFGL_INLINE static T ellipse_root(const T& k, const T& a, const T& b, const Vec3<T>& fit) {
    const T most = max(a, b);
    const T rise = fit.x * sqrt(k * most) + fit.y * k;
    const T room = (most + rise + a) * (most - a + rise + fit.z * (most - b));
    return most - b + k * ((most + rise) / sqrt(room));
  }

  /// The tangent plane at the point nearest `q` >= 0, as its normal and its distance from the
  /// centre.
  template <Scalar T>
  SDFGL_INLINE static Vec4<T> tangent_near(const Vec3<T>& q, const Vec3<T>& r,
                                           const Vec4<T>& form) {
    // From very far away the normal hardly depends on how far, so such points come nearer.
    const T unit = max(max(r.x, 1e-30), dot(q, Vec3<T>{1e-5}));
    const Vec3<T> n = normal_near(q * (1 / unit) + 1e-9, form.xy(), form.zw());
    // Rounding must not give a flat ellipsoid an inside.
    return {n, min(length(r * n), dot(q, n) + r.z)};
  }

  /// For q > 0. The constants are fitted to leave the least error in the distance.
  template <Scalar T>
  SDFGL_INLINE static Vec3<T> normal_near(const Vec3<T>& q, const Vec2<T>& r, const Vec2<T>& e) {
    const Vec3<T> k = q * Vec3<T>{1, r.x, r.y};
    const auto shares = [&](const T& s) {  // s / (e + s), with one division
      const Vec2<T> sum = e + s;
      return sum.yx() * (s / (sum.x * sum.y));
    };

    // First as if the two shorter axes were one, then the two longer ones.
    T s = max(ellipse_root<T>(length(k.yz()), k.x, e.x - e.y, {0.19, 2.35, 34}) - e.y, k.z);
    const Vec2<T> inverse = 1 / (e + s);
    const Vec2<T> y = k.xy() * inverse;
    const Vec2<T> weight = y * y * inverse;
    const T mean = dot(weight, e) / (weight.x + weight.y);
    s = ellipse_root<T>(k.z, length(y) * (mean + s), mean, {0.095, 2.65, 2.3});

    // Newton's method on the reciprocal of the length, which is nearly straight. A step from above
    // can fall far too low, and the start is never that far off.
    for (int i = 0; i < 2; ++i) {
      const Vec3<T> u{shares(s), 1};
      const Vec3<T> z = k * u;
      const T squared = dot(z, z);
      s = max(s + (sqrt(squared) - s) * (squared / dot(z * z, u)), 0.7 * s);
    }
    const Vec3<T> normal = q * Vec3<T>{shares(s), 1};
    return normal * (1 / length(normal));
  }
};

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Four nodes that the library knows nothing about. Each works wherever a built-in one does.

#include <sdfgl/sdfgl.hpp>

namespace mine {

using namespace sdfgl;

/// A primitive: a ring of square section around Y.
struct Washer : Primitive<Washer> {
  float radius, half_side;

  static constexpr std::string_view name = "washer";
  static constexpr auto fields = field_list(field("radius", &Washer::radius, non_negative),
                                            field("half_side", &Washer::half_side, non_negative));

  Washer(float radius_, float half_side_) : radius(radius_), half_side(half_side_) { validate(); }

  template <Scalar T>
  static T distance(Vec3<T> p, T r, T h) {
    const Vec2<T> q = abs(Vec2<T>{length(p.xz()) - r, p.y}) - h;
    return length(max(q, 0)) + min(max(q.x, q.y), 0);
  }

  Extent extent(float level) const {
    return Bounds::around({0, 0, 0}, glm::vec3{radius, 0, radius} + half_side + level);
  }
};

/// A combiner: `a`, with a groove along the surface of `b`.
template <Node A, Node B>
struct Engrave : Combiner<Engrave<A, B>> {
  A a;
  B b;
  float half_width;

  static constexpr std::string_view name = "engrave";
  static constexpr auto fields =
      field_list(field("half_width", &Engrave::half_width, non_negative));

  Engrave(A a_, B b_, float w) : a(std::move(a_)), b(std::move(b_)), half_width(w) {
    this->validate();
  }

  template <Scalar T>
  static T combine(T body, T cutter, T w) {
    return max(body, min(w - abs(cutter), body + w));
  }
};

/// A modifier: moves the child up and down in waves along X.
template <Node Child>
struct Wave : Modifier<Wave<Child>> {
  Child child;
  float height, frequency;

  static constexpr std::string_view name = "wave";
  static constexpr auto fields = field_list(field("height", &Wave::height, non_negative),
                                            field("frequency", &Wave::frequency, non_negative));

  Wave(Child c, float h, float f) : child(std::move(c)), height(h), frequency(f) {
    this->validate();
  }

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T h, T f) {
    return {p.x, p.y - h * sin(f * p.x), p.z};
  }

  float stretch(const Bounds& /*region*/) const { return 1 + height * frequency; }
  Extent extent(const Bounds& inner, float /*level*/) const { return inner.grown(height); }
};

/// Existing C++ and GLSL, taken as they are: a stack of `count` balls.
struct Beads : Primitive<Beads> {
  int count;

  static constexpr std::string_view name = "beads";
  static constexpr auto fields = field_list(field("count", &Beads::count, {1, 99, "from 1 to 99"}));
  static constexpr std::string_view glsl_helpers =
      "float nearest_bead(float y, int n) { return clamp(floor(y + 0.5), 0.0, float(n - 1)); }";
  static constexpr std::string_view glsl =
      "return length(p - vec3(0.0, nearest_bead(p.y, count), 0.0)) - 0.4;";

  explicit Beads(int count_) : count(count_) { validate(); }

  static float distance(glm::vec3 p, int n) {
    p.y -= glm::clamp(glm::floor(p.y + 0.5f), 0.0f, static_cast<float>(n - 1));
    return glm::length(p) - 0.4f;
  }
};

}  // namespace mine

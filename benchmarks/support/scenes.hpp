#pragma once

// Scenes for frame benchmarks, each with its view.

#include "blobs.hpp"

#include <sdfgl/io/view.hpp>
#include <sdfgl/ops/paint.hpp>
#include <sdfgl/shapes/plane.hpp>

#include <string>

namespace sdfgl::bench {

struct Shot {
  Sdf tree;
  View view;
};

inline const View from_outside{{2.4f, 1.8f, 3}, {0, 0, 0}, 40};
inline const View from_close{{0.3f, 0.25f, 1.5f}, {0, 0, 0}, 90};

/// Touching spheres on a coil, each blended into all before it.
inline Sdf coil(int count) {
  const float radius = 1.2f / std::sqrt(static_cast<float>(count));
  Sdf tree;
  for (int i = 0; i < count; ++i) {
    const float along = static_cast<float>(i) / static_cast<float>(count);
    const float angle = 1.5f * radius * static_cast<float>(i);
    const Sphere ball{{std::cos(angle), 2 * along - 1, std::sin(angle)}, radius};
    tree = i == 0 ? Sdf{ball} : Sdf{SmoothUnion{tree, ball, radius}};
  }
  return tree;
}

inline Sdf plate(int holes) {
  const int side = static_cast<int>(std::ceil(std::sqrt(holes)));
  const float pitch = 3 / static_cast<float>(side);
  Sdf tree = Box{{0, 0, 0}, {1.55f, 0.04f, 1.55f}};
  for (int i = 0; i < holes; ++i) {
    const glm::vec2 at = pitch * (glm::vec2(i % side, i / side) + 0.5f) - 1.5f;
    tree = tree - Cylinder{{at.x, 0, at.y}, 0.3f * pitch, 0.1f};
  }
  return tree;
}

/// A user's node: three octaves of a noise made of sines, which move the surface by up to `height`.
template <Node Child>
struct Noise : Modifier<Noise<Child>> {
  Child child;
  float height, frequency;

  static constexpr std::string_view name = "noise";
  static constexpr auto fields = field_list(field("height", &Noise::height, non_negative),
                                            field("frequency", &Noise::frequency, non_negative));

  Noise(Child c, float h, float f) : child(std::move(c)), height(h), frequency(f) {
    this->validate();
  }

  template <Scalar T>
  static T finish(Vec3<T> p, T d, T h, T f) {
    for (const float octave : {1.0f, 2.0f, 4.0f}) {
      const Vec3<T> q = p * (f * octave) + octave;
      d = d + h * (4 / (7 * octave)) * sin(q.x) * sin(q.y) * sin(q.z);
    }
    return d;
  }

  [[nodiscard]] float lipschitz(const Bounds& /*region*/) const {
    return 1 + height * frequency * 12 / 7;
  }
  [[nodiscard]] Interval child_band(Interval band) const {
    return {band.low - height, band.high + height};
  }
  [[nodiscard]] static Extent extent(const Bounds& inner, float /*level*/) { return inner; }
};

/// Spheres on a square grid, a little apart.
inline Sdf spheres(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  const float pitch = 3 / static_cast<float>(side);
  Sdf tree;
  for (int i = 0; i < count; ++i) {
    const glm::vec2 at = pitch * (glm::vec2(i % side, i / side) + 0.5f) - 1.5f;
    tree = tree | Sphere{{at.x, 0, at.y}, 0.4f * pitch};
  }
  return tree;
}

/// A scene by its name: `pedestal`, or one of these and a count, such as `blobs-2048`.
///   blobs  see `blobs`               coil   see `coil`
///   plate  a plate with holes        ground painted blobs on a plane
///   speck  blobs in a scene 2,000 units wide, seen from close by
///   spheres  see `spheres`           noise  the same under `Noise`
inline Shot make_shot(const std::string& name) {
  const std::size_t dash = name.find('-');
  const std::string family = name.substr(0, dash);
  const int count = dash == std::string::npos ? 0 : std::atoi(name.c_str() + dash + 1);
  if (name == "pedestal") {
    return {pedestal(), from_outside};
  }
  if (count > 0 && family == "blobs") {
    return {blobs(count), count > 500 ? from_close : from_outside};
  }
  if (count > 0 && (family == "coil" || family == "plate")) {
    return {family == "coil" ? coil(count) : plate(count), from_outside};
  }
  if (count > 0 && (family == "spheres" || family == "noise")) {
    const float size = 1.2f / std::sqrt(static_cast<float>(count));
    return {family == "noise" ? Sdf{Noise{spheres(count), 0.15f * size, 4 / size}} : spheres(count),
            from_outside};
  }
  if (count > 0 && family == "ground") {
    return {Paint{blobs(count), {0.8f, 0.3f, 0.1f}} | Plane{{0, -0.9f, 0}, {0, 1, 0}},
            from_outside};
  }
  if (count > 0 && family == "speck") {
    return {blobs(count) | Sphere{{1000, 300, 1000}, 5} | Sphere{{-1000, -300, -1000}, 5},
            from_outside};
  }
  sdfgl::detail::fail({"there is no built-in scene called \"", name, "\""});
}

}  // namespace sdfgl::bench

#pragma once

// Closed-form ray casting in double precision, which shares nothing with the shader: it inverts the
// camera's matrices and intersects spheres and half-spaces.

#include "support/picture.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace ray_cast {

/// The points inside a sphere, if its radius is positive, and on the positive side of every plane.
struct Convex {
  glm::dvec3 center{0};
  double radius = 0;
  std::vector<glm::dvec4> planes{};

  static Convex box(glm::dvec3 center, glm::dvec3 half) {
    Convex solid;
    for (int axis = 0; axis < 3; ++axis) {
      for (const double side : {-1.0, 1.0}) {
        glm::dvec4 plane{0, 0, 0, half[axis] - side * center[axis]};
        plane[axis] = side;
        solid.planes.push_back(plane);
      }
    }
    return solid;
  }
};

struct Hit {
  double t;
  glm::dvec3 normal;
};

inline std::optional<Hit> enter(const Convex& solid, glm::dvec3 origin, glm::dvec3 direction,
                                Hit first) {
  double last = 1e300;
  if (solid.radius > 0) {
    const double middle = glm::dot(solid.center - origin, direction);
    const double miss = glm::distance(origin + middle * direction, solid.center);
    if (miss > solid.radius) return {};
    const double half = std::sqrt(solid.radius * solid.radius - miss * miss);
    if (const double t = middle - half; t > first.t) {
      first = {t, (origin + t * direction - solid.center) / solid.radius};
    }
    last = middle + half;
  }
  for (const glm::dvec4& plane : solid.planes) {
    const double rate = glm::dot(glm::dvec3{plane}, direction);
    const double level = glm::dot(plane, glm::dvec4{origin, 1});
    if (rate == 0 && level < 0) return {};
    if (rate < 0) last = std::min(last, -level / rate);
    if (rate > 0 && -level / rate > first.t) {
      first = {-level / rate, -glm::normalize(glm::dvec3{plane})};
    }
  }
  return first.t <= last ? std::optional{first} : std::nullopt;
}

/// The ndc z of the near plane, and of window depth 0.
struct DepthRange {
  double front = -1, zero = -1;
};

struct Mismatch {
  int covered = 0;   ///< Pixels that the ray cast hits.
  int coverage = 0;  ///< Pixels that only one of the two hits.
  int depth = 0;     ///< Pixels facing the camera that are off by over a quarter of their width.
  int normal = 0;    ///< Such pixels whose normal is off by over 0.05.
};

/// Compares a picture of normals with the union of `solids`.
inline Mismatch compare(const support::Picture& picture, const support::Camera& camera,
                        const std::vector<Convex>& solids, DepthRange range = {}) {
  const glm::dmat4 view{camera.view}, projection{camera.projection};
  const glm::dmat4 to_eye = glm::inverse(projection), to_model = glm::inverse(view);
  const auto unproject = [&](glm::dvec2 pixel, double z) {
    const glm::dvec4 eye = to_eye * glm::dvec4{2.0 * pixel / double(picture.side) - 1.0, z, 1};
    return glm::dvec3{to_model * (eye / eye.w)};
  };
  const auto ndc_z = [&](glm::dvec3 point) {
    const glm::dvec4 clip = projection * (view * glm::dvec4{point, 1});
    return clip.z / clip.w;
  };
  const auto depth = [&](glm::dvec3 p) { return (ndc_z(p) - range.zero) / (1 - range.zero); };

  Mismatch result;
  for (int i = 0; i < picture.side * picture.side; ++i) {
    const int x = i % picture.side, y = i / picture.side;
    const glm::dvec2 pixel{x + 0.5, y + 0.5};
    const glm::dvec3 origin = unproject(pixel, range.front);
    const glm::dvec3 direction = glm::normalize(unproject(pixel, 0.5) - origin);
    glm::dvec3 cap =
        glm::normalize(glm::cross(unproject(pixel + glm::dvec2{9, 0}, range.front) - origin,
                                  unproject(pixel + glm::dvec2{0, 9}, range.front) - origin));
    if (glm::dot(cap, direction) > 0) cap = -cap;

    std::optional<Hit> hit;
    for (const Convex& solid : solids) {
      const auto next = enter(solid, origin, direction, {0, cap});
      if (next && (!hit || next->t < hit->t)) hit = next;
    }
    const glm::dvec3 point = origin + (hit ? hit->t : 0) * direction;
    if (hit && std::abs(depth(point) - 0.5) > 0.5 + 1e-9) hit.reset();

    const std::size_t at = picture.index(x, y);
    result.covered += hit.has_value();
    result.coverage += hit.has_value() != picture.covered(at);
    if (!hit || !picture.covered(at) || glm::dot(hit->normal, direction) > -0.25) continue;

    const double width = glm::distance(unproject(pixel + glm::dvec2{1, 0}, ndc_z(point)), point);
    const double slack = std::abs(depth(point + 0.25 * width * direction) - depth(point)) + 3e-7;
    result.depth += !(std::abs(picture.depths[at] - depth(point)) <= slack);
    const glm::dvec3 normal = 2.0 * glm::dvec3{picture.colors[at]} - 1.0;
    result.normal += !(glm::distance(normal, hit->normal) <= 0.05);
  }
  return result;
}

}  // namespace ray_cast

#pragma once

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/core/error.hpp>
#include <sdfgl/kind/coat.hpp>

#include <glm/matrix.hpp>

namespace sdfgl {

struct Ray {
  glm::vec3 origin{0.0f};
  glm::vec3 direction{0.0f};  ///< of any length but zero
  float max_distance = infinity;
};

/// Where a ray first crosses the surface.
struct Hit {
  float distance = 0;  ///< from the ray's origin, whatever the length of its direction
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< of unit length, and out of the solid
  int tag = no_tag;
  bool from_inside = false;  ///< the ray began in the solid, and this is where it leaves
};

/// The ray from the near plane to the far plane through a position in a viewport of `size` pixels.
/// Positions count from the top left corner, as a mouse's do; the first pixel's centre is at
/// (0.5, 0.5). The matrices are those that the scene is drawn with, in OpenGL's convention.
inline Ray pixel_ray(glm::vec2 position, glm::vec2 size, const glm::mat4& view,
                     const glm::mat4& projection) {
  if (!is_finite(size.x + size.y) || size.x <= 0 || size.y <= 0) {
    detail::fail({"pixel_ray: size must be positive, but is ", size.x, " by ", size.y});
  }
  const glm::dmat4 to_clip = glm::dmat4{projection} * glm::dmat4{view};
  if (const double volume = glm::determinant(to_clip); !is_finite(volume) || volume == 0) {
    detail::fail({"pixel_ray: view and projection must be finite and invertible"});
  }
  const glm::dmat4 to_world = glm::inverse(to_clip);
  const glm::dvec2 ndc = 2.0 * glm::dvec2{position} / glm::dvec2{size} - 1.0;
  const glm::dvec4 first = to_world * glm::dvec4{ndc.x, -ndc.y, -1, 1};
  const glm::dvec4 last = to_world * glm::dvec4{ndc.x, -ndc.y, 1, 1};

  // The far plane may be at infinity, so nothing is divided by last.w until that is known.
  const glm::dvec3 along = glm::dvec3{last} * first.w - glm::dvec3{first} * last.w;
  const double weight = first.w * last.w;
  const double length = glm::length(along);
  return {glm::vec3{glm::dvec3{first} / first.w}, glm::vec3{along / length},
          length < 1e30 * weight ? static_cast<float>(length / weight) : infinity};
}

}  // namespace sdfgl

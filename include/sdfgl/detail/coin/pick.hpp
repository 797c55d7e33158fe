#pragma once

#include <sdfgl/query/evaluator.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <span>

namespace sdfgl::detail {

struct Picked {
  glm::vec3 point, normal;
};

/// What a ray shows of a solid that `planes` cut, including the caps on those cuts.
inline std::optional<Picked> pick(const Evaluator& evaluator, glm::vec3 origin, glm::vec3 direction,
                                  std::span<const glm::vec4> planes) {
  float start = 0;
  glm::vec3 cap = -direction;
  for (const glm::vec4& plane : planes) {
    const float rate = glm::dot(glm::vec3{plane}, direction);
    const float level = glm::dot(plane, glm::vec4{origin, 1});
    if (rate > 0 && level + start * rate < 0) {
      start = -level / rate;
      cap = -glm::normalize(glm::vec3{plane});
    }
  }
  // Just past the cut, so that rounding does not put a cap on the side that was removed.
  const glm::vec3 first = origin + (start + 1e-5f * (start + glm::length(origin))) * direction;

  Picked picked{first, cap};
  if (evaluator.eval(first) > 0) {
    const auto hit = evaluator.raycast(first, direction);
    if (!hit) return {};
    picked = {hit->point, hit->normal};
  }
  for (const glm::vec4& plane : planes) {
    if (glm::dot(plane, glm::vec4{picked.point, 1}) < 0) return {};
  }
  return picked;
}

}  // namespace sdfgl::detail

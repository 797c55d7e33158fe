#pragma once

#include <sdfgl/query/evaluator.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <span>

namespace sdfgl::detail {

struct Picked {
  glm::vec3 point, normal;
};

/// What a ray shows of a solid that `planes` cut, including the caps on those cuts. `in_range`
/// holds for the points on one stretch of the ray, whose ends Coin does not tell.
inline std::optional<Picked> pick(const Evaluator& evaluator, glm::vec3 origin, glm::vec3 direction,
                                  std::span<const glm::vec4> planes,
                                  const std::predicate<glm::vec3> auto& in_range) {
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
  // Just past a cut or a surface, so that rounding does not put the point before it.
  const auto past = [&](float t) { return t + 1e-5f * (t + glm::length(origin)); };
  const auto kept = [&](glm::vec3 point) {
    return std::all_of(planes.begin(), planes.end(), [&](const glm::vec4& plane) {
      return glm::dot(plane, glm::vec4{point, 1}) >= 0;
    });
  };

  start = past(start);
  const glm::vec3 first = origin + start * direction;
  const bool starts_in_range = in_range(first);
  if (starts_in_range && evaluator.eval(first) <= 0) {
    return kept(first) ? std::optional{Picked{first, cap}} : std::nullopt;
  }
  // An endless repetition has no last surface to end the search for a stretch that holds none.
  constexpr int most_surfaces = 16384;
  for (int i = 0; i < (starts_in_range ? 1 : most_surfaces); ++i) {
    const auto hit = evaluator.raycast(origin + start * direction, direction);
    if (!hit || !kept(hit->point)) break;
    if (in_range(hit->point)) return Picked{hit->point, hit->normal};
    start = past(glm::dot(hit->point - origin, direction));
  }
  return {};
}

}  // namespace sdfgl::detail

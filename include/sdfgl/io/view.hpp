#pragma once

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/detail/analysis/extent.hpp>
#include <sdfgl/detail/analysis/parts.hpp>
#include <sdfgl/kind/field_value.hpp>
#include <sdfgl/node/sdf.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <optional>
#include <vector>

namespace sdfgl {

/// A perspective camera. Its matrices follow OpenGL's conventions, whatever GLM is set to.
struct View {
  glm::vec3 eye{0, 0, 5};
  glm::vec3 target{0};
  float fov_y_degrees = 40;
  glm::vec3 up{0, 1, 0};
  /// Unless they are set, the planes lie at 1/100 of the target's distance and at 10,000 times it.
  std::optional<float> near_clip{}, far_clip{};

  [[nodiscard]] float distance() const { return glm::distance(eye, target); }
  [[nodiscard]] float near_distance() const { return near_clip.value_or(distance() / 100); }
  [[nodiscard]] float far_distance() const { return far_clip.value_or(distance() * 10'000); }

  /// World to eye. A camera that looks along `up` has -Z, or failing that Y, at the top.
  [[nodiscard]] glm::mat4 matrix() const {
    validate();
    const glm::vec3 forward = glm::normalize(target - eye);
    const auto usable = [&](glm::vec3 top) {
      return glm::length(glm::cross(forward, glm::normalize(top))) > 1e-5f;
    };
    const glm::vec3 fallback = usable({0, 0, -1}) ? glm::vec3{0, 0, -1} : glm::vec3{0, 1, 0};
    return glm::lookAtRH(eye, target, usable(up) ? up : fallback);
  }

  /// Eye to clip space, for a viewport of width / height = `aspect`.
  [[nodiscard]] glm::mat4 projection(float aspect) const {
    validate();
    detail::check_value("view", {"aspect", FieldType::real, positive}, aspect);
    return glm::perspectiveRH_NO(glm::radians(fov_y_degrees), aspect, near_distance(),
                                 far_distance());
  }

  /// Throws an Error unless the fields make a camera.
  void validate() const {
    constexpr Range angle{0.001f, 179.0f, "from 0.001 to 179"};
    constexpr Range point{-1e15f, 1e15f, "from -1e15 to 1e15"};
    constexpr Range depth{1e-18f, 1e20f, "from 1e-18 to 1e20"};
    detail::check_value("view", {"eye", FieldType::vec3, point}, eye);
    detail::check_value("view", {"target", FieldType::vec3, point}, target);
    detail::check_value("view", {"up", FieldType::vec3, any_value}, up);
    detail::check_value("view", {"fov_y_degrees", FieldType::real, angle}, fov_y_degrees);
    if (distance() < 1e-15f) reject("view", "target", target, "away from the eye");
    if (glm::length(up) < 1e-12f) reject("view", "up", up, "a direction");
    detail::check_value("view", {"near_clip", FieldType::real, depth}, near_distance());
    detail::check_value("view", {"far_clip", FieldType::real, depth}, far_distance());
    if (far_distance() <= near_distance()) {
      reject("view", "far_clip", far_distance(), detail::concat({"beyond ", near_distance()}));
    }
  }

  bool operator==(const View&) const = default;
};

/// A view from the front, above and to the right, that holds all of `box` in a viewport at least as
/// wide as it is tall. An empty or unbounded box gives a view of the origin.
inline View frame(const Bounds& box) {
  const Bounds reach = Bounds::around(glm::vec3{0}, glm::vec3{1e14f});
  const bool usable = !box.empty() && reach.contains(box.min) && reach.contains(box.max);
  View view;
  view.target = usable ? box.center() : glm::vec3{0};
  float radius = usable ? glm::length(box.size()) / 2 : 0.0f;
  if (radius < 1e-14f) radius = 1;
  // Far from the origin, floats are too coarse to tell a nearer eye from the target.
  radius = std::fmax(radius, 1e-5f * glm::length(view.target));
  const float distance = radius / std::sin(glm::radians(view.fov_y_degrees) / 2);
  view.eye = view.target + distance * glm::normalize(glm::vec3{0.55f, 0.42f, 0.72f});
  return view;
}

/// Frames a tree's bounds; or, if it has a ground plane or the like, those of its bounded parts.
inline View frame(const Sdf& tree) {
  if (const Bounds whole = tree.bounds(); !whole.unbounded()) return frame(whole);

  return frame(detail::parts_of(tree.record(), {0, 0}, detail::Outside::unbounded).detail);
}

}  // namespace sdfgl

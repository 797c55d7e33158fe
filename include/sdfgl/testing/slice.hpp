#pragma once

#include <sdfgl/io/png.hpp>
#include <sdfgl/testing/probe.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::testing {

struct SliceOptions {
  /// The middle of the picture; by default, that of the node's bounds. Try a Report's point.
  std::optional<glm::vec3> center{};
  glm::vec3 right{1, 0, 0};
  glm::vec3 up{0, 1, 0};
  float width = 0;   ///< in the node's units; 0 fits the bounds
  int pixels = 512;  ///< along each side
};

/// A square section through a field, as RGBA bytes with the top row first. It is blue inside, sand
/// outside and black on the surface, with 32 iso-lines to a width's worth of distance. It is red
/// where the field is steeper than its Lipschitz bound, and magenta where it is not finite.
inline std::vector<std::uint8_t> slice(const Sdf& node, const SliceOptions& options = {}) {
  const detail::Probe probe{node, {}};
  const glm::dvec3 normal = glm::cross(glm::dvec3{options.right}, glm::dvec3{options.up});
  if (options.pixels < 1 || options.pixels > max_png_side) {
    reject("slice", "pixels", options.pixels, detail::concat({"from 1 to ", max_png_side}));
  }
  if (!is_finite(glm::length(normal)) || glm::length(normal) == 0) {
    reject("slice", "up", options.up, "finite and not parallel to right");
  }
  detail::check_field("slice", {"width", FieldType::real, non_negative}, options.width);

  const glm::dvec3 center = options.center.value_or(probe.region.center());
  const glm::vec3 sides = probe.region.size();
  const double width =
      options.width > 0 ? options.width : 1.5f * glm::max(sides.x, glm::max(sides.y, sides.z));
  const double pixel = width / options.pixels;
  const glm::dvec3 right = glm::normalize(glm::dvec3{options.right}) * pixel;
  const glm::dvec3 up = glm::cross(glm::normalize(normal), right);
  const double bound =
      node.lipschitz_bound(Bounds::around(center, glm::vec3{static_cast<float>(width)}));

  const auto color_at = [&](const glm::dvec3& p) -> glm::dvec3 {
    const double value = probe(p);
    const double change =
        glm::max(std::abs(probe(p + right) - value), std::abs(probe(p + up) - value));
    if (!is_finite(value)) {
      return {1, 0, 1};
    }
    if (change > 1.01 * bound * pixel + probe.allowed(p, value)) {
      return {0.9, 0.1, 0.1};
    }
    const auto cover = [&](double away, double pixels) {
      return glm::clamp(pixels - std::abs(away) / glm::max(change, 0.01 * pixel), 0.0, 1.0);
    };
    const glm::dvec3 ground = value < 0 ? glm::dvec3{0.5, 0.7, 0.95} : glm::dvec3{0.98, 0.9, 0.75};
    return ground * (1 - 0.4 * cover(std::remainder(value, width / 32), 1)) * (1 - cover(value, 2));
  };

  std::vector<std::uint8_t> rgba;
  const double middle = 0.5 * (options.pixels - 1);
  for (int row = 0; row < options.pixels; ++row) {
    for (int column = 0; column < options.pixels; ++column) {
      const glm::dvec4 color{color_at(center + (column - middle) * right + (middle - row) * up), 1};
      for (int i = 0; i < 4; ++i) {
        rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * color[i])));
      }
    }
  }
  return rgba;
}

inline void write_slice(const std::filesystem::path& path, const Sdf& node,
                        const SliceOptions& options = {}) {
  write_png(path, options.pixels, options.pixels, slice(node, options));
}

}  // namespace sdfgl::testing

#include <sdfgl/detail/core/macros_on.inc>

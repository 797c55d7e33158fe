#pragma once

// Draws pruned scenes, and checks each pixel against the whole tree in double precision.

#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

#include <glm/matrix.hpp>

namespace viewer {

using namespace sdfgl;

inline constexpr glm::dvec3 weights{0.36, 0.48, 0.8};

/// A pixel holds a weighted sum of the colour, the tag, one of the normal, and 1 or, on a cap, 2.
inline constexpr std::string_view shade = R"(
vec4 shade(sdf_hit hit, vec3 direction) {
  vec3 weights = vec3(0.36, 0.48, 0.8);
  return vec4(dot(hit.color, weights), hit.tag, dot(hit.normal, weights), hit.inside ? 2.0 : 1.0);
}
)";

/// Looks at a ball, which fills the picture.
inline support::Camera camera_on(glm::vec3 center, float radius,
                                 glm::vec3 from = {0.5f, 0.4f, 0.77f}) {
  return {glm::lookAt(center + 2.5f * radius * from, center, {0, 1, 0}),
          glm::perspective(0.8f, 1.0f, 0.5f * radius, 8 * radius)};
}

class Viewer {
 public:
  gl::HeadlessContext context;
  gl::Renderer renderer;

  explicit Viewer(gl::ContextKind kind = gl::ContextKind::compatibility,
                  const PruneOptions& prune = {}, gl::Method method = gl::Method::pruned)
      : context(kind),
        renderer(context.api(), {{.shading_function = std::string{shade}}, method, prune}) {}

  support::Picture draw(const support::Camera& camera, int side) {
    const gl::Target target{context.api(), side, side, gl::ColorFormat::rgba32f};
    target.clear();
    renderer.draw(camera.view, camera.projection);
    return support::Picture{target};
  }

  /// Returns how many pixels show a surface.
  int check(const Sdf& tree, const support::Camera& camera, int side = 32) {
    renderer.set_scene(tree);
    return compare(tree, camera, side);
  }

  /// The same for the scene in hand, of which `tree` need hold only what is in view.
  int compare(const Sdf& tree, const support::Camera& camera, int side) {
    const support::Picture picture = draw(camera, side);
    const glm::dmat4 to_model =
        glm::inverse(glm::dmat4{camera.projection} * glm::dmat4{camera.view});
    const double slope = detail::step_slope(tree.record());
    int wrong_hits = 0;
    int wrong_looks = 0;
    for (std::size_t i = 0; i < picture.depths.size(); ++i) {
      const auto n = static_cast<std::size_t>(side);
      const auto at = [&](double depth) {
        const glm::dvec2 ndc = (glm::dvec2(i % n, i / n) + 0.5) * (2.0 / side) - 1.0;
        const glm::dvec4 p = to_model * glm::dvec4{ndc, 2 * depth - 1, 1};
        return glm::dvec3{p} / p.w;
      };
      const glm::dvec3 from = at(0);
      const glm::dvec3 to = at(picture.depths[i]);
      const double slack = 3e-4 * glm::distance(from, at(0.9)) * slope;
      const glm::vec4 pixel = picture.colors[i];
      wrong_hits += !is_finite(pixel.x + pixel.y + pixel.z + pixel.w);
      if (pixel.w == 2) {
        wrong_hits += !(tree.eval(from) < slack);
      } else {
        wrong_hits += !is_clear(tree, from, to, slope, slack) ||
                      (pixel.w == 1 && !(std::abs(tree.eval(to)) < slack));
      }
      wrong_looks += pixel.w != 0 && !looks_right(tree, to, pixel, 0.1 * slack / slope);
    }
    CHECK(wrong_hits == 0);
    // A pixel on a crease or on the border of two colours may go either way.
    CHECK(wrong_looks <= 2 + picture.coverage() / 50);
    return picture.coverage();
  }

 private:
  static bool is_clear(const Sdf& tree, glm::dvec3 from, glm::dvec3 to, double slope,
                       double slack) {
    const double length = glm::distance(from, to);
    for (double t = 0; t < length;) {
      const double value = tree.eval(glm::mix(from, to, t / length));
      if (!(value > -slack)) return false;
      t += (std::max)(value, 4 * slack) / slope;
    }
    return true;
  }

  static bool looks_right(const Sdf& tree, glm::dvec3 p, glm::vec4 pixel, double step) {
    glm::dvec3 gradient;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 offset = step * glm::dmat3{1.0}[axis];
      gradient[axis] = tree.eval(p + offset) - tree.eval(p - offset);
    }
    // A sheet with no thickness has no gradient on it. A NaN is no sheet.
    const bool sheet =
        gradient == glm::dvec3{0} || tree.eval(p - 10 * step * glm::normalize(gradient)) >= 0;
    const glm::dvec3 color{tree.eval_material(p)};
    return std::abs(glm::dot(color, weights) - pixel.x) < 0.02 &&
           static_cast<float>(tree.eval_tag(p)) == pixel.y &&
           (pixel.w == 2 || sheet ||
            std::abs(glm::dot(glm::normalize(gradient), weights) - pixel.z) < 0.05);
  }
};

}  // namespace viewer

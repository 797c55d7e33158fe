#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/shader/code.hpp>
#include <sdfgl/glsl/dialect.hpp>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace sdfgl {

/// How much of a shader to make. The first two are text for a shader of your own.
enum class Layer {
  field,    ///< `sdf`, `sdf_normal`, `sdf_color` and `sdf_tag`, with their uniforms.
  trace,    ///< The field and `sdf_trace`.
  program,  ///< Complete vertex and fragment shaders.
};

/// What clip-space z means.
enum class Depth {
  native,       ///< `zero_to_one` for Vulkan, and otherwise `opengl`.
  opengl,       ///< From -w to w, in either order.
  zero_to_one,  ///< 0 at the near plane and w at the far plane.
  reversed,     ///< w at the near plane and 0 at the far plane.
};

enum class Shading {
  phong,    ///< `ShaderOptions::lights` and `material`.
  host,     ///< The fixed-function lights and material; `glsl110` and `glsl120` only.
  normals,  ///< 0.5 + 0.5 n, in model space.
  steps,    ///< The marcher's steps, for misses too: red + green + blue is 3 at 128 steps.
};

/// A light in eye space.
struct Light {
  glm::vec3 position{0, 0, 1};  ///< The direction toward the light, unless it is `local`.
  glm::vec3 color{1};
  bool local = false;
};

struct Material {
  /// The colour of unpainted shapes. Paint is scaled by `diffuse / 0.8`.
  glm::vec3 diffuse{0.8f};
  glm::vec3 specular{0.25f};
  float shininess = 48;
};

/// Choices, counts and names decide a shader's text. Every other number is the value of a uniform,
/// so changing it changes only the params.
struct ShaderOptions {
  std::string node_id = "root";
  /// The name of the distance function, and the start of the other functions' names.
  std::string prefix = "sdf";
  Dialect dialect = Dialect::glsl110;
  Layer layer = Layer::program;
  Storage storage = Storage::named;
  /// The vec4 registers that the fragment shader may use. Needing more is an Error.
  int uniform_budget = 1000;
  /// Skips the parts of a tree that a ray cannot meet. The bounds are uniforms that follow from the
  /// nodes' own, so turn this off if you animate those directly and do not call `params` again.
  bool bound_tests = true;

  /// Reads `u_model_view` and `u_projection` in place of the fixed-function matrices, as the
  /// dialects without those always do.
  bool camera_uniforms = false;
  Depth depth = Depth::native;
  /// Model-space planes. Each keeps the side where dot(plane, vec4(p, 1)) >= 0, and cuts are
  /// capped.
  std::vector<glm::vec4> clip_planes{};
  /// How close a ray must come to hit, in model units. 0 follows the camera: 1/32,768 of the
  /// view's width at the hit, which is a small part of a pixel at any resolution.
  float hit_tolerance = 0;

  Shading shading = Shading::phong;
  std::vector<Light> lights{{{-0.45f, 0.7f, 0.55f}, glm::vec3{0.85f}},
                            {{0.7f, -0.1f, 0.6f}, glm::vec3{0.22f}}};
  glm::vec3 ambient{0.2f};
  Material material{};
  /// Shadows from the first of `lights`, or from each of the host's.
  bool soft_shadows = false;
  /// The width of a penumbra for each unit of distance from what casts it.
  float shadow_softness = 0.08f;
  bool ambient_occlusion = false;
  /// How far occlusion reaches, in model units. 0 chooses it from the scene.
  float occlusion_radius = 0;
  /// Encodes lit colours as sRGB, for a framebuffer that does not do so itself.
  bool srgb = false;

  /// GLSL that defines `vec4 shade(sdf_hit hit, vec3 direction)`, to colour each hit. It may call
  /// the built-in `sdf_shade`, which has the same arguments.
  std::string shading_function{};
  /// Uniforms to declare for `shading_function`.
  Params shading_params{};

  /// Vulkan: where the uniform block is bound. Samplers take the bindings after it.
  int descriptor_set = 0;
  int binding = 0;
};

namespace limits {
inline constexpr std::size_t lights = 8;
inline constexpr std::size_t clip_planes = 8;
}  // namespace limits

namespace detail {

inline const Syntax& syntax_of(const ShaderOptions& options) { return syntax_of(options.dialect); }

inline bool has_camera_uniforms(const ShaderOptions& options) {
  return options.camera_uniforms || !syntax_of(options).fixed_function;
}

inline Depth depth_of(const ShaderOptions& options) {
  if (options.depth != Depth::native) return options.depth;
  return options.dialect == Dialect::vulkan450 ? Depth::zero_to_one : Depth::opengl;
}

inline bool is_lit(const ShaderOptions& options) {
  return options.shading == Shading::phong || options.shading == Shading::host;
}

/// Whether the program samples the field away from the camera's ray.
inline bool is_soft(const ShaderOptions& options) {
  return options.layer == Layer::program && (options.soft_shadows || options.ambient_occlusion) &&
         (is_lit(options) || !options.shading_function.empty());
}

SDFGL_COLD inline void require_option(bool holds, const char* option, const char* rule,
                                      Text value) {
  if (!holds) fail({"shader options: ", option, " must be ", rule, ", not ", value});
}

SDFGL_COLD inline void require_finite(const char* option, const float* values, int count) {
  for (int i = 0; i < count; ++i) require_option(is_finite(values[i]), option, "finite", values[i]);
}

SDFGL_COLD inline void require_size(const char* option, float value) {
  require_option(is_finite(value) && value >= 0, option, "finite and at least 0", value);
}

SDFGL_COLD inline void validate(const ShaderOptions& o) {
  require_option(o.shading != Shading::host || syntax_of(o).fixed_function, "dialect",
                 "glsl110 or glsl120 for the host's lights", syntax_of(o).name);
  require_option(o.lights.size() <= limits::lights, "lights", "8 or fewer", o.lights.size());
  require_option(o.clip_planes.size() <= limits::clip_planes, "clip_planes", "8 or fewer",
                 o.clip_planes.size());
  require_option(o.descriptor_set >= 0, "descriptor_set", "at least 0", o.descriptor_set);
  require_option(o.binding >= 0, "binding", "at least 0", o.binding);
  require_size("hit_tolerance", o.hit_tolerance);
  require_size("shadow_softness", o.shadow_softness);
  require_size("occlusion_radius", o.occlusion_radius);
  require_size("material.shininess", o.material.shininess);
  require_finite("material.diffuse", &o.material.diffuse.x, 3);
  require_finite("material.specular", &o.material.specular.x, 3);
  require_finite("ambient", &o.ambient.x, 3);
  for (const glm::vec4& plane : o.clip_planes) require_finite("a clip plane", &plane.x, 4);
  for (const Light& light : o.lights) {
    require_finite("a light's position", &light.position.x, 3);
    require_finite("a light's color", &light.color.x, 3);
    require_option(light.local || light.position != glm::vec3{0}, "a light's direction", "nonzero",
                   "(0, 0, 0)");
  }
}

}  // namespace detail
}  // namespace sdfgl

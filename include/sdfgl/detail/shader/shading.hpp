#pragma once

// Each kind of shading defines `vec4 sdf_shade(sdf_hit hit, vec3 direction)`. Lighting is done in
// eye space, where hosts keep their lights and where a stretched model has its true normals.

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/shader/camera.hpp>
#include <sdfgl/detail/shader/host_effects.hpp>
#include <sdfgl/detail/shader/shadows.hpp>
#include <sdfgl/detail/shader/writer.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view normals_text = R"(
vec4 $_shade($_hit hit, vec3 direction) { return vec4(0.5 + 0.5 * hit.normal, 1.0); }
)";

inline constexpr std::string_view steps_text = R"(
vec4 $_heat() { return vec4(clamp($_steps * (3.0 / 128.0) - vec3(0.0, 1.0, 2.0), 0.0, 1.0), 1.0); }
vec4 $_shade($_hit hit, vec3 direction) { return $_heat(); }
)";

inline constexpr std::string_view surface_text = R"(
mat3 $_normal_matrix() {
  mat4 m = $_model_view();
  mat3 cofactors = $_cofactors(m[0].xyz, m[1].xyz, m[2].xyz);
  return cofactors / dot(m[2].xyz, cofactors[2]);
}

// A hit in eye space. The tint is 1 where there is no paint.
struct $_surface { vec3 position; vec3 normal; vec3 to_eye; vec3 tint; };

$_surface $_surface_at($_hit hit, vec3 direction) {
  return $_surface(($_model_view() * vec4(hit.point, 1.0)).xyz,
                   normalize($_normal_matrix() * hit.normal),
                   -normalize(($_model_view() * vec4(direction, 0.0)).xyz), hit.color / 0.8);
}

vec3 $_phong($_surface s, vec3 to_light, vec3 diffuse, vec3 specular, float shininess) {
  vec3 l = normalize(to_light);
  float facing = dot(s.normal, l);
  if (facing <= 0.0) return vec3(0.0);
  float highlight = pow(max(dot(s.normal, normalize(l + s.to_eye)), 1e-6), shininess);
  return s.tint * diffuse * facing + specular * highlight;
}
)";

inline constexpr std::string_view shadowed_text = R"(
float $_visible($_hit hit, vec3 to_light, float local) {
  vec3 path = to_light * $_normal_matrix();
  if (dot(path, hit.normal) <= 0.0) return 0.0;
  return $_shadow(hit, normalize(path), local == 0.0 ? 1e18 : length(path));
}
)";

inline constexpr std::string_view unshadowed_text = R"(
float $_visible($_hit hit, vec3 to_light, float local) { return 1.0; }
)";

inline constexpr std::string_view uniform_lights_text = R"(
vec3 $_light($_hit hit, $_surface s, vec3 position, float local, vec3 color, bool shadows) {
  vec3 to_light = position - local * s.position;
  if (shadows) color *= $_visible(hit, to_light, local);
  return color * $_phong(s, to_light, u_diffuse, u_specular, u_shininess);
}

vec4 $_lights($_hit hit, $_surface s, float open) {
  vec3 color = open * u_ambient * u_diffuse * s.tint;
)";

// The fixed-function equation. Bit i of u_light_mask says that light i is on.
inline constexpr std::string_view host_lights_text = R"(
vec4 $_lights($_hit hit, $_surface s, float open) {
  vec4 diffuse = u_color_material != 0 ? v_color : gl_FrontMaterial.diffuse;
  vec3 ambient = open * s.tint * gl_FrontMaterial.ambient.rgb;
  vec3 color = gl_FrontMaterial.emission.rgb + gl_LightModel.ambient.rgb * ambient;
  for (int i = 0, mask = u_light_mask; mask > 0; ++i, mask /= 2) {
    if (mask / 2 * 2 == mask) continue;
    vec4 position = gl_LightSource[i].position;
    vec3 to_light = position.xyz - position.w * s.position;
    float strength = 1.0;
    if (position.w != 0.0) {
      to_light /= position.w;
      float d = length(to_light);
      strength /= gl_LightSource[i].constantAttenuation +
                  d * (gl_LightSource[i].linearAttenuation +
                       d * gl_LightSource[i].quadraticAttenuation);
    }
    if (gl_LightSource[i].spotCutoff <= 90.0) {
      float on_axis = -dot(normalize(to_light), normalize(gl_LightSource[i].spotDirection));
      if (on_axis < gl_LightSource[i].spotCosCutoff) continue;
      strength *= pow(max(on_axis, 1e-6), gl_LightSource[i].spotExponent);
    }
    vec3 direct = $_phong(s, to_light, gl_LightSource[i].diffuse.rgb * diffuse.rgb,
                          gl_LightSource[i].specular.rgb * gl_FrontMaterial.specular.rgb,
                          gl_FrontMaterial.shininess);
    color += strength * (gl_LightSource[i].ambient.rgb * ambient +
                         $_visible(hit, to_light, position.w) * direct);
  }
  return vec4(color, diffuse.a);
}
)";

/// The registers that `host_lights_text` reads: 8 lights of 12 fields, and the material.
inline constexpr int host_light_vectors = 104;

inline constexpr std::string_view srgb_text = R"(  vec3 linear = clamp(color.rgb, 1e-9, 1.0);
  vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
  color.rgb = mix(12.92 * linear, curve, step(0.0031308, linear));
)";

inline std::string light_uniform(std::size_t index, const char* field) {
  return concat({"u_light", index, "_", field});
}

SDFGL_COLD inline void add_shading_params(Params& params, const ShaderOptions& options) {
  if (options.shading == Shading::host) {
    add_uniform(params, "u_light_mask", 1);
    add_uniform(params, "u_color_material", 0);
  } else if (options.shading == Shading::phong) {
    add_uniform(params, "u_ambient", options.ambient);
    add_uniform(params, "u_diffuse", options.material.diffuse);
    add_uniform(params, "u_specular", options.material.specular);
    add_uniform(params, "u_shininess", options.material.shininess);
    for (std::size_t i = 0; i < options.lights.size(); ++i) {
      add_uniform(params, light_uniform(i, "position"), options.lights[i].position);
      add_uniform(params, light_uniform(i, "local"), options.lights[i].local ? 1.0f : 0.0f);
      add_uniform(params, light_uniform(i, "color"), options.lights[i].color);
    }
  }
  add_shadow_params(params, options);
}

SDFGL_COLD inline void write_uniform_lights(Writer& out, const ShaderOptions& options) {
  out.put({uniform_lights_text});
  for (std::size_t i = 0; i < options.lights.size(); ++i) {
    const std::string light = light_uniform(i, "");
    // The later lights are fill lights: they stand in for the surroundings, so occlusion dims them.
    out.put({i == 0 ? "  color += " : "  color += open * ", "$_light(hit, s, ", light, "position, ",
             light, "local, ", light, "color, ", i == 0 ? "true" : "false", ");\n"});
  }
  out.put({"  return vec4(color, 1.0);\n}\n"});
}

SDFGL_COLD inline void write_lighting(Writer& out, const ShaderOptions& options, bool fog) {
  out.put({cofactors_text, surface_text, has_shadows(options) ? shadowed_text : unshadowed_text});
  if (options.shading == Shading::host) {
    out.put({host_lights_text});
  } else {
    write_uniform_lights(out, options);
  }
  out.put({fog ? fog_glsl : "",
           "\nvec4 $_shade($_hit hit, vec3 direction) {\n"
           "  vec4 color = $_lights(hit, $_surface_at(hit, direction), ",
           has_occlusion(options) ? "$_occlusion(hit)" : "1.0", ");\n",
           fog ? "  color.rgb = $_host_fog(color.rgb, hit);\n" : "", options.srgb ? srgb_text : "",
           "  return color;\n}\n"});
}

SDFGL_COLD inline void write_shading(Writer& out, const ShaderOptions& options, bool fog) {
  if (is_lit(options) || !options.shading_function.empty()) {
    out.put({"\nmat4 $_model_view() { return ", model_view_name(options), "; }\n"});
  }
  write_shadows(out, options);
  if (is_lit(options)) {
    write_lighting(out, options, fog);
  } else {
    out.put({options.shading == Shading::normals ? normals_text : steps_text});
  }
  if (!options.shading_function.empty()) {
    out.put({"\n"});
    out.put_verbatim(options.shading_function);
    out.put({"\n"});
  }
}

}  // namespace sdfgl::detail

#pragma once

// What OpenGL does to a mesh's pixels, and leaves undone for a shader that writes its own colour
// and depth. gl/host_effects.hpp sets the uniforms.

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <string_view>

namespace sdfgl::detail {

/// The effects that a shader has code for. Uniforms still turn each on and off.
struct HostEffects {
  bool fog = false;
  bool polygon_offset = false;
  bool peeling = false;  ///< Leaves out what an earlier layer of depth peeling showed.

  bool operator==(const HostEffects&) const = default;
  HostEffects operator|(const HostEffects& other) const {
    return {fog || other.fog, polygon_offset || other.polygon_offset, peeling || other.peeling};
  }
};

/// The registers that `fog_glsl` reads from `gl_Fog`.
inline constexpr int fog_vectors = 4;

inline constexpr std::string_view fog_glsl = R"(
// u_host_fog is 0 for none, and then linear, exponential and exponential squared.
vec3 $_host_fog(vec3 color, $_hit hit) {
  if (u_host_fog == 0) return color;
  float away = abs(($_model_view() * vec4(hit.point, 1.0)).z);
  float thickness = gl_Fog.density * away;
  float clear = exp(u_host_fog == 2 ? -thickness : -thickness * thickness);
  if (u_host_fog == 1) clear = (gl_Fog.end - away) * gl_Fog.scale;
  return mix(gl_Fog.color.rgb, clamp(color, 0.0, 1.0), clamp(clear, 0.0, 1.0));
}
)";

/// The slope comes from the tangent plane: derivatives are undefined beside a pixel that missed.
inline constexpr std::string_view polygon_offset_glsl = R"(
// u_host_offset is the factor, the units, and the depth buffer's step, or 0 if it holds floats.
// u_host_planes takes a plane from model space to the window.
// A hit may be early by its tolerance, so any units first move it by that much depth.
float $_host_offset($_hit hit, float depth, float tolerance) {
  vec3 plane = abs((u_host_planes * vec4(hit.normal, -dot(hit.normal, hit.point))).xyz);
  float slope = max(plane.x, plane.y) / max(plane.z, 1e-20);
  float unit = u_host_offset.z > 0.0 ? u_host_offset.z : exp2(floor(log2(max(depth, 1e-30))) - 23.0);
  float shift = abs(gl_DepthRange.diff) * (u_host_offset.x * slope + sign(u_host_offset.y) * tolerance);
  return clamp(depth + shift + u_host_offset.y * unit, 0.0, 1.0);
}
)";

/// The depth that the hit tolerance spans along the ray.
inline constexpr std::string_view tolerance_depth_glsl =
    R"(  float hit_w = w.x + w.y * hit.t;
  float depth_rate = abs(low.y * w.x - low.x * w.y) / hit_w / hit_w;
  float depth_tolerance = depth_rate * (tolerance.x + tolerance.y * hit.t);
)";

inline constexpr std::string_view peeling_extension =
    "#extension GL_ARB_texture_rectangle : require\n";
inline constexpr std::string_view peeling_declaration_glsl =
    "uniform sampler2DRect u_host_layer;\n";

/// Ends `main`. The gap is negative when there is no earlier layer.
inline constexpr std::string_view peeling_glsl =
    R"(  float last_layer = texture2DRect(u_host_layer, gl_FragCoord.xy).x;
  if (u_host_layer_gap >= 0.0 && gl_FragDepth <= last_layer + u_host_layer_gap) discard;
)";

SDFGL_COLD inline void add_effect_params(Params& params, const HostEffects& effects) {
  if (effects.fog) add_uniform(params, "u_host_fog", 0);
  if (effects.polygon_offset) {
    add_uniform(params, "u_host_offset", glm::vec3{0});
    add_uniform(params, "u_host_planes", glm::mat4{1});
  }
  if (effects.peeling) add_uniform(params, "u_host_layer_gap", -1.0f);
}

}  // namespace sdfgl::detail

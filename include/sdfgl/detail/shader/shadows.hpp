#pragma once

// Soft shadows and ambient occlusion. Drivers inline the whole field at each call, so each effect
// calls it in one place, inside a loop that is too long to unroll.

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/shader/camera.hpp>
#include <sdfgl/detail/shader/writer.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view lift_text = R"(
float $_tolerance;  // at the hit

// A point just clear of the surface, from which a second ray can start.
vec3 $_lift($_hit hit) {
  return hit.point + hit.normal * (4.0 * $_tolerance + 4e-6 * length(hit.point));
}
)";

inline constexpr std::string_view shadow_start_text = R"(
// How much of a light reaches a hit, from 0 to 1. The unit direction is in model space.
float $_shadow($_hit hit, vec3 direction, float range) {
  if (hit.inside) return 1.0;
  vec3 origin = $_lift(hit), cap = vec3(0.0);
  vec2 span = vec2(distance(origin, hit.point), min(range, $_aim(origin, direction).y));
)";

inline constexpr std::string_view shadow_march_text = R"(  float t = span.x, light = 1.0;
  for (int i = 0; i < 256; ++i) {
    if (t > span.y || light < 0.02) break;
    float d = $(origin + t * direction);
    float penumbra = min(max(u_shadow_softness, 1e-3) * t, $_reach());
    light = min(light, d / penumbra);
    t += max(d / $_slope, 0.05 * penumbra);
  }
  $_release();
  return smoothstep(0.02, 1.0, light);
}
)";

inline constexpr std::string_view occlusion_text = R"(
// How open the space above a hit is, up to 1.
float $_occlusion($_hit hit) {
  if (hit.inside) return 1.0;
  float radius = u_occlusion_radius > 0.0 ? min(u_occlusion_radius, $_reach()) : $_reach();
  vec3 origin = $_lift(hit);
  float open = 0.0;
  for (int i = 1; i <= 256; ++i) {
    if (i > u_occlusion_samples) break;
    float height = radius * float(i) / float(u_occlusion_samples);
    open += clamp($(origin + height * hit.normal) / height, 0.0, 1.0);
  }
  // The samples all vanish in a square crease, which still sees about half of the sky.
  return 0.4 + 0.6 * open / float(u_occlusion_samples);
}
)";

inline bool has_shadows(const ShaderOptions& o) { return is_soft(o) && o.soft_shadows; }
inline bool has_occlusion(const ShaderOptions& o) { return is_soft(o) && o.ambient_occlusion; }

SDFGL_COLD inline void add_shadow_params(Params& params, const ShaderOptions& options) {
  if (has_shadows(options)) add_uniform(params, "u_shadow_softness", options.shadow_softness);
  if (has_occlusion(options)) {
    add_uniform(params, "u_occlusion_radius", options.occlusion_radius);
    add_uniform(params, "u_occlusion_samples", 5);
  }
}

SDFGL_COLD inline void write_shadows(Writer& out, const ShaderOptions& options) {
  if (is_soft(options)) out.put({lift_text});
  if (has_shadows(options)) {
    out.put({shadow_start_text});
    write_clipping(out, options);
    out.put({shadow_march_text});
  }
  if (has_occlusion(options)) out.put({occlusion_text});
}

}  // namespace sdfgl::detail

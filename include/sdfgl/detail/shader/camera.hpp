#pragma once

// From a camera's matrices to each pixel's ray, and from a hit back to depth.
//
// No inverse of a projection is used, and no point is unprojected: both lose all precision when the
// far plane is distant. A ray is the line on which clip x = ndc.x w and clip y = ndc.y w. Its
// origin and direction are linear in ndc, so the vertex shader finds them and interpolation is
// exact.

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/shader/writer.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view cofactors_text = R"(
// The inverse's transpose, times the determinant.
mat3 $_cofactors(vec3 a, vec3 b, vec3 c) {
  return mat3(cross(b, c), cross(c, a), cross(a, b));
}
)";

// Each convention gives the two depth planes, scaled so that they sum to clip w and the first
// divided by w is window depth; and whether depth grows away from an orthographic camera.
inline constexpr std::string_view opengl_depth_text = R"(
vec4 low_plane(vec4 z, vec4 w) { return 0.5 * (w + z); }
vec4 high_plane(vec4 z, vec4 w) { return 0.5 * (w - z); }

// A reversed matrix differs from a left-handed one only in having its volume on the side of -Z.
bool depth_is_reversed(vec3 axis, vec4 z) {
  return dot(axis, z.xyz) > 0.0 && z.z > 0.0 && z.w > 0.0;
}
)";

inline constexpr std::string_view unit_depth_text = R"(
vec4 low_plane(vec4 z, vec4 w) { return z; }
vec4 high_plane(vec4 z, vec4 w) { return w - z; }
bool depth_is_reversed(vec3 axis, vec4 z) { return )";

inline constexpr std::string_view vertex_ray_text = R"(
void make_ray(mat4 model_view, mat4 projection, vec2 ndc) {
  vec4 x = vec4(1.0, 0.0, 0.0, 0.0) * projection;
  vec4 y = vec4(0.0, 1.0, 0.0, 0.0) * projection;
  vec4 z = vec4(0.0, 0.0, 1.0, 0.0) * projection;
  vec4 w = vec4(0.0, 0.0, 0.0, 1.0) * projection;

  vec3 ahead = w.xyz;
  if (ahead == vec3(0.0)) {  // orthographic
    vec3 axis = cross(normalize(x.xyz), normalize(y.xyz));
    ahead = (dot(axis, z.xyz) < 0.0) != depth_is_reversed(axis, z) ? -axis : axis;
  }
  ahead = normalize(ahead);

  // The ray in eye space. The basis moves clip x, clip y and distance ahead by one each.
  mat3 basis = $_cofactors(x.xyz, y.xyz, ahead);
  basis /= dot(ahead, basis[2]);
  vec3 aside = basis[0] * ndc.x + basis[1] * ndc.y;
  float spread = dot(w.xyz, ahead);
  vec3 origin = aside * w.w - basis[0] * x.w - basis[1] * y.w;
  vec3 direction = basis[2] + spread * aside;

  // A narrow view may be from so far away that rounding the eye would move rays by whole pixels.
  // Its rays start level with the model's origin.
  vec3 offset = model_view[3].xyz;
  float start = spread * length(basis[1]) < 0.02 ? dot(ahead, offset) : 0.0;

  mat3 to_model = $_cofactors(model_view[0].xyz, model_view[1].xyz, model_view[2].xyz);
  to_model /= dot(model_view[2].xyz, to_model[2]);
  v_origin = (origin + (start * direction - offset)) * to_model;
  v_direction = direction * to_model;

  // 1/32 of a pixel's footprint when the view is 1,024 pixels across.
  v_tolerance = min(length(basis[0] * to_model), length(basis[1] * to_model)) / 16384.0;

  vec4 low = low_plane(z, w), high = high_plane(z, w);
  vec2 rate = vec2(dot(low.xyz, direction), dot(high.xyz, direction));
  vec2 level = vec2(dot(low, vec4(origin, 1.0)), dot(high, vec4(origin, 1.0))) + start * rate;
  v_planes = vec4(level.x, rate.x, level.y, rate.y);
  bool low_is_near = dot(low.xyz - high.xyz, basis[2]) > 0.0;
  v_cap = -(vec4(low_is_near ? low.xyz : high.xyz, 0.0) * model_view).xyz;
}
)";

inline constexpr std::string_view cut_text = R"(
// The part of span where side.x + side.y t >= 0.
vec2 $_cut(vec2 span, vec2 side) {
  float t = -side.x * (side.y == 0.0 ? 1e30 : 1.0 / side.y);
  return side.y < 0.0 ? vec2(span.x, min(span.y, t)) : vec2(max(span.x, t), span.y);
}
)";

inline constexpr std::string_view clip_text = R"(
// Cuts a ray by a plane, and keeps the normal of the plane by which the ray enters.
void $_clip(vec4 plane, vec3 origin, vec3 direction, inout vec2 span, inout vec3 cap) {
  vec2 kept = $_cut(span, vec2(dot(plane, vec4(origin, 1.0)), dot(plane.xyz, direction)));
  if (kept.x > span.x) cap = -plane.xyz;
  span = kept;
}
)";

inline constexpr std::string_view fragment_ray_text = R"(
  float unit = inversesqrt(dot(v_direction, v_direction));
  vec3 origin = v_origin, direction = v_direction * unit, cap = v_cap;
  vec2 low = vec2(v_planes.x, v_planes.y * unit), high = vec2(v_planes.z, v_planes.w * unit);
  vec2 w = low + high;  // clip w is w.x + w.y t
  vec2 span = $_cut($_cut(vec2(-1e18, 1e18), low), high);
)";

inline std::string clip_plane_uniform(std::size_t index) { return concat({"u_clip_plane", index}); }

SDFGL_COLD inline void add_camera_params(Params& params, const ShaderOptions& options) {
  if (has_camera_uniforms(options)) {
    add_uniform(params, "u_model_view", glm::mat4{1});
    add_uniform(params, "u_projection", glm::mat4{1});
  }
  for (std::size_t i = 0; i < options.clip_planes.size(); ++i) {
    add_uniform(params, clip_plane_uniform(i), options.clip_planes[i]);
  }
  if (options.hit_tolerance > 0) add_uniform(params, "u_hit_tolerance", options.hit_tolerance);
}

inline std::string_view model_view_name(const ShaderOptions& options) {
  return has_camera_uniforms(options) ? "u_model_view" : "gl_ModelViewMatrix";
}

/// Defines `make_ray`, and calls it for `v_ndc` in the statement that `write_ray_call` writes.
SDFGL_COLD inline void write_make_ray(Writer& out, const ShaderOptions& options) {
  out.put({cofactors_text});
  if (depth_of(options) == Depth::opengl) {
    out.put({opengl_depth_text});
  } else {
    out.put({unit_depth_text, depth_of(options) == Depth::reversed ? "true; }\n" : "false; }\n"});
  }
  out.put({vertex_ray_text});
}

inline void write_ray_call(Writer& out, const ShaderOptions& options) {
  out.put({"  make_ray(", model_view_name(options), ", ",
           has_camera_uniforms(options) ? "u_projection" : "gl_ProjectionMatrix", ", v_ndc);\n"});
}

/// Statements that cut `span` and update `cap`, for the ray `origin`, `direction`.
SDFGL_COLD inline void write_clipping(Writer& out, const ShaderOptions& options) {
  for (std::size_t i = 0; i < options.clip_planes.size(); ++i) {
    out.put({"  $_clip(", clip_plane_uniform(i), ", origin, direction, span, cap);\n"});
  }
}

/// Statements that define the pixel's `origin`, `direction`, `span`, `cap` and `tolerance`.
SDFGL_COLD inline void write_pixel_ray(Writer& out, const ShaderOptions& options) {
  out.put({fragment_ray_text});
  write_clipping(out, options);
  out.put({options.hit_tolerance > 0 ? "  vec2 tolerance = vec2(u_hit_tolerance, 0.0);\n"
                                     : "  vec2 tolerance = v_tolerance * w;\n"});
}

inline constexpr std::string_view hit_depth =
    "clamp((low.x + low.y * hit.t) / (w.x + w.y * hit.t), 0.0, 1.0)";

/// A depth just short of the far plane, which passes the test against a cleared buffer.
inline std::string_view farthest_depth(const ShaderOptions& options) {
  return depth_of(options) == Depth::reversed ? "0.00002" : "0.99998";
}

/// A statement that writes `depth`, which runs from 0 to 1 over the viewport's depth range.
SDFGL_COLD inline void write_depth(Writer& out, const ShaderOptions& options,
                                   std::string_view indent, std::string_view depth) {
  const Syntax& syntax = syntax_of(options);
  out.put({indent, syntax.depth, " = ",
           syntax.explicit_layout ? "" : "gl_DepthRange.near + gl_DepthRange.diff * ", depth,
           ";\n"});
}

}  // namespace sdfgl::detail

#pragma once

// The baselines for frames. "Plain" has a function and named uniforms for each node, a bounding
// box, ordinary sphere tracing and four inlined calls for the normal. "Baked" is the same with
// constants.

#include <sdfgl/sdfgl.hpp>

namespace sdfgl::bench {

inline constexpr std::string_view plain_vertex = R"(varying vec2 v_ndc;
void main() {
  v_ndc = gl_Vertex.xy;
  gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0);
}
)";

inline constexpr std::string_view plain_main = R"(
uniform mat4 u_to_clip;
uniform mat4 u_from_clip;
uniform vec3 u_bbox_min;
uniform vec3 u_bbox_max;
uniform float u_hit_tolerance;
varying vec2 v_ndc;

void main() {
  vec4 from = u_from_clip * vec4(v_ndc, -1.0, 1.0);
  vec4 to = u_from_clip * vec4(v_ndc, 1.0, 1.0);
  vec3 origin = from.xyz / from.w;
  vec3 direction = normalize(to.xyz / to.w - origin);
  vec3 a = (u_bbox_min - origin) / direction;
  vec3 b = (u_bbox_max - origin) / direction;
  vec3 first = min(a, b);
  vec3 last = max(a, b);
  float t = max(max(first.x, first.y), max(first.z, 0.0));
  float end = min(min(last.x, last.y), last.z);
  if (t > end) discard;
  for (int i = 0; i < 256; ++i) {
    float d = sdf(origin + t * direction);
    if (d < u_hit_tolerance) break;
    t += d;
    if (t > end) break;
  }
  if (t > end) discard;
  vec3 p = origin + t * direction;
  vec2 k = vec2(1.0, -1.0);
  float h = u_hit_tolerance;
  vec3 normal = normalize(k.xyy * sdf(p + h * k.xyy) + k.yyx * sdf(p + h * k.yyx) +
                          k.yxy * sdf(p + h * k.yxy) + k.xxx * sdf(p + h * k.xxx));
  vec4 clip = u_to_clip * vec4(p, 1.0);
  gl_FragColor = vec4(0.5 + 0.5 * normal, 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
)";

inline Shader plain_shader(const Sdf& tree, Storage storage, const glm::mat4& to_clip,
                           float tolerance) {
  std::string functions;
  detail::FunctionWriter writer{functions, "sdf", "root"};
  detail::Uniforms uniforms{storage};
  for (const detail::Occurrence& site : detail::occurrences_of(tree.record())) {
    detail::NodeInputs inputs;
    uniforms.add(site, "root", &inputs);
    writer.write(site, inputs);
  }
  Shader shader;
  shader.vertex = plain_vertex;
  shader.params = uniforms.finish();
  for (const Params::Entry& entry : shader.params) {
    detail::declare(shader.fragment, "uniform ", entry.first, entry.second);
  }
  sdfgl::detail::append(shader.fragment, {functions, "float sdf(vec3 p) { return ",
                                          writer.name({&tree.record()}), "(p); }\n", plain_main});
  const Bounds box = tree.bounds().grown(2 * tolerance);
  shader.params.add("u_bbox_min", glm::max(box.min, -1e6f));
  shader.params.add("u_bbox_max", glm::min(box.max, 1e6f));
  shader.params.add("u_hit_tolerance", tolerance);
  shader.params.add("u_to_clip", to_clip);
  shader.params.add("u_from_clip", glm::mat4{glm::inverse(glm::dmat4{to_clip})});
  return shader;
}

}  // namespace sdfgl::bench

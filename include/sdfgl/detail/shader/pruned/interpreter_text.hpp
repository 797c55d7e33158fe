#pragma once

// The fixed text of the interpreter. cells/instruction_set.hpp describes the instructions.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view fetch_glsl = R"(
// The texture coordinates of an address. Its fraction comes first, as a large row would round away
// the half texel.
vec2 $_place(float address, float row_height) {
  return vec2(fract(address) + 0.5 / ${row}, (floor(address) + 0.5) * row_height);
}

float $_entry(float address) {
  return $_read_2d(u_$_lists, $_place(address, u_$_row_heights.x)).x;
}

vec4 $_texel(vec2 at, float offset) {
  return $_read_2d(u_$_instructions, vec2(at.x + offset / ${row}, at.y));
}

vec4 $_item(float first, int number) {
  return $_texel($_place(first + float(number) / ${row}, u_$_row_heights.y), 0.0);
}
)";

inline constexpr std::string_view stacks_glsl = R"(
// Every run shares these. With copies of their own, they would take enough memory to halve the speed.
bool $_carves; // the last program had a cut or a meet
vec2 $_values[${values}];
${coats?}vec4 $_coats[${values}];
${scopes?}vec4 $_scopes[${scopes}]; // (outer point, sample number), then (outer ray, drift)
)";

inline constexpr std::string_view line_head_glsl = R"(
// A program's value at p, and its rate along `ray`. `margins` holds the gap, and the value below which
// the caller needs the true one.
vec2 $_run(float program, vec3 p, vec3 ray, vec4 probes, bool bounding, vec2 margins) {)";

inline constexpr std::string_view coat_head_glsl = R"(
vec4 $_run_${channel}(float program, vec3 p) {
  const vec4 probes = vec4(1.0);
  const bool bounding = true;
  const vec2 margins = vec2(0.0, 3.0e38);
  vec3 ray = vec3(0.0);
  program = $_entry(program - 1.0 / ${row});)";

inline constexpr std::string_view run_loop_glsl = R"(
  vec2 top = vec2(0.0);
  int depth = 0;
${coats?}  vec4 top_coat = vec4(0.0);
${scopes?}  int level = 0;
${loops?}  float turn = 0.0;
  vec2 next = $_place(program, u_$_row_heights.x);
  float entry = $_read_2d(u_$_lists, next).x;
  for (;;) {
    vec2 at = $_place(entry, u_$_row_heights.y);
    next.x += 1.0 / ${row};
    entry = $_read_2d(u_$_lists, next).x;
    vec4 head = $_texel(at, 0.0);
    vec4 origin = $_texel(at, 1.0);
    float source = abs(head.x);
    vec3 q0 = p - origin.xyz;
    vec3 along = ray;
    vec4 arguments = vec4(origin.w);
    if (head.w < 0.0) {
      vec4 x = $_texel(at, 2.0);
      vec4 y = $_texel(at, 3.0);
      vec4 z = $_texel(at, 4.0);
      q0 = vec3(dot(x.xyz, q0), dot(y.xyz, q0), dot(z.xyz, q0));
      along = vec3(dot(x.xyz, ray), dot(y.xyz, ray), dot(z.xyz, ray));
      arguments.yzw = vec3(x.w, y.w, z.w);
    } else if (source > ${first_long}) {
      arguments.yzw = $_texel(at, 2.0).xyz;
    }
    vec2 probe = $_probe(probes, head.x);
    vec3 q1 = q0 + probe.x * along;
    float sink = abs(head.y);

    vec2 value = top;
${coats?}    vec4 coat = vec4(0.0);
    if (source < ${first_special}) {
      ${leaves}
    } else {
${coats?}      coat = top_coat;
      ${others}
      if (sink > 1.5) {
        top = $_values[--depth];
${coats?}        top_coat = $_coats[depth];
      }
    }

    if (sink < 1.5) {
      if (sink > 0.75) {
${coats?}        $_coats[depth] = top_coat;
        $_values[depth++] = top;
      }
      top = (head.y < 0.0 ? -value : value) + vec2(head.z + abs(head.w) * margins.x, 0.0);
${coats?}      top_coat = coat;
    } else {
      probe = $_probe(probes, head.y);
      ${operators}
    }
    // An unbound texture reads 0 too, which must not hang the GPU.
    if (!(entry > 0.0)) break;
  }
  $_carves = entry < 0.0;
  return ${result};
}
)";

// The cases. Each makes `value` from the point, or changes it.

/// Follows an operator's case. A sculpt's chains of dabs spend most of their time here.
inline constexpr std::string_view links_glsl = R"(vec2 own = $_probe(probes, head.x);
while (entry < -1.0e-4) {
  at = $_place(-entry, u_$_row_heights.y);
  next.x += 1.0 / ${row};
  entry = $_read_2d(u_$_lists, next).x;
  origin = $_texel(at, 1.0);
  q0 = p - origin.xyz;
  value = $_secant(${f}(q0, origin.wwww, at), ${f}(q0 + own.x * ray, origin.wwww, at), own);
  top = ${operator}(top, value, probe, abs(head.w) * margins.x, $_texel(at, 0.0).zzzz, at);
}
)";

inline constexpr std::string_view extras_glsl = R"(vec4 extras = $_texel(at, -1.0);
float side = sign(head.x);
)";

inline constexpr std::string_view convex_leaf_glsl =
    "value = $_secant(${f}(q0, arguments, at), ${f}(q1, arguments, at), probe);\n";

inline constexpr std::string_view curved_leaf_glsl =
    R"(value = $_secant(${f}(q0, arguments, at), ${f}(q1, arguments, at), probe);
float speed = length(${along});
float slack = 0.5 * extras.y * speed * speed * (probes.y - probes.x);
if (bounding) value.y = $_loosened(value.y, side, slack, extras.x * speed);
)";

inline constexpr std::string_view other_leaf_glsl = R"(value.x = ${f}(q0, arguments, at);
if (bounding) value.y = side * extras.x * length(${along});
else value.y = ${f}(q1, arguments, at) - value.x;
)";

inline constexpr std::string_view outline_leaf_glsl =
    R"(if (bounding) value = ${f}_line(q0, along, probes, side, extras.x * length(${along}), arguments, at);
else value = $_secant(${f}(q0, arguments, at), ${f}(q1, arguments, at), probe);
)";

inline constexpr std::string_view next_row_glsl =
    R"(next = vec2(0.5 / ${row}, next.y + u_$_row_heights.x);
entry = $_read_2d(u_$_lists, next).x;
)";

inline constexpr std::string_view scale_glsl =
    "value = value * arguments.x + vec2(arguments.y + arguments.z * margins.x, 0.0);\n";

inline constexpr std::string_view enter_glsl = R"(vec3 inner = ${f}(q0, ${turn}, arguments, at);
float drift;
$_scopes[level] = vec4(p, ${turn});
vec3 outer_ray = ray;
${path}
${loop?}if (${count}(q0 + probes.y * along, arguments, at) != ${count}(q0, arguments, at)) drift = 1.0e12;
${loop?}turn = 0.0;
$_scopes[level + 1] = vec4(outer_ray, drift / max(length(along), 1.0e-20));
level += 2;
p = inner;
)";

/// For a warp that is not steady, and may have a curvature in the cell.
inline constexpr std::string_view curved_warp_glsl = R"(ray = (${ahead} - inner) * probes.w;
drift = 0.5 * $_texel(at, -1.0).y * dot(along, along) * probes.y;
)";

inline constexpr std::string_view leave_glsl = R"(level -= 2;
p = $_scopes[level].xyz;
ray = $_scopes[level + 1].xyz;
if (bounding) value.y = $_loosened(value.y, side, extras.x * min($_scopes[level + 1].w, 1.0e12), extras.x);
)";

/// Keeps the least sample so far, and goes back to the enter if there is another.
inline constexpr std::string_view again_glsl = R"(float taken = $_scopes[level].w + 1.0;
if (taken > 1.5) {
  vec2 least = $_values[--depth];
${coats?}  coat = value.x < least.x ? coat : $_coats[depth];
  probe = $_probe(probes, -head.x);
  value = $_secant(min(value.x, least.x), min(value.x + probe.x * value.y, least.x + probe.x * least.y), probe);
}
float count = ${count}(q0, arguments, at);
if (!bounding) count = max(count, ${count}(q1, arguments, at));
if (taken < min(count, ${most_samples})) {
  turn = taken;
  next.x -= $_texel(at, -1.0).z / ${row};
  next += floor(next.x) * vec2(-1.0, u_$_row_heights.x);
  entry = $_read_2d(u_$_lists, next).x;
}
)";

inline constexpr std::string_view convex_finish_glsl =
    "value = $_secant(${f}(q0, value.x, arguments, at), ${f}(q1, value.x + probe.x * value.y, "
    "arguments, at), probe);\n";

/// A cap leaves the child's line alone if it leaves both its ends.
inline constexpr std::string_view cap_finish_glsl =
    R"(vec2 ends = value.x + vec2(0.0, probes.y * value.y);
vec2 capped = vec2(${f}(q0, ends.x, arguments, at), ${f}(q0 + probes.y * along, ends.y, arguments, at));
if (capped != ends) value = vec2(capped.x, bounding ? side * extras.x : capped.y - capped.x);
)";

/// Clear of a displacement, a ray needs only the child's line.
inline constexpr std::string_view other_finish_glsl =
    R"(if (bounding && side < 0.0 && value.x > extras.w + margins.y * extras.y) {
  value.x -= extras.z;
} else {
  float now = ${f}(q0, value.x, arguments, at);
  if (bounding) value.y = side * extras.x;
  else value.y = ${f}(q1, value.x + value.y, arguments, at) - now;
  value.x = now;
}
)";

}  // namespace sdfgl::detail

#pragma once

// The fixed text of the interpreter. A line with `~` is only for coats, one with `^` only for
// instruction sets with scopes, and a tab is the indent of a case.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view fetch_glsl = R"(
// The texture coordinates of a program's address.
vec2 $_place(float address) {
  float row = floor(address);
  return vec2(address - row + 0.5 / ROW, (row + 0.5) * u_$_row_heights.y);
}

vec4 $_texel(vec2 at, float offset) {
  return texture2D(u_$_programs, vec2(at.x + offset / ROW, at.y));
}

// The rate that an instruction's Lipschitz bound allows, from the fraction of its code.
float $_steepest(float code, float number) {
  float fraction = abs(code) - number;
  float bound = fraction > 2.0e-5 ? 0.25 / fraction - 1.0 : 1.0e12;
  return code < 0.0 ? -bound : bound;
}
)";

inline constexpr std::string_view stacks_glsl = R"(
// Every run shares these. With copies of their own, they would take enough memory to halve the speed.
vec2 $_values[VALUES];
~vec4 $_coats[VALUES];
^vec4 $_scopes[SCOPES]; // (outer point, sample number), then (outer ray, address of the enter)
)";

inline constexpr std::string_view rate_head_glsl = R"(
// A program's value at p, and a rate along `ray`. `probes` holds an offset behind p, an offset
// ahead, and their inverses. If `bounding`, the value stays above that line up to the offset ahead.
// Otherwise the offsets must be equal, and the line is the secant.
vec2 $_run(float program, vec3 p, vec3 ray, vec4 probes, bool bounding) {)";

inline constexpr std::string_view coat_head_glsl = R"(
vec4 $_run_NAME(float program, vec3 p) {
  const vec4 probes = vec4(1.0);
  const bool bounding = true;
  vec3 ray = vec3(0.0);
  program = $_texel($_place(program - 1.0 / ROW), 0.0).x;)";

inline constexpr std::string_view run_loop_glsl = R"(
  vec2 at = $_place(program);
  vec2 top = vec2(0.0);
  int depth = 0;
~  vec4 top_coat = vec4(0.0);
^  int level = 0;
^  float turn = 0.0;
  for (;;) {
    vec4 head = $_texel(at, 0.0);
    vec4 origin = $_texel(at, 1.0);
    float source = abs(head.x);
    float size = abs(head.w);
^    if (source > FIRST_LEAVE && source < FIRST_ENTER) {
^      level -= 2;
^      p = $_scopes[level].xyz;
^      ray = $_scopes[level + 1].xyz;
^    }
    vec3 q0 = p - origin.xyz;
    vec3 along = ray;
    vec4 arguments = vec4(origin.w);
    if (size > 3.5) {
      vec4 x = $_texel(at, 2.0);
      vec4 y = $_texel(at, 3.0);
      vec4 z = $_texel(at, 4.0);
      q0 = vec3(dot(x.xyz, q0), dot(y.xyz, q0), dot(z.xyz, q0));
      along = vec3(dot(x.xyz, ray), dot(y.xyz, ray), dot(z.xyz, ray));
      arguments.yzw = vec3(x.w, y.w, z.w);
    } else if (size > 2.5) {
      arguments.yzw = $_texel(at, 2.0).xyz;
    }
    vec2 probe = head.x < 0.0 ? probes.xz : probes.yw;
    vec3 q1 = q0 + probe.x * along;

    vec2 value = top;
~    vec4 coat = vec4(0.0);
    if (source < FIRST_SPECIAL) {
LEAVES
    } else {
~      coat = top_coat;
OTHERS
    }

    float sink = abs(head.y);
    if (sink < 1.5) {
      if (sink > 0.5) {
~        $_coats[depth] = top_coat;
        $_values[depth++] = top;
      }
      top = value;
~      top_coat = coat;
    } else {
      probe = head.y < 0.0 ? probes.xz : probes.yw;
      float x0 = top.x;
      float x1 = top.x + probe.x * top.y;
      float y0 = value.x;
      float y1 = value.x + probe.x * value.y;
COMBINERS
    }
    // An unbound texture reads (0, 0, 0, 1), which must not hang the GPU.
    if (!(head.w * source > 0.0)) break;
    at.x += size / ROW;
  }
  return RESULT;
}
)";

// These cases leave the top value as it is, and aim `at` so that the loop's own advance lands
// right.

inline constexpr std::string_view next_row_glsl =
    "\tat = vec2(-0.5 / ROW, at.y + u_$_row_heights.y);\n";

inline constexpr std::string_view enter_glsl =
    "\t$_scopes[level++] = vec4(p, turn);\n"
    "\t$_scopes[level++] = vec4(ray, floor(at.y / u_$_row_heights.y) + (at.x - 0.5 / ROW));\n"
    "\tp = NOW;\n"
    "\tray = bounding ? vec3(0.0) : (PROBED - p) * probe.y;\n"
    "\tturn = 0.0;\n";

inline constexpr std::string_view next_sample_glsl =
    "\tif ($_scopes[level].w > 0.5) {\n"
    "\t  vec2 least = $_values[--depth];\n"
    "~\t  coat = value.x < least.x ? coat : $_coats[depth];\n"
    "\t  float probed = min(value.x + probe.x * value.y, least.x + probe.x * least.y);\n"
    "\t  value.x = min(value.x, least.x);\n"
    "\t  value.y = (probed - value.x) * probe.y;\n"
    "\t}\n"
    "\tfloat count = COUNT(q0, arguments, at);\n"
    "\tif (!bounding) count = max(count, COUNT(q1, arguments, at));\n"
    "\tif ($_scopes[level].w + 1.0 < min(count, SAMPLES)) {\n"
    "\t  top = value;\n"
    "~\t  top_coat = coat;\n"
    "\t  turn = $_scopes[level].w + 1.0;\n"
    "\t  at = $_place($_scopes[level + 1].w);\n"
    "\t  continue;\n"
    "\t}\n";

}  // namespace sdfgl::detail

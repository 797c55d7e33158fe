#pragma once

// The fixed text that finds a point's program. cells/cell_textures.hpp describes the cells' texels.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view locate_glsl = R"(
struct $_grid {
  vec3 origin;
  float cell_size;
  float density; // 1 / cell_size
  vec3 size;
  vec3 corner;   // the texture coordinates of the first cell's middle
  float outside; // the program beyond it, or 0
  vec2 rounding;
};

$_grid $_scene() {
  return $_grid(u_$_origin, u_$_cell_size.x, u_$_cell_size.y, u_$_grid_size, u_$_corner, u_$_outside, u_$_rounding.xy);
}

// The texel of the smallest cell at g, which counts cells of the grid, and its corner and side.
float $_cell($_grid grid, vec3 g, out vec3 corner, out float side) {
  corner = floor(g);
  side = 1.0;
  float density = 1.0;
  float texel = $_read_3d(u_$_grids, corner * u_$_grid_texel + grid.corner).x;
  while (texel <= -${brick_base}) {
    density *= 4.0;
    side *= 0.25;
    vec3 inner = floor(clamp((g - corner) * density, 0.0, 3.5));
    corner += side * inner;
    texel = $_entry(((-texel - ${brick_base}) * 64.0 + dot(inner, vec3(1.0, 4.0, 16.0))) / ${row});
  }
  return texel;
}

// How far p lies outside a grid.
float $_beyond($_grid grid, vec3 p) {
  vec3 middle = 0.5 * grid.cell_size * grid.size;
  return length(max(abs(p - grid.origin - middle) - middle, 0.0));
}

// The program that holds at p, or 0 in empty space.
float $_program($_grid grid, vec3 p) {
  vec3 corner;
  float side;
  if ($_beyond(grid, p) > 0.0) return grid.outside;
  return max(-$_cell(grid, (p - grid.origin) * grid.density, corner, side), 0.0);
}

float $_value(float program, vec3 p) {
  return $_run(program, p, vec3(0.0), vec4(1.0), true, vec2(0.0)).x;
}

// A point as one program sees it.
struct $_spot {
  float program; // 0 in empty space
  vec3 point;
  float gate;    // the address of the one that leads there, or 0
  float value;
};
)";

inline constexpr std::string_view plain_find_glsl = R"(
$_spot $_find(vec3 p, bool with_value) {
  $_spot spot = $_spot($_program($_scene(), p), p, 0.0, 3.0e38);
  if (with_value && spot.program > 0.0) spot.value = $_value(spot.program, p);
  return spot;
}
)";

/// cells/gates.hpp describes a gate's texels.
inline constexpr std::string_view gate_glsl = R"(
struct $_gate {
  vec3 origin;
  mat3 matrix; // a row vector times this is in the instance's space
  float scale;
  vec3 stride;
  vec3 last;   // the number of the last copy
  $_grid grid;
};

$_gate $_gate_at(float address) {
  vec2 at = $_place(address, u_$_row_heights.y);
  vec4 origin = $_texel(at, 0.0);
  vec4 x = $_texel(at, 1.0);
  vec4 y = $_texel(at, 2.0);
  vec4 z = $_texel(at, 3.0);
  vec4 box = $_texel(at, 4.0);
  vec4 size = $_texel(at, 5.0);
  vec4 last = $_texel(at, 6.0);
  vec4 corner = $_texel(at, 7.0);
  return $_gate(origin.xyz, mat3(x.xyz, y.xyz, z.xyz), origin.w, vec3(x.w, y.w, z.w), last.xyz,
                $_grid(box.xyz, box.w, last.w, size.xyz, corner.xyz, 0.0, vec2(size.w, corner.w)));
}

// The grid of the instances, and of whatever they blend with.
$_grid $_gates() {
  return $_grid(u_$_gates_origin, u_$_gates_cell_size.x, u_$_gates_cell_size.y, u_$_gates_grid_size,
                u_$_gates_corner, u_$_gates_outside, u_$_rounding.xy);
}

// The number of the only copy that can be at q.
vec3 $_copy($_gate gate, vec3 q) {
  return clamp(floor((q - gate.grid.origin) / gate.stride), vec3(0.0), gate.last);
}

// Of the instances and the rest at p, the one with the least value.
$_spot $_find(vec3 p, bool with_value) {
  $_spot best = $_spot(0.0, p, 0.0, 3.0e38);
  float program = $_program($_gates(), p);
  float next = program - ${gates_base};
  $_spot spot = $_spot($_program($_scene(), p), p, 0.0, 1.0);
  for (bool last = false;;) {
    if (spot.program < 0.0) {
      $_gate gate = $_gate_at(-spot.program);
      vec3 q = (p - gate.origin) * gate.matrix;
      q -= gate.stride * $_copy(gate, q);
      spot = $_spot($_program(gate.grid, q), q, -spot.program, gate.scale);
    }
    if (spot.program > 0.0) {
      spot.value *= $_value(spot.program, spot.point);
      if (spot.value < best.value) best = spot;
    }
    if (last) break;
    spot = $_spot(next > 0.0 ? $_entry(next) : program, p, 0.0, 1.0);
    last = !(spot.program < 0.0);
    next += next > 0.0 ? 1.0 / ${row} : 0.0;
  }
  return best;
}
)";

inline constexpr std::string_view pruned_value_glsl = R"(
// Exact near the surface. Elsewhere only its sign is.
float $(vec3 p) {
  $_spot spot = $_find(p, true);
  return spot.program > 0.0 ? spot.value : u_$_cell_size.x;
}
)";

inline constexpr std::string_view pruned_soft_value_glsl = R"(
// Exact within the reach of the surface. Further out it is a safe step of at least the reach.
float $(vec3 p) {
  float clear = $_beyond($_scene(), p);
${instanced?}  clear = min(clear, $_beyond($_gates(), p));
  return min($_find(p, true).value, u_$_reach + clear);
}
)";

inline constexpr std::string_view pruned_normal_glsl = R"(
// The gradient from four taps on a tetrahedron, two in each run.
vec3 $_normal_within(vec3 p, float h) {
  $_spot spot = $_find(p, false);
  mat3 matrix = mat3(1.0);
${instanced?}  if (spot.gate > 0.0) matrix = $_gate_at(spot.gate).matrix;
  vec3 sum = vec3(0.0);
  vec3 a = vec3(1.0, -1.0, -1.0);
  vec3 b = vec3(-1.0, 1.0, -1.0);
  for (float taps = spot.program > 0.0 ? 0.0 : 4.0; taps < 4.0; taps += 2.0) {
    vec2 line = $_run(spot.program, spot.point + h * a * matrix, h * (b - a) * matrix, vec4(1.0), false, vec2(0.0));
    sum += a * line.x + b * (line.x + line.y);
    a = vec3(-1.0, -1.0, 1.0);
    b = vec3(1.0);
  }
  return $_unit(sum);
}
)";

/// `$_color` or `$_tag`, and the same with `_of` for a known spot.
inline constexpr std::string_view pruned_coat_glsl = R"(
${type} $_${channel}_of($_spot spot) {
  vec4 coat = vec4(0.0);
${used?}  if (spot.program > 0.0) coat = $_run_${channel}(spot.program, spot.point);
${gated?}  if (spot.gate > 0.0) {
${gated?}    vec4 outer = $_texel($_place(spot.gate, u_$_row_heights.y), ${texel});
    ${over}
${gated?}  }
${shown}

${type} $_${channel}(vec3 p) {
  return $_${channel}_of($_find(p, false));
}
)";

}  // namespace sdfgl::detail

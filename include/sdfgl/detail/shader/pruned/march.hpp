#pragma once

// The fixed text that finds and crosses a pruned scene's cells. detail/cells/cell_textures.hpp
// describes their texels.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view locate_glsl = R"(
// The texel of the smallest cell at g, which counts cells of the grid, and its corner and side.
float $_cell(vec3 g, out vec3 corner, out float side) {
  corner = floor(g);
  side = 1.0;
  float texel = texture3D(u_$_grid, (corner + 0.5) * u_$_grid_texel).x;
  while (texel <= -BRICK_BASE) {
    vec3 inner = clamp(floor((g - corner) * (4.0 / side)), 0.0, 3.0);
    side *= 0.25;
    corner += side * inner;
    float address = (-texel - BRICK_BASE) * (64.0 / ROW);
    float row = floor(address);
    float column = address - row + (dot(inner, vec3(1.0, 4.0, 16.0)) + 0.5) / ROW;
    texel = texture2D(u_$_bricks, vec2(column, (row + 0.5) * u_$_row_heights.x)).x;
  }
  return texel;
}

// How far p lies outside the grid.
float $_beyond(vec3 p) {
  vec3 middle = 0.5 * u_$_cell_size * u_$_grid_size;
  return length(max(abs(p - u_$_origin - middle) - middle, 0.0));
}

// The program that holds at p, or 0 in empty space.
float $_program(vec3 p) {
  vec3 corner;
  float side;
  if ($_beyond(p) > 0.0) return u_$_outside;
  return max(-$_cell((p - u_$_origin) / u_$_cell_size, corner, side), 0.0);
}
)";

inline constexpr std::string_view pruned_value_glsl = R"(
// Exact near the surface. Elsewhere only its sign is.
float $(vec3 p) {
  float program = $_program(p);
  return program > 0.0 ? $_run(program, p, vec3(0.0), vec4(1.0), true).x : u_$_cell_size;
}
)";

inline constexpr std::string_view pruned_soft_value_glsl = R"(
// Exact within the reach of the surface. Further out it is a safe step of at least the reach.
float $(vec3 p) {
  float program = $_program(p);
  float limit = u_$_reach + $_beyond(p);
  return program > 0.0 ? min($_run(program, p, vec3(0.0), vec4(1.0), true).x, limit) : limit;
}
)";

inline constexpr std::string_view pruned_normal_glsl = R"(
// The gradient from four taps on a tetrahedron, two in each run.
vec3 $_normal_of(float program, vec3 p, float h) {
  vec3 sum = vec3(0.0);
  vec3 a = vec3(1.0, -1.0, -1.0);
  vec3 b = vec3(-1.0, 1.0, -1.0);
  for (float taps = step(1.0e30, @_min.x); taps < 4.0; taps += 2.0) {
    vec2 line = $_run(program, p + h * a, h * (b - a), vec4(1.0), false);
    sum += a * line.x + b * (line.x + line.y);
    a = vec3(-1.0, -1.0, 1.0);
    b = vec3(1.0);
  }
  return $_unit(sum);
}

vec3 $_normal_within(vec3 p, float h) {
  float program = $_program(p);
  return program > 0.0 ? $_normal_of(program, p, h) : $_unit(vec3(0.0));
}
)";

inline constexpr std::string_view pruned_aim_glsl = R"(
float $_slope = 1.0;

vec2 $_aim(vec3 origin, vec3 direction) {
  $_slope = u_$_slope;
  return $_span(origin, direction);
}

void $_release() {}
)";

inline constexpr std::string_view pruned_march_glsl = R"(
  // The ray in cells. Look-ups lean a little along it, so that they land beyond a cell's face.
  vec3 rises = step(0.0, direction);
  vec3 heading = 2.0 * rises - 1.0;
  vec3 g0 = (start - u_$_origin) / u_$_cell_size;
  vec3 pace = direction / u_$_cell_size;
  vec3 inverse = $_inverse(direction) * u_$_cell_size;
  vec3 leaning = g0 + heading * (1.0e-4 + 2.4e-7 * (abs(g0) + u_$_grid_size));
  vec3 enter = ((1.0 - rises) * u_$_grid_size - g0) * inverse;
  vec3 leave = (rises * u_$_grid_size - g0) * inverse;
  float grid_start = max(max(enter.x, enter.y), enter.z);
  float grid_end = min(min(leave.x, leave.y), min(leave.z, end));
  vec3 octant = rises * vec3(1.0 / 8.0 - 1.0, 1.0 / 64.0 - 1.0, 1.0 / 4096.0 - 1.0) + 1.0;
  float skip_scale = 0.125 * octant.x * octant.y * octant.z;

  // Before and after the grid, one program holds everywhere.
  if (grid_start >= grid_end) grid_start = grid_end = end;
  float program = grid_start > 0.0 ? u_$_outside : 0.0;
  float cell_end = max(grid_start, 0.0);
  if (program <= 0.0) s = cell_end;
  float stop = u_$_outside > 0.0 ? end : grid_end;
  float look = 2.0 * u_$_cell_size;
  vec2 line = vec2(1.0e30);

  // Each turn takes a ray into its next cell, a step within its cell, or both. That keeps a warp's
  // rays closer together than a loop for each would.
  while (s < stop && $_steps < 16384.0) {
    if (s >= cell_end) {
      vec3 corner;
      float side;
      program = -$_cell(leaning + s * pace, corner, side);
      float q = floor(8.0 * fract(max(-program, 0.0) * skip_scale));
      float further = floor(0.01 + q * (5.0 / 6.0 + q * (1.0 / 6.0)));
      vec3 faces = (corner + side * rises + further * heading - g0) * inverse;
      cell_end = min(max(min(min(faces.x, faces.y), faces.z), s * 1.0000003 + 1.0e-30), grid_end);
      if (s >= grid_end) {
        program = u_$_outside;
        cell_end = end;
      }
      look = max(look, 2.0 * u_$_cell_size);
    }
    $_steps += 1.0;
    float next = cell_end;
    if (program > 0.0) {
      float tolerance_here = within.x + within.y * s;
      float ahead = max(min(look, cell_end - s), tolerance_here);
      vec4 probes = vec4(vec2(-1.0 / 32.0, 1.0) * ahead, vec2(-32.0, 1.0) * (1.0 / ahead));
      line = $_run(program, start + s * direction, direction, probes, true);
      if (!(line.x >= tolerance_here)) break;
      float stride = min(line.x / clamp(-line.y, 1.0e-12, u_$_slope), max(ahead, line.x / u_$_slope));
      // A ray that is still going after 2,048 steps is skimming a surface, so it takes ever longer ones.
      stride = max(stride, (s + u_$_cell_size) * ($_steps * 1.0e-6 - 2048.0e-6));
      look = 8.0 * stride;
      next = min(s + stride, cell_end);
    }
    s = next;
  }
  if (!(s < stop)) return false;
  hit.inside = s == 0.0 && line.x < 0.0 && t_min > span.x;
  s += s > 0.0 ? line.x / clamp(-line.y, 0.125, u_$_slope) : 0.0;
)";

}  // namespace sdfgl::detail

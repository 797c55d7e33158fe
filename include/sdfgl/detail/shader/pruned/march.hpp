#pragma once

// The fixed text that takes a ray through a pruned scene's cells.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view walk_glsl = R"(
float $_slope = 1.0;

vec2 $_aim(vec3 origin, vec3 direction) {
  $_slope = u_$_slope;
  return $_span(origin, direction);
}

void $_release() {}

// A ray in a grid. Its points count cells.
struct $_walk {
  vec3 start;
  vec3 leaning; // look-ups lean a little along the ray, so that they land beyond a cell's face
  vec3 direction;
  vec3 inverse;
  vec3 rises;
  float skip_scale;
  vec2 span;    // within the grid
};

$_walk $_walk_from($_grid grid, vec3 start, vec3 direction, float end) {
  vec3 rises = step(0.0, direction);
  vec3 g = (start - grid.origin) * grid.density;
  vec3 inverse = $_inverse(direction);
  vec3 lean = 1.0e-4 + 2.4e-7 * (abs(g) + grid.size);
  vec3 leave = (rises * grid.size - g) * inverse;
  vec3 enter = (grid.size - rises * grid.size - g) * inverse;
  vec2 span = vec2(max(max(enter.x, enter.y), enter.z), min(min(leave.x, leave.y), leave.z)) * grid.cell_size;
  span.y = min(span.y, end);
  vec3 octant = rises * vec3(1.0 / 8.0 - 1.0, 1.0 / 64.0 - 1.0, 1.0 / 4096.0 - 1.0) + 1.0;
  return $_walk(g, g + (2.0 * rises - 1.0) * lean, direction, inverse, rises,
                0.125 * octant.x * octant.y * octant.z, span.x < span.y ? span : vec2(end));
}

// The program of the cell at s, or 0 or less if it is empty; where the ray leaves that cell, or a cube
// of empty ones; and the cell's side.
float $_cross($_grid grid, $_walk walk, float s, out float cell_end, out float side) {
  vec3 corner;
  float program = -$_cell(grid, walk.leaning + (s * grid.density) * walk.direction, corner, side);
  float q = floor(8.0 * fract(max(-program, 0.0) * walk.skip_scale));
  float further = floor(0.01 + q * (5.0 / 6.0 + q * (1.0 / 6.0)));
  vec3 faces = (corner - walk.start + side * walk.rises) * walk.inverse + further * abs(walk.inverse);
  float face = min(min(faces.x, faces.y), faces.z) * grid.cell_size;
  cell_end = min(max(face, s * 1.0000003 + 1.0e-30), walk.span.y);
  return program;
}
)";

inline constexpr std::string_view march_glsl = R"(
// Searches one grid. Returns the program of the next candidate, or 0 for none, and its cell's side.
float $_march($_grid grid, inout $_search ray, float t, out float side) {
  $_walk walk = $_walk_from(grid, ray.start, ray.direction, ray.end);
  // Before and after the grid, one program holds everywhere.
  float program = walk.span.x > 0.0 ? grid.outside : 0.0;
  float cell_end = max(walk.span.x, 0.0);
  if (program <= 0.0) ray.s = cell_end;
  float stop = grid.outside > 0.0 ? ray.end : walk.span.y;
  side = 1.0;

  // Each turn crosses a few empty cells, takes a step, or both. That keeps neighbouring rays closer
  // together than a loop for each would.
  while (ray.s < stop && $_steps < ${most_steps}) {
    for (float turns = $_steps + ${patience}; ray.s >= cell_end && ray.s < stop && $_steps < turns;) {
      program = $_cross(grid, walk, ray.s, cell_end, side);
      if (ray.s >= walk.span.y) {
        program = grid.outside;
        cell_end = ray.end;
      }
      ray.look = max(ray.look, 2.0 * grid.cell_size);
${loose?}      ray.before.x = 3.0e38;
      if (program <= 0.0) {
        ray.s = cell_end;
        $_steps += 1.0;
      }
    }
    if (!(ray.s >= cell_end)) {
      $_steps += 1.0;
${single?}      $_reached = t + ray.t + ray.s;
      vec4 probes = $_probes(ray, cell_end - ray.s);
      vec2 margins = vec2(ray.gap, 2.0 * (ray.within.x + ray.within.y * ray.s + ray.grain));
      vec2 line = $_run(program, ray.start + ray.s * ray.direction, ray.direction, probes, true, margins);
      if ($_advance(ray, line, probes, u_$_slope, cell_end, $_carves)) break;
    }
  }
  side *= grid.cell_size;
  return ray.s < stop ? program : 0.0;
}

// Whether a candidate is a hit.
bool $_confirm(float program, inout $_search ray, float side, out vec3 normal) {
  $_taps taps = $_plan(ray, ${finest}, $_carves);
  vec4 values = vec4(0.0);
  vec3 first = taps.back + vec3(taps.aside.x, 0.0, 0.0);
  vec3 second = taps.back + vec3(0.0, taps.aside.y, 0.0);
  for (float runs = step(1.0e30, ${box}_min.x); runs < 2.0; runs += 1.0) {
    vec2 line = $_run(program, ray.start + first, second - first, vec4(1.0), false, vec2(ray.gap, 0.0));
    values = vec4(values.zw, line.x, line.x + line.y);
    first = taps.back + vec3(0.0, 0.0, taps.aside.z);
    second = taps.ahead * ray.direction;
  }
  return $_judge(ray, taps, values, $_carves, normal);
}
)";

inline constexpr std::string_view plain_trace_glsl =
    R"($_search ray = $_begin(start, direction, end, within, u_$_rounding.xy, u_$_slope, 2.0 * u_$_cell_size.x);
float program;
for (;;) {
  float side;
  program = $_march($_scene(), ray, t, side);
  if (program <= 0.0) return false;
  if ($_confirm(program, ray, side, hit.normal)) break;
}
hit.t = t + (ray.t + ray.s);
hit.point = ray.start + ray.s * direction;
hit.inside = may_be_inside && ray.t + ray.s <= 0.0 && ray.value < 0.0;
$_spot spot = $_spot(program, hit.point, 0.0, 0.0);
hit.color = $_color_of(spot);
hit.tag = $_tag_of(spot);
)";

}  // namespace sdfgl::detail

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
// Searches one grid. Returns the program of the hit, or 0 for none.
float $_march($_grid grid, inout $_search ray, float t, out vec3 normal) {
  normal = ray.direction;
  float program = 0.0;
  for (;;) {
    $_walk walk = $_walk_from(grid, ray.start, ray.direction, ray.end);
    // Before and after the grid, one program holds everywhere.
    program = walk.span.x > 0.0 ? grid.outside : 0.0;
    float cell_end = max(walk.span.x, 0.0);
    if (program <= 0.0) ray.s = cell_end;
    float stop = grid.outside > 0.0 ? ray.end : walk.span.y;
    float side = 1.0;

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
${loose?}        ray.before.x = 3.0e38;
        if (program <= 0.0) {
          ray.s = cell_end;
          $_steps += 1.0;
        }
      }
      if (!(ray.s >= cell_end)) {
        $_steps += 1.0;
${single?}        $_reached = t + ray.t + ray.s;
        vec4 probes = $_probes(ray, cell_end - ray.s);
        vec2 margins = vec2(ray.gap, 2.0 * (ray.within.x + ray.within.y * ray.s + ray.grain));
        vec2 line = $_run(program, ray.start + ray.s * ray.direction, ray.direction, probes, true, margins);
        if ($_advance(ray, line, probes, u_$_slope, cell_end, $_carves)) break;
      }
    }
    if (!(ray.s < stop) || program <= 0.0) return 0.0;

    $_taps taps = $_plan(ray, ${finest});
    vec4 values = vec4(0.0);
    vec3 first = taps.back + vec3(taps.aside.x, 0.0, 0.0);
    vec3 second = taps.back + vec3(0.0, taps.aside.y, 0.0);
    for (float runs = step(1.0e30, ${box}_min.x); runs < 2.0; runs += 1.0) {
      vec2 line = $_run(program, ray.start + first, second - first, vec4(1.0), false, vec2(ray.gap, 0.0));
      values = vec4(values.zw, line.x, line.x + line.y);
      first = taps.back + vec3(0.0, 0.0, taps.aside.z);
      second = taps.ahead * ray.direction;
    }
    if ($_judge(ray, taps, values, $_carves, normal)) break;
  }
  return program;
}
)";

inline constexpr std::string_view plain_trace_glsl =
    R"($_search ray = $_begin(start, direction, end, within, u_$_rounding.xy, u_$_slope, 2.0 * u_$_cell_size.x);
float program = $_march($_scene(), ray, t, hit.normal);
if (program <= 0.0) return false;
hit.t = t + (ray.t + ray.s);
hit.point = ray.start + ray.s * direction;
hit.inside = may_be_inside && ray.t + ray.s <= 0.0 && ray.value < 0.0;
$_spot spot = $_spot(program, hit.point, 0.0, 0.0);
hit.color = $_color_of(spot);
hit.tag = $_tag_of(spot);
)";

inline constexpr std::string_view leg_glsl = R"(
// A stretch of a ray in one grid.
struct $_leg {
  vec2 span;
  vec3 start; // the ray, in the grid's space
  vec3 pace;
  $_grid grid;
  float gate;
};

// Whether a ray comes within a gate's ball between two distances.
bool $_passes(float address, vec3 start, vec3 direction, vec2 span) {
  vec4 ball = $_texel($_place(address, u_$_row_heights.y), 10.0);
  vec3 offset = ball.xyz - start;
  offset -= direction * clamp(dot(offset, direction), span.x, span.y);
  return dot(offset, offset) < ball.w;
}

// The leg through the copy of a gate that is at `from`. Moves `from` to where the next may be.
$_leg $_through(float address, vec3 start, vec3 direction, inout float from) {
  $_gate gate = $_gate_at(address);
  vec3 q = (start - gate.origin) * gate.matrix;
  vec3 pace = direction * gate.matrix;
  float next = 3.0e38;
  if (gate.last != vec3(0.0)) {
    vec3 rises = step(0.0, pace);
    vec3 copy = $_copy(gate, q + from * pace + (0.5 * rises - 0.25) * gate.grid.cell_size);
    q -= gate.stride * copy;
    vec3 faces = (gate.grid.origin + rises * min(gate.stride, 1.0e15) - q) * $_inverse(pace);
    faces = max(faces, 3.0e38 * step(abs(copy - rises * gate.last), vec3(0.5)));
    next = max(min(min(faces.x, faces.y), faces.z), from * 1.0000003 + 1.0e-30);
  }
  from = next;
  vec3 far_corner = gate.grid.origin + gate.grid.cell_size * gate.grid.size;
  return $_leg($_box_span(gate.grid.origin, far_corner, q, pace), q, pace, gate.grid, address);
}
)";

/// The first leg is through the scene's own grid. Each cell of the instances' grid then gives a leg
/// for each of its gates, and one for whatever else it holds. If it holds nothing else anywhere, a
/// leg goes right through its instance, from the cell in which the ray enters that.
inline constexpr std::string_view instanced_trace_glsl =
    R"($_leg leg = $_leg(vec2(0.0, end), start, direction, $_scene(), 0.0);
$_spot spot = $_spot(0.0, start, 0.0, 0.0);
vec2 cell = vec2(0.0);
float from = 0.0;
float next = 0.0;      // the address of the cell's next entry, or 0
vec4 seen = vec4(0.0); // the last gates that are done with
bool whole = u_$_gates_cell_size.z > 0.5;
for (;;) {
  float unit = length(leg.pace);
  $_search ray = $_begin(leg.start + leg.span.x * leg.pace, leg.pace / unit, (leg.span.y - leg.span.x) * unit,
                         vec2((within.x + within.y * leg.span.x) * unit, within.y), leg.grid.rounding,
                         u_$_slope, 2.0 * leg.grid.cell_size);
  $_reached = t + min(cell.x, end);
  vec3 normal;
  float program = $_march(leg.grid, ray, t, normal);
  if (program > 0.0) {
    end = leg.span.x + (ray.t + ray.s) / unit;
    spot = $_spot(program, ray.start + ray.s * ray.direction, leg.gate, ray.value);
    hit.normal = normal;
  }

  $_walk walk = $_walk_from($_gates(), start, direction, end);
  leg.span = vec2(0.0);
  while (!(leg.span.x < leg.span.y) && (next > 0.0 || cell.y < end) && $_steps < ${most_steps}) {
    float entry = 0.0;
    if (next <= 0.0) {
      $_steps += 1.0;
      from = cell.x = cell.y;
      float side;
      entry = $_cross($_gates(), walk, from, cell.y, side);
      if (from < walk.span.x || from >= walk.span.y) {
        entry = u_$_gates_outside;
        cell.y = from < walk.span.x ? walk.span.x : end;
      }
      next = entry - ${gates_base};
      entry = max(entry, 0.0);
    }
    while (next > 0.0) {
      entry = $_entry(next);
      if (!(entry < 0.0)) break;
      if (!any(equal(seen, vec4(entry))) && $_passes(-entry, start, direction, vec2(from, min(cell.y, end)))) break;
      next += 1.0 / ${row};
    }
    if (entry < 0.0) {
      $_steps += 1.0;
      leg = $_through(-entry, start, direction, from);
      bool alone = whole && from > 1.0e38 && cell.y < end;
      if (alone) seen = vec4(entry, seen.xyz);
      bool enters = (alone || leg.span.x < cell.y) && (leg.span.x >= cell.x || cell.x <= 0.0);
      leg.span = vec2(max(leg.span.x, cell.x), min(!whole ? min(leg.span.y, cell.y) : enters ? leg.span.y : 0.0, end));
      if (from >= min(cell.y, end)) {
        from = cell.x;
        next += 1.0 / ${row};
      }
    } else {
      // A grid of no cells has one program everywhere.
      leg = $_leg(vec2(cell.x, entry > 0.0 ? min(cell.y, end) : 0.0), start, direction, $_gates(), 0.0);
      leg.grid.size = vec3(0.0);
      leg.grid.outside = entry;
      next = 0.0;
    }
  }
  if (!(leg.span.x < leg.span.y)) break;
}
if (spot.program <= 0.0) return false;
if (spot.gate > 0.0) hit.normal = $_unit($_gate_at(spot.gate).matrix * hit.normal);
hit.t = t + end;
hit.point = start + end * direction;
hit.inside = may_be_inside && end <= 0.0 && spot.value < 0.0;
hit.color = $_color_of(spot);
hit.tag = $_tag_of(spot);
)";

}  // namespace sdfgl::detail

#pragma once

// The fixed text that takes a ray through a scene with instances, one grid after another.

#include <string_view>

namespace sdfgl::detail {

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
inline constexpr std::string_view legs_glsl = R"(
// The nearest candidate of all legs, which moves `end` to it. `care` holds a search's careful, grain and
// gap in the scene's units, and its leeway. `found` gets its fall, error, gap and cell's side in the spot's.
$_spot $_nearest(vec3 start, vec3 direction, float t, inout float end, vec2 within, vec4 care, out vec4 found) {
  $_leg leg = $_leg(vec2(0.0, end), start, direction, $_scene(), 0.0);
  $_spot spot = $_spot(0.0, start, 0.0, 0.0);
  found = vec4(0.0);
  bool carves = false;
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
    ray.leeway = care.w;
    if (leg.span.x < care.x) {
      ray.look = care.x * unit;
      ray.grain = care.y * unit;
      ray.gap = care.z * unit;
    }
    $_reached = t + min(cell.x, end);
    float side;
    float program = $_march(leg.grid, ray, t, side);
    if (program > 0.0) {
      end = leg.span.x + ray.s / unit;
      spot = $_spot(program, ray.start + ray.s * ray.direction, leg.gate, ray.value);
      found = vec4(ray.fall, $_error(ray), ray.gap, side);
      carves = $_carves;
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
  $_carves = carves;
  return spot;
}
)";

/// Only the nearest candidate is confirmed, so that neighbouring rays do that together.
inline constexpr std::string_view instanced_trace_glsl = R"($_spot spot;
vec4 care = vec4(0.0, 0.0, 0.0, 2.0 / u_$_slope);
for (;;) {
  float nearest = end;
  vec4 found;
  spot = $_nearest(start, direction, t, nearest, within, care, found);
  if (spot.program <= 0.0) return false;

  $_gate gate = $_gate_at(spot.gate);
  if (spot.gate <= 0.0) {
    gate.matrix = mat3(1.0);
    gate.grid.rounding = u_$_rounding.xy;
  }
  vec3 pace = direction * gate.matrix;
  float unit = length(pace);
  $_search ray = $_begin(spot.point, pace / unit, 0.0, vec2((within.x + within.y * nearest) * unit, within.y),
                         gate.grid.rounding, u_$_slope, 0.0);
  ray.t = nearest * unit;
  ray.value = spot.value;
  ray.fall = found.x;
  ray.grain = found.y + unit * $_grain(abs(start) + nearest, 0.0);
  ray.gap = found.z;
  ray.leeway = care.w;
  ray.careful = (care.x - nearest) * unit;
  bool confirmed = $_confirm(spot.program, ray, found.w, hit.normal);

  float moved = (ray.t + ray.s) / unit;
  start += moved * direction;
  t += moved;
  may_be_inside = may_be_inside && moved <= 0.0;
  if (confirmed) {
    spot.point = ray.start + ray.s * ray.direction;
    hit.normal = $_unit(gate.matrix * hit.normal);
    break;
  }
  end -= moved;
  within = vec2(ray.within.x / unit, ray.within.y);
  start += gate.matrix * (ray.start - spot.point - (moved - nearest) * pace) / (unit * unit);
  care = vec4(vec3(ray.careful, ray.grain, ray.gap) / unit, ray.leeway);
}
hit.t = t;
hit.point = start;
hit.inside = may_be_inside && spot.value < 0.0;
hit.color = $_color_of(spot);
hit.tag = $_tag_of(spot);
)";

}  // namespace sdfgl::detail

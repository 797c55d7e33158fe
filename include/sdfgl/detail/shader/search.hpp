#pragma once

// How every marcher steps along a ray, and decides what it has hit.
//
// A ray that comes within its tolerance of zero has only a candidate. Three taps behind it give the
// normal, and a fourth ahead shows whether the field really changes sign. If it does not, the ray
// has met a thin wall or a sheet left by a cut. It then goes on with care for a little way: to
// within rounding of zero, and with the gap of analysis/rounding.hpp.

#include <sdfgl/detail/analysis/rounding.hpp>
#include <sdfgl/detail/shader/code.hpp>

namespace sdfgl::detail {

inline constexpr std::string_view search_glsl = R"(
struct $_search {
  vec3 start;
  vec3 direction;
  float t;       // of start
  float s;       // from start to the present point
  float end;     // from start
  vec2 within;   // the tolerance is x + y s
  vec2 rounding; // the errors that the shapes bring: typical, and largest
  float grain;   // the error in a value at start
  float leeway;  // the share of the tolerance within which there is a candidate
  float careful; // up to this s, a candidate is a hit
  float gap;
  float look;    // how far ahead the next step looks
  float value;
  float fall;    // how fast the value is shrinking
  vec2 before;   // the last value, and its s
};

float $_grain(vec3 p, float shapes) {
  return ${float_step} * max(max(abs(p.x), abs(p.y)), abs(p.z)) + shapes;
}

$_search $_begin(vec3 start, vec3 direction, float end, vec2 within, vec2 rounding, float slope,
                 float look) {
  float grain = $_grain(start, rounding.x + 1.0e-30);
  return $_search(start, direction, 0.0, 0.0, end, within, rounding, grain, 2.0 / slope, 0.0, 0.0,
                  look, 0.0, 1.0, vec2(3.0e38, -1.0));
}

float $_error($_search ray) {
  return ray.grain + 2.0 * ${float_step} * ray.s;
}

// `room` is how far the field that is about to be run stays true.
vec4 $_probes($_search ray, float room) {
  float ahead = max(min(ray.look, room), 1024.0 * $_error(ray));
  return vec4(vec2(-1.0 / 32.0, 1.0) * ahead, vec2(-32.0, 1.0) * (1.0 / ahead));
}

// Takes a step, up to `limit`, or returns true at a candidate.
bool $_advance(inout $_search ray, vec2 line, vec4 probes, float slope, float limit, bool carves) {
  float error = $_error(ray);
  float tolerance = ray.within.x + ray.within.y * ray.s;
  float fall = clamp(-line.y - error * probes.z, 1.0e-12, slope);
  ray.value = line.x;
  ray.fall = fall;
${loose?}  // A Lipschitz bound may fall much faster than the last step saw the field do.
${loose?}  ray.fall = clamp((ray.before.x - line.x) / max(ray.s - ray.before.y, 1.0e-30), 0.0625 * fall, fall);
${loose?}  ray.before = vec2(line.x, ray.s);
  // Among cuts a near miss is no hit, and one more step costs less than a false candidate.
  float leeway = ray.leeway * (carves ? 0.02 : 0.45);
  if (!(line.x >= leeway * tolerance * fall + error)) return true;

  float stride = min(line.x / fall, probes.y);
${steep?}  stride = max(stride, 0.5 * error);
${steep?}  if (line.x < 32.0 * tolerance * ray.fall) stride = max(stride, 0.8 * line.x / ray.fall);
  ray.look = 8.0 * max(stride, line.x);
  ray.s = min(ray.s + stride, limit);
  return false;
}

// Three taps lie at `back`, each moved by one component of `aside`. The fourth lies ahead.
struct $_taps {
  vec3 back;
  vec3 aside;
  vec3 weights; // back / aside
  float ahead;
  float error;  // of the step that ended here
};

// Moves the search's start to its candidate. No tap behind goes much further than 30 `finest`.
$_taps $_plan(inout $_search ray, float finest, bool carves) {
  float error = $_error(ray);
  ray.start += ray.s * ray.direction;
  ray.t += ray.s;
  ray.end -= ray.s;
  ray.careful -= ray.s;
  ray.within.x += ray.within.y * ray.s;
  ray.s = 0.0;
  float spacing = $_grain(ray.start, 1.0e-30);
  ray.grain = spacing + ray.rounding.x;

  // Whole multiples of a power of two lead to points that floats can hold. Taps that lie back along
  // the ray straddle no thin sheet or seam, and short ones seldom feel a sheet beside them.
  float unit = min(ray.within.x, finest);
  float size = (ray.within.y > 0.0 ? (carves ? 0.75 : 3.0) : 0.4) * unit + spacing + 16.0 * min(ray.grain, ray.rounding.y);
  size = exp2(floor(log2(size)));
  vec3 weights = floor(min(2.0 / max(ray.fall, 0.25), 24.0 * unit / size) * abs(ray.direction) + 0.5);
  vec3 aside = size - 2.0 * size * step(0.0, ray.direction);
  float depth = max(ray.value, 0.0) + 1.5 * ${gap_steps} * ray.grain;
  float ahead = min(2.0 * depth / ray.fall, 24.0 * (ray.within.x + ray.grain));
  return $_taps(aside * weights, aside, weights, ahead, error);
}

// Given the values at the taps, either ends the search at a hit or sets it to go on with care.
bool $_judge(inout $_search ray, $_taps taps, vec4 values, bool carves, out vec3 normal) {
  vec3 rises = values.xyz - ray.value;
  vec3 gradient = (rises - dot(taps.weights, rises) / dot(vec4(taps.weights, 1.0), vec4(1.0))) *
                  (taps.aside / (taps.aside.x * taps.aside.x));
  float steepness = length(gradient);
  normal = steepness > 1.0e-18 ? gradient / steepness : -ray.direction;

  // A sheet that stands on a face may be nearer to the taps than the face is. Then the field falls
  // faster ahead than they say, and the search goes on with a finer tolerance.
  float excess = ray.value + 1.2 * taps.ahead * dot(gradient, ray.direction) - values.w;
  if (carves && min(excess, -values.w) > 2.0 * ray.grain && ray.within.x > 64.0 * ray.grain && $_steps < ${most_steps}) {
    ray.within *= max(0.0625, 32.0 * ray.grain / ray.within.x);
    return false;
  }

  // With no cuts there are no false sheets, so it is enough to be near, if not just past a thin one.
  bool close = !carves && ray.value < ray.within.x * steepness &&
              (ray.value > 16.0 * ray.grain || values.w < ray.value + 0.25 * taps.ahead * ray.fall);
  if (values.w < -${gap_steps} * ray.grain || close || ray.careful > 0.0 || $_steps >= ${most_steps}) {
    // One step of Newton's method ends much nearer the surface than the tolerance.
    float nearer = ray.value / max(-dot(gradient, ray.direction), 1.0e-9);
    float furthest = values.w < ray.value ? taps.ahead : 0.0; // a ray that only grazes stays put
    ray.s = max(clamp(nearer, 8.0 * min(ray.value, 0.0), furthest), -ray.t);
    return true;
  }

  // A field that understates its distance only needs to come nearer to zero.
  if (!carves && ray.value > 16.0 * ray.grain) {
    ray.leeway *= min(0.7 * ray.within.x * steepness / ray.value, 0.7);
    return false;
  }

  // Rounding may have carried the last step just past a sheet.
  float retreat = min(2.0 * taps.error, ray.t);
  ray.start -= retreat * ray.direction;
  ray.t -= retreat;
  ray.end += retreat;
  ray.careful = 16.0 * (ray.within.x + ray.grain) + retreat;
  // Only a move across the surface changes the value.
  float across = ${float_step} * dot(abs(ray.start), abs(gradient) + 0.02 * steepness);
  ray.grain = min(across + ray.rounding.x, 2.0 * ray.grain) + 4.0 * ${float_step} * ray.careful;
  float gap = ${gap_steps} * (ray.grain + ray.rounding.x);
  // The gap opens each seam within the solid to a crack. A ray that lies in one moves out, once.
  vec3 aside = vec3(0.53, 0.67, 0.41) * (ray.gap > 0.0 ? 0.0 : min(16.0 * gap, ray.within.x));
  ray.start += dot(aside, gradient) < 0.0 ? -aside : aside;
  ray.gap = gap;
  ray.leeway = 0.0;
  ray.look = ray.careful;
  ray.before = vec2(3.0e38, -1.0);
  return false;
}
)";

/// A ray that is still going after this many steps is beside a surface that only a Lipschitz bound
/// covers, and very near it. It ends there, as a longer step could pass through a wall.
inline constexpr float most_steps = 16384;

/// `loose` tells whether any node has only a Lipschitz bound.
SDFGL_COLD inline std::string search_code(const ShaderNames& names, bool loose, bool steep) {
  return names.fill(search_glsl, {{"float_step", float_literal(float_step)},
                                  {"gap_steps", float_literal(gap_steps)},
                                  {"most_steps", float_literal(most_steps)},
                                  {"loose", when(loose || steep)},
                                  {"steep", when(steep)}});
}

}  // namespace sdfgl::detail

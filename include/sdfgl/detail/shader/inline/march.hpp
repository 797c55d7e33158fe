#pragma once

// The fixed text of an inline field's marcher.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view inline_normal_glsl = R"(
// The gradient from four taps on a tetrahedron. Drivers inline every call, so the count is hidden
// from them: unrolled, this loop would compile the whole field four times.
vec3 $_normal_within(vec3 p, float h) {
  float taps = 4.0 + step(1.0e30, ${box}_min.x);
  vec3 sum = vec3(0.0);
  vec3 corner = vec3(1.0, -1.0, -1.0);
  for (int i = 0; i < 1000; ++i) {
    sum += corner * $(p + h * corner);
    taps -= 1.0;
    if (taps < 0.5) break;
    corner = taps < 1.5 ? vec3(1.0) : corner.zxy;
  }
  return $_unit(sum);
}
)";

/// NVIDIA's compiler spends a fifth of its time on a large field trying to unroll the marcher. One
/// flat loop would avoid that, but draws small trees a quarter slower. Other compilers ignore the
/// line.
inline constexpr std::string_view no_unrolling_glsl = "#pragma optionNV(unroll none)\n";

inline constexpr std::string_view inline_march_glsl = R"($_aim(start, direction);
$_search ray = $_begin(start, direction, end, within, u_$_rounding.xy, $_slope, 4096.0 * within.x);
$_taps taps = $_taps(start, start, start, 0.0, 0.0);
vec4 values = vec4(0.0);
vec4 tap = vec4(0.0); // 1 for the tap that the run ends at, or all 0 for a step
bool single = false;
bool found = false;

// Drivers inline every call of the field, so one call serves the steps and then a candidate's taps.
vec3 from = start;
vec3 along = direction;
$_bounding = true;
for (int turn = 0; turn < 4096; ++turn) {
  vec2 line = vec2(0.0);
  bool candidate = false;
  for (int i = 0; i < 256; ++i) {
    if ($_bounding) {
      $_reached = t + ray.t + ray.s;
      $_steps += 1.0;
      $_offsets = $_probes(ray, ray.end - ray.s);
      from = ray.start + ray.s * along;
    }
    line = ${line};
    if (!$_bounding) break;
    candidate = $_advance(ray, line, $_offsets, $_slope, 3.0e38, false);
    if (candidate || !(ray.s <= ray.end)) break;
  }

  if ($_bounding) {
    if (!(ray.s <= ray.end)) break;
    if (!candidate && $_steps < ${most_steps}) continue;
    taps = $_plan(ray, 3.0e38, ${carves});
    $_bounding = false;
    $_offsets = vec4(1.0);
${turns?}    // A run takes two taps. Far from the origin, only an offset keeps its precision in a matrix.
${turns?}    single = $_grain(ray.start, 0.0) > 0.125 * ray.within.x;
    tap = single ? vec4(1.0, 0.0, 0.0, 0.0) : vec4(0.0, 1.0, 0.0, 0.0);
  } else {
    values = vec4(single ? values.yzw : vec3(values.zw, line.x), line.x + line.y);
    if (tap.w > 0.5) {
      found = $_judge(ray, taps, values, ${carves}, hit.normal);
      if (found) break;
      $_bounding = true;
      along = direction;
      continue;
    }
    tap = single ? tap.wxyz : tap.zwxy;
  }
  vec3 first = single ? vec3(0.0) : taps.back + taps.aside * tap.yzw;
  from = ray.start + first;
  along = (tap.w > 0.5 ? taps.ahead * direction : taps.back + taps.aside * tap.xyz) - first;
}
if (!found) {
  $_release();
  return false;
}

hit.t = t + (ray.t + ray.s);
hit.point = ray.start + ray.s * direction;
hit.inside = may_be_inside && ray.t + ray.s <= 0.0 && ray.value < 0.0;
// A colour from inside the solid can depend on operands that are nowhere near the surface.
if (${exposed}) $_release();
hit.color = $_color(hit.point);
hit.tag = $_tag(hit.point);
$_release();
)";

}  // namespace sdfgl::detail

#pragma once

// The fixed text of an inline field's marcher.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view inline_normal_glsl = R"(
// The gradient from four taps on a tetrahedron. Drivers inline every call, so the count is hidden
// from them: unrolled, this loop would compile the whole field four times.
vec3 $_normal_within(vec3 p, float h) {
  float taps = 4.0 + step(1.0e30, @_min.x);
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

/// A safe step from the value `d`. Steep shapes shorten it only near themselves.
inline constexpr std::string_view plain_stride_glsl = "d";
inline constexpr std::string_view steep_stride_glsl =
    "max(d * pace.x, min(d * pace.y, $_take_calm()))";

inline constexpr std::string_view calm_glsl = R"(
// How far it is from the latest point to anywhere that a guarded steep operand matters.
float $_calm = 1.0e18;

float $_take_calm() {
  float calm = $_calm;
  $_calm = 1.0e18;
  return calm;
}

)";

inline constexpr std::string_view inline_march_glsl = R"(
  // Drivers inline every call of the field, so one call serves the march and then, in a round
  // each, the normal's four taps.
  $_aim(start, direction);
  vec2 pace = 1.0 / vec2($_slope, $_gentle_slope);
  vec2 limit = within;
  vec3 from = start;
  vec3 corner = vec3(0.0);
  vec3 sum = vec3(0.0);
  float taps = 0.0;
  float tap = 0.0;
  float value = 0.0;
  float haste = 1.0 / 4096.0;
  float least = 0.0;
  for (int turn = 0; turn < 1000; ++turn) {
    float d = 0.0;
    for (int i = 0; i < 256; ++i) {
      d = $(from + s * direction);
      if (d < limit.x + limit.y * s) break;
      s += max(STRIDE, least);
      $_steps += 1.0;
      if (s > end) break;
    }
    if (taps > 3.5 || !(s <= end) || haste > 1.0e3) {
      sum += d;
      break;
    }
    if (taps > 0.5) {
      sum += corner * d;
      corner = taps > 2.5 ? vec3(1.0) : corner.zxy;
    } else if (d < limit.x + limit.y * s) {
      value = d;
      tap = dot(tap_size, vec2(1.0, s));
      limit.x = 3.0e38;
      corner = vec3(1.0, -1.0, -1.0);
    } else {
      // A ray that is still going after 1,024 steps is skimming a surface. From then on it takes
      // ever longer ones, so that it reaches the horizon.
      haste *= 2.0;
      least = haste > 0.003 ? s * haste : 0.0;
      continue;
    }
    taps += 1.0;
    from = start + tap * corner - dot(tap_back, vec2(1.0, s)) * direction;
  }
  $_steps += 1.0;
  if (taps < 3.5) {
    $_release();
    return false;
  }
  hit.inside = s == 0.0 && value < 0.0 && t_min > span.x;
  hit.normal = $_unit(sum);
  // One step of Newton's method ends much nearer the surface than the tolerance.
  float falls = max(-dot(sum, direction) / (4.0 * tap), 1.0e-9);
  if (!hit.inside) s += clamp(value / falls, -least - 8.0 * abs(value), 8.0 * abs(value));
)";

inline constexpr std::string_view inline_finish_glsl = R"(  hit.color = $_color(hit.point);
  hit.tag = $_tag(hit.point);
  $_release();
  return true;
}
)";

}  // namespace sdfgl::detail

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
  // Drivers inline every call of the field, so one call serves the march and then the normal's four
  // taps.
  $_aim(start, direction);
  vec2 pace = 1.0 / vec2($_slope, $_gentle_slope);
  vec2 limit = within;
  vec3 from = start;
  vec3 corner = vec3(0.0);
  vec3 sum = vec3(0.0);
  float taps = 0.0;
  float tap = 0.0;
  float value = 0.0;
  // A ray that is still going after 1,024 steps is skimming a surface. From then on it takes ever
  // longer ones, so that it reaches the horizon.
  float haste = -1024.0 / 8192.0;
  for (int i = 0; i < 2048; ++i) {
    float d = $(from + s * direction);
    if (!(d < limit.x + limit.y * s)) {
      s += max(STRIDE, s * haste);
      haste += 1.0 / 8192.0;
      if (s > end) break;
      continue;
    }
    sum += corner * d;
    taps += 1.0;
    if (taps > 4.5) break;
    if (taps < 1.5) {
      value = d;
      tap = dot(tap_size, vec2(1.0, s));
      limit.x = 3.0e38;
      corner = vec3(-1.0, -1.0, 1.0);
    }
    corner = taps > 3.5 ? vec3(1.0) : corner.zxy;
    from = start + tap * corner - dot(tap_back, vec2(1.0, s)) * direction;
  }
  $_steps = 8192.0 * haste + 1025.0;
  if (taps < 4.5) {
    $_release();
    return false;
  }
  hit.inside = s == 0.0 && value < 0.0 && t_min > span.x;
  hit.normal = $_unit(sum);
  // One step of Newton's method ends much nearer the surface than the tolerance.
  float falls = max(-dot(sum, direction) / (4.0 * tap), 1.0e-9);
  if (!hit.inside) s += clamp(value / falls, -s * max(haste, 0.0) - 8.0 * abs(value), 8.0 * abs(value));
)";

inline constexpr std::string_view inline_finish_glsl = R"(  hit.color = $_color(hit.point);
  hit.tag = $_tag(hit.point);
  $_release();
  return true;
}
)";

}  // namespace sdfgl::detail

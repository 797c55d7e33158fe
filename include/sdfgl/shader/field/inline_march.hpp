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

inline constexpr std::string_view meets_glsl = R"(
// Whether the line where two perpendicular planes meet passes through (centre, radius squared).
bool $_meets(vec4 u, vec4 v, vec4 ball) {
  vec2 offset = vec2(dot(vec4(ball.xyz, 1.0), u), dot(vec4(ball.xyz, 1.0), v));
  return dot(offset, offset) < ball.w;
}
)";

inline constexpr std::string_view aim_start_glsl = R"(
// Until $_release(), the field leaves out whatever cannot matter on this line.
vec2 $_aim(vec3 origin, vec3 direction) {
)";

inline constexpr std::string_view aim_planes_glsl =
    R"(  vec3 across = normalize(cross(direction, abs(direction.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  vec4 u = vec4(across, -dot(across, origin));
  vec4 v = vec4(cross(direction, across), -dot(cross(direction, across), origin));
)";

inline constexpr std::string_view inline_march_glsl = R"(
  $_aim(start, direction);
  float pace = 1.0 / $_slope;
  float d = 0.0;
  float before = 0.0;
  float stride = 0.0;
  // A ray that is still going after 1,024 steps is skimming a surface. From then on it takes ever
  // longer ones, so that it reaches the horizon.
  float haste = -1024.0 / 8192.0;
  for (int i = 0; i < 2048; ++i) {
    before = d;
    d = $(start + s * direction);
    haste += 1.0 / 8192.0;
    if (d < within.x + within.y * s) break;
    stride = max(d * pace, s * haste);
    s += stride;
    if (s > end) break;
  }
  $_steps = haste * 8192.0 + 1024.0;
  if (!(s <= end)) {
    $_release();
    return false;
  }
  hit.inside = s == 0.0 && d < 0.0 && t_min > span.x;
  if (s > 0.0 && before > d) {
    // The secant through the last two values ends much nearer the surface than either.
    s += min(d * stride / (before - d), 8.0 * abs(d));
  }
)";

inline constexpr std::string_view inline_finish_glsl = R"(  hit.color = $_color(hit.point);
  hit.tag = $_tag(hit.point);
  $_release();
  return true;
}
)";

}  // namespace sdfgl::detail

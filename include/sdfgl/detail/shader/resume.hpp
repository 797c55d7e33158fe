#pragma once

// Mesa's llvmpipe ends all of a shader's loops after 65,535 turns, and goes on with whatever
// numbers it then has. This text notices that, draws nothing there, and notes how far the ray got,
// so that another pass can take it on. gl/loop_guard.hpp runs the passes.

#include <string_view>

namespace sdfgl::detail {

inline constexpr std::string_view resume_extension =
    "#extension GL_ARB_uniform_buffer_object : require\n"
    "#extension GL_ARB_shader_storage_buffer_object : require\n";
inline constexpr std::string_view resume_es_version = "#version 310 es\n";

inline constexpr std::string_view resume_declarations_glsl = R"(
layout(std430) buffer $_progress {
  float $_unfinished;
  float $_advanced;
  float $_resume_at[]; // for each pixel; 0 once it is drawn
};
uniform vec4 u_resume; // the viewport's corner and width, and the number of passes so far
)";

/// Goes before the trace. A discarded pixel would still run its loops, so its span is emptied.
inline constexpr std::string_view resume_start_glsl = R"(  ivec3 viewport = ivec3(u_resume.xyz);
  int pixel = (int(gl_FragCoord.y) - viewport.y) * viewport.z + int(gl_FragCoord.x) - viewport.x;
  bool drawn = u_resume.w > 0.0 && $_resume_at[pixel] == 0.0;
  float first = span.x;
  if (u_resume.w > 0.0) span.x = drawn ? 1e30 : max(span.x, $_resume_at[pixel]);
)";

/// Goes after the trace. A pass may have ended on the surface, which is no start within the solid.
inline constexpr std::string_view resume_traced_glsl = R"(  float reached = $_reached;
  hit.inside = hit.inside && span.x <= first;
)";

/// Goes after all other loops. Once the turns are spent, every loop ends after its first.
inline constexpr std::string_view resume_end_glsl = R"(  if (drawn) discard;
  float turns = min(u_resume.w, 0.0);
  while (turns < 2.0) turns += 1.0;
  if (turns < 2.0) {
    $_unfinished = 1.0;
    if (reached > span.x) $_advanced = 1.0;
    $_resume_at[pixel] = reached == 0.0 ? -1e-30 : reached;
    discard;
  }
  if (u_resume.w > 0.0) $_resume_at[pixel] = 0.0;
)";

}  // namespace sdfgl::detail

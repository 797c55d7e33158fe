#pragma once

// Checks text with Khronos' reference compiler, which refuses much that drivers let through.

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/testing/report.hpp>

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <memory>

namespace sdfgl::testing {

/// A whole fragment shader is valid. Without a `#version` line it is taken as desktop `version`.
inline Report check_fragment_shader(const std::string& source, int version = 110) {
  [[maybe_unused]] static const int started = glslang_initialize_process();
  glslang_input_t input{};
  input.language = GLSLANG_SOURCE_GLSL;
  input.stage = GLSLANG_STAGE_FRAGMENT;
  input.code = source.c_str();
  input.default_version = version;
  input.default_profile = GLSLANG_NO_PROFILE;
  input.resource = glslang_default_resource();
  const std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t*)> shader{
      glslang_shader_create(&input), &glslang_shader_delete};
  if (glslang_shader_preprocess(shader.get(), &input) != 0 &&
      glslang_shader_parse(shader.get(), &input) != 0) {
    return {};
  }
  return {false, detail::concat(
                     {"glslang refuses the shader:\n", glslang_shader_get_info_log(shader.get())})};
}

/// The node's `to_glsl` text is valid as GLSL 1.10, 1.20 and ES 3.00.
inline Report check_valid_glsl(const Sdf& node) {
  const Fragment part = node.to_glsl();
  const std::string body =
      detail::concat({part.uniforms, part.functions, "void main() {\n",
                      "  vec3 p = gl_FragCoord.xyz;\n  gl_FragDepth = ", part.call, ";\n}\n"});
  for (const char* header :
       {"#version 110\n", "#version 120\n", "#version 300 es\nprecision highp float;\n"}) {
    if (const Report report = check_fragment_shader(header + body); !report) {
      return {false, detail::concat({detail::describe(node.record()), ": ", report.message, header,
                                     body.substr(0, 4000)})};
    }
  }
  return {};
}

}  // namespace sdfgl::testing

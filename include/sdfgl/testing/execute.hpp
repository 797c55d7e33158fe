#pragma once

// Runs GLSL on whatever device EGL offers: a GPU, or Mesa's software driver.

#include <sdfgl/gl/full_screen.hpp>
#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/gl/textures.hpp>
#include <sdfgl/testing/scalars.hpp>

namespace sdfgl::detail {

inline constexpr std::string_view probe_vertex_shader = R"(void main() {
  gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0);
}
)";

/// Each pixel takes its point from a texel.
inline constexpr std::string_view probe_main = R"(uniform sampler2D probe_points;
uniform vec2 probe_size;
void main() {
  vec3 p = texture2D(probe_points, gl_FragCoord.xy / probe_size).xyz;
  gl_FragColor = vec4(EXPRESSION);
}
)";

inline std::string probe_shader(std::string_view source, std::string_view expression) {
  return concat({source, "\n", replace_all(probe_main, "EXPRESSION", expression)});
}

/// Makes the caller's EGL context, if it has one, current again at the end of a scope.
class CallersContext {
 public:
  CallersContext() = default;
  CallersContext(const CallersContext&) = delete;
  CallersContext& operator=(const CallersContext&) = delete;
  ~CallersContext() {
    eglBindAPI(api_);
    if (context_ != EGL_NO_CONTEXT) {
      eglMakeCurrent(display_, draw_, read_, context_);
    }
  }

 private:
  EGLenum api_ = eglQueryAPI();
  EGLDisplay display_ = eglGetCurrentDisplay();
  EGLSurface draw_ = eglGetCurrentSurface(EGL_DRAW);
  EGLSurface read_ = eglGetCurrentSurface(EGL_READ);
  EGLContext context_ = eglGetCurrentContext();
};

}  // namespace sdfgl::detail

namespace sdfgl::testing {

/// `vec4(expression)` at each point, where the expression may use `vec3 p` and whatever the GLSL
/// 1.10 `source` declares. An Error holds the driver's log if they do not compile.
inline std::vector<glm::vec4> run_glsl(std::string_view source, std::string_view expression,
                                       const Params& params, std::span<const glm::vec3> points) {
  constexpr std::size_t width = 1024;
  Texture texture;
  texture.size = {points.size() < width ? points.size() + 1 : width, points.size() / width + 1, 1};
  for (const glm::vec3& p : points) {
    texture.texels.insert(texture.texels.end(), {p.x, p.y, p.z, 1.0f});
  }
  texture.texels.resize(4 * static_cast<std::size_t>(texture.size.x * texture.size.y));

  const detail::CallersContext callers;
  const gl::HeadlessContext context;
  const gl::Api& api = context.api();
  gl::ShaderProgram program{api, detail::probe_vertex_shader,
                            detail::probe_shader(source, expression)};
  const gl::Target target{api, texture.size.x, texture.size.y, gl::ColorFormat::rgba32f};
  gl::Textures textures{api};
  textures.upload({&texture, 1});
  program.set(params);
  program.set("probe_size", glm::vec2{texture.size});
  target.clear(glm::vec4{infinity});
  textures.while_bound([&] { gl::FullScreen{api}.draw(); });
  std::vector<glm::vec4> results = target.colors();
  results.resize(points.size());
  return results;
}

/// What the node's `to_glsl` text computes at each point.
inline std::vector<float> eval_glsl(const Sdf& node, std::span<const glm::vec3> points) {
  const Fragment part = node.to_glsl();
  return detail::first_components(
      run_glsl(part.uniforms + part.functions, part.call, part.params, points));
}

/// The node's GLSL compiles, and agrees with `eval`.
inline Report check_glsl(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  const std::vector<glm::vec3> points = probe.points();
  std::vector<float> values;
  try {
    values = eval_glsl(node, points);
  } catch (const Error& error) {
    return {false, detail::concat({probe.subject(), ": ", error.what()})};
  }
  return detail::compare_with_double(probe, points, values, "GLSL");
}

}  // namespace sdfgl::testing

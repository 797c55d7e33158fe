#pragma once

#include <sdfgl/gl/full_screen.hpp>
#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/shader/assemble.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <cstddef>
#include <vector>

namespace support {

/// Calls an OpenGL function that the library's table does not hold, as a host would.
template <class Result = void, class... Arguments>
Result call_gl(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(eglGetProcAddress(name))(arguments...);
}

struct Camera {
  glm::mat4 view{1};
  glm::mat4 projection = glm::perspective(0.7f, 1.0f, 1.0f, 100.0f);
};

inline Camera looking(glm::vec3 eye, glm::vec3 target = glm::vec3{0}) {
  return {glm::lookAt(eye, target, {0, 1, 0})};
}

/// A square frame that was cleared to alpha 0.
struct Picture {
  int side;
  std::vector<glm::vec4> colors;
  std::vector<float> depths;

  explicit Picture(const sdfgl::gl::Target& target)
      : side(target.width()), colors(target.colors()), depths(target.depths()) {}

  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y * side + x); }
  std::size_t center() const { return index(side / 2, side / 2); }
  /// The pixel that shows a point.
  std::size_t index(const Camera& camera, glm::vec3 point) const {
    const glm::vec4 clip = camera.projection * camera.view * glm::vec4{point, 1};
    const glm::vec2 at = (0.5f + 0.5f * glm::vec2{clip} / clip.w) * static_cast<float>(side);
    return index(static_cast<int>(at.x), static_cast<int>(at.y));
  }
  bool covered(std::size_t i) const { return colors[i].w != 0; }
  float brightness(std::size_t i) const { return colors[i].x + colors[i].y + colors[i].z; }

  int coverage() const {
    int count = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) count += covered(i);
    return count;
  }

  /// The pixels whose colour or depth is NaN, or differs by more than the tolerance.
  int differences(const Picture& other, float color = 0.01f, float depth = 1e-4f) const {
    int count = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      count += !(glm::distance(colors[i], other.colors[i]) <= color &&
                 std::abs(depths[i] - other.depths[i]) <= depth);
    }
    return count;
  }
};

/// A host that binds a shader's params itself.
class ShaderHost {
 public:
  ShaderHost(const sdfgl::gl::Api& api, const sdfgl::Shader& shader)
      : api_(api),
        program_(api, shader.vertex, shader.fragment),
        camera_uniforms_(shader.params.contains("u_projection")) {
    program_.set(shader.params);
  }

  sdfgl::gl::ShaderProgram& program() { return program_; }

  Picture draw(const Camera& camera, int side = 65) {
    if (camera_uniforms_) {
      program_.set("u_model_view", camera.view);
      program_.set("u_projection", camera.projection);
    } else {
      constexpr unsigned model_view = 0x1700, projection = 0x1701;
      call_gl("glMatrixMode", projection);
      call_gl("glLoadMatrixf", &camera.projection[0].x);
      call_gl("glMatrixMode", model_view);
      call_gl("glLoadMatrixf", &camera.view[0].x);
    }
    const sdfgl::gl::Target target{api_, side, side, sdfgl::gl::ColorFormat::rgba32f};
    target.clear();
    api_.depth_func(always);
    program_.use();
    sdfgl::gl::FullScreen{api_}.draw();
    return Picture{target};
  }

 private:
  static constexpr unsigned always = 0x0207;

  const sdfgl::gl::Api& api_;
  sdfgl::gl::ShaderProgram program_;
  bool camera_uniforms_;
};

}  // namespace support

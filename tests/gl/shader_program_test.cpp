#include <sdfgl/gl/full_screen.hpp>
#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/gl/target.hpp>

#include "support/catch.hpp"

namespace program_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using gl::ContextKind;

// Every profile is given the same GLSL 1.10 text behind a header of its own.
std::string header(const gl::Api& api, bool fragment) {
  const std::string legacy = "#define result gl_FragColor\n";
  if (api.profile() == gl::Profile::es) return legacy + "precision highp float;\n";
  if (api.profile() == gl::Profile::compatibility) return legacy;
  return fragment ? "#version 330 core\nout vec4 result;\n"
                  : "#version 330 core\n#define attribute in\n";
}

gl::ShaderProgram program_of(const gl::Api& api, const std::string& fragment) {
  return {api,
          header(api, false) + "attribute vec2 a_position;\n" +
              "void main() { gl_Position = vec4(a_position, 0.5 * a_position.x, 1.0); }",
          header(api, true) + fragment};
}

TEST_CASE("each kind of context draws, binds every type of value and reads back") {
  const auto [kind, profile] = GENERATE(
      table<ContextKind, gl::Profile>({{ContextKind::compatibility, gl::Profile::compatibility},
                                       {ContextKind::core, gl::Profile::core},
                                       {ContextKind::es2, gl::Profile::es},
                                       {ContextKind::es3, gl::Profile::es}}));
  const gl::HeadlessContext context{kind};
  const gl::Api& api = context.api();
  CHECK(api.profile() == profile);

  gl::ShaderProgram program = program_of(api, R"(
    uniform float f; uniform int i; uniform vec2 v2; uniform vec3 v3; uniform vec4 v4;
    uniform mat4 m; uniform vec4 list[2];
    void main() {
      float sum = f + float(i) + v2.y + v3.z + v4.w + m[3].x + list[1].y;
      result = vec4(sum, floor(gl_FragCoord.xy), 255.0) / 255.0;
    })");
  glm::mat4 m{1};
  m[3].x = 32;
  Params params;
  params.add("f", 1.0f);
  params.add("i", 2);
  params.add("v2", glm::vec2{0, 4});
  params.add("v3", glm::vec3{0, 0, 8});
  params.add("v4", glm::vec4{0, 0, 0, 16});
  params.add("m", m);
  params.add("list", std::vector<glm::vec4>{glm::vec4{0}, {0, 64, 0, 0}});
  params.add("unused", 1.0f);

  const gl::Target target{api, 2, 3};
  const auto draw = [&] {
    target.clear();
    gl::FullScreen{api}.draw();
    return target.image();
  };
  program.set(params);
  const auto image = draw();
  CHECK(std::vector<int>(image.begin(), image.begin() + 8) ==
        std::vector<int>{127, 0, 2, 255, 127, 1, 2, 255});
  CHECK(target.colors()[2].z == Catch::Approx(1 / 255.0));
  CHECK(target.depths()[0] == Catch::Approx(0.375));
  CHECK(target.depths()[5] == Catch::Approx(0.625));

  program.set("f", 101.0f);
  CHECK(draw()[0] == 227);
  program.set(params);
  CHECK(draw()[0] == 127);
  CHECK(api.get_error() == 0);
}

TEST_CASE("a float target keeps values exactly") {
  const gl::HeadlessContext context{GENERATE(ContextKind::compatibility, ContextKind::es3)};
  const gl::Target target{context.api(), 1, 1, gl::ColorFormat::rgba32f};
  const gl::ShaderProgram program =
      program_of(context.api(), "void main() { result = vec4(-3.25, 1e9, 1e-9, 7.0); }");
  target.clear();
  program.use();
  gl::FullScreen{context.api()}.draw();
  CHECK(target.colors()[0] == glm::vec4{-3.25f, 1e9f, 1e-9f, 7});
}

TEST_CASE("a loader may have the form of GLX's or of SDL's") {
  const gl::HeadlessContext context;
  const auto like_glx = [](const unsigned char* name) {
    return eglGetProcAddress(reinterpret_cast<const char*>(name));
  };
  const auto like_sdl = [](const char* name) {
    return reinterpret_cast<void*>(eglGetProcAddress(name));
  };
  CHECK(gl::Api{like_glx}.version() == context.api().version());
  CHECK(gl::Api{like_sdl}.version() == context.api().version());
}

TEST_CASE("OpenGL failures are errors that say why") {
  CHECK_THROWS_WITH(gl::Api{eglGetProcAddress}, ContainsSubstring("no OpenGL context"));
  const gl::HeadlessContext context;
  CHECK_THROWS_WITH(gl::Api{[](const char*) -> void* { return nullptr; }},
                    ContainsSubstring("glGetString"));
  CHECK_THROWS_WITH(program_of(context.api(), "void main() { result = mistake; }"),
                    ContainsSubstring("fragment shader") && ContainsSubstring("mistake"));
  CHECK_THROWS_WITH(program_of(context.api(), "void absent(); void main() { absent(); }"),
                    ContainsSubstring("did not link") && ContainsSubstring("absent"));
  CHECK_THROWS_WITH(gl::Target(context.api(), 0, 5), ContainsSubstring("0 by 5"));
}

}  // namespace program_test

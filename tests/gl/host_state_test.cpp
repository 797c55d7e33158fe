#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"
#include "support/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>

namespace host_state_test {

using namespace sdfgl;
using gl::ContextKind;
using support::call_gl;
using support::Picture;
namespace enums = gl::enums;

const support::Camera camera = support::looking({3, 2, 4});

Picture draw(const gl::Api& api, gl::Renderer& renderer) {
  const gl::Target target{api, 63, 63, gl::ColorFormat::rgba32f};
  target.clear();
  renderer.draw(camera.view, camera.projection);
  Picture picture{target};
  CHECK(api.get_error() == 0);
  return picture;
}

void spoil_transfers(const gl::Api& api) {
  api.pixel_transfer(enums::red_scale, 0.5f);
  api.pixel_transfer(enums::alpha_bias, 0.25f);
  api.pixel_transfer(enums::depth_scale, 0.5f);
  api.pixel_transfer(enums::map_color, 1);
}

TEST_CASE("a target reads the same under any pack state, and leaves that as it was", "[gl]") {
  const ContextKind kind =
      GENERATE(ContextKind::compatibility, ContextKind::core, ContextKind::es3);
  const gl::HeadlessContext context{kind};
  const gl::Api& api = context.api();
  const gl::Target target{api, 5, 3, GENERATE(gl::ColorFormat::rgba8, gl::ColorFormat::rgba32f)};
  target.clear({0.2f, 0.4f, 2, 0.6f}, 0.75f);
  constexpr unsigned scissor_test = 0x0C11;
  api.enable(scissor_test);
  call_gl("glScissor", 0, 0, 2, 1);
  target.clear({1, 0, 0, 1}, 0.25f);
  const Picture expected{target};
  REQUIRE(expected.colors.front() != expected.colors.back());

  std::vector<std::pair<unsigned, int>> settings{{enums::pack_row_length, 2},
                                                 {enums::pack_alignment, 8},
                                                 {enums::pack_skip_rows, 1},
                                                 {enums::pack_skip_pixels, 1}};
  if (kind != ContextKind::es3) {
    settings.emplace_back(enums::pack_swap_bytes, 1);
    api.clamp_color(enums::clamp_read_color, 1);
  }
  if (api.has_extension("GL_MESA_pack_invert")) settings.emplace_back(enums::pack_invert_mesa, 1);
  for (const auto& [setting, value] : settings) api.pixel_store(setting, value);
  if (kind == ContextKind::compatibility) spoil_transfers(api);
  CHECK(Picture{target}.differences(expected, 0, 0) == 0);

  const detail::GlObject buffer{api.gen_buffers, api.delete_buffers};
  api.bind_buffer(enums::pixel_pack_buffer, buffer.name());
  CHECK(Picture{target}.differences(expected, 0, 0) == 0);

  CHECK(api.bound(enums::pixel_pack_buffer_binding) == buffer.name());
  for (const auto& [setting, value] : settings) CHECK(api.integer(setting) == value);
  if (kind != ContextKind::es3) CHECK(api.integer(enums::clamp_read_color) == 1);
  if (kind == ContextKind::compatibility) CHECK(api.real(enums::depth_scale) == 0.5f);
  CHECK(api.get_error() == 0);
}

TEST_CASE("the host's pixel transfers leave a pruned scene as it is", "[gl]") {
  const gl::HeadlessContext context;
  const gl::Api& api = context.api();
  gl::Renderer renderer{api, {.method = gl::Method::pruned}};
  renderer.set_scene(Sphere{{0, 0, 0}, 1});
  const Picture expected = draw(api, renderer);
  CHECK(expected.coverage() > 500);

  spoil_transfers(api);
  renderer.set_scene(Sphere{{0, 0, 0}, 0.5f});
  renderer.set_scene(Sphere{{0, 0, 0}, 1});
  CHECK(draw(api, renderer).differences(expected) == 0);
  CHECK(api.real(enums::red_scale) == 0.5f);
  CHECK(api.integer(enums::map_color) == 1);
}

TEST_CASE("polygon offset moves depth as it does for a triangle", "[gl]") {
  const ContextKind kind =
      GENERATE(ContextKind::compatibility, ContextKind::core, ContextKind::es3);
  const gl::HeadlessContext context{kind};
  const gl::Api& api = context.api();
  gl::Renderer renderer{api};
  renderer.set_scene(Plane{{0, 0, 0}, {0, 0, 1}});
  const Picture plain = draw(api, renderer);
  const std::size_t at = plain.center();
  REQUIRE(plain.covered(at));
  // A plane's depth is linear in the window, so its neighbours give the slope.
  const float slope = std::max(std::abs(plain.depths[at + 1] - plain.depths[at]),
                               std::abs(plain.depths[at + 63] - plain.depths[at]));
  const auto shift = [&](float factor, float units) {
    call_gl("glPolygonOffset", factor, units);
    return draw(api, renderer).depths[at] - plain.depths[at];
  };
  api.enable(enums::polygon_offset_fill);
  CHECK(shift(3, 0) == Catch::Approx(3 * slope).epsilon(0.01));
  CHECK(shift(-2, 0) == Catch::Approx(-2 * slope).epsilon(0.01));
  CHECK(shift(0, 65536) == Catch::Approx(1.0 / 256).epsilon(0.01));
  CHECK(shift(0, 1) > 0);
  api.disable(enums::polygon_offset_fill);
  CHECK(shift(3, 100) == Catch::Approx(0).margin(1e-7));
  CHECK(renderer.compile_count() == 2);

  // The slope has no bound at an outline, and must push no pixel there out of the depth range.
  renderer.set_scene(Sphere{{0, 0, 0}, 1});
  const int whole = draw(api, renderer).coverage();
  api.enable(enums::polygon_offset_fill);
  call_gl("glPolygonOffset", 1.0f, 1.0f);
  CHECK(draw(api, renderer).coverage() == whole);
}

TEST_CASE("a sampler in a user's shading reads the host's texture in a pruned scene", "[gl]") {
  const gl::HeadlessContext context;
  const gl::Api& api = context.api();
  const detail::GlObject texture{api.gen_textures, api.delete_textures};
  const glm::vec4 color{0.25f, 0.5f, 0.75f, 1};
  api.bind_texture(enums::texture_2d, texture.name());
  api.image_2d(enums::texture_2d, 0, enums::rgba32f, 1, 1, 0, enums::rgba, enums::float32, &color);

  gl::RendererOptions options{.method = gl::Method::pruned};
  options.shader.shading_function = R"(
    uniform sampler2D u_wood;
    vec4 shade(sdf_hit hit, vec3 direction) { return texture2D(u_wood, hit.point.xy); })";
  gl::Renderer renderer{api, options};
  renderer.set_scene(Sphere{{0, 0, 0}, 1});
  const Picture picture = draw(api, renderer);
  CHECK(glm::distance(picture.colors[picture.center()], color) < 1e-5f);
}

// Mesa reads its version once in a process, so the next test runs this one in processes of its own.
TEST_CASE("draws in an early core context", "[.]") {
  const gl::HeadlessContext context;
  const gl::Api& api = context.api();
  REQUIRE(api.version() < 33);
  CHECK(api.profile() == gl::Profile::core);
  for (const gl::Method method : {gl::Method::inlined, gl::Method::pruned}) {
    gl::Renderer renderer{api, {.method = method}};
    renderer.set_scene(Sphere{{0, 0, 0}, 1});
    const Picture picture = draw(api, renderer);
    CHECK(picture.coverage() == Catch::Approx(835).margin(15));
    CHECK(picture.brightness(picture.center()) > 1);
  }
}

TEST_CASE("the renderer draws in forward-compatible contexts before 3.3", "[gl]") {
  const std::string version = GENERATE("3.0FC", "3.1FC", "3.2FC");
  const ScratchFolder folder;
  const std::string command = "MESA_GL_VERSION_OVERRIDE=" + version + " '" +
                              std::filesystem::read_symlink("/proc/self/exe").string() +
                              "' 'draws in an early core context' > '" + (folder / "log").string() +
                              "'";
  CHECK(std::system(command.c_str()) == 0);
  CHECK_THAT(detail::read_file(folder / "log", 1 << 20),
             Catch::Matchers::ContainsSubstring("All tests passed"));
}

}  // namespace host_state_test

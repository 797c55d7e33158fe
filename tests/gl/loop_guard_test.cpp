// Mesa's llvmpipe ends a shader's loops early. A picture must be right all the same, or refused.

#include "prune/scenes.hpp"
#include "prune/viewer.hpp"

namespace loop_guard_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using viewer::camera_on;
using viewer::Viewer;

constexpr unsigned storage_buffer = 0x90D2, storage_binding = 0x90D3, static_draw = 0x88E4;

TEST_CASE("a ray that needs more turns than llvmpipe allows goes on in another pass", "[gl]") {
  const auto kind =
      GENERATE(gl::ContextKind::compatibility, gl::ContextKind::core, gl::ContextKind::es3);
  // Every cell holds all 600 spheres, and a morph of flattened shapes takes a ray many steps.
  Sdf pile = Sphere{{0, 0, 0}, 1};
  for (int i = 1; i < 600; ++i) {
    pile = SmoothUnion{pile, Sphere{{1e-5f * static_cast<float>(i), 0, 0}, 1}, 1e-3f};
  }
  const glm::vec3 flat{1, 1, 0.04f};
  const Sdf tree = Morph{scale(pile, flat), scale(Sphere{{0, 0, 0}, 1}, flat), 0.5f};
  const support::Camera camera = camera_on({0, 0.9f, 0}, 1.2f, {1, 0, 0});
  Viewer view{kind, {.max_bytes = 1U << 20U}};
  REQUIRE_THAT(view.context.device(), ContainsSubstring("llvmpipe"));
  const gl::Api& api = view.context.api();
  const detail::GlObject hosts{api.gen_buffers, api.delete_buffers};
  api.bind_buffer_base(storage_buffer, 0, hosts.name());
  api.buffer_data(storage_buffer, 64, nullptr, static_draw);

  CHECK(view.check(tree, camera, 1) == 1);
  int bound = 0;
  api.get_integer_at(storage_binding, 0, &bound);
  CHECK(static_cast<unsigned>(bound) == hosts.name());

  // In one pass, the ray does not arrive.
  const Shader shader = assemble(*view.renderer.pruned(),
                                 {.dialect = view.renderer.dialect(), .camera_uniforms = true});
  support::ShaderHost host{api, shader};
  int unit = 0;
  for (const Sampler& sampler : shader.samplers) host.program().set(sampler.name, unit++);
  gl::Textures textures{api};
  textures.upload(view.renderer.pruned()->textures());
  const float depth = view.draw(camera, 1).depths[0];
  textures.while_bound([&] { CHECK(std::abs(host.draw(camera, 1).depths[0] - depth) > 1e-4f); });
}

TEST_CASE("a pixel that llvmpipe can never finish is an Error", "[gl]") {
  const gl::HeadlessContext context;
  const auto with_turns = [](int count) {
    return gl::RendererOptions{
        {.shading_function = detail::concat({R"(
      vec4 shade(sdf_hit hit, vec3 direction) {
        float turns = 0.0;
        while (turns < )",
                                             count, R"(.0 + step(1.0e30, hit.t)) turns += 1.0;
        return vec4(turns);
      })"})}};
  };
  gl::Renderer renderer{context.api(), with_turns(100'000)};
  renderer.set_scene(Sphere{{0, 0, 0}, 2});
  const gl::Target target{context.api(), 2, 2, gl::ColorFormat::rgba32f};
  const support::Camera camera = camera_on({0, 0, 0}, 1.5f);
  target.clear();
  CHECK_THROWS_WITH(renderer.draw(camera.view, camera.projection), ContainsSubstring("65,535"));

  renderer.set_options(with_turns(50'000));
  renderer.draw(camera.view, camera.projection);
  CHECK(target.colors() == std::vector<glm::vec4>(4, glm::vec4{50'000}));
}

}  // namespace loop_guard_test

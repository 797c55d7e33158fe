#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

#include <array>
#include <string_view>

namespace renderer_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using gl::ContextKind;
using support::call_gl;
using support::Picture;

const support::Camera camera = support::looking({3, 2, 4});

Sdf model() {
  const Sdf ball = named(Sphere{{0, 0, 0}, 1}, "ball");
  return Paint{ball, {0.9f, 0.2f, 0.1f}} | Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};
}

Sdf beads(int count) {
  const float radius = 6 / static_cast<float>(count);
  Sdf tree = Sphere{{-1.5f, 0, 0}, radius};
  for (int i = 1; i < count; ++i) {
    const float x = static_cast<float>(i) / static_cast<float>(count);
    tree = tree | Sphere{{3 * x - 1.5f, std::sin(20 * x), std::cos(20 * x)}, radius};
  }
  return tree;
}

Picture draw(const gl::Api& api, gl::Renderer& renderer) {
  const gl::Target target{api, 64, 64, gl::ColorFormat::rgba32f};
  target.clear();
  renderer.draw(camera.view, camera.projection);
  CHECK(api.get_error() == 0);
  return Picture{target};
}

/// Drivers give their newest version, so this loader makes a context claim an old one.
template <bool es>
auto as_version_2(const char* name) {
  const auto version = +[](unsigned what) {
    if (what == gl::enums::version) return es ? "OpenGL ES 2.0" : "2.1";
    return call_gl<const char*>("glGetString", what);
  };
  return name == std::string_view{"glGetString"} ? reinterpret_cast<void (*)()>(version)
                                                 : eglGetProcAddress(name);
}

gl::Api api_for(ContextKind kind) {
  if (kind == ContextKind::es2) return gl::Api{as_version_2<true>};
  if (kind == ContextKind::compatibility) return gl::Api{as_version_2<false>};
  return gl::Api{eglGetProcAddress};
}

TEST_CASE("the renderer recompiles only when the text changes") {
  const gl::HeadlessContext context;
  gl::Renderer renderer{eglGetProcAddress};
  CHECK(draw(context.api(), renderer).coverage() == 0);
  renderer.set_scene(model());
  const Picture first = draw(context.api(), renderer);
  CHECK(first.differences(support::ShaderHost{context.api(), assemble(model())}.draw(camera, 64)) <=
        2);

  renderer.set_scene(model().with("ball", "radius", 1.4f));
  CHECK(draw(context.api(), renderer).coverage() > first.coverage() + 200);
  renderer.set_options({.shader = {.ambient = glm::vec3{0.6f}}});
  CHECK(draw(context.api(), renderer).brightness(first.center()) >
        first.brightness(first.center()));
  CHECK(renderer.compile_count() == 1);

  gl::Renderer moved{context.api()};
  moved = std::move(renderer);
  moved.set_scene(model().remove("ball"));
  CHECK(draw(context.api(), moved).coverage() < first.coverage() - 200);
  CHECK(moved.compile_count() == 2);
}

TEST_CASE("the renderer keeps its last good scene after an error") {
  const gl::HeadlessContext context{ContextKind::core};
  gl::Renderer renderer{context.api(),
                        {.shader = {.uniform_budget = 40}, .method = gl::Method::inlined}};
  renderer.set_scene(model());
  const Picture before = draw(context.api(), renderer);

  CHECK_THROWS_WITH(renderer.set_scene(beads(50)), ContainsSubstring("budget of 40"));
  CHECK_THROWS_WITH(
      renderer.set_options({.shader = {.shading_function = "float f() { return mistake; }"}}),
      ContainsSubstring("mistake"));
  CHECK_THROWS_WITH(renderer.set_options({.shader = {.shading = Shading::host}}),
                    ContainsSubstring("glsl330"));
  CHECK(draw(context.api(), renderer).differences(before) == 0);
  CHECK(signature(renderer.scene()) == signature(model()));

  renderer.set_scene(model());
  CHECK(renderer.compile_count() == 1);
}

TEST_CASE("the renderer packs a tree that named uniforms would not fit") {
  const gl::HeadlessContext context;
  const ShaderOptions options{.uniform_budget = 50};
  CHECK_THROWS_AS(assemble(beads(20), options), Error);
  gl::Renderer renderer{context.api(), {options, gl::Method::inlined}};
  renderer.set_scene(beads(20));
  CHECK(draw(context.api(), renderer).coverage() > 500);
}

TEST_CASE("the renderer composites by the host's depth test") {
  const gl::HeadlessContext context{ContextKind::es3};
  gl::Renderer renderer{context.api()};
  renderer.set_scene(model());
  const Picture alone = draw(context.api(), renderer);

  const float wall = 0.8f;
  const gl::Target target{context.api(), 64, 64};
  target.clear(glm::vec4{0}, wall);
  renderer.draw(camera.view, camera.projection);
  const Picture cut{target};
  int wrong = 0;
  for (std::size_t i = 0; i < cut.depths.size(); ++i)
    wrong += cut.covered(i) != (alone.depths[i] < wall);
  CHECK(wrong == 0);
  CHECK(cut.coverage() > 200);
  CHECK(cut.coverage() < alone.coverage() - 200);
}

Picture draw_fresh(const gl::Api& api, const Sdf& tree, const gl::RendererOptions& options) {
  gl::Renderer renderer{api, options};
  renderer.set_scene(tree);
  return draw(api, renderer);
}

TEST_CASE("the renderer prunes a large tree, and adds and moves shapes with no recompile") {
  const gl::HeadlessContext context{ContextKind::core};
  const gl::Api& api = context.api();
  gl::Renderer renderer{api};
  renderer.set_scene(model());
  CHECK(renderer.method() == gl::Method::inlined);
  const Picture small = draw(api, renderer);

  renderer.set_scene(beads(150));
  CHECK(renderer.method() == gl::Method::pruned);
  const Picture first = draw(api, renderer);
  const Sdf added = beads(150) | named(Sphere{{1, 0, 0}, 0.4f}, "ball");
  renderer.set_scene(added);
  const Sdf moved = added.with("ball", "center", glm::vec3{0.6f, 0.1f, 0.2f});
  renderer.set_scene(moved);
  const Picture edited = draw(api, renderer);
  CHECK(edited.differences(first) > 20);
  CHECK(edited.differences(draw_fresh(api, moved, {}), 0.05f, 1e-3f) <= 4);
  CHECK(renderer.compile_count() == 2);

  // A failure between pruning and upload must lose neither the old picture nor the next edit.
  CHECK_THROWS_WITH(renderer.set_scene(beads(150), {.shader = {.shading_function = "mistake"}}),
                    ContainsSubstring("did not compile"));
  CHECK(draw(api, renderer).differences(edited) == 0);
  renderer.set_scene(beads(150));
  CHECK(draw(api, renderer).differences(first, 0.05f, 1e-3f) <= 4);

  renderer.set_scene(model());
  CHECK(renderer.method() == gl::Method::inlined);
  CHECK(draw(api, renderer).differences(small) == 0);
}

TEST_CASE("the renderer prunes a small tree that is over the budget, where the context can") {
  const gl::HeadlessContext context{ContextKind::es3};
  gl::Renderer renderer{context.api(), {.shader = {.uniform_budget = 40}}};
  renderer.set_scene(beads(24));
  CHECK(renderer.method() == gl::Method::pruned);
  CHECK(draw(context.api(), renderer).coverage() > 500);

  gl::Renderer old{api_for(ContextKind::es2), renderer.options()};
  CHECK_THROWS_WITH(old.set_scene(beads(24)), ContainsSubstring("budget of 40"));
  CHECK_THROWS_WITH(old.set_options({.method = gl::Method::pruned}), ContainsSubstring("es100"));
}

TEST_CASE("pruned and inlined scenes have the same cuts, shadows and occlusion") {
  const gl::HeadlessContext context;
  const ShaderOptions options{
      .clip_planes = {{0, 0, -1, 0.6f}}, .soft_shadows = true, .ambient_occlusion = true};
  const Picture inlined = draw_fresh(context.api(), model(), {options, gl::Method::inlined});
  CHECK(inlined.coverage() > 1000);
  CHECK(draw_fresh(context.api(), model(), {options, gl::Method::pruned})
            .differences(inlined, 0.1f) <= 15);
}

/// State that would spoil a draw or an upload if the renderer did not put it aside.
class AwkwardHost {
 public:
  explicit AwkwardHost(const gl::Api& api) : api_(api) {
    using namespace gl::enums;
    program_.use();
    api.enable(cull_face);
    call_gl("glCullFace", front_and_back);
    if (api.version() >= 30) api.bind_vertex_array(generate(api.gen_vertex_arrays));
    api.bind_buffer(array_buffer, generate(api.gen_buffers));
    api.attribute_pointer(0, 3, unsigned_byte, true, 12, nullptr);
    api.bind_buffer(array_buffer, generate(api.gen_buffers));
    for (unsigned unit = 0; unit < units_; ++unit) {
      api.active_texture(texture0 + unit);
      api.bind_texture(texture_2d, generate(api.gen_textures));
      if (api.version() < 30) continue;
      unsigned sampler = 0;
      call_gl("glGenSamplers", 1, &sampler);
      api.bind_sampler(unit, sampler);
    }
    api.pixel_store(unpack_alignment, 8);
    if (api.since(21, 30)) {
      api.pixel_store(unpack_skip_pixels, 3);
      api.bind_buffer(pixel_unpack_buffer, generate(api.gen_buffers));
    }
    if (api.profile() != gl::Profile::es) {
      constexpr unsigned line = 0x1B01;
      api.polygon_mode(front_and_back, line);
      api.enable(clip_plane0 + 1);
    }
  }

  std::vector<int> state() const {
    using namespace gl::enums;
    std::vector<int> values;
    for (const unsigned name :
         {current_program, cull_face, array_buffer_binding, vertex_array_binding, active_texture,
          unpack_alignment, unpack_skip_pixels, unpack_row_length, unpack_image_height,
          pixel_unpack_buffer_binding}) {
      values.push_back(api_.integer(name));
    }
    for (const unsigned name : {attribute_enabled, attribute_size, attribute_type, attribute_stride,
                                attribute_normalized, attribute_buffer}) {
      api_.get_attribute(0, name, &values.emplace_back());
    }
    const unsigned host_unit = api_.bound(active_texture);
    for (unsigned unit = 0; unit < units_; ++unit) {
      api_.active_texture(texture0 + unit);
      for (const unsigned name : {texture_binding_2d, texture_binding_3d, sampler_binding}) {
        values.push_back(api_.integer(name));
      }
    }
    api_.active_texture(host_unit);
    if (api_.profile() != gl::Profile::es) {
      std::array<int, 2> modes{};
      api_.get_integers(polygon_mode, modes.data());
      values.insert(values.end(), {modes[0], modes[1], api_.is_enabled(clip_plane0 + 1)});
    }
    return values;
  }

 private:
  static unsigned generate(const detail::GlObject::Generate& function) {
    unsigned name = 0;
    function(1, &name);
    return name;
  }

  const gl::Api& api_;
  unsigned units_ = api_.bound(gl::enums::max_texture_image_units);
  gl::ShaderProgram program_{api_, "#version 100\nvoid main() { gl_Position = vec4(0.0); }",
                             "#version 100\nvoid main() {}"};
};

TEST_CASE("the renderer picks each context's dialect and leaves the host's state as it was") {
  const auto [kind, dialect] =
      GENERATE(table<ContextKind, Dialect>({{ContextKind::compatibility, Dialect::glsl110},
                                            {ContextKind::core, Dialect::glsl330},
                                            {ContextKind::es2, Dialect::es100},
                                            {ContextKind::es3, Dialect::es300}}));
  const gl::HeadlessContext context{kind};
  const gl::Api api = api_for(kind);
  const Picture expected = draw_fresh(context.api(), model(), {});
  CHECK(expected.coverage() > 1000);

  const AwkwardHost host{api};
  const std::vector<int> before = host.state();
  const gl::Method method = kind == ContextKind::es2 ? gl::Method::inlined : gl::Method::pruned;
  gl::Renderer renderer{api, {.method = method}};
  CHECK(renderer.dialect() == dialect);
  renderer.set_scene(model());
  CHECK(draw(context.api(), renderer).differences(expected, 0.05f, 1e-3f) <= 4);
  CHECK(host.state() == before);
}

}  // namespace renderer_test

// Beside the shapes' tests and not the shader's, so that the whole catalogue is compiled only once.

#include <sdfgl/gl/renderer.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"
#include "support/random_tree.hpp"

namespace dialects_test {

using namespace sdfgl;
using gl::ContextKind;
using support::Picture;

Picture draw(const Sdf& tree, const support::Camera& camera, ContextKind kind,
             const gl::RendererOptions& options) {
  const gl::HeadlessContext context{kind};
  gl::Renderer renderer{context.api(), options};
  renderer.set_scene(tree);
  const gl::Target target{context.api(), 96, 96};
  target.clear();
  renderer.draw(camera.view, camera.projection);
  return Picture{target};
}

void check_dialects(const Sdf& tree, const support::Camera& camera, gl::RendererOptions options) {
  const Picture expected = draw(tree, camera, ContextKind::compatibility, options);
  CHECK(expected.coverage() > 20);
  for (const auto& [kind, dialect] :
       {std::pair{ContextKind::core, Dialect::glsl330}, std::pair{ContextKind::es2, Dialect::es100},
        std::pair{ContextKind::es3, Dialect::es300}}) {
    if (options.method == gl::Method::pruned && dialect == Dialect::es100) continue;
    INFO(detail::syntax_of(dialect).name);
    options.shader.dialect = dialect;
    CHECK(draw(tree, camera, kind, options).differences(expected) <= 2);
  }
}

/// Every solid specimen, on shelves of up to four by four.
std::vector<Sdf> shelves() {
  std::vector<Sdf> all;
  int count = 0;
  for (const Specimen& specimen : specimens()) {
    if (specimen.node.dimension() == 2) continue;
    if (count % 16 == 0) all.emplace_back();
    const glm::vec3 place = 2.6f * (glm::vec3(count % 4, count / 4 % 4, 1.5f) - 1.5f);
    const Sdf trimmed = specimen.node & Sdf{Sphere{{0, 0, 0}, 1.3f}};
    all.back() = all.back() | Sdf{translate(trimmed, place)};
    ++count;
  }
  return all;
}

TEST_CASE("every dialect draws the whole catalogue alike") {
  for (const Sdf& shelf : shelves()) {
    INFO(outline_of(shelf));
    check_dialects(shelf, support::looking({3, 4, 15}), {.method = gl::Method::inlined});
  }
}

TEST_CASE("every dialect draws a random tree with cuts, shadows and occlusion alike") {
  const Sdf tree = random_tree(7, {.bounded = true}) | Sdf{Plane{{0, -1, 0}, {0, 1, 0}}};
  INFO(outline_of(tree));
  const PruneOptions coarse{.max_3d_texture_size = 8};  // Quick to build without optimisation.
  const ShaderOptions options{.clip_planes = {{0, 0, -1, 0.5f}},
                              .soft_shadows = true,
                              .ambient_occlusion = true,
                              .srgb = true};
  check_dialects(tree, support::looking({2, 2, 4}),
                 {options, GENERATE(gl::Method::inlined, gl::Method::pruned), coarse});
}

}  // namespace dialects_test

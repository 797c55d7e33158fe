#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

namespace shading_test {

using namespace sdfgl;
using Catch::Approx;
using support::Camera;
using support::looking;
using support::Picture;

Picture draw(const Sdf& tree, const Camera& camera, const ShaderOptions& options = {}) {
  const gl::HeadlessContext context;
  return support::ShaderHost{context.api(), assemble(tree, options)}.draw(camera, 129);
}

Sdf ball() { return Sphere{{0, 0, 0}, 1}; }
Sdf pedestal() { return ball() | Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}}; }

TEST_CASE("the pedestal is lit below its sphere") {
  for (const float radius : {1.0f, 0.5f}) {
    const Camera camera = looking({0, 1, 5});
    const Picture picture =
        draw(Sphere{{0, 0, 0}, radius} | Box{{0, -radius - 0.1f, 0}, {1.5f, 0.1f, 1.5f}}, camera);
    CHECK(picture.brightness(picture.index(camera, {0, -radius, 1})) > 1);
    CHECK_FALSE(picture.covered(picture.index(0, 128)));
  }
}

TEST_CASE("empty space draws nothing") {
  for (const Sdf& tree : std::vector<Sdf>{Sdf{}, ball() & Sphere{{3, 0, 0}, 1},
                                          ball() & Sphere{{1.8f, 1.8f, 0}, 1}}) {
    const Picture picture = draw(tree, looking({0, 0, 9}));
    CHECK(picture.colors == std::vector(picture.colors.size(), glm::vec4{0}));
  }
}

TEST_CASE("a drilled sphere can be seen through") {
  const Cylinder drill{{0, 0, 0}, 0.5f, 2};
  const Camera above{glm::lookAt(glm::vec3{0, 5, 0}, {0, 0, 0}, {0, 0, 1})};
  for (const Sdf& tree : std::vector<Sdf>{ball() - drill, SmoothSubtraction{ball(), drill, 0.2f}}) {
    const Picture picture = draw(tree, above);
    CHECK_FALSE(picture.covered(picture.center()));
    CHECK(picture.covered(picture.index(above, {0.75f, 0, 0})));
  }
}

TEST_CASE("Phong shading has the value of its formula") {
  const glm::vec3 paint{0.8f, 0.4f, 0.1f};
  ShaderOptions options{.lights = {{{0, 3, 4}, glm::vec3{0.5f}}, {{3, 0, 0}, {0, 0, 1}, true}},
                        .ambient = glm::vec3{0.1f},
                        .material = {.specular = glm::vec3{0.5f}, .shininess = 2}};
  // The centre pixel shows (0, 0, -4), facing the eye. Both lights are at cos = 0.8 from there.
  const float reflected = 0.5f * 0.9f;
  const glm::vec3 expected =
      0.1f * paint + glm::vec3{0.5f, 0.5f, 1.5f} * (0.8f * paint + reflected);
  const Camera stretched{glm::scale(looking({0, 0, 5}).view, {-2, 0.5f, 1})};
  Picture picture = draw(Paint{ball(), paint}, stretched, options);
  CHECK(glm::distance(picture.colors[picture.center()], glm::vec4{expected, 1}) < 2e-3f);

  options.srgb = true;
  picture = draw(Paint{ball(), paint}, stretched, options);
  CHECK(picture.colors[picture.center()].y ==
        Approx(1.055 * std::pow(expected.y, 1 / 2.4) - 0.055).margin(2e-3));
}

TEST_CASE("shadows darken only what the light cannot reach") {
  const Camera camera = looking({0, 3, 6}, {0, -1, 0});
  const glm::vec3 light{camera.view * glm::vec4{1, 1, 0, 0}};
  const Sdf scene = ball() | Plane{{0, -1, 0}, {0, 1, 0}};
  ShaderOptions options{.lights = {{light}}};
  const Picture plain = draw(scene, camera, options);
  options.soft_shadows = true;
  const Picture shadowed = draw(scene, camera, options);

  const std::size_t umbra = plain.index(camera, {-1.5f, -1, 0.3f});
  CHECK(plain.brightness(umbra) > 1.5f);
  CHECK(shadowed.brightness(umbra) == Approx(3 * 0.2 * 0.8).margin(1e-3));
  for (const glm::vec3 open : {glm::vec3{1.5f, -1, 1}, glm::vec3{0.5f, 0.7f, 0.5f}}) {
    const std::size_t i = plain.index(camera, open);
    CHECK(shadowed.brightness(i) == Approx(plain.brightness(i)).margin(1e-3));
  }
  int penumbra = 0;
  for (std::size_t i = 0; i < plain.colors.size(); ++i) {
    penumbra +=
        shadowed.brightness(i) > 0.6f && shadowed.brightness(i) < plain.brightness(i) - 0.1f;
  }
  CHECK(penumbra > 30);

  // What is clipped away casts no shadow.
  options.clip_planes = {{0, -1, 0, -0.95f}};
  CHECK(draw(scene, camera, options).brightness(umbra) == Approx(plain.brightness(umbra)));
}

TEST_CASE("ambient occlusion darkens a crease and not an open face") {
  const Sdf corner = Box{{0, -1, 0}, {2, 1, 2}} | Box{{0, 0, -1}, {2, 2, 1}};
  const Camera camera = looking({0, 3, 4});
  const Picture picture = draw(corner, camera, {.lights = {}, .ambient_occlusion = true});
  const float open = 3 * 0.2f * 0.8f;
  CHECK(picture.brightness(picture.index(camera, {0, 0, 1.5f})) == Approx(open).margin(2e-3));
  CHECK(picture.brightness(picture.index(camera, {0, 0, 0.03f})) < 0.8f * open);
}

TEST_CASE("the step view shows the cost of hits and misses") {
  const Camera camera = looking({0, 0.5f, 7});
  const Picture picture =
      draw(pedestal(), camera, {.bound_tests = false, .shading = Shading::steps});
  const std::size_t beside = picture.index(camera, {1.05f, 0, 0});
  CHECK(picture.brightness(picture.center()) > 0);
  CHECK(picture.brightness(beside) > picture.brightness(picture.center()));
  CHECK(picture.depths[beside] > 0.9999f);
  CHECK_FALSE(picture.covered(picture.index(0, 128)));
}

TEST_CASE("a user's shading function sees the hit, its own uniforms and the built-in shading") {
  ShaderOptions options{.shading = Shading::normals, .shading_function = R"(
    vec4 shade(sdf_hit hit, vec3 direction) {  // $ stays as it is
      return vec4(u_gain * hit.point.z, direction.z, hit.color.g, sdf_shade(hit, direction).b);
    })"};
  options.shading_params.add("u_gain", 3.0f);
  CHECK_THAT(assemble(ball(), options).fragment,
             Catch::Matchers::ContainsSubstring(options.shading_function));
  const Picture picture = draw(Paint{ball(), {0, 0.25f, 0}}, looking({0, 0, 5}), options);
  CHECK(glm::distance(picture.colors[picture.center()], {3, -1, 0.25f, 1}) < 5e-3f);
}

}  // namespace shading_test

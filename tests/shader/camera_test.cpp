#include <sdfgl/sdfgl.hpp>

#include "shader/ray_cast.hpp"
#include "support/catch.hpp"
#include "support/picture.hpp"

namespace camera_test {

using namespace sdfgl;
using ray_cast::Convex;
using support::Camera;
using support::looking;
using support::Picture;

/// One program, whose uniforms move a sphere about.
class SphereHost {
 public:
  explicit SphereHost(ShaderOptions options = {})
      : options_(with_normals(std::move(options))),
        host_(context_.api(), assemble(Sphere{{0, 0, 0}, 1}, options_)) {}

  Picture draw(const Camera& camera, glm::vec3 center = glm::vec3{0}, float radius = 1,
               int side = 129) {
    host_.program().set(params(Sphere{center, radius}, options_));
    return host_.draw(camera, side);
  }

  void check(const char* name, const Camera& camera, glm::vec3 center = glm::vec3{0},
             float radius = 1, int wrong_pixels = 2, ray_cast::DepthRange range = {}) {
    INFO(name);
    center +=
        radius * glm::vec3{0.013f, 0.007f, 0};  // Or each borderline pixel would come in eights.
    const Convex solid{center, radius, {options_.clip_planes.begin(), options_.clip_planes.end()}};
    const auto wrong = ray_cast::compare(draw(camera, center, radius), camera, {solid}, range);
    CHECK(wrong.covered > 800);
    CHECK(wrong.coverage <= wrong_pixels);
    CHECK(wrong.depth <= wrong_pixels - 2);
    CHECK(wrong.normal <= wrong_pixels);
  }

 private:
  static ShaderOptions with_normals(ShaderOptions options) {
    options.shading = Shading::normals;
    return options;
  }

  gl::HeadlessContext context_;
  ShaderOptions options_;
  support::ShaderHost host_;
};

const glm::mat4 oblique_view = looking({3, 2, 3.5f}).view;
const glm::mat4 orthographic = glm::ortho(-2.0f, 2.0f, -2.0f, 2.0f, 1.0f, 100.0f);

glm::mat4 perspective(float front, float back) { return glm::perspective(0.7f, 1.0f, front, back); }

TEST_CASE("window depth has its known values") {
  SphereHost host;
  Picture picture = host.draw({}, {0, 0, -5});
  CHECK(picture.depths[picture.center()] == Catch::Approx(0.757576).margin(2e-5));

  // Pixel 87 of 100 has its centre at ndc 0.75, which this lens points at (3, 0, -4).
  const float shift = 0.01f;
  picture =
      host.draw({glm::mat4{1}, glm::frustum(-1.0f, 1.0f, -1 - shift, 1 - shift, 1.0f, 100.0f)},
                {3, 0, -4}, 1, 100);
  CHECK(picture.depths[picture.index(87, 50)] == Catch::Approx(0.694444).margin(2e-5));

  picture = host.draw({glm::mat4{1}, orthographic}, {0, 0, -5});
  CHECK(picture.depths[picture.center()] == Catch::Approx(0.030303).margin(2e-5));
  CHECK(picture.coverage() == Catch::Approx(3.14159 * 32.25 * 32.25).margin(15));
  CHECK(host.draw({glm::mat4{1}, orthographic}, {0, 0, -90}).coverage() == picture.coverage());
}

TEST_CASE("scaling the scene and the camera together changes nothing") {
  SphereHost host;
  const auto draw = [&](float s) {
    return host.draw({looking(s * glm::vec3{3, 2, 3.5f}).view, perspective(s, 100 * s)},
                     s * glm::vec3{0.2f, 0, 0.1f}, s);
  };
  const Picture expected = draw(1);
  CHECK(expected.coverage() > 3000);
  for (const float s : {1e-3f, 1e3f, 1e5f}) CHECK(draw(s).differences(expected) <= 2);
}

TEST_CASE("every camera matches a ray cast with default options") {
  SphereHost host{{.camera_uniforms = GENERATE(false, true)}};
  const glm::vec3 zero{0};
  host.check("perspective", {oblique_view});
  host.check("orthographic after perspective", {oblique_view, orthographic});
  host.check("off axis", {oblique_view, glm::frustum(-0.2f, 0.6f, -0.5f, 0.1f, 1.0f, 20.0f)});
  host.check("wide", {looking({0, 0, 1.2f}).view, glm::perspective(2.8f, 1.0f, 0.01f, 9.0f)});
  host.check("infinite", {oblique_view, glm::infinitePerspective(0.7f, 1.0f, 0.1f)});
  host.check("deep", {oblique_view, perspective(1e-3f, 1e5f)});
  host.check("the far plane cuts", {oblique_view, perspective(1, 4.5f)});
  host.check("the near plane cuts", {oblique_view, perspective(4.4f, 100)});
  host.check("the eye is inside", {looking({0.1f, 0.2f, 0.3f}).view, perspective(0.1f, 100)});
  host.check("telephoto",
             {looking({6e3f, 0, 8e3f}).view, glm::perspective(4e-4f, 1.0f, 5e3f, 2e4f)});
  host.check("telephoto, near 1",
             {looking({0, 0, 1e4f}).view, glm::perspective(4e-4f, 1.0f, 1.0f, 1e5f)});
  host.check("behind an orthographic eye", {looking({0, 0, -3}, {0, 0, -4}).view,
                                            glm::ortho(-2.0f, 2.0f, -2.0f, 2.0f, -9.0f, 1.0f)});
  host.check("deep orthographic",
             {oblique_view, glm::ortho(-2.0f, 2.0f, -2.0f, 2.0f, -1e6f, 1e6f)});
  host.check("one matrix", {glm::mat4{1}, perspective(1, 100) * oblique_view});
  host.check("one orthographic matrix", {glm::mat4{1}, orthographic * looking({1, 2, -5}).view});
  host.check("stretched and mirrored", {glm::scale(oblique_view, {-1.5f, 0.7f, 1})});

  const glm::mat4 left_handed = glm::lookAtLH({3, 2, 3.5f}, zero, {0, 1, 0});
  host.check("left-handed", {left_handed, glm::perspectiveLH(0.7f, 1.0f, 1.0f, 100.0f)});
  host.check("left-handed orthographic",
             {left_handed, glm::orthoLH(-2.0f, 2.0f, -2.0f, 2.0f, 1.0f, 100.0f)});
  host.check("upside down", {oblique_view, glm::ortho(-2.0f, 2.0f, 2.0f, -2.0f, 1.0f, 100.0f)});

  host.check("reversed", {oblique_view, perspective(100, 1)}, zero, 1, 2, {1, -1});
  host.check("reversed orthographic",
             {oblique_view, glm::ortho(-2.0f, 2.0f, -2.0f, 2.0f, 100.0f, 1.0f)}, zero, 1, 2,
             {1, -1});

  for (const float s : {1e-3f, 1e5f}) {
    host.check("scaled", {looking({0, 0, 5 * s}).view, perspective(s, 100 * s)}, zero, s);
    host.check("scaled orthographic",
               {looking({0, 0, 5 * s}).view, glm::scale(orthographic, glm::vec3{1 / s})}, zero, s);
  }
  for (const glm::vec3 away : {glm::vec3{1e4f, 0, 0}, glm::vec3{6e3f, -5e3f, 6e3f}}) {
    host.check("distant geometry",
               {looking(away + glm::vec3{3, 2, 3.5f}, away).view, perspective(0.01f, 100)}, away, 1,
               10);
  }
}

TEST_CASE("zero-to-one and reversed depth match a ray cast") {
  const bool reversed = GENERATE(false, true);
  SphereHost host{{.depth = reversed ? Depth::reversed : Depth::zero_to_one}};
  const auto check = [&](const char* name, const glm::mat4& projection) {
    host.check(name, {oblique_view, projection}, glm::vec3{0}, 1, 2, {reversed ? 1.0 : 0.0, 0});
  };
  for (const float closest : {1.0f, 4.4f}) {
    const float front = reversed ? 100 : closest, back = reversed ? closest : 100;
    check("perspective", glm::perspectiveRH_ZO(0.7f, 1.0f, front, back));
    check("orthographic", glm::orthoRH_ZO(-2.0f, 2.0f, -2.0f, 2.0f, front, back));
  }
  glm::mat4 infinite = perspective(1, 100);
  infinite[2].z = reversed ? 0.0f : -1.0f;
  infinite[3].z = reversed ? 0.1f : -0.1f;
  check("infinite", infinite);
}

TEST_CASE("clip planes leave capped cuts") {
  SphereHost host{{.clip_planes = {{-2, 0, 0, 0.5f}, {0, -1, -1, 0.6f}, {0, 1, 0, 0.7f}}}};
  host.check("perspective", {oblique_view});
  host.check("orthographic", {oblique_view, orthographic});
  host.check("from behind", looking({-3, -2, -3.5f}));
  host.check("along a plane", {looking({0, 0, 5}).view, orthographic});
  host.check("with the near plane", {oblique_view, perspective(4.7f, 100)});
}

TEST_CASE("depth follows the host's depth range") {
  SphereHost host;
  support::call_gl("glDepthRange", 0.25, 0.75);
  const Picture picture = host.draw({}, {0, 0, -5});
  CHECK(picture.depths[picture.center()] == Catch::Approx(0.25 + 0.5 * 0.757576).margin(2e-5));
}

TEST_CASE("a fixed hit tolerance is a uniform, in model units") {
  const Camera camera{looking({0, 0, 5}).view, orthographic};
  const ShaderOptions tight{.hit_tolerance = 1e-4f}, loose{.hit_tolerance = 0.1f};
  const Sphere ball{{0, 0, 0}, 1};
  CHECK(signature(ball, tight) == signature(ball, loose));
  CHECK(std::get<float>(params(ball, loose).at("u_hit_tolerance")) == 0.1f);
  SphereHost{tight}.check("tight", camera);
}

TEST_CASE("grazing rays and the horizon match a ray cast") {
  const gl::HeadlessContext context;
  const auto compare = [&](const Sdf& tree, const Camera& camera,
                           const std::vector<Convex>& solids) {
    support::ShaderHost host{context.api(), assemble(tree, {.shading = Shading::normals})};
    const auto wrong = ray_cast::compare(host.draw(camera, 128), camera, solids);
    CHECK(wrong.covered > 3000);
    CHECK(wrong.depth <= 2);
    return wrong.coverage;
  };
  const Camera grazing{looking({0, 0.13f, 6}, {0, 0.1f, 0}).view, perspective(0.01f, 100)};
  CHECK(compare(Box{{0, 0, 0}, {5, 0.1f, 5}}, grazing, {Convex::box({0, 0, 0}, {5, 0.1, 5})}) <=
        16);

  const Plane ground{{0, -1, 0}, {0, 1, 0}};
  const Convex below{.planes = {{0, -1, 0, -1}}};
  const Camera level{looking({0, 0.5f, 6}).view, glm::infinitePerspective(0.7f, 1.0f, 0.1f)};
  CHECK(compare(ground, level, {below}) == 0);
  CHECK(compare(Sphere{{0, 0, 0}, 1} | ground, level, {below, {{0, 0, 0}, 1}}) <= 4);
}

}  // namespace camera_test

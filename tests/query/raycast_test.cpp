#include <sdfgl/sdfgl.hpp>

#include "query/fixtures.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace query_test {

/// NaN for a miss, which fails any comparison.
float reach(const Sdf& tree, glm::vec3 origin, glm::vec3 direction) {
  const auto hit = Evaluator{tree}.raycast(origin, direction);
  return hit ? hit->distance : std::nanf("");
}

bool misses(const Sdf& tree, glm::vec3 origin, glm::vec3 direction) {
  return !Evaluator{tree}.raycast(origin, direction);
}

Approx close_to(double value) { return Approx(value).epsilon(2e-6); }

struct SteepBall : Primitive<SteepBall> {
  static constexpr std::string_view name = "steep_ball";
  static constexpr auto fields = field_list();
  static constexpr float lipschitz = 2;
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return 2 * (length(p) - 1);
  }
};

struct Cautious : Primitive<Cautious> {
  static constexpr std::string_view name = "cautious";
  static constexpr auto fields = field_list();
  static constexpr float lipschitz = 1e4f;
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return length(p) - 1;
  }
  [[nodiscard]] static Extent extent(float level) { return Extent::ball({0, 0, 0}, 1 + level); }
};

TEST_CASE("a hit has its distance, point, normal and tag") {
  const Evaluator scene{Tag{ball, 7} | Box{{4, 0, 0}, {1, 1, 1}}};
  const Hit hit = scene.raycast({0.6f, 0, 5}, {0, 0, -3}).value();
  CHECK(hit.distance == close_to(4.2));
  CHECK(glm::distance(hit.point, {0.6f, 0, 0.8f}) < 1e-6f);
  CHECK(glm::distance(hit.normal, {0.6f, 0, 0.8f}) < 1e-6f);
  CHECK(hit.tag == 7);
  CHECK(!hit.from_inside);
  CHECK(scene.raycast({4, 5, 0}, {0, -1, 0}).value().tag == no_tag);
  CHECK(!scene.raycast({0, 0, 5}, {0, 0, 1}));
  CHECK(!scene.raycast({0, 0, 5}, {0, 0, -1}, 3.99f));
  CHECK(scene.raycast({0, 0, 5}, {0, 0, -1}, 4.01f));
  CHECK(!Evaluator{}.raycast({0, 0, 5}, {0, 0, -1}));
}

TEST_CASE("rays respect a declared Lipschitz bound") {
  CHECK(reach(SteepBall{}, {0, 0, 5}, {0, 0, -1}) == close_to(4));
  // A loose bound elsewhere makes steps short, which must not pass for being close.
  CHECK(reach(ball | translate(Cautious{}, {9, 0, 0}), {0.6f, 0, 5}, {0, 0, -1}) == close_to(4.2));
}

TEST_CASE("rays do not depend on scale") {
  const float s = GENERATE(1e-6f, 1e-3f, 1.0f, 1e3f, 1e5f, 1e9f);
  const Sphere scaled{{0, 0, 0}, s};
  CHECK(reach(scaled, s * glm::vec3{0.6f, 0, 5}, {0, 0, -s}) / s == close_to(4.2));
  CHECK(misses(scaled, s * glm::vec3{1.0001f, 0, 5}, {0, 0, -1}));
  CHECK(!misses(scaled, s * glm::vec3{0.9999f, 0, 5}, {0, 0, -1}));
  CHECK(reach(ground, {0, s, 0}, {4, -3, 0}) / s == close_to(5.0 / 3));
  CHECK(reach(ball, {0, 0, 2 + s}, {0, 0, -1}) == close_to(1.0 + double{s}));
}

TEST_CASE("grazing rays hit where they cross, and only there") {
  for (const float slope : {1e-1f, 1e-2f, 1e-3f, 1e-4f, 1e-6f}) {
    CAPTURE(slope);
    const double expected = std::hypot(1.0, 1 / double{slope});
    CHECK(reach(ground, {0, 1, 0}, {1, -slope, 0}) == close_to(expected));
    CHECK(reach(ground | ball, {3, 1, 0}, {1, -slope, 0}) == close_to(expected));
    CHECK(misses(ground, {0, 1, 0}, {1, slope, 0}));
  }
  CHECK(misses(ground, {0, 1, 0}, {1, 0, 0}));
  CHECK(misses(ground | ball, {-5, 1e-3f, 2}, {1, 0, 0}));

  const Box slab{{0, -1, 0}, {10, 1, 10}};
  const Box wall{{9, 0, 0}, {0.005f, 1, 1}};
  CHECK(reach(slab, {-9, 0.01f, 0}, {1, -1e-3f, 0}) == Approx(10).epsilon(1e-4));
  CHECK(misses(slab, {-20, 1e-4f, 0}, {1, 0, 0}));
  CHECK(reach(slab | wall, {-20, 1e-4f, 0}, {1, 0, 0}) == close_to(28.995));
  CHECK(reach(ground | wall, {-2000, 1e-4f, 0}, {1, 0, 0}) == close_to(2008.995));
}

TEST_CASE("a sheet with no inside stops a ray") {
  CHECK(reach(Box{{0, 0, 0}, {1, 0, 1}}, {-2, 1.5f, 0}, {4, -3, 0}) == close_to(2.5));
  for (const glm::vec3& target : points_in({{-1, 1, -1}, {1, 1, 1}}, 20)) {
    const glm::vec3 origin{0.3f, 4, -2};
    CHECK(reach(Box{{0, 1, 0}, {1, 0, 1}}, origin, target - origin) ==
          close_to(glm::distance(origin, target)));
  }
}

TEST_CASE("a ray that starts inside finds its way out") {
  const Hit hit = Evaluator{ball}.raycast({0.6f, 0, 0}, {0, 0, 1}).value();
  CHECK(hit.distance == close_to(0.8));
  CHECK(hit.from_inside);
  CHECK(glm::distance(hit.normal, {0.6f, 0, 0.8f}) < 1e-6f);
  CHECK(reach(ball, {0, 0, 1}, {0, 0, -1}) == 0);
  CHECK(misses(ground, {0, -1, 0}, {1, -1, 0}));
}

TEST_CASE("a ray that starts on the surface hits it at once, or goes on") {
  const Evaluator scene{Box{{0, 0, 0}, {1, 1, 1}} - Box{{0, 1, 0}, {0.5f, 0.5f, 0.5f}}};
  const Hit inward = scene.raycast({1, 0, 0}, {-1, 0.1f, 0}).value();
  CHECK(inward.distance == 0);
  CHECK(inward.normal == glm::vec3{1, 0, 0});
  const auto outward = scene.raycast({1, 0, 0}, {1, 0, 0});
  CHECK((!outward || (outward->distance == 0 && outward->normal == glm::vec3{1, 0, 0})));
  CHECK(!scene.raycast({1.0001f, 0, 0}, {1, 0, 0}));
  CHECK(scene.raycast({-0.4999f, 0.75f, 0}, {1, 0, 0}).value().distance == Approx(0.9999));
  CHECK(scene.raycast({0.9999f, 0, 0}, {-1, 0, 0}).value().distance == Approx(1.9999));
}

TEST_CASE("a ray ends at its greatest distance, from either side") {
  const Evaluator scene{GENERATE(Sdf{ball}, Sdf{ball - Sphere{{9, 0, 0}, 1}})};
  CHECK(!scene.raycast({0, 0, 0}, {0, 0, 1}, 0.9999f));
  CHECK(scene.raycast({0, 0, 0}, {0, 0, 1}, 1.0001f).value().distance == close_to(1));
  CHECK(!scene.raycast({0, 0, 3}, {0, 0, -1}, 1.9999f));
  CHECK(scene.raycast({0, 0, 3}, {0, 0, -1}, 2.0001f).value().distance == close_to(2));
  CHECK(!scene.raycast({0, 0, 3}, {0, 0, -1}, 0));
  CHECK(!scene.raycast({0, 0, 0}, {0, 0, -1}, 0));
}

TEST_CASE("rays meet shapes of no size") {
  CHECK(reach(Sphere{{1, 2, 3}, 0}, {1, 2, 9}, {0, 0, -1}) == close_to(6));
  CHECK(misses(Sphere{{1, 2, 3}, 0}, {1.001f, 2, 9}, {0, 0, -1}));
  CHECK(reach(Box{{0, 0, 0}, {1, 0, 0}}, {0.5f, 3, 4}, {0, -3, -4}) == close_to(5));
  CHECK(reach(Box{{0, 0, 0}, {1, 0, 1}}, {-3, 0, 0}, {1, 0, 0}) == close_to(2));
  const Hit skin = Evaluator{Shell{ball, 0}}.raycast({0.6f, 0, 0}, {0, 0, 1}).value();
  CHECK(skin.distance == close_to(0.8));
  CHECK(!skin.from_inside);
  CHECK(glm::distance(skin.normal, {-0.6f, 0, -0.8f}) < 1e-4f);
}

TEST_CASE("rays in unbounded trees") {
  const Plane below{{0, -1, 0}, {0, 1, 0}};
  const Sdf pit = ground - Box{{0, -1, 0}, {1, 1, 1}};
  CHECK(reach(pit, {0, 1e4f, 0}, {0, -1, 0}) == close_to(10002));
  CHECK(reach(pit, {-1e3f, -1, 0}, {1, 0, 0}) == close_to(999));
  CHECK(reach(pit, {5, -1e3f, 0}, {0, 1, 0}) == close_to(1000));
  CHECK(misses(pit, {5, -1, 0}, {1, 0, 0}));
  CHECK(reach(ground - below, {0, -9, 0}, {3, 4, 0}) == close_to(10));
  CHECK(misses(ground - ground, {0, 5, 0}, {1, -1, 0}));
  CHECK(misses(ground - ground, {0, 0, 0}, {1, 0, 0}));
  CHECK(misses(ground & Plane{{0, 0, 0}, {0, -1, 0}}, {0.3f, 5, 0}, {1, -2, 0.5f}));
  CHECK(reach(Circle{{0, 0}, 1}, {-4, 0, 100}, {3, 0, 4}) == close_to(5));
}

TEST_CASE("rays leave fields that understate their distance") {
  const Sdf disc = scale(ball, {100, 0.1f, 100});
  CHECK(reach(disc, {0, 0, 0}, {1, 0, 0}) == Approx(100));
  CHECK(reach(disc, {0, 0, 0}, {0, 1, 0}) == Approx(0.1));
  CHECK(reach(Cautious{}, {0.6f, 0, 0}, {0, 0, 1}) == close_to(0.8));
  CHECK(reach(SteepBall{}, {0.6f, 0, 0}, {0, 0, 1}) == close_to(0.8));
}

TEST_CASE("rays agree with a fine search in double, one at a time or many") {
  const Sdf tree = bench::blobs(40);
  const Evaluator scene{tree};
  const std::vector<Ray> rays = rays_inward(150);
  std::vector<std::optional<Hit>> hits(rays.size());
  scene.raycast(rays, hits);

  int count = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    double t = 0;
    for (double d = 1; d > 1e-9 && t < 6; t += d) {
      d = tree.eval(glm::dvec3{rays[i].origin} + t * glm::dvec3{rays[i].direction});
    }
    const auto alone = scene.raycast(rays[i]);
    REQUIRE(hits[i].has_value() == (t < 6));
    REQUIRE(alone.has_value() == (t < 6));
    if (alone) {
      ++count;
      CHECK(alone->distance == Approx(t).margin(2e-5));
      CHECK(glm::distance(alone->normal, glm::normalize(scene.gradient(alone->point))) < 1e-3f);
      CHECK(hits[i].value().distance == alone->distance);
    }
  }
  CHECK(count > 30);
}

TEST_CASE("a pruned ray sees tags, the ground, and a cluster on a huge floor") {
  Sdf row = Box{{0, -1, 0}, {1e4f, 0.5f, 1e4f}};
  for (int i = 0; i < 100; ++i) {
    row = row | Tag{Sphere{{i, 0, 0}, 0.25f}, i};
  }
  const Evaluator scene{GENERATE(false, true) ? row | translate(ground, {0, -1, 0}) : row};
  for (int i = 0; i < 100; i += 9) {
    const Hit hit = scene.raycast({i, 500, 0}, {0, -1, 0}).value();
    CHECK(hit.distance == close_to(499.75));
    CHECK(hit.tag == i);
    CHECK(scene.raycast({i, 0, 0}, {1, 0, 0}).value().distance == Approx(0.25).margin(2e-5));
  }
  CHECK(scene.raycast({300, 2.5f, 0}, {4, -3, 0}).value().distance == Approx(5).margin(1e-4));
  CHECK(!scene.raycast({-50, 0.2501f, 0}, {1, 0, 0}));
}

TEST_CASE("bad rays") {
  const Evaluator scene{ground | ball};
  const float nan = std::nanf("");
  CHECK_THROWS_WITH(scene.raycast({0, 2, 0}, {0, 0, 0}), ContainsSubstring("direction"));
  std::vector<std::optional<Hit>> hits(2);
  CHECK_THROWS_WITH(scene.raycast(rays_inward(3), hits), ContainsSubstring("length 3"));
  CHECK(!scene.raycast({nan, 2, 0}, {0, -1, 0}));
  CHECK(!scene.raycast({0, infinity, 0}, {0, -1, 0}));
  CHECK(!scene.raycast({0, 2, 0}, {nan, -1, 0}));
  CHECK(!scene.raycast({0, 2, 0}, {0, -1, 0}, -1));
  CHECK(scene.raycast({0, 2, 0}, {0, -1e-40f, 0}).value().distance == close_to(1));
}

TEST_CASE("pixel_ray runs from the near plane to the far plane") {
  const glm::vec2 size{200, 100};
  const glm::mat4 view = glm::lookAt(glm::vec3{0, 0, 5}, glm::vec3{0}, glm::vec3{0, 1, 0});
  const float fov = glm::radians(90.0f);

  const Ray corner = pixel_ray({0, 0}, size, view, glm::perspective(fov, 2.0f, 1.0f, 100.0f));
  CHECK(glm::distance(corner.origin, {-2, 1, 4}) < 1e-5f);
  CHECK(glm::distance(corner.direction, glm::normalize(glm::vec3{-2, 1, -1})) < 1e-6f);
  CHECK(corner.max_distance == Approx(99 * std::sqrt(6.0)).epsilon(1e-4));

  const Ray flat = pixel_ray({150, 75}, size, view, glm::ortho(-2.f, 2.f, -1.f, 1.f, 1.f, 9.f));
  CHECK(glm::distance(flat.origin, {1, -0.5f, 4}) < 1e-6f);
  CHECK(glm::distance(flat.direction, {0, 0, -1}) < 1e-6f);

  const Ray endless = pixel_ray({100, 50}, size, view, glm::infinitePerspective(fov, 2.0f, 1.0f));
  CHECK(endless.max_distance > 1e6f);
  CHECK(Evaluator{ball}.raycast(endless).value().distance == close_to(3));

  CHECK_THROWS_WITH(pixel_ray({0, 0}, {0, 100}, view, view), ContainsSubstring("0 by 100"));
  CHECK_THROWS_WITH(pixel_ray({0, 0}, size, view, glm::mat4{0}), ContainsSubstring("invertible"));
}

}  // namespace query_test

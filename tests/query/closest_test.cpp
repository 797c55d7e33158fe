#include <sdfgl/sdfgl.hpp>

#include "query/fixtures.hpp"

namespace query_test {

TEST_CASE("the closest point of an exact field") {
  const float s = GENERATE(1e-4f, 1.0f, 1e4f);
  const Evaluator box{Box{{0, 0, 0}, s * glm::vec3{1, 2, 3}}};
  const auto error = [&](glm::vec3 p, glm::vec3 expected) {
    return glm::distance(box.closest_point(s * p).value() / s, expected);
  };
  CHECK(error({5, 1, 1}, {1, 1, 1}) < 1e-5f);
  CHECK(error({5, -5, 5}, {1, -2, 3}) < 1e-5f);
  CHECK(error({0.1f, 1.8f, 0}, {0.1f, 2, 0}) < 1e-5f);
  CHECK(error({1, 0, 0}, {1, 0, 0}) == 0);

  const Evaluator sphere{Sphere{{0, 0, 0}, s}};
  CHECK(glm::length(sphere.closest_point({0, 0, 0}).value()) == Approx(s));
}

TEST_CASE("the closest point of a field that only bounds its distance") {
  const glm::vec3 p{2, 2, 0};
  double least = 1e9;
  for (int i = 0; i < 2000; ++i) {
    const double angle = i * 1e-3;
    least = std::min(least, std::hypot(3 * std::cos(angle) - 2, std::sin(angle) - 2));
  }
  const Sdf egg = scale(ball, {3, 1, 1});
  const glm::vec3 found = Evaluator{egg}.closest_point(p).value();
  CHECK(std::abs(egg.eval(found)) < 1e-5f);
  CHECK(glm::distance(found, p) == Approx(least).epsilon(1e-4));

  const Sdf blobs = bench::blobs(30);
  const Evaluator evaluator{blobs};
  for (const glm::vec3& q : points_in(cube(1.5f), 40)) {
    CAPTURE(q.x, q.y, q.z);
    CHECK(std::abs(blobs.eval(evaluator.closest_point(q).value())) < 1e-4f);
  }
}

/// NaN if there is no closest point.
float miss_by(const Sdf& tree, glm::vec3 p, glm::vec3 expected) {
  return glm::distance(Evaluator{tree}.closest_point(p).value_or(glm::vec3{std::nanf("")}),
                       expected);
}

TEST_CASE("the closest point on shapes of no size") {
  CHECK(miss_by(Sphere{{1, 2, 3}, 0}, {5, 5, 5}, {1, 2, 3}) < 1e-5f);
  CHECK(miss_by(Sphere{{1, 2, 3}, 0}, {1, 2, 3}, {1, 2, 3}) == 0);
  CHECK(miss_by(Sphere{{1, 2, 3}, 0} - ball, {5, 5, 5}, {1, 2, 3}) < 1e-4f);
  CHECK(miss_by(Box{{0, 0, 0}, {1, 0, 0}}, {0.5f, 3, 4}, {0.5f, 0, 0}) < 1e-5f);
  CHECK(miss_by(Shell{ball, 0}, {0.3f, 0, 0.4f}, {0.6f, 0, 0.8f}) < 1e-5f);
  CHECK(miss_by(scale(Box{{0, 0, 0}, {1, 0, 1}}, {5, 1, 1}), {9, 1, 3}, {5, 0, 1}) < 1e-3f);
}

TEST_CASE("the closest point of unbounded trees and profiles") {
  const Sdf pit = ground - Box{{0, -1, 0}, {1, 1, 1}};
  CHECK(miss_by(ground, {7, -3, 2}, {7, 0, 2}) < 1e-5f);
  CHECK(miss_by(pit, {0.5f, 3, 0.2f}, {1, 0, 0.2f}) < 1e-4f);
  CHECK(miss_by(pit, {1e3f, 3, 0}, {1e3f, 0, 0}) < 1e-3f);
  CHECK(miss_by(pit, {2, -3, 2}, {1, -2, 1}) < 1e-4f);
  CHECK(miss_by(ground & Plane{{0, 0, 0}, {1, 0, 0}}, {3, 4, 5}, {0, 0, 5}) < 1e-4f);
  CHECK(miss_by(ground | Plane{{0, 0, 0}, {1, 0, 0}}, {-3, -4, 5}, {0, 0, 5}) < 1e-4f);
  CHECK(!Evaluator{ground - ground}.closest_point({1, 2, 3}));

  const Sdf notched = RoundedRectangle{{0, 0}, {2, 2}, 0} - RoundedRectangle{{0, 1}, {1, 1}, 0};
  CHECK(miss_by(notched, {0.5f, 3, 7}, {1, 2, 7}) < 1e-4f);
  CHECK(miss_by(notched, {0.1f, 0.5f, 0}, {0.1f, 0, 0}) < 1e-4f);
}

TEST_CASE("the closest corner does not depend on scale or distance") {
  const float s = GENERATE(1e-4f, 1.0f, 1e4f);
  const Sdf cross = Box{{0, 0, 0}, s * glm::vec3{1, 5, 5}} & Box{{0, 0, 0}, s * glm::vec3{5, 2, 3}};
  for (const float far_off : {4.0f, 100.0f, 1e4f}) {
    CAPTURE(s, far_off);
    CHECK(miss_by(cross, s * far_off * glm::vec3{1, -2, 1.5f}, s * glm::vec3{1, -2, 3}) / s <
          1e-4f + 1e-6f * far_off);
  }
}

TEST_CASE("no ray finds a nearer surface than the closest point") {
  const Sdf tree = GENERATE(
      Sdf{bench::blobs(30)}, Sdf{Twist{Box{{0, 0, 0}, {1, 1, 0.2f}}, 2}},
      Sdf{ball & Gyroid{{0, 0, 0}, 0.7f, 0.05f}},
      Sdf{SmoothSubtraction{
          ball, Repeat{Sphere{{-1, -1, -1}, 0.3f}, glm::vec3{0.5f}, glm::ivec3{5}}, 0.1f}});
  const Evaluator evaluator{tree};
  bench::Random random{9};
  for (const glm::vec3& p : points_in(cube(1.5f), 5)) {
    CAPTURE(tree.kind(), p.x, p.y, p.z);
    const glm::vec3 found = evaluator.closest_point(p).value();
    CHECK(std::abs(tree.eval(found)) < 1e-4f);
    const float least = glm::distance(found, p) - 1e-4f;
    int nearer = 0;
    for (int i = 0; i < 200; ++i) {
      const glm::vec3 way = random.direction();
      nearer += evaluator.raycast(p, i % 2 == 0 ? way : found - p + 0.2f * least * way, least)
                    .has_value();
    }
    CHECK(nearer == 0);
  }
}

TEST_CASE("there is no closest point without a surface or a point") {
  CHECK(!Evaluator{}.closest_point({1, 2, 3}));
  CHECK(!Evaluator{ball & Sphere{{5, 0, 0}, 1}}.closest_point({1, 2, 3}));
  CHECK(!Evaluator{ball}.closest_point({std::nanf(""), 0, 0}));
}

}  // namespace query_test

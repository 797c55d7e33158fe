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
  for (const glm::vec3& q : points_in(cube(1.5f), 200)) {
    CAPTURE(q.x, q.y, q.z);
    CHECK(std::abs(blobs.eval(evaluator.closest_point(q).value())) < 1e-4f);
  }
}

TEST_CASE("there is no closest point without a surface or a point") {
  CHECK(!Evaluator{}.closest_point({1, 2, 3}));
  CHECK(!Evaluator{ball & Sphere{{5, 0, 0}, 1}}.closest_point({1, 2, 3}));
  CHECK(!Evaluator{ball}.closest_point({std::nanf(""), 0, 0}));
}

}  // namespace query_test

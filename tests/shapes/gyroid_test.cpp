#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/references.hpp"

#include <glm/trigonometric.hpp>

namespace gyroid_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using Catch::Approx;

/// How far it is from `p`, in the wall, to the outside along `way`; at most 5.
double way_out(const Gyroid& gyroid, glm::dvec3 p, glm::dvec3 way) {
  double t = 0;
  for (int i = 0; i < 200 && t < 5; ++i) {
    const double depth = -gyroid.eval(p + t * way);
    t += depth;
    if (depth < 1e-7) break;
  }
  return t;
}

TEST_CASE("a gyroid's wall is its thickness across where it is thinnest", "[gyroid]") {
  Random random{1};
  for (const float thickness : {0.1f, 1.0f, 2.0f, 3.0f, 4.2f}) {
    const Gyroid gyroid{{0, 0, 0}, 10, thickness};
    const auto across = [&](glm::dvec3 p, glm::dvec3 way) {
      return way_out(gyroid, p, way) + way_out(gyroid, p, -way);
    };
    CAPTURE(thickness);
    CHECK(across({0, 0, 0}, glm::normalize(glm::dvec3{1})) == Approx(thickness).margin(1e-5));
    for (int i = 0; i < 40; ++i) {
      // Where sin x cos y + sin y cos z + sin z cos x is zero, for these x and y if there is a z.
      const double x = random.uniform(-3, 3), y = random.uniform(-3, 3);
      const double sine = -std::sin(x) * std::cos(y) / std::hypot(std::sin(y), std::cos(x));
      const double z =
          std::asin(std::clamp(sine, -1.0, 1.0)) - std::atan2(std::sin(y), std::cos(x));
      const glm::dvec3 p = std::abs(sine) < 1 ? glm::dvec3{x, y, z} : glm::dvec3{0};
      const glm::dvec3 normal = glm::cos(p) * glm::cos(glm::dvec3{p.y, p.z, p.x}) -
                                glm::sin(p) * glm::sin(glm::dvec3{p.z, p.x, p.y});
      CHECK(across(p * (5 / references::pi), glm::normalize(normal)) > thickness - 1e-5);
    }
  }
}

TEST_CASE("a gyroid's value is the distance along its diagonal, and sound", "[gyroid]") {
  const Gyroid thin{{0, 0, 0}, 10, 1};
  for (const float t : {0.0f, 0.3f, 0.7f, 1.0f}) {
    CHECK(thin.eval(glm::vec3{t / std::sqrt(3.0f)}) == Approx(t - 0.5).margin(1e-4));
  }
  CHECK(Gyroid{{0, 0, 0}, 10, 4.3f}.eval(glm::vec3{1.25f}) > 0);
  CHECK(Gyroid{{0, 0, 0}, 10, 4.4f}.eval(glm::vec3{1.25f}) < 0);
  for (const float side : {2.0f, 20.0f}) {
    const CheckOptions options{.region = Bounds::around({1, 1, 1}, glm::vec3{side}), .points = 300};
    CHECK(check_cpu(Gyroid{{0, 0, 0}, 10, 3.5f}, options));
  }
}

}  // namespace gyroid_test

#include <sdfgl/catalogue.hpp>
#include <sdfgl/io/view.hpp>

#include "support/catch.hpp"

namespace view_test {

using namespace sdfgl;

glm::vec3 ndc_of(const View& view, glm::vec3 point) {
  const glm::vec4 clip = view.projection(1) * (view.matrix() * glm::vec4{point, 1});
  return glm::vec3{clip} / clip.w;
}

TEST_CASE("a view gives OpenGL's matrices", "[view]") {
  const View view{{0, 0, 0}, {0, 0, -1}, 90, {0, 1, 0}, 1.0f, 100.0f};
  const glm::vec3 ndc = ndc_of(view, {4, 2, -4});
  CHECK(ndc.x == Catch::Approx(1));
  CHECK(ndc.y == Catch::Approx(0.5));
  CHECK((ndc.z + 1) / 2 == Catch::Approx(0.757576));
  CHECK_THROWS_AS(view.projection(0), Error);
}

TEST_CASE("a view may look straight down", "[view]") {
  const glm::vec3 ndc = ndc_of({{0, 4, 0}, {0, 0, 0}, 90}, {2, 0, -1});
  CHECK(ndc.x == Catch::Approx(0.5));
  CHECK(ndc.y == Catch::Approx(0.25));
}

TEST_CASE("a framing view holds the whole box, at any scale", "[view]") {
  const float size = GENERATE(1e-9f, 1.0f, 1e9f);
  const Bounds box = Bounds::around(size * glm::vec3{5, -3, 2}, size * glm::vec3{3, 1, 2});
  float widest = 0;
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
    const glm::vec3 ndc = glm::abs(ndc_of(frame(box), corner));
    CHECK((ndc.x <= 1 && ndc.y <= 1 && ndc.z <= 1));
    widest = std::fmax(widest, ndc.x);
  }
  CHECK(widest > 0.7f);
}

TEST_CASE("framing passes over unbounded parts", "[view]") {
  const Plane ground{{0, 0, 0}, {0, 1, 0}};
  const Sphere ball{{0, 1, 0}, 1};
  CHECK(frame(translate(ball | ground, glm::vec3{50, 0, 0})).target == glm::vec3{50, 1, 0});
  CHECK(frame(ground) == frame(Sdf{}));
  CHECK_NOTHROW(frame(Sphere{{1e12f, 0, 0}, 1}).validate());
  CHECK_NOTHROW(frame(Sphere{{0, 0, 0}, 0}).validate());
}

}  // namespace view_test

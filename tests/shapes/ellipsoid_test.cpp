#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/references.hpp"

#include <glm/exponential.hpp>

namespace ellipsoid_test {

using namespace sdfgl;
using namespace sdfgl::testing;

struct Answer {
  glm::vec3 point;
  double distance;
  glm::dvec3 normal;
};

/// Goes along the normal from a point of the surface, and inward no further than the middle plane.
/// Sizes are spread by their logarithms, so that many lie near tips, rims and that plane.
Answer answer_for(glm::dvec3 radii, Random& random) {
  const auto spread = [&](double decades) {
    return std::pow(10.0, -decades * double{random.uniform(0, 1)});
  };
  const double decades = random.chance(0.5f) ? 1 : 4;
  const glm::dvec3 on_ball =
      glm::normalize(glm::dvec3{spread(decades), -spread(decades), spread(decades)});
  const double least = std::min({radii.x, radii.y, radii.z});
  const double most = std::max({radii.x, radii.y, radii.z});
  const double deepest = least * least * glm::length(on_ball / radii);
  const double distance = random.chance(0.5f)   ? 10 * most * spread(6)
                          : random.chance(0.5f) ? -deepest * spread(2)
                                                : -deepest * (1 - spread(4));
  const glm::dvec3 normal = glm::normalize(on_ball / radii);
  return {glm::vec3{on_ball * radii + distance * normal}, distance, normal};
}

/// The worst error of any back end, as a share of the longest radius or the point's distance.
double worst_error(glm::vec3 radii, int count, bool with_glsl) {
  const Sdf node = Ellipsoid{{0, 0, 0}, radii};
  Random random{1};
  std::vector<Answer> answers;
  std::vector<glm::vec3> points;
  for (int i = 0; i < count; ++i) {
    points.push_back(answers.emplace_back(answer_for(radii, random)).point);
  }
  const std::vector<glm::vec4> duals = sdfgl::detail::run_batches<Dual<Pack>>(node, points);
  const std::vector<float> executed = with_glsl ? eval_glsl(node, points) : std::vector<float>{};
  double worst = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::dvec3 p = points[i];
    const double size =
        std::max({glm::length(p), double{radii.x}, double{radii.y}, double{radii.z}});
    for (const double value : {node.eval(p), double{node.eval(points[i])}, double{duals[i].x},
                               double{with_glsl ? executed[i] : duals[i].x}}) {
      const double error = std::abs(value - answers[i].distance) / size;
      worst = is_finite(error) ? std::max(worst, error) : 1;
    }
  }
  return worst;
}

TEST_CASE("an ellipsoid is exact in any proportions and at any size", "[ellipsoid]") {
  const glm::vec3 cases[] = {{1, 1, 1},         {100, 20, 20},      {1, 0.2f, 1},
                             {0.15f, 0.16f, 1}, {0.003f, 1, 0.47f}, {1e-3f, 1e-3f, 1},
                             {1e-8f, 1e-4f, 1}, {3e11f, 1e12f, 5},  {2e-12f, 1e-12f, 7e-12f}};
  for (const glm::vec3& radii : cases) {
    INFO(FieldValue{radii}.text());
    CHECK(worst_error(radii, 500, true) < 1e-6);
  }
}

TEST_CASE("thousands of ellipsoids are exact", "[.][long][ellipsoid]") {
  Random random{2};
  for (int i = 0; i < 3000; ++i) {
    glm::vec3 radii = glm::exp(random.in_cube(i % 3 == 0 ? 1 : i % 3 == 1 ? 3 : 8));
    radii.y = i % 4 == 0 ? radii.x * (1 + std::exp(random.uniform(-9, 0))) : radii.y;
    INFO(FieldValue{radii}.text());
    CHECK(worst_error(radii, 2000, false) < 1e-6);
  }
}

TEST_CASE("an ellipsoid's gradient and its differences are its normal", "[ellipsoid]") {
  const glm::vec3 radii{0.3f, 1, 0.15f};
  const Sdf node = Ellipsoid{{0, 0, 0}, radii};
  Random random{3};
  for (int i = 0; i < 200; ++i) {
    const Answer answer = answer_for(radii, random);
    const glm::vec3 p{glm::dvec3{answer.point} - answer.distance * answer.normal};
    const glm::vec4 dual = sdfgl::detail::run_batches<Dual<Pack>>(node, {&p, 1})[0];
    const auto along = [&](glm::vec3 h) { return node.eval(p + h) - node.eval(p - h); };
    const glm::dvec3 differences{along({3e-4f, 0, 0}), along({0, 3e-4f, 0}), along({0, 0, 3e-4f})};
    CHECK(glm::distance(glm::dvec3{dual.y, dual.z, dual.w}, answer.normal) < 3e-4);
    CHECK(glm::distance(glm::normalize(differences), answer.normal) < 1e-3);
  }
}

TEST_CASE("an ellipsoid with radii of zero is a disc or a line", "[ellipsoid]") {
  const CheckOptions options{.region = Bounds::around({0, 0, 0}, glm::vec3{1.5f}), .points = 200};
  const references::Distance rim = references::ellipsoid({0, 0, 0}, {2, 9, 1});
  const auto plate = [&](glm::dvec3 p) {
    return std::hypot(std::max(rim({p.x, 0, p.z}), 0.0), p.y);
  };
  const auto needle = [](glm::dvec3 p) { return references::to_segment(p, {0, -1, 0}, {0, 1, 0}); };
  CHECK_THAT((Ellipsoid{{0, 0, 0}, {2, 0, 1}}), AgreesWith(plate, options) && IsSound(options));
  CHECK_THAT((Ellipsoid{{0, 0, 0}, {0, 1, 0}}), AgreesWith(needle, options) && IsSound(options));
  for (const float size : {0.0f, 1e-40f, 1e-20f}) {
    CHECK(Ellipsoid{{0, 0, 0}, {size, 0, size}}.eval({3e11f, 0, 4e11f}) == Catch::Approx(5e11));
  }
}

}  // namespace ellipsoid_test

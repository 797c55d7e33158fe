// Each answer stands for a kind of fault that SDF libraries have had.

#include <sdfgl/catalogue.hpp>

#include "support/known_values.hpp"

namespace known_answers_test {

using namespace sdfgl;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

const glm::vec3 origin{0};
const Sphere unit{origin, 1};

TEST_CASE("a box takes half extents", "[known]") {
  check_known(Box{origin, {1.5f, 0.1f, 1.5f}},
              {{origin, -0.1}, {{2, 0, 0}, 0.5}, {{0, 1, 0}, 0.9}});
  CHECK(Box::from_size(origin, {3, 0.2f, 3}).half_extents == glm::vec3{1.5f, 0.1f, 1.5f});
}

TEST_CASE("a ball touches its pedestal", "[known]") {
  for (const float radius : {1.0f, 0.5f}) {
    const glm::vec3 contact{0, -radius, 0};
    check_known(Sphere{origin, radius}, {{contact, 0}});
    check_known(Box{{0, -radius - 0.1f, 0}, {1.5f, 0.1f, 1.5f}}, {{contact, 0}});
  }
}

TEST_CASE("a subtraction is a minus b", "[known]") {
  const Cylinder drill{origin, 0.5f, 2};
  check_known(unit - drill,
              {{origin, 0.5}, {{0.75f, 0, 0}, -0.25}, {{0, 1, 0}, 0.5}, {{2, 0, 0}, 1}});
  check_known(SmoothSubtraction{unit, drill, 0.2f}, {{{0.75f, 0, 0}, -0.2}});
}

TEST_CASE("both tetrahedra give their values", "[known]") {
  check_known(Tetrahedron{origin, 1}, {{origin, -0.25},
                                       {{0, 2, 0}, 1.25},
                                       {{1, 0, 0}, 0.566496581},
                                       {{0, 0, 1}, 0.383483879},
                                       {{0, 0, -1}, 0.692809042},
                                       {{1, 1, 1}, 1.386795681}});
  const WedgeTetrahedron wedge{origin, 0.5f};
  check_known(wedge, {{origin, 0.007071},
                      {{0, 0.5f, 0}, -0.242929},
                      {{0, 2, 0}, 0.500025},
                      {{0.9f, -0.25f, 0}, 0.075166}});
  CHECK(wedge.lipschitz_bound() == Approx(std::sqrt(2.0)));
}

TEST_CASE("a blend of no width is the hard form", "[known]") {
  const glm::vec3 p{1.3f, 0, 0};
  for (const float k : {0.0f, 1e-42f}) {
    check_known(SmoothUnion{unit, unit, k}, {{p, 0.3}});
    check_known(SmoothIntersection{unit, unit, k}, {{p, 0.3}});
    check_known(SmoothSubtraction{unit, unit, k}, {{p, 0.3}, {{1, 0, 0}, 0}});
    CHECK(op_union(0.3f, 0.3f, k) == 0.3f);
    CHECK(op_union(glm::vec4{0.3f}, glm::vec4{0.3f}, k) == glm::vec4{0.3f});
  }
}

TEST_CASE("bounds hold the bulge of a blend", "[known]") {
  const SmoothUnion twins{unit, unit, 1.0f};
  check_known(twins, {{{1.25f, 0, 0}, 0}});
  CHECK(twins.bounds().contains({1.25f, 0, 0}));
  CHECK(twins.bounds().max.x == Approx(1.25));

  const auto cigar = scale(unit, {10, 1, 1});
  const SmoothUnion swollen{cigar, cigar, 0.4f};
  check_known(swollen, {{{11, 0, 0}, 0}});
  CHECK(swollen.bounds().contains({11, 0, 0}));
}

TEST_CASE("a squashed sphere never overstates its distance", "[known]") {
  check_known(scale(unit, {0.1f, 1, 1}), {{{1, 0, 0}, 0.9}});
}

TEST_CASE("disjoint shapes have an empty, finite intersection", "[known]") {
  const auto nothing = unit & Sphere{{5, 0, 0}, 1};
  check_known(nothing, {{origin, 4}, {{2.5f, 0, 0}, 1.5}});
  CHECK(nothing.bounds().empty());
  CHECK_FALSE(nothing.bounds().unbounded());
}

TEST_CASE("a plane is unbounded, and its normal may have any length", "[known]") {
  for (const float length : {1e-30f, 3.0f, 1e12f}) {
    check_known(Plane{{0, -1, 0}, {0, length, 0}}, {{origin, 1}, {{9, -3, 9}, -2}});
  }
  const Plane ground{{0, -1, 0}, {0, 1, 0}};
  CHECK(ground.bounds().unbounded());
  CHECK((unit | ground).bounds().unbounded());
  CHECK_FALSE((unit & ground).bounds().unbounded());
}

TEST_CASE("meaningless fields are errors that name node, field and value", "[known]") {
  const float nan = std::nanf("");
  const auto says = [](const char* text) { return ContainsSubstring(text); };
  CHECK_THROWS_WITH((Sphere{origin, -1}), says("sphere: radius is -1"));
  CHECK_THROWS_WITH((Sphere{origin, nan}), says("sphere: radius is nan"));
  CHECK_THROWS_WITH((Sphere{{0, infinity, 0}, 1}), says("sphere: center is (0, inf, 0)"));
  CHECK_THROWS_WITH((Box{origin, {1, -2, 1}}), says("box: half_extents is (1, -2, 1)"));
  CHECK_THROWS_WITH((Cylinder{origin, 1, 1e13f}), says("cylinder: half_height is 1e+13"));
  CHECK_THROWS_WITH((Plane{origin, origin}), says("plane: normal is (0, 0, 0)"));
  CHECK_THROWS_WITH((SmoothUnion{unit, unit, -0.5f}), says("smooth_union: k is -0.5"));
  CHECK_THROWS_WITH((Paint{unit, {nan, 0, 0}}), says("paint: color is (nan, 0, 0)"));
  CHECK_THROWS_WITH((Transform{unit, glm::mat4{0}}), says("transform: matrix is (0, 0, 0"));
  CHECK_THROWS_WITH(scale(unit, {1, 0, 1}), says("matrix is (1, 0, 0") && says("singular"));
  CHECK_THROWS_WITH(rotate(unit, 1, origin), says("rotate: axis is (0, 0, 0)"));
  CHECK_THROWS_WITH(translate(unit, {nan, 0, 0}), says("translate: offset is (nan, 0, 0)"));

  glm::mat4 row_major{1};
  row_major[0].w = 2;
  CHECK_THROWS_WITH((Transform{unit, row_major}), says("column-major"));
  CHECK_THROWS_AS((Sphere{origin, -1}), std::runtime_error);
}

TEST_CASE("a transform multiplies by its smallest scale, whatever the shear", "[known]") {
  glm::mat4 shear{1};
  shear[1].x = 1;
  const double golden = (std::sqrt(5.0) - 1) / 2;
  check_known(Transform{unit, shear}, {{{0, 0, 3}, 2 * golden}});
  check_known(scale(unit, -2.0f), {{{3, 0, 0}, 1}});
  check_known(rotate(Sphere{{1, 0, 0}, 0.5f}, 1.5707964f, {0, 0, 7}), {{{0, 1, 0}, -0.5}});
}

}  // namespace known_answers_test

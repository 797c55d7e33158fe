// The ways in which people write nodes down. Most of the test is that it compiles.

#include <sdfgl/catalogue.hpp>

#include "support/catch.hpp"

namespace spellings_test {

using namespace sdfgl;

TEST_CASE("compound operators rebind a handle and leave its copies", "[sdf]") {
  Sdf tree;
  tree |= Sphere{{0, 0, 0}, 2};
  const Sdf before = tree;
  tree -= Sphere{{0, 0, 0}, 1};
  tree &= Plane{{0, 0, 0}, {0, 1, 0}};
  CHECK(tree.eval({0, 0, 0}) == 1);
  CHECK(tree.eval({0, 1.5f, 0}) == 1.5f);
  CHECK(tree.eval({0, -1.5f, 0}) == -0.5f);
  CHECK(before.eval({0, 0, 0}) == -2);
}

TEST_CASE("a polygon takes a vector or a list, with or without outer braces", "[sdf]") {
  const std::vector<glm::vec2> corners{{0, 0}, {2, 0}, {0, 2}};
  CHECK(Polygon{corners}.vertices == corners);
  CHECK(Polygon{{0, 0}, {2, 0}, {0, 2}}.vertices == corners);
  CHECK(Polygon{{{0, 0}, {2, 0}, {0, 2}}}.vertices == corners);
  CHECK(Polygon({{0, 0}, {2, 0}, {0, 2}}).vertices == corners);
  CHECK(Polygon{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}}.vertices.size() == 4);
  CHECK_THROWS_AS((Polygon{{0, 0}, {2, 0}}), Error);
}

TEST_CASE("a lifted solid holds its profile under that name", "[sdf]") {
  CHECK(Extrude{Circle{{0, 0}, 2}, 1}.profile.radius == 2);
  CHECK(Revolve{Circle{{3, 0}, 2}}.profile.center.x == 3);
}

TEST_CASE("an edit takes vectors of doubles", "[sdf]") {
  const Sdf ball = named(Sphere{{0, 0, 0}, 1}, "it");
  const Sdf disc = named(Circle{{0, 0}, 1}, "it");
  CHECK(ball.with("it", "center", glm::dvec3{0, 3, 0}).eval({0, 0, 0}) == 2);
  CHECK(disc.with("it", "center", glm::dvec2{0, 3}).eval({0, 0}) == 2);
  CHECK_THROWS_AS(ball.with("it", "center", glm::dvec3{0, 1e300, 0}), Error);
}

}  // namespace spellings_test

// Bounds through chains of turns and modifiers, where a box alone would grow at every link.

#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"

#include <functional>

namespace bounds_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using Link = std::function<Sdf(const Sdf&)>;

const glm::vec3 o{0};
const float eighth = 0.78539816f;

Sdf chain(Sdf node, int links, float angle, glm::vec3 axis, const Link& link) {
  for (int i = 0; i < links; ++i) {
    node = link(rotate(node, angle, axis));
  }
  return node;
}

float half_size(const Sdf& node) {
  const glm::vec3 sides = glm::max(node.bounds().max, -node.bounds().min);
  return std::max({sides.x, sides.y, sides.z});
}

TEST_CASE("a cube that is turned all the way round has a cube's bounds", "[bounds]") {
  const std::vector<std::pair<Link, float>> links{
      {[](const Sdf& x) {
         return Mirror{x, {0, 0, 1}};
       },
       1},
      {[](const Sdf& x) {
         return Mirror{x, {1, 0, 0}};
       },
       1},
      {[](const Sdf& x) {
         return Mirror{x, {1, 1, 0}};
       },
       1},
      {[](const Sdf& x) {
         return Mirror{Sdf{x | Sphere{o, 0.5f}}, {0, 1, 0}};
       },
       1},
      {[](const Sdf& x) {
         return Shell{x, 0.02f};
       },
       1.08f},
      {[](const Sdf& x) {
         return PolarRepeat{x, 4, {0, 0, 1}};
       },
       1},
      {[](const Sdf& x) {
         return Elongate{x, {0, 0, 0.01f}};
       },
       1.08f},
      {[](const Sdf& x) {
         return Repeat{x, {0, 0, 0.01f}, {1, 1, 2}};
       },
       1.08f}};
  for (std::size_t i = 0; i < links.size(); ++i) {
    CAPTURE(i);
    CHECK(half_size(chain(Box{o, {1, 1, 1}}, 8, eighth, {0, 0, 1}, links[i].first)) ==
          Catch::Approx(links[i].second).margin(1e-4));
  }
}

TEST_CASE("bounds stay within a shape's reach from the origin, whatever turns it", "[bounds]") {
  const Sdf cube = Box{{1, 0.5f, 0}, {1, 1, 1}};
  const float reach = glm::length(glm::vec3{2, 1.5f, 1});
  const std::vector<std::pair<Link, float>> links{{[](const Sdf& x) {
                                                     return Mirror{x, {3, 1, -1}};
                                                   },
                                                   0},
                                                  {[](const Sdf& x) {
                                                     return Twist{x, 0.1f};
                                                   },
                                                   0},
                                                  {[](const Sdf& x) {
                                                     return Bend{x, 0.1f};
                                                   },
                                                   0},
                                                  {[](const Sdf& x) {
                                                     return Taper{x, 1, 0.95f, 2};
                                                   },
                                                   0},
                                                  {[](const Sdf& x) {
                                                     return PolarRepeat{x, 2, {1, 1, 0}};
                                                   },
                                                   0},
                                                  {[](const Sdf& x) {
                                                     return Shell{Sdf{Mirror{x, {0, 1, 0}}}, 0.02f};
                                                   },
                                                   0.01f * 1.7321f},
                                                  {[](const Sdf& x) {
                                                     return Elongate{x, {0.03f, 0.04f, 0}};
                                                   },
                                                   0.05f}};
  for (std::size_t i = 0; i < links.size(); ++i) {
    CAPTURE(i);
    const Link& link = links[i].first;
    CHECK(half_size(chain(cube, 12, 0.9f, {1, 2, 3}, link)) < reach + 12 * links[i].second + 1e-4f);
    CHECK_THAT(chain(cube, 3, 0.9f, {1, 2, 3}, link), StaysInBounds({.points = 64}));
  }
  const Link wheel = [](const Sdf& x) { return PolarRepeat{x, 15, {1, 1, 0}}; };
  CHECK(half_size(chain(cube, 5, 0.9f, {1, 2, 3}, wheel)) < reach + 1e-4f);
}

TEST_CASE("a modifier keeps a thin shape's bounds thin when it is turned back", "[bounds]") {
  const Sdf rod = rotate(Box{o, {5, 0.1f, 0.1f}}, 0.7f);
  const Sdf strip = rotate(RoundedRectangle{o, {5, 0.1f}}, 0.7f);
  for (const Sdf& node : std::vector<Sdf>{Mirror{rod, {0, 0, 1}}, Elongate{rod, {0, 0, 1}},
                                          Shell{rod, 0}, Extrude{strip, 1}}) {
    CHECK(rotate(node, -0.7f).bounds().max.y == Catch::Approx(0.1).margin(1e-5));
  }
}

TEST_CASE("rounding does not empty the bounds of a point or a flat shape", "[bounds]") {
  Random random{1};
  for (int i = 0; i < 100; ++i) {
    const glm::vec3 place = random.in_cube(3);
    const Sdf dot = translate(rotate(Sphere{place, 0}, 1, random.direction()), place);
    const Sdf card = rotate(Box{place, {1, 0, 2}}, random.uniform(0, 3), {0, 1, 0});
    for (const Sdf& node : std::vector<Sdf>{dot, Twist{dot, 1}, PolarRepeat{card, 5},
                                            Repeat{card, {1, 1, 1}, {2, 1, 3}}}) {
      CHECK_FALSE(rotate(node, 2, {0, 1, 0}).bounds().empty());
    }
  }
}

TEST_CASE("a slanted mirror's bounds leave out what it throws away", "[bounds]") {
  CHECK(Mirror{Box{{-3, -3, 0}, {1, 1, 1}}, {1, 1, 0}}.bounds().empty());
  CHECK(Mirror{Box{{-9, 0, 0}, {10, 1, 1}}, {1, 1, 0}}.bounds().min.x == Catch::Approx(-1));
}

}  // namespace bounds_test

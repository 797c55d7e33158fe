#include "mesh/support.hpp"

namespace mesh_test {

auto near_to(double value) { return Approx(value).epsilon(1e-3); }

TEST_CASE("mass properties are within 0.1%", "[mesh][measures]") {
  const glm::vec3 at{1, -2, 3};
  const MassProperties ball = mass_properties(Sphere{at, 2});
  CHECK(ball.volume == near_to(32 * pi / 3));
  CHECK(ball.area == near_to(16 * pi));
  CHECK(glm::distance(ball.centroid, glm::dvec3{at}) < 1e-3);
  CHECK(ball.inertia[1][1] == near_to(0.4 * 4 * 32 * pi / 3));
  CHECK(std::abs(ball.inertia[0][1]) < 0.01);
  CHECK(glm::distance(ball.bounds.max, at + 2.0f) < 1e-4f);
  CHECK(glm::distance(ball.bounds.min, at - 2.0f) < 1e-4f);

  const MassProperties cone = mass_properties(Cone{origin, 1, 2});
  CHECK(cone.volume == near_to(4 * pi / 3));
  CHECK(cone.area == near_to(pi * (1 + std::sqrt(17.0))));
  CHECK(cone.centroid.y == near_to(-1));

  CHECK(mass_properties(Sphere{origin, 10} - Cylinder{origin, 8, 20}).volume == near_to(288 * pi));
  CHECK(mass_properties(load_case("touching-boxes")).area == near_to(40));
  CHECK(mass_properties(Sdf{}).bounds.empty());
  CHECK(mass_properties(Sphere{origin, 1} - Sphere{origin, 2}).volume == 0);
}

TEST_CASE("so are those of wires and foils", "[mesh][measures]") {
  for (const double radius : {0.02, 0.002, 0.0004}) {
    const MassProperties wire =
        mass_properties(turned(Cylinder{origin, static_cast<float>(radius), 1}));
    CAPTURE(radius);
    CHECK(wire.volume == near_to(2 * pi * radius * radius).scale(0));
    CHECK(wire.area == near_to(2 * pi * radius * (2 + radius)));
  }
  CHECK(mass_properties(Shell{Sphere{origin, 1}, 0.002f}).volume == near_to(4 * pi * 0.002));
}

TEST_CASE("a turned box has the turned tensor, from its tree and from its mesh",
          "[mesh][measures]") {
  const Sdf box = turned(Box{origin, {1, 2, 3}}, 50);
  const glm::dmat3 turn{glm::mat3{box.field("matrix").as<glm::mat4>()}};
  const glm::dmat3 expected =
      turn * glm::dmat3{208, 0, 0, 0, 160, 0, 0, 0, 80} * glm::transpose(turn);
  for (const MassProperties& mass : {mass_properties(box), mass_properties(to_mesh(box))}) {
    for (int i = 0; i < 3; ++i) {
      CHECK(glm::distance(mass.inertia[i], expected[i]) < 0.01);
    }
    CHECK(glm::distance(mass.bounds.max, box.bounds().max) < 1e-4f);
  }
  CHECK_THROWS_WITH(mass_properties(Mesh{{origin}, {{0, 0, 7}}}),
                    ContainsSubstring("triangles[0] has the index 7"));
}

TEST_CASE("clearance finds the nearest points", "[mesh][measures]") {
  const Clearance balls = clearance(Sphere{origin, 1}, Sphere{{3, 4, 0}, 2});
  CHECK(balls.contact == Contact::apart);
  CHECK(balls.distance == Approx(2).margin(1e-5));
  CHECK(glm::distance(balls.on_first, {0.6f, 0.8f, 0}) < 3e-3f);
  CHECK(glm::distance(balls.on_second, {1.8f, 2.4f, 0}) < 3e-3f);

  // A shaft that is off centre in its bore, by less than the meshes' tolerance.
  const Sdf bearing = Box{origin, {50, 10, 50}} - Cylinder{origin, 10.05f, 20};
  CHECK(clearance(bearing, Cylinder{{0.012f, 0, 0.016f}, 10, 30}).distance ==
        Approx(0.03).margin(1e-3));
  CHECK(clearance(turned(Box{{0, 0, -1}, {3, 0.5f, 0.5f}}), turned(Box{{0, 0, 1}, {0.5f, 3, 0.5f}}))
            .distance == Approx(1));
  CHECK(clearance(Plane{origin, {0, 1, 0}}, Torus{{5, 2, 5}, 1, 0.25f}).distance == Approx(1.75));
  CHECK(clearance(Shell{Sphere{origin, 5}, 1}, Sphere{{1, 0, 0}, 1}).distance == Approx(2.5));
  CHECK(clearance(Sdf{}, Sphere{origin, 1}).distance == infinity);
  CHECK(clearance(Sphere{origin, 1}, Sdf{}).distance == infinity);
  CHECK_THROWS_WITH(clearance(Plane{origin, {0, 1, 0}}, Plane{origin, {1, 0, 0}}),
                    ContainsSubstring("give a region"));
}

TEST_CASE("clearance tells overlap from touching", "[mesh][measures]") {
  const float degrees = GENERATE(0.0f, 17.0f);
  const Sdf body = turned(Box{origin, {10, 5, 10}} - Box{{0, 1, 0}, {9, 5, 9}}, degrees);
  const auto with = [&](const Sdf& other) { return clearance(body, turned(other, degrees)); };
  for (const Sdf& other : {Sdf{Box{{0, 6, 0}, {10, 1, 10}}}, Sdf{Sphere{{0, -1, 0}, 3}},
                           Sdf{Box{{0, 3, 0}, {9, 1, 9}}}}) {
    const Clearance touch = with(other);
    CHECK(touch.contact == Contact::touching);
    CHECK(touch.distance == 0);
    CHECK(std::abs(body.eval(touch.on_first)) < 1e-3f);
  }
  for (const float depth : {0.2f, 0.002f}) {
    CAPTURE(depth);
    CHECK(with(Box{{0, 6 + depth, 0}, {10, 1, 10}}).distance == Approx(depth).epsilon(0.01));
    for (const Sdf& other :
         {Sdf{Box{{0, 6 - depth, 0}, {10, 1, 10}}}, Sdf{Sphere{{0, -1 - depth, 0}, 3}}}) {
      const Clearance overlap = with(other);
      CHECK(overlap.contact == Contact::overlapping);
      CHECK(overlap.distance == Approx(-depth).epsilon(0.02));
    }
  }
  CHECK(with(Sphere{{0, -4.5f, 0}, 0.25f}).distance == Approx(-0.5).epsilon(0.02));
}

double area_of(const std::vector<glm::vec2>& loop) {
  double sum = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const glm::dvec2 a{loop[i]};
    const glm::dvec2 b{loop[(i + 1) % loop.size()]};
    sum += (a.x * b.y - a.y * b.x) / 2;
  }
  return sum;
}

TEST_CASE("a profile gives outlines with sharp corners", "[mesh][outlines]") {
  const Sdf plate = Polygon{{0, 0}, {6, 0}, {6, 4}, {2, 4}, {0, 2}} - Circle{{4, 2}, 1};
  Outlines loops = to_outlines(plate);
  REQUIRE(loops.size() == 2);
  std::sort(loops.begin(), loops.end(),
            [](const auto& a, const auto& b) { return a.size() < b.size(); });
  CHECK(loops[0].size() == 5);
  CHECK(area_of(loops[0]) == Approx(22));
  CHECK(area_of(loops[1]) == Approx(-pi).epsilon(0.005));
  CHECK(loops[1].size() < 200);
  for (std::size_t i = 0; i < loops[1].size(); ++i) {
    for (const float share : {0.0f, 0.5f}) {
      CHECK(std::abs(plate.eval(
                glm::mix(loops[1][i], loops[1][(i + 1) % loops[1].size()], share))) <= 0.003f);
    }
  }
  const Outlines cut = to_outlines(plate, {.region = Bounds::flat({0, 0}, {1, 1})});
  REQUIRE(cut.size() == 1);
  CHECK(area_of(cut[0]) == Approx(1));
  CHECK(to_outlines(Sdf{}).empty());
}

}  // namespace mesh_test

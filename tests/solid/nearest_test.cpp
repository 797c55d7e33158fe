// Closest points on fields that only bound their distance.

#include <sdfgl/testing/random.hpp>

#include "solid/judge.hpp"

namespace solid_test {

/// `least(p)` is the true distance to the surface.
void check_nearest(const Sdf& tree, const Bounds& region, int count,
                   const std::function<double(const glm::dvec3&)>& least) {
  const Evaluator evaluator{tree};
  const double margin = 2e-5 * double{glm::length(region.size())};
  testing::Random random{7};
  for (int i = 0; i < count; ++i) {
    const glm::vec3 p = random.inside(region), found = closest(evaluator, p);
    INFO(text_of(p) << " gives " << text_of(found));
    CHECK(glm::distance(found, p) == Approx(least(p)).epsilon(1e-4).margin(margin));
    CHECK(least(found) < margin);
  }
}

/// To a rectangle along the axes, which is a box with a side of no length.
double to_patch(const glm::dvec3& p, const glm::dvec3& low, const glm::dvec3& high) {
  return glm::distance(p, glm::clamp(p, low, high));
}

/// The walls run from 99 to 101 and from 59 to 61, the floor from -41 to -39, and the rim is at 30.
/// The outer edges are rounded.
double to_open_box(const glm::dvec3& point) {
  const glm::dvec3 p{std::abs(point.x), point.y, std::abs(point.z)};
  const double inner =
      std::min({to_patch(p, {0, -39, 0}, {99, -39, 59}), to_patch(p, {99, -39, 0}, {99, 30, 59}),
                to_patch(p, {0, -39, 59}, {99, 30, 59})});
  const glm::dvec3 q{p.x - 100, -40 - p.y, p.z - 60};
  const auto beyond = [](const glm::dvec3& gaps) {
    return glm::length(glm::max(gaps, 0.0)) + std::min(std::max({gaps.x, gaps.y, gaps.z}), 0.0) - 1;
  };
  const double in_hollow = std::max(std::min(99 - p.x, 59 - p.z), 0.0);
  const double rim = std::hypot(std::max(beyond({q.x, -999, q.z}), in_hollow), p.y - 30);
  const double outer_wall =
      p.y > 30 ? std::hypot(beyond({q.x, -999, q.z}), p.y - 30) : std::abs(beyond(q));
  return std::min({inner, outer_wall, rim});
}

/// The spring's cut at each height is a disc of radius 1, on a circle of radius 10.
double to_spring(const glm::dvec3& p, double rate) {
  const auto off_axis = [&](double y) {
    return std::hypot(p.x - 10 * std::cos(rate * y), p.z - 10 * std::sin(rate * y)) - 1;
  };
  const auto to_ring = [&](double y) { return std::hypot(off_axis(y), p.y - y); };
  double least = std::hypot(std::max(off_axis(30), 0.0), p.y - 30);
  const double step = 0.01;
  for (double y = -30, before = never, here = to_ring(y); y < 30; y += step) {
    const double after = y + step < 30 ? to_ring(y + step) : never;
    if (here <= before && here <= after && here < least + 0.5) {
      for (double fine = y - step; fine < y + step; fine += step / 500) {
        least = std::min(least, to_ring(glm::clamp(fine, -30.0, 30.0)));
      }
    }
    before = std::exchange(here, after);
  }
  return std::min(least, std::abs(p.y + 30));
}

void check_open_box(int effort) {
  const Sdf box = load_case("open-box").root;
  const glm::vec3 p{0, 20, 0};
  CHECK(glm::distance(closest(Evaluator{box}, p), p) == Approx(59));
  check_nearest(box, Bounds::around({0, 0, 0}, {130, 70, 90}), 100 * effort, to_open_box);
  check_nearest(box, {{97, 26, 57}, {103, 33, 63}}, 20 * effort, to_open_box);
}

TEST_CASE("the closest points of an open box", "[solid]") { check_open_box(1); }

void check_spring(int effort) {
  const Sdf spring = load_case("spring").root;
  const double rate = spring.eval(glm::vec3{0, 1, 10}) < 0 ? 1.570796 : -1.570796;
  check_nearest(spring, {{-20, -29, -20}, {20, 40, 20}}, 6 * effort,
                [&](const glm::dvec3& p) { return to_spring(p, rate); });
}

TEST_CASE("the closest points of a spring", "[solid]") { check_spring(1); }

void check_rims(int effort) {
  const Sdf plate = load_case("flush-hole").root;
  const auto to_plate = [](const glm::dvec3& p) {
    const double into_hole = 15 - std::hypot(p.x, p.z), above = std::abs(p.y) - 10;
    return above > 0 ? std::hypot(std::max(into_hole, 0.0), above)
                     : std::abs(std::max(into_hole, above));
  };
  check_nearest(plate, Bounds::around({0, 0, 0}, {14, 30, 14}), 10 * effort, to_plate);
  for (const glm::vec3 p :
       {glm::vec3{0, 10, 0}, {0, 0, 0}, {5, 10, 0}, {0, 500, 0}, {1, 1e4f, 0}}) {
    const glm::vec3 found = closest(Evaluator{plate}, p);
    CHECK(glm::distance(found, p) == Approx(to_plate(p)).epsilon(1e-6).margin(3e-4));
    CHECK(std::hypot(found.x, found.z) > 14.99f);
  }

  const Sdf tube = load_case("flush-tube").root;
  check_nearest(tube, Bounds::around({0, 0, 0}, {12, 30, 12}), 10 * effort,
                [](const glm::dvec3& p) {
                  const glm::dvec2 gaps{std::abs(std::hypot(p.x, p.z) - 9) - 1, std::abs(p.y) - 20};
                  return glm::length(glm::max(gaps, 0.0)) - std::min(std::max(gaps.x, gaps.y), 0.0);
                });

  // The bore leaves four pillars with knife edges.
  const Evaluator pillars{load_case("tangent-bore").root};
  CHECK(glm::distance(closest(pillars, {1, 5, 1}), {2.12132f, 3, 2.12132f}) < 0.01f);
  CHECK(glm::distance(closest(pillars, {5, 0, 1}), {3, 0, 1}) < 1e-4f);
  const Evaluator pocket{load_case("touching-cutters").root};
  CHECK(glm::distance(closest(pocket, {0.5f, 8, 0}), {0.5f, 2, 0}) < 1e-4f);
}

TEST_CASE("a closest point is on a flush hole's rim or wall, and never in mid-air", "[solid]") {
  check_rims(1);
}

TEST_CASE("the closest point may be on a wire that lies in a sheet", "[solid]") {
  const Sdf wired = load_case("flush-hole").root | Box{{1.3f, 9.98f, 0}, {0.02f, 0.02f, 20}};
  CHECK(glm::distance(closest(Evaluator{wired}, {-2, 14, 1}), {1.28f, 10, 1}) < 1e-3f);
  const Sdf webbed = Box{{0, 0, 0}, {50, 10, 30}} - Box{{-10, 0, 0}, {10, 10, 20}} -
                     Box{{10.02f, 0, 0}, {10, 10, 20}};
  CHECK(glm::distance(closest(Evaluator{webbed}, {-5, 14, 1}), {0, 10, 1}) < 1e-3f);
}

void check_edges_and_scales(int effort) {
  // A lens: its rim has a radius of 0.6, where the faces meet at a sharp angle.
  const Sdf lens = Sphere{{0, 0.8f, 0}, 1} & Sphere{{0, -0.8f, 0}, 1};
  check_nearest(
      lens, Bounds::around({0, 0, 0}, {2, 0.5f, 2}), 10 * effort, [](const glm::dvec3& p) {
        const glm::dvec2 q{std::hypot(p.x, p.z), std::abs(p.y) + 0.8};
        return 0.8 * q.x > 0.6 * q.y ? glm::distance(q, {0.6, 0.8}) : std::abs(glm::length(q) - 1);
      });
  const Sdf plank = scale(Box{{0, 0, 0}, {1, 1, 1}}, {20, 0.05f, 2});
  check_nearest(plank, Bounds::around({0, 0, 0}, {30, 1, 4}), 10 * effort, [](const glm::dvec3& p) {
    return std::abs(Box{{0, 0, 0}, {20, 0.05f, 2}}.eval(p));
  });
  const Sdf egg = scale(Sphere{{0, 0, 0}, 1}, {8, 1, 0.25f});
  check_nearest(egg, Bounds::around({0, 0, 0}, {12, 3, 1}), 10 * effort, [](const glm::dvec3& p) {
    return std::abs(Ellipsoid{{0, 0, 0}, {8, 1, 0.25f}}.eval(p));
  });
}

TEST_CASE("closest points at knife edges and on unevenly scaled shapes", "[solid]") {
  check_edges_and_scales(1);
}

TEST_CASE("thousands of closest points are the nearest", "[.][long][cases]") {
  check_open_box(50);
  check_spring(50);
  check_rims(50);
  check_edges_and_scales(50);
}

}  // namespace solid_test

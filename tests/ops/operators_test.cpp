#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

#include <list>

namespace operators_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using Catch::Approx;

const glm::vec3 o{0};

/// At (a, b, 0) these two have the values a and b.
Sdf wall() { return Plane{o, {1, 0, 0}}; }
Sdf ground() { return Plane{o, {0, 1, 0}}; }

std::vector<Sdf> unions(const Sdf& a, const Sdf& b, float k) {
  return {SmoothUnion{a, b, k}, ChamferUnion{a, b, k}, RoundUnion{a, b, k}};
}

std::vector<Sdf> intersections(const Sdf& a, const Sdf& b, float k) {
  return {SmoothIntersection{a, b, k}, ChamferIntersection{a, b, k}, RoundIntersection{a, b, k}};
}

TEST_CASE("a blend of two insides is inside", "[ops]") {
  for (const Sdf& blend : unions(wall(), ground(), 0.1f)) {
    CHECK(blend.eval({-1, -0.5f, 0}) == -1);
  }
  for (const Sdf& blend : intersections(wall(), ground(), 0.1f)) {
    CHECK(blend.eval({-1, -0.5f, 0}) == -0.5f);
  }
}

TEST_CASE("a blend of no width is the hard form", "[ops]") {
  const std::vector<glm::vec3> tie{{0.3f, 0.3f, 0}};
  for (const float k : {0.0f, 1e-42f}) {
    for (const Sdf& blend : unions(wall(), ground(), k)) {
      INFO(outline_of(blend));
      CHECK(blend.eval(tie[0]) == 0.3f);
      CHECK(eval_glsl(blend, tie)[0] == 0.3f);
      CHECK(glm::length(Evaluator{blend}.gradient(tie[0])) <= 1);
    }
  }
}

TEST_CASE("at a right angle a fillet is a circle of radius k, and a chamfer k wide", "[ops]") {
  for (float t = 0; t <= 1; t += 0.125f) {
    const glm::vec3 on_circle{2 - 2 * std::cos(1.57f * t), 2 - 2 * std::sin(1.57f * t), 0};
    const glm::vec3 on_line{2 * t, 2 - 2 * t, 0};
    const glm::vec3 cut{-1, 1, 1};
    const auto zero = Approx(0).margin(1e-6);
    CHECK(RoundUnion{wall(), ground(), 2}.eval(on_circle) == zero);
    CHECK(RoundIntersection{wall(), ground(), 2}.eval(-on_circle) == zero);
    CHECK(RoundSubtraction{wall(), ground(), 2}.eval(cut * on_circle) == zero);
    CHECK(ChamferUnion{wall(), ground(), 2}.eval(on_line) == zero);
    CHECK(ChamferIntersection{wall(), ground(), 2}.eval(-on_line) == zero);
    CHECK(ChamferSubtraction{wall(), ground(), 2}.eval(cut * on_line) == zero);
  }
}

/// The worst chain has each operand just within reach of the value so far.
template <template <class, class> class Blended>
void check_carry() {
  const float carry = Blended<Sdf, Sdf>{wall(), ground(), 1}.blend().carry;
  const auto blend = [](double a, double b) {
    return Blended<Sdf, Sdf>::template combine<F64>(a, b, 1).raw;
  };
  Random random{1};
  double worst = 0;
  for (int chain = 0; chain < 3000; ++chain) {
    const float eagerness = random.uniform(0, 1);
    double with = carry;
    double without = 1e9;
    while (with > 0 && without - with > 1e-9) {
      const double next = with - 1 + double{random.uniform(1e-6f, eagerness)};
      with = blend(with, next);
      without = blend(without, next);
    }
    worst = std::max(worst, without - with);
  }
  CHECK(worst < 1e-3);
}

TEST_CASE("an operand beyond a blend's carry does not move the surface", "[ops]") {
  check_carry<SmoothUnion>();
  check_carry<ChamferUnion>();
  check_carry<RoundUnion>();
}

TEST_CASE("no ray steps through a twisted bar", "[ops]") {
  const Sdf bar = Twist{Sdf{Box{o, {3, 4, 0.05f}}}, 1};
  // The largest singular value of a shear by 3, which is the blade's radius.
  CHECK(sdfgl::detail::step_slope(bar.record()) == Approx(3.303).margin(1e-3));
  CHECK_THAT(bar, HasSafeSteps());
  const Evaluator evaluator{bar};
  // A ray along Y crosses the blade every half turn, first where the blade points at it.
  for (float angle = 0.1f; angle < 3; angle += 0.25f) {
    const glm::vec3 start{2.8f * std::cos(angle), -20, -2.8f * std::sin(angle)};
    const float first = angle - (angle > 2.28f ? 6.2831853f : 3.1415927f);
    const auto hit = evaluator.raycast(start, {0, 1, 0});
    REQUIRE(hit);
    CHECK(hit->point.y == Approx(first).margin(0.025));
  }
}

TEST_CASE("a warp has a safe step wherever a bounded shape limits it", "[ops]") {
  const Sdf box = Box{o, {1, 1, 0.2f}};
  const Sdf endless = Twist{Sdf{Gyroid{o, 1, 0.1f}}, 1};
  const Sdf wedge = Taper{Sdf{RoundedRectangle{o, {1, 1}}}, 1, 0.5f, 1};
  for (const Sdf& node : std::vector<Sdf>{box & endless, box - endless,
                                          Morph{Sdf{Bend{box, 1}}, box, 0.5f}, Extrude{wedge, 1}}) {
    INFO(outline_of(node));
    CHECK_THAT(node, HasSafeSteps({.points = 200}));
  }
  CHECK_THROWS_WITH(sdfgl::detail::step_slope(endless.record()),
                    Catch::Matchers::ContainsSubstring("no step is safe"));
}

TEST_CASE("strong warps of off-centre children stay sound", "[ops]") {
  const Sdf box = Box{{0.8f, -0.6f, 0.3f}, {1.5f, 0.5f, 0.1f}};
  for (const Sdf& node :
       std::vector<Sdf>{Twist{box, -12}, Bend{box, 8}, Bend{box, -8}, Taper{box, 3, 0.05f, 0.7f}}) {
    INFO(outline_of(node));
    CHECK(check_cpu(node, {.points = 400}));
  }
}

TEST_CASE("warps move points where the manual says", "[ops]") {
  const Sdf bead = Sphere{{1, 1, 0}, 0};
  const auto zero = Approx(0).margin(1e-6);
  CHECK(Twist{bead, 1.5707963f}.eval({0, 1, -1}) == zero);
  CHECK(Taper{bead, 3, 0.5f, 1}.eval({0.5f, 1, 0}) == zero);
  CHECK(Mirror{bead, {1, 0, 0}}.eval({-1, 1, 0}) == zero);
  CHECK(Mirror{bead, {-1, 0, 0}}.bounds().empty());
  CHECK(Elongate{bead, {2, 0, 0}}.eval({3, 1, 0}) == zero);
  CHECK(Bend{Sdf{Capsule{{-9, 0, 0}, {9, 0, 0}, 0}}, 0.5f}.eval({-2, 1, 0}) == zero);
}

TEST_CASE("a slight twist keeps a slim box", "[ops]") {
  CHECK(Twist{Sdf{Box{o, {1, 1, 0.1f}}}, 0.1f}.bounds().max.z == Approx(0.1993).margin(1e-3));
}

TEST_CASE("a morph mixes colours as it mixes values", "[ops]") {
  const Morph half{Sdf{Paint{wall(), {1, 0, 0}}}, Sdf{Paint{ground(), {0, 0, 1}}}, 0.25f};
  CHECK(half.eval_material({4, 8, 0}) == glm::vec4{0.75f, 0, 0.25f, 5});
  CHECK(eval_glsl(Morph{Sdf{}, ground(), 1}, std::vector{glm::vec3{0, 2, 0}})[0] == 2);
}

int depth_of(const Sdf& node) {
  int depth = 0;
  for (const Sdf& child : node.children()) {
    depth = std::max(depth, 1 + depth_of(child));
  }
  return depth;
}

TEST_CASE("the union of a range is a balanced tree", "[ops]") {
  std::list<Sphere> balls;
  CHECK(union_of(balls).bounds().empty());
  for (int i = 0; i < 1000; ++i) {
    balls.emplace_back(glm::vec3{i, 0, 0}, 0.25f);
  }
  const Sdf row = union_of(balls);
  CHECK(depth_of(row) == 10);
  CHECK(row.record().leaves == 1000);
  CHECK(row.eval({999, 1, 0}) == 0.75f);
  CHECK(union_of({balls.front(), Box{{5, 0, 0}, {1, 1, 1}}}).eval({5, 0, 0}) == -1);
  CHECK(union_of(std::vector{balls.front()}).kind() == "sphere");
}

TEST_CASE("static trees of profiles deduce their types", "[ops]") {
  const Extrude washer{Offset{Circle{{0, 0}, 2} - Circle{{0, 0}, 1}, 0.25f}, 0.5f};
  CHECK(washer.eval(o) == 0.75f);
  CHECK(Offset{Offset{washer, 0.25f}, 0.25f}.eval(o) == 0.25f);
}

}  // namespace operators_test

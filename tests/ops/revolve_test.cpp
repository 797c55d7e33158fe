// Revolutions of profiles that touch or cross the axis.

#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/shader/assemble.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/known_values.hpp"
#include "support/random_tree.hpp"

namespace revolve_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using references::arc;
using references::Outline;
using references::pi;

const glm::vec3 o{0};
const CheckOptions quick{.points = 80};

/// The distance to the parts of the outline's edges that lie right of the axis.
references::Distance turned_outline(const Outline& outline) {
  return [=](glm::dvec3 p) {
    const double x = std::hypot(p.x, p.z);
    double least = 1e300;
    glm::dvec2 a = outline.back();
    for (const glm::dvec2& b : outline) {
      const auto kept = [&](glm::dvec2 end) {
        return end.x >= 0 ? end : glm::dvec2{0, a.y + (b.y - a.y) * a.x / (a.x - b.x)};
      };
      if (a.x > 1e-9 || b.x > 1e-9) {
        const double gap = std::min(std::abs(a.y - p.y), std::abs(b.y - p.y)) - std::abs(a.y - b.y);
        least =
            gap > least
                ? least
                : std::min(least, references::to_segment({x, p.y, 0}, {kept(a), 0}, {kept(b), 0}));
      }
      a = b;
    }
    return std::copysign(least, references::to_outline(outline, std::max(x, 2e-9), p.y));
  };
}

Outline rounded(glm::dvec2 half, double r) {
  Outline outline;
  for (int i = 0; i < 4; ++i) {
    const glm::dvec2 corner = (half - r) * glm::dvec2{i % 3 == 0 ? 1 : -1, i < 2 ? 1 : -1};
    outline = r > 0 ? arc(corner, r, i * pi / 2, (i + 1) * pi / 2, outline) : outline;
    outline.push_back(corner +
                      r * glm::dvec2{std::cos((i + 1) * pi / 2), std::sin((i + 1) * pi / 2)});
  }
  return outline;
}

Outline moved(Outline outline, double angle, glm::dvec2 by) {
  for (glm::dvec2& corner : outline) {
    corner = glm::dvec2{references::turned({corner, 0}, angle, {0, 0, 1})} + by;
  }
  return outline;
}

std::vector<std::pair<Sdf, Outline>> shapes() {
  // Its left side is two edges in one line, so that a hollow lies between them.
  const Outline bottle{{-1, -1},   {1, -1},     {0.5, 1},    {-1, 1},
                       {-1, 0.75}, {0.25, 0.5}, {0.5, -0.5}, {-1, -0.5}};
  return {{Polygon{std::vector<glm::vec2>(bottle.begin(), bottle.end())}, bottle},
          {RoundedRectangle{o, {1, 1.5f}}, rounded({1, 1.5}, 0)},
          {RoundedRectangle{o, {1, 1.5f}, 0.5f}, rounded({1, 1.5}, 0.5)},
          {Circle{o, 1}, rounded({1, 1}, 1)},
          {Segment{{0, -1}, {0, 1}, 1.5f}, rounded({0.75, 1.75}, 0.75)},
          {RegularPolygon{o, 1, 3}, references::regular({0, 0}, 1, 3)},
          {RegularPolygon{o, 1, 8}, references::regular({0, 0}, 1, 8)}};
}

/// Turns the shape, and puts the axis this share of the way across it.
void check_placed(const Sdf& shape, const Outline& outline, double angle, double share,
                  const CheckMatcher& also) {
  double low = 1e9, high = -1e9;
  for (const glm::dvec2& corner : moved(outline, angle, {0, 0})) {
    low = std::min(low, corner.x);
    high = std::max(high, corner.x);
  }
  const glm::dvec2 by{-low - share * (high - low), 0.25};
  const Sdf solid = Revolve{translate(rotate(shape, static_cast<float>(angle)), glm::vec2{by})};
  INFO(outline_of(solid));
  CHECK_THAT(solid, AgreesWith(turned_outline(moved(outline, angle, by)), quick) && also);
}

TEST_CASE("a revolution is exact wherever the axis meets its profile", "[revolve]") {
  for (const auto& [shape, outline] : shapes()) {
    check_placed(shape, outline, 0, 0, IsSound(quick));
    check_placed(shape, outline, 3 * pi / 2, 0, IsFinite(quick));
    check_placed(shape, outline, 0.4, 0.3, IsSound(quick));
    check_placed(shape, outline, 2.5, 0.85, StaysInBounds(quick));
    check_placed(shape, outline, 1, -0.2, IsFinite(quick));
  }
}

TEST_CASE("thousands of revolutions are exact", "[.][long][revolve]") {
  Random random{1};
  for (const auto& [shape, outline] : shapes()) {
    for (int i = 0; i < 300; ++i) {
      const double angle = i % 3 == 0 ? (i % 4) * pi / 2 : double{random.uniform(-4, 4)};
      const double share = i % 6 == 0 ? 0 : random.uniform(0.01f, 0.99f);
      check_placed(shape, outline, angle, share, i % 10 == 1 ? IsSound() : IsExact(quick));
    }
  }
}

TEST_CASE("an edge on the axis is no surface", "[revolve]") {
  const RoundedRectangle rectangle{{1, 0}, {1, 3}};
  const std::vector<std::pair<glm::vec3, double>> rod{
      {o, -2}, {{0, 2.5f, 0}, -0.5}, {{0, 5, 0}, 2}};
  check_known(Revolve{rectangle}, rod);
  check_known(Revolve{Polygon{{0, -3}, {2, -3}, {2, 3}, {0, 3}}}, rod);
  check_known(Revolve{translate(RoundedRectangle{{0.3f, 0}, {1, 3}}, glm::vec2{0.7f, 0})}, rod);

  const Sdf half = rectangle;
  const Sdf left = RoundedRectangle{{-5, 0}, {5, 9}};
  const Sdf wide = RoundedRectangle{o, {2, 3}};
  for (const Sdf& profile :
       std::vector<Sdf>{scale(Sdf{RoundedRectangle{{-2, 0}, {2, 6}}}, {-0.5f, 0.5f, 1}),
                        Paint{half, {1, 0, 0}}, Mirror{half, {1, 0, 0}}, Mirror{half, {0, 1, 0}},
                        wide - left, half | left, wide & RoundedRectangle{{5, 0}, {5, 9}},
                        Elongate{Sdf{RoundedRectangle{{1, 0}, {1, 2.5f}}}, {0, 0.5f, 0}},
                        Offset{Sdf{RoundedRectangle{{0.75f, 0}, {0.75f, 2.5f}}}, 0.5f},
                        SmoothUnion{half, Sdf{Circle{{5, 0}, 1}}, 0.5f}}) {
    INFO(outline_of(profile));
    const Sdf solid = Revolve{profile};
    CHECK(solid.eval(o) == Catch::Approx(-2));
    CHECK(solid.eval({0, 2.75f, 0}) == Catch::Approx(-0.25));
    CHECK(solid.eval({0, 5, 0}) == Catch::Approx(2));
  }

  const Sdf cup = Revolve{half - RoundedRectangle{{0.75f, 2}, {0.75f, 3}}};
  check_known(cup, {{{0, -2, 0}, -1}, {{0, 1, 0}, 1.5}});
  check_known(Sdf{Revolve{half | RoundedRectangle{{2, -3}, {2, 1}}}},
              {{o, -2}, {{0, -3.5f, 0}, -0.5}});
  CHECK(Evaluator{Revolve{half}}.gradient({0, 3, 0}) == glm::vec3{0, 1, 0});
}

TEST_CASE("a revolution keeps a real bore, a line on the axis, and nothing behind it",
          "[revolve]") {
  CHECK(Revolve{RoundedRectangle{{1.0001f, 0}, {1, 3}}}.eval(o) > 0);
  CHECK(Revolve{Offset{RoundedRectangle{{1, 0}, {1, 3}}, -0.5f}}.eval(o) == 0.5f);
  CHECK(Revolve{Shell{RoundedRectangle{{1, 0}, {1, 3}}, 0.5f}}.eval(o) == -0.25f);
  CHECK(Revolve{RoundedRectangle{o, {0, 3}}}.eval({1, 0, 0}) == 1);
  CHECK(Revolve{Polygon{{0, -1}, {0, 0}, {0, 1}}}.eval({1, 0, 0}) == 1);
  for (const auto& each : shapes()) {
    const Sdf nothing = Revolve{translate(each.first, glm::vec2{-1, 0})};
    CHECK(nothing.bounds().empty());
    CHECK(nothing.eval(o) > 1e17f);
  }
}

TEST_CASE("a revolution's solid is its profile's, whatever that is made of", "[revolve]") {
  int inside = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Sdf profile =
        random_tree(seed, {.leaves = 1 + static_cast<int>(seed % 5), .dimension = 2});
    const Sdf solid = Revolve{profile};
    Random random{seed};
    int wrong = 0;
    for (int i = 0; i < 100; ++i) {
      const glm::dvec3 p{random.uniform(0, i % 2 == 0 ? 0.1f : 1), random.uniform(-1, 1), 0};
      wrong += solid.eval(p) * profile.eval(p) >= -1e-12 ? 0 : 1;
      inside += profile.eval(p) < 0 ? 1 : 0;
    }
    INFO(outline_of(profile));
    CHECK(wrong == 0);
  }
  CHECK(inside > 1500);
}

TEST_CASE("edits and text go by the profile as it was given", "[revolve]") {
  const Sdf wall = named(RoundedRectangle{{1, 0}, {1, 3}}, "wall");
  const Sdf profile = translate(wall, glm::vec2{0}) | Polygon{{0, 3}, {2, 3}, {0, 5}};
  const Sdf solid = named(Revolve{profile}, "all") | named(Sphere{{9, 0, 0}, 1}, "ball");
  CHECK(&solid.find("all").children()[0].record() == &profile.record());
  CHECK(&solid.find("wall").record() == &wall.record());
  CHECK(&solid.with("ball", "radius", 2).find("all").record() == &solid.find("all").record());

  const Sdf tube = solid.with("wall", "center", {4, 0});
  CHECK(tube.eval({3.5f, 0, 0}) == -0.5f);
  CHECK(tube.with("wall", "center", {1, 0}).eval(o) == -2);
  CHECK(tube.to_glsl().functions == solid.to_glsl().functions);
  CHECK(signature(tube) == signature(solid));
  CHECK(solid.remove("wall").eval(o) == 3);
  CHECK(std::get<glm::vec2>(params(tube).at(uniform_name(tube, "wall", "center"))).x == 4);
  const NameTags tags = tag_by_name(solid);
  CHECK(tags.name(tags.tree.eval_tag(o)) == "wall");

  // Back ends rebuild a node over the children that it runs.
  const sdfgl::detail::Record& record = solid.find("all").record();
  const sdfgl::detail::Ref running{record.children[0]};
  CHECK(record.over(&running)->content == record.content);
}

}  // namespace revolve_test

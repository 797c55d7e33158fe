// Flush cuts made by, and within, other nodes. Each must look like its twin, whose cutters go well
// beyond the faces that they open and so leave no sheet.

#include <sdfgl/testing/random.hpp>

#include "solid/judge.hpp"

#include <map>

namespace solid_test {

/// Makes a part whose cutters go this much further than they must.
using Design = std::function<Sdf(float)>;

Sdf drilled_plate(float extra) {
  return Box{{0, 0, 0}, {3, 0.7f, 2}} - Cylinder{{1, 0, 0}, 1, 0.7f + extra};
}

Sdf notched_profile(float extra) {
  return RoundedRectangle{{2, 0}, {1, 1}} -
         RoundedRectangle{{2, 0.5f + extra}, {0.4f, 0.5f + extra}};
}

Sdf many_holed_plate(float extra) {
  Sdf plate = Box{{0, 0, 0}, {2, 0.3f, 2}};
  for (int i = 0; i < 16; ++i) {
    plate -= Cylinder{glm::vec3(i % 4, 0, i / 4) - glm::vec3{1.5f, 0, 1.5f}, 0.4f, 0.3f + extra};
  }
  return plate;
}

Sdf placed_plates(float extra) {
  const Sdf plate = many_holed_plate(extra);
  std::vector<Sdf> copies;
  for (int i = 0; i < 6; ++i) {
    const Sdf turned =
        rotate(scale(plate, 1 + 0.1f * static_cast<float>(i)), static_cast<float>(i), {1, 2, 0});
    copies.emplace_back(translate(turned, 7.0f * glm::vec3(i % 3, 0, i / 3)));
  }
  return union_of(copies);
}

std::map<std::string, Design> flush_designs() {
  const Box plate{{0, 0, 0}, {3, 0.7f, 3}};
  const Polygon triangle{{-2, -1}, {2, -2}, {0, 2}};
  return {
      {"mirrored",
       [](float e) {
         return Mirror{translate(drilled_plate(e), {3.5f, 0, 0}), {1, 0, 0}};
       }},
      {"twisted",
       [](float e) {
         return Twist{drilled_plate(e), 0.5f};
       }},
      {"bent",
       [](float e) {
         return Bend{drilled_plate(e), 0.2f};
       }},
      {"unevenly scaled",
       [](float e) {
         return scale(drilled_plate(e), {1, 3, 0.5f});
       }},
      {"tiny", [](float e) { return scale(drilled_plate(e), 1e-3f); }},
      {"huge", [](float e) { return scale(drilled_plate(e), 1e4f); }},
      {"painted",
       [](float e) {
         return Paint{drilled_plate(e), {1, 0, 0}} | Sphere{{0, 2, 0}, 1};
       }},
      {"extruded",
       [](float e) {
         return Extrude{notched_profile(e), 1};
       }},
      {"revolved", [](float e) { return Revolve{notched_profile(e)}; }},
      {"many holes", many_holed_plate},
      {"placed copies", placed_plates},
      {"cut by a ring of rods",
       [=](float e) {
         return plate - PolarRepeat{Cylinder{{2, 0, 0}, 0.7f, 0.7f + e}, 6, {0, 1, 0}};
       }},
      {"cut by a grid of rods",
       [=](float e) {
         return plate - Repeat{Cylinder{{-2, 0, -2}, 0.7f, 0.7f + e}, {2, 1, 2}, {3, 1, 3}};
       }},
      {"cut by a turned prism",
       [=](float e) {
         return plate - rotate(Extrude{triangle, 0.7f + e}, glm::radians(90.0f), {1, 0, 0});
       }},
      {"a prism cut by a rod",
       [=](float e) {
         return Extrude{triangle, 0.5f} - Extrude{Circle{{0, 0}, 0.8f}, 0.5f + e};
       }},
      {"cut along a curved face",
       [](float e) {
         return Sphere{{0, 0, 0}, 2} - (Sphere{{0, 0, 0}, 2 + e} & Box{{2, 2, 2}, {2, 2, 2}});
       }},
      {"a rounded sum of heights",
       [](float e) {
         return Box{{0, 0.1f, 0}, {2, 0.7f, 2}} - Box{{0, 0.6f + e, 0}, {1, 0.2f + e, 1}};
       }},
  };
}

void check_flush_design(const std::string& name, int effort) {
  Studio studio;
  testing::Random random{3};
  INFO(name);
  const Design design = flush_designs().at(name);
  const Sdf flush = design(0), twin = design(0.25f);
  CHECK(studio.check(flush, raycast_of(twin), camera_of(frame(twin)), 9 + 6 * effort) >=
        effort - 1);

  const Evaluator one{flush}, other{twin};
  const float size = glm::length(twin.bounds().size());
  for (int i = 0; i < 2 * effort * effort - 1; ++i) {
    const glm::vec3 p = random.inside(twin.bounds().grown(0.05f * size));
    INFO(text_of(p));
    CHECK(glm::distance(closest(one, p), p) ==
          Approx(glm::distance(closest(other, p), p)).margin(2e-5f * size));
  }
}

TEST_CASE("flush cuts are open within other nodes, and by any cutter", "[solid]") {
  check_flush_design(GENERATE("mirrored", "twisted", "unevenly scaled", "revolved",
                              "cut by a ring of rods", "cut along a curved face"),
                     1);
}

TEST_CASE("flush cuts within other nodes are open in larger pictures", "[.][long][cases]") {
  for (const auto& design : flush_designs()) check_flush_design(design.first, 10);
}

}  // namespace solid_test

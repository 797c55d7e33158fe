#include "support/catch.hpp"
#include "support/specimens.hpp"

#include <limits>

namespace catalogue_errors_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

const glm::vec3 o{0};

TEST_CASE("every field refuses NaN and infinity by name", "[shapes]") {
  for (const Specimen& each : specimens()) {
    for (const auto& [name, value] : each.node.fields()) {
      for (const double bad : {std::numeric_limits<double>::quiet_NaN(), double{infinity}}) {
        std::vector<double> numbers{value.numbers().begin(), value.numbers().end()};
        numbers.back() = bad;
        CHECK_THROWS_WITH(named(each.node, "it").with("it", name, {value.type(), numbers}),
                          ContainsSubstring(std::string{each.node.kind()}) &&
                              ContainsSubstring(detail::concat({name, " is "})));
      }
    }
  }
}

TEST_CASE("meaningless values are refused with node, field and value", "[shapes]") {
  const Sdf ball = Sphere{o, 1};
  const auto refused = [](const auto& make, const char* message) {
    CHECK_THROWS_WITH(make(), ContainsSubstring(message));
  };
  refused([] { return Capsule{o, o, -1}; }, "capsule: radius is -1");
  refused([] { return Torus{o, 1, -2}; }, "torus: minor_radius is -2");
  refused([] { return Ellipsoid{o, {1, -1, 1}}; }, "ellipsoid: radii is (1, -1, 1)");
  refused([] { return Gyroid{o, 0, 1}; }, "gyroid: period is 0");
  refused([] { return RegularPolygon{o, 1, 2}; }, "regular_polygon: sides is 2");
  refused([] { return Polygon{{{0, 0}, {1, 2}}}; }, "at least 3 points");
  refused([] { return Polygon{std::vector<glm::vec2>{}}; }, "polygon: vertices is");
  refused([&] { return Shell{ball, -1}; }, "shell: thickness is -1");
  refused([&] { return Mirror{ball, o}; }, "mirror: normal is (0, 0, 0)");
  refused([&] { return Taper{ball, 1, 0, 1}; }, "taper: top_scale is 0");
  refused([&] { return Morph{ball, ball, 2}; }, "morph: t is 2");
  refused([&] { return ChamferUnion{ball, ball, -1}; }, "chamfer_union: k is -1");
  refused([&] { return Repeat{ball, {1, 1, 1}, {2, 0, 2}}; }, "repeat: count is (2, 0, 2)");
  refused([&] { return PolarRepeat{ball, 0}; }, "polar_repeat: count is 0");
  refused([&] { return PolarRepeat{ball, 3, o}; }, "polar_repeat: axis is (0, 0, 0)");
}

TEST_CASE("mixing dimensions is an error that says so", "[shapes]") {
  const Sdf solid = Sphere{o, 1};
  const Sdf profile = Circle{o, 1};
  const auto refused = [](const auto& make) { CHECK_THROWS_WITH(make(), ContainsSubstring("2D")); };
  refused([&] { return solid | profile; });
  refused([&] { return RoundSubtraction{profile, solid, 0.1f}; });
  refused([&] { return Morph{solid, Sdf{Offset{profile, 1}}, 0.5f}; });
  refused([&] { return union_of({profile, profile, solid}); });
  refused([&] { return Extrude{solid, 1}; });
  refused([&] { return Revolve{solid}; });
  refused([&] { return Twist{profile, 1}; });
  refused([&] { return Mirror{profile, {0, 1, 1}}; });
  refused([&] { return Elongate{profile, {1, 1, 1}}; });
  refused([&] { return Repeat{profile, {1, 1, 1}, {2, 2, 2}}; });
  refused([&] { return PolarRepeat{profile, 3, {0, 1, 0}}; });
  refused([&] { return translate(profile, glm::vec3{0, 0, 1}); });
}

TEST_CASE("no prefix is another, or another's with a suffix", "[shapes]") {
  for (const Kind* a : Catalogue::kinds()) {
    for (const Kind* b : Catalogue::kinds()) {
      if (a != b &&
          detail::concat({a->prefix, "_"}).starts_with(detail::concat({b->prefix, "_"}))) {
        FAIL_CHECK(a->prefix << " and " << b->prefix);
      }
    }
    CHECK_FALSE(a->prefix.empty());
  }
}

}  // namespace catalogue_errors_test

// Sizes of zero, and other edge cases, give the limit shape on every back end.

#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace degenerate_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using namespace references;
using glm::dvec3;

const glm::vec3 o{0};
const CheckOptions around_origin{.region = Bounds::around(o, glm::vec3{1.5f}), .points = 200};

Distance stroke(dvec3 a, dvec3 b, double radius = 0) {
  return [=](dvec3 p) { return to_segment(p, a, b) - radius; };
}

Distance flat_stroke(glm::dvec2 a, glm::dvec2 b, double radius = 0) {
  return [=](dvec3 p) { return to_segment({p.x, p.y, 0}, {a, 0}, {b, 0}) - radius; };
}

Distance same_as(const Sdf& node) {
  return [=](dvec3 p) { return node.eval(p); };
}

TEST_CASE("degenerate sizes give the limit shape", "[shapes]") {
  const Distance point = stroke(o, o);
  const Distance pole = stroke({0, -1, 0}, {0, 1, 0});
  const Distance ball = same_as(Sphere{o, 1});
  const Distance disc = same_as(Cylinder{o, 1, 0});
  const Sdf cube = Box{o, {1, 1, 1}};
  const std::vector<std::pair<Sdf, Distance>> cases{
      {RoundedBox{o, {1, 1, 1}, 0}, same_as(cube)},
      {RoundedBox{o, {1, 1, 1}, 5}, ball},
      {RoundedBox{o, {0, 1, 0}, 0.5f}, pole},
      {BoxFrame{o, {0, 1, 0}, 0}, pole},
      {BoxFrame{o, {1, 1, 1}, 0}, box_frame(o, {1, 1, 1}, 0)},
      {BoxFrame{o, {1, 1, 1}, 2}, same_as(cube)},
      {Capsule{o, o, 1}, ball},
      {Capsule{{0, -1, 0}, {0, 1, 0}, 0}, pole},
      {RoundCone{o, o, 0.5f, 1}, ball},
      {RoundCone{o, {0.2f, 0, 0}, 1, 0.5f}, ball},
      {RoundCone{{0.5f, 0, 0}, o, 0.5f, 1}, ball},
      {RoundCone{{0.501f, 0, 0}, o, 0.5f, 1}, swept_sphere({0.501, 0, 0}, o, 0.5, 1)},
      {RoundCone{{0, -1, 0}, {0, 1, 0}, 0, 0}, pole},
      {Cone{o, 0, 0}, point},
      {Cone{o, 0, 1}, pole},
      {Cone{o, 1, 0}, disc},
      {CappedCone{o, 0.5f, 1, 0}, disc},
      {CappedCone{o, 1, 1, 0}, disc},
      {CappedCone{o, 1, 1, 1}, same_as(Cylinder{o, 1, 1})},
      {Torus{o, 0, 1}, ball},
      {Ellipsoid{o, {0, 0, 0}}, point},
      {Ellipsoid{o, {1, 1, 1}}, ball},
      {HexagonalPrism{o, 0, 1}, pole},
      {Pyramid{o, 0, 0}, point},
      {Pyramid{o, 0, 1}, pole},
      {Pyramid{o, 1, 0}, same_as(Box{o, {1, 0, 1}})},
      {Octahedron{o, 0}, point},
      {RoundedRectangle{o, {1, 1}, 5}, flat_stroke(o, o, 1)},
      {Segment{o, o, 2}, flat_stroke(o, o, 1)},
      {CircularArc{o, 0, 1, 2, 2}, flat_stroke(o, o, 1)},
      {CircularArc{o, 1, 0, 0, 0.5f}, flat_stroke({1, 0}, {1, 0}, 0.25)},
      {CircularArc{o, 1, 0, 7, 0.5f}, same_as(Shell{Sdf{Circle{o, 1}}, 0.5f})},
      {CircularArc{o, 1, 2, -1.5f, 0.5f}, same_as(CircularArc{o, 1, 0.5f, 1.5f, 0.5f})},
      {RegularPolygon{o, 0, 5}, flat_stroke(o, o)},
      {RegularPolygon{o, 1, 1'000'000}, flat_stroke(o, o, 1)},
      {Polygon{{{1, 1}, {1, 1}, {1, 1}}}, flat_stroke({1, 1}, {1, 1})},
      {Polygon{{{-1, 0}, {0, 0}, {1, 0}}}, flat_stroke({-1, 0}, {1, 0})},
      {Polygon{{{0, 0}, {1, 1}, {1, 1}, {0, 0}}}, flat_stroke({0, 0}, {1, 1})},
      {Extrude{Sdf{Circle{o, 0}}, 1}, stroke({0, 0, -1}, {0, 0, 1})},
      {Revolve{Sdf{Circle{o, 1}}}, ball},
      {Twist{cube, 0}, same_as(cube)},
      {Bend{cube, 0}, same_as(cube)},
      {Taper{cube, 1, 1, 1}, same_as(cube)},
      {Repeat{cube, o, {1000, 1000, 1000}}, same_as(cube)},
      {Repeat{cube, {1, 1, 1}, {1, 1, 1}}, same_as(cube)},
      {PolarRepeat{cube, 1}, same_as(cube)},
  };
  for (const auto& [node, limit] : cases) {
    INFO(outline_of(node));
    CHECK_THAT(node, AgreesWith(limit, around_origin));
    CHECK(check_cpu(node, around_origin));
    CHECK_THAT(node, AgreesWithItsGlsl(around_origin));
  }
}

TEST_CASE("a flat or thin ellipsoid has the right outline and tight bounds", "[shapes]") {
  const Sdf plate = Ellipsoid{o, {2, 0, 1}};
  CHECK(plate.eval({1.9f, 0, 0}) == 0);
  CHECK(plate.eval({1.9f, 0, 0.9f}) > 0.25f);
  CHECK(plate.bounds().max == glm::vec3{2, 0, 1});
  const Sdf needle = Ellipsoid{o, {0, 0, 1}};
  CHECK(needle.eval({0, 0, 3}) == 2);
  CHECK(needle.eval({1, 0, 0}) == 1);
  for (const Sdf& node : {plate, needle, Sdf{Ellipsoid{o, {1e-3f, 0.1f, 1}}}}) {
    CHECK(check_cpu(node, around_origin));
  }
}

/// Points with coordinates of 0 and 1 lie on the centres, axes, tips and edges of these shapes.
std::vector<glm::vec3> special_points() {
  std::vector<glm::vec3> points;
  for (int i = 0; i < 27; ++i) {
    points.emplace_back(glm::ivec3{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
  }
  return points;
}

TEST_CASE("every node is finite with its fields at 0 and 1, in any mix", "[shapes]") {
  const std::vector<glm::vec3> points = special_points();
  std::vector<glm::vec3> gradients(points.size());
  for (const Specimen& each : specimens()) {
    const Sdf model = named(each.node, "it");
    const auto fields = model.fields();
    for (unsigned ones = 0; ones < 1U << fields.size(); ++ones) {
      Sdf node = model;
      for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto& [name, value] = fields[i];
        try {
          node = node.with(
              "it", name,
              {value.type(), std::vector<double>(value.numbers().size(), ones >> i & 1U)});
        } catch (const Error&) {  // meaningless for this field, which keeps its value
        }
      }
      Evaluator{node}.gradient(points, gradients);
      float sum = 0;
      for (std::size_t i = 0; i < points.size(); ++i) {
        sum += node.eval(points[i]) + glm::length(gradients[i]);
      }
      INFO(outline_of(node));
      CHECK(is_finite(sum));
    }
  }
}

TEST_CASE("every operator is sound over empty and endless children", "[shapes]") {
  const Sdf ground = Plane{o, {0, 1, 0}};
  for (const Specimen& each : specimens()) {
    const std::vector<Sdf> children = each.node.children();
    for (const Sdf& child : {Sdf{}, ground, Sdf{Plane{o, {1, 2, 3}}}}) {
      if (children.empty() || (child.dimension() == 3 && children[0].dimension() == 2)) {
        continue;
      }
      const std::array<sdfgl::detail::Ref, 2> refs{sdfgl::detail::Ref{&child.record()},
                                                   sdfgl::detail::Ref{&children.back().record()}};
      const Sdf node{each.node.record().over(refs.data())};
      INFO(outline_of(node));
      CHECK_THAT(node, IsFinite(around_origin));
      CHECK_THAT(node, StaysInBounds(around_origin));
      CHECK(node.lipschitz_bound() >= 1);
    }
  }
}

}  // namespace degenerate_test

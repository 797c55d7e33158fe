#pragma once

// At least one specimen of each node. The battery checks them all, and random trees are built from
// variations of them, so keep each about a unit across and near the origin. This instantiates the
// whole catalogue, which is slow to compile.

#include <sdfgl/catalogue.hpp>

#include "support/references.hpp"

struct Specimen {
  enum Claim { bound, exact };

  sdfgl::Sdf node;
  Claim claim;
  references::Distance reference;  ///< the same values, worked out in another way
  /// The node as it was written, before it became an Sdf.
  std::function<float(glm::vec3)> static_eval;

  template <sdfgl::Node N>
  Specimen(const N& instance, Claim what, references::Distance independent)
      : node(instance),
        claim(what),
        reference(std::move(independent)),
        static_eval([instance](glm::vec3 p) { return instance.eval(p); }) {}
};

inline std::vector<Specimen> make_specimens() {
  using namespace sdfgl;
  using namespace references;
  using glm::dvec3;
  constexpr auto exact = Specimen::exact;
  constexpr auto bound = Specimen::bound;

  // Children are Sdfs, so that each operator is instantiated once. Their own specimens vouch for
  // them, so an operator's reference may evaluate them.
  const glm::vec3 c{0.2f, -0.1f, 0.3f};
  const Sdf ball = Sphere{{0.4f, 0.2f, 0.1f}, 0.5f};
  const Sdf box = Box{c, {0.6f, 0.3f, 0.4f}};
  const auto of_both = [=](double (*rule)(double, double)) -> Distance {
    return [=](dvec3 p) { return rule(box.eval(p), ball.eval(p)); };
  };
  const Distance same_as_box = [=](dvec3 p) { return box.eval(p); };
  const double edge = std::sqrt(1.5);  // of a regular tetrahedron of height 1
  const double ring = edge / std::sqrt(3.0);
  const glm::vec2 c2{c};
  const glm::vec3 end{-0.4f, 0.5f, -0.2f};
  const std::vector<glm::vec2> hook{{0.1f, -0.5f}, {0.8f, -0.5f}, {0.7f, 0.1f},
                                    {0.4f, -0.2f}, {0.4f, 0.6f},  {0.1f, 0.4f}};
  const Outline hook_outline{hook.begin(), hook.end()};
  const Sdf profile = Polygon{hook};
  const Sdf tile = RoundedRectangle{c2, {0.5f, 0.3f}};
  const Sdf bead = Capsule{{0.5f, 0, 0.1f}, {0.7f, 0.2f, 0}, 0.1f};
  const auto values_of = [](const Sdf& node) -> Distance {
    return [=](dvec3 p) { return node.eval(p); };
  };
  std::vector<dvec3> nut;
  for (const glm::dvec2 corner : regular({0, 0}, 0.6, 6)) {
    nut.insert(nut.end(), {{corner.x, -0.3, corner.y}, {corner.x, 0.3, corner.y}});
  }
  const auto on_arc = [=](double angle) {
    return glm::dvec2{c2} + 0.5 * glm::dvec2{std::cos(angle), std::sin(angle)};
  };

  return {
      {Empty{}, bound, [](dvec3) { return 1e18; }},
      {Sphere{c, 0.7f}, exact, revolved(c, arc({0, 0}, 0.7, 0, 2 * pi))},
      {Box{c, {0.6f, 0.3f, 0.4f}}, exact, hull(c, box_corners({0.6, 0.3, 0.4}))},
      {Cylinder{c, 0.4f, 0.6f}, exact,
       revolved(c, {{-0.4, -0.6}, {0.4, -0.6}, {0.4, 0.6}, {-0.4, 0.6}})},
      {Plane{c, {1, 2, -2}}, exact, [](dvec3 p) { return (p.x + 2 * p.y - 2 * p.z + 0.6) / 3; }},
      {Plane{c, {0, -2, 0}}, exact, [](dvec3 p) { return -0.1 - p.y; }},
      {Tetrahedron{c, 1}, exact,
       hull(c, {{0, 0.75, 0},
                {0, -0.25, ring},
                {edge / 2, -0.25, -ring / 2},
                {-edge / 2, -0.25, -ring / 2}})},
      {WedgeTetrahedron{c, 0.4f}, bound,
       [=](dvec3 p) {
         p -= c;
         const double d1 = std::abs(p.z) - std::max(0.0, p.y);
         const double d2 = std::max((std::abs(p.x) + p.y) / 2, 0.0) - std::min(0.4, 0.4 + p.y);
         return std::hypot(std::max(d1, 0.005), std::max(d2, 0.005)) +
                std::min(std::max(d1, d2), 0.0);
       }},
      {RoundedBox{c, {0.6f, 0.3f, 0.4f}, 0.15f}, exact,
       hull(c, box_corners({0.45, 0.15, 0.25}), 0.15)},
      {BoxFrame{c, {0.6f, 0.4f, 0.5f}, 0.2f}, exact, box_frame(c, {0.6, 0.4, 0.5}, 0.2)},
      {Capsule{c, end, 0.3f}, exact, swept_sphere(c, end, 0.3, 0.3)},
      {RoundCone{c, end, 0.15f, 0.45f}, exact, swept_sphere(c, end, 0.15, 0.45)},
      {Cone{c, 0.5f, 0.6f}, exact, revolved(c, {{-0.5, -0.6}, {0.5, -0.6}, {0, 0.6}})},
      {CappedCone{c, 0.3f, 0.7f, 0.4f}, exact,
       revolved(c, {{-0.3, -0.4}, {0.3, -0.4}, {0.7, 0.4}, {-0.7, 0.4}})},
      {Torus{c, 0.5f, 0.2f}, exact, revolved(c, arc({0.5, 0}, 0.2, 0, 2 * pi))},
      {HexagonalPrism{c, 0.6f, 0.3f}, exact, hull(c, nut)},
      {Pyramid{c, 0.5f, 0.4f}, exact,
       hull(c, {{0, 0.4, 0},
                {0.5, -0.4, 0.5},
                {0.5, -0.4, -0.5},
                {-0.5, -0.4, 0.5},
                {-0.5, -0.4, -0.5}})},
      {Octahedron{c, 0.7f}, exact,
       hull(c, {{0.7, 0, 0}, {-0.7, 0, 0}, {0, 0.7, 0}, {0, -0.7, 0}, {0, 0, 0.7}, {0, 0, -0.7}})},
      {Ellipsoid{c, {0.7f, 0.3f, 0.5f}}, exact, ellipsoid(c, {0.7, 0.3, 0.5})},
      {Gyroid{c, 1.2f, 0.1f}, bound,
       [=](dvec3 p) {
         const double rate = 2 * pi / 1.2;
         p = (p - dvec3{c}) * rate;
         const double sum = std::sin(p.x) * std::cos(p.y) + std::sin(p.y) * std::cos(p.z) +
                            std::sin(p.z) * std::cos(p.x);
         // The arcsine's series to the 13th power; the wall is too thin to need more.
         double term = std::abs(sum) / 1.5, angle = 0;
         for (double n = 1; n <= 13; n += 2) {
           angle += term / n;
           term *= sum * sum / 2.25 * n / (n + 1);
         }
         return angle * std::sqrt(0.75) / rate - 0.05;
       }},

      {Circle{c2, 0.5f}, exact, flat(arc(c2, 0.5, 0, 2 * pi))},
      {RoundedRectangle{c2, {0.6f, 0.4f}, 0.2f}, exact,
       flat(arc({0.6, 0.1}, 0.2, 0, pi / 2,
                arc({0.6, -0.3}, 0.2, -pi / 2, 0,
                    arc({-0.2, -0.3}, 0.2, -pi, -pi / 2, arc({-0.2, 0.1}, 0.2, pi / 2, pi)))))},
      {Segment{c2, {-0.4f, 0.5f}, 0.3f}, exact,
       flat(arc(c2, 0.15, -3 * pi / 4, pi / 4, arc({-0.4, 0.5}, 0.15, pi / 4, 5 * pi / 4)))},
      {CircularArc{c2, 0.5f, 0.5f, 4, 0.2f}, exact,
       flat(arc(
           on_arc(0.5), 0.1, 0.5 - pi, 0.5,
           arc(c2, 0.4, 4.5, 0.5, arc(on_arc(4.5), 0.1, 4.5, 4.5 + pi, arc(c2, 0.6, 0.5, 4.5)))))},
      {RegularPolygon{c2, 0.6f, 5}, exact, flat(regular(c2, 0.6, 5))},
      {Polygon{hook}, exact, flat(hook_outline)},

      {box | ball, bound, of_both([](double a, double b) { return std::min(a, b); })},
      {box & ball, bound, of_both([](double a, double b) { return std::max(a, b); })},
      {box - ball, bound, of_both([](double a, double b) { return std::max(a, -b); })},
      {SmoothUnion{box, ball, 0.3f}, bound,
       of_both([](double a, double b) { return smooth_min(a, b, 0.3); })},
      {SmoothIntersection{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return -smooth_min(-a, -b, 0.2); })},
      {SmoothSubtraction{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return -smooth_min(-a, b, 0.2); })},
      {ChamferUnion{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return chamfer_min(a, b, 0.2); })},
      {ChamferIntersection{box, ball, 0.1f}, bound,
       of_both([](double a, double b) { return -chamfer_min(-a, -b, 0.1); })},
      {ChamferSubtraction{box, ball, 0.1f}, bound,
       of_both([](double a, double b) { return -chamfer_min(-a, b, 0.1); })},
      {RoundUnion{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return round_min(a, b, 0.2); })},
      {RoundIntersection{box, ball, 0.1f}, bound,
       of_both([](double a, double b) { return -round_min(-a, -b, 0.1); })},
      {RoundSubtraction{box, ball, 0.1f}, bound,
       of_both([](double a, double b) { return -round_min(-a, b, 0.1); })},
      {Morph{box, ball, 0.4f}, bound,
       of_both([](double a, double b) { return 0.6 * a + 0.4 * b; })},

      // A quarter turn about Z, twice the size, and a step along X.
      {Transform{box, glm::mat4{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0.5f, 0, 0, 1}}, exact,
       hull({0.7, 0.4, 0.6}, box_corners({0.6, 1.2, 0.8}))},
      {scale(box, {0.5f, 1, -2}), bound,
       [=](dvec3 p) {
         return 0.5 * box.eval(p / dvec3{0.5, 1, -2});
       }},
      {Paint{box, {0.9f, 0.4f, 0.1f}}, exact, same_as_box},
      {Tag{box, 7}, exact, same_as_box},
      {Offset{box, 0.15f}, exact, hull(c, box_corners({0.6, 0.3, 0.4}), 0.15)},
      {Offset{box, -0.1f}, bound, hull(c, box_corners({0.6, 0.3, 0.4}), -0.1)},
      {Shell{ball, 0.2f}, exact,
       [=](dvec3 p) { return std::max(ball.eval(p) - 0.1, -0.1 - ball.eval(p)); }},
      {Elongate{Sdf{Sphere{{0, 0, 0}, 0.3f}}, {0.4f, 0.2f, 0}}, exact,
       [](dvec3 p) {
         return std::min(to_triangle(p, {{{-0.4, -0.2, 0}, {0.4, -0.2, 0}, {0.4, 0.2, 0}}}),
                         to_triangle(p, {{{-0.4, -0.2, 0}, {-0.4, 0.2, 0}, {0.4, 0.2, 0}}})) -
                0.3;
       }},
      {Elongate{box, {0.1f, 0.2f, 0.3f}}, bound,
       [=](dvec3 p) {
         return box.eval(glm::sign(p) * glm::max(glm::abs(p) - dvec3{0.1, 0.2, 0.3}, 0.0));
       }},
      {Mirror{ball, {1, 0, 0}}, bound,
       [=](dvec3 p) {
         return ball.eval(dvec3{std::abs(p.x), p.y, p.z});
       }},
      {Mirror{box, {1, -1, 0}}, bound,
       [=](dvec3 p) {
         return box.eval(p.x > p.y ? p : dvec3{p.y, p.x, p.z});
       }},
      {Twist{box, 1.5f}, bound,
       [=](dvec3 p) {
         return box.eval(turned(p, -1.5 * p.y, {0, 1, 0}));
       }},
      {Bend{box, 1.2f}, bound,
       [=](dvec3 p) {
         return box.eval(turned(p, -std::atan(0.6 * p.x), {0, 0, 1}));
       }},
      {Taper{box, 1.2f, 0.7f, 0.5f}, bound,
       [=](dvec3 p) {
         const double size = std::clamp(0.95 - 0.5 * p.y, 0.7, 1.2);
         return box.eval(p / dvec3{size, 1, size});
       }},
      {Repeat{bead, {0.5f, 0.6f, -0.4f}, {3, 2, 2}}, exact,
       grid_of(values_of(bead), {0.5, 0.6, -0.4}, {3, 2, 2})},
      {Repeat{profile, {-0.25f, 0.9f, 0}, {6, 2, 1}}, bound,
       grid_of(values_of(profile), {-0.25, 0.9, 0}, {6, 2, 1})},
      {PolarRepeat{bead, 7, {1, 3, 1}}, exact, wheel_of(values_of(bead), 7, {1, 3, 1})},
      {PolarRepeat{profile, 3}, bound, wheel_of(values_of(profile), 3, {0, 0, 1})},
      {Extrude{tile, 0.4f}, exact, hull({0.2, -0.1, 0}, box_corners({0.5, 0.3, 0.4}))},
      {Revolve{profile}, exact, revolved({0, 0, 0}, hook_outline)},
  };
}

inline const std::vector<Specimen>& specimens() {
  static const std::vector<Specimen> all = make_specimens();
  return all;
}

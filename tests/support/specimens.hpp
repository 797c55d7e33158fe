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

      {box | ball, bound, of_both([](double a, double b) { return std::min(a, b); })},
      {box & ball, bound, of_both([](double a, double b) { return std::max(a, b); })},
      {box - ball, bound, of_both([](double a, double b) { return std::max(a, -b); })},
      {SmoothUnion{box, ball, 0.3f}, bound,
       of_both([](double a, double b) { return smooth_min(a, b, 0.3); })},
      {SmoothIntersection{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return -smooth_min(-a, -b, 0.2); })},
      {SmoothSubtraction{box, ball, 0.2f}, bound,
       of_both([](double a, double b) { return -smooth_min(-a, b, 0.2); })},

      // A quarter turn about Z, twice the size, and a step along X.
      {Transform{box, glm::mat4{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0.5f, 0, 0, 1}}, exact,
       hull({0.7, 0.4, 0.6}, box_corners({0.6, 1.2, 0.8}))},
      {scale(box, {0.5f, 1, -2}), bound,
       [=](dvec3 p) {
         return 0.5 * box.eval(p / dvec3{0.5, 1, -2});
       }},
      {Paint{box, {0.9f, 0.4f, 0.1f}}, exact, same_as_box},
      {Tag{box, 7}, exact, same_as_box},
  };
}

inline const std::vector<Specimen>& specimens() {
  static const std::vector<Specimen> all = make_specimens();
  return all;
}

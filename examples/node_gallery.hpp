#pragma once

// One use of each node, for the manual's pictures and the table of costs. Each fits in a ball of
// radius 1.25.

#include <sdfgl/io/view.hpp>
#include <sdfgl/sdfgl.hpp>

#include <vector>

inline const sdfgl::View gallery_view{{1.9f, 2.2f, 3.6f}, {0, -0.05f, 0}, 30};

inline std::vector<sdfgl::Sdf> node_gallery() {
  using namespace sdfgl;
  const glm::vec3 o{0};
  const glm::vec3 blue{0.1f, 0.35f, 0.8f};
  const Sdf slab = Box{{0, -0.3f, 0}, {0.75f, 0.3f, 0.75f}};
  const Sdf peg = Cylinder{o, 0.42f, 0.8f};
  const Sdf post = Paint{peg, blue};
  const Sdf cube = Box{o, glm::vec3{0.62f}};
  const Sdf globe = Sphere{o, 0.8f};
  const Sdf ball = Paint{globe, blue};
  const Sdf bar = Box{o, {0.45f, 0.9f, 0.25f}};
  const Sdf bead = Sphere{glm::vec3{-0.5f}, 0.2f};
  const Sdf hook = Polygon{{{-0.7f, -0.7f},
                            {0.8f, -0.7f},
                            {0.8f, 0.1f},
                            {0.4f, -0.25f},
                            {-0.2f, -0.25f},
                            {-0.2f, 0.7f},
                            {-0.7f, 0.5f}}};
  const Sdf rim = Polygon{
      {{0.25f, -0.6f}, {0.55f, -0.6f}, {0.55f, 0}, {0.95f, 0.5f}, {0.75f, 0.5f}, {0.25f, 0}}};
  return {
      Sphere{o, 0.9f},
      Box{o, {0.8f, 0.5f, 0.6f}},
      RoundedBox{o, {0.85f, 0.55f, 0.65f}, 0.22f},
      BoxFrame{o, {0.8f, 0.55f, 0.6f}, 0.14f},
      Cylinder{o, 0.6f, 0.75f},
      Capsule{{-0.6f, -0.45f, 0}, {0.6f, 0.45f, 0}, 0.4f},
      Cone{o, 0.75f, 0.8f},
      CappedCone{o, 0.8f, 0.4f, 0.65f},
      RoundCone{{-0.4f, -0.3f, 0}, {0.65f, 0.55f, 0}, 0.58f, 0.22f},
      Torus{o, 0.8f, 0.28f},
      Ellipsoid{o, {1.1f, 0.55f, 0.7f}},
      HexagonalPrism{o, 0.9f, 0.45f},
      Pyramid{{0, 0.1f, 0}, 0.7f, 0.65f},
      Octahedron{o, 1.05f},
      Tetrahedron{{0, -0.2f, 0}, 1.5f},
      WedgeTetrahedron{{0, -0.4f, 0}, 0.42f},
      Plane{{0, -0.3f, 0}, {0, 1, 0}},
      Gyroid{o, 0.9f, 0.06f},

      Circle{{0, 0}, 0.7f},
      RoundedRectangle{{0, 0}, {0.85f, 0.55f}, 0.25f},
      Segment{{-0.6f, -0.4f}, {0.6f, 0.4f}, 0.45f},
      CircularArc{{0, 0}, 0.65f, -0.5f, 4.2f, 0.3f},
      RegularPolygon{{0, 0}, 0.8f, 5},
      hook,

      slab | post,
      cube & ball,
      slab - post,
      SmoothUnion{slab, post, 0.3f},
      SmoothIntersection{cube, ball, 0.15f},
      SmoothSubtraction{slab, post, 0.2f},
      ChamferUnion{slab, peg, 0.2f},
      ChamferIntersection{cube, globe, 0.1f},
      ChamferSubtraction{slab, peg, 0.15f},
      RoundUnion{slab, peg, 0.25f},
      RoundIntersection{cube, globe, 0.12f},
      RoundSubtraction{slab, peg, 0.2f},
      Morph{cube, ball, 0.5f},

      rotate(bar, 0.6f, {1, 0, 1}),
      Paint{cube, blue},
      Tag{cube, 7},
      Offset{Octahedron{o, 0.8f}, 0.2f},
      Shell{Sphere{o, 0.85f}, 0.14f},
      Elongate{Torus{o, 0.4f, 0.15f}, {0.5f, 0.1f, 0}},
      Mirror{RoundCone{{0, -0.6f, 0}, {0.7f, 0.55f, 0}, 0.15f, 0.33f}, {1, 0, 0}},
      Twist{bar, 1.5f},
      Bend{Box{{0, -0.2f, 0}, {1.1f, 0.1f, 0.35f}}, 1.6f},
      Taper{Box{o, {0.6f, 0.75f, 0.6f}}, 1, 0.4f, 0.75f},
      Repeat{bead, glm::vec3{0.5f}, {3, 3, 3}},
      PolarRepeat{Box{{0.8f, 0, 0}, {0.25f, 0.25f, 0.1f}}, 9},
      Extrude{hook, 0.3f},
      Revolve{rim},
  };
}

/// What to draw for a node: endless and hollow ones are cut open, and profiles get a thickness.
inline sdfgl::Sdf visible_form(const sdfgl::Sdf& node) {
  using namespace sdfgl;
  if (node.dimension() == 2) {
    return Extrude{node, 0.1f};
  }
  if (node.kind() == "shell") {
    return node - Box{{0.6f, 0.6f, 0.6f}, glm::vec3{0.6f}};
  }
  return node.bounds().unbounded() ? Sdf{node & Box{{0, 0, 0}, glm::vec3{0.7f}}} : node;
}

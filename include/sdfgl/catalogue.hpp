#pragma once

// Every node that the library ships.

#include <sdfgl/ops/boolean.hpp>
#include <sdfgl/ops/distance_ops.hpp>
#include <sdfgl/ops/paint.hpp>
#include <sdfgl/ops/smooth.hpp>
#include <sdfgl/ops/transform.hpp>
#include <sdfgl/shapes/box.hpp>
#include <sdfgl/shapes/cylinder.hpp>
#include <sdfgl/shapes/plane.hpp>
#include <sdfgl/shapes/sphere.hpp>
#include <sdfgl/shapes/tetrahedron.hpp>

namespace sdfgl {

template <Node... N>
struct NodeList {
  static std::vector<const Kind*> kinds() { return {&kind_of<N>()...}; }
};

/// `Catalogue::kinds()` compiles every formula for every back end, so call it from one source file.
using Catalogue = NodeList<Empty, Sphere, Box, Cylinder, Plane, Tetrahedron, WedgeTetrahedron,
                           Union<Sdf, Sdf>, Intersection<Sdf, Sdf>, Subtraction<Sdf, Sdf>,
                           SmoothUnion<Sdf, Sdf>, SmoothIntersection<Sdf, Sdf>,
                           SmoothSubtraction<Sdf, Sdf>, Transform<Sdf>, Paint<Sdf>, Tag<Sdf>>;

}  // namespace sdfgl

#pragma once

// Every node that the library ships.

#include <sdfgl/ops/boolean.hpp>
#include <sdfgl/ops/chamfer.hpp>
#include <sdfgl/ops/deform.hpp>
#include <sdfgl/ops/distance_ops.hpp>
#include <sdfgl/ops/elongate.hpp>
#include <sdfgl/ops/fillet.hpp>
#include <sdfgl/ops/lift.hpp>
#include <sdfgl/ops/mirror.hpp>
#include <sdfgl/ops/morph.hpp>
#include <sdfgl/ops/offset.hpp>
#include <sdfgl/ops/paint.hpp>
#include <sdfgl/ops/polar_repeat.hpp>
#include <sdfgl/ops/repeat.hpp>
#include <sdfgl/ops/smooth.hpp>
#include <sdfgl/ops/tag_by_name.hpp>
#include <sdfgl/ops/transform.hpp>
#include <sdfgl/shapes/box.hpp>
#include <sdfgl/shapes/box_frame.hpp>
#include <sdfgl/shapes/capsule.hpp>
#include <sdfgl/shapes/circular_arc.hpp>
#include <sdfgl/shapes/cone.hpp>
#include <sdfgl/shapes/cylinder.hpp>
#include <sdfgl/shapes/ellipsoid.hpp>
#include <sdfgl/shapes/gyroid.hpp>
#include <sdfgl/shapes/hexagonal_prism.hpp>
#include <sdfgl/shapes/octahedron.hpp>
#include <sdfgl/shapes/plane.hpp>
#include <sdfgl/shapes/polygon.hpp>
#include <sdfgl/shapes/profiles.hpp>
#include <sdfgl/shapes/pyramid.hpp>
#include <sdfgl/shapes/rounded_box.hpp>
#include <sdfgl/shapes/sphere.hpp>
#include <sdfgl/shapes/tetrahedron.hpp>
#include <sdfgl/shapes/torus.hpp>

namespace sdfgl {

template <Node... N>
struct NodeList {
  static std::vector<const Kind*> kinds() { return {&kind_of<N>()...}; }
};

/// `Catalogue::kinds()` compiles every formula for every back end, so call it from one source file.
using Catalogue = NodeList<
    // Solids
    Empty, Sphere, Box, RoundedBox, BoxFrame, Cylinder, Capsule, Cone, CappedCone, RoundCone, Torus,
    Ellipsoid, HexagonalPrism, Pyramid, Octahedron, Tetrahedron, WedgeTetrahedron, Plane, Gyroid,
    // Profiles
    Circle, RoundedRectangle, Segment, CircularArc, RegularPolygon, Polygon,
    // Combiners
    Union<Sdf, Sdf>, Intersection<Sdf, Sdf>, Subtraction<Sdf, Sdf>, SmoothUnion<Sdf, Sdf>,
    SmoothIntersection<Sdf, Sdf>, SmoothSubtraction<Sdf, Sdf>, ChamferUnion<Sdf, Sdf>,
    ChamferIntersection<Sdf, Sdf>, ChamferSubtraction<Sdf, Sdf>, RoundUnion<Sdf, Sdf>,
    RoundIntersection<Sdf, Sdf>, RoundSubtraction<Sdf, Sdf>, Morph<Sdf, Sdf>,
    // Modifiers
    Transform<Sdf>, Paint<Sdf>, Tag<Sdf>, Offset<Sdf>, Shell<Sdf>, Elongate<Sdf>, Mirror<Sdf>,
    Twist<Sdf>, Bend<Sdf>, Taper<Sdf>, Repeat<Sdf>, PolarRepeat<Sdf>, Extrude<Sdf>, Revolve<Sdf>>;

}  // namespace sdfgl

#pragma once

#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/sdfgl.hpp>

namespace models {

using namespace sdfgl;

/// A cast shaft flange with a lever, in millimetres. It stands on y = 0, and its axis is Y.
inline Scene flange() {
  constexpr float pi = 3.14159265f;
  constexpr int bolts = 6;
  constexpr float bolt_circle = 38;  // radius
  constexpr float plate_height = 8;
  constexpr float hub_height = 36;

  // Profiles lie in XY and are extruded along Z. This lays one flat, between two heights.
  const auto upright = [](const Sdf& profile, float bottom, float top) -> Sdf {
    const Sdf solid = Extrude{profile, (top - bottom) / 2};
    return translate(rotate(solid, -pi / 2, {1, 0, 0}), {0, (bottom + top) / 2, 0});
  };

  // The plate's outline: a disc and a lever with a slot, joined by 12 mm fillets.
  const Sdf lever =
      Polygon{{{0, -30}, {90.5f, -12.76f}, {90.5f, 12.76f}, {0, 30}}} | Circle{{88, 0}, 13};
  const Sdf outline = RoundUnion{Circle{{0, 0}, 48}, lever, 12} - Segment{{66, 0}, {88, 0}, 10};
  // Shrinking the outline and growing the solid rounds every edge by 1 mm.
  const Sdf plate = Offset{upright(Offset{outline, -1}, 1, plate_height - 1), 1};

  const Sdf hub_section =
      Polygon{{{-20, 4}, {20, 4}, {18, hub_height - 2}, {16, hub_height}, {-20, hub_height}}};
  const Sdf rib = Offset{Extrude{Polygon{{{12, 5}, {43, 5}, {43, 7}, {12, 31}}}, 1}, 1.2f};
  const Sdf hub = RoundUnion{Revolve{hub_section}, PolarRepeat{rib, bolts}, 1.5f};
  const Sdf casting = named(RoundUnion{plate, hub, 2.5f}, "fillet");

  // Machined faces take the cutter's colour.
  const glm::vec3 hole{bolt_circle * std::cos(pi / bolts), 0, bolt_circle * std::sin(pi / bolts)};
  const Sdf bolt_hole = named(Cylinder{hole, 3.3f, 20}, "bolt_hole") |
                        Cylinder{hole + glm::vec3{0, plate_height + 3, 0}, 5.5f, 6};
  const Sdf keyed_bore = named(Circle{{0, 0}, 10}, "bore") | RoundedRectangle{{0, 9}, {3, 3.8f}};
  const Sdf cuts =
      named(PolarRepeat{bolt_hole, bolts}, "bolt_circle") | upright(keyed_bore, -5, 50);

  const Paint enamel{casting, {0.07f, 0.24f, 0.48f}};
  const Paint steel{cuts, {0.72f, 0.72f, 0.7f}};
  return {ChamferSubtraction{enamel, steel, 0.8f}, {{100, 140, 160}, {30, 6, 0}, 32}};
}

}  // namespace models

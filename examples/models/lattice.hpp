#pragma once

#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/sdfgl.hpp>

namespace models {

using namespace sdfgl;

/// Two ways to fill a part for printing, in millimetres: struts in a cube, and a gyroid in a shell.
inline Scene lattice() {
  constexpr float cell = 10;
  constexpr int cells = 4;
  constexpr float side = cell * cells;

  // One strut, mirrored across each axis, makes a body-centred cell.
  const Sdf strut = named(Capsule{{0, 0, 0}, glm::vec3{cell / 2}, 0.7f}, "strut");
  const Sdf star = Mirror{Mirror{Mirror{strut, {1, 0, 0}}, {0, 1, 0}}, {0, 0, 1}};
  const Sdf struts =
      translate(Repeat{star, glm::vec3{cell}, glm::ivec3{cells}}, glm::vec3{(cell - side) / 2});
  const Sdf cube = Paint{struts, {0.85f, 0.36f, 0.06f}} |
                   Paint{BoxFrame{{0, 0, 0}, glm::vec3{side / 2 + 1}, 2}, {0.6f, 0.6f, 0.62f}};

  const Sphere ball{{0, 0, 0}, 24};
  const Sdf sheet = named(Gyroid{{0, 0, 0}, 14, 0.9f}, "sheet");
  const Sdf filling = SmoothIntersection{Paint{sheet, {0.04f, 0.36f, 0.42f}},
                                         Paint{ball, {0.75f, 0.85f, 0.8f}}, 0.3f};
  const Sdf skin = Shell{ball, 1.5f} & Plane{{0, -4, 0}, {0.1f, 1, 0.4f}};
  const Sdf filled = filling | Paint{skin, {0.6f, 0.6f, 0.62f}};

  return {translate(cube, {-27, 0, 0}) | translate(filled, {29, 3, 0}),
          {{48, 68, 165}, {-1, 0, 0}, 28}};
}

}  // namespace models

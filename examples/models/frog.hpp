#pragma once

#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/sdfgl.hpp>

namespace models {

using namespace sdfgl;

/// A frog on a lily pad. It faces +Z; only the half toward +X is modelled.
inline Scene frog() {
  const glm::vec3 green{0.13f, 0.42f, 0.06f};
  const glm::vec3 orange{0.9f, 0.36f, 0.04f};
  const glm::vec3 cream{0.85f, 0.78f, 0.4f};

  // Three toes that fan out forward from the origin. Blends mix colours as they mix shapes.
  const Sdf toe = SmoothUnion{Capsule{{0, 0.04f, 0}, {0, 0, 0.26f}, 0.035f},
                              Paint{Sphere{{0, 0.01f, 0.29f}, 0.055f}, orange}, 0.05f};
  const Sdf foot = Mirror{Mirror{toe, {-std::cos(0.3f), 0, std::sin(0.3f)}}, {1, 0, 0}};
  const auto foot_at = [&](glm::vec3 place, float heading) {
    return translate(rotate(foot, heading, {0, 1, 0}), place);
  };

  const Sdf arm = RoundCone{{0.36f, 0.66f, 0.3f}, {0.54f, 0.36f, 0.36f}, 0.13f, 0.09f} |
                  RoundCone{{0.54f, 0.36f, 0.36f}, {0.42f, 0.09f, 0.52f}, 0.09f, 0.065f};
  const Sdf leg =
      SmoothUnion{RoundCone{{0.38f, 0.3f, -0.52f}, {0.82f, 0.46f, -0.08f}, 0.25f, 0.14f},
                  RoundCone{{0.82f, 0.42f, -0.08f}, {0.68f, 0.1f, -0.42f}, 0.13f, 0.08f}, 0.04f} |
      Capsule{{0.68f, 0.08f, -0.42f}, {0.86f, 0.08f, -0.02f}, 0.065f};
  const Sdf feet = foot_at({0.42f, 0.05f, 0.52f}, 0) | foot_at({0.86f, 0.05f, -0.02f}, 0.6f);
  const Sdf limbs = SmoothUnion{arm | leg, feet, 0.05f};

  const Sdf trunk = RoundCone{{0, 0.44f, -0.3f}, {0, 0.72f, 0.14f}, 0.44f, 0.42f};
  const Sdf belly = Paint{Sphere{{0, 0.5f, 0.16f}, 0.4f}, cream};
  const Sdf head = named(Ellipsoid{{0, 0.98f, 0.36f}, {0.54f, 0.3f, 0.44f}}, "head");
  const Sdf brow = Sphere{{0.28f, 1.25f, 0.38f}, 0.175f};
  Sdf body = SmoothUnion{SmoothUnion{trunk, belly, 0.08f}, SmoothUnion{head, brow, 0.08f}, 0.12f};

  // The smile is an arc, drawn out through the front of the face.
  const Sdf smile = Extrude{CircularArc{{0, 1.95f}, 1.05f, -2.03f, 0.92f, 0.012f}, 0.22f};
  const Sdf mouth = translate(smile, {0, 0, 0.72f}) | Sphere{{0.075f, 1.1f, 0.765f}, 0.014f};
  body = SmoothSubtraction{body, Paint{mouth, {0.06f, 0.02f, 0.01f}}, 0.025f};

  const Sdf eye = Paint{Sphere{{0.295f, 1.265f, 0.45f}, 0.135f}, {0.95f, 0.7f, 0.12f}} |
                  Paint{Sphere{{0.308f, 1.272f, 0.505f}, 0.093f}, {0.005f, 0.005f, 0.005f}};
  const Sdf animal = Mirror{Paint{SmoothUnion{body, limbs, 0.1f}, green} | eye, {1, 0, 0}};

  const Sdf leaf = Circle{{0, 0}, 1.4f} - Polygon{{{0.35f, -0.85f}, {0.4f, -1.6f}, {0.9f, -1.5f}}};
  const Sdf pad = rotate(Offset{Extrude{leaf, 0.005f}, 0.025f}, -1.5707963f, {1, 0, 0});
  return {animal | Paint{translate(pad, {0, -0.03f, 0}), {0.03f, 0.2f, 0.13f}},
          {{2.1f, 1.95f, 3.9f}, {0, 0.36f, 0}, 32}};
}

}  // namespace models

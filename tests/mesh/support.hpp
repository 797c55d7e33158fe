#pragma once

#include <sdfgl/io/scene.hpp>
#include <sdfgl/mesh.hpp>
#include <sdfgl/testing/mesh.hpp>

#include "support/catch.hpp"

namespace mesh_test {

using namespace sdfgl;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using testing::topology_of;

inline constexpr double pi = 3.14159265358979323846;
inline const glm::vec3 origin{0.0f};

inline Sdf load_case(const std::string& name) {
  return load_scene(std::string{SDFGL_SOURCE_DIR} + "/tests/cases/" + name + ".json").root;
}

inline float default_tolerance(const Sdf& solid) {
  const glm::vec3 size = solid.bounds().size();
  return std::max({size.x, size.y, size.z}) / 2000;
}

/// Meshes a solid, and requires every promise of it.
inline Mesh checked_mesh(const Sdf& solid, std::optional<float> tolerance = {},
                         std::size_t samples = 600) {
  Mesh mesh = to_mesh(solid, {.tolerance = tolerance});
  REQUIRE(
      testing::check_mesh(mesh, solid, tolerance.value_or(default_tolerance(solid)), {samples}));
  return mesh;
}

inline double volume_of(const Mesh& mesh) { return mass_properties(mesh).volume; }

inline Sdf turned(const Sdf& solid, float degrees = 17) {
  return rotate(solid, glm::radians(degrees), {1, 2, 3});
}

inline float distance_to_vertex(const Mesh& mesh, glm::vec3 p) {
  float least = infinity;
  for (const glm::vec3& position : mesh.positions) {
    least = std::min(least, glm::distance(position, p));
  }
  return least;
}

}  // namespace mesh_test

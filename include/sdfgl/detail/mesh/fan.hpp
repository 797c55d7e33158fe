#pragma once

#include <sdfgl/detail/mesh/exact.hpp>

namespace sdfgl::detail::meshing {

/// The triangles that a collapse would leave around its vertex, anticlockwise.
struct Fan {
  struct Face {
    Corners corners;  ///< from the hub
    Vector normal{0.0};
    Vector old_normal{0.0};
    double width = 0;
    bool level = false;           ///< it stays in its plane
    glm::bvec3 on_crease{false};  ///< for each corner
    bool rough = false;           ///< a corner is beside a kink
    /// Distances from the surface along its rim: at the start, the middle and the end.
    glm::vec3 rim{0.0f};

    [[nodiscard]] bool creased() const { return glm::any(on_crease); }
  };

  Point hub{0.0f};
  bool closed = false;  ///< the last face meets the first
  std::vector<Face> faces;
};

}  // namespace sdfgl::detail::meshing

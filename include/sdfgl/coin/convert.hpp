#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <Inventor/SbMatrix.h>
#include <Inventor/SbPlane.h>
#include <Inventor/SbVec3f.h>

namespace sdfgl::coin {

inline glm::vec3 to_glm(const SbVec3f& v) { return {v[0], v[1], v[2]}; }
inline SbVec3f to_coin(const glm::vec3& v) { return {v.x, v.y, v.z}; }

/// Coin multiplies row vectors, so its rows are GLM's columns and nothing is transposed.
inline glm::mat4 to_glm(const SbMatrix& matrix) {
  glm::mat4 result{1};
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) result[i][j] = matrix[i][j];
  }
  return result;
}

inline SbMatrix to_coin(const glm::mat4& matrix) {
  SbMatrix result;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) result[i][j] = matrix[i][j];
  }
  return result;
}

/// The coefficients that are positive in the plane's half-space.
inline glm::vec4 to_glm(const SbPlane& plane) {
  return {to_glm(plane.getNormal()), -plane.getDistanceFromOrigin()};
}

}  // namespace sdfgl::coin

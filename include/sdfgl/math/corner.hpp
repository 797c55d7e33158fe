#pragma once

#include <sdfgl/math/vec.hpp>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl {

/// The distance to the region behind walls that meet at right angles, given the distance to each.
template <Scalar T>
SDFGL_INLINE T corner_distance(const Vec2<T>& q) {
  return length(max(q, 0)) + min(max(q.x, q.y), 0);
}

template <Scalar T>
SDFGL_INLINE T corner_distance(const Vec3<T>& q) {
  return length(max(q, 0)) + min(max(q.x, max(q.y, q.z)), 0);
}

}  // namespace sdfgl

#include <sdfgl/core/macros_on.inc>

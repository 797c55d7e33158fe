#pragma once

// What counts as solid is decided up to float rounding. A cut or a meet can leave a sheet on which
// the field only touches zero, just as a shape of no thickness does. To tell them apart, a marcher
// that is in doubt looks again with a gap: each cutter is wider by it, and a meet rises by half of
// it where both operands are near zero. Then only the shape still touches zero.

#include <sdfgl/detail/tree/record.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// At least the spacing of floats near 1.
inline constexpr float float_step = 1.2e-7f;

/// A gap is this many float steps of the point's largest coordinate, and twice as many of the
/// tree's `rounding_size`.
inline constexpr float gap_steps = 6;

/// The size of the shapes whose rounding errors a marcher must allow for. One huge shape that is
/// neither cut nor a cutter must not blur the small ones.
inline float rounding_size(const Record& root) {
  const Record::Radii& radii = root.radii;
  return glm::max(radii.carved, glm::min(radii.largest, 64 * radii.smallest));
}

/// For a shader: the rounding error of those shapes, and of the very largest.
inline glm::vec2 rounding_errors(const Record& root) {
  return float_step *
         glm::vec2{rounding_size(root), root.radii.unbounded ? far_away : root.radii.widest};
}

inline float gap_at(const Record& root, glm::vec3 p) {
  const float largest = glm::max(glm::abs(p.x), glm::max(glm::abs(p.y), glm::abs(p.z)));
  return gap_steps * float_step * (largest + 2 * rounding_size(root));
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/mesh/extractor.hpp>
#include <sdfgl/detail/mesh/slice.hpp>
#include <sdfgl/mesh/mesh.hpp>
#include <sdfgl/ops/lift.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// The outlines of a 2D profile, within the tolerance and with its corners sharp. Only the region's
/// x and y count.
inline Outlines to_outlines(const Sdf& profile, const MeshOptions& options = {}) {
  using namespace detail::meshing;
  if (profile.dimension() == 3) {
    detail::fail({"to_outlines: the tree is a solid, but must be a 2D profile; use to_mesh"});
  }
  MeshOptions own = options;
  own.region.min.z = -infinity;
  own.region.max.z = infinity;
  const float side = longest_side(profile.bounds().intersected(own.region));
  // A slab's mesh has the outline halfway up, with no crossings. Thinning it moves it by less than
  // half of any wall or gap that is kept.
  const float height = is_finite(side) && side > 0 ? side / 16 : 1;
  Job job{"to_outlines", Extrude{profile, height}, own};
  Outlines outlines;
  for (const std::vector<Vector>& loop : slice(extract(job), 0.5)) {
    const std::vector<Vector> points = thinned(loop, glm::max(2.0, job.scale.thin / 2));
    if (points.size() >= 3) {
      std::vector<glm::vec2>& outline = outlines.emplace_back();
      for (const Vector& p : points) {
        outline.emplace_back(p * double{job.scale.step});
      }
    }
  }
  options.progress(1);
  return outlines;
}

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

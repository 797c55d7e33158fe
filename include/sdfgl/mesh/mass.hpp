#pragma once

#include <sdfgl/detail/mesh/extractor.hpp>
#include <sdfgl/detail/mesh/moments.hpp>
#include <sdfgl/detail/mesh/validate.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl {

/// Of a solid of density 1. For empty space the bounds are empty, and the rest is zero.
struct MassProperties {
  double volume = 0;
  double area = 0;
  glm::dvec3 centroid{0.0};
  /// The tensor about the centroid. An entry off the diagonal is minus a product of inertia.
  glm::dmat3 inertia{0.0};
  Bounds bounds;
};

namespace detail::meshing {

/// For moments about `origin`, in units of `step`.
inline MassProperties mass_of(const Moments& moments, const Vector& origin, double step,
                              const Bounds& box) {
  const Vector center = moments.volume != 0 ? moments.first / moments.volume : Vector{0.0};
  const glm::dmat3 spread = moments.second - glm::outerProduct(center, center) * moments.volume;
  const glm::dmat3 inertia = glm::dmat3{spread[0][0] + spread[1][1] + spread[2][2]} - spread;
  return {moments.volume * std::pow(step, 3), moments.area * step * step, (origin + center) * step,
          inertia * std::pow(step, 5), box};
}

}  // namespace detail::meshing

/// Exact, for a closed mesh. One that is inside out has a negative volume.
inline MassProperties mass_properties(const Mesh& mesh) {
  detail::check_arrays("mass_properties", mesh);
  if (mesh.empty()) {
    return {};
  }
  const glm::dvec3 origin{mesh.positions[mesh.triangles[0].x]};
  detail::meshing::Moments moments;
  Bounds box;
  for (const glm::uvec3& t : mesh.triangles) {
    const detail::meshing::Corners at{mesh.positions[t.x], mesh.positions[t.y],
                                      mesh.positions[t.z]};
    moments.add(glm::dvec3{at[0]} - origin, glm::dvec3{at[1]} - origin, glm::dvec3{at[2]} - origin);
    box = box.merged(detail::meshing::box_of(at));
  }
  return detail::meshing::mass_of(moments, origin, 1, box);
}

/// Measures curved triangles. Without a tolerance, it refines them until the volume, the area and
/// the inertia are within 0.1%.
inline MassProperties mass_properties(const Sdf& solid, const MeshOptions& options = {}) {
  using namespace detail::meshing;
  MeshOptions pass = options;
  double done = 0;
  pass.progress = [&](float share) {
    options.progress(static_cast<float>(done + (1 - done) * share));
  };
  for (;; done += 0.6 * (1 - done)) {
    Job job{"mass_properties", solid, pass};
    const Vector origin = job.box.empty() ? Vector{0.0} : Vector{job.box.center() / job.scale.step};
    const CurvedMoments moments{extract(job), origin, job.crew};
    const Moments& curved = moments.curved;
    // What is left is a small part of the correction. A solid that is thin all over, or that was
    // not found at all, may have lost parts that the tolerance allows it to lose.
    const double correction = glm::max(std::abs(moments.flat.volume / curved.volume - 1),
                                       std::abs(moments.flat.area / curved.area - 1));
    const bool found = curved.volume > 0;
    const bool settled =
        found && correction < 0.012 && 2 * curved.volume > job.scale.tolerance * curved.area;
    const float finer = job.tolerance() / (found ? 4.0f : 16.0f);
    if (settled || options.tolerance || done > 0.9 || job.grid.tiles.empty() ||
        job.tolerance() < 2 * job.finest) {
      options.progress(1);
      return found ? mass_of(curved, origin, job.scale.step,
                             {moments.box.min * job.scale.step, moments.box.max * job.scale.step})
                   : MassProperties{};
    }
    pass.tolerance = glm::max(finer, job.finest);
  }
}

}  // namespace sdfgl

#include <sdfgl/detail/core/macros_on.inc>

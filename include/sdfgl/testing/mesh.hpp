#pragma once

// Checks the promises of to_mesh, with none of the mesher's code. Needs only GLM.

#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/testing/mesh_shape.hpp>
#include <sdfgl/testing/random.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::checking {

/// Whether the field has both signs within `reach` of `p`, along the line of `way`.
inline bool changes_sign(const Evaluator& field, glm::vec3 p, glm::vec3 way, float reach,
                         int steps) {
  bool inside = false;
  bool outside = false;
  for (int i = -steps; i <= steps && !(inside && outside); i += 2) {
    const float value =
        field.eval(p + way * (reach * static_cast<float>(i) / static_cast<float>(steps)));
    // Rounding alone gives a sheet or a seam either sign.
    const float clear = 1e-3f * reach * (steps > 1 ? glm::length(field.gradient(p)) : 0);
    inside = inside || value < -clear;
    outside = outside || value > clear;
  }
  return inside && outside;
}

/// Where two surfaces touch, what is between them thins out until floats cannot tell it from a
/// sheet. Tells whether `p` is on such a stretch, close to the `nearest` point that counts.
inline bool ends_in_sheet(const Evaluator& field, glm::vec3 p, glm::vec3 nearest, float tolerance) {
  const auto distance = [&](glm::vec3 q) { return field.eval(q) / glm::length(field.gradient(q)); };
  const glm::vec3 foot = p - distance(p) * glm::normalize(field.gradient(p));
  return glm::distance(p, nearest) < 16 * tolerance && std::abs(distance(p)) < tolerance &&
         std::abs(distance(foot)) < 0.01f * tolerance;
}

/// Whether the solid behind a point of the surface, or the space in front, is too thin to keep.
inline bool is_slight(const Evaluator& field, glm::vec3 p, glm::vec3 normal, float tolerance) {
  for (int i = 1; i <= 8; ++i) {
    const glm::vec3 step = normal * (0.25f * tolerance * static_cast<float>(i));
    if (field.eval(p - step) >= 0 || field.eval(p + step) <= 0) {  // NaN excuses nothing
      return true;
    }
  }
  return false;
}

}  // namespace sdfgl::detail::checking

namespace sdfgl::testing {

struct MeshCheck {
  std::size_t samples = 4000;  ///< of each of three kinds
  std::uint64_t seed = 1;
};

/// Seeded points of the mesh are within `tolerance` of the surface.
inline Report check_mesh_on_surface(const Mesh& mesh, const Sdf& solid, float tolerance,
                                    const MeshCheck& how = {}) {
  using namespace detail::checking;
  const Evaluator field{solid};
  Random random{how.seed};
  detail::Worst worst;
  std::vector<double> areas;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    areas.push_back((i > 0 ? areas.back() : 0) + glm::length(normal_of(face_of(mesh, i))));
  }
  for (std::size_t i = 0; i < 3 * how.samples && !mesh.empty(); ++i) {
    // Points are spread by area, by triangle, and along edges.
    const auto by_area =
        std::lower_bound(areas.begin(), areas.end(), areas.back() * random.uniform(0, 0.999999f));
    const Face face = face_of(mesh, i % 3 == 0 ? static_cast<std::size_t>(by_area - areas.begin())
                                               : random.below(areas.size()));
    const double out = i % 3 == 2 ? 1 : std::sqrt(random.uniform(0, 1));
    const std::size_t first = random.below(3);
    const glm::dvec3 on_edge = glm::mix(face[first], face[(first + 1) % 3],
                                        double{glm::max(random.uniform(-0.2f, 1), 0.0f)});
    const glm::vec3 p{glm::mix(face[(first + 2) % 3], on_edge, out)};
    const glm::vec3 normal{glm::normalize(normal_of(face))};
    if (field.eval(p - tolerance * normal) < 0 && field.eval(p + tolerance * normal) > 0 &&
        changes_sign(field, p, normal, tolerance, 3)) {
      continue;
    }
    if (changes_sign(field, p, glm::normalize(field.gradient(p) + 1e-20f * normal), tolerance,
                     31) ||
        changes_sign(field, p, normal, tolerance, 31)) {
      continue;
    }
    const std::optional<glm::vec3> nearest = field.closest_point(p);
    const double distance = nearest ? glm::distance(*nearest, p) : far_away;
    if (!nearest || !ends_in_sheet(field, p, *nearest, tolerance)) {
      worst.consider(distance - tolerance, p, distance, tolerance);
    }
  }
  return worst.report("mesh", "its distance from the surface is", "the tolerance is");
}

/// Points of the surface are within `tolerance` of the mesh, unless they are on a wall, a pin or a
/// gap that is thinner than twice that. They are the hits of seeded rays, and the nearest points to
/// seeded points, which favour corners and edges. The solid must be bounded.
inline Report check_surface_on_mesh(const Mesh& mesh, const Sdf& solid, float tolerance,
                                    const MeshCheck& how = {}) {
  using namespace detail::checking;
  const Evaluator field{solid};
  const TriangleFinder finder{mesh};
  const Bounds box = solid.bounds();
  Random random{how.seed};
  detail::Worst worst;
  const auto compare = [&](glm::vec3 p, glm::vec3 normal) {
    double distance = 4.0 * tolerance;
    finder.each_in(Bounds::around(p, glm::vec3{4 * tolerance}), [&](std::size_t i) {
      distance = glm::min(distance, distance_to(face_of(mesh, i), p));
    });
    if (!(distance <= tolerance) && !is_slight(field, p, normal, tolerance)) {
      worst.consider(distance - tolerance, p, distance, tolerance);
    }
  };
  for (std::size_t i = 0; i < how.samples && !box.empty(); ++i) {
    const glm::vec3 from = random.inside(box.grown(0.05f * glm::length(box.size())));
    const glm::vec3 way = random.direction();
    for (const float sign : {1.0f, -1.0f}) {
      if (const std::optional<Hit> hit = field.raycast(from, sign * way)) {
        compare(hit->point, hit->normal);
      }
    }
    const std::optional<glm::vec3> nearest = i % 16 == 0 ? field.closest_point(from) : std::nullopt;
    if (nearest && *nearest != from) {
      compare(*nearest, glm::normalize(from - *nearest) * (field.eval(from) < 0 ? -1.0f : 1.0f));
    }
  }
  return worst.report("surface", "its distance from the mesh is at least", "the tolerance is");
}

/// All that `to_mesh` promises of a mesh's geometry. For a region, give the solid cut down to it.
inline Report check_mesh(const Mesh& mesh, const Sdf& solid, float tolerance,
                         const MeshCheck& how = {}) {
  Report report = check_manifold(mesh);
  report = report ? check_no_crossings(mesh) : report;
  report = report ? check_mesh_on_surface(mesh, solid, tolerance, how) : report;
  return report ? check_surface_on_mesh(mesh, solid, tolerance, how) : report;
}

}  // namespace sdfgl::testing

#include <sdfgl/detail/core/macros_on.inc>

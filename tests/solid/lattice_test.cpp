// Pictures, rays and closest points of random parts on a lattice, against their voxels.

#include "solid/judge.hpp"
#include "solid/voxels.hpp"

namespace solid_test {

/// A part in some place. One in four stays on the lattice, where rays run exactly along its seams.
struct Trial {
  testing::Random random;
  Part part;
  glm::mat4 motion{1};
  Sdf tree;

  explicit Trial(std::uint64_t seed)
      : random(seed),
        part(PartMaker{random}.make(2 + static_cast<int>(seed % 11))),
        tree(part.tree) {
    if (seed % 4 != 0) {
      motion = glm::translate(motion, random.in_cube(seed % 4 == 1 ? 30.0f : 1.0f));
      const glm::vec3 axis = random.direction();
      motion = glm::rotate(motion, random.uniform(0, 6.28f), axis);
      tree = Transform{tree, motion};
    }
  }

  [[nodiscard]] glm::vec3 placed(glm::vec3 p) const { return motion * glm::vec4{p, 1}; }
  [[nodiscard]] glm::dvec3 own(glm::vec3 p) const {
    return glm::inverse(glm::dmat4{motion}) * glm::dvec4{p, 1};
  }
  [[nodiscard]] double rounding() const { return 2e-6 * (20 + double{glm::length(placed({}))}); }

  [[nodiscard]] Model model(bool leaving = false) const {
    const auto first = [this, leaving](const Path& path, double growth) {
      return part.voxels.first(path, growth, leaving);
    };
    return moved(first, motion);
  }

  /// Every third point is on the half-lattice, and so often on a face, a seam or a sheet.
  glm::vec3 point(int i) {
    const glm::vec3 p = random.in_cube(i % 5 == 0 ? 9.0f : 3.5f);
    return placed(i % 3 == 0 ? glm::round(2.0f * p) / 2.0f : p);
  }

  Ray ray(int i) {
    const glm::vec3 origin = point(i);
    const glm::vec3 way = random.direction();
    const glm::vec3 even = i % 2 == 0 ? glm::round(0.9f * way) : glm::round(2.0f * way);
    const bool is_even = i % 3 == 0 && even != glm::vec3{0};
    return {origin, glm::mat3{motion} * (is_even ? even : way)};
  }
};

void check_lattice_rays(Trial& trial, int count) {
  using Fill = Voxels::Fill;
  const Evaluator evaluator{trial.tree};
  const Model entering = trial.model(), leaving = trial.model(true);
  const double rounding = trial.rounding();
  Verdict verdict{[&](const glm::dvec3& p, double margin) {
    return trial.part.voxels.has_edge(trial.own(p), margin);
  }};
  for (int i = 0; i < count; ++i) {
    const Ray ray = trial.ray(i);
    const std::optional<Hit> hit = evaluator.raycast(ray);
    const Fill start = trial.part.voxels.around(trial.own(ray.origin), rounding);
    // A ray that starts on the surface may take itself to be on either side.
    const bool inside = start == Fill::some ? hit && hit->from_inside : start == Fill::all;
    verdict.add(inside ? leaving : entering, ray, crossing_of(hit), rounding, 4 * rounding);
    if (hit && hit->from_inside != inside) {
      verdict.fault(path_of(ray), "the wrong side for", hit->point);
    }
    if (hit && trial.part.voxels.around(trial.own(hit->point), rounding) != Fill::some) {
      verdict.fault(path_of(ray), "no surface at", trial.own(hit->point));
    }
  }
  verdict.check();
}

void check_lattice_points(Trial& trial, int count) {
  const Evaluator evaluator{trial.tree};
  const Voxels& voxels = trial.part.voxels;
  for (int i = 0; i < count; ++i) {
    const glm::vec3 p = trial.point(i);
    const std::optional<glm::vec3> found = evaluator.closest_point(p);
    INFO(text_of(trial.own(p)) << " gives " << (found ? text_of(trial.own(*found)) : "nothing"));
    CHECK(found.has_value() == !voxels.empty());
    if (found) {
      const double least = voxels.distance(trial.own(p));
      CHECK(voxels.around(trial.own(*found), trial.rounding()) == Voxels::Fill::some);
      CHECK(glm::distance(*found, p) == Approx(least).epsilon(1e-4).margin(2 * trial.rounding()));
    }
  }
}

template <class Check>
void for_lattice_parts(std::uint64_t first, std::uint64_t last, const Check& check) {
  for (std::uint64_t seed = first; seed < last; ++seed) {
    Trial trial{seed};
    INFO("seed " << seed << ": " << trial.part.text);
    check(trial);
  }
}

void check_lattice_pictures(std::uint64_t first, std::uint64_t last) {
  Studio studio;
  int faces = 0;
  for_lattice_parts(first, last, [&](Trial& trial) {
    // A shader's normal comes from taps, which may feel a sheet along the edge of any voxel.
    const Edges edges = [&](const glm::dvec3& p, double margin) {
      const glm::dvec3 gaps = glm::abs(trial.own(p) - glm::round(trial.own(p)));
      return (gaps.x < margin) + (gaps.y < margin) + (gaps.z < margin) > 1;
    };
    // The last two look from afar, and straight down the lattice.
    const glm::vec3 middle = trial.placed({});
    const glm::vec3 close = 14.0f * trial.random.direction(),
                    distant = 1e3f * trial.random.direction();
    const glm::mat4 front = glm::lookAt(glm::vec3{0, 0, 20}, {}, glm::vec3{0, 1, 0});
    for (const Camera& camera :
         {camera_of({middle + close, middle}), camera_of({middle + distant, middle, 0.5f}),
          Camera{front * glm::inverse(trial.motion),
                 glm::ortho(-4.125f, 4.125f, -4.125f, 4.125f, 1.0f, 40.0f)}}) {
      faces += studio.check(trial.tree, trial.model(), camera, 33, edges);
    }
  });
  CHECK(faces > 100 * static_cast<int>(last - first));
}

TEST_CASE("rays agree with a lattice part's voxels", "[solid][lattice]") {
  for_lattice_parts(0, 60, [](Trial& trial) { check_lattice_rays(trial, 150); });
}

TEST_CASE("closest points agree with a lattice part's voxels", "[solid][lattice]") {
  for_lattice_parts(0, 10, [](Trial& trial) { check_lattice_points(trial, 5); });
}

TEST_CASE("pictures agree with a lattice part's voxels", "[solid][lattice]") {
  check_lattice_pictures(0, 3);
  check_lattice_pictures(29, 30);  // rays that run along an edge of a face
}

TEST_CASE("rays agree with the voxels of 5,000 lattice parts", "[.][long][lattice]") {
  for_lattice_parts(0, 5000, [](Trial& trial) { check_lattice_rays(trial, 300); });
}

TEST_CASE("closest points agree with the voxels of 1,000 lattice parts", "[.][long][lattice]") {
  for_lattice_parts(0, 1000, [](Trial& trial) { check_lattice_points(trial, 24); });
}

TEST_CASE("pictures agree with the voxels of 200 lattice parts", "[.][long][lattice]") {
  check_lattice_pictures(0, 200);
}

}  // namespace solid_test

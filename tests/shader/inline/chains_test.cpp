// Bound tests never change what a ray hits.

#include <sdfgl/sdfgl.hpp>
#include <sdfgl/testing/checks.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace chains_test {

using namespace sdfgl;

constexpr double tolerance = 1e-4;

/// Each ray runs from `eye` through a point p. The results are t, the tag, and parts of the normal
/// and of the colour.
constexpr std::string_view cast_glsl = R"(
uniform vec3 eye;
vec4 cast_ray(vec3 p) {
  sdf_hit hit;
  if (!sdf_trace(eye, normalize(p - eye), 0.0, 100.0, vec2(1.0e-4, 0.0), hit)) return vec4(-1.0);
  return vec4(hit.t, hit.tag, dot(hit.normal, vec3(0.36, 0.48, 0.8)), dot(hit.color, vec3(0.5)));
}
)";

struct Rays {
  glm::vec3 eye;
  std::vector<glm::vec3> targets;

  [[nodiscard]] std::vector<glm::vec4> cast(const Sdf& tree, bool bound_tests) const {
    Shader shader = assemble(
        tree, {.layer = Layer::trace, .storage = Storage::packed, .bound_tests = bound_tests});
    shader.params.add("eye", eye);
    return testing::run_glsl(detail::concat({shader.fragment, cast_glsl}), "cast_ray(p)",
                             shader.params, targets);
  }

  [[nodiscard]] glm::dvec3 at(std::size_t ray, double t) const {
    return glm::dvec3{eye} + t * glm::normalize(glm::dvec3{targets[ray]} - glm::dvec3{eye});
  }
};

/// In double precision, a hit lies on the surface, and the ray is nowhere inside before it.
bool is_first_hit(const Sdf& tree, const Rays& rays, std::size_t ray, double found, double slope) {
  const double end = found < 0 ? 100 : found;
  for (double t = 0; t < end;) {
    const double value = tree.eval(rays.at(ray, t));
    if (value < -10 * tolerance * slope) {
      return found == 0;
    }
    t += (std::max)(value / slope, 0.01);
  }
  return found <= 0 || std::abs(tree.eval(rays.at(ray, found))) < 10 * tolerance * slope;
}

void check_rays(const Sdf& tree, std::uint64_t seed, std::size_t in_double) {
  detail::Probe probe{tree, {.seed = seed}};
  Rays rays{probe.region.center() + glm::vec3{probe.offset(0.7 * probe.size)}, {}};
  while (rays.targets.size() < 2000) {
    rays.targets.push_back(probe.random.inside(probe.region));
  }
  const std::vector<glm::vec4> tested = rays.cast(tree, true);
  const std::vector<glm::vec4> plain = rays.cast(tree, false);
  const double slope = detail::step_slope(tree.record());

  // A crease, or a sheet of no thickness, has no one normal.
  const auto on_crease = [&](std::size_t ray) {
    const double t = tested[ray].x;
    return glm::distance(probe.slope(rays.at(ray, t - 2e-3), 1e-5),
                         probe.slope(rays.at(ray, t + 2e-3), 1e-5)) > 0.1;
  };
  // Rays that graze a surface may differ by rounding, but must still be right.
  int different = 0;
  for (std::size_t i = 0; i < tested.size(); ++i) {
    const glm::vec4 gap = glm::abs(tested[i] - plain[i]);
    const bool same =
        gap.x < 2e-3f && gap.y == 0 && gap.w < 0.01f && (gap.z < 0.02f || on_crease(i));
    different += !same;
    if ((!same || i < in_double) && !is_first_hit(tree, rays, i, tested[i].x, slope)) {
      FAIL_CHECK("the ray from " << detail::show(rays.eye) << " through "
                                 << detail::show(rays.targets[i]) << " hits at " << tested[i].x
                                 << ", and without bound tests at " << plain[i].x);
      break;
    }
  }
  CHECK(different <= 10);
}

void check_random_tree(std::uint64_t seed, std::size_t in_double) {
  const Sdf tree =
      random_tree(seed, {.leaves = 8, .bounded = true, .modifiers = 0.25f, .chain = 0.7f});
  INFO("seed " << seed << '\n' << outline_of(tree));
  check_rays(tree, seed, in_double);
}

/// Small balls under wide blends, so that each one moves the surface far from itself.
void check_chain(std::uint64_t seed, int links, std::size_t in_double) {
  testing::Random random{seed};
  const float k = random.uniform(0.1f, 0.6f);
  const bool even = seed % 2 == 0;
  Sdf tree = Sphere{{0, 0, 0}, 0.3f};
  for (int i = 0; i < links; ++i) {
    const Sdf ball = Sphere{random.in_cube(0.9f), random.uniform(0.05f, 0.25f)};
    const Sdf next = i % 4 == 0 ? Paint{ball, random.in_cube(0.5f) + 0.5f} : ball;
    const float width = even ? k : k * random.uniform(0, 2);
    tree = random.chance(0.2f)   ? Sdf{SmoothSubtraction{tree, next, width}}
           : random.chance(0.8f) ? Sdf{SmoothUnion{tree, next, width}}
                                 : Sdf{SmoothUnion{next, tree, width}};
  }
  INFO("seed " << seed << ", k " << k);
  check_rays(tree, seed, in_double);
}

TEST_CASE("bound tests change no hit on random trees", "[inline]") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    check_random_tree(seed, 30);
  }
}

TEST_CASE("bound tests change no hit on a long chain of blends", "[inline]") {
  check_chain(1, 20, 30);
}

TEST_CASE("bound tests change no hit on 300 random trees", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 400; ++seed) {
    check_random_tree(seed, 500);
  }
}

TEST_CASE("bound tests change no hit on 60 chains", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 160; ++seed) {
    check_chain(seed, 48, 500);
  }
}

}  // namespace chains_test

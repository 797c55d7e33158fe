#pragma once

#include <sdfgl/ops/paint.hpp>
#include <sdfgl/query/evaluator.hpp>
#include <sdfgl/shapes/plane.hpp>

#include "../../benchmarks/support/blobs.hpp"
#include "support/catch.hpp"

namespace query_test {

using namespace sdfgl;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

inline const Sphere ball{{0, 0, 0}, 1};
inline const Plane ground{{0, 0, 0}, {0, 1, 0}};

inline Bounds cube(float half) { return Bounds::around({0, 0, 0}, glm::vec3{half}); }

inline std::vector<glm::vec3> points_in(const Bounds& box, std::size_t count,
                                        std::uint32_t seed = 5) {
  bench::Random random{seed};
  std::vector<glm::vec3> points(count);
  for (glm::vec3& p : points) {
    p = random.point_in(box);
  }
  return points;
}

/// Rays from a sphere of radius 3 into the middle.
inline std::vector<Ray> rays_inward(std::size_t count) {
  bench::Random random{3};
  std::vector<Ray> rays(count);
  for (Ray& ray : rays) {
    ray.origin = 3.0f * random.direction();
    ray.direction = glm::normalize(random.point_in(cube(1)) - ray.origin);
  }
  return rays;
}

/// `read(result)` at each point, from the whole program on the scalar T.
template <Scalar T, Channel channel = Channel::none, class Read>
auto unpruned(const Sdf& tree, const std::vector<glm::vec3>& points, const Read& read) {
  const detail::Program& program = detail::program_of(tree.record());
  std::vector<decltype(read(detail::Result<T, channel>{}))> out(points.size());
  detail::Runner<T, channel>{program}.run(
      program.list(), points, [&](std::size_t i, auto result) { out[i] = read(result); });
  return out;
}

inline std::vector<float> unpruned_distances(const Sdf& tree,
                                             const std::vector<glm::vec3>& points) {
  return unpruned<Pack>(tree, points, [](auto result) { return result.distance(); });
}

/// How many pairs are further apart than `allowed`, or NaN.
template <class T>
std::size_t differences(const std::vector<T>& a, const std::vector<T>& b, float allowed = 0) {
  std::size_t count = a.size() == b.size() ? 0 : a.size() + b.size();
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    count += a[i] == b[i] || glm::distance(a[i], b[i]) <= allowed ? 0U : 1U;
  }
  return count;
}

}  // namespace query_test

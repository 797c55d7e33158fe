#pragma once

#include <sdfgl/detail/query/closest.hpp>
#include <sdfgl/detail/query/march.hpp>
#include <sdfgl/detail/query/normal.hpp>
#include <sdfgl/detail/query/octree.hpp>
#include <sdfgl/node/sdf.hpp>

#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// What the copies of an Evaluator share: a tree, and all that has been worked out about it.
template <Scalar T>
struct Engine {
  const Sdf tree;
  const Program& program = program_of(tree.record());
  const std::vector<const Step*> whole = program.list();
  const Survey survey{tree.record()};
  SubdividerPool subdividers{program};
  Octree<Keeps::values> values{tree.record(), whole, survey.detailed, subdividers};
  Octree<Keeps::surface> surface{tree.record(), whole, survey.detailed, subdividers};

  explicit Engine(Sdf root) : tree(std::move(root)) {}

  /// A list that gives the tree's value at `p`.
  StepList list_at(glm::vec3 p) { return values.list_of(values.locate(p)); }

  void check(const Ray& ray) const {
    // Bits, because -ffast-math may find NaN equal to zero.
    const auto is_zero = [](float x) { return std::bit_cast<std::uint32_t>(x) << 1U == 0; };
    if (is_zero(ray.direction.x) && is_zero(ray.direction.y) && is_zero(ray.direction.z)) {
      fail({"raycast: direction is (0, 0, 0), but must have a length"});
    }
    if (!is_finite(survey.slope)) {
      step_slope(tree.record());  // throws, with the reason
    }
  }

  std::optional<Hit> cast(const Ray& ray) {
    const auto locate = [this](glm::vec3 p) { return surface_at(p); };
    const ThreadSpare<LineRunner> runner;
    March march{tree.record(), survey, locate, *runner};
    if (!march.run(ray)) {
      return {};
    }
    Hit hit{march.distance(), march.point(), {}, no_tag, march.from_inside()};
    const StepList list = surface_at(hit.point).list;
    const glm::vec3 facing = hit.from_inside ? march.direction() : -march.direction();
    hit.normal = NormalFinder<T>{program}.run(list, hit.point, march.point_outside(), facing,
                                              gap_at(tree.record(), hit.point));
    if (tree.record().tagged) {
      hit.tag = static_cast<int>(Runner<F32, Channel::tag>{program}.run(list, hit.point).coat().x);
    }
    return hit;
  }

  std::optional<glm::vec3> closest_point(glm::vec3 target) {
    const auto field = [this](glm::vec3 p) { return gradient_and_value(p); };
    const auto list = [this](glm::vec3 p) { return list_at(p); };
    const ThreadSpare<LineRunner> runner;
    const SurfaceWalk walk{tree.record(), survey, field, list, *runner, target};
    return find_closest(walk, survey, whole, subdividers);
  }

  glm::vec4 gradient_and_value(glm::vec3 p) {
    Runner<Dual<T>> duals{program};
    const auto result = duals.run(list_at(p), p);
    return {result.gradient(), result.distance()};
  }

  /// Widens the value at the centre of each of 64 parts by how much it can change there.
  Interval range(const Bounds& box) {
    const SubdividerPool::Loan kit{subdividers};
    const auto parts = kit->subdivider.split(list_around(box), box.center(), 0.5f * box.size(), 4);
    Interval all{infinity, -infinity};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Interval one = parts.range(i);
      if (!is_finite(one.high - one.low)) {
        return {};
      }
      all = {glm::min(all.low, one.low), glm::max(all.high, one.high)};
    }
    return all;
  }

 private:
  /// A list that gives the tree's values all over `box`.
  StepList list_around(const Bounds& box) {
    constexpr std::size_t work = 8;  // the 64 parts, and their ranges
    const auto holds = [&](const Cube& cube) { return cube.box(0).encloses(box); };
    for (Octant place : values.roots()) {
      if (!holds(place.cube)) {
        continue;
      }
      for (;;) {
        const unsigned octant = place.cube.octant_of(box.center());
        Cell* parts = holds(place.cube.part(octant)) ? values.parts_of(place, work) : nullptr;
        if (parts == nullptr) {
          return place.cell->list;
        }
        place = {parts + octant, place.cube.part(octant)};
      }
    }
    return whole;
  }

  LocalList surface_at(glm::vec3 p) {
    const Octant place = surface.locate(p);
    if (place.cell != nullptr) {
      return {place.cell->list, place.cube.box(surface.spare), place.cell->slope,
              place.cell->clear};
    }
    return {whole};
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

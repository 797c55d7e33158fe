#pragma once

#include <sdfgl/detail/query/march.hpp>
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
  const std::vector<StepId> whole = all_steps(program);
  const Survey survey{tree.record()};
  PrunerPool pruners{program};
  Octree<Purpose::values> values{whole, survey.detailed, pruners};
  Octree<Purpose::surface> surface{whole, survey.detailed, pruners};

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
    March march{survey, ray};
    if (!trace(march)) {
      return {};
    }
    Hit hit{march.distance(), march.point(), {}, no_tag, march.from_inside()};
    const StepList list = surface.list_of(surface.locate(hit.point));
    const glm::dvec3 gradient{Runner<Dual<T>>{program}.run(list, hit.point).gradient()};
    const double slope = glm::length(gradient);
    const glm::vec3 facing = hit.from_inside ? march.direction() : -march.direction();
    hit.normal = slope > 0 ? glm::vec3{gradient / slope} : facing;
    if (tree.record().tagged) {
      hit.tag = static_cast<int>(Runner<F32, Channel::tag>{program}.run(list, hit.point).coat().x);
    }
    return hit;
  }

  /// Widens the value at the centre of each of 64 parts by how much it can change there.
  Interval range(const Bounds& box) {
    constexpr int side = 4;
    const glm::vec3 part = box.size() / float{side};
    std::array<glm::vec3, std::size_t{side} * side * side> centers{};
    for (int i = 0; glm::vec3 & center : centers) {
      center = box.min + part * (glm::vec3(i % side, i / side % side, i / side / side) + 0.5f);
      ++i;
    }
    const PrunerPool::Loan kit{pruners};
    kit->pruner.measure(list_around(box), centers, glm::length(part) / 2);
    Interval all{infinity, -infinity};
    for (std::size_t i = 0; i < centers.size(); ++i) {
      const Interval one = kit->pruner.range(i);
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
    const auto holds = [&](const Cube& cube) {
      const glm::vec3 furthest = glm::max(box.max - cube.center, cube.center - box.min);
      return glm::length(furthest) + cube.slack <= cube.radius();
    };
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

  bool trace(March& march) {
    Runner<F32> runner{program};
    Octant place{nullptr, {}};
    while (march.searching()) {
      const glm::vec3 p = march.point();
      if (place.cell == nullptr || !place.cube.contains(p)) {
        place = surface.locate(p);
      }
      const float field = runner.run(surface.list_of(place), p).distance();
      if (place.cell != nullptr) {
        march.advance(field, place.cell->slope,
                      march.run_in(place.cube.center, place.cube.radius()));
      } else {
        march.advance(field, infinity, far_away);
      }
    }
    return march.hit();
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

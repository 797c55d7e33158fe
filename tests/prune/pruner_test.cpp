#include <sdfgl/detail/cells/skips.hpp>
#include <sdfgl/detail/prune/subdivider.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace pruner_test {

using namespace sdfgl;
using detail::Purpose;

float run(detail::StepList list, glm::vec3 p) {
  detail::StackDepth depth;
  for (const detail::Step* step : list) depth.add(*step);
  std::vector<float> memory(detail::Machine<F32>::memory_needed(depth));
  const detail::Machine<F32> machine{depth, memory.data()};
  detail::store_vec(machine.points(), Vec3<F32>{p.x, p.y, p.z});
  machine.run(
      list.size(), [&](std::size_t i) -> const detail::Step& { return *list[i]; }, 1);
  return *machine.distances();
}

/// Prunes and narrows ever smaller cubes about a point, each from the last one's list. Returns
/// whether that left less work.
bool check_descent(const Sdf& tree, testing::Random& random, Interval band, Purpose purpose) {
  const detail::Program& program = detail::program_of(tree.record());
  detail::GrowingStore store;
  detail::Subdivider subdivider{program.depth, purpose, store};
  std::vector<const detail::Step*> list = program.list();
  glm::vec3 center = random.in_cube(1.5f);
  for (const float half : {0.6f, 0.18f, 0.06f, 0.02f}) {
    const auto part = subdivider.split(list, {&center, 1}, glm::vec3{half});
    const Interval range = part.range(0);
    const std::vector<const detail::Step*> next = part.list(0, band).steps;
    const detail::PrunedList* finished = part.finished_list(0, band, detail::Lines::apply);
    for (int i = 0; i < 6; ++i) {
      const glm::vec3 p = center + random.in_cube(half);
      const auto in_band = [&](float value) { return glm::clamp(value, band.low, band.high); };
      const float whole = in_band(tree.eval(p));
      const float slack = 1e-3f * (is_finite(band.high) ? 1.0f : 0.01f) * (1 + std::abs(whole));
      const float last = finished != nullptr ? run(finished->steps, p) : infinity;
      REQUIRE(std::abs(in_band(run(next, p)) - whole) <= slack);
      REQUIRE(std::abs(in_band(last) - whole) <= slack);
      REQUIRE(in_band(range.low) <= whole + slack);
      REQUIRE(in_band(range.high) >= whole - slack);
    }
    list = next;
    center += random.in_cube(0.6f * half);
  }
  return detail::Work{list}.steps < detail::Work{program.list()}.steps;
}

void check_trees(std::uint64_t count) {
  std::uint64_t lighter = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    const Sdf tree = random_tree(seed, {.leaves = 10});
    INFO("seed " << seed << '\n' << outline_of(tree));
    testing::Random random{seed};
    for (int i = 0; i < 6; ++i) {
      const Interval band = i % 3 == 0 ? Interval{} : Interval{-0.05f, 0.1f};
      const Purpose purpose = i % 3 == 2 ? Purpose::shader : Purpose::queries;
      lighter += check_descent(tree, random, band, purpose) ? 1U : 0U;
    }
  }
  CHECK(lighter > 4 * count);
}

TEST_CASE("a pruned list has the tree's values in its cell", "[prune]") { check_trees(60); }
TEST_CASE("a pruned list has the tree's values in its cell, on 5,000 trees", "[.][long]") {
  check_trees(5000);
}

TEST_CASE("skips are the largest empty cubes, after any changes", "[prune]") {
  const detail::CellBox cells{{0, 0, 0}, {21, 9, 7}};
  detail::Skips skips{cells};
  std::vector<char> full(cells.count());
  std::vector<float> packed(cells.count(), detail::Skips::all_longest);
  testing::Random random{1};
  const auto pick = [&](int count) {
    return static_cast<int>(random.uniform(0, 0.999f) * static_cast<float>(count));
  };
  for (int round = 0; round < 12; ++round) {
    const glm::ivec3 corner{pick(21), pick(9), pick(7)};
    const detail::CellBox box = cells.intersected({corner - 3, corner + 3});
    box.each([&](glm::ivec3 cell) {
      full[cells.index(cell)] = round % 3 != 2 && random.chance(0.03f) ? 1 : 0;
      skips.set(cell, full[cells.index(cell)] == 0);
    });
    skips.refresh(1, [&](glm::ivec3 cell) { packed[cells.index(cell)] = skips.packed(cell); });

    std::vector<glm::ivec3> obstacles;
    cells.each([&](glm::ivec3 cell) {
      if (full[cells.index(cell)] != 0) obstacles.push_back(cell);
    });
    int wrong = 0;
    cells.each([&](glm::ivec3 cell) {
      for (unsigned octant = 0; octant < 8 && full[cells.index(cell)] == 0; ++octant) {
        const glm::ivec3 ahead = 2 * glm::ivec3(octant & 1U, octant >> 1U & 1U, octant >> 2U) - 1;
        int side = detail::Skips::longest;
        for (const glm::ivec3& obstacle : obstacles) {
          const glm::ivec3 d = (obstacle - cell) * ahead;
          if (d.x >= 0 && d.y >= 0 && d.z >= 0)
            side = (std::min)(side, (std::max)({d.x, d.y, d.z}));
        }
        const unsigned code = static_cast<unsigned>(packed[cells.index(cell)]) >> (3 * octant) & 7U;
        wrong += detail::Skips::sides[code] > side ||
                 (code < 7 && detail::Skips::sides[code + 1] <= side);
      }
    });
    REQUIRE(wrong == 0);
  }
}

}  // namespace pruner_test

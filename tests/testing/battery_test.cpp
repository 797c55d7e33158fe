// The one battery: every node's specimen, and random trees of them, through every check.

#include <sdfgl/testing/matchers.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace battery_test {

using namespace sdfgl;
using namespace sdfgl::testing;

TEST_CASE("every node in the catalogue has a specimen", "[battery]") {
  for (const Kind* kind : Catalogue::kinds()) {
    INFO("add a " << kind->name << " to tests/support/specimens.hpp");
    CHECK(std::any_of(specimens().begin(), specimens().end(),
                      [&](const Specimen& each) { return each.node.record().kind == kind; }));
  }
}

TEST_CASE("every specimen passes every check", "[battery]") {
  for (const Specimen& each : specimens()) {
    INFO(outline_of(each.node));
    const CheckOptions options{.points = 250};
    CHECK_THAT(each.node, AgreesWith(each.reference, options));
    CHECK_THAT(each.node, AgreesWith(each.static_eval, options));
    CHECK_THAT(each.node, IsSound(options));
    if (each.claim == Specimen::exact) {
      CHECK_THAT(each.node, IsExact(options));
    }
  }
}

/// Some are unbounded, some are 2D, and some are tiny or huge.
Sdf tree_number(std::uint64_t seed) {
  const Sdf tree = random_tree(seed, {.leaves = 1 + static_cast<int>(seed % 6),
                                      .bounded = seed % 4 != 0,
                                      .dimension = seed % 7 == 1 ? 2 : 3});
  const bool rescaled = seed % 5 == 2 && seed % 4 != 0 && !tree.bounds().empty();
  return rescaled ? scale(tree, seed % 2 == 0 ? 1e-3f : 1e5f) : tree;
}

void check_trees(std::uint64_t first, std::uint64_t count, const CheckMatcher& matcher) {
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const Sdf tree = tree_number(seed);
    INFO("seed " << seed << '\n' << outline_of(tree));
    CHECK_THAT(tree, matcher);
  }
}

TEST_CASE("random trees pass every check", "[battery]") {
  check_trees(0, 18, IsSound({.points = 120}));
}

// These take minutes: catalogue_tests "[long]".
TEST_CASE("10,000 random trees are valid GLSL", "[.][long]") {
  check_trees(1000, 10'000, HasValidGlsl());
}

TEST_CASE("1,000 random trees pass every check", "[.][long]") {
  check_trees(1000, 1000, IsSound());
}

}  // namespace battery_test

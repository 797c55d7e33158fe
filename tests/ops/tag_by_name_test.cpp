#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"

namespace tag_by_name_test {

using namespace sdfgl;

Sdf ball_at(float x) { return Sphere{{x, 0, 0}, 1}; }

TEST_CASE("a ray finds the innermost name of the shape that it hits", "[tag]") {
  const Sdf pair = named(named(ball_at(0), "own") | Tag{ball_at(3), 0}, "group");
  const Sdf drilled = named(ball_at(9), "body") - named(Sphere{{9, 0, 1}, 0.5f}, "cutter");
  const Sdf tree = pair | Tag{ball_at(6), 1} | drilled | named(Tag{ball_at(12), 2}, "label");
  const NameTags tags = tag_by_name(tree);
  const Evaluator evaluator{tags.tree};
  const auto picked = [&](float x) {
    CHECK(tags.tree.eval({x, 0.5f, 2}) == tree.eval({x, 0.5f, 2}));
    return tags.name(evaluator.raycast({x, 0, 5}, {0, 0, -1}).value().tag);
  };
  CHECK(picked(0) == "own");
  CHECK(picked(3) == "group");
  CHECK(picked(6).empty());
  CHECK(picked(9) == "cutter");
  CHECK(picked(9.9f) == "body");
  CHECK(picked(12) == "label");
}

TEST_CASE("tagging by name takes empty, shared and deep trees", "[tag]") {
  CHECK(tag_by_name(Sdf{}).tree.bounds().empty());
  CHECK(tag_by_name(Sphere{{0, 0, 0}, 1}).names.empty());

  Sdf doubled = named(ball_at(0), "ball");
  for (int i = 0; i < 40; ++i) {
    doubled = named(doubled | doubled, "pair");
  }
  CHECK(tag_by_name(doubled).names == std::vector<std::string>{"ball"});

  Sdf chain;
  for (int i = 0; i < 20'000; ++i) {
    chain |= named(ball_at(3 * static_cast<float>(i)), std::to_string(i));
  }
  const NameTags tags = tag_by_name(chain);
  CHECK(tags.name(tags.tree.eval_tag({300, 1, 0})) == "100");
}

}  // namespace tag_by_name_test

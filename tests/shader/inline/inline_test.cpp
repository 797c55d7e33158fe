// Shaders that hold the whole tree: their values, their budget and their signature.

#include <sdfgl/sdfgl.hpp>
#include <sdfgl/testing/checks.hpp>

#include "support/catch.hpp"
#include "support/random_tree.hpp"

#include <map>

namespace inline_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

constexpr std::array storages{Storage::named, Storage::packed, Storage::baked};

Sdf row_of_spheres(int count) {
  Sdf tree = Sphere{{0, 0, 0}, 0.25f};
  for (int i = 1; i < count; ++i) {
    tree = tree | Sphere{{i, 0, 0}, 0.25f};
  }
  return tree;
}

/// A random tree with paint or a tag on about half of its nodes.
Sdf coated(const Sdf& node, testing::Random& random) {
  std::array<detail::Ref, 2> children;
  for (std::size_t i = 0; i < node.children().size(); ++i) {
    children[i] = detail::to_record(coated(node.children()[i], random));
  }
  const Sdf same{node.record().over(children.data())};
  const Sdf painted = random.chance(0.3f) ? Paint{same, random.in_cube(0.5f) + 0.5f} : same;
  return random.chance(0.3f) ? Tag{painted, static_cast<int>(random.below(100))} : painted;
}

void check_storage(std::uint64_t seed, Storage storage) {
  testing::Random random{seed};
  const Sdf tree = coated(random_tree(seed, {.leaves = 5, .bounded = true}), random);
  INFO("seed " << seed << ", storage " << static_cast<int>(storage) << '\n' << outline_of(tree));
  const ShaderOptions options{.layer = Layer::trace, .storage = storage};
  const Shader shader = assemble(tree, options);
  CHECK(shader.params == params(tree, options));
  CHECK(testing::check_fragment_shader(assemble(tree, {.storage = storage}).fragment));

  detail::Probe probe{tree, {}};
  std::vector<glm::vec3> points(100);
  for (glm::vec3& p : points) {
    p = probe.anywhere();
  }
  const std::vector<glm::vec4> found = testing::run_glsl(
      shader.fragment, "sdf(p), sdf_tag(p), sdf_color(p).xy + 2.0 * sdf_color(p).yz", shader.params,
      points);
  CHECK(detail::compare_with_double(probe, points, detail::first_components(found), "GLSL"));

  // Where two operands tie, as far from a cut they often do, rounding picks the coat.
  int wrong = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec4 c = tree.eval_material(points[i]);
    const glm::vec4 expected{found[i].x, tree.eval_tag(points[i]), c.x + 2 * c.y, c.y + 2 * c.z};
    wrong += !(glm::distance(found[i], expected) < 2e-3f);
  }
  CHECK(wrong <= 1);
}

TEST_CASE("each storage gives eval's distance, colour and tag", "[inline]") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    check_storage(seed, storages[seed % 3]);
  }
}

TEST_CASE("600 random trees give eval's distance, colour and tag", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 700; ++seed) {
    check_storage(seed, storages[seed % 3]);
  }
}

TEST_CASE("every node's text is valid in each storage", "[inline]") {
  Sdf all;
  for (const Specimen& each : specimens()) {
    const bool fits = each.node.dimension() == 3 && !each.node.bounds().unbounded();
    all = fits ? Sdf{all | each.node} : all;
  }
  for (const Storage storage : storages) {
    const Shader shader = assemble(all, {.storage = storage, .uniform_budget = 4000});
    CHECK(testing::check_fragment_shader(shader.fragment));
    CHECK_THAT(shader.fragment, !ContainsSubstring("__"));
  }
}

TEST_CASE("no prefix is another's plus more words, or fragments could collide", "[inline]") {
  for (const Kind* kind : Catalogue::kinds()) {
    std::string clashes;
    for (const Kind* other : Catalogue::kinds()) {
      if (other != kind &&
          detail::concat({other->prefix, "_"}).starts_with(detail::concat({kind->prefix, "_"}))) {
        detail::append(clashes, {kind->prefix, " and ", other->prefix, "\n"});
      }
    }
    CHECK(clashes == "");
  }
}

std::size_t vectors_in(const Params& values) {
  std::size_t count = 0;
  for (const auto& [name, value] : values) {
    const auto* array = std::get_if<std::vector<glm::vec4>>(&value);
    count += array != nullptr ? array->size() : std::holds_alternative<glm::mat4>(value) ? 4 : 1;
  }
  return count;
}

TEST_CASE("a tree over the budget is an error with the count and the way out", "[inline]") {
  const Sdf tree = row_of_spheres(300);
  const ShaderOptions tight{.layer = Layer::trace, .uniform_budget = 256};
  CHECK_THROWS_WITH(assemble(tree, tight), ContainsSubstring("603") && ContainsSubstring("256") &&
                                               ContainsSubstring("PrunedScene"));
  CHECK(vectors_in(assemble(tree, {.storage = Storage::baked, .uniform_budget = 256}).params) <
        256);
  CHECK_THROWS_WITH(assemble(row_of_spheres(8193), {.storage = Storage::baked}),
                    ContainsSubstring("16385") && ContainsSubstring("16384"));
}

TEST_CASE("a shader fits its budget, and is refused only if it cannot", "[inline]") {
  const Sdf tree = row_of_spheres(5) | Sdf{WedgeTetrahedron{{0, 2, 0}, 1}} |
                   Sdf{WedgeTetrahedron{{0, 5, 0}, 1} & row_of_spheres(2)};
  for (const Storage storage : storages) {
    ShaderOptions options{.layer = Layer::trace, .storage = storage};
    options.bound_tests = false;
    const std::size_t least = vectors_in(params(tree, options));
    options.bound_tests = true;
    for (std::size_t budget = least - 1; budget < least + 24; ++budget) {
      INFO("storage " << static_cast<int>(storage) << ", budget " << budget);
      options.uniform_budget = static_cast<int>(budget);
      if (budget < least) {
        CHECK_THROWS_AS(assemble(tree, options), Error);
      } else {
        CHECK(vectors_in(assemble(tree, options).params) <= budget);
      }
    }
  }
}

TEST_CASE("signatures are equal exactly when texts are", "[inline]") {
  const Sdf a = Sphere{{0, 0, 0}, 1};
  const Sdf b = Sphere{{1, 0, 0}, 2};
  const Sdf box = Box{{0, 0, 0}, {1, 1, 1}};
  const Sdf wedge = WedgeTetrahedron{{0, 0, 0}, 1};
  const std::vector<Sdf> trees{Sdf{},
                               a,
                               b,
                               named(a, "ball"),
                               box,
                               wedge,
                               a | box,
                               box | a,
                               b | box,
                               a - box,
                               a | b | box,
                               a | (b | box),
                               b | a | box,
                               a & b & box,
                               a | b | wedge,
                               Sdf{} | Sdf{} | Sdf{},
                               SmoothUnion{a, b, 0.0f},
                               SmoothUnion{a, b, 1.0f},
                               translate(a, {0, 0, 0}),
                               scale(a, {1, 2, 3}),
                               Paint{a, {1, 0, 0}},
                               Tag{a, 1},
                               Tag{a, 2}};
  const std::vector<ShaderOptions> variants{{},
                                            {.node_id = "a-b"},
                                            {.node_id = "a_b"},
                                            {.prefix = "part"},
                                            {.layer = Layer::field},
                                            {.layer = Layer::field, .bound_tests = false},
                                            {.layer = Layer::field, .storage = Storage::baked},
                                            {.layer = Layer::trace, .soft_shadows = true},
                                            {.layer = Layer::trace},
                                            {.storage = Storage::packed},
                                            {.storage = Storage::baked},
                                            {.uniform_budget = 500},
                                            {.bound_tests = false},
                                            {.hit_tolerance = 0.1f},
                                            {.hit_tolerance = 0.2f},
                                            {.soft_shadows = true}};

  std::map<std::string, std::pair<std::uint64_t, std::string>> by_text;
  std::map<std::uint64_t, std::pair<std::string, std::string>> by_signature;
  for (std::size_t t = 0; t < trees.size(); ++t) {
    for (std::size_t v = 0; v < variants.size(); ++v) {
      const std::string label = detail::concat({"tree ", t, ", variant ", v});
      const Shader shader = assemble(trees[t], variants[v]);
      const std::string text = shader.vertex + shader.fragment;
      const std::uint64_t hash = signature(trees[t], variants[v]);
      const auto& same_text = by_text.try_emplace(text, hash, label).first->second;
      const auto& same_hash = by_signature.try_emplace(hash, text, label).first->second;
      INFO(label << " has the text of " << same_text.second << " and the signature of "
                 << same_hash.second);
      CHECK(same_text.second == same_hash.second);
      CHECK((shader.params == params(trees[t], variants[v])));
    }
  }
}

TEST_CASE("uniform_name finds the uniform that an edit changes", "[inline]") {
  const Sdf model = named(Sphere{{0, 0, 0}, 1}, "ball") | Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};
  CHECK(uniform_name(model, "ball", "radius") == "u_sphere_root_a_radius");
  CHECK(uniform_name(model, "ball", "radius", {.node_id = "my-x"}) == "u_sphere_my_x_a_radius");

  const Sdf buried = row_of_spheres(1).renamed("ball") | row_of_spheres(2);
  Sdf deep = buried;
  for (int i = 0; i < 20; ++i) {
    deep = deep | Sphere{{i, 1, 0}, 0.25f};
  }
  const Sdf bigger = deep.with("ball", "radius", 1.5f);
  CHECK(signature(bigger) == signature(deep));
  CHECK(params(bigger).at(uniform_name(deep, "ball", "radius")) == Value{1.5f});
  CHECK_THROWS_WITH(uniform_name(model, "ball", "size"), ContainsSubstring("center, radius"));
  CHECK_THROWS_WITH(uniform_name(model, "bal", "radius"), ContainsSubstring("\"bal\""));
}

TEST_CASE("the box's uniforms are finite for any tree", "[inline]") {
  for (const Sdf& tree :
       {Sdf{}, Sdf{Plane{{0, 0, 0}, {1, 1, 0}}}, Sdf{Plane{{0, 0, 0}, {0, 1, 0}}}}) {
    const Params values = params(tree);
    const glm::vec3 size =
        std::get<glm::vec3>(values.at("u_bbox_max")) - std::get<glm::vec3>(values.at("u_bbox_min"));
    CHECK(is_finite(glm::length(size)));
  }
}

}  // namespace inline_test

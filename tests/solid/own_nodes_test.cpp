// Users' nodes in every marcher, and advice that users can follow.

#include "solid/judge.hpp"

namespace solid_test {

/// Its text holds words and signs that the shaders' own templates might take for theirs.
struct Sprout : Primitive<Sprout> {
  float radius;

  static constexpr std::string_view name = "sprout";
  static constexpr auto fields = field_list(field("radius", &Sprout::radius, positive));
  static constexpr std::string_view glsl_helpers =
      "const float GROWTH = 2.0; // costs $5 @ 10% ~ ${row}\n"
      "float NARROW_SAMPLES(vec3 ROW) { return length(ROW); }";
  static constexpr std::string_view glsl =
      "float SAMPLES = NARROW_SAMPLES(p); // ${row}\nreturn SAMPLES - GROWTH * radius;";

  explicit Sprout(float radius_) : radius(radius_) { validate(); }
  static float distance(glm::vec3 p, float r) { return glm::length(p) - 2 * r; }
  [[nodiscard]] Extent extent(float level) const {
    return Extent::ball({0, 0, 0}, 2 * radius + level);
  }
};

/// A union, an intersection or a cut, as `mode` is 0, 1 or 2.
template <Node A, Node B>
struct Boolean : Combiner<Boolean<A, B>> {
  A a;
  B b;
  int mode;

  static constexpr std::string_view name = "boolean";
  static constexpr auto fields = field_list(field("mode", &Boolean::mode));

  Boolean(A a_, B b_, int mode_) : a(std::move(a_)), b(std::move(b_)), mode(mode_) {
    this->validate();
  }

  template <Scalar T>
  static T combine(T x, T y, T which) {
    return select(which < 0.5, min(x, y), max(x, select(which < 1.5, y, -y)));
  }
  [[nodiscard]] Blend blend() const {
    return {mode == 0 ? Blend::Type::join : mode == 1 ? Blend::Type::meet : Blend::Type::cut};
  }
};

TEST_CASE("a user's GLSL reaches both shaders as it was written", "[solid]") {
  const Box slab{{0, -1, 0}, {2, 0.5f, 2}};
  const Sdf tree = Sprout{0.5f} | slab;
  const Model model = traced(Sphere{{0, 0, 0}, 1} | slab, 1, 12);
  CHECK(Studio{}.check(tree, model, camera_of({{3, 4, 5}}), 33) > 300);
  CHECK(glm::distance(closest(Evaluator{tree}, {0, 3, 4}), {0, 0.6f, 0.8f}) < 0.01f);
  CHECK(reach(tree, {0, 0, 0}, {0, 1, 0}) == Approx(1));
}

TEST_CASE("each use of a user's combiner has its own type of blend", "[solid]") {
  // Three plates, each with a post that ends level with both its faces.
  const auto row = [](std::array<int, 3> modes) {
    std::vector<Sdf> trees;
    std::vector<Model> models;
    for (const int mode : modes) {
      const glm::vec3 center{5 * static_cast<int>(trees.size()) - 5, 0, 0};
      trees.emplace_back(Boolean<Sdf, Sdf>{Box{center, {2, 1, 1}}, Box{center, {1, 1, 2}}, mode});
      const Block plate{center, {2, 1, 1}};
      models.push_back(mode == 0   ? joined({carved(plate), carved({center, {1, 1, 2}})})
                       : mode == 1 ? carved({center, {1, 1, 1}})
                                   : carved(plate, {{center, {1, 9, 9}}}));
    }
    return std::pair{union_of(trees), joined(models)};
  };
  // The same renderers draw each in turn, so a stale shader would show.
  Studio studio;
  for (const std::array<int, 3> modes : {std::array{0, 1, 2}, {2, 0, 1}, {1, 1, 1}, {2, 2, 0}}) {
    CAPTURE(modes[0], modes[1], modes[2]);
    const auto [tree, model] = row(modes);
    CHECK(studio.check(tree, model, camera_of({{3, 14, 16}})) > 100);
  }
}

TEST_CASE("the advice on a small uniform budget helps", "[solid]") {
  using Catch::Matchers::ContainsSubstring;
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  const auto refusal = [&](const ShaderOptions& options) {
    try {
      (void)assemble(ball, options);
    } catch (const Error& error) {
      return std::string{error.what()};
    }
    return std::string{};
  };
  const std::string advice =
      refusal({.storage = Storage::packed, .uniform_budget = 16, .camera_uniforms = true});
  CHECK_THAT(advice, !ContainsSubstring("Storage::packed"));
  REQUIRE_THAT(advice, ContainsSubstring("set uniform_budget"));
  const int needed = std::stoi(advice.substr(advice.find("needs ") + 6));
  CHECK(refusal({.storage = Storage::packed, .uniform_budget = needed, .camera_uniforms = true})
            .empty());

  // Each storage that any refusal names does fit.
  for (int budget = 1; budget < needed + 2; ++budget) {
    for (const Storage storage : {Storage::named, Storage::packed, Storage::baked}) {
      const std::string text = refusal({.storage = storage, .uniform_budget = budget});
      INFO(text);
      for (const auto& [other, word] :
           {std::pair{Storage::packed, "Storage::packed"}, {Storage::baked, "Storage::baked"}}) {
        CHECK((text.find(word) == std::string::npos ||
               refusal({.storage = other, .uniform_budget = budget}).empty()));
      }
    }
  }

  const gl::HeadlessContext context;
  gl::Renderer renderer{context.api(),
                        {.shader = {.uniform_budget = 16}, .method = gl::Method::inlined}};
  CHECK_THROWS_WITH(renderer.set_scene(ball), ContainsSubstring("set uniform_budget") &&
                                                  !ContainsSubstring("Storage::packed"));
}

}  // namespace solid_test

// Edits of a pruned scene, and its limits.

#include <sdfgl/shader/pruned.hpp>

#include "prune/scenes.hpp"
#include "prune/viewer.hpp"

namespace pruned_scene_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using crowd::texels_to_upload;
using viewer::camera_on;
using viewer::Viewer;

/// Moves, adds or removes shapes, or changes a blend, and compares with a fresh build now and then.
void check_edits(std::uint64_t seed, int shapes, int edits, bool painted, bool ground) {
  INFO("seed " << seed);
  testing::Random random{seed};
  const float size = 0.7f / std::cbrt(static_cast<float>(shapes));
  const auto whole = [&](const Sdf& part) {
    return ground ? Sdf{part | Plane{{0, -0.8f, 0}, {0, 1, 0}}} : part;
  };
  const support::Camera camera = camera_on({0, 0, 0}, 1.3f);
  Sdf tree = named(SmoothUnion{crowd::chain(shapes, seed, painted), Sphere{{0, 0, 0}, size}, size},
                   "blend");
  std::vector<std::string> names;
  for (int i = 1; i < shapes; ++i) names.push_back(std::to_string(i));

  Viewer edited;
  edited.renderer.set_scene(whole(tree));
  int local = 0;
  for (int edit = 0; edit < edits; ++edit) {
    const auto index =
        static_cast<std::size_t>(random.uniform(0, 0.999f) * static_cast<float>(names.size()));
    Sdf shape = crowd::random_shape(random, size, 0.8f);
    shape = painted && random.chance(0.5f) ? Sdf{Paint{shape, {1, 0, 0.5f}}} : shape;
    if (edit % 4 == 0) {
      tree = tree.replace(names[index], shape);
    } else if (edit % 4 == 1) {
      names.push_back("new " + std::to_string(edit));
      tree = crowd::random_link(random, tree, named(shape, names.back()), 0.3f * size);
    } else if (edit % 4 == 2) {
      tree = tree.remove(names[index]);
      names.erase(names.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      tree = tree.with("blend", "k", random.uniform(0, 0.5f * size));
    }
    edited.renderer.set_scene(whole(tree));
    local += !edited.renderer.pruned()->textures()[0].replaced;
  }
  CHECK(local >= edits / 2);
  CHECK(edited.renderer.compile_count() == 1);
  const support::Picture picture = edited.draw(camera, 128);
  edited.check(whole(tree), camera, 12);

  Viewer fresh;
  fresh.renderer.set_scene(whole(tree));
  CHECK(picture.coverage() > 4000);
  CHECK(picture.differences(fresh.draw(camera, 128), 0.05f) <= 16);
}

TEST_CASE("edits draw the same picture as a fresh build", "[prune]") {
  check_edits(1, 120, 16, false, false);
  check_edits(2, 120, 12, true, true);
}

TEST_CASE("edits draw the same picture as a fresh build, in 40 sequences", "[.][long]") {
  for (std::uint64_t seed = 3; seed < 43; ++seed)
    check_edits(seed, 400, 60, seed % 2 == 0, seed % 3 == 0);
}

TEST_CASE("an edit uploads little, and the same tree nothing", "[prune]") {
  const Sdf tree = crowd::chain(300, 4) | named(Sphere{{0, 0, 0}, 0.05f}, "ball");
  PrunedScene scene{tree};
  const std::size_t all = texels_to_upload(scene);
  const std::uint64_t before = signature(scene);
  scene.update(tree.with("ball", "center", glm::vec3{0.02f, 0, 0}));
  CHECK(texels_to_upload(scene) > 0);
  CHECK(texels_to_upload(scene) < all / 8);
  // The comparison is by content, so the trees need share no nodes.
  scene.update(crowd::chain(300, 4) | Sphere{{0.02f, 0, 0}, 0.05f});
  CHECK(texels_to_upload(scene) == 0);

  scene.update(tree.with("ball", "center", glm::vec3{9, 0, 0}));
  CHECK(scene.layout().bounds.max.x > 9);
  CHECK(signature(scene) == before);
  CHECK(assemble(scene).fragment == assemble(PrunedScene{crowd::chain(50, 5)}).fragment);
  scene.update(tree | Cylinder{{0, 0, 0}, 1, 1});
  CHECK(signature(scene) != before);
  const std::uint64_t with_cylinders = signature(scene);
  scene.update(tree);
  CHECK(signature(scene) == with_cylinders);
}

TEST_CASE("a pruned shader stops at once if its host binds no textures", "[prune]") {
  const gl::HeadlessContext context;
  // A loop that runs on uses up llvmpipe's turns, so that the last one here would stop short.
  const Shader shader = assemble(PrunedScene{Plane{{0, -1, 0}, {0, 1, 0}}}, {.shading_function = R"(
    vec4 shade(sdf_hit hit, vec3 direction) {
      float turns = 0.0;
      while (turns < 5.0 + step(1.0e30, hit.t)) turns += 1.0;
      return vec4(turns);
    })"});
  support::ShaderHost host{context.api(), shader};
  int unit = 0;
  for (const Sampler& sampler : shader.samplers) host.program().set(sampler.name, unit++);
  CHECK(host.draw(support::looking({0, 3, 3}), 1).colors[0].x == 5);
}

TEST_CASE("a pruned scene is the same on any number of threads", "[prune]") {
  const Sdf tree = crowd::chain(80, 6, true);
  const PrunedScene one{tree, {.threads = 1}};
  const PrunedScene three{tree, {.threads = 3}};
  for (std::size_t i = 0; i < 3; ++i)
    CHECK((one.textures()[i].texels == three.textures()[i].texels));
}

/// A warp that says nothing of its stretch, so that cells keep its child whole.
template <Node Child>
struct Tear : Modifier<Tear<Child>> {
  Child child;

  static constexpr std::string_view name = "tear";
  static constexpr auto fields = field_list();

  explicit Tear(Child child_) : child(std::move(child_)) { this->validate(); }
  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p) {
    return p;
  }
  [[nodiscard]] static Extent extent(const Bounds& inner, float /*level*/) { return inner; }
};

TEST_CASE("a scene that prunes badly draws correctly or is refused", "[prune]") {
  const auto pile = [](int count, float k) {
    Sdf tree = Sphere{{0, 0, 0}, 1};
    for (int i = 1; i < count; ++i)
      tree = SmoothUnion{tree, Sphere{{1e-4f * static_cast<float>(i), 0, 0}, 1}, k};
    return tree;
  };
  Viewer view;
  const support::Camera camera = camera_on({0, 0, 0}, 2);
  const Sdf good = pile(20, 1);
  CHECK(view.check(good, camera, 12) > 50);

  CHECK_THROWS_WITH(view.renderer.set_scene(pile(2100, 0.1f)), ContainsSubstring("limit of 4096"));
  Sdf deep = Box{{0, 0, 0}, {1, 1, 1}};
  for (int i = 0; i < 13; ++i) deep = Twist{deep, 0.01f};
  CHECK_THROWS_WITH(view.renderer.set_scene(deep), ContainsSubstring("stack is limited"));
  CHECK_THROWS_WITH(view.renderer.set_scene(Circle{{0, 0}, 1}), ContainsSubstring("2D"));
  CHECK(view.draw(camera, 12).coverage() > 50);
  CHECK(view.check(good, camera, 12) > 50);

  const PruneOptions tight{.max_bytes = 1U << 20U};
  Viewer cramped{gl::ContextKind::compatibility, tight};
  CHECK(cramped.check(crowd::chain(1500, 7), camera_on({0, 0, 0}, 1), 3) > 5);
  CHECK(cramped.renderer.pruned()->bytes() <= tight.max_bytes);
  const Sdf many_vertices = Tear{scale(Extrude{crowd::gear(60'000), 1}, 1e-3f)};
  CHECK_THROWS_WITH(PrunedScene(many_vertices | Torus{{0, 0, 0}, 0.02f, 0.001f}, tight),
                    ContainsSubstring("max_bytes"));
  CHECK_THROWS_WITH(PrunedScene(good, {.max_texture_size = 64}),
                    ContainsSubstring("max_texture_size is 64"));
  CHECK_THROWS_WITH(assemble(PrunedScene{good}, {.soft_shadows = true}),
                    ContainsSubstring("PruneOptions::soft"));
}

}  // namespace pruned_scene_test

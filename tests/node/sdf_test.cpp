#include <sdfgl/catalogue.hpp>
#include <sdfgl/shader/assemble.hpp>

#include "support/catch.hpp"

#include <optional>
#include <thread>

namespace sdf_test {

using namespace sdfgl;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

const Sphere ball{{0, 0, 0}, 1};
const Box slab{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};

bool same_node(const Sdf& a, const Sdf& b) { return &a.record() == &b.record(); }

TEST_CASE("nodes are plain values, and the point's type picks the precision", "[sdf]") {
  const Union scene{ball, slab};
  STATIC_REQUIRE(std::same_as<decltype(scene), const Union<Sphere, Box>>);
  STATIC_REQUIRE(std::is_trivially_copyable_v<Union<Sphere, Box>>);
  STATIC_REQUIRE(std::same_as<decltype(scene.eval({0, 2, 0})), float>);
  STATIC_REQUIRE(std::same_as<decltype(Sdf{}.eval(glm::dvec3{})), double>);
  STATIC_REQUIRE(std::same_as<decltype(ball | ((slab - ball) & slab)),
                              Union<Sphere, Intersection<Subtraction<Box, Sphere>, Box>>>);
  CHECK(scene.eval({0, 2, 0}) == 1);
  CHECK(Sdf{scene}.eval(glm::dvec3{0, 1 + 1e-12, 0}) == Approx(1e-12).epsilon(1e-3));
  CHECK(scene.bounds().min == glm::vec3{-1.5f, -1.2f, -1.5f});
  CHECK(scene.bounds().max == glm::vec3{1.5f, 1, 1.5f});
}

TEST_CASE("a default Sdf is empty space under every operator", "[sdf]") {
  const Sdf nothing;
  const glm::vec3 p{2, 0, 0};
  CHECK(nothing.bounds().empty());
  CHECK(nothing.eval(p) == far_away);
  CHECK(Sdf{nothing | ball}.eval(p) == 1);
  CHECK(Sdf{ball - nothing}.eval(p) == 1);
  CHECK(Sdf{SmoothUnion{nothing, ball, 0.5f}}.eval(p) == 1);
  CHECK(Sdf{SmoothSubtraction{ball, nothing, 0.5f}}.eval(p) == 1);
  CHECK((nothing | ball).bounds().max == glm::vec3{1});
  CHECK((nothing & ball).bounds().empty());
  CHECK(rotate(nothing - ball, 1).bounds().empty());

  Sdf moved_from = ball;
  const Sdf taker = std::move(moved_from);
  CHECK(moved_from.kind() == "empty");  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a tree can be walked", "[sdf]") {
  const Sdf tree = SmoothUnion{named(ball, "ball"), translate(slab, {1, 2, 3}), 0.25f};
  CHECK(tree.kind() == "smooth_union");
  CHECK(tree.name().empty());
  CHECK(tree.field("k").as<float>() == 0.25f);
  REQUIRE(tree.children().size() == 2);

  const Sdf first = tree.children()[0];
  CHECK(first.name() == "ball");
  CHECK(first.children().empty());
  REQUIRE(first.fields().size() == 2);
  CHECK(first.fields()[0].first == "center");
  CHECK(first.fields()[1].second.as<float>() == 1);
  CHECK(tree.children()[1].field("matrix").as<glm::mat4>()[3] == glm::vec4{1, 2, 3, 1});
  CHECK_THROWS_AS(first.field("radius").as<glm::vec3>(), Error);
}

TEST_CASE("an edit changes the named nodes and shares the rest", "[sdf]") {
  const Sdf model = named(named(ball, "ball") | slab, "all");
  const Sdf bigger = model.with("ball", "radius", 1.5f);
  CHECK(bigger.eval({0, 2, 0}) == 0.5f);
  CHECK(model.eval({0, 2, 0}) == 1);
  CHECK(bigger.name() == "all");
  CHECK(bigger.children()[0].name() == "ball");
  CHECK(same_node(bigger.children()[1], model.children()[1]));

  CHECK(model.with("ball", "radius", 2).eval({0, 2, 0}) == 0);
  CHECK(model.with("ball", "radius", 0.25).eval({0, 2, 0}) == 1.75f);
  CHECK(model.with("ball", "center", {0, 2, 0}).eval({0, 2, 0}) == -1);

  const Sdf twins = named(ball, "ball") | translate(named(ball, "ball"), {9, 0, 0});
  CHECK(twins.with("ball", "radius", 2).eval({9, 0, 0}) == -2);
  CHECK(twins.with("ball", "radius", 2).eval({0, 0, 0}) == -2);

  const Sdf doubled = Sdf{model | model}.with("ball", "radius", 2);
  CHECK(same_node(doubled.children()[0], doubled.children()[1]));
}

TEST_CASE("an edit derives a node's parameters again", "[sdf]") {
  const Sdf ground = named(Plane{{0, 0, 0}, {0, 1, 0}}, "ground");
  CHECK(ground.with("ground", "normal", {5, 0, 0}).eval({2, 7, 0}) == 2);
  const Sdf placed = named(translate(ball, {0, 0, 0}), "place");
  CHECK(placed.with("place", "matrix", scale(ball, 3.0f).matrix).eval({4, 0, 0}) == Approx(1));
}

TEST_CASE("a value is judged as the float that it becomes", "[sdf]") {
  const Sdf model = named(ball, "ball");
  CHECK(model.with("ball", "radius", 1e12).field("radius").as<float>() == 1e12f);
  CHECK_THROWS_AS(model.with("ball", "radius", 1.001e12), Error);
  CHECK_THROWS_WITH(model.with("ball", "radius", 1e300), ContainsSubstring("1e+300"));
}

TEST_CASE("replace and remove", "[sdf]") {
  const Sdf body = named(slab, "body");
  const Sdf hole = named(ball, "hole");
  const Sdf cut = body - hole;
  CHECK(cut.replace("hole", slab).children()[1].kind() == "box");
  CHECK(cut.replace("hole", slab).children()[1].name() == "hole");
  CHECK(same_node(cut.replace("hole", body).children()[1], body));
  CHECK(same_node(cut.find("hole"), hole));

  CHECK(same_node(cut.remove("hole"), body));
  CHECK(cut.remove("body").kind() == "empty");
  CHECK(same_node(Sdf{body | hole}.remove("body"), hole));
  CHECK(same_node(Sdf{body & hole}.remove("hole"), body));
  CHECK(same_node(Sdf{body | rotate(Paint{hole, {1, 0, 0}}, 1)}.remove("hole"), body));
  CHECK(hole.remove("hole").kind() == "empty");
}

TEST_CASE("a name stays with its node when that is wrapped", "[sdf]") {
  const Sdf model = named(ball, "boss") | slab;
  const Sdf red = model.replace("boss", Paint{model.find("boss"), {1, 0, 0}});
  CHECK(red.with("boss", "radius", 5.f).eval_material({0, 6, 0}) == glm::vec4{1, 0, 0, 1});
  CHECK(red.children()[0].name().empty());
  CHECK(same_node(red.find("boss"), model.find("boss")));
  CHECK(red.remove("boss").kind() == "box");
  CHECK(red.replace("boss", Box{{0, 0, 0}, {2, 2, 2}}).eval_material({0, 3, 0}) ==
        glm::vec4{1, 0, 0, 1});

  // Wrapping again acts once on the boss, and keeps the first wrapper.
  Sdf moved = red;
  for (int i = 0; i < 2; ++i) {
    moved = moved.replace("boss", translate(moved.find("boss"), {0, 4, 0}));
  }
  CHECK(moved.with("boss", "radius", 2).eval_material({0, 8, 0}) == glm::vec4{1, 0, 0, -2});
}

TEST_CASE("nodes that share a name need not share their fields", "[sdf]") {
  const Sdf both = named(Paint{named(ball, "boss"), {1, 0, 0}}, "boss");
  const Sdf edited = both.with("boss", "radius", 2).with("boss", "color", {0, 1, 0});
  CHECK(edited.eval_material({0, 0, 0}) == glm::vec4{0, 1, 0, -2});
  CHECK(both.find("boss").kind() == "sphere");
  CHECK(uniform_name(both, "boss", "radius").starts_with("u_sphere_"));
  CHECK(uniform_name(both, "boss", "color").starts_with("u_paint_"));
  CHECK_THROWS_WITH(both.with("boss", "size", 1),
                    ContainsSubstring(R"(sphere "boss" has no field "size")"));
}

TEST_CASE("a bad edit names what is wrong", "[sdf]") {
  const Sdf model = named(Tag{named(ball, "ball"), 1}, "tag") | slab;
  CHECK_THROWS_WITH(model.with("bal", "radius", 1), ContainsSubstring("no node named \"bal\""));
  CHECK_THROWS_WITH(model.remove(""), ContainsSubstring("no node named \"\""));
  CHECK_THROWS_WITH(model.with("ball", "size", 1),
                    ContainsSubstring("\"size\"") && ContainsSubstring("center, radius"));
  CHECK_THROWS_WITH(model.with("ball", "radius", -2),
                    ContainsSubstring("\"ball\"") && ContainsSubstring("radius is -2"));
  CHECK_THROWS_WITH(model.with("ball", "center", 1), ContainsSubstring("3 numbers"));
  CHECK_THROWS_WITH(model.with("tag", "id", 1.5), ContainsSubstring("whole"));
}

TEST_CASE("threads share a tree while its parts come and go", "[sdf]") {
  const Sdf tree = Sdf{ball | slab} | slab;
  std::atomic<int> wrong{0};
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&] {
      for (int n = 0; n < 3000; ++n) {
        wrong += tree.eval({0, 2, 0}) != 1 || tree.children()[0].eval({0, 3, 0}) != 2;
      }
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  CHECK(wrong == 0);
}

TEST_CASE("only a node with a handle keeps its program", "[sdf]") {
  Sdf tree = ball | slab;
  CHECK(tree.eval({0, 2, 0}) == 1);
  const detail::Record& former_root = tree.record();
  std::optional<Sdf> handle = tree;
  tree = tree | slab;
  CHECK(former_root.program.load() != nullptr);
  handle.reset();
  CHECK(former_root.program.load() == nullptr);
  CHECK(tree.children()[0].eval({0, 2, 0}) == 1);
}

}  // namespace sdf_test

#include <sdfgl/io/scene.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <pthread.h>
#include <bit>
#include <random>

namespace scene_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

const std::string pedestal = R"({"sdfgl": 1,
 "view": {"eye": [2.5, 2, 3], "target": [0, 0, 0], "fov_y_degrees": 35},
 "nodes": [
  {"id": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 0.5},
  {"id": "slab", "type": "box", "center": [0, -0.6, 0], "half_extents": [1.5, 0.1, 1.5]},
  {"type": "union", "of": ["ball", "slab"]}
 ]}
)";

std::string edited(std::string_view from, std::string_view to) {
  REQUIRE(pedestal.find(from) != std::string::npos);
  return detail::replace_all(pedestal, from, to);
}

std::string with_nodes(const std::string& nodes) {
  return R"({"sdfgl": 1, "nodes": [)" + nodes + "]}";
}

const std::string unit_ball = R"({"id": 0, "type": "sphere", "center": [0, 0, 0], "radius": 1})";

Sdf reloaded(const Sdf& tree) { return parse_scene(scene_text({tree, View{}})).root; }

struct Bead : Primitive<Bead> {
  glm::vec2 size;
  glm::ivec3 steps;
  int type;

  static constexpr std::string_view name = "bead";
  static constexpr auto fields =
      field_list(field("size", &Bead::size, positive), field("steps", &Bead::steps),
                 field("type", &Bead::type));

  Bead(glm::vec2 size_, glm::ivec3 steps_, int type_) : size{size_}, steps{steps_}, type{type_} {}

  template <Scalar T>
  static T distance(Vec3<T> p, Vec2<T> radii, Vec3<T> /*steps*/, T /*type*/) {
    return length(p) - radii.x;
  }
};

TEST_CASE("a scene file gives its tree, names and view", "[scene]") {
  const Scene scene = parse_scene(pedestal);
  CHECK(scene.root.eval({0, 2, 0}) == 1.5f);
  CHECK(scene.root.eval({1, -0.6f, 1}) == Catch::Approx(-0.1));
  CHECK(scene.root.with("ball", "radius", 1.5f).eval({0, 2, 0}) == 0.5f);
  CHECK(scene.view == View{{2.5f, 2, 3}, {0, 0, 0}, 35});
  CHECK(scene_text(scene) == pedestal);
}

TEST_CASE("scene files load as people write them", "[scene]") {
  const std::string text = GENERATE(
      "\xef\xbb\xbf" + pedestal, edited("\n", "\r\n"), edited("\n", "\r"), edited("\n", ""),
      edited("\n", " // a \"comment\" {\n"), edited(": ", ": /* ] */\t"), edited("35", "3.5E1"),
      edited("1,\n", "1.0,\n"), edited("\"ball\",", "\"b\\u0061ll\","),
      edited(R"("type": "union", "of": ["ball", "slab"])",
             R"("of": ["ball", "slab"], "type": "union")"),
      detail::replace_all(edited("\"sdfgl\": 1,", ""), " ]}", "], \"sdfgl\": 1}"));
  CAPTURE(text);
  CHECK(scene_text(parse_scene(text)) == pedestal);
}

TEST_CASE("more than two inputs fold from the left", "[scene]") {
  const Sdf tree = parse_scene(with_nodes(R"(
    {"id": "a", "type": "sphere", "center": [0, 0, 0], "radius": 3},
    {"id": "b", "type": "sphere", "center": [1, 0, 0], "radius": 1},
    {"id": "c", "type": "sphere", "center": [1, 1, 0], "radius": 1},
    {"id": "cut", "type": "smooth_subtraction", "k": 0.5, "of": ["a", "b", "c"]})"))
                       .root;
  const Sphere a{{0, 0, 0}, 3}, b{{1, 0, 0}, 1}, c{{1, 1, 0}, 1};
  const SmoothSubtraction inner{a, b, 0.5f};
  CHECK(tree.eval({1, 0.4f, 0}) ==
        Catch::Approx(SmoothSubtraction{inner, c, 0.5f}.eval({1, 0.4f, 0})));
  CHECK(tree.name() == "cut");
  CHECK(tree.children()[0].name().empty());
  CHECK(tree.children()[1].name() == "c");
}

TEST_CASE("a faulty scene file gives the line, the node and the cause", "[scene]") {
  struct Fault {
    const char *from, *to, *message;
  };
  const Fault fault = GENERATE(values<Fault>({
      {"radius", "raduis",
       R"(line 4: node "ball": unknown key "raduis"; the keys are center, radius)"},
      {"\"box", "\"bocks", R"(line 5: node "slab": unknown type "bocks"; the types are )"},
      {", \"radius\": 0.5", "", R"(node "ball": the key "radius" is missing)"},
      {"\"type\": \"box\",", "", R"(node "slab": the key "type" is missing)"},
      {"0.5}", "0.5, \"radius\": 2}", R"(node "ball": the key "radius" is given twice)"},
      {"0.5}", "0.5, \"of\": []}", R"(node "ball": unknown key "of")"},
      {"0.5}", "-1}", R"(node "ball": sphere: radius is -1, but must be)"},
      {"0.5}", "\"0.5\"}", R"(radius is "0.5", but must be a number)"},
      {"0.5}", "[0.5]}", "radius is a list of 1, but must be a number"},
      {"0.5}", "null}", "radius is null, but"},
      {"0.5}", "1e39}", "not valid JSON: number overflow"},
      {"0.5}", "NaN}", "line 4, column 67: not valid JSON"},
      {"0.5}", "0,5}", "line 4, column 70: not valid JSON"},
      {"-0.6, 0]", "-0.6]", "center is a list of 2, but must be a list of 3 numbers"},
      {"-0.6", "true", "center holds true, but must hold only numbers"},
      {"\"slab\"]", "\"slap\"]", R"(line 6: entry 3 of nodes: the input "slap" is missing)"},
      {", \"slab\"]", "]", R"(union takes 2 or more inputs, but "of" has 1)"},
      {"\"slab\"]", "\"ball\"]", R"(line 5: box "slab" is never used)"},
      {"\"slab\"]", "{}]", "is an object, but must be a string or a number"},
      {"\"slab\",", "\"ball\",", R"(line 5: node "ball": duplicate id; line 4 has it too)"},
      {"{\"type\": \"union\"", R"({"id": "slab2", "type": "paint", "color": [1, 1, 1])",
       R"(paint takes 1 input, but "of" has 2)"},
      {"\"sdfgl\": 1", "\"sdfgl\": 2", "newer format version 2"},
      {"\"sdfgl\": 1", "\"sdfgl\": \"1\"", R"(sdfgl is "1", but must be the number 1)"},
      {"\"sdfgl\": 1,", "", "not a scene file"},
      {"\"view\"", "\"camera\"", R"(unknown key "camera")"},
      {" ]}", "], \"nodes\": []}", R"(the key "nodes" is given twice)"},
      {" ]}", ",]}", "line 7, column "},
      {" ]}", " ]} {}", "line 7, column "},
      {"fov_y_degrees", "fov", R"(line 2: view: unknown key "fov")"},
      {"35", "180", "view: fov_y_degrees is 180, but must be"},
      {"2.5, 2, 3", "0, 0, 0", "view: target is (0, 0, 0), but must be away from the eye"},
  }));
  CHECK_THROWS_WITH(parse_scene(edited(fault.from, fault.to)), ContainsSubstring(fault.message));
}

TEST_CASE("text that is no scene at all is an Error", "[scene]") {
  CHECK_THROWS_WITH(parse_scene({}), ContainsSubstring("empty"));
  CHECK_THROWS_WITH(parse_scene("[1]"), ContainsSubstring("must be an object"));
  CHECK_THROWS_WITH(parse_scene(with_nodes("7")), ContainsSubstring("entry 1 of nodes: it is 7"));
  CHECK_THROWS_WITH(parse_scene(pedestal + '\0' + "more"), ContainsSubstring("zero byte"));
  CHECK_THROWS_WITH(parse_scene(R"({"nodes": [{"type": "new"}], "sdfgl": 2})"),
                    ContainsSubstring("newer format version"));
  CHECK_THROWS_WITH(parse_scene(R"({"nodes": [{"type": "new"}], "sdfgl": 1})"),
                    ContainsSubstring("unknown type"));
  for (std::size_t size = 0; size + 1 < pedestal.size(); ++size) {
    CHECK_THROWS_AS(parse_scene(pedestal.substr(0, size)), Error);
  }
}

TEST_CASE("saving and loading gives identical floats", "[scene]") {
  std::vector<float> numbers{-0.0f, 0.1f, 1e-45f, 1e-7f, 7.038531e-26f, 16777218.0f, 1e12f};
  std::mt19937 random{1};
  while (numbers.size() < 1000) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (std::abs(x) <= limits::magnitude) numbers.push_back(x);
  }
  for (const float x : numbers) {
    const float back = reloaded(Sphere{{x, 0, 0}, 1}).field("center").as<glm::vec3>().x;
    REQUIRE(std::bit_cast<std::uint32_t>(back) == std::bit_cast<std::uint32_t>(x));
  }
  const Sdf turned = rotate(Sphere{{1, 0, 0}, 1}, 0.7f, {1, 2, 3});
  CHECK(reloaded(turned).field("matrix") == turned.field("matrix"));
  const View view{{0.1f, 2, 3}, {4, 5, 6}, 33.3f, {0, 0, 1}, 0.25f, 80.0f};
  CHECK(parse_scene(scene_text({turned, view})).view == view);
}

TEST_CASE("saving and loading keeps sharing and names", "[scene]") {
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  const Sdf shared = reloaded(ball | ball);
  CHECK(&shared.children()[0].record() == &shared.children()[1].record());
  CHECK(shared.children()[0].name().empty());

  const std::string name = GENERATE("1", "a \"b\"\\\n", "gr\xc3\xb6\xc3\x9f");
  const Sdf twins = reloaded(named(named(ball, name) | named(ball, name), name));
  CHECK(&twins.children()[0].record() != &twins.children()[1].record());
  CHECK(twins.name() == name);
  CHECK(twins.children()[0].name() == name);
  CHECK(twins.children()[1].name() == name);
}

TEST_CASE("empty space is a scene", "[scene]") {
  CHECK(parse_scene(with_nodes("")).root.bounds().empty());
  CHECK(reloaded(Sdf{}).bounds().empty());
  CHECK(reloaded(Union{Sdf{}, Sphere{{0, 0, 0}, 1}}).eval({3, 0, 0}) == 2);
}

TEST_CASE("a field may share its name with one of the format's keys", "[scene]") {
  CHECK(reloaded(named(Tag{Sphere{{0, 0, 0}, 1}, 100000}, "t")).eval_tag({0, 0, 0}) == 100000);
  CHECK(parse_scene(with_nodes(unit_ball + R"(, {"type": "tag", "id": 7, "of": [0]})"))
            .root.eval_tag({0, 0, 0}) == 7);
}

TEST_CASE("a user's node saves as it is and loads once its type is added", "[scene]") {
  const std::string text = scene_text({Bead{{2, 3}, {1, -2, 3}, 4}});
  CHECK_THAT(text, ContainsSubstring(R"("size": [2, 3], "steps": [1, -2, 3], "bead_type": 4)"));
  CHECK_THROWS_WITH(parse_scene(text), ContainsSubstring(R"(unknown type "bead")"));
  const NodeTypes types = NodeTypes{}.add<Bead>().add<Bead>();
  CHECK(parse_scene(text, types).root.eval({5, 0, 0}) == 3);
  CHECK_THROWS_WITH(parse_scene(detail::replace_all(text, "-2", "-2.5"), types),
                    ContainsSubstring("whole"));
}

TEST_CASE("a type may be spelt as in C++", "[scene]") {
  const Sdf blend = parse_scene(edited(R"("union")", R"("SmoothUnion", "k": 1)")).root;
  CHECK(blend.kind() == "smooth_union");
  CHECK(parse_scene(edited("\"sphere", "\"Sphere")).root.find("ball").kind() == "sphere");

  const NodeTypes types = NodeTypes{}.add<Bead>();
  CHECK(types.find("Bead") == &kind_of<Bead>());
  CHECK(types.find("WedgeTetrahedron") == &kind_of<WedgeTetrahedron>());
  CHECK(types.find("PolarRepeat") == &kind_of<PolarRepeat<Sdf>>());
  for (const char* wrong : {"", "smoothunion", "Smooth_Union", "Smooth Union", "Spheres"}) {
    CHECK(types.find(wrong) == nullptr);
  }
}

TEST_CASE("a wrapped name survives a file, even if the wrapper has it too", "[scene]") {
  const Sdf tree = parse_scene(pedestal).root;
  const Paint red{tree.find("ball"), {1, 0, 0}};
  for (const Sdf& wrapper : {Sdf{red}, named(red, "ball")}) {
    const Sdf edit = reloaded(tree.replace("ball", wrapper)).with("ball", "radius", 5.f);
    CHECK(edit.eval_material({0, 6, 0}) == glm::vec4{1, 0, 0, 1});
  }
}

TEST_CASE("scene files go by path, and a refused save changes nothing", "[scene]") {
  const ScratchFolder folder;
  const std::filesystem::path path = folder / u8"mod\u00e8le 1.json";
  save_scene(path, parse_scene(pedestal));
  CHECK_THROWS_WITH(save_scene(path, {named(Sphere{{0, 0, 0}, 1}, "\xff")}),
                    ContainsSubstring("UTF-8"));
  CHECK(scene_text(load_scene(path)) == pedestal);

  detail::write_file(path, "{");
  CHECK_THROWS_WITH(load_scene(path), ContainsSubstring("le 1.json: line 1, column 1: "));
  std::filesystem::resize_file(path, limits::scene_bytes + 1);
  CHECK_THROWS_WITH(load_scene(path), ContainsSubstring("over the limit"));
}

TEST_CASE("scene files past a limit are refused", "[scene]") {
  std::string doubling = unit_ball;
  for (int i = 1; i <= 40; ++i) {
    detail::append(doubling,
                   {", {\"id\": ", i, R"(, "type": "union", "of": [)", i - 1, ", ", i - 1, "]}"});
  }
  CHECK_THROWS_WITH(parse_scene(with_nodes(doubling)),
                    ContainsSubstring("node 21: the tree has more than the limit"));
  CHECK_THROWS_WITH(parse_scene(std::string(100'000, '[')), ContainsSubstring("limit of 16"));
  std::string many = "[";
  for (std::size_t i = 0; i < limits::scene_node_values; ++i) many += "0,";
  CHECK_THROWS_WITH(parse_scene(many), ContainsSubstring("holds more than the limit"));
}

TEST_CASE("a deep chain saves and loads on a small stack", "[scene]") {
  const auto work = [](void* result) -> void* {
    Sdf chain = Sphere{{0, 0, 0}, 0.25f};
    for (int i = 1; i < 10'000; ++i) chain = chain | Sphere{{static_cast<float>(i), 0, 0}, 0.25f};
    *static_cast<float*>(result) = reloaded(chain).eval({-1, 0, 0});
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 * 1024);
  pthread_t thread{};
  float distance = 0;
  REQUIRE(pthread_create(&thread, &attributes, work, &distance) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(distance == 0.75f);
}

}  // namespace scene_test

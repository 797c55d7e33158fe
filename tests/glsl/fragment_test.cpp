// The contract of to_glsl, a sentence at a time.

#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/execute.hpp>
#include <sdfgl/testing/glslang.hpp>

#include "support/catch.hpp"

#include <set>

namespace fragment_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

const Sphere ball{{0, 0, 0}, 1};
const Box slab{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};

/// One of each core node. Its values follow from `s`.
Sdf core_nodes(float s) {
  const glm::vec3 c{s, 0, -s};
  const Sdf a = Sdf{Sphere{c, s}} | Sdf{Box{c, glm::vec3{s}}};
  const Sdf b = Sdf{Cylinder{c, s, s}} & Sdf{Plane{c, {s, 1, 0}}};
  const Sdf d = Sdf{Tetrahedron{c, s}} - Sdf{WedgeTetrahedron{c, s}};
  const Sdf blends =
      SmoothSubtraction{Sdf{SmoothUnion{a, b, s}}, Sdf{SmoothIntersection{d, Sdf{}, s}}, s};
  return Tag{Sdf{Paint{Sdf{rotate(blends, s)}, glm::vec3{s}}}, static_cast<int>(s)};
}

Sdf chain(int links, bool left_deep) {
  Sdf tree = ball;
  for (int i = 1; i <= links; ++i) {
    const Sdf next = Sphere{{i, 0, 0}, 0.25f};
    tree = left_deep ? tree | next : next | tree;
  }
  return tree;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    if (detail::is_letter(c) || detail::is_digit(c) || c == '_') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

TEST_CASE("a fragment reads as if written by hand", "[glsl]") {
  const Fragment part = SmoothUnion{ball, slab, 0.2f}.to_glsl("my-part");
  CHECK(part.call == "sdf_smooth_union_my_part(p)");
  CHECK(part.uniforms == R"(uniform vec3 u_sphere_my_part_a_center;
uniform float u_sphere_my_part_a_radius;
uniform vec3 u_box_my_part_b_center;
uniform vec3 u_box_my_part_b_half_extents;
uniform float u_smooth_union_my_part_k;
)");
  CHECK(part.functions == R"(float sdf_sphere_my_part_a(vec3 p) {
  return length(p - u_sphere_my_part_a_center) - u_sphere_my_part_a_radius;
}

float sdf_box_my_part_b(vec3 p) {
  vec3 v0 = abs(p - u_box_my_part_b_center) - u_box_my_part_b_half_extents;
  return length(max(v0, 0.0)) + min(max(v0.x, max(v0.y, v0.z)), 0.0);
}

float sdf_smooth_union_my_part(vec3 p) {
  float a = sdf_sphere_my_part_a(p);
  float b = sdf_box_my_part_b(p);
  float v0 = max(u_smooth_union_my_part_k - abs(b - a), 0.0);
  return min(a, b) - v0 * v0 * (0.25 / max(u_smooth_union_my_part_k, 1.0e-30));
}

)");
  CHECK(ball.to_glsl("0").call == "sdf_sphere_0(p)");
  CHECK(ball.to_glsl().call == "sdf_sphere_root(p)");
}

// Compilers trace a call's arguments in different orders, and CI runs this under GCC and Clang.
// After changing a formula on purpose, read the new text and put its hash here.
TEST_CASE("the text is the same bytes under every compiler", "[glsl]") {
  const Fragment part = core_nodes(1).to_glsl();
  INFO(part.functions);
  CHECK(detail::hash_mix(0, part.uniforms + part.functions) == 0xf648713019e642a1ULL);
}

TEST_CASE("each core node has its prefix, and children take _a and _b", "[glsl]") {
  const std::string text = core_nodes(1).to_glsl("x").functions;
  for (const char* name :
       {"tag_x", "paint_x_a", "transform_x_a_a", "smooth_subtract_x_a_a_a",
        "smooth_union_x_a_a_a_a", "union_x_a_a_a_a_a", "sphere_x_a_a_a_a_a_a", "box_x_a_a_a_a_a_b",
        "intersect_x_a_a_a_a_b", "cyl_x_a_a_a_a_b_a", "plane_x_a_a_a_a_b_b",
        "smooth_intersect_x_a_a_a_b", "subtract_x_a_a_a_b_a", "tetra_x_a_a_a_b_a_a",
        "wedge_tetra_x_a_a_a_b_a_b"}) {
    CHECK_THAT(text, ContainsSubstring(detail::concat({"float sdf_", name, "(vec3 p) {"})));
  }
}

TEST_CASE("a composer's text is its children's, then its own function", "[glsl]") {
  const Sdf first = core_nodes(1);
  const Fragment whole = (first - slab).to_glsl("n");
  const Fragment a = first.to_glsl("n_a");
  const Fragment b = slab.to_glsl("n-b");
  CHECK_THAT(whole.functions, StartsWith(a.functions + b.functions + "float sdf_subtract_n("));
  CHECK(whole.uniforms == a.uniforms + b.uniforms);
}

TEST_CASE("params are the declared uniforms, in order and of the same types", "[glsl]") {
  const Fragment part = core_nodes(2).to_glsl();
  std::string declared;
  for (const auto& [name, value] : part.params) {
    const char* type = std::holds_alternative<float>(value)       ? "float"
                       : std::holds_alternative<int>(value)       ? "int"
                       : std::holds_alternative<glm::vec3>(value) ? "vec3"
                       : std::holds_alternative<glm::mat4>(value) ? "mat4"
                                                                  : "another type";
    detail::append(declared, {"uniform ", type, " ", name, ";\n"});
  }
  CHECK(part.uniforms == declared);
  CHECK(part.params.at("u_tag_root_id") == Value{2});
  CHECK_THROWS_WITH(part.params.at("u_bbox_min"), ContainsSubstring("u_bbox_min"));
  CHECK(std::get<glm::mat4>(translate(ball, {1, 2, 3}).to_glsl().params.begin()[2].second)[3] ==
        glm::vec4{-1, -2, -3, 1});
}

TEST_CASE("values and names never change the text", "[glsl]") {
  const Fragment one = core_nodes(1).to_glsl();
  for (const Sdf& tree : {core_nodes(0), core_nodes(3), named(core_nodes(2), "*/ größe")}) {
    const Fragment other = tree.to_glsl();
    CHECK(other.functions == one.functions);
    CHECK(other.uniforms == one.uniforms);
    CHECK_FALSE(other.params == one.params);
  }
}

TEST_CASE("path names hold for 16 levels, and deeper ones are short and unique", "[glsl]") {
  const bool left_deep = GENERATE(true, false);
  const std::string id(limits::id_length, 'x');
  const Fragment part = chain(200, left_deep).to_glsl(id);
  std::string path = "sdf_union_" + id;
  for (int level = 0; level < 16; ++level) {
    path += left_deep ? "_a" : "_b";
  }
  CHECK_THAT(part.functions, ContainsSubstring(path + "(vec3 p)"));

  std::set<std::string> functions;
  std::size_t longest = 0;
  for (const std::string& word : words_of(part.functions)) {
    longest = (std::max)(longest, word.size());
    if (word.starts_with("sdf_")) {
      functions.insert(word);
    }
  }
  CHECK(longest <= 256);
  CHECK(functions.size() == 401);
  CHECK(testing::check_valid_glsl(chain(40, left_deep)));
}

TEST_CASE("an id gives valid GLSL or an error that names it", "[glsl]") {
  for (const std::string id : {"0", "a-b", "a_b-c", "gl", "float", "A1"}) {
    const Fragment part = (ball | slab).to_glsl(id);
    CHECK_THAT(part.uniforms + part.functions, !ContainsSubstring("__"));
    CHECK(testing::check_fragment_shader(part.uniforms + part.functions + "void main() {}"));
  }
  for (const std::string& id : std::vector<std::string>{
           "a--b", "a-", "-a", "a.b", "größe", "", "a_-b", "_", "a b", std::string(1000, 'x')}) {
    CHECK_THROWS_WITH(ball.to_glsl(id), ContainsSubstring('"' + id + '"'));
  }
  CHECK_THROWS_AS(ball.to_glsl(std::string_view{"a\0b", 3}), Error);
}

TEST_CASE("fragments with unrelated ids can be concatenated", "[glsl]") {
  const Sdf first = chain(18, true);
  const Sdf second = translate(chain(18, true), {0, 1, 0});
  const Fragment a = first.to_glsl("part1");
  const Fragment b = second.to_glsl("part10");
  Params both = a.params;
  for (const auto& [name, value] : b.params) {
    both.add(name, value);
  }
  const std::vector<glm::vec3> points{{3, 4, 0}};
  const glm::vec4 found =
      testing::run_glsl(a.uniforms + a.functions + b.uniforms + b.functions,
                        detail::concat({a.call, ", ", b.call, ", 0, 0"}), both, points)[0];
  CHECK(found.x == Catch::Approx(3.75));
  CHECK(found.y == Catch::Approx(2.75));
}

TEST_CASE("literals are floats in GLSL 1.10 and read back exactly", "[glsl]") {
  CHECK(detail::float_literal(0.5f) == "0.5");
  CHECK(detail::float_literal(1) == "1.0");
  CHECK(detail::float_literal(1e-7f) == "1.0e-07");
  CHECK(detail::float_literal(-0.0f) == "-0.0");
  testing::Random random;
  for (int i = 0; i < 2000; ++i) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
    const std::string text = detail::float_literal(x);
    const float back = std::strtof(text.c_str(), nullptr);
    if (text.find('.') == std::string::npos || (is_finite(x) ? back != x : !is_finite(back))) {
      FAIL(text);
    }
  }
}

}  // namespace fragment_test

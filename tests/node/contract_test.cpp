// What users' nodes can do and get wrong at run time. mistakes.cpp has what fails to compile, and
// examples/own_node the four usual forms.

#include <sdfgl/sdfgl.hpp>
#include <sdfgl/testing/checks.hpp>

#include "support/known_values.hpp"

namespace contract_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

/// Lists its fields in one order, takes them in another, and forgets to validate.
struct Careless : Primitive<Careless> {
  float radius, tube;

  static constexpr std::string_view name = "careless";
  static constexpr auto fields = field_list(field("tube", &Careless::tube, non_negative),
                                            field("radius", &Careless::radius, non_negative));

  Careless(float radius_, float tube_) : radius(radius_), tube(tube_) {}
  template <Scalar T>
  static T distance(Vec3<T> p, T t, T r) {
    return length(Vec2<T>{length(p.xz()) - r, p.y}) - t;
  }
};

TEST_CASE("a constructor in another order than the field list is an error", "[contract]") {
  CHECK_THROWS_WITH((Sdf{Careless{2, 0.5f}}),
                    ContainsSubstring("careless: tube is 0.5") && ContainsSubstring("order"));
}

TEST_CASE("a node that forgets to validate is checked when it joins a tree", "[contract]") {
  const Careless bad{-1, -1};
  CHECK_THROWS_WITH(Sdf{bad}, ContainsSubstring("careless: tube is -1"));
  CHECK_THROWS_AS(bad.bounds(), Error);
  CHECK_THROWS_AS(bad.to_glsl(), Error);
}

/// Has a field of each type that GLSL can hold.
struct EveryType : Primitive<EveryType> {
  int i;
  glm::vec2 two;
  glm::ivec3 three;
  glm::vec4 four;
  glm::mat4 m;

  static constexpr std::string_view name = "every_type";
  static constexpr auto fields = field_list(
      field("i", &EveryType::i), field("two", &EveryType::two), field("three", &EveryType::three),
      field("four", &EveryType::four), field("m", &EveryType::m));
  static constexpr std::string_view glsl_helpers = "int halve(int n) { return n / 2; }";
  static constexpr std::string_view glsl =
      "return p.x + float(halve(i) + halve(three.z)) + two.y + four.w + m[3].x;";

  EveryType(int i_, glm::vec2 two_, glm::ivec3 three_, glm::vec4 four_, const glm::mat4& m_)
      : i(i_), two(two_), three(three_), four(four_), m(m_) {}
  static float distance(glm::vec3 p, int n, glm::vec2 a, glm::ivec3 b, glm::vec4 c, glm::mat4 d) {
    const int halves = n / 2 + b.z / 2;
    return p.x + static_cast<float>(halves) + a.y + c.w + d[3].x;
  }
};

TEST_CASE("own GLSL sees each field as its own type, and helpers are defined once", "[contract]") {
  const EveryType node{
      5, {0, 10}, {0, 0, 201}, {0, 0, 0, 1000}, translate(Sdf{}, {0.5f, 0, 0}).matrix};
  check_known(node | node, {{{1, 0, 0}, 1113.5}});
  const std::vector<glm::vec3> points{{1, 0, 0}};
  for (const Storage storage : {Storage::packed, Storage::baked}) {
    const Shader shader = assemble(Sdf{node} | Paint{Sdf{node}, {1, 0, 0}},
                                   {.layer = Layer::field, .storage = storage});
    CHECK(testing::run_glsl(shader.fragment, "sdf(p)", shader.params, points)[0].x == 1113.5f);
  }
  const Fragment a = node.to_glsl("a");
  const Fragment b = node.to_glsl("b");
  CHECK(testing::check_fragment_shader(a.uniforms + b.uniforms + a.functions + b.functions +
                                       "void main() {}"));
}

/// The least of the child at x, x - 1, x - 2 and so on. It asks for `wanted` samples.
template <Node Child>
struct Echo : Modifier<Echo<Child>> {
  Child child;
  float wanted;
  int declared;

  static constexpr std::string_view name = "echo";
  static constexpr auto fields =
      field_list(field("wanted", &Echo::wanted), field("declared", &Echo::declared));

  Echo(Child child_, float wanted_, int declared_)
      : child(std::move(child_)), wanted(wanted_), declared(declared_) {}
  template <Scalar T>
  static T samples(Vec3<T> /*p*/, T count, T /*declared*/) {
    return count;
  }
  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T index, T /*count*/, T /*declared*/) {
    return {p.x - index, p.y, p.z};
  }
  [[nodiscard]] int most_samples() const { return declared; }
};

TEST_CASE("every back end takes from 1 to limits::samples samples", "[contract]") {
  const Sdf wall = Plane{{0, 0, 0}, {1, 0, 0}};
  check_known(Echo{wall, -3, 1}, {{{0, 0, 0}, 0}});
  check_known(Echo{wall, 2.5f, 3}, {{{0, 0, 0}, -2}});
  check_known(Echo{wall, 1e9f, limits::samples}, {{{0, 0, 0}, 1 - limits::samples}});
  CHECK_THROWS_WITH((Sdf{Echo{wall, 1, 4097}}), ContainsSubstring("4097 samples, over the limit"));

  Sdf nested = wall;
  for (int i = 0; i < 3; ++i) {
    nested = Echo{nested, 1000, 1000};
  }
  CHECK_THROWS_WITH(nested.eval({0, 0, 0}), ContainsSubstring("limit of 64000000 formulas"));
}

}  // namespace contract_test

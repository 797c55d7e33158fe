#include <sdfgl/catalogue.hpp>
#include <sdfgl/io/web_page.hpp>

#include "support/catch.hpp"

namespace web_page_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;
using detail::Control;
using detail::ControlPlan;

/// Its constructor derives its parameter, so a page cannot.
struct Product : Primitive<Product> {
  float a, b, radius;

  static constexpr std::string_view name = "product";
  static constexpr auto fields =
      field_list(field("a", &Product::a, positive), field("b", &Product::b, positive));
  static constexpr auto parameters = field_list(field("radius", &Product::radius));

  Product(float a_, float b_) : a{a_}, b{b_}, radius{a_ * b_} {}

  template <Scalar T>
  static T distance(Vec3<T> p, T r) {
    return length(p) - r;
  }
};

/// A formula derives its parameters, of which one is a product, and a rule binds two of its fields.
struct Rind : Primitive<Rind> {
  float inner, outer, scale;
  glm::vec2 wall{0.0f};  ///< its middle, and half its thickness

  static constexpr std::string_view name = "rind";
  static constexpr auto fields = field_list(field("inner", &Rind::inner, non_negative),
                                            field("outer", &Rind::outer, non_negative),
                                            field("scale", &Rind::scale, positive));
  static constexpr auto parameters = field_list(field("wall", &Rind::wall));
  static constexpr bool exact = true;

  Rind(float inner_, float outer_, float scale_) : inner{inner_}, outer{outer_}, scale{scale_} {
    validate();
    if (inner >= outer) reject(name, "inner", inner, "less than outer");
    set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(T from, T to, T factor) {
    return {Vec2<T>{to + from, to - from} * (0.5 * factor)};
  }
  template <Scalar T>
  static T distance(Vec3<T> p, Vec2<T> w) {
    return abs(length(p) - w.x) - w.y;
  }
  [[nodiscard]] Extent extent(float level) const {
    return Extent::ball({0, 0, 0}, outer * scale + level);
  }
};

/// Its parameter follows from its child.
template <Node Child>
struct Seated : Modifier<Seated<Child>> {
  Child child;
  float drop;

  static constexpr std::string_view name = "seated";
  static constexpr auto fields = field_list();
  static constexpr auto parameters = field_list(field("drop", &Seated::drop));

  explicit Seated(Child c) : child{std::move(c)}, drop{glm::min(child.bounds().min.y, 100.0f)} {}

  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, T y) {
    return {p.x, p.y + y, p.z};
  }
};

/// Which of a tree's controls are live, as a 1 or a 0 for each.
std::string live(const Sdf& tree, std::size_t most = 100) {
  const ControlPlan plan{tree.record(), false, most};
  std::string out;
  for (const Control& control : plan.tree.controls) out += control.live() ? '1' : '0';
  return out;
}

TEST_CASE("a number that a page cannot follow gets no control", "[web]") {
  const Sphere ball{{0, 0, 0}, 1};
  CHECK(live(Product{2, 3} | ball) == "1111");
  CHECK_THAT(web_page({Product{2, 3}}), ContainsSubstring("only its constructor"));
  CHECK(live(Seated{Paint{ball, {1, 0, 0}}}) == "0000111");

  // A profile stays in its plane: move, turn and scale, then a normal, and a period and a count.
  const Sdf disc = Circle{{0, 0}, 1};
  CHECK(live(translate(disc, glm::vec2{1, 0})) == "111" + std::string{"110001110"});
  CHECK(live(Mirror{disc, {1, 0, 0}}) == "111110");
  CHECK(live(Repeat{disc, {3, 3, 0}, {2, 2, 1}}) == "111111110");
}

TEST_CASE("named nodes are the last to lose their controls", "[web]") {
  const Sdf tree = Sphere{{0, 0, 0}, 1} | named(Sphere{{2, 0, 0}, 1}, "ball");
  CHECK(live(tree, 5) == "10001111");
  CHECK(web_page({tree}, {.max_sliders = 0}).find("\"controls\":") == std::string::npos);
}

TEST_CASE("controls keep to a rule that only the constructor knows", "[web]") {
  const Sdf rind = Rind{1, 2, 3};
  CHECK(rind.eval({0, 0, 0}) == 3);
  const ControlPlan plan{rind.record(), false, 100};
  const Control &inner = plan.tree.controls[0], &outer = plan.tree.controls[1];
  CHECK(inner.low == 0);
  CHECK(inner.high > 1.4);
  CHECK(inner.high < outer.low);
  CHECK(outer.low < 1.6);
  CHECK(outer.high > 1e11);
}

TEST_CASE("a size that is a product makes a repetition look at every copy", "[web]") {
  const auto wild = [](const Sdf& child) {
    const Sdf row = Repeat{child, {9, 0, 0}, {3, 1, 1}};
    const ControlPlan plan{row.record(), false, 100};
    return detail::CoreTables{plan.tree, 0}.wild;
  };
  CHECK(wild(Rind{1, 2, 1}) == std::vector<std::size_t>{1, 2});
  CHECK(wild(Torus{{0, 0, 0}, 2, 0.5f}).empty());
}

TEST_CASE("a pose gives its matrix back, with any shear or reflection", "[web]") {
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  glm::mat4 sheared = scale(ball, {-2, 1, 0.5f}).matrix;
  sheared[1].x = 0.7f;
  const glm::mat4 matrix = translate(ball, {1, 2, 3}).matrix *
                           rotate(ball, GENERATE(0.0f, 0.7f, 1.5707964f, -3.0f),
                                  GENERATE(glm::vec3{0, 1, 0}, glm::vec3{1, 2, 3}))
                               .matrix *
                           GENERATE_COPY(glm::mat4{1}, sheared);
  const detail::Pose<double> numbers = detail::pose_of(matrix, false);
  detail::Pose<F64> pose;
  std::copy(numbers.begin(), numbers.end(), pose.begin());
  const std::vector<float> back = detail::matrix_of(pose).numbers;
  for (int i = 0; i < 16; ++i) {
    CHECK(std::abs(back[static_cast<std::size_t>(i)] - matrix[i / 4][i % 4]) <= 1e-7f);
  }

  const detail::Pose<double> plain =
      detail::pose_of(rotate(ball, -1.5707963f, {1, 0, 0}).matrix, false);
  CHECK(std::vector<double>(plain.begin(), plain.begin() + 9) ==
        std::vector<double>{0, 0, 0, -90, 0, 0, 1, 1, 1});
}

TEST_CASE("users' text cannot close an element of a web page", "[web]") {
  const std::string text = "</script></title><!--<b>";
  const std::string page = web_page({named(Sphere{{0, 0, 0}, 1}, text)}, {.title = text});
  CHECK(page.find("<b>") == std::string::npos);
  CHECK(page.find("<!--") == std::string::npos);
  CHECK(page.find("<title>&lt;/script>&lt;/title>") != std::string::npos);
  CHECK(page.find("http") == std::string::npos);
}

TEST_CASE("base64 pads its last group", "[web]") {
  const std::array<unsigned char, 4> bytes{'f', 'o', 'o', 0xff};
  CHECK(detail::base64(bytes) == "Zm9v/w==");
  CHECK(detail::base64(std::span{bytes}.first(3)) == "Zm9v");
  CHECK(detail::base64(std::span{bytes}.first(2)) == "Zm8=");
}

}  // namespace web_page_test

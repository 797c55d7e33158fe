#include <sdfgl/catalogue.hpp>
#include <sdfgl/io/web_page.hpp>

#include "support/catch.hpp"

#include <random>
#include <set>

namespace web_page_test {

using namespace sdfgl;
using detail::Slider;

const ShaderOptions options{.storage = Storage::packed, .bound_tests = false};

/// Its uniform is the product of its fields, so their effects do not add up.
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

/// A plan, worked as the page's script works it.
struct Panel {
  std::vector<float> home;
  std::vector<Slider> sliders;
  std::vector<float> numbers;

  explicit Panel(const Sdf& tree) {
    detail::SliderPlanner planner{tree, options};
    numbers = home = detail::flat_numbers(planner.base());
    sliders = planner.plan(100);
  }

  [[nodiscard]] const Slider& find(std::string_view node, std::string_view label) const {
    const auto found = std::find_if(sliders.begin(), sliders.end(), [&](const Slider& slider) {
      return slider.node == node && slider.label == label;
    });
    REQUIRE(found != sliders.end());
    return *found;
  }

  float slide(std::string_view node, std::string_view label, std::size_t position) {
    const Slider& slider = find(node, label);
    for (std::size_t i = 0; i < slider.targets.size(); ++i) {
      numbers[slider.targets[i]] += slider.rows.at(position)[i] - home[slider.targets[i]];
    }
    return static_cast<float>(slider.values[position]);
  }

  void check_shows(const Sdf& tree) const {
    const std::vector<float> truth =
        detail::flat_numbers(detail::SliderPlanner{tree, options}.base());
    REQUIRE(numbers.size() == truth.size());
    for (std::size_t i = 0; i < truth.size(); ++i) {
      CHECK(numbers[i] == Catch::Approx(truth[i]).margin(1e-5));
    }
  }
};

TEST_CASE("sliders together give the uniforms of the edited tree", "[web]") {
  const auto model = [](float radius, float k, glm::vec3 place) {
    const Sdf ball = named(Sphere{{0, 0, 0}, radius}, "ball");
    glm::mat4 matrix = glm::rotate(glm::mat4{1}, 0.7f, {1, 2, 3});
    matrix[3] = {place, 1};
    return SmoothUnion{Transform{ball, matrix}, ball, k};
  };
  Panel panel{model(1, 0.5f, {1, 2, 3})};
  CHECK(panel.sliders.size() == 8);
  for (const Slider& slider : panel.sliders) CHECK(slider.rivals.empty());
  CHECK(panel.find("ball", "radius").values.back() == 2);

  const float radius = panel.slide("ball", "radius", 70);
  const float k = panel.slide("smooth_union 1", "k", 3);
  const float x = panel.slide("transform 1", "move x", 11);
  const float z = panel.slide("transform 1", "move z", 62);
  panel.check_shows(model(radius, k, {x, 2, z}));
}

TEST_CASE("sliders whose effects do not add up are rivals", "[web]") {
  Panel panel{Product{2, 3}};
  CHECK(panel.find("product 1", "a").rivals == std::vector<std::size_t>{1});
  CHECK(panel.find("product 1", "b").rivals == std::vector<std::size_t>{0});
  CHECK(panel.find("product 1", "a").values.front() > 0);
  panel.check_shows(Product{2, panel.slide("product 1", "b", 9)});
}

TEST_CASE("sliders in any mix that the page allows give the right uniforms", "[web]") {
  const Sdf bar = named(Box{{0, 0, 0}, {0.3f, 1, 0.2f}}, "bar");
  const Sdf bead = named(Offset{named(Sphere{{0, 0, 0}, 0.3f}, "bead"), 0.1f}, "coat");
  const Sdf part = GENERATE_COPY(Sdf{named(Twist{bar, 1}, "part")},
                                 Sdf{named(Repeat{bead, {1, 1, 1}, {4, 1, 1}}, "part")});
  const Sdf free = named(Capsule{{2, 0, 0}, {3, 1, 0}, 0.5f}, "free");
  const Sdf tree = named(SmoothUnion{part, free, 0.2f}, "blend");
  const Panel at_home{tree};
  CHECK_FALSE(at_home.sliders.front().rivals.empty());

  std::mt19937 random{1};
  for (int trial = 0; trial < 30; ++trial) {
    Panel panel = at_home;
    Sdf edited = tree;
    std::set<std::size_t> barred;
    for (int move = 0; move < 10; ++move) {
      const std::size_t chosen = random() % panel.sliders.size();
      const Slider& slider = panel.sliders[chosen];
      if (!barred.insert(chosen).second) continue;
      barred.insert(slider.rivals.begin(), slider.rivals.end());

      const std::string field = slider.label.substr(0, slider.label.find(' '));
      const FieldValue old = edited.find(slider.node).field(field);
      std::vector<double> numbers{old.numbers().begin(), old.numbers().end()};
      numbers[field == slider.label ? 0 : static_cast<std::size_t>(slider.label.back() - 'x')] =
          panel.slide(slider.node, slider.label, random() % slider.values.size());
      edited = edited.with(slider.node, field, {old.type(), numbers});
    }
    panel.check_shows(edited);
  }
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

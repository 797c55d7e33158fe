// A web page's pictures after edits, against gl::Renderer's of the scene that it downloads.

#include "../../examples/models/flange.hpp"
#include "../../examples/models/frog.hpp"
#include "../../examples/models/lattice.hpp"
#include "../../examples/own_node/nodes.hpp"
#include "browser/page.hpp"

#include <random>

namespace browser::pictures_check {

/// Types a few values from the sliders' ranges, again and again.
void check_random_edits(Page& page, const Scene& scene, int rounds) {
  const json controls =
      page.run(R"(for (const group of document.querySelectorAll('details')) group.open = true;
      return (await started).editor.model.controls.filter(({fixed}) => !fixed);)");
  std::mt19937 random{1};
  for (int round = 0; round < rounds; ++round) {
    std::string log;
    for (int edit = 0; edit < 5; ++edit) {
      const json& control = controls[random() % controls.size()];
      const double end = control["slider"][random() % 2];
      const double value =
          glm::mix(control["home"].get<double>(), end, 0.1 * static_cast<double>(1 + random() % 7));
      const std::string text =
          to_text(static_cast<float>(control.contains("whole") ? std::round(value) : value));
      page.type(control["name"], text);
      detail::append(log, {control["name"].get<std::string>(), " = ", text, "; "});
      INFO(log);
      CHECK(page.text(".refusal") == "");
      CHECK(std::stod(page.value(control["name"])) == std::stod(text));
    }
    INFO(log);
    const Sdf saved = parse_scene(page.download("Download scene", "sdfgl.json"),
                                  NodeTypes{}.add<mine::Washer>().add<mine::Wave<Sdf>>())
                          .root;
    CHECK(saved.record().content != scene.root.record().content);
    page.check_shows(saved);
    if (round % 2 == 1) page.press_button("Reset model");
  }
}

void reset_gpu(Page& page) {
  page.run(
      "window.loser = (await started).gl.getExtension('WEBGL_lose_context'); loser.loseContext();");
  page.wait_until("find('#status').textContent.includes('GPU was reset')");
}

TEST_CASE("the flange takes ten larger holes, and any other edits", "[pictures]") {
  const Scene scene = models::flange();
  Page page{web_page(scene)};
  page.type("bolt_hole radius", "4.5 mm");
  page.type("bolt_circle count", "10");
  CHECK(page.value("bolt_hole radius") == "4.5");
  const Sdf edited = scene.root.with("bolt_hole", "radius", 4.5).with("bolt_circle", "count", 10);
  page.check_shows(edited);
  CHECK(parse_scene(page.download("Download scene", "sdfgl.json")).root.record().content ==
        edited.record().content);

  page.type("bolt_circle count", "2.5");
  CHECK(page.text(".refusal") == "bolt_circle count cannot be 2.5: it must be a whole number.");
  check_random_edits(page, scene, 8);
}

TEST_CASE("the lattice holds together under random edits", "[pictures]") {
  const Scene scene = models::lattice();
  Page page{web_page(scene)};
  page.check_shows(scene.root);
  check_random_edits(page, scene, 8);

  page.press_button("Reset model");
  page.type("repeat 1 count x", "1000");
  page.type("repeat 1 period x", "0.01");
  CHECK_THAT(page.text(".refusal"),
             Catch::Matchers::ContainsSubstring("copies would have to be compared"));
}

TEST_CASE("the frog holds together under random edits", "[pictures]") {
  const Scene scene = models::frog();
  Page page{web_page(scene)};
  check_random_edits(page, scene, 6);
}

TEST_CASE("steep and users' nodes hold together under random edits", "[pictures]") {
  const Scene scene{Twist{Box{{0.1f, 0, 0}, {0.5f, 1, 0.2f}}, 1} |
                    translate(mine::Wave{mine::Washer{0.7f, 0.15f}, 0.1f, 4}, {0, -1.2f, 0})};
  Page page{web_page(scene)};
  check_random_edits(page, scene, 6);
}

TEST_CASE("a large scene draws from textures, takes edits, and outlives the GPU", "[pictures]") {
  Sdf tree;
  for (int i = 0; i < 14; ++i) {
    const auto t = static_cast<float>(i);
    const glm::vec3 at{std::cos(0.7f * t), t / 7 - 1, std::sin(0.7f * t)};
    tree = SmoothUnion{tree, named(Sphere{at, 0.3f}, detail::concat({"ball ", i})), 0.1f};
  }
  REQUIRE(prefers_pruned(tree));
  Page page{web_page({tree})};
  page.check_shows(tree, frame(tree));
  reset_gpu(page);
  page.type("ball 2 center y", "1.2");  // far from where its bound test had it
  page.run("loser.restoreContext();");
  page.check_shows(tree.with("ball 2", "center", {std::cos(1.4f), 1.2, std::sin(1.4f)}));
  CHECK(page.text("#status").empty());
  page.press_button("Undo");
  page.check_shows(tree);
}

TEST_CASE("a scene over the budget draws from textures, and says so", "[pictures]") {
  Sdf tree;
  for (int i = 0; i < 90; ++i) {
    const auto t = static_cast<float>(i);
    const glm::vec3 at{std::cos(0.3f * t), t / 45 - 1, std::sin(0.3f * t)};
    tree = SmoothUnion{tree, Paint{Sphere{at, 0.2f}, {t / 90, 0.5f, 0.2f}}, 0.05f};
  }
  WebOptions options;
  options.shader.uniform_budget = 100;
  Page page{web_page({tree}, options)};
  CHECK(page.text("#note") == "This scene is too large to edit here.");
  page.check_shows(tree, frame(tree));
  CHECK(page.download("Download scene", "sdfgl.json") == scene_text({tree}));
}

}  // namespace browser::pictures_check

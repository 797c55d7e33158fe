// A person at work in a web page.

#include "../../examples/own_node/nodes.hpp"
#include "browser/page.hpp"

namespace browser::working_check {

using Catch::Matchers::ContainsSubstring;

/// Small, because a software driver compiles its shader at each load.
Scene model() {
  const Sdf ball =
      named(Paint{named(Sphere{{0, 0.5f, 0}, 0.5f}, "ball"), {0.2f, 0.4f, 0.1f}}, "coat");
  const Sdf slab = named(Box{{0, -0.5f, 0}, {1, 0.2f, 0.5f}}, "slab") &
                   named(Plane{{0.8f, 0, 0}, {1, 0, 0}}, "end");
  return {Sphere{{-0.9f, 0.5f, 0}, 0.25f} | ball | slab, {{0, 0, 6}, {0, 0, 0}}};
}

void check_radius(Page& page, const std::string& radius) {
  page.check_shows(model().root.with("ball", "radius", std::stod(radius)));
  CHECK(page.value("ball radius") == radius);
  CHECK(page.value("ball radius slider") == radius);
}

TEST_CASE("typed values are exact, and a refused one says why", "[work]") {
  Page page{web_page(model())};
  page.check_shows(model().root, model().view);
  page.type("ball radius", "0.62");
  check_radius(page, "0.62");
  page.type("ball radius", "1.25");  // beyond the slider
  check_radius(page, "1.25");

  page.type("ball radius", "-1");
  CHECK(page.text(".refusal") == "ball radius cannot be -1: it must be from 0 to 1e12.");
  page.type("ball radius", "");
  CHECK(page.text(".refusal") == "ball radius must be a number.");
  page.type("end normal x", "0");
  CHECK_THAT(page.text(".refusal"), ContainsSubstring("must be other than zero"));
  CHECK(page.value("end normal x") == "1");
  check_radius(page, "1.25");

  page.key("ArrowDown", 40);
  CHECK(page.value("end normal x") == "0.98");
  CHECK(page.text(".refusal").empty());
}

TEST_CASE("reload, links and Back keep the edits and the view", "[work]") {
  Page page{web_page(model())};
  page.type("ball radius", "0.62");
  page.drag({40, 30}, {32, 30});
  page.wait_until("location.hash.includes('view')");
  const View turned{{6 * std::sin(0.5f), 0, 6 * std::cos(0.5f)}, {0, 0, 0}};
  const std::string link = page.address();
  page.reload();
  check_radius(page, "0.62");
  page.check_shows(model().root.with("ball", "radius", 0.62), turned);

  page.type("ball radius", "0.3");
  page.go(page.url("other.html"));
  page.back();
  check_radius(page, "0.3");
  page.back();
  check_radius(page, "0.62");

  Page elsewhere{web_page(model())};
  elsewhere.go(elsewhere.url("other.html"));
  elsewhere.go(elsewhere.url("page.html") + link.substr(link.find('#')));
  check_radius(elsewhere, "0.62");
  CHECK(elsewhere.text("#error").empty());
}

TEST_CASE("a damaged address gives the original model, with a message", "[work]") {
  Page page{web_page(model())};
  page.type("ball radius", "0.62");
  const std::string link = page.address();
  const std::string refused = page.run(R"(const {editor} = await started;
      return editor.address.write([[editor.model.controls.findIndex(c => c.name == 'ball radius'), -1]]);)");
  for (const std::string& damaged :
       {link.substr(0, link.find("2&check")), detail::replace_all(link, "0.62&", "0.72&"),
        page.url("page.html") + "#%E0%A4%A", page.url("page.html") + refused}) {
    INFO(damaged);
    page.go(link);
    page.wait_until("!find('#error').textContent");
    page.go(damaged);
    page.wait_until("find('#error').textContent.includes('damaged')");
    check_radius(page, "0.5");
  }
  page.reload();
  check_radius(page, "0.5");
  CHECK_THAT(page.text("#error"), ContainsSubstring("damaged"));
  page.type("ball radius", "0.7");
  CHECK(page.text("#error").empty());
}

TEST_CASE("the view resets apart from the model, and edits can be undone", "[work]") {
  Page page{web_page(model())};
  page.type("ball radius", "0.62");
  const json slider = page.named("ball radius slider", "slider");
  page.drag(page.place_of(slider, 0.6f), page.place_of(slider, 1.2f));
  page.drag({40, 30}, {20, 40});
  page.press_button("Reset view");
  page.check_shows(model().root.with("ball", "radius", 1), model().view);

  page.press_button("Reset model");
  check_radius(page, "0.5");
  page.reload();
  page.press_button("Undo");
  check_radius(page, "1");
  page.key("z", 'Z', control_key);  // The whole drag was one step.
  check_radius(page, "0.62");
  page.press_button("Redo");
  check_radius(page, "1");
}

TEST_CASE("colours and directions have ranges of their own", "[work]") {
  Page page{web_page(model())};
  const auto slide = [&](const std::string& name, float to) {
    const json slider = page.named(name + " slider", "slider");
    page.drag(page.place_of(slider), page.place_of(slider, to));
    return page.value(name);
  };
  CHECK(slide("coat color r", 1.2f) == "1");
  CHECK(slide("end normal y", -0.2f) == "-1");
  CHECK(page.value("coat color") == "#ffaa59");
  const Sdf tilted = model().root.with("end", "normal", {1, -1, 0});
  page.check_shows(tilted.with("coat", "color", {1, 0.4, 0.1}));

  // The picker's own window is outside the page, and sends these events.
  page.run(R"(const picker = find('[type=color]');
      picker.value = '#0080ff';
      for (const type of ['input', 'change']) picker.dispatchEvent(new Event(type));)");
  page.check_shows(tilted.with("coat", "color", {0, 0.2159, 1}));
}

TEST_CASE("on a phone, a finger scrolls the panel from a slider", "[work]") {
  Page page{web_page(model()), phone};
  CHECK(page.is("find('.touch').checkVisibility() && !find('.mouse').checkVisibility()"));
  const json slider = page.named("ball center x slider", "slider");
  const glm::vec2 start = page.place_of(slider, 0.9f);
  page.swipe(start, start + glm::vec2{5, -90});
  page.wait_until("find('#controls').scrollTop > 40");
  CHECK(page.value("ball center x") == "0");
  CHECK(page.is("location.hash == ''"));

  const json radius = page.named("ball radius slider", "slider");
  page.swipe(page.place_of(radius), page.place_of(radius, 1.1f));
  check_radius(page, "1");
  CHECK(page.is("location.hash.includes('ball.radius=1&')"));
}

TEST_CASE("named nodes come first and open, and a click opens a part", "[work]") {
  Scene scene = model();
  scene.root = scene.root | translate(mine::Beads{1}, {1.2f, 0.6f, 0});
  Page page{web_page(scene)};
  const auto open_groups = [&](const std::string& within) -> std::vector<std::string> {
    return page.run("return [...document.querySelectorAll('" + within +
                    " [open] summary span')].map(span => span.textContent);");
  };
  const auto click_on = [&](glm::vec3 point) {
    const glm::vec4 clip = scene.view.projection(1) * scene.view.matrix() * glm::vec4{point, 1};
    page.pixels();
    page.click(glm::vec2{clip.w + clip.x, clip.w - clip.y} * (0.5f * side / clip.w));
    return open_groups("#picked");
  };
  using Names = std::vector<std::string>;
  CHECK(open_groups("aside") == Names{"ball", "coat", "slab", "end"});
  CHECK(page.text("summary span") == "ball");
  CHECK(click_on({-0.9f, 0.5f, 0.25f}) == Names{"sphere 1"});
  CHECK(page.text("summary span") == "sphere 1");
  CHECK(click_on({0, 0.5f, 0.5f}) == Names{"ball", "coat"});
  CHECK(click_on({1.2f, 0.6f, 0.4f}) == Names{"beads 1"});
  CHECK(click_on({0, -1.5f, 0}).empty());
  page.type("slab center y", "-1.5");
  CHECK(click_on({0, -1.5f, 0.5f}) == Names{"slab"});
}

TEST_CASE("the first view holds the whole model in any window", "[work]") {
  const Scene close{model().root, {{0.5f, 0.5f, 2}, {0.3f, 0, 0}}};
  Page page{web_page(close), {.little_canvas = false}};
  for (const glm::ivec2 size : {glm::ivec2{900, 150}, {160, 900}, {420, 400}}) {
    page.use({size.x, size.y});
    page.wait_until(detail::concat({"innerWidth == ", size.x}));
    page.wait_until("find('canvas').width == find('canvas').clientWidth");
    const json pixels = page.pixels();
    const int width = page.run("return find('canvas').width;");
    Bounds covered;
    const int count = static_cast<int>(pixels.size() / 4);
    for (int i = 0; i < count; ++i) {
      const glm::vec3 at{glm::ivec3{i % width, i / width, 0}};
      if (pixels[static_cast<std::size_t>(4 * i + 3)] != 0) covered = covered.merged({at, at});
    }
    const glm::vec3 canvas{glm::ivec3{width, count / width, 2}};
    CAPTURE(canvas.x, canvas.y, covered.min.x, covered.min.y, covered.max.x, covered.max.y);
    CHECK(Bounds{{1, 1, 0}, canvas - 2.0f}.encloses(covered));
    CHECK(glm::max(covered.size().x / canvas.x, covered.size().y / canvas.y) > 0.5f);
  }
}

TEST_CASE("the keyboard steers, and an orbit stops at the top", "[work]") {
  Page page{web_page(model())};
  CHECK(page.is("find('.mouse').checkVisibility() && !find('.touch').checkVisibility()"));
  CHECK(page.is("getComputedStyle(find('canvas')).outlineStyle == 'none'"));
  page.key("Tab", 9);
  CHECK(page.is(
      "getComputedStyle(find('canvas')).outlineWidth == '3px' && find('.keys').checkVisibility()"));

  page.key("ArrowRight", 39, shift_key);
  const float x = -0.05f * 12 * std::tan(glm::radians(20.0f));
  page.key("+", 187);
  const float distance = 6 / std::exp(0.1f);
  page.check_shows(model().root, View{{x, 0, distance}, {x, 0, 0}});
  for (int i = 0; i < 25; ++i) page.key("ArrowDown", 40);
  page.check_shows(model().root, View{{x, distance, 0}, {x, 0, 0}});
  page.drag({30, 60}, {30, 2});
  CHECK(page.is("(await started).camera.axes[1][1] > -1e-6"));
}

TEST_CASE("the downloads are the edited scene and its picture", "[work]") {
  Page page{web_page(model(), {.title = "part"})};
  CHECK(page.download("Download scene", "part.json") == scene_text(model()));
  page.type("slab half_extents y", "0.45");
  page.drag({40, 30}, {30, 36});
  const Sdf edited = model().root.with("slab", "half_extents", {1, 0.45, 0.5});
  const Scene saved = parse_scene(page.download("Download scene", "part.json"));
  CHECK(scene_text({saved.root, {}}) == scene_text({edited, {}}));
  page.check_shows(edited, saved.view);

  const std::string png = page.download("Download PNG", "part.png");
  CHECK(png.substr(1, 3) == "PNG");
  const std::vector<unsigned char> bytes{png.begin(), png.end()};
  const json decoded = page.run("const bytes = new Uint8Array(" + json(bytes).dump() + R"();
      const image = await createImageBitmap(new Blob([bytes]), {imageOrientation: 'flipY'});
      const flat = new OffscreenCanvas(image.width, image.height).getContext('2d');
      flat.drawImage(image, 0, 0);
      return [...flat.getImageData(0, 0, image.width, image.height).data];)");
  CHECK((decoded == page.pixels()));
}

TEST_CASE("names and titles stay text", "[work]") {
  const std::string text =
      "</script></title><!-- <img src=x> &amp; #a=b&c \"gr\xc3\xbcn\" $&\xe2\x80\xa8.";
  const Scene scene{named(Sphere{{0, 0, 0}, 1}, text)};
  Page page{web_page(scene, {.title = text})};
  CHECK(page.text("title") == text);
  CHECK(page.text("h1") == text);
  CHECK(page.text("summary span") == text);
  page.run("[...document.querySelectorAll('[type=number]')].at(-1).focus();");
  page.key("ArrowDown", 40);
  page.reload();
  CHECK(page.value(text + " radius") == "0.98");
  CHECK(page.is("document.images.length == 0"));
  const std::string file = page.run(R"(const {editor} = await started;
      return editor.model.fileAfter(JSON.parse(find('#scene').textContent).file, editor.edits);)");
  CHECK(parse_scene(file).root.find(text).field("radius") == FieldValue{0.98f});
}

}  // namespace browser::working_check

// WebGL in headless Chromium against desktop GLSL on Mesa. .ci/browser runs it.

#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/io/web_page.hpp>

#include "browser/chromium.hpp"
#include "support/picture.hpp"
#include "support/specimens.hpp"

#include <set>

namespace {

using namespace sdfgl;
using nlohmann::json;
using support::Picture;

constexpr int side = 48;

/// WebGL cannot read depth, so a second pass copies a depth texture's 24 bits into colours.
constexpr std::string_view draw_cases_js = R"js(
const results = [];
const contexts = {};
for (const {api, side, shader} of JSON.parse(document.querySelector('#cases').textContent)) {
  const gl = contexts[api] ??= document.createElement('canvas').getContext(api);
  if (api == 'webgl') ['EXT_frag_depth', 'WEBGL_depth_texture'].forEach(e => gl.getExtension(e));
  const attach = (point, storage, format, type) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, storage, side, side, 0, format, type, null);
    for (const filter of ['MIN', 'MAG']) gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${filter}_FILTER`], gl.NEAREST);
    for (const axis of 'ST') gl.texParameteri(gl.TEXTURE_2D, gl['TEXTURE_WRAP_' + axis], gl.CLAMP_TO_EDGE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
  };
  const draw = () => {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const bytes = new Uint8Array(4 * side * side);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    if (gl.getError()) throw Error(`${api} failed in case ${results.length}`);
    return [...bytes];
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  attach(gl.COLOR_ATTACHMENT0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE);
  attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24 ?? gl.DEPTH_COMPONENT, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT);
  gl.viewport(0, 0, side, side);
  gl.enable(gl.DEPTH_TEST);
  setUniforms(gl, useProgram(gl, shader.vertex, shader.fragment), shader.uniforms, shader.numbers);
  const colors = draw();

  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, null, 0);
  useProgram(gl, 'attribute vec2 a_position; void main() { gl_Position = vec4(a_position, 0, 1); }', `
    precision highp float;
    uniform highp sampler2D depths;
    void main() {
      float bits = floor(texture2D(depths, gl_FragCoord.xy / ${side}.0).r * 16777215.0);
      gl_FragColor = mod(floor(bits / vec4(65536, 256, 1, 1)), 256.0) / 255.0;
    }`);
  results.push({colors, depths: draw()});
}
return results;
)js";

/// Drives the real page with the events that a user would cause, and returns its pictures.
constexpr std::string_view use_page_js = R"js(
const page = await started;
if (!page) throw Error(find('#error').textContent);
const canvas = find('canvas');
canvas.style = 'flex: none; width: 48px; height: 48px';
const picture = () => {
  page.draw(1);
  const bytes = new Uint8Array(4 * 48 * 48);
  page.gl.readPixels(0, 0, 48, 48, page.gl.RGBA, page.gl.UNSIGNED_BYTE, bytes);
  return [...bytes];
};
const slideToEnd = (node, label) => {
  const group = [...document.querySelectorAll('details')].find(e => e.firstChild.textContent == node);
  const input = [...group.children].find(e => e.firstChild.textContent == label).children[0];
  input.value = input.max;
  input.dispatchEvent(new Event('input'));
};
const drag = (x, y) => {
  canvas.dispatchEvent(new PointerEvent('pointerdown', {buttons: 1}));
  canvas.dispatchEvent(new PointerEvent('pointermove', {buttons: 1, clientX: x, clientY: y}));
  canvas.dispatchEvent(new PointerEvent('pointerup'));
};
)js";

/// `like`, with a browser's bytes in place of its own values.
Picture with_bytes(Picture like, const json& colors, const json& depths = {}) {
  for (std::size_t i = 0; i < like.colors.size(); ++i) {
    const auto texel = [&](const json& bytes) {
      const auto at = [&](std::size_t c) { return bytes.at(4 * i + c).get<float>(); };
      return glm::vec4{at(0), at(1), at(2), at(3)};
    };
    like.colors[i] = texel(colors) / 255.0f;
    if (!depths.is_null()) like.depths[i] = glm::dot(texel(depths), {65536, 256, 1, 0}) / 16777215;
  }
  return like;
}

Picture on_mesa(const Sdf& tree, const View& view, ShaderOptions options) {
  static const gl::HeadlessContext context;
  options.uniform_budget = ShaderOptions{}.uniform_budget;
  const gl::Target target{context.api(), side, side};
  gl::Renderer renderer{context.api(), {.shader = options, .method = gl::Method::inlined}};
  renderer.set_scene(tree);
  target.clear();
  renderer.draw(view.matrix(), view.projection(1));
  return Picture{target};
}

/// A few pixels on outlines and creases may fall either way.
void check_match(const Picture& browser, const Picture& mesa) {
  CHECK(mesa.coverage() > side * side / 50);
  CHECK(browser.differences(mesa, 0.02f, 1e-4f) <= side * side / 200);
}

void check_page(const json& bytes, const Sdf& tree, const View& view) {
  const Picture mesa = on_mesa(tree, view, WebOptions{}.shader);
  check_match(with_bytes(mesa, bytes), mesa);
}

/// Every specimen, as solids, four to a scene.
std::vector<Sdf> catalogue_scenes() {
  std::vector<Sdf> scenes;
  std::set<std::string_view> kinds;
  unsigned count = 0;
  for (const Specimen& specimen : specimens()) {
    if (!kinds.insert(specimen.node.kind()).second) continue;
    Sdf solid = specimen.node;
    if (solid.dimension() == 2) solid = Extrude{solid, 0.2f};
    if (solid.bounds().unbounded()) solid = solid & Sphere{{0, 0, 0}, 1};
    if (count % 4 == 0) scenes.emplace_back();
    const glm::vec3 corner{count % 2 == 0 ? -1 : 1, count % 4 < 2 ? -1 : 1, 0};
    scenes.back() = scenes.back() | translate(solid, corner);
    ++count;
  }
  REQUIRE(kinds.size() == Catalogue::kinds().size());
  return scenes;
}

}  // namespace

TEST_CASE("WebGL 1 and 2 match Mesa in colour and depth over the whole catalogue") {
  const View view{{1.5f, 2, 6}, {0, 0, 0}, 36, {0, 1, 0}, 2.0f, 20.0f};
  std::vector<std::string> cases, labels;
  std::vector<Picture> expected;
  for (const Sdf& tree : catalogue_scenes()) {
    // One scene tries the rest of the fixed text.
    ShaderOptions options;
    if (cases.empty()) {
      options.soft_shadows = options.ambient_occlusion = true;
      options.clip_planes = {{0, 0, -1, 0.5f}};
    }
    const Picture mesa = on_mesa(tree, view, options);
    for (const Dialect dialect : {Dialect::es100, Dialect::es300}) {
      const char* api = dialect == Dialect::es100 ? "webgl" : "webgl2";
      options.dialect = dialect;
      options.storage = cases.size() % 4 < 2 ? Storage::named : Storage::packed;
      Shader shader = assemble(tree, options);
      shader.params.at("u_model_view") = view.matrix();
      shader.params.at("u_projection") = view.projection(1);
      cases.push_back(detail::json_object({{"api", detail::json_string(api)},
                                           {"side", side},
                                           {"shader", detail::shader_json(shader)}}));
      labels.push_back(detail::concat({api, ":\n", tree.to_glsl().uniforms}));
      expected.push_back(mesa);
    }
  }

  const std::string data = detail::json_list(cases, [](const std::string& text) { return text; });
  const json results = run_in_chromium(detail::concat({detail::json_element("cases", data),
                                                       "<script>", detail::webgl_js, "</script>"}),
                                       std::string{draw_cases_js});
  REQUIRE(results.size() == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    INFO(labels[i]);
    check_match(with_bytes(expected[i], results[i]["colors"], results[i]["depths"]), expected[i]);
  }
}

TEST_CASE("the web page draws, slides, orbits and resets, and keeps text as text") {
  const std::string text = "</script></title><!-- <img src=x> &amp; \"gr\xc3\xbcn\"";
  const Sdf tree = named(Sphere{{0, 0.5f, 0}, 0.5f}, text) | Sphere{{-0.8f, 0, 0}, 0.2f} |
                   named(Box{{0, -0.3f, 0}, {1, 0.1f, 0.5f}}, "slab");
  const View view{{0, 0, 5}, {0, 0, 0}};
  const json result =
      run_in_chromium(web_page({tree, view}, {.title = text}), std::string{use_page_js} + R"js(
      const texts = [document.title, find('h1').textContent, find('summary').textContent];
      const first = picture();
      slideToEnd(texts[2], 'radius');
      slideToEnd('slab', 'half_extents y');
      const slid = picture();
      drag(-6, 0);
      const orbited = picture();
      find('button').click();
      return {texts, images: document.images.length, first, slid, orbited, reset: picture()};)js");

  CHECK(result["texts"].get<std::vector<std::string>>() == std::vector<std::string>(3, text));
  CHECK(result["images"].get<int>() == 0);
  check_page(result["first"], tree, view);
  const Sdf slid =
      tree.with(text, "radius", 1).with("slab", "half_extents", glm::vec3{1, 0.2f, 0.5f});
  check_page(result["slid"], slid, view);
  check_page(result["orbited"], slid, {{5 * std::sin(0.5f), 0, 5 * std::cos(0.5f)}, {0, 0, 0}});
  check_page(result["reset"], tree, view);
}

TEST_CASE("the web page of a costly scene draws from textures until a slider moves") {
  const Sdf row =
      Repeat{Torus{{-1, 0, 0}, 0.2f, 0.05f} | Box{{-0.7f, 0.3f, 0.2f}, {0.2f, 0.1f, 0.1f}},
             {0.3f, 0.7f, 0.3f},
             {5, 2, 2}};
  const Scene scene{row | named(Sphere{{0, -0.7f, 0}, 0.3f}, "ball")};
  REQUIRE(prefers_pruned(scene.root));
  const json result = run_in_chromium(web_page(scene), std::string{use_page_js} + R"js(
      const first = picture();
      slideToEnd('ball', 'radius');
      const slid = picture();
      find('button').click();
      return {first, slid, reset: picture()};)js");
  check_page(result["first"], scene.root, scene.view);
  check_page(result["slid"], scene.root.with("ball", "radius", 0.6f), scene.view);
  check_page(result["reset"], scene.root, scene.view);
}

TEST_CASE("the web page of a large scene draws from textures") {
  Sdf tree;
  for (int i = 0; i < 90; ++i) {
    const auto t = static_cast<float>(i);
    const glm::vec3 at{std::cos(0.3f * t), t / 45 - 1, std::sin(0.3f * t)};
    tree = SmoothUnion{tree, Paint{Sphere{at, 0.2f}, {t / 90, 0.5f, 0.2f}}, 0.05f};
  }
  const Scene scene{tree};
  WebOptions options;
  options.shader.uniform_budget = 100;
  const json result = run_in_chromium(
      web_page(scene, options),
      std::string{use_page_js} + "return {note: find('#note').textContent, first: picture()};");
  CHECK(result["note"].get<std::string>() == "This scene is too large for sliders.");
  check_page(result["first"], tree, scene.view);
}

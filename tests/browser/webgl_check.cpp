// WebGL in headless Chromium against desktop GLSL on Mesa. .ci/browser runs it.

#include "browser/page.hpp"
#include "support/specimens.hpp"

#include <set>

namespace browser::webgl_check {

/// WebGL cannot read depth, so a second pass copies a depth texture's 24 bits into colours.
constexpr std::string_view draw_cases_js = R"js(
const results = [];
const contexts = {};
const useProgram = (gl, vertex, fragment) => finishProgram(gl, startProgram(gl, vertex, fragment));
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
  bindTriangle(gl);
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

TEST_CASE("WebGL 1 and 2 match Mesa in colour and depth over the whole catalogue", "[webgl]") {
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
    const Picture mesa = on_mesa(tree, view.matrix(), view.projection(1), options);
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

  Page page{detail::concat({detail::json_element("cases", detail::json_list(cases)), "<script>",
                            detail::webgl_js, "</script>"})};
  const json results = page.run(std::string{draw_cases_js});
  REQUIRE(results.size() == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    INFO(labels[i]);
    check_match(with_bytes(expected[i], results[i]["colors"], results[i]["depths"]), expected[i]);
  }
}

}  // namespace browser::webgl_check

#include <sdfgl/sdfgl.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

#include <functional>
#include <limits>
#include <unordered_map>

namespace assemble_test {

using namespace sdfgl;
using Catch::Matchers::ContainsSubstring;

Sdf model() {
  return named(Sphere{{0, 0, 0}, 1}, "ball") |
         translate(Box{{0, 0, 0}, {1.5f, 0.1f, 1.5f}}, {0, -1, 0});
}

TEST_CASE("the default shader keeps its contract") {
  const Shader shader = assemble(model());
  CHECK_THAT(shader.vertex + shader.fragment, !ContainsSubstring("#version"));
  CHECK_THAT(shader.vertex, ContainsSubstring("gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0)"));
  for (const char* part : {"float sdf(vec3 p)", "vec3 sdf_normal(vec3 p)", "u_bbox_min",
                           "u_bbox_max", "gl_FragDepth", "discard"}) {
    CHECK_THAT(shader.fragment, ContainsSubstring(part));
  }
  CHECK(shader.samplers.empty());
  CHECK(assemble(model(), {.dialect = Dialect::glsl120}).fragment ==
        "#version 120\n" + shader.fragment);

  std::size_t declared = 0;
  for (const auto& [name, value] : shader.params) {
    INFO(name);
    CHECK(value.index() < 4);  // float, int, vec3 or mat4
    declared = shader.fragment.find(' ' + name + ";\n", declared);
    REQUIRE(declared != std::string::npos);
  }
  CHECK(std::get<float>(shader.params.at(uniform_name(model(), "ball", "radius"))) == 1);
}

TEST_CASE("signatures are equal exactly when the text is, and params match the shader's") {
  using Change = std::function<void(ShaderOptions&)>;
  const std::vector<Change> changes{
      [](ShaderOptions&) {},
      [](ShaderOptions& o) { o.node_id = "other"; },
      [](ShaderOptions& o) { o.prefix = "blob"; },
      [](ShaderOptions& o) { o.dialect = Dialect::glsl120; },
      [](ShaderOptions& o) { o.dialect = Dialect::glsl330; },
      [](ShaderOptions& o) { o.dialect = Dialect::es100; },
      [](ShaderOptions& o) { o.dialect = Dialect::es300; },
      [](ShaderOptions& o) { o.dialect = Dialect::vulkan450; },
      [](ShaderOptions& o) { o.layer = Layer::field; },
      [](ShaderOptions& o) { o.layer = Layer::trace; },
      [](ShaderOptions& o) { o.storage = Storage::packed; },
      [](ShaderOptions& o) { o.storage = Storage::baked; },
      [](ShaderOptions& o) { o.uniform_budget = 500; },
      [](ShaderOptions& o) { o.camera_uniforms = true; },
      [](ShaderOptions& o) { o.depth = Depth::opengl; },
      [](ShaderOptions& o) { o.depth = Depth::reversed; },
      [](ShaderOptions& o) { o.clip_planes.emplace_back(1, 0, 0, 0); },
      [](ShaderOptions& o) { o.hit_tolerance += 0.1f; },
      [](ShaderOptions& o) { o.shading = Shading::normals; },
      [](ShaderOptions& o) { o.shading = Shading::steps; },
      [](ShaderOptions& o) { o.lights.emplace_back(); },
      [](ShaderOptions& o) { o.lights[0].local = true; },
      [](ShaderOptions& o) { o.soft_shadows = true; },
      [](ShaderOptions& o) { o.ambient_occlusion = true; },
      [](ShaderOptions& o) { o.srgb = true; },
      [](ShaderOptions& o) { o.shading_function += "// mine"; },
      [](ShaderOptions& o) { o.binding += 1; }};

  const Sdf tree = model();
  std::unordered_map<std::string, std::uint64_t> signatures;
  std::unordered_map<std::uint64_t, std::string> texts;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    for (std::size_t j = i; j < changes.size(); ++j) {
      CAPTURE(i, j);
      ShaderOptions options;
      changes[i](options);
      changes[j](options);
      const Shader shader = assemble(tree, options);
      const std::string text = shader.vertex + shader.fragment;
      const std::uint64_t hash = signature(tree, options);
      REQUIRE(signatures.emplace(text, hash).first->second == hash);
      REQUIRE((texts.emplace(hash, text).first->second == text));
      REQUIRE((params(tree, options) == shader.params));
    }
  }
  CHECK(signature(tree.with("ball", "radius", 2.0f)) == signature(tree));
  CHECK(signature(tree.remove("ball")) != signature(tree));
}

TEST_CASE("bad options are refused by name") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refuses = [](const ShaderOptions& options, const char* option, const char* value) {
    CHECK_THROWS_WITH(assemble(model(), options),
                      ContainsSubstring(option) && ContainsSubstring(value));
    CHECK_THROWS_AS(params(model(), options), Error);
    CHECK_THROWS_AS(signature(model(), options), Error);
  };
  refuses({.hit_tolerance = -1}, "hit_tolerance", "-1");
  refuses({.clip_planes = {{0, nan, 0, 0}}}, "clip plane", "nan");
  refuses({.clip_planes = std::vector<glm::vec4>(9, glm::vec4{1})}, "clip_planes", "9");
  refuses({.lights = {{glm::vec3{0}}}}, "direction", "(0, 0, 0)");
  refuses({.lights = std::vector<Light>(9)}, "lights", "9");
  refuses({.dialect = Dialect::es300, .shading = Shading::host}, "dialect", "es300");
  refuses({.binding = -2}, "binding", "-2");
  ShaderOptions clash;
  clash.shading_params.add("u_ambient", 1.0f);
  refuses(clash, "shading_params", "u_ambient");
}

TEST_CASE("two fields and a trace function share a user's shader") {
  const Shader left = assemble(Paint{Sphere{{0, 0, 0}, 1}, {0, 0.5f, 0}},
                               {.prefix = "left", .layer = Layer::field});
  const Shader right =
      assemble(Paint{Sphere{{0, 0, -5}, 2}, {1, 1, 1}}, {.prefix = "right", .layer = Layer::trace});
  CHECK(left.vertex.empty());
  CHECK_THAT(left.fragment, !ContainsSubstring("left_trace"));

  Shader both = left;
  both.vertex = "void main() { gl_Position = gl_Vertex; }";
  both.fragment += right.fragment + R"(
    void main() {
      vec3 p = vec3(3.0, 0.0, 0.0);
      right_hit hit;
      right_trace(vec3(0.0), vec3(0.0, 0.0, -1.0), 0.0, 100.0, vec2(1e-4, 0.0), hit);
      gl_FragColor = vec4(left(p), left_normal(p).x, left_color(p).g, hit.t);
    })";
  for (const auto& [name, value] : right.params) both.params.add(name, value);

  const gl::HeadlessContext context;
  const auto picture = support::ShaderHost{context.api(), both}.draw({}, 1);
  CHECK(glm::distance(picture.colors[0], {2, 1, 0.5f, 3}) < 2e-3f);
}

}  // namespace assemble_test

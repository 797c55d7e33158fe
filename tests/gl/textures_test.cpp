#include <sdfgl/gl/textures.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

#include <numeric>

namespace textures_test {

using namespace sdfgl;

TEST_CASE("a texture is sent whole, and after that only where it changed") {
  const int dimensions = GENERATE(2, 3), channels = GENERATE(1, 4);
  const int layers = dimensions == 3 ? 2 : 1;
  Texture texture{dimensions, channels, {5, 3, layers}, {}, true, {}};
  const int count = 15 * layers * channels;
  texture.texels.resize(static_cast<std::size_t>(count));
  std::iota(texture.texels.begin(), texture.texels.end(), 1.0f);

  const gl::HeadlessContext context;
  const gl::Api& api = context.api();
  REQUIRE(gl::Textures::supported(api));
  gl::Textures textures{api};
  const gl::Target target{api, 5, 3, gl::ColorFormat::rgba32f};
  const gl::ShaderProgram last_layer{
      api, "void main() { gl_Position = gl_Vertex; }",
      detail::replace_all(
          dimensions == 3 ? "uniform sampler3D t; void main() { @3D(t, vec3(at, 0.75)); }"
                          : "uniform sampler2D t; void main() { @2D(t, at); }",
          "@", "vec2 at = gl_FragCoord.xy / vec2(5.0, 3.0); gl_FragColor = texture")};
  const auto check = [&](const auto& sign_at) {
    textures.upload({&texture, 1});
    target.clear();
    last_layer.use();
    textures.while_bound([&] { gl::FullScreen{api}.draw(); });
    std::vector<float> shown, expected;
    for (const glm::vec4& color : target.colors()) shown.push_back(color.x);
    for (int i = 0; i < 15; ++i) {
      const int first = (15 * (layers - 1) + i) * channels + 1;
      expected.push_back(static_cast<float>(sign_at(i % 5, i / 5) * first));
    }
    CHECK(shown == expected);
  };
  check([](int, int) { return 1; });

  for (float& texel : texture.texels) texel = -texel;
  texture.replaced = false;
  texture.changed = {{{1, 1, layers - 1}, {3, 2, 1}}};
  check([](int x, int y) { return x >= 1 && x <= 3 && y >= 1 ? -1 : 1; });

  texture.replaced = true;
  check([](int, int) { return -1; });
}

}  // namespace textures_test

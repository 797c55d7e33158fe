#include <sdfgl/shader/assemble.hpp>
#include <sdfgl/shapes/sphere.hpp>
#include <sdfgl/testing/glslang.hpp>

#include "support/catch.hpp"

TEST_CASE("a prefix that would clash with another name is an Error", "[prefix]") {
  const std::string prefix =
      GENERATE("p", "hit", "origin", "0", "3d", "min", "union", "half", "main", "vec3", "texture2D",
               "dFdx", "gl", "gl-part", "webgl", "frag");
  CHECK_THROWS_WITH(assemble(sdfgl::Sphere{{0, 0, 0}, 1}, {.prefix = prefix}),
                    Catch::Matchers::ContainsSubstring("the prefix \"" + prefix + "\""));
}

TEST_CASE("other prefixes give valid GLSL", "[prefix]") {
  const std::string prefix =
      GENERATE("d", "terrain", "glass", "sdf_d", "my-part", "image", "field");
  CHECK(sdfgl::testing::check_fragment_shader(
      assemble(sdfgl::Sphere{{0, 0, 0}, 1}, {.prefix = prefix}).fragment));
}

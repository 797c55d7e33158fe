#pragma once

// Compares what a browser drew with what gl::Renderer draws on Mesa.

#include <sdfgl/gl/renderer.hpp>

#include "support/catch.hpp"
#include "support/picture.hpp"

#include <nlohmann/json.hpp>

namespace browser {

using namespace sdfgl;
using nlohmann::json;
using support::Picture;

inline constexpr int side = 64;

/// `like`, with a browser's bytes in place of its own values.
inline Picture with_bytes(Picture like, const json& colors, const json& depths = {}) {
  REQUIRE(colors.size() == 4 * like.colors.size());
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

inline Picture on_mesa(const Sdf& tree, const glm::mat4& view, const glm::mat4& projection,
                       ShaderOptions options, gl::Method method = gl::Method::inlined) {
  static const gl::HeadlessContext context;
  options.uniform_budget = ShaderOptions{}.uniform_budget;
  // Mesa takes seconds to compile a shader, so the renderer that has it is kept.
  static gl::Renderer renderer{context.api()};
  const gl::Target target{context.api(), side, side};
  renderer.set_options({.shader = options, .method = method});
  renderer.set_scene(tree);
  target.clear();
  renderer.draw(view, projection);
  return Picture{target};
}

/// A few pixels on outlines and creases may fall either way.
inline void check_match(const Picture& browser, const Picture& mesa) {
  CHECK(mesa.coverage() > side * side / 50);
  CHECK(browser.differences(mesa, 0.02f, 1e-4f) <= side * side / 200);
}

}  // namespace browser

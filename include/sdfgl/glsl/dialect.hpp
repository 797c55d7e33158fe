#pragma once

#include <cstddef>
#include <string_view>

namespace sdfgl {

/// The shading language of a host.
enum class Dialect {
  glsl110,    ///< No `#version` line, and valid as 1.10 and 1.20: compatibility profiles, Coin3D.
  glsl120,    ///< The same text under `#version 120`.
  glsl330,    ///< Core profiles.
  es100,      ///< OpenGL ES 2 and WebGL 1, with EXT_frag_depth.
  es300,      ///< OpenGL ES 3 and WebGL 2.
  vulkan450,  ///< Uniforms are in one block, whose layout the shader reports.
};

namespace detail {

/// All that differs between dialects.
struct Syntax {
  std::string_view name;
  std::string_view version{};
  std::string_view fragment_extensions{};
  std::string_view precision{};
  std::string_view sampler_precision{};

  std::string_view position_declaration = "layout(location = 0) in vec2 a_position;\n";
  std::string_view position = "a_position";
  std::string_view vertex_output = "out";
  std::string_view fragment_input = "in";
  std::string_view color_declaration = "layout(location = 0) out vec4 frag_color;\n";
  std::string_view color = "frag_color";
  std::string_view depth = "gl_FragDepth";

  bool fixed_function = false;   ///< Has gl_ModelViewMatrix, gl_LightSource and their kin.
  bool float_textures = true;    ///< Can sample 2D and 3D float textures.
  bool generic_texture = true;   ///< Spells texture2D and texture3D as `texture`.
  bool explicit_layout = false;  ///< Blocks, bindings and locations, and no gl_DepthRange.
  bool webgl = false;            ///< May meet a browser's limits on nesting.
};

constexpr Syntax compatibility_syntax(std::string_view name, std::string_view version) {
  return {.name = name,
          .version = version,
          .position_declaration = "",
          .position = "gl_Vertex.xy",
          .vertex_output = "varying",
          .fragment_input = "varying",
          .color_declaration = "",
          .color = "gl_FragColor",
          .fixed_function = true,
          .generic_texture = false};
}

inline constexpr std::string_view high_precision = "precision highp float;\nprecision highp int;\n";

/// In the order of `Dialect`.
inline constexpr Syntax syntaxes[] = {
    compatibility_syntax("glsl110", ""),
    compatibility_syntax("glsl120", "#version 120\n"),
    {.name = "glsl330", .version = "#version 330 core\n"},
    {.name = "es100",
     .version = "#version 100\n",
     .fragment_extensions = "#extension GL_EXT_frag_depth : require\n",
     .precision = high_precision,
     .position_declaration = "attribute vec2 a_position;\n",
     .vertex_output = "varying",
     .fragment_input = "varying",
     .color_declaration = "",
     .color = "gl_FragColor",
     .depth = "gl_FragDepthEXT",
     .float_textures = false,
     .generic_texture = false,
     .webgl = true},
    {.name = "es300",
     .version = "#version 300 es\n",
     .precision = high_precision,
     .sampler_precision = "highp ",
     .webgl = true},
    {.name = "vulkan450", .version = "#version 450\n", .explicit_layout = true},
};

constexpr const Syntax& syntax_of(Dialect dialect) {
  return syntaxes[static_cast<std::size_t>(dialect)];
}

}  // namespace detail
}  // namespace sdfgl

#pragma once

// A field that is read from a PrunedScene's textures.

#include <sdfgl/cells/scene.hpp>
#include <sdfgl/detail/shader/common.hpp>
#include <sdfgl/detail/shader/pruned/interpreter.hpp>
#include <sdfgl/detail/shader/pruned/march.hpp>

namespace sdfgl::detail {

inline void check_softness(const PrunedScene& scene, const CodeOptions& options) {
  if (options.soft && !scene.options().soft) {
    fail({"soft shadows and ambient occlusion need a PrunedScene built with PruneOptions::soft"});
  }
}

inline Params pruned_params(const PrunedScene& scene, const CodeOptions& options) {
  check_softness(scene, options);
  const ShaderNames names{options};
  const Grid& grid = scene.cells().grid;
  const auto row_height = [&](std::size_t i) {
    return 1 / static_cast<float>(scene.textures()[i].size.y);
  };
  Params params;
  add_box(params, names, scene.layout().bounds);
  params.add(names.uniform("origin"), grid.origin);
  params.add(names.uniform("cell_size"), grid.cell_size);
  params.add(names.uniform("grid_size"), glm::vec3{grid.cells.end});
  params.add(names.uniform("grid_texel"), 1.0f / glm::vec3{grid.cells.end});
  params.add(names.uniform("row_heights"), glm::vec3{row_height(CellTextures::bricks_index),
                                                     row_height(CellTextures::programs_index), 0});
  params.add(names.uniform("outside"), scene.layout().outside);
  params.add(names.uniform("slope"), scene.layout().slope);
  if (options.soft) {
    params.add(names.uniform("reach"), scene.layout().reach);
  }
  return params;
}

inline std::uint64_t pruned_signature(const PrunedScene& scene, const CodeOptions& options) {
  return hash_mix(hash_mix(scene.cells().set.hash(), ShaderNames{options}.prefix),
                  options.soft ? 1U : 0U);
}

/// `$_color` or `$_tag`, and the same with `_of` for a known program.
SDFGL_COLD inline std::string pruned_coat_glsl(const InstructionSet& set, Channel channel) {
  const bool color = channel == Channel::color;
  const bool used = color ? set.painted : set.tagged;
  const std::string_view name = color ? "color" : "tag";
  const std::string_view type = color ? "\nvec3 $_" : "\nfloat $_";
  std::string out = used ? InterpreterWriter{set, channel}.write() : "";
  append(out,
         {type, name, "_of(float program, vec3 p) {\n  vec4 coat = vec4(0.0);\n",
          used ? concat({"  if (program > 0.0) coat = $_run_", name, "(program, p);\n"}) : ""});
  write_shown(out, CoatFormulas{channel}, channel);
  append(out, {type, name, "(vec3 p) {\n  return $_", name, "_of($_program(p), p);\n}\n"});
  return out;
}

SDFGL_COLD inline SceneCode pruned_code(const PrunedScene& scene, const CodeOptions& options) {
  const ShaderNames names{options};
  const InstructionSet& set = scene.cells().set;
  const auto expand = [&](std::string text) {
    text = replace_all(text, "BRICK_BASE", float_literal(brick_base));
    text = replace_all(text, "SAMPLES", float_literal(limits::samples));
    return names.expand(replace_all(text, "ROW", float_literal(row_length)));
  };
  SceneCode code;
  code.params = pruned_params(scene, options);
  code.samplers = {
      {names.uniform("grid"), 3}, {names.uniform("bricks"), 2}, {names.uniform("programs"), 2}};
  code.field =
      expand(concat({fetch_glsl, KindFunctions::write(set), InterpreterWriter::stacks(set),
                     InterpreterWriter{set, Channel::none}.write(), locate_glsl,
                     options.soft ? pruned_soft_value_glsl : pruned_value_glsl, unit_glsl,
                     pruned_normal_glsl, default_normal_glsl, pruned_coat_glsl(set, Channel::color),
                     pruned_coat_glsl(set, Channel::tag)}));
  code.trace =
      expand(concat({hit_glsl, span_start_glsl, span_end_glsl, options.soft ? reach_glsl : "",
                     pruned_aim_glsl, trace_start_glsl, pruned_march_glsl, trace_hit_glsl,
                     R"(  vec3 behind = hit.point - dot(tap_back, vec2(1.0, s)) * direction;
  hit.normal = $_normal_of(program, behind, dot(tap_size, vec2(1.0, s)));
  hit.color = $_color_of(program, hit.point);
  hit.tag = $_tag_of(program, hit.point);
  return true;
}
)"}));
  return code;
}

}  // namespace sdfgl::detail

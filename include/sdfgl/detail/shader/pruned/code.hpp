#pragma once

// The code that reads a PrunedScene's textures.

#include <sdfgl/cells/scene.hpp>
#include <sdfgl/detail/shader/common.hpp>
#include <sdfgl/detail/shader/pruned/interpreter.hpp>
#include <sdfgl/detail/shader/pruned/legs.hpp>
#include <sdfgl/detail/shader/pruned/locate.hpp>
#include <sdfgl/detail/shader/pruned/march.hpp>
#include <sdfgl/detail/shader/search.hpp>

namespace sdfgl::detail {

inline void check_softness(const PrunedScene& scene, const CodeOptions& options) {
  if (options.soft && !scene.options().soft) {
    fail({"soft shadows and ambient occlusion need a PrunedScene built with PruneOptions::soft"});
  }
}

inline Params pruned_params(const PrunedScene& scene, const CodeOptions& options) {
  check_softness(scene, options);
  const ShaderNames names{options};
  const CellTextures& cells = scene.cells();
  const auto row_height = [&](std::size_t i) {
    return 1 / static_cast<float>(scene.textures()[i].size.y);
  };
  Params params;
  add_box(params, names, scene.layout().bounds);
  add_rounding(params, names, scene.layout().rounding);
  params.add(names.uniform("grid_texel"), 1.0f / glm::vec3{cells.atlas.size});
  params.add(names.uniform("row_heights"),
             glm::vec3{row_height(CellTextures::lists_index),
                       row_height(CellTextures::instructions_index), 0});
  params.add(names.uniform("slope"), scene.layout().slope);
  const auto add_grid = [&](const std::string& stem, std::size_t space, float outside) {
    const Grid& grid = cells.grids[space];
    params.add(stem + "origin", grid.origin);
    params.add(stem + "cell_size",
               glm::vec3{grid.cell_size, 1 / grid.cell_size, scene.layout().only_gates ? 1 : 0});
    params.add(stem + "grid_size", glm::vec3{grid.cells.end});
    params.add(stem + "corner", cells.atlas.first_texel(space));
    params.add(stem + "outside", outside);
  };
  add_grid(names.uniform(""), cells.grids.size() - 1, scene.layout().outside);
  if (cells.set.instanced) {
    add_grid(names.uniform("gates_"), cells.grids.size() - 2, scene.layout().gates_outside);
  }
  if (options.soft) {
    params.add(names.uniform("reach"), scene.layout().reach);
  }
  return params;
}

inline std::uint64_t pruned_signature(const PrunedScene& scene, const CodeOptions& options) {
  return hash_mix(hash_mix(scene.cells().set.hash(), ShaderNames{options}.prefix),
                  options.soft ? 1U : 0U);
}

SDFGL_COLD inline std::string pruned_coat_code(const InstructionSet& set, const ShaderNames& names,
                                               Channel channel) {
  const bool color = channel == Channel::color;
  const bool used = color ? set.painted : set.tagged;
  const CoatFormulas formulas{channel};
  std::string over;
  if (used && set.instanced) {
    CoatFormulas::assign(over, "coat", formulas.over, {"coat", "outer"}, "");
  }
  std::string shown;
  write_shown(shown, formulas, channel);
  return concat({used ? InterpreterWriter{set, names, channel}.write() : "",
                 names.fill(pruned_coat_glsl, {{"type", color ? "vec3" : "float"},
                                               {"channel", color ? "color" : "tag"},
                                               {"used", when(used)},
                                               {"gated", over},
                                               {"over", over},
                                               {"texel", color ? "8.0" : "9.0"},
                                               {"shown", shown}})});
}

SDFGL_COLD inline SceneCode pruned_code(const PrunedScene& scene, const CodeOptions& options) {
  const ShaderNames names{options};
  const InstructionSet& set = scene.cells().set;
  const bool has_arrays = std::any_of(set.leaves.begin(), set.leaves.end(), [](const Kind* kind) {
    return kind->has(Stage::accumulate);
  });
  const auto fill = [&](std::string_view text, std::string_view march = {}) {
    return names.fill(text, {{"row", float_literal(row_length)},
                             {"brick_base", float_literal(brick_base)},
                             {"gates_base", float_literal(gates_base)},
                             {"most_steps", float_literal(most_steps)},
                             {"instanced", when(set.instanced)},
                             {"loose", when(set.loose())},
                             {"single", when(!set.instanced)},
                             {"patience", set.instanced ? "64.0" : "3.0"},
                             // An array's sign holds only a little way beyond its cell.
                             {"finest", has_arrays ? "side / 300.0" : "3.0e38"},
                             {"box", names.box()},
                             {"tighter", ""},
                             {"march", march}});
  };

  SceneCode code;
  code.params = pruned_params(scene, options);
  code.samplers = {
      {names.uniform("grids"), 3}, {names.uniform("lists"), 2}, {names.uniform("instructions"), 2}};
  code.field = concat({fill(fetch_glsl), fill(lines_glsl), has_arrays ? fill(outline_glsl) : "",
                       KindFunctions{set, names}.write(), InterpreterWriter::stacks(set, names),
                       InterpreterWriter{set, names, Channel::none}.write(), fill(locate_glsl),
                       fill(set.instanced ? gate_glsl : plain_find_glsl),
                       fill(options.soft ? pruned_soft_value_glsl : pruned_value_glsl),
                       fill(unit_glsl), fill(pruned_normal_glsl), fill(default_normal_glsl),
                       pruned_coat_code(set, names, Channel::color),
                       pruned_coat_code(set, names, Channel::tag)});
  code.trace =
      concat({fill(hit_glsl), fill(span_glsl), options.soft ? fill(reach_glsl) : "",
              search_code(names, set.loose(), set.steep), fill(walk_glsl), fill(march_glsl),
              set.instanced ? fill(leg_glsl) + fill(legs_glsl) : "",
              fill(trace_glsl, fill(set.instanced ? instanced_trace_glsl : plain_trace_glsl))});
  return code;
}

}  // namespace sdfgl::detail

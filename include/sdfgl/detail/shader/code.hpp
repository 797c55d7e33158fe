#pragma once

// What the assembler asks of a field, whether its tree is written into the text or read from
// textures.

#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/glsl/template.hpp>
#include <sdfgl/glsl/uniforms.hpp>

namespace sdfgl::detail {

struct CodeOptions {
  std::string node_id = "root";
  std::string prefix = "sdf";
  Storage storage = Storage::named;
  int uniform_budget = 1000;
  int reserved_vectors = 0;  ///< of the budget, those that the rest of the program uses
  bool soft = false;         ///< the field must be exact within `$_reach()` of the surface
  bool webgl = false;        ///< calls may nest only so deep
  bool bound_tests = true;
  bool whole_program = false;  ///< the text will not be pasted into a shader of the host's
};

/// The text declares no uniforms; those follow from `params` and `samplers`.
struct SceneCode {
  /// `$`, `$_normal`, `$_color` and `$_tag`.
  std::string field;
  /// `$_hit`, `$_trace`, `$_steps` and `$_reached`; and for soft shading `$_reach`, `$_aim`,
  /// `$_release` and
  /// `$_slope`.
  std::string trace;
  Params params;
  std::vector<Sampler> samplers;
};

/// The names that a field's options give.
struct ShaderNames {
  std::string uid;
  std::string prefix;
  std::string uniform_uid;  ///< holds the prefix too, so that two fields can share a shader

  explicit ShaderNames(const CodeOptions& options)
      : uid(to_uid(options.node_id)),
        prefix(to_uid(options.prefix, "prefix")),
        uniform_uid(prefix == "sdf" ? uid
                                    : to_uid(concat({prefix, "_", uid}), "prefix and node id")) {}

  [[nodiscard]] std::string uniform(std::string_view name) const {
    return concat({"u_", prefix, "_", name});
  }

  [[nodiscard]] std::string box() const { return prefix == "sdf" ? "u_bbox" : uniform("bbox"); }

  [[nodiscard]] std::string fill(std::string_view text,
                                 std::initializer_list<Hole> holes = {}) const {
    return filled(text, prefix, holes);
  }
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/core/hash.hpp>
#include <sdfgl/detail/glsl/names.hpp>
#include <sdfgl/detail/glsl/prefix.hpp>
#include <sdfgl/detail/shader/camera.hpp>
#include <sdfgl/detail/shader/code.hpp>
#include <sdfgl/detail/shader/host_effects.hpp>
#include <sdfgl/detail/shader/resume.hpp>
#include <sdfgl/detail/shader/shading.hpp>
#include <sdfgl/detail/shader/writer.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/shader.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

namespace sdfgl::detail {

/// What a renderer asks of a shader because of the context that it draws in.
struct ContextNeeds {
  bool resumable = false;  ///< See resume.hpp.
  HostEffects effects{};
  /// The `#version` line of a core context that is too old for `glsl330`. The rest of that
  /// dialect's text is valid from GLSL 1.30, but for its locations.
  std::string_view early_core_version{};
};

/// Puts a program around a field's code, whether that is inline or reads a pruned scene.
class Assembler {
 public:
  /// `options` must outlive the assembler.
  SDFGL_COLD explicit Assembler(const ShaderOptions& options, const ContextNeeds& needs = {})
      : options_(options),
        syntax_(syntax_of(options)),
        resumable_(needs.resumable),
        effects_(needs.effects),
        early_version_(options.dialect == Dialect::glsl330 ? needs.early_core_version : "") {
    validate(options);
    if (is_program()) add_program_params();
    code_options_.node_id = options.node_id;
    code_options_.prefix = to_prefix(options.prefix);
    code_options_.storage = options.storage;
    code_options_.uniform_budget = options.uniform_budget;
    code_options_.reserved_vectors = count_vectors(program_params_) + built_in_vectors();
    code_options_.soft = is_soft(options);
    code_options_.webgl = syntax_.webgl;
    code_options_.whole_program = is_program();
    // Only the marcher runs them.
    code_options_.bound_tests = options.bound_tests && options.layer != Layer::field;
  }

  const CodeOptions& code_options() const { return code_options_; }

  /// The field's params, and then the program's.
  SDFGL_COLD Params params(Params field) const {
    for (const auto& entry : options_.shading_params) require_new(field, entry.first);
    for (const auto& [name, value] : program_params_) add_uniform(field, name, value);
    return field;
  }

  SDFGL_COLD Shader shader(SceneCode&& code) const {
    code.params = params(std::move(code.params));
    Shader shader;
    Writer vertex{shader.vertex, code_options_.prefix};
    Writer fragment{shader.fragment, code_options_.prefix};
    write(vertex, fragment, code);
    if (code_options_.prefix != "sdf") check_prefix_is_free(shader.fragment, code_options_.prefix);
    if (syntax_.explicit_layout) shader.block = lay_out(code.params);
    shader.params = std::move(code.params);
    shader.samplers = std::move(code.samplers);
    return shader;
  }

  /// Hashes the shader of an empty field, and adds the real field's signature.
  SDFGL_COLD std::uint64_t signature(std::uint64_t field, bool has_samplers) const {
    const SceneCode code{{}, {}, params({}), std::vector<Sampler>(has_samplers ? 1 : 0)};
    Writer hasher;
    write(hasher, hasher, code);
    return hash_mix(hash_mix(field, hasher.hash()), static_cast<std::uint64_t>(options_.layer));
  }

 private:
  bool is_program() const { return options_.layer == Layer::program; }
  bool host_lit() const { return options_.shading == Shading::host; }

  std::string_view version() const {
    if (!early_version_.empty()) return early_version_;
    return resumable_ && syntax_.webgl ? resume_es_version : syntax_.version;
  }

  std::string_view located(std::string_view declaration) const {
    return early_version_.empty() ? declaration : declaration.substr(declaration.find(") ") + 2);
  }

  static void require_new(const Params& params, std::string_view name) {
    require_option(!params.contains(name), "a name in shading_params", "new to the shader", name);
  }

  void add_program_params() {
    program_params_.reserve(16);
    add_camera_params(program_params_, options_);
    add_shading_params(program_params_, options_);
    add_effect_params(program_params_, effects_);
    for (const auto& [name, value] : options_.shading_params) {
      require_new(program_params_, name);
      add_uniform(program_params_, name, value);
    }
  }

  // gl_DepthRange, the driver's own flip of y, gl_ModelViewMatrix and the host's lights.
  int built_in_vectors() const {
    if (!is_program()) return 0;
    return 2 + (has_camera_uniforms(options_) ? 0 : 4) + (resumable_ ? 1 : 0) +
           (host_lit() ? host_light_vectors : 0) + (effects_.fog ? fog_vectors : 0);
  }

  SDFGL_COLD void write(Writer& vertex, Writer& fragment, const SceneCode& code) const {
    if (is_program()) {
      write_vertex(vertex, code.params);
      fragment.put({version(), syntax_.fragment_extensions,
                    resumable_ && !syntax_.webgl ? resume_extension : "",
                    effects_.peeling ? peeling_extension : "", syntax_.precision});
    }
    declare_uniforms(fragment, options_, code.params);
    declare_samplers(fragment, options_, code.samplers);
    fragment.put({"\n"});
    fragment.put_verbatim(code.field);
    if (options_.layer != Layer::field) fragment.put_verbatim(code.trace);
    if (is_program()) write_fragment(fragment);
  }

  SDFGL_COLD void declare_varyings(Writer& out, std::string_view qualifier) const {
    static constexpr std::string_view varyings[] = {
        "vec2 v_ndc;",
        "vec3 v_origin;     // the ray, in model space",
        "vec3 v_direction;",
        "vec4 v_planes;     // the two depth planes along the ray, as x + y t and z + w t",
        "vec3 v_cap;        // the near plane's normal",
        "float v_tolerance; // the hit tolerance where clip w is 1",
        "vec4 v_color;"};
    for (int i = 0; i < (host_lit() ? 7 : 6); ++i) {
      if (syntax_.explicit_layout) out.put({concat({"layout(location = ", i, ") "})});
      out.put({qualifier, " ", varyings[i], "\n"});
    }
  }

  SDFGL_COLD void write_vertex(Writer& out, const Params& params) const {
    out.put({version(), syntax_.precision});
    if (syntax_.explicit_layout) {
      declare_uniforms(out, options_, params);
    } else if (has_camera_uniforms(options_)) {
      out.put({"uniform mat4 u_model_view;\nuniform mat4 u_projection;\n"});
    }
    out.put({located(syntax_.position_declaration)});
    declare_varyings(out, syntax_.vertex_output);
    write_make_ray(out, options_);
    out.put({"\nvoid main() {\n  gl_Position = vec4(", syntax_.position, ", 0.0, 1.0);\n",
             "  v_ndc = ", syntax_.position, ";\n", host_lit() ? "  v_color = gl_Color;\n" : ""});
    write_ray_call(out, options_);
    out.put({"}\n"});
  }

  SDFGL_COLD void write_fragment(Writer& out) const {
    out.put({"\n"});
    declare_varyings(out, syntax_.fragment_input);
    out.put({located(syntax_.color_declaration), cut_text,
             options_.clip_planes.empty() ? "" : clip_text});
    write_shading(out, options_, effects_.fog);
    out.put({effects_.polygon_offset ? polygon_offset_glsl : "",
             effects_.peeling ? peeling_declaration_glsl : ""});

    out.put({resumable_ ? resume_declarations_glsl : "", "\nvoid main() {"});
    write_pixel_ray(out, options_);
    constexpr std::string_view trace = "$_trace(origin, direction, span.x, span.y, tolerance, hit)";
    out.put({resumable_ ? resume_start_glsl : "", "\n  $_hit hit;\n"});
    if (resumable_) {
      out.put({"  bool found = ", trace, ";\n", resume_traced_glsl, "  if (found) {\n"});
      write_hit(out);
      out.put({"  }\n", resume_end_glsl, "  if (!found) "});
      write_miss(out);
    } else {
      out.put({"  if (!", trace, ") "});
      write_miss(out);
      write_hit(out);
    }
    out.put({effects_.peeling ? peeling_glsl : "", "}\n"});
  }

  void write_hit(Writer& out) const {
    out.put({"  if (hit.inside) hit.normal = normalize(cap);\n",
             is_soft(options_) ? "  $_tolerance = tolerance.x + tolerance.y * hit.t;\n" : "", "  ",
             syntax_.color, options_.shading_function.empty() ? " = $_shade" : " = shade",
             "(hit, direction);\n"});
    write_depth(out, options_, "  ", hit_depth);
    if (effects_.polygon_offset) {
      out.put({tolerance_depth_glsl, "  ", syntax_.depth, " = $_host_offset(hit, ", syntax_.depth,
               ", depth_tolerance);\n"});
    }
  }

  void write_miss(Writer& out) const {
    if (options_.shading != Shading::steps) return out.put({"discard;\n"});
    out.put({"{\n    if ($_steps == 0.0) discard;\n    ", syntax_.color, " = $_heat();\n"});
    write_depth(out, options_, "    ", farthest_depth(options_));
    out.put({"    return;\n  }\n"});
  }

  const ShaderOptions& options_;
  const Syntax& syntax_;
  bool resumable_;
  HostEffects effects_;
  std::string_view early_version_;
  Params program_params_;
  CodeOptions code_options_;
};

}  // namespace sdfgl::detail

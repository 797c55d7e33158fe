#pragma once

// A field whose whole tree is written into the shader.

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/shader/field/chain_text.hpp>
#include <sdfgl/shader/field/common.hpp>
#include <sdfgl/shader/field/inline_march.hpp>
#include <sdfgl/tree/reach.hpp>

#include <sdfgl/core/macros_off.inc>

namespace sdfgl::detail {

class InlineField {
 public:
  InlineField(const Record& root, const FieldOptions& options)
      : root_(root),
        options_(options),
        names_(options),
        uniforms_(options.storage, names_.uniform("params")) {
    check_solid(root);
    // A tree that fits only without its bound tests goes without them.
    guarded_ =
        options.bound_tests && root.size <= limits::inline_nodes && (root.leaves > 2 || root.steep);
    if (guarded_ && vectors_needed(0) + 2 * root.leaves + 4 > budget()) {
      const ChainPlan plan{root, true, nullptr};
      std::size_t steep = 0;
      for (const Guard& guard : plan.guards) {
        steep += guard.steep ? 1 : 0;
      }
      guarded_ = vectors_needed((plan.guards.size() + 3) / 4 * 4 + steep) <= budget();
    }
  }

  [[nodiscard]] std::uint64_t signature() {
    if (options_.storage == Storage::baked) {
      const FieldCode text = write();
      return hash_mix(hash_mix(0, text.field), text.trace);
    }
    // An option counts only where it changes the text.
    const bool has_guards = guarded_ && !ChainPlan{root_, true, nullptr}.guards.empty();
    std::uint64_t h = hash_mix(hash_mix(root_.hash, names_.uid), names_.prefix);
    h = hash_mix(h, options_.storage == Storage::packed && node_vectors() > 0 ? 1U : 0U);
    return hash_mix(h, (has_guards ? 1U : 0U) + (options_.soft ? 2U : 0U));
  }

  [[nodiscard]] Params params() {
    uniforms_.params.reserve(options_.storage == Storage::named ? 3 * root_.size + 40 : 40);
    for (const Site& site : sites_of(root_)) {
      uniforms_.add(site, names_.uid, nullptr);
    }
    return add_bounds(plan(), false);
  }

  [[nodiscard]] SDFGL_COLD FieldCode code() {
    constexpr std::string_view way_out =
        "; draw it with gl::Renderer or assemble a PrunedScene, which has no such limit";
    if (vectors_needed(0) > budget()) {
      fail({"the tree needs ", vectors_needed(0), " uniform vectors, over the budget of ", budget(),
            way_out, ", or use Storage::packed, Storage::baked or a larger uniform_budget"});
    }
    if (root_.size > limits::inline_nodes) {
      fail({"the tree has ", root_.size, " nodes, over the limit of ", limits::inline_nodes,
            " for an inline shader", way_out});
    }
    return write();
  }

 private:
  [[nodiscard]] std::size_t budget() const {
    return static_cast<std::size_t>(glm::max(options_.uniform_budget, 0));
  }

  std::size_t node_vectors() {
    if (options_.storage == Storage::named) {
      return root_.vectors;
    }
    if (options_.storage == Storage::packed && packed_vectors_ == 0) {
      Uniforms packed{Storage::packed};
      for (const Site& site : sites_of(root_)) {
        packed.add(site, {}, nullptr);
      }
      packed_vectors_ = packed.vectors;
    }
    return packed_vectors_;
  }

  std::size_t vectors_needed(std::size_t for_guards) {
    const std::size_t fixed = 2U + (root_.steep ? 1U : 0U) + (options_.soft ? 1U : 0U);
    return static_cast<std::size_t>(options_.reserved_vectors) + fixed + node_vectors() +
           (options_.storage == Storage::baked ? 0 : for_guards);
  }

  ChainPlan plan() {
    band_ = {0, options_.soft ? soft_reach(root_) : 0};
    ChainPlan made{root_, guarded_, &band_};
    if (made.guards.empty() && guarded_) {
      return {root_, false, &band_};
    }
    return made;
  }

  /// Adds the uniforms that follow the nodes' own, and returns them all.
  Params add_bounds(const ChainPlan& chains, bool with_text) {
    const float slope = step_slope(root_, band_);
    const std::size_t count = chains.guards.size();
    balls_.resize(with_text ? count + 3 : 0);
    slopes_.resize(balls_.size());
    // Four balls share a matrix, so that named storage needs no type that Coin lacks.
    const std::size_t group = options_.storage == Storage::named ? 4 : 1;
    for (std::size_t first = 0; first < count; first += group) {
      std::array<float, 16> numbers{};
      float* next = numbers.data();
      for (std::size_t i = first; i < first + group && i < count; ++i) {
        each_number(chains.guards[i].ball, [&](float x) { *next++ = x; });
      }
      uniforms_.add(group == 4 ? concat({"u_", names_.prefix, "_balls_", first / 4}) : "",
                    group == 4 ? FieldType::mat4 : FieldType::vec4, numbers.data(),
                    with_text ? &balls_[first] : nullptr);
      for (std::size_t i = group; with_text && group == 4 && i-- > 0;) {
        balls_[first + i] = concat({balls_[first], "[", i, "]"});
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (chains.guards[i].steep) {
        const float own = glm::min(slope, chains.guards[i].slope);
        uniforms_.add(concat({"u_", names_.prefix, "_slope_", i}), FieldType::real, &own,
                      with_text ? &slopes_[i] : nullptr);
      }
    }
    Params all = uniforms_.finish();
    add_box(all, names_, bounds_of(root_, band_.high));
    if (chains.unguarded.steep) {
      all.add(names_.uniform("slope"), glm::min(slope, chains.unguarded.slope));
    }
    if (options_.soft) {
      all.add(names_.uniform("reach"), band_.high);
    }
    return all;
  }

  SDFGL_COLD FieldCode write() {
    const std::vector<Site> sites = sites_of(root_);
    std::vector<NodeInputs> inputs(sites.size());
    for (const Site& site : sites) {
      uniforms_.add(site, names_.uid, &inputs[site.index]);
    }
    const ChainPlan chains = plan();
    if (options_.webgl && chains.call_depth > 240) {
      fail({"the tree nests up to ", chains.call_depth,
            " deep, over the limit of 240 for an inline "
            "WebGL shader; merge nested transforms, or assemble a PrunedScene"});
    }
    FieldCode code;
    code.params = add_bounds(chains, true);
    const ChainWriter chain_writer{chains, names_.prefix};
    chain_writer.write_full_masks(code.field, "float ");
    code.field += '\n';
    for (const Channel channel : {Channel::none, Channel::color, Channel::tag}) {
      FunctionWriter writer{code.field, names_.prefix, names_.uid, channel};
      if (!writer.coats() || root_.coated(channel)) {
        write_functions(writer, chain_writer, chains, sites, inputs);
      }
      write_entry(writer, channel);
    }
    code.field += names_.expand(concat({unit_glsl, inline_normal_glsl, default_normal_glsl}));
    code.trace = names_.expand(marcher(chain_writer, chains));
    return code;
  }

  SDFGL_COLD static void write_functions(FunctionWriter& writer, const ChainWriter& chain_writer,
                                         const ChainPlan& chains, const std::vector<Site>& sites,
                                         std::vector<NodeInputs>& inputs) {
    std::vector<const std::vector<Link>*> chain_at(sites.size());
    for (const std::vector<Link>& links : chains.chains) {
      for (std::size_t i = 1; i < links.size(); ++i) {
        chain_at[links[i].combiner.index] = &links;
      }
    }
    for (const Site& site : sites) {
      const std::vector<Link>* links = chain_at[site.index];
      if (writer.coats() && !writer.coats(site)) {
        continue;
      }
      if (links == nullptr) {
        writer.write(site, inputs[site.index]);
      } else if (links->back().combiner.index == site.index) {
        chain_writer.write_chain(writer, *links, inputs);
      }
    }
  }

  /// `$`, `$_color` or `$_tag`.
  SDFGL_COLD void write_entry(FunctionWriter& writer, Channel channel) const {
    const Site root{&root_};
    std::string& out = writer.out;
    if (channel == Channel::none) {
      append(out, {"float ", names_.prefix, "(vec3 p) {\n"});
      writer.close(writer.name(root) + "(p)");
      return;
    }
    const bool color = channel == Channel::color;
    append(out, {color ? "vec3 " : "float ", names_.prefix, color ? "_color" : "_tag",
                 "(vec3 p) {\n  vec4 coat = vec4(0.0);\n"});
    if (root_.coated(channel)) {
      append(out, {"  ", writer.name(root), "(p, coat);\n"});
    }
    write_shown(out, writer.coat_formulas(), channel);
    out += '\n';
  }

  [[nodiscard]] SDFGL_COLD std::string marcher(const ChainWriter& writer,
                                               const ChainPlan& chains) const {
    const bool tests = !chains.guards.empty();
    std::string out =
        concat({hit_glsl, "\nfloat $_slope = 1.0;\n", options_.soft ? reach_glsl : "",
                tests ? meets_glsl : "", aim_start_glsl, tests ? aim_planes_glsl : "",
                chains.unguarded.steep ? "  $_slope = u_$_slope;\n" : "  $_slope = 1.0;\n"});
    writer.write_tests(out, balls_, slopes_);
    out += "  return $_span(origin, direction);\n}\n\nvoid $_release() {\n";
    writer.write_full_masks(out, "  ");
    // A colour from inside the solid can depend on operands that are nowhere near the surface.
    append(out, {"}\n", trace_start_glsl, inline_march_glsl, trace_hit_glsl,
                 "  hit.normal = $_normal_within(hit.point, tap);\n",
                 root_.exposed ? "  $_release();\n" : "  if (hit.inside) $_release();\n",
                 inline_finish_glsl});
    return out;
  }

  const Record& root_;
  const FieldOptions& options_;
  FieldNames names_;
  Uniforms uniforms_;
  bool guarded_ = false;
  std::size_t packed_vectors_ = 0;
  Interval band_;
  std::vector<std::string> balls_, slopes_;
};

inline FieldCode inline_code(const Sdf& tree, const FieldOptions& options) {
  return InlineField{tree.record(), options}.code();
}

inline Params inline_params(const Sdf& tree, const FieldOptions& options) {
  return InlineField{tree.record(), options}.params();
}

inline std::uint64_t inline_signature(const Sdf& tree, const FieldOptions& options) {
  return InlineField{tree.record(), options}.signature();
}

/// The uniform of a parameter of the first node called `name`.
SDFGL_COLD inline std::string inline_uniform_name(const Sdf& tree, std::string_view name,
                                                  std::string_view parameter,
                                                  const FieldOptions& options) {
  if (options.storage != Storage::named) {
    fail(
        {"node \"", name, "\": ", parameter, " has a uniform of its own only with Storage::named"});
  }
  for (const Site& site : sites_of(tree.record())) {
    if (name.empty() || site.node->name != name) {
      continue;
    }
    std::string known;
    for (const FieldInfo& info : site.node->kind->parameters) {
      if (info.name == parameter) {
        std::string uniform = "u";
        site.append_name(uniform, to_uid(options.node_id));
        return concat({uniform, "_", parameter});
      }
      append(known, {known.empty() ? "" : ", ", info.name});
    }
    fail({describe(*site.node), " has no uniform for \"", parameter, "\"; its uniforms are for ",
          known.empty() ? "nothing" : known});
  }
  fail_unknown_name(name);
}

}  // namespace sdfgl::detail

#include <sdfgl/core/macros_on.inc>

#pragma once

// A field whose whole tree is written into the shader.

#include <sdfgl/detail/analysis/sizes.hpp>
#include <sdfgl/detail/shader/inline/bound_tests.hpp>
#include <sdfgl/detail/shader/inline/functions.hpp>
#include <sdfgl/detail/shader/inline/line_functions.hpp>
#include <sdfgl/detail/shader/inline/march.hpp>
#include <sdfgl/detail/shader/search.hpp>
#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class InlineCode {
 public:
  InlineCode(const Record& root, const CodeOptions& options)
      : root_(root),
        options_(options),
        names_(options),
        uniforms_(options.storage, names_.uniform("params")) {
    check_solid(root);
    tested_ = options.bound_tests && root.size <= limits::inline_nodes;
  }

  [[nodiscard]] std::uint64_t signature() {
    // An option counts only where it changes the text.
    const bool has_tests = tested_ && keeps_tests({root_, true, nullptr});
    const Storage storage = has_tests || root_.vectors > 0 ? options_.storage : Storage::named;
    if (storage == Storage::baked && root_.size > limits::inline_nodes) {
      return root_.content;  // `code` refuses this tree, so it has no text
    }
    if (storage == Storage::baked) {
      const SceneCode text = write();
      return hash_mix(hash_mix(0, text.field), text.trace);
    }
    const std::uint64_t h = hash_mix(hash_mix(root_.hash, names_.uid), names_.prefix);
    return hash_mix(h, (has_tests ? 1U : 0U) + (options_.soft ? 2U : 0U) +
                           (storage == Storage::packed ? 4U : 0U));
  }

  [[nodiscard]] Params params() {
    uniforms_.params.reserve(options_.storage == Storage::named ? 3 * root_.size + 40 : 40);
    for (const Occurrence& occurrence : occurrences_of(root_)) {
      uniforms_.add(occurrence, names_.uniform_uid, nullptr);
    }
    const ChainPlan chains = plan();
    const BoundTests stored{chains, slope_, names_, uniforms_, false};
    return finish_params(chains);
  }

  /// Why the tree cannot be written into a shader, or nothing.
  [[nodiscard]] SDFGL_COLD std::string refusal() {
    constexpr std::string_view way_out =
        "; draw it with gl::Renderer or assemble a PrunedScene, which has no such limit";
    if (root_.size > limits::inline_nodes) {
      return concat({"the tree has ", root_.size, " nodes, over the limit of ",
                     limits::inline_nodes, " for an inline shader", way_out});
    }
    // Named storage needs the most, and its count takes no walk.
    if (other_vectors() + root_.vectors > budget() && vectors_needed(0) > budget()) {
      const bool scene_helps = other_vectors() + pruned_vectors < budget();
      const bool baking_helps = other_vectors() <= budget();
      const bool packing_helps = other_vectors() + packed_vectors() <= budget();
      return concat({"the tree needs ", vectors_needed(0), " uniform vectors, over the budget of ",
                     budget(), "; set uniform_budget to at least that",
                     packing_helps  ? ", or use Storage::packed or Storage::baked"
                     : baking_helps ? ", or use Storage::baked"
                                    : "",
                     options_.reserved_vectors > 0
                         ? concat({". The camera, lights and clip planes take ",
                                   options_.reserved_vectors, " of them"})
                         : "",
                     scene_helps ? way_out : ""});
    }
    constexpr std::size_t deepest = 240;
    const bool may_nest = options_.webgl && root_.size > deepest;
    if (const std::size_t depth = may_nest ? ChainPlan{root_, tested_, nullptr}.call_depth : 0;
        depth > deepest) {
      return concat(
          {"the tree nests up to ", depth, " deep, over the limit of ", deepest,
           " for an inline WebGL shader; merge nested transforms, or assemble a PrunedScene"});
    }
    return {};
  }

  [[nodiscard]] SDFGL_COLD SceneCode code() {
    if (const std::string why = refusal(); !why.empty()) {
      fail({why});
    }
    return write();
  }

  /// The chains, with the bound tests that the code has.
  ChainPlan plan() {
    band_ = {0, options_.soft ? soft_reach(root_) : 0};
    slope_ = step_slope(root_, band_);
    ChainPlan made{root_, tested_, &band_};
    return tested_ && !keeps_tests(made) ? ChainPlan{root_, false, &band_} : std::move(made);
  }

 private:
  static constexpr std::size_t pruned_vectors = 8;  ///< that a pruned scene needs and this does not

  [[nodiscard]] std::size_t budget() const {
    return static_cast<std::size_t>(glm::max(options_.uniform_budget, 0));
  }

  std::size_t node_vectors() {
    return options_.storage == Storage::named    ? root_.vectors
           : options_.storage == Storage::packed ? packed_vectors()
                                                 : 0;
  }

  std::size_t packed_vectors() {
    if (packed_vectors_ == 0) {
      Uniforms packed{Storage::packed};
      for (const Occurrence& occurrence : occurrences_of(root_)) {
        packed.add(occurrence, {}, nullptr);
      }
      packed_vectors_ = packed.vectors;
    }
    return packed_vectors_;
  }

  [[nodiscard]] std::size_t other_vectors() const {
    const std::size_t fixed = 3U + (root_.steep ? 1U : 0U) + (options_.soft ? 1U : 0U);
    return static_cast<std::size_t>(options_.reserved_vectors) + fixed;
  }

  std::size_t vectors_needed(std::size_t for_tests) {
    return other_vectors() + node_vectors() + (options_.storage == Storage::baked ? 0 : for_tests);
  }

  /// A tree that fits only without its bound tests goes without them.
  bool keeps_tests(const ChainPlan& chains) {
    const std::size_t for_tests = BoundTests::vectors(chains);
    // No storage needs more than the named one, whose count takes no walk.
    return chains.has_tests() && (other_vectors() + root_.vectors + for_tests <= budget() ||
                                  vectors_needed(for_tests) <= budget());
  }

  Params finish_params(const ChainPlan& chains) {
    Params all = uniforms_.finish();
    add_box(all, names_, bounds_of(root_, band_.high));
    add_rounding(all, names_, rounding_errors(root_));
    if (chains.unguarded.steep) {
      all.add(names_.uniform("slope"), glm::min(slope_, chains.unguarded.slope));
    }
    if (options_.soft) {
      all.add(names_.uniform("reach"), band_.high);
    }
    return all;
  }

  SDFGL_COLD SceneCode write() {
    const std::vector<Occurrence> occurrences = occurrences_of(root_);
    std::vector<NodeInputs> inputs(occurrences.size());
    for (const Occurrence& occurrence : occurrences) {
      uniforms_.add(occurrence, names_.uniform_uid, &inputs[occurrence.index]);
    }
    const ChainPlan chains = plan();
    SceneCode code;
    const BoundTests tests{chains, slope_, names_, uniforms_, true};
    code.params = finish_params(chains);
    const ChainWriter chain_writer{chains, names_.prefix};
    const auto chain_at = chains_by_occurrence(chains, occurrences.size());
    const auto fill = [&](std::string_view text) {
      return names_.fill(text, {{"box", names_.box()}});
    };
    chain_writer.write_masks(code.field, "float ", true);
    code.field += '\n';
    for (const Channel channel : {Channel::none, Channel::color, Channel::tag}) {
      FunctionWriter writer{code.field, names_.prefix, names_.uid, channel};
      if (!writer.coats() || root_.coated(channel)) {
        write_functions(writer, chain_writer, chain_at, occurrences, inputs);
      }
      write_entry(writer, root_, names_.prefix, channel);
    }
    append(code.field, {fill(unit_glsl), fill(inline_normal_glsl), fill(default_normal_glsl)});

    const FunctionWriter plain{code.field, names_.prefix, names_.uid};
    const LineCalls lines{names_, plain, occurrences};
    const LineWriter::Result lines_text =
        LineWriter{names_, plain, lines, inputs}.write(occurrences, chain_writer, chain_at);
    const std::string march = names_.fill(
        inline_march_glsl, {{"line", lines.call({&root_}, "from", "along", "-1.0", "ray.gap")},
                            {"most_steps", float_literal(most_steps)},
                            {"turns", when(lines_text.has_matrices)},
                            {"carves", root_.carves ? "true" : "false"},
                            {"exposed", root_.exposed ? "true" : "hit.inside"}});
    const bool rolled = options_.whole_program && !options_.webgl && root_.leaves >= 16;
    code.trace = concat({rolled ? no_unrolling_glsl : "", fill(hit_glsl),
                         options_.soft ? fill(reach_glsl) : "", fill("\nfloat $_slope = 1.0;\n"),
                         tests.glsl(chain_writer, names_), lines_text.text,
                         search_code(names_, lines_text.loose, root_.steep),
                         names_.fill(trace_glsl, {{"march", march}})});
    return code;
  }

  const Record& root_;
  const CodeOptions& options_;
  ShaderNames names_;
  Uniforms uniforms_;
  bool tested_ = false;
  std::size_t packed_vectors_ = 0;
  Interval band_;
  float slope_ = 1;
};

inline SceneCode inline_code(const Sdf& tree, const CodeOptions& options) {
  return InlineCode{tree.record(), options}.code();
}

inline Params inline_params(const Sdf& tree, const CodeOptions& options) {
  return InlineCode{tree.record(), options}.params();
}

inline std::uint64_t inline_signature(const Sdf& tree, const CodeOptions& options) {
  return InlineCode{tree.record(), options}.signature();
}

/// The uniform of a parameter of the first node called `name` that has it.
SDFGL_COLD inline std::string inline_uniform_name(const Sdf& tree, std::string_view name,
                                                  std::string_view parameter,
                                                  const CodeOptions& options) {
  if (options.storage != Storage::named) {
    fail(
        {"node \"", name, "\": ", parameter, " has a uniform of its own only with Storage::named"});
  }
  std::string fault;
  for (const Occurrence& occurrence : occurrences_of(tree.record())) {
    if (name.empty() || occurrence.node->name != name) {
      continue;
    }
    std::string known;
    for (const FieldInfo& info : occurrence.node->kind->parameters) {
      if (info.name == parameter) {
        std::string uniform = "u";
        occurrence.append_name(uniform, ShaderNames{options}.uniform_uid);
        return concat({uniform, "_", parameter});
      }
      append(known, {known.empty() ? "" : ", ", info.name});
    }
    fault = concat({describe(*occurrence.node), " has no uniform for \"", parameter,
                    "\"; its uniforms are for ", known.empty() ? "nothing" : known});
  }
  fault.empty() ? fail_unknown_name(name) : fail({fault});
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// The functions that give an inline field's lines along a ray; see shader/lines.hpp.

#include <sdfgl/detail/shader/inline/modifier_lines.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Writes `vec2 name_line(vec3 p, vec3 ray, float side, float gap)` for each occurrence that needs
/// one.
class LineWriter {
 public:
  LineWriter(const ShaderNames& names, const FunctionWriter& plain, const LineCalls& calls,
             std::vector<NodeInputs>& inputs)
      : names_(names), plain_(plain), calls_(calls), inputs_(inputs) {}

  struct Result {
    std::string text;
    bool has_matrices = false;
    bool loose = false;  ///< some line comes from a Lipschitz bound
  };

  /// Children come first in `occurrences`.
  SDFGL_COLD Result write(std::span<const Occurrence> occurrences, const ChainWriter& chains,
                          std::span<const std::vector<Link>* const> chain_at) {
    ModifierLines modifiers{names_, calls_, inputs_, book_, out_};
    bool loose = false;
    for (const Occurrence& at : occurrences) {
      const std::vector<Link>* links = chain_at[at.index];
      const Kind& kind = *at.node->kind;
      loose = loose || (kind.role == Role::combiner
                            ? !calls_.passes_lines(at)
                            : !kind.linear && !(kind.convex && !kind.has(Stage::accumulate)));
      if (!calls_.has_function(at) ||
          (links != nullptr && links->back().combiner.index != at.index)) {
        continue;
      }
      append(out_,
             {"\nvec2 ", plain_.name(at), "_line(vec3 p, vec3 ray, float side, float gap) {\n"});
      if (links != nullptr) {
        chain(chains, *links);
      } else if (at.node->kind->role == Role::combiner) {
        combiner(at);
      } else if (at.node->kind->role == Role::modifier) {
        modifiers.write(at);
      } else {
        array(at);
      }
    }
    return {concat({names_.fill(lines_glsl), has_arrays_ ? names_.fill(outline_glsl) : "",
                    names_.fill(line_state_glsl), operators_text_, out_}),
            modifiers.has_matrices(), loose};
  }

 private:
  /// `a` and `b` are lines. Each operator has one function, which takes the node's parameters.
  SDFGL_COLD std::string combine(const Occurrence& at, std::string_view a, std::string_view b,
                                 std::string_view side, std::string_view gap) {
    const Operator which{at.node->kind, at.node->blend.type};
    const auto number = static_cast<std::size_t>(
        std::find(operators_.begin(), operators_.end(), which) - operators_.begin());
    const std::string name = concat({names_.prefix, "_op", number, "_", which.kind->prefix});
    if (number == operators_.size()) {
      operators_.push_back(which);
      std::vector<std::string> own(first_parameter);
      std::string parameters;
      std::string arguments;
      for (const FieldInfo& parameter : which.kind->parameters) {
        own.push_back(concat({"k", own.size() - first_parameter}));
        append(parameters, {", ", type_name(number_count(parameter.type)), " ", own.back()});
        append(arguments, {", ", own.back()});
      }
      append(operators_text_, {"\nfloat ", name, "(float a, float b", parameters, ") {\n"});
      const std::string result =
          book_.write(operators_text_, *which.kind, Stage::combine, own, {"a", "b"});
      append(operators_text_,
             {"  return ", result, ";\n}\n",
              operator_function(names_, which, name + "_line", name, parameters, arguments)});
    }
    // A join is concave.
    const bool flips = which.type == Blend::Type::join;
    std::string text =
        concat({name, "_line(", a, ", ", b, ", ", names_.prefix, "_probe(", names_.prefix,
                "_offsets, ", flips ? opposite(side) : side, "), ", gap});
    const std::vector<std::string>& inputs = inputs_[at.index].inputs;
    for (std::size_t i = first_parameter; i < inputs.size(); ++i) {
      append(text, {", ", inputs[i]});
    }
    return text += ')';
  }

  static std::string_view opposite(std::string_view side) {
    return side == "side" ? "-side" : "side";
  }

  /// The side and the gap of operand `index`, given the combiner's.
  struct Context {
    std::string_view side = "side";
    std::string_view gap = "gap";

    [[nodiscard]] Context below(const Record& node, std::size_t index) const {
      return node.blend.type == Blend::Type::cut && index == 1 ? Context{opposite(side), "0.0"}
                                                               : *this;
    }
  };

  SDFGL_COLD void chain(const ChainWriter& chains, const std::vector<Link>& links) {
    std::vector<Context> contexts(links.size());
    for (std::size_t i = links.size() - 1; i > 0; --i) {
      contexts[i - 1] = contexts[i].below(*links[i].combiner.node, links[i].combiner.node->heavy());
    }
    append(out_, {"  vec2 d = vec2(", float_literal(far_away), ", 0.0);\n"});
    chains.write_links(out_, links, [&](std::size_t i, std::string_view indent) {
      const Record* node = links[i].combiner.node;
      const Context own =
          node != nullptr ? contexts[i].below(*node, 1 - node->heavy()) : contexts[i];
      const std::string e = calls_.call(links[i].operand, "p", "ray", own.side, own.gap);
      append(out_, {indent, "d = ",
                    node == nullptr
                        ? e
                        : combine(links[i].combiner, node->heavy() == 0 ? "d" : std::string_view{e},
                                  node->heavy() == 0 ? std::string_view{e} : "d", contexts[i].side,
                                  contexts[i].gap),
                    ";\n"});
    });
    out_ += "  return d;\n}\n";
  }

  SDFGL_COLD void combiner(const Occurrence& at) {
    for (std::size_t i = 0; i < 2; ++i) {
      const Context own = Context{}.below(*at.node, i);
      append(out_, {i == 0 ? "  vec2 a = " : "  vec2 b = ",
                    calls_.call(at.child(i), "p", "ray", own.side, own.gap), ";\n"});
    }
    append(out_, {"  vec2 d = ", combine(at, "a", "b", "side", "gap"), ";\n"});
    calls_.close(out_, at);
  }

  SDFGL_COLD void array(const Occurrence& at) {
    has_arrays_ = true;
    NodeInputs& in = inputs_[at.index];
    const std::string f = plain_.name(at);
    append(out_, {"  if (!", names_.prefix, "_bounding) return ", names_.prefix, "_convex(", f,
                  "(p), ", f, "(p + ray), side);\n  vec4 probes = ", names_.prefix, "_offsets;\n"});
    write_outline(out_, book_, names_, *at.node->kind, in.inputs, in.items,
                  concat({at.node->item_count() / in.items.size()}),
                  calls_.steepest(*at.node, "ray"));
  }

  const ShaderNames& names_;
  const FunctionWriter& plain_;
  const LineCalls& calls_;
  std::vector<NodeInputs>& inputs_;
  FormulaBook book_;
  std::vector<Operator> operators_;
  std::string operators_text_;
  std::string out_;
  bool has_arrays_ = false;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

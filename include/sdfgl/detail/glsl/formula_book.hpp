#pragma once

#include <sdfgl/detail/glsl/formula.hpp>
#include <sdfgl/detail/trace/sym.hpp>
#include <sdfgl/kind/kind.hpp>

namespace sdfgl::detail {

/// Prints each formula of a shader once, however many nodes use it.
class FormulaBook {
 public:
  /// Appends a stage's statements to `out` and returns its result. `own` are the stage's inputs,
  /// which go in front of the parameters in `inputs`.
  SDFGL_COLD std::string write(std::string& out, const Kind& kind, Stage stage,
                               std::vector<std::string>& inputs,
                               std::initializer_list<std::string_view> own,
                               std::string_view indent = "  ") {
    // Stages share functions, so each has its own letter for locals.
    constexpr std::string_view letters = "vvhwnvcvt";
    std::size_t i = 0;
    for (const std::string_view input : own) {
      inputs[i++] = input;
    }
    const Graph* graph = &kind.graph(stage);
    i = 0;
    while (i < graphs_.size() && graphs_[i] != graph) {
      ++i;
    }
    if (i == graphs_.size()) {
      graphs_.push_back(graph);
      formulas_.push_back(FormulaPrinter::print(*graph));
    }
    return formulas_[i].write(out, inputs, letters.substr(static_cast<std::size_t>(stage), 1),
                              indent);
  }

  /// The same for a primitive over an array: a loop of `rounds` for each expression in `items`.
  /// `also` is more statements for each `item`.
  SDFGL_COLD std::string write_array(std::string& out, const Kind& kind,
                                     std::vector<std::string>& inputs,
                                     std::span<const std::string> items, std::string_view rounds,
                                     std::string_view also = {}) {
    append(out, {"  vec2 state = vec2(", float_literal(kind.start.x), ", ",
                 float_literal(kind.start.y), ");\n"});
    for (const std::string& item : items) {
      append(out, {"  for (int i = 0; i < ", rounds, "; ++i) {\n    vec4 item = ", item, ";\n"});
      const std::string next =
          write(out, kind, Stage::accumulate, inputs, {"p", "state", "item"}, "    ");
      append(out, {"    state = ", next, ";\n", also, "  }\n"});
    }
    return write(out, kind, Stage::conclude, inputs, {"state"});
  }

  /// The body of a primitive that brings its own GLSL, which sees `p` and its parameters by name.
  SDFGL_COLD static void write_own(std::string& out, const Kind& kind,
                                   const std::vector<std::string>& inputs) {
    for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
      const FieldInfo& parameter = kind.parameters[i];
      const std::string& input = inputs[first_parameter + i];
      if (parameter.type == FieldType::integer || parameter.type == FieldType::ivec3) {
        const char* type = parameter.type == FieldType::integer ? "int" : "ivec3";
        append(out, {"  ", type, " ", parameter.name, " = ", type, "(", input, ");\n"});
      } else {
        append(out, {"  ", type_name(number_count(parameter.type)), " ", parameter.name, " = ",
                     input, ";\n"});
      }
    }
    append(out, {"  ", kind.glsl, "\n"});
  }

  /// Call at file scope, before `write_own`. The guard is named after the text, so that kinds may
  /// share their helpers and fragments may be concatenated.
  SDFGL_COLD void write_helpers(std::string& out, const Kind& kind) {
    if (kind.glsl_helpers.empty()) {
      return;
    }
    const std::string guard =
        concat({"SDFGL_HELPERS_", hash_mix(0, kind.glsl_helpers) >> 16U, "\n"});
    if (helper_guards_.find(guard) == std::string::npos) {
      helper_guards_ += guard;
      append(out, {"#ifndef ", guard, "#define ", guard, kind.glsl_helpers, "\n#endif\n\n"});
    }
  }

 private:
  std::string helper_guards_;
  std::vector<const Graph*> graphs_;
  std::vector<Formula> formulas_;
};

/// The rules of kind/coat.hpp as GLSL.
struct CoatFormulas {
  Formula mix;    ///< inputs: a's coat, b's coat, b's share
  Formula cut;    ///< the same, when b cuts a
  Formula over;   ///< inputs: the child's coat, the modifier's
  Formula shown;  ///< input: the root's coat

  SDFGL_COLD explicit CoatFormulas(Channel channel) {
    for (Formula* formula : {&mix, &cut, &over, &shown}) {
      Graph graph;
      const Tracing tracing{graph};
      const Vec4<Sym> a = Sym::split<4>(Sym::input(0, 4));
      const Vec4<Sym> b = Sym::split<4>(Sym::input(1, 4));
      if (formula == &shown) {
        graph.result = Sym::join(detail::shown(channel, a)).id;
      } else if (formula == &over) {
        graph.result = Sym::join(coat_over(a, b)).id;
      } else {
        graph.result = Sym::join(mix_coats(channel, formula == &cut, a, b, Sym::input(2))).id;
      }
      *formula = FormulaPrinter::print(graph);
    }
  }

  /// Appends statements that set `target` to `formula` of `inputs`.
  SDFGL_COLD static void assign(std::string& out, std::string_view target, const Formula& formula,
                                std::initializer_list<std::string> inputs,
                                std::string_view indent = "  ") {
    const std::string result = formula.write(out, {inputs.begin(), inputs.size()}, "k", indent);
    append(out, {indent, target, " = ", result, ";\n"});
  }
};

}  // namespace sdfgl::detail

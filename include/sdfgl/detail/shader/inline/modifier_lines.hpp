#pragma once

// How a modifier carries a ray into its child, and its child's line back out.

#include <sdfgl/detail/shader/inline/line_calls.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class ModifierLines {
 public:
  ModifierLines(const ShaderNames& names, const LineCalls& calls, std::vector<NodeInputs>& inputs,
                FormulaBook& book, std::string& out)
      : names_(names), calls_(calls), inputs_(inputs), book_(book), out_(out) {}

  /// Writes the body of a modifier's line function.
  SDFGL_COLD void write(const Occurrence& at) {
    const Kind& kind = *at.node->kind;
    const std::string_view gap = at.node->carves ? "gap" : "0.0";
    const std::string scale = kind.linear && kind.has(Stage::finish) ? scale_of(at) : "";
    if (!scale.empty() && at.node->carves) {
      append(out_, {"  gap /= ", scale, ";\n"});
    }
    if (!kind.has(Stage::warp)) {
      append(out_, {"  vec2 d = ", calls_.call(at.child(0), "p", "ray", "side", gap), ";\n"});
    } else if (const std::string_view matrix = matrix_of(at); !matrix.empty()) {
      has_matrices_ = true;
      append(out_, {"  vec3 inner = (", matrix, " * vec4(p, 1.0)).xyz;\n  vec3 along = (", matrix,
                    " * vec4(ray, 0.0)).xyz;\n  vec2 d = ",
                    calls_.call(at.child(0), "inner", "along", "side", gap), ";\n"});
    } else {
      warp(at, gap);
    }
    if (!scale.empty()) {
      stage(at, Stage::finish, "d.x", {"p", "d.x"});
      append(out_, {"  d.y *= ", scale, ";\n"});
    } else if (kind.has(Stage::finish)) {
      finish(at);
    }
    calls_.close(out_, at);
  }

  /// Whether any modifier so far was a plain matrix.
  [[nodiscard]] bool has_matrices() const { return has_matrices_; }

 private:
  /// Sets `target`, which is declared, to one of the node's formulas.
  SDFGL_COLD void stage(const Occurrence& at, Stage which, std::string_view target,
                        std::initializer_list<std::string_view> own,
                        const std::string& indent = "  ") {
    std::string statements;
    const std::string result = book_.write(statements, *at.node->kind, which,
                                           inputs_[at.index].inputs, own, indent + "  ");
    if (statements.empty()) {
      append(out_, {indent, target, " = ", result, ";\n"});
    } else {
      append(out_, {indent, "{\n", statements, indent, "  ", target, " = ", result, ";\n", indent,
                    "}\n"});
    }
  }

  /// The matrix of a warp that is nothing else, or nothing.
  [[nodiscard]] std::string_view matrix_of(const Occurrence& at) const {
    const Graph& graph = at.node->kind->graph(Stage::warp);
    const Term& term = graph[graph.result];
    const bool simple = term.op == Op::transform && graph[term.operands[1]].op == Op::input;
    return simple ? std::string_view{inputs_[at.index].inputs[graph[term.operands[0]].detail]} : "";
  }

  /// What a placement multiplies its child's value by. Differences would lose that to a large
  /// shift, so it comes from the formula itself where that is one operation.
  SDFGL_COLD std::string scale_of(const Occurrence& at) {
    const Graph& graph = at.node->kind->graph(Stage::finish);
    const Term& term = graph[graph.result];
    const auto input = [&](std::size_t i) {
      return term.operands[i] >= 0 && graph[term.operands[i]].op == Op::input
                 ? graph[term.operands[i]].detail
                 : 0;
    };
    if (input(0) == 1 && input(1) >= first_parameter && term.op <= Op::multiply) {
      return term.op == Op::multiply ? inputs_[at.index].inputs[input(1)] : "1.0";
    }
    out_ += "  vec2 ends;\n";
    stage(at, Stage::finish, "ends.x", {"p", "0.0"});
    stage(at, Stage::finish, "ends.y", {"p", "1.0"});
    return "(ends.y - ends.x)";
  }

  SDFGL_COLD void warp(const Occurrence& at, std::string_view gap) {
    const Kind& kind = *at.node->kind;
    const bool loops = kind.has(Stage::samples);
    append(out_, {"  vec4 probes = ", names_.prefix, "_offsets;\n  vec3 along = ray;\n",
                  "  vec3 back = p + probes.x * along;\n  vec3 front = p + probes.y * along;\n  "
                  "vec2 d = vec2(3.0e38, 0.0);\n"});
    if (loops) {
      out_ += "  vec2 counts;\n";
      stage(at, Stage::samples, "counts.x", {"p"});
      stage(at, Stage::samples, "counts.y", {"front"});
      // WebGL 1 demands a constant bound on the loop.
      append(out_, {"  float count = ", names_.prefix,
                    "_bounding ? counts.x : max(counts.x, counts.y);\n  for (int i = 0; i < ",
                    limits::samples, "; ++i)"});
    }
    out_ += "  {\n    vec3 inner, behind, ahead;\n    float drift;\n";
    stage(at, Stage::warp, "inner", {"p", "float(i)"}, "    ");
    stage(at, Stage::warp, "behind", {"back", "float(i)"}, "    ");
    stage(at, Stage::warp, "ahead", {"front", "float(i)"}, "    ");
    out_ += names_.fill(sample_glsl,
                        {{"path", names_.fill(steady_warp_glsl, {{"behind", "behind"},
                                                                 {"ahead", "ahead"},
                                                                 {"factor", drift_factor(kind)}})},
                         {"child", calls_.call(at.child(0), "inner", "ray", "side", gap)},
                         {"bent", when(!kind.linear)},
                         {"loop", when(loops)},
                         {"slope", at.node->steep ? names_.prefix + "_slope" : "1.0"}});
  }

  static constexpr std::string_view sample_glsl = R"(    ${path}
${loop?}    if (counts.x != counts.y) drift = 1.0e12;
    vec2 e = ${child};
${bent?}    if ($_bounding) e.y = $_loosened(e.y, side, drift * ${slope}, length(along) * ${slope});
${loop?}    vec2 probe = $_probe(probes, -side);
${loop?}    e = $_secant(min(d.x, e.x), min(d.x + probe.x * d.y, e.x + probe.x * e.y), probe);
    d = e;
${loop?}    if (!(float(i + 1) < count)) break;
  }
  ray = along;
)";

  SDFGL_COLD void finish(const Occurrence& at) {
    const Kind& kind = *at.node->kind;
    const bool caps = kind.steady && !kind.convex;
    append(out_, {"  vec2 step_by = ", names_.prefix, "_probe(", names_.prefix, "_offsets, ",
                  caps ? "1.0" : "side",
                  ");\n  vec3 q = p + step_by.x * ray;\n  vec3 from = d.x + step_by.x * vec3(0.0, "
                  "d.y, 0.0);\n  vec3 to;\n"});
    stage(at, Stage::finish, "to.x", {"p", "from.x"});
    stage(at, Stage::finish, "to.y", {"q", "from.y"});
    if (LineCalls::is_wall(kind) && calls_.passes_lines(at)) {
      append(out_, {"  from.z += step_by.x * ",
                    calls_.call(at.child(0), "p", "ray", "-side", "0.0"), ".y;\n"});
      stage(at, Stage::finish, "to.z", {"q", "from.z"});
      // Behind, a lower rate is a higher value too.
      out_ += "  to.y = max(to.y, to.z);\n";
    }
    append(out_, {"  d = ", names_.prefix, "_secant(to.x, to.y, step_by);\n"});
    if (caps) {
      append(out_, {"  if (", names_.prefix, "_bounding && to.xy != from.xy) d.y = side * ",
                    calls_.steepest(*at.node, "ray"), ";\n"});
    }
  }

  const ShaderNames& names_;
  const LineCalls& calls_;
  std::vector<NodeInputs>& inputs_;
  FormulaBook& book_;
  std::string& out_;
  bool has_matrices_ = false;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// The functions that give an inline field's lines along a ray; see shader/lines.hpp.

#include <sdfgl/detail/shader/inline/chain_text.hpp>
#include <sdfgl/detail/shader/lines.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// Writes `vec2 name_line(vec3 p, vec3 ray, float side, float gap)` for each occurrence that needs
/// one. A leaf, or a subtree that only its Lipschitz bound covers, is called through its plain
/// function.
class LineWriter {
 public:
  LineWriter(const ShaderNames& names, const FunctionWriter& plain,
             std::span<const Occurrence> occurrences, std::vector<NodeInputs>& inputs)
      : names_(names),
        plain_(plain),
        inputs_(inputs),
        walls_(occurrences.size()),
        needed_(occurrences.size()) {
    for (const Occurrence& at : occurrences) {
      for (std::size_t i = 0; i < at.node->kind->arity(); ++i) {
        walls_[at.index] = glm::max(walls_[at.index], walls_[at.child(i).index]);
      }
      walls_[at.index] += is_wall(*at.node->kind) ? 1 : 0;
    }
    needed_[0] = 1;
    for (std::size_t i = occurrences.size(); i-- > 0;) {
      const Occurrence& at = occurrences[i];
      for (std::size_t k = 0; needed_[at.index] != 0 && !is_plain(at) && k < at.node->kind->arity();
           ++k) {
        needed_[at.child(k).index] = 1;
      }
    }
  }

  struct Result {
    std::string text;
    bool has_matrices = false;
    bool loose = false;  ///< some line comes from a Lipschitz bound
  };

  /// Children come first in `occurrences`.
  SDFGL_COLD Result write(std::span<const Occurrence> occurrences, const ChainWriter& chains,
                          std::span<const std::vector<Link>* const> chain_at) {
    bool loose = false;
    for (const Occurrence& at : occurrences) {
      const std::vector<Link>* links = chain_at[at.index];
      const Kind& kind = *at.node->kind;
      loose = loose || (kind.role == Role::combiner
                            ? !passes_lines(at)
                            : !kind.linear && !(kind.convex && !kind.has(Stage::accumulate)));
      if (needed_[at.index] == 0 || is_plain(at) || is_passed(at) ||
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
        modifier(at);
      } else {
        array(at);
      }
    }
    return {concat({names_.fill(lines_glsl), has_arrays_ ? names_.fill(outline_glsl) : "",
                    names_.fill(state_glsl), operators_text_, out_}),
            has_matrices_, loose};
  }

  /// The expression of an occurrence's line at the point `p`.
  [[nodiscard]] SDFGL_COLD std::string call(Occurrence at, std::string_view p, std::string_view ray,
                                            std::string_view side, std::string_view gap) const {
    while (is_passed(at)) {
      at = at.child(0);
    }
    const std::string f = plain_.name(at);
    if (!is_plain(at)) {
      return concat({f, "_line(", p, ", ", ray, ", ", side, ", ", gap, ")"});
    }
    if (at.node->kind->role == Role::primitive && at.node->kind->convex) {
      return concat({names_.prefix, "_convex(", f, "(", p, "), ", f, "(", names_.prefix, "_probed(",
                     p, ", ", ray, ", ", side, ")), ", side, ")"});
    }
    return concat({names_.prefix, "_sloped(", f, "(", p, "), ", names_.prefix, "_bounding ? 0.0 : ",
                   f, "(", p, " + ", ray, "), ", side, " * ", steepest(*at.node, ray), ")"});
  }

 private:
  static constexpr std::string_view state_glsl = R"(
vec4 $_offsets;
bool $_bounding;

vec3 $_probed(vec3 p, vec3 ray, float side) {
  return p + $_probe($_offsets, side).x * ray;
}

vec2 $_convex(float now, float probed, float side) {
  return $_secant(now, probed, $_probe($_offsets, side));
}

vec2 $_sloped(float now, float tapped, float rate) {
  return vec2(now, $_bounding ? rate : tapped - now);
}
)";

  /// A convex `adjust` may fall as its child rises, and so needs the child's lines on both sides.
  static bool is_wall(const Kind& kind) {
    return kind.role == Role::modifier && kind.convex && !kind.opens_scope() && !kind.linear;
  }

  /// Whether the node makes its line from its children's.
  [[nodiscard]] bool passes_lines(const Occurrence& at) const {
    const Kind& kind = *at.node->kind;
    if (kind.role == Role::combiner) {
      return Operator{&kind, at.node->blend.type}.by_secants();
    }
    // Each wall doubles the work within it.
    const bool finishes = !kind.has(Stage::finish) || kind.steady ||
                          (kind.convex && (kind.reads_point || walls_[at.index] <= 2));
    return kind.linear || (finishes && (kind.steady || !kind.has(Stage::warp)));
  }

  /// A cut under any node needs the gap.
  [[nodiscard]] bool is_plain(const Occurrence& at) const {
    const Kind& kind = *at.node->kind;
    return kind.role == Role::primitive ? !(kind.convex && kind.has(Stage::accumulate))
                                        : !passes_lines(at) && !at.node->carves;
  }

  static bool is_passed(const Occurrence& at) {
    const Kind& kind = *at.node->kind;
    return kind.role == Role::modifier && !kind.has(Stage::warp) && !kind.has(Stage::finish);
  }

  [[nodiscard]] std::string steepest(const Record& node, std::string_view ray) const {
    return concat({"length(", ray, node.dimension == 2 ? ".xy)" : ")", node.steep ? " * " : "",
                   node.steep ? names_.prefix : "", node.steep ? "_slope" : ""});
  }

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
      const std::string e = call(links[i].operand, "p", "ray", own.side, own.gap);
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
                    call(at.child(i), "p", "ray", own.side, own.gap), ";\n"});
    }
    append(out_, {"  vec2 d = ", combine(at, "a", "b", "side", "gap"), ";\n"});
    close(at);
  }

  void close(const Occurrence& at) {
    if (!passes_lines(at)) {
      append(out_, {"  if (", names_.prefix, "_bounding) d.y = side * ", steepest(*at.node, "ray"),
                    ";\n"});
    }
    out_ += "  return d;\n}\n";
  }

  SDFGL_COLD void array(const Occurrence& at) {
    has_arrays_ = true;
    NodeInputs& in = inputs_[at.index];
    const std::string f = plain_.name(at);
    append(out_, {"  if (!", names_.prefix, "_bounding) return ", names_.prefix, "_convex(", f,
                  "(p), ", f, "(p + ray), side);\n  vec4 probes = ", names_.prefix, "_offsets;\n"});
    write_outline(out_, book_, names_, *at.node->kind, in.inputs, in.items,
                  concat({at.node->item_count() / in.items.size()}), steepest(*at.node, "ray"));
  }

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

  SDFGL_COLD void modifier(const Occurrence& at) {
    const Kind& kind = *at.node->kind;
    const std::string_view gap = at.node->carves ? "gap" : "0.0";
    const std::string scale = kind.linear && kind.has(Stage::finish) ? scale_of(at) : "";
    if (!scale.empty() && at.node->carves) {
      append(out_, {"  gap /= ", scale, ";\n"});
    }
    if (!kind.has(Stage::warp)) {
      append(out_, {"  vec2 d = ", call(at.child(0), "p", "ray", "side", gap), ";\n"});
    } else if (const std::string_view matrix = matrix_of(at); !matrix.empty()) {
      has_matrices_ = true;
      append(out_, {"  vec3 inner = (", matrix, " * vec4(p, 1.0)).xyz;\n  vec3 along = (", matrix,
                    " * vec4(ray, 0.0)).xyz;\n  vec2 d = ",
                    call(at.child(0), "inner", "along", "side", gap), ";\n"});
    } else {
      warp(at, gap);
    }
    if (!scale.empty()) {
      stage(at, Stage::finish, "d.x", {"p", "d.x"});
      append(out_, {"  d.y *= ", scale, ";\n"});
    } else if (kind.has(Stage::finish)) {
      finish(at);
    }
    close(at);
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
                         {"child", call(at.child(0), "inner", "ray", "side", gap)},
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
    if (is_wall(kind) && passes_lines(at)) {
      append(out_,
             {"  from.z += step_by.x * ", call(at.child(0), "p", "ray", "-side", "0.0"), ".y;\n"});
      stage(at, Stage::finish, "to.z", {"q", "from.z"});
      // Behind, a lower rate is a higher value too.
      out_ += "  to.y = max(to.y, to.z);\n";
    }
    append(out_, {"  d = ", names_.prefix, "_secant(to.x, to.y, step_by);\n"});
    if (caps) {
      append(out_, {"  if (", names_.prefix, "_bounding && to.xy != from.xy) d.y = side * ",
                    steepest(*at.node, "ray"), ";\n"});
    }
  }

  const ShaderNames& names_;
  const FunctionWriter& plain_;
  std::vector<NodeInputs>& inputs_;
  std::vector<int> walls_;    ///< by occurrence: how deeply they nest from there down
  std::vector<char> needed_;  ///< likewise
  FormulaBook book_;
  std::vector<Operator> operators_;
  std::string operators_text_;
  std::string out_;
  bool has_arrays_ = false;
  bool has_matrices_ = false;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

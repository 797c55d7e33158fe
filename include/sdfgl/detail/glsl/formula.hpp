#pragma once

#include <sdfgl/detail/glsl/names.hpp>
#include <sdfgl/detail/glsl/template.hpp>
#include <sdfgl/detail/trace/graph.hpp>

#include <span>

namespace sdfgl::detail {

/// A graph as a template, whose holes are the inputs by number, `v` for the stem of locals, and `i`
/// for the indent.
struct Formula {
  std::string statements;
  std::string result;

  /// Appends `text`, which is one of the two above. An input must bind as tightly as a name.
  static void fill(std::string& out, std::string_view text, std::span<const std::string> inputs,
                   std::string_view locals, std::string_view indent) {
    expand(out, text, [&](std::string_view hole) -> std::string_view {
      if (!is_digit(hole[0])) {
        return hole == "v" ? locals : indent;
      }
      std::size_t number = 0;
      std::from_chars(hole.data(), hole.data() + hole.size(), number);
      return inputs[number];
    });
  }

  /// Appends the statements to `out`, and returns the expression of the result.
  SDFGL_COLD std::string write(std::string& out, std::span<const std::string> inputs,
                               std::string_view locals = "v",
                               std::string_view indent = "  ") const {
    fill(out, statements, inputs, locals, indent);
    std::string expression;
    fill(expression, result, inputs, locals, indent);
    return expression;
  }
};

/// Prints a graph as a person would write it: a value gets a local only if it is used twice or is
/// long. Locals are numbered by a fixed walk from the result, because compilers trace a call's
/// arguments in different orders. It recurses on the depth of one formula, never of a tree.
class FormulaPrinter {
 public:
  SDFGL_COLD static Formula print(const Graph& graph) {
    FormulaPrinter printer{graph};
    if (!graph.empty()) {
      printer.count_uses(graph.result);
      printer.formula_.result = printer.expression(graph.result).text;
    }
    return printer.formula_;
  }

 private:
  enum Binding : std::uint8_t {
    choice,
    disjunction,
    conjunction,
    comparison,
    sum,
    product,
    prefix,
    atom
  };

  struct Expression {
    std::string text;
    Binding binding = atom;
  };

  explicit FormulaPrinter(const Graph& graph)
      : graph_(graph), uses_(graph.size()), locals_(graph.size()) {}

  /// With about two characters for each name.
  static std::size_t printed_size(std::string_view text) {
    std::string shown;
    expand(shown, text,
           [](std::string_view hole) -> std::string_view { return hole == "v" ? "v" : "in"; });
    return shown.size();
  }

  // NOLINTBEGIN(misc-no-recursion)
  SDFGL_COLD void count_uses(int id) {
    // A swizzle is written out at each use, so each use is one of its vector.
    if (uses_[static_cast<std::size_t>(id)]++ == 0 || graph_[id].op == Op::swizzle) {
      for (const int operand_id : graph_[id].operands) {
        if (operand_id >= 0) {
          count_uses(operand_id);
        }
      }
    }
  }

  /// Term `id` as an operand that binds at least as tightly as `needed`. If it takes any work, one
  /// of `longest` characters or more gets a local.
  SDFGL_COLD std::string operand(int id, int needed = choice, std::size_t longest = 44) {
    const auto index = static_cast<std::size_t>(id);
    if (locals_[index].empty()) {
      const Expression e = expression(id);
      const Op op = graph_[id].op;
      const bool trivial = op == Op::input || op == Op::constant || op == Op::swizzle;
      if (trivial || (uses_[index] == 1 && printed_size(e.text) < longest)) {
        return e.binding < needed ? concat({"(", e.text, ")"}) : e.text;
      }
      locals_[index] = concat({"${v}", local_count_++});
      append(formula_.statements, {"${i}", type_name(static_cast<std::size_t>(graph_[id].width)),
                                   " ", locals_[index], " = ", e.text, ";\n"});
    }
    return locals_[index];
  }

  SDFGL_COLD Expression infix(const Term& term, std::string_view symbol, Binding binding) {
    return {concat({operand(term.operands[0], binding), symbol,
                    operand(term.operands[1], binding + 1)}),
            binding};
  }

  /// Browsers turn an arm that does work into a branch, and on SwiftShader a few of those in a loop
  /// take minutes to compile. With its arms worked out first, a choice stays one instruction.
  SDFGL_COLD Expression select(const Term& term) {
    return {concat({operand(term.operands[0], disjunction), " ? ",
                    operand(term.operands[1], disjunction, 0), " : ",
                    operand(term.operands[2], disjunction, 0)}),
            choice};
  }

  SDFGL_COLD Expression call(const Term& term, std::string_view function) {
    std::string text{function};
    std::string_view before = "(";
    for (const int id : term.operands) {
      if (id >= 0) {
        append(text, {before, operand(id)});
        before = ", ";
      }
    }
    return {text += ')'};
  }

  SDFGL_COLD Expression swizzle(const Term& term) {
    std::string text = concat({operand(term.operands[0], atom), "."});
    for (int i = 0; i < term.width; ++i) {
      text += "xyzw"[term.detail >> (2 * i) & 3U];
    }
    return {text};
  }

  SDFGL_COLD Expression expression(int id) {
    static constexpr std::array<std::string_view, 17> functions{
        "min", "max", "abs",   "sqrt", "floor", "sin",   "cos", "acos", "atan",
        "exp", "log", "clamp", "mix",  "sign",  "fract", "mod", "pow"};
    const Term& term = graph_[id];
    const int a = term.operands[0];
    // clang-format off
    switch (term.op) {
    case Op::add: return infix(term, " + ", sum);
    case Op::subtract: return infix(term, " - ", sum);
    case Op::multiply: return infix(term, " * ", product);
    case Op::divide: return infix(term, " / ", product);
    case Op::less: return infix(term, " < ", comparison);
    case Op::less_equal: return infix(term, " <= ", comparison);
    case Op::both: return infix(term, " && ", conjunction);
    case Op::either: return infix(term, " || ", disjunction);
    case Op::negate: return {concat({"-", operand(a, atom)}), prefix};
    case Op::invert: return {concat({"!", operand(a, atom)}), prefix};
    case Op::select: return select(term);
    case Op::length: return call(term, "length");
    case Op::dot: return call(term, "dot");
    case Op::construct: return call(term, type_name(static_cast<std::size_t>(term.width)));
    case Op::transform: return {concat({"(", operand(a), " * vec4(", operand(term.operands[1]), ", 1.0)).xyz"})};
    case Op::swizzle: return swizzle(term);
    case Op::input: return {concat({"${", term.detail, "}"})};
    case Op::constant: return {float_literal(std::bit_cast<float>(term.detail)), term.detail >> 31U != 0 ? prefix : atom};
    default: return call(term, functions[static_cast<std::size_t>(term.op) - static_cast<std::size_t>(Op::min)]);
    }
    // clang-format on
  }
  // NOLINTEND(misc-no-recursion)

  const Graph& graph_;
  std::vector<int> uses_;
  std::vector<std::string> locals_;
  int local_count_ = 0;
  Formula formula_;
};

}  // namespace sdfgl::detail

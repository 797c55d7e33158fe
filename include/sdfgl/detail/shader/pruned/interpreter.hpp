#pragma once

// Writes the GLSL that runs a cell's program. detail/cells/instruction_set.hpp describes the
// instructions.

#include <sdfgl/detail/cells/instruction_set.hpp>
#include <sdfgl/detail/glsl/formula_book.hpp>
#include <sdfgl/detail/shader/pruned/interpreter_text.hpp>
#include <sdfgl/detail/shader/pruned/kind_functions.hpp>

namespace sdfgl::detail {

class InterpreterWriter {
 public:
  /// With a channel, the function takes one point and returns its coat. Without, it returns a value
  /// and its rate.
  InterpreterWriter(const InstructionSet& set, Channel channel)
      : set_(set), channel_(channel), coats_(channel) {}

  [[nodiscard]] SDFGL_COLD std::string write() const {
    const std::string_view name = channel_ == Channel::color ? "color" : "tag";
    std::string text =
        concat({coated() ? replace_all(coat_head_glsl, "NAME", name) : std::string{rate_head_glsl},
                run_loop_glsl});
    const auto put = [&](std::string_view mark, const std::string& lines) {
      text = replace_all(text, mark, lines);
    };
    put("LEAVES\n", dispatch(leaf_cases(), "source", 1, "      "));
    put("OTHERS\n", dispatch(other_cases(), "source", set_.special(0), "      "));
    put("COMBINERS\n",
        dispatch(combiner_cases(), "sink", InstructionSet::first_combiner, "      "));
    put("FIRST_SPECIAL", threshold(set_.special(0)));
    put("FIRST_LEAVE", threshold(set_.special(InstructionSet::special_count) +
                                 set_.modifiers.size() - set_.scopes.size()));
    put("FIRST_ENTER",
        threshold(set_.special(InstructionSet::special_count) + set_.modifiers.size()));
    put("RESULT", coated() ? "top_coat" : "top");
    return keep_lines(keep_lines(text, '~', coated()), '^', !set_.scopes.empty());
  }

  SDFGL_COLD static std::string stacks(const InstructionSet& set) {
    const std::string text =
        replace_all(replace_all(stacks_glsl, "VALUES", concat({max_value_depth})), "SCOPES",
                    concat({2 * max_scope_depth}));
    return keep_lines(keep_lines(text, '~', set.painted || set.tagged), '^', !set.scopes.empty());
  }

 private:
  [[nodiscard]] bool coated() const { return channel_ != Channel::none; }

  /// A number between code `n` and the one before, with any fraction.
  static std::string threshold(std::size_t n) { return concat({n - 1, ".5"}); }

  /// Drops the lines that hold `mark`, or else just the mark.
  SDFGL_COLD static std::string keep_lines(std::string_view text, char mark, bool keep) {
    std::string out;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n') + 1);
      text.remove_prefix(line.size());
      if (keep || line.find(mark) == std::string_view::npos) {
        out += replace_all(line, {&mark, 1}, "");
      }
    }
    return out;
  }

  /// A binary search for the case of a code. It recurses on the logarithm of their number.
  SDFGL_COLD static std::string dispatch(std::span<const std::string> cases, std::string_view code,
                                         std::size_t first, const std::string& indent) {
    if (cases.size() < 2) {
      return cases.empty() ? "" : replace_all(cases[0], "\t", indent);
    }
    const std::size_t half = cases.size() / 2;
    return concat({indent, "if (", code, " < ", threshold(first + half), ") {\n",
                   dispatch(cases.first(half), code, first, indent + "  "), indent, "} else {\n",
                   dispatch(cases.subspan(half), code, first + half, indent + "  "), indent,
                   "}\n"});
  }

  /// Sets `target` to a function's value and rate. In `call`, % is 0 now and 1 at the probe.
  [[nodiscard]] SDFGL_COLD std::string with_rate(std::string_view target, const Kind& kind,
                                                 std::string_view call, std::string_view code,
                                                 std::size_t number) const {
    const std::string now = replace_all(call, "%", "0");
    if (coated()) {
      return concat({"\t", target, " = vec2(", now, ", 0.0);\n"});
    }
    const std::string secant =
        concat({"(", replace_all(call, "%", "1"), " - ", target, ".x) * probe.y"});
    return concat({"\t", target, ".x = ", now, ";\n\t", target, ".y = ",
                   set_.has_secants(kind)
                       ? secant
                       : concat({"bounding ? $_steepest(", code, ", ", number, ".0) : ", secant}),
                   ";\n"});
  }

  [[nodiscard]] SDFGL_COLD std::vector<std::string> leaf_cases() const {
    std::vector<std::string> cases;
    for (const Kind* kind : set_.leaves) {
      cases.push_back(with_rate("value", *kind,
                                function_name(set_, *kind, Stage::distance) + "(q%, arguments, at)",
                                "head.x", set_.leaf(*kind)));
    }
    return cases;
  }

  [[nodiscard]] SDFGL_COLD std::vector<std::string> other_cases() const {
    constexpr std::string_view pop =
        "\tif (abs(head.y) > 1.5) {\n\t  top = $_values[--depth];\n~\t  top_coat = "
        "$_coats[depth];\n\t}\n";
    std::string coat;
    if (coated()) {
      CoatFormulas::assign(coat, "coat", coats_.over, {"coat", "arguments"}, "\t");
    }
    std::vector<std::string> cases{
        std::string{pop},
        concat({pop, "\tvalue = value * arguments.x + vec2(arguments.y, 0.0);\n"}),
        concat({pop, channel_ == Channel::color ? coat : ""}),
        concat({pop, channel_ == Channel::tag ? coat : ""}), std::string{next_row_glsl}};
    for (const Kind* kind : set_.modifiers) {
      std::string text;
      if (kind->has(Stage::samples)) {
        text = replace_all(next_sample_glsl, "COUNT", function_name(set_, *kind, Stage::samples));
      }
      append(text, {pop, "\tfloat d0 = value.x;\n\tfloat d1 = value.x + probe.x * value.y;\n",
                    with_rate("value", *kind,
                              kind->has(Stage::finish) ? function_name(set_, *kind, Stage::finish) +
                                                             "(q%, d%, arguments, at)"
                                                       : "d%",
                              "head.x", set_.finish(*kind))});
      cases.push_back(text);
    }
    for (const Kind* kind : set_.scopes) {
      const std::string warp =
          function_name(set_, *kind, Stage::warp) + "(q%, turn, arguments, at)";
      const std::string_view call = kind->has(Stage::warp) ? std::string_view{warp} : "q%";
      cases.push_back(replace_all(replace_all(enter_glsl, "NOW", replace_all(call, "%", "0")),
                                  "PROBED", replace_all(call, "%", "1")));
    }
    return cases;
  }

  [[nodiscard]] SDFGL_COLD std::vector<std::string> combiner_cases() const {
    std::vector<std::string> cases;
    for (const Kind* kind : set_.combiners) {
      for (const bool swapped : {false, true}) {
        const std::string operands =
            concat({swapped ? "(y%, x%, " : "(x%, y%, ",
                    kind->argument_count > 1 ? "arguments" : "vec4(head.z)", ", at)"});
        std::string text;
        if (coated()) {
          append(text, {"\tfloat share = ", function_name(set_, *kind, Stage::share),
                        replace_all(operands, "%", "0"), ";\n"});
          CoatFormulas::assign(
              text, "top_coat", set_.cuts(*kind) ? coats_.cut : coats_.mix,
              {swapped ? "coat" : "top_coat", swapped ? "top_coat" : "coat", "share"}, "\t");
        }
        cases.push_back(text + with_rate("top", *kind,
                                         function_name(set_, *kind, Stage::combine) + operands,
                                         "head.y", set_.combine(*kind, swapped)));
      }
    }
    return cases;
  }

  const InstructionSet& set_;
  Channel channel_;
  CoatFormulas coats_;
};

}  // namespace sdfgl::detail

#pragma once

// Writes the GLSL that runs a cell's program.

#include <sdfgl/detail/shader/pruned/interpreter_text.hpp>
#include <sdfgl/detail/shader/pruned/kind_functions.hpp>

namespace sdfgl::detail {

class InterpreterWriter {
 public:
  /// With a channel, the function takes one point and returns its coat. Without, it returns a line.
  InterpreterWriter(const InstructionSet& set, const ShaderNames& names, Channel channel)
      : set_(set), names_(names), functions_(set, names), channel_(channel), coats_(channel) {}

  [[nodiscard]] SDFGL_COLD std::string write() const {
    const std::string_view name = channel_ == Channel::color ? "color" : "tag";
    return concat({names_.fill(coated() ? coat_head_glsl : line_head_glsl,
                               {{"channel", name}, {"row", row_}}),
                   names_.fill(run_loop_glsl, {{"row", row_},
                                               {"coats", when(coated())},
                                               {"scopes", when(!set_.in_use(set_.warps).empty())},
                                               {"loops", when(!set_.in_use(set_.loops).empty())},
                                               {"first_long", threshold(set_.first_long())},
                                               {"first_special", threshold(set_.special(0))},
                                               {"leaves", dispatch(leaf_cases(), "source")},
                                               {"others", dispatch(other_cases(), "source")},
                                               {"operators", dispatch(operator_cases(), "sink")},
                                               {"result", coated() ? "top_coat" : "top"}})});
  }

  SDFGL_COLD static std::string stacks(const InstructionSet& set, const ShaderNames& names) {
    return names.fill(
        stacks_glsl,
        {{"values", concat({max_value_depth})},
         {"coats", when(set.painted || set.tagged)},
         {"scopes", set.in_use(set.warps).empty() ? "" : concat({2 * max_scope_depth})}});
  }

 private:
  struct Case {
    std::size_t code;
    std::string text;
  };

  [[nodiscard]] bool coated() const { return channel_ != Channel::none; }

  /// A number between code `n` and the one before.
  static std::string threshold(std::size_t n) { return concat({n - 1, ".5"}); }

  /// A binary search for the case of a code. It recurses on the logarithm of their number.
  [[nodiscard]] SDFGL_COLD std::string dispatch(std::span<const Case> cases,
                                                std::string_view code) const {
    if (cases.size() < 2) {
      return cases.empty() ? "" : cases[0].text;
    }
    const std::size_t half = cases.size() / 2;
    return names_.fill("if (${code} < ${middle}) {\n  ${low}\n} else {\n  ${high}\n}\n",
                       {{"code", code},
                        {"middle", threshold(cases[half].code)},
                        {"low", dispatch(cases.first(half), code)},
                        {"high", dispatch(cases.subspan(half), code)}});
  }

  [[nodiscard]] std::string with_extras(const std::string& text) const {
    return names_.fill(extras_glsl) + text;
  }

  [[nodiscard]] SDFGL_COLD std::vector<Case> leaf_cases() const {
    std::vector<Case> cases;
    for (const Kind* kind : set_.leaves) {
      const std::string f = functions_.name(*kind, Stage::distance);
      const bool array = kind->has(Stage::accumulate);
      const bool convex = kind->convex && !array;
      const std::string_view rule = coated()       ? "value.x = ${f}(q0, arguments, at);\n"
                                    : convex       ? convex_leaf_glsl
                                    : kind->convex ? outline_leaf_glsl
                                    : kind->narrows && !array ? curved_leaf_glsl
                                                              : other_leaf_glsl;
      const std::string text =
          names_.fill(rule, {{"f", f}, {"along", kind->flat ? "along.xy" : "along"}});
      cases.push_back({set_.leaf(*kind), coated() || convex ? text : with_extras(text)});
    }
    return cases;
  }

  [[nodiscard]] SDFGL_COLD std::vector<Case> other_cases() const {
    std::vector<Case> cases{
        {set_.special(InstructionSet::take), ""},
        {set_.special(InstructionSet::next_row), names_.fill(next_row_glsl, {{"row", row_}})},
        {set_.special(InstructionSet::scale), std::string{scale_glsl}}};
    if (coated()) {
      std::string over;
      CoatFormulas::assign(over, "coat", coats_.over, {"coat", "arguments"}, "");
      cases.push_back(
          {set_.special(InstructionSet::paint), channel_ == Channel::color ? over : ""});
      cases.push_back({set_.special(InstructionSet::tag), channel_ == Channel::tag ? over : ""});
    }
    if (!set_.in_use(set_.warps).empty()) {
      cases.push_back({set_.special(InstructionSet::leave), with_extras(names_.fill(leave_glsl))});
    }
    for (const Kind* kind : set_.in_use(set_.finishes)) {
      const bool convex = kind->convex && kind->reads_point;
      const std::string_view rule = coated()       ? "value.x = ${f}(q0, value.x, arguments, at);\n"
                                    : convex       ? convex_finish_glsl
                                    : kind->steady ? cap_finish_glsl
                                                   : other_finish_glsl;
      const std::string text = names_.fill(rule, {{"f", functions_.name(*kind, Stage::finish)}});
      cases.push_back({set_.finish(*kind), coated() || convex ? text : with_extras(text)});
    }
    for (const Kind* kind : set_.in_use(set_.loops)) {
      cases.push_back({set_.again(*kind),
                       names_.fill(again_glsl, {{"count", functions_.name(*kind, Stage::samples)},
                                                {"coats", when(coated())},
                                                {"most_samples", float_literal(limits::samples)},
                                                {"row", row_}})});
    }
    for (const Kind* kind : set_.in_use(set_.warps)) {
      cases.push_back({set_.enter(*kind), enter_case(*kind)});
    }
    return cases;
  }

  [[nodiscard]] SDFGL_COLD std::string enter_case(const Kind& kind) const {
    const bool loops = kind.has(Stage::samples);
    const std::string f = functions_.name(kind, Stage::warp);
    const std::string_view turn = loops ? "turn" : "0.0";
    const auto warped = [&](std::string_view offset) {
      return concat({f, "(q0 + ", offset, " * along, ", turn, ", arguments, at)"});
    };
    const std::string path = names_.fill(coated()      ? "drift = 0.0;\n"
                                         : kind.steady ? steady_warp_glsl
                                                       : curved_warp_glsl,
                                         {{"behind", warped("probes.x")},
                                          {"ahead", warped("probes.y")},
                                          {"factor", drift_factor(kind)}});
    return names_.fill(enter_glsl, {{"f", f},
                                    {"turn", turn},
                                    {"path", path},
                                    {"loop", when(loops)},
                                    {"count", loops ? functions_.name(kind, Stage::samples) : ""}});
  }

  [[nodiscard]] SDFGL_COLD std::vector<Case> operator_cases() const {
    std::vector<Case> cases;
    for (const Operator& which : set_.operators) {
      const bool has_many = which.kind != nullptr && which.kind->argument_count > 1;
      const std::string_view tail = has_many ? ", arguments, at);\n" : ", vec4(head.z), at);\n";
      // The least or the greatest of two is never swapped.
      for (int swapped = 0; swapped < (which.kind != nullptr ? 2 : 1); ++swapped) {
        const std::string_view a = swapped != 0 ? "value" : "top";
        const std::string_view b = swapped != 0 ? "top" : "value";
        std::string text;
        if (coated()) {
          append(text, {"float share = ", functions_.name(which, "_share"), "(", a, ".x, ", b, ".x",
                        tail});
          CoatFormulas::assign(
              text, "top_coat", which.type == Blend::Type::cut ? coats_.cut : coats_.mix,
              {swapped != 0 ? "coat" : "top_coat", swapped != 0 ? "top_coat" : "coat", "share"},
              "");
          append(text, {"top.x = ", functions_.name(which, ""), "(", a, ".x, ", b, ".x", tail});
        } else {
          append(text,
                 {"top = ", functions_.name(which, "_line"), "(", a, ", ", b, ", probe, ",
                  which.by_secants() ? "abs(head.w) * margins.x" : "0.0", tail,
                  which.by_secants() ? "" : "if (bounding) top.y = sign(head.y) * abs(head.w);\n"});
          if (const Kind* leaf = set_.linked();
              leaf != nullptr && swapped == 0 && InstructionSet::links(which)) {
            text += names_.fill(links_glsl, {{"f", functions_.name(*leaf, Stage::distance)},
                                             {"operator", functions_.name(which, "_line")},
                                             {"row", row_}});
          }
        }
        cases.push_back({set_.combine(which, swapped != 0), text});
      }
    }
    return cases;
  }

  const InstructionSet& set_;
  const ShaderNames& names_;
  KindFunctions functions_;
  Channel channel_;
  CoatFormulas coats_;
  std::string row_ = float_literal(row_length);
};

}  // namespace sdfgl::detail

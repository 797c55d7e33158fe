#pragma once

// A GLSL function for each formula of each kind in an instruction set. It takes the stage's inputs,
// an instruction's first four arguments, and the instruction's place, where it finds any others.

#include <sdfgl/detail/cells/instruction_set.hpp>
#include <sdfgl/detail/shader/lines.hpp>

namespace sdfgl::detail {

class KindFunctions {
 public:
  KindFunctions(const InstructionSet& set, const ShaderNames& names) : set_(set), names_(names) {}

  /// The number keeps apart two kinds of one name.
  [[nodiscard]] SDFGL_COLD std::string name(const Kind& kind, Stage stage) const {
    const std::size_t number = stage == Stage::distance ? set_.leaf(kind)
                               : stage == Stage::finish ? set_.finish(kind)
                                                        : set_.enter(kind);
    const char* suffix = stage == Stage::warp ? "_warp" : stage == Stage::samples ? "_samples" : "";
    return concat({names_.prefix, "_", kind.prefix, "_", number, suffix});
  }

  [[nodiscard]] SDFGL_COLD std::string name(const Operator& which, std::string_view suffix) const {
    const std::string_view plain = which.type == Blend::Type::join ? "least" : "greatest";
    return concat({names_.prefix, "_", which.kind != nullptr ? which.kind->prefix : plain, "_op",
                   set_.combine(which, false), suffix});
  }

  [[nodiscard]] SDFGL_COLD std::string write() {
    for (const Kind* kind : set_.leaves) {
      leaf(*kind);
    }
    for (const Operator& which : set_.operators) {
      combiner(which);
    }
    for (const Kind* kind : set_.in_use(set_.warps)) {
      function(*kind, Stage::warp, "vec3 " + name(*kind, Stage::warp), "vec3 p, float turn",
               {"p", "turn"});
    }
    for (const Kind* kind : set_.in_use(set_.loops)) {
      function(*kind, Stage::samples, "float " + name(*kind, Stage::samples), "vec3 p", {"p"});
    }
    for (const Kind* kind : set_.in_use(set_.finishes)) {
      function(*kind, Stage::finish, "float " + name(*kind, Stage::finish), "vec3 p, float d",
               {"p", "d"});
    }
    return std::move(out_);
  }

 private:
  static constexpr std::string_view tail = ", vec4 args0, vec2 at";

  /// `count` arguments from number `first` on, as one value.
  SDFGL_COLD static std::string arguments(std::size_t first, std::size_t count) {
    std::string text;
    std::size_t parts = 0;
    for (std::size_t i = first, end = first + count; i < end; ++parts) {
      const std::size_t run = end - i < 4 - i % 4 ? end - i : 4 - i % 4;
      append(text, {parts == 0 ? "" : ", ", "args", i / 4, ".",
                    std::string_view{"xyzw"}.substr(i % 4, run)});
      i += run;
    }
    return parts == 1 ? text : concat({type_name(count), "(", text, ")"});
  }

  /// Writes the function's head, sets `inputs_`, and returns how many arguments the parameters
  /// take.
  SDFGL_COLD std::size_t open(const Kind& kind, std::string_view type_and_name,
                              std::string_view own) {
    append(out_, {"\n", type_and_name, "(", own, tail, ") {\n"});
    inputs_.assign(first_parameter, {});
    std::size_t used = 0;
    for (const FieldInfo& parameter : kind.parameters) {
      const bool folded = inputs_.size() == first_parameter && kind.centered;
      inputs_.push_back(folded ? "vec3(0.0)" : arguments(used, number_count(parameter.type)));
      used += folded ? 0 : number_count(parameter.type);
    }
    for (std::size_t i = 1; 4 * i < used + (kind.has(Stage::accumulate) ? 2 : 0); ++i) {
      append(out_, {"  vec4 args", i, " = ", names_.prefix, "_texel(at, -", 1 + i, ".0);\n"});
    }
    return used;
  }

  void close(const std::string& result) { append(out_, {"  return ", result, ";\n}\n"}); }

  SDFGL_COLD void function(const Kind& kind, Stage stage, std::string_view type_and_name,
                           std::string_view own, std::initializer_list<std::string_view> inputs) {
    open(kind, type_and_name, own);
    close(book_.write(out_, kind, stage, inputs_, inputs));
  }

  SDFGL_COLD void combiner(const Operator& which) {
    const bool coated = set_.painted || set_.tagged;
    const std::string plain = name(which, "");
    const std::string share = name(which, "_share");
    if (which.kind != nullptr) {
      function(*which.kind, Stage::combine, "float " + plain, "float a, float b", {"a", "b"});
      if (coated) {
        function(*which.kind, Stage::share, "float " + share, "float a, float b", {"a", "b"});
      }
    } else {
      const bool least = which.type == Blend::Type::join;
      append(out_, {"\nfloat ", plain, "(float a, float b", tail, ") {\n"});
      close(least ? "min(a, b)" : "max(a, b)");
      if (coated) {
        append(out_, {"\nfloat ", share, "(float a, float b", tail, ") {\n"});
        close(least ? "b < a ? 1.0 : 0.0" : "a < b ? 1.0 : 0.0");
      }
    }
    out_ += operator_function(names_, which, name(which, "_line"), plain, tail, ", args0, at");
  }

  SDFGL_COLD void leaf(const Kind& kind) {
    const std::string own = name(kind, Stage::distance);
    if (kind.has(Stage::distance)) {
      return function(kind, Stage::distance, "float " + own, "vec3 p", {"p"});
    }
    book_.write_helpers(out_, kind);
    const std::size_t used = open(kind, "float " + own, "vec3 p");
    if (!kind.glsl.empty()) {
      FormulaBook::write_own(out_, kind, inputs_);
      out_ += "}\n";
      return;
    }
    const std::string item = concat({names_.prefix, "_item(", arguments(used, 1), ", i)"});
    const std::string rounds = concat({"int(", arguments(used + 1, 1), ")"});
    close(book_.write_array(out_, kind, inputs_, {&item, 1}, rounds));
    if (kind.convex) {
      open(kind, "vec2 " + own + "_line",
           "vec3 p, vec3 ray, vec4 probes, float side, float steepest");
      write_outline(out_, book_, names_, kind, inputs_, {&item, 1}, rounds, "steepest");
    }
  }

  const InstructionSet& set_;
  const ShaderNames& names_;
  FormulaBook book_;
  std::vector<std::string> inputs_;
  std::string out_;
};

}  // namespace sdfgl::detail

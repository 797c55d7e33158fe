#pragma once

// A GLSL function for each formula of each kind in an instruction set. It takes the stage's inputs,
// an instruction's first four arguments, and the instruction's place, where it finds any others.

#include <sdfgl/detail/cells/instruction_set.hpp>
#include <sdfgl/detail/glsl/formula_book.hpp>

namespace sdfgl::detail {

/// The number keeps apart two kinds of one name.
SDFGL_COLD inline std::string function_name(const InstructionSet& set, const Kind& kind,
                                            Stage stage) {
  constexpr std::array<std::string_view, kernel_count> suffixes{"",      "",         "_share",
                                                                "_warp", "_samples", "_finish"};
  const bool leaf = kind.role == Role::primitive;
  const std::size_t number = leaf                          ? set.leaf(kind)
                             : kind.role == Role::modifier ? set.finish(kind)
                                                           : set.combine(kind, false);
  return concat(
      {"$_", kind.prefix, leaf ? "_" : "_op", number, suffixes[static_cast<std::size_t>(stage)]});
}

class KindFunctions {
 public:
  SDFGL_COLD static std::string write(const InstructionSet& set) {
    KindFunctions writer{set};
    for (const Kind* kind : set.leaves) {
      writer.leaf(*kind);
    }
    for (const Kind* kind : set.combiners) {
      writer.function(*kind, Stage::combine, "float", "float a, float b", {"a", "b"});
      if (set.painted || set.tagged) {
        writer.function(*kind, Stage::share, "float", "float a, float b", {"a", "b"});
      }
    }
    for (const Kind* kind : set.modifiers) {
      writer.function(*kind, Stage::warp, "vec3", "vec3 p, float turn", {"p", "turn"});
      writer.function(*kind, Stage::samples, "float", "vec3 p", {"p"});
      writer.function(*kind, Stage::finish, "float", "vec3 p, float d", {"p", "d"});
    }
    return writer.out_;
  }

 private:
  explicit KindFunctions(const InstructionSet& set) : set_(set) {}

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
  SDFGL_COLD std::size_t open(const Kind& kind, Stage stage, std::string_view type,
                              std::string_view own) {
    append(out_, {"\n", type, " ", function_name(set_, kind, stage), "(", own,
                  ", vec4 args0, vec2 at) {\n"});
    inputs_.assign(first_parameter, {});
    std::size_t used = 0;
    for (const FieldInfo& parameter : kind.parameters) {
      const bool folded = inputs_.size() == first_parameter && set_.centered(kind);
      inputs_.push_back(folded ? "vec3(0.0)" : arguments(used, number_count(parameter.type)));
      used += folded ? 0 : number_count(parameter.type);
    }
    for (std::size_t i = 1; 4 * i < used + (kind.has(Stage::accumulate) ? 2 : 0); ++i) {
      append(out_, {"  vec4 args", i, " = $_texel(at, ", 4 + i, ".0);\n"});
    }
    return used;
  }

  void close(const std::string& result) { append(out_, {"  return ", result, ";\n}\n"}); }

  SDFGL_COLD void function(const Kind& kind, Stage stage, std::string_view type,
                           std::string_view own, std::initializer_list<std::string_view> names) {
    if (kind.has(stage)) {
      open(kind, stage, type, own);
      close(book_.write(out_, kind, stage, inputs_, names));
    }
  }

  SDFGL_COLD void leaf(const Kind& kind) {
    if (kind.has(Stage::distance)) {
      function(kind, Stage::distance, "float", "vec3 p", {"p"});
      return;
    }
    book_.write_helpers(out_, kind);
    const std::size_t used = open(kind, Stage::distance, "float", "vec3 p");
    if (!kind.glsl.empty()) {
      FormulaBook::write_own(out_, kind, inputs_);
      out_ += "}\n";
      return;
    }
    const std::string item =
        concat({"$_texel($_place(", arguments(used, 1), " + float(i) / ", row_length, ".0), 0.0)"});
    close(book_.write_array(out_, kind, inputs_, {&item, 1},
                            concat({"int(", arguments(used + 1, 1), ")"})));
  }

  const InstructionSet& set_;
  FormulaBook book_;
  std::vector<std::string> inputs_;
  std::string out_;
};

}  // namespace sdfgl::detail

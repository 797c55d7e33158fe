#pragma once

#include <sdfgl/detail/glsl/formula_book.hpp>
#include <sdfgl/glsl/uniforms.hpp>

namespace sdfgl::detail {

/// Writes a function for each node: `float name(vec3 p)`, or with a channel
/// `float name(vec3 p, out vec4 coat)`, which only subtrees that use the channel need.
class FunctionWriter {
 public:
  std::string& out;

  FunctionWriter(std::string& text, std::string_view stem, std::string_view root_uid,
                 Channel channel = Channel::none)
      : out(text), stem_(stem), root_uid_(root_uid), channel_(channel), coats_(channel) {}

  [[nodiscard]] bool coats() const { return channel_ != Channel::none; }
  [[nodiscard]] bool coats(const Occurrence& occurrence) const {
    return coats() && occurrence.node->coated(channel_);
  }
  [[nodiscard]] const CoatFormulas& coat_formulas() const { return coats_; }

  [[nodiscard]] SDFGL_COLD std::string name(const Occurrence& occurrence) const {
    std::string text{stem_};
    text += !coats(occurrence) ? "" : channel_ == Channel::color ? "_color" : "_tag";
    occurrence.append_name(text, root_uid_);
    return text;
  }

  /// Appends `{target} = f(point);` for the occurrence's function f. With a channel, declares
  /// `coat` too.
  SDFGL_COLD void call(std::string_view target, const Occurrence& occurrence,
                       std::string_view point, std::string_view coat,
                       std::string_view indent = "  ") {
    if (coats()) {
      append(out, {indent, "vec4 ", coat, " = vec4(0.0);\n"});
    }
    append(out, {indent, target, " = ", name(occurrence), "(", point, coats(occurrence) ? ", " : "",
                 coats(occurrence) ? coat : "", ");\n"});
  }

  SDFGL_COLD void open(const Occurrence& occurrence) {
    append(out,
           {"float ", name(occurrence), coats() ? "(vec3 p, out vec4 coat) {\n" : "(vec3 p) {\n"});
  }

  void close(std::string_view result) { append(out, {"  return ", result, ";\n}\n\n"}); }

  /// Appends a combiner's statements, sets `coat` if there is a channel, and returns the distance.
  SDFGL_COLD std::string combine(const Record& node, NodeInputs& in,
                                 const std::array<std::string_view, 2>& distances,
                                 const std::array<std::string, 2>& coat_names,
                                 std::string_view indent = "  ") {
    const auto [a, b] = distances;
    if (coats()) {
      const std::string share =
          book_.write(out, *node.kind, Stage::share, in.inputs, {a, b}, indent);
      append(out, {indent, "float share = ", share, ";\n"});
      CoatFormulas::assign(out, "coat",
                           node.blend.type == Blend::Type::cut ? coats_.cut : coats_.mix,
                           {coat_names[0], coat_names[1], "share"}, indent);
    }
    return book_.write(out, *node.kind, Stage::combine, in.inputs, {a, b}, indent);
  }

  /// Appends the occurrence's whole function. Its children's must stand before it.
  SDFGL_COLD void write(const Occurrence& occurrence, NodeInputs& in) {
    const Kind& kind = *occurrence.node->kind;
    book_.write_helpers(out, kind);
    open(occurrence);
    if (kind.role == Role::combiner) {
      call("float a", occurrence.child(0), "p", "coat_a");
      call("float b", occurrence.child(1), "p", "coat_b");
      close(combine(*occurrence.node, in, {"a", "b"}, {"coat_a", "coat_b"}));
    } else if (kind.role == Role::modifier) {
      close(modifier(occurrence, in));
    } else if (!kind.glsl.empty()) {
      FormulaBook::write_own(out, kind, in.inputs);
      out += "}\n\n";
    } else if (kind.has(Stage::accumulate)) {
      const std::size_t rounds = occurrence.node->item_count() / in.items.size();
      close(book_.write_array(out, kind, in.inputs, in.items, concat({rounds})));
    } else {
      close(book_.write(out, kind, Stage::distance, in.inputs, {"p"}));
    }
  }

 private:
  SDFGL_COLD std::string modifier(const Occurrence& occurrence, NodeInputs& in) {
    const Kind& kind = *occurrence.node->kind;
    if (kind.has(Stage::samples)) {
      least_sample(occurrence, in);
    } else {
      const bool warps = kind.has(Stage::warp);
      call("float d", occurrence.child(0),
           warps ? book_.write(out, kind, Stage::warp, in.inputs, {"p"}) : "p", "inner");
    }
    if (coats() && kind.channel == channel_) {
      const std::string own = book_.write(out, kind, Stage::coat, in.inputs, {});
      CoatFormulas::assign(out, "coat", coats_.over, {"inner", own});
    } else if (coats()) {
      out += "  coat = inner;\n";
    }
    return kind.has(Stage::finish) ? book_.write(out, kind, Stage::finish, in.inputs, {"p", "d"})
                                   : "d";
  }

  /// WebGL 1 demands a constant bound on the loop.
  SDFGL_COLD void least_sample(const Occurrence& occurrence, NodeInputs& in) {
    const Kind& kind = *occurrence.node->kind;
    const std::string count = book_.write(out, kind, Stage::samples, in.inputs, {"p"});
    append(out, {"  float count = ", count, ";\n  float d = 3.0e38;\n",
                 coats() ? "  vec4 inner = vec4(0.0);\n" : "", "  for (int i = 0; i < ",
                 limits::samples, "; ++i) {\n"});
    call("float e", occurrence.child(0),
         book_.write(out, kind, Stage::warp, in.inputs, {"p", "float(i)"}, "    "), "one", "    ");
    append(out, {coats() ? "    inner = e < d ? one : inner;\n" : "",
                 "    d = min(d, e);\n    if (!(float(i + 1) < count)) break;\n  }\n"});
  }

  std::string_view stem_;
  std::string_view root_uid_;
  Channel channel_;
  FormulaBook book_;
  CoatFormulas coats_;
};

}  // namespace sdfgl::detail

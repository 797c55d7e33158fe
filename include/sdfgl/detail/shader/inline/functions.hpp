#pragma once

// The functions of an inline field.

#include <sdfgl/detail/shader/common.hpp>
#include <sdfgl/detail/shader/inline/chain_text.hpp>

namespace sdfgl::detail {

/// For each occurrence, the chain of which it is a combiner, or null.
inline std::vector<const std::vector<Link>*> chains_by_occurrence(const ChainPlan& plan,
                                                                  std::size_t count) {
  std::vector<const std::vector<Link>*> chain_at(count);
  for (const std::vector<Link>& links : plan.chains) {
    for (std::size_t i = 1; i < links.size(); ++i) {
      chain_at[links[i].combiner.index] = &links;
    }
  }
  return chain_at;
}

/// Writes a function for each occurrence, or for each chain of them.
SDFGL_COLD inline void write_functions(FunctionWriter& writer, const ChainWriter& chain_writer,
                                       std::span<const std::vector<Link>* const> chain_at,
                                       const std::vector<Occurrence>& occurrences,
                                       std::vector<NodeInputs>& inputs) {
  for (const Occurrence& occurrence : occurrences) {
    const std::vector<Link>* links = chain_at[occurrence.index];
    if (writer.coats() && !writer.coats(occurrence)) {
      continue;
    }
    if (links == nullptr) {
      writer.write(occurrence, inputs[occurrence.index]);
    } else if (links->back().combiner.index == occurrence.index) {
      chain_writer.write_chain(writer, *links, inputs);
    }
  }
}

/// `$`, `$_color` or `$_tag`.
SDFGL_COLD inline void write_entry(FunctionWriter& writer, const Record& root,
                                   std::string_view prefix, Channel channel) {
  std::string& out = writer.out;
  if (channel == Channel::none) {
    append(out, {"float ", prefix, "(vec3 p) {\n"});
    writer.close(writer.name({&root}) + "(p)");
    return;
  }
  const bool color = channel == Channel::color;
  append(out, {color ? "vec3 " : "float ", prefix, color ? "_color" : "_tag",
               "(vec3 p) {\n  vec4 coat = vec4(0.0);\n"});
  if (root.coated(channel)) {
    append(out, {"  ", writer.name({&root}), "(p, coat);\n"});
  }
  write_shown(out, writer.coat_formulas(), channel);
  out += '\n';
}

}  // namespace sdfgl::detail

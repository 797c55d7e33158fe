#pragma once

#include <sdfgl/detail/glsl/functions.hpp>
#include <sdfgl/detail/shader/inline/chains.hpp>

namespace sdfgl::detail {

/// Writes a plan's chains, and the tests that set their masks.
///
/// GLSL 1.10 has no bit operations, and a bool for each operand would spill registers. So a float
/// holds 16 guards as bits, first operand highest, and a chain reads them by comparing and
/// subtracting. One comparison then also skips a whole group of clear bits.
class ChainWriter {
 public:
  ChainWriter(const ChainPlan& plan, std::string_view prefix)
      : prefix_(prefix), places_(plan.guards.size()) {
    for (const std::vector<Link>& links : plan.chains) {
      for (std::size_t first = 0, end = 0; first < links.size(); first = end) {
        for (end = first; end < links.size() && end - first < 16 && links[end].guard >= 0;) {
          ++end;
        }
        for (std::size_t i = first; i < end; ++i) {
          places_[static_cast<std::size_t>(links[i].guard)] = {mask_bits_.size(), end - 1 - i};
        }
        if (end == first) {
          ++end;
        } else {
          mask_bits_.push_back(end - first);
        }
      }
    }
  }

  /// Sets or clears every bit. With `float ` before each, that declares the masks.
  SDFGL_COLD void write_masks(std::string& out, std::string_view before, bool set) const {
    for (std::size_t i = 0; i < mask_bits_.size(); ++i) {
      append(out, {before, mask(i), " = ", set ? (1U << mask_bits_[i]) - 1 : 0U, ".0;\n"});
    }
  }

  /// Sets a guard's bit, which must be clear, if `test` holds.
  SDFGL_COLD void write_test(std::string& out, std::size_t guard, std::string_view test) const {
    const MaskBit& place = places_[guard];
    append(out, {"  ", mask(place.mask), " += ", test, " ? ", 1U << place.bit, ".0 : 0.0;\n"});
  }

  /// `inputs` holds each node's by its occurrence's index.
  SDFGL_COLD void write_chain(FunctionWriter& writer, const std::vector<Link>& links,
                              std::vector<NodeInputs>& inputs) const {
    writer.open(links.back().combiner);
    append(writer.out, {"  float d = ", float_literal(far_away), ";\n",
                        writer.coats() ? "  coat = vec4(0.0);\n" : ""});
    write_links(writer.out, links, [&](std::size_t i, std::string_view indent) {
      write_link(writer, links[i], inputs, indent);
    });
    writer.close("d");
  }

  /// Calls `write(i, indent)` for each link, within the test of its guard.
  template <std::invocable<std::size_t, std::string_view> Write>
  SDFGL_COLD void write_links(std::string& out, const std::vector<Link>& links,
                              const Write& write) const {
    out += places_.empty() ? "" : "  float bits;\n";
    std::string indent = "  ";
    const auto begin_block = [&](std::size_t bit) {
      append(out, {indent, "if (bits >= ", 1U << bit, ".0) {\n"});
      indent += "  ";
    };
    const auto end_block = [&] {
      indent.resize(indent.size() - 2);
      append(out, {indent, "}\n"});
    };
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Link& link = links[i];
      if (link.guard < 0) {
        out += "  {\n";
        write(i, "    ");
        out += "  }\n";
        continue;
      }
      const MaskBit place = places_[static_cast<std::size_t>(link.guard)];
      const std::size_t bits = mask_bits_[place.mask];
      const bool grouped = bits > 4;
      if (place.bit == bits - 1) {
        append(out, {"  bits = ", mask(place.mask), ";\n"});
        if (grouped) {
          begin_block(0);
        }
      }
      if (grouped && (place.bit == bits - 1 || place.bit % 4 == 3)) {
        begin_block(place.bit - place.bit % 4);
      }
      begin_block(place.bit);
      append(out, {indent, "bits -= ", 1U << place.bit, ".0;\n"});
      write(i, indent);
      end_block();
      if (grouped && place.bit % 4 == 0) {
        end_block();
      }
      if (grouped && place.bit == 0) {
        end_block();
      }
    }
  }

 private:
  struct MaskBit {
    std::size_t mask = 0;
    std::size_t bit = 0;
  };

  [[nodiscard]] std::string mask(std::size_t i) const { return concat({prefix_, "_mask_", i}); }

  SDFGL_COLD void write_link(FunctionWriter& writer, const Link& link,
                             std::vector<NodeInputs>& inputs, std::string_view indent) const {
    const Record* combiner = link.combiner.node;
    writer.call(combiner == nullptr ? "d" : "float e", link.operand, "p", "other", indent);
    if (combiner == nullptr) {
      append(writer.out, {writer.coats() ? concat({indent, "coat = other;\n"}) : ""});
      return;
    }
    NodeInputs& in = inputs[link.combiner.index];
    const std::string result =
        combiner->heavy() == 0
            ? writer.combine(*combiner, in, {"d", "e"}, {"coat", "other"}, indent)
            : writer.combine(*combiner, in, {"e", "d"}, {"other", "coat"}, indent);
    append(writer.out, {indent, "d = ", result, ";\n"});
  }

  std::string_view prefix_;
  std::vector<MaskBit> places_;  ///< by guard
  std::vector<std::size_t> mask_bits_;
};

}  // namespace sdfgl::detail

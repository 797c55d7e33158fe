#pragma once

#include <sdfgl/detail/glsl/names.hpp>
#include <sdfgl/detail/tree/record.hpp>

namespace sdfgl::detail {

/// One place in the expanded tree, which is what a GLSL name belongs to.
struct Occurrence {
  /// Occurrences are named by their path down to this depth, and by their index below it.
  static constexpr std::uint32_t path_levels = 16;

  const Record* node = nullptr;
  std::uint32_t index = 0;  ///< in pre-order
  std::uint32_t depth = 0;
  std::uint32_t path = 0;  ///< bit n is set if level n took the second child

  [[nodiscard]] Occurrence child(std::size_t i) const {
    const auto skipped = static_cast<std::uint32_t>(i == 0 ? 0 : node->children[0]->size);
    const std::uint32_t turn = i == 1 && depth < path_levels ? 1U << depth : 0U;
    return {node->children[i], index + 1 + skipped, depth + 1, path | turn};
  }

  /// Appends `_{prefix}_{uid}`.
  void append_name(std::string& out, std::string_view root_uid) const {
    std::array<char, 2 * std::size_t{path_levels}> tail{'_', 'n'};
    char* end = tail.data();
    if (depth > path_levels) {
      end = std::to_chars(end + 2, &tail.back(), index).ptr;
    } else {
      for (std::uint32_t level = 0; level < depth; ++level) {
        *end++ = '_';
        *end++ = (path >> level & 1U) != 0 ? 'b' : 'a';
      }
    }
    out += '_';
    out += node->kind->prefix;
    out += '_';
    out += root_uid;
    out.append(tail.data(), static_cast<std::size_t>(end - tail.data()));
  }
};

/// Every occurrence of a tree, children first and from left to right.
inline std::vector<Occurrence> occurrences_of(const Record& root) {
  check_size(root);
  std::vector<Occurrence> occurrences(root.size);
  std::vector<Occurrence> waiting;
  Occurrence next{&root};
  for (std::size_t i = occurrences.size(); i-- > 0;) {
    occurrences[i] = next;
    const std::size_t arity = next.node->kind->arity();
    if (arity == 2) {
      waiting.push_back(next.child(0));
    }
    if (arity > 0) {
      next = next.child(arity - 1);
    } else if (!waiting.empty()) {
      next = waiting.back();
      waiting.pop_back();
    }
  }
  return occurrences;
}

}  // namespace sdfgl::detail

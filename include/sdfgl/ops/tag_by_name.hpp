#pragma once

#include <sdfgl/ops/paint.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace sdfgl {

/// A tree whose tags stand for names, so that a pick says which node to edit.
struct NameTags {
  Sdf tree;
  std::vector<std::string> names;  ///< by tag

  /// Empty for `no_tag`.
  [[nodiscard]] std::string name(int tag) const {
    const auto index = static_cast<std::size_t>(tag);
    return index < names.size() ? names[index] : std::string{};
  }
};

/// The same field with new tags: each shape's stands for its own name, or else for that of the
/// nearest named node above it. A subtree that was shared stays so.
template <Node N>
NameTags tag_by_name(const N& node) {
  using Tree = std::conditional_t<true, Sdf, N>;  // so that only callers compile a Tag
  struct Done {
    Tree tree;
    bool bare;  // some shape in it has no tag yet
  };
  const Tree& root = node;
  NameTags out;
  std::unordered_map<const detail::Record*, Done> done;
  detail::each_given_node(root.record(), [&](const detail::Record& next) {
    std::array<detail::Ref, 2> children;
    bool bare = next.kind->arity() == 0;
    for (std::size_t i = 0; i < next.kind->arity(); ++i) {
      const Done& child = done.at(next.given(i));
      children[i] = detail::Ref{&child.tree.record()};
      bare = bare || child.bare;
    }
    const bool is_tag = next.kind == &kind_of<Tag<Tree>>();
    Tree tree{is_tag ? children[0] : next.over(children.data())};
    if (bare && !next.name.empty()) {
      tree = Tag<Tree>{tree, static_cast<int>(out.names.size())};
      out.names.push_back(next.name);
      bare = false;
    }
    done.emplace(&next, Done{tree, bare});
  });
  out.tree = done.at(&root.record()).tree;
  return out;
}

}  // namespace sdfgl

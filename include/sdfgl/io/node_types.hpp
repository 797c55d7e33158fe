#pragma once

#include <sdfgl/catalogue.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace sdfgl {

/// The types of node that a scene file may use: the catalogue, and any that are added.
///
///     load_scene(path, NodeTypes{}.add<Ring>().add<Wobble<Sdf>>());
class NodeTypes {
 public:
  /// Throws an Error if another type has the same name.
  template <Node N>
  NodeTypes& add() {
    const Kind& kind = kind_of<N>();
    const Kind* known = find(kind.name);
    if (known == nullptr) {
      kinds_.push_back(&kind);
    } else if (known != &kind) {
      detail::fail({"there is already a type of node named \"", kind.name, "\""});
    }
    return *this;
  }

  /// Null if there is no such type.
  [[nodiscard]] const Kind* find(std::string_view name) const {
    for (const Kind* kind : kinds_) {
      if (kind->name == name) return kind;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> out;
    for (const Kind* kind : kinds_) out.emplace_back(kind->name);
    std::sort(out.begin(), out.end());
    return out;
  }

 private:
  std::vector<const Kind*> kinds_ = Catalogue::kinds();
};

}  // namespace sdfgl

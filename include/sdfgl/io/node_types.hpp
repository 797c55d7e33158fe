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
    const Kind* known = named(kind.name);
    if (known == nullptr) {
      kinds_.push_back(&kind);
    } else if (known != &kind) {
      detail::fail({"there is already a type of node named \"", kind.name, "\""});
    }
    return *this;
  }

  /// The type of that name, or else the only one that C++ would spell so: "SmoothUnion" stands for
  /// "smooth_union". Null if there is no such type.
  [[nodiscard]] const Kind* find(std::string_view name) const {
    const Kind* found = named(name);
    if (found != nullptr || name.empty() || !is_capital(name[0])) return found;
    const std::string wanted = letters_of(name);
    if (wanted.size() != name.size()) return nullptr;
    for (const Kind* kind : kinds_) {
      if (letters_of(kind->name) != wanted) continue;
      if (found != nullptr) return nullptr;
      found = kind;
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> out;
    for (const Kind* kind : kinds_) out.emplace_back(kind->name);
    std::sort(out.begin(), out.end());
    return out;
  }

 private:
  static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

  /// In lower case, and without underscores.
  static std::string letters_of(std::string_view name) {
    std::string letters;
    for (const char c : name) {
      if (c != '_') letters += is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return letters;
  }

  [[nodiscard]] const Kind* named(std::string_view name) const {
    for (const Kind* kind : kinds_) {
      if (kind->name == name) return kind;
    }
    return nullptr;
  }

  std::vector<const Kind*> kinds_ = Catalogue::kinds();
};

}  // namespace sdfgl

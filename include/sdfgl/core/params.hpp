#pragma once

#include <sdfgl/core/error.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace sdfgl {

/// The value of one uniform. Matrices are column-major; the vector is a `vec4` array.
using Value =
    std::variant<float, int, glm::vec3, glm::mat4, glm::vec2, glm::vec4, std::vector<glm::vec4>>;

/// A value for each uniform of a shader, in declaration order. Iterates as `[name, value]`.
class Params {
 public:
  using Entry = std::pair<std::string, Value>;

  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] bool contains(std::string_view name) const { return index(name) < size(); }

  /// Throws an Error if there is no such uniform.
  [[nodiscard]] const Value& at(std::string_view name) const {
    return entries_[checked_index(name)].second;
  }
  [[nodiscard]] Value& at(std::string_view name) { return entries_[checked_index(name)].second; }

  /// Calls `visitor(name, value)` for each uniform, with the value as its own type.
  template <std::invocable<const std::string&, const float&> Visitor>
  void visit(Visitor&& visitor) const {
    for (const Entry& entry : entries_) {
      std::visit([&](const auto& value) { visitor(entry.first, value); }, entry.second);
    }
  }

  void reserve(std::size_t count) { entries_.reserve(count); }
  void add(std::string name, Value value) {
    entries_.emplace_back(std::move(name), std::move(value));
  }

  bool operator==(const Params&) const = default;

 private:
  [[nodiscard]] std::size_t index(std::string_view name) const {
    std::size_t i = 0;
    while (i < size() && entries_[i].first != name) {
      ++i;
    }
    return i;
  }

  [[nodiscard]] std::size_t checked_index(std::string_view name) const {
    const std::size_t i = index(name);
    if (i == size()) {
      detail::fail({"there is no uniform named \"", name, "\""});
    }
    return i;
  }

  std::vector<Entry> entries_;
};

}  // namespace sdfgl

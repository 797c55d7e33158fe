#pragma once

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/glsl/occurrence.hpp>

namespace sdfgl {

/// Where a shader keeps the tree's parameters.
enum class Storage : std::uint8_t {
  named,   ///< a uniform for each, named as `to_glsl` names them
  packed,  ///< one array of vec4, which is smaller and quicker to upload
  baked,   ///< constants in the text, so every edit recompiles
};

namespace detail {

/// The GLSL type of a uniform, and the length of an array (else 0).
SDFGL_COLD inline std::pair<std::string_view, std::size_t> uniform_type(const Value& value) {
  constexpr std::array<std::string_view, 7> types{"float", "int",  "vec3", "mat4",
                                                  "vec2",  "vec4", "vec4"};
  const auto* array = std::get_if<std::vector<glm::vec4>>(&value);
  return {types[value.index()], array != nullptr ? array->size() : 0};
}

/// Appends `{qualifier}type name;` and a newline.
SDFGL_COLD inline void declare(std::string& out, std::string_view qualifier, std::string_view name,
                               const Value& value) {
  const auto [type, length] = uniform_type(value);
  append(out, {qualifier, type, " ", name, length > 0 ? concat({"[", length, "]"}) : "", ";\n"});
}

/// How a node's GLSL reads its parameters.
struct NodeInputs {
  /// By input number. The first are for a stage's own inputs, which its writer sets.
  std::vector<std::string> inputs = std::vector<std::string>(first_parameter);
  /// An array: one expression of the loop counter `i`, or when baked, every item.
  std::vector<std::string> items;
};

/// Stores parameters one by one, and tells how GLSL reads each.
class Uniforms {
 public:
  Params params;
  std::size_t vectors = 0;  ///< uniform registers used: drivers spend one even on a float
  /// If set, it receives the place in the packed array of each number that is stored.
  std::vector<std::size_t>* places = nullptr;

  explicit Uniforms(Storage storage, std::string array_name = {})
      : storage_(storage), array_name_(std::move(array_name)) {}

  [[nodiscard]] Storage storage() const { return storage_; }

  /// Stores one value. If `expression` is not null, sets it to the GLSL that reads the value.
  void add(std::string&& name, FieldType type, const float* numbers, std::string* expression) {
    const std::size_t count = number_count(type);
    if (storage_ == Storage::named) {
      if (expression != nullptr) {
        *expression = type == FieldType::integer ? concat({"float(", name, ")"}) : name;
      }
      params.add(std::move(name), to_value(type, numbers));
      vectors += (count + 3) / 4;
      return;
    }
    const std::size_t at = storage_ == Storage::packed ? pack(numbers, count) : 0;
    if (expression != nullptr) {
      *expression =
          storage_ == Storage::packed ? packed_text(at, count) : baked_text(numbers, count);
    }
  }

  /// Stores the parameters of the node at `occurrence`. `node_inputs` may be null.
  void add(const Occurrence& occurrence, std::string_view root_uid, NodeInputs* node_inputs) {
    const Record& node = *occurrence.node;
    const float* numbers = node.arguments.data();
    if (storage_ == Storage::named && !node.arguments.empty()) {
      stem_.assign(1, 'u');
      occurrence.append_name(stem_, root_uid);
      stem_ += '_';
      stem_size_ = stem_.size();
    }
    for (const FieldInfo& parameter : node.kind->parameters) {
      add(full_name(parameter.name), parameter.type, numbers,
          node_inputs != nullptr ? &node_inputs->inputs.emplace_back() : nullptr);
      numbers += number_count(parameter.type);
    }
    if (node.item_count() > 0) {
      std::vector<std::string> items = add_items(numbers + 1, node.item_count());
      if (node_inputs != nullptr) {
        node_inputs->items = std::move(items);
      }
    }
  }

  /// Call last.
  Params finish() {
    if (!packed_.empty()) {
      params.add(array_name_, std::move(packed_));
    }
    return std::move(params);
  }

  static Value to_value(FieldType type, const float* x) {
    // clang-format off
    switch (type) {
    case FieldType::real: return x[0];
    case FieldType::integer: return static_cast<int>(x[0]);
    case FieldType::vec2: return from_numbers<glm::vec2>(x);
    case FieldType::vec4: return from_numbers<glm::vec4>(x);
    case FieldType::mat4: return from_numbers<glm::mat4>(x);
    default: return from_numbers<glm::vec3>(x);
    }
    // clang-format on
  }

 private:
  [[nodiscard]] std::string full_name(std::string_view parameter) {
    if (storage_ != Storage::named) {
      return {};
    }
    stem_.replace(stem_size_, std::string::npos, parameter);
    return stem_;
  }

  SDFGL_COLD std::vector<std::string> add_items(const float* numbers, std::size_t count) {
    if (storage_ == Storage::packed) {
      return {concat({array_name_, "[", pack(numbers, 4 * count) / 4, " + i]"})};
    }
    std::vector<std::string> literals;
    std::vector<glm::vec4> items;
    for (std::size_t i = 0; i < count; ++i) {
      if (storage_ == Storage::baked) {
        literals.push_back(baked_text(numbers + 4 * i, 4));
      } else {
        items.push_back(from_numbers<glm::vec4>(numbers + 4 * i));
      }
    }
    if (storage_ == Storage::baked) {
      return literals;
    }
    params.add(full_name("items"), std::move(items));
    vectors += count;
    return {full_name("items[i]")};
  }

  /// Returns the first number's place. Short values share the last vector that has room.
  std::size_t pack(const float* numbers, std::size_t count) {
    std::size_t at = free_;
    if (at % 4 == 0 || at % 4 + count > 4) {
      at = 4 * packed_.size();
      packed_.resize(packed_.size() + (count + 3) / 4, glm::vec4{0.0f});
      vectors = packed_.size();
    }
    free_ = count < 4 ? at + count : free_;
    for (std::size_t i = 0; i < count; ++i) {
      packed_[(at + i) / 4][static_cast<glm::length_t>((at + i) % 4)] = numbers[i];
      if (places != nullptr) {
        places->push_back(at + i);
      }
    }
    return at;
  }

  [[nodiscard]] SDFGL_COLD std::string packed_text(std::size_t at, std::size_t count) const {
    const auto vector = [&](std::size_t i) { return concat({array_name_, "[", at / 4 + i, "]"}); };
    if (count == 16) {
      return concat({"mat4(", vector(0), ", ", vector(1), ", ", vector(2), ", ", vector(3), ")"});
    }
    return count == 4 ? vector(0)
                      : concat({vector(0), ".", std::string_view{"xyzw"}.substr(at % 4, count)});
  }

  SDFGL_COLD static std::string baked_text(const float* numbers, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      append(text, {i == 0 ? "" : ", ", float_literal(numbers[i])});
    }
    if (count == 1) {
      return text[0] == '-' ? concat({"(", text, ")"}) : text;
    }
    return concat({type_name(count), "(", text, ")"});
  }

  Storage storage_;
  std::string array_name_;
  std::string stem_;  ///< starts with what the current node's names share
  std::size_t stem_size_ = 0;
  std::vector<glm::vec4> packed_;
  std::size_t free_ = 0;
};

}  // namespace detail
}  // namespace sdfgl

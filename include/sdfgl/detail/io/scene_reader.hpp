#pragma once

#include <sdfgl/detail/io/json_fields.hpp>
#include <sdfgl/io/node_types.hpp>
#include <sdfgl/io/scene_format.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sdfgl::detail {

/// Builds each node as the parser reaches it, so a file costs little more memory than its tree.
class SceneReader {
 public:
  SceneReader(std::string_view text, const NodeTypes& types) : text_{text}, types_{types} {}

  Scene read() && {
    check_scene_size(text_.size(), made_);
    const Json document = JsonReader::read(
        text_, "nodes", [this](const Json& node, const Json& so_far) { take(node, so_far); });
    expect(document, Json::Type::object, "the file", "an object");
    check_version(document);
    check_keys(document, std::array<std::string, 3>{"sdfgl", "view", "nodes"});
    expect(required(document, "nodes"), Json::Type::array, "nodes", "a list");
    if (first_error_) fail({*first_error_});

    for (std::size_t i = 0; i + 1 < entries_.size(); ++i) {
      if (entries_[i].used) continue;
      fail(
          {place(entries_[i].offset), describe(*entries_[i].node),
           " is never used; only the last node is drawn, so name this one in the \"of\" of a later "
           "node, such as a union, or remove it"});
    }
    const Sdf root = entries_.empty() ? Sdf{} : Sdf{entries_.back().node};
    const Json* view = document.find("view");
    return {root, view != nullptr ? read_view(*view) : frame(root)};
  }

 private:
  struct Entry {
    Ref node;
    std::size_t offset;
    bool used = false;
  };

  [[nodiscard]] std::string place(std::size_t offset) const {
    return concat({"line ", line_at(text_, offset), ": "});
  }

  static void check_version(const Json& document) {
    const Json* version = document.find("sdfgl");
    if (version == nullptr) fail({"this is not a scene file: the key \"sdfgl\": 1 is missing"});
    const double number = expect(*version, Json::Type::number, "sdfgl", "the number 1").number;
    if (number != scene_version) {
      fail({"the file has ", number > scene_version ? "the newer " : "", "format version ",
            describe(*version), ", but this sdfgl reads version ", scene_version});
    }
  }

  /// A fault in a node may only mean that the format is newer, so it waits for the version.
  void take(const Json& node, const Json& document) {
    if (first_error_) return;
    try {
      add(node);
    } catch (const Error& error) {
      first_error_ = concat({place(node.offset), label(node), ": ", error.what()});
      if (document.find("sdfgl") == nullptr) return;
      check_version(document);
      fail({*first_error_});
    }
  }

  [[nodiscard]] std::string label(const Json& node) const {
    const Json* id = node.find("id");
    return id != nullptr ? "node " + describe(*id)
                         : concat({"entry ", entries_.size() + 1, " of nodes"});
  }

  void add(const Json& node) {
    expect(node, Json::Type::object, "it", "an object");
    const Kind& kind = read_kind(node);
    const std::vector<FieldValue> values = read_fields(node, kind);
    const std::vector<Ref> inputs = read_inputs(node, kind);

    std::array<Ref, 2> children;
    std::copy_n(inputs.begin(), kind.arity(), children.begin());
    Ref made = make_record(kind, children.data(), values, {});
    for (std::size_t i = 2; i < inputs.size(); ++i) {
      children = {made, inputs[i]};
      made = make_record(kind, children.data(), values, {});
    }
    check_size(*made);
    // A revolution holds a copy of its profile, however often that is shared.
    made_ += made->given_child != nullptr ? made->children[0]->vectors : 0;
    check_scene_size(text_.size(), made_);

    std::string_view name;
    if (const Json* id = node.find("id")) {
      const auto [known, is_new] = ids_.try_emplace(id_key(*id, "id"), entries_.size());
      if (!is_new) {
        fail(
            {"duplicate id; line ", line_at(text_, entries_[known->second].offset), " has it too"});
      }
      name = id->text;
    }
    if (const Json* own = node.find("name")) {
      name = expect(*own, Json::Type::string, "name", "a string").text;
    }
    entries_.push_back({std::move(made).named(name), node.offset});
  }

  [[nodiscard]] const Kind& read_kind(const Json& node) const {
    const Json& type = expect(required(node, "type"), Json::Type::string, "type", "a string");
    const Kind* kind = types_.find(type.text);
    if (kind == nullptr) {
      fail({"unknown type ", describe(type), "; the types are ", joined(types_.names())});
    }
    return *kind;
  }

  std::vector<FieldValue> read_fields(const Json& node, const Kind& kind) {
    std::vector<std::string>& keys = keys_[&kind];
    if (keys.empty()) {
      for (const FieldInfo& info : kind.fields) keys.push_back(field_key(kind, info));
      if (kind.arity() > 0) keys.emplace_back("of");
      keys.insert(keys.end(), {"type", "id", "name"});
    }
    check_keys(node, keys);

    std::vector<FieldValue> values;
    values.reserve(kind.fields.size());
    for (const FieldInfo& info : kind.fields) {
      const std::string& key = keys[values.size()];
      // A number under "id" can serve as both the node's id and a field of that name.
      const Json* plain = node.find(key) == nullptr ? node.find(info.name) : nullptr;
      const bool serves = plain != nullptr && plain->type == Json::Type::number;
      values.push_back(read_field(serves ? *plain : required(node, key), info.type));
    }
    return values;
  }

  std::vector<Ref> read_inputs(const Json& node, const Kind& kind) {
    std::vector<Ref> inputs;
    if (kind.role != Role::primitive) {
      const Json& of = expect(required(node, "of"), Json::Type::array, "of", "a list of ids");
      const bool combines = kind.role == Role::combiner;
      if (combines ? of.items.size() < 2 : of.items.size() != 1) {
        fail({kind.name, " takes ", combines ? "2 or more inputs" : "1 input", ", but \"of\" has ",
              of.items.size()});
      }
      for (const Json& id : of.items) inputs.push_back(use(id));
    }
    made_ += inputs.size() > 2 ? inputs.size() - 1 : 1;
    check_scene_size(text_.size(), made_);
    return inputs;
  }

  Ref use(const Json& id) {
    const auto found = ids_.find(id_key(id, "an item of \"of\""));
    if (found == ids_.end()) {
      fail({"the input ", describe(id), " is missing: no earlier node has that id"});
    }
    entries_[found->second].used = true;
    return entries_[found->second].node;
  }

  /// Keeps the ids 7 and "7" apart.
  static std::string id_key(const Json& id, std::string_view what) {
    if (id.type == Json::Type::number) return "#" + describe(id);
    return "$" + expect(id, Json::Type::string, what, "a string or a number").text;
  }

  [[nodiscard]] View read_view(const Json& object) const {
    View view;
    try {
      expect(object, Json::Type::object, "it", "an object");
      check_keys(object, std::array<std::string, 6>{"eye", "target", "fov_y_degrees", "up",
                                                    "near_clip", "far_clip"});
      const auto vector = [](const Json& x) {
        return read_field(x, FieldType::vec3).as<glm::vec3>();
      };
      const auto real = [](const Json& x) { return read_field(x, FieldType::real).as<float>(); };
      view.eye = vector(required(object, "eye"));
      view.target = vector(required(object, "target"));
      if (const Json* x = object.find("fov_y_degrees")) view.fov_y_degrees = real(*x);
      if (const Json* x = object.find("up")) view.up = vector(*x);
      if (const Json* x = object.find("near_clip")) view.near_clip = real(*x);
      if (const Json* x = object.find("far_clip")) view.far_clip = real(*x);
    } catch (const Error& error) {
      fail({place(object.offset), "view: ", error.what()});
    }
    view.validate();
    return view;
  }

  std::string_view text_;
  const NodeTypes& types_;
  std::unordered_map<const Kind*, std::vector<std::string>> keys_;  // The fields' come first.
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> ids_;
  std::size_t made_ = 0;
  std::optional<std::string> first_error_;
};

}  // namespace sdfgl::detail

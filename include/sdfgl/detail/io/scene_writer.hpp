#pragma once

#include <sdfgl/detail/io/json_fields.hpp>
#include <sdfgl/detail/tree/walk.hpp>
#include <sdfgl/io/scene_format.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sdfgl::detail {

/// Writes one node a line, and a shared subtree once.
class SceneWriter {
 public:
  /// Throws rather than write what could not be read back.
  std::string write(const Scene& scene) && {
    const Record& root = scene.root.record();
    check_size(root);
    append(out_, {"{\"sdfgl\": ", scene_version, ",\n"});
    write_view(scene.view);
    out_ += " \"nodes\": [\n";
    each_given_node(root, [&](const Record& node) {
      write_node(node, &node == &root);
      out_ += &node == &root ? "\n ]}\n" : ",\n";
      check_scene_size(out_.size(), ids_.size());
    });
    return std::move(out_);
  }

 private:
  void write_member(std::string_view key, const FieldValue& value) {
    append(out_, {", \"", key, "\": "});
    write_field(out_, value);
  }

  void write_view(const View& view) {
    view.validate();
    out_ += " \"view\": {\"eye\": ";
    write_field(out_, view.eye);
    write_member("target", view.target);
    write_member("fov_y_degrees", view.fov_y_degrees);
    if (view.up != View{}.up) write_member("up", view.up);
    if (view.near_clip) write_member("near_clip", *view.near_clip);
    if (view.far_clip) write_member("far_clip", *view.far_clip);
    out_ += "},\n";
  }

  void write_node(const Record& node, bool is_root) {
    const Kind& kind = *node.kind;
    // A name is the id, unless another node has it. A number is an id that gives no name.
    const bool has_name = !node.name.empty();
    const bool name_is_id = has_name && names_.insert(node.name).second;
    const std::string id = name_is_id ? json_string(node.name) : std::to_string(ids_.size() + 1);
    ids_.emplace(&node, id);

    out_ += "  {";
    if (name_is_id || !is_root) append(out_, {"\"id\": ", id, ", "});
    if (has_name && !name_is_id) append(out_, {"\"name\": ", json_string(node.name), ", "});
    append(out_, {"\"type\": ", json_string(kind.name)});
    const std::vector<FieldValue> values = node.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
      write_member(field_key(kind, kind.fields[i]), values[i]);
    }
    for (std::size_t i = 0; i < kind.arity(); ++i) {
      append(out_, {i == 0 ? ", \"of\": [" : ", ", ids_.at(node.given(i))});
    }
    out_ += kind.arity() > 0 ? "]}" : "}";
  }

  std::string out_;
  std::unordered_map<const Record*, std::string> ids_;
  std::unordered_set<std::string_view> names_;
};

}  // namespace sdfgl::detail

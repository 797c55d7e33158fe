#pragma once

// What the reader and the writer of scene files agree on. docs/scene-files.md describes the format.

#include <sdfgl/io/view.hpp>
#include <sdfgl/node/sdf.hpp>

#include <cstddef>
#include <string>

namespace sdfgl {

/// What a scene file holds. `Scene{tree}` takes a view that frames the tree.
struct Scene {
  Sdf root{};
  View view = frame(root);
};

namespace limits {

/// Bytes in a scene file.
inline constexpr std::size_t scene_bytes = std::size_t{64} << 20U;

/// Nodes in a scene file, counting each operator that a long "of" folds into.
inline constexpr std::size_t scene_nodes = 1'000'000;

}  // namespace limits

namespace detail {

inline constexpr int scene_version = 1;

inline bool is_format_key(std::string_view key) {
  return key == "id" || key == "name" || key == "type" || key == "of";
}

/// A field's key is its name. Where the format has taken that, the type goes in front: "tag_id".
inline std::string field_key(const Kind& kind, const FieldInfo& info) {
  return is_format_key(info.name) ? concat({kind.name, "_", info.name}) : std::string{info.name};
}

inline void check_scene_size(std::size_t bytes, std::size_t nodes) {
  if (bytes > limits::scene_bytes) {
    fail({"the scene's text is over the limit of ", limits::scene_bytes, " bytes"});
  }
  if (nodes > limits::scene_nodes) {
    fail({"the scene is over the limit of ", limits::scene_nodes, " nodes for a file"});
  }
}

}  // namespace detail
}  // namespace sdfgl

#pragma once

// Scene files. Needs nlohmann/json.

#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/detail/io/scene_reader.hpp>
#include <sdfgl/detail/io/scene_writer.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace sdfgl {

/// Reads a scene from JSON text. Anything wrong or unknown in it is an Error that gives the line,
/// the node and the cause.
inline Scene parse_scene(std::string_view text, const NodeTypes& types = {}) {
  return detail::SceneReader{text, types}.read();
}

/// parse_scene for a file. An Error names the file too.
inline Scene load_scene(const std::filesystem::path& path, const NodeTypes& types = {}) {
  const std::string text = detail::read_file(path, limits::scene_bytes);
  try {
    return parse_scene(text, types);
  } catch (const Error& error) {
    detail::fail({detail::path_text(path), ": ", error.what()});
  }
}

/// JSON from which parse_scene gives back the same floats, names and sharing of subtrees.
inline std::string scene_text(const Scene& scene) { return detail::SceneWriter{}.write(scene); }

/// Writes scene_text to a file. A failure leaves the old file whole.
inline void save_scene(const std::filesystem::path& path, const Scene& scene) {
  detail::write_file(path, scene_text(scene));
}

}  // namespace sdfgl

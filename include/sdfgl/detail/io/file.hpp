#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/io/draft_file.hpp>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

namespace sdfgl::detail {

/// A path as UTF-8, for messages.
inline std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) {
  std::string text = path_text(path.extension());
  for (char& c : text) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return text;
}

inline Error file_error(std::string_view action, const std::filesystem::path& path,
                        std::error_code cause = {errno, std::generic_category()}) {
  return Error{"cannot " + std::string{action} + " " + path_text(path) + ": " + cause.message()};
}

/// The bytes of a file or pipe. Throws as soon as it is known to hold more than `max_bytes`.
inline std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_bytes) {
      throw Error{path_text(path) + " is over the limit of " + std::to_string(max_bytes) +
                  " bytes"};
    }
  };
  std::error_code unknown;
  if (std::filesystem::is_directory(path, unknown)) {
    throw file_error("read", path, std::make_error_code(std::errc::is_a_directory));
  }
  const auto size = std::filesystem::file_size(path, unknown);
  if (!unknown) check_size(size);

  std::ifstream in{path, std::ios::binary};
  if (!in) throw file_error("read", path);
  std::string bytes;
  std::array<char, 16384> block;
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    check_size(bytes.size());
  }
  if (in.bad()) throw file_error("read", path);
  return bytes;
}

/// Sets errno on failure.
inline bool write_in_place(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream out{path, std::ios::binary};
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  return out.good();
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
inline std::filesystem::path follow_links(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;
  fs::path end = path;
  std::error_code error;
  for (int links = 0; fs::is_symlink(end, error); ++links) {
    end = end.parent_path() / fs::read_symlink(end, error);
    if (links == most_links) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    if (error) throw file_error("write", path, error);
  }
  return end;
}

/// Replaces a file in one step, so that a failure or a power cut leaves a whole file. A symbolic
/// link stays a link, and the file keeps its permissions.
inline void write_file(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // Never rename over a device or a pipe.
    if (!write_in_place(path, bytes)) throw file_error("write", path);
    return;
  }
  // Renaming would get past a read-only file's protection.
  if (fs::exists(old) && !std::ofstream{path, std::ios::app}) throw file_error("write", path);

  const fs::path target = follow_links(path);
  const fs::path draft =
      target.parent_path() / (".sdfgl-" + std::to_string(std::random_device{}()));
  error = write_draft(draft, bytes, fs::exists(old) ? &target : nullptr);
  if (error) throw file_error("write", path, error);
  fs::rename(draft, target, error);
  if (error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw file_error("write", path, error);
  }
  sync_folder(target.parent_path());
}

}  // namespace sdfgl::detail

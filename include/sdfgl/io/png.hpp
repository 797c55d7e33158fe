#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/detail/io/stb.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace sdfgl {

/// The widest and tallest picture that write_png takes; stb counts bytes in an int.
inline constexpr int max_png_side = 16384;

/// Writes 8-bit RGBA pixels, top row first. A failure leaves any old file whole.
inline void write_png(const std::filesystem::path& path, int width, int height,
                      std::span<const std::uint8_t> rgba) {
  const std::string size = std::to_string(width) + " x " + std::to_string(height);
  if (width < 1 || height < 1 || width > max_png_side || height > max_png_side) {
    throw Error{"write_png: each side must be from 1 to " + std::to_string(max_png_side) +
                " pixels, but the size is " + size};
  }
  const auto bytes = 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (rgba.size() != bytes) {
    throw Error{"write_png: " + size + " RGBA pixels take " + std::to_string(bytes) +
                " bytes, but there are " + std::to_string(rgba.size())};
  }

  std::string png;
  const auto append = [](void* out, void* data, int count) {
    static_cast<std::string*>(out)->append(static_cast<char*>(data),
                                           static_cast<std::size_t>(count));
  };
  if (!detail::stb::stbi_write_png_to_func(append, &png, width, height, 4, rgba.data(), 0)) {
    throw Error{"write_png: out of memory for " + size + " pixels"};
  }
  detail::write_file(path, png);
}

}  // namespace sdfgl

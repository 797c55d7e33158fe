#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/cells/instruction_set.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The Error that a coarser grid may cure.
class OutOfRoom : public Error {
 public:
  OutOfRoom()
      : Error(
            "the pruned scene needs more memory than PruneOptions::max_bytes and max_texture_size "
            "allow") {}
};

/// A 2D texture used as a growing array, which notes the rows that change.
class RowStore {
 public:
  RowStore(Texture& texture, std::size_t max_rows) : texture_(texture), max_rows_(max_rows) {}

  /// A texel's place as the shader takes it: the row, plus the fraction of it.
  static float address(std::size_t texel) { return static_cast<float>(texel) / row_length; }

  /// Room for `count` texels from `first` on. Throws OutOfRoom past the limit.
  float* write(std::size_t first, std::size_t count) {
    constexpr auto row = static_cast<std::size_t>(row_length);
    const auto channels = static_cast<std::size_t>(texture_.channels);
    const std::size_t rows = (first + count + row - 1) / row;
    if (rows * row * channels > texture_.texels.size()) {
      if (rows > max_rows_) {
        throw OutOfRoom{};
      }
      // The spare rows let most edits upload a few rows rather than a new texture.
      const std::size_t height = glm::min(rows + rows / 4 + 8, max_rows_);
      texture_.texels.resize(height * row * channels);
      texture_.size = {row_length, static_cast<int>(height), 1};
      texture_.replaced = true;
    }
    if (!texture_.replaced) {
      note_rows(static_cast<int>(first / row), static_cast<int>(rows));
    }
    return &texture_.texels[first * channels];
  }

 private:
  void note_rows(int first, int end) {
    for (TexelRegion& region : texture_.changed) {
      if (first <= region.offset.y + region.size.y && end >= region.offset.y) {
        end = glm::max(end, region.offset.y + region.size.y);
        region.offset.y = glm::min(first, region.offset.y);
        region.size.y = end - region.offset.y;
        return;
      }
    }
    texture_.changed.push_back({{0, first, 0}, {row_length, end - first, 1}});
  }

  Texture& texture_;
  std::size_t max_rows_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

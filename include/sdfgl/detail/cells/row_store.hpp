#pragma once

#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/cells/instruction_set.hpp>
#include <sdfgl/detail/core/hash_table.hpp>

#include <cstring>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A 2D texture used as a growing array, which notes the rows that change.
class RowStore {
 public:
  static constexpr auto row = static_cast<std::size_t>(row_length);

  /// Address 0 means nothing, so the first texels are left alone.
  RowStore(Texture& texture, std::size_t max_rows) : texture_(texture), max_rows_(max_rows) {
    write(take(2), 2);
  }

  /// A texel's place as the shader takes it: the row, plus the fraction of it.
  static float address(std::size_t texel) { return static_cast<float>(texel) / row_length; }

  [[nodiscard]] std::size_t used() const { return used_; }
  /// True once something did not fit. What was stored before that is whole.
  [[nodiscard]] bool full() const { return full_; }

  /// The first of `count` new texels, at a multiple of `alignment`. It is 0 if they do not fit.
  std::size_t take(std::size_t count, std::size_t alignment = 1) {
    const std::size_t first = (used_ + alignment - 1) / alignment * alignment;
    const std::size_t rows = (first + count + row - 1) / row;
    full_ = full_ || rows > max_rows_;
    if (full_) {
      return 0;
    }
    if (rows * row * channels() > texture_.texels.size()) {
      // The spare rows let most edits upload a few rows rather than a new texture.
      const std::size_t height = glm::min(rows + rows / 4 + 4, max_rows_);
      texture_.texels.resize(height * row * channels());
      texture_.size = {row_length, static_cast<int>(height), 1};
      texture_.replaced = true;
    }
    used_ = first + count;
    return first;
  }

  /// For changing texels that have been taken.
  float* write(std::size_t first, std::size_t count) {
    if (!texture_.replaced) {
      note_rows(static_cast<int>(first / row), static_cast<int>((first + count + row - 1) / row));
    }
    return &texture_.texels[first * channels()];
  }

  /// A block that is longer than a row starts one.
  enum class Layout : std::uint8_t { anywhere, even, in_one_row };

  /// The first texel of a copy of `numbers`. Equal blocks are stored once.
  std::size_t share(std::span<const float> numbers, Layout layout = Layout::anywhere) {
    const std::size_t count = numbers.size() / channels();
    const auto fits = [&](std::size_t first) {
      return layout == Layout::even
                 ? first % 2 == 0
                 : layout != Layout::in_one_row || first % row == 0 || first % row + count <= row;
    };
    const auto same = [&](std::size_t first) {
      return first > 0 && first + count <= used_ && fits(first) &&
             std::memcmp(&texture_.texels[first * channels()], numbers.data(),
                         numbers.size_bytes()) == 0;
    };
    return blocks_.find_or_add(hash_numbers(0, numbers), same, [&] {
      const std::size_t first = take(count, fits(used_) ? 1 : layout == Layout::even ? 2 : row);
      if (!full_) {
        std::copy(numbers.begin(), numbers.end(), write(first, count));
      }
      return static_cast<std::uint32_t>(first);
    });
  }

 private:
  [[nodiscard]] std::size_t channels() const { return static_cast<std::size_t>(texture_.channels); }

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
  std::size_t used_ = 0;
  bool full_ = false;
  HashTable blocks_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

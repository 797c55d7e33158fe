#pragma once

// A cell's texel, in the grid or in a brick, is one of:
//   0 to 2^24 - 1       empty; in the grid, its Skips
//   above -brick_base   minus a program's address
//   the rest            minus (brick_base + a brick's number); brick n is texels 64 n to 64 n + 63

#include <sdfgl/detail/cells/builder.hpp>
#include <sdfgl/detail/cells/skips.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline constexpr float brick_base = 16384;

/// Addresses are floats, which count texels exactly for this many rows.
inline constexpr std::size_t max_rows = (1U << 24U) / row_length;

/// The three textures of a pruned scene, and how builds are written into them.
class CellTextures {
 public:
  enum Index : std::uint8_t { grid_index, bricks_index, programs_index };

  const Grid grid;
  const InstructionSet set;
  std::array<Texture, 3> textures;
  ProgramStore programs;

  CellTextures(const Grid& cell_grid, InstructionSet instructions, std::size_t brick_rows,
               std::size_t program_rows)
      : grid(cell_grid),
        set(std::move(instructions)),
        textures(make_textures(grid)),
        programs(textures[programs_index], program_rows, set),
        bricks_(textures[bricks_index], brick_rows),
        skips_(grid.cells) {
    bricks_.write(0, 1);
  }

  CellTextures(const CellTextures&) = delete;
  CellTextures& operator=(const CellTextures&) = delete;

  /// Stores a build's programs and bricks, and returns its cells' texels. Nothing refers to them
  /// yet, so the scene is unchanged if this throws. The order does not depend on threads.
  std::vector<float> stage(const Build& build, const Program& program) {
    std::vector<std::vector<float>> addresses;
    for (const CellWorker& worker : build.workers) {
      addresses.emplace_back(worker.program_count());
    }
    std::vector<float> texels(build.cells.size());
    for (const auto& job : build.jobs) {
      job.first.each([&](glm::ivec3 cell) {
        const std::size_t at = build.box.index(cell);
        texels[at] =
            texel(build.cells[at], build.workers[job.second], program, addresses[job.second]);
      });
    }
    return texels;
  }

  /// Puts staged texels into the grid.
  void commit(const CellBox& box, const std::vector<float>& texels, std::size_t threads) {
    Texture& texture = textures[grid_index];
    std::size_t next = 0;
    CellBox changed;
    box.each([&](glm::ivec3 cell) {
      float& target = texture.texels[grid.cells.index(cell)];
      const float value = texels[next++];
      // A cell that stays empty keeps its skips.
      if ((value < 0 || target < 0) && value != target) {
        changed = changed.with(cell);
        free_bricks(std::exchange(target, value));
        skips_.set(cell, value >= 0);
      }
    });
    skips_.refresh(threads, [&](glm::ivec3 cell) {
      if (float& target = texture.texels[grid.cells.index(cell)]; target >= 0) {
        target = skips_.packed(cell);
        changed = changed.with(cell);
      }
    });
    if (!texture.replaced && changed.count() > 0) {
      texture.changed.push_back({changed.first, changed.size()});
    }
  }

  [[nodiscard]] std::size_t brick_bytes() const {
    return (brick_count_ - free_.size()) * sizeof(Brick);
  }

 private:
  static std::array<Texture, 3> make_textures(const Grid& grid) {
    std::array<Texture, 3> made;
    made[grid_index] = {
        3, 1, grid.cells.end, std::vector<float>(grid.cells.count(), Skips::all_longest), true, {}};
    made[bricks_index].channels = 1;
    return made;
  }

  float texel(CellContent content, const CellWorker& worker, const Program& program,
              std::vector<float>& addresses) {
    if (content.empty()) {
      return 0;
    }
    if (!content.is_brick()) {
      float& address = addresses[content.number()];
      address = address > 0 ? address : programs.add(program, worker.program(content.number()));
      return -address;
    }
    std::array<float, 64> inner{};
    for (std::size_t i = 0; i < inner.size(); ++i) {
      inner[i] = texel(worker.bricks[content.number()][i], worker, program, addresses);
    }
    const std::size_t number = free_.empty() ? brick_count_ : free_.back();
    std::copy(inner.begin(), inner.end(), bricks_.write(64 * number, 64));
    if (free_.empty()) {
      ++brick_count_;
    } else {
      free_.pop_back();
    }
    return -(brick_base + static_cast<float>(number));
  }

  void free_bricks(float value) {
    if (value <= -brick_base) {
      const auto number = static_cast<std::size_t>(-value - brick_base);
      for (std::size_t i = 0; i < 64; ++i) {
        free_bricks(textures[bricks_index].texels[64 * number + i]);
      }
      free_.push_back(number);
    }
  }

  RowStore bricks_;
  std::size_t brick_count_ = 0;
  std::vector<std::size_t> free_;
  Skips skips_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

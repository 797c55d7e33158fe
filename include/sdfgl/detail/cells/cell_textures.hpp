#pragma once

// A cell's texel, in a grid or in a brick, is one of:
//   0 to 2^24 - 1       empty; in a grid, its Skips
//   above -brick_base   minus what Encoder::add gives
//   the rest            minus (brick_base + a brick's number); brick n is texels 64 n to 64 n + 63

#include <sdfgl/detail/cells/atlas.hpp>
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
  enum Index : std::uint8_t { grids_index, lists_index, instructions_index };

  /// The new texels of a box of cells. It has none if all are empty.
  struct Patch {
    CellBox box;
    std::vector<float> texels;
  };

  const std::vector<Grid>
      grids;  ///< each instance's and that of their gates, if any; then the scene's
  const Atlas atlas;
  InstructionSet set;
  std::array<Texture, 3> textures;
  RowStore lists;  ///< programs and bricks
  RowStore instructions;

  CellTextures(std::vector<Grid> cell_grids, InstructionSet instruction_set, std::size_t list_rows,
               std::size_t instruction_rows)
      : grids(std::move(cell_grids)),
        atlas(grids),
        set(std::move(instruction_set)),
        textures(make_textures(atlas.size)),
        lists(textures[lists_index], list_rows),
        instructions(textures[instructions_index], instruction_rows) {
    for (const Grid& grid : grids) {
      const glm::ivec3 corner = atlas.corners[skips_.size()];
      const CellBox all{-corner, atlas.size - corner};
      CellBox{{0, 0, 0}, {1, grid.cells.end.y, grid.cells.end.z}}.each([&](glm::ivec3 row) {
        std::fill_n(&textures[grids_index].texels[all.index(row)], grid.cells.end.x,
                    Skips::all_longest);
      });
      skips_.emplace_back(grid.cells);
    }
  }

  CellTextures(const CellTextures&) = delete;
  CellTextures& operator=(const CellTextures&) = delete;

  /// Stores a build's programs and bricks, and returns its cells' texels. Nothing refers to them
  /// yet, so the scene is unchanged if they did not fit.
  std::vector<Patch> stage(const Build& build, Encoder& encoder) {
    std::vector<std::vector<float>> addresses;
    for (const auto& worker : build.workers) {
      addresses.emplace_back(worker->program_count());
    }
    std::vector<Patch> patches;
    for (const Build::Job& job : build.jobs) {
      std::vector<float>& texels = patches.emplace_back(Patch{job.box, {}}).texels;
      texels.reserve(job.cells.size());
      for (const CellContent content : job.cells) {
        texels.push_back(content.empty() ? 0
                                         : texel(content, *build.workers[job.worker], encoder,
                                                 addresses[job.worker]));
      }
    }
    return patches;
  }

  /// Puts staged texels into grid number `space`.
  void commit(std::size_t space, std::span<const Patch> patches, std::size_t threads) {
    Texture& texture = textures[grids_index];
    const CellBox all{-atlas.corners[space], atlas.size - atlas.corners[space]};
    Skips& skips = skips_[space];
    CellBox changed;
    for (const Patch& patch : patches) {
      std::size_t next = 0;
      // A new texture is all empty.
      (patch.texels.empty() && fresh_ ? CellBox{} : patch.box).each([&](glm::ivec3 cell) {
        float& target = texture.texels[all.index(cell)];
        const float value = patch.texels.empty() ? 0 : patch.texels[next++];
        // A cell that stays empty keeps its skips.
        if ((value < 0 || target < 0) && value != target) {
          changed = changed.with(cell);
          free_bricks(std::exchange(target, value));
          skips.set(cell, value >= 0);
        }
      });
    }
    skips.refresh(threads, [&](glm::ivec3 cell) {
      if (float& target = texture.texels[all.index(cell)]; target >= 0) {
        target = skips.packed(cell);
        changed = changed.with(cell);
      }
    });
    if (!texture.replaced && changed.count() > 0) {
      texture.changed.push_back({changed.first + atlas.corners[space], changed.size()});
    }
    fresh_ = fresh_ && space + 1 < grids.size();
  }

  /// Around the scene's detail.
  [[nodiscard]] Bounds box() const {
    return set.instanced ? grids.back().box().merged(grids[grids.size() - 2].box())
                         : grids.back().box();
  }

  [[nodiscard]] std::size_t brick_bytes() const { return brick_count_ * sizeof(Brick); }

 private:
  static std::array<Texture, 3> make_textures(glm::ivec3 size) {
    std::array<Texture, 3> made;
    made[grids_index] = {3,    1, size, std::vector<float>(CellBox{{0, 0, 0}, size}.count()),
                         true, {}};
    made[lists_index].channels = 1;
    return made;
  }

  float texel(CellContent content, const CellWorker& worker, Encoder& encoder,
              std::vector<float>& addresses) {
    if (content.empty() || lists.full() || instructions.full()) {
      return 0;
    }
    if (!content.is_brick()) {
      float& address = addresses[content.number()];
      address = address > 0
                    ? address
                    : encoder.add(worker.steps(content.number()), worker.bounds(content.number()));
      return -address;
    }
    std::array<float, 64> inner{};
    for (std::size_t i = 0; i < inner.size(); ++i) {
      inner[i] = texel(worker.bricks[content.number()][i], worker, encoder, addresses);
    }
    // Bricks are taken eight at a time, so that little is lost to their alignment.
    const std::size_t first = free_.empty() ? lists.take(8 * inner.size(), inner.size()) : 0;
    for (std::size_t i = first > 0 ? 8 : 0; i-- > 0;) {
      free_.push_back(first / inner.size() + i);
    }
    if (free_.empty()) {
      return 0;
    }
    const std::size_t number = free_.back();
    free_.pop_back();
    ++brick_count_;
    std::copy(inner.begin(), inner.end(), lists.write(64 * number, 64));
    return -(brick_base + static_cast<float>(number));
  }

  void free_bricks(float value) {
    if (value <= -brick_base) {
      const auto number = static_cast<std::size_t>(-value - brick_base);
      for (std::size_t i = 0; i < 64; ++i) {
        free_bricks(textures[lists_index].texels[64 * number + i]);
      }
      free_.push_back(number);
      --brick_count_;
    }
  }

  std::size_t brick_count_ = 0;
  std::vector<std::size_t> free_;
  std::vector<Skips> skips_;
  bool fresh_ = true;  ///< until the scene's own grid is first filled
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

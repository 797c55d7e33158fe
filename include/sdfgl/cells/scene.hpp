#pragma once

#include <sdfgl/detail/cells/baked_scene.hpp>

#include <optional>
#include <string>

namespace sdfgl {

/// A tree as a grid of cells with a short program each, in textures that one fixed shader reads.
/// docs/large-scenes.md tells how to draw one.
class PrunedScene {
 public:
  explicit PrunedScene(const Sdf& tree = {}, const PruneOptions& options = {})
      : PrunedScene(options, Unbuilt{}) {
    update(tree);
  }

  /// Changes the scene to `tree`, pruning again only the cells that the differences reach. Each
  /// texture then tells what to upload. After an Error the scene is as it was.
  void update(const Sdf& tree) {
    if (const std::string refusal = try_update(tree); !refusal.empty()) {
      detail::fail({refusal});
    }
  }

  /// The same, but for a sound tree that is past a limit of cells it returns the reason in place of
  /// throwing it. That is empty after a success.
  [[nodiscard]] std::string try_update(const Sdf& tree) {
    detail::check_solid(tree.record());
    // After a failed update, what the one before it changed may still be waiting for upload.
    if (!std::exchange(failed_, true) && baked_.cells) {
      for (Texture& texture : baked_.cells->textures) {
        texture.replaced = false;
        texture.changed.clear();
      }
    }
    const bool built = baked_.cells != nullptr;
    if (!built || (tree.record().content != tree_.record().content && !baked_.edit(tree))) {
      // Kinds that have gone stay in the shader, so that removing a shape never recompiles.
      detail::BakedScene fresh;
      const detail::Failure failure =
          fresh.build(tree, options_, built ? &baked_.cells->set : nullptr, built ? 0.1f : 0);
      if (failure) {
        return !failure.reason.empty() ? failure.reason
                                       : "the pruned scene needs more memory than "
                                         "PruneOptions::max_bytes and max_texture_size allow";
      }
      baked_ = std::move(fresh);
    }
    tree_ = tree;
    failed_ = false;
    return {};
  }

  /// The constructor in the manner of `try_update`.
  static std::optional<PrunedScene> try_build(const Sdf& tree, const PruneOptions& options,
                                              std::string& refusal) {
    PrunedScene scene{options, Unbuilt{}};
    refusal = scene.try_update(tree);
    return refusal.empty() ? std::optional{std::move(scene)} : std::nullopt;
  }

  [[nodiscard]] const Sdf& tree() const { return tree_; }
  [[nodiscard]] const PruneOptions& options() const { return options_; }

  /// The grids, the lists and the instructions, in the order of the shader's samplers.
  [[nodiscard]] std::span<const Texture> textures() const { return baked_.cells->textures; }

  /// The memory that the textures take on the GPU.
  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = 0;
    for (const Texture& texture : textures()) {
      total += texture.texels.size() * sizeof(float);
    }
    return total;
  }

  [[nodiscard]] const detail::SceneLayout& layout() const { return baked_.layout; }
  [[nodiscard]] const detail::CellTextures& cells() const { return *baked_.cells; }

 private:
  struct Unbuilt {
    explicit Unbuilt() = default;
  };

  PrunedScene(const PruneOptions& options, Unbuilt /*tag*/) : options_(options) {
    if (options.max_texture_size < detail::row_length || options.max_3d_texture_size < 2 ||
        options.max_bytes < (1U << 20U) || options.threads < 0) {
      detail::fail({"PruneOptions: max_texture_size is ", options.max_texture_size,
                    ", max_3d_texture_size ", options.max_3d_texture_size, ", max_bytes ",
                    options.max_bytes, " and threads ", options.threads,
                    ", but they must be at least ", detail::row_length, ", 2, ", 1U << 20U,
                    " and 0"});
    }
  }

  PruneOptions options_;
  Sdf tree_;
  detail::BakedScene baked_;
  bool failed_ = false;
};

/// Whether a tree draws faster from a PrunedScene than from an inline shader, which runs every edge
/// of a polygon and every sample of a repetition at each step.
inline bool prefers_pruned(const Sdf& tree) {
  constexpr float few = 12;
  const detail::Record& root = tree.record();
  return static_cast<float>(root.leaves) > few ||
         detail::Work{detail::program_of(root).list()}.marching > few;
}

}  // namespace sdfgl

#pragma once

#include <sdfgl/cells/scene.hpp>
#include <sdfgl/core/error.hpp>
#include <sdfgl/gl/api.hpp>
#include <sdfgl/gl/textures.hpp>
#include <sdfgl/shader/options.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace sdfgl::gl {

/// How a tree reaches the GPU.
enum class Method {
  automatic,  ///< Whichever suits the tree and the context.
  inlined,    ///< As shader text, with its numbers in uniforms.
  pruned,     ///< As textures, which a small shader reads. ES 2 cannot.
};

struct RendererOptions {
  /// `dialect` and `uniform_budget` come from the context unless they are changed here. Parameters
  /// are packed unless they are baked, and `layer` and `camera_uniforms` are ignored.
  ShaderOptions shader{};
  Method method = Method::automatic;
  /// `soft` follows `shader`, and texture sizes are kept within the driver's limits.
  PruneOptions prune{};
};

}  // namespace sdfgl::gl

namespace sdfgl::detail {

/// What a context can do, asked once.
class GlLimits {
 public:
  explicit GlLimits(const gl::Api& api)
      : float_textures_(gl::Textures::supported(api)),
        units_(api.bound(gl::enums::max_texture_image_units)) {
    if (api.profile() == gl::Profile::es) {
      dialect_ = api.version() >= 30 ? Dialect::es300 : Dialect::es100;
      vectors_ = api.integer(gl::enums::max_fragment_uniform_vectors);
    } else {
      dialect_ = api.profile() == gl::Profile::core ? Dialect::glsl330 : Dialect::glsl110;
      vectors_ = api.integer(gl::enums::max_fragment_uniform_components) / 4;
    }
    if (api.profile() == gl::Profile::core && api.version() < 33) {
      constexpr std::string_view lines[] = {"#version 130\n", "#version 140\n", "#version 150\n"};
      early_core_version_ = lines[api.version() - 30];
    }
    if (float_textures_) {
      texture_size_ = api.integer(gl::enums::max_texture_size);
      texture_3d_size_ = api.integer(gl::enums::max_3d_texture_size);
    }
  }

  /// See `ContextNeeds`.
  std::string_view early_core_version() const { return early_core_version_; }

  /// The first of the last `count` texture units. Hosts number their own from 0, which is also
  /// where a sampler in a user's GLSL reads.
  unsigned last_units(std::size_t count) const {
    return count < units_ ? units_ - static_cast<unsigned>(count) : 0;
  }

  /// A user's options, completed and limited for the context.
  gl::RendererOptions fit(gl::RendererOptions options) const {
    fit_shader(options.shader);
    options.prune.soft = is_soft(options.shader);
    options.prune.max_texture_size = (std::min)(options.prune.max_texture_size, texture_size_);
    options.prune.max_3d_texture_size =
        (std::min)(options.prune.max_3d_texture_size, texture_3d_size_);

    const bool can_prune = float_textures_ && syntax_of(options.shader).float_textures;
    if (options.method == gl::Method::pruned && !can_prune) {
      fail({"Method::pruned needs float textures, which ", syntax_of(options.shader).name,
            " lacks in this context"});
    }
    if (options.method == gl::Method::automatic &&
        (!can_prune || options.shader.storage == Storage::baked)) {
      options.method = gl::Method::inlined;
    }
    return options;
  }

 private:
  // Some drivers keep a shader's literals among its uniforms.
  static constexpr int literal_vectors = 16;

  void fit_shader(ShaderOptions& options) const {
    static const ShaderOptions defaults;
    const int budget = vectors_ - literal_vectors;
    if (options.dialect == defaults.dialect) options.dialect = dialect_;
    if (options.uniform_budget == defaults.uniform_budget || options.uniform_budget > budget) {
      options.uniform_budget = budget;
    }
    if (options.storage == Storage::named) options.storage = Storage::packed;
    options.layer = Layer::program;
    options.camera_uniforms = true;
    validate(options);
  }

  bool float_textures_;
  unsigned units_;
  std::string_view early_core_version_;
  Dialect dialect_ = Dialect::glsl110;
  int vectors_ = 0, texture_size_ = 0, texture_3d_size_ = 0;
};

}  // namespace sdfgl::detail

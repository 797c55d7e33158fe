#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/gl/host_effects.hpp>
#include <sdfgl/detail/gl/host_state.hpp>
#include <sdfgl/detail/gl/loop_guard.hpp>
#include <sdfgl/gl/api.hpp>
#include <sdfgl/gl/full_screen.hpp>
#include <sdfgl/gl/renderer_options.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/gl/textures.hpp>
#include <sdfgl/shader/assemble.hpp>
#include <sdfgl/shader/pruned.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace sdfgl::detail {
class CoinPainter;
}

namespace sdfgl::gl {

/// Draws a tree into the host's framebuffer. The context that is current at construction must be
/// current for every call, and for the destructor.
class Renderer {
 public:
  template <Loader F>
  explicit Renderer(F loader, RendererOptions options = {})
      : Renderer(Api{std::move(loader)}, std::move(options)) {}

  explicit Renderer(const Api& api, RendererOptions options = {})
      : gpu_(std::make_unique<Gpu>(api)),
        options_(std::move(options)),
        fitted_(gpu_->limits.fit(options_)) {}

  /// Compiles only if the shader's text must change. After an Error, which holds the driver's log
  /// if there is one, the renderer still draws the scene that it had.
  void set_scene(const Sdf& tree) {
    load(tree, fitted_);
    tree_ = tree;
  }

  /// Changes the scene and the options in one step.
  void set_scene(const Sdf& tree, RendererOptions options) {
    RendererOptions fitted = gpu_->limits.fit(options);
    load(tree, fitted);
    tree_ = tree;
    options_ = std::move(options);
    fitted_ = std::move(fitted);
  }

  /// Changes the options, with the same promises as `set_scene`.
  void set_options(RendererOptions options) {
    if (gpu_->program) return set_scene(tree_, std::move(options));
    fitted_ = gpu_->limits.fit(options);
    options_ = std::move(options);
  }

  /// Draws with the host's framebuffer, viewport, depth test and blending, and restores all that it
  /// changes. `view` may include an affine model matrix. Draws nothing before the first scene.
  /// On llvmpipe it waits for the frame, and throws an Error if that driver cannot finish it.
  /// The first draw under fog, and the first under polygon offset, compile the code for it.
  void draw(const glm::mat4& view, const glm::mat4& projection) {
    draw_layer(view, projection, {});
  }

  const Sdf& scene() const { return tree_; }
  const RendererOptions& options() const { return options_; }
  Dialect dialect() const { return fitted_.shader.dialect; }
  /// How the scene is drawn: `inlined` or `pruned`.
  Method method() const { return gpu_->textures.empty() ? Method::inlined : Method::pruned; }
  /// The scene's cells, or null if it is inlined or its last change failed to compile.
  const PrunedScene* pruned() const { return pruned_ ? &*pruned_ : nullptr; }
  /// The number of programs built so far.
  std::size_t compile_count() const { return compile_count_; }

 private:
  friend class detail::CoinPainter;

  // On the heap, so that its parts can refer to the table while the renderer moves.
  struct Gpu {
    explicit Gpu(Api functions) : api(std::move(functions)) {}

    Api api;
    detail::GlLimits limits{api};
    detail::LoopGuard guard{api};
    FullScreen triangle{api};
    Textures textures{api};
    std::optional<ShaderProgram> program;
  };

  // Drivers take minutes to compile much more than this.
  static constexpr std::size_t max_fallback_leaves = 256;

  // An unguarded llvmpipe has turns for only so many at each step of a ray.
  static constexpr float max_unguarded_work = 1000;

  void draw_layer(const glm::mat4& view, const glm::mat4& projection, detail::LastLayer last) {
    if (!gpu_->program) return;
    const Api& api = gpu_->api;
    detail::HostEffects active = detail::active_effects(api, fitted_.shader);
    active.peeling = last.depths != 0;
    if ((effects_ | active) != effects_) {
      effects_ = effects_ | active;
      load(tree_, fitted_);
    }

    const detail::FullScreenScope scope{api};
    ShaderProgram& program = *gpu_->program;
    program.set(std::exchange(unsent_, {}));
    program.set("u_model_view", view);
    program.set("u_projection", projection);
    if (fitted_.shader.shading == Shading::host) describe_host_lights(program);
    if (effects_.fog) program.set("u_host_fog", active.fog ? detail::fog_mode(api) : 0);
    if (active.polygon_offset) {
      detail::describe_polygon_offset(api, program, glm::dmat4{projection} * glm::dmat4{view},
                                      detail::depth_of(fitted_.shader));
    } else if (effects_.polygon_offset) {
      program.set("u_host_offset", glm::vec3{0});
    }
    if (effects_.peeling) program.set("u_host_layer_gap", active.peeling ? last.gap : -1.0f);

    const unsigned host_texture =
        active.peeling ? detail::exchange_rectangle(api, layer_unit(), last.depths) : 0;
    const detail::Finally restore{[&] {
      if (active.peeling) detail::exchange_rectangle(api, layer_unit(), host_texture);
    }};
    const auto pass = [&] { gpu_->triangle.draw(); };
    gpu_->textures.while_bound(
        [&] { gpu_->guard.guards(fitted_.shader) ? gpu_->guard.run(program, pass) : pass(); },
        first_unit_);
  }

  unsigned layer_unit() const { return first_unit_ - 1; }

  // Code for an effect stays once it has been needed, so that switching it compiles nothing.
  detail::ContextNeeds needs(const ShaderOptions& options) const {
    detail::HostEffects effects = effects_;
    const bool fixed_function = detail::syntax_of(options).fixed_function;
    effects.fog = effects.fog && fixed_function;
    effects.peeling = effects.peeling && fixed_function;
    return {gpu_->guard.guards(options), effects, gpu_->limits.early_core_version()};
  }

  // None of the `load` functions changes what is drawn if it throws or refuses.
  void load(const Sdf& tree, const RendererOptions& options) {
    const bool automatic = options.method == Method::automatic;
    const bool prune = automatic ? prefers_pruned(tree) : options.method == Method::pruned;
    const auto load_as = [&](bool pruned) {
      return pruned ? load_pruned(tree, options) : load_inline(tree, options);
    };
    const std::string refusal = load_as(prune);
    // Each method has limits that the other lacks: long arrays inline, and deep stacks pruned.
    const bool has_other = automatic && (!prune || tree.record().leaves <= max_fallback_leaves);
    if (!refusal.empty() && (!has_other || !load_as(!prune).empty())) detail::fail({refusal});
  }

  /// These two return why they cannot, or nothing.
  std::string load_inline(const Sdf& tree, const RendererOptions& options) {
    const bool guarded = gpu_->guard.guards(options.shader);
    const detail::Assembler assembler{options.shader, needs(options.shader)};
    const detail::CodeOptions& code = assembler.code_options();
    const std::uint64_t wanted = assembler.signature(detail::inline_signature(tree, code), false);
    if (holds(wanted)) {
      unsent_ = assembler.params(detail::inline_params(tree, code));
      return {};
    }
    if (gpu_->guard.limited() && !guarded && tree.record().work > max_unguarded_work) {
      return detail::concat({"the tree runs ", static_cast<float>(tree.record().work),
                             " formulas for each point, over the limit of ", max_unguarded_work,
                             " that llvmpipe's loops allow in ",
                             detail::syntax_of(options.shader).name});
    }
    std::string refusal = detail::InlineCode{tree.record(), code}.refusal();
    if (refusal.empty()) {
      compile(assembler.shader(detail::inline_code(tree, code)), wanted);
      gpu_->textures.clear();
      pruned_.reset();
    }
    return refusal;
  }

  std::string load_pruned(const Sdf& tree, const RendererOptions& options) {
    const detail::Assembler assembler{options.shader, needs(options.shader)};
    std::string refusal;
    if (pruned_ && pruned_->options() == options.prune) {
      refusal = pruned_->try_update(tree);
    } else if (auto fresh = PrunedScene::try_build(tree, options.prune, refusal)) {
      pruned_ = std::move(fresh);
    }
    if (!refusal.empty()) return refusal;

    // If the driver throws, the cells are ahead of the textures, so the next scene must start
    // afresh.
    std::optional<PrunedScene> scene = std::exchange(pruned_, std::nullopt);
    const detail::CodeOptions& code = assembler.code_options();
    const std::uint64_t wanted = assembler.signature(detail::pruned_signature(*scene, code), true);
    if (holds(wanted)) {
      unsent_ = assembler.params(detail::pruned_params(*scene, code));
    } else {
      compile(assembler.shader(detail::pruned_code(*scene, code)), wanted);
    }
    gpu_->textures.upload(scene->textures());
    pruned_ = std::move(scene);
    return {};
  }

  bool holds(std::uint64_t wanted) const { return gpu_->program && wanted == signature_; }

  void compile(Shader shader, std::uint64_t wanted) {
    ShaderProgram program{gpu_->api, shader.vertex, shader.fragment};
    first_unit_ = gpu_->limits.last_units(shader.samplers.size());
    {
      const detail::FullScreenScope scope{gpu_->api};
      if (effects_.peeling) program.set("u_host_layer", static_cast<int>(layer_unit()));
      auto unit = static_cast<int>(first_unit_);
      for (const Sampler& sampler : shader.samplers) program.set(sampler.name, unit++);
    }
    gpu_->program = std::move(program);
    ++compile_count_;
    signature_ = wanted;
    unsent_ = std::move(shader.params);
  }

  void describe_host_lights(ShaderProgram& program) const {
    int mask = 0;
    for (unsigned i = 0; i < limits::lights; ++i) {
      if (gpu_->api.is_enabled(enums::light0 + i)) mask |= 1 << i;
    }
    program.set("u_light_mask", mask);
    program.set("u_color_material", int{gpu_->api.is_enabled(enums::color_material)});
  }

  std::unique_ptr<Gpu> gpu_;
  RendererOptions options_, fitted_;
  Sdf tree_;
  std::optional<PrunedScene> pruned_;
  std::uint64_t signature_ = 0;
  Params unsent_;
  detail::HostEffects effects_;
  unsigned first_unit_ = 0;  ///< Of the scene's textures.
  std::size_t compile_count_ = 0;
};

}  // namespace sdfgl::gl

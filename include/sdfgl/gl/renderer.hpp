#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/gl/api.hpp>
#include <sdfgl/gl/full_screen.hpp>
#include <sdfgl/gl/host_state.hpp>
#include <sdfgl/gl/program.hpp>
#include <sdfgl/gl/textures.hpp>
#include <sdfgl/shader/assemble.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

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
};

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
        fitted_(fit_to_context(options_.shader)) {}

  /// Compiles only if the shader's text must change. After an Error, which holds the driver's log
  /// if there is one, the renderer still draws the scene that it had.
  void set_scene(const Sdf& tree) {
    load(tree, fitted_);
    tree_ = tree;
  }

  /// Changes the scene and the options in one step.
  void set_scene(const Sdf& tree, RendererOptions options) {
    ShaderOptions fitted = fit_to_context(options.shader);
    load(tree, fitted);
    tree_ = tree;
    options_ = std::move(options);
    fitted_ = std::move(fitted);
  }

  /// Changes the options, with the same promises as `set_scene`.
  void set_options(RendererOptions options) {
    if (gpu_->program) return set_scene(tree_, std::move(options));
    fitted_ = fit_to_context(options.shader);
    options_ = std::move(options);
  }

  /// Draws with the host's framebuffer, viewport, depth test and blending, and restores all that it
  /// changes. `view` may include an affine model matrix. Draws nothing before the first scene.
  void draw(const glm::mat4& view, const glm::mat4& projection) {
    if (!gpu_->program) return;
    const detail::FullScreenScope scope{gpu_->api};
    Program& program = *gpu_->program;
    program.set(std::exchange(unsent_, {}));
    program.set("u_model_view", view);
    program.set("u_projection", projection);
    if (fitted_.shading == Shading::host) describe_host_lights(program);
    gpu_->textures.while_bound([&] { gpu_->triangle.draw(); });
  }

  const Sdf& scene() const { return tree_; }
  const RendererOptions& options() const { return options_; }
  Dialect dialect() const { return fitted_.dialect; }
  /// The number of programs built so far.
  std::size_t compile_count() const { return compile_count_; }

 private:
  // On the heap, so that its parts can refer to the table while the renderer moves.
  struct Gpu {
    explicit Gpu(Api functions) : api(std::move(functions)) {}

    Api api;
    FullScreen triangle{api};
    Textures textures{api};
    std::optional<Program> program;
  };

  Dialect context_dialect() const {
    const Api& api = gpu_->api;
    if (api.profile() == Profile::es) return api.version() >= 30 ? Dialect::es300 : Dialect::es100;
    return api.profile() == Profile::core ? Dialect::glsl330 : Dialect::glsl110;
  }

  int context_budget() const {
    constexpr int literals = 16;  // Some drivers keep a shader's literals among its uniforms.
    const Api& api = gpu_->api;
    return (api.profile() == Profile::es
                ? api.integer(enums::max_fragment_uniform_vectors)
                : api.integer(enums::max_fragment_uniform_components) / 4) -
           literals;
  }

  ShaderOptions fit_to_context(ShaderOptions options) const {
    const ShaderOptions defaults;
    if (options.dialect == defaults.dialect) options.dialect = context_dialect();
    options.uniform_budget = options.uniform_budget == defaults.uniform_budget
                                 ? context_budget()
                                 : (std::min)(options.uniform_budget, context_budget());
    if (options.storage == Storage::named) options.storage = Storage::packed;
    options.layer = Layer::program;
    options.camera_uniforms = true;
    detail::validate(options);
    return options;
  }

  /// Changes nothing if it throws.
  void load(const auto& field, const ShaderOptions& options) {
    const std::uint64_t wanted = signature(field, options);
    if (gpu_->program && wanted == signature_) {
      unsent_ = params(field, options);
      return;
    }
    Shader shader = assemble(field, options);
    gpu_->program = Program{gpu_->api, shader.vertex, shader.fragment};
    ++compile_count_;
    signature_ = wanted;
    unsent_ = std::move(shader.params);
  }

  void describe_host_lights(Program& program) const {
    int mask = 0;
    for (unsigned i = 0; i < limits::lights; ++i) {
      if (gpu_->api.is_enabled(enums::light0 + i)) mask |= 1 << i;
    }
    program.set("u_light_mask", mask);
    program.set("u_color_material", int{gpu_->api.is_enabled(enums::color_material)});
  }

  std::unique_ptr<Gpu> gpu_;
  RendererOptions options_;
  ShaderOptions fitted_;
  Sdf tree_;
  std::uint64_t signature_ = 0;
  Params unsent_;
  std::size_t compile_count_ = 0;
};

}  // namespace sdfgl::gl

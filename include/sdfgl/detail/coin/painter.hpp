#pragma once

#include <sdfgl/coin/convert.hpp>
#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/coin/display_list.hpp>
#include <sdfgl/gl/renderer.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <Inventor/C/glue/gl.h>
#include <Inventor/actions/SoGLRenderAction.h>
#include <Inventor/elements/SoClipPlaneElement.h>
#include <Inventor/elements/SoGLCacheContextElement.h>
#include <Inventor/elements/SoModelMatrixElement.h>
#include <Inventor/elements/SoProjectionMatrixElement.h>
#include <Inventor/elements/SoViewingMatrixElement.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace sdfgl::detail {

/// `planes`, and then those of the active `SoClipPlane` nodes in the current model space.
inline std::vector<glm::vec4> with_coin_planes(std::vector<glm::vec4> planes, SoState* state) {
  const SoClipPlaneElement& active = *SoClipPlaneElement::getInstance(state);
  for (int i = 0; i < active.getNum(); ++i) {
    planes.push_back(coin::to_glm(active.get(i)) * coin::to_glm(SoModelMatrixElement::get(state)));
  }
  return planes;
}

/// What a Coin shape draws.
struct CoinContent {
  Sdf tree;
  gl::RendererOptions options;
  std::uint64_t revision = 1;  ///< Goes up when either changes.
};

/// Draws a Coin shape in one OpenGL context.
class CoinPainter {
 public:
  /// Catches up with `content` and Coin's clip planes, and returns whether there was anything to
  /// do. A change that throws is not tried again, and `draw` shows what came before it.
  bool update(const CoinContent& content, SoState* state) {
    std::vector<glm::vec4> planes = with_coin_planes(content.options.shader.clip_planes, state);
    // Planes that have gone keep a slot that cuts nothing, so switching them compiles nothing.
    if (planes.size() < slots_) planes.resize(slots_, glm::vec4{0, 0, 0, 1});
    if (revision_ == content.revision && planes == planes_) return false;
    revision_ = content.revision;
    planes_ = planes;

    if (!renderer_) {
      const cc_glglue* glue = cc_glglue_instance(SoGLCacheContextElement::get(state));
      api_.emplace([glue](const char* name) { return cc_glglue_getprocaddress(glue, name); });
      renderer_.emplace(*api_);
    }
    const ImmediateScope immediate{*api_, state};
    gl::RendererOptions options = content.options;
    options.shader.clip_planes = std::move(planes);
    renderer_->set_scene(content.tree, std::move(options));
    slots_ = planes_.size();
    return true;
  }

  void draw(SoGLRenderAction* action) {
    if (!renderer_) return;
    SoState* state = action->getState();
    const ImmediateScope immediate{*api_, state};
    renderer_->draw_layer(coin::to_glm(SoViewingMatrixElement::get(state)) *
                              coin::to_glm(SoModelMatrixElement::get(state)),
                          coin::to_glm(SoProjectionMatrixElement::get(state)), last_layer(action));
  }

  std::size_t compile_count() const { return renderer_ ? renderer_->compile_count() : 0; }

 private:
  // Coin peels with a fragment program, which any GLSL program overrides. It is on from the second
  // layer, reads the last layer's depths on unit 3, and allows them this gap.
  LastLayer last_layer(SoGLRenderAction* action) const {
    const gl::Api& api = *api_;
    if (action->getTransparencyType() != SoGLRenderAction::SORTED_LAYERS_BLEND ||
        !api.has_extension("GL_ARB_fragment_program") ||
        !api.is_enabled(gl::enums::fragment_program_arb)) {
      return {};
    }
    const unsigned host_unit = api.bound(gl::enums::active_texture);
    api.active_texture(gl::enums::texture0 + 3);
    const unsigned depths = api.bound(gl::enums::texture_binding_rectangle);
    api.active_texture(host_unit);
    return {depths, 0.004f};
  }

  std::optional<gl::Api> api_;
  std::optional<gl::Renderer> renderer_;
  std::uint64_t revision_ = 0;
  std::vector<glm::vec4> planes_;
  std::size_t slots_ = 0;
};

}  // namespace sdfgl::detail

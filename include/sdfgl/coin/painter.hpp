#pragma once

#include <sdfgl/coin/convert.hpp>
#include <sdfgl/core/error.hpp>
#include <sdfgl/gl/renderer.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <Inventor/C/glue/gl.h>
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

/// What a Coin shape draws. Each count goes up when the value before it changes.
struct CoinContent {
  Sdf tree;
  std::uint64_t tree_edits = 1;
  gl::RendererOptions options;
  std::uint64_t option_edits = 1;
};

/// Draws a Coin shape in one OpenGL context.
class CoinPainter {
 public:
  /// Catches up with `content` and Coin's clip planes, and returns whether there was anything to
  /// do. A change that throws is not tried again, and `draw` shows what came before it.
  bool update(const CoinContent& content, SoState* state) {
    std::vector<glm::vec4> planes = with_coin_planes(content.options.shader.clip_planes, state);
    // Planes that have gone keep a slot that cuts nothing, so switching them compiles nothing.
    if (planes.size() < planes_.size()) planes.resize(planes_.size(), glm::vec4{0, 0, 0, 1});

    const bool new_options = option_edits_ != content.option_edits || planes != planes_;
    if (new_options) {
      option_edits_ = content.option_edits;
      planes_ = planes;
      gl::RendererOptions options = content.options;
      options.shader.clip_planes = std::move(planes);
      apply(std::move(options), state);
    }
    // New options may suit a tree that the old ones refused.
    const bool new_tree = tree_edits_ != content.tree_edits || (new_options && !has_tree_);
    if (new_tree && renderer_) {
      tree_edits_ = content.tree_edits;
      has_tree_ = false;
      renderer_->set_scene(content.tree);
      has_tree_ = true;
    }
    return renderer_ && (new_options || new_tree);
  }

  void draw(SoState* state) {
    if (!renderer_) return;
    renderer_->draw(coin::to_glm(SoViewingMatrixElement::get(state)) *
                        coin::to_glm(SoModelMatrixElement::get(state)),
                    coin::to_glm(SoProjectionMatrixElement::get(state)));
  }

  std::size_t compile_count() const { return renderer_ ? renderer_->compile_count() : 0; }

 private:
  void apply(gl::RendererOptions options, SoState* state) {
    if (renderer_) return renderer_->set_options(std::move(options));
    const cc_glglue* glue = cc_glglue_instance(SoGLCacheContextElement::get(state));
    renderer_.emplace([glue](const char* name) { return cc_glglue_getprocaddress(glue, name); },
                      std::move(options));
  }

  std::optional<gl::Renderer> renderer_;
  std::vector<glm::vec4> planes_;
  std::uint64_t tree_edits_ = 0, option_edits_ = 0;
  bool has_tree_ = false;
};

}  // namespace sdfgl::detail

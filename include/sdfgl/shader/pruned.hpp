#pragma once

#include <sdfgl/cells/scene.hpp>
#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/shader/assembler.hpp>
#include <sdfgl/detail/shader/pruned/code.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/shader.hpp>

#include <cstdint>

namespace sdfgl {
namespace detail {

inline Assembler pruned_assembler(const ShaderOptions& options) {
  require_option(syntax_of(options).float_textures, "dialect",
                 "one with float textures for a pruned scene", syntax_of(options).name);
  return Assembler{options};
}

}  // namespace detail

/// A shader that reads `scene.textures()`, the nth through `samplers[n]`. Its text depends only on
/// the kinds of node in the tree, and on whether its cells hold instances or a repetition's loop.
inline Shader assemble(const PrunedScene& scene, const ShaderOptions& options = {}) {
  const detail::Assembler assembler = detail::pruned_assembler(options);
  return assembler.shader(detail::pruned_code(scene, assembler.code_options()));
}

/// `assemble(scene, options).params`, without making any text. Set them after each update.
inline Params params(const PrunedScene& scene, const ShaderOptions& options = {}) {
  const detail::Assembler assembler = detail::pruned_assembler(options);
  return assembler.params(detail::pruned_params(scene, assembler.code_options()));
}

/// Equal for two calls exactly when `assemble` gives them the same text. Makes no text.
inline std::uint64_t signature(const PrunedScene& scene, const ShaderOptions& options = {}) {
  const detail::Assembler assembler = detail::pruned_assembler(options);
  return assembler.signature(detail::pruned_signature(scene, assembler.code_options()), true);
}

}  // namespace sdfgl

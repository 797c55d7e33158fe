#pragma once

#include <sdfgl/core/params.hpp>
#include <sdfgl/detail/shader/assembler.hpp>
#include <sdfgl/detail/shader/inline/code.hpp>
#include <sdfgl/node/sdf.hpp>
#include <sdfgl/shader/options.hpp>
#include <sdfgl/shader/shader.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace sdfgl {

/// A shader that holds the whole tree as text, and reads no textures.
inline Shader assemble(const Sdf& tree, const ShaderOptions& options = {}) {
  const detail::Assembler assembler{options};
  return assembler.shader(detail::inline_code(tree, assembler.code_options()));
}

/// `assemble(tree, options).params`, without making any text.
inline Params params(const Sdf& tree, const ShaderOptions& options = {}) {
  const detail::Assembler assembler{options};
  return assembler.params(detail::inline_params(tree, assembler.code_options()));
}

/// Equal for two calls exactly when `assemble` gives them the same text. Makes no text.
inline std::uint64_t signature(const Sdf& tree, const ShaderOptions& options = {}) {
  const detail::Assembler assembler{options};
  return assembler.signature(detail::inline_signature(tree, assembler.code_options()), false);
}

/// The uniform that holds `field` of the node called `name`.
inline std::string uniform_name(const Sdf& tree, std::string_view name, std::string_view field,
                                const ShaderOptions& options = {}) {
  return detail::inline_uniform_name(tree, name, field, detail::Assembler{options}.code_options());
}

}  // namespace sdfgl

#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/core/params.hpp>
#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/core/attributes.hpp>
#include <sdfgl/detail/shader/writer.hpp>
#include <sdfgl/glsl/uniforms.hpp>
#include <sdfgl/shader/options.hpp>

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sdfgl {

/// The std140 layout of a Vulkan shader's uniform block, in bytes.
struct UniformBlock {
  struct Member {
    std::string name;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  std::vector<Member> members;  ///< In the order of the shader's params.
  std::size_t size = 0;

  /// The buffer's contents. `params` must be those of a shader with the same signature.
  std::vector<std::byte> pack(const Params& params) const;
};

namespace detail {

struct Std140 {
  std::size_t size, alignment;
};

/// In the order of `Value`'s alternatives; for the array, the type of an element.
inline constexpr Std140 std140[] = {{4, 4}, {4, 4}, {12, 16}, {64, 16}, {8, 8}, {16, 16}, {16, 16}};

inline const std::vector<glm::vec4>* as_array(const Value& value) {
  return std::get_if<std::vector<glm::vec4>>(&value);
}

inline std::size_t byte_size(const Value& value) {
  const auto* array = as_array(value);
  return std140[value.index()].size * (array ? array->size() : 1);
}

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

/// `Params::add` as one call, which is much cheaper to compile many times.
template <std::convertible_to<Value> T>
SDFGL_COLD void add_uniform(Params& params, std::string_view name, T value) {
  params.add(std::string{name}, std::move(value));
}

/// The vec4 registers that `params` take where nothing shares a register, as on NVIDIA.
inline int count_vectors(const Params& params) {
  std::size_t count = 0;
  for (const auto& entry : params) count += round_up(byte_size(entry.second), 16) / 16;
  return static_cast<int>(count);
}

SDFGL_COLD inline UniformBlock lay_out(const Params& params) {
  UniformBlock block{std::vector<UniformBlock::Member>(params.size())};
  auto member = block.members.begin();
  for (const auto& [name, value] : params) {
    member->name = name;
    member->offset = round_up(block.size, std140[value.index()].alignment);
    member->size = byte_size(value);
    block.size = member->offset + member->size;
    ++member;
  }
  block.size = round_up(block.size, 16);
  return block;
}

SDFGL_COLD inline void write_binding(Writer& out, const ShaderOptions& options, int offset) {
  out.put({concat({"set = ", options.descriptor_set,
                   ", binding = ", static_cast<long long>(options.binding) + offset})});
}

SDFGL_COLD inline void declare_uniforms(Writer& out, const ShaderOptions& options,
                                        const Params& params) {
  const bool block = syntax_of(options).explicit_layout;
  if (block) {
    out.put({"layout(std140, "});
    write_binding(out, options, 0);
    out.put({") uniform $_uniforms {\n"});
  }
  for (const auto& [name, value] : params) {
    std::string line;
    declare(line, block ? "  " : "uniform ", name, value);
    out.put_verbatim(line);
  }
  if (block) out.put({"};\n"});
}

/// A scene's textures are read in loops, where Direct3D refuses a level that needs derivatives. The
/// older names are for users' GLSL.
inline constexpr std::string_view level_reads_glsl =
    R"(#define $_read_2d($_from, $_at) textureLod($_from, $_at, 0.0)
#define $_read_3d($_from, $_at) textureLod($_from, $_at, 0.0)
#define texture2D texture
#define texture3D texture
)";
inline constexpr std::string_view plain_reads_glsl = R"(#define $_read_2d texture2D
#define $_read_3d texture3D
)";

SDFGL_COLD inline void declare_samplers(Writer& out, const ShaderOptions& options,
                                        const std::vector<Sampler>& samplers) {
  const Syntax& syntax = syntax_of(options);
  int binding = 0;
  for (const Sampler& sampler : samplers) {
    if (syntax.explicit_layout) {
      out.put({"layout("});
      write_binding(out, options, ++binding);
      out.put({") "});
    }
    out.put({"uniform ", syntax.sampler_precision,
             sampler.dimensions == 3 ? "sampler3D " : "sampler2D ", sampler.name, ";\n"});
  }
  if (!samplers.empty()) out.put({syntax.generic_texture ? level_reads_glsl : plain_reads_glsl});
}

}  // namespace detail

inline std::vector<std::byte> UniformBlock::pack(const Params& params) const {
  if (params.size() != members.size()) {
    detail::fail(
        {"the uniform block has ", members.size(), " members, and was given ", params.size()});
  }
  std::vector<std::byte> bytes(size);
  auto member = members.begin();
  for (const auto& [name, value] : params) {
    if (name != member->name || detail::byte_size(value) != member->size) {
      detail::fail({"the uniform block has ", member->name, " of ", member->size,
                    " bytes where it was given ", name, " of ", detail::byte_size(value)});
    }
    const void* source = std::visit([](const auto& held) -> const void* { return &held; }, value);
    if (const auto* array = detail::as_array(value)) source = array->data();
    std::memcpy(bytes.data() + member->offset, source, member->size);
    ++member;
  }
  return bytes;
}

}  // namespace sdfgl

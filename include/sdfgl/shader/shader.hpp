#pragma once

#include <sdfgl/core/params.hpp>
#include <sdfgl/core/texture.hpp>
#include <sdfgl/shader/uniforms.hpp>

#include <string>
#include <vector>

namespace sdfgl {

/// GLSL, and all that a host must bind to run it.
struct Shader {
  std::string vertex;  ///< Empty below `Layer::program`.
  std::string fragment;
  Params params;
  std::vector<Sampler> samplers;  ///< Pruned scenes only: the nth reads the scene's nth texture.
  UniformBlock block;             ///< Vulkan only.
};

}  // namespace sdfgl

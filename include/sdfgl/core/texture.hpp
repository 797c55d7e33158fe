#pragma once

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace sdfgl {

/// A box of texels.
struct TexelRegion {
  glm::ivec3 offset{0};
  glm::ivec3 size{0};
};

/// Float data for a shader. Upload it as R32F (or LUMINANCE32F) or RGBA32F, with nearest filtering,
/// clamping to the edge and no mipmaps.
struct Texture {
  int dimensions = 2;  ///< 2 or 3
  int channels = 4;    ///< 1 or 4
  glm::ivec3 size{1};
  std::vector<float> texels;  ///< x runs fastest, then y, then z

  /// What the last update did: either the whole texture is new, and perhaps its size, or only
  /// `changed` differs.
  bool replaced = true;
  std::vector<TexelRegion> changed;
};

/// A shader's sampler uniform. A shader's nth sampler reads a scene's nth texture.
struct Sampler {
  std::string name;
  int dimensions = 2;
};

}  // namespace sdfgl

#pragma once

#include <cstddef>

namespace sdfgl {

struct PruneOptions {
  int threads = 0;    ///< 0 for one on each core; 1 starts none
  bool soft = false;  ///< for soft shadows and ambient occlusion, which look beyond the surface
  int max_texture_size = 8192;
  int max_3d_texture_size = 256;
  std::size_t max_bytes = std::size_t{512} << 20U;  ///< of all the textures

  bool operator==(const PruneOptions&) const = default;
};

}  // namespace sdfgl

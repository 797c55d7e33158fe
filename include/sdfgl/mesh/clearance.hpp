#pragma once

#include <sdfgl/detail/mesh/clearance_finder.hpp>

namespace sdfgl {

/// How far apart two solids are. One of them may be unbounded.
inline Clearance clearance(const Sdf& first, const Sdf& second, const MeshOptions& options = {}) {
  const Clearance out = detail::meshing::ClearanceFinder{first, second, options}.run();
  options.progress(1);
  return out;
}

}  // namespace sdfgl

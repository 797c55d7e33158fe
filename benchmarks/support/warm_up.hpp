#pragma once

#include <chrono>

namespace sdfgl::bench {

/// Repeats `frame` for a while, because a GPU slows its clock while the driver compiles.
void warm_up(const auto& frame) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{300};
  while (std::chrono::steady_clock::now() < end) frame();
}

}  // namespace sdfgl::bench

#pragma once

#include <sdfgl/gl/target.hpp>
#include <sdfgl/query/evaluator.hpp>

#include "blobs.hpp"

#include <algorithm>
#include <optional>

namespace sdfgl::bench {

/// The rays of 4,000 pixels, cast on the CPU, by which to check a picture of normals.
class PictureCheck {
 public:
  PictureCheck() = default;
  PictureCheck(const Sdf& tree, const gl::Target& target, const glm::mat4& view,
               const glm::mat4& projection) {
    const Evaluator evaluator{tree};
    const glm::vec2 size(target.width(), target.height());
    Random random{1};
    while (probes_.size() < 4000) {
      const glm::vec2 at =
          glm::floor(size * glm::vec2{random.between(0, 0.9999f), random.between(0, 0.9999f)});
      const auto hit =
          evaluator.raycast(pixel_ray({at.x + 0.5f, size.y - at.y - 0.5f}, size, view, projection));
      probes_.push_back({static_cast<std::size_t>(at.y * size.x + at.x),
                         hit ? glm::vec4{0.5f + 0.5f * hit->normal, 1} : glm::vec4{0}});
    }
  }

  /// Pixels on silhouettes and creases differ by the hit tolerance.
  [[nodiscard]] double percent_off(const gl::Target& target) const {
    const std::vector<glm::vec4> colors = target.colors();
    const auto off = std::count_if(probes_.begin(), probes_.end(), [&](const Probe& probe) {
      return !(glm::distance(colors[probe.pixel], probe.color) < 0.1f);
    });
    return 100.0 * static_cast<double>(off) / static_cast<double>(probes_.size());
  }

 private:
  struct Probe {
    std::size_t pixel;
    glm::vec4 color;
  };

  std::vector<Probe> probes_;
};

}  // namespace sdfgl::bench

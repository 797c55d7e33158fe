#pragma once

// Checks what is asked for, and chooses the lattice.

#include <sdfgl/detail/analysis/rounding.hpp>
#include <sdfgl/detail/mesh/crew.hpp>
#include <sdfgl/detail/mesh/grid.hpp>
#include <sdfgl/ops/boolean.hpp>
#include <sdfgl/shapes/plane.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

inline float longest_side(const Bounds& box) {
  const glm::vec3 size = box.size();
  return box.empty() ? 0 : glm::max(size.x, glm::max(size.y, size.z));
}

/// A cut, unlike an intersection, leaves the solid's colour on its face.
inline Sdf clipped(Sdf solid, const Bounds& region) {
  const Bounds whole = solid.bounds();
  for (int axis = 0; axis < 3; ++axis) {
    glm::vec3 normal{0.0f};
    normal[axis] = 1;
    if (region.min[axis] > glm::max(whole.min[axis], -limits::magnitude)) {
      solid =
          Subtraction{solid, Plane{normal * glm::min(region.min[axis], limits::magnitude), normal}};
    }
    if (region.max[axis] < glm::min(whole.max[axis], limits::magnitude)) {
      solid = Subtraction{solid,
                          Plane{normal * glm::max(region.max[axis], -limits::magnitude), -normal}};
    }
  }
  return solid;
}

class Job {
 public:
  const char* name;  ///< of the function that the user called
  Sdf solid;         ///< cut down to the region
  Bounds box;
  Scale scale;
  float finest = 0;  ///< the least tolerance that floats allow here
  Crew crew;
  Grid grid;

  Job(const char* caller, const Sdf& tree, const MeshOptions& options)
      : name(caller), solid(tree), box(tree.bounds()), crew(options.threads, options.progress) {
    check(options);
    box = box.intersected(options.region);
    solid = clipped(solid, options.region);
    if (box.unbounded()) {
      fail({name, ": the solid is unbounded, so give a region to mesh it in"});
    }
    shrink_box();
    if (longest_side(box) > 0) {
      choose_scale(options.tolerance);
      cover(box);
    }
  }

  void cover(const Bounds& around) {
    box = around;
    grid = Grid{{box.min / scale.step, box.max / scale.step}, scale};
  }

  [[noreturn]] void refuse_size() const {
    fail({name, ": a tolerance of ", tolerance(), " needs more than the limit of ",
          limits::mesh_triangles, " triangles, so raise it or give a smaller region"});
  }

  [[nodiscard]] const Program& program() const { return program_of(solid.record()); }
  [[nodiscard]] float tolerance() const { return static_cast<float>(scale.tolerance) * scale.step; }
  /// How far beyond its cell a list holds.
  [[nodiscard]] float margin() const { return 1.1f * tolerance(); }

 private:
  void check(const MeshOptions& options) const {
    if (options.tolerance && !(is_finite(*options.tolerance) && *options.tolerance > 0)) {
      fail({name, ": tolerance is ", *options.tolerance, ", but must be a positive number"});
    }
    if (options.threads < 0) {
      fail({name, ": threads is ", options.threads, ", but must not be negative"});
    }
    if (solid.dimension() == 2) {
      fail({name, ": the tree is a 2D profile, so use Extrude or Revolve on it, or to_outlines"});
    }
    for (int i = 0; i < 3; ++i) {
      const auto is_number = [](float x) {
        return std::bit_cast<std::uint32_t>(x) << 1U <= 0xff000000U;
      };
      const float low = options.region.min[i];
      const float high = options.region.max[i];
      if (!is_number(low) || !is_number(high) || low >= high) {
        fail({name, ": region runs from ", low, " to ", high, " in ",
              std::string_view{"xyz"}.substr(static_cast<std::size_t>(i), 1),
              ", but must not be empty"});
      }
    }
  }

  /// Bounds may be far too large, as for what two long shapes have in common.
  void shrink_box() {
    const std::vector<const Step*> whole = program().list();
    GrowingStore steps;
    Subdivider subdivider{program().depth, Purpose::queries, steps};
    for (int round = 0; round < 24 && longest_side(box) > 0; ++round) {
      const glm::vec3 half = glm::max(0.5f * box.size(), 1e-3f * longest_side(box));
      const auto parts = subdivider.split(whole, box.center(), half, 4);
      Bounds occupied;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!(parts.range(i).low > 0)) {
          occupied = occupied.merged(Bounds::around(parts.center(i), 0.2501f * half));
        }
      }
      if (longest_side(occupied.intersected(box)) > 0.9f * longest_side(box)) {
        return;
      }
      box = occupied.intersected(box);
    }
  }

  void choose_scale(std::optional<float> asked) {
    const float side = longest_side(box);
    const glm::vec3 corner = glm::max(glm::abs(box.min), glm::abs(box.max)) + side / 8;
    const float reach = glm::max(corner.x, glm::max(corner.y, corner.z));
    scale.step = std::ldexp(1.0f, glm::max(std::ilogb(reach) + 1 - 24, -120));
    const float noise = glm::max(0.25f * gap_at(solid.record(), corner), 2 * scale.step);
    finest = glm::max(8 * noise, 24 * scale.step);
    const float tolerance =
        glm::min(asked.value_or(glm::clamp(finest, side / 2000, side / 500)), side / 16);
    if (tolerance < finest) {
      const bool distant = reach > 2 * side;
      fail({name, ": tolerance is ", asked.value_or(side / 2000),
            ", but floats can hold a solid of size ", side, " that reaches ", reach - side / 8,
            " from the origin only to ", finest, ", so ",
            finest > side / 16 ? ""
            : distant          ? "raise it or "
                               : "raise it",
            finest > side / 16 || distant
                ? "move the solid nearer, and make no cutter far larger than it"
                : ""});
    }
    scale.tolerance = tolerance / scale.step;
    scale.thin = glm::max(double{noise / scale.step}, scale.tolerance / 128);
  }
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

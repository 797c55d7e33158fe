#pragma once

// A revolution sees only the half of its profile with x >= 0. An edge on the axis, or behind it, is
// no surface, but the profile's field measures the distance to it all the same. So a revolution
// runs a "section" in place of its profile: the same tree, with each shape replaced by its half,
// which measures only to the outline that the axis leaves. The solid stays as it is. Which shapes
// are replaced does not depend on any value, so neither does a shader's text.

#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A section spells out each use of a shared subtree, so a larger profile runs as it is.
inline constexpr std::size_t most_section_nodes = 65'536;

/// The points p with dot(normal, p) + offset >= 0. With a normal of zero, it is every point.
struct Side {
  glm::dvec2 normal{0};
  double offset = 0;

  /// A side that holds every point at which `node` asks its child, for points on this one.
  [[nodiscard]] Side below(const Record& node) const {
    if (!node.kind->has(Stage::warp) || normal == glm::dvec2{0}) {
      return *this;
    }
    if (node.kind->linear) {
      const glm::dvec4 moved =
          glm::dvec4{normal, 0, offset} * glm::dmat4{node.placement().to_parent};
      const double length = glm::length(glm::dvec2{moved});
      return {glm::dvec2{moved} / length, moved.w / length};
    }
    // Other warps speak only of boxes.
    const int axis = glm::abs(normal.x) > glm::abs(normal.y) ? 0 : 1;
    if (glm::abs(normal[1 - axis]) > 2e-7) {
      return {};
    }
    Bounds region = Bounds::flat({0, 0}, glm::vec2{infinity});
    (normal[axis] > 0 ? region.min : region.max)[axis] = static_cast<float>(-offset / normal[axis]);
    region = node.child_region(region);
    Side out;
    if (is_finite(region.min[axis]) || is_finite(region.max[axis])) {
      out.normal[axis] = is_finite(region.min[axis]) ? 1 : -1;
      out.offset = is_finite(region.min[axis]) ? -region.min[axis] : region.max[axis];
    }
    return out;
  }

  /// For a shape whose values in `band` must stay as they are. Blends and offsets above it turn
  /// those into surfaces.
  [[nodiscard]] HalfPlane keeping(Interval band) const {
    const float depth = glm::max(-band.low, 0.0f);
    const double moved = offset + double{depth};
    if (!is_finite(moved) || glm::abs(moved) > double{limits::magnitude}) {
      return {};
    }
    return {{glm::vec2{normal}, static_cast<float>(moved),
             glm::clamp(band.high - depth, 0.0f, limits::magnitude)}};
  }
};

inline Side right_of_axis() { return {{1, 0}, 0}; }

SDFGL_COLD inline Ref section_of(const Record& profile) {
  struct Task {
    const Record* node = nullptr;
    Side side;
    Band band;
  };
  if (profile.size > most_section_nodes) {
    return Ref{&profile};
  }
  return Fold<Task, Ref>{}(
      {&profile, right_of_axis(), {{0, 0}}},
      [](const Task& task, const auto& next) {
        const Record& node = *task.node;
        for (std::size_t i = 0; node.dimension == 2 && i < node.kind->arity(); ++i) {
          next(Task{node.children[i], task.side.below(node), task.band.below(node, i)});
        }
      },
      [](const Task& task, std::span<Ref> children) {
        const Record& node = *task.node;
        if (!children.empty()) {
          return rebuilt(node, children.data());
        }
        Ref half = node.half(task.side.keeping(task.band.values));
        return half ? std::move(half).named(node.name) : Ref{&node};
      });
}

/// A profile that is one static shape stays static.
template <Node Child>
auto section_of(const Child& profile) {
  if constexpr (HasHalf<Child>) {
    return profile.half_in(right_of_axis().keeping({0, 0}));
  } else {
    return Sdf{section_of(*to_record(profile))};
  }
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

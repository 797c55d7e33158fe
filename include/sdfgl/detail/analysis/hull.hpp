#pragma once

#include <sdfgl/detail/analysis/cursor.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A region that lies in each of four simple ones. A box grows whenever it is turned, so one that
/// is handed up through turns and warps grows without end. The other three do not. A modifier may
/// declare `Hull hull(const Hull& child, float level)`, with the promise that `extent` makes.
struct Hull {
  Extent extent;
  glm::mat3 axes{1.0f};    ///< of a second box, which turns with the shape
  Bounds along;            ///< that box, in those axes
  float reach = infinity;  ///< from the origin, which most warps leave as it is

  Hull() = default;
  Hull(const Extent& own) : extent(own), along(own.box) { reach = farthest({0, 0, 0}); }

  [[nodiscard]] bool empty() const { return extent.box.empty(); }

  /// A box around the region's image under an affine matrix.
  [[nodiscard, gnu::noinline]] Bounds box_after(const glm::mat4& matrix) const {
    const glm::mat3 rows = glm::transpose(glm::mat3{matrix});
    const glm::vec3 scales{glm::dvec3{glm::length(glm::dvec3{rows[0]}),
                                      glm::length(glm::dvec3{rows[1]}),
                                      glm::length(glm::dvec3{rows[2]})}};
    Bounds box =
        trimmed(extent.box.transformed(matrix), along.transformed(matrix * glm::mat4{axes}));
    if (extent.radius < infinity) {
      const glm::vec3 center{matrix * glm::vec4{extent.center, 1.0f}};
      box = trimmed(box, Bounds::around(center, scales * extent.radius));
    }
    return reach < infinity ? trimmed(box, Bounds::around(glm::vec3{matrix[3]}, scales * reach))
                            : box;
  }

  /// No point of the region is further than this from `point`.
  [[nodiscard]] float farthest(glm::vec3 point) const {
    const float corner = glm::length(glm::max(point - extent.box.min, extent.box.max - point));
    return glm::min(glm::min(corner, glm::distance(point, extent.center) + extent.radius),
                    glm::length(point) + reach);
  }

  [[nodiscard, gnu::noinline]] Hull placed(const Frame& frame) const {
    if (!frame.moved || empty()) {
      return *this;
    }
    Hull out;
    out.extent = frame.place(extent);
    out.extent.box = trimmed(out.extent.box, box_after(frame.to_outer));
    out.reach = reach * frame.largest + glm::length(glm::vec3{frame.to_outer[3]});
    out.reach = out.farthest({0, 0, 0});
    out.along = out.extent.box;

    // The smaller of the two boxes goes on turning with the shape.
    const bool keeps_second = girth(along) < girth(extent.box);
    glm::mat3 turned = glm::mat3{frame.to_outer} * (keeps_second ? axes : glm::mat3{1.0f});
    glm::mat4 to_turned{1.0f};
    for (int i = 0; i < 3; ++i) {
      to_turned[i][i] = glm::clamp(glm::length(turned[i]), 1e-30f, 1e30f);
      turned[i] /= to_turned[i][i];
    }
    if (glm::abs(glm::determinant(turned)) > 0.1f) {
      to_turned[3] = {glm::inverse(turned) * glm::vec3{frame.to_outer[3]}, 1.0f};
      out.axes = turned;
      out.along = (keeps_second ? along : extent.box).transformed(to_turned);
    }
    return out;
  }

  [[nodiscard, gnu::noinline]] Hull merged(const Hull& other) const {
    if (empty() || other.empty()) {
      return empty() ? other : *this;
    }
    const bool leads = extent.radius >= other.extent.radius;
    Hull out = leads ? *this : other;
    out.along = out.along.merged((leads ? other : *this).box_along(out.axes));
    out.extent = extent.merged(other.extent);
    out.reach = glm::max(reach, other.reach);
    return out;
  }

  [[nodiscard]] Hull intersected(const Hull& other) const {
    return within(other, extent.box.intersected(other.extent.box));
  }

  /// The same, where both are around one thing.
  [[nodiscard]] Hull trimmed_to(const Hull& other) const {
    return within(other, other.empty() ? Bounds{} : trimmed(extent.box, other.extent.box));
  }

  /// With a copy that is turned or reflected about the origin.
  [[nodiscard]] Hull with_copy(const glm::mat4& turn) const {
    return merged(placed({turn, 1, true, 1}));
  }

  /// Moved by every offset in a finite box.
  [[nodiscard, gnu::noinline]] Hull dragged(const Bounds& offsets) const {
    if (empty()) {
      return {};
    }
    const auto sum = [](const Bounds& a, const Bounds& b) {
      return Bounds{a.min + b.min, a.max + b.max};
    };
    const Hull moves{offsets};
    Hull out = *this;
    out.extent = {sum(extent.box, offsets), extent.center + moves.extent.center,
                  extent.radius + moves.extent.radius};
    out.along = sum(along, moves.box_along(axes));
    out.reach += moves.reach;
    return out;
  }

  /// Turned by every angle about a unit axis through the origin.
  [[nodiscard, gnu::noinline]] Hull turned(glm::vec3 axis) const {
    if (empty() || extent.box.unbounded()) {
      return empty() ? Extent{} : Extent{Bounds::everywhere()};
    }
    const glm::vec3 center = axis * glm::dot(extent.center, axis);
    Hull out{Extent::ball(center, farthest(center))};
    out.reach = glm::min(out.reach, reach);
    return out;
  }

 private:
  [[nodiscard, gnu::noinline]] Hull within(const Hull& other, const Bounds& box) const {
    if (box.empty()) {
      return {};
    }
    Hull out = girth(along) <= girth(other.along) ? *this : other;
    out.extent = extent.radius < other.extent.radius ? extent : other.extent;
    out.extent.box = box;
    out.reach = glm::min(reach, other.reach);
    out.extent = {out.box_after(glm::mat4{1.0f}), out.extent.center, out.extent.radius};
    return out;
  }

  [[nodiscard]] Bounds box_along(const glm::mat3& other_axes) const {
    return other_axes == axes ? along : box_after(glm::mat4{glm::inverse(other_axes)});
  }

  static float girth(const Bounds& box) { return box.size().x + box.size().y + box.size().z; }

  /// The overlap of two boxes around one thing, which rounding must not empty if that is flat.
  static Bounds trimmed(const Bounds& box, const Bounds& other) {
    const glm::vec3 low = glm::min(glm::max(box.min, other.min), box.max);
    return box.empty() ? box : Bounds{low, glm::max(glm::min(box.max, other.max), low)};
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

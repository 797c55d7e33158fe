#pragma once

#include <sdfgl/core/bounds.hpp>

#include <concepts>
#include <span>
#include <vector>

namespace sdfgl {

/// What a node is within one small box, where most are something simpler. A node's optional
/// `void narrow(Narrowing&) const` reads the question and adds at most one kind of answer. An
/// answer must give the node's value wherever in the region that is within the band, and elsewhere
/// in the region stay on the same side of the band. No answer is always right.
struct Narrowing {
  /// The child at the points `to_child * p - period * k`, for each k from 0 to `count` - 1.
  struct Copies {
    glm::mat4 to_child{1.0f};
    glm::vec3 period{0.0f};
    glm::ivec3 count{1};

    /// Calls `use(period * k)` for each k.
    template <std::invocable<glm::vec3> Use>
    void each_shift(const Use& use) const {
      for (glm::ivec3 k{0}; k.z < count.z; ++k.z) {
        for (k.y = 0; k.y < count.y; ++k.y) {
          for (k.x = 0; k.x < count.x; ++k.x) {
            use(period * glm::vec3{k});
          }
        }
      }
    }
  };

  /// `scale` times the child's value, plus `shift`.
  struct Line {
    float scale = 1;
    float shift = 0;
  };

  // The question.

  Bounds region = Bounds::everywhere();  ///< never empty
  Interval band{0, 0};
  std::span<const glm::vec4> items;  ///< of an array, which a larger region may have narrowed

  // The answers.

  /// A modifier is the least of these copies of its child. Only one that takes samples may give
  /// more than one, and each matrix must be affine and invertible.
  std::vector<Copies> copies;
  /// A modifier with no warp is the greatest of these lines, none of which is level. Only one with
  /// an `adjust` may give more than one.
  std::vector<Line> lines;
  /// An array needs only these items, which need not be among those that it was given.
  std::vector<glm::vec4> fewer_items;
  /// Along any line of unit speed, a primitive's second derivative is at least minus this, so that
  /// 0 means convex; and that of a modifier's warp is no longer than this.
  float curvature = infinity;

  /// Sets a new question, and keeps the memory of the last answer.
  void ask(const Bounds& where, Interval values, std::span<const glm::vec4> given = {}) {
    region = where;
    band = values;
    items = given;
    copies.clear();
    lines.clear();
    fewer_items.clear();
    curvature = infinity;
  }

  [[nodiscard]] double copy_count() const {
    double count = 0;
    for (const Copies& some : copies) {
      count += static_cast<double>(some.count.x) * some.count.y * some.count.z;
    }
    return count;
  }
};

}  // namespace sdfgl

#pragma once

// Where two meshes come nearest to each other.

#include <sdfgl/detail/mesh/box_tree.hpp>
#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/surface.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// A point of each of two things.
struct Span {
  Vector a{0.0}, b{0.0};
  double length = 1e300;

  void consider(const Vector& on_a, const Vector& on_b) {
    if (const double apart = glm::distance(on_a, on_b); apart < length) {
      *this = {on_a, on_b, apart};
    }
  }
};

/// Triangles that cross do so where an edge meets the other's plane, which is among the points
/// tried.
inline Span shortest_span(const Corners& a, const Corners& b) {
  Span best;
  const Vector a_normal = unit(area_of(a));
  const Vector b_normal = unit(area_of(b));
  const auto toward = [](const Vector& from, const Vector& to, const Corners& t,
                         const Vector& normal) {
    const double start = glm::dot(from - Vector{t[0]}, normal);
    const double end = glm::dot(to - Vector{t[0]}, normal);
    return start * end < 0 ? glm::mix(from, to, start / (start - end)) : from;
  };
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector from{a[i]};
    const Vector to{a[(i + 1) % 3]};
    for (const Vector& p : {from, toward(from, to, b, b_normal)}) {
      best.consider(p, nearest_on(b, b_normal, p));
    }
    for (const Vector& p : {Vector{b[i]}, toward(b[i], b[(i + 1) % 3], a, a_normal)}) {
      best.consider(nearest_on(a, a_normal, p), p);
    }
    for (std::size_t j = 0; j < 3; ++j) {
      const Vector start{b[j]};
      const Vector along = Vector{b[(j + 1) % 3]} - start;
      const Vector across = glm::cross(along, glm::cross(to - from, along));
      const double share = glm::dot(start - from, across) / (glm::dot(to - from, across) + 1e-300);
      const Vector p = glm::mix(from, to, glm::clamp(share, 0.0, 1.0));
      best.consider(p, nearest_on(start, start + along, p));
    }
  }
  return best;
}

class Approach {
 public:
  /// The meshes are in the model's units, and within `error` of their surfaces in sum.
  Approach(const Fabric& a, const Fabric& b, double error, Crew& crew)
      : a_(a), b_(b), a_tree_(items_of(a), crew), b_tree_(items_of(b), crew), error_(error) {
    search(a_tree_.root(), b_tree_.root());
  }

  /// The shortest span first, and then a few from other places where the surfaces may be nearer.
  std::vector<Span> spans() {
    std::stable_sort(found_.begin(), found_.end(),
                     [](const Span& x, const Span& y) { return x.length < y.length; });
    std::vector<Span> out;
    for (const Span& span : found_) {
      const bool is_new = std::none_of(out.begin(), out.end(), [&](const Span& other) {
        return glm::distance(span.a, other.a) < 32 * error_;
      });
      if (is_new && span.length <= least_ + 2 * error_ && out.size() < 24) {
        out.push_back(span);
      }
    }
    return out;
  }

 private:
  static std::vector<BoxTree::Item> items_of(const Fabric& mesh) {
    std::vector<BoxTree::Item> items;
    for (Index i = 0; i < mesh.triangle_count(); ++i) {
      if (mesh.has(i)) {
        items.push_back({box_of(mesh.corners(i)), i});
      }
    }
    return items;
  }

  static double between(const Bounds& a, const Bounds& b) {
    return glm::length(Vector{glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0f)});
  }

  /// Where two faces run side by side, there is no end of spans as short as the best.
  [[nodiscard]] double worth_a_look() const {
    return least_ + (found_.size() < 200'000 ? 2 : -0.25) * error_;
  }

  void search(const BoxTree::Node& a, const BoxTree::Node& b) {
    if (between(a_tree_.box(a), b_tree_.box(b)) > worth_a_look()) {
      return;
    }
    if (a.is_leaf() && b.is_leaf()) {
      return compare(a, b);
    }
    std::array<std::pair<BoxTree::Node, BoxTree::Node>, 2> next;
    std::size_t count = 0;
    BoxTree::divide(a, b, false, [&](const BoxTree::Node& x, const BoxTree::Node& y) {
      next[count++] = {x, y};
    });
    const auto apart = [&](std::size_t i) {
      return between(a_tree_.box(next[i].first), b_tree_.box(next[i].second));
    };
    const std::size_t first = apart(1) < apart(0) ? 1 : 0;
    search(next[first].first, next[first].second);
    search(next[1 - first].first, next[1 - first].second);
  }

  /// How far `other` is beyond the plane of `own`, if it is all on one side.
  static double beyond(const Corners& own, const Corners& other) {
    const Vector normal = unit(area_of(own));
    const auto height = [&](std::size_t i) {
      return glm::dot(Vector{other[i]} - Vector{own[0]}, normal);
    };
    const Vector heights{height(0), height(1), height(2)};
    return glm::max(glm::min(heights.x, glm::min(heights.y, heights.z)),
                    -glm::max(heights.x, glm::max(heights.y, heights.z)));
  }

  void compare(const BoxTree::Node& a, const BoxTree::Node& b) {
    for (const BoxTree::Item& x : a_tree_.items(a)) {
      Span best;
      const Corners own = a_.corners(x.number);
      for (const BoxTree::Item& y : b_tree_.items(b)) {
        if (between(x.box, y.box) <= worth_a_look() &&
            beyond(own, b_.corners(y.number)) <= worth_a_look()) {
          const Span span = shortest_span(own, b_.corners(y.number));
          best.consider(span.a, span.b);
          least_ = glm::min(least_, span.length);
        }
      }
      if (best.length <= least_ + 2 * error_ &&
          (best.length == least_ || found_.size() < 200'000)) {
        found_.push_back(best);
      }
    }
  }

  const Fabric& a_;
  const Fabric& b_;
  BoxTree a_tree_, b_tree_;
  double error_;
  double least_ = 1e200;
  std::vector<Span> found_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Where the surface crosses an edge of a cell. An edge may have any number of crossings, so a thin
// wall needs no cells as small as it is thick.

#include <sdfgl/detail/mesh/probe.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// What is known at a corner of a cell.
struct Corner {
  glm::vec3 normal{0.0f};
  float distance = 0;
  bool inside = false;
};

class CrossingFinder {
 public:
  explicit CrossingFinder(Probe& probe) : probe_(probe) {}

  /// Whether the corners alone show that an edge has no crossing.
  static bool is_clear(const Corner& a, const Corner& b, int axis, int size) {
    return a.inside == b.inside && !may_hide({0, a}, {static_cast<double>(size), b}, axis);
  }

  /// The crossings in order, at distinct points short of the ends. They last until the next call.
  const std::vector<Spot>& find(glm::ivec3 low, int axis, int size, const Corner& a,
                                const Corner& b) {
    origin_ = Vector{low};
    way_ = Vector{0.0};
    way_[axis] = 1;
    axis_ = axis;
    size_ = size;
    budget_ = 96;
    found_.clear();
    if (!probe_.scale.is_finest(size)) {
      search({0, a}, {size_, b});
    } else if (a.inside != b.inside) {
      add(size_ / 2, a.inside ? way_ : -way_);
    }
    return found_;
  }

 private:
  struct Mark {
    double t = 0;
    Corner is;

    /// How far the mark seems from the surface, and how that grows along the edge.
    [[nodiscard]] double room() const { return std::abs(is.distance); }
    [[nodiscard]] double rate(int axis) const {
      return is.inside ? -is.normal[axis] : is.normal[axis];
    }
  };

  /// Whether the tangent at `from` reaches the surface short of `to`, which may be a crossing.
  static bool points_between(const Mark& from, const Mark& to, int axis) {
    return from.room() + from.rate(axis) * (to.t - from.t) * (to.room() > 0 ? 1 : 0.7) < 0;
  }

  /// For marks on one side: whether the field seems to near the surface between them, or to do
  /// anything that a gentle curve would not.
  static bool may_hide(const Mark& a, const Mark& b, int axis) {
    const double length = b.t - a.t;
    if (a.room() + b.room() > length - 4) {
      return false;
    }
    const double rate = 0.5 * (a.rate(axis) + b.rate(axis));
    return points_between(a, b, axis) || points_between(b, a, axis) ||
           a.rate(axis) - b.rate(axis) > 0.4 ||
           std::abs(b.room() - a.room() - rate * length) > (0.05 + 0.2 * std::abs(rate)) * length;
  }

  void search(const Mark& a, const Mark& b) {
    a.is.inside == b.is.inside ? search_pairs(a, b) : search_change(a, b);
  }

  void search_change(const Mark& a, const Mark& b) {
    const auto predicted = [&](const Mark& from) {
      const double rate = from.rate(axis_);
      return rate != 0 ? from.t - from.room() / rate : -1;
    };
    const Mark& nearer = a.room() < b.room() ? a : b;
    const double by_tangent = predicted(nearer);
    const double share = (a.room() + 1) / (a.room() + b.room() + 2);
    const double start =
        by_tangent > a.t && by_tangent < b.t ? by_tangent : glm::mix(a.t, b.t, share);
    const Probe::Root root = probe_.root(origin_, way_, a.is.inside ? a.t : b.t,
                                         a.is.inside ? b.t : a.t, start, Vector{nearer.is.normal});
    const glm::vec3 normal{root.normal};
    search_pairs(a, {root.t, {normal, 0, a.is.inside}});
    add(root.t, root.normal);
    search_pairs({root.t, {normal, 0, b.is.inside}}, b);
  }

  void search_pairs(const Mark& a, const Mark& b) {
    const double length = b.t - a.t;
    if (length < 4 * probe_.scale.thin || !may_hide(a, b, axis_) || --budget_ < 0) {
      return;
    }
    // The tangents meet in the middle of a wall or a gap. If only one points at the surface, look
    // just past its root.
    const double fall = -a.rate(axis_);
    const double rise = b.rate(axis_);
    const double past = 2 * probe_.scale.thin;
    const bool from_a = points_between(a, b, axis_);
    const bool from_b = points_between(b, a, axis_);
    double ahead = from_a != from_b
                       ? (from_a ? (a.room() + past) / fall : length - (b.room() + past) / rise)
                   : fall + rise != 0 ? (a.room() - b.room() + rise * length) / (fall + rise)
                                      : 0;
    ahead = ahead >= 1 && ahead <= length - 1 ? ahead : 0.5 * length;
    const Vector p = origin_ + (a.t + ahead) * way_;
    const Reading at = probe_.read(p);
    const Mark middle{
        a.t + ahead,
        {glm::vec3{at.normal}, static_cast<float>(at.distance), probe_.is_inside(p, at)}};
    if (middle.is.inside != a.is.inside || middle.room() > probe_.scale.thin) {
      search(a, middle);
      search(middle, b);
    }
  }

  /// Two crossings that are as good as at one point cancel.
  void add(double t, const Vector& normal) {
    const Point at{origin_ + glm::clamp(nearest_whole(t), 1.0, size_ - 1) * way_};
    if (!found_.empty() && found_.back().at[axis_] + probe_.scale.thin >= at[axis_]) {
      found_.pop_back();
    } else {
      found_.push_back({at, glm::vec3{normal}});
    }
  }

  Probe& probe_;
  Vector origin_{0.0}, way_{0.0};
  int axis_ = 0;
  double size_ = 0;
  int budget_ = 0;
  std::vector<Spot> found_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

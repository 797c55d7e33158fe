#pragma once

// Geometry for checking meshes. It shares nothing with the mesher, and holds for any floats.

#include <sdfgl/mesh/mesh.hpp>

#include <algorithm>
#include <numeric>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::checking {

using Face = std::array<glm::dvec3, 3>;

inline Face face_of(const Mesh& mesh, std::size_t i) {
  const glm::uvec3 t = mesh.triangles[i];
  return {mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]};
}

inline glm::dvec3 normal_of(const Face& f) { return glm::cross(f[1] - f[0], f[2] - f[0]); }

/// A sum of products of three floats, with no rounding: doubles that do not overlap, smallest
/// first.
class ExactSum {
 public:
  void add_product(double a, double b, double c) {
    const volatile double pair = a * b;
    const volatile double high = pair * c;
    add(std::fma(pair, c, -high));
    add(high);
  }

  [[nodiscard]] int sign() const { return count_ == 0 ? 0 : parts_[count_ - 1] > 0 ? 1 : -1; }

 private:
  void add(double x) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const volatile double sum = x + parts_[i];
      const volatile double taken = sum - x;
      const volatile double rest = sum - taken;
      const volatile double lost_of_x = x - rest;
      const volatile double lost_of_part = parts_[i] - taken;
      parts_[kept] = lost_of_x + lost_of_part;
      kept += parts_[kept] != 0 ? 1U : 0U;
      x = sum;
    }
    parts_[kept] = x;
    count_ = kept + (x != 0 ? 1U : 0U);
  }

  std::array<double, 50> parts_{};
  std::size_t count_ = 0;
};

/// The sign of a tetrahedron's volume. Its coordinates must be floats.
inline int orientation(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                       const glm::dvec3& d) {
  const double volume = glm::dot(glm::cross(b - a, c - a), d - a);
  const auto size = [&](const glm::dvec3& p) { return glm::dot(glm::abs(p - a), glm::dvec3{1}); };
  if (std::abs(volume) > 1e-14 * size(b) * size(c) * size(d)) {
    return volume > 0 ? 1 : -1;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (a[axis] == b[axis] && a[axis] == c[axis] && a[axis] == d[axis]) {
      return 0;
    }
  }
  ExactSum sum;
  for (const Face& f : {Face{b, c, d}, Face{a, d, c}, Face{a, b, d}, Face{a, c, b}}) {
    for (int i = 0; i < 3; ++i) {
      sum.add_product(f[0][i], f[1][(i + 1) % 3], f[2][(i + 2) % 3]);
      sum.add_product(-f[0][i], f[1][(i + 2) % 3], f[2][(i + 1) % 3]);
    }
  }
  return sum.sign();
}

/// A point of floats that is off a face's plane.
inline glm::dvec3 point_above(const Face& f) {
  const double reach = glm::length(f[0]) + glm::distance(f[0], f[1]);
  const glm::vec3 p{f[0] + glm::normalize(normal_of(f)) * reach};
  const volatile float x = p.x, y = p.y, z = p.z;
  return {x, y, z};
}

/// Whether a segment has any point in common with a face.
inline bool meets(const glm::dvec3& p, const glm::dvec3& q, const Face& f) {
  const int from = orientation(f[0], f[1], f[2], p);
  const int to = orientation(f[0], f[1], f[2], q);
  const auto about = [&](const glm::dvec3& a, const glm::dvec3& b) {
    return orientation(a, b, f[0], f[1]) + orientation(a, b, f[1], f[2]) +
           orientation(a, b, f[2], f[0]);
  };
  if (from != 0 || to != 0) {
    const std::array turns{orientation(p, q, f[0], f[1]), orientation(p, q, f[1], f[2]),
                           orientation(p, q, f[2], f[0])};
    return from != to &&
           std::abs(about(p, q)) == std::abs(turns[0]) + std::abs(turns[1]) + std::abs(turns[2]);
  }
  // In one plane, they are apart only if the line of the segment or of an edge parts them.
  const glm::dvec3 up = point_above(f);
  int beside = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec3& next = f[(i + 1) % 3];
    if (orientation(f[i], next, p, up) < 0 && orientation(f[i], next, q, up) < 0) {
      return false;
    }
    beside += orientation(p, q, f[i], up);
  }
  return std::abs(beside) < 3;
}

/// Whether two faces meet anywhere but in the corners and the edge that they share.
inline bool cross(const Face& a, const Face& b) {
  const auto holds = [](const Face& f, const glm::dvec3& p) {
    return std::find(f.begin(), f.end(), p) != f.end();
  };
  for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::dvec3& p = (*one)[i];
      const glm::dvec3& q = (*one)[(i + 1) % 3];
      if (holds(*other, p) && holds(*other, q)) {
        const glm::dvec3& own = (*one)[(i + 2) % 3];
        const glm::dvec3& theirs = *std::find_if(
            other->begin(), other->end(), [&](const glm::dvec3& x) { return x != p && x != q; });
        return orientation(p, q, own, theirs) == 0 &&
               orientation(p, q, theirs, point_above(*one)) > 0;
      }
      if (!holds(*other, p) && !holds(*other, q) && meets(p, q, *other)) {
        return true;
      }
    }
  }
  return false;
}

inline double distance_to(const Face& f, const glm::dvec3& p) {
  const glm::dvec3 n = normal_of(f);
  double to_edges = 1e300;
  bool over = true;
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec3 edge = f[(i + 1) % 3] - f[i];
    const double t = std::clamp(glm::dot(p - f[i], edge) / glm::dot(edge, edge), 0.0, 1.0);
    to_edges = std::min(to_edges, glm::distance(p, f[i] + t * edge));
    over = over && glm::dot(glm::cross(n, edge), p - f[i]) > 0;
  }
  return over ? std::abs(glm::dot(p - f[0], n)) / glm::length(n) : to_edges;
}

/// Finds the triangles whose boxes reach into a box.
class TriangleFinder {
 public:
  explicit TriangleFinder(const Mesh& mesh) : order_(mesh.triangles.size()) {
    std::iota(order_.begin(), order_.end(), std::size_t{0});
    for (const glm::uvec3& t : mesh.triangles) {
      Bounds& box = own_.emplace_back();
      for (int i = 0; i < 3; ++i) {
        box = box.merged({mesh.positions[t[i]], mesh.positions[t[i]]});
      }
    }
    around_.resize(own_.size());
    sort(0, order_.size());
  }

  [[nodiscard]] const Bounds& box(std::size_t triangle) const { return own_[triangle]; }

  template <class Use>
  void each_in(const Bounds& region, const Use& use) const {
    search(0, order_.size(), region, use);
  }

 private:
  // The middle of each range of `order_` stands for the whole range.
  void sort(std::size_t first, std::size_t end) {
    if (first == end) {
      return;
    }
    const std::size_t middle = (first + end) / 2;
    Bounds centers;
    for (std::size_t i = first; i < end; ++i) {
      around_[middle] = around_[middle].merged(own_[order_[i]]);
      centers = centers.merged(Bounds::around(own_[order_[i]].center(), glm::vec3{0.0f}));
    }
    const glm::vec3 size = centers.size();
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    std::nth_element(order_.data() + first, order_.data() + middle, order_.data() + end,
                     [&](std::size_t a, std::size_t b) {
                       return own_[a].center()[axis] < own_[b].center()[axis];
                     });
    sort(first, middle);
    sort(middle + 1, end);
  }

  template <class Use>
  void search(std::size_t first, std::size_t end, const Bounds& region, const Use& use) const {
    const std::size_t middle = (first + end) / 2;
    if (first < end && !around_[middle].intersected(region).empty()) {
      if (!own_[order_[middle]].intersected(region).empty()) {
        use(order_[middle]);
      }
      search(first, middle, region, use);
      search(middle + 1, end, region, use);
    }
  }

  std::vector<std::size_t> order_;
  std::vector<Bounds> own_, around_;
};

}  // namespace sdfgl::detail::checking

#include <sdfgl/detail/core/macros_on.inc>

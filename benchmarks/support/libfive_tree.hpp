#pragma once

// The same scenes in libfive, for its array evaluators and its mesher.

#include <sdfgl/mesh/mesh.hpp>

#include <glm/glm.hpp>
#include <libfive/eval/eval_deriv_array.hpp>
#include <libfive/render/brep/mesh.hpp>
#include <libfive/render/brep/region.hpp>
#include <libfive/render/brep/settings.hpp>
#include <libfive/tree/tree.hpp>

#include <span>

namespace sdfgl::bench {

class LibfiveTree {
 public:
  using Shape = libfive::Tree;

  static Shape sphere(glm::vec3 center, float radius) {
    const auto [x, y, z] = from(center);
    return (sqrt(square(x) + square(y) + square(z)) - radius).optimized();
  }

  static Shape box(glm::vec3 center, glm::vec3 half) {
    const auto [x, y, z] = from(center);
    const Shape a = abs(x) - half.x;
    const Shape b = abs(y) - half.y;
    const Shape c = abs(z) - half.z;
    const Shape outside = sqrt(square(max(a, 0)) + square(max(b, 0)) + square(max(c, 0)));
    return (outside + min(max(a, max(b, c)), 0)).optimized();
  }

  static Shape cylinder(glm::vec3 center, float radius, float half_height) {
    const auto [x, y, z] = from(center);
    const Shape a = sqrt(square(x) + square(z)) - radius;
    const Shape b = abs(y) - half_height;
    return (sqrt(square(max(a, 0)) + square(max(b, 0))) + min(max(a, b), 0)).optimized();
  }

  static Shape moved(const Shape& child, const glm::mat4& m) {
    const auto row = [&](int i) {
      return m[0][i] * Shape::X() + m[1][i] * Shape::Y() + m[2][i] * Shape::Z() + m[3][i];
    };
    return child.remap(row(0), row(1), row(2)).optimized();
  }

  static Shape join(const Shape& a, const Shape& b) { return min(a, b); }
  static Shape cut(const Shape& a, const Shape& b) { return max(a, -b); }
  static Shape smooth_join(const Shape& a, const Shape& b, float k) {
    return min(a, b) - square(max(k - abs(a - b), 0)) * (0.25f / k);
  }
  static Shape smooth_cut(const Shape& a, const Shape& b, float k) {
    return max(a, -b) + square(max(k - abs(a + b), 0)) * (0.25f / k);
  }

  /// On one thread, in a cube that halves down to `cell`.
  static Mesh mesh(const Shape& root, const Bounds& box, float cell) {
    libfive::BRepSettings settings;
    settings.workers = 1;
    settings.min_feature = 1.001 * cell;
    const glm::dvec3 low{box.min};
    const glm::dvec3 high = low + 512.0 * cell;
    const auto made = libfive::Mesh::render(
        Settled{root}, {{low.x, low.y, low.z}, {high.x, high.y, high.z}}, settings);
    Mesh out;
    for (const auto& p : made->verts) {
      out.positions.emplace_back(p.x(), p.y(), p.z());
    }
    for (const auto& t : made->branes) {
      out.triangles.emplace_back(t.x(), t.y(), t.z());
    }
    return out;
  }

  explicit LibfiveTree(const Shape& root) : evaluator_(Settled{root}) {}

  void eval(std::span<const glm::vec3> points, std::span<float> out) {
    in_arrays(points, [&](std::size_t first, std::size_t count) {
      std::copy_n(evaluator_.values(count).data(), count, &out[first]);
    });
  }

  void gradient(std::span<const glm::vec3> points, std::span<glm::vec3> out) {
    in_arrays(points, [&](std::size_t first, std::size_t count) {
      const auto found = evaluator_.derivs(count);
      for (Eigen::Index i = 0; i < found.cols(); ++i) {
        out[first + static_cast<std::size_t>(i)] = {found(0, i), found(1, i), found(2, i)};
      }
    });
  }

 private:
  /// libfive's optimiser takes exponential time on a chain of smooth blends. Each primitive has
  /// been through it alone, and this marks the whole as done.
  struct Settled : Shape {
    explicit Settled(const Shape& tree) : Shape(tree) { flags |= TREE_FLAG_IS_OPTIMIZED; }
  };

  static std::array<Shape, 3> from(glm::vec3 center) {
    return {Shape::X() - center.x, Shape::Y() - center.y, Shape::Z() - center.z};
  }

  template <class Run>
  void in_arrays(std::span<const glm::vec3> points, const Run& run) {
    constexpr std::size_t length = libfive::ArrayEvaluator::N;
    for (std::size_t first = 0; first < points.size(); first += length) {
      const std::size_t count = std::min(length, points.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 p = points[first + i];
        evaluator_.set({p.x, p.y, p.z}, i);
      }
      run(first, count);
    }
  }

  libfive::DerivArrayEvaluator evaluator_;
};

}  // namespace sdfgl::bench

#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/testing/random.hpp>
#include <sdfgl/testing/report.hpp>

#include <cmath>
#include <optional>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::testing {

struct CheckOptions {
  /// Where the shape is. Checks look there, around it, and now and then far away. By default it is
  /// the node's bounds, with a finite stand-in for each side at infinity.
  Bounds region{};
  std::size_t points = 1000;
  /// The error allowed, as a share of the region's diagonal. It grows for points further than that
  /// from the origin, as floats get coarser.
  double tolerance = 1e-5;
  std::uint64_t seed = 1;
};

}  // namespace sdfgl::testing

namespace sdfgl::detail {

/// A finite box, with some extent, that stands for `box`.
inline Bounds finite_stand_in(Bounds box) {
  box = box.empty() ? Bounds::everywhere() : box;
  float side = 0;
  for (int i = 0; i < 3; ++i) {
    side = is_finite(box.size()[i]) ? glm::max(side, box.size()[i]) : side;
  }
  const bool is_point = side == 0 && !box.unbounded();
  side = side > 0 ? side : 4;
  for (int i = 0; i < 3; ++i) {
    if (!is_finite(box.min[i])) {
      box.min[i] = is_finite(box.max[i]) ? box.max[i] - side : -side / 2;
    }
    box.max[i] = is_finite(box.max[i]) ? box.max[i] : box.min[i] + side;
  }
  return is_point ? box.grown(0.5f) : box;
}

/// A field under test, and the places where faults hide.
class Probe {
 public:
  Sdf node;
  testing::Random random;
  Bounds region;
  double size;
  std::size_t count;

  Probe(Sdf field, const testing::CheckOptions& options)
      : node(std::move(field)),
        random(options.seed),
        region(finite_stand_in(options.region.empty() ? node.bounds() : options.region)),
        size(glm::length(glm::dvec3{region.size()})),
        count(options.points),
        tolerance_(options.tolerance) {
    if (count == 0 || !is_finite(tolerance_) || tolerance_ < 0) {
      fail({"a check needs some points and a tolerance of 0 or more, but points is ", count,
            " and tolerance is ", show(tolerance_)});
    }
  }

  double operator()(const glm::dvec3& p) const { return node.eval(p); }

  [[nodiscard]] std::string subject() const { return describe(node.record()); }

  /// The error allowed in a value at `p`. Empty space has huge values, and errors to match.
  [[nodiscard]] double allowed(const glm::dvec3& p, double value = 0) const {
    return tolerance_ * glm::max(glm::max(size, glm::length(p)), std::abs(value));
  }

  [[nodiscard]] Bounds surroundings(double margin = 0.25) const {
    return region.grown(static_cast<float>(margin * size));
  }

  /// A point in general position: mostly in the region or close to it, sometimes far away.
  glm::dvec3 anywhere() {
    constexpr std::array<double, 8> margins{0, 0, 0, 0.1, 0.1, 0.3, 1, 5};
    return random.inside(surroundings(margins[random.below(margins.size())]));
  }

  glm::dvec3 offset(double length) { return glm::dvec3{random.direction()} * length; }

  /// Where the field changes sign between two points drawn at random, if it does.
  std::optional<glm::dvec3> on_surface() {
    glm::dvec3 in = random.inside(region);
    glm::dvec3 out = anywhere();
    if ((*this)(in) > 0) {
      std::swap(in, out);
    }
    if ((*this)(in) > 0 || (*this)(out) <= 0) {
      return {};
    }
    for (int i = 0; i < 24; ++i) {
      const glm::dvec3 middle = 0.5 * (in + out);
      ((*this)(middle) > 0 ? out : in) = middle;
    }
    return in;
  }

  /// Points in general position and on the surface, and those where formulas divide by zero:
  /// the centres, axes and corners that the origin, the region and the node's fields suggest.
  std::vector<glm::vec3> points() {
    std::vector<glm::vec3> landmarks{glm::vec3{0.0f}, region.center(), region.min, region.max};
    for (const FieldValue& value : node.record().values()) {
      if (value.type() == FieldType::vec3) {
        landmarks.push_back(value.as<glm::vec3>());
      } else if (value.type() == FieldType::vec2) {
        landmarks.emplace_back(value.as<glm::vec2>(), 0.0f);
      }
    }
    std::vector<glm::vec3> out = landmarks;
    while (out.size() < count) {
      glm::vec3 p{anywhere()};
      if (out.size() % 8 == 0) {
        p = glm::vec3{on_surface().value_or(p)};
      } else if (out.size() % 4 == 1) {
        const std::size_t first = random.below(landmarks.size());
        for (int i = 0; i < 3; ++i) {
          const std::size_t which = random.chance(0.7f) ? first : random.below(landmarks.size());
          p[i] = random.chance(0.7f) ? landmarks[which][i] : p[i];
        }
      }
      out.push_back(p);
    }
    return out;
  }

  /// Walks at random from `p` toward a higher `score`, in steps that start at `step` and adapt.
  template <std::invocable<glm::dvec3> Score>
  glm::dvec3 climb(glm::dvec3 p, double step, std::size_t rounds, const Score& score) {
    double best = score(p);
    for (std::size_t i = 0; i < rounds; ++i) {
      const glm::dvec3 next = p + offset(step);
      const double value = score(next);
      step *= value > best ? 1.5 : 0.92;
      if (value > best) {
        best = value;
        p = next;
      }
    }
    return p;
  }

  /// By central differences.
  [[nodiscard]] glm::dvec3 slope(const glm::dvec3& p, double step) const {
    const auto along = [&](const glm::dvec3& h) { return (*this)(p + h) - (*this)(p - h); };
    return glm::dvec3{along({step, 0, 0}), along({0, step, 0}), along({0, 0, step})} / (2 * step);
  }

 private:
  double tolerance_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Random parts whose faces all lie on whole numbers, each with the unit cubes that it fills.

#include <sdfgl/testing/random.hpp>

#include "solid/models.hpp"

#include <bitset>
#include <string>

namespace solid_test {

/// Each cube is named by its least corner.
class Voxels {
 public:
  static constexpr int reach = 6;  ///< nothing is further from the origin along any axis

  Voxels() = default;
  explicit Voxels(const std::function<bool(glm::ivec3)>& fills) {
    for (int i = 0; i < count; ++i) filled_[static_cast<std::size_t>(i)] = fills(cube(i));
  }

  [[nodiscard]] bool empty() const { return filled_.none(); }

  bool operator()(glm::ivec3 cube) const {
    const int x = cube.x + reach, y = cube.y + reach, z = cube.z + reach;
    return std::min({x, y, z}) >= 0 && std::max({x, y, z}) < side &&
           filled_[static_cast<std::size_t>(x + side * (y + side * z))];
  }

  enum class Fill { none, some, all };

  /// How much is solid within `margin` of `p` along each axis.
  [[nodiscard]] Fill around(const glm::dvec3& p, double margin) const {
    const auto cube_at = [](const glm::dvec3& q) {
      return glm::ivec3{glm::floor(glm::clamp(q, -99.0, 99.0))};
    };
    const glm::ivec3 low = cube_at(p - margin), high = cube_at(p + margin);
    bool any = false, all = true;
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          const bool full = (*this)({x, y, z});
          any = any || full;
          all = all && full;
        }
      }
    }
    return all ? Fill::all : any ? Fill::some : Fill::none;
  }

  /// Whether the surface within `margin` of `p`, which is under 1/2, is other than one plane.
  [[nodiscard]] bool has_edge(const glm::dvec3& p, double margin) const {
    int changing_axes = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dmat3 step{margin};
      bool changes = false;
      for (const glm::dvec2 corner : {glm::dvec2{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const glm::dvec3 q = p + corner.x * step[(axis + 1) % 3] + corner.y * step[(axis + 2) % 3];
        changes = changes || around(q + step[axis], 0) != around(q - step[axis], 0);
      }
      changing_axes += changes;
    }
    return changing_axes > 1;
  }

  /// A Model of the solid or, for rays that start within it, of the space around it.
  [[nodiscard]] Crossing first(const Path& path, double growth, bool leaving = false) const {
    const double margin = std::abs(growth);
    std::vector<double> times{0};
    for (int axis = 0; axis < 3; ++axis) {
      for (int level = -reach; level <= reach && path.direction[axis] != 0; ++level) {
        for (const double shift : {-margin, margin}) {
          const double t = (level + shift - path.origin[axis]) / path.direction[axis];
          if (t > 0) times.push_back(t);
        }
      }
    }
    std::sort(times.begin(), times.end());
    times.push_back(times.back() + 1);
    const auto is_past = [&](const glm::dvec3& p) {
      const Fill fill = around(p, margin);
      return fill == Fill::some ? growth >= 0 : (fill == Fill::all) != leaving;
    };
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (times[i] == times[i - 1] || !is_past(path.at(0.5 * (times[i - 1] + times[i])))) continue;
      // Several planes may pass through the point. The face is the one that leads back.
      const glm::dvec3 p = path.at(times[i - 1] + 0.05 * margin);
      glm::dvec3 normal{0};
      for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 back = glm::dmat3{-1}[axis] * glm::sign(path.direction[axis]);
        if (!is_past(p + 0.2 * margin * back)) normal += leaving ? -back : back;
      }
      return {times[i - 1], normal};
    }
    return {};
  }

  /// To the surface, from either side.
  [[nodiscard]] double distance(const glm::dvec3& p) const {
    const bool inside = around(p, 0) == Fill::all;
    const glm::dvec3 size = glm::abs(p);
    double least = inside ? reach - std::max({size.x, size.y, size.z}) : never;
    for (int i = 0; i < count; ++i) {
      if (filled_[static_cast<std::size_t>(i)] != inside) {
        const glm::dvec3 gaps = glm::abs(p - glm::dvec3{cube(i)} - 0.5) - 0.5;
        least = std::min(least, glm::length(glm::max(gaps, 0.0)));
      }
    }
    return least;
  }

 private:
  static constexpr int side = 2 * reach, count = side * side * side;

  static glm::ivec3 cube(int i) {
    return glm::ivec3{i % side, i / side % side, i / (side * side)} - reach;
  }

  std::bitset<count> filled_;
};

struct Part {
  Sdf tree;
  Voxels voxels;
  std::string text;
};

class PartMaker {
 public:
  explicit PartMaker(testing::Random& random) : random_(random) {}

  Part make(int boxes, bool may_repeat = true) {
    if (may_repeat && random_.chance(0.06f)) return repeated(make(boxes, false));
    Part part = boxes == 1 ? box() : pair(boxes, may_repeat);
    return random_.chance(0.06f) ? turned(part) : part;
  }

 private:
  int whole(int low, int high) {
    return low + static_cast<int>(random_.below(static_cast<std::size_t>(high - low + 1)));
  }

  Part box() {
    glm::ivec3 low, high;
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = random_.chance(0.4f) ? -2 : whole(-3, 1);
      high[axis] = random_.chance(0.4f) ? 2 : whole(low[axis] + 1, 3);
    }
    return {Box{0.5f * glm::vec3{low + high}, 0.5f * glm::vec3{high - low}},
            Voxels{[&](glm::ivec3 cube) { return glm::clamp(cube, low, high - 1) == cube; }},
            detail::concat(
                {"[", low.x, ":", high.x, " ", low.y, ":", high.y, " ", low.z, ":", high.z, "]"})};
  }

  Part pair(int boxes, bool may_repeat) {
    const int second = random_.chance(0.5f) ? 1 : whole(1, boxes - 1);
    const Part a = make(boxes - second, may_repeat), b = make(second, may_repeat);
    const char sign = "|||----&"[random_.below(8)];
    const auto fills = [&](glm::ivec3 cube) {
      return sign == '|' ? a.voxels(cube) || b.voxels(cube)
                         : a.voxels(cube) && b.voxels(cube) == (sign == '&');
    };
    return {sign == '|'   ? Sdf{a.tree | b.tree}
            : sign == '&' ? Sdf{a.tree & b.tree}
                          : Sdf{a.tree - b.tree},
            Voxels{fills}, "(" + a.text + " " + sign + " " + b.text + ")"};
  }

  /// A quarter turn, which floats do not hold exactly.
  static Part turned(const Part& part) {
    return {rotate(part.tree, glm::radians(90.0f)), Voxels{[&](glm::ivec3 cube) {
              return part.voxels({cube.y, -1 - cube.x, cube.z});
            }},
            "turn" + part.text};
  }

  Part repeated(const Part& part) {
    const int axis = whole(0, 2), period = whole(1, 3);
    glm::ivec3 shift{0};
    shift[axis] = period;
    return {Repeat{part.tree, glm::vec3(static_cast<float>(period)), 1 + shift / period},
            Voxels{[&](glm::ivec3 cube) { return part.voxels(cube) || part.voxels(cube - shift); }},
            detail::concat({"twice(axis ", axis, ", by ", period, ")", part.text})};
  }

  testing::Random& random_;
};

}  // namespace solid_test

#pragma once

// Right answers for rays. All but the last share nothing with the library's marchers.

#include <sdfgl/sdfgl.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <vector>

namespace solid_test {

using namespace sdfgl;

inline constexpr double never = std::numeric_limits<double>::infinity();

struct Path {
  glm::dvec3 origin;
  glm::dvec3 direction;  ///< of unit length

  [[nodiscard]] glm::dvec3 at(double t) const { return origin + t * direction; }
};

struct Crossing {
  double t = never;
  glm::dvec3 normal{0};
};

/// Where a path first enters a solid that has grown by a distance, which may be negative.
using Model = std::function<Crossing(const Path&, double growth)>;

/// A box, or a cylinder along Y whose radius is `half.x`.
struct Block {
  glm::dvec3 center;
  glm::dvec3 half;
  bool round = false;

  static Block rod(glm::dvec3 center, double radius, double half_height) {
    return {center, {radius, half_height, radius}, true};
  }

  /// Where a line goes in and comes out. The first is not before the second if it misses.
  [[nodiscard]] std::pair<Crossing, Crossing> span(const Path& path, double growth) const {
    Crossing in{-never}, out{never};
    const auto keep = [&](const Crossing& first, const Crossing& last) {
      in = first.t > in.t ? first : in;
      out = last.t < out.t ? last : out;
    };
    const glm::dvec3 from = path.origin - center, size = half + growth;
    for (int axis = 0; axis < 3; ++axis) {
      const double rate = path.direction[axis];
      if (size[axis] <= 0 || (rate == 0 && std::abs(from[axis]) > size[axis])) return {};
      if (rate == 0 || (round && axis != 1)) continue;
      const glm::dvec3 normal = glm::dmat3{1}[axis] * glm::sign(rate);
      const double middle = -from[axis] / rate, reach = size[axis] / std::abs(rate);
      keep({middle - reach, -normal}, {middle + reach, normal});
    }
    if (round) {
      const Path flat{{from.x, 0, from.z}, {path.direction.x, 0, path.direction.z}};
      const double speed = std::max(glm::length(flat.direction), 1e-100);
      const double middle = -glm::dot(flat.origin, flat.direction) / (speed * speed);
      const double miss = glm::length(flat.at(middle));
      if (miss >= size.x) return {};
      const double reach = std::sqrt(size.x * size.x - miss * miss) / speed;
      keep({middle - reach, flat.at(middle - reach) / size.x},
           {middle + reach, flat.at(middle + reach) / size.x});
    }
    return {in, out};
  }
};

/// A body less some cutters. These must pass well beyond each face that they open.
inline Model carved(const Block& body, const std::vector<Block>& cutters = {}) {
  return [=](const Path& path, double growth) {
    auto [first, last] = body.span(path, growth);
    first.t = std::max(first.t, 0.0);
    for (bool moved = true; moved;) {
      moved = false;
      for (const Block& cutter : cutters) {
        if (const auto [in, out] = cutter.span(path, -growth); in.t < first.t && first.t < out.t) {
          first = {out.t, -out.normal};
          moved = true;
        }
      }
    }
    return first.t < last.t ? first : Crossing{};
  };
}

inline Model joined(const std::vector<Model>& parts) {
  return [=](const Path& path, double growth) {
    Crossing first;
    for (const Model& part : parts) {
      const Crossing next = part(path, growth);
      first = next.t < first.t ? next : first;
    }
    return first;
  };
}

/// `motion` is rigid.
inline Model moved(const Model& model, const glm::dmat4& motion) {
  return [=, back = glm::inverse(motion)](const Path& path, double growth) {
    const Crossing own =
        model({back * glm::dvec4{path.origin, 1}, glm::dmat3{back} * path.direction}, growth);
    return Crossing{own.t, glm::dmat3{motion} * own.normal};
  };
}

inline glm::dvec3 normal_of(const Sdf& tree, const glm::dvec3& p) {
  glm::dvec3 rises;
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 step = 1e-7 * glm::dmat3{1}[axis];
    rises[axis] = tree.eval(p + step) - tree.eval(p - step);
  }
  return glm::normalize(rises);
}

/// Plain sphere tracing in double, up to `end`, of a field no steeper than `slope`.
inline Model traced(const Sdf& tree, double slope, double end) {
  return [=](const Path& path, double growth) {
    const double least = growth != 0 ? std::abs(growth) / 2 : 1e-5 * end;
    for (double t = 0; t < end;) {
      const double room = tree.eval(path.at(t)) - growth;
      if (room < 0) return Crossing{t, normal_of(tree, path.at(t))};
      t += std::max(room / slope, least);
    }
    return Crossing{};
  };
}

/// The CPU's own rays, as a quick model for large pictures. Growth rounds up by at most 9%.
inline Model raycast_of(const Sdf& tree) {
  return [=, grown = std::map<double, Evaluator>{}](const Path& path, double growth) mutable {
    const double by =
        std::copysign(std::exp2(std::ceil(8 * std::log2(std::abs(growth))) / 8), growth);
    if (!grown.contains(by)) grown.emplace(by, Offset{tree, static_cast<float>(by)});
    const auto hit = grown.at(by).raycast(path.origin, path.direction);
    return hit ? Crossing{hit->distance, hit->normal} : Crossing{};
  };
}

}  // namespace solid_test

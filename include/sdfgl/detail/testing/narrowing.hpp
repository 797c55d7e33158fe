#pragma once

// Checks the declarations that shorten cells' programs and lengthen steps.

#include <sdfgl/testing/geometry.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// One formula of the node itself, in double precision.
inline glm::dvec3 run_stage(const Record& node, Stage stage, const glm::dvec3& a, double b) {
  const std::array<double, 3> in{a.x, a.y, a.z};
  std::array<double, 3> out{};
  node.kind->kernel<F64>(stage)(node.arguments.data(), nullptr, in.data(), &b, out.data(), 1);
  return {out[0], out[1], out[2]};
}

/// An array's value from these items.
inline double value_with(const Record& node, std::span<const glm::vec4> items, glm::dvec3 p) {
  std::vector<float> arguments = node.arguments;
  arguments.resize(node.kind->argument_count);
  arguments.push_back(static_cast<float>(items.size()));
  for (const glm::vec4& item : items) {
    each_number(item, [&](float x) { arguments.push_back(x); });
  }
  const std::array<double, 3> in{p.x, p.y, p.z};
  double out = 0;
  node.kind->kernel<F64>(Stage::distance)(arguments.data(), nullptr, in.data(), nullptr, &out, 1);
  return out;
}

/// The value that an answer gives, or the node's own if there is none.
inline double narrowed_value(const Sdf& node, const Narrowing& cell, const glm::dvec3& p) {
  if (!cell.fewer_items.empty()) {
    return value_with(node.record(), cell.fewer_items, p);
  }
  if (cell.copies.empty() && cell.lines.empty()) {
    return node.eval(p);
  }
  const Sdf child = node.children()[0];
  double value = cell.lines.empty() ? 1e300 : -1e300;
  for (const Narrowing::Line& line : cell.lines) {
    value = glm::max(value, double{line.scale} * child.eval(p) + double{line.shift});
  }
  for (const Narrowing::Copies& some : cell.copies) {
    const glm::dvec3 first{glm::dmat4{some.to_child} * glm::dvec4{p, 1}};
    some.each_shift([&](glm::vec3 shift) {
      value = glm::min(value, child.eval(glm::dvec3{first - glm::dvec3{shift}}));
    });
  }
  return value;
}

/// Narrows ever smaller boxes about points near the surface, each from the last one's items.
inline testing::Report check_narrow(Probe& probe) {
  const Record& node = probe.node.record();
  Worst values;
  Worst bends;
  Narrowing cell;
  for (std::size_t i = 0; i <= probe.count / 4; ++i) {
    const glm::dvec3 target = probe.on_surface().value_or(probe.anywhere());
    const float reach = static_cast<float>(probe.size) * probe.random.uniform(0, 0.05f);
    const Interval band = i % 3 == 0 ? Interval{} : Interval{-reach, i % 3 == 1 ? reach : 0};
    std::vector<glm::vec4> items = node.items();
    Bounds region = Bounds::everywhere();
    for (const double share : {0.3, 0.08, 0.02}) {
      const double half = share * probe.size;
      region = region.intersected(
          Bounds::around(target + probe.offset(0.7 * half), glm::vec3{static_cast<float>(half)}));
      cell.ask(region, band, items);
      node.narrow(cell);
      if (cell.copy_count() > 4 * limits::samples) {
        continue;
      }
      const glm::dvec3 p = probe.random.inside(region);
      const auto seen = [&](double x) {
        return glm::clamp(x, double{band.low}, double{band.high});
      };
      values.compare(p, seen(narrowed_value(probe.node, cell, p)), seen(probe(p)),
                     probe.allowed(p, probe(p)));
      items = cell.fewer_items.empty() ? items : cell.fewer_items;

      if (is_finite(cell.curvature)) {
        const glm::dvec3 q = probe.random.inside(region);
        const auto warp = [&](const glm::dvec3& x) { return run_stage(node, Stage::warp, x, 0); };
        const double sag = node.kind->has(Stage::warp)
                               ? glm::distance(warp(0.5 * (p + q)), 0.5 * (warp(p) + warp(q)))
                               : probe(0.5 * (p + q)) - 0.5 * (probe(p) + probe(q));
        const double most = double{cell.curvature} * glm::dot(p - q, p - q) / 8;
        bends.consider(sag - most - probe.allowed(p), p, sag, most);
      }
    }
  }
  return values.failed()
             ? values.report(probe.subject(), "narrow() gives", "the value is")
             : bends.report(probe.subject(), "a chord's middle is off by", "its curvature allows");
}

/// An array's `convex`: its magnitude is the least of its items', and each of those is convex.
inline testing::Report check_convex_items(Probe& probe) {
  const Record& node = probe.node.record();
  Worst worst;
  for (std::size_t i = 0; i <= probe.count / 8; ++i) {
    const glm::dvec3 p = probe.anywhere();
    const glm::dvec3 q = probe.anywhere();
    double least = 1e300;
    for (const glm::vec4& item : node.items()) {
      const auto alone = [&](glm::dvec3 x) { return std::abs(value_with(node, {&item, 1}, x)); };
      const double chord = 0.5 * (alone(p) + alone(q));
      worst.consider(alone(0.5 * (p + q)) - chord - probe.allowed(p), p, alone(0.5 * (p + q)),
                     chord);
      least = glm::min(least, alone(p));
    }
    worst.compare(p, std::abs(probe(p)), least, probe.allowed(p));
  }
  return worst.report(probe.subject() + " is not made of convex items", "the magnitude is",
                      "should be");
}

/// A modifier's `convex`.
inline testing::Report check_convex_finish(Probe& probe) {
  const Record& node = probe.node.record();
  const auto size = static_cast<float>(probe.size);
  const auto at = [&](const glm::dvec3& p, double d) {
    return run_stage(node, Stage::finish, p, d).x;
  };
  Worst worst;
  for (std::size_t i = 0; i < probe.count; ++i) {
    const glm::dvec3 p = probe.anywhere();
    const glm::dvec3 q = probe.anywhere();
    const double a = probe.random.uniform(-size, size);
    const double b = probe.random.uniform(-size, size);
    const double middle = at(0.5 * (p + q), 0.5 * (a + b));
    const double chord = 0.5 * (at(p, a) + at(q, b));
    worst.consider(middle - chord - probe.allowed(p), p, middle, chord);
    if (node.kind->reads_point) {
      const double lower = at(p, glm::min(a, b));
      const double higher = at(p, glm::max(a, b));
      worst.consider(lower - higher - probe.allowed(p), p, lower, higher);
    }
  }
  return worst.report(probe.subject() + " is not convex", "the value is", "it may be at most");
}

/// A warp without samples must stay between its secant from behind and its chord ahead.
inline testing::Report check_steady(Probe& probe) {
  const Record& node = probe.node.record();
  Worst worst;
  for (std::size_t i = 0; i < probe.count; ++i) {
    const glm::dvec3 p = probe.anywhere();
    const glm::dvec3 way = probe.offset(probe.size * probe.random.uniform(0, 1));
    const auto pace = [&](double t) {
      return (run_stage(node, Stage::warp, p + t * way, 0) - run_stage(node, Stage::warp, p, 0)) /
             t;
    };
    const glm::dvec3 behind = pace(-1.0 / 32);
    const double strays =
        glm::distance(pace(probe.random.uniform(0.05f, 1)), 0.5 * (behind + pace(1)));
    const double most = 0.5 * glm::distance(behind, pace(1));
    worst.consider(strays - most - probe.allowed(p), p, strays, most);
  }
  return worst.report(probe.subject() + " is not steady", "its warp strays by", "may do so by");
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Checks that a formula gives the same answers on every scalar that the CPU runs it on.

#include <sdfgl/testing/probe.hpp>

#include <span>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The tree's unpruned program on Pack, giving (value, 0, 0, 0), or on Dual<Pack>, giving the value
/// and then the gradient.
template <Scalar T>
std::vector<glm::vec4> run_batches(const Sdf& node, std::span<const glm::vec3> points) {
  constexpr std::size_t parts = T::stride / T::block;
  const Program& program = program_of(node.record());
  std::vector<float> memory(Machine<T>::memory_needed(program.depth));
  const Machine<T> machine{program.depth, memory.data()};
  std::vector<glm::vec4> out(points.size(), glm::vec4{0.0f});
  for (std::size_t first = 0; first < points.size(); first += T::block) {
    const std::size_t count = glm::min(T::block, points.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        float* lane = machine.points() + axis * T::stride + i;
        *lane = points[first + i][static_cast<glm::length_t>(axis)];
        if constexpr (parts > 1) {
          lane[(axis + 1) * T::block] = 1;
        }
      }
    }
    machine.run(program, count);
    for (std::size_t i = 0; i < count * parts; ++i) {
      out[first + i / parts][static_cast<glm::length_t>(i % parts)] =
          machine.distances()[i % parts * T::block + i / parts];
    }
  }
  return out;
}

/// Compares `values` with the field in double precision. A steep field magnifies rounding.
inline testing::Report compare_with_double(const Probe& probe, std::span<const glm::vec3> points,
                                           std::span<const float> values, std::string_view source) {
  Worst worst;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::dvec3 p = points[i];
    const double expected = probe(p);
    double allowed = probe.allowed(p, expected);
    if (std::abs(double{values[i]} - expected) > allowed) {
      allowed *= glm::min(double{probe.node.lipschitz_bound({points[i], points[i]})}, 1e3);
    }
    worst.compare(p, values[i], expected, allowed);
  }
  return worst.report(probe.subject(), concat({source, " gives"}), "eval in double gives");
}

inline std::vector<float> first_components(const std::vector<glm::vec4>& vectors) {
  std::vector<float> out;
  out.reserve(vectors.size());
  for (const glm::vec4& v : vectors) {
    out.push_back(v.x);
  }
  return out;
}

}  // namespace sdfgl::detail

namespace sdfgl::testing {

/// Values, colours and gradients are finite, also at centres, on axes and on the surface.
inline Report check_finite(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  const std::vector<glm::vec3> points = probe.points();
  const std::vector<glm::vec4> duals = detail::run_batches<Dual<Pack>>(node, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec4 material = node.eval_material(points[i]);
    const std::array<std::pair<const char*, double>, 4> results{
        {{"eval", material.w},
         {"eval in double", probe(points[i])},
         {"the colour", material.x + material.y + material.z},
         {"the gradient", duals[i].y + duals[i].z + duals[i].w}}};
    for (const auto& [what, value] : results) {
      if (!is_finite(value)) {
        return {false,
                detail::concat({probe.subject(), ": at ", detail::show(points[i]), ", ", what,
                                " is ", detail::show(value), ", but must be finite"}),
                points[i], value};
      }
    }
  }
  return {};
}

/// Floats, SIMD batches and dual numbers agree with double precision. Given a static node, so does
/// its own `eval`, which takes another route than an Sdf's.
template <Node N>
Report check_scalars(const N& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  const std::vector<glm::vec3> points = probe.points();
  Report report;
  const auto compare = [&](std::string_view source, const std::vector<float>& values) {
    report = report ? detail::compare_with_double(probe, points, values, source) : report;
  };
  const auto each = [&](const auto& evaluate) {
    std::vector<float> values;
    values.reserve(points.size());
    for (const glm::vec3& p : points) {
      values.push_back(static_cast<float>(evaluate(p)));
    }
    return values;
  };
  compare("eval in float", each([&](glm::vec3 p) { return probe.node.eval(p); }));
  compare("a batch", detail::first_components(detail::run_batches<Pack>(probe.node, points)));
  compare("a dual number",
          detail::first_components(detail::run_batches<Dual<Pack>>(probe.node, points)));
  if constexpr (!std::same_as<N, Sdf>) {
    compare("the static node", each([&](glm::vec3 p) { return node.eval(p); }));
    compare("the static node in double", each([&](glm::dvec3 p) { return node.eval(p); }));
  }
  return report;
}

/// Gradients from dual numbers agree with central differences, wherever the field is smooth.
inline Report check_gradient(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  std::vector<glm::vec3> points(probe.count / 8 + 1);
  for (glm::vec3& p : points) {
    p = probe.anywhere();
  }
  const std::vector<glm::vec4> duals = detail::run_batches<Dual<Pack>>(node, points);
  detail::Worst worst;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::dvec3 p = points[i];
    if (probe(p) > 1e15) {
      continue;  // empty space is mixed in, and differences are lost beside it
    }
    const glm::dvec3 found{duals[i].y, duals[i].z, duals[i].w};
    const double step = 3e-4 * (probe.size + glm::length(p));
    const glm::dvec3 expected = probe.slope(p, step);
    const double allowed = 0.01 * glm::max(1.0, glm::length(found));
    // Tight curves need a short step, and a node that has only a float formula a long one.
    if (glm::distance(found, expected) <= allowed ||
        glm::distance(found, probe.slope(p, step / 300)) <= allowed) {
      continue;
    }
    double doubt = 0;  // how much the slope varies close by, as it does beside a crease
    for (int n = 0; n < 16; ++n) {
      const glm::dvec3 beside = p + probe.offset(step * (n + 1) / 2);
      doubt = glm::max(doubt, glm::distance(probe.slope(beside, step), expected));
    }
    for (int axis = 0; axis < 3; ++axis) {
      worst.compare(p, found[axis], expected[axis], allowed + 4 * doubt);
    }
  }
  return worst.report(probe.subject(), "a part of the gradient is", "differences give");
}

}  // namespace sdfgl::testing

#include <sdfgl/detail/core/macros_on.inc>

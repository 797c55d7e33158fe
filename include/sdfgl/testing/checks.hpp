#pragma once

// Every check, as plain functions for any test framework. Link sdfgl::testing.

#include <sdfgl/testing/declarations.hpp>
#include <sdfgl/testing/execute.hpp>
#include <sdfgl/testing/geometry.hpp>
#include <sdfgl/testing/glslang.hpp>
#include <sdfgl/testing/scalars.hpp>

namespace sdfgl::testing {

/// All that every node must satisfy on the CPU; the report is of the first failure.
template <Node N>
Report check_cpu(const N& node, const CheckOptions& options = {}) {
  const Sdf tree = node;
  Report report = check_finite(tree, options);
  report = report ? check_scalars(node, options) : report;
  for (const auto check : {&check_lipschitz, &check_bounds, &check_gradient, &check_declarations}) {
    report = report ? check(tree, options) : report;
  }
  // An endless shape under a twist has no safe step, and marchers refuse it.
  if (report && is_finite(tree.lipschitz_bound(tree.bounds()))) {
    report = check_safe_steps(tree, options);
  }
  return report;
}

/// `check_cpu`, then the GLSL. Exactness is not among these, as a sound node need not be exact.
template <Node N>
Report check_all(const N& node, const CheckOptions& options = {}) {
  Report report = check_cpu(node, options);
  report = report ? check_valid_glsl(node) : report;
  return report ? check_glsl(node, options) : report;
}

}  // namespace sdfgl::testing

#pragma once

#include <sdfgl/testing/execute.hpp>

#include "support/catch.hpp"

/// Checks a node's value at some points: as it was written, as an Sdf in float and double, and in
/// executed GLSL.
template <sdfgl::Node N>
void check_known(const N& node, const std::vector<std::pair<glm::vec3, double>>& answers,
                 double margin = 2e-6) {
  std::vector<glm::vec3> points;
  for (const auto& answer : answers) {
    points.push_back(answer.first);
  }
  const sdfgl::Sdf& tree = node;
  const std::vector<float> executed = sdfgl::testing::eval_glsl(tree, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    INFO(tree.kind() << " at " << sdfgl::detail::show(points[i]));
    const auto expected = Catch::Approx(answers[i].second).epsilon(0).margin(margin);
    CHECK(node.eval(points[i]) == expected);
    CHECK(tree.eval(points[i]) == expected);
    CHECK(tree.eval(glm::dvec3{points[i]}) == expected);
    CHECK(executed[i] == expected);
  }
}

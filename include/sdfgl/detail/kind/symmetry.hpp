#pragma once

#include <sdfgl/kind/kind.hpp>

#include <vector>

namespace sdfgl::detail {

/// Sets a primitive's `centered` and `round` from its formula.
SDFGL_COLD inline void find_symmetry(Kind& kind) {
  const Graph& graph = kind.graph(Stage::distance);
  if (graph.empty() || kind.parameters.empty() || kind.parameters[0].type != FieldType::vec3) {
    return;
  }
  const auto is_input = [&](int id, std::size_t number) {
    return id >= 0 && graph[id].op == Op::input && graph[id].detail == number;
  };
  const auto is_difference = [&](int id) {
    return graph[id].op == Op::subtract && is_input(graph[id].operands[0], 0) &&
           is_input(graph[id].operands[1], first_parameter);
  };
  bool only_length = true;
  std::vector<bool> used(graph.size());
  used[static_cast<std::size_t>(graph.result)] = true;
  for (int id = graph.result; id >= 0; --id) {
    if (!used[static_cast<std::size_t>(id)] || is_difference(id)) {
      continue;
    }
    if (is_input(id, 0) || is_input(id, first_parameter)) {
      return;
    }
    for (const int operand : graph[id].operands) {
      if (operand >= 0) {
        used[static_cast<std::size_t>(operand)] = true;
        only_length = only_length && (!is_difference(operand) || graph[id].op == Op::length);
      }
    }
  }
  kind.centered = true;
  kind.round = only_length;
}

}  // namespace sdfgl::detail

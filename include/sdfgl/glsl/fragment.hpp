#pragma once

#include <sdfgl/detail/glsl/functions.hpp>

namespace sdfgl {

/// A field as pieces of GLSL that are valid in every dialect. docs/glsl.md has the contract.
struct Fragment {
  std::string functions;  ///< complete definitions, callees first
  std::string uniforms;   ///< one declaration a line
  std::string call;       ///< an expression of `vec3 p`
  Params params;          ///< a value for each of the uniforms
};

namespace detail {

SDFGL_COLD inline Fragment fragment_of(const Record& root, std::string_view node_id) {
  const std::string uid = to_uid(node_id);
  Fragment fragment;
  FunctionWriter writer{fragment.functions, "sdf", uid};
  Uniforms uniforms{Storage::named};
  for (const Occurrence& occurrence : occurrences_of(root)) {
    NodeInputs inputs;
    uniforms.add(occurrence, uid, &inputs);
    writer.write(occurrence, inputs);
  }
  fragment.call = writer.name({&root}) + "(p)";
  fragment.params = uniforms.finish();
  for (const Params::Entry& entry : fragment.params) {
    declare(fragment.uniforms, "uniform ", entry.first, entry.second);
  }
  return fragment;
}

}  // namespace detail
}  // namespace sdfgl

// Any bytes, as a node id or a prefix, are either refused with an Error or give valid GLSL. As a
// node's name they never reach the text.

#include <sdfgl/sdfgl.hpp>
#include <sdfgl/testing/glslang.hpp>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

void demand(bool holds, const std::string& evidence) {
  if (holds) return;
  std::cerr << evidence << '\n';
  std::abort();
}

sdfgl::Sdf make_tree(const std::string& name) {
  using namespace sdfgl;
  const Sdf ball = named(Sphere{{0, 0, 0}, 1}, name);
  return SmoothUnion{Paint{ball, {1, 0, 0}} | ball, Tag{ball, 1}, 0.5f};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string id(data + 1, data + size);
  const sdfgl::Sdf tree = make_tree(id);
  demand(signature(tree) == signature(make_tree("")), "a name changed the signature");

  sdfgl::ShaderOptions options;
  ((data[0] & 1U) != 0 ? options.prefix : options.node_id) = id;
  options.dialect = (data[0] & 2U) != 0 ? sdfgl::Dialect::glsl330 : sdfgl::Dialect::glsl110;
  options.soft_shadows = options.ambient_occlusion = (data[0] & 4U) != 0;
  std::string text;
  try {
    text = assemble(tree, options).fragment;
  } catch (const sdfgl::Error&) {
    return 0;
  }
  demand(text.find("__") == std::string::npos, text);
  const sdfgl::testing::Report report = sdfgl::testing::check_fragment_shader(text);
  if (!report) std::cerr << report << '\n';
  demand(static_cast<bool>(report), id);
  return 0;
}

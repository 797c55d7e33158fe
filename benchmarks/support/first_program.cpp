// What benchmarks/compile-time compiles: one use of each main feature.

#include <sdfgl/sdfgl.hpp>

using namespace sdfgl;

int main() {
  Sphere ball{{0, 0, 0}, 1.0f};
  Box slab{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};
  Union scene{ball, slab};

  float d = scene.eval(glm::vec3{0, 2, 0});
  Bounds box = scene.bounds();
  Fragment part = scene.to_glsl("root");
  Shader shader = assemble(scene);

  Sdf tree = scene;
  tree = SmoothUnion{tree, Sphere{{1, 0, 0}, 0.5f}, 0.2f};
  bool recompile = signature(tree) != signature(scene);
  Params values = params(tree);

  const bool made = !part.call.empty() && !shader.fragment.empty() && !values.empty();
  return d == 1 && !box.empty() && recompile && made ? 0 : 1;
}

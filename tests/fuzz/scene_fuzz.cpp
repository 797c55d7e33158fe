// Any bytes are either refused with an Error, or are a scene that survives saving and loading.

#include <sdfgl/io/scene.hpp>

#include <cstdint>
#include <cstdlib>
#include <optional>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const sdfgl::NodeTypes types;
  std::optional<sdfgl::Scene> scene;
  try {
    scene = sdfgl::parse_scene({reinterpret_cast<const char*>(data), size}, types);
  } catch (const sdfgl::Error&) {
    return 0;
  }

  const std::string text = sdfgl::scene_text(*scene);
  if (sdfgl::scene_text(sdfgl::parse_scene(text, types)) != text) std::abort();

  const glm::mat4 camera = scene->view.projection(1) * scene->view.matrix();
  for (int i = 0; i < 16; ++i) {
    if (!sdfgl::is_finite(camera[i / 4][i % 4])) std::abort();
  }
  if (scene->root.record().work < 1000) {
    static_cast<void>(scene->root.eval_material({0.1f, 0.2f, 0.3f}));
    static_cast<void>(scene->root.to_glsl());
  }
  return 0;
}

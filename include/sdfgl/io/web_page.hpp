#pragma once

// A scene as one HTML file that needs only WebGL 2. Needs nlohmann/json and stb.

#include <sdfgl/detail/io/web/document.hpp>
#include <sdfgl/detail/io/web/model_data.hpp>
#include <sdfgl/io/scene.hpp>
#include <sdfgl/shader/assemble.hpp>
#include <sdfgl/shader/pruned.hpp>

#include <filesystem>
#include <string>

namespace sdfgl {

struct WebOptions {
  std::string title = "sdfgl";
  /// The page chooses the dialect, the layer, the storage and the depth convention itself. A tree
  /// that fits the budget, which every WebGL 2 device has, gets controls.
  ShaderOptions shader{.uniform_budget = 1024, .ambient = glm::vec3{0.08f}, .srgb = true};
  /// The most numbers that get a control. Those of named nodes come first.
  std::size_t max_sliders = 4096;
};

namespace detail {

/// The parts of a page that depend on how its tree reaches the GPU, as JSON; any may be left out.
/// Controls need an inline shader. If cells are quicker, they draw the scene until it is edited.
struct PageContent {
  std::string shader{};
  std::string pruned{};
  std::string model{};
  std::string note{};
  FormulaList formulas{};
};

inline PageContent page_content(const Sdf& tree, const WebOptions& web) {
  ShaderOptions options = web.shader;
  options.dialect = Dialect::es300;
  options.layer = Layer::program;
  options.storage = Storage::packed;
  options.depth = Depth::opengl;

  PageContent content;
  const Assembler assembler{options};
  const CodeOptions& code = assembler.code_options();
  const bool fits = InlineCode{tree.record(), code}.refusal().empty();
  std::string refusal;
  const std::optional<PrunedScene> scene =
      fits && !prefers_pruned(tree)
          ? std::nullopt
          : PrunedScene::try_build(tree, {.soft = code.soft, .max_texture_size = 4096}, refusal);
  if (scene) {
    const Shader shader = assemble(*scene, options);
    content.pruned = json_object(
        {{"shader", shader_json(shader)}, {"textures", textures_json(shader, scene->textures())}});
  } else if (!fits) {
    fail({refusal});
  }

  if (!fits) {
    content.note = json_string("This scene is too large to edit here.");
  } else if (web.max_sliders > 0 || !scene) {
    const Shader shader = assemble(tree, options);
    content.shader = shader_json(shader, ShaderNames{code}.uniform("params"));
    if (web.max_sliders > 0) {
      const ControlPlan plan{tree.record(), code.soft, web.max_sliders};
      content.model =
          ModelWriter{plan, content.formulas}.write({tree.record(), code, shader.params});
    }
  }
  return content;
}

/// The scene's file, or nothing if it is over the limits of one.
inline std::string download_json(const Scene& scene) {
  try {
    return json_string(scene_text(scene));
  } catch (const Error&) {
    return {};
  }
}

}  // namespace detail

/// A page with an orbit camera and controls for the scene's fields. It loads nothing else.
inline std::string web_page(const Scene& scene, const WebOptions& options = {}) {
  using namespace detail;
  scene.view.validate();
  const std::string title = json_string(options.title);
  const PageContent content = page_content(scene.root, options);
  const std::string data = json_object({{"title", title},
                                        {"note", content.note},
                                        {"view", view_json(scene)},
                                        {"shader", content.shader},
                                        {"model", content.model},
                                        {"file", download_json(scene)},
                                        {"pruned", content.pruned}});
  return web_document(options.title, data, content.formulas.script());
}

/// Writes web_page to a file. A failure leaves the old file whole.
inline void save_web_page(const std::filesystem::path& path, const Scene& scene,
                          const WebOptions& options = {}) {
  detail::write_file(path, web_page(scene, options));
}

}  // namespace sdfgl

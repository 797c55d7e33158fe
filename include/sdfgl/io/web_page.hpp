#pragma once

// A scene as one HTML file that needs only WebGL 2. Needs nlohmann/json and stb.

#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/detail/io/web_data.hpp>
#include <sdfgl/detail/io/web_text.hpp>
#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/shader/pruned.hpp>

#include <filesystem>
#include <string>

namespace sdfgl {

struct WebOptions {
  std::string title = "sdfgl";
  /// The page chooses the dialect, the layer, the storage and the depth convention itself. A tree
  /// that fits the budget, which every WebGL 2 device has, gets sliders.
  ShaderOptions shader{.uniform_budget = 224, .ambient = glm::vec3{0.08f}, .srgb = true};
  std::size_t max_sliders = 400;
};

namespace detail {

/// The parts of a page that depend on how its tree reaches the GPU. Sliders need an inline shader.
/// If cells are quicker, they draw the scene while every slider is at home.
struct PageContent {
  std::string shader = "null";
  std::string pruned = "null";
  std::vector<Slider> sliders{};
  std::string note{};
};

inline PageContent page_content(const Sdf& tree, const WebOptions& web) {
  ShaderOptions options = web.shader;
  options.dialect = Dialect::es300;
  options.layer = Layer::program;
  options.storage = Storage::packed;
  options.depth = Depth::opengl;
  options.bound_tests = web.max_sliders == 0;

  PageContent content;
  const Assembler assembler{options};
  const bool fits = InlineCode{tree.record(), assembler.code_options()}.refusal().empty();
  std::string refusal;
  const std::optional<PrunedScene> scene =
      fits && !prefers_pruned(tree)
          ? std::nullopt
          : PrunedScene::try_build(tree, {.soft = is_soft(options), .max_texture_size = 4096},
                                   refusal);
  if (scene) {
    const Shader shader = assemble(*scene, options);
    content.pruned = json_object(
        {{"shader", shader_json(shader)}, {"textures", textures_json(shader, scene->textures())}});
  } else if (!fits) {
    fail({refusal});
  }

  if (!fits) {
    content.note = "This scene is too large for sliders.";
  } else if (web.max_sliders > 0) {
    Shader shader = assemble(tree, options);
    SliderPlanner planner{tree, options};
    shader.params = planner.base();
    content.shader = shader_json(shader);
    content.sliders = planner.plan(web.max_sliders);
    content.note = planner.cut_short() ? "Only the first nodes have sliders." : "";
  } else if (!scene) {
    content.shader = shader_json(assemble(tree, options));
  }
  return content;
}

}  // namespace detail

/// A page with an orbit camera and sliders for the scene's fields. It loads nothing else.
inline std::string web_page(const Scene& scene, const WebOptions& options = {}) {
  using namespace detail;
  const std::string view = view_json(scene.view), title = json_string(options.title);
  const PageContent content = page_content(scene.root, options);
  const std::string data = json_object({{"title", title},
                                        {"note", json_string(content.note)},
                                        {"view", view},
                                        {"shader", content.shader},
                                        {"sliders", json_list(content.sliders, slider_json)},
                                        {"pruned", content.pruned}});
  return detail::concat(
      {page_head_html, "<title>",
       detail::replace_all(detail::replace_all(options.title, "&", "&amp;"), "<", "&lt;"),
       "</title>", page_body_html, json_element("scene", data), "<script>\n'use strict';", webgl_js,
       camera_js, sliders_js, page_js, "</script>\n"});
}

/// Writes web_page to a file. A failure leaves the old file whole.
inline void save_web_page(const std::filesystem::path& path, const Scene& scene,
                          const WebOptions& options = {}) {
  detail::write_file(path, web_page(scene, options));
}

}  // namespace sdfgl

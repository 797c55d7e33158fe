#include <sdfgl/detail/io/file.hpp>
#include <sdfgl/sdfgl.hpp>
#include <sdfgl/shader/pruned.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cstdlib>
#include <cstring>
#include <map>

namespace glslang_test {

using namespace sdfgl;

Sdf model() {
  const Sdf drilled = SmoothSubtraction{Sphere{{0, 0, 0}, 1}, Cylinder{{0, 0, 0}, 0.5f, 2}, 0.2f};
  return Paint{drilled, {1, 0, 0}} | rotate(Box{{0, -1, 0}, {2, 0.1f, 2}}, 1.0f, {0, 1, 0});
}

/// Between them these hold every piece of text that the assembler has.
std::vector<ShaderOptions> variants(Dialect dialect) {
  std::vector<ShaderOptions> all{
      {},
      {.prefix = "blob",
       .storage = Storage::packed,
       .depth = Depth::reversed,
       .clip_planes = {{1, 0, 0, 0}},
       .soft_shadows = true,
       .ambient_occlusion = true,
       .srgb = true},
      {.hit_tolerance = 1e-3f, .shading = Shading::steps},
      {.storage = Storage::baked, .depth = Depth::opengl, .shading = Shading::normals}};
  if (dialect == Dialect::glsl110 || dialect == Dialect::glsl120) {
    all.push_back({.shading = Shading::host, .soft_shadows = true});
  }
  for (ShaderOptions& options : all) options.dialect = dialect;
  return all;
}

void run(const ScratchFolder& folder, const std::string& command) {
  const int status = std::system(
      detail::concat({"cd \"", (folder / "").string(), "\" && ", command, " > log 2>&1"}).c_str());
  INFO(command << '\n' << detail::read_file(folder / "log", 1 << 20));
  REQUIRE(status == 0);
}

void link(const ScratchFolder& folder, const Shader& shader, const char* flags) {
  detail::write_file(folder / "shader.vert", shader.vertex);
  detail::write_file(folder / "shader.frag", shader.fragment);
  run(folder, detail::concat({"glslangValidator -l ", flags, " shader.vert shader.frag"}));
}

/// The decorations that a SPIR-V module gives its uniform block and samplers.
struct Reflection {
  std::map<std::string, std::size_t> offsets, bindings, sets;
  int implicit_levels = 0;  ///< Texture reads that need derivatives.

  explicit Reflection(const std::string& module) {
    enum : std::uint32_t { name = 5, member_name = 6, decorate = 71, member_decorate = 72 };
    constexpr std::uint32_t sample_implicit_level = 87;
    enum : std::uint32_t { binding = 33, set = 34, offset = 35 };
    std::vector<std::uint32_t> words(module.size() / 4);
    std::memcpy(words.data(), module.data(), module.size());
    std::map<std::uint32_t, std::string> names;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> members;
    for (std::size_t at = 5; at < words.size(); at += words[at] >> 16U) {
      const std::uint32_t* w = &words[at];
      const std::uint32_t op = w[0] & 0xffffU;
      if (op == sample_implicit_level) ++implicit_levels;
      if (op == name) names[w[1]] = &module[4 * (at + 2)];
      if (op == member_name) members[{w[1], w[2]}] = &module[4 * (at + 3)];
      if (op == decorate && w[2] == binding) bindings[names[w[1]]] = w[3];
      if (op == decorate && w[2] == set) sets[names[w[1]]] = w[3];
      if (op == member_decorate && w[3] == offset) offsets[members[{w[1], w[2]}]] = w[4];
    }
  }
};

void check_vulkan(const Shader& shader, const ShaderOptions& options) {
  const ScratchFolder folder;
  link(folder, shader, "-V");
  std::map<std::string, std::size_t> offsets, bindings;
  for (const auto& member : shader.block.members) offsets[member.name] = member.offset;
  CHECK(offsets.size() == shader.params.size());
  auto binding = static_cast<std::size_t>(options.binding);
  bindings[""] = binding;  // The block has no instance name.
  for (const Sampler& sampler : shader.samplers) bindings[sampler.name] = ++binding;

  for (const char* stage : {"vert.spv", "frag.spv"}) {
    run(folder, detail::concat({"spirv-val --target-env vulkan1.0 ", stage}));
    CHECK(Reflection{detail::read_file(folder / stage, 1 << 24)}.offsets == offsets);
  }
  const Reflection fragment{detail::read_file(folder / "frag.spv", 1 << 24)};
  CHECK(fragment.bindings == bindings);
  CHECK(fragment.implicit_levels == 0);  // Direct3D refuses them in loops.
  for (const auto& entry : fragment.sets)
    CHECK(static_cast<int>(entry.second) == options.descriptor_set);
}

TEST_CASE("glslang links every OpenGL dialect") {
  const Dialect dialect = GENERATE(Dialect::glsl110, Dialect::glsl120, Dialect::glsl330,
                                   Dialect::es100, Dialect::es300);
  const ScratchFolder folder;
  for (const ShaderOptions& options : variants(dialect))
    link(folder, assemble(model(), options), "-d");
}

TEST_CASE("glslang links the text that a renderer adds for its context") {
  const ScratchFolder folder;
  const auto check = [&](Dialect dialect, const detail::ContextNeeds& needs) {
    const ShaderOptions options{.dialect = dialect};
    const detail::Assembler assembler{options, needs};
    link(folder, assembler.shader(detail::inline_code(model(), assembler.code_options())), "-d");
  };
  check(Dialect::glsl110, {.effects = {.fog = true, .polygon_offset = true, .peeling = true}});
  check(Dialect::es100, {.effects = {.polygon_offset = true}});
  check(Dialect::es300, {.effects = {.polygon_offset = true}});
  for (const char* version : {"", "#version 130\n", "#version 140\n", "#version 150\n"}) {
    check(Dialect::glsl330, {.effects = {.polygon_offset = true}, .early_core_version = version});
  }
}

TEST_CASE("Vulkan shaders are valid SPIR-V with the reported layout") {
  for (ShaderOptions options : variants(Dialect::vulkan450)) {
    options.descriptor_set = 2;
    options.binding = 3;
    options.shading_params.add("u_odd", 1);
    options.shading_params.add("u_pair", glm::vec2{1});
    options.shading_params.add("u_list", std::vector<glm::vec4>(3));
    options.shading_params.add("u_last", 1.0f);
    check_vulkan(assemble(model(), options), options);
  }
}

TEST_CASE("a pruned scene's shader links in each dialect that has float textures") {
  const PrunedScene scene{model(), {.soft = true}};
  const ScratchFolder folder;
  for (const Dialect dialect :
       {Dialect::glsl110, Dialect::glsl120, Dialect::glsl330, Dialect::es300, Dialect::vulkan450}) {
    const ShaderOptions options{.dialect = dialect, .soft_shadows = true, .binding = 1};
    const Shader shader = assemble(scene, options);
    CHECK(shader.samplers.size() == scene.textures().size());
    CHECK((params(scene, options) == shader.params));
    CHECK(signature(scene, options) != signature(scene.tree(), options));
    if (dialect == Dialect::vulkan450) {
      check_vulkan(shader, options);
    } else {
      link(folder, shader, "-d");
    }
  }
  using Catch::Matchers::ContainsSubstring;
  CHECK_THROWS_WITH(assemble(scene, {.dialect = Dialect::es100}), ContainsSubstring("es100"));
  CHECK_THROWS_WITH(assemble(PrunedScene{model()}, {.ambient_occlusion = true}),
                    ContainsSubstring("PruneOptions::soft"));
}

TEST_CASE("a uniform block packs values at their offsets") {
  ShaderOptions options{.dialect = Dialect::vulkan450};
  options.shading_params.add("u_list", std::vector<glm::vec4>{{1, 2, 3, 4}, {5, 6, 7, 8}});
  Shader shader = assemble(named(Sphere{{1, 2, 3}, 4}, "ball"), options);
  shader.params.at("u_projection") = glm::translate(glm::mat4{1}, {7, 8, 9});
  const std::vector<std::byte> bytes = shader.block.pack(shader.params);
  CHECK(bytes.size() == shader.block.size);

  const auto number = [&](std::string_view name, std::size_t index) {
    float value = -1;
    for (const auto& member : shader.block.members) {
      if (member.name == name) std::memcpy(&value, &bytes.at(member.offset + 4 * index), 4);
    }
    return value;
  };
  CHECK(number("u_sphere_root_center", 2) == 3);
  CHECK(number("u_sphere_root_radius", 0) == 4);
  CHECK(number("u_projection", 13) == 8);
  CHECK(number("u_list", 6) == 7);

  CHECK_THROWS_AS(shader.block.pack({}), Error);
  shader.params.at("u_projection") = 1.0f;
  CHECK_THROWS_WITH(shader.block.pack(shader.params),
                    Catch::Matchers::ContainsSubstring("u_projection"));
}

}  // namespace glslang_test

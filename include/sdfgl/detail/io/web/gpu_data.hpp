#pragma once

// What a web page needs to draw, as JSON: shaders, textures and the first view.

#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/io/stb.hpp>
#include <sdfgl/detail/io/web/json_text.hpp>
#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/shader/shader.hpp>

#include <memory>
#include <span>
#include <string>

namespace sdfgl::detail {

/// Every number of every uniform, in order.
inline std::vector<float> flat_numbers(const Params& params) {
  std::vector<float> numbers;
  const auto add = [&](auto x) { numbers.push_back(static_cast<float>(x)); };
  params.visit([&]<class T>(const std::string&, const T& value) {
    if constexpr (FieldData<T>) {
      each_number(value, add);
    } else {
      for (const glm::vec4& item : value) each_number(item, add);
    }
  });
  return numbers;
}

/// The place of a uniform's first number among the flat_numbers.
inline std::size_t flat_place(const Params& params, std::string_view name) {
  std::size_t place = 0;
  for (const auto& entry : params) {
    if (entry.first == name) break;
    place += byte_size(entry.second) / sizeof(float);
  }
  return place;
}

inline std::string base64(std::span<const unsigned char> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string out;
  unsigned bits = 0, count = 0;
  for (const unsigned char byte : bytes) {
    bits = (bits & 0xffU) << 8U | byte;
    for (count += 8; count >= 6;) out += digits[bits >> (count -= 6) & 63U];
  }
  if (count > 0) out += digits[bits << (6 - count) & 63U];
  return out.append((4 - out.size() % 4) % 4, '=');
}

/// The uniform called `block`, if any, moves into a uniform block. WebGL 2 promises 1,024 vectors
/// there, and only 224 elsewhere.
inline std::string shader_json(const Shader& shader, std::string_view block = {}) {
  std::string fragment = shader.fragment;
  const std::string uniforms = json_list(shader.params, [&](const Params::Entry& entry) {
    const auto& [name, value] = entry;
    if (name == block) {
      std::string plain, member;
      declare(plain, "uniform ", name, value);
      declare(member, "  ", name, value);
      fragment.replace(fragment.find(plain), plain.size(),
                       concat({"layout(std140) uniform ", name, "_block {\n", member, "};\n"}));
    }
    return json_object({{"name", json_string(name)},
                        {"type", json_string(name == block ? "block" : uniform_type(value).first)},
                        {"count", byte_size(value) / sizeof(float)}});
  });
  return json_object({{"vertex", json_string(shader.vertex)},
                      {"fragment", json_string(fragment)},
                      {"uniforms", uniforms},
                      {"numbers", json_numbers(flat_numbers(shader.params))}});
}

inline std::string texture_json(const Sampler& sampler, const Texture& texture) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30U;
  const std::size_t bytes = texture.texels.size() * sizeof(float);
  if (bytes > most_bytes) fail({"a texture of ", bytes, " bytes is too large for a web page"});
  int count = 0;
  // stb only reads the data.
  auto* data = reinterpret_cast<unsigned char*>(const_cast<float*>(texture.texels.data()));
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> deflated{
      stb::stbi_zlib_compress(data, static_cast<int>(bytes), &count, 5), stb::release};
  if (!deflated) fail({"out of memory for a texture of ", bytes, " bytes"});

  std::vector<int> size{texture.size.x, texture.size.y, texture.size.z};
  size.resize(static_cast<std::size_t>(texture.dimensions));
  return json_object(
      {{"sampler", json_string(sampler.name)},
       {"size", json_numbers(size)},
       {"channels", texture.channels},
       {"deflated",
        concat({"\"", base64({deflated.get(), static_cast<std::size_t>(count)}), "\""})}});
}

/// The nth sampler reads the nth texture.
inline std::string textures_json(const Shader& shader, std::span<const Texture> textures) {
  std::size_t next = 0;
  return json_list(shader.samplers,
                   [&](const Sampler& sampler) { return texture_json(sampler, textures[next++]); });
}

/// The view, with a box and a ball that each hold all of the model that is bounded.
inline std::string view_json(const Scene& scene) {
  const View& view = scene.view;
  const Record& root = scene.root.record();
  Extent model = ExtentFinder{}.find(root, 0);
  if (model.box.unbounded()) model = parts_of(root, {0, 0}, Outside::unbounded).detail;
  const std::string extent =
      model.box.empty() || model.box.unbounded() || !is_finite(model.radius)
          ? ""
          : json_object({{"box", json_list(std::array{model.box.min, model.box.max}, json_vector)},
                         {"center", json_vector(model.center)},
                         {"radius", model.radius}});

  const glm::mat4 rows = glm::transpose(view.matrix());
  const auto axis = [&](glm::length_t i) { return glm::vec3{rows[i]}; };
  return json_object({{"target", json_vector(view.target)},
                      {"distance", view.distance()},
                      {"axes", json_list(std::array{axis(0), axis(1), axis(2)}, json_vector)},
                      {"pole", json_vector(glm::normalize(view.up))},
                      {"fov", view.fov_y_degrees},
                      {"clip", json_numbers(std::array{view.near_distance(), view.far_distance()})},
                      {"model", extent}});
}

}  // namespace sdfgl::detail

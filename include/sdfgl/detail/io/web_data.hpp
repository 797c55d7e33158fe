#pragma once

// What a web page's script reads, as JSON.

#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/io/sliders.hpp>
#include <sdfgl/detail/io/stb.hpp>
#include <sdfgl/io/json.hpp>
#include <sdfgl/io/view.hpp>

#include <memory>
#include <span>
#include <string>

namespace sdfgl::detail {

template <class List, class ToJson>
std::string json_list(const List& list, const ToJson& to_json) {
  std::string out;
  for (const auto& item : list) append(out, {out.empty() ? "" : ",", to_json(item)});
  return concat({"[", out, "]"});
}

template <class Number>
std::string json_numbers(const std::vector<Number>& numbers) {
  return json_list(numbers, [](Number x) {
    return std::is_integral_v<Number> ? std::to_string(x) : json_number(static_cast<float>(x));
  });
}

inline std::string json_vector(glm::vec3 v) { return json_numbers(std::vector{v.x, v.y, v.z}); }

inline std::string json_object(std::initializer_list<std::pair<const char*, Text>> members) {
  std::string out;
  for (const auto& [key, value] : members)
    append(out, {out.empty() ? "{\"" : ",\"", key, "\":", value});
  return out += '}';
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

inline std::string shader_json(const Shader& shader) {
  const std::string uniforms = json_list(shader.params, [](const Params::Entry& entry) {
    Params alone;
    alone.add(entry.first, entry.second);
    return json_object({{"name", json_string(entry.first)},
                        {"type", json_string(uniform_type(entry.second).first)},
                        {"count", flat_numbers(alone).size()}});
  });
  return json_object({{"vertex", json_string(shader.vertex)},
                      {"fragment", json_string(shader.fragment)},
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

inline std::string view_json(const View& view) {
  const glm::mat4 rows = glm::transpose(view.matrix());
  const auto axis = [&](glm::length_t i) { return glm::vec3{rows[i]}; };
  return json_object(
      {{"target", json_vector(view.target)},
       {"distance", view.distance()},
       {"axes", json_list(std::array{axis(0), axis(1), axis(2)}, json_vector)},
       {"pole", json_vector(glm::normalize(view.up))},
       {"slope", std::tan(glm::radians(view.fov_y_degrees) / 2)},
       {"clip", json_numbers(std::vector{view.near_distance(), view.far_distance()})}});
}

inline std::string slider_json(const Slider& slider) {
  return json_object({{"node", json_string(slider.node)},
                      {"label", json_string(slider.label)},
                      {"values", json_numbers(slider.values)},
                      {"home", slider.home},
                      {"slots", json_numbers(slider.targets)},
                      {"rows", json_list(slider.rows, json_numbers<float>)},
                      {"rivals", json_numbers(slider.rivals)}});
}

/// JSON in an element that nothing in it can close.
inline std::string json_element(std::string_view id, std::string_view json) {
  return concat({R"(<script type="application/json" id=")", id, "\">",
                 replace_all(json, "<", "\\u003c"), "</script>\n"});
}

}  // namespace sdfgl::detail

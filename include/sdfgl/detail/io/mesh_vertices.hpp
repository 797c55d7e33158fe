#pragma once

// Most formats give each vertex one normal and one colour, where a Mesh gives each corner its own.

#include <sdfgl/detail/core/hash.hpp>
#include <sdfgl/detail/core/hash_table.hpp>
#include <sdfgl/kind/coat.hpp>
#include <sdfgl/mesh/mesh.hpp>

#include <glm/gtc/color_space.hpp>

#include <map>

namespace sdfgl::detail {

/// Eight bits for each channel.
inline glm::uvec3 to_srgb(glm::vec3 linear) {
  return glm::uvec3{glm::convertLinearToSRGB(glm::clamp(linear, 0.0f, 1.0f)) * 255.0f + 0.5f};
}

/// Some of a mesh's triangles, with a vertex for each different corner.
struct MeshPart {
  int tag = no_tag;
  std::vector<glm::vec3> positions{}, normals{}, colors{};
  std::vector<std::uint32_t> indices{};

  [[nodiscard]] std::string name() const {
    return tag == no_tag ? "solid" : "tag_" + std::to_string(tag);
  }
};

/// Without `detailed`, there is one part with no normals, which is split only where colours are.
inline std::vector<MeshPart> parts_of(const Mesh& mesh, bool detailed) {
  std::map<int, std::pair<MeshPart, HashTable>> parts;
  const bool has_normals = detailed && !mesh.normals.empty();
  for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
    const int tag = detailed && !mesh.tags.empty() ? mesh.tags[corner / 3] : no_tag;
    MeshPart& part = parts[tag].first;
    const glm::vec3 position =
        mesh.positions[mesh.triangles[corner / 3][static_cast<int>(corner % 3)]];
    const glm::vec3 normal = has_normals ? mesh.normals[corner] : glm::vec3{0.0f};
    const glm::vec3 color = mesh.colors.empty() ? glm::vec3{0.0f} : mesh.colors[corner];
    const auto same = [&](std::uint32_t i) {
      return part.positions[i] == position && (!has_normals || part.normals[i] == normal) &&
             (mesh.colors.empty() || part.colors[i] == color);
    };
    const auto add = [&] {
      part.tag = tag;
      part.positions.push_back(position);
      part.normals.resize(has_normals ? part.positions.size() : 0, normal);
      part.colors.resize(mesh.colors.empty() ? 0 : part.positions.size(), color);
      return static_cast<std::uint32_t>(part.positions.size() - 1);
    };
    const std::array numbers{position.x, position.y, position.z, normal.x};
    part.indices.push_back(parts[tag].second.find_or_add(hash_numbers(0, numbers), same, add));
  }
  std::vector<MeshPart> out;
  for (auto& [tag, part] : parts) {
    out.push_back(std::move(part.first));
  }
  return out;
}

}  // namespace sdfgl::detail

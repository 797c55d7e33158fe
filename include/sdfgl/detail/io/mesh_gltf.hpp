#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/io/mesh_vertices.hpp>

#include <tiny_gltf.h>

#include <sstream>

namespace sdfgl::detail {

/// Adds an array to the model's buffer, and returns the number of its accessor.
template <class T>
int add_gltf_array(tinygltf::Model& model, const std::vector<T>& items) {
  constexpr bool indices = std::same_as<T, std::uint32_t>;
  std::vector<unsigned char>& data = model.buffers[0].data;
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.target = indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
  for (const T& item : items) {
    // A vec3 may be padded.
    const auto* bytes = reinterpret_cast<const unsigned char*>(&item);
    data.insert(data.end(), bytes, bytes + (indices ? 4 : 12));
  }
  view.byteLength = data.size() - view.byteOffset;
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.bufferView = static_cast<int>(model.bufferViews.size() - 1);
  accessor.count = items.size();
  accessor.componentType =
      indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
  accessor.type = indices ? TINYGLTF_TYPE_SCALAR : TINYGLTF_TYPE_VEC3;
  return static_cast<int>(model.accessors.size() - 1);
}

/// One file, with a node for each part.
inline std::string gltf_bytes(const std::vector<MeshPart>& parts, bool binary) {
  tinygltf::Model model;
  model.asset.generator = "sdfgl";
  model.buffers.emplace_back();
  model.scenes.emplace_back();
  model.defaultScene = 0;
  model.materials.emplace_back().pbrMetallicRoughness.metallicFactor = 0;
  model.materials[0].pbrMetallicRoughness.roughnessFactor = 0.5;
  for (const MeshPart& part : parts) {
    tinygltf::Primitive& primitive = model.meshes.emplace_back().primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = 0;
    primitive.indices = add_gltf_array(model, part.indices);
    primitive.attributes["POSITION"] = add_gltf_array(model, part.positions);
    Bounds box;
    for (const glm::vec3& position : part.positions) {
      box = box.merged({position, position});
    }
    model.accessors.back().minValues = {box.min.x, box.min.y, box.min.z};
    model.accessors.back().maxValues = {box.max.x, box.max.y, box.max.z};
    if (!part.normals.empty()) {
      primitive.attributes["NORMAL"] = add_gltf_array(model, part.normals);
    }
    if (!part.colors.empty()) {
      std::vector<glm::vec3> colors;
      for (const glm::vec3& color : part.colors) {
        colors.push_back(glm::clamp(color, 0.0f, 1.0f));
      }
      primitive.attributes["COLOR_0"] = add_gltf_array(model, colors);
    }
    tinygltf::Node& node = model.nodes.emplace_back();
    node.name = part.name();
    node.mesh = static_cast<int>(model.nodes.size() - 1);
    model.scenes[0].nodes.push_back(node.mesh);
  }
  std::ostringstream out;
  if (!tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&model, out, false, binary)) {
    fail({"save_mesh: TinyGLTF failed"});
  }
  return std::move(out).str();
}

}  // namespace sdfgl::detail

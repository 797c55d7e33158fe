#pragma once

// STL, OBJ and PLY, through Assimp. Its glTF and 3MF writers merge or round positions, and
// version 5.2 spoils a binary PLY that has colours.

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/io/mesh_vertices.hpp>

#include <sdfgl/detail/core/macros_off.inc>

// Assimp's headers need those macros hidden too.
#include <assimp/scene.h>

#include <assimp/Exporter.hpp>

namespace sdfgl::detail {

/// An aiScene owns all that it points to.
inline std::string assimp_bytes(const std::vector<MeshPart>& parts, const char* format) {
  const auto count = static_cast<unsigned>(parts.size());
  aiScene scene;
  scene.mRootNode = new aiNode;
  scene.mMaterials = new aiMaterial*[count];
  scene.mRootNode->mChildren = new aiNode*[count];
  scene.mMeshes = new aiMesh*[count];
  for (const MeshPart& part : parts) {
    aiNode& node =
        *(scene.mRootNode->mChildren[scene.mRootNode->mNumChildren++] = new aiNode{part.name()});
    node.mParent = scene.mRootNode;
    node.mMeshes = new unsigned[1]{scene.mNumMeshes};
    node.mNumMeshes = 1;
    aiMesh& mesh = *(scene.mMeshes[scene.mNumMeshes++] = new aiMesh);
    // Meshes with the same material would be merged.
    const aiString name{part.name()};
    mesh.mMaterialIndex = scene.mNumMaterials;
    (scene.mMaterials[scene.mNumMaterials++] = new aiMaterial)->AddProperty(&name, AI_MATKEY_NAME);
    mesh.mName = name;
    mesh.mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    mesh.mNumVertices = static_cast<unsigned>(part.positions.size());
    const auto copy = [](const std::vector<glm::vec3>& from) {
      aiVector3D* to = from.empty() ? nullptr : new aiVector3D[from.size()];
      for (std::size_t i = 0; i < from.size(); ++i) {
        to[i] = {from[i].x, from[i].y, from[i].z};
      }
      return to;
    };
    mesh.mVertices = copy(part.positions);
    mesh.mNormals = copy(part.normals);
    mesh.mColors[0] = part.colors.empty() ? nullptr : new aiColor4D[part.colors.size()];
    for (std::size_t i = 0; i < part.colors.size(); ++i) {
      // The PLY writer rounds down.
      const glm::vec3 color =
          glm::min((glm::vec3{to_srgb(part.colors[i])} + 0.001f) / 255.0f, 1.0f);
      mesh.mColors[0][i] = {color.r, color.g, color.b, 1};
    }
    mesh.mFaces = new aiFace[part.indices.size() / 3];
    for (const std::uint32_t* at = part.indices.data(); mesh.mNumFaces < part.indices.size() / 3;
         at += 3) {
      aiFace& face = mesh.mFaces[mesh.mNumFaces++];
      face.mIndices = new unsigned[3]{at[0], at[1], at[2]};
      face.mNumIndices = 3;
    }
  }
  Assimp::Exporter exporter;
  const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, format);
  if (blob == nullptr) {
    fail({"save_mesh: Assimp failed: ", exporter.GetErrorString()});
  }
  return {static_cast<const char*>(blob->data), blob->size};
}

/// Each triangle with corners of its own, which have its flat normal, as STL wants.
inline MeshPart facets_of(const Mesh& mesh) {
  MeshPart part;
  for (const glm::uvec3& t : mesh.triangles) {
    const std::array at{mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]};
    const glm::dvec3 area =
        glm::cross(glm::dvec3{at[1]} - glm::dvec3{at[0]}, glm::dvec3{at[2]} - glm::dvec3{at[0]});
    for (const glm::vec3& position : at) {
      part.indices.push_back(static_cast<std::uint32_t>(part.positions.size()));
      part.positions.push_back(position);
      part.normals.emplace_back(area / (glm::length(area) + 1e-300));
    }
  }
  return part;
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

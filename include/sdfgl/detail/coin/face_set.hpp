#pragma once

// A mesh as the fields of a standard `IndexedFaceSet`, which any reader of Inventor files knows.

#include <sdfgl/coin/convert.hpp>
#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/mesh/mesh.hpp>

#include <glm/common.hpp>

#include <Inventor/SbColor.h>
#include <Inventor/SoOutput.h>
#include <Inventor/SoPath.h>
#include <Inventor/actions/SoCallbackAction.h>
#include <Inventor/actions/SoWriteAction.h>
#include <Inventor/nodes/SoIndexedFaceSet.h>
#include <Inventor/nodes/SoVertexProperty.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>

namespace sdfgl::detail {

/// The colour of a shape that has no paint, and Coin's default diffuse colour.
inline constexpr float coin_grey = 0.8f;

/// The diffuse colour and transparency that reach the node being written. A write action keeps no
/// such state itself.
inline glm::vec4 inherited_material(SoWriteAction* action) {
  glm::vec4 material{glm::vec3{coin_grey}, 0};
  SoCallbackAction walk;
  walk.addPreTailCallback(
      [](void* result, SoCallbackAction* at, const SoNode*) {
        SbColor ambient, diffuse, specular, emission;
        float shininess = 0, transparency = 0;
        at->getMaterial(ambient, diffuse, specular, emission, shininess, transparency);
        *static_cast<glm::vec4*>(result) = {coin::to_glm(diffuse), transparency};
        return SoCallbackAction::PRUNE;
      },
      &material);
  SoPath* path = action->getCurPath()->copy();
  path->ref();
  walk.apply(path);
  path->unref();
  return material;
}

/// Sets `indices` to `index_of(corner)` for each corner, with the -1 that ends each face.
inline void index_corners(SoMFInt32& indices, const Mesh& mesh, const auto& index_of) {
  indices.setNum(static_cast<int>(4 * mesh.triangles.size()));
  std::int32_t* next = indices.startEditing();
  for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
    *next++ = static_cast<std::int32_t>(index_of(corner));
    if (corner % 3 == 2) *next++ = -1;
  }
  indices.finishEditing();
}

inline void add_surface(SoIndexedFaceSet& faces, SoVertexProperty& vertices, const Mesh& mesh) {
  vertices.vertex.setNum(static_cast<int>(mesh.positions.size()));
  std::transform(mesh.positions.begin(), mesh.positions.end(), vertices.vertex.startEditing(),
                 [](const glm::vec3& position) { return coin::to_coin(position); });
  vertices.vertex.finishEditing();
  index_corners(faces.coordIndex, mesh, [&](std::size_t corner) {
    return mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
  });

  std::map<std::tuple<float, float, float>, int> known;
  vertices.normalBinding = SoVertexProperty::PER_VERTEX_INDEXED;
  index_corners(faces.normalIndex, mesh, [&](std::size_t corner) {
    const glm::vec3 n = mesh.normals[corner];
    const auto [entry, is_new] = known.try_emplace({n.x, n.y, n.z}, vertices.normal.getNum());
    if (is_new) vertices.normal.set1Value(entry->second, coin::to_coin(n));
    return entry->second;
  });
}

/// Colours of a shape's own replace the diffuse colour and transparency of `material`, so they must
/// include both.
inline void add_paint(SoIndexedFaceSet& faces, SoVertexProperty& vertices, const Mesh& mesh,
                      const glm::vec4& material) {
  std::map<std::uint32_t, int> known;
  vertices.materialBinding = SoVertexProperty::PER_VERTEX_INDEXED;
  index_corners(faces.materialIndex, mesh, [&](std::size_t corner) {
    const glm::vec3 color =
        glm::clamp(mesh.colors[corner] * glm::vec3{material} / coin_grey, 0.0f, 1.0f);
    const std::uint32_t packed = SbColor{coin::to_coin(color)}.getPackedValue(material.w);
    const auto [entry, is_new] = known.try_emplace(packed, vertices.orderedRGBA.getNum());
    if (is_new) vertices.orderedRGBA.set1Value(entry->second, packed);
    return entry->second;
  });
}

/// Writes what goes between a face set's header and footer. A text file also gets `note`, if there
/// is one, as a comment.
inline void write_face_set(SoWriteAction* action, const Mesh& mesh, std::string note) {
  SoOutput* out = action->getOutput();
  if (!note.empty() && !out->isBinary()) {
    std::replace_if(
        note.begin(), note.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    out->indent();
    out->write(("# " + note + "\n").c_str());
  }

  auto* faces = new SoIndexedFaceSet;
  faces->ref();
  const Finally release{[&] { faces->unref(); }};
  faces->coordIndex.setNum(0);
  if (!mesh.empty()) {
    auto* vertices = new SoVertexProperty;
    faces->vertexProperty = vertices;
    add_surface(*faces, *vertices, mesh);
    if (!mesh.colors.empty()) add_paint(*faces, *vertices, mesh, inherited_material(action));
  }
  // Coin counts the uses of a node before it writes any, and these nodes did not exist then.
  for (const SoOutput::Stage stage : {SoOutput::COUNT_REFS, SoOutput::WRITE}) {
    out->setStage(stage);
    faces->SoFieldContainer::writeInstance(out);
  }
}

}  // namespace sdfgl::detail

#include <Inventor/SoInput.h>
#include <Inventor/nodekits/SoNodeKit.h>
#include <Inventor/nodekits/SoShapeKit.h>
#include <Inventor/nodes/SoIndexedFaceSet.h>
#include <Inventor/nodes/SoMaterial.h>
#include <Inventor/nodes/SoShapeHints.h>
#include <Inventor/nodes/SoTranslation.h>

#include "coin/stage.hpp"

#include <cstdlib>

namespace coin_write_test {

using namespace coin_test;
using Catch::Matchers::ContainsSubstring;

std::string written(SoNode* node, bool binary = false) {
  SoOutput out;
  out.setBinary(binary);
  out.setBuffer(std::malloc(64), 64, [](void* old, std::size_t n) { return std::realloc(old, n); });
  SoWriteAction{&out}.apply(node);
  void* bytes = nullptr;
  std::size_t size = 0;
  out.getBuffer(bytes, size);
  const std::string file{static_cast<const char*>(bytes), size};
  std::free(bytes);
  return file;
}

/// Puts what a file holds in the place of the stage's group.
void load(Stage& stage, const std::string& file) {
  CHECK(file.find("SdfglShape") == std::string::npos);  // Only this process knows that type.
  SoInput in;
  in.setBuffer(file.data(), file.size());
  SoSeparator* group = SoDB::readAll(&in);
  REQUIRE(group);
  stage.root->replaceChild(stage.group, group);
  stage.group = group;
}

TEST_CASE("a written graph holds standard nodes that look the same", "[coin]") {
  const bool binary = GENERATE(false, true);
  Stage stage;
  stage.look_from(4, 3, 7);
  auto* material = stage.add<SoMaterial>();
  material->diffuseColor.setValue(0.4f, 0.8f, 0.6f);
  material->ambientColor.setValue(0, 0, 0);  // Coin's meshes cannot tint it.
  material->transparency = 0.25f;
  // Only the nearest faces of a mesh are then blended, as for the shape.
  stage.add<SoShapeHints>()->set("vertexOrdering COUNTERCLOCKWISE shapeType SOLID");
  auto* shared = stage.add<coin::Shape>(Box{{0, 0, 0}, {0.5f, 0.5f, 0.5f}});
  shared->setName("part");
  stage.add<SoTranslation>()->translation.setValue(2, 0, 0);
  stage.group->addChild(shared);
  stage.add<coin::Shape>(Paint{Box{{-4, 0, 0}, {0.5f, 1, 0.5f}}, {0.9f, 0.2f, 0.1f}});
  stage.add<coin::Shape>();
  const Picture expected = stage.draw();
  CHECK(expected.coverage() > 600);

  const std::string file = written(stage.group, binary);
  CHECK(written(stage.group, binary) == file);
  load(stage, file);
  REQUIRE(stage.group->getNumChildren() == 7);
  CHECK(stage.group->getChild(2)->getTypeId() == SoIndexedFaceSet::getClassTypeId());
  CHECK(stage.group->getChild(2)->getName() == "part");
  CHECK(stage.group->getChild(2) == stage.group->getChild(4));
  CHECK(stage.draw().differences(expected, 0.02f, 1e-3f) < 25);
}

TEST_CASE("a shape is written where only a shape may stand", "[coin]") {
  Stage stage;
  stage.look_from(3, 2, 4);
  SoNodeKit::init();
  stage.add<SoShapeKit>()->setPart("shape", new coin::Shape{cube()});
  const Picture expected = stage.draw();
  CHECK(expected.coverage() > 800);
  load(stage, written(stage.group));
  CHECK(stage.draw().differences(expected, 0.02f, 1e-3f) < 40);
}

TEST_CASE("a shape that cannot be meshed says so, and spoils no other node", "[coin]") {
  const bool binary = GENERATE(false, true);
  Stage stage;
  auto* shape = stage.add<coin::Shape>(cube());
  shape->set_mesh_options({.tolerance = -1});
  stage.add<SoCube>();

  int posts = 0;
  SoErrorCB* const handler = SoDebugError::getHandlerCallback();
  const detail::Finally restore{[&] { SoDebugError::setHandlerCallback(handler, nullptr); }};
  SoDebugError::setHandlerCallback([](const SoError*, void* n) { ++*static_cast<int*>(n); },
                                   &posts);
  const std::string file = written(stage.group, binary);
  CHECK(posts == 1);
  CHECK_THAT(shape->error(), ContainsSubstring("tolerance is -1"));
  if (!binary) CHECK_THAT(file, ContainsSubstring("tolerance is -1"));

  load(stage, file);
  REQUIRE(stage.group->getNumChildren() == 2);
  CHECK(stage.pick(0.5f, 0.5f).value().node == stage.group->getChild(1));
}

}  // namespace coin_write_test

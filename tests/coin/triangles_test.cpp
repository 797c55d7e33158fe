#include <sdfgl/coin/shape.hpp>
#include <sdfgl/mesh.hpp>

#include <Inventor/SoDB.h>
#include <Inventor/actions/SoCallbackAction.h>
#include <Inventor/nodes/SoSeparator.h>
#include <Inventor/nodes/SoTranslation.h>

#include "support/catch.hpp"

namespace coin_triangles_test {

using namespace sdfgl;

/// What an exporter would see, in world space.
Mesh collect(SoNode* root) {
  Mesh mesh;
  SoCallbackAction action;
  action.addTriangleCallback(
      SoShape::getClassTypeId(),
      [](void* data, SoCallbackAction* walk, const SoPrimitiveVertex* a, const SoPrimitiveVertex* b,
         const SoPrimitiveVertex* c) {
        Mesh& out = *static_cast<Mesh*>(data);
        out.triangles.push_back(glm::uvec3{0, 1, 2} + static_cast<unsigned>(out.positions.size()));
        for (const SoPrimitiveVertex* corner : {a, b, c}) {
          SbVec3f world;
          walk->getModelMatrix().multVecMatrix(corner->getPoint(), world);
          out.positions.push_back(coin::to_glm(world));
          out.normals.push_back(coin::to_glm(corner->getNormal()));
        }
      },
      &mesh);
  action.apply(root);
  return mesh;
}

TEST_CASE("callback actions see a shape's triangles", "[coin]") {
  SoDB::init();
  auto* root = new SoSeparator;
  root->ref();
  const detail::Finally release{[&] { root->unref(); }};
  auto* move = new SoTranslation;
  move->translation.setValue(5, 0, 0);
  root->addChild(move);
  auto* shape = new coin::Shape{Box{{0, 0, 0}, {1, 2, 3}}};
  root->addChild(shape);

  const Mesh box = collect(root);
  REQUIRE(box.triangles.size() == 12);
  CHECK(mass_properties(box).volume == Catch::Approx(48));
  CHECK(mass_properties(box).centroid.x == Catch::Approx(5));
  CHECK(glm::dot(box.normals[0], box.positions[0] - glm::vec3{5, 0, 0}) >= 1);

  shape->set_scene(Plane{{0, 0, 0}, {0, 1, 0}});
  shape->set_horizon(2);
  CHECK(mass_properties(collect(root)).volume == Catch::Approx(32));
  shape->set_mesh_options({.region = Bounds::around({0, 0, 0}, {3, 1, 1})});
  CHECK(mass_properties(collect(root)).volume == Catch::Approx(12));

  SoErrorCB* const handler = SoDebugError::getHandlerCallback();
  const detail::Finally restore{[&] { SoDebugError::setHandlerCallback(handler, nullptr); }};
  SoDebugError::setHandlerCallback([](const SoError*, void*) {}, nullptr);
  shape->set_mesh_options({.tolerance = -1});
  CHECK(collect(root).empty());
  CHECK_THAT(shape->error(), Catch::Matchers::ContainsSubstring("tolerance is -1"));
}

}  // namespace coin_triangles_test

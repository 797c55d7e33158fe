#pragma once

#include <sdfgl/coin/shape.hpp>
#include <sdfgl/sdfgl.hpp>

#include <Inventor/SoDB.h>
#include <Inventor/SoRenderManager.h>
#include <Inventor/actions/SoGetBoundingBoxAction.h>
#include <Inventor/nodes/SoCube.h>
#include <Inventor/nodes/SoDirectionalLight.h>
#include <Inventor/nodes/SoPerspectiveCamera.h>
#include <Inventor/nodes/SoSeparator.h>

#include "support/catch.hpp"
#include "support/picture.hpp"

namespace coin_test {

using namespace sdfgl;
using Catch::Approx;
using support::Picture;

inline constexpr int side = 97;

/// A scene graph of a camera, a light and `group`, rendered in a context of its own.
class Stage {
 public:
  Stage() {
    SoDB::init();
    root = new SoSeparator;
    root->ref();
    root->addChild(camera = new SoPerspectiveCamera);
    root->addChild(new SoDirectionalLight);
    root->addChild(group = new SoSeparator);
    camera->position.setValue(0, 0, 5);
    camera->farDistance = 100;
    manager.emplace();
    manager->setSceneGraph(root);
    manager->setCamera(camera);
    manager->setViewportRegion(SbViewportRegion{side, side});
    manager->getGLRenderAction()->setCacheContext(id_);
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    context_.make_current();
    SoContextHandler::destructingContext(id_);
    manager.reset();
    root->unref();
  }

  template <class Node, class... Arguments>
  Node* add(const Arguments&... arguments) {
    auto* node = new Node{arguments...};
    group->addChild(node);
    return node;
  }

  void use_camera(SoCamera* next) {
    next->position = camera->position;
    next->orientation = camera->orientation;
    root->replaceChild(camera, next);
    manager->setCamera(camera = next);
  }

  void look_from(float x, float y, float z) {
    camera->position.setValue(x, y, z);
    camera->pointAt({0, 0, 0});
  }

  Picture draw() {
    context_.make_current();
    target_.clear();
    SoDB::getSensorManager()->processDelayQueue(TRUE);  // Auto-clipping runs from a sensor.
    manager->render(FALSE, FALSE);
    CHECK(context_.api().get_error() == 0);
    return Picture{target_};
  }

  /// The picture with `mesh` in the place of `shape`.
  Picture draw_with(SoNode* mesh, SoNode* shape) {
    shape->ref();
    group->replaceChild(shape, mesh);
    Picture picture = draw();
    group->replaceChild(mesh, shape);
    shape->unref();
    return picture;
  }

  struct Pick {
    SoNode* node;
    glm::vec3 point, normal;
  };

  std::optional<Pick> pick(float x, float y) {
    SoRayPickAction action{manager->getViewportRegion()};
    action.setNormalizedPoint({x, y});
    action.apply(root);
    const SoPickedPoint* hit = action.getPickedPoint();
    if (!hit) return {};
    return Pick{hit->getPath()->getTail(), coin::to_glm(hit->getPoint()),
                glm::normalize(coin::to_glm(hit->getNormal()))};
  }

  SbBox3f bounds() {
    SoGetBoundingBoxAction action{manager->getViewportRegion()};
    action.apply(root);
    return action.getBoundingBox();
  }

  SoSeparator *root, *group;
  SoCamera* camera;
  std::optional<SoRenderManager> manager;

 private:
  gl::HeadlessContext context_;
  gl::Target target_{context_.api(), side, side};
  std::uint32_t id_ = (SoDB::init(), SoGLCacheContextElement::getUniqueCacheContext());
};

inline Sdf ball(float radius = 1) { return named(Sphere{{0, 0, 0}, radius}, "ball"); }

/// Coin's own cube is the reference for this box. They may differ along edges.
inline Sdf cube() { return Box{{0, 0, 0}, {1, 1, 1}}; }

inline void check_like_cube(Stage& stage, coin::Shape* shape) {
  const Picture picture = stage.draw();
  CHECK(shape->error().empty());
  CHECK(picture.coverage() > 800);
  CHECK(picture.differences(stage.draw_with(new SoCube, shape), 0.02f, 1e-3f) < 40);
}

}  // namespace coin_test

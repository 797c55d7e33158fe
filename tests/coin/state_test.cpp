// The state that a graph sets acts on the shape as it does on Coin's own cube.

#include <Inventor/nodes/SoDrawStyle.h>
#include <Inventor/nodes/SoEnvironment.h>
#include <Inventor/nodes/SoMaterial.h>
#include <Inventor/nodes/SoPolygonOffset.h>
#include <Inventor/nodes/SoShapeHints.h>

#include "coin/stage.hpp"

namespace coin_state_test {

using namespace coin_test;

coin::Shape* add_cube(Stage& stage, gl::Method method) {
  auto* shape = stage.add<coin::Shape>(cube());
  shape->set_options({shape->options().shader, method});
  return shape;
}

TEST_CASE("a shape comes back from culling as it left", "[coin]") {
  const int frames_away = GENERATE(1, 2, 3);
  Stage stage;
  stage.look_from(3, 2, 4);
  SoSeparator* parent = stage.group;
  parent->renderCaching = SoSeparator::ON;
  stage.root->renderCaching = SoSeparator::OFF;
  stage.add<SoDirectionalLight>()->direction.setValue(-1, -1, 0);
  stage.add<SoShapeHints>()->set("vertexOrdering CLOCKWISE shapeType SOLID");
  stage.add<SoCube>()->set("width 200 height 0.1 depth 0.1");  // Keeps the parent in view.
  stage.group = stage.add<SoSeparator>();
  stage.add<coin::Shape>(cube());
  stage.group = parent;
  stage.add<SoCube>()->set("width 0.1 height 3 depth 0.1");
  stage.bounds();  // Separators cull by the boxes that this leaves.
  const Picture expected = stage.draw();
  CHECK(expected.coverage() > 800);

  stage.camera->position.setValue(53, 2, 4);
  for (int frame = 0; frame < frames_away; ++frame) CHECK(stage.draw().coverage() < 800);
  stage.look_from(3, 2, 4);
  for (int frame = 0; frame < 3; ++frame) CHECK(stage.draw().differences(expected) == 0);
}

TEST_CASE("a ground plane is drawn and picked beyond its horizon", "[coin]") {
  Stage stage;
  auto* shape = stage.add<coin::Shape>(Plane{{0, 0, 0}, {0, 1, 0}});
  stage.camera->position.setValue(500, 3, 4);
  stage.camera->pointAt({500, 0, 0});
  CHECK(stage.bounds().getMax()[0] == Approx(10));
  CHECK(stage.draw().coverage() == side * side);
  const auto hit = stage.pick(0.5f, 0.5f);
  REQUIRE(hit);
  CHECK(hit->node == shape);
  CHECK(glm::distance(hit->point, {500, 0, 0}) < 0.01f);
}

TEST_CASE("a pick finds the first surface between its near and far distances", "[coin]") {
  Stage stage;
  stage.add<coin::Shape>(cube() | Box{{0, 0, -4}, {1, 1, 1}});
  const auto picked_z = [&](float from, float to) {
    SoRayPickAction action{SbViewportRegion{side, side}};
    action.setRay({0.1f, 0.2f, 5}, {0, 0, -1}, from, to);
    action.apply(stage.group);
    return action.getPickedPoint() ? action.getPickedPoint()->getPoint()[2] : 99;
  };
  CHECK(picked_z(-1, -1) == Approx(1));
  CHECK(picked_z(3, 20) == Approx(1));
  CHECK(picked_z(5, 20) == Approx(-1));
  CHECK(picked_z(7, -1) == Approx(-3));
  CHECK(picked_z(9.9f, 10.1f) == Approx(-5));
  CHECK(picked_z(6.5f, 7.5f) == 99);
  CHECK(picked_z(11, -1) == 99);
}

TEST_CASE("fog covers the shape as it covers a cube", "[coin]") {
  Stage stage;
  stage.look_from(3, 2, 4);
  auto* environment = stage.add<SoEnvironment>();
  environment->fogColor.setValue(0.1f, 0.3f, 1);
  environment->fogVisibility = 14;
  auto* shape = add_cube(stage, gl::Method::inlined);
  const Picture clear = stage.draw();
  for (const auto type : {SoEnvironment::HAZE, SoEnvironment::FOG, SoEnvironment::SMOKE}) {
    environment->fogType = type;
    CHECK(stage.draw().differences(clear) > 800);
    check_like_cube(stage, shape);
  }
  environment->fogType = SoEnvironment::NONE;
  CHECK(stage.draw().differences(clear) == 0);
  CHECK(shape->compile_count() == 2);
}

TEST_CASE("sorted layers show what is behind and before a transparent shape", "[coin]") {
  Stage stage;
  stage.look_from(3, 2, 4);
  stage.camera->nearDistance = 2;
  stage.manager->getGLRenderAction()->setTransparencyType(SoGLRenderAction::SORTED_LAYERS_BLEND);
  stage.add<SoShapeHints>()->set("vertexOrdering COUNTERCLOCKWISE shapeType SOLID");
  stage.add<SoMaterial>()->diffuseColor.setValue(0, 1, 0);
  stage.add<SoCube>()->set("width 3 height 0.8 depth 0.8");
  stage.add<SoMaterial>()->set("diffuseColor 1 0 0 transparency 0.5");
  auto* shape = add_cube(stage, GENERATE(gl::Method::inlined, gl::Method::pruned));

  const Picture picture = stage.draw();
  CHECK(shape->error().empty());
  CHECK(picture.colors[picture.center()].x > 0.15f);
  CHECK(picture.colors[picture.center()].y > 0.15f);
  CHECK(picture.differences(stage.draw_with(new SoCube, shape), 0.02f, 1) < 40);
}

TEST_CASE("polygon offset lets lines show on the shape's faces", "[coin]") {
  Stage stage;
  stage.look_from(3, 2, 4);
  SoSeparator* parent = stage.group;
  stage.group = stage.add<SoSeparator>();
  auto* offset = stage.add<SoPolygonOffset>();
  auto* shape = add_cube(stage, gl::Method::inlined);
  SoSeparator* faces = std::exchange(stage.group, parent);
  stage.add<SoDrawStyle>()->style = SoDrawStyle::LINES;
  stage.add<SoMaterial>()->set("diffuseColor 0 0 0 emissiveColor 1 0 0");
  stage.add<SoCube>()->height = 1;
  stage.group = faces;

  const auto red_pixels = [](const Picture& picture) {
    return std::count_if(picture.colors.begin(), picture.colors.end(),
                         [](const glm::vec4& color) { return color.x > color.y + 0.5f; });
  };
  const auto wanted = red_pixels(stage.draw_with(new SoCube, shape));
  CHECK(wanted > 150);
  CHECK(std::abs(red_pixels(stage.draw()) - wanted) < 5);
  offset->on = FALSE;
  CHECK(red_pixels(stage.draw()) < wanted - 30);
}

TEST_CASE("a second plug-in gets the type that the first registered", "[coin]") {
  SoDB::init();
  const SoType first = coin::Shape::getClassTypeId();
  const int types = SoType::getNumTypes();
  CHECK(detail::CoinShapeType::named("SdfglShape", nullptr) == first);
  CHECK(SoType::getNumTypes() == types);
}

}  // namespace coin_state_test

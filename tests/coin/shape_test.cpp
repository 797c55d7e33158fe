#include <sdfgl/coin/shape.hpp>
#include <sdfgl/sdfgl.hpp>

#include <Inventor/nodes/SoClipPlane.h>
#include <Inventor/nodes/SoComplexity.h>
#include <Inventor/nodes/SoCoordinate3.h>
#include <Inventor/nodes/SoCube.h>
#include <Inventor/nodes/SoDrawStyle.h>
#include <Inventor/nodes/SoFaceSet.h>
#include <Inventor/nodes/SoFragmentShader.h>
#include <Inventor/nodes/SoMaterial.h>
#include <Inventor/nodes/SoOrthographicCamera.h>
#include <Inventor/nodes/SoPointLight.h>
#include <Inventor/nodes/SoSeparator.h>
#include <Inventor/nodes/SoShaderParameter.h>
#include <Inventor/nodes/SoShaderProgram.h>
#include <Inventor/nodes/SoShapeHints.h>
#include <Inventor/nodes/SoSphere.h>
#include <Inventor/nodes/SoSpotLight.h>
#include <Inventor/nodes/SoTransform.h>
#include <Inventor/nodes/SoVertexShader.h>

#include "coin/stage.hpp"

namespace coin_test {

TEST_CASE("the Coin shape looks like Coin's cube under every camera and transform") {
  Stage stage;
  stage.group->renderCaching = GENERATE(SoSeparator::AUTO, SoSeparator::ON);
  auto* transform = stage.add<SoTransform>();
  stage.add<SoMaterial>()->diffuseColor.setValue(0.9f, 0.5f, 0.1f);
  auto* hints = stage.add<SoShapeHints>();
  auto* shape = stage.add<coin::Shape>(cube());
  for (int frame = 0; frame < 5; ++frame) stage.draw();  // Long enough for Coin to start caching.
  stage.look_from(3, 2, 4);
  check_like_cube(stage, shape);

  auto* orthographic = new SoOrthographicCamera;
  orthographic->height = 5;
  stage.use_camera(orthographic);
  check_like_cube(stage, shape);

  hints->vertexOrdering = SoShapeHints::CLOCKWISE;  // Turns culling on.
  hints->shapeType = SoShapeHints::SOLID;
  CHECK(stage.draw().coverage() > 800);
  hints->shapeType = SoShapeHints::UNKNOWN_SHAPE_TYPE;
  hints->vertexOrdering = SoShapeHints::UNKNOWN_ORDERING;

  transform->translation.setValue(0.4f, 0, -0.3f);
  transform->rotation.setValue({1, 2, 3}, 0.7f);
  transform->scaleFactor.setValue(1.5f, 0.6f, 1);
  check_like_cube(stage, shape);
  CHECK(shape->compile_count() == 1);
}

TEST_CASE("the Coin shape takes Coin's lights and material") {
  Stage stage;
  stage.add<SoComplexity>()->value = 1;
  auto* point = stage.add<SoPointLight>();
  point->location.setValue(3, 1, 2);
  point->color.setValue(0.6f, 0, 0);
  auto* spot = stage.add<SoSpotLight>();
  spot->location.setValue(-3, 0, 2);
  spot->direction.setValue(3, 0, -2);
  spot->dropOffRate = 0.2f;
  spot->color.setValue(0, 0.7f, 0);
  auto* material = stage.add<SoMaterial>();
  material->diffuseColor.setValue(0.4f, 0.5f, 0.6f);
  material->emissiveColor.setValue(0, 0, 0.2f);
  material->ambientColor.setValue(0.9f, 0.1f, 0.1f);
  auto* shape = stage.add<coin::Shape>(ball());
  const Picture picture = stage.draw();
  CHECK(picture.coverage() > 1500);
  CHECK(picture.differences(stage.draw_with(new SoSphere, shape), 0.06f, 5e-3f) < 80);

  material->transparency = 0.5f;
  stage.manager->getGLRenderAction()->setTransparencyType(
      SoGLRenderAction::SORTED_OBJECT_SORTED_TRIANGLE_BLEND);
  CHECK(stage.draw().brightness(picture.center()) ==
        Approx(0.5 * picture.brightness(picture.center())).margin(0.02));

  auto* style = new SoDrawStyle;
  style->style = SoDrawStyle::INVISIBLE;
  stage.group->insertChild(style, 0);
  CHECK(stage.draw().coverage() == 0);
}

TEST_CASE("the Coin shape and a cube cut through each other") {
  Stage stage;
  auto* shape = stage.add<coin::Shape>(Paint{ball(1.25f), {1, 0, 0}});
  auto* mesh = stage.add<SoCube>();
  for (int order = 0; order < 2; ++order) {
    const Picture picture = stage.draw();
    CHECK(picture.colors[picture.center()].y < 0.05f);  // The sphere comes through the face,
    CHECK(picture.colors[picture.index(48 + 25, 48)].y > 0.7f);  // which hides its rim.
    stage.group->addChild(stage.group->getChild(0));
    stage.group->removeChild(0);
  }
  CHECK(stage.pick(0.5f, 0.5f).value().node == shape);
  CHECK(stage.pick(0.76f, 0.5f).value().node == mesh);
}

TEST_CASE("viewAll, auto-clipping and zooming see the Coin shape's true bounds") {
  Stage stage;
  stage.add<SoTransform>()->translation.setValue(40, -20, 10);
  stage.add<SoTransform>()->scaleFactor.setValue(7, 7, 7);
  auto* shape = stage.add<coin::Shape>(cube());
  CHECK(glm::distance(coin::to_glm(stage.bounds().getMin()), {33, -27, 3}) < 0.01f);
  CHECK(glm::distance(coin::to_glm(stage.bounds().getMax()), {47, -13, 17}) < 0.01f);

  stage.look_from(3, 2, 4);
  stage.camera->viewAll(stage.root, stage.manager->getViewportRegion());
  check_like_cube(stage, shape);

  stage.manager->setAutoClipping(SoRenderManager::VARIABLE_NEAR_PLANE);
  stage.camera->position.setValue(48, -12, 19);
  stage.camera->pointAt({46.8f, -13.1f, 17});
  check_like_cube(stage, shape);
  CHECK(stage.camera->nearDistance.getValue() < 3);

  shape->set_scene(Plane{{0, 0, 0}, {1, 1, 0}});
  shape->set_horizon(2);
  CHECK(stage.bounds().getMax()[2] == Approx(24));
  CHECK_THROWS_AS(shape->set_horizon(-1), Error);
  shape->set_scene({});
  CHECK(stage.bounds().isEmpty());
  CHECK(stage.draw().coverage() == 0);
}

TEST_CASE("the Coin shape is picked where it is drawn, with clip planes too") {
  Stage stage;
  auto* clip = stage.add<SoClipPlane>();
  clip->plane = SbPlane{{0, 0, -1}, -0.5f};
  clip->on = FALSE;
  auto* transform = stage.add<SoTransform>();
  transform->translation.setValue(0, 0, -1);
  transform->scaleFactor.setValue(1, 1, 2);
  auto* shape = stage.add<coin::Shape>(ball());

  const auto check_center = [&](float z) {
    const auto hit = stage.pick(0.5f, 0.5f);
    REQUIRE(hit);
    CHECK(hit->node == shape);
    CHECK(glm::distance(hit->point, {0, 0, z}) < 1e-3f);
    CHECK(glm::distance(hit->normal, {0, 0, 1}) < 1e-3f);
    const Picture picture = stage.draw();
    CHECK(picture.depths[picture.center()] == Approx((1 - 1 / (5.0 - z)) / 0.99).margin(1e-4));
  };
  check_center(1);
  CHECK_FALSE(stage.pick(0.69f, 0.69f));  // Inside the bounds, and beside the sphere.
  for (const bool on : {true, false, true}) {
    clip->on = on;
    check_center(on ? 0.5f : 1);
  }
  CHECK(shape->compile_count() == 2);
}

TEST_CASE("the Coin shape recompiles only for a change of topology") {
  Stage stage;
  auto* shape = stage.add<coin::Shape>(ball());
  const int small = stage.draw().coverage();
  shape->set_scene(shape->scene().with("ball", "radius", 1.5f));
  CHECK(stage.draw().coverage() > 2 * small);
  CHECK(stage.bounds().getMax()[0] == Approx(1.5).margin(1e-3));
  CHECK(stage.pick(0.5f, 0.5f).value().point.z == Approx(1.5).margin(1e-3));
  CHECK(shape->compile_count() == 1);

  shape->set_scene(ball() - cube());
  CHECK(stage.draw().coverage() < small / 10);
  CHECK(shape->compile_count() == 2);
}

TEST_CASE("a pruned Coin shape looks like Coin's cube, before and after an edit") {
  Stage stage;
  stage.look_from(3, 2, 4);
  auto* shape = stage.add<coin::Shape>(Box{{0, 0, 0}, {1, 0.5f, 1}});
  shape->set_options({shape->options().shader, gl::Method::pruned});
  stage.draw();
  shape->set_scene(cube());
  check_like_cube(stage, shape);
  CHECK(shape->compile_count() == 1);
}

TEST_CASE("the Coin shape reports a failure once and keeps its last picture") {
  Stage stage;
  auto* shape = stage.add<coin::Shape>(ball());
  const Picture before = stage.draw();

  int posts = 0;
  SoErrorCB* const handler = SoDebugError::getHandlerCallback();
  const detail::Finally restore{[&] { SoDebugError::setHandlerCallback(handler, nullptr); }};
  SoDebugError::setHandlerCallback([](const SoError*, void* n) { ++*static_cast<int*>(n); },
                                   &posts);

  gl::RendererOptions options = shape->options();
  options.shader.shading_function = "mistake";
  shape->set_options(options);
  stage.draw();
  CHECK(stage.draw().differences(before) == 0);
  CHECK_THAT(shape->error(), Catch::Matchers::ContainsSubstring("did not compile"));
  CHECK(posts == 1);

  options.shader.shading_function.clear();
  shape->set_options(options);
  stage.draw();
  CHECK(shape->error().empty());
}

template <class Parameter>
void add_parameter(SoShaderObject* stage, const std::string& name, const auto& value) {
  auto* parameter = new Parameter;
  parameter->name = name.c_str();
  parameter->value = value;
  stage->parameter.addNode(parameter);
}

template <class Object>
Object* add_stage(SoShaderProgram* program, const std::string& source) {
  auto* stage = new Object;
  stage->sourceType = SoShaderObject::GLSL_PROGRAM;
  stage->sourceProgram = source.c_str();
  program->shaderObject.addNode(stage);
  return stage;
}

TEST_CASE("the default shader runs in a plain SoShaderProgram") {
  const Sdf tree = rotate(cube(), 0.5f, {1, 1, 0}) | ball(1.2f) | Sphere{{1, 1, 0}, 0.5f};
  Stage stage;
  stage.look_from(3, 2, 4);
  auto* shape = stage.add<coin::Shape>(tree);
  shape->set_options({});
  const Picture expected = stage.draw();
  CHECK(expected.coverage() > 1500);
  stage.group->removeChild(shape);

  const Shader shader = assemble(tree);
  auto* program = stage.add<SoShaderProgram>();
  add_stage<SoVertexShader>(program, shader.vertex);
  auto* to = add_stage<SoFragmentShader>(program, shader.fragment);
  for (const auto& [name, value] : shader.params) {
    using coin::to_coin;
    if (auto* f = std::get_if<float>(&value)) add_parameter<SoShaderParameter1f>(to, name, *f);
    if (auto* i = std::get_if<int>(&value)) add_parameter<SoShaderParameter1i>(to, name, *i);
    if (auto* v = std::get_if<glm::vec3>(&value)) {
      add_parameter<SoShaderParameter3f>(to, name, to_coin(*v));
    }
    if (auto* m = std::get_if<glm::mat4>(&value)) {
      add_parameter<SoShaderParameterMatrix>(to, name, to_coin(*m));
    }
  }
  const float corners[4][3] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
  stage.add<SoCoordinate3>()->point.setValues(0, 4, corners);
  stage.add<SoFaceSet>();
  CHECK(stage.draw().differences(expected) < 5);
}

TEST_CASE("the Coin shape can be copied, and shown in two contexts") {
  Stage first;
  auto* shape = first.add<coin::Shape>(ball());
  const Picture expected = first.draw();
  {
    Stage second;
    second.group->addChild(shape);
    CHECK(second.draw().differences(expected) == 0);
    second.group->replaceChild(shape, shape->copy());
    CHECK(second.group->getChild(0)->isOfType(coin::Shape::getClassTypeId()));
    CHECK(second.draw().differences(expected) == 0);
  }
  CHECK(first.draw().differences(expected) == 0);
  CHECK(shape->compile_count() == 2);
}

}  // namespace coin_test

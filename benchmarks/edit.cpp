// CPU time from editing one parameter of a 100-primitive tree to the end of the next draw call.
// Rasterisation is turned off, so that a software driver's drawing is not counted.

#include <sdfgl/coin/shape.hpp>
#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/io/view.hpp>

#include <Inventor/SoDB.h>
#include <Inventor/nodes/SoDirectionalLight.h>
#include <Inventor/nodes/SoPerspectiveCamera.h>
#include <Inventor/nodes/SoSeparator.h>
#include <benchmark/benchmark.h>

#include "support/blobs.hpp"

namespace {

using namespace sdfgl;

constexpr int side = 64;

/// A blend of spheres and turned boxes. The one to edit is the deepest, which costs the most.
Sdf model() {
  constexpr float size = 0.13f;
  bench::Random random{1};
  Sdf tree = named(Sphere{{0, 0, 0}, size}, "ball");
  for (int i = 1; i < 100; ++i) {
    const glm::vec3 center = random.point_in({glm::vec3{-1}, glm::vec3{1}});
    const Box box{center, size * glm::vec3{1, 0.8f, 0.6f}};
    const Sdf next = i % 3 == 0 ? Sdf{Sphere{center, size}}
                                : rotate(box, random.between(0, 3), random.direction());
    tree = SmoothUnion{tree, next, 0.3f * size};
  }
  return tree;
}

/// Times `show(edited tree)`, and checks that the edits reach the picture with no recompile.
void time_edits(benchmark::State& state, const gl::Api& api, const auto& show,
                const auto& compile_count) {
  constexpr unsigned rasterizer_discard = 0x8C89;
  const gl::Target target{api, side, side};
  Sdf tree = model();
  const auto picture = [&] {
    target.clear();
    show(tree);
    return target.image();
  };
  const auto before = picture();

  api.enable(rasterizer_discard);
  int step = 0;
  for ([[maybe_unused]] auto _ : state) {
    tree = tree.with("ball", "radius", 0.16f + 0.0002f * static_cast<float>(++step % 100));
    show(tree);
  }
  api.disable(rasterizer_discard);

  tree = tree.with("ball", "radius", 0.8f);
  if (picture() == before) state.SkipWithError("the edit did not change the picture");
  if (compile_count() != 1) state.SkipWithError("an edit recompiled the shader");
}

void through_renderer(benchmark::State& state, gl::Method method) {
  const gl::HeadlessContext context;
  gl::Renderer renderer{context.api(), {.method = method}};
  const glm::mat4 view = View{}.matrix(), projection = View{}.projection(1);
  const auto show = [&](const Sdf& tree) {
    renderer.set_scene(tree);
    renderer.draw(view, projection);
  };
  time_edits(state, context.api(), show, [&] { return renderer.compile_count(); });
}

void through_coin(benchmark::State& state, gl::Method method) {
  const gl::HeadlessContext context;
  SoDB::init();
  auto* camera = new SoPerspectiveCamera;
  camera->position.setValue(0, 0, 5);
  auto* shape = new coin::Shape;
  shape->set_options({shape->options().shader, method});
  auto* root = new SoSeparator;
  root->ref();
  root->addChild(camera);
  root->addChild(new SoDirectionalLight);
  root->addChild(shape);

  SoGLRenderAction action{SbViewportRegion{side, side}};
  action.setCacheContext(SoGLCacheContextElement::getUniqueCacheContext());
  const auto show = [&](const Sdf& tree) {
    shape->set_scene(tree);
    action.apply(root);
  };
  time_edits(state, context.api(), show, [&] { return shape->compile_count(); });
  SoContextHandler::destructingContext(action.getCacheContext());
  root->unref();
}

// A fixed count, because every run compiles its shader anew.
void configure(benchmark::internal::Benchmark* run) {
  run->Iterations(1000)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
}

BENCHMARK_CAPTURE(through_renderer, automatic, gl::Method::automatic)->Apply(configure);
BENCHMARK_CAPTURE(through_renderer, inlined, gl::Method::inlined)->Apply(configure);
BENCHMARK_CAPTURE(through_coin, automatic, gl::Method::automatic)->Apply(configure);
BENCHMARK_CAPTURE(through_coin, inlined, gl::Method::inlined)->Apply(configure);

}  // namespace

BENCHMARK_MAIN();

// Uses the library under host.hpp and in the locale of the environment, and prints its text.

#include "host.hpp"

#include <sdfgl/coin/shape.hpp>
#include <sdfgl/gl/headless.hpp>
#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/gl/target.hpp>
#include <sdfgl/io/mesh.hpp>
#include <sdfgl/io/png.hpp>
#include <sdfgl/io/scene.hpp>
#include <sdfgl/io/svg.hpp>
#include <sdfgl/io/web_page.hpp>
#include <sdfgl/mesh.hpp>
#include <sdfgl/testing/mesh.hpp>

using namespace sdfgl;

namespace {

void demand(bool holds, const char* what) {
  if (!holds) throw std::logic_error{what};
}

bool is_about(float x, float wanted) { return is_finite(x) && std::abs(x - wanted) < 1e-3f; }

void demand_error(const std::function<void()>& action, const char* what) {
  try {
    action();
  } catch (const Error&) {
    return;
  }
  throw std::logic_error{what};
}

void check_validation(const Sdf& model) {
  for (const std::uint32_t bits : {0x7fc00000U, 0x7f800000U, 0xff800000U}) {
    const volatile std::uint32_t hidden = bits;
    const auto bad = std::bit_cast<float>(std::uint32_t{hidden});
    demand_error([&] { Sphere{{0, 0, 0}, bad}; }, "a bad radius passed");
    demand_error([&] { Plane{{0, 0, 0}, {bad, 1, 0}}; }, "a bad normal passed");
    demand_error([&] { sdfgl::scale(model, bad); }, "a bad scale passed");
    demand_error([&] { (void)model.with("ball", "radius", bad); }, "a bad edit passed");
    demand_error([&] { assemble(model, {.hit_tolerance = bad}); }, "a bad option passed");
    demand_error([&] { View{{bad, 0, 0}}.validate(); }, "a bad view passed");
  }
  demand(Plane{{0, 0, 0}, {1, 1, 0}}.bounds().unbounded(), "a plane has bounds");
  demand(Sdf{}.bounds().empty(), "empty space has bounds");
}

void check_queries(const Sdf& model) {
  const std::vector<vec3> points{{0, 3, 0}, {0, 0, 0}, {0.5f, -4, 0}};
  std::vector<float> distances(3);
  const Evaluator evaluator{model};
  evaluator.eval(points, distances);
  demand(is_about(distances[0], 2) && is_about(distances[1], -1) && is_about(distances[2], 2),
         "a batch is wrong");
  const std::optional<Hit> hit = evaluator.raycast({0, 5, 0}, {0, -1, 0});
  demand(hit && is_about(hit->distance, 4) && is_about(hit->normal.y, 1), "a ray is wrong");
}

void check_meshing(const Sdf& model) {
  const Mesh mesh = to_mesh(model, {.tolerance = 0.01f});
  const testing::Report report = testing::check_mesh(mesh, model, 0.01f, {200});
  demand(report.passed, report.message.c_str());
  const Mesh cube = to_mesh(Box{{0, 0, 0}, {0.5f, 0.5f, 0.5f}});
  demand(mesh_bytes(cube, MeshFormat::obj).find("-0.5 0.5") != std::string::npos,
         "a number was misspelt");
  demand_error([&] { to_mesh(model, {.tolerance = infinity}); }, "a bad tolerance passed");
}

void check_drawing(const Sdf& model) {
  const View view{{0, 0, 5}, {0, 0, 0}, 40, {0, 1, 0}, 1.0f, 100.0f};
  const gl::HeadlessContext context;
  for (const gl::Method method : {gl::Method::inlined, gl::Method::pruned}) {
    const gl::Target target{context.api(), 33, 33};
    gl::Renderer renderer{context.api(), {.method = method}};
    renderer.set_scene(model);
    target.clear();
    renderer.draw(view.matrix(), view.projection(1));
    demand(is_about(target.depths()[33 * 33 / 2], 0.757576f), "the drawn depth is wrong");
  }
}

}  // namespace

int main(int, char** argv) try {
  std::locale::global(std::locale{""});
  demand(std::to_string(0.5).starts_with("0,5"), "the locale has no decimal comma");

  const std::string text = scene_text({make_model(), View{}});
  const Sdf model = parse_scene(text).root;
  demand(signature(model) == signature(make_model()), "translation units disagree");
  demand(model.field("k").as<float>() == 0.25f, "a number was misread");
  check_validation(model);
  check_queries(model);
  check_meshing(model);
  check_drawing(model);
  write_dot(std::string{argv[0]} + ".png");
  write_png(std::string{argv[0]} + ".png", 1, 1, std::array<std::uint8_t, 4>{});

  std::cout << text << assemble(model).fragment
            << assemble(model.find("ball"), {.storage = Storage::baked}).fragment;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

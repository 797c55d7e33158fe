// Tolerances are distances, and no ray passes through a wall.

#include "solid/judge.hpp"

namespace solid_test {

TEST_CASE("a field that understates its distance draws no fatter", "[solid]") {
  const Scene scene = load_case("scaled-washer");
  const Model washer = carved(Block::rod({0, 0, 0}, 100, 0.1), {Block::rod({0, 0, 0}, 5, 9)});
  Studio studio;
  studio.check(scene.root, washer, camera_of(scene.view), 49);
  for (const gl::Method method : Studio::methods) {
    // From this far, the washer is too thin for the judge to insist on a hit.
    const Camera camera = camera_of(scene.view);
    const Model thick = carved(Block::rod({0, -1, 0}, 100, 1.1), {Block::rod({0, 0, 0}, 5, 9)});
    const std::vector<Ray> rays = rays_of(camera, 49);
    const std::vector<Pixel> pixels = studio.draw(scene.root, method, camera, 49);
    int missing = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      missing += !pixels[i].covered && thick(path_of(rays[i]), -0.1).normal.y == 1;
    }
    CHECK(missing == 0);
  }
  CHECK(studio.check(scene.root, washer, camera_of({{0, 20, 10}})) > 1000);
  CHECK(studio.check(scene.root, washer, camera_of({{109, 3, 0}, {100, 0, 0}})) > 300);
  CHECK(reach(scene.root, {200, 0, 0}, {-1, 0, 0}) == Approx(100));
  CHECK(reach(scene.root, {0, 0, 0}, {1, 0, 0}) == Approx(5).margin(1e-3));
  CHECK(reach(scene.root, {50, 0, 0}, {1, 0, 0}) == Approx(50).margin(1e-3));
  CHECK(glm::distance(closest(Evaluator{scene.root}, {1, 3, 0}), {5, 0.1f, 0}) < 0.02f);
  CHECK(glm::distance(closest(Evaluator{scene.root}, {120, 3, 0}), {100, 0.1f, 0}) < 0.02f);
}

TEST_CASE("rays beside a wall reach a thin floor", "[solid]") {
  const Scene cup = load_case("deep-cup");
  const Model model = carved({{0, 0, 0}, {100, 100, 60}}, {{{0, 10, 0}, {99.8, 109.8, 59.8}}});
  Studio studio;
  CHECK(studio.check(cup.root, model, camera_of(cup.view), 49) > 1000);
  CHECK(reach(cup.root, {99.799f, 400, 0}, {0, -1, 0}) == Approx(499.8));
}

TEST_CASE("rays along the ground reach a far wall", "[solid]") {
  const Scene scene = load_case("far-wall");
  const Model model =
      joined({carved({{0, -1, 0}, {1e8, 1, 1e8}}), carved({{0, 1, -2000}, {5, 1, 0.05}})});
  CHECK(Studio{}.check(scene.root, model, camera_of(scene.view), 49) > 250);
  CHECK(reach(scene.root, {0, 0.2f, 5}, {0, 0, -1}) == Approx(2004.95));
}

TEST_CASE("parallel rays between fins reach their base", "[solid]") {
  const Scene scene = load_case("fins");
  std::vector<Model> parts{carved({{0, -50.1, 0}, {10, 0.1, 10}})};
  for (int i = 0; i < 40; ++i) parts.push_back(carved({{0.5 * i - 9.9, 0, 0}, {0.1, 50, 10}}));
  const Camera camera{scene.view.matrix(), glm::ortho(-1.0f, 1.0f, -1.0f, 1.0f, 1.0f, 400.0f)};
  CHECK(Studio{}.check(scene.root, joined(parts), camera, GENERATE(32, 33)) > 700);
}

TEST_CASE("a tangle of every kind of node draws as raycast finds it", "[solid]") {
  const Scene scene = load_case("random-24");
  const Camera camera = camera_of(scene.view);
  const std::vector<Ray> rays = rays_of(camera, 24);
  std::vector<std::optional<Hit>> hits(rays.size());
  Evaluator{scene.root}.raycast(rays, hits);
  // Unoptimised, its cells take half a minute to build, so only the long test prunes it.
  const std::vector<Pixel> pixels = Studio{}.draw(scene.root, gl::Method::inlined, camera, 24);
  Verdict verdict;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    REQUIRE((pixels[i].covered && hits[i]));
    // A plain search, which is slow, settles any dispute.
    if (!(glm::distance(pixels[i].point, hits[i]->point) < 2e-4f)) {
      const Crossing seen{glm::distance(pixels[i].point, rays[i].origin), pixels[i].normal};
      verdict.add(traced(scene.root, 3, 5), rays[i], seen, 1e-4, 2e-3);
    }
  }
  verdict.check();
}

TEST_CASE("normals far from the origin are as good as floats allow", "[solid]") {
  // Floats there are 1/128 apart, and the spheres have a radius of 0.3.
  const Scene scene = load_case("far-away");
  const Camera camera = camera_of(scene.view);
  const auto check = [&](const std::vector<Pixel>& pixels) {
    int covered = 0;
    double sum = 0, worst = 0, height = 0;
    for (const Pixel& pixel : pixels) {
      if (!pixel.covered) continue;
      const double error =
          glm::distance(glm::dvec3{pixel.normal}, normal_of(scene.root, pixel.point));
      ++covered;
      sum += error;
      worst = std::max(worst, error);
      height = std::max(height, std::abs(scene.root.eval(glm::dvec3{pixel.point})));
    }
    CHECK(covered > 300);
    CHECK(sum / covered < 0.04);
    CHECK(worst < 0.2);
    CHECK(height < 0.03);
  };

  const Evaluator evaluator{scene.root};
  std::vector<Pixel> hits;
  for (const Ray& ray : rays_of(camera, 56)) {
    if (const auto hit = evaluator.raycast(ray)) hits.push_back({true, hit->point, hit->normal});
  }
  check(hits);
  Studio studio;
  for (const gl::Method method : Studio::methods) {
    INFO(Studio::name(method));
    check(studio.draw(scene.root, method, camera, 56));
  }

  const glm::vec3 center{100000, 10000.3f, 100000};
  const Hit exit = evaluator.raycast(center + glm::vec3{0.125f, 0, 0}, {0, 1, 0}).value();
  CHECK(exit.distance == Approx(std::sqrt(0.09 - 0.125 * 0.125)).margin(0.01));
  CHECK(glm::distance(closest(evaluator, center + glm::vec3{0, 2, 0}), center) ==
        Approx(0.3).margin(0.01));
}

TEST_CASE("a tangle of every kind of node is right in a larger picture", "[.][long][cases]") {
  const Scene scene = load_case("random-24");
  Studio studio;
  CHECK(studio.check(scene.root, traced(scene.root, 3, 5), camera_of(scene.view), 20) > 10);
  CHECK(studio.check(scene.root, raycast_of(scene.root), camera_of(scene.view), 160) > 1000);
}

}  // namespace solid_test

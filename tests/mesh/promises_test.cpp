#include "mesh/support.hpp"
#include "models/flange.hpp"
#include "models/frog.hpp"
#include "support/random_tree.hpp"

namespace mesh_test {

TEST_CASE("every specimen meshes", "[mesh]") {
  for (const Specimen& specimen : specimens()) {
    CAPTURE(specimen.node.kind());
    Sdf solid = specimen.node.dimension() == 2 ? Sdf{Extrude{specimen.node, 0.3f}} : specimen.node;
    solid = solid.bounds().unbounded() ? Sdf{solid & Box{origin, glm::vec3{0.7f}}} : solid;
    CHECK(checked_mesh(solid, 0.002f, 300).empty() == (solid.dimension() == 0));
  }
}

void mesh_random_trees(std::uint64_t first, std::uint64_t end, float share) {
  for (std::uint64_t seed = first; seed < end; ++seed) {
    const Sdf solid =
        TreeMaker{seed, {.leaves = 1 + static_cast<int>(seed % 7), .bounded = true}}.make();
    CAPTURE(seed);
    checked_mesh(solid, solid.bounds().empty() ? 1 : 2000 * share * default_tolerance(solid), 200);
  }
}

TEST_CASE("random trees mesh", "[mesh]") { mesh_random_trees(1, 26, 1.0f / 600); }
TEST_CASE("many random trees mesh", "[.][long][mesh]") { mesh_random_trees(26, 400, 1.0f / 2000); }

TEST_CASE("CAD parts mesh", "[mesh]") {
  const std::string name =
      GENERATE("deep-cup", "flush-holes", "flush-notch", "flush-pocket", "flush-tube",
               "hollow-ellipsoid", "hollow-vase", "offset-repeat", "open-box", "scaled-washer",
               "small-allowance", "turns-and-mirrors");
  CAPTURE(name);
  CHECK(topology_of(checked_mesh(load_case(name))).pieces == 1);
}

TEST_CASE("the example models mesh, the same on any number of threads", "[mesh]") {
  for (const Sdf& solid : {models::flange().root, models::frog().root}) {
    const Mesh mesh = checked_mesh(solid);
    CHECK(topology_of(mesh).pieces == 1);
    CHECK(mesh.triangles.size() < 20'000);
    for (const int threads : {1, 5}) {
      CHECK((to_mesh(solid, {.threads = threads}) == mesh));
    }
  }
}

TEST_CASE("what is just over twice the tolerance thick is never lost", "[mesh]") {
  constexpr float tolerance = 0.002f;
  constexpr float r = 1.05f * tolerance;
  testing::Random random{GENERATE(range<std::uint64_t>(1, 25))};
  const Sdf slab = Box{{0, -0.3f, 0}, {1, 0.3f, 1}};
  const glm::vec3 at = random.inside({{-0.7f, 0, -0.7f}, {0.7f, 0, 0.7f}});
  const float degrees = random.uniform(0, 90);
  const auto topology = [&](const Sdf& solid, glm::vec3 witness) {
    const Mesh mesh = checked_mesh(turned(solid, degrees), tolerance, 50);
    const glm::vec3 moved =
        glm::mat3{turned(slab, degrees).field("matrix").as<glm::mat4>()} * witness;
    CAPTURE(witness.x - at.x, witness.y, witness.z - at.z);
    CHECK(distance_to_vertex(mesh, moved) < 2.5f * tolerance);
    return std::pair{topology_of(mesh).pieces, topology_of(mesh).euler_number};
  };
  const glm::vec3 up{0, 1, 0};
  using Is = std::pair<std::size_t, long>;

  CHECK(topology(slab | Cylinder{at, r, 0.1f}, at + 0.1f * up) == Is{1, 2});
  CHECK(topology(slab - Cylinder{at, r, 1}, at) == Is{1, 0});
  CHECK(topology(slab | Sphere{at + 0.2f * up, r}, at + 0.2f * up) == Is{2, 4});
  CHECK(topology(slab - Sphere{at - 0.2f * up, r}, at - 0.2f * up) == Is{2, 4});
  CHECK(topology(slab - Box{at, {0.1f, 3 * r, r}}, at + glm::vec3{0.1f, -3 * r, r}) == Is{1, 2});
  CHECK(topology(slab | Box{at, {r, 0.1f, 0.2f}}, at + glm::vec3{r, 0.1f, 0.2f}) == Is{1, 2});
  CHECK(topology(slab - Box{at, {r, 2, 3}}, {at.x + r, 0, 1}) == Is{2, 4});
  // Only the tip of a large shape sticks out, and a polygon has one small tooth.
  CHECK(topology(slab | Octahedron{at - (0.1f - 3 * r) * up, 0.1f}, at + 3 * r * up) == Is{1, 2});
  const Polygon toothed{{-1, -1},          {1, -1},           {1, 0},        {at.x + r, 0},
                        {at.x + r, 3 * r}, {at.x - r, 3 * r}, {at.x - r, 0}, {-1, 0}};
  CHECK(topology(Extrude{toothed, 0.05f}, {at.x + r, 3 * r, 0.05f}) == Is{1, 2});
  // Three large cutters leave a pin between them.
  Sdf pin = Box{at, {0.2f, 0.05f, 0.2f}};
  for (const float angle : {0.0f, 2.0944f, 4.1888f}) {
    const glm::vec3 way{std::cos(angle), 0, std::sin(angle)};
    pin = pin - Plane{at + r * way, -way};
  }
  CHECK(topology(slab | pin, at + 0.05f * up) == Is{1, 2});
}

TEST_CASE("copies are right whether they are apart, touch or overlap", "[mesh]") {
  const float period = GENERATE(2.3f, -2.3f, 2.0f, 1.5f);
  const Sdf child = Paint{Box{{0.3f, 5, 0}, {1, 1, 1}} - Sphere{{0.3f, 6, 0}, 0.4f}, {1, 0, 0}};
  const Mesh mesh = checked_mesh(Repeat{child, {period, 0, 3}, {3, 1, 2}});
  const bool apart = std::abs(period) > 2;
  CHECK(topology_of(mesh).pieces == (apart ? 6U : 2U));
  CHECK(volume_of(mesh) == Approx((apart ? 48 : 16 + 16 * period) - 0.256 * pi).epsilon(1e-3));
  CHECK(mesh.colors.size() == 3 * mesh.triangles.size());
  CHECK_THROWS_WITH(
      to_mesh(Repeat{Sphere{origin, 0.4f}, {1, 1, 1}, {100, 100, 100}}, {.tolerance = 0.002f}),
      ContainsSubstring("more than the limit"));
}

TEST_CASE("a thin curved wall neither crosses itself nor shatters", "[mesh]") {
  const float wall = GENERATE(0.3f, 1.0f, 2.1f);
  const Mesh mesh = checked_mesh(Shell{Sphere{origin, 1}, wall * 0.01f}, 0.01f);
  CHECK(topology_of(mesh).pieces == 2);
  CHECK(topology_of(mesh).euler_number == 4);
}

TEST_CASE("a small lens is found, though no one shape's surface leads to it", "[mesh]") {
  testing::Random random{GENERATE(range<std::uint64_t>(1, 9))};
  const glm::vec3 at = random.inside({{-0.7f, 0.3f, -0.7f}, {0.7f, 0.4f, 0.7f}});
  const glm::vec3 off = random.direction() * 0.1979f;
  const Sdf lens = Sphere{at - off, 0.2f} & Sphere{at + off, 0.2f};
  CHECK(topology_of(checked_mesh(Box{{0, -0.3f, 0}, {1, 0.3f, 1}} | lens, 0.002f, 50)).pieces == 2);
}

TEST_CASE("a fin that a blend raises over a buried shape is found", "[mesh]") {
  const Sdf solid = load_case("blend-fin");
  const float tolerance = default_tolerance(solid);
  const glm::vec3 in_fin{0.03979f, -1.08112f, 2.28151f};
  REQUIRE(glm::distance(*Evaluator{solid}.closest_point(in_fin), in_fin) > 1.4f * tolerance);
  const Mesh mesh = checked_mesh(solid);
  double nearest = infinity;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    nearest = std::min(nearest,
                       detail::checking::distance_to(detail::checking::face_of(mesh, i), in_fin));
  }
  CHECK(nearest > 0.4f * tolerance);
}

TEST_CASE("the corners of boxes that cut each other are kept, even one that only just sticks out",
          "[mesh]") {
  testing::Random random{GENERATE(range<std::uint64_t>(1, 9))};
  Sdf solid;
  std::vector<glm::vec3> corners;
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 half = random.inside({glm::vec3{0.2f}, glm::vec3{0.7f}});
    const glm::vec3 axis = random.direction();
    const glm::vec3 center = random.in_cube(0.4f);
    const Sdf box = rotate(Box{center, half}, random.uniform(0, 3), axis);
    solid = solid | box;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::vec3 sign = 2.0f * glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0f;
      corners.push_back(glm::mat3{box.field("matrix").as<glm::mat4>()} * (center + sign * half));
    }
  }
  const Mesh mesh = checked_mesh(solid);
  CHECK(mesh.triangles.size() < 200);
  for (const glm::vec3& corner : corners) {
    const bool buried = solid.eval(corner) < -1e-5f;
    CHECK((buried || distance_to_vertex(mesh, corner) < 0.2f * default_tolerance(solid)));
  }
}

}  // namespace mesh_test

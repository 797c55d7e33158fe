#include "mesh/support.hpp"

namespace mesh_test {

TEST_CASE("a cube is twelve triangles", "[mesh]") {
  const Mesh mesh = checked_mesh(Box{origin, {1, 1, 1}});
  CHECK(mesh.triangles.size() == 12);
  CHECK(volume_of(mesh) == Approx(8).epsilon(1e-12));
  CHECK(topology_of(mesh).euler_number == 2);
}

TEST_CASE("a face may lie in a plane of the cells, or a few floats from it", "[mesh]") {
  using namespace detail::meshing;
  const MeshOptions options;
  const Job job{"test", Box{origin, {1, 0.5f, 0.7f}}, options};
  const int steps = GENERATE(-40, -2, -1, 0, 1, 2, 5, 40);
  const Grid& grid = job.grid;
  const auto top =
      static_cast<float>(grid.box_of_tile(grid.place_of(glm::ivec3{0}) + 1).low.y + steps) *
      job.scale.step;
  const Mesh mesh = checked_mesh(Box{{0, top - 0.5f, 0}, {1, 0.5f, 0.7f}});
  CAPTURE(steps);
  CHECK(volume_of(mesh) == Approx(2.8).epsilon(1e-4));
  CHECK(topology_of(mesh).euler_number == 2);
  CHECK(mesh.triangles.size() < 200);
}

TEST_CASE("seams and sheets leave no triangles", "[mesh]") {
  const float degrees = GENERATE(0.0f, 17.0f);
  const Mesh boxes = checked_mesh(turned(load_case("touching-boxes"), degrees));
  CHECK(topology_of(boxes).pieces == 1);
  CHECK(volume_of(boxes) == Approx(16).epsilon(1e-5));
  CHECK(mass_properties(boxes).area == Approx(40).epsilon(1e-5));

  const Mesh holed = checked_mesh(turned(load_case("flush-hole"), degrees));
  CHECK(topology_of(holed).euler_number == 0);
  CHECK(volume_of(holed) == Approx(120'000 - 4500 * pi).epsilon(3e-4));

  CHECK(topology_of(checked_mesh(turned(load_case("touching-cutters"), degrees))).euler_number ==
        2);
  CHECK(to_mesh(turned(Box{origin, {1, 1, 1}} & Box{{2, 0, 0}, {1, 1, 1}}, degrees)).empty());
}

TEST_CASE("knife edges are kept", "[mesh]") {
  const Mesh bead = checked_mesh(Sphere{origin, 10} - Cylinder{origin, 8, 20});
  CHECK(topology_of(bead).euler_number == 0);
  CHECK(volume_of(bead) == Approx(904.78).epsilon(2e-3));
  CHECK(mass_properties(bead).bounds.max.y == Approx(6).margin(0.01));
  CHECK(mass_properties(bead).bounds.min.y == Approx(-6).margin(0.01));

  const Mesh wedge = checked_mesh(turned(Extrude{Polygon{{0, 0}, {10, 0}, {10, 1}}, 2}));
  CHECK(volume_of(wedge) == Approx(20).epsilon(1e-5));
  CHECK(wedge.triangles.size() == 8);
}

TEST_CASE("a thin plate is one piece", "[mesh]") {
  const Mesh mesh = checked_mesh(turned(Box{origin, {1, 0.00214342f, 0.8f}}, 40), 0.001f);
  CHECK(topology_of(mesh).pieces == 1);
  CHECK(volume_of(mesh) == Approx(0.013718).epsilon(1e-3));
  CHECK(mesh.triangles.size() == 12);
}

TEST_CASE("a post on a large plate reaches its top", "[mesh]") {
  const Mesh mesh =
      checked_mesh(Box{origin, {50, 0.5f, 150}} | Box{{13, 5.5f, 21}, {0.25f, 5, 0.25f}});
  CHECK(topology_of(mesh).pieces == 1);
  CHECK(mass_properties(mesh).bounds.max.y == Approx(10.5));
}

TEST_CASE("solids that touch at a point or along a line are manifold", "[mesh]") {
  CHECK(volume_of(checked_mesh(Sphere{origin, 1} | Box{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}})) ==
        Approx(4 * pi / 3 + 1.8).epsilon(1e-3));
  CHECK(volume_of(checked_mesh(load_case("tangent-bore"))) == Approx(216 - 54 * pi).epsilon(3e-3));
  for (const float z : {0.0f, 2.0f}) {
    CHECK(volume_of(checked_mesh(Box{origin, {1, 1, 1}} | Box{{2, 2, z}, {1, 1, 1}})) ==
          Approx(16).epsilon(1e-4));
  }
}

TEST_CASE("a region closes the solid with flat caps", "[mesh]") {
  Bounds upper = Bounds::everywhere();
  upper.min.y = 0;
  const Mesh half = to_mesh(Sphere{origin, 1}, {.region = upper});
  CHECK(testing::check_mesh(half, Sphere{origin, 1} & Box{{0, 1, 0}, {2, 1, 2}}, 0.001f));
  CHECK(volume_of(half) == Approx(2.0944).epsilon(1e-3));
  std::size_t cap = 0;
  for (std::size_t i = 0; i < half.triangles.size(); ++i) {
    if (half.normals[3 * i].y < -0.9f) {
      ++cap;
      CHECK(std::abs(half.positions[half.triangles[i].x].y) < 1e-4f);
    }
  }
  CHECK((cap > 20 && cap < 300));

  const Mesh ground =
      to_mesh(Plane{origin, {0, 1, 0}}, {.region = Bounds::around(origin, {1, 2, 3})});
  CHECK(ground.triangles.size() == 12);
  CHECK(volume_of(ground) == Approx(24));
}

TEST_CASE("empty space is an empty mesh", "[mesh]") {
  CHECK(to_mesh(Sdf{}).empty());
  CHECK(to_mesh(Sphere{origin, 0}).empty());
  CHECK(to_mesh(Sphere{origin, 1} - Sphere{origin, 2}).positions.empty());
  CHECK(to_mesh(Sphere{origin, 1}, {.region = Bounds::around({5, 0, 0}, {1, 1, 1})}).empty());
}

TEST_CASE("the size of the units does not matter", "[mesh]") {
  const float size = GENERATE(1e-6f, 1e-3f, 1e4f, 1e8f);
  const Mesh mesh = checked_mesh(Box{origin, glm::vec3{size}} - Cylinder{origin, size / 2, size});
  CHECK(topology_of(mesh).euler_number == 0);
  CHECK(volume_of(mesh) / std::pow(double{size}, 3) == Approx(8 - pi / 2).epsilon(1e-3));
}

TEST_CASE("a small solid may be far from the origin", "[mesh]") {
  const glm::vec3 at{100, -60, 30};
  const Mesh mesh = checked_mesh(Box{at, {1, 1, 1}} - Sphere{at + 1.0f, 1});
  CHECK(volume_of(mesh) == Approx(8 - pi / 6).epsilon(1e-3));
}

}  // namespace mesh_test

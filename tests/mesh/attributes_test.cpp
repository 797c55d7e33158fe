#include "mesh/support.hpp"

namespace mesh_test {

glm::vec3 corner_of(const Mesh& mesh, std::size_t corner) {
  return mesh.positions[mesh.triangles[corner / 3][static_cast<int>(corner % 3)]];
}

TEST_CASE("normals are smooth on a side, and split at a crease", "[mesh]") {
  const Mesh mesh = checked_mesh(Cylinder{origin, 1, 1});
  REQUIRE(mesh.normals.size() == 3 * mesh.triangles.size());
  CHECK((mesh.colors.empty() && mesh.tags.empty()));
  for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
    const glm::vec3 p = corner_of(mesh, i);
    const glm::dvec3 face =
        glm::normalize(detail::checking::normal_of(detail::checking::face_of(mesh, i / 3)));
    const glm::vec3 expected =
        std::abs(face.y) > 0.7 ? glm::vec3{0, p.y, 0} : glm::vec3{p.x, 0, p.z};
    REQUIRE(glm::distance(mesh.normals[i], glm::normalize(expected)) < 0.01f);
  }
}

TEST_CASE("colours and tags end at their borders, even within a flat face", "[mesh]") {
  const glm::vec3 red{1, 0, 0};
  const glm::vec3 blue{0, 0, 1};
  const Sdf inlay = Cylinder{{0.3f, 0.25f, 0}, 0.4f, 0.25f};
  const Sdf solid = Tag{Paint{Box{origin, {1, 0.5f, 1}} - inlay, red}, 1} |
                    Tag{Paint{inlay, blue}, 2} | Box{{2, 0, 0}, {1, 0.5f, 1}};
  const Mesh mesh = checked_mesh(turned(solid, GENERATE(0.0f, 17.0f)));
  REQUIRE(mesh.tags.size() == mesh.triangles.size());
  std::map<int, double> areas;
  for (std::size_t i = 0; i < mesh.colors.size(); ++i) {
    const int tag = mesh.tags[i / 3];
    areas[tag] +=
        glm::length(detail::checking::normal_of(detail::checking::face_of(mesh, i / 3))) / 6;
    areas[-2] +=
        mesh.colors[i] != (tag == 1   ? red
                           : tag == 2 ? blue
                                      : glm::vec3{0.8f})
            ? glm::length(detail::checking::normal_of(detail::checking::face_of(mesh, i / 3)))
            : 0;
  }
  CHECK(areas[2] == Approx(0.16 * pi).epsilon(0.02));
  CHECK(areas[1] == Approx(14 - 0.16 * pi).epsilon(1e-3));
  CHECK(areas[no_tag] == Approx(14).epsilon(1e-3));
  CHECK(areas[-2] < 0.01);  // with a wrong colour
  CHECK(mesh.triangles.size() < 1500);
}

TEST_CASE("colours follow a blend", "[mesh]") {
  const Sdf solid = SmoothUnion{Paint{Sphere{origin, 1}, {1, 0, 0}},
                                Paint{Sphere{{1.5f, 0, 0}, 1}, {0, 1, 0}}, 0.5f};
  const Mesh mesh = checked_mesh(solid);
  REQUIRE(mesh.colors.size() == 3 * mesh.triangles.size());
  for (std::size_t i = 0; i < mesh.colors.size(); i += 3) {
    const glm::vec3 center =
        (corner_of(mesh, i) + corner_of(mesh, i + 1) + corner_of(mesh, i + 2)) / 3.0f;
    const glm::vec3 color = (mesh.colors[i] + mesh.colors[i + 1] + mesh.colors[i + 2]) / 3.0f;
    REQUIRE(glm::distance(color, glm::vec3{solid.eval_material(center)}) < 0.08f);
  }
}

TEST_CASE("a cap has the colour of the solid", "[mesh]") {
  const glm::vec3 green{0, 1, 0};
  const Mesh mesh =
      to_mesh(Paint{Sphere{origin, 1}, green}, {.region = Bounds::around(origin, glm::vec3{0.5f})});
  CHECK(mesh.colors == std::vector<glm::vec3>(36, green));
}

}  // namespace mesh_test

// The checks must find faults, and they and the mesher's own exact tests must agree.

#include "mesh/support.hpp"

namespace mesh_test {

Mesh joined(Mesh a, const Mesh& b) {
  for (const glm::uvec3& t : b.triangles) {
    a.triangles.push_back(t + static_cast<unsigned>(a.positions.size()));
  }
  a.positions.insert(a.positions.end(), b.positions.begin(), b.positions.end());
  return a;
}

TEST_CASE("the mesh checks find each kind of fault", "[mesh][testing]") {
  using namespace testing;
  const auto cube_at = [](glm::vec3 center) { return to_mesh(Box{center, {1, 1, 1}}); };
  const Mesh cube = cube_at(origin);
  const auto message = [&](auto change) {
    Mesh mesh = cube;
    change(mesh);
    return check_manifold(mesh).message;
  };
  CHECK_THAT(message([](Mesh& m) { m.triangles.pop_back(); }), ContainsSubstring("open"));
  CHECK_THAT(message([](Mesh& m) { m.triangles[0].x = m.triangles[0].y; }),
             ContainsSubstring("no area"));
  CHECK_THAT(message([](Mesh& m) { m.positions[0].x = std::nanf(""); }),
             ContainsSubstring("not finite"));
  CHECK_THAT(message([](Mesh& m) {
               for (glm::vec3& p : m.positions) p = -p;
             }),
             ContainsSubstring("inward"));
  CHECK_THAT(check_manifold(joined(cube, cube_at({2, 2, 0}))).message,
             ContainsSubstring("more than two"));
  CHECK_THAT(check_manifold(joined(cube, cube_at({2, 2, 2}))).message,
             ContainsSubstring("two fans"));

  CHECK(check_no_crossings(joined(cube, cube_at({2.00001f, 0.5f, 0.5f}))));
  CHECK_FALSE(check_no_crossings(joined(cube, cube_at({2, 0.5f, 0.5f}))));
  CHECK_FALSE(check_no_crossings(joined(cube, cube_at({0.5f, 0.3f, 0.1f}))));
  CHECK(topology_of(joined(cube, cube_at({3, 0, 0}))).pieces == 2);

  const Box solid{origin, {1, 1, 1}};
  CHECK(check_mesh(cube, Offset{solid, 0.009f}, 0.01f));
  CHECK_FALSE(check_mesh_on_surface(cube, Offset{solid, 0.011f}, 0.01f));
  CHECK_FALSE(check_mesh_on_surface(cube, solid - Cylinder{origin, 0.5f, 1}, 0.01f));
  CHECK(check_mesh_on_surface(cube, solid | Sphere{{2, 0, 0}, 0.1f}, 0.01f));
  CHECK_FALSE(check_surface_on_mesh(cube, solid | Sphere{{2, 0, 0}, 0.1f}, 0.01f));
}

TEST_CASE("two exact tests for crossing triangles agree", "[mesh]") {
  using namespace detail;
  testing::Random random{5};
  std::size_t crossings = 0;
  for (int round = 0; round < 60'000; ++round) {
    // Few coordinates make shared corners and planes common. Wide ones defeat doubles.
    const glm::mat3 skew = round % 2 == 0
                               ? glm::mat3{1}
                               : glm::mat3{1398101, 1299709, 1, 1398103, 1299710, 3, 7, 1, 1999993};
    std::array<meshing::Corners, 2> two;
    for (std::size_t i = 0; i < 6; ++i) {
      two[i / 3][i % 3] = skew * glm::floor(random.inside({origin, {3.99f, 2.99f, 2.99f}})) +
                          (i == 5 && round % 4 == 1 ? 1.0f : 0.0f);
    }
    if (meshing::area_of(two[0]) == glm::dvec3{0} || meshing::area_of(two[1]) == glm::dvec3{0}) {
      continue;  // neither test is defined for these
    }
    const auto face = [](const meshing::Corners& c) { return checking::Face{c[0], c[1], c[2]}; };
    const bool cross = checking::cross(face(two[0]), face(two[1]));
    crossings += cross ? 1U : 0U;
    if (meshing::triangles_clash(two[0], two[1]) != cross) {
      FAIL("they differ in round " << round);
    }
  }
  CHECK((crossings > 10'000 && crossings < 40'000));
}

/// Has the sign of a bit of `signs` at each corner of the cube from 0 to 8.
struct Signs : Primitive<Signs> {
  glm::vec4 low, high;

  static constexpr std::string_view name = "signs";
  static constexpr auto fields = field_list(field("low", &Signs::low), field("high", &Signs::high));

  explicit Signs(glm::vec4 low_, glm::vec4 high_) : low(low_), high(high_) {}

  template <Scalar T>
  static T distance(Vec3<T> p, Vec4<T> a, Vec4<T> b) {
    const Vec4<T> level = select(p.z > 4, b, a);
    return select(p.y > 4, select(p.x > 4, level.w, level.z), select(p.x > 4, level.y, level.x));
  }
};

TEST_CASE("a cell that cannot be split can be spanned, whatever its corners' signs", "[mesh]") {
  using namespace detail::meshing;
  const Scale scale{1, 24, 2};
  REQUIRE(scale.is_finest(8));
  for (int signs = 1; signs < 255; ++signs) {
    const auto value = [&](int bit) { return (signs >> bit & 1) != 0 ? -99.0f : 99.0f; };
    const Sdf field =
        Signs{{value(0), value(1), value(2), value(3)}, {value(4), value(5), value(6), value(7)}};
    const std::vector<const detail::Step*> list = detail::program_of(field.record()).list();
    Probe probe{detail::program_of(field.record()), scale};
    probe.list = list;
    Grid grid{{origin, glm::vec3{8}}, scale};
    const Cube cell{glm::ivec3{0}, 8};
    Curves loops;
    Patch patch;
    CAPTURE(signs);
    REQUIRE(LoopFinder{grid, probe}.find(cell, loops) == LoopFinder::Result::found);
    REQUIRE(Patcher{probe}.span(cell, loops, patch));
    CHECK(patch.triangles.size() >= 3);
  }
}

}  // namespace mesh_test

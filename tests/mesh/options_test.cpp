#include "mesh/support.hpp"

#include <thread>

namespace mesh_test {

TEST_CASE("bad requests are refused with the way out", "[mesh]") {
  const Sphere ball{origin, 1};
  CHECK_THROWS_WITH(to_mesh(Plane{origin, {0, 1, 0}}),
                    ContainsSubstring("unbounded, so give a region"));
  CHECK_THROWS_WITH(mass_properties(Plane{origin, {0, 1, 0}}),
                    ContainsSubstring("mass_properties: the solid is unbounded"));
  CHECK_THROWS_WITH(to_mesh(Circle{{0, 0}, 1}), ContainsSubstring("2D profile"));
  CHECK_THROWS_WITH(to_outlines(ball), ContainsSubstring("use to_mesh"));
  for (const float tolerance : {0.0f, -1.0f, infinity, std::nanf("")}) {
    CHECK_THROWS_WITH(to_mesh(ball, {.tolerance = tolerance}),
                      ContainsSubstring("must be a positive number"));
  }
  CHECK_THROWS_WITH(to_mesh(ball, {.tolerance = 1e-9f}),
                    ContainsSubstring("tolerance is 1e-09") && ContainsSubstring("raise it"));
  CHECK_THROWS_WITH(to_mesh(Sphere{{1e7f, 0, 0}, 1}), ContainsSubstring("move the solid nearer"));
  CHECK_THROWS_WITH(to_mesh(load_case("far-away")),
                    ContainsSubstring("raise it or move the solid nearer"));
  CHECK_THROWS_WITH(to_mesh(ball, {.region = {}}), ContainsSubstring("must not be empty"));
  CHECK_THROWS_WITH(to_mesh(ball, {.region = {{0, std::nanf(""), 0}, {1, 1, 1}}}),
                    ContainsSubstring("in y"));
  CHECK_THROWS_WITH(to_mesh(ball, {.threads = -1}), ContainsSubstring("threads is -1"));
}

TEST_CASE("too many triangles are refused before they are made", "[mesh]") {
  const Sdf foam = Gyroid{origin, 0.02f, 0.004f} & Box{origin, {1, 1, 1}};
  float reached = 0;
  CHECK_THROWS_WITH(
      to_mesh(foam, {.tolerance = 1e-4f, .progress = [&](float share) { reached = share; }}),
      ContainsSubstring("24000000 triangles, so raise it or give a smaller region"));
  CHECK(reached < 0.05f);
}

TEST_CASE("a tolerance larger than the solid still gives the solid", "[mesh]") {
  CHECK(volume_of(checked_mesh(Sphere{origin, 1}, 100.0f)) == Approx(4.19).epsilon(0.2));
}

/// Claims to be a distance, and is far steeper.
struct Liar : Primitive<Liar> {
  static constexpr std::string_view name = "liar";
  static constexpr auto fields = field_list();

  template <Scalar T>
  static T distance(Vec3<T> p) {
    return 3 * (length(p) - 1);
  }
  [[nodiscard]] static Extent extent(float level) {
    return Extent::ball(glm::vec3{0.0f}, 1 + level);
  }
};

TEST_CASE("a node that understates its slope gets an error, not holes", "[mesh]") {
  CHECK_THROWS_WITH(to_mesh(Liar{}), ContainsSubstring("steeper than its nodes declare"));
}

TEST_CASE("progress rises to 1 on the caller's thread, and can cancel", "[mesh]") {
  const Sdf solid =
      SmoothUnion{Paint{Sphere{origin, 1}, {1, 0, 0}}, Box{{1, 0, 0}, {1, 0.5f, 0.5f}}, 0.2f};
  std::vector<float> shares;
  bool own_thread = true;
  const auto note = [&, caller = std::this_thread::get_id()](float share) {
    shares.push_back(share);
    own_thread = own_thread && std::this_thread::get_id() == caller;
  };
  const MeshOptions options{.threads = 3, .progress = note};
  const std::array<std::function<void()>, 3> jobs{[&] { to_mesh(solid, options); },
                                                  [&] { mass_properties(solid, options); },
                                                  [&] {
                                                    clearance(solid, Sphere{{4, 0, 0}, 1}, options);
                                                  }};
  for (const std::function<void()>& job : jobs) {
    shares.clear();
    job();
    CHECK(own_thread);
    CHECK(std::is_sorted(shares.begin(), shares.end()));
    CHECK(shares.size() > 5);
    CHECK(shares.front() >= 0);
    CHECK(shares.back() == 1);
  }
  for (const float until : {0.0f, 0.2f, 0.6f, 0.9f}) {
    CHECK_THROWS_AS(
        to_mesh(solid, {.threads = 3, .progress = [&](float share) { return share < until; }}),
        Cancelled);
  }
  CHECK_FALSE(to_mesh(solid, {.progress = std::function<void(float)>{}}).empty());
}

}  // namespace mesh_test

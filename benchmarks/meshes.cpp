// Times to_mesh on one thread and on two, beside libfive where that is at hand.
//
//   meshes [1/N] [NAME | SCENE.json]...
//
// The tolerance is 1/N of the longest side, and 1/5000 by default. libfive has cells of 1/256 of
// it. "Worst" is the largest |field| / |gradient| at a vertex or a triangle's centre, in
// tolerances.

#include <sdfgl/io/scene.hpp>
#include <sdfgl/mesh.hpp>

#include "../examples/models/flange.hpp"
#include "../examples/models/frog.hpp"
#include "../examples/models/lattice.hpp"
#include "support/scenes.hpp"
#include "support/timing.hpp"

#ifdef SDFGL_HAVE_LIBFIVE
#include "support/libfive_tree.hpp"
#include "support/peer.hpp"
#endif

#include <cstdio>

namespace {

using namespace sdfgl;

Sdf solid_named(const std::string& name) {
  return name.ends_with(".json") ? load_scene(name).root
         : name == "flange"      ? models::flange().root
         : name == "frog"        ? models::frog().root
         : name == "lattice"     ? models::lattice().root
                                 : bench::make_shot(name).tree;
}

float worst_of(const Mesh& mesh, const Sdf& solid) {
  const Evaluator field{solid};
  float worst = 0;
  for (const glm::uvec3& t : mesh.triangles) {
    const std::array at{mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]};
    for (const glm::vec3& p : {at[0], at[1], at[2], (at[0] + at[1] + at[2]) / 3.0f}) {
      worst = std::max(worst, std::abs(field.eval(p)) / glm::length(field.gradient(p)));
    }
  }
  return worst;
}

void time_peer([[maybe_unused]] const Sdf& solid, [[maybe_unused]] float side,
               [[maybe_unused]] float tolerance) {
#ifdef SDFGL_HAVE_LIBFIVE
  const auto shape = bench::rebuild<bench::LibfiveTree>(solid);
  Mesh mesh;
  const double time = bench::median_milliseconds(3, [&] {
    mesh = bench::LibfiveTree::mesh(shape, solid.bounds().grown(side / 128), side / 256);
  });
  std::printf(" | %9.3f %10zu %6.2f", time / 1000, mesh.triangles.size(),
              double{worst_of(mesh, solid) / tolerance});
#endif
}

void time_scene(const std::string& name, float parts) {
  const Sdf solid = solid_named(name);
  const float side = detail::meshing::longest_side(solid.bounds());
  if (solid.bounds().unbounded()) {
    detail::fail({"it is unbounded"});
  }
  Mesh mesh;
  const auto seconds = [&](int threads) {
    return bench::median_milliseconds(
               7, [&] { mesh = to_mesh(solid, {.tolerance = side / parts, .threads = threads}); }) /
           1000;
  };
  const double one = seconds(1);
  std::printf(" %9.3f %7.2fx", one, one / seconds(2));
  std::printf(" %10zu %6.2f", mesh.triangles.size(), double{worst_of(mesh, solid) * parts / side});
  if (solid.record().leaves <= 128) {
    time_peer(solid, side, side / parts);
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> names(argv + 1, argv + argc);
  float parts = 5000;
  if (!names.empty() && std::sscanf(names[0].c_str(), "1/%f", &parts) == 1) {
    names.erase(names.begin());
  }
  if (names.empty()) {
    names = {"pedestal", "blobs-8", "blobs-32", "plate-100", "flange", "frog", "lattice"};
  }
  std::printf("%-22s %9s %8s %10s %6s | %9s %10s %6s\n", "scene", "seconds", "2 cores", "triangles",
              "worst", "libfive", "triangles", "worst");
  for (const std::string& name : names) {
    std::printf("%-22s", std::filesystem::path{name}.stem().string().c_str());
    try {
      time_scene(name, parts);
    } catch (const Error& error) {
      std::printf(" (%s)", error.what());
    }
    std::printf("\n");
    std::fflush(stdout);
  }
}

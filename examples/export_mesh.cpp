// Saves a scene as a mesh, or a 2D one as an SVG outline.
//
//   export_mesh SCENE.json OUT [TOLERANCE] [X0,Y0,Z0,X1,Y1,Z1]
//
// The six numbers are the corners of a region, which an unbounded scene needs.

#include <sdfgl/io/mesh.hpp>
#include <sdfgl/io/scene.hpp>
#include <sdfgl/io/svg.hpp>
#include <sdfgl/mesh.hpp>

#include <iostream>
#include <sstream>

namespace {

using namespace sdfgl;

void read_option(const std::string& text, MeshOptions& options) {
  std::istringstream in{text};
  std::vector<float> numbers;
  char comma = ',';
  for (float number = 0; comma == ',' && in >> number; in >> comma) {
    numbers.push_back(number);
    comma = '\0';
  }
  if (comma != '\0' || (numbers.size() != 1 && numbers.size() != 6)) {
    detail::fail(
        {"\"", text, "\" must be a tolerance such as 0.02, or a region such as -5,0,-5,5,2,5"});
  }
  if (numbers.size() == 1) {
    options.tolerance = numbers[0];
  } else {
    options.region = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
  }
}

class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { std::cerr << (shown_ > 0 ? "\n" : ""); }

  void show(float share) {
    if (const auto percent = static_cast<std::size_t>(100 * share); percent > shown_) {
      shown_ = percent;
      std::cerr << "\r[" << std::string(percent / 2, '#') << std::string(50 - percent / 2, ' ')
                << "] " << percent << '%' << std::flush;
    }
  }

 private:
  std::size_t shown_ = 0;
};

template <class Make>
auto with_bar(const Make& make, const Sdf& tree, MeshOptions options) {
  ProgressBar bar;
  options.progress = [&](float share) { bar.show(share); };
  return make(tree, options);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 5) {
    detail::fail({"usage: export_mesh SCENE.json OUT [TOLERANCE] [X0,Y0,Z0,X1,Y1,Z1]"});
  }
  MeshOptions options;
  for (int i = 3; i < argc; ++i) {
    read_option(argv[i], options);
  }
  const std::filesystem::path out = argv[2];
  if (detail::extension_of(out) == ".svg") {
    const Outlines outlines = with_bar(to_outlines, load_scene(argv[1]).root, options);
    save_svg(out, outlines);
    std::cout << "outlines " << out.string() << ": " << outlines.size() << " loops\n";
    return 0;
  }
  mesh_format_of(out);  // throws, before the work is done
  const Mesh mesh = with_bar(to_mesh, load_scene(argv[1]).root, options);
  save_mesh(out, mesh);
  const MassProperties mass = mass_properties(mesh);
  const glm::vec3 size = mass.bounds.size();
  std::cout << "mesh     " << out.string() << ": " << mesh.triangles.size() << " triangles, "
            << size.x << " x " << size.y << " x " << size.z << ", volume " << mass.volume << '\n';
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}

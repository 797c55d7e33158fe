#pragma once

// Compares rays on the CPU, and pictures by both methods, with a model.

#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/io/scene.hpp>

#include "solid/models.hpp"
#include "support/catch.hpp"
#include "support/picture.hpp"

#include <optional>
#include <sstream>
#include <string>

namespace solid_test {

using Catch::Approx;
using support::Camera;

inline Scene load_case(const std::string& name) {
  return load_scene(SDFGL_SOURCE_DIR "/tests/cases/" + name + ".json");
}

inline Camera camera_of(const View& view) { return {view.matrix(), view.projection(1)}; }

inline std::string text_of(const glm::dvec3& v) {
  std::ostringstream out;
  out.precision(9);
  out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
  return out.str();
}

inline Path path_of(const Ray& ray) {
  return {ray.origin, glm::normalize(glm::dvec3{ray.direction})};
}

inline Crossing crossing_of(const std::optional<Hit>& hit) {
  return hit ? Crossing{hit->distance, hit->normal} : Crossing{};
}

/// Whether a point is within a distance of an edge that a model's rays may not show.
using Edges = std::function<bool(const glm::dvec3&, double)>;

/// Counts answers that a model rules out. A hit must come after the solid grown by the tolerance,
/// and before the solid shrunk by it, so only a ray that passes so near an edge has a choice.
struct Verdict {
  Edges edges{};
  int wrong = 0;
  int faces = 0;  ///< hits so far from any edge that their normals were checked
  std::string first_faults{};

  /// A normal may be blurred within `blur` of an edge.
  void add(const Model& model, const Ray& ray, const Crossing& seen, double tolerance,
           double blur) {
    const Path path = path_of(ray);
    const double early = model(path, tolerance).t, late = model(path, -tolerance).t;
    const bool misses = seen.t == never;
    if (!(misses ? late >= 0.999 * double{ray.max_distance}
                 : seen.t >= early - tolerance && seen.t <= late + tolerance)) {
      return fault(path, "a hit at, from and to", {seen.t, early, late});
    }
    if (misses) return;
    const Crossing outer = model(path, blur), inner = model(path, -blur);
    const double depth = (outer.t - inner.t) * glm::dot(path.direction, outer.normal);
    const double bend = glm::distance(outer.normal, inner.normal);
    const bool one_face = outer.t > 0 && bend < 0.02 && std::abs(depth - 2 * blur) < 0.2 * blur &&
                          !(edges && edges(path.at(seen.t), blur));
    faces += one_face;
    if (!(std::abs(glm::length(seen.normal) - 1) < 1e-3) ||
        (one_face && !(glm::distance(seen.normal, outer.normal) < 0.1))) {
      fault(path, "in place of " + text_of(outer.normal) + ", the normal", seen.normal);
    }
  }

  void fault(const Path& path, const std::string& what, const glm::dvec3& numbers) {
    if (++wrong <= 3) {
      first_faults += "from " + text_of(path.origin) + " along " + text_of(path.direction) + ": " +
                      what + " " + text_of(numbers) + "\n";
    }
  }

  void check() const {
    INFO(first_faults);
    CHECK(wrong == 0);
  }
};

/// The rays of a square picture, with the bottom row first.
inline std::vector<Ray> rays_of(const Camera& camera, int side) {
  std::vector<Ray> rays;
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) {
      rays.push_back(pixel_ray(glm::vec2(x, y) + 0.5f, glm::vec2(static_cast<float>(side)),
                               camera.view, camera.projection));
    }
  }
  return rays;
}

struct Pixel {
  bool covered = false;
  glm::vec3 point{0}, normal{0};
};

/// Draws the hits of a tree by each method, with default options.
class Studio {
 public:
  static constexpr std::array methods{gl::Method::inlined, gl::Method::pruned};

  static const char* name(gl::Method method) {
    return method == gl::Method::pruned ? "pruned" : "inline";
  }

  std::vector<Pixel> draw(const Sdf& tree, gl::Method method, const Camera& camera, int side) {
    gl::Renderer& renderer = method == gl::Method::pruned ? pruned_ : inlined_;
    const gl::Target target{context_.api(), side, side, gl::ColorFormat::rgba32f};
    const auto colors = [&](float normals) {
      gl::RendererOptions options{.method = method};
      options.shader.shading_function = R"(vec4 shade(sdf_hit hit, vec3 direction) {
        return vec4(u_normals > 0.5 ? hit.normal : hit.point, 1.0);
      })";
      options.shader.shading_params.add("u_normals", normals);
      renderer.set_scene(tree, options);
      target.clear();
      renderer.draw(camera.view, camera.projection);
      return target.colors();
    };
    const std::vector<glm::vec4> points = colors(0), normals = colors(1);
    std::vector<Pixel> pixels;
    for (std::size_t i = 0; i < points.size(); ++i) {
      pixels.push_back({points[i].w != 0, points[i], normals[i]});
    }
    return pixels;
  }

  /// Checks each pixel's ray on the CPU and in both pictures. Returns the fewest hits on faces.
  int check(const Sdf& tree, const Model& model, const Camera& camera, int side = 49,
            const Edges& edges = {}) {
    const std::vector<Ray> rays = rays_of(camera, side);
    const Evaluator evaluator{tree};
    const double size = 2 * double{detail::rounding_size(tree.record())};
    // A shader has a tolerance of 1/32,768 of the width of the view, where the ray ends.
    const auto judge = [&](const char* how, const auto& see, double shader_share) {
      Verdict verdict{edges};
      for (std::size_t i = 0; i < rays.size(); ++i) {
        const Path path = path_of(rays[i]);
        const Crossing seen = see(i, path);
        const double t = seen.t != never ? seen.t : model(path, 0).t;
        const glm::dvec4 end{path.at(t != never ? t : 0), 1};
        const double w = (glm::dmat4{camera.projection} * (glm::dmat4{camera.view} * end)).w;
        const double width = 2 * w / double{camera.projection[0][0]};
        const double rounding = 2e-6 * (glm::length(path.origin) + glm::length(end) + size);
        const double tolerance = shader_share * width / 32768;
        verdict.add(model, rays[i], seen, rounding + 1.5 * tolerance,
                    4 * rounding + 32 * tolerance);
      }
      INFO(how);
      verdict.check();
      return verdict.faces;
    };
    const auto cast = [&](std::size_t i, const Path&) {
      return crossing_of(evaluator.raycast(rays[i]));
    };
    int faces = judge("raycast", cast, 0);
    for (const gl::Method method : methods) {
      const std::vector<Pixel> pixels = draw(tree, method, camera, side);
      const auto read = [&](std::size_t i, const Path& path) {
        const double t = glm::dot(glm::dvec3{pixels[i].point} - path.origin, path.direction);
        return pixels[i].covered ? Crossing{t, pixels[i].normal} : Crossing{};
      };
      faces = std::min(faces, judge(name(method), read, 1));
    }
    return faces;
  }

 private:
  gl::HeadlessContext context_;
  gl::Renderer inlined_{context_.api()}, pruned_{context_.api()};
};

/// NaN for a miss, which fails any comparison.
inline float reach(const Sdf& tree, glm::vec3 origin, glm::vec3 direction) {
  const auto hit = Evaluator{tree}.raycast(origin, direction);
  return hit ? hit->distance : std::nanf("");
}

/// Likewise, if there is no closest point.
inline glm::vec3 closest(const Evaluator& evaluator, glm::vec3 p) {
  return evaluator.closest_point(p).value_or(glm::vec3{std::nanf("")});
}

}  // namespace solid_test

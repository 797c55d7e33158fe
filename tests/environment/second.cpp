#include "host.hpp"

#include <sdfgl/gl/renderer.hpp>
#include <sdfgl/io/png.hpp>
#include <sdfgl/io/web_page.hpp>
#include <sdfgl/testing/checks.hpp>

using namespace sdfgl;

Sdf make_model() {
  const Sphere ball{{0, 0, 0}, max(0.5f, 1.0f)};
  const Box slab{vec3{0, -1.5f, 0}, abs(vec3{-2, 0.5f, 2})};
  return SmoothUnion{named(ball, "ball"), sdfgl::translate(slab, vec3{0.5f, 0, 0}), 0.25f};
}

void write_dot(const std::filesystem::path& path) {
  write_png(path, 1, 1, std::array<std::uint8_t, 4>{});
}

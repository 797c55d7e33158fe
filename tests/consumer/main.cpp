#include <sdfgl/sdfgl.hpp>

#include <cstdio>

int main() {
  const sdfgl::Sphere ball{{0, 0, 0}, 1.0f};
  const sdfgl::Box slab{{0, -1.1f, 0}, {1.5f, 0.1f, 1.5f}};
  std::fputs(sdfgl::assemble(ball | slab).fragment.c_str(), stdout);
}

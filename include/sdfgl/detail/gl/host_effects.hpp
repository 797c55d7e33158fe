#pragma once

// Reads the host's state for the code in shader/host_effects.hpp.

#include <sdfgl/detail/shader/host_effects.hpp>
#include <sdfgl/gl/api.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/shader/options.hpp>

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <cmath>

namespace sdfgl::detail {

/// A pass of depth peeling draws only what is more than `gap` behind the pass before it.
struct LastLayer {
  unsigned depths = 0;  ///< A rectangle texture, or 0 if there was no such pass.
  float gap = 0;
};

/// The effects that are on in the context, of those that a shader with `options` can have.
inline HostEffects active_effects(const gl::Api& api, const ShaderOptions& options) {
  return {.fog = api.profile() == gl::Profile::compatibility && is_lit(options) &&
                 syntax_of(options).fixed_function && api.is_enabled(gl::enums::fog),
          .polygon_offset = api.is_enabled(gl::enums::polygon_offset_fill) != 0};
}

inline int fog_mode(const gl::Api& api) {
  const unsigned mode = api.bound(gl::enums::fog_mode);
  return mode == gl::enums::linear ? 1 : mode == gl::enums::exponential ? 2 : 3;
}

inline int depth_bits(const gl::Api& api) {
  namespace enums = gl::enums;
  if (api.profile() != gl::Profile::core) return api.integer(enums::depth_bits);
  const unsigned buffer =
      api.bound(enums::framebuffer_binding) != 0 ? enums::depth_attachment : enums::window_depth;
  int type = 0, bits = 0;
  api.get_attachment(enums::framebuffer, buffer, enums::attachment_type, &type);
  if (type != 0)
    api.get_attachment(enums::framebuffer, buffer, enums::attachment_depth_size, &bits);
  return bits;
}

/// Takes planes from model space to pixels and a depth from 0 to 1, but for their constant term.
inline glm::mat4 planes_to_window(const gl::Api& api, const glm::dmat4& to_clip, Depth depth) {
  std::array<int, 4> viewport{};
  api.get_integers(gl::enums::viewport, viewport.data());
  glm::dmat4 to_window{1};
  to_window[0][0] = 0.5 * viewport[2];
  to_window[1][1] = 0.5 * viewport[3];
  to_window[2][2] = depth == Depth::opengl ? 0.5 : 1;
  return glm::mat4{glm::transpose(glm::inverse(to_window * to_clip))};
}

inline void describe_polygon_offset(const gl::Api& api, gl::ShaderProgram& program,
                                    const glm::dmat4& to_clip, Depth depth) {
  const int bits = depth_bits(api);
  program.set("u_host_offset", glm::vec3{api.real(gl::enums::polygon_offset_factor),
                                         api.real(gl::enums::polygon_offset_units),
                                         bits < 32 ? std::ldexp(1.0f, -bits) : 0.0f});
  program.set("u_host_planes", planes_to_window(api, to_clip, depth));
}

/// Puts a rectangle texture on a unit, and returns the one that was there.
inline unsigned exchange_rectangle(const gl::Api& api, unsigned unit, unsigned texture) {
  const unsigned host_unit = api.bound(gl::enums::active_texture);
  api.active_texture(gl::enums::texture0 + unit);
  const unsigned old = api.bound(gl::enums::texture_binding_rectangle);
  api.bind_texture(gl::enums::texture_rectangle, texture);
  api.active_texture(host_unit);
  return old;
}

}  // namespace sdfgl::detail

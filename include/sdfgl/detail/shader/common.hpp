#pragma once

// The text and uniforms that inline and pruned fields share.

#include <sdfgl/core/bounds.hpp>
#include <sdfgl/detail/glsl/formula_book.hpp>
#include <sdfgl/detail/shader/code.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// A box for a shader: finite, and a little wider than `bounds` so that rounding cuts nothing.
inline Bounds shader_box(const Bounds& bounds) {
  constexpr float limit = 1e15f;
  Bounds box = bounds.empty() ? Bounds::around({}, {}) : bounds;
  float margin = 0;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float length :
         {1e-4f * box.size()[axis], 1e-6f * box.min[axis], 1e-6f * box.max[axis]}) {
      margin = is_finite(length) ? glm::max(margin, glm::abs(length)) : margin;
    }
  }
  box = box.grown(margin);
  return {glm::clamp(box.min, -limit, limit), glm::clamp(box.max, -limit, limit)};
}

inline void add_box(Params& params, const ShaderNames& names, const Bounds& bounds) {
  const Bounds box = shader_box(bounds);
  params.add(names.box() + "_min", box.min);
  params.add(names.box() + "_max", box.max);
}

inline void add_rounding(Params& params, const ShaderNames& names, glm::vec2 errors) {
  params.add(names.uniform("rounding"), glm::vec3{errors, 0});
}

inline constexpr std::string_view default_normal_glsl = R"(
vec3 $_normal(vec3 p) {
  float size = length(${box}_max - ${box}_min);
  return $_normal_within(p, 1.0e-4 * (size < 1.0e14 ? size : 2.0) + 4.0e-6 * length(p));
}
)";

inline constexpr std::string_view unit_glsl = R"(
// normalize(), for a vector of any size. Zero gives a unit vector too.
vec3 $_unit(vec3 v) {
  v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1.0e-30));
  return dot(v, v) > 0.25 ? normalize(v) : vec3(0.0, 1.0, 0.0);
}
)";

inline constexpr std::string_view reach_glsl = R"(
float $_reach() {
  return u_$_reach;
}
)";

/// Ends a function that holds the root's `coat`, with the colour or the tag that it shows.
SDFGL_COLD inline void write_shown(std::string& out, const CoatFormulas& formulas,
                                   Channel channel) {
  CoatFormulas::assign(out, "vec3 shown", formulas.shown, {"coat"});
  append(out, {"  return ", channel == Channel::color ? "shown" : "shown.x", ";\n}\n"});
}

inline constexpr std::string_view hit_glsl = R"(
struct $_hit {
  float t;
  vec3 point;
  vec3 normal;
  vec3 color;
  float tag;
  bool inside;
};

float $_steps = 0.0;
float $_reached = 0.0; // how far the last trace knows its ray to be clear

// 1 / direction, finite along an axis too.
vec3 $_inverse(vec3 direction) {
  return (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 1.0e-20);
}

// The part of a line that lies in a box.
vec2 $_box_span(vec3 low, vec3 high, vec3 origin, vec3 direction) {
  vec3 a = (low - origin) * $_inverse(direction);
  vec3 b = (high - origin) * $_inverse(direction);
  vec3 first = min(a, b);
  vec3 last = max(a, b);
  return vec2(max(max(first.x, first.y), first.z), min(min(last.x, last.y), last.z));
}
)";

inline constexpr std::string_view span_glsl = R"(
// The part of a line on which there may be a surface.
vec2 $_span(vec3 origin, vec3 direction) {
  vec2 span = $_box_span(${box}_min, ${box}_max, origin, direction);
  ${tighter}
  return span;
}
)";

/// The marcher that fills the hole finds the first hit up to `end` from `start`, or returns false.
inline constexpr std::string_view trace_glsl = R"(
// The first surface from t_min to t_max. A hit is within tolerance.x + tolerance.y * t.
bool $_trace(vec3 origin, vec3 direction, float t_min, float t_max, vec2 tolerance,
             out $_hit hit) {
  hit = $_hit(0.0, origin, direction, vec3(0.0), -1.0, false);
  $_steps = 0.0;
  vec2 span = $_span(origin, direction);
  float t = max(t_min, span.x);
  float end = min(t_max, span.y) - t;
  $_reached = t;
  if (end < 0.0) return false;

  // Measuring from the first point keeps small steps from being rounded away.
  vec3 start = origin + t * direction;
  vec2 within = vec2(tolerance.x + tolerance.y * t, tolerance.y);
  bool may_be_inside = t_min > span.x;
  ${march}
  return true;
}
)";

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

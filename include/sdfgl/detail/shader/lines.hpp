#pragma once

// Along a ray, each value travels with a rate: the slope of a line that bounds it as far ahead as
// the marcher looks. That lets a ray step much further than the distance, and run beside a wall.
//
// A `side` of -1 asks for a line below the value, and 1 for a line above. A convex function lies
// above its secant from behind and below its chord ahead. Any other function has only its Lipschitz
// bound. `probes` holds the offset behind, the offset ahead and their inverses. A normal's taps set
// all four to 1 and `bounding` to false, and get plain differences.

#include <sdfgl/detail/glsl/formula_book.hpp>
#include <sdfgl/detail/program/step.hpp>
#include <sdfgl/detail/shader/code.hpp>

namespace sdfgl::detail {

inline constexpr std::string_view lines_glsl = R"(
// The offset at which a convex function is probed for a line on this side, and its inverse.
vec2 $_probe(vec4 probes, float side) {
  return side < 0.0 ? probes.xz : probes.yw;
}

vec2 $_secant(float now, float probed, vec2 probe) {
  return vec2(now, (probed - now) * probe.y);
}

// A rate, loosened by `slack` but to no more than the steepest that there can be.
float $_loosened(float rate, float side, float slack, float steepest) {
  return side * min(side * rate + slack, steepest);
}
)";

inline constexpr std::string_view outline_glsl = R"(
// The line of a value whose magnitude is the least of some convex distances. `end` is the least of
// their lower lines at the offset ahead.
vec2 $_outline(float value, float end, float side, float ahead, float steepest) {
  float size = abs(value);
  // Once through the outline, the value may fall as fast as any.
  if (end < 0.0) end *= steepest * ahead / (size - end);
  return vec2(value, side * (side * value < 0.0 ? min((size - end) / ahead, steepest) : steepest));
}
)";

/// Statements that set `ray` to the path of a warp's child from the point `inner`, and `drift` to
/// how fast the child's point may leave that path. `behind` and `ahead` are the warp at the two
/// probes.
inline constexpr std::string_view steady_warp_glsl =
    R"(vec3 tangent = (${behind} - inner) * probes.z;
vec3 chord = (${ahead} - inner) * probes.w;
ray = 0.5 * (tangent + chord);
drift = ${factor} * distance(tangent, chord);
)";

/// A warp stays between its tangent and its chord. A repetition jumps, and the jump shows in the
/// chord.
inline std::string_view drift_factor(const Kind& kind) {
  return kind.has(Stage::samples) ? "4.0" : "0.5";
}

/// An operator's line. `gap` is described in analysis/rounding.hpp.
inline constexpr std::string_view operator_glsl = R"(
vec2 ${name}(vec2 a, vec2 b, vec2 probe, float gap${parameters}) {
${cuts?}  b.x -= gap;
  vec2 x = vec2(a.x, a.x + probe.x * a.y);
  vec2 y = vec2(b.x, b.x + probe.x * b.y);
  vec2 value = vec2(${formula}(x.x, y.x${arguments}), ${formula}(x.y, y.y${arguments}));
${meets?}  value = max(value, 0.5 * (x + y + gap));
  return $_secant(value.x, value.y, probe);
}
)";

/// Defines `name` around the function `formula`. The two lists go after their own, with a comma
/// first.
SDFGL_COLD inline std::string operator_function(const ShaderNames& names, const Operator& which,
                                                std::string_view name, std::string_view formula,
                                                std::string_view parameters,
                                                std::string_view arguments) {
  return names.fill(operator_glsl,
                    {{"name", name},
                     {"formula", formula},
                     {"parameters", parameters},
                     {"arguments", arguments},
                     {"cuts", when(which.type == Blend::Type::cut)},
                     {"meets", when(which.type == Blend::Type::meet && which.kind != nullptr)}});
}

/// The body of a function that gives an array's line. It has `p`, `ray`, `probes` and `side`.
SDFGL_COLD inline void write_outline(std::string& out, FormulaBook& book, const ShaderNames& names,
                                     const Kind& kind, std::vector<std::string>& inputs,
                                     std::span<const std::string> items, std::string_view rounds,
                                     std::string_view steepest) {
  const std::string start =
      concat({"vec2(", float_literal(kind.start.x), ", ", float_literal(kind.start.y), ")"});
  append(out, {"  vec3 behind = p + probes.x * ray;\n  float end = 3.0e38;\n"});
  std::string each = "    vec2 alone;\n    vec2 sizes;\n";
  for (const std::string_view point : {"p", "behind"}) {
    each += "    {\n";
    const std::string state =
        book.write(each, kind, Stage::accumulate, inputs, {point, start, "item"}, "      ");
    append(each, {"      alone = ", state, ";\n"});
    const std::string size = book.write(each, kind, Stage::conclude, inputs, {"alone"}, "      ");
    append(each, {"      sizes.", point == "p" ? "x" : "y", " = abs(", size, ");\n    }\n"});
  }
  each += "    end = min(end, sizes.x + (sizes.y - sizes.x) * (probes.z * probes.y));\n";
  const std::string value = book.write_array(out, kind, inputs, items, rounds, each);
  append(out, {"  return ", names.prefix, "_outline(", value, ", end, side, probes.y, ", steepest,
               ");\n}\n"});
}

}  // namespace sdfgl::detail

#pragma once

// The uniforms of a plan's guards and covers, and the GLSL that tests a ray against them.

#include <sdfgl/detail/shader/common.hpp>
#include <sdfgl/detail/shader/inline/chain_text.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline constexpr std::string_view meets_glsl = R"(
// Whether the line where two perpendicular planes meet passes through (centre, radius squared).
bool $_meets(vec4 u, vec4 v, vec4 ball) {
  vec2 offset = vec2(dot(vec4(ball.xyz, 1.0), u), dot(vec4(ball.xyz, 1.0), v));
  return dot(offset, offset) < ball.w;
}
)";

inline constexpr std::string_view chord_glsl = R"(
// `hull`, widened to hold what lies both in `span` and in the ball.
vec2 $_add_chord(vec2 hull, vec2 span, vec4 ball, vec3 origin, vec3 direction) {
  float middle = dot(ball.xyz - origin, direction);
  vec3 offset = ball.xyz - origin - middle * direction;
  float square = ball.w - dot(offset, offset);
  float reach = sqrt(max(square, 0.0)) + 1.0e-6 * abs(middle);
  span = vec2(max(span.x, middle - reach), min(span.y, middle + reach));
  return square > 0.0 && span.x <= span.y ? vec2(min(hull.x, span.x), max(hull.y, span.y)) : hull;
}
)";

inline constexpr std::string_view aim_glsl = R"(
// Until $_release(), the field leaves out whatever cannot matter on this line.
vec2 $_aim(vec3 origin, vec3 direction) {
  $_slope = ${slope};
${tests?}  vec3 other = abs(direction.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
${tests?}  vec3 across = normalize(cross(direction, other));
${tests?}  vec4 u = vec4(across, -dot(across, origin));
${tests?}  vec4 v = vec4(cross(direction, across), -dot(cross(direction, across), origin));
${tests}
  return $_span(origin, direction);
}

void $_release() {
${release}
}
)";

class BoundTests {
 public:
  /// Uniform vectors that a plan's tests take.
  static std::size_t vectors(const ChainPlan& plan) {
    std::size_t count = (plan.guards.size() + 3 * plan.covers.size() + 3) / 4 * 4;
    for (const Guard& guard : plan.guards) {
      count += guard.steep ? 1 : 0;
    }
    return count;
  }

  /// Stores each guard's ball, each cover's ball and box, and each steep guard's slope, in that
  /// order. No slope need exceed the whole tree's, `slope`.
  BoundTests(const ChainPlan& plan, float slope, const ShaderNames& names, Uniforms& uniforms,
             bool with_text)
      : plan_(plan) {
    std::vector<glm::vec4> values;
    values.reserve(vectors(plan));
    for (const Guard& guard : plan.guards) {
      values.push_back(guard.ball);
    }
    for (const Extent& cover : plan.covers) {
      const Bounds box = shader_box(cover.box);
      values.insert(values.end(), {ball_of(cover), {box.min, 0.0f}, {box.max, 0.0f}});
    }
    // Four vectors share a matrix, so that named storage needs no type that Coin lacks.
    const std::size_t group = uniforms.storage() == Storage::named ? 4 : 1;
    values.resize((values.size() + group - 1) / group * group, glm::vec4{0.0f});
    std::string text;
    for (std::size_t i = 0; i < values.size(); i += group) {
      uniforms.add(group == 4 ? concat({"u_", names.prefix, "_bounds_", i / 4}) : "",
                   group == 4 ? FieldType::mat4 : FieldType::vec4, &values[i].x,
                   with_text ? &text : nullptr);
      for (std::size_t column = 0; with_text && column < group; ++column) {
        vectors_.push_back(group == 4 ? concat({text, "[", column, "]"}) : text);
      }
    }
    for (std::size_t i = 0; i < plan.guards.size(); ++i) {
      if (const Guard& guard = plan.guards[i]; guard.steep) {
        const float own = glm::min(slope, guard.slope);
        slopes_.resize(i + 1);
        uniforms.add(concat({"u_", names.prefix, "_slope_", i}), FieldType::real, &own,
                     &slopes_[i]);
      }
    }
  }

  /// `$_span`, `$_aim` and `$_release`.
  [[nodiscard]] SDFGL_COLD std::string glsl(const ChainWriter& chains,
                                            const ShaderNames& names) const {
    std::string tests;
    chains.write_masks(tests, "  ", false);
    for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
      const std::string test = concat({names.prefix, "_meets(u, v, ", vectors_[i], ")"});
      chains.write_test(tests, i, test);
      if (plan_.guards[i].steep) {
        tests += names.fill("  if (${test}) $_slope = max($_slope, ${slope});\n",
                            {{"test", test}, {"slope", slopes_[i]}});
      }
    }
    std::string release;
    chains.write_masks(release, "  ", true);
    return concat(
        {tests.empty() ? "" : names.fill(meets_glsl),
         plan_.covers.empty() ? "" : names.fill(chord_glsl),
         names.fill(span_glsl, {{"box", names.box()}, {"tighter", covers(names)}}),
         names.fill(aim_glsl, {{"slope", plan_.unguarded.steep ? names.uniform("slope") : "1.0"},
                               {"tests", tests},
                               {"release", release}})});
  }

 private:
  [[nodiscard]] SDFGL_COLD std::string covers(const ShaderNames& names) const {
    std::string out;
    for (std::size_t i = 0; i < plan_.covers.size(); ++i) {
      const std::string* cover = &vectors_[plan_.guards.size() + 3 * i];
      out += names.fill(
          "hull = $_add_chord(hull, $_box_span(${low}.xyz, ${high}.xyz, origin, direction),\n"
          "    ${ball}, origin, direction);\n",
          {{"ball", cover[0]}, {"low", cover[1]}, {"high", cover[2]}});
    }
    return out.empty() ? out
                       : concat({"vec2 hull = vec2(1.0e18, -1.0e18);\n", out,
                                 "span = vec2(max(span.x, hull.x), min(span.y, hull.y));\n"});
  }

  const ChainPlan& plan_;
  std::vector<std::string>
      vectors_;  ///< how to read each guard's ball, and then each cover's three
  std::vector<std::string> slopes_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

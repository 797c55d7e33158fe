// Every operation, on every scalar and in executed GLSL, against plain doubles.

#include <sdfgl/testing/execute.hpp>
#include <sdfgl/testing/glslang.hpp>

#include "support/catch.hpp"

#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

namespace scalars_test {

using namespace sdfgl;
using namespace glm;  // As users do; none of its names may clash with a formula's.
using Catch::Approx;

/// A formula of one point, on each scalar.
struct Case {
  const char* text;
  double (*reference)(dvec3);
  F32 (*single)(Vec3<F32>);
  F64 (*twice)(Vec3<F64>);
  Pack (*packs)(Vec3<Pack>);
  Dual<F64> (*duals)(Vec3<Dual<F64>>);
  Dual<Pack> (*dual_packs)(Vec3<Dual<Pack>>);
  Sym (*symbols)(Vec3<Sym>);

  template <class Formula>
  Case(const char* source, Formula f, double (*plain)(dvec3))
      : text(source),
        reference(plain),
        single(f),
        twice(f),
        packs(f),
        duals(f),
        dual_packs(f),
        symbols(f) {}
};

#define SDFGL_CASE(formula, plain)                                                              \
  Case {                                                                                        \
#formula, [] < class T>(Vec3 <T> p) -> T { return formula; }, [](dvec3 p) { return plain; } \
  }

template <class V>
auto fold(const V& v) {
  return v.x + 2 * v.y - 3 * v.z;
}

const std::vector<Case>& cases() {
  // clang-format off
  static const std::vector<Case> all{
    SDFGL_CASE(p.x - (p.y - p.z) - -p.x * -2, p.z - p.y - p.x),
    SDFGL_CASE(p.x / (3 * (p.y + 5)) / (p.z + 5) + -(-p.y), p.x / ((3 * p.y + 15) * (p.z + 5)) + p.y),
    SDFGL_CASE(abs(p.x) + sqrt(p.y + 3) + sign(p.z), std::fabs(p.x) + std::sqrt(p.y + 3) + (p.z < 0 ? -1 : 1)),
    SDFGL_CASE(floor(p.x) + 10 * ceil(p.y) - round(p.z), std::floor(p.x) + 10 * std::ceil(p.y) - std::round(p.z)),
    SDFGL_CASE(fract(p.x) + mod(p.y, 0.75) + mod(p.z, -1.5), std::fmod(p.x + 3, 1) + std::fmod(p.y + 3, 0.75) + std::fmod(p.z - 3, 1.5)),
    SDFGL_CASE(sin(p.x) * cos(p.y), std::sin(p.x) * std::cos(p.y)),
    SDFGL_CASE(0.01 * (acos(p.x / 2.5) + atan(p.y, p.z)), 0.01 * (std::acos(p.x / 2.5) + std::atan2(p.y, p.z))),
    SDFGL_CASE(exp(p.x / 2) + log(p.y + 3) + pow(p.z + 3, p.x / 4), std::exp(p.x / 2) + std::log(p.y + 3) + std::pow(p.z + 3, p.x / 4)),
    SDFGL_CASE(min(p.x, p.y) - max(0, p.z) + clamp(p.x, -1, 0.5), std::fmin(p.x, p.y) - std::fmax(0, p.z) + std::fmin(std::fmax(p.x, -1), 0.5)),
    SDFGL_CASE(mix(p.x, p.y, p.z) + mix(p.x, 1, 0.25), p.x + (p.y - p.x) * p.z + 0.75 * p.x + 0.25),
    SDFGL_CASE(select((p.x < 0 || p.y >= 1) && !(p.z > 0), p.x, select(p.x <= p.y, 2, p.z)) * 2, 2 * ((p.x < 0 || p.y >= 1) && p.z <= 0 ? p.x : p.x <= p.y ? 2 : p.z)),
    SDFGL_CASE(min(p.x, infinity) + max(p.y, -infinity), p.x + p.y),
    // A scalar may stand for a vector anywhere, though GLSL allows it only in some places.
    SDFGL_CASE(fold(min(p.x, p) + max(p, 0) + clamp(p.y, -abs(p), 3)), fold(min(p, p.x) + max(p, 0.0) + max(-abs(p), p.y))),
    SDFGL_CASE(fold(mix(p, 1, p.z) + mix(p.x, p, p.yzx()) + mod(7, abs(p) + 2)), fold(p + (1.0 - p) * p.z + p.x + (p - p.x) * dvec3(p.y, p.z, p.x) + mod(dvec3(7), abs(p) + 2.0))),
    SDFGL_CASE(fold(select(p.x < 0, p, 1) + pow(abs(p) + 1, 0.5) + 2 / (p + 3)), fold((p.x < 0 ? p : dvec3(1)) + sqrt(abs(p) + 1.0) + 2.0 / (p + 3.0))),
    SDFGL_CASE(length(Vec3<T>(p.x)) + dot(p, 2) + length(p.xz()), std::fabs(p.x) * std::sqrt(3) + 2 * (p.x + p.y + p.z) + std::hypot(p.x, p.z)),
    SDFGL_CASE(fold(Vec3<T>(p.yx(), 1) * p.zxy() + Vec3<T>(p.z, p.z, p.x)), fold(dvec3(p.y * p.z + p.z, p.x * p.x + p.z, p.y + p.x))),
    SDFGL_CASE(length(Vec4<T>(p, 1) + Vec4<T>(1, p.y, p.z, 0)) + (Vec4<T>(p, 2) * p.x).zw().y, length(dvec4(p.x + 1, 2 * p.y, 2 * p.z, 1)) + 2 * p.x),
  };
  // clang-format on
  return all;
}

#undef SDFGL_CASE

std::vector<vec3> some_points() {
  testing::Random random;
  std::vector<vec3> points(32);
  for (vec3& p : points) {
    p = random.in_cube(2);
  }
  return points;
}

float last_lane(const Pack& pack) {
  std::array<float, Pack::width> lanes{};
  pack.store(lanes.data());
  return lanes.back();
}

template <class T>
Vec3<Dual<T>> seeded(vec3 p) {
  return {{p.x, 1, 0, 0}, {p.y, 0, 1, 0}, {p.z, 0, 0, 1}};
}

TEST_CASE("every operation agrees on every numeric scalar", "[math]") {
  for (const Case& each : cases()) {
    for (const vec3 p : some_points()) {
      INFO(each.text << " at " << sdfgl::detail::show(p));
      const double value = each.reference(p);
      const Approx roughly = Approx(value).margin(1e-5);
      const Dual<F64> dual = each.duals(seeded<F64>(p));
      const Dual<Pack> dual_pack = each.dual_packs(seeded<Pack>(p));
      CHECK(std::abs(each.twice({p.x, p.y, p.z}).raw - value) < 1e-13);
      CHECK(std::abs(dual.value.raw - value) < 1e-13);
      CHECK(each.single({p.x, p.y, p.z}).raw == roughly);
      CHECK(last_lane(each.packs({p.x, p.y, p.z})) == roughly);
      CHECK(last_lane(dual_pack.value) == roughly);

      const auto slope = [&](dvec3 h) {
        return (each.reference(dvec3{p} + 1e-6 * h) - each.reference(dvec3{p} - 1e-6 * h)) / 2e-6;
      };
      const dvec3 gradient{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})};
      CHECK(distance(dvec3{dual.dx.raw, dual.dy.raw, dual.dz.raw}, gradient) < 1e-7);
      CHECK(
          distance(dvec3{last_lane(dual_pack.dx), last_lane(dual_pack.dy), last_lane(dual_pack.dz)},
                   gradient) < 1e-4);
    }
  }
}

TEST_CASE("every operation prints as valid GLSL that agrees", "[math]") {
  const std::vector<vec3> points = some_points();
  for (const Case& each : cases()) {
    sdfgl::detail::Graph graph;
    const sdfgl::detail::Tracing tracing{graph};
    graph.result = each.symbols(Sym::split<3>(Sym::input(0, 3))).id;
    std::string text = "float f(vec3 p) {\n";
    const std::string result =
        sdfgl::detail::FormulaPrinter::print(graph).write(text, std::array<std::string, 1>{"p"});
    sdfgl::detail::append(text, {"  return ", result, ";\n}\n"});

    INFO(each.text << '\n' << text);
    CHECK(testing::check_fragment_shader(text + "void main() {}"));
    const std::vector<vec4> values = testing::run_glsl(text, "f(p)", {}, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      CHECK(values[i].x == Approx(each.reference(points[i])).margin(1e-5));
    }
  }
}

TEST_CASE("derivatives stay finite at poles and creases", "[math]") {
  const Vec3<Dual<F32>> zero = seeded<F32>({0, 0, 0});
  for (const Dual<F32>& d : {length(zero), length(max(zero - 1, 0)), atan(zero.x, zero.y),
                             acos(zero.x + 1), pow(zero.x, 0.5), abs(zero.x), sqrt(zero.x)}) {
    CHECK(is_finite(d.value.raw + d.dx.raw + d.dy.raw + d.dz.raw));
  }
}

// clang-format off
template <class V> concept WritesSwizzle =
    requires(V p) { p.xz() = p.xy(); } || requires(V p) { p.zxy() = p; } ||
    requires(V p) { p.xy() += p.xy(); } || requires(V p) { p.yz().x = p.x; };
// clang-format on

TEST_CASE("writing to a swizzle does not compile, and a copy of one can be written", "[math]") {
  STATIC_REQUIRE_FALSE(WritesSwizzle<Vec3<F32>>);
  STATIC_REQUIRE_FALSE(WritesSwizzle<Vec3<Sym>>);
  STATIC_REQUIRE_FALSE(WritesSwizzle<Vec4<Dual<Pack>>>);
  auto q = Vec3<F32>{1, 2, 3}.xz();
  q = q.yx();
  CHECK(q.x.raw == 3);
}

}  // namespace scalars_test

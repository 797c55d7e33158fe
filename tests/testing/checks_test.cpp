// Each check fails on a node that is wrong on purpose, and says where.

#include <sdfgl/catalogue.hpp>
#include <sdfgl/testing/matchers.hpp>
#include <sdfgl/testing/slice.hpp>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace checks_test {

using namespace sdfgl;
using namespace sdfgl::testing;
using Catch::Matchers::ContainsSubstring;

/// A unit ball, with one slight fault for each field that is not 0.
struct Faulty : Primitive<Faulty> {
  glm::vec4 formula;  ///< too steep, too shallow, a jump, a dent
  glm::vec4 other;    ///< a pole at the centre, a short box, a slow extent, a small ball

  static constexpr std::string_view name = "faulty";
  static constexpr auto fields =
      field_list(field("formula", &Faulty::formula), field("other", &Faulty::other));
  static constexpr bool convex = true;

  Faulty(glm::vec4 formula_, glm::vec4 other_) : formula(formula_), other(other_) {}

  template <Scalar T>
  static T distance(Vec3<T> p, Vec4<T> f, Vec4<T> g) {
    const T pole = select(g.x > 0, length(p), T{1});
    const T jump = select(p.x > 0.3, f.z, T{0});
    const T dent = f.w * max(0.5 - length(p - Vec3<T>{0, 1, 0}), 0);
    return (length(p) - pole / pole) * (1 + f.x - f.y) + jump + dent;
  }

  [[nodiscard]] Extent extent(float level) const {
    const float reach = 1 + level * (1 - other.z) / (1 - formula.y);
    return {Bounds{glm::vec3{-reach}, {reach, reach, reach - other.y}}, reach + other.y - other.w};
  }
};

/// Its two formulas differ by `gap` above y = 1.
struct TwoFaced : Primitive<TwoFaced> {
  float gap;

  static constexpr std::string_view name = "two_faced";
  static constexpr auto fields = field_list(field("gap", &TwoFaced::gap));
  static constexpr std::string_view glsl = "return length(p) - 1.0 + (p.y > 1.0 ? gap : 0.0);";

  explicit TwoFaced(float gap_) : gap(gap_) {}
  static float distance(glm::vec3 p, float /*gap*/) { return glm::length(p) - 1; }
};

/// Mesa accepts this text, which GLSL 1.10 forbids.
struct Lax : Primitive<Lax> {
  static constexpr std::string_view name = "lax";
  static constexpr auto fields = field_list();
  static constexpr std::string_view glsl = "return p.y - 1.0f;";
  static float distance(glm::vec3 p) { return p.y - 1; }
};

struct Garbled : Primitive<Garbled> {
  static constexpr std::string_view name = "garbled";
  static constexpr auto fields = field_list();
  static constexpr std::string_view glsl = "return lenght(p);";
  static float distance(glm::vec3 p) { return glm::length(p); }
};

/// Right in double precision; in float the sum loses every digit that matters.
struct Cancelling : Primitive<Cancelling> {
  static constexpr std::string_view name = "cancelling";
  static constexpr auto fields = field_list();
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return (p.y + 1e5) - 1e5;
  }
};

/// A staircase too fine to see, whose derivative is nevertheless 0.
struct Terraced : Primitive<Terraced> {
  static constexpr std::string_view name = "terraced";
  static constexpr auto fields = field_list();
  template <Scalar T>
  static T distance(Vec3<T> p) {
    return floor(p.y * 1e7) * 1e-7;
  }
};

/// Its placement, which run-time trees use, is not what its formula does.
template <Node Child>
struct Misplaced : Modifier<Misplaced<Child>> {
  Child child;

  static constexpr std::string_view name = "misplaced";
  static constexpr auto fields = field_list();

  explicit Misplaced(Child child_) : child(std::move(child_)) {}
  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p) {
    return p - 0.01;
  }
  [[nodiscard]] Placement placement() const { return {}; }
};

/// Doubles x and the value, and misstates one thing about that.
template <Node Child>
struct Boastful : Modifier<Boastful<Child>> {
  Child child;
  glm::vec3 errors;  ///< in the stretch, the child's region and the child's band

  static constexpr std::string_view name = "boastful";
  static constexpr auto fields = field_list(field("errors", &Boastful::errors));
  static constexpr float lipschitz = 4;

  Boastful(Child child_, glm::vec3 errors_) : child(std::move(child_)), errors(errors_) {}
  template <Scalar T>
  static Vec3<T> warp(Vec3<T> p, Vec3<T> /*errors*/) {
    return {2 * p.x, p.y, p.z};
  }
  template <Scalar T>
  static T adjust(T d, Vec3<T> /*errors*/) {
    return 2 * d;
  }
  [[nodiscard]] float stretch(const Bounds& /*region*/) const { return 2 - errors.x; }
  [[nodiscard]] Bounds child_region(const Bounds& region) const {
    return {region.min * glm::vec3{2, 1, 1} + errors.y, region.max * glm::vec3{2, 1, 1}};
  }
  [[nodiscard]] Interval child_band(Interval band) const {
    return {band.low / 2, band.high / 2 - errors.z};
  }
};

/// A smooth union of width 1, which declares another width and bulge.
template <Node A, Node B>
struct Understated : Combiner<Understated<A, B>> {
  A a;
  B b;
  glm::vec2 declared;

  static constexpr std::string_view name = "understated";
  static constexpr auto fields = field_list(field("declared", &Understated::declared));

  Understated(A a_, B b_, glm::vec2 declared_) : a(a_), b(b_), declared(declared_) {}
  template <Scalar T>
  static T combine(T x, T y, Vec2<T> /*declared*/) {
    return SmoothUnion<A, B>::template combine<T>(x, y, 1);
  }
  [[nodiscard]] Blend blend() const { return {Blend::Type::join, declared.x, declared.y}; }
};

/// An egg or a ball with a halved field, which claims to be an exact, symmetric shape.
struct Vain : Primitive<Vain> {
  float lean;

  static constexpr std::string_view name = "vain";
  static constexpr auto fields = field_list(field("lean", &Vain::lean));
  static constexpr bool exact = true, symmetric = true;

  explicit Vain(float lean_) : lean(lean_) {}
  template <Scalar T>
  static T distance(Vec3<T> p, T tilt) {
    return 0.5 * (length(p) - 1) + tilt * p.y;
  }
  [[nodiscard]] Extent extent(float level) const { return Extent::ball({0, 0, 0}, 2 + 4 * level); }
};

void require_failure(const Report& report, const std::string& words) {
  REQUIRE_FALSE(report.passed);
  CHECK_THAT(report.message, ContainsSubstring(words));
  CHECK_THAT(report.message, ContainsSubstring(detail::show(report.point)));
  CHECK_THAT(report.message, ContainsSubstring(detail::show(report.found)));
}

const CheckOptions quick{.points = 300};

TEST_CASE("a node without its faults passes", "[testing]") {
  CHECK(check_all(Faulty{{}, {}}, quick));
  CHECK(check_exact(Faulty{{}, {}}, quick));
  CHECK(check_all(TwoFaced{0}, quick));
  CHECK(check_exact(TwoFaced{0}, quick));
}

TEST_CASE("a field that is 1% too steep, or jumps, fails", "[testing]") {
  const Faulty steep{{0.01f, 0, 0, 0}, {}};
  const Report report = check_lipschitz(steep, quick);
  require_failure(report, "the Lipschitz bound is 1");
  CHECK(report.found == Catch::Approx(1.01).epsilon(0.005));
  require_failure(check_safe_steps(steep, quick), "a marcher steps");
  require_failure(check_exact(steep, quick), "not exact");

  const Report jump = check_lipschitz(Faulty{{0, 0, 0.01f, 0}, {}}, quick);
  require_failure(jump, "the slope is");
  CHECK(jump.point.x == Catch::Approx(0.3).margin(0.25));
}

TEST_CASE("a field that only bounds its distance is sound but not exact", "[testing]") {
  const Faulty shallow{{0, 0.01f, 0, 0}, {}};
  CHECK(check_cpu(shallow, quick));
  require_failure(check_exact(shallow, quick), "the nearest found");
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  CHECK_FALSE(check_exact(ball & Sdf{translate(ball, glm::vec3{1, 0, 0})}, quick));
  CHECK_FALSE(check_exact(ball | Sdf{translate(ball, glm::vec3{1, 0, 0})}, quick));
}

TEST_CASE("bounds that are 1% short fail, at any level", "[testing]") {
  const Report side = check_bounds(Faulty{{}, {0, 0.01f, 0, 0}}, quick);
  require_failure(side, "at level 0,");
  CHECK(side.point.z > 0.99);
  require_failure(check_bounds(Faulty{{}, {0, 0, 0, 0.01f}}, quick), "within 0.99");

  const Report higher = check_bounds(Faulty{{}, {0, 0, 0.01f, 0}}, quick);
  require_failure(higher, "leaves its bounds");
  CHECK(higher.expected > 0);
}

TEST_CASE("a false claim to be convex fails", "[testing]") {
  require_failure(check_convex(Faulty{{0, 0.6f, 0, 0.3f}, {}}), "not convex");
  require_failure(check_cpu(Faulty{{0, 0.6f, 0, 0.3f}, {}}), "not convex");
}

TEST_CASE("each false declaration fails", "[testing]") {
  const Sdf ball = Sphere{{0, 0, 0}, 1};
  CHECK(check_cpu(Boastful{ball, {0, 0, 0}}, quick));
  require_failure(check_declarations(Boastful{ball, {0.1f, 0, 0}}, quick), "stretch");
  require_failure(check_declarations(Boastful{ball, {0, 0.1f, 0}}, quick), "child_region");
  require_failure(check_declarations(Boastful{ball, {0, 0, 0.1f}}, quick), "child_band");

  CHECK(check_cpu(Understated{ball, ball, {1, 0.25f}}, quick));
  CHECK_THAT((Understated{ball, ball, {0.9f, 0.25f}}), !KeepsItsDeclarations(quick));
  require_failure(check_declarations(Understated{ball, ball, {1, 0.24f}}, quick), "blend()");

  require_failure(check_declarations(Vain{0}, quick), "not exact");
  require_failure(check_declarations(Vain{0.1f}, quick), "not symmetric");
}

TEST_CASE("NaN at a single point fails every comparison", "[testing]") {
  const Faulty pole{{}, {1, 0, 0, 0}};
  const Report report = check_finite(pole, quick);
  require_failure(report, "must be finite");
  CHECK(report.point == glm::dvec3{0});
  CHECK_FALSE(check_scalars(pole, quick));
  CHECK_FALSE(check_against(
      pole, [](glm::dvec3 p) { return glm::length(p) - 1; }, quick));
}

TEST_CASE("scalars that disagree fail", "[testing]") {
  require_failure(check_scalars(Cancelling{}, quick), "eval in float gives");
  require_failure(check_gradient(Terraced{}, quick), "differences give");
  require_failure(check_scalars(Misplaced{Sdf{Sphere{{0, 0, 0}, 1}}}, quick), "the static node");
}

TEST_CASE("a reference that disagrees fails with both values", "[testing]") {
  const Report report = check_against(
      Sphere{{0, 0, 0}, 1}, [](glm::dvec3 p) { return glm::length(p) - 1.001; }, quick);
  require_failure(report, "the reference gives " + detail::show(report.expected));
  CHECK(report.found - report.expected == Catch::Approx(0.001));
}

TEST_CASE("GLSL that differs, is invalid or does not compile fails", "[testing]") {
  const Report report = check_glsl(TwoFaced{0.001f}, quick);
  require_failure(report, "GLSL gives");
  CHECK(report.point.y > 1);
  CHECK_THAT(check_valid_glsl(Lax{}).message, ContainsSubstring("1.0f"));
  CHECK_THAT(check_valid_glsl(Garbled{}).message, ContainsSubstring("lenght"));
  CHECK_THAT(check_glsl(Garbled{}, quick).message, ContainsSubstring("lenght"));
  CHECK(check_fragment_shader("void main() { float x = 1; }", 120));
  CHECK_FALSE(check_fragment_shader("void main() { float x = 1; }", 110));
}

TEST_CASE("eval_glsl gives a value for each point, and keeps the caller's context", "[testing]") {
  const gl::HeadlessContext callers;
  const EGLContext before = eglGetCurrentContext();
  std::vector<glm::vec3> points;
  CHECK(eval_glsl(Sphere{{0, 0, 0}, 1}, points).empty());
  for (int i = 0; i < 2500; ++i) {
    points.emplace_back(0, i, 0);
  }
  std::vector<float> values = eval_glsl(Plane{{0, 0, 0}, {0, 1, 0}}, points);
  REQUIRE(values.size() == points.size());
  CHECK(std::equal(values.begin(), values.end(), points.begin(),
                   [](float value, glm::vec3 p) { return value == p.y; }));
  CHECK(eglGetCurrentContext() == before);
}

TEST_CASE("each matcher fails on its own fault, and tells the worst point", "[testing]") {
  const Faulty steep{{0.01f, 0, 0, 0}, {}};
  CHECK_THAT((Faulty{{}, {}}), IsExact(quick) && IsConvex(quick) && HasValidGlsl());
  CHECK_THAT(steep, !IsSound(quick) && !IsExact(quick) && !HasSafeSteps(quick));
  CHECK_THAT((Faulty{{0, 0.6f, 0, 0.3f}, {}}), !IsConvex());
  CHECK_THAT((Faulty{{}, {1, 0, 0, 0}}), !IsFinite(quick));
  CHECK_THAT((Faulty{{}, {0, 0.01f, 0, 0}}), !StaysInBounds(quick));
  CHECK_THAT(Cancelling{}, !AgreesOnEveryScalar(quick));
  CHECK_THAT(Terraced{}, !HasTrueGradient(quick));
  CHECK_THAT(TwoFaced{0.001f}, !AgreesWithItsGlsl(quick));
  CHECK_THAT(Lax{}, !HasValidGlsl());

  const CheckMatcher matcher = KeepsLipschitzBound(quick);
  CHECK(matcher.toString() == "keeps its Lipschitz bound");
  CHECK_FALSE(matcher.match(steep));
  CHECK_THAT(matcher.toString(), ContainsSubstring(check_lipschitz(steep, quick).message));
}

TEST_CASE("a check that could test nothing is refused", "[testing]") {
  CHECK_THROWS_WITH(check_exact(Sdf{}, {.points = 0}), ContainsSubstring("points is 0"));
  CHECK_THROWS_AS(check_exact(Sdf{}, {.tolerance = std::nan("")}), Error);
}

TEST_CASE("a slice shows sides, surface and faults", "[testing]") {
  const SliceOptions options{.center = glm::vec3{0}, .width = 4.1f, .pixels = 41};
  const auto pixel = [&](const Sdf& node, std::size_t column, std::size_t row) {
    const std::vector<std::uint8_t> rgba = slice(node, options);
    const std::size_t at = 4 * (41 * row + column);
    return glm::ivec3{rgba.at(at), rgba.at(at + 1), rgba.at(at + 2)};
  };
  const Sdf high = Sphere{{0, 1, 0}, 0.5f};
  CHECK(pixel(high, 20, 10).z > pixel(high, 20, 10).x);
  CHECK(pixel(high, 20, 30).x > pixel(high, 20, 30).z);
  CHECK(pixel(high, 25, 10) == glm::ivec3{0});
  CHECK(pixel(Faulty{{}, {1, 0, 0, 0}}, 20, 20) == glm::ivec3{255, 0, 255});
  CHECK(pixel(Faulty{{0.5f, 0, 0, 0}, {}}, 20, 5) == glm::ivec3{230, 26, 26});
  CHECK_THROWS_WITH(slice(high, {.up = {2, 0, 0}}), ContainsSubstring("parallel"));
  CHECK_THROWS_WITH(slice(high, {.pixels = 0}), ContainsSubstring("pixels is 0"));

  const ScratchFolder folder;
  write_slice(folder / "slice.png", high, options);
  CHECK(detail::read_file(folder / "slice.png", 1 << 20).starts_with("\x89PNG"));
}

}  // namespace checks_test

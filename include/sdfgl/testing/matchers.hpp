#pragma once

// The checks as matchers for Catch2 2 and 3: `CHECK_THAT(node, IsExact() && IsSound())`.

#include <sdfgl/testing/checks.hpp>

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace sdfgl::testing {

/// Matches a node that passes a check. After a failure, its description ends with the report.
class CheckMatcher : public Catch::Matchers::
#if __has_include(<catch2/catch_test_macros.hpp>)
                         MatcherBase<Sdf>
#else
                         Impl::MatcherBase<Sdf>
#endif
{
 public:
  using Check = std::function<Report(const Sdf&, const CheckOptions&)>;

  CheckMatcher(std::string claim, Check check, const CheckOptions& options)
      : claim_(std::move(claim)), check_(std::move(check)), options_(options) {}

  bool match(const Sdf& node) const override {
    report_ = check_(node, options_);
    forget_description(*this);
    return report_.passed;
  }

  std::string describe() const override {
    return report_ ? claim_ : detail::concat({claim_, "\n", report_.message, "\n"});
  }

 private:
  /// Older versions of Catch2 keep a matcher's first description.
  template <class Self>
  static void forget_description([[maybe_unused]] const Self& self) {
    if constexpr (requires { self.m_cachedToString; }) self.m_cachedToString.clear();
  }

  std::string claim_;
  Check check_;
  CheckOptions options_;
  mutable Report report_;
};

// Catch2 names its matchers like types.
// NOLINTBEGIN(readability-identifier-naming)
inline CheckMatcher IsSound(const CheckOptions& options = {}) {
  return {"is sound", check_all<Sdf>, options};
}
inline CheckMatcher IsExact(const CheckOptions& options = {}) {
  return {"is exact", check_exact, options};
}
inline CheckMatcher IsConvex(const CheckOptions& options = {}) {
  return {"is convex", check_convex, options};
}
inline CheckMatcher IsFinite(const CheckOptions& options = {}) {
  return {"is finite", check_finite, options};
}
inline CheckMatcher StaysInBounds(const CheckOptions& options = {}) {
  return {"stays in its bounds", check_bounds, options};
}
inline CheckMatcher KeepsLipschitzBound(const CheckOptions& options = {}) {
  return {"keeps its Lipschitz bound", check_lipschitz, options};
}
inline CheckMatcher KeepsItsDeclarations(const CheckOptions& options = {}) {
  return {"keeps its declarations", check_declarations, options};
}
inline CheckMatcher HasSafeSteps(const CheckOptions& options = {}) {
  return {"has safe steps", check_safe_steps, options};
}
inline CheckMatcher AgreesOnEveryScalar(const CheckOptions& options = {}) {
  return {"agrees on every scalar", check_scalars<Sdf>, options};
}
inline CheckMatcher HasTrueGradient(const CheckOptions& options = {}) {
  return {"has a true gradient", check_gradient, options};
}
inline CheckMatcher AgreesWithItsGlsl(const CheckOptions& options = {}) {
  return {"agrees with its GLSL", check_glsl, options};
}
inline CheckMatcher HasValidGlsl() {
  return {"has valid GLSL",
          [](const Sdf& node, const CheckOptions&) { return check_valid_glsl(node); },
          {}};
}
inline CheckMatcher AgreesWith(const std::function<double(glm::dvec3)>& reference,
                               const CheckOptions& options = {}) {
  return {"agrees with the reference",
          [reference](const Sdf& node, const CheckOptions& chosen) {
            return check_against(node, reference, chosen);
          },
          options};
}
// NOLINTEND(readability-identifier-naming)

}  // namespace sdfgl::testing

template <sdfgl::Node N>
struct Catch::StringMaker<N, void> {
  static std::string convert(const sdfgl::Sdf& node) {
    return sdfgl::detail::describe(node.record());
  }
};

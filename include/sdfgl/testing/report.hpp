#pragma once

#include <sdfgl/detail/core/text.hpp>

#include <glm/vec3.hpp>

#include <ostream>
#include <string>

namespace sdfgl::testing {

/// The outcome of a check. It converts to bool and prints, so `REQUIRE(check_exact(node))` tells
/// what went wrong and where.
struct [[nodiscard]] Report {
  bool passed = true;
  std::string message;
  glm::dvec3 point{0.0};  ///< the worst one found
  double found = 0;       ///< the value there
  double expected = 0;    ///< and the value, or the limit, that it should have met

  explicit operator bool() const { return passed; }

  friend std::ostream& operator<<(std::ostream& out, const Report& report) {
    return out << (report.passed ? "passed" : report.message);
  }
};

}  // namespace sdfgl::testing

namespace sdfgl::detail {

inline std::string show(double x) { return to_text(static_cast<float>(x)); }

inline std::string show(const glm::dvec3& p) {
  return concat({"(", show(p.x), ", ", show(p.y), ", ", show(p.z), ")"});
}

/// Keeps the comparison that exceeds its allowance most. One that is not finite beats all others.
class Worst {
 public:
  void consider(double excess, const glm::dvec3& point, double found, double expected) {
    const bool finite = is_finite(excess) && is_finite(found) && is_finite(expected);
    const double rank = finite ? excess : 1e300;
    if (rank > rank_) {
      rank_ = rank;
      report_ = {false, {}, point, found, expected};
    }
  }

  void compare(const glm::dvec3& point, double found, double expected, double allowed) {
    consider((found < expected ? expected - found : found - expected) - allowed, point, found,
             expected);
  }

  [[nodiscard]] bool failed() const { return !report_.passed; }

  /// A failure reads "{subject}: at {point}, {found_is} {found}, but {expected_is} {expected}".
  testing::Report report(std::string_view subject, std::string_view found_is,
                         std::string_view expected_is) const {
    testing::Report out = report_;
    if (failed()) {
      out.message = concat({subject, ": at ", show(out.point), ", ", found_is, " ", show(out.found),
                            ", but ", expected_is, " ", show(out.expected)});
    }
    return out;
  }

 private:
  double rank_ = 0;
  testing::Report report_;
};

}  // namespace sdfgl::detail

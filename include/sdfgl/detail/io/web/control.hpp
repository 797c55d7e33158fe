#pragma once

#include <sdfgl/kind/field.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// How far from home a control is tried, in spans.
inline constexpr std::array<double, 14> usual_rungs{0.125, 0.25, 0.375, 0.5, 0.75, 1,  1.5,
                                                    2,     3,    4,     8,   16,   64, 256};

/// One number that a web page lets people edit.
struct Control {
  std::size_t node = 0;
  std::size_t field = 0;
  std::size_t index = 0;     ///< among the field's numbers, or for a matrix, its Pose's
  double home = 0;           ///< the scene's own value
  double span = 1;           ///< a large change
  double low = 0, high = 0;  ///< of what may be typed
  double from = 0, to = 0;   ///< the slider's ends
  std::string_view words{};  ///< for `low` and `high`, while they are the field's own
  bool whole = false;
  bool geometric = false;    ///< it goes down by halving, as it cannot reach zero
  bool shapes = true;        ///< it changes the field, and not only a colour
  std::string_view fixed{};  ///< why it cannot be edited after all, or nothing

  [[nodiscard]] bool live() const { return fixed.empty(); }

  void fix(std::string_view why) { fixed = live() ? why : fixed; }

  /// Allows only values from `least` to `most`. `why` is for the case that this leaves no others.
  void limit(double least, double most, std::string_view why) {
    if (least > low || most < high) words = {};
    low = std::max(low, least);
    high = std::min(high, most);
    limit_slider(low, high);
    if (!(low < high)) fix(why);
  }

  void limit_slider(double least, double most) {
    from = std::max(from, least);
    to = std::min(to, most);
  }

  /// The nearest value that the field can hold.
  [[nodiscard]] double held(double value) const {
    const double within = std::clamp(value, low, high);
    return whole ? std::round(within) : static_cast<double>(static_cast<float>(within));
  }

  /// Distinct values, ever further from home in the direction of `sign`.
  [[nodiscard]] std::vector<double> ladder(int sign,
                                           std::span<const double> rungs = usual_rungs) const {
    std::vector<double> values;
    double last = home;
    for (const double rung : rungs) {
      double next = geometric && sign < 0 ? home / (1 + rung) : home + sign * rung * span;
      if (whole && sign * (next - last) < 1) next = last + sign;
      if (held(next) != last) values.push_back(last = held(next));
    }
    return values;
  }
};

/// A value for a control, by its number.
struct Setting {
  std::size_t control;
  double value;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

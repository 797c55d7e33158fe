#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sdfgl {

/// What one unit of a model stands for, in a file that can say so.
enum class Unit : std::uint8_t { micron, millimeter, centimeter, inch, foot, meter };

namespace detail {

struct UnitFacts {
  std::string_view name;
  float millimeters;
};

inline UnitFacts facts_of(Unit unit) {
  constexpr std::array<UnitFacts, 6> all{{{"micron", 0.001f},
                                          {"millimeter", 1},
                                          {"centimeter", 10},
                                          {"inch", 25.4f},
                                          {"foot", 304.8f},
                                          {"meter", 1000}}};
  return all.at(static_cast<std::size_t>(unit));
}

}  // namespace detail
}  // namespace sdfgl

#pragma once

#include <sdfgl/detail/mesh/lattice.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// Guesses which of the crossings around a face are the two ends of one curve.
class Pairing {
 public:
  static constexpr std::size_t most = 32;

  /// Finds the pairs that cost least in all, among those that do not cross. Returns false if all
  /// have a banned one.
  bool choose(std::span<const Spot> crossings, int size, bool by_normals) {
    const std::size_t count = crossings.size();
    if (count == 2 || !by_normals) {
      for (std::size_t i = 0; i < count; ++i) {
        partner_[i] = i ^ 1U;
      }
      return banned_[0] == 0;
    }
    const auto cost_of = [&](const Spot& a, const Spot& b) {
      const Vector way = unit(Vector{b.at} - Vector{a.at});
      return std::abs(glm::dot(way, Vector{a.normal + b.normal})) +
             0.5 * glm::distance(a.normal, b.normal) +
             0.3 * glm::distance(a.at, b.at) / static_cast<float>(size);
    };
    std::array<std::array<double, most + 1>, most + 1> least;
    std::array<std::array<std::size_t, most + 1>, most + 1> choice;
    for (std::size_t length = 0; length <= count; length += 2) {
      for (std::size_t first = 0, end = length; end <= count; ++first, ++end) {
        least[first][end] = length == 0 ? 0 : 1e300;
        for (std::size_t other = first + 1; other < end; other += 2) {
          const double cost = cost_of(crossings[first], crossings[other]) +
                              least[first + 1][other] + least[other + 1][end];
          if (cost < least[first][end] && (banned_[first] >> other & 1U) == 0) {
            least[first][end] = cost;
            choice[first][end] = other;
          }
        }
      }
    }
    if (least[0][count] >= 1e300) {
      return false;
    }
    partner_.fill(most);
    for (std::size_t first = 0; first < count; ++first) {
      std::size_t end = first;
      while (end < count && partner_[end] == most) {
        ++end;
      }
      if (end > first) {
        partner_[first] = choice[first][end];
        partner_[partner_[first]] = first;
      }
    }
    return true;
  }

  [[nodiscard]] std::size_t partner(std::size_t i) const { return partner_[i]; }

  /// Rules out a crossing's present partner.
  void ban(std::size_t i) { banned_[glm::min(i, partner_[i])] |= 1U << glm::max(i, partner_[i]); }

  void lift_bans() { banned_.fill(0); }

 private:
  std::array<std::size_t, most> partner_{};
  std::array<std::uint32_t, most> banned_{};  ///< a bit for each later partner that failed
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

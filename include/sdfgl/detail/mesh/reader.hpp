#pragma once

#include <sdfgl/detail/mesh/job.hpp>

namespace sdfgl::detail::meshing {

/// Reads the field anywhere near the surface, once the grid is done. Use one on each thread.
class Reader {
 public:
  explicit Reader(const Job& job) : grid_(job.grid), probe_(job.program(), job.scale) {}

  /// Null if no surface is within the tolerance.
  const Cell* cell_at(const Vector& p) {
    const glm::ivec3 at{p};
    const auto holds = [&](const Cube& box) {
      const glm::uvec3 own{at - box.low};
      return (own.x | own.y | own.z) < static_cast<unsigned>(box.size);
    };
    return last_ = last_ != nullptr && holds(last_->box) ? last_ : grid_.cell_at(at);
  }

  /// Calls `use(list, places)` for each group of the points that share a list. One with no
  /// surface near is in none.
  template <class Use>
  void each_group(std::span<const Vector> points, const Use& use) {
    cells_.clear();
    for (const Vector& p : points) {
      cells_.push_back(cell_at(p));
    }
    for (std::size_t first = 0; first < points.size(); ++first) {
      if (cells_[first] == nullptr) {
        continue;
      }
      const StepList list = cells_[first]->list;
      places_.clear();
      for (std::size_t i = first; i < points.size(); ++i) {
        if (cells_[i] != nullptr && cells_[i]->list.data() == list.data()) {
          places_.push_back(i);
          cells_[i] = nullptr;
        }
      }
      use(list, std::span<const std::size_t>{places_});
    }
  }

  /// For a few dozen points. One with no surface near gets a reading that is far from it.
  void read(std::span<const Vector> points, std::vector<Reading>& out) {
    out.assign(points.size(), {Vector{0.0}, lattice_reach});
    each_group(points, [&](StepList list, std::span<const std::size_t> places) {
      probe_.list = list;
      probe_.read(points, places, out.data());
    });
  }

 private:
  const Grid& grid_;
  Probe probe_;
  const Cell* last_ = nullptr;
  std::vector<const Cell*> cells_;
  std::vector<std::size_t> places_;
};

}  // namespace sdfgl::detail::meshing

#pragma once

// Remembers each collapse of an edge, so that any can be taken back later, together with those
// that built on it. Taking all back would give the first mesh, which has no crossings.

#include <sdfgl/detail/mesh/surface.hpp>

#include <deque>

namespace sdfgl::detail::meshing {

/// A collapse goes by the number of the point that it removed. Threads may record collapses that
/// share no triangle, each in a log of its own.
class History {
 public:
  struct Change {
    Index edge = 0;    ///< of a triangle that moved or went; it started at one of the two points
    Index before = 0;  ///< the collapse that changed that triangle before, or no_index
  };
  using Log = std::vector<Change>;

  explicit History(const Fabric& fabric)
      : collapses_(fabric.points.size()), latest_(fabric.triangle_count(), no_index) {}

  Log& new_log() { return logs_.emplace_back(); }

  /// Call before the fabric changes. `edges` has the edge that goes and its twin, then the
  /// `own` others that start at the removed point, then any at the kept one if that moves.
  void record(const Fabric& fabric, Log& log, std::span<const Index> edges, Index own) {
    const Index removed = fabric.starts[edges[0]];
    const Index kept = fabric.starts[edges[1]];
    collapses_[removed] = {&log, count_of(log), static_cast<Index>(edges.size()),
                           own,  kept,          fabric.points[kept]};
    for (const Index edge : edges) {
      log.push_back({edge, std::exchange(latest_[edge / 3], removed)});
    }
  }

  /// The collapse that last changed a triangle, or no_index.
  [[nodiscard]] Index latest(Index triangle) const { return latest_[triangle]; }

  /// Adds the triangles that change to `changed`. Afterwards `twins` tells only which are there.
  void take_back(Index collapse, Fabric& fabric, std::vector<Index>& changed) {
    for (std::vector<Index> waiting{collapse}; !waiting.empty();) {
      const Index removed = waiting.back();
      Collapse& one = collapses_[removed];
      const std::span<const Change> changes = std::span{*one.log}.subspan(one.first, one.count);
      const auto later = std::find_if(changes.begin(), changes.end(), [&](const Change& change) {
        return latest_[change.edge / 3] != removed;
      });
      if (later != changes.end()) {
        waiting.push_back(latest_[later->edge / 3]);
        continue;
      }
      for (std::size_t i = 0; i < changes.size(); ++i) {
        const Index triangle = changes[i].edge / 3;
        if (i >= 2 && i < 2 + one.own) {
          fabric.starts[changes[i].edge] = removed;
        }
        fabric.twins[3 * triangle] = 0;
        latest_[triangle] = changes[i].before;
        changed.push_back(triangle);
      }
      if (one.count > 0) {
        fabric.points[one.kept] = one.kept_at;
      }
      one.count = 0;
      waiting.pop_back();
    }
  }

 private:
  struct Collapse {
    const Log* log = nullptr;
    Index first = 0, count = 0, own = 0;
    Index kept = 0;
    Point kept_at{0.0f};
  };

  std::vector<Collapse> collapses_;
  std::vector<Index> latest_;  ///< for each triangle
  std::deque<Log> logs_;
};

}  // namespace sdfgl::detail::meshing

#pragma once

// Collapses edges, cheapest first, for as long as any can go. Cubes of space run side by side, and
// leave the edges near their borders to a later pass with other cubes.

#include <sdfgl/detail/mesh/clashes.hpp>
#include <sdfgl/detail/mesh/collapse.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// The work in one cube.
class PartSimplifier {
 public:
  PartSimplifier(Job& job, Workpiece& mesh, History& history, History::Log& log, Index part)
      : job_(job),
        mesh_(mesh),
        history_(history),
        log_(log),
        part_(part),
        collapse_(job, mesh, part) {}

  void run(std::span<const Index> vertices, std::size_t worker) {
    for (const Index vertex : vertices) {
      mesh_.vertices[vertex].changed_at = mesh_.vertices[vertex].mark = 0;
    }
    for (const Index vertex : vertices) {
      if (mesh_.vertices[vertex].pending) {
        Workpiece::each_edge_from(mesh_, mesh_.vertices[vertex].edge, [&](Index edge) {
          const Index other = mesh_.end_of(edge);
          if (mesh_.owners[other] != part_ || other > vertex || !mesh_.vertices[other].pending) {
            offer(edge);
          }
        });
      }
    }
    for (const Index vertex : vertices) {
      mesh_.vertices[vertex].pending = false;
    }
    for (drain(worker); !freed_.empty(); drain(worker)) {
      for (const Index vertex : std::exchange(freed_, {})) {
        Workpiece::each_edge_from(mesh_, mesh_.vertices[vertex].edge,
                                  [&](Index edge) { offer(edge); });
      }
    }
    for (const Index vertex : left_) {
      mesh_.vertices[vertex].pending = true;
    }
  }

 private:
  struct Offer {
    Index edge = 0;
    Index made_at = 0;
  };

  /// Offers are sorted only into ranks, two for each doubling of the cost. Within one, they keep
  /// their order, and so stay near each other in memory.
  struct Rank {
    std::vector<Offer> offers;
    std::size_t next = 0;
  };

  struct Plan {
    double cost = 0;  ///< a mean squared distance
    Vector to{0.0};
    bool keeps_start = false, keeps_end = false;  ///< the other end can go there for nothing
  };

  [[nodiscard]] Plan plan(Index edge) const {
    const Index start = mesh_.starts[edge];
    const Index end = mesh_.end_of(edge);
    const Quadric& at_start = mesh_.quadrics[start];
    const Quadric& at_end = mesh_.quadrics[end];
    const Vector origin{mesh_.points[start]};
    const Vector chord = Vector{mesh_.points[end]} - origin;
    const double length = squared(chord);
    // Rounding alone gives a flat face this much.
    const double rounding = 4 + 1e-12 * length;
    // Of those that are free, the short ones go first.
    const double fineness = job_.scale.tolerance / job_.grid.tile_size();
    Plan out{1e-4 * fineness * fineness * length, origin,
             at_end.at(-chord) < rounding * at_end.weight(),
             at_start.at(chord) < rounding * at_start.weight()};
    if (out.keeps_start || out.keeps_end) {
      return out;
    }
    Quadric both = at_end.from(-chord);
    both += at_start;
    Vector lowest = both.lowest(0.5 * chord, 1e-6);
    if (squared(lowest - 0.5 * chord) > length + job_.scale.tolerance * job_.scale.tolerance) {
      lowest = both.lowest(0.5 * chord, 1e-2);
    }
    out.to += lowest;
    out.cost += both.at(lowest) / both.area;
    return out;
  }

  void offer(Index edge) {
    if (mesh_.owners[mesh_.end_of(edge)] != part_) {
      return left_.push_back(mesh_.starts[edge]);
    }
    // Hardly any edge that costs more than this can go.
    const double most = 0.3 * job_.scale.tolerance * job_.scale.tolerance;
    if (const double share = plan(edge).cost / most; share < 1) {
      const std::size_t below =
          (std::bit_cast<Index>(1.0f) -
           std::bit_cast<Index>(static_cast<float>(glm::max(share, 1e-30)))) >>
          22U;
      const std::size_t rank = ranks_.size() - 1 - glm::min(below, ranks_.size() - 1);
      ranks_[rank].offers.push_back({edge, clock_});
      lowest_ = glm::min(lowest_, rank);
    }
  }

  std::optional<Offer> take_cheapest() {
    for (; lowest_ < ranks_.size(); ++lowest_) {
      Rank& rank = ranks_[lowest_];
      if (rank.next < rank.offers.size()) {
        return rank.offers[rank.next++];
      }
      rank.offers.clear();
      rank.next = 0;
    }
    return {};
  }

  [[nodiscard]] bool is_current(const Offer& offer) const {
    return mesh_.has(offer.edge / 3) &&
           mesh_.vertices[mesh_.starts[offer.edge]].changed_at <= offer.made_at &&
           mesh_.vertices[mesh_.end_of(offer.edge)].changed_at <= offer.made_at;
  }

  void drain(std::size_t worker) {
    for (unsigned turn = 1; const std::optional<Offer> cheapest = take_cheapest(); ++turn) {
      const Offer best = *cheapest;
      if (turn % 1024 == 0) {
        job_.crew.check_in(worker);
      }
      if (!is_current(best)) {
        continue;
      }
      const Collapse::Verdict verdict = attempt(best.edge);
      if (verdict == Collapse::Verdict::fine) {
        Workpiece::Vertex& kept = mesh_.vertices[collapse_.commit(history_, log_)];
        kept.changed_at = ++clock_;
        Workpiece::each_edge_from(mesh_, kept.edge, [&](Index edge) {
          offer(edge);
          const Index other = mesh_.end_of(edge);
          if (std::exchange(mesh_.vertices[other].blocked, false)) {
            freed_.push_back(other);
          }
        });
      } else if (verdict == Collapse::Verdict::foreign) {
        left_.insert(left_.end(), {mesh_.starts[best.edge], mesh_.end_of(best.edge)});
      } else if (verdict == Collapse::Verdict::awkward) {
        mesh_.vertices[mesh_.starts[best.edge]].blocked = true;
      }
    }
  }

  Collapse::Verdict attempt(Index edge) {
    const Plan best = plan(edge);
    if (!best.keeps_start && !best.keeps_end) {
      return collapse_.attempt(edge, snapped(best.to));
    }
    Collapse::Verdict verdict = Collapse::Verdict::awkward;
    if (best.keeps_end) {
      verdict = collapse_.attempt(edge, mesh_.points[mesh_.end_of(edge)]);
    }
    if (best.keeps_start && verdict != Collapse::Verdict::fine) {
      verdict = collapse_.attempt(mesh_.twins[edge], mesh_.points[mesh_.starts[edge]]);
    }
    return verdict;
  }

  Job& job_;
  Workpiece& mesh_;
  History& history_;
  History::Log& log_;
  Index part_;
  Collapse collapse_;
  Index clock_ = 0;  ///< counts the collapses
  std::array<Rank, 64> ranks_;
  std::size_t lowest_ = 0;    ///< no rank below has an offer
  std::vector<Index> freed_;  ///< vertices that were blocked until a neighbour changed
  std::vector<Index> left_;   ///< vertices with an edge for a later pass
};

/// One pass, in cubes of `size` with a corner at `corner`.
inline void simplify_in_cubes(Job& job, Workpiece& mesh, History& history, glm::ivec3 corner,
                              int size, double goal) {
  constexpr int side = 8;
  std::vector<std::vector<Index>> parts(side * side * side);
  for (Index vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    const glm::ivec3 place =
        glm::clamp((glm::ivec3{mesh.points[vertex]} - corner) / size, 0, side - 1);
    mesh.owners[vertex] = static_cast<Index>(place.x + side * (place.y + side * place.z));
    if (mesh.vertices[vertex].edge != no_index) {
      parts[mesh.owners[vertex]].push_back(vertex);
    }
  }
  std::erase_if(parts, [](const std::vector<Index>& part) { return part.empty(); });
  std::stable_sort(parts.begin(), parts.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  std::vector<History::Log*> logs(parts.size());
  for (History::Log*& log : logs) {
    log = &history.new_log();
  }
  job.crew.run(parts.size(), goal, [&](std::size_t i, std::size_t worker) {
    PartSimplifier{job, mesh, history, *logs[i], mesh.owners[parts[i][0]]}.run(parts[i], worker);
  });
}

/// Collapses seldom make triangles cross, so none looks for that. This does, and takes back the
/// collapses that are to blame.
inline void untangle(Crew& crew, Fabric& fabric, History& history) {
  const auto suspect = [&](Index triangle) { return history.latest(triangle) != no_index; };
  // The larger triangle strays further.
  const auto guilt = [&](Index triangle) {
    return std::tuple{suspect(triangle), squared(area_of(fabric.corners(triangle))), triangle};
  };
  ClashFinder finder{crew, fabric};
  for (std::vector<ClashFinder::Pair> pairs = finder.find_all(0.95, suspect); !pairs.empty();) {
    std::vector<Index> culprits, changed;
    for (const auto& [a, b] : pairs) {
      culprits.push_back(history.latest(guilt(a) > guilt(b) ? a : b));
    }
    for (const Index collapse : culprits) {
      history.take_back(collapse, fabric, changed);
    }
    std::sort(changed.begin(), changed.end());
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    pairs = finder.find_again(changed, 0.95, suspect);
  }
}

/// In the result, `twins` tells only which triangles are there.
inline Fabric simplified(Job& job, Surface surface) {
  if (surface.starts.empty()) {
    return {};
  }
  Workpiece mesh{std::move(surface), job.scale, job.crew};
  History history{mesh};
  const glm::ivec3 corner = job.grid.box_of_tile(glm::ivec3{0}).low;
  const int tile = job.grid.tile_size();
  simplify_in_cubes(job, mesh, history, corner, 4 * tile, 0.82);
  simplify_in_cubes(job, mesh, history, corner - 3 * tile, 6 * tile, 0.88);
  simplify_in_cubes(job, mesh, history, corner, 32 * tile, 0.9);
  untangle(job.crew, mesh, history);
  return std::move(static_cast<Fabric&>(mesh));
}

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

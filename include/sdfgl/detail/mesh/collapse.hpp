#pragma once

// One attempt to shrink an edge to a point. It goes ahead only if the mesh stays manifold, no
// triangle turns over, the field finds the new triangles within the tolerance, and they still pass
// near the anchors.

#include <sdfgl/detail/mesh/inspector.hpp>
#include <sdfgl/detail/mesh/workpiece.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Collapse {
 public:
  enum class Verdict : std::uint8_t {
    fine,
    foreign,  ///< it would touch another part's vertex
    awkward,  ///< it may work once the triangles around have changed
    too_far,
  };

  Collapse(const Job& job, Workpiece& mesh, Index part)
      : scale_(job.scale),

        inspector_(job),
        mesh_(mesh),
        part_(part) {}

  /// Would the start of `edge` go, and its end move to `to`?
  Verdict attempt(Index edge, const Point& to) {
    removed_ = mesh_.starts[edge];
    kept_ = mesh_.end_of(edge);
    fan_.hub = to;
    fan_.closed = to != mesh_.points[kept_];
    rough_ = mesh_.vertices[kept_].rough || mesh_.vertices[removed_].rough;
    creased_ = mesh_.vertices[kept_].creased || (fan_.closed && mesh_.vertices[removed_].creased);
    if (const Verdict verdict = gather(edge); verdict != Verdict::fine) {
      return verdict;
    }
    if (!shape()) {
      return Verdict::awkward;
    }
    if (const auto finding = level_ ? Inspector::Finding::fine : inspector_.look(fan_);
        finding != Inspector::Finding::fine) {
      return finding == Inspector::Finding::askew ? Verdict::awkward : Verdict::too_far;
    }
    return moor() && (level_ || inspector_.look_closer()) ? Verdict::fine : Verdict::too_far;
  }

  /// After a fine attempt. Returns the vertex that is left.
  Index commit(History& history, History::Log& log) {
    history.record(mesh_, log, edges_, own_);
    Quadric& quadric = mesh_.quadrics[kept_];
    quadric = quadric.from(Vector{fan_.hub} - Vector{mesh_.points[kept_]});
    quadric += mesh_.quadrics[removed_].from(Vector{fan_.hub} - Vector{mesh_.points[removed_]});
    mesh_.points[kept_] = fan_.hub;
    for (const Index edge : edges_) {
      mesh_.first_anchors[edge / 3] = no_index;
    }
    for (const auto& [anchor, triangle] : moorings_) {
      mesh_.anchors[anchor].next = std::exchange(mesh_.first_anchors[triangle], anchor);
    }
    close_up(edges_[0]);
    close_up(edges_[1]);
    for (std::size_t i = 0; i < fan_.faces.size(); ++i) {
      const Index edge = edges_[i + 2];
      mesh_.starts[edge] = kept_;
      mesh_.middles[edge] = level_ ? 0 : static_cast<float>(inspector_.at_spoke(i));
      mesh_.middles[previous_edge(edge)] =
          level_ ? 0 : static_cast<float>(inspector_.at_spoke(i + 1));
    }
    mesh_.vertices[removed_].edge = no_index;
    mesh_.vertices[kept_].edge = edges_[2];
    mesh_.vertices[kept_].creased = creased_;
    mesh_.vertices[kept_].rough = rough_;
    if (!level_) {
      mesh_.vertices[kept_].off = static_cast<float>(inspector_.at_hub());
    }
    return kept_;
  }

 private:
  static constexpr std::size_t most_edges = 48;

  /// Lists the edges as History takes them, anticlockwise.
  Verdict gather(Index edge) {
    const Index twin = mesh_.twins[edge];
    edges_.assign({edge, twin});
    const Index mark = mesh_.vertices[removed_].mark = ++marks_;
    std::size_t common = 0;
    // The last edge around each end belongs to the other triangle that goes.
    for (const Index first : {edge, twin}) {
      for (Index at = mesh_.around(first); at != first; at = mesh_.around(at)) {
        const Index other = mesh_.end_of(at);
        if (mesh_.owners[other] != part_) {
          return Verdict::foreign;
        }
        common += std::exchange(mesh_.vertices[other].mark, mark) == mark ? 1U : 0U;
        edges_.push_back(at);
      }
      edges_.pop_back();
      own_ = first == edge ? count_of(edges_) - 2 : own_;
    }
    if (common != 2 || edges_.size() < 5 || edges_.size() > most_edges) {
      return Verdict::awkward;
    }
    edges_.resize(fan_.closed ? edges_.size() : own_ + 2);
    return Verdict::fine;
  }

  /// Works out the new triangles. Returns false if one turns over, or is a sliver among better
  /// ones.
  bool shape() {
    fan_.faces.clear();
    level_ = !fan_.closed;
    const double wide = scale_.nudge() / 2;
    double narrowest = wide;
    for (std::size_t i = 2; i < edges_.size(); ++i) {
      const Index edge = edges_[i];
      const Corners old{mesh_.points[mesh_.starts[edge]], mesh_.points[mesh_.end_of(edge)],
                        mesh_.points[mesh_.starts[previous_edge(edge)]]};
      const Corners corners{fan_.hub, old[1], old[2]};
      const Vector old_area = area_of(old);
      const Vector area = area_of(corners);
      const double size = glm::length(area);
      const double old_size = glm::length(old_area);
      const double agreement = glm::dot(area, old_area) / old_size;
      if (size == 0 || (agreement < 0 && width_of(old, old_size) > wide)) {
        return false;
      }
      const bool level =
          agreement > 0.999 * size &&
          std::abs(glm::dot(old_area, Vector{fan_.hub} - Vector{old[0]})) < 4 * old_size;
      level_ = level_ && level;
      const Workpiece::Vertex& next = mesh_.vertices[mesh_.end_of(edge)];
      const Workpiece::Vertex& last = mesh_.vertices[mesh_.starts[previous_edge(edge)]];
      fan_.faces.push_back({corners,
                            area * (1 / size),
                            old_area * (1 / old_size),
                            width_of(corners, size),
                            level,
                            {creased_, next.creased, last.creased},
                            rough_ || next.rough || last.rough,
                            {next.off, mesh_.middles[next_edge(edge)], last.off}});
      narrowest = glm::min(narrowest, fan_.faces.back().width);
    }
    return narrowest >= wide || std::any_of(edges_.begin(), edges_.end(), [&](Index edge) {
             const Corners old = mesh_.corners(edge / 3);
             const double width = width_of(old, glm::length(area_of(old)));
             return narrowest >= (width > scale_.thin ? 0.7 : 0.999) * width;
           });
  }

  /// Finds a new triangle for each anchor of the old ones.
  bool moor() {
    moorings_.clear();
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      for (Index at = mesh_.first_anchors[edges_[i] / 3]; at != no_index;
           at = mesh_.anchors[at].next) {
        // A vertex that goes without a trace was in no way special.
        if (level_ && mesh_.anchors[at].spot.at == mesh_.points[removed_]) {
          continue;
        }
        const std::size_t face = face_for(mesh_.anchors[at], i < 2 ? 0 : i - 2);
        if (face == fan_.faces.size()) {
          return false;
        }
        moorings_.emplace_back(at, edges_[face + 2] / 3);
      }
    }
    return true;
  }

  [[nodiscard]] std::size_t face_for(const Workpiece::Anchor& anchor, std::size_t likely) const {
    // Nothing else watches a crease between two anchors, where it may be a little further.
    const double allowed = scale_.allowed() * (anchor.creased ? 0.9 : 1);
    const Spot& spot = anchor.spot;
    const Vector p{spot.at};
    const std::size_t count = fan_.faces.size();
    const auto suits = [&](const Fan::Face& face) {
      return std::abs(glm::dot(p - Vector{fan_.hub}, face.normal)) <= allowed &&
             (glm::dot(Vector{spot.normal}, face.normal) > 0.3 || spot.normal == glm::vec3{0.0f});
    };
    for (std::size_t tried = 0, i = likely; tried < count; ++tried, i = i + 1 < count ? i + 1 : 0) {
      if (suits(fan_.faces[i]) && is_over(fan_.faces[i].corners, fan_.faces[i].normal, p)) {
        return i;
      }
    }
    std::size_t best = count;
    double least = allowed * allowed;
    for (std::size_t i = 0; i < count; ++i) {
      const Fan::Face& face = fan_.faces[i];
      const double apart =
          suits(face) ? squared(nearest_on(face.corners, face.normal, p) - p) : 1e300;
      best = apart <= least ? i : best;
      least = glm::min(least, apart);
    }
    return best;
  }

  /// Takes out the triangle of `edge`, and joins its two neighbours.
  void close_up(Index edge) {
    const Index after = mesh_.twins[next_edge(edge)];
    const Index before = mesh_.twins[previous_edge(edge)];
    mesh_.twins[after] = before;
    mesh_.twins[before] = after;
    mesh_.vertices[mesh_.starts[after]].edge = after;
    std::fill_n(&mesh_.twins[edge - edge % 3], 3, no_index);
  }

  const Scale& scale_;
  Inspector inspector_;
  Workpiece& mesh_;
  Index part_;
  Index marks_ = 0;
  Index removed_ = 0, kept_ = 0, own_ = 0;
  bool creased_ = false, rough_ = false;
  bool level_ = false;  ///< every triangle stays in its plane
  std::vector<Index> edges_;
  Fan fan_;
  std::vector<std::pair<Index, Index>> moorings_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Adds points to a panel's triangles until each is within the tolerance: first where the normals
// foretell too much sag, which needs no field, and then where the field shows it.

#include <sdfgl/detail/mesh/gauge.hpp>
#include <sdfgl/detail/mesh/nearest.hpp>
#include <sdfgl/detail/mesh/triangulation.hpp>

#include <algorithm>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class Refiner {
 public:
  explicit Refiner(Probe& probe) : probe_(probe), scale_(probe.scale) {}

  /// Returns false if the cell must be split. In a fine cell it only moves edges off the faces.
  bool refine(const Cube& cell, Triangulation& panel) {
    cell_ = cell;
    panel_ = &panel;
    budget_ = 256;
    fine_ = scale_.is_fine(cell.size);
    proven_.clear();
    for (int round = 0; round < 8; ++round) {
      if (!refine_by_normals()) {
        return false;
      }
      measure();
      if (faults_.empty()) {
        return true;
      }
      for (const Fault& fault : faults_) {
        if (!was_changed(fault.edge / 3) && !mend(fault)) {
          return false;
        }
      }
    }
    return false;
  }

 private:
  struct Fault {
    Index edge = 0;
    bool on_edge = false;
    double height = 0;  ///< of the surface above the edge's middle or the triangle's centre
  };

  [[nodiscard]] bool was_changed(Index triangle) const {
    return std::find(panel_->changed.begin(), panel_->changed.end(), triangle) !=
           panel_->changed.end();
  }

  /// The worst of a triangle's edges, or its centre if that edge is on the outline.
  [[nodiscard]] Fault fault_in(Index triangle, const Vector& sags, const Vector& errors) const {
    const int worst = largest_axis(errors);
    const Index edge = 3 * triangle + static_cast<Index>(worst);
    const bool on_edge = panel_->twins[edge] != no_index;
    return {edge, on_edge, on_edge ? sags[worst] : 4 * (sags.x + sags.y + sags.z) / 9};
  }

  bool refine_by_normals() {
    std::vector<Index>& changed = panel_->changed;
    for (std::size_t next = 0; next < changed.size(); ++next) {
      const Index triangle = changed[next];
      proven_.resize(panel_->triangle_count());
      proven_[triangle] = false;
      Vector sags{0.0};
      Vector urgency{0.0};
      bool in_face = false;
      for (int i = 0; i < 3; ++i) {
        const Index edge = 3 * triangle + static_cast<Index>(i);
        sags[i] = sag_between(panel_->from(edge), panel_->to(edge));
        in_face = in_face || panel_->lies_in_face(edge);
        urgency[i] = panel_->lies_in_face(edge) ? 1e30 : sags[i];
      }
      Spread spread{0, std::abs(sags[largest_axis(sags)])};
      if (spread.high > 0.7 * scale_.allowed()) {
        gauge_face(Vector{0.0}, sags, {}, spread);
      }
      if ((in_face || (!fine_ && spread.worst() > scale_.allowed())) &&
          !mend(fault_in(triangle, sags, urgency))) {
        return false;
      }
    }
    changed.clear();
    return true;
  }

  /// Reads the field under each triangle that is not yet proven.
  void measure() {
    faults_.clear();
    if (fine_) {
      return;
    }
    points_.clear();
    places_.assign(panel_->starts.size(), no_index);
    for (Index edge = 0; edge < places_.size(); ++edge) {
      const Index twin = panel_->twins[edge];
      if (proven_[edge / 3]) {
        continue;
      }
      if (twin != no_index && places_[twin] != no_index) {
        places_[edge] = places_[twin];
      } else if (twin != no_index) {
        places_[edge] = count_of(points_);
        points_.push_back(0.5 * (Vector{panel_->from(edge).at} + Vector{panel_->to(edge).at}));
      }
    }
    Index center = count_of(points_);
    for (Index edge = 0; edge < places_.size(); edge += 3) {
      if (!proven_[edge / 3]) {
        points_.push_back(center_of(edge));
      }
    }
    readings_.resize(points_.size());
    probe_.read(points_, readings_.data());
    for (Index triangle = 0; triangle < proven_.size(); ++triangle) {
      if (!proven_[triangle]) {
        judge(triangle, readings_[center++].distance);
      }
    }
  }

  void judge(Index triangle, double center) {
    Vector middles{0.0};
    Vector errors{0.0};
    double oddness = 0;
    for (int i = 0; i < 3; ++i) {
      const Index edge = 3 * triangle + static_cast<Index>(i);
      const Spot& from = panel_->from(edge);
      const Spot& to = panel_->to(edge);
      oddness = glm::max(oddness, lean_between(from, to));
      if (places_[edge] == no_index) {
        middles[i] = -sag_between(from, to);
        continue;
      }
      Spread along;
      gauge_edge(0, 0, readings_[places_[edge]], Vector{to.at} - Vector{from.at}, along);
      middles[i] = readings_[places_[edge]].distance;
      oddness = glm::max(oddness, 8 * std::abs(middles[i] + sag_between(from, to)));
      errors[i] = along.worst();
    }
    Spread all{0, errors[largest_axis(errors)]};
    gauge_face(Vector{0.0}, middles, center, all);
    if (oddness > 1.5 * scale_.tolerance && all.worst() <= scale_.allowed()) {
      read_net(triangle, all);
    }
    proven_[triangle] = all.worst() <= scale_.allowed();
    if (!proven_[triangle]) {
      const bool by_edge = errors[largest_axis(errors)] > 0.7 * all.worst();
      faults_.push_back(by_edge ? fault_in(triangle, -middles, errors)
                                : Fault{3 * triangle, false, -center});
    }
  }

  void read_net(Index triangle, Spread& out) {
    const auto corner = [&](Index i) { return panel_->from(3 * triangle + i).at; };
    net_.clear();
    add_net(inset({corner(0), corner(1), corner(2)}, scale_.nudge()).corners, net_);
    std::array<Reading, net_size> readings;
    probe_.read(net_, readings.data());
    gauge_net(net_.data(), readings.data(), out);
  }

  [[nodiscard]] Vector center_of(Index edge) const {
    return (Vector{panel_->from(edge).at} + Vector{panel_->to(edge).at} +
            Vector{panel_->from(previous_edge(edge)).at}) /
           3.0;
  }

  bool mend(const Fault& fault) {
    const Spot& from = panel_->from(fault.edge);
    const Spot& to = panel_->to(fault.edge);
    const Vector origin =
        fault.on_edge ? 0.5 * (Vector{from.at} + Vector{to.at}) : center_of(fault.edge);
    const Vector view = panel_->view();
    Vector normal = unit(Vector{from.normal + to.normal});
    Vector point = origin;
    if (!fine_) {
      const double start = fault.height / glm::max(glm::dot(normal, view), 0.3);
      const double reach = std::abs(start) + 4 * scale_.tolerance;
      const Probe::Root root =
          probe_.root(origin, view, start - reach, start + reach, start, normal);
      point += root.t * view;
      normal = root.normal;
      if (!root.sure || glm::distance(cell_.within(point), point) > scale_.nudge()) {
        return false;
      }
    }
    return --budget_ >= 0 && panel_->insert({snapped(cell_.within(point)), glm::vec3{normal}},
                                            fault.edge, fault.on_edge);
  }

  Probe& probe_;
  const Scale& scale_;
  Cube cell_;
  Triangulation* panel_ = nullptr;
  int budget_ = 0;
  bool fine_ = false;
  std::vector<char> proven_;
  std::vector<Fault> faults_;
  std::vector<Vector> points_, net_;
  std::vector<Index> places_;  ///< of each edge's middle in `points_`
  std::vector<Reading> readings_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

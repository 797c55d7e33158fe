#pragma once

// Joins the crossings around one face of a cell by curves that follow the surface, with a knot on
// each crease. Curves stay within the face and never touch. Seen from the positive end of the
// face's axis, the solid is on their right.

#include <sdfgl/detail/mesh/exact.hpp>
#include <sdfgl/detail/mesh/features.hpp>
#include <sdfgl/detail/mesh/pairing.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

struct Curves {
  std::vector<Knot> knots;
  std::vector<Index> ends;  ///< of each curve, in `knots`

  void clear() {
    knots.clear();
    ends.clear();
  }
  [[nodiscard]] std::span<const Knot> operator[](std::size_t i) const {
    const Index first = i > 0 ? ends[i - 1] : 0;
    return {knots.data() + first, ends[i] - first};
  }
};

class CurveTracer {
 public:
  explicit CurveTracer(Probe& probe) : probe_(probe), scale_(probe.scale) {}

  /// `crossings` run anticlockwise, and the first leads into the solid. Null if the face must be
  /// split. The curves last until the next call.
  const Curves* trace(const Cube& face, std::span<const Spot> crossings) {
    face_ = face;
    axis_ = Vector{0.0};
    axis_[face.flat] = 1;
    if (crossings.size() > Pairing::most) {
      return nullptr;
    }
    const bool finest = scale_.is_finest(face.size);
    pairing_.lift_bans();
    for (int attempt = 0; attempt < 3 && !finest && pairing_.choose(crossings, face.size, true);
         ++attempt) {
      if (join(crossings, true)) {
        return &out_;
      }
    }
    pairing_.lift_bans();
    pairing_.choose(crossings, face.size, !finest);
    return (finest || scale_.is_fine(face.size)) && join(crossings, false) ? &out_ : nullptr;
  }

 private:
  bool join(std::span<const Spot> crossings, bool follows) {
    out_.clear();
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
      const Spot& from = crossings[i];
      const Spot& to = crossings[pairing_.partner(i)];
      out_.knots.push_back({from.at, from.normal, from.normal});
      Knot last{to.at, to.normal, to.normal};
      budget_ = 96;
      if (follows && !extend(last)) {
        pairing_.ban(i);
        return false;
      }
      leave_boundary(last);
      out_.knots.push_back(last);
      out_.ends.push_back(count_of(out_.knots));
    }
    if (apart()) {
      return true;
    }
    pairing_.ban(0);
    return false;
  }

  /// A chord along the face's boundary would also be in the next face.
  void leave_boundary(const Knot& b) {
    const Knot& a = out_.knots.back();
    if ((face_.sides_at(a.at) & face_.sides_at(b.at)) != 0) {
      const glm::vec3 normal{unit(Vector{a.after + b.before})};
      const int margin = glm::min(face_.size / 8, static_cast<int>(scale_.thin));
      out_.knots.push_back(
          {snapped(face_.within(0.5 * (Vector{a.at} + Vector{b.at}), glm::max(margin, 1))), normal,
           normal});
    }
  }

  /// Adds the knots between the last one and `b`.
  bool extend(Knot& b) {
    const Spot from{out_.knots.back().at, out_.knots.back().after};
    const Spot to{b.at, b.before};
    const Vector chord = Vector{to.at} - Vector{from.at};
    const double length = glm::length(chord);
    if (length < 4) {
      return true;
    }
    if (--budget_ < 0) {
      return false;
    }
    const Vector mean = unit(Vector{from.normal + to.normal});
    const double turn = glm::distance(from.normal, to.normal);
    const Reading middle =
        probe_.read_close(Vector{from.at} + 0.5 * chord, turn < 1 ? mean : Vector{from.normal});
    if (turn > crease_turn && glm::distance(middle.normal, mean) > 0.25 * turn) {
      if (const std::optional<Knot> crease = crease_between(from, to)) {
        return extend_through(*crease, b);
      }
    }

    // A cubic through the ends predicts the middle. Any surprise there is a step or a bump.
    const double lean = glm::dot(Vector{from.normal + to.normal}, chord);
    const double sag = sag_between(from, to);
    const double error = std::abs(sag) + 0.04 * std::abs(lean) + std::abs(middle.distance + sag) +
                         0.5 * std::abs(glm::dot(middle.normal, chord) + 0.25 * lean);
    const double limit = 0.72 * scale_.allowed();
    const bool forward = glm::dot(glm::cross(mean, axis_), chord) > -scale_.thin;
    const double most_turn = length < scale_.tolerance / 2 ? 1.45 : 0.7;
    if (error <= limit && turn <= most_turn && forward) {
      return true;
    }
    const double pieces = turn > 1 ? 2 : glm::clamp(std::ceil(std::sqrt(error / limit)), 2.0, 64.0);
    const std::optional<Knot> next =
        knot_between(from, to, std::floor(pieces / 2) / pieces, middle);
    if (next && next->at != from.at && next->at != to.at) {
      return extend_through(*next, b);
    }
    return turn > 1.99 && end_wall(from, to, middle);
  }

  /// Where two surfaces touch, the wall or gap between them thins out until it counts as nothing.
  /// It gets a knife's edge near there.
  bool end_wall(const Spot& from, const Spot& to, const Reading& middle) {
    const Vector chord = Vector{to.at} - Vector{from.at};
    if (std::abs(glm::dot(chord, Vector{from.normal})) > scale_.nudge() ||
        std::abs(middle.distance) > scale_.nudge()) {
      return false;
    }
    const Vector along = unit(glm::cross(Vector{from.normal - to.normal}, axis_));
    const double ahead = 0.5 * std::abs(glm::dot(chord, along)) + scale_.nudge();
    const Point tip = snapped(face_.within(Vector{from.at} + 0.5 * chord + ahead * along));
    out_.knots.push_back({tip, from.normal, to.normal});
    return true;
  }

  bool extend_through(Knot middle, Knot& b) {
    if (middle.at == out_.knots.back().at) {
      out_.knots.back().after = middle.after;
      return extend(b);
    }
    if (middle.at == b.at) {
      b.before = middle.before;
      return extend(b);
    }
    if (!extend(middle)) {
      return false;
    }
    out_.knots.push_back(middle);
    return extend(b);
  }

  /// One that is as good as at an end is put there.
  std::optional<Knot> crease_between(const Spot& from, const Spot& to) {
    const Vector a{from.at};
    const Vector b{to.at};
    const auto way_at = [&](const Spot& spot) {
      return unit(glm::cross(Vector{spot.normal}, axis_));
    };
    const bool convex = glm::dot(way_at(from), Vector{to.normal}) > 0;
    std::array<Side, 2> sides = sides_of_crease(from, to, convex);
    const Side plane{a, axis_};
    const double slack = 2 * scale_.lift();
    const auto ahead = [&](const Vector& p) {
      return glm::dot(p - a, way_at(from)) > -slack && glm::dot(b - p, way_at(to)) > -slack;
    };
    const std::optional<Vector> guess = intersection_of(sides, &plane);
    if (!guess || !ahead(*guess)) {
      return {};
    }
    const std::optional<Vector> point = settle(probe_, sides, &plane, face_);
    if (!point || !ahead(*point) || glm::distance(sides[0].normal, sides[1].normal) < crease_turn ||
        glm::distance(face_.within(*point), *point) > scale_.nudge()) {
      return {};
    }
    const auto is_at = [&](const Vector& end, const Vector& way) {
      return squared(*point - end) < 9 ||
             (glm::dot(*point - end, way) < 0 && squared(*point - end) < 4 * slack * slack);
    };
    const Point at = is_at(a, way_at(from))  ? from.at
                     : is_at(b, -way_at(to)) ? to.at
                                             : snapped(face_.within(*point));
    return Knot{at, glm::vec3{sides[0].normal}, glm::vec3{sides[1].normal}};
  }

  /// Where the surface is, across the chord from the point at `share` of its length.
  std::optional<Knot> knot_between(const Spot& from, const Spot& to, double share,
                                   const Reading& middle) {
    const Vector origin = glm::mix(Vector{from.at}, Vector{to.at}, share);
    const Vector chord = Vector{to.at} - Vector{from.at};
    Vector outward = unit(glm::cross(axis_, chord));
    const bool reverses = glm::dot(from.normal, to.normal) < -0.5f;
    if (reverses) {  // go along the wall or the gap, to its end
      const Vector along = unit(glm::cross(Vector{from.normal - to.normal}, axis_));
      outward = middle.distance < 0 ? along : -along;
    }
    const auto room = [&](double sign) {
      double most = 2.0 * face_.size;
      for (int i = 0; i < 3; ++i) {
        if (const double rate = sign * outward[i]; std::abs(rate) > 1e-9) {
          most = glm::min(most, (face_.low[i] + (rate > 0 ? face_.size : 0) - origin[i]) / rate);
        }
      }
      return sign * (most + scale_.nudge());
    };
    const double inside = reverses && middle.distance < 0 ? 0 : room(-1);
    const double outside = reverses && middle.distance >= 0 ? 0 : room(1);
    const double slope = glm::dot(middle.normal, outward);
    const double start = reverses      ? 0.5 * (inside + outside)
                         : slope > 0.1 ? -4 * share * (1 - share) * middle.distance / slope
                                       : 0;
    const Probe::Root root = probe_.root(origin, outward, inside, outside,
                                         glm::clamp(start, inside, outside), middle.normal);
    if (!root.sure) {
      return {};
    }
    const glm::vec3 normal{root.normal};
    return Knot{snapped(face_.within(origin + root.t * outward)), normal, normal};
  }

  [[nodiscard]] bool apart() {
    flats_.clear();
    for (const Knot& knot : out_.knots) {
      flats_.push_back(seen_along(face_.flat, knot.at));
    }
    for (std::size_t curve = 0, i = 0; curve < out_.ends.size(); i = out_.ends[curve++]) {
      for (const Index end = out_.ends[curve]; i + 1 < end; ++i) {
        if (i + 2 < end && doubles_back(flats_[i], flats_[i + 1], flats_[i + 2])) {
          return false;
        }
        for (std::size_t other = curve, j = i + 2; other < out_.ends.size();
             j = out_.ends[other++]) {
          for (; j + 1 < out_.ends[other]; ++j) {
            if (segments_touch(flats_[i], flats_[i + 1], flats_[j], flats_[j + 1])) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  Probe& probe_;
  const Scale& scale_;
  Cube face_;
  Vector axis_{0.0};
  int budget_ = 0;
  Pairing pairing_;
  Curves out_;
  std::vector<Flat> flats_;
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// The mesher's one way to the field. A few points cost no more than one, as they share a pack.

#include <sdfgl/detail/mesh/lattice.hpp>
#include <sdfgl/detail/query/runner.hpp>

#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

/// The plane that the field's value and gradient at a point put the surface on.
struct Reading {
  Vector normal{0.0};   ///< of unit length, or zero
  double distance = 0;  ///< negative inside

  [[nodiscard]] Vector foot(const Vector& p) const { return p - distance * normal; }
};

/// Use one on each thread.
class Probe {
 public:
  StepList list;  ///< must hold around the points that are asked about
  const Scale scale;

  Probe(const Program& program, const Scale& lengths) : scale(lengths), runner_(program) {}

  void read(std::span<const Vector> points, Reading* out) {
    runner_.run(
        list, 0, points.size(), [&](std::size_t i) { return in_model(points[i]); },
        [&](std::size_t i, auto result) { out[i] = reading(points[i], result); });
  }

  /// Only the points at `places`.
  void read(std::span<const Vector> points, std::span<const std::size_t> places, Reading* out) {
    runner_.run(
        list, 0, places.size(), [&](std::size_t i) { return in_model(points[places[i]]); },
        [&](std::size_t i, auto result) { out[places[i]] = reading(points[places[i]], result); });
  }

  Reading read(const Vector& p) {
    Reading out;
    read({&p, 1}, &out);
    return out;
  }

  struct Close : Reading {
    bool on_face = false;  ///< the sign is known to change here
  };

  /// For a point that may be on the surface, where rounding can spoil the gradient of a length.
  /// It takes the normal from a little way along `guess` to each side.
  Close read_close(const Vector& p, const Vector& guess) {
    const double lift = scale.lift();
    const std::array points{p, p + lift * guess, p - lift * guess};
    std::array<Reading, 3> at;
    read(points, at.data());
    if (std::abs(at[0].distance) > 0.5 * lift) {
      return {at[0], true};
    }
    // How far each is from rising as a plane across the guess would.
    const double above = std::abs(at[1].distance - at[0].distance - lift);
    const double below = std::abs(at[0].distance - at[2].distance - lift);
    Close out{at[0], glm::max(above, below) < 0.3 * lift};
    if (out.on_face && glm::dot(at[1].normal, at[2].normal) > 0.999) {
      out.normal = unit(at[1].normal + at[2].normal);
    } else if (glm::min(above, below) < 0.3 * lift && std::abs(out.distance) < scale.thin) {
      out.normal = at[above < below ? 1 : 2].normal;
    }
    return out;
  }

  /// Whether the points `reach` in front of `p` and behind it are in the solid.
  std::array<bool, 2> around(const Vector& p, const Vector& normal, double reach) {
    // The tilt leads out of any seam that the normal lies in.
    const Vector way = reach * unit(normal + Vector{0.061, 0.103, 0.151});
    const std::array points{p + way, p - way};
    std::array<Reading, 2> at;
    read(points, at.data());
    return {at[0].distance < 0, at[1].distance < 0};
  }

  /// A point on a sheet is outside, and one on a seam is inside, whatever rounding made its sign.
  bool is_inside(const Vector& p, const Reading& at) {
    if (std::abs(at.distance) > scale.thin) {
      return at.distance < 0;
    }
    const auto [front, back] = around(p, at.normal, 2 * scale.thin);
    return front == back ? front : at.distance < 0;
  }

  struct Root {
    double t = 0;
    Vector normal{0.0};
    bool sure = true;  ///< false if the search just ran out of room
  };

  /// Where `origin + t * way` leaves the solid, for t between `inside` and `outside`. The search
  /// starts at `t`, where it expects the normal `guess`.
  Root root(const Vector& origin, const Vector& way, double inside, double outside, double t,
            Vector guess) {
    const double outward = outside > inside ? 1 : -1;
    for (int round = 0;; ++round) {
      const Vector p = origin + t * way;
      const Close at = read_close(p, guess);
      guess = at.normal;
      const double slope = glm::dot(at.normal, way);
      const bool leads = slope * outward > 1e-4;
      const double next = leads ? t - at.distance / slope : t;
      const bool doubtful = std::abs(at.distance) <= scale.thin;
      bool in = at.distance < 0;
      bool real = at.on_face || !doubtful;
      if (!real) {
        const auto [front, back] = around(p, at.normal, 2 * scale.thin);
        real = front != back;
        in = real ? in : front;
      }
      const bool fits = (next - inside) * outward >= -1 && (outside - next) * outward >= -1;
      if (real && leads && fits &&
          (std::abs(next - t) <= scale.lift() || std::abs(at.distance) < 0.5)) {
        return {next, at.normal};
      }
      (in ? inside : outside) = t;
      if (std::abs(outside - inside) <= 1) {
        // The line runs within a face, and ends at the next one.
        const Vector beyond = leads ? at.normal : read(p + outward * 4 * scale.lift() * way).normal;
        return {t, outward * glm::dot(beyond, way) > 0.1 ? beyond : at.normal, doubtful && real};
      }
      const bool trusted = real && leads && fits && next != t && (round < 4 || round % 2 == 1);
      t = trusted ? next : 0.5 * (inside + outside);
    }
  }

 private:
  using Wide = Runner<Dual<Pack>>;

  [[nodiscard]] glm::vec3 in_model(const Vector& p) const { return glm::vec3{p} * scale.step; }

  [[nodiscard]] Reading reading(const Vector& p, const Wide::Out& result) const {
    const Vector gradient{result.gradient()};
    const double slope = squared(gradient);
    const double value = double{result.distance()} * per_step_;
    if (!is_finite(slope + value) || slope < 1e-60) {
      return without_gradient(p, value);
    }
    const double inverse = 1 / std::sqrt(slope);
    const Vector normal = gradient * inverse;
    return {normal, value * inverse + glm::dot(normal, p - Vector{glm::vec3{p}})};
  }

  [[nodiscard]] SDFGL_COLD Reading without_gradient(const Vector& p, double value) const {
    if (!is_finite(value)) {
      const glm::vec3 at = in_model(p);
      fail({"the field is not a finite number at (", at.x, ", ", at.y, ", ", at.z,
            "), so it cannot be meshed"});
    }
    return {Vector{0.0}, value};
  }

  Wide runner_;
  double per_step_ = 1 / double{scale.step};
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

#include <sdfgl/detail/mesh/approach.hpp>
#include <sdfgl/detail/mesh/extractor.hpp>
#include <sdfgl/mesh/contact.hpp>
#include <sdfgl/query/evaluator.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail::meshing {

class ClearanceFinder {
 public:
  ClearanceFinder(const Sdf& first, const Sdf& second, const MeshOptions& options)
      : solids_{first, second}, fields_{Evaluator{first}, Evaluator{second}}, options_(options) {
    // The smaller one goes first, and tells how much of the other can matter.
    swapped_ = !(longest_side(within(first.bounds())) <= longest_side(within(second.bounds())));
  }

  Clearance run() {
    const Piece own = mesh(solids_[swapped_ ? 1 : 0], options_.region);
    if (own.box.empty()) {
      return {};
    }
    rounding_ = own.finest / 4;
    const Bounds box = own.box;
    const std::optional<glm::vec3> nearest = fields_[swapped_ ? 0 : 1].closest_point(own.any);
    if (!nearest) {
      return {};
    }
    const float margin = 8 * own.tolerance;
    if (const Piece common = mesh(Intersection{solids_[0], solids_[1]}, within(box.grown(margin)));
        !common.box.empty()) {
      return overlap(common);
    }
    Piece other = mesh(solids_[swapped_ ? 0 : 1],
                       within(box.grown(glm::distance(*nearest, own.any) + margin)));
    if (other.box.empty()) {  // the region leaves out that nearest point
      other = mesh(solids_[swapped_ ? 0 : 1], options_.region);
    }
    return other.box.empty() ? Clearance{} : swapped_ ? gap(other, own) : gap(own, other);
  }

 private:
  struct Piece {
    Surface surface;  ///< in the model's units
    Bounds box;
    glm::vec3 any{0.0f};
    Sdf solid;  ///< cut down to the user's region
    float tolerance = 0, finest = 0;
  };

  [[nodiscard]] Bounds within(const Bounds& box) const { return box.intersected(options_.region); }

  Piece mesh(const Sdf& solid, const Bounds& region) {
    MeshOptions own = options_;
    own.region = region;
    own.progress = [this, from = 0.24f * passes_++](float share) {
      options_.progress(from + 0.48f * share);
    };
    Job job{"clearance", solid, own};
    Piece out{extract(job), {}, {}, clipped(solid, options_.region), job.tolerance(), job.finest};
    for (Point& point : out.surface.points) {
      point *= job.scale.step;
    }
    for (Index i = 0; i < out.surface.triangle_count(); ++i) {
      if (out.surface.has(i)) {
        out.box = out.box.merged(box_of(out.surface.corners(i)));
        out.any = out.surface.corners(i)[0];
      }
    }
    return out;
  }

  /// The meshes tell where to look, and the fields how far it is.
  Clearance gap(const Piece& first, const Piece& second) {
    const Progress none;
    Crew crew{options_.threads, none};
    const double error = first.tolerance + second.tolerance;
    const Evaluator a{first.solid};
    const Evaluator b{second.solid};
    const std::vector<Span> spans = Approach{first.surface, second.surface, error, crew}.spans();
    // An overlap that is thinner than the tolerance may have had no mesh.
    const Evaluator both{Intersection{first.solid, second.solid}};
    for (const Span& span : spans) {
      const glm::vec3 deepest =
          descended(both, span.a, span.length < 2 * error ? static_cast<float>(64 * error) : 0);
      if (-both.eval(deepest) > rounding_ * glm::length(both.gradient(deepest))) {
        return across(both, deepest);
      }
    }
    Span best;
    for (std::size_t i = 0; i < spans.size() && best.length > rounding_; ++i) {
      const Span own = tightened(a, b, spans[i], i == 0 ? 200 : 12);
      best.consider(own.a, own.b);
    }
    best = tightened(a, b, best, 200);
    best = best.length <= spans[0].length + 2 * error ? best : spans[0];
    const bool touches = best.length <= rounding_ + second.finest / 4;
    return {touches ? 0 : static_cast<float>(best.length), best.a, touches ? best.a : best.b,
            touches ? Contact::touching : Contact::apart};
  }

  /// Goes back and forth between nearest points. That is slow along a narrow gap, so each round
  /// also goes on the way that the last went, for as long as that helps.
  [[nodiscard]] Span tightened(const Evaluator& a, const Evaluator& b, const Span& start,
                               int rounds) const {
    const auto from = [&](const Vector& p) {
      Span span;
      const std::optional<glm::vec3> on_a = a.closest_point(p);
      if (const std::optional<glm::vec3> on_b = on_a ? b.closest_point(*on_a) : std::nullopt) {
        span.consider(*on_a, *on_b);
      }
      return span;
    };
    Span best = from(start.b);
    for (double stride = 0; rounds-- > 0 && best.length > rounding_ / 4 && best.length < 1e300;) {
      const Span next = from(best.b);
      const Span further = from(next.b + (next.b - best.b) * (stride = 2 * stride + 2));
      stride = further.length < next.length ? stride : stride / 16;
      const Span& better = further.length < next.length ? further : next;
      if (!(better.length < best.length) && stride < 1) {
        break;
      }
      best.consider(better.a, better.b);
    }
    return best;
  }

  /// The deepest of the points halfway through the common part, behind its faces.
  Clearance overlap(const Piece& common) {
    const Evaluator both{common.solid};
    const Surface& surface = common.surface;
    glm::vec3 deepest = common.any;
    for (Index i = 0; i < surface.triangle_count(); i += 1 + surface.triangle_count() / 2000) {
      const Corners corners = surface.corners(i);
      const glm::vec3 inward{-unit(area_of(corners))};
      const glm::vec3 from = (corners[0] + corners[1] + corners[2]) / 3.0f + inward * rounding_;
      const std::optional<Hit> hit = both.raycast(from, inward);
      const glm::vec3 middle = hit ? 0.5f * (from + hit->point) : from;
      deepest = both.eval(middle) < both.eval(deepest) ? middle : deepest;
    }
    return across(both, descended(both, deepest, longest_side(common.box) / 4));
  }

  /// Goes down the field of the common part, by ever shorter steps.
  [[nodiscard]] glm::vec3 descended(const Evaluator& both, glm::vec3 best, float stride) const {
    for (float least = both.eval(best); stride > rounding_; stride *= 0.85f) {
      for (int i = 0; i < 6; ++i) {
        glm::vec3 p = best;
        p[i / 2] += i % 2 == 0 ? stride : -stride;
        // The floor of the valley is where the two fields are equal.
        const Vector sideways{fields_[0].gradient(p) - fields_[1].gradient(p)};
        const double apart = fields_[0].eval(p) - fields_[1].eval(p);
        for (const glm::vec3 tried :
             {p, p - glm::vec3{sideways * (apart / (squared(sideways) + 1e-12))}}) {
          if (const float value = both.eval(tried); value < least) {
            least = value;
            best = tried;
          }
        }
      }
    }
    return best;
  }

  [[nodiscard]] Clearance across(const Evaluator& both, glm::vec3 deepest) const {
    const auto on = [&](const Evaluator& field) {
      return field.closest_point(deepest).value_or(deepest);
    };
    return {-glm::max(2 * glm::distance(on(both), deepest), rounding_), on(fields_[0]),
            on(fields_[1]), Contact::overlapping};
  }

  std::array<Sdf, 2> solids_;
  std::array<Evaluator, 2> fields_;
  const MeshOptions& options_;
  bool swapped_ = false;
  float passes_ = 0;
  float rounding_ = 0;  ///< surfaces that are nearer than this touch
};

}  // namespace sdfgl::detail::meshing

#include <sdfgl/detail/core/macros_on.inc>

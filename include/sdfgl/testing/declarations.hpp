#pragma once

// Checks a node's optional declarations against its formulas. Culling and pruning trust them, so a
// false one leaves `eval` right and puts holes in pictures.

#include <sdfgl/detail/testing/narrowing.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline testing::Report check_symmetric(Probe& probe) {
  const glm::dvec3 center = finite_stand_in(probe.node.bounds()).center();
  Worst worst;
  for (std::size_t i = 0; i <= probe.count / 8; ++i) {
    const glm::dvec3 p = probe.anywhere();
    worst.compare(p, probe(p), probe(center + glm::abs(p - center)), probe.allowed(p));
  }
  return worst.report(probe.subject() + " is not symmetric", "the value is", "its mirror image is");
}

inline testing::Report check_blend(Probe& probe) {
  const Record& node = probe.node.record();
  const Blend& blend = node.blend;
  const float reach = blend.width > 0 ? 1.5f * blend.width : static_cast<float>(probe.size);
  Worst worst;
  for (std::size_t i = 0; i < probe.count; ++i) {
    const glm::dvec3 in{probe.random.uniform(-reach, reach), probe.random.uniform(-reach, reach),
                        0};
    const double value = run_stage(node, Stage::combine, in, in.y).x;
    const double b = blend.type == Blend::Type::cut ? -in.y : in.y;
    const double bulge = blend.selects() && std::abs(in.x - b) < blend.width ? blend.bulge : 0;
    const double low = blend.type == Blend::Type::between ? glm::min(in.x, b)
                       : blend.type == Blend::Type::join  ? glm::min(in.x, b) - bulge
                                                          : glm::max(in.x, b);
    const double high = blend.selects() ? low + bulge : glm::max(in.x, b);
    worst.compare(in, value, glm::clamp(value, low, high), probe.allowed(in));
  }
  return worst.report(probe.subject() + " of the operands x and y", "the value is",
                      "the nearest that blend() allows is");
}

/// `stretch`, `stretch_at_child` and `child_region`.
inline testing::Report check_warp(Probe& probe) {
  const Record& node = probe.node.record();
  const bool flat = node.children[0]->dimension == 2;
  const auto warp = [&](const glm::dvec3& p) {
    return run_stage(node, Stage::warp, p, 0) * glm::dvec3{1, 1, flat ? 0 : 1};
  };
  Worst stretched;
  Worst strayed;
  for (std::size_t i = 0; i <= probe.count / 2; ++i) {
    const auto half = static_cast<float>(probe.size / 8);
    const Bounds region = Bounds::around(probe.anywhere(), glm::vec3{half});
    const glm::dvec3 q = probe.random.inside(region);
    const glm::dvec3 p = q + probe.offset(probe.size * (i % 2 == 0 ? 0.01 : 1));
    Extent declared;
    declared.box = node.child_region(region);
    const double outside = outside_by(declared, warp(q), flat);
    strayed.consider(outside - probe.allowed(warp(q)), q, outside, 0);
    const Bounds at_child = Bounds::around(warp(q), glm::vec3{half, half, flat ? 0 : half});
    const double bound = glm::min(node.stretch(region), node.stretch_at_child(at_child));
    if (is_finite(bound)) {
      const double ratio = glm::distance(warp(p), warp(q)) / glm::distance(p, q);
      stretched.consider(ratio - 1.0001 * bound, q, ratio, bound);
    }
  }
  return stretched.failed()
             ? stretched.report(probe.subject(), "lengths grow by", "its stretch is")
             : strayed.report(probe.subject(), "the child's point leaves child_region by",
                              "may do so by");
}

/// Two values of the child on one side of `child_band` must look the same within the band.
inline testing::Report check_child_band(Probe& probe) {
  const Record& node = probe.node.record();
  const auto size = static_cast<float>(probe.size);
  Worst worst;
  for (std::size_t i = 0; i <= probe.count / 2; ++i) {
    const float low = size * probe.random.uniform(-0.2f, 0.2f);
    const Interval band{low, low + size * probe.random.uniform(0, 0.3f)};
    const Interval below = node.child_band(band);
    const double edge = i % 2 == 0 ? below.low : below.high;
    const glm::dvec3 p = probe.anywhere();
    const auto seen = [&](double beyond) {
      const double d = edge + (i % 2 == 0 ? -beyond : beyond);
      return glm::clamp(run_stage(node, Stage::finish, p, d).x, double{band.low},
                        double{band.high});
    };
    if (is_finite(edge)) {
      worst.compare(p, seen(probe.allowed(p)), seen(size), probe.allowed(p));
    }
  }
  return worst.report(probe.subject(), "a value just outside child_band gives",
                      "one further out gives");
}

}  // namespace sdfgl::detail

namespace sdfgl::testing {

/// What the top node declares is true: `convex`, `symmetric`, `exact`, `blend`, `stretch`,
/// `stretch_at_child`, `child_region`, `child_band`, `steady` and `narrow`.
inline Report check_declarations(const Sdf& node, const CheckOptions& options = {}) {
  detail::Probe probe{node, options};
  const detail::Record& record = node.record();
  const Kind& kind = *record.kind;
  Report report;
  const auto check_if = [&](bool declared, const auto& check) {
    report = report && declared ? check(probe) : report;
  };
  const bool plain = kind.role == Role::primitive && !kind.has(detail::Stage::accumulate);
  check_if(plain && (kind.convex || kind.symmetric),
           [&](auto&) { return check_convex(node, options); });
  check_if(kind.convex && kind.has(detail::Stage::accumulate), detail::check_convex_items);
  check_if(kind.convex && kind.has(detail::Stage::finish), detail::check_convex_finish);
  check_if(kind.steady && !kind.has(detail::Stage::samples), detail::check_steady);
  check_if(kind.narrows, detail::check_narrow);
  check_if(kind.symmetric, detail::check_symmetric);
  // A modifier is exact only if its child is.
  const detail::Record& base = kind.arity() == 1 ? *record.children[0] : record;
  check_if(kind.exact && base.kind->exact && base.size == 1 && !node.bounds().empty(),
           [](detail::Probe& same) { return detail::check_distances(same, false); });
  check_if(record.blend.type != Blend::Type::other, detail::check_blend);
  check_if(kind.has(detail::Stage::warp) && !kind.linear, detail::check_warp);
  check_if(kind.has(detail::Stage::finish), detail::check_child_band);
  return report;
}

}  // namespace sdfgl::testing

#include <sdfgl/detail/core/macros_on.inc>

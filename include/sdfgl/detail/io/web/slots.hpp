#pragma once

// Where each number lies among the flat_numbers of a page's inline shader.

#include <sdfgl/detail/io/web/gpu_data.hpp>
#include <sdfgl/detail/shader/inline/code.hpp>

namespace sdfgl::detail {

/// A box or a ball around an operand. It holds only until an edit touches that operand or a node
/// above it, and then these numbers, which let every ray through, take its place.
struct Opening {
  std::size_t use = 0;
  std::vector<std::size_t> where{};
  std::vector<float> numbers{};
};

class Slots {
 public:
  std::vector<std::vector<std::size_t>> of_use;  ///< its parameters', and then its items'
  std::vector<Opening> openings;
  std::vector<std::size_t> slopes;
  std::size_t rounding = 0;

  /// `params` are those of `root` under `options`, whose storage is packed.
  Slots(const Record& root, const CodeOptions& options, const Params& params) : of_use(root.size) {
    const ShaderNames names{options};
    Uniforms packed{Storage::packed};
    packed.places = &places_;
    first_ = flat_place(params, names.uniform("params"));
    for (const Occurrence& at : occurrences_of(root)) {
      packed.add(at, {}, nullptr);
      of_use[at.index] = take(places_.size() - taken_);
    }

    const ChainPlan plan = InlineCode{root, options}.plan();
    const BoundTests stored{plan, 1, names, packed, false};
    openings.resize(plan.guards.size());
    for (const std::vector<Link>& chain : plan.chains) {
      for (const Link& link : chain) {
        if (link.guard >= 0)
          openings[static_cast<std::size_t>(link.guard)].use = link.operand.index;
      }
    }
    const glm::vec4 ball = ball_of(Bounds::everywhere());
    const Bounds box = shader_box(Bounds::everywhere());
    for (Opening& guard : openings) open(guard, take(4), ball);

    Opening& whole = openings.emplace_back();
    for (std::size_t i = 0; i < plan.covers.size(); ++i) {
      for (const glm::vec4& all : {ball, glm::vec4{box.min, 0}, glm::vec4{box.max, 0}}) {
        open(whole, take(4), all);
      }
    }
    for (const auto& [suffix, corner] : {std::pair{"_min", box.min}, std::pair{"_max", box.max}}) {
      const std::size_t at = flat_place(params, names.box() + suffix);
      open(whole, {at, at + 1, at + 2}, corner);
    }

    slopes = take(places_.size() - taken_);
    if (plan.unguarded.steep) slopes.push_back(flat_place(params, names.uniform("slope")));
    rounding = flat_place(params, names.uniform("rounding"));
  }

 private:
  /// The slots of the next numbers that were stored.
  std::vector<std::size_t> take(std::size_t count) {
    std::vector<std::size_t> where(count);
    for (std::size_t& slot : where) slot = first_ + places_[taken_++];
    return where;
  }

  template <class Vector>
  static void open(Opening& opening, const std::vector<std::size_t>& where, const Vector& all) {
    opening.where.insert(opening.where.end(), where.begin(), where.end());
    each_number(all, [&](float x) { opening.numbers.push_back(x); });
  }

  std::vector<std::size_t> places_;
  std::size_t first_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace sdfgl::detail

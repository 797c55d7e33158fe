#pragma once

// Asks nodes what they are within a cell, and turns their answers into steps.

#include <sdfgl/detail/analysis/extent.hpp>
#include <sdfgl/detail/prune/step_store.hpp>
#include <sdfgl/node/sdf.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// What a pruned list is for.
enum class Purpose : std::uint8_t {
  /// To be run on the CPU, where it changes no value within its band.
  queries,
  /// To be encoded for a shader, which folds placements into its leaves for free. It leaves out the
  /// faint pull of links far back in a chain of blends.
  shader,
};

/// Stands for a child that is below its band all over a cell.
struct Constant : Primitive<Constant> {
  float value;

  static constexpr std::string_view name = "constant";
  static constexpr auto fields = field_list(field("value", &Constant::value));
  static constexpr bool convex = true;

  explicit Constant(float value_) : value(value_) {}

  template <Scalar T>
  static T distance(Vec3<T> /*p*/, T level) {
    return level;
  }

  [[nodiscard]] static Extent extent(float /*level*/) { return Bounds::everywhere(); }
};

/// Calls `use(line, band)` for each of an answer's lines that can matter for a child with these
/// values, with the values of the child that the line takes into the answer's band.
template <std::invocable<const Narrowing::Line&, Interval> Use>
void each_line_that_matters(const Narrowing& answer, Interval values, const Use& use) {
  const auto through = [](Interval x, float scale, float shift) {
    const Interval ends{x.low * scale + shift, x.high * scale + shift};
    return scale < 0 ? Interval{ends.high, ends.low} : ends;
  };
  const auto range = [&](const Narrowing::Line& line) {
    return through(values, line.scale, line.shift);
  };
  // The line that is greatest at its lowest stays, and so does any that can pass it in the band.
  const Narrowing::Line* best = answer.lines.data();
  for (const Narrowing::Line& line : answer.lines) {
    best = range(line).low > range(*best).low ? &line : best;
  }
  const float to_pass = glm::max(range(*best).low, answer.band.low);
  for (const Narrowing::Line& line : answer.lines) {
    if (&line == best || !(range(line).high < to_pass)) {
      use(line, through(answer.band, 1 / line.scale, -line.shift / line.scale));
    }
  }
}

class Narrower {
 public:
  Narrower(Purpose purpose, StepStore& store) : purpose_(purpose), store_(&store) {}

  /// The answer lasts until the next question. `region` is in the step's own space.
  const Narrowing& ask(const Step& step, const Bounds& region, Interval band) {
    items_.clear();
    if (step.kind->has(Stage::accumulate)) {
      read_items(step.arguments + step.kind->argument_count, items_);
    }
    answer_.ask(region, band, items_);
    if (!region.empty()) {
      step.record->narrow(answer_);
    }
    return answer_;
  }

  /// The leaf that was last asked about, with only the items of its answer.
  const Step* with_fewer_items(const Step& leaf) {
    const std::vector<glm::vec4>& items = answer_.fewer_items;
    if (items.empty() || items.size() >= items_.size()) {
      return &leaf;
    }
    numbers_.assign(leaf.arguments, leaf.arguments + leaf.kind->argument_count);
    numbers_.push_back(static_cast<float>(items.size()));
    for (const glm::vec4& item : items) {
      each_number(item, [&](float x) { numbers_.push_back(x); });
    }
    Step fewer = leaf;
    fewer.work = static_cast<float>(items.size());
    const Step* made = store_->add(fewer, numbers_);
    return made != nullptr ? made : &leaf;
  }

  /// Whether a shader's cells may give this modifier a Constant for its child.
  static bool takes_constants(const Kind& kind) {
    return kind.convex && kind.reads_point && kind.has(Stage::finish) && !kind.has(Stage::warp);
  }

  static const Record& constant_record() {
    static const Ref record = to_record(Constant{0});
    return *record;
  }

  /// A leaf at or below `value`. Rounding it lets cells share one.
  const Step* constant_below(float value) {
    const Record& record = constant_record();
    const float rounded = -std::exp2(4 * std::ceil(0.25f * std::log2(glm::max(-value, 1e-30f))));
    return store_->add({Action::leaf, false, 1, 1, record.kind, &record}, std::array{rounded});
  }

  const Step* line(const Narrowing::Line& line) {
    return store_->add({Action::line}, std::array{line.scale, line.shift});
  }

  /// A place in stead of `enter`, at `to_child` times its point.
  const Step* place(const Step& enter, const glm::mat4& to_child = glm::mat4{1.0f}) {
    return store_->add_place(glm::mat4{glm::dmat4{to_child} * glm::dmat4{enter.matrix()}});
  }

  /// A place for each copy in the last answer, which was about `enter`. Nothing, if it is better to
  /// keep the modifier, whose child has `child_steps` steps.
  std::span<const Step* const> places(const Step& enter, std::size_t child_steps) {
    places_.clear();
    if (answer_.copies.empty() || (answer_.copy_count() > 1 && !enter.loops()) ||
        !worth_copies(enter, child_steps)) {
      return {};
    }
    // Many copies that a point looks at are nowhere near the band.
    const Record& child = *enter.record->children[0];
    const bool filters = answer_.copy_count() > 1 && child.dimension == 3;
    const Bounds matters = filters ? box_of(child, answer_.band.high) : Bounds::everywhere();
    for (const Narrowing::Copies& some : answer_.copies) {
      const Bounds first = answer_.region.transformed(some.to_child);
      some.each_shift([&](glm::vec3 back) {
        if (!Bounds{first.min - back, first.max - back}.intersected(matters).empty()) {
          glm::mat4 to_child = some.to_child;
          to_child[3] -= glm::vec4{back, 0};
          places_.push_back(place(enter, to_child));
        }
      });
    }
    if (places_.empty()) {
      places_.push_back(place(enter, answer_.copies[0].to_child));  // any shows that it is far
    }
    const bool stored = std::find(places_.begin(), places_.end(), nullptr) == places_.end();
    return std::span{places_}.first(stored ? places_.size() : 0);
  }

  /// A repetition of more small shapes than this stays a loop in a shader, which takes no memory.
  static constexpr double most_spelt = 100'000;

 private:
  [[nodiscard]] bool worth_copies(const Step& enter, std::size_t child_steps) const {
    const Record& node = *enter.record;
    const Record& child = *node.children[0];
    const double count = answer_.copy_count();
    const auto steps = static_cast<double>(child_steps);
    if (purpose_ == Purpose::queries) {
      return enter.loops() && double{enter.work} * child.work > 12 && count <= 4 * enter.work + 4;
    }
    // A lattice of one instance needs no spelling out; see cells/gates.hpp.
    const bool lattice =
        child_steps == 1 && child.stands_in && answer_.copies[0].period != glm::vec3{0};
    return !lattice &&
           (node.spelt <= most_spelt || child.spelt >= Record::bulky || child.stands_in) &&
           (count <= 4 * enter.work || count * steps <= 2048);
  }

  /// Around the child's values up to `level`. Cell after cell asks much the same.
  Bounds box_of(const Record& child, float level) {
    if (&child != boxed_ || level > boxed_level_ || 2 * level < boxed_level_) {
      boxed_ = &child;
      boxed_level_ = level > 0 ? 1.4f * level : level;
      box_ = finder_.find(child, boxed_level_).box;
      box_ = box_.grown(1e-5f * glm::min(glm::length(box_.size()), limits::magnitude));
    }
    return box_;
  }

  Purpose purpose_;
  StepStore* store_;
  Narrowing answer_;
  std::vector<glm::vec4> items_;
  std::vector<float> numbers_;
  std::vector<const Step*> places_;
  ExtentFinder finder_;
  const Record* boxed_ = nullptr;
  float boxed_level_ = 0;
  Bounds box_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

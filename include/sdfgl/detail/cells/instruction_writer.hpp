#pragma once

#include <sdfgl/detail/analysis/band.hpp>
#include <sdfgl/detail/cells/row_store.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// All that decides one instruction, within one build.
struct Instruction {
  enum class Source : std::uint8_t {
    leaf,
    take,
    next_row,
    scale,
    coat,
    leave,
    again,
    finish,
    enter
  };

  const Step* step = nullptr;  ///< a leaf, a modifier or its enter; null for a scale
  const Step* sink = nullptr;  ///< a step that takes two values
  std::uint32_t base = 0;      ///< the placements above the step's frame, by number
  Source source = Source::leaf;
  bool from_below = false;
  bool sink_from_below = false;
  bool pushes = false;
  /// Slope, curvature and level. For a scale: factor, shift and gap. For an `again`: entries back.
  glm::vec3 numbers{0.0f};
  float sink_number = 0;  ///< a gap's factor, or a slope
  bool negates = false;   ///< with `shift`, only if there is no sink
  float shift = 0;

  bool operator==(const Instruction&) const = default;

  [[nodiscard]] std::uint64_t hash() const {
    const auto bits = [](float x) { return std::uint64_t{std::bit_cast<std::uint32_t>(x)}; };
    const std::uint64_t sum = bits(numbers.x) + 3 * bits(numbers.y) + 7 * bits(numbers.z) +
                              ((bits(sink_number) + bits(shift)) << 8U) +
                              (std::uint64_t{base} << 40U);
    return hash_address(sum + std::bit_cast<std::uintptr_t>(sink), step);
  }
};

/// Turns instructions into texels, and stores each once.
class InstructionWriter {
 public:
  InstructionWriter(const InstructionSet& set, RowStore& rows) : set_(set), rows_(rows) {}

  /// The number of the base that is `step`'s frame after base number `outer`. Base 0 is the
  /// identity.
  std::uint32_t base_under(std::uint32_t outer, const Step& step) {
    const glm::dmat4 matrix = glm::dmat4{step.matrix()} * bases_[outer];
    if (matrix == bases_[0]) {
      return 0;
    }
    const glm::mat4 rounded{matrix};
    return base_table_.find_or_add(
        hash_numbers(0, {&rounded[0].x, 16}), [&](std::uint32_t i) { return bases_[i] == matrix; },
        [&] {
          bases_.push_back(matrix);
          return static_cast<std::uint32_t>(bases_.size() - 1);
        });
  }

  struct Written {
    float address = 0;
    glm::vec3 link{0.0f};  ///< what a link has in common with the one before; 0 if it cannot be one
  };

  Written add(const Instruction& instruction) {
    const auto same = [&](std::uint32_t i) { return known_[i].first == instruction; };
    const auto make = [&] {
      known_.emplace_back(instruction, write(instruction));
      return static_cast<std::uint32_t>(known_.size() - 1);
    };
    return known_[table_.find_or_add(instruction.hash(), same, make)].second;
  }

  /// Puts `to_own * p` in the form `matrix * (p - origin)`, which loses less to rounding.
  static glm::vec3 origin_of(const glm::dmat4& to_own, const glm::dvec3& center = glm::dvec3{0.0}) {
    return glm::inverse(glm::dmat3{to_own}) * (center - glm::dvec3{to_own[3]});
  }

 private:
  using Source = Instruction::Source;

  Written write(const Instruction& in) {
    texels_.clear();
    arguments_.clear();
    const Kind* kind = in.step != nullptr ? in.step->kind : nullptr;
    glm::dmat4 to_own{1.0};
    glm::dvec3 center{0.0};
    bool has_extras = false;
    if (in.source == Source::scale) {
      arguments_ = {in.numbers.x, in.numbers.y, in.numbers.z};
    } else if (in.source == Source::coat) {
      each_number(in.step->record->coat, [&](float x) { arguments_.push_back(x); });
    } else if (in.source == Source::take && kind != nullptr) {
      arguments_.assign(in.step->arguments, in.step->arguments + kind->argument_count);
    } else if (in.source != Source::take && in.source != Source::next_row) {
      has_extras = in.source != Source::leaf || !kind->convex || kind->has(Stage::accumulate);
      if (in.source != Source::leave) {
        to_own = glm::dmat4{in.step->matrix()} * bases_[in.base];
        center = read_arguments(*in.step);
      }
    }

    glm::mat3 matrix{glm::dmat3{to_own}};
    if (in.source == Source::leaf && kind->round && is_turn(matrix)) {
      matrix = glm::mat3{1.0f};
    }
    const auto at = [&](std::size_t i) { return i < arguments_.size() ? arguments_[i] : 0.0f; };
    for (std::size_t i = (arguments_.size() + 3) / 4; i-- > 1;) {
      texels_.emplace_back(at(4 * i), at(4 * i + 1), at(4 * i + 2), at(4 * i + 3));
    }
    if (has_extras || !texels_.empty()) {
      texels_.push_back(has_extras ? extras(in) : glm::vec4{0.0f});
    }

    const bool turned = matrix != glm::mat3{1.0f};
    const std::size_t first = texels_.size();
    glm::vec4 head = sink_of(in);
    head.x = static_cast<float>(source_code(in)) * (in.from_below ? -1.0f : 1.0f);
    head.w = turned ? -glm::max(head.w, 1e-30f) : head.w;
    texels_.push_back(head);
    texels_.emplace_back(origin_of(to_own, center), at(0));
    for (int i = 0; turned && i < 3; ++i) {
      texels_.emplace_back(matrix[0][i], matrix[1][i], matrix[2][i],
                           at(1 + static_cast<std::size_t>(i)));
    }
    if (!turned && arguments_.size() > 1) {
      texels_.emplace_back(at(1), at(2), at(3), 0);
    }
    const std::span<const float> numbers{&texels_[0].x, 4 * texels_.size()};
    const bool links = in.source == Source::leaf && kind == set_.linked() && !turned &&
                       in.sink != nullptr && !in.sink->swapped &&
                       InstructionSet::links(Operator{*in.sink});
    return {RowStore::address(rows_.share(numbers, RowStore::Layout::in_one_row) + first),
            links ? glm::vec3{head.x, head.y, head.w} : glm::vec3{0.0f}};
  }

  static bool is_turn(const glm::mat3& matrix) {
    const glm::mat3 error = glm::transpose(matrix) * matrix - glm::mat3{1.0f};
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-6f;
  }

  /// Returns the centre, if that is not among the arguments.
  glm::vec3 read_arguments(const Step& step) {
    const Kind& kind = *step.kind;
    const bool centered = kind.centered;
    arguments_.assign(step.arguments + (centered ? 3 : 0), step.arguments + kind.argument_count);
    if (kind.has(Stage::accumulate)) {
      const float* array = step.arguments + kind.argument_count;
      const auto count = static_cast<std::size_t>(array[0]);
      arguments_.push_back(RowStore::address(rows_.share({array + 1, 4 * count})));
      arguments_.push_back(array[0]);
    }
    return centered ? from_numbers<glm::vec3>(step.arguments) : glm::vec3{0.0f};
  }

  /// Where a displacement's child is above `edge`, its value less `lift` serves for the formula's.
  static glm::vec4 extras(const Instruction& in) {
    constexpr float never = 1e30f;
    const float slope = glm::min(in.numbers.x, 1e12f);
    if (in.source != Source::finish) {
      return {slope, glm::min(in.numbers.y, 1e12f), in.numbers.z, never};
    }
    const Record& node = *in.step->record;
    const float level = glm::max(in.numbers.z, 0.0f);
    const bool displaces = node.kind->steep && node.kind->reads_point && is_finite(level);
    const float lift = displaces ? glm::max(lift_of(node, 0), lift_of(node, level)) : infinity;
    return is_finite(lift) && lift > 0 ? glm::vec4{slope, in.numbers.y, lift, level + 1.25f * lift}
                                       : glm::vec4{slope, 0, 0, never};
  }

  [[nodiscard]] std::size_t source_code(const Instruction& in) const {
    switch (in.source) {
      case Source::leaf: return set_.leaf(*in.step->kind);
      case Source::take: return set_.special(InstructionSet::take);
      case Source::next_row: return set_.special(InstructionSet::next_row);
      case Source::scale: return set_.special(InstructionSet::scale);
      case Source::leave: return set_.special(InstructionSet::leave);
      case Source::again: return set_.again(*in.step->kind);
      case Source::finish: return set_.finish(*in.step->kind);
      case Source::enter: return set_.enter(*in.step->kind);
      default:
        return set_.special(in.step->kind->channel == Channel::color ? InstructionSet::paint
                                                                     : InstructionSet::tag);
    }
  }

  [[nodiscard]] glm::vec4 sink_of(const Instruction& in) const {
    if (in.sink == nullptr) {
      return {0, (in.pushes ? 1.0f : 0.5f) * (in.negates ? -1.0f : 1.0f), in.shift, in.sink_number};
    }
    const Operator which{*in.sink};
    const auto code = static_cast<float>(set_.combine(which, in.sink->swapped));
    // A join is concave, and a meet or a cut convex.
    const bool concave = which.type == Blend::Type::join && which.by_secants();
    const bool has_one = which.kind != nullptr && which.kind->argument_count == 1;
    return {0, in.sink_from_below != concave ? -code : code, has_one ? in.sink->arguments[0] : 0,
            glm::min(in.sink_number, 1e12f)};
  }

  const InstructionSet& set_;
  RowStore& rows_;
  std::vector<glm::dmat4> bases_{glm::dmat4{1.0}};
  HashTable base_table_;
  std::vector<std::pair<Instruction, Written>> known_;
  HashTable table_;
  std::vector<glm::vec4> texels_;
  std::vector<float> arguments_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

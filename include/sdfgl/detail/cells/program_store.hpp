#pragma once

#include <sdfgl/detail/cells/row_store.hpp>
#include <sdfgl/detail/prune/pruner.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <unordered_map>

namespace sdfgl::detail {

/// A pruned list of steps, with each step's Lipschitz bound.
struct CellProgram {
  std::span<const StepId> steps;
  std::span<const float> slopes;
};

/// Encodes programs into the program texture, and stores equal ones once. A program holds copies of
/// its parameters, so it stays valid whatever happens to the tree.
class ProgramStore {
 public:
  ProgramStore(Texture& texture, std::size_t max_rows, const InstructionSet& set)
      : rows_(texture, max_rows), set_(set) {
    rows_.write(0, used_);
  }

  [[nodiscard]] std::size_t used() const { return used_; }

  /// Returns the program's address. If the scene has coats, they have a longer program of their
  /// own, whose address is in the texel before.
  float add(const Program& source, const CellProgram& cell) {
    check_depth(source, cell);
    find_signs(source, cell);
    if (!set_.painted && !set_.tagged) {
      return store(source, cell, false, nullptr);
    }
    const float coated = store(source, cell, true, nullptr);
    return store(source, cell, false, &coated);
  }

 private:
  static constexpr auto row = static_cast<std::size_t>(row_length);

  static void check_depth(const Program& source, const CellProgram& cell) {
    std::size_t values = 0;
    std::size_t scopes = 0;
    for (const StepId id : cell.steps) {
      const Step& step = step_of(source, id);
      const bool scoped = step.action == Action::enter || step.action == Action::leave;
      const std::size_t for_samples = scoped && step.kind->has(Stage::samples) ? 1 : 0;
      if (step.action == Action::leaf || step.action == Action::enter) {
        values += scoped ? for_samples : 1;
        scopes += scoped ? 1 : 0;
      } else if (step.action == Action::combine || step.action == Action::leave) {
        values -= scoped ? for_samples : 1;
        scopes -= scoped ? 1 : 0;
      }
      if (values > max_value_depth || scopes > max_scope_depth) {
        fail({describe(*step.record), " lies under ", scopes, " warps with ", values,
              " values pending, but the "
              "large-scene shader's stack is limited to ",
              max_scope_depth, " and ", max_value_depth});
      }
    }
  }

  /// Notes for each step whether the marcher needs its value bounded from below or from above.
  void find_signs(const Program& source, const CellProgram& cell) {
    from_below_.resize(cell.steps.size());
    waiting_.assign(1, 1);
    for (std::size_t i = cell.steps.size(); i-- > 0;) {
      const Step& step = step_of(source, cell.steps[i]);
      if (step.action == Action::enter) {
        continue;
      }
      const char sign = from_below_[i] = waiting_.back();
      const char opposite = sign != 0 ? 0 : 1;
      if (step.action == Action::leaf) {
        waiting_.pop_back();
      } else if (step.action == Action::negate) {
        waiting_.back() = opposite;
      } else if (step.action == Action::combine) {
        const bool cuts = step.record->blend.type == Blend::Type::cut;
        waiting_.back() = cuts && step.swapped ? opposite : sign;
        waiting_.push_back(cuts && !step.swapped ? opposite : sign);
      }
    }
  }

  [[nodiscard]] float code(std::size_t number, const Kind& kind, bool behind, float slope) const {
    auto value = static_cast<float>(number);
    if (!set_.has_secants(kind)) {
      // Rounding the fraction down rounds the bound up. The least fraction stands for no bound.
      value += glm::clamp(std::floor(0x1p14f / (1 + slope)), 1.0f, 0x1p14f) * 0x1p-16f;
    }
    return behind ? -value : value;
  }

  void encode(const Program& source, const CellProgram& cell, bool with_coats) {
    texels_.clear();
    open_scopes_.clear();
    bool sink_free = false;
    for (std::size_t i = 0; i < cell.steps.size(); ++i) {
      const Step& step = step_of(source, cell.steps[i]);
      const bool below = from_below_[i] != 0;
      if (step.action == Action::combine) {
        const bool is_short = step.kind->argument_count <= 1;
        if (!sink_free || !is_short) {
          special(InstructionSet::take,
                  is_short ? std::span<const float>{} : step.record->arguments);
        }
        // A join is concave, and a meet or a cut convex.
        const bool concave =
            step.record->blend.type == Blend::Type::join && set_.has_secants(*step.kind);
        texels_[head_].y = code(set_.combine(*step.kind, step.swapped), *step.kind,
                                below != concave, cell.slopes[i]);
        texels_[head_].z = step.kind->argument_count == 1 ? step.arguments[0] : 0;
        sink_free = false;
      } else if (step.action == Action::negate) {
        special(InstructionSet::scale, std::array{-1.0f, 0.0f});
        sink_free = true;
      } else if (step.kind->linear) {
        sink_free = linear(step, with_coats) || sink_free;
      } else {
        formula(step, below, cell.slopes[i]);
        sink_free = step.action != Action::enter;
        sink_free = coat(step, with_coats && step.action != Action::enter) || sink_free;
      }
    }
    texels_[head_].w = -texels_[head_].w;
  }

  bool linear(const Step& step, bool with_coats) {
    const Placement own = step.record->placement();
    const bool scales = own.scale != 1 || own.shift != 0;
    if (scales) {
      special(InstructionSet::scale, std::array{own.scale, own.shift});
    }
    return coat(step, with_coats) || scales;
  }

  bool coat(const Step& step, bool with_coats) {
    if (!with_coats || step.kind->channel == Channel::none) {
      return false;
    }
    const glm::vec4& value = step.record->coat;
    special(step.kind->channel == Channel::color ? InstructionSet::paint : InstructionSet::tag,
            std::array{value.x, value.y, value.z, value.w});
    return true;
  }

  void special(InstructionSet::Special which, std::span<const float> arguments) {
    instruction(static_cast<float>(set_.special(which)), {}, glm::mat3{1.0f}, arguments);
  }

  /// A leaf, or a modifier's enter or finish. A leave finds its point as its enter did.
  void formula(const Step& step, bool below, float slope) {
    const Kind& kind = *step.kind;
    const float* frame = step.frame;
    if (step.action == Action::enter) {
      open_scopes_.push_back(frame);
    } else if (step.action == Action::leave) {
      frame = open_scopes_.back();
      open_scopes_.pop_back();
    }
    const bool centered = set_.centered(kind);
    arguments_.assign(step.arguments + (centered ? 3 : 0), step.arguments + kind.argument_count);
    if (kind.has(Stage::accumulate)) {
      arguments_.push_back(store_items(*step.record));
      arguments_.push_back(static_cast<float>(step.record->item_count()));
    }
    glm::vec3 origin = centered ? from_numbers<glm::vec3>(step.arguments) : glm::vec3{0.0f};
    glm::mat3 matrix{1.0f};
    if (frame != nullptr) {
      const auto whole = from_numbers<glm::mat4>(frame);
      matrix = glm::mat3{whole};
      origin = glm::inverse(glm::dmat3{matrix}) * (glm::dvec3{origin} - glm::dvec3{whole[3]});
    }
    const bool first = texels_.empty();
    const std::size_t number = step.action == Action::leaf    ? set_.leaf(kind)
                               : step.action == Action::enter ? set_.enter(kind)
                                                              : set_.finish(kind);
    instruction(code(number, kind, below, step.action == Action::enter ? 1 : slope), origin, matrix,
                arguments_);
    texels_[head_].y =
        step.action == Action::leaf && !first ? InstructionSet::push : InstructionSet::set;
  }

  void instruction(float source, glm::vec3 origin, const glm::mat3& matrix,
                   std::span<const float> arguments) {
    const auto at = [&](std::size_t i) { return i < arguments.size() ? arguments[i] : 0.0f; };
    head_ = texels_.size();
    texels_.emplace_back(source, InstructionSet::set, 0, 0);
    texels_.emplace_back(origin, at(0));
    if (arguments.size() > 4 || matrix != glm::mat3{1.0f}) {
      for (int i = 0; i < 3; ++i) {
        texels_.emplace_back(matrix[0][i], matrix[1][i], matrix[2][i],
                             at(1 + static_cast<std::size_t>(i)));
      }
      for (std::size_t i = 4; i < arguments.size(); i += 4) {
        texels_.emplace_back(at(i), at(i + 1), at(i + 2), at(i + 3));
      }
    } else if (arguments.size() > 1) {
      texels_.emplace_back(at(1), at(2), at(3), 0);
    }
    texels_[head_].w = static_cast<float>(texels_.size() - head_);
  }

  float store_items(const Record& node) {
    const auto found = known_.find(node.content);
    if (found != known_.end()) {
      return found->second;
    }
    const std::size_t count = node.item_count();
    std::copy_n(&node.arguments[node.kind->argument_count + 1], 4 * count,
                rows_.write(used_, count));
    used_ += count;
    return known_[node.content] = RowStore::address(used_ - count);
  }

  float store(const Program& source, const CellProgram& cell, bool with_coats,
              const float* before) {
    encode(source, cell, with_coats);
    const std::uint64_t key =
        hash_numbers(before != nullptr ? std::bit_cast<std::uint32_t>(*before) : 0,
                     {&texels_[0].x, 4 * texels_.size()});
    const auto found = known_.find(key);
    if (found != known_.end()) {
      return found->second;
    }
    if (before != nullptr) {
      *rows_.write(used_++, 1) = *before;
    }
    const float address = RowStore::address(used_);
    for (std::size_t i = 0; i < texels_.size();) {
      const auto length = static_cast<std::size_t>(std::abs(texels_[i].w));
      if (used_ % row + length + 1 > row) {
        const glm::vec4 jump{set_.special(InstructionSet::next_row), 0, 0, 1};
        std::copy_n(&jump.x, 4, rows_.write(used_, 1));
        used_ += row - used_ % row;
      }
      std::copy_n(&texels_[i].x, 4 * length, rows_.write(used_, length));
      used_ += length;
      i += length;
    }
    return known_[key] = address;
  }

  RowStore rows_;
  const InstructionSet& set_;
  std::size_t used_ = 1;  ///< texels; address 0 means no program
  std::unordered_map<std::uint64_t, float> known_;

  std::vector<glm::vec4> texels_;
  std::size_t head_ = 0;
  std::vector<float> arguments_;
  std::vector<char> from_below_, waiting_;
  std::vector<const float*> open_scopes_;
};

}  // namespace sdfgl::detail

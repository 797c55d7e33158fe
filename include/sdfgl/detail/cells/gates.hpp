#pragma once

// Where a cell is the union of some instances and the rest, a ray can march through each instance's
// own cells in turn. A gate says how: it places one copy, or a lattice of copies that do not
// overlap.

#include <sdfgl/detail/analysis/rounding.hpp>
#include <sdfgl/detail/cells/grid.hpp>
#include <sdfgl/detail/prune/pruner.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

inline bool is_stand_in(const Step& step) {
  return step.action == Action::leaf && step.record->stands_in;
}

inline bool has_stand_in(StepList list) {
  return std::any_of(list.begin(), list.end(), [](const Step* step) { return is_stand_in(*step); });
}

/// Which instance a stand-in is for.
inline std::size_t slot_of(const Step& stand_in) {
  return static_cast<std::size_t>(stand_in.arguments[6]);
}

/// An instance's cells.
struct GateTarget {
  Grid grid;
  glm::vec3 corner{0.0f};  ///< the texture coordinates of its first cell
  glm::vec2 rounding{0.0f};
  std::vector<const Step*> list;  ///< for cells in which it blends with something else
};

struct Gate {
  std::size_t slot = 0;
  glm::dmat4 to_instance{1.0};       ///< for the first copy
  float scale = 1;                   ///< of the instance's values
  glm::vec4 color{0.0f}, tag{0.0f};  ///< coats over it
  glm::vec3 stride{1e30f};
  glm::ivec3 count{1};
};

/// A gate as the shader reads it.
inline std::array<glm::vec4, 11> gate_texels(const Gate& gate, glm::vec3 origin,
                                             const GateTarget& target) {
  const glm::mat3 rows = glm::transpose(glm::mat3{glm::dmat3{gate.to_instance}});
  const Grid& grid = target.grid;
  const glm::mat4 to_scene{glm::inverse(gate.to_instance)};
  Extent ball{grid.box().transformed(to_scene)};
  ball.radius = 0;
  CellBox{{0, 0, 0}, {2, 2, 2}}.each([&](glm::ivec3 corner) {
    const glm::vec3 point{to_scene *
                          glm::vec4{grid.origin + glm::vec3{corner} * grid.box().size(), 1}};
    ball.radius =
        glm::max(ball.radius, glm::distance(point, ball.center) + 1e-6f * glm::length(point));
  });
  return {
      {{origin, gate.scale},
       {rows[0], gate.stride.x},
       {rows[1], gate.stride.y},
       {rows[2], gate.stride.z},
       {grid.origin, grid.cell_size},
       {grid.cells.end, target.rounding.x},
       {gate.count - 1, 1 / grid.cell_size},
       {target.corner, target.rounding.y},
       gate.color,
       gate.tag,
       {ball.center, gate.count == glm::ivec3{1} ? 1.001f * ball.radius * ball.radius : 3e38f}}};
}

/// Takes the instances out of a list.
class GateSplitter {
 public:
  std::vector<Gate> gates;
  std::vector<const Step*> steps;  ///< the rest, which may be nothing
  std::vector<StepBounds> bounds;

  /// Returns false if an instance is blended, cut or warped in this list, and so needs spelling
  /// out.
  bool split(StepList list, std::span<const StepBounds> list_bounds,
             std::span<const GateTarget> targets) {
    gates.clear();
    steps.clear();
    bounds.clear();
    operands_.clear();
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Step& step = *list[i];
      const bool is_lattice = step.action == Action::enter && step.loops() &&
                              is_stand_in(*list[i + 1]) && list[i + 2]->closes() &&
                              list[i + 1]->frame == nullptr;
      bool kept = true;
      if (step.action == Action::leaf || step.opens()) {
        operands_.push_back({&step, steps.size(), gates.size()});
        kept = !is_stand_in(step) && !is_lattice;
        if (is_stand_in(step)) {
          gates.push_back({slot_of(step), step.matrix()});
        } else if (is_lattice && !add_lattice(step, targets, slot_of(*list[i + 1]))) {
          return false;
        }
        i += is_lattice ? 2 : 0;
      } else if (!(step.takes_two() ? join(step, kept) : pass(step, kept))) {
        return false;
      }
      if (kept) {
        steps.push_back(&step);
        bounds.push_back(list_bounds[i]);
      }
    }
    return true;
  }

 private:
  /// A value on the stack, or an open scope: where its steps and gates begin.
  struct Operand {
    const Step* first;
    std::size_t step, gate;
  };

  bool join(const Step& step, bool& kept) {
    const Operand second = operands_.back();
    operands_.pop_back();
    const Operand& first = operands_.back();
    kept = first.step < second.step && second.step < steps.size();
    const Blend blend = step.blend();
    return first.gate == gates.size() || (blend.type == Blend::Type::join && blend.width == 0);
  }

  bool pass(const Step& step, bool& kept) {
    const Operand child = operands_.back();
    kept = child.step < steps.size();
    const std::span<Gate> own = std::span{gates}.subspan(child.gate);
    if (step.closes()) {
      operands_.pop_back();
      steps.resize(kept ? steps.size() : operands_.back().step);
      bounds.resize(steps.size());
      for (Gate& gate : own) {
        gate.to_instance *= glm::dmat4{operands_.back().first->matrix()};
      }
      return own.empty() || step.action == Action::unplace;
    }
    if (!own.empty() &&
        (step.action != Action::adjust || !step.kind->linear || step.line().shift != 0)) {
      return false;
    }
    for (Gate& gate : own) {
      gate.scale *= step.line().scale;
      glm::vec4& coat = step.kind->channel == Channel::color ? gate.color : gate.tag;
      coat = coat.w > 0 ? coat : step.record->coat;
    }
    return true;
  }

  /// Copies that overlap go to different gates, each of which takes every second or third.
  bool add_lattice(const Step& enter, std::span<const GateTarget> targets, std::size_t slot) {
    all_.ask(Bounds::everywhere(), {0, 0});
    enter.record->narrow(all_);
    if (all_.copies.size() != 1) {
      return false;
    }
    const Narrowing::Copies& lattice = all_.copies[0];
    const glm::vec3 pitch = glm::abs(lattice.period);
    const glm::ivec3 apart{
        glm::min(glm::ceil(targets[slot].grid.box().size() / glm::max(pitch, 1e-12f)),
                 glm::vec3{lattice.count})};
    constexpr double most_gates = 125;
    if (static_cast<double>(apart.x) * apart.y * apart.z > most_gates) {
      return false;
    }
    CellBox{{0, 0, 0}, apart}.each([&](glm::ivec3 first) {
      Gate gate{slot, glm::dmat4{lattice.to_child} * glm::dmat4{enter.matrix()}};
      gate.count = (lattice.count - first + apart - 1) / apart;
      const glm::dvec3 lowest =
          glm::min(glm::dvec3{lattice.period} * glm::dvec3{lattice.count - 1}, 0.0);
      gate.to_instance[3] -= glm::dvec4{lowest + glm::dvec3{pitch} * glm::dvec3{first}, 0};
      for (int axis = 0; axis < 3; ++axis) {
        gate.stride[axis] =
            gate.count[axis] > 1 ? pitch[axis] * static_cast<float>(apart[axis]) : 1e30f;
      }
      gates.push_back(gate);
    });
    return true;
  }

  std::vector<Operand> operands_;
  Narrowing all_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// A web page cannot run a node's constructor, so its sliders are tables: for each position, the
// numbers that the library itself gives the shader. Two sliders move together only if their effects
// add up; otherwise moving one sends the other home.

#include <sdfgl/detail/tree/walk.hpp>
#include <sdfgl/shader/assemble.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sdfgl::detail {

struct Slider {
  std::string node;  ///< Its name, or else its kind and a number.
  std::string label;
  std::vector<double> values;
  std::size_t home = 0;  ///< The position of the scene's own value.
  /// The places in flat_numbers that it changes, and their numbers at each position.
  std::vector<std::size_t> targets;
  std::vector<std::vector<float>> rows;
  std::vector<std::size_t> rivals;  ///< Sliders that must be at home when this one is not.
};

/// Every number of every uniform, in order.
inline std::vector<float> flat_numbers(const Params& params) {
  std::vector<float> numbers;
  const auto add = [&](auto x) { numbers.push_back(static_cast<float>(x)); };
  params.visit([&]<class T>(const std::string&, const T& value) {
    if constexpr (FieldData<T>) {
      each_number(value, add);
    } else {
      for (const glm::vec4& item : value) each_number(item, add);
    }
  });
  return numbers;
}

class SliderPlanner {
 public:
  /// `options` must have no bound tests, since those depend on many nodes at once.
  SliderPlanner(const Sdf& tree, const ShaderOptions& options)
      : options_{options}, base_{params(tree, options)}, signature_{signature(tree, options)} {
    // Edits go by name, so a copy of the tree gets a name for each node: its index in nodes_.
    std::unordered_map<const Record*, Ref> copies{{nullptr, {}}};
    each_given_node(tree.record(), [&](const Record& node) {
      const std::array children{copies.at(node.given(0)), copies.at(node.given(1))};
      copies[&node] = node.over(children.data()).named(std::to_string(nodes_.size()));
      nodes_.emplace_back(Ref{&node});
    });
    tree_ = Sdf{copies.at(&tree.record())};
    base_ = unbounded(base_);
    home_ = flat_numbers(base_);
  }

  /// The params with every slider at home.
  [[nodiscard]] const Params& base() const { return base_; }

  /// At most `most` sliders, children's before their parents'.
  std::vector<Slider> plan(std::size_t most) {
    std::unordered_map<std::string_view, int> unnamed;
    for (std::size_t n = 0; n < nodes_.size(); ++n) {
      const Sdf& node = nodes_[n];
      const Kind& kind = *node.record().kind;
      if (kind.channel == Channel::tag) continue;
      const std::string name =
          node.name().empty() ? concat({kind.name, " ", ++unnamed[kind.name]}) : node.name();
      for (const FieldInfo& info : kind.fields) {
        if (info.type == FieldType::points) continue;
        const bool is_matrix = info.type == FieldType::mat4;  // Only its translation slides.
        const std::size_t count = is_matrix ? 3 : number_count(info.type);
        const std::string_view axes = kind.channel == Channel::color ? "rgba" : "xyzw";
        for (std::size_t i = 0; i < count; ++i) {
          cut_short_ = sliders_.size() == most;
          if (cut_short_) break;
          const std::string label = concat(
              {is_matrix ? "move" : info.name, count > 1 ? " " : "", axes.substr(i, count > 1)});
          add({n, &info, is_matrix ? 12 + i : i}, name, label);
        }
      }
    }
    find_rivals();
    return sliders_;
  }

  /// Whether `plan` left out any for lack of room.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  /// One number of one field of one node.
  struct Target {
    std::size_t node;
    const FieldInfo* field;
    std::size_t index;
  };

  struct Setting {
    Target target;
    double value;
  };

  /// Holds still what follows from the whole tree's bounds, and opens the box so that it cuts
  /// nothing wherever the sliders go.
  [[nodiscard]] Params unbounded(Params all) const {
    const ShaderNames names{Assembler{options_}.code_options()};
    all.at(names.box() + "_min") = glm::vec3{-1e15f};
    all.at(names.box() + "_max") = glm::vec3{1e15f};
    for (const std::string& held : {names.uniform("reach"), names.uniform("rounding")}) {
      if (all.contains(held)) all.at(held) = base_.at(held);
    }
    return all;
  }

  /// Nothing if the library refuses the settings, or if they need another shader.
  [[nodiscard]] std::optional<std::vector<float>> numbers_for(
      std::initializer_list<Setting> settings) const {
    try {
      Sdf tree = tree_;
      for (const Setting& setting : settings) {
        const Target& target = setting.target;
        const std::string name = std::to_string(target.node);
        const FieldValue old = tree.find(name).field(target.field->name);
        std::vector<double> numbers{old.numbers().begin(), old.numbers().end()};
        numbers[target.index] = setting.value;
        tree = tree.with(name, target.field->name, {old.type(), std::move(numbers)});
      }
      if (signature(tree, options_) != signature_) return std::nullopt;
      return flat_numbers(unbounded(params(tree, options_)));
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// Sizes go from nothing to double, and places move by the node's own size.
  [[nodiscard]] double span_for(const Target& target, double value) const {
    const FieldInfo& info = *target.field;
    const Bounds box = nodes_[target.node].bounds();
    const double size = box.empty() || box.unbounded() ? 1.0f : glm::length(box.size()) / 2;
    const bool is_place = number_count(info.type) > 1 && info.range.low < 0;
    const double span = info.range.high <= 1 ? 1 : is_place ? size : std::abs(value);
    return span > 0 ? span : size / 2;
  }

  void add(const Target& target, const std::string& node, const std::string& label) {
    const double value = nodes_[target.node].field(target.field->name).numbers()[target.index];
    const FieldType type = target.field->type;
    const bool whole = type == FieldType::integer || type == FieldType::ivec3;
    const double step = whole ? 1 : span_for(target, value) / steps;
    Slider slider{node, label, {value}, 0, {}, {home_}, {}};
    for (const int direction : {-1, 1}) {
      for (int i = 1; i <= (whole ? 8 : steps); ++i) {
        const auto next = static_cast<double>(static_cast<float>(value + direction * i * step));
        std::optional<std::vector<float>> numbers = numbers_for({{target, next}});
        if (!numbers) break;
        const auto at = static_cast<std::ptrdiff_t>(direction < 0 ? 0 : slider.values.size());
        slider.values.insert(slider.values.begin() + at, next);
        slider.rows.insert(slider.rows.begin() + at, std::move(*numbers));
        slider.home += direction < 0 ? 1 : 0;
      }
    }
    keep_changes_only(slider);
    if (slider.targets.empty()) return;
    sliders_.push_back(std::move(slider));
    targets_.push_back(target);
  }

  void keep_changes_only(Slider& slider) const {
    for (std::size_t slot = 0; slot < home_.size(); ++slot) {
      const auto differs = [&](const std::vector<float>& row) { return row[slot] != home_[slot]; };
      if (std::any_of(slider.rows.begin(), slider.rows.end(), differs))
        slider.targets.push_back(slot);
    }
    for (std::vector<float>& row : slider.rows) {
      std::vector<float> changes;
      for (const std::size_t slot : slider.targets) changes.push_back(row[slot]);
      row = std::move(changes);
    }
  }

  /// Whether a node's numbers follow from its children too, as a repetition's sample count does.
  static bool reads_children(const Record& node) {
    if (node.kind->has(Stage::samples) || node.given_child != nullptr) return true;
    const std::array<Ref, 2> nothing{Ref{&empty_record()}, Ref{&empty_record()}};
    try {
      return node.over(nothing.data())->arguments != node.arguments;
    } catch (const Error&) {
      return true;
    }
  }

  /// The nodes that may have a say in another node's numbers, or in the length of a safe step.
  [[nodiscard]] std::unordered_set<const Record*> entangled_nodes() const {
    std::unordered_set<const Record*> found, buried;
    for (auto parent = nodes_.rbegin(); parent != nodes_.rend(); ++parent) {
      const Record& node = parent->record();
      const bool passes_steps_on = node.kind->linear || node.blend.type == Blend::Type::join;
      const bool buries =
          buried.contains(&node) || reads_children(node) || (node.steep && !passes_steps_on);
      if (buries) buried.insert({node.given(0), node.given(1)});
      if ((buries || node.steep) && node.kind->channel == Channel::none) found.insert(&node);
    }
    return found;
  }

  void find_rivals() {
    const std::unordered_set<const Record*> entangled = entangled_nodes();
    const auto is_entangled = [&](std::size_t i) {
      return entangled.contains(&nodes_[targets_[i].node].record());
    };
    for (std::size_t a = 0; a < sliders_.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const bool one_node = targets_[a].node == targets_[b].node;
        if ((is_entangled(a) && is_entangled(b)) || (one_node && !add_up(a, b))) {
          sliders_[a].rivals.push_back(b);
          sliders_[b].rivals.push_back(a);
        }
      }
    }
  }

  /// Tries two sliders at each pair of their ends.
  [[nodiscard]] bool add_up(std::size_t a, std::size_t b) const {
    for (const std::size_t i : {std::size_t{0}, sliders_[a].values.size() - 1}) {
      for (const std::size_t j : {std::size_t{0}, sliders_[b].values.size() - 1}) {
        const std::optional<std::vector<float>> truth = numbers_for(
            {{targets_[a], sliders_[a].values[i]}, {targets_[b], sliders_[b].values[j]}});
        if (!truth) return false;
        std::vector<float> sum = home_, scale(home_.size());
        apply(sliders_[a], i, sum, scale);
        apply(sliders_[b], j, sum, scale);
        for (std::size_t k = 0; k < sum.size(); ++k) {
          if (std::abs(sum[k] - (*truth)[k]) > 1e-6f * scale[k]) return false;
        }
      }
    }
    return true;
  }

  /// Adds a slider's effect to `sum`, and the size of the numbers that it took to `scale`.
  void apply(const Slider& slider, std::size_t position, std::vector<float>& sum,
             std::vector<float>& scale) const {
    for (std::size_t i = 0; i < slider.targets.size(); ++i) {
      const std::size_t slot = slider.targets[i];
      sum[slot] += slider.rows[position][i] - home_[slot];
      scale[slot] += std::abs(slider.rows[position][i]) + std::abs(home_[slot]);
    }
  }

  static constexpr int steps = 40;  // each way

  const ShaderOptions& options_;
  Params base_;
  std::uint64_t signature_;
  std::vector<float> home_;
  Sdf tree_;
  std::vector<Sdf> nodes_;
  std::vector<Slider> sliders_;
  std::vector<Target> targets_;
  bool cut_short_ = false;
};

}  // namespace sdfgl::detail

#pragma once

// A tree as a list of controls, and the trees that other values of those controls give.

#include <sdfgl/detail/glsl/occurrence.hpp>
#include <sdfgl/detail/io/web/control.hpp>
#include <sdfgl/detail/io/web/pose.hpp>
#include <sdfgl/node/sdf.hpp>

#include <optional>
#include <string>
#include <unordered_map>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct EditableField {
  std::size_t first = 0;  ///< of its controls
  std::size_t count = 0;
  std::optional<Pose<double>> pose{};
  std::string zero{};  ///< for a direction: the node's words for refusing a vector of zeros
};

/// A distinct node of the tree as the user gave it.
struct EditableNode {
  const Record* record = nullptr;
  std::array<std::size_t, 2> children{};
  std::vector<EditableField> fields{};
  std::vector<std::size_t> controls{};
  std::string_view fixed{};  ///< why it has no `fields`, if it has none
};

/// A node where the shader runs it. Under a Revolve that may be the half of the user's node.
struct Use {
  Occurrence at;
  std::size_t node = 0;
  std::size_t parent = 0;

  [[nodiscard]] std::size_t end() const { return at.index + at.node->size; }
};

class EditableTree {
 public:
  /// A longer outline would bury the panel in boxes, and its formula grows with each point.
  static constexpr std::size_t most_points = 64;

  std::vector<EditableNode> nodes;  ///< children first, as in a scene file
  std::vector<Control> controls;
  std::vector<Use> uses;  ///< parents first, by their occurrence's index

  explicit EditableTree(const Record& root) {
    std::unordered_map<const Record*, std::size_t> numbers;
    each_given_node(root, [&](const Record& record) {
      numbers.emplace(&record, nodes.size());
      EditableNode& node = nodes.emplace_back(EditableNode{&record});
      for (std::size_t i = 0; i < record.kind->arity(); ++i) {
        node.children[i] = numbers.at(record.given(i));
      }
      add_controls(node);
    });
    uses.resize(root.size);
    uses[0] = {{&root}, top(), 0};
    for (std::size_t u = 0; u < uses.size(); ++u) {
      for (std::size_t i = 0; i < uses[u].at.node->kind->arity(); ++i) {
        const Occurrence child = uses[u].at.child(i);
        uses[child.index] = {child, nodes[uses[u].node].children[i], u};
      }
    }
  }

  [[nodiscard]] std::size_t top() const { return nodes.size() - 1; }

  [[nodiscard]] const Record& record_of(const Control& control) const {
    return *nodes[control.node].record;
  }
  [[nodiscard]] const EditableField& field_of(const Control& control) const {
    return nodes[control.node].fields[control.field];
  }

  /// Whether it changes how a modifier maps points, other than by a move.
  [[nodiscard]] bool warps(const Control& control) const {
    const Kind& kind = *record_of(control).kind;
    return kind.has(Stage::warp) &&
           !(kind.linear && field_of(control).pose && control.index < pose_turn);
  }

  /// The live controls that shape the uses from `first` up to `end`, each once.
  [[nodiscard]] std::vector<std::size_t> shaping(std::size_t first, std::size_t end) const {
    std::vector<char> seen(nodes.size());
    std::vector<std::size_t> found;
    for (std::size_t u = first; u < end; ++u) {
      if (std::exchange(seen[uses[u].node], char{1}) != 0) continue;
      for (const std::size_t c : nodes[uses[u].node].controls) {
        if (controls[c].live() && controls[c].shapes) found.push_back(c);
      }
    }
    return found;
  }

  /// The subtree of node `root` with these values. Throws if a node refuses them.
  [[nodiscard]] Ref edited(std::size_t root, std::span<const Setting> settings) const {
    std::vector<char> wanted(root + 1), own(root + 1);
    std::size_t first = root;
    for (const Setting& setting : settings) {
      own.at(controls[setting.control].node) = 1;
      first = std::min(first, controls[setting.control].node);
    }
    wanted[root] = 1;
    for (std::size_t n = root; n > first; --n) {
      for (std::size_t i = 0; wanted[n] != 0 && i < nodes[n].record->kind->arity(); ++i) {
        wanted[nodes[n].children[i]] = 1;
      }
    }

    std::vector<Ref> made(root + 1 - first);
    for (std::size_t n = first; n <= root; ++n) {
      const Record& record = *nodes[n].record;
      std::array<Ref, 2> children;
      bool changed = false;
      for (std::size_t i = 0; wanted[n] != 0 && i < record.kind->arity(); ++i) {
        const std::size_t child = nodes[n].children[i];
        const bool is_new = child >= first && made[child - first];
        children[i] = is_new ? made[child - first] : Ref{record.given(i)};
        changed = changed || is_new;
      }
      if (wanted[n] != 0 && own[n] != 0) {
        made[n - first] = make_record(*record.kind, children.data(), values_of(n, settings), "");
      } else if (changed) {
        made[n - first] = record.over(children.data());
      }
    }
    return made.back() ? made.back() : Ref{nodes[root].record};
  }

  /// The same, or null if a node refuses.
  [[nodiscard]] Ref attempt(std::size_t root, std::span<const Setting> settings) const {
    try {
      return edited(root, settings);
    } catch (const Error&) {
      return {};
    }
  }
  [[nodiscard]] Ref attempt(std::size_t root, Setting setting) const {
    return attempt(root, {&setting, 1});
  }

 private:
  [[nodiscard]] std::vector<FieldValue> values_of(std::size_t n,
                                                  std::span<const Setting> settings) const {
    std::vector<FieldValue> values = nodes[n].record->values();
    for (std::size_t f = 0; f < values.size(); ++f) {
      const EditableField& field = nodes[n].fields[f];
      std::vector<double> numbers{values[f].numbers().begin(), values[f].numbers().end()};
      if (field.pose) numbers.assign(field.pose->begin(), field.pose->end());
      for (const auto& [c, value] : settings) {
        if (c >= field.first && c < field.first + field.count) numbers[c - field.first] = value;
      }
      if (field.pose) {
        Pose<F64> pose;
        std::copy(numbers.begin(), numbers.end(), pose.begin());
        const std::vector<float> matrix = matrix_of(pose).numbers;
        numbers.assign(matrix.begin(), matrix.end());
      }
      values[f] = {values[f].type(), std::move(numbers)};
    }
    return values;
  }

  void add_controls(EditableNode& node) {
    const Record& record = *node.record;
    const Kind& kind = *record.kind;
    const std::vector<FieldValue> values = record.values();
    if (kind.channel == Channel::tag || values.empty()) return;
    if (kind.derives && kind.trace_parameters == nullptr) {
      node.fixed = "only its constructor can work out its parameters";
    }
    for (const FieldValue& value : values) {
      if (value.numbers().size() > 2 * most_points) node.fixed = "it has over 64 points";
    }
    for (std::size_t f = 0; node.fixed.empty() && f < values.size(); ++f) {
      EditableField& field = node.fields.emplace_back(EditableField{controls.size()});
      std::span<const double> numbers = values[f].numbers();
      if (values[f].type() == FieldType::mat4) {
        field.pose = pose_of(values[f].as<glm::mat4>(), record.dimension == 2);
        numbers = std::span{*field.pose}.first(pose_rest);
      }
      for (const double home : numbers) {
        const FieldInfo& info = kind.fields[f];
        node.controls.push_back(controls.size());
        controls.push_back(
            {.node = nodes.size() - 1,
             .field = f,
             .index = field.count++,
             .home = home,
             .low = info.range.low,
             .high = info.range.high,
             .words = info.range.words,
             .whole = info.type == FieldType::integer || info.type == FieldType::ivec3,
             .shapes = kind.channel == Channel::none || kind.has(Stage::warp) ||
                       kind.has(Stage::finish)});
      }
    }
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

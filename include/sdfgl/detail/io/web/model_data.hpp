#pragma once

// All that a page needs to turn the values of its controls into uniforms, as JSON. model_js reads
// it.

#include <sdfgl/detail/io/web/core_tables.hpp>
#include <sdfgl/detail/io/web/formula_js.hpp>
#include <sdfgl/detail/io/web/ranges.hpp>
#include <sdfgl/detail/io/web/side_tables.hpp>
#include <sdfgl/detail/io/web/slope_tables.hpp>
#include <sdfgl/detail/io/web/slots.hpp>

#include <unordered_set>

namespace sdfgl::detail {

/// A tree's controls, with every limit on them worked out.
struct ControlPlan {
  EditableTree tree;
  std::unordered_map<std::size_t, std::vector<Table>> sides;  ///< by use
  std::vector<Table> slopes;
  std::vector<float> slope_levels;

  ControlPlan(const Record& root, bool soft, std::size_t most_controls) : tree{root} {
    RangeFinder::run(tree, most_controls);
    for (std::size_t u = 0; u < tree.uses.size(); ++u) {
      if (is_half(tree, tree.uses[u])) sides[u] = SideTables{tree, u}.tables;
    }
    SlopeTables steep{tree, {0, soft ? soft_reach(root) : 0}};
    slopes = std::move(steep.tables);
    slope_levels = std::move(steep.levels);
  }
};

class ModelWriter {
 public:
  ModelWriter(const ControlPlan& plan, FormulaList& formulas)
      : plan_{plan}, tree_{plan.tree}, formulas_{formulas} {}

  std::string write(const Slots& layout) && {
    const auto opening_json = [](const Opening& opening) {
      return json_object({{"use", opening.use},
                          {"slots", json_numbers(opening.where)},
                          {"numbers", json_numbers(opening.numbers)}});
    };
    for (const EditableNode& node : tree_.nodes) names_.insert(node.record->name);
    return json_object(
        {{"controls", json_list(tree_.controls, control_json)},
         {"nodes", json_list(tree_.nodes, [&](const EditableNode& n) { return node_json(n); })},
         {"uses", json_list(tree_.uses, [&](const Use& use) { return use_json(use, layout); })},
         {"openings", json_list(layout.openings, opening_json)},
         {"slopes", json_object({{"slots", json_numbers(layout.slopes)},
                                 {"tables", tables_json(plan_.slopes)},
                                 {"levels", json_numbers(plan_.slope_levels)}})},
         {"rounding",
          json_object({{"slot", layout.rounding}, {"tables", tables_json(rounding_tables())}})}});
  }

 private:
  static std::string control_json(const Control& control) {
    if (!control.live()) {
      return json_object(
          {{"home", json_double(control.home)}, {"fixed", json_string(control.fixed)}});
    }
    return json_object({{"home", json_double(control.home)},
                        {"limits", json_numbers(std::array{control.low, control.high})},
                        {"words", json_words(control.words)},
                        {"slider", json_numbers(std::array{control.from, control.to})},
                        {"whole", json_flag(control.whole)},
                        {"paints", json_flag(!control.shapes)}});
  }

  /// A node's name, or else its kind and a number. No two are alike.
  std::string label_of(const Record& record) {
    const bool named = !record.name.empty();
    const std::string stem = named ? record.name : std::string{record.kind->name};
    int& count = counts_[concat({named ? "+" : "-", stem})];
    if (named && ++count == 1) return stem;
    for (count -= named ? 1 : 0;;) {
      ++count;
      std::string label = named ? concat({stem, " (", count, ")"}) : concat({stem, " ", count});
      if (names_.insert(label).second) return label;
    }
  }

  std::string node_json(const EditableNode& node) {
    const Record& record = *node.record;
    std::vector<std::string> fields;
    for (const EditableField& field : node.fields) {
      const FieldInfo& info = record.kind->fields[fields.size()];
      const bool is_color = record.kind->channel == Channel::color &&
                            info.type == FieldType::vec3 && !tree_.controls[field.first].shapes;
      const std::string_view form = field.pose                       ? "pose"
                                    : info.type == FieldType::points ? "points"
                                    : is_color                       ? "color"
                                                                     : "";
      fields.push_back(json_object({{"name", json_string(info.name)},
                                    {"key", json_string(field_key(*record.kind, info))},
                                    {"form", json_words(form)},
                                    {"first", field.first},
                                    {"count", field.count},
                                    {"zero", json_words(field.zero)},
                                    {"pose", field.pose ? pose_json(*field.pose) : ""}}));
    }
    return json_object({{"label", json_string(label_of(record))},
                        {"type", json_string(record.kind->name)},
                        {"named", json_flag(!record.name.empty())},
                        {"fixed", json_words(node.fixed)},
                        {"fields", json_list(fields)}});
  }

  std::string pose_json(const Pose<double>& pose) {
    const auto trace = [] {
      Pose<Sym> inputs;
      for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = Sym::input(i);
      return matrix_of(inputs).numbers;
    };
    return json_object({{"formula", formulas_.add("pose", [&] { return traced_js(trace); })},
                        {"rest", json_numbers(std::span{pose}.subspan(pose_rest))}});
  }

  /// Tells kinds apart, whatever their names.
  std::string key_of(const Kind& kind) {
    return std::to_string(kinds_.emplace(&kind, kinds_.size()).first->second);
  }

  /// The number of a use's `parameters_from`, or nothing if its fields are its parameters.
  std::string deriving_json(const Use& use) {
    const Record& record = *use.at.node;
    if (record.kind->trace_parameters == nullptr || tree_.nodes[use.node].fields.empty()) return {};
    const std::vector<FieldValue> values = record.values();
    std::string key = key_of(*record.kind);
    for (const FieldValue& value : values) append(key, {" ", value.numbers().size()});
    const auto trace = [&] { return record.kind->trace_parameters(values.data()); };
    return std::to_string(formulas_.add(key, [&] { return traced_js(trace); }));
  }

  std::string use_json(const Use& use, const Slots& layout) {
    const Record& record = *use.at.node;
    const Kind& kind = *record.kind;
    // What `parameters_from` takes after the user's fields, and how other controls change that.
    std::string extra, sides, cores;
    if (const auto found = plan_.sides.find(use.at.index); found != plan_.sides.end()) {
      extra = json_numbers(side_of(record));
      sides = tables_json(found->second);
    } else if (kind.facts != nullptr) {
      const Facts facts = kind.facts(record, *record.children[0]);
      extra = json_numbers(std::span{facts}.first(kind.has(Stage::samples) ? most_facts : 1));
      cores = kind.has(Stage::samples) ? cores_json(use) : "";
    }
    std::vector<std::size_t> children;
    for (std::size_t i = 0; i < kind.arity(); ++i) children.push_back(use.at.child(i).index);
    return json_object({{"node", use.node},
                        {"children", json_numbers(children)},
                        {"kind", formulas_.add(key_of(kind), [&] { return kind_js(kind); })},
                        {"slots", json_numbers(layout.of_use[use.at.index])},
                        {"derive", deriving_json(use)},
                        {"extra", extra},
                        {"sides", sides},
                        {"cores", cores}});
  }

  const std::string& cores_json(const Use& use) {
    std::string& text = cores_[use.at.node];
    if (text.empty()) {
      const CoreTables cores{tree_, use.at.index};
      text =
          json_object({{"tables", tables_json(cores.tables)}, {"wild", json_numbers(cores.wild)}});
    }
    return text;
  }

  /// How the rounding errors that the marcher allows for grow with each size. They have a wide
  /// margin, so coarse tables do.
  [[nodiscard]] std::vector<Table> rounding_tables() const {
    const auto errors = [](const Record& root) {
      const glm::vec2 both = rounding_errors(root);
      return TableRow{both.x, both.y};
    };
    const Measure measure = [&](std::span<const Setting> settings) {
      const Ref root = tree_.attempt(tree_.top(), settings);
      return root ? errors(*root) : TableRow{};
    };
    std::vector<Table> tables;
    for (const std::size_t c : tree_.shaping(0, tree_.uses.size())) {
      const Control& control = tree_.controls[c];
      const Record& node = tree_.record_of(control);
      if (node.kind->arity() > 0 && !tree_.field_of(control).pose) continue;
      const Ref grown =
          tree_.attempt(control.node, {c, control.held(control.home + 64 * control.span)});
      if (!grown || !(grown->radii.widest > 2 * node.radii.widest)) continue;
      tables.emplace_back(tree_, c, errors(*tree_.nodes.back().record), measure,
                          std::array{16.0, 4096.0});
    }
    return tables;
  }

  const ControlPlan& plan_;
  const EditableTree& tree_;
  FormulaList& formulas_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, int> counts_;
  std::unordered_map<const Kind*, std::size_t> kinds_;
  std::unordered_map<const Record*, std::string> cores_;
};

}  // namespace sdfgl::detail

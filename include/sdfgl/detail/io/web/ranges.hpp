#pragma once

// Each control's slider, and the values that its own node takes. A constructor may refuse values by
// rules that it does not declare, so those are found by trying it.

#include <sdfgl/detail/io/web/editable_tree.hpp>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class RangeFinder {
 public:
  /// Leaves at most `most` controls live, those of named nodes first.
  static void run(EditableTree& tree, std::size_t most) {
    for (const bool named : {true, false}) {
      for (std::size_t n = 0; n < tree.nodes.size(); ++n) {
        if (tree.nodes[n].record->name.empty() == named) continue;
        if (most > 0) RangeFinder{tree, n}.find();
        for (const std::size_t c : tree.nodes[n].controls) {
          if (most == 0) tree.controls[c].fix("the page has as many controls as it may");
          most -= tree.controls[c].live() ? 1U : 0U;
        }
      }
    }
    for (std::size_t u = 0; u < tree.uses.size(); ++u) {
      if (!reads_children(*tree.uses[u].at.node)) continue;
      for (const std::size_t c : tree.shaping(u + 1, tree.uses[u].end())) {
        tree.controls[c].fix("the constructor of a node above it depends on it");
      }
    }
  }

 private:
  static constexpr std::string_view only_value = "its node takes no other value here";

  RangeFinder(EditableTree& tree, std::size_t n)
      : tree_{tree}, n_{n}, record_{*tree.nodes[n].record} {}

  /// Whether a constructor takes more from the children than the page can tell it.
  static bool reads_children(const Record& node) {
    const Kind& kind = *node.kind;
    if (kind.arity() == 0 || kind.facts != nullptr) return false;
    const std::array<Ref, 2> nothing{Ref{&empty_record()}, Ref{&empty_record()}};
    try {
      return node.over(nothing.data())->arguments != node.arguments;
    } catch (const Error&) {
      return true;
    }
  }

  void find() {
    EditableNode& node = tree_.nodes[n_];
    for (EditableField& field : node.fields) find_direction(field);
    std::vector<Setting> cut_ends;
    for (const std::size_t c : node.controls) {
      choose_slider(tree_.controls[c]);
      for (const int sign : {-1, 1}) {
        if (const std::optional<double> end = last_taken(c, sign)) {
          cut_ends.push_back({c, *end});
          set_end(cut_ends.back(), sign);
        }
      }
    }
    std::erase_if(cut_ends, [&](const Setting& end) { return end.value == home_of(end); });
    // The page itself counts a repetition's samples, which is the rule that binds its fields.
    if (record_.kind->facts == nullptr) hold_together(cut_ends);
  }

  [[nodiscard]] double home_of(const Setting& s) const { return tree_.controls[s.control].home; }

  void set_end(const Setting& end, int sign) {
    Control& control = tree_.controls[end.control];
    control.limit(sign < 0 ? end.value : control.low, sign > 0 ? end.value : control.high,
                  only_value);
  }

  /// A direction is a vector that may point backward, but may not be zero.
  void find_direction(EditableField& field) {
    if (field.count < 2 || field.count > 4 || tree_.controls[field.first].low >= 0) return;
    std::vector<Setting> zeros;
    for (std::size_t i = 0; i < field.count; ++i) zeros.push_back({field.first + i, 0});
    try {
      static_cast<void>(tree_.edited(n_, zeros));
    } catch (const Error& error) {
      field.zero = error.what();
    }
  }

  /// The radius of the node's box, or 1.
  double size() {
    if (size_ == 0) {
      const Bounds box = bounds_of(record_);
      size_ = box.empty() || box.unbounded() ? 1 : 0.5 * glm::length(glm::dvec3{box.size()});
      size_ = size_ > 0 ? size_ : 1;
    }
    return size_;
  }

  /// Sizes go from nothing to double, and places move by the node's own size.
  void choose_slider(Control& control) {
    const FieldInfo& info = record_.kind->fields[control.field];
    const EditableField& field = tree_.field_of(control);
    const bool turns = field.pose && control.index >= pose_turn && control.index < pose_scale;
    double middle = control.home;
    if (field.pose && control.index >= pose_scale) {
      control.low = control.home / 1000;
      control.high = control.home * 1000;
      control.words = {};
      if (control.index == pose_scale + 2 && record_.dimension == 2) control.fix(only_value);
    }
    control.geometric = control.low > 0 && !control.whole;
    if (control.whole) {
      control.limit(-0x1p24, 0x1p24, only_value);
      control.span = std::max(std::abs(control.home), 8.0);
    } else if (turns || !field.zero.empty() || info.name.ends_with("angle")) {
      control.span = turns ? 180 : field.zero.empty() ? 6.3 : 1;
      for (std::size_t i = 0; !field.zero.empty() && i < field.count; ++i) {
        control.span = std::max(control.span, std::abs(tree_.controls[field.first + i].home));
      }
      middle = 0;
    } else if (record_.kind->channel == Channel::color || (control.low == 0 && control.high == 1)) {
      control.span = middle = 0.5;
    } else if (field.count > 1 && control.low < 0 &&
               (field.pose || control.home == 0 || !record_.kind->has(Stage::samples))) {
      control.span = size();
    } else if (control.home != 0) {
      control.span = std::abs(control.home);
    } else {
      control.span = record_.kind->steep ? 1 / size() : size() / 2;
    }
    const double least = control.geometric ? control.home / 4 : middle - control.span;
    control.from = std::min(std::max(least, control.low), control.home);
    control.to = std::max(std::min(middle + control.span, control.high), control.home);
  }

  /// Whether the node takes these values with the same shader. The page itself refuses a direction
  /// of zeros.
  [[nodiscard]] bool takes(std::span<const Setting> settings) const {
    if (const Ref node = tree_.attempt(n_, settings)) return node->hash == record_.hash;
    for (const EditableField& field : tree_.nodes[n_].fields) {
      bool zeros = !field.zero.empty();
      for (std::size_t c = field.first; c < field.first + field.count; ++c) {
        double value = tree_.controls[c].home;
        for (const Setting& setting : settings)
          value = setting.control == c ? setting.value : value;
        zeros = zeros && value == 0;
      }
      if (zeros) return true;
    }
    return false;
  }

  /// The furthest value that the node takes in one direction, if the field's range goes further.
  [[nodiscard]] std::optional<double> last_taken(std::size_t c, int sign) const {
    const Control& control = tree_.controls[c];
    const auto taken = [&](double value) { return takes(std::array{Setting{c, value}}); };
    std::vector<double> values = control.ladder(sign);
    values.push_back(control.held(sign < 0 ? control.low : control.high));
    double good = control.home;
    for (double bad : values) {
      if (taken(bad)) {
        good = bad;
        continue;
      }
      for (int i = 0; i < 8; ++i) {
        const double middle = control.held(0.5 * (good + bad));
        (taken(middle) ? good : bad) = middle;
      }
      return good;
    }
    return std::nullopt;
  }

  /// One rule may bind two fields, such as an inner and an outer radius. So where a rule has cut a
  /// control short, that end draws in until it suits both ends of every other slider.
  void hold_together(std::vector<Setting>& ends) {
    for (int round = 0; round < 8; ++round) {
      std::vector<Setting*> clashing;
      for (Setting& end : ends) {
        if (tree_.controls[end.control].live() && clashes(end)) clashing.push_back(&end);
      }
      for (Setting* end : clashing) {
        const double home = home_of(*end);
        const int sign = end->value < home ? -1 : 1;
        const Control& control = tree_.controls[end->control];
        const double way = round == 7 ? 0 : 0.49 * (end->value - home);
        end->value = control.held(home + (control.whole ? std::trunc(way) : way));
        set_end(*end, sign);
      }
    }
  }

  [[nodiscard]] bool clashes(const Setting& end) const {
    for (const std::size_t c : tree_.nodes[n_].controls) {
      const Control& other = tree_.controls[c];
      if (c == end.control || !other.live() || end.value == home_of(end)) continue;
      const bool declared = !other.words.empty();
      for (const double value :
           {declared ? other.from : other.low, declared ? other.to : other.high}) {
        if (!takes(std::array{end, Setting{c, other.held(value)}})) return true;
      }
    }
    return false;
  }

  EditableTree& tree_;
  std::size_t n_;
  const Record& record_;
  double size_ = 0;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

#pragma once

// Prints traced formulas as JavaScript. The text holds only numbers and operators, never a name.

#include <sdfgl/detail/io/web/json_text.hpp>
#include <sdfgl/detail/trace/sym.hpp>
#include <sdfgl/kind/kind.hpp>

#include <bit>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sdfgl::detail {

/// Writes a graph as a function from an array of numbers to another.
class FormulaJs {
 public:
  /// Input n starts at `places[n]` in the array, or if there are no places, at n.
  explicit FormulaJs(const Graph& graph, std::vector<std::size_t> places = {})
      : graph_{graph}, places_{std::move(places)}, names_(graph.size()) {}

  /// The function that gives every component of each of these terms.
  std::string write(std::span<const int> results) && {
    std::vector<char> needed(graph_.size());
    for (const int id : results) needed[index(id)] = 1;
    for (std::size_t id = needed.size(); id-- > 0;) {
      for (const int operand : graph_[static_cast<int>(id)].operands) {
        if (needed[id] != 0 && operand >= 0) needed[index(operand)] = 1;
      }
    }
    for (std::size_t id = 0; id < needed.size(); ++id) {
      if (needed[id] != 0) names_[id] = components(graph_[static_cast<int>(id)]);
    }
    Names all;
    for (const int id : results) all.insert(all.end(), names(id).begin(), names(id).end());
    return concat({"x => {\n", body_, "  return ", json_list(all), ";\n}"});
  }

 private:
  using Names = std::vector<std::string>;

  static std::size_t index(int id) { return static_cast<std::size_t>(id); }
  [[nodiscard]] const Names& names(int id) const { return names_[index(id)]; }

  /// Component `i` of an operand. A scalar stands for a vector of copies.
  [[nodiscard]] std::string operand(const Term& term, std::size_t which, std::size_t i) const {
    if (term.operands[which] < 0) return {};
    const Names& all = names(term.operands[which]);
    return all[all.size() == 1 ? 0 : i];
  }

  Names components(const Term& term) {
    Names out;
    if (term.op == Op::construct) {
      for (const int id : term.operands) {
        if (id >= 0) out.insert(out.end(), names(id).begin(), names(id).end());
      }
      out.resize(index(term.width), std::string{out.back()});
    }
    while (out.size() < index(term.width) || out.empty())
      out.push_back(component(term, out.size()));
    return out;
  }

  std::string component(const Term& term, std::size_t i) {
    if (term.op == Op::input) {
      return concat({"x[", (places_.empty() ? term.detail : places_[term.detail]) + i, "]"});
    }
    if (term.op == Op::constant) {
      const auto x = std::bit_cast<float>(term.detail);
      return is_finite(x) ? concat({"(", x, ")"}) : x > 0 ? "Infinity" : "(-Infinity)";
    }
    if (term.op == Op::swizzle) return operand(term, 0, term.detail >> (2 * i) & 3U);
    std::string name = concat({"t", count_++});
    append(body_, {"  const ", name, " = ", expression(term, i), ";\n"});
    return name;
  }

  [[nodiscard]] std::string expression(const Term& term, std::size_t i) const {
    std::string out;
    if (term.op == Op::transform) {
      for (std::size_t k = 0; k < 3; ++k) {
        append(out, {operand(term, 0, 4 * k + i), " * ", operand(term, 1, k), " + "});
      }
      return out + operand(term, 0, 12 + i);
    }
    if (term.op == Op::dot || term.op == Op::length) {
      for (std::size_t k = 0; k < names(term.operands[0]).size(); ++k) {
        append(out, {k == 0 ? "" : " + ", operand(term, 0, k), " * ",
                     operand(term, term.op == Op::dot ? 1 : 0, k)});
      }
      return term.op == Op::dot ? out : concat({"Math.sqrt(", out, ")"});
    }
    for (const char c : pattern(term.op)) {
      const bool is_operand = c >= 'A' && c <= 'C';
      out += is_operand ? operand(term, static_cast<std::size_t>(c - 'A'), i) : std::string(1, c);
    }
    return out;
  }

  /// A, B and C stand for the operands.
  static std::string_view pattern(Op op) {
    // clang-format off
    switch (op) {
    case Op::add: return "A + B";
    case Op::subtract: return "A - B";
    case Op::multiply: return "A * B";
    case Op::divide: return "A / B";
    case Op::negate: return "-A";
    case Op::min: return "Math.min(A, B)";
    case Op::max: return "Math.max(A, B)";
    case Op::abs: return "Math.abs(A)";
    case Op::sqrt: return "Math.sqrt(A)";
    case Op::floor: return "Math.floor(A)";
    case Op::sin: return "Math.sin(A)";
    case Op::cos: return "Math.cos(A)";
    case Op::acos: return "Math.acos(A)";
    case Op::atan: return "Math.atan2(A, B)";
    case Op::exp: return "Math.exp(A)";
    case Op::log: return "Math.log(A)";
    case Op::clamp: return "Math.min(Math.max(A, B), C)";
    case Op::mix: return "A * (1 - C) + B * C";
    case Op::sign: return "Math.sign(A)";
    case Op::fract: return "A - Math.floor(A)";
    case Op::mod: return "A - B * Math.floor(A / B)";
    case Op::pow: return "A > 0 ? Math.pow(A, B) : 0";
    case Op::less: return "A < B";
    case Op::less_equal: return "A <= B";
    case Op::both: return "A && B";
    case Op::either: return "A || B";
    case Op::invert: return "!A";
    case Op::select: return "A ? B : C";
    default: fail({"a web page cannot print operation ", static_cast<int>(op)});
    }
    // clang-format on
  }

  const Graph& graph_;
  std::vector<std::size_t> places_;
  std::vector<Names> names_;  ///< by term: the expression of each component
  std::string body_;
  std::size_t count_ = 0;
};

/// The JavaScript function of whatever `trace()` records. It returns the ids of its results.
template <class Trace>
std::string traced_js(const Trace& trace) {
  Graph graph;
  const Tracing tracing{graph};
  const std::vector<int> results = trace();
  return FormulaJs{graph}.write(results);
}

/// A kind's formulas as a JavaScript object. Each takes one array: four places for each of its own
/// three inputs, and then the parameters.
inline std::string kind_js(const Kind& kind) {
  constexpr std::array<std::string_view, stage_count> stages{
      "distance", "combine", "share", "warp", "samples", "finish", "", "accumulate", "conclude"};
  std::vector<std::size_t> places{0, 4, 8, 12};
  for (const FieldInfo& parameter : kind.parameters) {
    places.push_back(places.back() + number_count(parameter.type));
  }
  std::string out = concat(
      {"{parameters: ", kind.argument_count, ", start: [", kind.start.x, ", ", kind.start.y, "]"});
  for (std::size_t i = 0; i < stage_count; ++i) {
    const Graph& graph = kind.graphs[i];
    if (graph.empty() || stages[i].empty()) continue;
    append(out, {",\n", stages[i], ": ", FormulaJs{graph, places}.write({&graph.result, 1})});
  }
  return out += '}';
}

/// The generated part of a page's script: a list, to whose items the page's data refers by number.
class FormulaList {
 public:
  /// The number of the text that `write()` gives, which is called once for each key.
  template <class Write>
  std::size_t add(const std::string& key, const Write& write) {
    const auto [found, is_new] = numbers_.emplace(key, texts_.size());
    if (is_new) texts_.push_back(concat({"\n", write()}));
    return found->second;
  }

  [[nodiscard]] std::string script() const {
    return concat({"\nconst formulas = ", json_list(texts_), ";\n"});
  }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> texts_;
};

}  // namespace sdfgl::detail

#pragma once

// Seeded trees over the whole catalogue. Each node is a specimen with its fields varied, so a new
// node needs no edit here.

#include <sdfgl/testing/random.hpp>

#include "support/specimens.hpp"

#include <optional>

struct TreeOptions {
  int leaves = 6;
  bool bounded = false;     ///< every subtree has finite bounds, and so a safe step
  float modifiers = 0.35f;  ///< the chance of one more modifier on any subtree
  float spread = 0.8f;      ///< how far from the origin leaves are placed
  float chain = 0.3f;       ///< the chance that a combiner's second operand is a single leaf
  int dimension = 3;
  /// Which kinds may be used; by default, all.
  std::function<bool(const sdfgl::Kind&)> allow{};
};

class TreeMaker {
 public:
  TreeMaker(std::uint64_t seed, TreeOptions options)
      : random_(seed), options_(std::move(options)) {}

  sdfgl::Sdf make() { return tree(options_.leaves, options_.dimension); }

 private:
  using Sdf = sdfgl::Sdf;
  using Role = sdfgl::Role;

  /// A specimen that gives a node of dimension `gives` over children of dimension `takes`.
  struct Recipe {
    Sdf model;
    int takes, gives;
  };

  static const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> all = [] {
      std::array<Sdf, 4> leaf;
      std::vector<Recipe> out;
      for (const Specimen& each : specimens()) {
        if (each.node.children().empty()) {
          out.push_back({each.node, 0, each.node.dimension()});
          leaf[static_cast<std::size_t>(each.node.dimension())] = each.node;
        }
      }
      for (const Specimen& each : specimens()) {
        for (std::size_t takes = 2; takes <= 3 && !each.node.children().empty(); ++takes) {
          const sdfgl::detail::Record& model = each.node.record();
          if (const auto made = attempt(model, {leaf[takes], leaf[takes]}, model.values())) {
            out.push_back({each.node, static_cast<int>(takes), made->dimension()});
          }
        }
      }
      return out;
    }();
    return all;
  }

  /// Nothing if the node refuses these values or children.
  static std::optional<Sdf> attempt(const sdfgl::detail::Record& model,
                                    const std::array<Sdf, 2>& children,
                                    const std::vector<sdfgl::FieldValue>& values) {
    using sdfgl::detail::Ref;
    const std::array<Ref, 2> refs{Ref{&children[0].record()}, Ref{&children[1].record()}};
    try {
      return Sdf{sdfgl::detail::make_record(*model.kind, refs.data(), values, "")};
    } catch (const sdfgl::Error&) {
      return {};
    }
  }

  const Recipe& pick(Role role, int gives, int takes = -1) {
    for (int tries = 0; tries < 100'000; ++tries) {
      const Recipe& recipe = recipes()[random_.below(recipes().size())];
      const sdfgl::Kind& kind = *recipe.model.record().kind;
      const bool rare_empty = role == Role::primitive && recipe.gives == 0 && random_.chance(0.3f);
      if (kind.role == role && (recipe.gives == gives || rare_empty) &&
          (takes < 0 || recipe.takes == takes) && (!options_.allow || options_.allow(kind))) {
        return recipe;
      }
    }
    sdfgl::detail::fail(
        {"no allowed specimen of arity ", static_cast<int>(role), " is ", gives, "D"});
  }

  /// Rigid, or now and then scaled, sheared or mirrored.
  glm::mat4 matrix(int dimension, float reach, bool rigid) {
    const glm::vec3 axis = dimension == 2 ? glm::vec3{0, 0, 1} : random_.direction();
    glm::mat4 m = sdfgl::rotate(Sdf{}, random_.uniform(-3, 3), axis).matrix;
    for (int i = 0; i < dimension && !rigid; ++i) {
      m[i] *= random_.uniform(0.5f, 1.6f);
      m[i] *= random_.chance(0.1f) ? -1.0f : 1.0f;
    }
    m[0] += m[1] * (!rigid && random_.chance(0.3f) ? 0.5f : 0.0f);
    m[3] = {random_.in_cube(reach) * glm::vec3{1, 1, dimension - 2}, 1.0f};
    return m;
  }

  sdfgl::FieldValue vary(const sdfgl::FieldValue& value, int dimension) {
    using sdfgl::FieldType;
    if (value.type() == FieldType::mat4) {
      return matrix(dimension, 0.3f, random_.chance(0.3f));
    }
    const bool whole = value.type() == FieldType::integer || value.type() == FieldType::ivec3;
    std::vector<double> numbers{value.numbers().begin(), value.numbers().end()};
    for (double& x : numbers) {
      if (whole) {
        x += static_cast<double>(random_.below(3)) - 1;
      } else if (random_.chance(0.03f)) {
        x = random_.chance(0.5f) ? 0 : -x;
      } else {
        x = static_cast<float>(x) * random_.uniform(0.5f, 1.5f);
      }
    }
    return {value.type(), numbers};
  }

  /// Nothing if the variation is refused, unbounded against the options, or slow to evaluate.
  std::optional<Sdf> variation(const Recipe& recipe, const std::array<Sdf, 2>& children) {
    std::vector<sdfgl::FieldValue> values = recipe.model.record().values();
    for (sdfgl::FieldValue& value : values) {
      value = vary(value, recipe.gives);
    }
    const std::optional<Sdf> made = attempt(recipe.model.record(), children, values);
    if (!made || made->record().work > 40 + 12 * static_cast<double>(made->record().size)) {
      return {};
    }
    // Joins, meets and cuts of bounded shapes are bounded, and asking would take quadratic time.
    const bool asks = options_.bounded && !made->record().blend.selects();
    return asks && made->bounds().unbounded() ? std::nullopt : made;
  }

  Sdf leaf(int dimension) {
    std::optional<Sdf> made;
    while (!made) {
      made = variation(pick(Role::primitive, dimension), {});
    }
    return random_.chance(0.2f)
               ? *made
               : Sdf{sdfgl::Transform{*made, matrix(dimension, options_.spread, true)}};
  }

  Sdf tree(int leaves, int dimension) {
    if (random_.chance(options_.modifiers)) {
      const Recipe& recipe = pick(Role::modifier, dimension);
      const Sdf child = tree(leaves, recipe.takes);
      std::optional<Sdf> made;
      for (int tries = 0; !made && tries < 8; ++tries) {
        made = variation(recipe, {child, {}});
      }
      return made ? *made : recipe.takes == dimension ? child : tree(leaves, dimension);
    }
    if (leaves <= 1) {
      return leaf(dimension);
    }
    const auto split = static_cast<int>(random_.below(static_cast<std::size_t>(leaves - 1)));
    const int second = random_.chance(options_.chain) ? 1 : 1 + split;
    const std::array<Sdf, 2> children{tree(leaves - second, dimension), tree(second, dimension)};
    // With as many intersections as unions, most trees would be empty.
    for (int tries = 0; tries < 100; ++tries) {
      const Recipe& recipe = pick(Role::combiner, dimension, dimension);
      const sdfgl::Blend::Type type = recipe.model.record().blend.type;
      const float keep = type == sdfgl::Blend::Type::join   ? 1.0f
                         : type == sdfgl::Blend::Type::meet ? 0.15f
                                                            : 0.35f;
      if (const auto made = random_.chance(keep) ? variation(recipe, children) : std::nullopt) {
        return *made;
      }
    }
    return children[0];
  }

  sdfgl::testing::Random random_;
  TreeOptions options_;
};

inline sdfgl::Sdf random_tree(std::uint64_t seed, const TreeOptions& options = {}) {
  return TreeMaker{seed, options}.make();
}

/// A tree on one line for each node, for the message of a failed test.
inline std::string outline_of(const sdfgl::Sdf& node, const std::string& indent = "") {
  std::string text = indent + std::string{node.kind()};
  for (const auto& [name, value] : node.fields()) {
    sdfgl::detail::append(text, {" ", name, "=", value.text()});
  }
  text += '\n';
  for (const sdfgl::Sdf& child : node.children()) {
    text += outline_of(child, indent + "  ");
  }
  return text;
}

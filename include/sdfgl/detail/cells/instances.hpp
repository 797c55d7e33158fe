#pragma once

// Finds the subtrees that a scene uses many times. Each gets cells of its own, and the scene holds
// a box in its place: a stand-in. Subtrees are told apart by their 64-bit hash of content; among
// the most that a tree can hold, two share one in fewer than one tree in a hundred million.

#include <sdfgl/detail/analysis/extent.hpp>
#include <sdfgl/detail/prune/narrower.hpp>
#include <sdfgl/node/sdf.hpp>
#include <sdfgl/toolkit/formulas.hpp>

#include <algorithm>
#include <unordered_map>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct StandIn : Primitive<StandIn> {
  glm::vec3 center;
  glm::vec3 half;
  int slot;

  static constexpr std::string_view name = "instance";
  static constexpr auto fields =
      field_list(field("center", &StandIn::center), field("half", &StandIn::half),
                 field("slot", &StandIn::slot));
  static constexpr bool exact = true;

  StandIn(glm::vec3 center_, glm::vec3 half_, int slot_)
      : center(center_), half(half_), slot(slot_) {}

  template <Scalar T>
  static T distance(Vec3<T> p, Vec3<T> c, Vec3<T> h, T /*slot*/) {
    return toolkit::corner_distance(abs(p - c) - h);
  }

  [[nodiscard]] Extent extent(float level) const { return Bounds::around(center, half + level); }
};

/// A scene as the union of two trees, either of which may be empty space.
struct SplitScene {
  Ref gated;  ///< the stand-ins, and whatever they are blended with or cut by
  Ref plain;
  bool only_gates = true;  ///< `gated` is only a union of stand-ins
};

inline SplitScene split_off_stand_ins(const Record& root) {
  const auto unites = [](const Record& node) {
    return node.stands_in &&
           (node.kind->linear || (node.blend.type == Blend::Type::join && node.blend.width == 0));
  };
  SplitScene split = Fold<const Record*, SplitScene>{}(
      &root,
      [&](const Record* node, const auto& next) {
        for (std::size_t i = 0; unites(*node) && i < node->kind->arity(); ++i) {
          next(node->children[i]);
        }
      },
      [&](const Record* node, std::span<SplitScene> children) -> SplitScene {
        if (children.empty()) {
          return node->stands_in ? SplitScene{Ref{node}, {}} : SplitScene{{}, Ref{node}};
        }
        const std::array gated{children.front().gated, children.back().gated};
        const std::array plain{children.front().plain, children.back().plain};
        return {rebuilt(*node, gated.data()), rebuilt(*node, plain.data())};
      });
  for (Ref* part : {&split.gated, &split.plain}) {
    *part = *part ? *part : Ref{&empty_record()};
  }
  visit(split.gated.get(), [&](const Record* node, const auto& next) {
    const bool passes = unites(*node) || (node->stands_in && node->kind->has(Stage::samples));
    split.only_gates = split.only_gates && (passes || (node->stands_in && node->size == 1));
    for (std::size_t i = 0; passes && i < node->kind->arity(); ++i) {
      next(node->children[i]);
    }
  });
  return split;
}

class Instances {
 public:
  struct Found {
    const Record* node = nullptr;
    float level = 0;  ///< above this, none of its uses cares for its value
    float reach = 0;  ///< the scene's band, in its units
  };
  std::vector<Found> found;  ///< in the order of their first use

  /// Without `wanted`, it finds none.
  Instances(const Record& root, Interval band, bool wanted = true) : root_(root) {
    if (!wanted || !root.may_reuse) {
      return;
    }
    gather();
    count_uses(band, false);
    for (std::size_t i = order_.size(); i-- > 0;) {
      Node& node = nodes_[order_[i]];
      each_child(node, [&](const Node& child, std::size_t) {
        const bool bulky = child.record->spelt >= Record::bulky;
        node.most_uses_within = glm::max(node.most_uses_within,
                                         glm::max(child.most_uses_within, bulky ? child.uses : 0));
      });
    }
    count_uses(band, true);
    for (Node& node : nodes_) {
      if (node.chosen) {
        node.slot = found.size();
        found.push_back({node.record, node.band.values.high, node.reach});
      }
    }
  }

  /// The tree with `boxes[i]` in place of each use of instance i.
  [[nodiscard]] Ref with_stand_ins(std::span<const Bounds> boxes) {
    for (std::size_t i = found.empty() ? 0 : order_.size(); i-- > 0;) {
      Node& node = nodes_[order_[i]];
      std::array<Ref, 2> children = children_of(*node.record);
      if (node.chosen) {
        node.result = stand_in(*node.record, boxes[node.slot], node.slot);
      } else if (node.uses > 0) {
        each_child(node, [&](const Node& child, std::size_t index) {
          if (child.result && child.result->stands_in && node.passes) {
            children[index] = child.result;
          }
        });
        node.result =
            node.record->kind->arity() > 0 ? rebuilt(*node.record, children.data()) : Ref{};
      }
    }
    return found.empty() ? Ref{&root_} : nodes_[0].result;
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  struct Node {
    const Record* record = nullptr;
    std::array<std::size_t, 2> children{none, none};
    double uses = 0;
    double most_uses_within = 0;
    Band band{{infinity, -infinity}};
    float reach = 0;
    bool blended = false;  ///< some use is under a soft join
    bool crowded = false;  ///< some use is in a repetition whose copies overlap much
    bool passes = true;    ///< its children's uses count
    bool chosen = false;
    std::size_t slot = 0;
    Ref result{};
  };

  /// Whether, in most cells, what is below the node can reach the root through unions and
  /// placements.
  static bool lets_through(const Record& node, std::size_t index) {
    const Kind& kind = *node.kind;
    if (kind.role == Role::combiner) {
      return node.blend.selects() && !kind.steep &&
             !(node.blend.type == Blend::Type::cut && index == 1);
    }
    return kind.linear
               ? node.placement().shift == 0
               : kind.narrows && kind.steady && !kind.steep && node.children[0]->dimension == 3;
  }

  template <class Use>
  void each_child(const Node& node, const Use& use) {
    for (std::size_t i = 0; i < 2; ++i) {
      if (node.children[i] != none) {
        use(nodes_[node.children[i]], i);
      }
    }
  }

  /// Lists each distinct subtree that could be an instance or hold one, and orders them parents
  /// first.
  void gather() {
    std::unordered_map<std::uint64_t, std::size_t> known;
    nodes_.push_back({&root_});
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      const Record& node = *nodes_[at].record;
      for (std::size_t i = 0; i < node.kind->arity(); ++i) {
        const Record& child = *node.children[i];
        if ((child.spelt >= Record::bulky || node.copies > 1) && lets_through(node, i)) {
          const auto [entry, is_new] = known.try_emplace(child.content, nodes_.size());
          nodes_[at].children[i] = entry->second;
          if (is_new) {
            nodes_.push_back({&child});
          }
        }
      }
      order_.push_back(at);
    }
    std::sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
      return nodes_[a].record->size > nodes_[b].record->size;
    });
  }

  void count_uses(Interval band, bool choosing) {
    for (Node& node : nodes_) {
      node = {node.record, node.children, 0, node.most_uses_within};
    }
    nodes_[0].uses = 1;
    nodes_[0].band = {band};
    nodes_[0].reach = band.high;
    Narrowing all;
    for (const std::size_t at : order_) {
      Node& node = nodes_[at];
      const Record& record = *node.record;
      if (record.kind->has(Stage::samples) && node.uses > 0) {
        all.ask(Bounds::everywhere(), node.band.values);
        record.narrow(all);
        node.passes = !all.copies.empty();
      }
      node.chosen = choosing && is_worth_it(node);
      if (!node.chosen && node.passes && node.uses > 0) {
        each_child(node, [&](Node& child, std::size_t index) { pass_down(node, child, index); });
      }
    }
  }

  static void pass_down(const Node& node, Node& child, std::size_t index) {
    const Record& record = *node.record;
    const Band band = node.band.below(record, index);
    const auto hull = [](Interval a, Interval b) {
      return Interval{glm::min(a.low, b.low), glm::max(a.high, b.high)};
    };
    child.band = {hull(child.band.values, band.values),
                  hull(child.band.chain_start, band.chain_start)};
    child.uses += node.uses * record.copies;
    child.reach =
        glm::max(child.reach, node.reach / (record.kind->linear ? record.placement().scale : 1));
    child.blended = child.blended || node.blended ||
                    (record.blend.type == Blend::Type::join && record.blend.width > 0);
    child.crowded = child.crowded || node.crowded ||
                    (record.copies > 1 && record.work > 28 * child.record->work + 1);
  }

  /// Spelling a subtree out makes frames quicker, and so is better while builds and edits stay
  /// cheap.
  static bool is_worth_it(const Node& node) {
    const Record& record = *node.record;
    const double spelt = node.uses * record.spelt;
    const bool awkward = node.blended || node.crowded;
    const double enough = record.spelt < Record::bulky ? Narrower::most_spelt
                          : awkward                    ? 20'000
                          : record.spelt < 500         ? 5000
                                                       : 1000;
    const bool better_within =
        node.most_uses_within > node.uses && record.spelt > 5000 && node.uses <= 10'000;
    if (node.uses < 3 || spelt < enough || better_within || !is_finite(node.band.values.high)) {
      return false;
    }
    const Bounds box = bounds_of(record, node.band.values.high);
    return !box.empty() && !box.unbounded() &&
           glm::length(box.size()) + glm::length(box.center()) < 0.1f * limits::magnitude;
  }

  static Ref stand_in(const Record& real, const Bounds& box, std::size_t slot) {
    Ref made = to_record(StandIn{box.center(), 0.5f * box.size(), static_cast<int>(slot)});
    // No one else has it yet. Its parents must sum up what the real subtree would give them.
    auto& record = const_cast<Record&>(*made);
    record.stands_in = true;
    record.steep = real.steep;
    record.painted = real.painted;
    record.tagged = real.tagged;
    record.mottled = real.mottled;
    record.exposed = real.exposed;
    record.radii = real.radii;
    return made;
  }

  const Record& root_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> order_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

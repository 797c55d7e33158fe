#pragma once

// A tree's cells in textures: made afresh, or brought up to date after an edit.

#include <sdfgl/detail/analysis/parts.hpp>
#include <sdfgl/detail/analysis/sizes.hpp>
#include <sdfgl/detail/cells/changes.hpp>
#include <sdfgl/detail/cells/instances.hpp>
#include <sdfgl/detail/cells/sizing.hpp>

#include <memory>
#include <optional>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// What the shader needs besides the textures.
struct SceneLayout {
  Bounds bounds;
  float outside = 0;        ///< the address of the program for all space outside the grid, or 0
  float gates_outside = 0;  ///< likewise, for the grid of the instances
  bool only_gates = false;  ///< no cell of that grid holds anything else
  float slope = 1;
  float reach = 0;
  glm::vec2 rounding{0.0f};
};

/// A tree, as the spaces that have grids of their own: its instances; then, if the shader has
/// any, the part of the scene that holds their stand-ins; and last the rest.
class BakedScene {
 public:
  SceneLayout layout;
  std::unique_ptr<CellTextures> cells;

  /// `kept`, if not null, is the set of the shader in use, and stays if it will do. After a failure
  /// this scene is of no use.
  Failure build(const Sdf& tree, const PruneOptions& options, const InstructionSet* kept,
                float room) {
    options_ = options;
    const Record& root = tree.record();
    const Interval band = band_for(root);
    // Instances need a new shader, which is worth it only to a scene that has grown large.
    const auto covered = [&] {
      InstructionSet needed;
      needed.add(root);
      return kept->covers(needed);
    };
    Instances instances{root, band,
                        kept == nullptr || kept->instanced || root.spelt > 20'000 || !covered()};

    // Where shapes coincide or blends are wide, each cell has a long program of its own, and only
    // fewer cells fit.
    for (double fineness = 1;; fineness /= 16) {
      Failure failure = build_with(root, instances, kept, room, fineness);
      if (!failure.out_of_room || fineness < 1e-4) {
        tree_ = tree;
        return failure;
      }
    }
  }

  /// Prunes only the cells that the differences reach. Returns false, with the scene as it was, if
  /// a fresh build is needed or would be as quick.
  bool edit(const Sdf& tree) {
    const Record& root = tree.record();
    const Interval band = band_for(root);
    const bool stale =
        root.spelt > 2 * built_spelt_ + 64 || used_bytes() > 2 * built_bytes_ + 4'000'000;
    Instances instances{root, band, cells->set.instanced};
    if (stale || band.high != layout.reach || instances.found.size() != boxes_.size()) {
      return false;
    }
    std::vector<Space> next = spaces_;
    for (std::size_t i = 0; i < instances.found.size(); ++i) {
      const Instances::Found& found = instances.found[i];
      next[i].tree = Ref{found.node};
      const bool same = found.node->content == spaces_[i].tree->content;
      if (found.reach > next[i].band.high || found.level > next[i].level ||
          (!same && !(cells->grids[i].box().encloses(bounds_of(*found.node, next[i].band.high)) &&
                      boxes_[i].encloses(bounds_of(*found.node, next[i].level))))) {
        return false;
      }
    }
    next.resize(boxes_.size());
    add_scene(next, instances, band, cells->set.instanced);
    for (std::size_t i = boxes_.size(); i < next.size(); ++i) {
      if (!fits(next[i], spaces_[i], cells->grids[i])) {
        return false;
      }
    }
    if (!cells->set.covers(set_of(next))) {
      return false;
    }

    for (std::size_t i = 0; i < next.size(); ++i) {
      std::vector<Bounds> boxes = changes(*spaces_[i].tree, *next[i].tree, next[i].band);
      if (i == boxes_.size() && !spelt_out_.empty()) {
        for (const Bounds& box : changes(tree_.record(), root, band)) {
          boxes.push_back(box.intersected(spelt_out_));
        }
      }
      if (!find_due(cells->grids[i], boxes, next[i].due)) {
        return false;
      }
    }
    if (prune(next)) {
      return false;  // old programs may be what fills the textures
    }
    tree_ = tree;
    return true;
  }

 private:
  struct Space {
    Ref tree;
    Interval band;
    float level = 0;  ///< that of an instance's stand-in
    std::vector<CellBox> due{};
    Ref outside{};         ///< the tree as it is beyond the grid
    float built_size = 0;  ///< of its detail
    bool only_gates = false;
    Bounds bounds{};  ///< not for an instance
  };

  [[nodiscard]] Interval band_for(const Record& root) const {
    return {0, options_.soft ? soft_reach(root) : 0};
  }

  [[nodiscard]] std::size_t used_bytes() const {
    return sizeof(float) * (cells->lists.used() + 4 * cells->instructions.used());
  }

  static InstructionSet set_of(std::span<const Space> spaces) {
    InstructionSet set;
    for (const Space& space : spaces) {
      if (space.tree->dimension != 0 || spaces.size() == 1) {
        set.add(*space.tree);
      }
    }
    return set;
  }

  void add_scene(std::vector<Space>& spaces, Instances& instances, Interval band,
                 bool gated) const {
    const auto add = [&](const Ref& tree) {
      spaces.push_back({tree, band});
      spaces.back().bounds = bounds_of(*tree, band.high);
    };
    const Ref scene = instances.with_stand_ins(boxes_);
    if (!gated) {
      return add(scene);
    }
    const SplitScene split = split_off_stand_ins(*scene);
    add(split.gated);
    spaces.back().only_gates = split.only_gates;
    add(split.plain);
  }

  Failure build_with(const Record& root, Instances& instances, const InstructionSet* kept,
                     float room, double fineness) {
    const Interval band = band_for(root);
    double total = 0;
    for (const Instances::Found& found : instances.found) {
      total += cells_for(*found.node);
    }
    const double share =
        glm::min(1.0, glm::min(5e6, 0.5 * most_cells(options_)) / glm::max(total, 1.0));
    std::vector<Space> spaces;
    std::vector<Grid> grids;
    boxes_.clear();
    for (const auto& [node, level, reach] : instances.found) {
      // A stand-in's box has room for wider blends, as the grid has for moves.
      spaces.push_back({Ref{node}, {0, reach}, level > reach ? 1.25f * level : level});
      grids.push_back(grid_around(bounds_of(*node, reach), room,
                                  fineness * share * cells_for(*node), options_));
      const Bounds blended = level > reach ? bounds_of(*node, 1.5f * level) : Bounds{};
      boxes_.push_back(grids.back().box().merged(blended));
    }

    add_scene(spaces, instances, band, !boxes_.empty());
    const InstructionSet needed = set_of(spaces);
    const InstructionSet& set = kept != nullptr && kept->covers(needed) ? *kept : needed;
    if (set.instanced && boxes_.empty()) {
      spaces.insert(spaces.begin(), {Ref{&empty_record()}, band});
    }
    for (std::size_t i = boxes_.size(); i < spaces.size(); ++i) {
      const Record& scene = *spaces[i].tree;
      const Parts parts = parts_of(scene, band, Outside::strays);
      const bool gated = scene.stands_in && !parts.detail.empty();
      const double count =
          gated ? glm::min(2e6, cells_between_instances(scene, parts.detail)) : cells_for(scene);
      const double most = (total > 0 ? 0.2 : 1) * most_cells(options_);
      grids.push_back(grid_around(parts.detail, room, fineness * glm::min(count, most), options_));
      spaces[i].outside = parts.outside;
      spaces[i].built_size = parts.detail.empty() ? 0 : glm::length(parts.detail.size());
    }
    for (std::size_t i = 0; i < spaces.size(); ++i) {
      spaces[i].due = {grids[i].cells};
    }

    const glm::ivec3 size = Atlas{grids}.size;
    if (glm::max(size.x, glm::max(size.y, size.z)) > options_.max_3d_texture_size ||
        static_cast<double>(CellBox{{0, 0, 0}, size}.count()) > most_cells(options_)) {
      return {true, {}};
    }
    cells = std::make_unique<CellTextures>(std::move(grids), set, list_rows(options_),
                                           instruction_rows(options_));
    spelt_out_ = {};
    Failure failure = prune(spaces);
    built_spelt_ = root.spelt;
    built_bytes_ = used_bytes();
    return failure;
  }

  /// Whether the grid holds the space's detail and is not far too large for it. Sets its `outside`.
  static bool fits(Space& space, const Space& before, const Grid& grid) {
    Parts parts{space.bounds, {}};
    if (!grid.box().encloses(parts.detail)) {
      parts = parts_of(*space.tree, space.band, Outside::strays, grid.box());
    }
    // A shape that has only just left the grid calls for a larger one.
    const std::size_t was_outside = before.outside ? before.outside->leaves : 0;
    if (parts.outside && parts.outside->leaves > was_outside) {
      parts = parts_of(*space.tree, space.band, Outside::strays);
    }
    space.built_size = before.built_size;
    space.outside = parts.outside;
    return grid.box().encloses(parts.detail) &&
           (parts.detail.empty() || 3 * glm::length(parts.detail.size()) >= space.built_size);
  }

  static std::vector<Bounds> changes(const Record& before, const Record& after, Interval band) {
    constexpr std::size_t max_boxes = 512;
    ChangeFinder found{before, after, band, max_boxes};
    if (!found.coats_changed || !(after.exposed || before.exposed)) {
      return std::move(found.boxes);
    }
    // A cutter's colour reaches as far as the bodies that it cuts are deep.
    band.low = after.radii.unbounded ? -infinity : -after.radii.largest;
    return ChangeFinder{before, after, band, max_boxes}.boxes;
  }

  /// Returns false if the boxes take so much of a large grid that a new one would be as quick.
  static bool find_due(const Grid& grid, std::span<const Bounds> boxes, std::vector<CellBox>& due) {
    due.clear();
    std::size_t count = 0;
    for (const Bounds& box : boxes) {
      if (const CellBox touched = grid.touching(box); !box.empty() && touched.count() > 0) {
        due.push_back(touched);
        count += touched.count();
      }
    }
    return 2 * count <= grid.cells.count() || grid.cells.count() < 4096;
  }

  /// Prunes each space's due cells. Only the last stage, which cannot fail, changes what is drawn.
  Failure prune(std::vector<Space>& spaces) {
    SceneLayout next;
    next.reach = spaces.back().band.high;
    for (std::size_t i = 0; i < spaces.size(); ++i) {
      const Record& tree = *spaces[i].tree;
      next.slope = glm::max(next.slope, step_slope(tree, spaces[i].band));
      if (i >= boxes_.size()) {
        next.bounds = next.bounds.merged(spaces[i].bounds);
        next.rounding = glm::max(next.rounding, rounding_errors(tree));
        next.only_gates = next.only_gates || spaces[i].only_gates;
      }
    }
    std::vector<GateTarget> targets;
    StackDepth deepest;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      const Program& program = program_of(*spaces[i].tree);
      targets.push_back({cells->grids[i], cells->atlas.first_texel(i),
                         rounding_errors(*spaces[i].tree), program.list()});
      deepest.values = glm::max(deepest.values, program.depth.values);
      deepest.scopes = glm::max(deepest.scopes, program.depth.scopes);
    }

    // The builds live as long as the encoder, which knows their steps by address.
    std::vector<std::unique_ptr<Build>> builds;
    Encoder encoder{cells->set, cells->lists, cells->instructions, targets};
    std::vector<std::vector<CellTextures::Patch>> patches(spaces.size());
    const auto run = [&](const Record& tree, const Grid& grid, Interval values,
                         std::span<const CellBox> due) {
      const Program& program = program_of(tree);
      const std::vector<const Step*> whole = program.list();
      const double spelt = glm::max(glm::min(tree.spelt, 2e5), static_cast<double>(whole.size()));
      const std::size_t max_steps =
          glm::min(options_.max_bytes / 32,
                   static_cast<std::size_t>(tree.stands_in ? 2e7 : 4e6 + 200 * spelt));
      const auto brick_room =
          static_cast<std::ptrdiff_t>(list_rows(options_) * row_length * sizeof(float) / 3);
      BrickBudget for_bricks{brick_room - static_cast<std::ptrdiff_t>(cells->brick_bytes()),
                             static_cast<std::ptrdiff_t>(max_steps / 3)};
      BuildSettings settings{
          whole, program.depth, grid,      values,
          {},    for_bricks,    max_steps, instruction_rows(options_) * row_length};
      if (tree.stands_in) {
        settings.instances = targets;
        settings.depth.nest(deepest);
      }
      builds.push_back(std::make_unique<Build>(settings, due, thread_count(options_.threads)));
      for (const auto& worker : builds.back()->workers) {
        encoder.failure = worker->failure ? worker->failure : encoder.failure;
        spelt_out_ = spelt_out_.merged(worker->spelt_out);
      }
      return encoder.failure ? std::vector<CellTextures::Patch>{}
                             : cells->stage(*builds.back(), encoder);
    };
    for (std::size_t i = 0; i < spaces.size() && !encoder.failure; ++i) {
      if (!spaces[i].due.empty()) {
        patches[i] = run(*spaces[i].tree, cells->grids[i], spaces[i].band, spaces[i].due);
      }
      if (spaces[i].outside && !encoder.failure) {
        const Grid all = Grid::everywhere();
        const auto one = run(*spaces[i].outside, all, spaces[i].band, {&all.cells, 1});
        (i + 1 == spaces.size() ? next.outside : next.gates_outside) =
            one.empty() || one[0].texels.empty() ? 0 : -one[0].texels[0];
      }
    }
    encoder.failure.out_of_room =
        encoder.failure.out_of_room || cells->lists.full() || cells->instructions.full();
    if (encoder.failure) {
      return encoder.failure;
    }

    for (std::size_t i = 0; i < spaces.size(); ++i) {
      cells->commit(i, patches[i], thread_count(options_.threads));
    }
    for (const Kind* kind : encoder.looped) {
      cells->set.add_looped(kind);
    }
    layout = next;
    spaces_ = std::move(spaces);
    return {};
  }

  PruneOptions options_;
  Sdf tree_;
  std::vector<Space> spaces_;
  std::vector<Bounds> boxes_;  ///< each instance's stand-in
  Bounds spelt_out_;           ///< around the scene's cells that hold instances' own steps
  double built_spelt_ = 0;
  std::size_t built_bytes_ = 0;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

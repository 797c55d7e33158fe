#pragma once

#include <sdfgl/kind/declarations.hpp>
#include <sdfgl/kind/kind.hpp>
#include <sdfgl/kind/narrowing.hpp>

#include <atomic>
#include <utility>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

struct Cores;
struct Hull;

/// The side of a line on which a 2D shape will be evaluated. A shape may declare `half_in(side)`,
/// which gives a node with the same solid there, whose outline leaves out the line and all behind.
struct HalfPlane {
  /// The line's unit normal, or zero if there is no line; the origin's height above it; and how far
  /// the line must move back if that lets it keep more of the shape.
  glm::vec4 numbers{0.0f};
};

/// Something worked out from a tree on first use, and kept with its root.
struct Cached {
  Cached() = default;
  Cached(const Cached&) = delete;
  Cached& operator=(const Cached&) = delete;
  virtual ~Cached() { delete older; }

  mutable const Cached* older = nullptr;  ///< the next in a list of retired ones
};

/// Reads an array that is stored as its length and then its items.
inline void read_items(const float* array, std::vector<glm::vec4>& out) {
  out.resize(static_cast<std::size_t>(array[0]));
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = from_numbers<glm::vec4>(array + 1 + 4 * i);
  }
}

/// One node of a run-time tree. It never changes once it is shared, and it sums up its subtree so
/// that most questions need no walk.
class Record {
 public:
  const Kind* kind = nullptr;
  /// What programs and shaders run. See also `given`.
  std::array<const Record*, 2> children{};
  const Record* given_child = nullptr;  ///< only if a modifier runs another tree in its place
  std::string name;
  /// The parameters' numbers; then, for an array, its length and its items.
  std::vector<float> arguments;
  Blend blend;
  glm::vec4 coat{0.0f};

  std::size_t size = 1;     ///< nodes once shared subtrees are expanded; stops just past the limit
  std::size_t leaves = 1;   ///< primitives, counted likewise
  std::size_t vectors = 0;  ///< uniform registers that named parameters take, counted likewise
  double work = 1;          ///< formulas run for one point, at most
  std::uint64_t hash = 0;   ///< of the structure, without names or values
  int dimension = 3;        ///< 2 or 3; empty space, which suits both, has 0
  bool painted = false, tagged = false, steep = false;  ///< true if so for any node of the subtree
  bool reshaped = false;      ///< a modifier in the subtree has an extent other than its child's
  bool mottled = false;       ///< the colour or the tag varies from place to place
  bool exposed = false;       ///< a cut in the subtree lays open the inside of a mottled body
  std::uint64_t content = 0;  ///< a hash of the structure and the values

  double copies = 1;  ///< of its child that a repetition stands for
  double spelt = 1;   ///< primitives, with each copy of a repetition, and four items as one
  /// True if a subtree of `bulky` primitives may be used twice in this one.
  bool may_reuse = false;
  bool stands_in =
      false;            ///< the subtree has a box in place of an instance; see cells/instances.hpp
  bool carves = false;  ///< the subtree has a meet or a cut
  /// Radii of the subtree's shapes, scaled as their values are. Rounding errors grow with these.
  struct Radii {
    float smallest = infinity;
    float largest = 0;  ///< of the bounded ones
    float carved = 0;   ///< the largest under a meet or a cut
    bool unbounded = false;
    float widest = 0;  ///< the largest, scaled by the most that any length is
  } radii;

  /// Fewer primitives than this are quicker to copy than to share.
  static constexpr std::size_t bulky = 12;

  Record() = default;
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  virtual ~Record() {
    delete program.load(std::memory_order_relaxed);
    delete retired_.load(std::memory_order_relaxed);
  }

  [[nodiscard]] virtual std::vector<FieldValue> values() const = 0;
  /// The same node, unnamed, over other children.
  [[nodiscard]] virtual Ref over(const Ref* new_children) const = 0;

  // The node's optional declarations, with their defaults filled in; docs/writing-nodes.md has the
  // contract of each.
  [[nodiscard]] virtual Extent extent(const Bounds& child, float level) const = 0;
  [[nodiscard]] virtual Interval child_band(Interval band) const = 0;
  [[nodiscard]] virtual Bounds child_region(const Bounds& region) const = 0;
  [[nodiscard]] virtual float lipschitz(const Bounds& region) const = 0;
  [[nodiscard]] virtual float stretch(const Bounds& region) const = 0;
  [[nodiscard]] virtual float stretch_at_child(const Bounds& child_region) const = 0;
  [[nodiscard]] virtual Placement placement() const = 0;
  virtual void narrow(Narrowing& cell) const = 0;

  // Declarations that only the library's own nodes make; see the type that each takes.
  [[nodiscard]] virtual Hull hull(const Hull& child, float level) const = 0;
  [[nodiscard]] virtual Cores cores(const Cores& child) const = 0;
  /// Null if the node has none.
  [[nodiscard]] virtual Ref half(const HalfPlane& side) const = 0;

  /// A child as the user gave it, which is what edits and files go by. `over` takes either kind.
  [[nodiscard]] const Record* given(std::size_t i) const {
    return i == 0 && given_child != nullptr ? given_child : children[i];
  }

  [[nodiscard]] std::size_t item_count() const {
    return kind->has(Stage::accumulate) ? (arguments.size() - kind->argument_count) / 4 : 0;
  }

  [[nodiscard]] std::vector<glm::vec4> items() const {
    std::vector<glm::vec4> all;
    if (item_count() > 0) {
      read_items(&arguments[kind->argument_count], all);
    }
    return all;
  }
  [[nodiscard]] bool coated() const { return painted || tagged; }
  [[nodiscard]] bool coated(Channel channel) const {
    return channel == Channel::color ? painted : tagged;
  }

  /// Which child of a combiner has more nodes. Taking it first keeps stacks logarithmic.
  [[nodiscard]] std::size_t heavy() const { return children[1]->size > children[0]->size ? 1 : 0; }

  /// Fills in the summary, once the rest is set. `samples` is the most taken of the child.
  void sum_up(double samples) {
    hash = hash_mix(kind->hash, 8 * item_count() + static_cast<std::size_t>(blend.type));
    work = 1 + static_cast<double>(item_count());
    leaves = kind->arity() == 0 ? 1 : 0;
    painted = kind->channel == Channel::color;
    tagged = kind->channel == Channel::tag;
    steep = kind->steep;
    reshaped = kind->role == Role::modifier && !kind->keeps_extent;
    content = hash_numbers(kind->hash, arguments);
    vectors = item_count();
    for (const FieldInfo& parameter : kind->parameters) {
      vectors += (number_count(parameter.type) + 3) / 4;
    }
    for (std::size_t i = 0; i < kind->arity(); ++i) {
      const Record& child = *children[i];
      child.owners_ += one_parent;
      hash = hash_mix(hash, child.hash);
      size = capped(size + child.size);
      leaves = capped(leaves + child.leaves);
      vectors += size > limits::nodes ? 0 : child.vectors;
      work += child.work < 1e18 ? samples * child.work : child.work;
      painted = painted || child.painted;
      tagged = tagged || child.tagged;
      steep = steep || child.steep;
      reshaped = reshaped || child.reshaped;
      mottled = mottled || child.mottled;
      exposed = exposed || child.exposed;
      content = hash_mix(content, child.content);
      spelt = glm::min((i == 0 ? 0 : spelt) + copies * child.spelt, 1e30);
      may_reuse = may_reuse || child.may_reuse;
      carves = carves || child.carves;
      stands_in = stands_in || child.stands_in;
      radii = {glm::min(radii.smallest, child.radii.smallest),
               glm::max(radii.largest, child.radii.largest),
               glm::max(radii.carved, child.radii.carved), radii.unbounded || child.radii.unbounded,
               glm::max(radii.widest, child.radii.widest)};
    }
    if (kind->role == Role::combiner) {
      const bool cuts = blend.type == Blend::Type::cut;
      mottled = mottled || children[1]->coated() || (!cuts && children[0]->coated());
      exposed = exposed || (cuts && children[0]->mottled);
      may_reuse = may_reuse || children[1 - heavy()]->spelt >= bulky;
      carves = carves || blend.negates(0);
      radii.carved = blend.negates(0) ? radii.largest : radii.carved;
    } else if (kind->role == Role::primitive) {
      const Extent own = extent({}, 0);
      spelt = glm::max(0.25 * static_cast<double>(item_count()), 1.0);
      radii.unbounded = own.box.unbounded();
      if (own.radius > 0 && own.radius < infinity) {
        radii.smallest = radii.largest = radii.widest = own.radius;
      }
    } else if (kind->linear) {
      const Placement own = placement();
      radii = {radii.smallest * own.scale, radii.largest * own.scale, radii.carved * own.scale,
               radii.unbounded, radii.widest * own.largest};
    }
    may_reuse = may_reuse || copies > 1;
  }

  /// Undoes `sum_up`'s claim, before the children are released.
  [[gnu::noinline]] void disown_children() const {
    for (std::size_t i = 0; i < kind->arity(); ++i) {
      children[i]->owners_ -= one_parent;
    }
  }

  /// True if anything but one parent may hold this record.
  [[nodiscard]] bool shared() const {
    return owners_.load(std::memory_order_relaxed) % one_parent > 1;
  }

  /// Lasts only while something other than a parent holds the record.
  mutable std::atomic<const Cached*> program{nullptr};

 private:
  friend class Ref;

  static std::size_t capped(std::size_t n) { return n > limits::nodes ? limits::nodes + 1 : n; }

  [[nodiscard]] bool has_one_handle() const {
    const std::uint64_t owners = owners_.load();
    return owners % one_parent - owners / one_parent == 1;
  }

  /// Without this, a tree that is evaluated as it grows would keep a program for every former root.
  void drop_program_with_last_handle() const {
    if (program.load(std::memory_order_relaxed) == nullptr || !has_one_handle()) {
      return;
    }
    const Cached* taken = program.exchange(nullptr);
    if (has_one_handle()) {
      delete taken;
    } else if (taken != nullptr) {
      // Another thread has just got a handle from a parent, and may be running the program.
      taken->older = retired_.exchange(taken);
    }
  }

  /// Counts every owner in the low half, and again in the high half those that are parents.
  static constexpr std::uint64_t one_parent = std::uint64_t{1} << 32U;
  mutable std::atomic<std::uint64_t> owners_{0};
  mutable std::atomic<const Cached*> retired_{nullptr};
  mutable const Record* next_to_delete_ = nullptr;
};

/// Shared ownership of a record.
class Ref {
 public:
  Ref() = default;
  explicit Ref(const Record* record) : record_(record) {
    if (record_ != nullptr) {
      ++record_->owners_;
    }
  }
  Ref(const Ref& other) : Ref(other.record_) {}
  Ref(Ref&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(record_, other.record_);
    return *this;
  }
  ~Ref() {
    if (record_ != nullptr) {
      release(record_);
    }
  }

  [[nodiscard]] const Record* get() const { return record_; }
  const Record& operator*() const { return *record_; }
  const Record* operator->() const { return record_; }
  explicit operator bool() const { return record_ != nullptr; }

  /// Names a record that was just made, before anyone else has it.
  [[nodiscard]] Ref named(std::string_view name) && {
    const_cast<Record*>(record_)->name = name;
    return std::move(*this);
  }

 private:
  /// Deleting a record releases its children. They queue up here, so depth costs no stack.
  [[gnu::noinline]] static void release(const Record* record) noexcept {
    record->drop_program_with_last_handle();
    if (record->owners_.fetch_sub(1, std::memory_order_acq_rel) != 1) {
      return;
    }
    thread_local const Record* queue = nullptr;
    thread_local bool deleting = false;
    record->next_to_delete_ = std::exchange(queue, record);
    if (!std::exchange(deleting, true)) {
      while (queue != nullptr) {
        delete std::exchange(queue, queue->next_to_delete_);
      }
      deleting = false;
    }
  }

  const Record* record_ = nullptr;
};

/// Call before walking a tree in its expanded form.
inline void check_size(const Record& root) {
  if (root.size > limits::nodes) {
    fail({"the tree has more than the limit of ", limits::nodes,
          " nodes, counting a shared subtree once for each use; Repeat makes copies for free"});
  }
  if (root.work > static_cast<double>(limits::work)) {
    fail({"one point of the tree would run more than the limit of ", limits::work,
          " formulas; nest fewer repetitions"});
  }
}

/// For messages: `sphere`, or `sphere "ball"`.
SDFGL_COLD inline std::string describe(const Record& record) {
  return record.name.empty() ? std::string{record.kind->name}
                             : concat({record.kind->name, " \"", record.name, "\""});
}

/// Call before drawing a tree.
inline void check_solid(const Record& root) {
  check_size(root);
  if (root.dimension == 2) {
    fail({describe(root),
          " is a 2D profile, and a shader needs a 3D shape: use Extrude or Revolve"});
  }
}

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

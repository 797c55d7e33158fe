#pragma once

// Turns a node type into a Kind, and a node into a Record, filling in what it does not declare.

#include <sdfgl/detail/analysis/cores.hpp>
#include <sdfgl/detail/kind/kernels.hpp>
#include <sdfgl/detail/kind/symmetry.hpp>
#include <sdfgl/node/bases.hpp>

namespace sdfgl {

namespace detail {

// clang-format off
template <class N> concept HasPlacement = requires { &N::placement; };
template <class N> concept HasExtent = requires { &N::extent; };
template <class N> concept HasHalf = requires(const N n) { n.half_in(HalfPlane{}); };
template <class N> concept HasStretch = requires { &N::stretch; };
template <class N> concept NeverStretches = requires { requires N::stretch == 1; };
template <class N> concept HasLipschitz = requires { &N::lipschitz; };
template <class N> concept ChangesValue = HasAdjust<N> || HasFinish<N>;
template <class N> concept Linear =
    N::role == Role::modifier && (HasPlacement<N> || !(HasWarp<N> || ChangesValue<N>));
// clang-format on

SDFGL_COLD inline void complete(Kind& kind) {
  kind.prefix = kind.prefix.empty() ? kind.name : kind.prefix;
  if (to_uid(kind.prefix, "node name") != kind.prefix) {
    fail({"the node name \"", kind.prefix, "\" must use underscores, not hyphens"});
  }
  kind.hash = hash_mix(hash_mix(hash_mix(0, kind.prefix), kind.glsl), kind.glsl_helpers);
  kind.hash = hash_mix(kind.hash, static_cast<std::uint64_t>(kind.channel));
  kind.hash = hash_mix(kind.hash, concat({kind.start.x, " ", kind.start.y}));
  kind.hash = hash_mix(kind.hash, (kind.convex ? 1U : 0U) + (kind.steady ? 2U : 0U) +
                                      (kind.steep ? 4U : 0U) + (kind.linear ? 8U : 0U) +
                                      (kind.narrows ? 16U : 0U));
  for (const FieldInfo& parameter : kind.parameters) {
    if (to_uid(parameter.name, "field name") != parameter.name) {
      fail({kind.name, ": the field name \"", parameter.name,
            "\" must use underscores, not hyphens"});
    }
    kind.hash =
        hash_mix(hash_mix(kind.hash, parameter.name), static_cast<std::uint64_t>(parameter.type));
  }
  find_symmetry(kind);
  for (const Graph& graph : kind.graphs) {
    kind.hash = hash_mix(kind.hash, graph.hash());
  }
}

SDFGL_COLD inline void check_arguments(const Record& record) {
  for (const float x : record.arguments) {
    if (!is_finite(x)) {
      fail({record.kind->name, ": its fields give a parameter of ", x});
    }
  }
}

/// A tree rebuilds a node from its fields, so the constructor must give them back as they were.
SDFGL_COLD inline void check_rebuilt(std::string_view node, std::string_view field_name,
                                     const FieldValue& kept, const FieldValue& given) {
  bool same = kept.numbers().size() == given.numbers().size();
  for (std::size_t i = 0; same && i < kept.numbers().size(); ++i) {
    same = std::abs(kept.numbers()[i] - given.numbers()[i]) <= 1e-5 * std::abs(given.numbers()[i]);
  }
  if (!same) {
    fail({node, ": ", field_name, " is ", given.text(), ", but the constructor turned that into ",
          kept.text(), "; it must take the fields in the order of the field list, and store them ",
          "as they are"});
  }
}

template <FieldData M>
[[gnu::noinline]] void check_kept(std::string_view node, const FieldInfo& info, const M& kept,
                                  const M& given) {
  if (kept != given) {
    check_rebuilt(node, info.name, kept, given);
  }
}

template <class N>
class Model final : public Record {
 public:
  static const Kind& kind_of() {
    // Never destroyed: a tree in a static variable may outlive any other static.
    static const Kind* const made = make_kind();
    return *made;
  }

  /// From a node of N or of a type that erases to it, over these children.
  template <class Source>
  static Ref make(const Source& source, const Ref* over_children) {
    constexpr auto list = fields_of<Source>();
    return list([&](const auto&... f) { return rebuild(over_children, source.*f.member...); });
  }

  template <class... Arguments>
  explicit Model(const Arguments&... values) : node_(values...) {
    node_.validate();
    kind = &kind_of();
    dimension = node_.dimension();
    store_arguments();
    double most_samples = 1;
    if constexpr (N::role == Role::combiner) {
      children = {&node_.a.record(), &node_.b.record()};
      blend = node_.blend();
    } else if constexpr (N::role == Role::modifier) {
      children[0] = &running_child(node_).record();
      given_child = &child_of(node_).record() != children[0] ? &child_of(node_).record() : nullptr;
    }
    if constexpr (HasSamples<N>) {
      most_samples = node_.most_samples();
      if (most_samples > limits::samples) {
        fail({N::name, ": it takes up to ", node_.most_samples(), " samples, over the limit of ",
              limits::samples});
      }
      Narrowing all;
      narrow(all);
      copies = (glm::max)(all.copy_count(), 1.0);
    }
    if constexpr (HasCoat<N>) {
      const Vec4<F32> own = stages().coat();
      coat = {own.x.raw, own.y.raw, own.z.raw, own.w.raw};
    }
    sum_up(most_samples);
  }

  ~Model() override { disown_children(); }

  [[nodiscard]] SDFGL_COLD std::vector<FieldValue> values() const override {
    constexpr auto list = fields_of<N>();
    return list(
        [&](const auto&... f) { return std::vector<FieldValue>{FieldValue(node_.*f.member)...}; });
  }

  [[nodiscard]] Ref over(const Ref* new_children) const override {
    return make(node_, new_children);
  }

  [[nodiscard]] Extent extent([[maybe_unused]] const Bounds& child,
                              [[maybe_unused]] float level) const override {
    if constexpr (requires { node_.extent(level); }) {
      return node_.extent(level);
    } else if constexpr (HasExtent<N>) {
      return node_.extent(child, level);
    } else if constexpr (N::role == Role::modifier && !HasWarp<N> && !HasFinish<N>) {
      return child;
    } else {
      return Bounds::everywhere();
    }
  }

  [[nodiscard]] Interval child_band([[maybe_unused]] Interval band) const override {
    if constexpr (requires { &N::child_band; }) {
      return node_.child_band(band);
    } else if constexpr (HasPlacement<N>) {
      const Placement own = node_.placement();
      return {(band.low - own.shift) / own.scale, (band.high - own.shift) / own.scale};
    } else {
      return ChangesValue<N> ? Interval{} : band;
    }
  }

  [[nodiscard]] Bounds child_region([[maybe_unused]] const Bounds& region) const override {
    if constexpr (requires { &N::child_region; }) {
      return node_.child_region(region);
    } else if constexpr (HasPlacement<N>) {
      return region.transformed(node_.placement().to_child);
    } else if constexpr (HasWarp<N>) {
      const float radius = Extent{region}.radius * stretch(region);
      if (HasSamples<N> || !is_finite(radius)) {
        return Bounds::everywhere();
      }
      const Vec3<F32> q = stages().warp(lift<F32>(region.center()), 0);
      return Bounds::around({q.x.raw, q.y.raw, q.z.raw}, glm::vec3{radius});
    } else {
      return region;
    }
  }

  [[nodiscard]] float lipschitz([[maybe_unused]] const Bounds& region) const override {
    if constexpr (requires { node_.lipschitz(region); }) {
      return node_.lipschitz(region);
    } else if constexpr (HasLipschitz<N>) {
      return static_cast<float>(node_.lipschitz);
    } else {
      return HasStretch<N> ? stretch(region) : 1.0f;
    }
  }

  [[nodiscard]] float stretch([[maybe_unused]] const Bounds& region) const override {
    if constexpr (requires { node_.stretch(region); }) {
      return node_.stretch(region);
    } else if constexpr (HasStretch<N>) {
      return static_cast<float>(node_.stretch);
    } else {
      return HasWarp<N> ? infinity : 1.0f;
    }
  }

  [[nodiscard]] float stretch_at_child([[maybe_unused]] const Bounds& region) const override {
    if constexpr (requires { &N::stretch_at_child; }) {
      return node_.stretch_at_child(region);
    } else {
      return infinity;
    }
  }

  [[nodiscard]] Placement placement() const override {
    if constexpr (HasPlacement<N>) {
      return node_.placement();
    } else {
      return {};
    }
  }

  void narrow([[maybe_unused]] Narrowing& cell) const override {
    if constexpr (requires { &N::narrow; }) {
      node_.narrow(cell);
    }
  }

  [[nodiscard]] Hull hull([[maybe_unused]] const Hull& child,
                          [[maybe_unused]] float level) const override {
    if constexpr (requires { Hull{node_.hull(child, level)}; }) {
      return node_.hull(child, level);
    } else {
      return Extent{Bounds::everywhere()};
    }
  }

  [[nodiscard]] SDFGL_COLD Cores cores([[maybe_unused]] const Cores& child) const override {
    if constexpr (requires { Cores{node_.cores(child)}; }) {
      return node_.cores(child);
    } else {
      return Cores{};
    }
  }

  [[nodiscard]] Ref half([[maybe_unused]] const HalfPlane& side) const override {
    if constexpr (HasHalf<N>) {
      return to_record(node_.half_in(side));
    } else {
      return {};
    }
  }

 private:
  template <class... Values>
  static Ref construct([[maybe_unused]] const Ref* over_children, const Values&... values) {
    if constexpr (N::role == Role::combiner) {
      using Child = decltype(N::a);
      return Ref{new Model(Child{over_children[0]}, Child{over_children[1]}, values...)};
    } else if constexpr (N::role == Role::modifier) {
      return Ref{new Model(ChildOf<N>{over_children[0]}, values...)};
    } else {
      return Ref{new Model(values...)};
    }
  }

  template <class... Values>
  static Ref rebuild(const Ref* over_children, const Values&... values) {
    Ref made = construct(over_children, values...);
    [[maybe_unused]] const N& node = static_cast<const Model&>(*made).node_;
    constexpr auto list = fields_of<N>();
    list([&](const auto&... f) { (check_kept(N::name, f, node.*f.member, values), ...); });
    return made;
  }

  SDFGL_COLD static Ref from_values(const Ref* over_children,
                                    [[maybe_unused]] const FieldValue* values) {
    constexpr auto list = fields_of<N>();
    const auto build = [&](const auto&... x) { return construct(over_children, x...); };
    [[maybe_unused]] const auto next = [&]() -> const FieldValue& { return *values++; };
    return list([&]<class... F>(const F&...) {
      return InOrder<Ref>{build, next().template as<typename F::Type>()...}.result;
    });
  }

  [[nodiscard]] Stages<N, F32, FromNode<N>> stages() const { return {{node_}}; }

  void store_arguments() {
    std::size_t count = argument_count<N>;
    if constexpr (HasItems<N>) {
      count += 1 + 4 * node_.items.size();
    }
    arguments.resize(count);
    float* next = arguments.data();
    [[maybe_unused]] const auto store = [&](auto x) { *next++ = static_cast<float>(x); };
    constexpr auto list = parameters_of<N>();
    list([&](const auto&... f) { (each_number(node_.*f.member, store), ...); });
    if constexpr (HasItems<N>) {
      store(node_.items.size());
      for (const glm::vec4& item : node_.items) {
        each_number(item, store);
      }
    }
    if constexpr (requires { N::parameters; }) {
      check_arguments(*this);
    }
  }

  SDFGL_COLD static const Kind* make_kind() {
    constexpr auto infos = [](const auto&... f) { return std::vector<FieldInfo>{FieldInfo(f)...}; };
    Kind k;
    k.name = N::name;
    k.role = N::role;
    k.fields = fields_of<N>()(infos);
    k.parameters = parameters_of<N>()(infos);
    k.argument_count = argument_count<N>;
    k.linear = Linear<N>;
    k.keeps_extent = Linear<N> || (HasAdjust<N> && !HasWarp<N> && !HasExtent<N>);
    k.reads_point = HasFinish<N>;
    if constexpr (N::role == Role::primitive) {
      k.flat = N::gives == 2;
    }
    k.steep = HasLipschitz<N> || (HasStretch<N> && !NeverStretches<N>);
    // clang-format off
    if constexpr (requires { N::prefix; }) { k.prefix = N::prefix; }
    if constexpr (requires { N::convex; }) { k.convex = N::convex; }
    if constexpr (requires { N::steady; }) { k.steady = N::steady; }
    if constexpr (requires { &N::narrow; }) { k.narrows = true; }
    if constexpr (requires { N::exact; }) { k.exact = N::exact; }
    if constexpr (requires { N::symmetric; }) { k.symmetric = N::symmetric; }
    if constexpr (HasOwnGlsl<N>) { k.glsl = N::glsl; }
    if constexpr (requires { N::glsl_helpers; }) { k.glsl_helpers = N::glsl_helpers; }
    if constexpr (HasItems<N>) { k.start = {N::start[0], N::start[1]}; }
    if constexpr (HasCoat<N>) { k.channel = N::coats; }
    if constexpr (requires { N::parameters; }) { k.derives = true; }
    if constexpr (Derives<N>) { k.trace_parameters = &trace_parameters<N>; }
    // clang-format on
    if constexpr (HasFacts<N>) {
      k.facts = [](const Record& node, const Record& child) {
        return static_cast<const Model&>(node).node_.facts(child);
      };
    }
    trace_stages<N>(k.graphs);
    k.single = kernels<N, F32>;
    k.doubles = kernels<N, F64>;
    k.packs = kernels<N, Pack>;
    k.dual_packs = kernels<N, Dual<Pack>>;
    k.make = &from_values;
    complete(k);
    return new Kind{std::move(k)};
  }

  N node_;
};

template <class N>
Ref to_record(const N& node) {
  if constexpr (std::same_as<N, Sdf>) {
    return Ref{&node.record()};
  } else if constexpr (Malformed<N>) {
    explain_mistake<N>();
    return {};
  } else {
    std::array<Ref, 2> children;
    if constexpr (N::role == Role::combiner) {
      children = {to_record(node.a), to_record(node.b)};
    } else if constexpr (N::role == Role::modifier) {
      children[0] = to_record(child_of(node));
    }
    return Model<typename Erased<N>::Type>::make(node, children.data());
  }
}

}  // namespace detail

/// The description of a type of node, such as `kind_of<Sphere>()` or `kind_of<Union<Sdf, Sdf>>()`.
template <Node N>
const Kind& kind_of() {
  detail::explain_mistake<N>();
  return detail::Model<typename detail::Erased<N>::Type>::kind_of();
}

/// Space with nothing in it: what `Sdf{}` holds.
struct Empty : Primitive<Empty, 0> {
  static constexpr std::string_view name = "empty";
  static constexpr auto fields = field_list();
  static constexpr bool convex = true, exact = true;

  template <Scalar T>
  static T distance(Vec3<T> /*p*/) {
    return far_away;
  }
  [[nodiscard]] static Extent extent(float /*level*/) { return {}; }
};

namespace detail {

SDFGL_COLD inline const Record& empty_record() {
  static const Ref* const record = new Ref{to_record(Empty{})};
  return **record;
}

}  // namespace detail
}  // namespace sdfgl

#pragma once

// Finds the mistakes that people make when they write a node, so that each gives one readable
// message and none is silently ignored.

#include <sdfgl/detail/kind/stages.hpp>
#include <sdfgl/node/members.hpp>

namespace sdfgl {

class Sdf;

namespace detail {

// clang-format off
template <class N> concept HasChild = requires { N::child; };
template <class N> concept HasProfile = !HasChild<N> && requires { N::profile; };
template <class N> concept HasSection = requires { requires N::runs_section; };
// clang-format on

/// A modifier's child, which one that makes a solid of a 2D shape may call `profile`.
template <HasChild N>
SDFGL_INLINE const auto& child_of(const N& node) {
  return node.child;
}
template <HasProfile N>
SDFGL_INLINE const auto& child_of(const N& node) {
  return node.profile;
}

/// The tree that a modifier evaluates, which a revolution derives from its child.
template <class N>
SDFGL_INLINE const auto& running_child(const N& node) {
  if constexpr (HasSection<N>) {
    return node.section;
  } else {
    return child_of(node);
  }
}

template <class N>
using ChildOf = std::remove_cvref_t<decltype(child_of(std::declval<const N&>()))>;

/// N over run-time children. All of `Union<A, B>` share the kind of `Union<Sdf, Sdf>`.
template <class N, Role = N::role>
struct Erased {
  using Type = N;
};
template <template <class> class N, class C>
struct Erased<N<C>, Role::modifier> {
  using Type = N<Sdf>;
  using Child = C;
};
template <template <class, class> class N, class A, class B>
struct Erased<N<A, B>, Role::combiner> {
  using Type = N<Sdf, Sdf>;
  using Child = A;
};

enum class Mistake : std::uint8_t {
  none,
  no_fields,
  no_name,
  children,
  constructor,
  no_formula,
  formula,
  coat,
  hook,
  hidden_member,
};

template <class Pointer>
concept ToFunction = std::is_member_function_pointer_v<Pointer> ||
    std::is_function_v<std::remove_pointer_t<Pointer>>;

// clang-format off
template <class N, class... A> concept Measures = requires(A... a) { N::template distance<F32>(a...); };
template <class N, class... A> concept MeasuresPlain = requires(A... a) { N::distance(a...); };
template <class N, class... A> concept Accumulates = requires(A... a) { N::template accumulate<F32>(a...); };
template <class N, class... A> concept Concludes = requires(A... a) { N::template conclude<F32>(a...); };
template <class N, class... A> concept Combines = requires(A... a) { N::template combine<F32>(a...); };
template <class N, class... A> concept Shares = requires(A... a) { N::template share<F32>(a...); };
template <class N, class... A> concept Warps = requires(A... a) { N::template warp<F32>(a...); };
template <class N, class... A> concept Counts = requires(A... a) { N::template samples<F32>(a...); };
template <class N, class... A> concept Adjusts = requires(A... a) { N::template adjust<F32>(a...); };
template <class N, class... A> concept Finishes = requires(A... a) { N::template finish<F32>(a...); };
template <class N, class... A> concept Coats = requires(A... a) { N::template coat<F32>(a...); };

/// A function of such a name that is not a template would be overlooked.
template <class N> concept HasPlainStage =
    ToFunction<decltype(&N::warp)> || ToFunction<decltype(&N::adjust)> ||
    ToFunction<decltype(&N::finish)> || ToFunction<decltype(&N::samples)> ||
    ToFunction<decltype(&N::share)> || ToFunction<decltype(&N::coat)>;

template <class N> concept HasFormula =
    HasItems<N> || HasWarp<N> || HasAdjust<N> || HasFinish<N> || HasCoat<N> || HasPlainStage<N> ||
    requires { &N::template distance<F32>; } || ToFunction<decltype(&N::distance)> ||
    requires { &N::template combine<F32>; } || ToFunction<decltype(&N::combine)>;

template <class N> concept HooksFit =
    (!requires { &N::extent; } || requires(const N n) { Extent{n.extent(0.0f)}; } ||
     requires(const N n) { Extent{n.extent(Bounds{}, 0.0f)}; }) &&
    (!requires { &N::lipschitz; } || requires(const N n) { n.lipschitz(Bounds{}) * 1; } ||
     requires(const N n) { n.lipschitz * 1; }) &&
    (!requires { &N::stretch; } || requires(const N n) { n.stretch(Bounds{}) * 1; } ||
     requires(const N n) { n.stretch * 1; }) &&
    (!requires { &N::stretch_at_child; } || requires(const N n) { n.stretch_at_child(Bounds{}) * 1; }) &&
    (!requires { &N::convex; } || requires { std::bool_constant<N::convex>{}; }) &&
    (!requires { &N::steady; } || requires { std::bool_constant<N::steady>{}; }) &&
    (!requires { &N::narrow; } || requires(const N n, Narrowing cell) { n.narrow(cell); }) &&
    (!requires { &N::child_band; } || requires(const N n) { n.child_band(Interval{}).low; }) &&
    (!requires { &N::child_region; } || requires(const N n) { n.child_region(Bounds{}).empty(); }) &&
    (!requires { &N::placement; } || requires(const N n) { n.placement().to_child; }) &&
    (N::role != Role::combiner || requires(const N n) { n.blend().type; }) &&
    (!HasSamples<N> || requires(const N n) { n.most_samples(); });

template <class N> concept KeepsMembers =
    requires(Bounds (NodeMembers<N>::*bounds)() const,
             float (NodeMembers<N>::*lipschitz)(const Bounds&) const,
             float (NodeMembers<N>::*eval)(glm::vec3) const) {
      bounds = &N::bounds;
      lipschitz = &N::lipschitz_bound;
      eval = &N::eval;
    };
// clang-format on

/// The types of a field list's members, for a function to take apart.
template <class... M>
struct Types {};

inline constexpr auto types_of = []<class... F>(const F&...) {
  return Types<typename F::Type...>{};
};

template <class N, class... M>
constexpr bool constructs_from(Types<M...> /*fields*/) {
  if constexpr (N::role == Role::combiner) {
    return std::is_constructible_v<N, decltype(N::a), decltype(N::b), const M&...>;
  } else if constexpr (N::role == Role::modifier) {
    return std::is_constructible_v<N, ChildOf<N>, const M&...>;
  } else {
    return std::is_constructible_v<N, const M&...>;
  }
}

/// With the parameters as a formula takes them.
template <class N, class... P>
constexpr bool formulas_take() {
  using Point = Vec3<F32>;
  if constexpr (N::role == Role::combiner) {
    return Combines<N, F32, F32, P...> && (!HasShare<N> || Shares<N, F32, F32, P...>);
  } else if constexpr (N::role == Role::modifier) {
    return (HasSamples<N>
                ? Counts<N, Point, P...> && Warps<N, Point, F32, P...>
                : !HasWarp<N> || Warps<N, Point, P...>)&&(!HasAdjust<N> || (Adjusts<N, F32, P...> &&
                                                                            !HasFinish<N>)) &&
           (!HasFinish<N> || Finishes<N, Point, F32, P...>)&&(!HasCoat<N> || Coats<N, P...>);
  } else {
    using Own = Vec<F32, N::gives == 2 ? 2 : 3>;
    return HasItems<N>
               ? Accumulates<N, Own, Vec2<F32>, Vec4<F32>, P...> && Concludes<N, Vec2<F32>, P...>
               : Measures<N, Own, P...>;
  }
}

template <class N, class... M>
constexpr bool formulas_fit(Types<M...> /*parameters*/) {
  if constexpr (HasPlainStage<N> || ((field_type<M> == FieldType::points) || ...)) {
    return false;
  } else if constexpr (HasOwnGlsl<N>) {
    return N::role == Role::primitive && MeasuresPlain<N, glm::vec3, M...>;
  } else {
    return formulas_take<N, decltype(lift<F32>(M{}))...>();
  }
}

template <class N>
constexpr bool holds_children() {
  if constexpr (N::role == Role::primitive) {
    return true;
  } else if constexpr (N::role == Role::modifier) {
    return requires { requires std::same_as<typename Erased<N>::Child, ChildOf<N>>; };
  } else {
    return requires {
      N::b;
      requires std::same_as < typename Erased<N>::Child,
      decltype(N::a) > ;
    };
  }
}

template <class N>
constexpr Mistake find_mistake() {
  // clang-format off
  if constexpr (!requires { N::fields; }) { return Mistake::no_fields; }
  else if constexpr (!requires { std::string_view{N::name}; }) { return Mistake::no_name; }
  else if constexpr (!holds_children<N>()) { return Mistake::children; }
  else if constexpr (!constructs_from<N>(fields_of<N>()(types_of))) { return Mistake::constructor; }
  else if constexpr (!KeepsMembers<N>) { return Mistake::hidden_member; }
  else if constexpr (!HasFormula<N>) { return Mistake::no_formula; }
  else if constexpr (!formulas_fit<N>(parameters_of<N>()(types_of))) { return Mistake::formula; }
  else if constexpr (HasCoat<N> != requires { requires N::coats != Channel::none; }) { return Mistake::coat; }
  else { return HooksFit<N> ? Mistake::none : Mistake::hook; }
  // clang-format on
}

template <class N>
concept Malformed = find_mistake<N>()
!= Mistake::none;

/// Call this in place of using a malformed node, which would bury the message under others.
template <class N>
void explain_mistake() {
  constexpr Mistake mistake = find_mistake<N>();
  static_assert(mistake != Mistake::no_fields,
                "sdfgl: this node has no field list. Add `static constexpr auto fields = "
                "field_list(field(\"radius\", &MyNode::radius), ...);`.");
  static_assert(mistake != Mistake::no_name,
                "sdfgl: this node has no name. Add `static constexpr std::string_view name = "
                "\"my_node\";`.");
  static_assert(mistake != Mistake::children,
                "sdfgl: a modifier is a `template <Node Child>` with the member `Child child`, and "
                "a combiner a `template <Node A, Node B>` with the members `A a` and `B b`.");
  static_assert(mistake != Mistake::constructor,
                "sdfgl: this node needs a constructor that takes its children, then each field in "
                "the order of its field list.");
  static_assert(mistake != Mistake::hidden_member,
                "sdfgl: this node hides eval, bounds or lipschitz_bound, which trees never call. "
                "Declare `distance`, `extent` or `lipschitz` instead.");
  static_assert(mistake != Mistake::no_formula,
                "sdfgl: this node has no formula. A primitive declares `distance`, a combiner "
                "`combine`, and a modifier `warp`, `adjust` or `finish`.");
  static_assert(mistake != Mistake::formula,
                "sdfgl: a formula of this node has the wrong form. Each is a `template <Scalar T> "
                "static` function of its own inputs and then of every field, in order: T for a "
                "float, Vec3<T> for a glm::vec3. Only one of `adjust` and `finish` is allowed.");
  static_assert(mistake != Mistake::coat,
                "sdfgl: `coat` and `static constexpr Channel coats` go together.");
  static_assert(mistake != Mistake::hook,
                "sdfgl: this node's extent, lipschitz, stretch, convex, blend, placement, "
                "child_band, child_region, narrow, steady or most_samples has the wrong form. "
                "Is it const? "
                "docs/writing-nodes.md has each one's signature.");
}

}  // namespace detail
}  // namespace sdfgl

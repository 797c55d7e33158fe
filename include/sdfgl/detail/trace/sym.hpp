#pragma once

#include <sdfgl/detail/trace/graph.hpp>
#include <sdfgl/math/vec.hpp>

namespace sdfgl {
namespace detail {

/// While one lives, this thread's Sym operations are added to its graph. A formula makes constants
/// from nothing, so a Sym cannot carry the graph itself.
class Tracing {
 public:
  explicit Tracing(Graph& graph) : outer_(current()) { current() = &graph; }
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing() { current() = outer_; }

  static Graph& graph() { return *current(); }

 private:
  static Graph*& current() {
    thread_local Graph* graph = nullptr;
    return graph;
  }

  Graph* outer_;
};

SDFGL_COLD inline int trace_term(Op op, int width, int a, int b = -1, std::uint32_t detail = 0) {
  return Tracing::graph().add({op, width, {a, b, -1, -1}, detail});
}

}  // namespace detail

struct SymMask : Condition {
  int id;

  friend SymMask operator&&(SymMask a, SymMask b) {
    return {{}, detail::trace_term(Op::both, 0, a.id, b.id)};
  }
  friend SymMask operator||(SymMask a, SymMask b) {
    return {{}, detail::trace_term(Op::either, 0, a.id, b.id)};
  }
  friend SymMask operator!(SymMask a) { return {{}, detail::trace_term(Op::invert, 0, a.id)}; }
};

/// The scalar that records a formula instead of computing it.
struct Sym : ScalarOperations<Sym, SymMask> {
  static constexpr bool symbolic = true;

  int id = -1;

  Sym() = default;
  template <Arithmetic A>
  Sym(A x)
      : id(detail::trace_term(Op::constant, 1, -1, -1,
                              std::bit_cast<std::uint32_t>(static_cast<float>(x)))) {}

  static Sym of(int term) {
    Sym out;
    out.id = term;
    return out;
  }

  /// The formula's input number `index`, of `width` components.
  static Sym input(std::size_t index, int width = 1) {
    return of(detail::trace_term(Op::input, width, -1, -1, static_cast<std::uint32_t>(index)));
  }

  SDFGL_COLD static Sym record(Op op, int width, std::initializer_list<Sym> in) {
    detail::Graph& graph = detail::Tracing::graph();
    const Sym* x = in.begin();
    if (in.size() == 1) {
      return of(graph.operation(op, width, {x[0].id}));
    }
    return of(in.size() == 2 ? graph.operation(op, width, {x[0].id, x[1].id})
                             : graph.operation(op, width, {x[0].id, x[1].id, x[2].id}));
  }

  template <Op op, std::same_as<Sym>... In>
  static Sym apply(const In&... in) {
    return record(op, 1, {in...});
  }

  template <Op op>
  static SymMask compare(Sym a, Sym b) {
    return {{}, detail::trace_term(op, 0, a.id, b.id)};
  }

  static Sym choose(SymMask test, Sym a, Sym b, int width = 1) {
    return record(Op::select, width, {of(test.id), a, b});
  }

  /// A vector as one term, and back.
  template <int N>
  SDFGL_COLD static Sym join(const Vec<Sym, N>& v) {
    const std::array<int, 4> ids{v.x.id, v.y.id, v.template get<(N > 2 ? 2 : 0)>().id,
                                 v.template get<N - 1>().id};
    return of(detail::Tracing::graph().gather(ids, N));
  }

  template <int N>
  SDFGL_COLD static Vec<Sym, N> split(Sym whole) {
    return Vec<Sym, N>::make(
        [&]<int I>() { return of(detail::Tracing::graph().component(whole.id, I)); });
  }
};

template <>
struct Affine<Sym> {
  Sym matrix;

  friend Vec3<Sym> operator*(const Affine& m, const Vec3<Sym>& p) {
    const int point = detail::Tracing::graph().widen(Sym::join(p).id, 3);
    return Sym::split<3>(Sym::of(detail::trace_term(Op::transform, 3, m.matrix.id, point)));
  }
};

}  // namespace sdfgl

#pragma once

// Instantiates a node type's formulas for each back end: kernels for the numeric scalars, and
// graphs for GLSL.

#include <sdfgl/detail/kind/stages.hpp>
#include <sdfgl/detail/math/block.hpp>

namespace sdfgl::detail {

inline constexpr std::array<float, 16> identity_frame{1, 0, 0, 0, 0, 1, 0, 0,
                                                      0, 0, 1, 0, 0, 0, 0, 1};

/// A step's frame, ready to apply to many points.
template <Scalar T>
struct FrameOn {
  Affine<T> matrix;

  SDFGL_INLINE explicit FrameOn(const float* frame)
      : matrix(lift<T>(from_numbers<glm::mat4>(frame))) {}
  SDFGL_INLINE Vec3<T> operator()(const Vec3<T>& p) const { return matrix * p; }
};

/// A frame is constant, so derivatives just go through its linear part.
template <Scalar T>
struct FrameOn<Dual<T>> : FrameOn<T> {
  using FrameOn<T>::FrameOn;

  SDFGL_INLINE Vec3<Dual<T>> operator()(const Vec3<Dual<T>>& p) const {
    const Affine<T>& m = this->matrix;
    const auto turn = [&](const T& x, const T& y, const T& z) {
      return m.x * x + m.y * y + m.z * z;
    };
    const Vec3<T> v = m * Vec3<T>{p.x.value, p.y.value, p.z.value};
    const Vec3<T> dx = turn(p.x.dx, p.y.dx, p.z.dx);
    const Vec3<T> dy = turn(p.x.dy, p.y.dy, p.z.dy);
    const Vec3<T> dz = turn(p.x.dz, p.y.dz, p.z.dz);
    return {{v.x, dx.x, dy.x, dz.x}, {v.y, dx.y, dy.y, dz.y}, {v.z, dx.z, dy.z, dz.z}};
  }
};

template <class N, Stage stage, Scalar T, class Number = typename T::Number>
SDFGL_FLATTEN void kernel(const float* arguments, [[maybe_unused]] const float* frame,
                          const Number* a, [[maybe_unused]] const Number* b, Number* out,
                          std::size_t count) {
  // `out` cannot alias a local copy, so the loop keeps the parameters in registers.
  std::array<float, argument_count<N> + 1> local{};
  for (std::size_t i = 0; i != argument_count<N>; ++i) {
    local[i] = arguments[i];
  }
  const Stages<N, T, FromNumbers> stages{{local.data(), arguments + argument_count<N>}};

  // Plain loops, because Clang would not inline a lambda that holds a whole formula.
  const std::size_t end = T::block == 1 ? 1 : count;
  if constexpr (stage == Stage::distance) {
    const FrameOn<T> place{frame != nullptr ? frame : identity_frame.data()};
    for (std::size_t i = 0; i < end; i += T::width) {
      Vec3<T> p = load_vec<T, 3>(a + i);
      if (frame != nullptr) {
        p = place(p);
      }
      stages.distance(p).store(out + i);
    }
  } else {
    for (std::size_t i = 0; i < end; i += T::width) {
      if constexpr (stage == Stage::combine) {
        stages.combine(T::load(a + i), T::load(b + i)).store(out + i);
      } else if constexpr (stage == Stage::share) {
        stages.share(T::load(a + i), T::load(b + i)).store(out + i);
      } else if constexpr (stage == Stage::warp) {
        store_vec(out + i, stages.warp(load_vec<T, 3>(a + i), T{*b}));
      } else if constexpr (stage == Stage::samples) {
        stages.samples(load_vec<T, 3>(a + i)).store(out + i);
      } else {
        stages.finish(load_vec<T, 3>(a + i), T::load(b + i)).store(out + i);
      }
    }
  }
}

template <class N, Scalar T, Stage stage>
constexpr Kernel<typename T::Number> kernel_or_null() {
  // Coats are only ever run on plain floats, and programs fold a Placement's warp into its leaves.
  constexpr bool plain = std::same_as<T, F32> || std::same_as<T, Pack>;
  constexpr bool folded = stage == Stage::warp && requires { &N::placement; };
  if constexpr (has_stage<N>(stage) && (plain || stage != Stage::share) && !folded) {
    return &kernel<N, stage, T>;
  } else {
    return nullptr;
  }
}

template <class N, Scalar T>
inline constexpr Kernels<typename T::Number> kernels{
    kernel_or_null<N, T, Stage::distance>(), kernel_or_null<N, T, Stage::combine>(),
    kernel_or_null<N, T, Stage::share>(),    kernel_or_null<N, T, Stage::warp>(),
    kernel_or_null<N, T, Stage::samples>(),  kernel_or_null<N, T, Stage::finish>()};

template <int N>
Vec<Sym, N> vector_input(std::size_t index) {
  return Sym::split<N>(Sym::input(index, N));
}

/// Fills `graphs` with each stage that N has.
template <class N>
SDFGL_COLD void trace_stages(std::array<Graph, stage_count>& graphs) {
  const Stages<N, Sym, FromInputs> s{};
  const auto trace = [&](Stage stage, const auto& formula) {
    Graph& graph = graphs[static_cast<std::size_t>(stage)];
    const Tracing tracing{graph};
    graph.result = formula();
  };
  const auto whole = []<int Width>(const Vec<Sym, Width>& v) {
    return Tracing::graph().widen(Sym::join(v).id, Width);
  };

  if constexpr (HasItems<N>) {
    trace(Stage::accumulate, [&] {
      return whole(s.accumulate(vector_input<3>(0), vector_input<2>(1), vector_input<4>(2)));
    });
    trace(Stage::conclude, [&] { return s.conclude(vector_input<2>(0)).id; });
  } else if constexpr (N::role == Role::primitive && !HasOwnGlsl<N>) {
    trace(Stage::distance, [&] { return s.distance(vector_input<3>(0)).id; });
  } else if constexpr (N::role == Role::combiner) {
    trace(Stage::combine, [&] { return s.combine(Sym::input(0), Sym::input(1)).id; });
    trace(Stage::share, [&] { return s.share(Sym::input(0), Sym::input(1)).id; });
  }
  if constexpr (HasWarp<N>) {
    trace(Stage::warp, [&] { return whole(s.warp(vector_input<3>(0), Sym::input(1))); });
  }
  if constexpr (HasSamples<N>) {
    trace(Stage::samples, [&] { return s.samples(vector_input<3>(0)).id; });
  }
  if constexpr (has_stage<N>(Stage::finish)) {
    trace(Stage::finish, [&] { return s.finish(vector_input<3>(0), Sym::input(1)).id; });
  }
  if constexpr (HasCoat<N>) {
    trace(Stage::coat, [&] { return whole(s.coat()); });
  }
}

}  // namespace sdfgl::detail

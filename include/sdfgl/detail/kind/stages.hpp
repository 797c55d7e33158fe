#pragma once

// Finds the formulas that a node type declares and gives each stage one signature, whatever the
// scalar and wherever the parameters come from.

#include <sdfgl/detail/math/plain.hpp>
#include <sdfgl/detail/trace/sym.hpp>
#include <sdfgl/kind/kind.hpp>

namespace sdfgl::detail {

// clang-format off
template <class N> concept HasWarp = requires { &N::template warp<F32>; };
template <class N> concept HasSamples = requires { &N::template samples<F32>; };
template <class N> concept HasAdjust = requires { &N::template adjust<F32>; };
template <class N> concept HasFinish = requires { &N::template finish<F32>; };
template <class N> concept HasShare = requires { &N::template share<F32>; };
template <class N> concept HasCoat = requires { &N::template coat<F32>; };
template <class N> concept HasItems = requires { &N::template accumulate<F32>; };
template <class N> concept HasOwnGlsl = requires { N::glsl; };
// clang-format on

/// A missing list is reported when the node is used.
template <class N>
constexpr auto fields_of() {
  if constexpr (requires { N::fields; }) {
    return N::fields;
  } else {
    return field_list();
  }
}

template <class N>
constexpr auto parameters_of() {
  if constexpr (requires { N::parameters; }) {
    return N::parameters;
  } else {
    return fields_of<N>();
  }
}

template <class N>
inline constexpr std::size_t argument_count = parameters_of<N>()([](const auto&... f) {
  return (std::size_t{0} + ... + number_count(f.type));
});

template <class N>
constexpr bool has_stage(Stage stage) {
  const bool combines = N::role == Role::combiner;
  const std::array<bool, stage_count> has{
      N::role == Role::primitive,   combines,   combines,    HasWarp<N>, HasSamples<N>,
      HasAdjust<N> || HasFinish<N>, HasCoat<N>, HasItems<N>, HasItems<N>};
  return has[static_cast<std::size_t>(stage)];
}

/// A field's value as a formula takes it. With T = void, as it is.
template <class T, FieldData M>
SDFGL_INLINE auto lift(const M& v) {
  if constexpr (std::is_void_v<T>) {
    return v;
  } else if constexpr (field_type<M> == FieldType::mat4) {
    return Affine<T>{{v[0].x, v[0].y, v[0].z},
                     {v[1].x, v[1].y, v[1].z},
                     {v[2].x, v[2].y, v[2].z},
                     {v[3].x, v[3].y, v[3].z}};
  } else if constexpr (number_count(field_type<M>) == 1) {
    return T{v};
  } else if constexpr (number_count(field_type<M>) == 2) {
    return Vec2<T>{v.x, v.y};
  } else if constexpr (number_count(field_type<M>) == 3) {
    return Vec3<T>{v.x, v.y, v.z};
  } else {
    return Vec4<T>{v.x, v.y, v.z, v.w};
  }
}

/// Parameters read from a node's members.
template <class N>
struct FromNode {
  const N& node;

  template <class T, class F>
  SDFGL_INLINE auto next(const F& f) {
    return lift<T>(node.*f.member);
  }
  [[nodiscard]] std::size_t item_count() const { return node.items.size(); }
  [[nodiscard]] glm::vec4 item(std::size_t i) const { return node.items[i]; }
};

/// Parameters read from a record's arguments. An array follows as its length, then its items.
struct FromNumbers {
  const float* numbers;
  const float* array;

  template <class T, class F>
  SDFGL_INLINE auto next(const F& /*field*/) {
    using M = typename F::Type;
    const float* first = numbers;
    numbers += number_count(field_type<M>);
    return lift<T>(from_numbers<M>(first));
  }
  [[nodiscard]] std::size_t item_count() const { return static_cast<std::size_t>(array[0]); }
  [[nodiscard]] glm::vec4 item(std::size_t i) const {
    return from_numbers<glm::vec4>(array + 1 + 4 * i);
  }
};

/// Parameters as the inputs of a trace.
struct FromInputs {
  std::size_t index = first_parameter;

  template <class T, class F>
  auto next(const F& /*field*/) {
    constexpr auto width = static_cast<int>(number_count(field_type<typename F::Type>));
    const Sym input = Sym::input(index++, width);
    if constexpr (width == 1) {
      return input;
    } else if constexpr (width == 16) {
      return Affine<Sym>{input};
    } else {
      return Sym::split<width>(input);
    }
  }
};

/// A call whose arguments are computed in order, as only braces promise.
template <class R>
struct InOrder {
  template <class F, class... A>
  SDFGL_INLINE InOrder(const F& f, const A&... a) : result(f(a...)) {}
  R result;
};

/// N's stages on the scalar T. Points are 3D throughout; a profile ignores z.
template <class N, Scalar T, class Source>
struct Stages {
  Source source;

  template <class R, class As = T, class F>
  [[nodiscard]] SDFGL_INLINE R call(const F& f) const {
    constexpr auto parameters = parameters_of<N>();
    [[maybe_unused]] Source cursor = source;
    return parameters([&](const auto&... each) {
      return InOrder<R>{f, cursor.template next<As>(each)...}.result;
    });
  }

  SDFGL_INLINE static auto own(const Vec3<T>& p) {
    if constexpr (N::gives == 2) {
      return p.xy();
    } else {
      return p;
    }
  }

  [[nodiscard]] SDFGL_INLINE T distance(const Vec3<T>& p) const {
    if constexpr (HasOwnGlsl<N>) {
      return sample_plain(p, [&](glm::vec3 q) {
        return call<float, void>([&](const auto&... x) { return N::distance(q, x...); });
      });
    } else if constexpr (HasItems<N>) {
      Vec2<T> state{N::start[0], N::start[1]};
      for (std::size_t i = 0, count = source.item_count(); i < count; ++i) {
        state = accumulate(p, state, lift<T>(source.item(i)));
      }
      return conclude(state);
    } else {
      return call<T>([&](const auto&... x) { return N::template distance<T>(own(p), x...); });
    }
  }

  [[nodiscard]] SDFGL_INLINE Vec2<T> accumulate(const Vec3<T>& p, const Vec2<T>& state,
                                                const Vec4<T>& item) const {
    return call<Vec2<T>>(
        [&](const auto&... x) { return N::template accumulate<T>(own(p), state, item, x...); });
  }

  [[nodiscard]] SDFGL_INLINE T conclude(const Vec2<T>& state) const {
    return call<T>([&](const auto&... x) { return N::template conclude<T>(state, x...); });
  }

  [[nodiscard]] SDFGL_INLINE T combine(const T& a, const T& b) const {
    return call<T>([&](const auto&... x) { return N::template combine<T>(a, b, x...); });
  }

  [[nodiscard]] SDFGL_INLINE T share(const T& a, const T& b) const {
    if constexpr (HasShare<N>) {
      return call<T>([&](const auto&... x) { return N::template share<T>(a, b, x...); });
    } else {
      return select(abs(b) < abs(a), T{1}, T{0});  // the nearer surface
    }
  }

  [[nodiscard]] SDFGL_INLINE Vec3<T> warp(const Vec3<T>& p,
                                          [[maybe_unused]] const T& sample) const {
    if constexpr (HasSamples<N>) {
      return call<Vec3<T>>([&](const auto&... x) { return N::template warp<T>(p, sample, x...); });
    } else if constexpr (HasWarp<N>) {
      return call<Vec3<T>>([&](const auto&... x) { return N::template warp<T>(p, x...); });
    } else {
      return p;
    }
  }

  [[nodiscard]] SDFGL_INLINE T samples(const Vec3<T>& p) const {
    return call<T>([&](const auto&... x) { return N::template samples<T>(p, x...); });
  }

  [[nodiscard]] SDFGL_INLINE T finish([[maybe_unused]] const Vec3<T>& p, const T& d) const {
    if constexpr (HasFinish<N>) {
      return call<T>([&](const auto&... x) { return N::template finish<T>(p, d, x...); });
    } else if constexpr (HasAdjust<N>) {
      return call<T>([&](const auto&... x) { return N::template adjust<T>(d, x...); });
    } else {
      return d;
    }
  }

  [[nodiscard]] SDFGL_INLINE Vec4<T> coat() const {
    return {call<Vec3<T>>([](const auto&... x) { return N::template coat<T>(x...); }), T{1}};
  }
};

}  // namespace sdfgl::detail

#pragma once

// A node derives from one of these and declares its name, fields and formulas.
// docs/writing-nodes.md lists what each may declare.

#include <sdfgl/detail/kind/deriving.hpp>
#include <sdfgl/detail/node/contract.hpp>

namespace sdfgl {
namespace detail {

template <class N>
class StaticNode : public NodeMembers<N> {
 public:
  /// Throws an Error if a field is out of range or the children's dimensions do not suit. A
  /// constructor calls it before it derives anything from the fields.
  void validate() const {
    if constexpr (requires { N::name; }) {
      constexpr auto list = fields_of<N>();
      list([&](const auto&... f) { (check_field(N::name, f, this->self().*f.member), ...); });
      this->self().check_dimensions();
    }
  }

  template <Channel channel, Scalar T>
  [[nodiscard]] Sample<T> sample(const Vec3<T>& p) const {
    if constexpr (Malformed<N>) {
      explain_mistake<N>();
      return {};
    } else {
      return this->self().template run_stages<channel>(p);
    }
  }

 protected:
  /// Sets the parameters, and the items of an array, to what `parameters_from` gives.
  void set_parameters() { detail::set_parameters(static_cast<N&>(*this)); }

  template <Scalar T>
  [[nodiscard]] SDFGL_INLINE Stages<N, T, FromNode<N>> stages() const {
    return {{this->self()}};
  }
};

}  // namespace detail

/// Maps a point to a distance.
template <class N, int Dimension = 3>
class Primitive : public detail::StaticNode<N> {
 public:
  static constexpr Role role = Role::primitive;
  static constexpr int gives = Dimension;

  [[nodiscard]] int dimension() const { return Dimension; }
  void check_dimensions() const {}

  template <Channel, Scalar T>
  [[nodiscard]] detail::Sample<T> run_stages(const Vec3<T>& p) const {
    return {this->template stages<T>().distance(p)};
  }
};

/// A primitive in the XY plane, whose formula takes a Vec2.
template <class N>
using Profile = Primitive<N, 2>;

/// Maps the distances of its members `a` and `b` to one.
template <class N>
class Combiner : public detail::StaticNode<N> {
 public:
  static constexpr Role role = Role::combiner;

  [[nodiscard]] int dimension() const {
    const int first = this->self().a.dimension();
    return first != 0 ? first : this->self().b.dimension();
  }

  void check_dimensions() const {
    const int first = this->self().a.dimension();
    const int second = this->self().b.dimension();
    if (first != second && first != 0 && second != 0) {
      detail::fail({N::name, ": cannot mix dimensions: a is ", first, "D and b is ", second,
                    "D; Extrude or Revolve makes a 2D profile 3D"});
    }
  }

  template <Channel channel, Scalar T>
  [[nodiscard]] detail::Sample<T> run_stages(const Vec3<T>& p) const {
    const auto stages = this->template stages<T>();
    const detail::Sample<T> first = this->self().a.template sample<channel>(p);
    const detail::Sample<T> second = this->self().b.template sample<channel>(p);
    detail::Sample<T> out{stages.combine(first.distance, second.distance)};
    if constexpr (channel != Channel::none) {
      out.coat =
          detail::mix_coats(channel, this->self().blend().type == Blend::Type::cut, first.coat,
                            second.coat, stages.share(first.distance, second.distance));
    }
    return out;
  }

  [[nodiscard]] Blend blend() const { return {}; }
};

/// Changes the point on its way down to the member `child`, or the distance on its way up.
template <class N>
class Modifier : public detail::StaticNode<N> {
 public:
  static constexpr Role role = Role::modifier;
  static constexpr int takes = 0;  ///< the child's dimension, or 0 for either
  static constexpr int gives = 0;  ///< the node's own, or 0 for the child's
  static constexpr Channel coats = Channel::none;

  [[nodiscard]] int dimension() const {
    return N::gives != 0 ? N::gives : detail::child_of(this->self()).dimension();
  }

  void check_dimensions() const {
    const int given = detail::child_of(this->self()).dimension();
    if (N::takes != 0 && given != 0 && given != N::takes) {
      detail::fail({N::name, ": wrong dimension: it takes a ", N::takes,
                    "D child, but was given a ", given, "D one"});
    }
  }

  template <Channel channel, Scalar T>
  [[nodiscard]] detail::Sample<T> run_stages(const Vec3<T>& p) const {
    const auto stages = this->template stages<T>();
    const auto child_at = [&](int i) {
      return detail::running_child(this->self()).template sample<channel>(stages.warp(p, i));
    };
    detail::Sample<T> out{};
    if constexpr (detail::HasSamples<N>) {
      const auto count = stages.samples(p).raw;
      int i = 0;
      do {
        const detail::Sample<T> next = child_at(i);
        out = i == 0 || next.distance.raw < out.distance.raw ? next : out;
      } while (static_cast<decltype(count)>(++i) < count && i < limits::samples);
    } else {
      out = child_at(0);
    }
    if constexpr (channel != Channel::none && N::coats == channel) {
      out.coat = detail::coat_over(out.coat, stages.coat());
    }
    out.distance = stages.finish(p, out.distance);
    return out;
  }
};

}  // namespace sdfgl

#pragma once

#include <sdfgl/detail/analysis/lipschitz.hpp>
#include <sdfgl/glsl/fragment.hpp>

namespace sdfgl {
namespace detail {

struct NodeTag {};

/// A node's value at a point.
template <Scalar T>
struct Sample {
  T distance;
  Vec4<T> coat = 0;
};

template <class N>
Ref to_record(const N& node);

}  // namespace detail

/// Any node: a static one such as `Union<Sphere, Box>`, or an Sdf.
template <class N>
concept Node = std::derived_from<N, detail::NodeTag>;

/// What every node can do. N supplies `sample<channel>(point)`.
template <class N>
class NodeMembers : public detail::NodeTag {
 public:
  /// The field at `p`: negative inside, and the distance to the surface if the node is exact.
  /// A 2D profile ignores z.
  [[nodiscard]] SDFGL_FLATTEN float eval(glm::vec3 p) const { return at<F32>(p).distance.raw; }
  [[nodiscard]] float eval(glm::vec2 p) const { return eval(glm::vec3{p, 0.0f}); }

  // Templates, so that a braced list means float.
  template <std::same_as<glm::dvec3> P>
  [[nodiscard]] SDFGL_FLATTEN double eval(const P& p) const {
    return at<F64>(p).distance.raw;
  }
  template <std::same_as<glm::dvec2> P>
  [[nodiscard]] double eval(const P& p) const {
    return eval(glm::dvec3{p, 0.0});
  }

  /// (linear RGB, distance).
  [[nodiscard]] SDFGL_FLATTEN glm::vec4 eval_material(glm::vec3 p) const {
    const detail::Sample<F32> sample = at<F32, Channel::color>(p);
    const Vec3<F32> color = detail::shown(Channel::color, sample.coat);
    return {color.x.raw, color.y.raw, color.z.raw, sample.distance.raw};
  }

  /// The id of the innermost Tag on the shape that decides the field at `p`, or `no_tag`.
  [[nodiscard]] SDFGL_FLATTEN int eval_tag(glm::vec3 p) const {
    return static_cast<int>(detail::shown(Channel::tag, at<F32, Channel::tag>(p).coat).x.raw);
  }

  /// A box that contains the solid. It may be empty or unbounded.
  [[nodiscard]] Bounds bounds() const { return detail::bounds_of(*detail::to_record(self())); }

  /// An L with |eval(p) - eval(q)| <= L |p - q| for any p, and any q in `region`. It is at least 1.
  [[nodiscard]] float lipschitz_bound(const Bounds& region = Bounds::everywhere()) const {
    return detail::lipschitz_of(*detail::to_record(self()), region);
  }

  [[nodiscard]] Fragment to_glsl(std::string_view node_id = "root") const {
    return detail::fragment_of(*detail::to_record(self()), node_id);
  }

 protected:
  [[nodiscard]] const N& self() const { return static_cast<const N&>(*this); }

 private:
  template <Scalar T, Channel channel = Channel::none, class P>
  [[nodiscard]] detail::Sample<T> at(const P& p) const {
    return self().template sample<channel>(Vec3<T>{p.x, p.y, p.z});
  }
};

}  // namespace sdfgl

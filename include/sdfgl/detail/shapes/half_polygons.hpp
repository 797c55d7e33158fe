#pragma once

// The halves of polygons. Each has its whole shape's name, and is right only on the side of the
// line that counts.

#include <sdfgl/detail/shapes/cut.hpp>
#include <sdfgl/detail/shapes/edges.hpp>
#include <sdfgl/toolkit/formulas.hpp>
#include <sdfgl/toolkit/turning.hpp>

#include <vector>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

/// The edges, clipped, in a frame whose Y axis is the line. The ray that gives the sign then leads
/// away from the line, so the outline need not be closed there.
template <class Whole>
struct HalfPolygon : Profile<HalfPolygon<Whole>> {
  std::vector<glm::vec2> vertices;
  glm::vec4 side;
  glm::vec3 frame{1, 0, 0};  ///< the X axis, and the x of the origin
  std::vector<glm::vec4> items;

  static constexpr std::string_view name = Whole::name;
  static constexpr auto fields =
      field_list(field("vertices", &HalfPolygon::vertices), field("side", &HalfPolygon::side));
  static constexpr auto parameters = field_list(field("frame", &HalfPolygon::frame));
  static constexpr bool exact = true, convex = true;
  static constexpr std::array<float, 2> start = Whole::start;

  HalfPolygon(std::vector<glm::vec2> vertices_, glm::vec4 side_)
      : vertices(std::move(vertices_)), side(side_) {
    this->set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(const std::vector<Vec2<T>>& corners, Vec4<T> line) {
    const auto most = [&](const auto& measure) {
      T found = measure(corners.back());
      for (const Vec2<T>& corner : corners) {
        found = max(found, measure(corner));
      }
      return found;
    };
    const Cut<T> cut{
        line, 0, most([](const Vec2<T>& v) { return length(v); }),
        [&](const Vec2<T>& u) { return most([&](const Vec2<T>& v) { return dot(u, v); }); }};
    const auto clips = cut.touches || cut.crosses || cut.gone;
    const auto place = [&](const Vec2<T>& v) {
      const T x = cut.height(v);
      const T y = v.y * cut.normal.x - v.x * cut.normal.y;
      return select(clips, Vec2<T>{select(abs(x) <= cut.slack, T{0}, x), y}, v);
    };
    DerivedParameters<T> out{select(clips, Vec3<T>{cut.normal, cut.offset}, Vec3<T>{1, 0, 0})};
    Vec2<T> a = place(corners.back());
    for (const Vec2<T>& corner : corners) {
      const Vec2<T> b = place(corner);
      const T crossing = (a.y * b.x - b.y * a.x) / select(abs(b.x - a.x) > 0, b.x - a.x, T{1});
      const auto kept = [&](const Vec2<T>& end) {
        return select(clips && end.x < 0, Vec2<T>{0, crossing}, end);
      };
      // An edge that goes leaves a far point, because the number of items is part of the text.
      const auto goes = clips && a.x <= 0 && b.x <= 0;
      out.add(select(goes, Vec4<T>{far_away}, edge_between(kept(a), kept(b))));
      a = b;
    }
    return out;
  }

  template <Scalar T>
  static Vec2<T> accumulate(Vec2<T> p, Vec2<T> state, Vec4<T> edge, Vec3<T> own) {
    const Vec2<T> q = toolkit::seen_along(p, own.xy());
    return Whole::accumulate(Vec2<T>{q.x + own.z, q.y}, state, edge);
  }

  template <Scalar T>
  static T conclude(Vec2<T> state, Vec3<T> /*own*/) {
    return Whole::conclude(state);
  }

  [[nodiscard]] Extent extent(float level) const {
    const glm::mat4 back = glm::inverse(to_frame());
    std::vector<glm::vec2> corners;
    for (const glm::vec4& edge : items) {
      if (edge.x < far_away) {
        corners.emplace_back(back * glm::vec4{edge.x, edge.y, 0, 1});
        corners.emplace_back(back * glm::vec4{edge.z, edge.w, 0, 1});
      }
    }
    return extent_of_corners(corners, level);
  }

  void narrow(Narrowing& cell) const {
    const Bounds region = std::exchange(cell.region, cell.region.transformed(to_frame()));
    narrow_edges(cell);
    cell.region = region;
  }

 private:
  [[nodiscard]] glm::mat4 to_frame() const {
    return {{frame.x, -frame.y, 0, 0}, {frame.y, frame.x, 0, 0}, {0, 0, 1, 0}, {frame.z, 0, 0, 1}};
  }
};

/// A run of whole sides, of which a point needs only the one that it faces most nearly, and a part
/// of a side at each end of the run.
template <class Whole>
struct HalfRegularPolygon : Profile<HalfRegularPolygon<Whole>> {
  glm::vec2 center;
  float radius;
  int sides;
  glm::vec4 side;
  /// The angle of the run's middle, half its number of sides, and the angle that one spans; then
  /// Cut::wall's floor.
  glm::vec4 run{0.0f};
  /// A side's distance from the centre over the radius, then the part of each in the run.
  glm::vec3 face{0.0f};
  glm::vec4 first{0.0f};  ///< a side's normal, and the part of it that is kept, from its middle
  glm::vec4 last{0.0f};

  using Self = HalfRegularPolygon;
  static constexpr std::string_view name = Whole::name, prefix = Whole::prefix;
  static constexpr auto fields =
      field_list(field("center", &Self::center), field("radius", &Self::radius),
                 field("sides", &Self::sides), field("side", &Self::side));
  static constexpr auto parameters = field_list(
      field("center", &Self::center), field("radius", &Self::radius), field("run", &Self::run),
      field("face", &Self::face), field("first", &Self::first), field("last", &Self::last));
  static constexpr bool exact = true;

  HalfRegularPolygon(glm::vec2 center_, float radius_, int sides_, glm::vec4 side_)
      : center(center_), radius(radius_), sides(sides_), side(side_) {
    this->set_parameters();
  }

  template <Scalar T>
  static DerivedParameters<T> parameters_from(Vec2<T> c, T r, T count, Vec4<T> line) {
    const T sector = 2 * acos(T{-1}) / count;
    const auto way = [&](const T& i) { return Vec2<T>{cos(i * sector), sin(i * sector)}; };
    const auto place = [&](const Vec2<T>& u) { return atan(u.y, u.x) / sector; };
    const Cut<T> cut{line, c, r,
                     [&](const Vec2<T>& u) { return r * dot(u, way(round(place(u)))); }};
    const auto height = [&](const T& corner) { return cut.height(r * way(corner)); };
    const auto clips = cut.touches || cut.crosses;

    // The run's corners are the top one, and all that are higher than the slack.
    const T top = place(cut.normal);
    const T reach = acos(clamp((cut.slack - cut.offset) / max(r, 1e-30), -1, 1)) / sector;
    const T from = select(clips, min(floor(top - reach) + 1, round(top)), round(top));
    const T to = select(clips, max(ceil(top + reach) - 1, round(top)), from + count);

    const T half = r * way(0.5).y;
    const auto part = [&](const T& corner, const T& step) {
      const T beyond = height(corner + step);
      const auto shortened = clips && beyond < -cut.slack;
      const T share = height(corner) / select(shortened, height(corner) - beyond, T{1});
      const T end = step * half * (2 * select(shortened, share, T{1}) - 1);
      const Vec2<T> normal = way(corner + step / 2);
      return Vec4<T>{normal.x, normal.y, min(end, -step * half), max(end, -step * half)};
    };
    const Vec4<T> after = part(to, 1);
    // If only one corner is kept, the last part stands in for the run.
    const T whole = max(to - from, 1);
    return {c,
            r,
            Vec4<T>{(from + whole / 2) * sector, whole / 2, sector, cut.wall().w},
            Vec3<T>{way(0.5).x, -half, select(to > from, half, after.w)},
            part(from, -1),
            after};
  }

  template <Scalar T>
  static T distance(Vec2<T> p, Vec2<T> c, T r, Vec4<T> whole, Vec3<T> flat, Vec4<T> before,
                    Vec4<T> after) {
    const Vec2<T> q = p - c;
    // How far the point lies outside a side, and how far past its ends.
    const auto beyond = [&](const Vec2<T>& normal, const Vec2<T>& part) {
      const Vec2<T> seen = toolkit::seen_along(q, normal);
      return Vec2<T>{seen.x - flat.x * r, seen.y - clamp(seen.y, part.x, part.y)};
    };
    const T angle = toolkit::angle_of(toolkit::seen_along(q, toolkit::direction_at(whole.x)));
    const T index = clamp(floor(angle / whole.z + whole.y), 0, 2 * whole.y - 1);
    Vec2<T> nearest =
        beyond(toolkit::direction_at(whole.x + (index + 0.5 - whole.y) * whole.z), flat.yz());
    T outside = nearest.x;
    for (const Vec4<T>& part : {before, after}) {
      const Vec2<T> next = beyond(part.xy(), part.zw());
      nearest = select(dot(next, next) < dot(nearest, nearest), next, nearest);
      outside = max(outside, next.x);
    }
    const T to_corner = select(outside > 0, length(nearest), -length(nearest));
    return max(select(abs(nearest.y) > 0, to_corner, nearest.x), whole.w);
  }

  [[nodiscard]] Extent extent(float level) const {
    return run.w > 0 ? Extent{} : Whole{center, radius, sides}.extent(level);
  }
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

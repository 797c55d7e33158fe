#pragma once

#include <sdfgl/node/sdf.hpp>
#include <sdfgl/query/march.hpp>

#include <optional>
#include <span>

namespace sdfgl {

/// Answers questions about one tree on the CPU. Threads may share it.
class Evaluator {
 public:
  explicit Evaluator(Sdf tree = {}) : tree_(std::move(tree)), layout_(tree_.record()) {}

  [[nodiscard]] const Sdf& tree() const { return tree_; }

  [[nodiscard]] float eval(glm::vec3 p) const { return tree_.eval(p); }

  void eval(std::span<const glm::vec3> points, std::span<float> distances) const {
    check_lengths("eval", points.size(), distances.size());
    run<Pack>(points, [&](std::size_t at, const float* value) { distances[at] = *value; });
  }

  [[nodiscard]] glm::vec3 gradient(glm::vec3 p) const {
    glm::vec3 out{0.0f};
    gradient({&p, 1}, {&out, 1});
    return out;
  }

  void gradient(std::span<const glm::vec3> points, std::span<glm::vec3> gradients) const {
    check_lengths("gradient", points.size(), gradients.size());
    run<Dual<Pack>>(points, [&](std::size_t at, const float* value) {
      gradients[at] = {value[block_size], value[2 * block_size], value[3 * block_size]};
    });
  }

  /// The first place where a ray crosses the surface, from either side.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray) const {
    if (ray.direction == glm::vec3{0.0f}) {
      fail({"raycast: direction must not be zero"});
    }
    if (!is_finite(layout_.slope)) {
      detail::step_slope(tree_.record());
    }
    detail::March march{layout_, ray};
    while (march.searching()) {
      march.advance(eval(march.point()));
    }
    if (!march.hit()) {
      return {};
    }
    const glm::vec3 p = march.point();
    const glm::vec3 g = gradient(p);
    const glm::vec3 normal = glm::length(g) > 0 ? glm::normalize(g) : -march.direction();
    return Hit{march.distance(), p, normal, tree_.eval_tag(p), march.from_inside()};
  }

  [[nodiscard]] std::optional<Hit> raycast(glm::vec3 origin, glm::vec3 direction,
                                           float max_distance = infinity) const {
    return raycast(Ray{origin, direction, max_distance});
  }

  void raycast(std::span<const Ray> rays, std::span<std::optional<Hit>> hits) const {
    check_lengths("raycast", rays.size(), hits.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
      hits[i] = raycast(rays[i]);
    }
  }

 private:
  static void check_lengths(const char* query, std::size_t inputs, std::size_t outputs) {
    if (inputs != outputs) {
      fail({query, ": the spans must be of one length, but have ", inputs, " and ", outputs});
    }
  }

  template <Scalar T, class Write>
  void run(std::span<const glm::vec3> points, const Write& write) const {
    const detail::Program& program = detail::program_of(tree_.record());
    std::vector<float> memory(detail::Machine<T>::memory_needed(program));
    const detail::Machine<T> machine{program, memory.data()};
    for (std::size_t first = 0; first < points.size(); first += block_size) {
      const std::size_t count = (glm::min)(block_size, points.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          float* to = machine.points() + axis * T::stride + i;
          *to = points[first + i][static_cast<int>(axis)];
          if constexpr (T::stride != T::block) {
            to[(axis + 1) * block_size] = 1;
          }
        }
      }
      machine.run(program, count);
      for (std::size_t i = 0; i < count; ++i) {
        write(first + i, machine.distances() + i);
      }
    }
  }

  Sdf tree_;
  detail::Layout layout_;
};

}  // namespace sdfgl

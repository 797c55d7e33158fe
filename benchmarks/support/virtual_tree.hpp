#pragma once

// The baseline that people write themselves: a node for each shape, with a virtual `eval` on GLM.

#include <glm/glm.hpp>

#include <memory>

namespace sdfgl::bench {

struct VirtualTree {
  struct Node {
    virtual ~Node() = default;
    [[nodiscard]] virtual float eval(const glm::vec3& p) const = 0;
  };
  using Shape = std::unique_ptr<const Node>;

  static Shape sphere(glm::vec3 center, float radius) {
    return node([=](const glm::vec3& p) { return glm::length(p - center) - radius; });
  }

  static Shape box(glm::vec3 center, glm::vec3 half) {
    return node([=](const glm::vec3& p) {
      const glm::vec3 q = glm::abs(p - center) - half;
      return glm::length(glm::max(q, 0.0f)) + glm::min(glm::max(q.x, glm::max(q.y, q.z)), 0.0f);
    });
  }

  static Shape cylinder(glm::vec3 center, float radius, float half_height) {
    return node([=](const glm::vec3& p) {
      const glm::vec3 v = p - center;
      const glm::vec2 q{glm::length(glm::vec2{v.x, v.z}) - radius, glm::abs(v.y) - half_height};
      return glm::length(glm::max(q, 0.0f)) + glm::min(glm::max(q.x, q.y), 0.0f);
    });
  }

  static Shape moved(Shape child, const glm::mat4& to_child) {
    return node([=, child = std::move(child)](const glm::vec3& p) {
      return child->eval(glm::vec3{to_child * glm::vec4{p, 1.0f}});
    });
  }

  static Shape join(Shape a, Shape b) {
    return both(std::move(a), std::move(b), [](float x, float y) { return glm::min(x, y); });
  }

  static Shape cut(Shape a, Shape b) {
    return both(std::move(a), std::move(b), [](float x, float y) { return glm::max(x, -y); });
  }

  static Shape smooth_join(Shape a, Shape b, float k) {
    return both(std::move(a), std::move(b), [k](float x, float y) { return smooth_min(x, y, k); });
  }

  static Shape smooth_cut(Shape a, Shape b, float k) {
    return both(std::move(a), std::move(b),
                [k](float x, float y) { return -smooth_min(-x, y, k); });
  }

 private:
  static float smooth_min(float a, float b, float k) {
    const float overlap = glm::max(k - glm::abs(a - b), 0.0f);
    return glm::min(a, b) - overlap * overlap * (0.25f / k);
  }

  template <class Formula>
  static Shape node(Formula formula) {
    struct Made final : Node {
      Formula formula;
      explicit Made(Formula f) : formula(std::move(f)) {}
      [[nodiscard]] float eval(const glm::vec3& p) const override { return formula(p); }
    };
    return std::make_unique<Made>(std::move(formula));
  }

  template <class Rule>
  static Shape both(Shape a, Shape b, Rule rule) {
    return node([rule, a = std::move(a), b = std::move(b)](const glm::vec3& p) {
      const float first = a->eval(p);
      return rule(first, b->eval(p));
    });
  }
};

}  // namespace sdfgl::bench

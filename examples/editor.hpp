#pragma once

#include <sdfgl/io/scene_format.hpp>
#include <sdfgl/sdfgl.hpp>

#include <cmath>
#include <optional>
#include <string>

/// The window example without its window: a camera, and shapes that blend into a backdrop.
/// Positions are in pixels from the top left. Only adding and removing change the shader's text.
class Editor {
 public:
  sdfgl::Sdf tree;
  sdfgl::View view;
  glm::vec2 size{1};

  explicit Editor(const sdfgl::Scene& backdrop)
      : tree{backdrop.root}, view{backdrop.view}, unit_{view.distance() / 14} {}

  [[nodiscard]] glm::mat4 projection() const { return view.projection(size.x / size.y); }
  [[nodiscard]] std::string selection() const { return selected_ ? shape(*selected_) : "nothing"; }

  void orbit(glm::vec2 drag) {
    const glm::vec2 angle = -4.0f * drag / size.y;
    const glm::vec3 right = glm::transpose(view.matrix())[0];
    const glm::mat4 yaw = glm::rotate(glm::mat4{1}, angle.x, view.up);
    const glm::vec3 offset = view.eye - view.target;
    const glm::vec3 tilted = glm::mat3{glm::rotate(yaw, angle.y, right)} * offset;
    const bool over_the_pole = glm::dot(glm::cross(view.up, tilted), glm::mat3{yaw} * right) <= 0;
    view.eye = view.target + (over_the_pole ? glm::mat3{yaw} * offset : tilted);
  }

  void zoom(float clicks) {
    const float distance = glm::clamp(view.distance() * std::pow(0.9f, clicks), unit_, 500 * unit_);
    view.eye = view.target + distance * glm::normalize(view.eye - view.target);
  }

  /// Selects the shape under the pointer, and says whether there is one.
  bool pick(glm::vec2 pointer) {
    const std::optional<sdfgl::Hit> hit = sdfgl::Evaluator{tree}.raycast(ray(pointer));
    select(hit && hit->tag >= first_tag ? std::optional{hit->tag - first_tag} : std::nullopt);
    return selected_.has_value();
  }

  /// Adds a sphere or a box, in turn, on the surface under the pointer.
  void add(glm::vec2 pointer) {
    using namespace sdfgl;
    const std::optional<Hit> hit = Evaluator{tree}.raycast(ray(pointer));
    const glm::vec3 at =
        hit ? hit->point + 0.6f * unit_ * hit->normal : beside(view.target, pointer);
    const int id = count_++;
    const Sdf solid = id % 2 == 0 ? Sdf{Sphere{at, unit_}} : Sdf{Box{at, glm::vec3{0.8f * unit_}}};
    const Sdf painted = named(Paint{named(solid, shape(id)), plain}, paint(id));
    tree = SmoothUnion{tree, Tag{painted, first_tag + id}, 0.5f * unit_};
    select(id);
  }

  void remove() {
    if (selected_) tree = tree.remove(shape(*selected_));
    selected_.reset();
  }

  void move(glm::vec2 from, glm::vec2 to) {
    if (!selected_) return;
    const auto center = tree.find(selection()).field("center").as<glm::vec3>();
    tree = tree.with(selection(), "center", center + beside(center, to) - beside(center, from));
  }

  void resize(glm::vec2 drag) {
    if (!selected_) return;
    const auto field = tree.find(selection()).fields().back();  // radius or half_extents
    std::vector<double> numbers;
    for (const double x : field.second.numbers()) {
      const float grown = static_cast<float>(x) * std::exp(3 * (drag.x - drag.y) / size.y);
      numbers.push_back(glm::clamp(grown, unit_ / 20, unit_ * 20));
    }
    tree = tree.with(selection(), field.first, {field.second.type(), numbers});
  }

 private:
  static constexpr int first_tag = 1'000'000;  // clear of any tags in the backdrop
  static inline const glm::vec3 plain{0.1f, 0.35f, 0.8f}, highlight{0.95f, 0.7f, 0.1f};

  static std::string shape(int id) { return "added shape " + std::to_string(id + 1); }
  static std::string paint(int id) { return "paint of " + shape(id); }

  [[nodiscard]] sdfgl::Ray ray(glm::vec2 pointer) const {
    return sdfgl::pixel_ray(pointer, size, view.matrix(), projection());
  }

  /// The point under the pointer that is as deep in the picture as `point`.
  [[nodiscard]] glm::vec3 beside(glm::vec3 point, glm::vec2 pointer) const {
    const sdfgl::Ray line = ray(pointer);
    const glm::vec3 forward = view.target - view.eye;
    return line.origin + line.direction * (glm::dot(point - line.origin, forward) /
                                           glm::dot(line.direction, forward));
  }

  void select(std::optional<int> id) {
    if (selected_) tree = tree.with(paint(*selected_), "color", plain);
    selected_ = id;
    if (selected_) tree = tree.with(paint(*selected_), "color", highlight);
  }

  float unit_;
  int count_ = 0;
  std::optional<int> selected_;
};

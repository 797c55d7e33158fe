#pragma once

#include <sdfgl/node/sdf.hpp>

namespace sdfgl {

/// Gives a linear RGB colour to whatever in the child has none.
template <Node Child>
struct Paint : Modifier<Paint<Child>> {
  Child child;
  glm::vec3 color;

  static constexpr std::string_view name = "paint";
  static constexpr auto fields = field_list(field("color", &Paint::color, non_negative));
  static constexpr Channel coats = Channel::color;

  Paint(Child child_, glm::vec3 color_) : child(std::move(child_)), color(color_) {
    this->validate();
  }

  template <Scalar T>
  static Vec3<T> coat(Vec3<T> rgb) {
    return rgb;
  }
};

/// Gives an id, which picking reports, to whatever in the child has none.
template <Node Child>
struct Tag : Modifier<Tag<Child>> {
  Child child;
  int id;

  static constexpr std::string_view name = "tag";
  static constexpr auto fields = field_list(field("id", &Tag::id, non_negative));
  static constexpr Channel coats = Channel::tag;

  Tag(Child child_, int id_) : child(std::move(child_)), id(id_) { this->validate(); }

  template <Scalar T>
  static Vec3<T> coat(T number) {
    return {number, 0, 0};
  }
};

}  // namespace sdfgl

#pragma once

#include <sdfgl/core/bounds.hpp>

namespace sdfgl {

enum class Contact : std::uint8_t { apart, touching, overlapping };

struct Clearance {
  /// Between the solids: zero if they touch, and infinite if one is empty. If they overlap, it is
  /// minus the thickness of what they have in common.
  float distance = infinity;
  /// The nearest points. For an overlap, the point of each that is across that thickness.
  glm::vec3 on_first{0.0f}, on_second{0.0f};
  Contact contact = Contact::apart;
};

}  // namespace sdfgl

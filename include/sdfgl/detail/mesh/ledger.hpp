#pragma once

// What cells share: their corners, the crossings on their edges and the curves on their faces. Each
// is worked out once, by the first cell that needs it, so that neighbours agree to the last bit.
// An edge or a face is filed under its middle, where splitting it makes a corner.

#include <sdfgl/detail/mesh/crossings.hpp>
#include <sdfgl/detail/mesh/curves.hpp>

namespace sdfgl::detail::meshing {

struct Entry {
  enum class Is : std::uint8_t { unknown, unread_corner, corner, edge, face, tangled_face };

  Is is = Is::unknown;
  Index first = 0;  ///< in the ledger's array for that kind

  [[nodiscard]] bool splits() const { return is == Is::unread_corner || is == Is::corner; }
};

/// The entries of one tile. A point on the border belongs to the tile above it.
class Ledger {
 public:
  struct Run {
    Index first = 0, count = 0;
  };
  struct Face {
    std::uint64_t signature = 0;  ///< of the crossings that it was traced from
    Run curves;
  };

  std::vector<Corner> corners;
  std::vector<Run> edges;  ///< of crossings
  std::vector<Spot> crossings;
  std::vector<Face> faces;
  std::vector<Run> curves;  ///< of knots
  std::vector<Knot> knots;

  /// `own` is from the tile's lowest corner, and below 2^21.
  [[nodiscard]] Entry find(glm::ivec3 own) const {
    return slots_.empty() ? Entry{} : slots_[place_of(key_of(own))].entry;
  }

  void set(glm::ivec3 own, Entry entry) {
    if (3 * used_ >= 2 * slots_.size()) {
      grow();
    }
    Slot& slot = slots_[place_of(key_of(own))];
    used_ += slot.entry.is == Entry::Is::unknown ? 1 : 0;
    slot = {key_of(own), entry};
  }

  /// Notes that the edge or face at a point is split. Returns false if it was already.
  bool split(glm::ivec3 own) {
    if (find(own).splits()) {
      return false;
    }
    set(own, {Entry::Is::unread_corner});
    return true;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Entry entry;
  };

  static std::uint64_t key_of(glm::ivec3 own) {
    const glm::vec<3, std::uint64_t> parts{own};
    return parts.x << 42U | parts.y << 21U | parts.z;
  }

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = static_cast<std::size_t>((key ^ key >> 29U) * 0x9e3779b97f4a7c15ULL >> shift_);
    while (slots_[at].entry.is != Entry::Is::unknown && slots_[at].key != key) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    std::vector<Slot> old(slots_.empty() ? 32 : 2 * slots_.size());
    old.swap(slots_);
    shift_ = 64 - static_cast<unsigned>(std::countr_zero(slots_.size()));
    for (const Slot& slot : old) {
      if (slot.entry.is != Entry::Is::unknown) {
        slots_[place_of(slot.key)] = slot;
      }
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
  unsigned shift_ = 0;
};

}  // namespace sdfgl::detail::meshing

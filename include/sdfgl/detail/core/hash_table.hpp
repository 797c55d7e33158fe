#pragma once

#include <cstdint>
#include <vector>

namespace sdfgl::detail {

/// Finds things by a hash of their contents. It holds only a number for each, so the caller keeps
/// the things and compares them: equal hashes alone never merge two.
class HashTable {
 public:
  /// The number of the thing for which `same(number)` holds, or else a new one from `make()`.
  template <class Same, class Make>
  std::uint32_t find_or_add(std::uint64_t hash, const Same& same, const Make& make) {
    if (2 * count_ >= slots_.size()) {
      grow();
    }
    const auto tag = static_cast<std::uint32_t>(hash >> 32U) | 1U << 31U;
    std::size_t at = tag & (slots_.size() - 1);
    for (; slots_[at].tag != 0; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].tag == tag && same(slots_[at].number)) {
        return slots_[at].number;
      }
    }
    ++count_;
    return (slots_[at] = {tag, make()}).number;
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;  ///< 0 if the slot is free
    std::uint32_t number = 0;
  };

  void grow() {
    std::vector<Slot> old(slots_.empty() ? 64 : 2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      std::size_t at = slot.tag & (slots_.size() - 1);
      while (slot.tag != 0 && slots_[at].tag != 0) {
        at = (at + 1) & (slots_.size() - 1);
      }
      slots_[at] = slot.tag != 0 ? slot : slots_[at];
    }
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace sdfgl::detail

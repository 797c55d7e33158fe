#pragma once

// Homes for the steps that narrowing makes, which no program has.

#include <sdfgl/detail/core/hash_table.hpp>
#include <sdfgl/detail/program/step.hpp>

#include <algorithm>
#include <memory>
#include <new>

#include <sdfgl/detail/core/macros_off.inc>

namespace sdfgl::detail {

class StepStore {
 public:
  /// A lasting copy of `step`, whose frame (for a place) or arguments are a copy of `numbers`. Null
  /// if there is no room.
  virtual const Step* add(const Step& step, std::span<const float> numbers) = 0;

  /// A step that starts a child at `to_child * p`.
  const Step* add_place(const glm::mat4& to_child) {
    // No eigenvalue of the matrix's square exceeds the largest sum of a row's magnitudes.
    const glm::mat3 square = glm::transpose(glm::mat3{to_child}) * glm::mat3{to_child};
    const glm::vec3 sums = glm::abs(square[0]) + glm::abs(square[1]) + glm::abs(square[2]);
    const float stretch = std::sqrt(glm::max(sums.x, glm::max(sums.y, sums.z)));
    std::array<float, 16> numbers{};
    float* next = numbers.data();
    each_number(to_child, [&](float x) { *next++ = x; });
    return add({Action::place, false, std::abs(stretch - 1) < 1e-5f ? 1 : stretch}, numbers);
  }

 protected:
  ~StepStore() = default;

  static std::size_t bytes_for(std::span<const float> numbers) {
    return sizeof(Step) +
           (numbers.size_bytes() + alignof(Step) - 1) / alignof(Step) * alignof(Step);
  }

  static const Step* put(std::byte* room, Step step, std::span<const float> numbers) {
    float* copy = new (room + sizeof(Step)) float[numbers.size()];
    std::copy(numbers.begin(), numbers.end(), copy);
    (step.action == Action::place ? step.frame : step.arguments) = copy;
    return new (room) Step{step};
  }
};

/// Grows as needed. One thread may use it.
class GrowingStore : public StepStore {
 public:
  virtual ~GrowingStore() = default;
  GrowingStore() = default;
  GrowingStore(GrowingStore&&) = default;
  GrowingStore& operator=(GrowingStore&&) = default;

  /// How much is in use, for `rewind`.
  struct Mark {
    std::size_t chunk = 0;
    std::size_t used = 0;
  };
  [[nodiscard]] Mark mark() const { return mark_; }
  /// Ends the life of the steps added since then, and keeps their memory.
  void rewind(Mark to) { mark_ = to; }

  const Step* add(const Step& step, std::span<const float> numbers) override {
    const std::size_t bytes = bytes_for(numbers);
    while (mark_.chunk < chunks_.size() && mark_.used + bytes > chunks_[mark_.chunk].size()) {
      mark_ = {mark_.chunk + 1, 0};
    }
    if (mark_.chunk == chunks_.size()) {
      chunks_.emplace_back(bytes > chunk_bytes ? bytes : chunk_bytes);
    }
    mark_.used += bytes;
    return put(&chunks_[mark_.chunk][mark_.used - bytes], step, numbers);
  }

 private:
  static constexpr std::size_t chunk_bytes = 16384;

  std::vector<std::vector<std::byte>> chunks_;
  Mark mark_;
};

/// Keeps equal steps once, so that equal lists have equal addresses in them.
class SharingStore final : public GrowingStore {
 public:
  const Step* add(const Step& step, std::span<const float> numbers) override {
    const auto same = [&](std::uint32_t i) {
      const auto& [known, count] = steps_[i];
      const bool places = step.action == Action::place;
      return known->action == step.action && known->record == step.record &&
             (places || known->frame == step.frame) && count == numbers.size() &&
             std::equal(numbers.begin(), numbers.end(), places ? known->frame : known->arguments);
    };
    const auto make = [&] {
      steps_.emplace_back(GrowingStore::add(step, numbers), numbers.size());
      return static_cast<std::uint32_t>(steps_.size() - 1);
    };
    const std::uint64_t hash = hash_numbers(hash_address(0, step.frame), numbers);
    return steps_[table_.find_or_add(hash, same, make)].first;
  }

 private:
  HashTable table_;
  std::vector<std::pair<const Step*, std::size_t>> steps_;
};

}  // namespace sdfgl::detail

#include <sdfgl/detail/core/macros_on.inc>

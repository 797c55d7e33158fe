#pragma once

// Counts what operator new gives out, so that a test can show linear growth without a clock. It
// replaces the global operators: include it in one source file of a program.

#include <cstdint>
#include <cstdlib>
#include <new>

namespace allocations {

inline thread_local std::size_t total = 0;
inline thread_local std::size_t ceiling = SIZE_MAX;

/// The bytes that `work` asks for on this thread, freed or not. Past `cap` it gets std::bad_alloc.
template <class Work>
std::size_t bytes_of(const Work& work, std::size_t cap = SIZE_MAX / 2) {
  const struct Scope {
    std::size_t before = total;
    ~Scope() { ceiling = SIZE_MAX; }
  } scope;
  ceiling = total + cap;
  work();
  return total - scope.before;
}

}  // namespace allocations

// NOLINTBEGIN(misc-definitions-in-headers)
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  allocations::total += size;
  return allocations::total > allocations::ceiling ? nullptr : std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)

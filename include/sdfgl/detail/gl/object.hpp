#pragma once

#include <sdfgl/gl/api.hpp>

#include <utility>

namespace sdfgl::detail {

/// Owns one buffer, texture, vertex array, framebuffer or renderbuffer.
class GlObject {
 public:
  using Generate = GlFunction<void(int, unsigned*)>;
  using Delete = GlFunction<void(int, const unsigned*)>;

  GlObject() = default;
  GlObject(const Generate& generate, const Delete& destroy) : destroy_(&destroy) {
    generate(1, &name_);
  }
  GlObject(GlObject&& other) noexcept
      : destroy_(other.destroy_), name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(destroy_, other.destroy_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) (*destroy_)(1, &name_);
  }

  unsigned name() const { return name_; }

 private:
  const Delete* destroy_ = nullptr;
  unsigned name_ = 0;
};

/// Runs an action at the end of its scope: how borrowed OpenGL state is given back.
template <class Action>
class Finally {
 public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

 private:
  Action action_;
};

}  // namespace sdfgl::detail

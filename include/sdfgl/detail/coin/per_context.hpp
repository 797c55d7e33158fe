#pragma once

#include <Inventor/elements/SoGLCacheContextElement.h>
#include <Inventor/misc/SoContextHandler.h>

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace sdfgl::detail {

/// One `T` for each of Coin's OpenGL contexts. A `T` is destroyed only while its context is
/// current: when Coin is told that the context is going, or in its next frame after the owner has
/// gone.
template <class T>
class PerContext {
 public:
  PerContext() { SoContextHandler::addContextDestructionCallback(&forget, this); }
  PerContext(const PerContext&) = delete;
  PerContext& operator=(const PerContext&) = delete;

  ~PerContext() {
    SoContextHandler::removeContextDestructionCallback(&forget, this);
    for (auto& [context, value] : values_) {
      SoGLCacheContextElement::scheduleDeleteCallback(context, &destroy, value.release());
    }
  }

  T& operator[](std::uint32_t context) {
    std::unique_ptr<T>& value = values_[context];
    if (!value) value = std::make_unique<T>();
    return *value;
  }

 private:
  static void forget(std::uint32_t context, void* self) {
    static_cast<PerContext*>(self)->values_.erase(context);
  }
  static void destroy(void* value, std::uint32_t /*context*/) { delete static_cast<T*>(value); }

  std::unordered_map<std::uint32_t, std::unique_ptr<T>> values_;
};

}  // namespace sdfgl::detail

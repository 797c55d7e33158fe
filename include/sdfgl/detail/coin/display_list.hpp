#pragma once

#include <sdfgl/gl/api.hpp>

#include <Inventor/misc/SoState.h>

namespace sdfgl::detail {

/// For its lifetime, OpenGL's commands run at once, even if a separator is recording a render
/// cache. That happens when the shape was culled, and so had no chance to forbid it. While a list
/// is recorded, queries miss the lights, culling and planes that were set in it, and buffers are
/// bound at once for a draw that comes later.
///
/// The commands so far are run, and the list starts again empty. So the caller must invalidate the
/// cache: Coin then runs the rest once, and drops it.
class ImmediateScope {
 public:
  ImmediateScope(const gl::Api& api, SoState* state)
      : api_(api), list_(state->isCacheOpen() ? api.bound(gl::enums::list_index) : 0) {
    if (list_ == 0) return;
    mode_ = api.bound(gl::enums::list_mode);
    api.end_list();
    if (mode_ == gl::enums::compile) api.call_list(list_);
  }
  ImmediateScope(const ImmediateScope&) = delete;
  ImmediateScope& operator=(const ImmediateScope&) = delete;
  ~ImmediateScope() {
    if (list_ != 0) api_.new_list(list_, mode_);
  }

 private:
  const gl::Api& api_;
  unsigned list_, mode_ = 0;
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/gl/api.hpp>

#include <array>
#include <cstddef>

namespace sdfgl::detail {

/// For its lifetime, turns off whatever in the host's state would act on a full-screen triangle
/// itself and not on the surface that it shows. Restores that, and the host's program.
class FullScreenScope {
 public:
  explicit FullScreenScope(const gl::Api& api)
      : api_(api), program_(api.bound(gl::enums::current_program)) {
    suspend(gl::enums::cull_face);
    if (api.profile() == gl::Profile::es) return;
    const unsigned planes = api.bound(gl::enums::max_clip_planes);
    for (unsigned i = 0; i < planes && count_ < suspended_.size(); ++i) {
      suspend(gl::enums::clip_plane0 + i);
    }
    api.get_integers(gl::enums::polygon_mode, modes_.data());
    if (modes_ != filled) api.polygon_mode(gl::enums::front_and_back, gl::enums::fill);
  }
  FullScreenScope(const FullScreenScope&) = delete;
  FullScreenScope& operator=(const FullScreenScope&) = delete;

  ~FullScreenScope() {
    if (modes_ != filled) {
      api_.polygon_mode(gl::enums::front_and_back, static_cast<unsigned>(modes_[0]));
      if (api_.profile() == gl::Profile::compatibility) {
        api_.polygon_mode(gl::enums::back, static_cast<unsigned>(modes_[1]));
      }
    }
    for (std::size_t i = 0; i < count_; ++i) api_.enable(suspended_[i]);
    // A program that the host had deleted lived only while it was current.
    api_.use_program(api_.is_program(program_) ? program_ : 0);
  }

 private:
  static constexpr std::array<int, 2> filled{gl::enums::fill, gl::enums::fill};

  void suspend(unsigned capability) {
    if (!api_.is_enabled(capability)) return;
    api_.disable(capability);
    suspended_[count_++] = capability;
  }

  const gl::Api& api_;
  unsigned program_;
  std::array<int, 2> modes_ = filled;
  std::array<unsigned, 33> suspended_{};
  std::size_t count_ = 0;
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/gl/api.hpp>

#include <utility>
#include <vector>

namespace sdfgl::detail {

/// For its lifetime, pixels pass unchanged between OpenGL and tightly packed client memory.
class PixelScope {
 public:
  enum class Way { upload, read };

  PixelScope(const gl::Api& api, Way way) : api_(api) {
    way == Way::upload ? reset_unpacking() : reset_packing();
    if (api.profile() == gl::Profile::compatibility) reset_transfer();
  }
  PixelScope(const PixelScope&) = delete;
  PixelScope& operator=(const PixelScope&) = delete;

  ~PixelScope() {
    for (const auto& [setting, value] : stores_) api_.pixel_store(setting, value);
    for (const auto& [setting, value] : transfers_) api_.pixel_transfer(setting, value);
    if (buffer_ != 0) api_.bind_buffer(buffer_target_, buffer_);
    if (clamped_) api_.clamp_color(gl::enums::clamp_read_color, 1);
  }

 private:
  bool desktop() const { return api_.profile() != gl::Profile::es; }

  void reset_unpacking() {
    using namespace gl::enums;
    store(unpack_alignment, 4);
    for (const unsigned setting : {unpack_row_length, unpack_image_height, unpack_skip_pixels,
                                   unpack_skip_rows, unpack_skip_images}) {
      store(setting, 0);
    }
    if (desktop()) store(unpack_swap_bytes, 0);
    if (api_.since(21, 30)) unbind(pixel_unpack_buffer, pixel_unpack_buffer_binding);
  }

  void reset_packing() {
    using namespace gl::enums;
    store(pack_alignment, 4);
    if (api_.since(20, 30) || api_.has_extension("GL_NV_pack_subimage")) {
      for (const unsigned setting : {pack_row_length, pack_skip_pixels, pack_skip_rows}) {
        store(setting, 0);
      }
    }
    if (desktop()) store(pack_swap_bytes, 0);
    if (api_.has_extension("GL_MESA_pack_invert")) store(pack_invert_mesa, 0);
    if (api_.has_extension("GL_ANGLE_pack_reverse_row_order")) store(pack_reverse_rows_angle, 0);
    if (api_.since(21, 30) || api_.has_extension(desktop() ? "GL_ARB_pixel_buffer_object"
                                                           : "GL_NV_pixel_buffer_object")) {
      unbind(pixel_pack_buffer, pixel_pack_buffer_binding);
    }
    clamped_ = desktop() && api_.version() >= 30 && api_.integer(clamp_read_color) == 1;
    if (clamped_) api_.clamp_color(clamp_read_color, 0);
  }

  void reset_transfer() {
    using namespace gl::enums;
    for (const unsigned scale : {red_scale, green_scale, blue_scale, alpha_scale, depth_scale}) {
      transfer(scale, 1);
    }
    for (const unsigned bias : {red_bias, green_bias, blue_bias, alpha_bias, depth_bias}) {
      transfer(bias, 0);
    }
    transfer(map_color, 0);
  }

  void store(unsigned setting, int plain) {
    const int host = api_.integer(setting);
    // Uploads go on to set row lengths of their own, so even a plain value must be put back.
    stores_.emplace_back(setting, host);
    if (host != plain) api_.pixel_store(setting, plain);
  }

  void transfer(unsigned setting, float plain) {
    const float host = api_.real(setting);
    if (host == plain) return;
    transfers_.emplace_back(setting, host);
    api_.pixel_transfer(setting, plain);
  }

  void unbind(unsigned target, unsigned binding) {
    buffer_target_ = target;
    buffer_ = api_.bound(binding);
    if (buffer_ != 0) api_.bind_buffer(target, 0);
  }

  const gl::Api& api_;
  std::vector<std::pair<unsigned, int>> stores_;
  std::vector<std::pair<unsigned, float>> transfers_;
  unsigned buffer_target_ = 0, buffer_ = 0;
  bool clamped_ = false;
};

}  // namespace sdfgl::detail

#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/detail/gl/pixel_scope.hpp>
#include <sdfgl/gl/api.hpp>

#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sdfgl::gl {

/// `rgba32f` stores what a shader writes, unclamped. ES 2 does not have it.
enum class ColorFormat { rgba8, rgba32f };

/// An offscreen framebuffer with colour and depth. Construction and each read bind it.
class Target {
 public:
  Target(const Api& api, int width, int height, ColorFormat format = ColorFormat::rgba8)
      : api_(&api), width_(width), height_(height), format_(format) {
    const int limit = api.integer(enums::max_renderbuffer_size);
    if (width < 1 || height < 1 || width > limit || height > limit) {
      detail::fail({"a target's sides must be 1 to ", limit, ", not ", width, " by ", height});
    }
    framebuffer_ = {api.gen_framebuffers, api.delete_framebuffers};
    bind();
    color_ = attach(enums::color_attachment0,
                    format == ColorFormat::rgba8 ? enums::rgba8 : enums::rgba32f);
    depth_ = attach(enums::depth_attachment,
                    float_depth() ? enums::depth_component32f : enums::depth_component24);
    if (api.framebuffer_status(enums::framebuffer) != enums::framebuffer_complete) {
      detail::fail(
          {"the driver cannot make a ", width, " by ", height, " target of this colour format"});
    }
  }

  int width() const { return width_; }
  int height() const { return height_; }

  /// Directs drawing here, over the whole target.
  void bind() const {
    api_->bind_framebuffer(enums::framebuffer, framebuffer_.name());
    api_->viewport(0, 0, width_, height_);
  }

  /// Starts a frame: binds, clears, and turns the depth test on.
  void clear(const glm::vec4& color = glm::vec4(0), float depth = 1) const {
    bind();
    api_->clear_color(color.x, color.y, color.z, color.w);
    if (api_->profile() == Profile::es) {
      api_->clear_depth_es(depth);
    } else {
      api_->clear_depth(depth);
    }
    api_->clear(enums::color_buffer_bit | enums::depth_buffer_bit);
    api_->enable(enums::depth_test);
  }

  /// Colour at `[y * width + x]`, where (x, y) is `gl_FragCoord`: the bottom row comes first.
  std::vector<glm::vec4> colors() const {
    const std::vector<float> c = channels();
    std::vector<glm::vec4> result(c.size() / 4);
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] = {c[4 * i], c[4 * i + 1], c[4 * i + 2], c[4 * i + 3]};
    }
    return result;
  }

  /// Window depth, in the order of `colors`. ES needs `GL_NV_read_depth` for it.
  std::vector<float> depths() const {
    if (api_->profile() == Profile::es && !api_->has_extension("GL_NV_read_depth")) {
      detail::fail({"reading depth in OpenGL ES needs GL_NV_read_depth"});
    }
    if (float_depth()) return read<float>(enums::depth_component, enums::float32, 1);
    return normalized(read<std::uint32_t>(enums::depth_component, enums::unsigned_int, 1));
  }

  /// RGBA bytes with the top row first, as image files want them.
  std::vector<std::uint8_t> image() const {
    const std::vector<float> c = channels();
    const std::size_t row = 4 * static_cast<std::size_t>(width_);
    std::vector<std::uint8_t> bytes;
    bytes.reserve(c.size());
    for (std::size_t end = c.size(); end > 0; end -= row) {
      for (std::size_t i = end - row; i < end; ++i) {
        const float unit = c[i] > 0 ? (std::min)(c[i], 1.0f) : 0.0f;
        bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * unit)));
      }
    }
    return bytes;
  }

 private:
  // ES reads depth back only as integers.
  bool float_depth() const { return api_->profile() != Profile::es && api_->version() >= 30; }

  detail::GlObject attach(unsigned attachment, unsigned storage) const {
    detail::GlObject buffer{api_->gen_renderbuffers, api_->delete_renderbuffers};
    api_->bind_renderbuffer(enums::renderbuffer, buffer.name());
    api_->renderbuffer_storage(enums::renderbuffer, storage, width_, height_);
    api_->attach_renderbuffer(enums::framebuffer, attachment, enums::renderbuffer, buffer.name());
    return buffer;
  }

  template <class T>
  std::vector<T> read(unsigned format, unsigned type, std::size_t per_pixel) const {
    std::vector<T> values(per_pixel * static_cast<std::size_t>(width_) *
                          static_cast<std::size_t>(height_));
    bind();
    const detail::PixelScope plain{*api_, detail::PixelScope::Way::read};
    api_->read_pixels(0, 0, width_, height_, format, type, values.data());
    return values;
  }

  template <std::unsigned_integral T>
  static std::vector<float> normalized(const std::vector<T>& values) {
    constexpr double full = static_cast<T>(-1);
    std::vector<float> result(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      result[i] = static_cast<float>(values[i] / full);
    }
    return result;
  }

  std::vector<float> channels() const {
    if (format_ == ColorFormat::rgba32f) return read<float>(enums::rgba, enums::float32, 4);
    return normalized(read<std::uint8_t>(enums::rgba, enums::unsigned_byte, 4));
  }

  const Api* api_;
  int width_, height_;
  ColorFormat format_;
  detail::GlObject framebuffer_, color_, depth_;
};

}  // namespace sdfgl::gl

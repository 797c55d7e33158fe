#pragma once

// Draws a resumable shader in as many passes as llvmpipe needs; see shader/resume.hpp.

#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/gl/shader_program.hpp>
#include <sdfgl/shader/options.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace sdfgl::detail {

class LoopGuard {
 public:
  explicit LoopGuard(const gl::Api& api)
      : api_(api),
        limited_(api.string(gl::enums::renderer).find("llvmpipe") != std::string::npos),
        has_buffers_(limited_ && (api.profile() == gl::Profile::es
                                      ? api.version() >= 31
                                      : api.has_extension("GL_ARB_shader_storage_buffer_object"))) {
  }

  /// Whether the driver cuts long loops short.
  [[nodiscard]] bool limited() const { return limited_; }
  /// Whether it does, and a shader with these options can be resumable.
  [[nodiscard]] bool guards(const ShaderOptions& options) const {
    return has_buffers_ && options.dialect != Dialect::es100 &&
           (api_.profile() == gl::Profile::es || !syntax_of(options).webgl);
  }

  /// Calls `draw` until every pixel is done, or throws an Error if some never will be.
  template <std::invocable Draw>
  void run(gl::ShaderProgram& program, const Draw& draw) {
    std::array<int, 4> viewport{};
    api_.get_integers(gl::enums::viewport, viewport.data());
    const HostBinding host{api_};
    bind(static_cast<std::size_t>(viewport[2]) * static_cast<std::size_t>(viewport[3]));
    for (int pass = 0;; ++pass) {
      program.set("u_resume", glm::vec4(viewport[0], viewport[1], viewport[2], pass));
      draw();
      const auto [unfinished, advanced] = take_flags();
      if (unfinished == 0) {
        return;
      }
      if (advanced == 0 || pass == most_passes) {
        pixels_ = 0;
        fail(
            {"part of the picture is missing: Mesa's llvmpipe allows a pixel 65,535 turns of all "
             "loops, and too many shapes meet in one place for that. Turn off soft shadows and "
             "ambient "
             "occlusion, or use a GPU"});
      }
    }
  }

 private:
  static constexpr int most_passes = 1000;
  static constexpr unsigned target = gl::enums::shader_storage_buffer;
  using Flags = std::array<float, 2>;

  /// Gives the first storage binding back to the host.
  class HostBinding {
   public:
    explicit HostBinding(const gl::Api& api)
        : api_(api), general_(api.bound(gl::enums::shader_storage_buffer_binding)) {
      api.get_integer_at(gl::enums::shader_storage_buffer_binding, 0, &buffer_);
      api.get_integer_at(gl::enums::shader_storage_buffer_start, 0, &start_);
      api.get_integer_at(gl::enums::shader_storage_buffer_size, 0, &size_);
    }
    HostBinding(const HostBinding&) = delete;
    HostBinding& operator=(const HostBinding&) = delete;
    ~HostBinding() {
      if (buffer_ != 0 && size_ > 0) {
        api_.bind_buffer_range(target, 0, static_cast<unsigned>(buffer_), start_, size_);
      } else {
        api_.bind_buffer_base(target, 0, static_cast<unsigned>(buffer_));
      }
      api_.bind_buffer(target, general_);
    }

   private:
    const gl::Api& api_;
    unsigned general_;
    int buffer_ = 0, start_ = 0, size_ = 0;
  };

  /// Each frame leaves the buffer full of zeros, as it found it.
  void bind(std::size_t pixels) {
    if (buffer_.name() == 0) {
      buffer_ = {api_.gen_buffers, api_.delete_buffers};
    }
    api_.bind_buffer_base(target, 0, buffer_.name());
    if (pixels >= pixels_) {
      const std::vector<float> zeros(pixels + Flags{}.size());
      api_.buffer_data(target, static_cast<std::ptrdiff_t>(sizeof(float) * zeros.size()),
                       zeros.data(), gl::enums::dynamic_read);
      pixels_ = pixels + 1;
    }
  }

  [[nodiscard]] Flags take_flags() const {
    // llvmpipe does not wait for a draw before it maps a storage buffer.
    api_.finish();
    Flags flags{};
    void* mapped = api_.map_buffer(target, 0, sizeof flags,
                                   gl::enums::map_read_bit | gl::enums::map_write_bit);
    if (mapped == nullptr) {
      fail({"the driver has no memory for a viewport of ", pixels_, " pixels"});
    }
    std::memcpy(flags.data(), mapped, sizeof flags);
    std::memset(mapped, 0, sizeof flags);
    api_.unmap_buffer(target);
    return flags;
  }

  const gl::Api& api_;
  bool limited_, has_buffers_;
  GlObject buffer_;
  std::size_t pixels_ = 0;  ///< the buffer has room for fewer
};

}  // namespace sdfgl::detail

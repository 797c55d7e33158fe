#pragma once

#include <sdfgl/core/texture.hpp>
#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/detail/gl/pixel_scope.hpp>
#include <sdfgl/gl/api.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sdfgl::gl {

/// A pruned scene's textures on the GPU.
class Textures {
 public:
  static bool supported(const Api& api) {
    return api.version() >= 30 ||
           (api.profile() != Profile::es && api.has_extension("GL_ARB_texture_float"));
  }

  explicit Textures(const Api& api) : api_(&api) {}

  /// Sends what the scene's last update changed, so call it after every update.
  void upload(std::span<const Texture> textures) {
    const detail::PixelScope plain{*api_, detail::PixelScope::Way::upload};
    slots_.resize(textures.size());
    for (std::size_t i = 0; i < textures.size(); ++i) upload(slots_[i], textures[i]);
  }

  bool empty() const { return slots_.empty(); }
  void clear() { slots_.clear(); }

  /// Calls `draw` with the nth texture on unit `first_unit` + n, and then gives the units back to
  /// the host.
  template <std::invocable Draw>
  void while_bound(Draw&& draw, unsigned first_unit = 0) {
    if (slots_.empty()) return draw();
    const unsigned host_unit = api_->bound(enums::active_texture);
    exchange_with_host(&Textures::borrow, first_unit);
    const detail::Finally restore{[&] {
      exchange_with_host(&Textures::give_back, first_unit);
      api_->active_texture(host_unit);
    }};
    draw();
  }

 private:
  struct Slot {
    detail::GlObject object;
    unsigned target = 0;
    unsigned host_texture = 0, host_sampler = 0;
  };

  unsigned bound_texture(unsigned target) const {
    return api_->bound(target == enums::texture_3d ? enums::texture_binding_3d
                                                   : enums::texture_binding_2d);
  }

  void exchange_with_host(void (Textures::*exchange)(unsigned, Slot&) const, unsigned unit) {
    for (Slot& slot : slots_) {
      api_->active_texture(enums::texture0 + unit);
      (this->*exchange)(unit++, slot);
    }
  }

  // A sampler object on the unit would override the texture's nearest filtering.
  void borrow(unsigned unit, Slot& slot) const {
    slot.host_texture = bound_texture(slot.target);
    slot.host_sampler = api_->since(33, 30) ? api_->bound(enums::sampler_binding) : 0;
    api_->bind_texture(slot.target, slot.object.name());
    if (slot.host_sampler != 0) api_->bind_sampler(unit, 0);
  }

  void give_back(unsigned unit, Slot& slot) const {
    api_->bind_texture(slot.target, slot.host_texture);
    if (slot.host_sampler != 0) api_->bind_sampler(unit, slot.host_sampler);
  }

  void upload(Slot& slot, const Texture& texture) const {
    const unsigned target = texture.dimensions == 3 ? enums::texture_3d : enums::texture_2d;
    const bool is_new = slot.target != target;
    if (is_new) slot = {{api_->gen_textures, api_->delete_textures}, target};
    if (!is_new && !texture.replaced && texture.changed.empty()) return;

    const unsigned host_texture = bound_texture(target);
    api_->bind_texture(target, slot.object.name());
    if (is_new || texture.replaced) {
      send_whole(target, texture);
    } else {
      for (const TexelRegion& region : texture.changed) send_region(target, texture, region);
    }
    api_->bind_texture(target, host_texture);
  }

  unsigned format(const Texture& texture) const {
    if (texture.channels == 4) return enums::rgba;
    return api_->version() >= 30 ? enums::red : enums::luminance;
  }

  unsigned storage(const Texture& texture) const {
    if (texture.channels == 4) return enums::rgba32f;
    return api_->version() >= 30 ? enums::r32f : enums::luminance32f;
  }

  void describe_rows(const Texture& texture) const {
    api_->pixel_store(enums::unpack_row_length, texture.size.x);
    api_->pixel_store(enums::unpack_image_height, texture.size.y);
  }

  void send_whole(unsigned target, const Texture& texture) const {
    for (const unsigned filter : {enums::texture_min_filter, enums::texture_mag_filter}) {
      api_->texture_parameter(target, filter, enums::nearest);
    }
    for (const unsigned wrap :
         {enums::texture_wrap_s, enums::texture_wrap_t, enums::texture_wrap_r}) {
      api_->texture_parameter(target, wrap, enums::clamp_to_edge);
    }
    describe_rows(texture);
    const glm::ivec3 size = texture.size;
    if (target == enums::texture_3d) {
      api_->image_3d(target, 0, storage(texture), size.x, size.y, size.z, 0, format(texture),
                     enums::float32, texture.texels.data());
    } else {
      api_->image_2d(target, 0, storage(texture), size.x, size.y, 0, format(texture),
                     enums::float32, texture.texels.data());
    }
  }

  void send_region(unsigned target, const Texture& texture, const TexelRegion& region) const {
    describe_rows(texture);
    const glm::ivec3 at = region.offset, size = region.size;
    const std::ptrdiff_t row = std::ptrdiff_t{at.z} * texture.size.y + at.y;
    const float* first = texture.texels.data() + (row * texture.size.x + at.x) * texture.channels;
    if (target == enums::texture_3d) {
      api_->sub_image_3d(target, 0, at.x, at.y, at.z, size.x, size.y, size.z, format(texture),
                         enums::float32, first);
    } else {
      api_->sub_image_2d(target, 0, at.x, at.y, size.x, size.y, format(texture), enums::float32,
                         first);
    }
  }

  const Api* api_;
  std::vector<Slot> slots_;
};

}  // namespace sdfgl::gl

#pragma once

#include <sdfgl/detail/gl/object.hpp>
#include <sdfgl/gl/api.hpp>

namespace sdfgl::gl {

/// Covers the viewport with one triangle, using the current program. The position in normalised
/// device coordinates is `gl_Vertex.xy` in the compatibility profile, and attribute 0 in all three.
/// The host's vertex state is left as it was.
class FullScreen {
 public:
  explicit FullScreen(const Api& api) : api_(&api) {
    if (api.profile() == Profile::compatibility) return;
    const unsigned host_buffer = api.bound(enums::array_buffer_binding);
    buffer_ = {api.gen_buffers, api.delete_buffers};
    api.bind_buffer(enums::array_buffer, buffer_.name());
    api.buffer_data(enums::array_buffer, sizeof corners, corners, enums::static_draw);
    if (api.version() >= 30) {
      const unsigned host_array = api.bound(enums::vertex_array_binding);
      array_ = {api.gen_vertex_arrays, api.delete_vertex_arrays};
      api.bind_vertex_array(array_.name());
      point_at_corners();
      api.bind_vertex_array(host_array);
    }
    api.bind_buffer(enums::array_buffer, host_buffer);
  }

  void draw() const {
    if (array_.name() != 0) {
      draw_vertex_array();
    } else if (buffer_.name() != 0) {
      draw_with_borrowed_attribute();
    } else {
      draw_immediate();
    }
  }

 private:
  static constexpr float corners[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};

  void point_at_corners() const {
    api_->attribute_pointer(0, 2, enums::float32, false, 0, nullptr);
    api_->enable_attribute(0);
  }

  void draw_vertex_array() const {
    const unsigned host_array = api_->bound(enums::vertex_array_binding);
    api_->bind_vertex_array(array_.name());
    api_->draw_arrays(enums::triangles, 0, 3);
    api_->bind_vertex_array(host_array);
  }

  // ES 2 has no vertex array objects.
  void draw_with_borrowed_attribute() const {
    const Api& api = *api_;
    const auto host = [&](unsigned property) {
      int value = 0;
      api.get_attribute(0, property, &value);
      return value;
    };
    const int enabled = host(enums::attribute_enabled), size = host(enums::attribute_size),
              type = host(enums::attribute_type), normalized = host(enums::attribute_normalized),
              stride = host(enums::attribute_stride), source = host(enums::attribute_buffer);
    void* pointer = nullptr;
    api.get_attribute_pointer(0, enums::attribute_pointer, &pointer);
    const unsigned host_buffer = api.bound(enums::array_buffer_binding);

    api.bind_buffer(enums::array_buffer, buffer_.name());
    point_at_corners();
    api.draw_arrays(enums::triangles, 0, 3);

    api.bind_buffer(enums::array_buffer, static_cast<unsigned>(source));
    api.attribute_pointer(0, size, static_cast<unsigned>(type), normalized != 0, stride, pointer);
    if (!enabled) api.disable_attribute(0);
    api.bind_buffer(enums::array_buffer, host_buffer);
  }

  // Immediate mode reads no array state, and works in every context of a sharing group.
  void draw_immediate() const {
    api_->begin(enums::triangles);
    for (const auto& corner : corners) api_->vertex(corner);
    api_->end();
  }

  const Api* api_;
  detail::GlObject buffer_, array_;
};

}  // namespace sdfgl::gl

#pragma once

/// OpenGL's constants in lower case, so that they never meet a loader's macros.
namespace sdfgl::gl::enums {

// Queries about the context.
inline constexpr unsigned renderer = 0x1F01, version = 0x1F02, extensions = 0x1F03,
                          num_extensions = 0x821D, context_profile_mask = 0x9126,
                          max_fragment_uniform_components = 0x8B49,
                          max_fragment_uniform_vectors = 0x8DFD, max_texture_size = 0x0D33,
                          max_3d_texture_size = 0x8073, max_renderbuffer_size = 0x84E8,
                          max_clip_planes = 0x0D32, viewport = 0x0BA2, context_flags = 0x821E,
                          max_texture_image_units = 0x8872;
inline constexpr int core_profile_bit = 1, forward_compatible_bit = 1;

// Programs.
inline constexpr unsigned fragment_shader = 0x8B30, vertex_shader = 0x8B31, compile_status = 0x8B81,
                          link_status = 0x8B82, info_log_length = 0x8B84, current_program = 0x8B8D,
                          fragment_program_arb = 0x8804;

// Switches and the rasteriser.
inline constexpr unsigned cull_face = 0x0B44, depth_test = 0x0B71, clip_plane0 = 0x3000,
                          light0 = 0x4000, color_material = 0x0B57, polygon_mode = 0x0B40,
                          front = 0x0404, back = 0x0405, front_and_back = 0x0408, fill = 0x1B02;

// Fog and polygon offset.
inline constexpr unsigned fog = 0x0B60, fog_mode = 0x0B65, linear = 0x2601, exponential = 0x0800,
                          polygon_offset_fill = 0x8037, polygon_offset_factor = 0x8038,
                          polygon_offset_units = 0x2A00;

// Display lists.
inline constexpr unsigned list_mode = 0x0B30, list_index = 0x0B33, compile = 0x1300;

// Vertices.
inline constexpr unsigned triangles = 0x0004, array_buffer = 0x8892, array_buffer_binding = 0x8894,
                          static_draw = 0x88E4, vertex_array_binding = 0x85B5,
                          attribute_enabled = 0x8622, attribute_size = 0x8623,
                          attribute_stride = 0x8624, attribute_type = 0x8625,
                          attribute_normalized = 0x886A, attribute_buffer = 0x889F,
                          attribute_pointer = 0x8645;

// Storage buffers.
inline constexpr unsigned shader_storage_buffer = 0x90D2, shader_storage_buffer_binding = 0x90D3,
                          shader_storage_buffer_start = 0x90D4, shader_storage_buffer_size = 0x90D5,
                          dynamic_read = 0x88E9, map_read_bit = 1, map_write_bit = 2;

// Textures.
inline constexpr unsigned texture0 = 0x84C0, active_texture = 0x84E0, texture_2d = 0x0DE1,
                          texture_3d = 0x806F, texture_binding_2d = 0x8069,
                          texture_binding_3d = 0x806A, sampler_binding = 0x8919,
                          texture_mag_filter = 0x2800, texture_min_filter = 0x2801,
                          texture_wrap_s = 0x2802, texture_wrap_t = 0x2803, texture_wrap_r = 0x8072,
                          nearest = 0x2600, clamp_to_edge = 0x812F, texture_rectangle = 0x84F5,
                          texture_binding_rectangle = 0x84F6;

// Pixel formats and transfers.
inline constexpr unsigned unsigned_byte = 0x1401, unsigned_int = 0x1405, float32 = 0x1406,
                          depth_component = 0x1902, red = 0x1903, rgba = 0x1908, luminance = 0x1909,
                          rgba8 = 0x8058, rgba32f = 0x8814, r32f = 0x822E, luminance32f = 0x8818,
                          depth_component24 = 0x81A6, depth_component32f = 0x8CAC,
                          unpack_swap_bytes = 0x0CF0, unpack_row_length = 0x0CF2,
                          unpack_skip_rows = 0x0CF3, unpack_skip_pixels = 0x0CF4,
                          unpack_alignment = 0x0CF5, unpack_skip_images = 0x806D,
                          unpack_image_height = 0x806E, pixel_unpack_buffer = 0x88EC,
                          pixel_unpack_buffer_binding = 0x88EF;
inline constexpr unsigned pack_swap_bytes = 0x0D00, pack_row_length = 0x0D02,
                          pack_skip_rows = 0x0D03, pack_skip_pixels = 0x0D04,
                          pack_alignment = 0x0D05, pack_invert_mesa = 0x8758,
                          pack_reverse_rows_angle = 0x93A4, pixel_pack_buffer = 0x88EB,
                          pixel_pack_buffer_binding = 0x88ED, clamp_read_color = 0x891C;
inline constexpr unsigned map_color = 0x0D10, red_scale = 0x0D14, red_bias = 0x0D15,
                          green_scale = 0x0D18, green_bias = 0x0D19, blue_scale = 0x0D1A,
                          blue_bias = 0x0D1B, alpha_scale = 0x0D1C, alpha_bias = 0x0D1D,
                          depth_scale = 0x0D1E, depth_bias = 0x0D1F;

// Framebuffers.
inline constexpr unsigned framebuffer = 0x8D40, renderbuffer = 0x8D41, color_attachment0 = 0x8CE0,
                          depth_attachment = 0x8D00, framebuffer_complete = 0x8CD5,
                          depth_buffer_bit = 0x0100, color_buffer_bit = 0x4000,
                          framebuffer_binding = 0x8CA6, depth_bits = 0x0D56, window_depth = 0x1801,
                          attachment_type = 0x8CD0, attachment_depth_size = 0x8216;

}  // namespace sdfgl::gl::enums

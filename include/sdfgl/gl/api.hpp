#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/gl/constants.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>

namespace sdfgl::gl {

/// `eglGetProcAddress`, `glfwGetProcAddress`, `SDL_GL_GetProcAddress`, `glXGetProcAddress` (whose
/// characters are unsigned), or a lambda like them.
template <class F>
concept Loader = std::invocable<F&, const char*> || std::invocable<F&, const unsigned char*>;

}  // namespace sdfgl::gl

namespace sdfgl::detail {

using GlAddress = void (*)();
using GlLookup = std::function<GlAddress(const char*)>;

template <class Signature>
class GlFunction;

/// One entry point. A context may lack it, so it is an error only when called.
template <class Result, class... Arguments>
class GlFunction<Result(Arguments...)> {
 public:
  GlFunction(const GlLookup& find, const char* name)
      : name_(name), pointer_(reinterpret_cast<Pointer>(find(name))) {}

  Result operator()(Arguments... arguments) const {
    if (!pointer_) fail({"the OpenGL loader did not find ", name_});
    return pointer_(arguments...);
  }

 private:
#ifdef _WIN32
  using Pointer = Result(__stdcall*)(Arguments...);
#else
  using Pointer = Result (*)(Arguments...);
#endif
  const char* name_;
  Pointer pointer_;
};

}  // namespace sdfgl::detail

namespace sdfgl::gl {

/// `core` is any desktop context without the fixed-function pipeline, from a
/// forward-compatible 3.0.
enum class Profile { compatibility, core, es };

/// The OpenGL functions that sdfgl calls, and what the context that is current at construction
/// offers. Objects that are given an `Api` refer to it, so it must outlive them.
class Api {
  template <class Signature>
  using Function = detail::GlFunction<Signature>;
  using Enum = unsigned;
  using Name = unsigned;
  using Flag = unsigned char;

  detail::GlLookup find_;  // Empty after construction.

 public:
  template <Loader F>
  explicit Api(F loader)
      : find_([&loader](const char* name) {
          using Char = std::conditional_t<std::invocable<F&, const char*>, char, unsigned char>;
          return reinterpret_cast<detail::GlAddress>(loader(reinterpret_cast<const Char*>(name)));
        }) {
    find_ = nullptr;
    describe_context();
  }

  Profile profile() const { return profile_; }
  /// 33 for OpenGL 3.3, 20 for OpenGL ES 2.0.
  int version() const { return version_; }
  /// Whether the context is at least `desktop`, or at least `es` in the ES profile.
  bool since(int desktop, int es) const {
    return version_ >= (profile_ == Profile::es ? es : desktop);
  }

  bool has_extension(std::string_view name) const {
    if (version_ < 30) {
      return detail::concat({" ", string(enums::extensions), " "})
                 .find(detail::concat({" ", name, " "})) != std::string::npos;
    }
    const auto count = static_cast<unsigned>(integer(enums::num_extensions));
    for (unsigned i = 0; i < count; ++i) {
      if (name == get_string_at(enums::extensions, i)) return true;
    }
    return false;
  }

  std::string string(Enum name) const {
    const char* text = get_string(name);
    return text ? text : "";
  }
  int integer(Enum name) const {
    int value = 0;
    get_integers(name, &value);
    return value;
  }
  float real(Enum name) const {
    float value = 0;
    get_floats(name, &value);
    return value;
  }
  /// The object bound at a binding point such as `enums::current_program`.
  Name bound(Enum binding) const { return static_cast<Name>(integer(binding)); }

  // clang-format off
  Function<const char*(Enum)> get_string{find_, "glGetString"};
  Function<const char*(Enum, unsigned)> get_string_at{find_, "glGetStringi"};
  Function<void(Enum, int*)> get_integers{find_, "glGetIntegerv"};
  Function<void(Enum, unsigned, int*)> get_integer_at{find_, "glGetIntegeri_v"};
  Function<void(Enum, float*)> get_floats{find_, "glGetFloatv"};
  Function<Enum()> get_error{find_, "glGetError"};
  Function<Flag(Enum)> is_enabled{find_, "glIsEnabled"};
  Function<void(Enum)> enable{find_, "glEnable"};
  Function<void(Enum)> disable{find_, "glDisable"};
  Function<void(Enum, Enum)> polygon_mode{find_, "glPolygonMode"};
  Function<void(Enum)> depth_func{find_, "glDepthFunc"};
  Function<void(int, int, int, int)> viewport{find_, "glViewport"};
  Function<void()> finish{find_, "glFinish"};
  Function<void(Name, Enum)> new_list{find_, "glNewList"};
  Function<void()> end_list{find_, "glEndList"};
  Function<void(Name)> call_list{find_, "glCallList"};

  Function<Name(Enum)> create_shader{find_, "glCreateShader"};
  Function<void(Name, int, const char* const*, const int*)> shader_source{find_, "glShaderSource"};
  Function<void(Name)> compile_shader{find_, "glCompileShader"};
  Function<void(Name, Enum, int*)> get_shader{find_, "glGetShaderiv"};
  Function<void(Name, int, int*, char*)> get_shader_log{find_, "glGetShaderInfoLog"};
  Function<void(Name)> delete_shader{find_, "glDeleteShader"};
  Function<Name()> create_program{find_, "glCreateProgram"};
  Function<void(Name, Name)> attach_shader{find_, "glAttachShader"};
  Function<void(Name, unsigned, const char*)> bind_attribute{find_, "glBindAttribLocation"};
  Function<void(Name)> link_program{find_, "glLinkProgram"};
  Function<void(Name, Enum, int*)> get_program{find_, "glGetProgramiv"};
  Function<void(Name, int, int*, char*)> get_program_log{find_, "glGetProgramInfoLog"};
  Function<Flag(Name)> is_program{find_, "glIsProgram"};
  Function<void(Name)> use_program{find_, "glUseProgram"};
  Function<void(Name)> delete_program{find_, "glDeleteProgram"};

  Function<int(Name, const char*)> uniform_location{find_, "glGetUniformLocation"};
  Function<void(int, int)> uniform_int{find_, "glUniform1i"};
  Function<void(int, int, const float*)> uniform_float{find_, "glUniform1fv"};
  Function<void(int, int, const float*)> uniform_vec2{find_, "glUniform2fv"};
  Function<void(int, int, const float*)> uniform_vec3{find_, "glUniform3fv"};
  Function<void(int, int, const float*)> uniform_vec4{find_, "glUniform4fv"};
  Function<void(int, int, Flag, const float*)> uniform_mat4{find_, "glUniformMatrix4fv"};

  Function<void(Enum)> begin{find_, "glBegin"};
  Function<void(const float*)> vertex{find_, "glVertex2fv"};
  Function<void()> end{find_, "glEnd"};
  Function<void(int, Name*)> gen_buffers{find_, "glGenBuffers"};
  Function<void(Enum, Name)> bind_buffer{find_, "glBindBuffer"};
  Function<void(Enum, std::ptrdiff_t, const void*, Enum)> buffer_data{find_, "glBufferData"};
  Function<void(Enum, unsigned, Name)> bind_buffer_base{find_, "glBindBufferBase"};
  Function<void(Enum, unsigned, Name, std::ptrdiff_t, std::ptrdiff_t)> bind_buffer_range{find_, "glBindBufferRange"};
  Function<void*(Enum, std::ptrdiff_t, std::ptrdiff_t, unsigned)> map_buffer{find_, "glMapBufferRange"};
  Function<Flag(Enum)> unmap_buffer{find_, "glUnmapBuffer"};
  Function<void(int, const Name*)> delete_buffers{find_, "glDeleteBuffers"};
  Function<void(int, Name*)> gen_vertex_arrays{find_, "glGenVertexArrays"};
  Function<void(Name)> bind_vertex_array{find_, "glBindVertexArray"};
  Function<void(int, const Name*)> delete_vertex_arrays{find_, "glDeleteVertexArrays"};
  Function<void(unsigned, int, Enum, Flag, int, const void*)> attribute_pointer{find_, "glVertexAttribPointer"};
  Function<void(unsigned)> enable_attribute{find_, "glEnableVertexAttribArray"};
  Function<void(unsigned)> disable_attribute{find_, "glDisableVertexAttribArray"};
  Function<void(unsigned, Enum, int*)> get_attribute{find_, "glGetVertexAttribiv"};
  Function<void(unsigned, Enum, void**)> get_attribute_pointer{find_, "glGetVertexAttribPointerv"};
  Function<void(Enum, int, int)> draw_arrays{find_, "glDrawArrays"};

  Function<void(int, Name*)> gen_textures{find_, "glGenTextures"};
  Function<void(Enum)> active_texture{find_, "glActiveTexture"};
  Function<void(Enum, Name)> bind_texture{find_, "glBindTexture"};
  Function<void(unsigned, Name)> bind_sampler{find_, "glBindSampler"};
  Function<void(Enum, Enum, int)> texture_parameter{find_, "glTexParameteri"};
  Function<void(Enum, int)> pixel_store{find_, "glPixelStorei"};
  Function<void(Enum, float)> pixel_transfer{find_, "glPixelTransferf"};
  Function<void(Enum, Enum)> clamp_color{find_, "glClampColor"};
  Function<void(Enum, int, Enum, int, int, int, Enum, Enum, const void*)> image_2d{find_, "glTexImage2D"};
  Function<void(Enum, int, Enum, int, int, int, int, Enum, Enum, const void*)> image_3d{find_, "glTexImage3D"};
  Function<void(Enum, int, int, int, int, int, Enum, Enum, const void*)> sub_image_2d{find_, "glTexSubImage2D"};
  Function<void(Enum, int, int, int, int, int, int, int, Enum, Enum, const void*)> sub_image_3d{find_, "glTexSubImage3D"};
  Function<void(int, const Name*)> delete_textures{find_, "glDeleteTextures"};

  Function<void(int, Name*)> gen_framebuffers{find_, "glGenFramebuffers"};
  Function<void(Enum, Name)> bind_framebuffer{find_, "glBindFramebuffer"};
  Function<void(Enum, Enum, Enum, Name)> attach_renderbuffer{find_, "glFramebufferRenderbuffer"};
  Function<Enum(Enum)> framebuffer_status{find_, "glCheckFramebufferStatus"};
  Function<void(Enum, Enum, Enum, int*)> get_attachment{find_, "glGetFramebufferAttachmentParameteriv"};
  Function<void(int, const Name*)> delete_framebuffers{find_, "glDeleteFramebuffers"};
  Function<void(int, Name*)> gen_renderbuffers{find_, "glGenRenderbuffers"};
  Function<void(Enum, Name)> bind_renderbuffer{find_, "glBindRenderbuffer"};
  Function<void(Enum, Enum, int, int)> renderbuffer_storage{find_, "glRenderbufferStorage"};
  Function<void(int, const Name*)> delete_renderbuffers{find_, "glDeleteRenderbuffers"};
  Function<void(float, float, float, float)> clear_color{find_, "glClearColor"};
  Function<void(double)> clear_depth{find_, "glClearDepth"};
  Function<void(float)> clear_depth_es{find_, "glClearDepthf"};
  Function<void(unsigned)> clear{find_, "glClear"};
  Function<void(int, int, int, int, Enum, Enum, void*)> read_pixels{find_, "glReadPixels"};
  // clang-format on

 private:
  void describe_context() {
    const std::string text = string(enums::version);  // "4.6.0 vendor" or "OpenGL ES 3.2 vendor"
    const std::size_t dot = text.find('.');
    if (dot == std::string::npos || dot == 0) detail::fail({"no OpenGL context is current"});
    version_ = 10 * (text[dot - 1] - '0') + (text[dot + 1] - '0');
    if (text.starts_with("OpenGL ES")) {
      profile_ = Profile::es;
    } else if (lacks_fixed_function()) {
      profile_ = Profile::core;
    }
    if (version_ < 20)
      detail::fail({"sdfgl needs OpenGL 2.0 or ES 2.0, and the context is ", text});
  }

  // Profiles came with 3.2. The two versions before it each had their own way to say so.
  bool lacks_fixed_function() const {
    if (version_ < 30) return false;
    if (integer(enums::context_flags) & enums::forward_compatible_bit) return true;
    if (version_ == 31) return !has_extension("GL_ARB_compatibility");
    return version_ >= 32 && (integer(enums::context_profile_mask) & enums::core_profile_bit);
  }

  Profile profile_ = Profile::compatibility;
  int version_ = 0;
};

}  // namespace sdfgl::gl

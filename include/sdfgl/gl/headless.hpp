#pragma once

#include <sdfgl/core/error.hpp>
#include <sdfgl/gl/api.hpp>

// X11's headers define macros such as None, Bool and Status.
#ifndef EGL_NO_X11
#define EGL_NO_X11
#endif
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace sdfgl::gl {

/// The least that a context must offer. Drivers may give a later version of the same profile.
enum class ContextKind { compatibility, core, es2, es3 };

/// An OpenGL context with no window and no display server, made current on construction. It has no
/// default framebuffer, so draw into a `Target`. A GPU is preferred to a software device.
class HeadlessContext {
 public:
  explicit HeadlessContext(ContextKind kind = ContextKind::compatibility) : kind_(kind) {
    for (EGLDeviceEXT device : devices()) {
      if (open(device)) return;
    }
    constexpr const char* names[] = {"2.1", "3.3 core", "ES 2", "ES 3"};
    detail::fail(
        {"no EGL device gives an OpenGL ", names[static_cast<int>(kind)],
         " context; install a GPU driver or Mesa (Debian: libegl-mesa0, libgl1-mesa-dri)"});
  }
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  // The display stays initialised: the whole process shares it, and EGL does not count its users.
  ~HeadlessContext() {
    eglBindAPI(client_api());
    if (eglGetCurrentContext() == context_) {
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
  }

  /// Needed only after another context has been current on this thread.
  void make_current() const {
    if (!activate()) detail::fail({"the headless context cannot be made current on this thread"});
  }

  const Api& api() const { return *api_; }
  /// The driver's name for the device, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
  std::string device() const { return api_->string(enums::renderer); }

 private:
  template <class Pointer>
  static Pointer extension(const char* name) {
    const auto pointer = reinterpret_cast<Pointer>(eglGetProcAddress(name));
    if (!pointer) detail::fail({"headless drawing needs EGL's ", name});
    return pointer;
  }

  static std::vector<EGLDeviceEXT> devices() {
    const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    EGLint count = 0;
    query(0, nullptr, &count);
    std::vector<EGLDeviceEXT> found(static_cast<std::size_t>(count));
    if (count > 0) query(count, found.data(), &count);
    std::stable_partition(found.begin(), found.end(), [&](EGLDeviceEXT device) {
      const char* extensions = describe(device, EGL_EXTENSIONS);
      return !extensions || !std::strstr(extensions, "EGL_MESA_device_software");
    });
    return found;
  }

  bool is_es() const { return kind_ == ContextKind::es2 || kind_ == ContextKind::es3; }
  EGLenum client_api() const { return is_es() ? EGL_OPENGL_ES_API : EGL_OPENGL_API; }

  std::vector<EGLint> attributes() const {
    if (kind_ == ContextKind::compatibility) return {EGL_NONE};
    if (is_es()) return {EGL_CONTEXT_MAJOR_VERSION, kind_ == ContextKind::es2 ? 2 : 3, EGL_NONE};
    return {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  }

  bool activate() const {
    return eglBindAPI(client_api()) &&
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

  bool open(EGLDeviceEXT device) {
    display_ = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(
        EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(client_api())) return false;

    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             is_es() ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglChooseConfig(display_, wanted, &config, 1, &count) || count == 0) return false;

    context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, attributes().data());
    if (context_ == EGL_NO_CONTEXT) return false;
    if (!activate()) {
      eglDestroyContext(display_, context_);
      return false;
    }
    api_.emplace(eglGetProcAddress);
    return true;
  }

  ContextKind kind_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
  std::optional<Api> api_;
};

}  // namespace sdfgl::gl

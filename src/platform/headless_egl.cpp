#include "platform/headless_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#undef EGL_NO_X11

#include <array>
#include <cstring>
#include <vector>

#include "core/fail.hpp"
#include "platform/process.hpp"

namespace calque::detail {

namespace {

class EglLibrary {
  template <class Function>
  Function find(const char* name) const {
    void* function = library_.find(name);
    if (function == nullptr) fail(ErrorCode::unavailable, "EGL 1.5 is needed for {}", name);
    return reinterpret_cast<Function>(function);
  }

  SharedLibrary library_{"libEGL.so.1", "OpenGL with no window needs EGL"};

 public:
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a member
#define CALQUE_EGL_FUNCTION(name) \
  decltype(&egl##name) name = find<decltype(&egl##name)>("egl" #name)
  // NOLINTEND(bugprone-macro-parentheses)
  CALQUE_EGL_FUNCTION(BindAPI);
  CALQUE_EGL_FUNCTION(ChooseConfig);
  CALQUE_EGL_FUNCTION(CreateContext);
  CALQUE_EGL_FUNCTION(DestroyContext);
  CALQUE_EGL_FUNCTION(GetCurrentContext);
  CALQUE_EGL_FUNCTION(GetCurrentDisplay);
  CALQUE_EGL_FUNCTION(GetCurrentSurface);
  CALQUE_EGL_FUNCTION(GetError);
  CALQUE_EGL_FUNCTION(GetPlatformDisplay);
  CALQUE_EGL_FUNCTION(GetProcAddress);
  CALQUE_EGL_FUNCTION(Initialize);
  CALQUE_EGL_FUNCTION(MakeCurrent);
  CALQUE_EGL_FUNCTION(QueryAPI);
#undef CALQUE_EGL_FUNCTION
};

const EglLibrary& egl() {
  static const EglLibrary library;
  return library;
}

struct EglPlatform {
  EGLenum kind;
  void* native_display;
};

bool is_software_device(EGLDeviceEXT device) {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
      egl().GetProcAddress("eglQueryDeviceStringEXT"));
  const char* extensions = query != nullptr ? query(device, EGL_EXTENSIONS) : nullptr;
  return extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
}

/// Mesa's platform without windows, then each device, which is how other drivers offer that.
std::vector<EglPlatform> headless_platforms() {
  std::vector<EglPlatform> platforms{{EGL_PLATFORM_SURFACELESS_MESA, nullptr}};
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(egl().GetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices != nullptr) query_devices(devices.size(), devices.data(), &count);
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    platforms.push_back({EGL_PLATFORM_DEVICE_EXT, devices[i]});
  }
  return platforms;
}

EGLContext create_context(EGLDisplay display, bool es) {
  const std::array<EGLint, 5> needs = {
      EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  egl().ChooseConfig(display, needs.data(), &config, 1, &count);
  const EGLenum api_before = egl().QueryAPI();
  if (count == 0 || egl().BindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) {
    return EGL_NO_CONTEXT;
  }
  const auto create = [&](EGLint last_key, EGLint last_value) {
    const std::array<EGLint, 7> attributes = {EGL_CONTEXT_MAJOR_VERSION,
                                              3,
                                              EGL_CONTEXT_MINOR_VERSION,
                                              es ? 0 : 3,
                                              last_key,
                                              last_value,
                                              EGL_NONE};
    return egl().CreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
  };
  // Only a context that asks for it learns of a reset of the GPU, and not every driver offers that.
  EGLContext context =
      create(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET);
  if (context == EGL_NO_CONTEXT) context = create(EGL_NONE, EGL_NONE);
  egl().BindAPI(api_before);
  return context;
}

bool runs_on_hardware(const HeadlessContext& context) {
  constexpr unsigned gl_renderer = 0x1F01;
  const auto get_string =
      reinterpret_cast<const char* (*)(unsigned)>(egl().GetProcAddress("glGetString"));
  try {
    const HeadlessContext::Scope scope(context);
    const char* name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    return name != nullptr && !is_software_renderer(name);
  } catch (const Error&) {
    return false;  // whoever uses the context next is told why it cannot be current
  }
}

bool software_is_wanted() {
  const std::string wish = environment_variable("LIBGL_ALWAYS_SOFTWARE");
  return !wish.empty() && wish != "0" && wish != "false";
}

}  // namespace

HeadlessContext::HeadlessContext(bool prefer_es) {
  bool has_driver = false;
  EGLDisplay software_display = EGL_NO_DISPLAY;
  EGLContext software_context = EGL_NO_CONTEXT;
  for (const auto [kind, device] : headless_platforms()) {
    if (software_context != EGL_NO_CONTEXT &&
        (software_is_wanted() || is_software_device(device))) {
      continue;
    }
    // A display is shared by the whole process, so it is never terminated.
    display_ = egl().GetPlatformDisplay(kind, device, nullptr);
    if (egl().Initialize(display_, nullptr, nullptr) == EGL_FALSE) continue;
    has_driver = true;
    context_ = create_context(display_, prefer_es);
    if (context_ == EGL_NO_CONTEXT) context_ = create_context(display_, !prefer_es);
    if (context_ == EGL_NO_CONTEXT) continue;
    if (runs_on_hardware(*this)) {
      if (software_context != EGL_NO_CONTEXT)
        egl().DestroyContext(software_display, software_context);
      return;
    }
    if (software_context == EGL_NO_CONTEXT) {
      software_display = display_;
      software_context = context_;
    } else {
      egl().DestroyContext(display_, context_);
    }
  }
  display_ = software_display;
  context_ = software_context;
  if (context_ != EGL_NO_CONTEXT) return;
  fail(ErrorCode::unavailable, "{}",
       has_driver ? "EGL's drivers offer neither OpenGL 3.3 core nor OpenGL ES 3.0"
                  : "EGL has no OpenGL driver that works without a display");
}

HeadlessContext::~HeadlessContext() { egl().DestroyContext(display_, context_); }

void* HeadlessContext::get_proc_address(const char* name) {
  return reinterpret_cast<void*>(egl().GetProcAddress(name));
}

HeadlessContext::Scope::Scope(const HeadlessContext& context)
    : context_(egl().GetCurrentContext()),
      display_(egl().GetCurrentDisplay()),
      draw_surface_(egl().GetCurrentSurface(EGL_DRAW)),
      read_surface_(egl().GetCurrentSurface(EGL_READ)) {
  if (display_ == EGL_NO_DISPLAY) display_ = context.display_;
  if (egl().MakeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) ==
      EGL_FALSE) {
    fail(ErrorCode::unavailable,
         "EGL cannot make its context current (error {:#x}); on a thread that has a window's "
         "OpenGL context, give GlOptions::get_proc_address",
         egl().GetError());
  }
}

HeadlessContext::Scope::~Scope() {
  egl().MakeCurrent(display_, draw_surface_, read_surface_, context_);
}

}  // namespace calque::detail

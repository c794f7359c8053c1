// A machine on which Mesa's platform without windows has only llvmpipe. Of its two devices, the
// first is a server's display chip with no driver of its own, and the second a graphics card.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <string>
#include <string_view>

namespace {

// A device, its display and its contexts are all the address of its driver's name.
std::array<std::string, 3> drivers = {"llvmpipe", "llvmpipe on a display chip", "A graphics card"};
EGLContext current = nullptr;
int contexts = 0;

EGLBoolean query_devices(EGLint /*room*/, EGLDeviceEXT* devices, EGLint* count) {
  devices[0] = &drivers[1];
  devices[1] = &drivers[2];
  *count = 2;
  return EGL_TRUE;
}

const char* get_string(unsigned /*name*/) { return static_cast<std::string*>(current)->c_str(); }

}  // namespace

extern "C" int staged_egl_contexts() { return contexts; }

EGLDisplay eglGetPlatformDisplay(EGLenum, void* device, const EGLAttrib*) {
  return device != nullptr ? device : drivers.data();
}

EGLBoolean eglChooseConfig(EGLDisplay, const EGLint*, EGLConfig*, EGLint, EGLint* count) {
  *count = 1;
  return EGL_TRUE;
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig, EGLContext, const EGLint*) {
  ++contexts;
  return display;
}

EGLBoolean eglDestroyContext(EGLDisplay, EGLContext) {
  --contexts;
  return EGL_TRUE;
}

EGLBoolean eglMakeCurrent(EGLDisplay, EGLSurface, EGLSurface, EGLContext context) {
  current = context;
  return EGL_TRUE;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
  using Function = __eglMustCastToProperFunctionPointerType;
  if (name == std::string_view("glGetString")) return reinterpret_cast<Function>(get_string);
  if (name == std::string_view("eglQueryDevicesEXT"))
    return reinterpret_cast<Function>(query_devices);
  return nullptr;
}

EGLBoolean eglInitialize(EGLDisplay, EGLint*, EGLint*) { return EGL_TRUE; }
EGLBoolean eglBindAPI(EGLenum) { return EGL_TRUE; }
EGLenum eglQueryAPI() { return EGL_OPENGL_API; }
EGLint eglGetError() { return EGL_SUCCESS; }
EGLContext eglGetCurrentContext() { return current; }
EGLDisplay eglGetCurrentDisplay() { return current; }
EGLSurface eglGetCurrentSurface(EGLint) { return nullptr; }

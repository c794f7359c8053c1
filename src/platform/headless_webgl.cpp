#include <emscripten.h>
#include <emscripten/html5_webgl.h>

#include "core/fail.hpp"
#include "platform/headless_context.hpp"

// clang-format off
EM_JS_DEPS(calque_headless_webgl, "$GL");
EM_JS(void*, calque_create_offscreen_context, (), {
  if (!globalThis.OffscreenCanvas) return 0;
  return GL.createContext(new OffscreenCanvas(1, 1),
                          {majorVersion: 2, antialias: false, enableExtensionsByDefault: true});
});
// clang-format on

namespace calque::detail {

namespace {

auto handle_of(void* context) { return reinterpret_cast<EMSCRIPTEN_WEBGL_CONTEXT_HANDLE>(context); }

}  // namespace

HeadlessContext::HeadlessContext(bool /*prefer_es*/) : context_(calque_create_offscreen_context()) {
  if (context_ == nullptr)
    fail(ErrorCode::unavailable, "there is no WebGL 2 on an OffscreenCanvas");
}

HeadlessContext::~HeadlessContext() { emscripten_webgl_destroy_context(handle_of(context_)); }

void* HeadlessContext::get_proc_address(const char* name) {
  return emscripten_webgl_get_proc_address(name);
}

HeadlessContext::Scope::Scope(const HeadlessContext& context)
    : context_(reinterpret_cast<void*>(emscripten_webgl_get_current_context())) {
  emscripten_webgl_make_context_current(handle_of(context.context_));
}

HeadlessContext::Scope::~Scope() { emscripten_webgl_make_context_current(handle_of(context_)); }

}  // namespace calque::detail

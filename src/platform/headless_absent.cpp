// For systems that give OpenGL only to a window, and for builds with no OpenGL.
#include "core/fail.hpp"
#include "platform/headless_context.hpp"

namespace calque::detail {

HeadlessContext::HeadlessContext(bool /*prefer_es*/) {
  fail(ErrorCode::unavailable,
       "OpenGL needs a window on this system: use the CPU back end, a Gui that has a window, or "
       "GlOptions::get_proc_address");
}

HeadlessContext::~HeadlessContext() = default;

void* HeadlessContext::get_proc_address(const char* /*name*/) { return nullptr; }

HeadlessContext::Scope::Scope(const HeadlessContext& context) : context_(context.context_) {}

HeadlessContext::Scope::~Scope() = default;

}  // namespace calque::detail

// GlRenderer in a build without OpenGL. None can be made, so programs that offer both back ends
// need no conditional code.
#include <calque/gl_renderer.hpp>

#include "core/fail.hpp"

namespace calque {

namespace {

[[noreturn]] void refuse() {
  detail::fail(ErrorCode::unavailable, "this Calque was built without OpenGL (CALQUE_OPENGL=OFF)");
}

}  // namespace

class GlRenderer::Impl {};

GlRenderer::GlRenderer(const GlOptions& /*options*/) { refuse(); }
GlRenderer::GlRenderer(GlRenderer&& other) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&& other) noexcept = default;
GlRenderer::~GlRenderer() = default;

Image GlRenderer::render(const Frame& /*frame*/) { refuse(); }
void GlRenderer::render(const Frame& /*frame*/, const GlTarget& /*target*/) { refuse(); }
void GlRenderer::forget_context() noexcept {}
const GlDriver& GlRenderer::driver() const { refuse(); }
const RenderStats& GlRenderer::stats() const { refuse(); }

}  // namespace calque

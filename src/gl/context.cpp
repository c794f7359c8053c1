#include "gl/context.hpp"

#include <algorithm>
#include <string_view>

#include "core/fail.hpp"
#include "platform/headless_context.hpp"

namespace calque::detail::gl {

namespace {

template <class Function>
void load_function(Function& function, const char* name, const GlOptions& options) {
  function = reinterpret_cast<Function>(options.get_proc_address(name));
  if (function == nullptr) {
    fail(ErrorCode::unavailable, "OpenGL 3.3 or ES 3.0 is needed, but there is no {}", name);
  }
}

GlDriver identify(const Context& gl) {
  const auto* name = reinterpret_cast<const char*>(gl.GetString(GL_RENDERER));
  const auto* version = reinterpret_cast<const char*>(gl.GetString(GL_VERSION));
  if (name == nullptr || version == nullptr || !gl.is_alive()) {
    fail(ErrorCode::unavailable, "no OpenGL context is current on this thread, or it is lost");
  }
  const bool es = std::string_view(version).starts_with("OpenGL ES");
  GLint major = 0;  // before 3.0 these queries fail, and leave 0
  GLint minor = 0;
  gl.GetIntegerv(GL_MAJOR_VERSION, &major);
  gl.GetIntegerv(GL_MINOR_VERSION, &minor);
  if (std::pair(major, minor) < std::pair(3, es ? 0 : 3)) {
    fail(ErrorCode::unavailable, "OpenGL 3.3 or ES 3.0 is needed, but the context is {} on {}",
         version, name);
  }
  return {name, version, es, is_software_renderer(name)};
}

}  // namespace

Context::Context(const GlOptions& options) {
  load_function(GetString, "glGetString", options);
  load_function(GetIntegerv, "glGetIntegerv", options);
  driver = identify(*this);
  is_webgl = driver.version.find("WebGL") != std::string::npos;

#define CALQUE_GL_LOAD(name, NAME) load_function(name, "gl" #name, options);
  CALQUE_GL_FUNCTIONS(CALQUE_GL_LOAD)
#undef CALQUE_GL_LOAD
  if (!driver.es) load_function(PolygonMode, "glPolygonMode", options);

  GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_side);
  GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_texture_layers);
  if (options.max_texture_size != 0) {
    max_texture_side = std::min(max_texture_side, options.max_texture_size);
  }
}

bool Context::is_alive() const {
  GLint side = 0;
  GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side > 0;
}

void Context::require_alive() const {
  if (!is_alive())
    fail(ErrorCode::wrong_state, "no OpenGL context is current on this thread, or it is lost");
}

void Context::reset_state() const {
  using Enums = std::initializer_list<GLenum>;
  for (const GLenum test :
       Enums{GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_DITHER, GL_RASTERIZER_DISCARD,
             GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}) {
    Disable(test);
  }
  if (!driver.es) {
    // Before OpenGL 4.5, primitive restart applies to draws without indices too.
    for (const GLenum extra : Enums{GL_FRAMEBUFFER_SRGB, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH,
                                    GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_MASK}) {
      Disable(extra);
    }
    PixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
  Enable(GL_SCISSOR_TEST);
  ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

  for (GLuint unit = 0; unit < static_cast<GLuint>(TextureUnit::count); ++unit)
    BindSampler(unit, 0);
  BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  PixelStorei(GL_UNPACK_ALIGNMENT, 4);
  for (const GLenum layout : Enums{GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT}) {
    PixelStorei(layout, 0);
  }
}

void Context::bind(TextureUnit unit, GLenum target, GLuint texture) const {
  ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  BindTexture(target, texture);
}

void Context::require_memory(const char* what) const {
  // The host may have left an error of each kind ahead of ours.
  for (int kinds = 8; kinds > 0; --kinds) {
    const GLenum error = GetError();
    if (error == GL_NO_ERROR) return;
    if (error == GL_OUT_OF_MEMORY) fail(ErrorCode::limit, "OpenGL has no memory left for {}", what);
  }
}

Object::Object(const Context& context, ObjectKind kind, GLenum stage)
    : context_(&context), kind_(kind) {
  // clang-format off
  switch (kind) {
    case ObjectKind::texture: context.GenTextures(1, &name_); break;
    case ObjectKind::buffer: context.GenBuffers(1, &name_); break;
    case ObjectKind::vertex_array: context.GenVertexArrays(1, &name_); break;
    case ObjectKind::framebuffer: context.GenFramebuffers(1, &name_); break;
    case ObjectKind::program: name_ = context.CreateProgram(); break;
    case ObjectKind::shader: name_ = context.CreateShader(stage); break;
  }
  // clang-format on
}

Object::~Object() {
  if (name_ == 0 || context_->lost) return;
  // clang-format off
  switch (kind_) {
    case ObjectKind::texture: context_->DeleteTextures(1, &name_); break;
    case ObjectKind::buffer: context_->DeleteBuffers(1, &name_); break;
    case ObjectKind::vertex_array: context_->DeleteVertexArrays(1, &name_); break;
    case ObjectKind::framebuffer: context_->DeleteFramebuffers(1, &name_); break;
    case ObjectKind::program: context_->DeleteProgram(name_); break;
    case ObjectKind::shader: context_->DeleteShader(name_); break;
  }
  // clang-format on
}

Object make_texture(const Context& gl, TextureUnit unit, GLenum target) {
  Object texture(gl, ObjectKind::texture);
  gl.bind(unit, target, texture.name());
  gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl.TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
  return texture;
}

void swap_red_and_blue(std::span<std::uint32_t> pixels) {
  for (std::uint32_t& pixel : pixels)
    pixel = (pixel & 0xFF00FF00) | (pixel & 0xFF) << 16 | (pixel >> 16 & 0xFF);
}

}  // namespace calque::detail::gl

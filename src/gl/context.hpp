#pragma once

#include <calque/gl_renderer.hpp>
#include <cstdint>
#include <span>
#include <utility>

#include "gl/api.hpp"

namespace calque::detail::gl {

// Every entry point in use. All but PolygonMode are in OpenGL 3.3 core, ES 3.0 and WebGL 2.
// clang-format off
#define CALQUE_GL_FUNCTIONS(X) \
  X(ActiveTexture, ACTIVETEXTURE) \
  X(AttachShader, ATTACHSHADER) \
  X(BindBuffer, BINDBUFFER) \
  X(BindFramebuffer, BINDFRAMEBUFFER) \
  X(BindSampler, BINDSAMPLER) \
  X(BindTexture, BINDTEXTURE) \
  X(BindVertexArray, BINDVERTEXARRAY) \
  X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) \
  X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
  X(BufferData, BUFFERDATA) \
  X(BufferSubData, BUFFERSUBDATA) \
  X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
  X(Clear, CLEAR) \
  X(ClearColor, CLEARCOLOR) \
  X(ColorMask, COLORMASK) \
  X(CompileShader, COMPILESHADER) \
  X(CopyTexSubImage2D, COPYTEXSUBIMAGE2D) \
  X(CopyTexSubImage3D, COPYTEXSUBIMAGE3D) \
  X(CreateProgram, CREATEPROGRAM) \
  X(CreateShader, CREATESHADER) \
  X(DeleteBuffers, DELETEBUFFERS) \
  X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
  X(DeleteProgram, DELETEPROGRAM) \
  X(DeleteShader, DELETESHADER) \
  X(DeleteTextures, DELETETEXTURES) \
  X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
  X(Disable, DISABLE) \
  X(DrawArrays, DRAWARRAYS) \
  X(DrawArraysInstanced, DRAWARRAYSINSTANCED) \
  X(Enable, ENABLE) \
  X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
  X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
  X(FramebufferTextureLayer, FRAMEBUFFERTEXTURELAYER) \
  X(GenBuffers, GENBUFFERS) \
  X(GenFramebuffers, GENFRAMEBUFFERS) \
  X(GenTextures, GENTEXTURES) \
  X(GenVertexArrays, GENVERTEXARRAYS) \
  X(GetError, GETERROR) \
  X(GetFramebufferAttachmentParameteriv, GETFRAMEBUFFERATTACHMENTPARAMETERIV) \
  X(GetIntegerv, GETINTEGERV) \
  X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
  X(GetProgramiv, GETPROGRAMIV) \
  X(GetShaderInfoLog, GETSHADERINFOLOG) \
  X(GetShaderSource, GETSHADERSOURCE) \
  X(GetShaderiv, GETSHADERIV) \
  X(GetString, GETSTRING) \
  X(GetUniformLocation, GETUNIFORMLOCATION) \
  X(IsFramebuffer, ISFRAMEBUFFER) \
  X(IsShader, ISSHADER) \
  X(IsVertexArray, ISVERTEXARRAY) \
  X(LinkProgram, LINKPROGRAM) \
  X(PixelStorei, PIXELSTOREI) \
  X(ReadPixels, READPIXELS) \
  X(Scissor, SCISSOR) \
  X(ShaderSource, SHADERSOURCE) \
  X(TexImage2D, TEXIMAGE2D) \
  X(TexImage3D, TEXIMAGE3D) \
  X(TexParameteri, TEXPARAMETERI) \
  X(TexSubImage2D, TEXSUBIMAGE2D) \
  X(TexSubImage3D, TEXSUBIMAGE3D) \
  X(Uniform1i, UNIFORM1I) \
  X(Uniform4i, UNIFORM4I) \
  X(UseProgram, USEPROGRAM) \
  X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
  X(VertexAttribIPointer, VERTEXATTRIBIPOINTER) \
  X(Viewport, VIEWPORT)
// clang-format on

/// What each texture unit holds.
enum class TextureUnit { atlas, cells, backdrop, count };

/// Counts a renderer's frames. Each section of one that is too large for a texture counts as a
/// frame.
using FrameNumber = std::int64_t;

/// What its owner still holds is freed once it has not been drawn for this long.
inline constexpr FrameNumber max_idle_frames = 600;

/// One OpenGL context, as all parts of the renderer see it.
struct Context {
  /// Loads the current context. Throws if there is none, or if it is too old.
  explicit Context(const GlOptions& options);

#define CALQUE_GL_MEMBER(name, NAME) PFNGL##NAME##PROC name = nullptr;
  CALQUE_GL_FUNCTIONS(CALQUE_GL_MEMBER)
#undef CALQUE_GL_MEMBER
  PFNGLPOLYGONMODEPROC PolygonMode = nullptr;

  GlDriver driver;
  /// In a browser most glGet calls wait for another process, so a frame must avoid them.
  bool is_webgl = false;
  int max_texture_side = 0;
  int max_texture_layers = 0;

  bool lost = false;  ///< Once set, nothing is deleted: a new context may have reused the names.
  FrameNumber frame = 0;
  RenderStats stats;

  bool stale(FrameNumber last_used) const { return frame - last_used > max_idle_frames; }

  /// False if no context is current, or if the current one is lost.
  bool is_alive() const;
  void require_alive() const;
  /// Undoes whatever state of the host's would change what is uploaded or drawn.
  void reset_state() const;
  void bind(TextureUnit unit, GLenum target, GLuint texture) const;
  /// Call it after allocating storage. Throws ErrorCode::limit if the driver ran out of memory.
  void require_memory(const char* what) const;
};

enum class ObjectKind { texture, buffer, vertex_array, framebuffer, program, shader };

/// Owns the name of an OpenGL object.
class Object {
 public:
  Object() = default;
  /// `stage` is for a shader.
  Object(const Context& context, ObjectKind kind, GLenum stage = 0);
  Object(Object&& other) noexcept { *this = std::move(other); }
  Object& operator=(Object&& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object();

  GLuint name() const { return name_; }

 private:
  const Context* context_ = nullptr;
  ObjectKind kind_ = ObjectKind::texture;
  GLuint name_ = 0;
};

/// A texture that is complete with one level, left bound to `unit`. It has no storage yet.
Object make_texture(const Context& gl, TextureUnit unit, GLenum target);

/// Between a Pixel and R, G, B, A in memory, the one format that OpenGL ES promises to transfer.
void swap_red_and_blue(std::span<std::uint32_t> pixels);

}  // namespace calque::detail::gl

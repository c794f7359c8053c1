#pragma once

#include <cstddef>

#include "gl/context.hpp"

namespace calque::detail::gl {

/// What a draw call draws.
struct Vertices {
  enum class Source {
    shader,     ///< Triangles, whose vertices the shader computes from their numbers.
    quads,      ///< A buffer of QuadInstance.
    triangles,  ///< A buffer of TriangleInstance.
  };

  Source source = Source::shader;
  GLuint buffer = 0;
  std::size_t first = 0;
  std::size_t count = 3;  ///< Of vertices for Source::shader, and otherwise of instances.
};

/// A vertex buffer. Sizes and offsets are in bytes.
class VertexBuffer {
 public:
  explicit VertexBuffer(Context& gl) : gl_(&gl), buffer_(gl, ObjectKind::buffer) {}

  GLuint name() const { return buffer_.name(); }
  /// New storage, so that the GPU may go on reading the old. `data` may be null.
  void replace(const void* data, std::size_t size);
  void write(std::size_t offset, const void* data, std::size_t size);

 private:
  Context* gl_;
  Object buffer_;
};

/// Feeds vertices to the program in use.
class VertexInput {
 public:
  explicit VertexInput(Context& gl);

  void draw(const Vertices& vertices) const;
  /// Whether the current context has this one's vertex arrays.
  bool in_own_context() const { return gl_.IsVertexArray(quads_.name()) != GL_FALSE; }

 private:
  /// Points the bound vertex array at instances, each a row of ivec4 attributes.
  void point_at(GLuint buffer, std::size_t first, std::size_t instance_size) const;
  Object make_vertex_array(std::size_t instance_size) const;

  Context& gl_;
  /// For shaders with no attributes: a compatibility profile draws nothing unless array 0 is on.
  VertexBuffer unread_;
  Object no_attributes_;
  Object quads_;
  Object triangles_;
};

}  // namespace calque::detail::gl

#include "gl/vertex_input.hpp"

#include "gl/quad_instance.hpp"
#include "gl/triangle_instance.hpp"

namespace calque::detail::gl {

namespace {
constexpr std::size_t attribute_size = 4 * sizeof(GLint);
static_assert(sizeof(QuadInstance) % attribute_size == 0 &&
              sizeof(TriangleInstance) % attribute_size == 0);
}  // namespace

void VertexBuffer::replace(const void* data, std::size_t size) {
  gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  gl_->BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), data, GL_DYNAMIC_DRAW);
  if (data != nullptr) gl_->stats.bytes_uploaded += static_cast<std::int64_t>(size);
}

void VertexBuffer::write(std::size_t offset, const void* data, std::size_t size) {
  gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  gl_->BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size),
                     data);
  gl_->stats.bytes_uploaded += static_cast<std::int64_t>(size);
}

VertexInput::VertexInput(Context& gl)
    : gl_(gl),
      unread_(gl),
      no_attributes_(make_vertex_array(attribute_size)),
      quads_(make_vertex_array(sizeof(QuadInstance))),
      triangles_(make_vertex_array(sizeof(TriangleInstance))) {
  unread_.replace(nullptr, attribute_size);
  gl.BindVertexArray(no_attributes_.name());
  point_at(unread_.name(), 0, attribute_size);
  gl.BindVertexArray(0);
}

void VertexInput::draw(const Vertices& vertices) const {
  const auto count = static_cast<GLsizei>(vertices.count);
  if (vertices.source == Vertices::Source::shader) {
    gl_.BindVertexArray(no_attributes_.name());
    gl_.DrawArrays(GL_TRIANGLES, 0, count);
    return;
  }
  const bool quads = vertices.source == Vertices::Source::quads;
  gl_.BindVertexArray(quads ? quads_.name() : triangles_.name());
  point_at(vertices.buffer, vertices.first,
           quads ? sizeof(QuadInstance) : sizeof(TriangleInstance));
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void VertexInput::point_at(GLuint buffer, std::size_t first, std::size_t instance_size) const {
  gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
  for (GLuint attribute = 0; attribute < instance_size / attribute_size; ++attribute) {
    const std::size_t offset = first * instance_size + attribute * attribute_size;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* pointer = reinterpret_cast<const void*>(offset);
    gl_.VertexAttribIPointer(attribute, 4, GL_INT, static_cast<GLsizei>(instance_size), pointer);
  }
}

Object VertexInput::make_vertex_array(std::size_t instance_size) const {
  Object array(gl_, ObjectKind::vertex_array);
  gl_.BindVertexArray(array.name());
  for (GLuint attribute = 0; attribute < instance_size / attribute_size; ++attribute) {
    gl_.EnableVertexAttribArray(attribute);
    gl_.VertexAttribDivisor(attribute, 1);
  }
  return array;
}

}  // namespace calque::detail::gl

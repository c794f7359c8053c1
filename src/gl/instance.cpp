#include "gl/instance.hpp"

namespace calque::detail::gl {

namespace {

GLsizeiptr bytes_of_instances(std::size_t count) {
  return static_cast<GLsizeiptr>(count * sizeof(Instance));
}

}  // namespace

InstanceBuffer::InstanceBuffer(Context& gl)
    : gl_(&gl), buffer_(gl, Kind::buffer), layout_(gl, Kind::vertex_array) {
  gl.BindVertexArray(layout_.name());
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto at = [](std::size_t offset) { return reinterpret_cast<const void*>(offset); };
  constexpr GLsizei stride = sizeof(Instance);
  gl.VertexAttribIPointer(0, 4, GL_INT, stride, at(offsetof(Instance, x)));
  gl.VertexAttribIPointer(1, 2, GL_INT, stride, at(offsetof(Instance, source)));
  gl.VertexAttribIPointer(2, 4, GL_INT, stride, at(offsetof(Instance, tint)));
  for (GLuint attribute = 0; attribute < 3; ++attribute) {
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, 1);
  }
}

void InstanceBuffer::replace(const void* instances, std::size_t count) {
  gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  gl_->BufferData(GL_ARRAY_BUFFER, bytes_of_instances(count), instances, GL_DYNAMIC_DRAW);
  if (instances != nullptr) gl_->stats.bytes_uploaded += bytes_of_instances(count);
}

void InstanceBuffer::write(std::size_t first, const void* instances, std::size_t count) {
  gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  gl_->BufferSubData(GL_ARRAY_BUFFER, bytes_of_instances(first), bytes_of_instances(count),
                     instances);
  gl_->stats.bytes_uploaded += bytes_of_instances(count);
}

void InstanceBuffer::draw(std::size_t count) const {
  gl_->BindVertexArray(layout_.name());
  gl_->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  ++gl_->stats.draw_calls;
}

}  // namespace calque::detail::gl

// A quad for each QuadInstance of a vertex buffer.
layout(location = 0) in ivec4 a_box;
layout(location = 1) in ivec4 a_middle;
layout(location = 2) in ivec4 a_last;

void main() { emit_quad(a_box, a_middle, a_last, ivec2(gl_VertexID & 1, gl_VertexID >> 1)); }

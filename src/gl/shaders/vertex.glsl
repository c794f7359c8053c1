// The start of every vertex shader.
flat out ivec2 v_pixel_map;

// Has the fragment shader count its pixels from this one of the frame's.
void set_origin(ivec2 pixel) { v_pixel_map = u_pixel_map.xy - pixel; }

void place_vertex(vec2 in_view) {
  vec2 position = in_view / vec2(u_view.zw) * 2.0 - 1.0;
  gl_Position = vec4(position * vec2(1.0, u_pixel_map.z), 0.0, 1.0);
}

// One triangle over the whole viewport. The scissor rectangle gives it its shape.
void cover_view() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}

// A quad around each TriangleInstance of a vertex buffer. Its floats arrive as their bits.
layout(location = 0) in ivec4 a_first_corners;
layout(location = 1) in ivec4 a_last_corners;
layout(location = 2) in ivec4 a_edge0;
layout(location = 3) in ivec4 a_edge1;
layout(location = 4) in ivec4 a_edge2;
layout(location = 5) in ivec4 a_image;
layout(location = 6) in ivec4 a_color_per_x;
layout(location = 7) in ivec4 a_color_per_y;
layout(location = 8) in ivec4 a_color_start;
layout(location = 9) in ivec4 a_texel_slopes;  // xy: per x; zw: per y
layout(location = 10) in ivec4 a_starts;       // xy: the texel's; zw: the origin
layout(location = 11) in ivec4 a_flash;

flat out ivec3 v_edge_per_x;
flat out ivec3 v_edge_per_y;
flat out ivec3 v_edge_wrapped_start;
flat out vec3 v_edge_rough_start;
flat out ivec4 v_image;
flat out mat3x4 v_color;  // times (x, y, 1)
flat out vec4 v_texel_slopes;
flat out vec2 v_texel_start;
#if FLASHED
flat out vec4 v_flash;
#endif

void main() {
  vec4 corners = intBitsToFloat(gl_VertexID < 2 ? a_first_corners : a_last_corners);
  place_vertex(((gl_VertexID & 1) == 0 ? corners.xy : corners.zw) + vec2(a_starts.zw - u_view.xy));
  set_origin(a_starts.zw);

  v_edge_per_x = ivec3(a_edge0.x, a_edge1.x, a_edge2.x);
  v_edge_per_y = ivec3(a_edge0.y, a_edge1.y, a_edge2.y);
  v_edge_wrapped_start = ivec3(a_edge0.z, a_edge1.z, a_edge2.z);
  v_edge_rough_start = intBitsToFloat(ivec3(a_edge0.w, a_edge1.w, a_edge2.w));
  v_image = a_image;
  v_color = mat3x4(intBitsToFloat(a_color_per_x), intBitsToFloat(a_color_per_y),
                   intBitsToFloat(a_color_start));
  v_texel_slopes = intBitsToFloat(a_texel_slopes);
  v_texel_start = intBitsToFloat(a_starts.xy);
#if FLASHED
  v_flash = color_of(a_flash.x);
#endif
}

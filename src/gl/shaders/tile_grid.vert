// Hands the numbers of a grid of tiles to its pixels.
uniform ivec4 u_origin;     // the first cell's corner: xy in pixels, zw in 2^-16 more
uniform ivec4 u_tile_size;
uniform ivec4 u_pitch;      // xy: a cell's size on the screen, in 16.16 fixed point
uniform ivec4 u_background; // beneath them all, when this draw stands in for the clear

// Of a pixel, from that corner. It is half a pixel from any edge: far more than floats can be off.
out vec2 v_center;
flat out ivec4 v_ring;
flat out ivec2 v_tile_size;
flat out ivec2 v_pitch;
flat out ivec2 v_fraction;
flat out vec3 v_per_pixel;  // xy: cells; z: texels
flat out vec4 v_background;
flat out mat4 v_tints;

void main() {
  cover_view();
  set_origin(u_origin.xy);
  vec2 across = gl_Position.xy * vec2(1.0, u_pixel_map.z) * 0.5 + 0.5;
  v_center = across * vec2(u_view.zw) + vec2(u_view.xy - u_origin.xy);
  v_ring = u_ring;
  v_tile_size = u_tile_size.xy;
  v_pitch = u_pitch.xy;
  v_fraction = u_origin.zw;
  v_per_pixel = 65536.0 * vec3(1.0, 1.0, u_tile_size.x) / vec3(u_pitch.xyx);
  v_background = color_of(u_background.x);
  v_tints = mat4(color_of(u_colors.x), color_of(u_colors.y), color_of(u_colors.z),
                 color_of(u_colors.w));
}

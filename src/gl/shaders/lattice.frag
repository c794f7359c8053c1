// Up to four layers whose tiles fill their cells exactly, composed before one write.
uniform ivec4 u_origin;     // the first cell's corner: xy in pixels, zw in 2^-16 more
uniform ivec4 u_tile_size;
uniform ivec4 u_pitch;      // xy: a cell's size on the screen, in 16.16 fixed point
uniform vec4 u_background;  // beneath them all, when this draw stands in for the clear

vec4 over(vec4 below, int texel, int layer) {
  vec4 color = art_texel(texel);
#if TINTED
  color = mul(color, u_tints[layer]);
#endif
  return color + below * (1.0 - color.a);
}

void main() {
  ivec2 pixel = frame_pixel() - u_origin.xy;
#if ZOOMED
  // Cell k starts at pixel (k * pitch + fraction) >> 16. Find the last that starts by this one.
  ivec2 cell = scale(pixel, ivec2(65536), 65535 - u_origin.zw, u_pitch.xy);
  ivec2 corner = cell * u_pitch.xy + u_origin.zw;
  ivec2 start = corner >> 16;
  ivec2 texel = nearest_texel(pixel - start, u_tile_size.xy, ((corner + u_pitch.xy) >> 16) - start);
#else
  ivec2 cell = ivec2((vec2(pixel) + 0.5) / vec2(u_tile_size.xy));
  ivec2 texel = pixel - cell * u_tile_size.xy;
#endif
  ivec4 texels = art_of(cell) + (texel.y << ATLAS_SHIFT | texel.x);
  vec4 color = over(u_background, texels.x, 0);
#if LAYERS > 1
  color = over(color, texels.y, 1);
#endif
#if LAYERS > 2
  color = over(color, texels.z, 2);
#endif
#if LAYERS > 3
  color = over(color, texels.w, 3);
#endif
  emit(color);
}

// Up to four layers whose tiles fill their cells exactly, composed before one write.
in vec2 v_center;
flat in ivec4 v_ring;
flat in ivec2 v_tile_size;
flat in ivec2 v_pitch;
flat in ivec2 v_fraction;
flat in vec3 v_per_pixel;
flat in vec4 v_background;
flat in mat4 v_tints;

vec4 over(vec4 below, int texel, vec4 tint) {
  vec4 color = numbered_texel(texel);
#if TINTED
  color = mul(color, tint);
#endif
  return color + below * (1.0 - color.a);
}

void main() {
#if ANY_SCALE
  ivec2 pixel = ivec2(v_center);
  // Cell k starts at pixel (k * pitch + fraction) >> 16. Find the last that starts by this one.
  ivec2 cell = scale(pixel, ivec2(65536), 65535 - v_fraction, v_pitch);
  ivec2 corner = cell * v_pitch + v_fraction;
  ivec2 start = corner >> 16;
  ivec2 texel = nearest_texel(pixel - start, v_tile_size, ((corner + v_pitch) >> 16) - start);
#else
  ivec2 cell = ivec2(v_center * v_per_pixel.xy);
  ivec2 texel = ivec2(v_center * v_per_pixel.z) - cell * v_tile_size;
#endif
  ivec4 texels = pictures_of(cell, v_ring) + (texel.y << ATLAS_SHIFT | texel.x);
  vec4 color = over(v_background, texels.x, v_tints[0]);
#if LAYERS > 1
  color = over(color, texels.y, v_tints[1]);
#endif
#if LAYERS > 2
  color = over(color, texels.z, v_tints[2]);
#endif
#if LAYERS > 3
  color = over(color, texels.w, v_tints[3]);
#endif
  emit(color);
}

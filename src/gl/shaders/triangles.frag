// Tests a pixel against a triangle's edges, and finds its colour and texel.
flat in ivec3 v_edge_per_x;
flat in ivec3 v_edge_per_y;
flat in ivec3 v_edge_wrapped_start;
flat in vec3 v_edge_rough_start;
flat in ivec4 v_image;
flat in mat3x4 v_color;
flat in vec4 v_texel_slopes;
flat in vec2 v_texel_start;
#if FLASHED
flat in vec4 v_flash;
#endif

// An edge's value may need 48 bits. Floats tell its sign far from the edge, and close to it the low
// 32 bits are all of it.
bool is_inside(ivec2 pixel) {
  vec3 rough = vec3(v_edge_per_x) * float(pixel.x) + vec3(v_edge_per_y) * float(pixel.y) +
               v_edge_rough_start;
  ivec3 wrapped = v_edge_per_x * pixel.x + v_edge_per_y * pixel.y + v_edge_wrapped_start;
  vec3 values = mix(rough, vec3(wrapped), lessThan(abs(rough), vec3(1e9)));
  return min(values.x, min(values.y, values.z)) >= 0.0;
}

vec4 texel_at(int x, int y) { return image_texel(v_image.xy + ivec2(x, y), v_image.w); }

void main() {
  ivec2 pixel = own_pixel();
  if (!is_inside(pixel)) discard;
  vec4 tint = clamp(floor(v_color * vec3(pixel, 1.0) + 0.5), 0.0, 255.0) / 255.0;
  vec2 at = v_texel_slopes.xy * float(pixel.x) + v_texel_slopes.zw * float(pixel.y) + v_texel_start;
#if LINEAR
  Taps taps = taps_around(at, v_image.zw);
  vec4 color = bilinear(texel_at(taps.low.x, taps.low.y), texel_at(taps.high.x, taps.low.y),
                        texel_at(taps.low.x, taps.high.y), texel_at(taps.high.x, taps.high.y),
                        taps.weight);
#else
  ivec2 nearest = ivec2(clamp(at, vec2(0.0), vec2(v_image.zw - 1)));
  vec4 color = texel_at(nearest.x, nearest.y);
#endif
  color = mul(color, min(tint, tint.a));
#if FLASHED
  color = flashed(color, v_flash);
#endif
  emit(color);
}

// The texel half of the pixel contract. Unless INTERPOLATED, it starts from the pixel's own
// coordinates, so that nothing depends on how precisely a driver interpolates.
flat in ivec2 v_size;
flat in ivec4 v_source;
flat in ivec2 v_form;
#if INTERPOLATED
in vec3 v_in_atlas;
#endif
#if TINTED
flat in vec4 v_tint;
#endif
#if FLASHED
flat in vec4 v_flash;
#endif
#if TURNED
flat in vec4 v_true_box;
flat in vec2 v_turn;
#endif

// `at` is one of `texels`, as they lie on the screen.
vec4 source_texel(ivec2 at, ivec2 texels) {
  int flip = v_form.x;
  if ((flip & 1) != 0) at.x = texels.x - 1 - at.x;
  if ((flip & 2) != 0) at.y = texels.y - 1 - at.y;
  return image_texel(v_source.xy + ((flip & 4) != 0 ? at.yx : at), v_form.y);
}

vec4 filtered(vec2 at, ivec2 texels) {
  Taps taps = taps_around(at, texels);
  return bilinear(source_texel(taps.low, texels), source_texel(ivec2(taps.high.x, taps.low.y), texels),
                  source_texel(ivec2(taps.low.x, taps.high.y), texels), source_texel(taps.high, texels),
                  taps.weight);
}

vec4 own_texel() {
#if INTERPOLATED
  return texture(u_atlas, v_in_atlas);
#else
  ivec2 texels = (v_form.x & 4) != 0 ? v_source.wz : v_source.zw;
  ivec2 i = own_pixel();
  ivec2 nearest = nearest_texel(i, texels, v_size);
  vec2 across = (vec2(i) + 0.5) / vec2(v_size);
#if TURNED
  if (v_true_box.z > 0.0) {
    vec2 from_center = vec2(i) + 0.5 - v_true_box.xy;
    across = from_center * mat2(v_turn.x, v_turn.y, -v_turn.y, v_turn.x) / v_true_box.zw + 0.5;
    if (min(across.x, across.y) < 0.0 || max(across.x, across.y) >= 1.0) discard;
    nearest = min(ivec2(across * vec2(texels)), texels - 1);
  }
#endif
#if LINEAR
  return filtered(across * vec2(texels), texels);
#else
  return source_texel(nearest, texels);
#endif
#endif
}

void main() {
  vec4 color = own_texel();
#if TINTED
  color = mul(color, v_tint);
#endif
#if FLASHED
  color = flashed(color, v_flash);
#endif
  emit(color);
}

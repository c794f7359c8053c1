// The texel half of the pixel contract. It starts from the pixel's own coordinates, so nothing
// depends on how a driver interpolates.
flat in ivec2 v_size;
flat in ivec4 v_source;
flat in ivec2 v_form;
flat in vec4 v_tint;
#if TURNED
flat in vec4 v_true_box;
flat in vec2 v_turn;
#endif

// `at` is one of `texels`, as they lie on the screen.
vec4 source_texel(ivec2 at, ivec2 texels) {
  int flip = v_form.x;
  if ((flip & 1) != 0) at.x = texels.x - 1 - at.x;
  if ((flip & 2) != 0) at.y = texels.y - 1 - at.y;
  at = v_source.xy + ((flip & 4) != 0 ? at.yx : at);
  return atlas_texel(ivec2(at.x & atlas_mask, at.y + (at.x >> ATLAS_SHIFT) * v_form.y));
}

vec4 interpolate(vec4 a, vec4 b, float weight) { return floor(mix(a, b, weight) + 0.5); }

// `at` is in texels, from the source's corner. Weights come in 256ths, as on the CPU.
vec4 filtered(vec2 at, ivec2 texels) {
  ivec2 steps = ivec2(clamp(at - 0.5, vec2(0.0), vec2(texels - 1)) * 256.0 + 0.5);
  ivec2 low = min(steps >> 8, texels - 1);
  ivec2 high = min(low + 1, texels - 1);
  vec2 weight = vec2(steps & 255) / 256.0;
  vec4 rows[2];
  for (int row = 0; row < 2; ++row) {
    int y = row == 0 ? low.y : high.y;
    rows[row] = interpolate(round(source_texel(ivec2(low.x, y), texels) * 255.0),
                            round(source_texel(ivec2(high.x, y), texels) * 255.0), weight.x);
  }
  return interpolate(rows[0], rows[1], weight.y) / 255.0;
}

void main() {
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
  emit(mul(filtered(across * vec2(texels), texels), v_tint));
#else
  emit(mul(source_texel(nearest, texels), v_tint));
#endif
}

// From a QuadInstance to a corner of its quad: the vertex half of the pixel contract, in 32 bits.
uniform ivec4 u_origin;     // where position 0 lands: xy in pixels, zw in 2^-24 more
uniform ivec4 u_zoom;       // x: in 16.16 fixed point
uniform ivec4 u_sheet;      // for PictureSource::sheet: the sheet's atlas column and row, and its height
uniform ivec4 u_tile_size;  // for PictureSource::sheet

flat out ivec2 v_size;    // in pixels, not clipped
flat out ivec4 v_source;  // atlas column and row, width, height
flat out ivec2 v_form;    // the flips, and the image's height
#if INTERPOLATED
out vec3 v_in_atlas;
#endif
#if TINTED
flat out vec4 v_tint;
#endif
#if FLASHED
flat out vec4 v_flash;
#endif
#if TURNED
flat out vec4 v_true_box;  // centre, from the quad's corner, and size; no size if it is upright
flat out vec2 v_turn;      // cosine and sine
#endif

const int from_sheet = 1;
const int from_own = 2;

// X(w) for w = position + extra, a sum that may need 33 bits. `rest` is what the true edge has more.
ivec2 edge(ivec2 position, ivec2 extra, out vec2 rest) {
  uvec2 low = uvec2(position & 0xFFFFFF) + uvec2(extra & 0xFFFFFF);
  ivec2 high = (position >> 24) + (extra >> 24) + ivec2(low >> 24);
  uvec2 whole = (low >> 8) & 0xFFFFu;
  uint zoom = uint(u_zoom.x);
  uvec2 partial = whole * (zoom & 0xFFFFu);
  uvec2 fraction = ((partial & 0xFFFFu) << 8) + (low & 0xFFu) * zoom + uvec2(u_origin.zw);
  rest = vec2((fraction >> 16) & 0xFFu) / 256.0 - 0.5;
  return u_origin.xy + high * u_zoom.x +
         ivec2(whole * (zoom >> 16) + (partial >> 16) + (fraction >> 24));
}

void drop_vertex() { gl_Position = vec4(2.0, 2.0, 0.0, 1.0); }

#if TURNED
// Right angles become flips, which are exact. `span` is the box's corners, from its position.
void turn_quarters(int quarters, inout ivec4 span, inout int flip) {
  for (int i = 0; i < quarters; ++i) flip = (~flip & 4) | (~flip >> 1 & 1) | (flip << 1 & 2);
  if ((quarters & 1) == 0) return;
  int excess = span.z - span.w;
  int shift = sign(excess) * (abs(excess) >> 1);
  span = ivec4(shift, -shift, shift + span.w, span.z - shift);
}

// GLSL promises nothing of sin and cos, and GPUs keep as few as 11 bits, which would be a pixel.
// `excess` is the degrees past the nearest right angle, where their series are short.
vec2 cosine_and_sine(int quarters, float excess) {
  float x = radians(excess);
  vec2 turn = vec2(1.0);
  for (float n = 8.0; n > 0.0; n -= 2.0) turn = 1.0 - turn * x * x / (n * vec2(n - 1.0, n + 1.0));
  turn.y *= x;
  if ((quarters & 1) != 0) turn = vec2(-turn.y, turn.x);
  return (quarters & 2) != 0 ? -turn : turn;
}

// A pixel larger than the true box all round: the fragment shader finds the outline.
void place_turned_vertex(vec2 corner, vec2 center_in_view) {
  mat2 turn = mat2(v_turn.x, v_turn.y, -v_turn.y, v_turn.x);
  vec2 half_size = v_true_box.zw / 2.0 + 1.0;
  vec2 view = vec2(u_view.zw) / 2.0;
  vec2 view_center = (view - center_in_view) * turn;
  vec2 local = clamp((corner * 2.0 - 1.0) * half_size - view_center, -length(view), length(view));
  place_vertex(view + turn * local);
}
#endif

#if INTERPOLATED
// The texture coordinates of a point that is `across` a quad, from 0 to 1 on each axis.
vec3 in_atlas(vec2 across, ivec4 source, int flip) {
  across = mix(across, 1.0 - across, bvec2(flip & 1, flip & 2));
  vec2 texel = ((flip & 4) != 0 ? across.yx : across) * vec2(source.zw);
  texel = mix(texel, vec2(0.5), equal(source.zw, ivec2(1)));  // one texel may fill any length
  return vec3((vec2(source.xy & atlas_mask) + texel) / float(atlas_mask + 1), source.y >> ATLAS_SHIFT);
}
#endif

// A sprite that shows its layer's sheet has colours with straight alpha.
vec4 premultiplied(int word, bool straight) {
  vec4 color = color_of(word);
  return straight ? mul(vec4(color.rgb, 1.0), color.aaaa) : color;
}

// The first three are the twelve words of a QuadInstance. `corner` is 0 or 1 on each axis.
void emit_quad(ivec4 box, ivec4 middle, ivec4 last, ivec2 corner) {
  int flip = last.y & 0xFF;
  int picture = last.y >> 8 & 0xFF;
  ivec4 texels = ivec4(middle.x, middle.x >> 16, middle.y, middle.y >> 16) & 0xFFFF;
  bool sheet = picture == from_sheet;
  v_source = sheet ? texels * u_tile_size.xyxy + ivec4(u_sheet.xy, 0, 0)
                   : texels + ivec4(0, last.x, 0, 0);
#if TINTED
  v_tint = mul(premultiplied(middle.z, sheet), color_of(u_colors.x));
#endif
#if FLASHED
  vec4 draws_flash = color_of(u_colors.y);
  v_flash = draws_flash + mul(premultiplied(last.z, sheet), 1.0 - draws_flash.aaaa);
#endif

  ivec4 span = ivec4(0, 0, box.zw);
#if TURNED
  float angle = intBitsToFloat(middle.w);
  int quarters = int(angle / 90.0 + 0.5);
  float excess = angle - float(quarters * 90);
  bool upright = excess == 0.0;
  if (upright) turn_quarters(quarters, span, flip);
#endif
  v_form = ivec2(flip, sheet ? u_sheet.z : last.w);

  vec2 start_rest;
  vec2 end_rest;
  ivec2 start = edge(box.xy, span.xy, start_rest);
  ivec2 size = edge(box.xy, span.zw, end_rest) - start;
  set_origin(start);
  v_size = size;

  // Cut to the view, as only that is sure to be exact in floats.
  ivec2 from = min(start - u_view.xy, u_view.zw);
  ivec2 in_view = clamp(from + corner * size, ivec2(0), u_view.zw);
  place_vertex(vec2(in_view));
#if INTERPOLATED
  v_in_atlas = in_atlas(vec2(in_view - from) / vec2(max(size, 1)), v_source, flip);
#endif
#if TURNED
  vec2 true_size = vec2(size) + end_rest - start_rest;
  v_true_box = vec4(start_rest + true_size / 2.0, upright ? vec2(0.0) : true_size);
  v_turn = cosine_and_sine(quarters, excess);
  if (!upright) place_turned_vertex(vec2(corner), vec2(start - u_view.xy) + v_true_box.xy);
  if (!upright && min(true_size.x, true_size.y) <= 0.0) drop_vertex();
#endif
  if ((!sheet && picture != from_own) || (last.y >> 16 & 0xFF) != 0) drop_vertex();
}

// The start of every fragment shader: which pixel this is, and how a colour gets there.
uniform sampler2D u_backdrop;
flat in ivec2 v_pixel_map;
layout(location = 0) out vec4 o_color;

// This pixel, from the origin that the vertex shader chose. It reads one uniform that changes with
// every frame: without that, Mesa 22 keeps gl_FragCoord as it was for the last framebuffer.
ivec2 own_pixel() { return ivec2(gl_FragCoord.xy) * ivec2(1, u_pixel_map.z) + v_pixel_map; }

#if BACKDROP
// The modes that fixed-function blending lacks, in the same whole numbers as plan/blend.cpp.
uniform ivec4 u_mode;  // x: a Blend

int hard_light(int s, int sa, int d, int da) {
  return 2 * s < sa ? 2 * s * d : sa * da - 2 * (da - d) * (sa - s);
}

int soft_light(int s, int sa, int d, int da) {
  if (da == 0) return 0;
  if (2 * s <= sa) return d * sa - (sa - 2 * s) * d * (da - d) / da;
  int lifted = 4 * d <= da ? ((16 * d - 12 * da) * d + 4 * da * da) * d / (da * da)
                           : int(sqrt(float(d * da) + 0.5));
  return d * sa + (2 * s - sa) * (lifted - d);
}

int overlap(int s, int sa, int d, int da) {
  int both = sa * da;
  switch (u_mode.x) {
    case 2:  // multiply
      return s * d;
    case 4:  // overlay
      return hard_light(d, da, s, sa);
    case 5:  // darken
      return min(s * da, d * sa);
    case 6:  // lighten
      return max(s * da, d * sa);
    case 7:  // color_dodge
      return d == 0 ? 0 : s >= sa ? both : min(both, d * sa * sa / max(sa - s, 1));
    case 8:  // color_burn
      return d >= da ? both : s == 0 ? 0 : both - min(both, (da - d) * sa * sa / max(s, 1));
    case 9:  // hard_light
      return hard_light(s, sa, d, da);
    case 10:  // soft_light
      return soft_light(s, sa, d, da);
    case 11:  // difference
      return abs(s * da - d * sa);
  }
  return s * da + d * sa - 2 * s * d;  // exclusion
}

void emit(vec4 color) {
  ivec4 s = ivec4(color * 255.0 + 0.5);
  ivec4 d = ivec4(texelFetch(u_backdrop, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);
  d = min(d, d.a);
  ivec3 both = ivec3(overlap(s.r, s.a, d.r, d.a), overlap(s.g, s.a, d.g, d.a),
                     overlap(s.b, s.a, d.b, d.a));
  ivec3 mixed = (s.rgb * (255 - d.a) + d.rgb * (255 - s.a) + both + 127) / 255;
  int alpha = s.a + (d.a * (255 - s.a) + 127) / 255;
  o_color = vec4(min(mixed, alpha), alpha) / 255.0;
}
#else
void emit(vec4 color) { o_color = color; }
#endif

// The start of every fragment shader: which pixel this is, and how a colour gets there.
uniform sampler2D u_backdrop;
flat in ivec2 v_pixel_map;
layout(location = 0) out vec4 o_color;

// This pixel, from the origin that the vertex shader chose. It reads one uniform that changes with
// every view: without that, Mesa 22 keeps gl_FragCoord as it was for the last framebuffer.
ivec2 own_pixel() { return ivec2(gl_FragCoord.xy) * ivec2(1, u_pixel_map.z) + v_pixel_map; }

// The texels that the linear filter mixes. Weights come in 256ths, as on the CPU.
struct Taps {
  ivec2 low;
  ivec2 high;
  vec2 weight;
};

// `at` is in texels, from the source's corner.
Taps taps_around(vec2 at, ivec2 texels) {
  ivec2 steps = ivec2(clamp(at - 0.5, vec2(0.0), vec2(texels - 1)) * 256.0 + 0.5);
  ivec2 low = min(steps >> 8, texels - 1);
  return Taps(low, min(low + 1, texels - 1), vec2(steps & 255) / 256.0);
}

vec4 interpolate(vec4 a, vec4 b, float weight) { return floor(mix(a, b, weight) + 0.5); }

vec4 bilinear(vec4 top_left, vec4 top_right, vec4 bottom_left, vec4 bottom_right, vec2 weight) {
  vec4 top = interpolate(round(top_left * 255.0), round(top_right * 255.0), weight.x);
  vec4 bottom = interpolate(round(bottom_left * 255.0), round(bottom_right * 255.0), weight.x);
  return interpolate(top, bottom, weight.y) / 255.0;
}

vec4 flashed(vec4 color, vec4 flash) { return mul(color, 1.0 - flash.aaaa) + mul(flash, color.aaaa); }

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
  ivec4 s = bytes_of(color);
  ivec4 d = bytes_of(texelFetch(u_backdrop, ivec2(gl_FragCoord.xy), 0));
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

// The start of every shader, in GLSL 3.30 and GLSL ES 3.00 alike.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp isampler2D;
#endif

// Whether every quad is upright and scaled by a whole number. Each pixel's centre is then so far
// inside its texel that the driver's own interpolation and sampling are sure to find it.
#define INTERPOLATED (ANY_SCALE == 0)

// Fragment shaders get these, and other numbers that they need at every pixel, as flat inputs.
// llvmpipe checks the bounds of each uniform that it reads, which took a third of a frame.
uniform ivec4 u_view;       // the frame's pixels in the viewport: x, y, width, height
uniform ivec4 u_pixel_map;  // xy: the frame's pixel at the window's origin; z: 1, or -1 to flip y
uniform ivec4 u_colors;     // the draw's tint and flash; the grid has a tint for each layer

uniform sampler2DArray u_atlas;
const int atlas_mask = (1 << ATLAS_SHIFT) - 1;

// A texel of the atlas, whose layers count as one tall column.
vec4 atlas_texel(ivec2 at) {
  return texelFetch(u_atlas, ivec3(at.x, at.y & atlas_mask, at.y >> ATLAS_SHIFT), 0);
}

// A texel of an image that may be folded. `at` has the image's corner in the atlas added.
vec4 image_texel(ivec2 at, int image_height) {
  return atlas_texel(ivec2(at.x & atlas_mask, at.y + (at.x >> ATLAS_SHIFT) * image_height));
}

// From and to a Pixel, which is 0xAARRGGBB.
ivec4 channels_of(int word) { return ivec4(word >> 16, word >> 8, word, word >> 24) & 0xFF; }
vec4 color_of(int word) { return vec4(channels_of(word)) / 255.0; }
ivec4 bytes_of(vec4 color) { return ivec4(color * 255.0 + 0.5); }
int word_of(vec4 color) {
  ivec4 bytes = bytes_of(color);
  return bytes.b | bytes.g << 8 | bytes.r << 16 | bytes.a << 24;
}

uniform isampler2D u_cells;
uniform ivec4 u_ring;  // xy: where the first cell in view lies in u_cells; zw: its size less one

// For each layer, the number of the atlas texel where the cell's picture starts.
ivec4 pictures_of(ivec2 cell, ivec4 ring) { return texelFetch(u_cells, (cell + ring.xy) & ring.zw, 0); }

vec4 numbered_texel(int number) { return atlas_texel(ivec2(number & atlas_mask, number >> ATLAS_SHIFT)); }

// The contract's mul(a, b). It is never near a tie, so floats give the same result.
vec4 mul(vec4 a, vec4 b) { return floor(a * b * 255.0 + 0.5) / 255.0; }

// (a * b + c) / d rounded down, for results below 2^20, even where the product overflows. A float
// estimate is at most one off, and the remainder, which is small, tells which way.
ivec2 scale(ivec2 a, ivec2 b, ivec2 c, ivec2 d) {
  ivec2 quotient = ivec2((vec2(a) * vec2(b) + vec2(c)) / vec2(d));
  ivec2 remainder = a * b + c - quotient * d;
  return quotient + ivec2(greaterThanEqual(remainder, d)) - ivec2(lessThan(remainder, ivec2(0)));
}

// The contract's u: which of `texels` shows at pixel i of `pixels`.
ivec2 nearest_texel(ivec2 i, ivec2 texels, ivec2 pixels) {
  return scale(i, texels, (texels - 1) >> 1, pixels);
}

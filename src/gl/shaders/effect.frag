// One stage of an effect, in the same whole numbers as plan/filters.cpp. STAGE names its function.
uniform ivec4 u_source;  // the picture before this stage: atlas column and row, width, height
uniform ivec4 u_other;   // a second picture, likewise
uniform ivec4 u_first;   // the arguments, which each function describes
uniform ivec4 u_second;
uniform ivec4 u_third;

ivec4 source_at(ivec2 at) { return bytes_of(image_texel(u_source.xy + at, u_source.w)); }
ivec4 other_at(ivec2 at) { return bytes_of(image_texel(u_other.xy + at, u_other.w)); }
ivec4 nearest_in_source(ivec2 at) { return source_at(clamp(at, ivec2(0), u_source.zw - 1)); }

ivec4 source_or_nothing(ivec2 at) {
  bool inside = all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, u_source.zw));
  return inside ? nearest_in_source(at) : ivec4(0);
}

ivec4 divided_by_255(ivec4 value) { return (value + 128 + ((value + 128) >> 8)) >> 8; }
ivec4 scaled(ivec4 pixel, int factor) { return divided_by_255(pixel * factor); }
ivec4 over(ivec4 top, ivec4 bottom) { return top + scaled(bottom, 255 - top.a); }

// x: the margin.
ivec4 add_margin(ivec2 at) { return source_or_nothing(at - u_first.x); }

// The other picture lists each colour and what it becomes.
ivec4 swap_colors(ivec2 at) {
  ivec4 pixel = source_at(at);
  for (int i = 0; i < u_other.z; i += 2) {
    if (scaled(other_at(ivec2(i, 0)), pixel.a) == pixel) {
      ivec4 to = other_at(ivec2(i + 1, 0));
      return scaled(ivec4(to.rgb, 255), scaled(to, pixel.a).a);
    }
  }
  return pixel;
}

// x: the colour; y: the width.
ivec4 outline(ivec2 at) {
  int radius = u_first.y;
  int alpha = 0;
  for (int y = -radius; y <= radius; ++y) {
    int half_row = int(sqrt(float(radius * radius - y * y) + 0.5));
    for (int x = -half_row; x <= half_row; ++x) alpha = max(alpha, source_or_nothing(at + ivec2(x, y)).a);
  }
  return over(source_at(at), scaled(channels_of(u_first.x), alpha));
}

// x: the colour; yz: the offset.
ivec4 shadow(ivec2 at) {
  return over(source_at(at), scaled(channels_of(u_first.x), source_or_nothing(at - u_first.yz).a));
}

int matrix_row(ivec4 row, ivec4 pixel) {
  ivec4 terms = row * pixel;
  return clamp((terms.r + terms.g + terms.b + terms.a + 2048) >> 12, 0, pixel.a);
}

// The three arguments are the rows.
ivec4 color_matrix(ivec2 at) {
  ivec4 pixel = source_at(at);
  return ivec4(matrix_row(u_first, pixel), matrix_row(u_second, pixel), matrix_row(u_third, pixel),
               pixel.a);
}

ivec4 table_entry(ivec3 cell) { return other_at(ivec2(cell.r + cell.b * u_other.w, cell.g)); }

// Tetrahedral interpolation in the other picture.
ivec4 color_table(ivec2 at) {
  ivec4 pixel = source_at(at);
  ivec3 straight = min((pixel.rgb * 255 + pixel.a / 2) / max(pixel.a, 1), 255);
  ivec3 position = straight * (u_other.w - 1);
  ivec3 cell = min(position / 255, u_other.w - 2);
  ivec3 ranks = (position - cell * 255) * 4 + ivec3(0, 1, 2);  // the fractions, no two alike
  int most = max(ranks.r, max(ranks.g, ranks.b));
  int least = min(ranks.r, min(ranks.g, ranks.b));
  ivec3 sorted = ivec3(most, ranks.r + ranks.g + ranks.b - most - least, least) >> 2;
  ivec4 sum = table_entry(cell) * (255 - sorted.x) +
              table_entry(cell + ivec3(equal(ranks, ivec3(most)))) * (sorted.x - sorted.y) +
              table_entry(cell + ivec3(notEqual(ranks, ivec3(least)))) * (sorted.y - sorted.z) +
              table_entry(cell + 1) * sorted.z;
  return scaled(ivec4(divided_by_255(sum).rgb, 255), pixel.a);
}

// xy: the direction; z: the radius; w: 65536 over the box's length, rounded up.
ivec4 box_blur(ivec2 at) {
  ivec4 box = u_first;
  ivec4 total = ivec4(box.z);
  for (int i = -box.z; i <= box.z; ++i) total += nearest_in_source(at + i * box.xy);
  return (total * box.w >> 16) & 0xFF;
}

// x: the threshold; y: the gain.
ivec4 bright_parts(ivec2 at) {
  ivec4 pixel = source_at(at);
  ivec3 excess = min(max(pixel.rgb - scaled(pixel, u_first.x).a, 0) * u_first.y >> 8, 255);
  return ivec4(excess, max(excess.r, max(excess.g, excess.b)));
}

ivec4 add_pictures(ivec2 at) { return min(source_at(at) + other_at(at), 255); }

// The other picture lists the offsets.
ivec4 offset_rows(ivec2 at) {
  int offset = word_of(image_texel(u_other.xy + ivec2(at.y % u_other.z, 0), 1));
  return nearest_in_source(at - ivec2(offset, 0));
}

// x: the level. The other picture has the thresholds.
ivec4 dissolve(ivec2 at) {
  return other_at(nearest_texel(at, u_other.zw, u_source.zw)).g >= u_first.x ? source_at(at) : ivec4(0);
}

// x: the brightness; y: the period.
ivec4 scanlines(ivec2 at) {
  ivec4 pixel = source_at(at);
  return at.y % u_first.y == u_first.y - 1 ? ivec4(scaled(pixel, u_first.x).rgb, pixel.a) : pixel;
}

void main() { emit(vec4(STAGE(own_pixel())) / 255.0); }

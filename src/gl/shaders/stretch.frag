// Shows a section of a frame, which u_backdrop holds, where it belongs in the stretched whole.
uniform ivec4 u_stretch;  // xy: the frame's size; zw: the size that it is stretched to
uniform ivec4 u_section;    // x, y, width, height

void main() {
  ivec2 at = nearest_texel(own_pixel(), u_stretch.xy, u_stretch.zw) - u_section.xy;
  if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, u_section.zw))) discard;
  emit(texelFetch(u_backdrop, at, 0));
}

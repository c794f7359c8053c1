// For the shaders that paint all of the view, and count pixels from the picture's corner.
void main() {
  cover_view();
  set_origin(ivec2(0));
}

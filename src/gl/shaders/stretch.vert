void main() {
  cover_view();
  set_origin(ivec2(0));
}

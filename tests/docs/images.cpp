#include <calque/cpu_renderer.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>
#include <calque/tile_layer.hpp>

namespace docs::images {

using namespace calque;

void read(Frame& frame) {
  const Image logo = load_image("logo.png");
  const Image old_sheet = load_image("tiles.bmp", {.color_key = Color{255, 0, 255}});
  frame.draw_image(logo, Point{8, 8});
}

void write_in_strips(const TileLayer& ground) {
  CpuRenderer cpu;
  const auto draw = [&](const Rect& strip, std::span<std::uint32_t> words) {
    Frame frame(strip.size());
    frame.set_camera({.anchor = {0, -strip.y}});
    frame.draw(ground);
    cpu.render(frame, {.pixels = words.data(), .size = strip.size()});
  };
  save_image({40000, 40000}, draw, "poster.png");
}

void compare(const Image& actual) {
  const ImageDiff diff = diff_images(load_image("expected.png"), actual);
  if (diff.pixels > 0) save_png(diff.picture, "difference.png");
}

}  // namespace docs::images

#include <calque/cpu_renderer.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>
#include <calque/tile_layer.hpp>

namespace docs::images {

using namespace calque;

double read_animations() {
  const auto clips = load_animations("hero.aseprite");
  const Animation& walk = clips.at("walk");
  return walk.duration();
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

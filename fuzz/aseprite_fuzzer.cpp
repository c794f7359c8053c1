// Reads a file as one image and as a sprite sheet, and draws what it gets. The seeds are Aseprite
// files, sheets' JSON, and the other formats that Calque decodes by itself: GIF and BMP.
#include <calque/cpu_renderer.hpp>
#include <calque/error.hpp>
#include <calque/sprite_sheet.hpp>

using namespace calque;

namespace {

/// Stands for the picture of any JSON sheet: a BMP of 16 x 16 black pixels.
std::vector<std::uint8_t> any_picture(const std::string& /*path*/) {
  std::vector<std::uint8_t> bmp{'B', 'M', 0, 0, 0, 0,  0, 0,  0, 0, 26, 0,  0,
                                0,   12,  0, 0, 0, 16, 0, 16, 0, 1, 0,  24, 0};
  bmp.resize(bmp.size() + std::size_t{16} * 16 * 3);
  return bmp;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const LoadImageOptions options{.max_pixels = 1 << 16};
  Image first;
  SpriteSheet sheet;
  try {
    first = load_image({data, size}, "a", options);
  } catch (const Error&) {
    first = {};
  }
  try {
    sheet = load_sprite_sheet({data, size}, "a", options, any_picture);
  } catch (const Error&) {
    if (first.empty()) return 0;
  }
  static CpuRenderer cpu({.threads = 1});
  Frame frame({19, 11});
  frame.draw_image(first, Point{});
  for (const auto& [name, animation] : sheet.animations()) {
    const Pose& pose = animation.pose_at(0.35);
    frame.draw_image(pose.image, Point{3, -1});
    sheet.slices(pose.frame);
  }
  cpu.render(frame);
  return 0;
}

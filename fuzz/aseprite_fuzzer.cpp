// Reads an Aseprite file as one image and as animations, and draws what it gets.
#include <calque/cpu_renderer.hpp>
#include <calque/error.hpp>
#include <calque/image_file.hpp>

using namespace calque;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const LoadImageOptions options{.max_pixels = 1 << 16};
  std::map<std::string, Animation> animations;
  Image first;
  try {
    first = load_image({data, size}, "a.aseprite", options);
    animations = load_animations({data, size}, "a.aseprite", options);
  } catch (const Error&) {
    return 0;
  }
  static CpuRenderer cpu({.threads = 1});
  Frame frame({19, 11});
  frame.draw_image(first, Point{});
  for (const auto& [name, animation] : animations) {
    frame.draw_image(animation.poses().back().image, Point{3, -1});
  }
  cpu.render(frame);
  return 0;
}

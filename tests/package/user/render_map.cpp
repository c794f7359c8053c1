// Writes a small map into the working directory, and draws it with each part of Calque that it was
// linked with. It prints a line for each, and fails if a picture is wrong.
#include <array>
#include <calque/calque.hpp>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace {

constexpr calque::Color red{255, 0, 0};
constexpr calque::Color blue{0, 0, 255};

calque::Map make_map() {
  constexpr std::array<std::uint8_t, 8> red_and_blue = {255, 0, 0, 255, 0, 0, 255, 255};
  calque::save_png(calque::Image::from_rgba({2, 1}, red_and_blue), "sheet.png");
  std::ofstream("map.tmx") << R"(
    <map orientation="orthogonal" width="2" height="2" tilewidth="1" tileheight="1">
      <tileset firstgid="1" name="two" tilewidth="1" tileheight="1">
        <image source="sheet.png"/>
      </tileset>
      <layer name="ground" width="2" height="2"><data encoding="csv">1,2,2,1</data></layer>
    </map>)";
  return calque::load_map("map.tmx");
}

void report(const char* part, bool right) {
  std::printf("%s: %s\n", part, right ? "ok" : "wrong picture");
  if (!right) std::exit(1);
}

bool shows_map(const calque::Image& image) {
  return image.pixel(0, 0) == red && image.pixel(16, 0) == blue && image.pixel(31, 31) == red;
}

}  // namespace

int main() try {
  const calque::Map map = make_map();
  const auto paint = [&](calque::Frame& frame, double /*alpha*/) {
    frame.set_camera({.zoom = 16});
    frame.draw(map);
  };
  calque::Frame frame({32, 32});
  paint(frame, 0);
  report("cpu", shows_map(calque::CpuRenderer().render(frame)));

#if WITH_GL
  try {
    report("opengl", shows_map(calque::GlRenderer().render(frame)));
  } catch (const calque::Error& error) {
    std::printf("no opengl: %s\n", error.what());
  }
#endif
#if WITH_TEXT
  calque::Frame words({32, 32});
  words.draw_text("Hi", {0, 0});
  report("text", calque::CpuRenderer().render(words).to_rgba() != std::vector<std::uint8_t>(4096));
#endif
#if WITH_GUI
  {
    calque::Gui gui({.size = {32, 32}});
    calque::run(gui, {}, [](const calque::Tick& /*tick*/) {}, paint);
  }
  report("gui", shows_map(calque::load_image("screenshot.png")));
#endif
} catch (const std::exception& error) {
  std::printf("%s\n", error.what());
  return 1;
}

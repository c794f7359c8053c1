// Calque inside a window and a loop that belong to GLFW, with no SDL linked. The arrows roll a
// ball over a floor of tiles, and Escape closes the window.
#include <GLFW/glfw3.h>

#include <calque/calque.hpp>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <vector>

using namespace calque;

namespace {

/// Two paving stones and a ball, side by side.
Image make_sheet() {
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 48; ++x) {
      Color color = x < 16 ? Color{74, 110, 128} : Color{88, 128, 140};
      if (x % 16 == 0 || y == 0) color = {108, 148, 156};
      if (x % 16 == 15 || y == 15) color = {50, 76, 100};
      if (x >= 32) {
        color = std::hypot(x - 37, y - 5) < 2.5 ? Color{255, 236, 190} : Color{244, 140, 60};
        if (std::hypot(x - 39.5, y - 7.5) > 6.5) color = {130, 56, 44};
        if (std::hypot(x - 39.5, y - 7.5) > 7.6) color.a = 0;
      }
      bytes.insert(bytes.end(), {color.r, color.g, color.b, color.a});
    }
  }
  return Image::from_rgba({48, 16}, bytes);
}

/// It knows nothing of the window.
class Game {
 public:
  Game() {
    for (int y = -12; y < 12; ++y) {
      for (int x = -16; x < 16; ++x) floor_.set_cell({x, y}, Cell((x + y) & 1));
    }
  }

  void update(const Tick& tick, const Input& input) {
    before_ = ball_;
    ball_ += input.direction() * (90 * tick.dt);
  }

  void render(Frame& frame, double alpha) const {
    const Point ball = lerp(before_, ball_, alpha);
    const Point middle{frame.size().width / 2, frame.size().height / 2};
    frame.clear({24, 30, 48});
    frame.set_camera({.target = ball, .anchor = middle, .zoom = 3});
    frame.draw(floor_);
    frame.draw_stretched(sheet_, {32, 0, 16, 16}, {ball.x - 8, ball.y - 8, 16, 16});
  }

 private:
  Image sheet_ = make_sheet();
  TileLayer floor_{Tileset(sheet_)};
  Point ball_;
  Point before_;
};

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
  Input& input = *static_cast<Input*>(glfwGetWindowUserPointer(window));
  const double down = action == GLFW_RELEASE ? 0 : 1;
  if (key == GLFW_KEY_LEFT) input.post_control(Key::left, down);
  if (key == GLFW_KEY_RIGHT) input.post_control(Key::right, down);
  if (key == GLFW_KEY_UP) input.post_control(Key::up, down);
  if (key == GLFW_KEY_DOWN) input.post_control(Key::down, down);
  if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

GLFWwindow* open_window() {
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(640, 480, "Calque in GLFW", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("GLFW cannot open an OpenGL 3.3 window");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

void play(GLFWwindow* window) {
  GlRenderer renderer({.get_proc_address = [](const char* name) {
    return reinterpret_cast<void*>(glfwGetProcAddress(name));
  }});
  Game game;
  Loop loop;
  glfwSetWindowUserPointer(window, &loop.input());
  glfwSetKeyCallback(window, on_key);

  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    glfwPollEvents();
    Size size;
    glfwGetFramebufferSize(window, &size.width, &size.height);
    const Frame frame = loop.step(
        size, [&](const Tick& tick) { game.update(tick, loop.input()); },
        [&](Frame& painted, double alpha) { game.render(painted, alpha); });
    renderer.render(frame, {.size = size});
    glfwSwapBuffers(window);
    loop.wait(/*after_vsync=*/true);
  }
  glfwSetKeyCallback(window, nullptr);
}

}  // namespace

int main() try {
  glfwSetErrorCallback([](int /*code*/, const char* text) { std::fprintf(stderr, "%s\n", text); });
  play(open_window());  // the renderer goes before its context does
  glfwTerminate();
} catch (const std::exception& error) {
  std::fprintf(stderr, "embed_glfw: %s\n", error.what());
  return 1;
}

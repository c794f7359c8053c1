// The window, the canvas, a controls menu, saves and the log.
#include <calque/calque.hpp>
#include <calque/log.hpp>
#include <set>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

using Fit = GuiOptions::Fit;

static_assert(have_defaults<Input::Touch, LogHook>);

Image one_pixel() {
  Frame frame({1, 1});
  frame.clear({255, 0, 0});
  return CpuRenderer().render(frame);
}

void controls() {
  const Control on_second_pad(GamepadButton::south, 1);
  check(Control(Key::w).key() == Key::w && !on_second_pad.key());
  check(Control(MouseButton::left).mouse_button() == MouseButton::left);
  check(on_second_pad.gamepad_button() == GamepadButton::south && on_second_pad.gamepad() == 1);
  check(Control(Key::left_shift).name() == "Left Shift");
  check(on_second_pad.to_text() == "pad1.south");
  check(Control::from_text("pad1.south") == on_second_pad && !Control::from_text("nothing"));
  check(Control(Key::w) == Key::w && on_second_pad != GamepadButton::south);
  check(std::set<Control>{Key::w, Key::w, on_second_pad}.size() == 2);
}

void menu() {
  Gui gui({.size = {8, 8}, .headless = true});
  Input& input = gui.input();
  input.set_bindings_text("jump = key.space pad.south\ndash sequence 0.25 key.right key.right\n");
  check(input.bindings("jump") == std::vector<Control>{Key::space, GamepadButton::south});
  check(input.bindings_text().find("jump = key.space pad.south\n") != std::string::npos);
  check(input.actions().front() == "dash");
  check(gui.name_of(Key::space) == "Space");

  input.post_control({GamepadButton::north, 2}, 1);
  check(gui.step({}, {}, {}));
  check(input.pressed_control() == GamepadButton::north);
  check(input.last_control() == GamepadButton::north && input.last_gamepad() == 2);
}

void posted_input() {
  Gui gui({.size = {8, 8}, .headless = true});
  Input& input = gui.input();
  input.post_focus_lost();
  input.post_focus_gained();
  input.post_touch(7, {2, 3}, true);
  input.post_mouse_motion({4, 0});
  input.post_composition("abc", 1);
  input.post_dropped_file("town.tmx");
  gui.step({}, {}, {});
  const Input::Touch touch = input.touches().at(0);
  check(touch.id == 7 && touch.pressed && !touch.released && touch.motion == Point{});
  check(touch.position == Point{2, 3} && touch.start == touch.position);
  check(input.focused() && input.dropped_files() == std::vector<std::string>{"town.tmx"});
  check(gui.keyboard().composition() == "abc" && gui.keyboard().composition_caret() == 1);
  check(gui.mouse().motion() == Point{4, 0} && gui.mouse().exact_position() == Point{});
}

void window() {
  Gui gui({.size = {8, 8}, .backend = Backend::cpu, .headless = true, .text_input = false});
  check(!gui.text_input() && !gui.vsync() && gui.cursor_visible() && !gui.mouse_captured());
  gui.set_text_input(true);
  gui.set_vsync(true);
  gui.set_cursor_visible(false);
  gui.set_mouse_captured(true);
  check(gui.text_input() && gui.vsync() && !gui.cursor_visible() && gui.mouse_captured());

  gui.set_text_input_area({1, 1, 4, 2});
  gui.set_icon(one_pixel());
  gui.set_cursor(one_pixel(), {0, 0});
  gui.set_cursor({});
  gui.rumble(0, 1, 0.5, 0.2);
  gui.set_clipboard("café");
  gui.on_native_event([](const void*) { return false; });
  gui.on_before_present(std::function<void(Size)>());
  gui.step({}, {}, {});
  check(gui.clipboard() == "café");
  check(gui.native_window() == nullptr && gui.gl_function("glClear") == nullptr);
}

void canvas() {
  check_order({Fit::whole, Fit::sharp, Fit::fill, Fit::expand});
  Gui gui({.size = {16, 16}, .canvas = {4, 4}, .headless = true, .fit = Fit::sharp});
  check(gui.fit() == Fit::sharp);
  gui.set_fit(Fit::whole);
  gui.step({}, {}, [&](Frame&, double) {
    gui.smooth_layer({.target = {0.25, 0}}).draw_image(one_pixel(), {1, 0});
    gui.hud().fill_rect({15, 15, 1, 1}, {0, 255, 0});
  });
  const Image shown = gui.screenshot();
  check(shown.pixel(2, 0).r == 0 && shown.pixel(3, 0).r == 255 && shown.pixel(7, 0).r == 0);
  check(shown.pixel(15, 15).g == 255 && shown.pixel(14, 15).g == 0);
  check(gui.to_hud({1, 2}) == Point{4, 8} && gui.hud_camera().to_screen({1, 0}) == Point{3, 0});
  check(gui.from_hud({4, 8}) == Point{1, 2} && gui.window_size() == Size{16, 16});

  const Camera exact = Follower({0.5, 0}).exact_camera({0, 0, 4, 4});
  check(exact.target == Point{0.5, 0} && exact.anchor == Point{2, 2});
  gui.step({}, {}, [&](Frame&, double) {
    gui.smooth_layer(exact, {0.5, 1}).draw_image(one_pixel(), {}, {.parallax = {0.5, 1}});
  });
  check(gui.screenshot().pixel(7, 8).r == 255 && gui.screenshot().pixel(6, 8).r == 0);
}

void saves() { check(std::filesystem::is_directory(Gui::save_folder("studio/game"))); }

void warnings() {
  std::string heard;
  const LogHook before = set_log_hook([&](std::string_view message) { heard = message; });
  set_log_hook(before)("hello");
  check(heard == "hello");
  check(escape_controls("a\x1b").find('\x1b') == std::string::npos);
}

}  // namespace

int main() {
  controls();
  menu();
  posted_input();
  window();
  canvas();
  saves();
  warnings();
}

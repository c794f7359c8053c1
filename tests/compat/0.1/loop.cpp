// The facade, the loop, input and threads.
#include <calque/calque.hpp>

#include "check.hpp"

using namespace calque;

namespace {

static_assert(have_defaults<GuiOptions, Gui, Loop, Tick>);

void keys() {
  using enum Key;
  check_order({a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z}, 4);
  check_order(
      {digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0},
      30);
  check_order(
      {enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash},
      40);
  check_order({semicolon, apostrophe, grave, comma, period, slash, caps_lock}, 51);
  check_order({f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12}, 58);
  check_order({print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down}, 70);
  check_order({right, left, down, up, num_lock}, 79);
  check_order({keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter}, 84);
  check_order({keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8,
               keypad_9, keypad_0, keypad_period, iso_backslash, menu},
              89);
  check_order({left_control, left_shift, left_alt, left_super, right_control, right_shift,
               right_alt, right_super},
              224);
}

void buttons() {
  check_order({MouseButton::left, MouseButton::middle, MouseButton::right, MouseButton::back,
               MouseButton::forward});
  using enum GamepadButton;
  check_order({south, east, west, north, back, guide, start, left_stick, right_stick});
  check_order({left_shoulder, right_shoulder, dpad_up, dpad_down, dpad_left, dpad_right}, 9);
  check_order(
      {left_trigger, right_trigger, left_stick_left, left_stick_right, left_stick_up,
       left_stick_down, right_stick_left, right_stick_right, right_stick_up, right_stick_down},
      15);
  check(max_gamepads >= 8);
}

void check_posted(const Input& input) {
  const Keyboard& keyboard = input.keyboard();
  check(keyboard.held(Key::d) && keyboard.pressed(Key::d) && keyboard.repeated(Key::d));
  check(!keyboard.released(Key::d) && keyboard.text() == "é");
  const Mouse& mouse = input.mouse();
  check(mouse.held(MouseButton::left) && mouse.pressed(MouseButton::left));
  check(!mouse.released(MouseButton::left) && mouse.position() == Point{3, 4});
  check(mouse.wheel() == Point{0, 1} && mouse.motion().x >= 0);
  const Gamepad& pad = input.gamepad(1);
  check(pad.connected() && pad.held(GamepadButton::south) && pad.pressed(GamepadButton::south));
  check(!pad.released(GamepadButton::south) && pad.value(GamepadButton::south) == 1);
  check(pad.left_stick() == Point{} && pad.right_stick() == Point{});
  check(input.held("jump") && input.pressed("jump") && !input.released("jump"));
  check(input.value("jump") == 1 && !input.held("dash") && input.direction() == Point{1, 0});
  check(input.direction("right", "left", "down", "up") == Point{-1, 0});
}

void a_hosts_loop() {
  const Clock fake = virtual_clock();
  Loop loop({.updates_per_second = 50, .frames_per_second = 50},
            {.now = fake.now, .sleep_until = fake.sleep_until});
  Input& input = loop.input();
  input.bind("jump", {Key::space, MouseButton::right, GamepadButton::south});
  input.bind_sequence("dash", {Key::q, Control(GamepadButton::east, 0)}, 0.3);
  input.unbind("up");
  input.post_gamepad_connected(1, true);
  input.post_mouse_position({3, 4});
  input.post_wheel({0, 1});
  input.post_text("é");
  for (const Control control :
       {Control(Key::d), Control(MouseButton::left), Control(GamepadButton::south, 1)}) {
    input.post_control(control, 1);
  }

  const UpdateFunction update = [&](const Tick& tick) {
    check(tick.dt == 0.02 && !tick.paused && tick.time == loop.time());
    if (tick.index == 0) check_posted(std::as_const(loop).input());
  };
  const RenderFunction render = [](Frame&, double alpha) { check(alpha >= 0 && alpha <= 1); };
  for (int step = 0; step < 10; ++step) {
    check(loop.step({4, 4}, update, render).size() == Size{4, 4});
    loop.wait(false);
  }
  input.post_focus_lost();
  const LoopStats stats = loop.stats();
  check(stats.frames == 10 && stats.updates >= 9);
  check(stats.skipped_frames == 0 && stats.skipped_updates == 0 && stats.work_seconds < 1e-5);
  check(stats.frames_per_second > 49 && stats.updates_per_second > 40);
  check(stats.frame_seconds < 0.021 && stats.worst_frame_seconds < 0.021);
  check(!stats.recent_frame_seconds.empty());
  loop.set_paused(true);
  loop.set_time_scale(0.5);
  check(loop.paused() && loop.time_scale() == 0.5);
}

void the_facade() {
  check_order({Backend::automatic, Backend::cpu, Backend::opengl});
  Gui gui({.title = "Town",
           .size = {64, 32},
           .backend = Backend::cpu,
           .canvas = {32, 16},
           .resizable = true,
           .fullscreen = false,
           .vsync = false,
           .frames_per_second = 60,
           .threads = 1,
           .headless = true,
           .clock = {}});
  save_png(Image::from_premultiplied({1, 1}, {0xFF102030}), "dot.png");
  const Image dot = gui.create_image("dot.png");
  const SpriteLayer town = gui.create_layer();
  while (!gui.closing_requested()) {
    if (gui.begin_paint()) {
      gui.draw_image(dot, {1, 1});
      gui.draw_layer(town);
      gui.draw_layer(TileLayer(), {.opacity = 0.5});
      check(gui.frame().size() == gui.size());
      gui.end_paint();
      gui.request_close();
    }
  }
  check(gui.screenshot().pixel(3, 3) == dot.pixel(0, 0) && gui.render_stats().quads == 1);
  check(gui.backend() == Backend::cpu && gui.display_scale() == 1);
  check(&gui.keyboard() == &gui.input().keyboard() && &gui.mouse() == &gui.input().mouse());
  gui.set_title("Village");
  gui.set_window_size({96, 48});
  gui.set_fullscreen(false);
  check(!gui.fullscreen() && std::filesystem::is_directory(program_folder()));

  gui.cancel_close();
  int updates = 0;
  const auto update = [&](const Tick&) {
    if (++updates % 5 == 0) gui.request_close();
  };
  const auto render = [](Frame& frame, double) { frame.clear({255, 255, 255}); };
  run(gui, {.updates_per_second = 50, .frames_per_second = 50}, update, render);
  check(updates == 5 && gui.loop().stats().updates >= 5);
  gui.cancel_close();
  const OverlayFunction overlay = [](Frame&, const Input& input) { check(!input.held("left")); };
  run_threaded(gui, LoopOptions{}, update, render, overlay);
  check(updates == 10);
}

}  // namespace

int main() {
  keys();
  buttons();
  a_hosts_loop();
  the_facade();

  Mailbox<std::string> mailbox;
  mailbox.post("old");
  mailbox.post("new");
  check(mailbox.take() == "new" && !mailbox.take());
}

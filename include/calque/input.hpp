#pragma once

#include <calque/control.hpp>
#include <calque/geometry.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Input stands still during an update, and `pressed` and `released` tell what happened since the
// update before. No tap is lost: a press that follows its key's release waits for the next update.
namespace calque {

namespace detail {
class InputState;
struct InputData;
}  // namespace detail

/// The keys, and the text that they type. It is a view of an Input, valid while that lives.
///
///   if (gui.keyboard().pressed(Key::escape)) gui.request_close();
///   name += gui.keyboard().text();
class Keyboard {
 public:
  /// Down now, or tapped since the last update.
  bool held(Key key) const;
  bool pressed(Key key) const;
  bool released(Key key) const;
  /// Pressed, or repeated by the system while it is held: for menus and text fields.
  bool repeated(Key key) const;
  /// What was typed since the last update, in UTF-8.
  const std::string& text() const;
  /// What an input method is still putting together, in UTF-8. Show it at the caret.
  const std::string& composition() const;
  /// Where the caret stands in the composition, in bytes.
  std::size_t composition_caret() const;

 private:
  friend struct detail::InputData;
  explicit Keyboard(const detail::InputState& state) : state_(&state) {}
  const detail::InputState* state_;
};

/// The pointer, its buttons and its wheel. It is a view of an Input, valid while that lives.
///
///   if (gui.mouse().pressed(MouseButton::left)) walk_to(camera.to_world(gui.mouse().position()));
class Mouse {
 public:
  /// Down now, or clicked since the last update.
  bool held(MouseButton button) const;
  bool pressed(MouseButton button) const;
  bool released(MouseButton button) const;
  /// In the Frame's pixels. In an update that sees a click, it is where the click was.
  Point position() const;
  /// The same with the fraction of a pixel that an enlarged canvas lets the mouse point at.
  Point exact_position() const;
  /// How far `position` moved since the last update. A captured mouse moves only this.
  Point motion() const;
  /// Notches turned since the last update: y is positive when scrolling up, x to the right.
  Point wheel() const;

 private:
  friend struct detail::InputData;
  explicit Mouse(const detail::InputState& state) : state_(&state) {}
  const detail::InputState* state_;
};

/// One gamepad; an absent one is at rest. It is a view of an Input, valid while that lives.
///
///   const Gamepad& pad = gui.input().gamepad(player);
///   hero += pad.left_stick() * (80 * tick.dt);
///   if (pad.pressed(GamepadButton::south)) jump();
class Gamepad {
 public:
  bool connected() const;
  /// Down now, or tapped since the last update. A trigger or a stick is down from half way.
  bool held(GamepadButton button) const;
  bool pressed(GamepadButton button) const;
  bool released(GamepadButton button) const;
  /// How far it is pushed, from 0 to 1.
  double value(GamepadButton button) const;
  /// No longer than 1, and zero inside the dead zone. y grows downwards.
  Point left_stick() const;
  Point right_stick() const;

 private:
  friend struct detail::InputData;
  Gamepad(const detail::InputState& state, int index) : state_(&state), index_(index) {}
  const detail::InputState* state_;
  int index_;
};

/// The devices and the named actions, as one update sees them. A Loop or a Gui owns one.
///
///   Input& input = gui.input();
///   input.bind("jump", {Key::space, GamepadButton::south});
///   // In each update:
///   hero += input.direction() * (80 * tick.dt);
///   if (input.pressed("jump")) jump();
///
/// The `post` functions may be called on any thread; the others belong to the thread that updates.
class Input {
 public:
  /// A finger on the screen. Positions are in the Frame's pixels.
  struct Touch {
    int id = 0;  ///< The same for as long as the finger stays down.
    Point position = {};
    Point start = {};       ///< Where it came down.
    Point motion = {};      ///< Since the last update.
    bool pressed = false;   ///< It came down since the last update.
    bool released = false;  ///< It has lifted, and the next update will not list it.
  };

  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  const Keyboard& keyboard() const;
  const Mouse& mouse() const;
  /// A gamepad takes the lowest free number when it is plugged in, and keeps it.
  const Gamepad& gamepad(int index = 0) const;
  /// Oldest first. In a Gui, the first finger also moves the mouse and holds its left button.
  const std::vector<Touch>& touches() const;
  /// The paths, in UTF-8, of the files that were dropped on the window since the last update.
  const std::vector<std::string>& dropped_files() const;
  /// Whether the window has the keyboard's focus.
  bool focused() const;

  /// Adds controls to an action. "left", "right", "up" and "down" start with the arrows, WASD,
  /// the d-pad and the left stick.
  void bind(std::string_view action, const std::vector<Control>& controls);
  /// Adds a combo: the action is tapped when these are pressed in turn, with no other between.
  void bind_sequence(std::string_view action, const std::vector<Control>& controls,
                     double max_gap_seconds = 0.4);
  /// Leaves the action with no controls and no sequences.
  void unbind(std::string_view action);

  /// These throw for an action that was never bound.
  bool held(std::string_view action) const;
  bool pressed(std::string_view action) const;
  /// The last of its controls was let go.
  bool released(std::string_view action) const;
  /// From 0 to 1: the furthest pushed of its controls.
  double value(std::string_view action) const;
  /// Where four actions point together, no longer than 1.
  Point direction(std::string_view left = "left", std::string_view right = "right",
                  std::string_view up = "up", std::string_view down = "down") const;

  // For a controls menu.

  /// The first control that went down since the last update. A gamepad's button comes without its
  /// number, ready to be bound on any gamepad.
  std::optional<Control> pressed_control() const;
  /// The last one that went down, however long ago: it tells which device the player is using.
  std::optional<Control> last_control() const;
  /// The number of the gamepad on which a button last went down.
  int last_gamepad() const;
  /// Every action's name, in alphabetical order.
  std::vector<std::string> actions() const;
  /// An action's controls in the order in which they were bound, without its sequences.
  std::vector<Control> bindings(std::string_view action) const;
  /// Every action's controls and sequences, as lines such as "jump = key.space pad.south".
  std::string bindings_text() const;
  /// Replaces the bindings of the actions that such text names, and keeps the others. Throws
  /// `bad_file` with the line of a fault, and then changes nothing.
  void set_bindings_text(std::string_view text);

  // For a host that owns the window, and for tests. A Gui posts what its window receives.

  /// 1 is down and 0 is up; triggers and sticks take what lies between. A key that is posted as
  /// down again repeats. A gamepad's button with no number goes to gamepad 0.
  void post_control(Control control, double value);
  /// In the Frame's pixels.
  void post_mouse_position(Point position);
  void post_wheel(Point notches);
  void post_text(std::string_view utf8);
  /// Unplugging releases its buttons.
  void post_gamepad_connected(int index, bool connected);
  /// Releases everything that is held.
  void post_focus_lost();
  void post_focus_gained();
  /// A finger comes down or moves while `down` is true. `id` is any number from 0 up.
  void post_touch(int id, Point position, bool down);
  /// Motion that leaves the position alone, as from a captured mouse.
  void post_mouse_motion(Point motion);
  /// `caret` is in bytes. Empty text ends the composition.
  void post_composition(std::string_view utf8, std::size_t caret);
  void post_dropped_file(std::string_view utf8_path);

 private:
  friend struct detail::Access;
  friend struct detail::InputData;
  explicit Input(detail::InputData& data) : data_(&data) {}
  detail::InputData* data_;
};

}  // namespace calque

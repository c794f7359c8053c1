// What a controls menu needs.
#include <calque/loop.hpp>
#include <set>

#include "loop/slots.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

class Menu : public testing::Test {
 protected:
  void update() {
    loop.step({1, 1}, {}, {});
    loop.wait();
  }

  Loop loop{{}, virtual_clock()};
  Input& input = loop.input();
};

TEST_F(Menu, LearnsWhichControlThePlayerPressed) {
  EXPECT_EQ(input.last_control(), std::nullopt);
  input.post_control({GamepadButton::left_trigger, 2}, 0.3);
  update();
  EXPECT_EQ(input.pressed_control(), std::nullopt);
  input.post_control({GamepadButton::left_trigger, 2}, 0.9);
  input.post_control(Key::x, 1);
  update();
  EXPECT_EQ(input.pressed_control(), GamepadButton::left_trigger);
  EXPECT_EQ(input.last_gamepad(), 2);
  input.post_control(Key::x, 1);  // A repeat.
  update();
  EXPECT_EQ(input.pressed_control(), std::nullopt);
  EXPECT_EQ(input.last_control(), Key::x);
}

TEST_F(Menu, ListsActionsAndTheirBindings) {
  input.bind("jump", {Key::space, {GamepadButton::south, 1}, Key::space});
  EXPECT_EQ(input.bindings("jump"), (std::vector<Control>{Key::space, {GamepadButton::south, 1}}));
  EXPECT_EQ(input.actions(), (std::vector<std::string>{"down", "jump", "left", "right", "up"}));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "jmup", [&] { input.bindings("jmup"); }));
}

TEST_F(Menu, BindingsSurviveBeingSavedAsTextWhateverTheyAreCalled) {
  for (const char* name : {"jump", "player 2 = #1\n", "", "%", "é"}) {
    input.bind(name, {Key::z, MouseButton::back, GamepadButton::east, {GamepadButton::west, 7}});
  }
  input.bind_sequence("dash", {Key::right, Key::right}, 0.25);
  input.unbind("up");
  const std::string text = input.bindings_text();
  EXPECT_NE(text.find("\njump = key.z mouse.back pad.east pad7.west\n"), std::string::npos) << text;
  EXPECT_NE(text.find("\ndash sequence 0.25 key.right key.right\n"), std::string::npos) << text;

  Loop later;
  later.input().set_bindings_text(text);
  EXPECT_EQ(later.input().bindings_text(), text);
  EXPECT_EQ(later.input().actions(), input.actions());
  EXPECT_TRUE(later.input().bindings("up").empty());
}

TEST_F(Menu, TextFromAnEditorReplacesOnlyTheActionsThatItNames) {
  input.set_bindings_text(
      "\xEF\xBB\xBF# Mine.\r\n\r\n left\t= key.j # an index finger\r\nleft = pad.west");
  EXPECT_EQ(input.bindings("left"), (std::vector<Control>{Key::j, GamepadButton::west}));
  EXPECT_EQ(input.bindings("right").size(), 4U);
  input.post_control(Key::j, 1);
  update();
  EXPECT_TRUE(input.pressed("left"));
}

TEST_F(Menu, FaultyTextNamesItsLineAndChangesNothing) {
  const std::string before = input.bindings_text();
  for (const std::string line :
       {"up = key.spcae", "up", "up key.a", "up sequence 0.2", "up sequence 0 key.a"}) {
    EXPECT_TRUE(fails_with(ErrorCode::bad_file, "line 2 of the bindings",
                           [&] { input.set_bindings_text("left = key.j\n" + line); }));
  }
  EXPECT_EQ(input.bindings_text(), before);
}

TEST(ControlNames, AreAllDifferentAndTextGivesTheControlBack) {
  std::set<std::string> names;
  std::set<Control> controls;
  for (detail::Slot slot = 0; slot < detail::slot_count; ++slot) {
    if (detail::slot_name(slot).empty()) continue;
    const Control control = detail::control_at(slot);
    EXPECT_TRUE(names.insert(control.name()).second) << control.name();
    EXPECT_TRUE(controls.insert(control).second);
    EXPECT_EQ(Control::from_text(control.to_text()), control);
  }
  EXPECT_EQ(Control::from_text("pad.south"), GamepadButton::south);
  EXPECT_NE(Control(GamepadButton::south), Control(GamepadButton::south, 0));
  EXPECT_EQ(Control::from_text("pad8.south"), std::nullopt);
}

TEST(ControlNames, AreWhatPlayersCallThem) {
  for (const auto& [control, name] : {std::pair<Control, std::string>{Key::w, "W"},
                                      {Key::digit_0, "0"},
                                      {Key::left_shift, "Left Shift"},
                                      {Key::backslash, "\\"},
                                      {Key::slash, "/"},
                                      {Key::keypad_1, "Keypad 1"},
                                      {MouseButton::left, "Mouse Left"},
                                      {GamepadButton::north, "Pad Y"},
                                      {{GamepadButton::right_trigger, 1}, "Pad 2 RT"}}) {
    EXPECT_EQ(control.name(), name);
  }
}

}  // namespace
}  // namespace calque::test

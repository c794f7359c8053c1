#include <calque/loop.hpp>
#include <cmath>

#include "loop/fake_clock.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class Controls : public testing::Test {
 protected:
  /// Runs a frame that has one update. What it saw can be read until the next.
  void update() { frame(1 / 60.0, {}); }

  void frame(double seconds, const UpdateFunction& on_update) {
    fake.time += seconds;
    loop.step({1, 1}, on_update, {});
  }

  void tap(Control control) {
    input.post_control(control, 1);
    input.post_control(control, 0);
  }

  /// Taps each in an update of its own, and counts the updates that see the action pressed.
  int times_pressed(std::string_view action, const std::vector<Control>& taps) {
    int count = 0;
    for (const Control control : taps) {
      tap(control);
      update();
      count += input.pressed(action) ? 1 : 0;
    }
    return count;
  }

  FakeClock fake;
  Loop loop{{}, fake.clock()};
  Input& input = loop.input();
  const Keyboard& keys = input.keyboard();
  const Mouse& mouse = input.mouse();
};

TEST_F(Controls, AKeyIsPressedThenHeldThenReleased) {
  const auto state = [&] {
    update();
    return std::tuple(keys.pressed(Key::a), keys.held(Key::a), keys.released(Key::a));
  };
  input.post_control(Key::a, 1);
  EXPECT_FALSE(keys.held(Key::a));
  EXPECT_EQ(state(), std::tuple(true, true, false));
  EXPECT_EQ(state(), std::tuple(false, true, false));
  input.post_control(Key::a, 0);
  EXPECT_EQ(state(), std::tuple(false, false, true));
  EXPECT_EQ(state(), std::tuple(false, false, false));
}

TEST_F(Controls, ExactlyOneUpdateSeesATapHoweverManyItsFrameHas) {
  update();
  for (const double seconds : {1 / 60.0, 0.001, 0.07}) {
    int presses = 0;
    const auto count = [&](const Tick&) { presses += keys.pressed(Key::space) ? 1 : 0; };
    tap(Key::space);
    for (int i = 0; i < 40; ++i) frame(seconds, count);
    EXPECT_EQ(presses, 1) << "frames of " << seconds << " s";
  }
}

TEST_F(Controls, TapsThatComeTogetherGetAnUpdateEach) {
  input.bind("fire", {Key::space});
  for (int i = 0; i < 20; ++i) tap(Key::space);
  for (int i = 0; i < 25; ++i) {
    update();
    EXPECT_EQ(keys.pressed(Key::space), i < 20);
    EXPECT_EQ(input.held("fire"), i < 20);
    EXPECT_EQ(input.value("fire"), i < 20 ? 1 : 0);
  }
}

TEST_F(Controls, ABriefReleaseIsSeenBeforeThePressThatFollows) {
  input.post_control(Key::left, 1);
  update();
  input.post_control(Key::left, 0);
  input.post_control(Key::left, 1);
  update();
  EXPECT_TRUE(input.released("left"));
  EXPECT_FALSE(input.held("left"));
  update();
  EXPECT_TRUE(input.pressed("left"));
}

TEST_F(Controls, ARepeatIsNoPress) {
  input.post_control(Key::down, 1);
  update();
  EXPECT_TRUE(keys.repeated(Key::down));
  update();
  EXPECT_FALSE(keys.repeated(Key::down));
  input.post_control(Key::down, 1);
  update();
  EXPECT_TRUE(keys.repeated(Key::down));
  EXPECT_FALSE(keys.pressed(Key::down));
}

TEST_F(Controls, TextAndTheKeysThatEditItKeepTheirOrder) {
  input.post_text("Faç");
  input.post_text("ax");
  tap(Key::backspace);
  input.post_text("de");
  std::string field;
  for (int i = 0; i < 3; ++i) {
    update();
    field += keys.text();
    if (keys.repeated(Key::backspace)) field.pop_back();
  }
  EXPECT_EQ(field, "Façade");
}

TEST_F(Controls, AClickIsSeenWhereItWas) {
  input.post_mouse_position({10, 20});
  tap(MouseButton::left);
  input.post_mouse_position({15, 18});
  update();
  EXPECT_TRUE(mouse.pressed(MouseButton::left));
  EXPECT_EQ(mouse.position(), (Point{10, 20}));
  EXPECT_EQ(mouse.motion(), Point{});
  update();
  EXPECT_FALSE(mouse.held(MouseButton::left));
  EXPECT_EQ(mouse.position(), (Point{15, 18}));
  EXPECT_EQ(mouse.motion(), (Point{5, -2}));
}

TEST_F(Controls, TheWheelAddsUpUntilAnUpdateSeesIt) {
  input.post_wheel({0, 1});
  input.post_wheel({-1, 0.5});
  update();
  EXPECT_EQ(mouse.wheel(), (Point{-1, 1.5}));
  update();
  EXPECT_EQ(mouse.wheel(), Point{});
}

TEST_F(Controls, LosingFocusReleasesEverything) {
  input.post_control(Key::right, 1);
  input.post_control(MouseButton::left, 1);
  input.post_control(GamepadButton::left_stick_up, 1);
  update();
  input.post_focus_lost();
  update();
  EXPECT_TRUE(keys.released(Key::right));
  EXPECT_TRUE(mouse.released(MouseButton::left));
  EXPECT_EQ(input.direction(), Point{});
}

TEST_F(Controls, UnpluggingAGamepadReleasesItsButtonsAndNoOthers) {
  for (const int pad : {0, 1}) {
    input.post_gamepad_connected(pad, true);
    input.post_control({GamepadButton::south, pad}, 1);
  }
  update();
  EXPECT_TRUE(input.gamepad(1).connected());
  EXPECT_TRUE(input.gamepad(1).pressed(GamepadButton::south));
  EXPECT_FALSE(input.gamepad(2).connected());
  input.post_gamepad_connected(1, false);
  update();
  EXPECT_FALSE(input.gamepad(1).connected());
  EXPECT_TRUE(input.gamepad(1).released(GamepadButton::south));
  EXPECT_TRUE(input.gamepad(0).held(GamepadButton::south));
}

TEST_F(Controls, AStickHasARoundDeadZoneAndIsNoLongerThanOne) {
  const auto push = [&](double right, double up) {
    input.post_control(GamepadButton::left_stick_right, right);
    input.post_control(GamepadButton::left_stick_up, up);
    update();
    return input.gamepad().left_stick();
  };
  EXPECT_EQ(push(0.12, 0.12), Point{});
  EXPECT_NEAR(push(0.6, 0).x.pixels(), 0.5, 0.01);
  EXPECT_NEAR(input.value("right"), 0.5, 0.01);
  EXPECT_EQ(push(1, 1), (Point{std::sqrt(0.5), -std::sqrt(0.5)}));
  EXPECT_EQ(input.gamepad().right_stick(), Point{});
}

TEST_F(Controls, ATremblingTriggerIsPressedOnce) {
  int presses = 0;
  for (const double amount : {0.3, 0.51, 0.48, 0.52, 0.47, 0.9}) {
    input.post_control(GamepadButton::left_trigger, amount);
    update();
    presses += input.gamepad().pressed(GamepadButton::left_trigger) ? 1 : 0;
  }
  EXPECT_EQ(presses, 1);
}

TEST_F(Controls, AnActionIsHeldUntilTheLastOfItsControlsIsLetGo) {
  input.bind("jump", {Key::space, GamepadButton::south});
  input.post_control(Key::space, 1);
  input.post_control({GamepadButton::south, 3}, 1);
  update();
  EXPECT_TRUE(input.pressed("jump"));
  input.post_control(Key::space, 0);
  update();
  EXPECT_TRUE(input.held("jump"));
  EXPECT_FALSE(input.released("jump"));
  input.post_control({GamepadButton::south, 3}, 0);
  update();
  EXPECT_TRUE(input.released("jump"));
  EXPECT_FALSE(input.held("jump"));
}

TEST_F(Controls, AnActionCanBeBoundAnewAndToOneGamepad) {
  input.unbind("left");
  input.bind("left", {Key::j, {GamepadButton::dpad_left, 1}});
  EXPECT_EQ(times_pressed("left", {Key::left, {GamepadButton::dpad_left, 0}}), 0);
  EXPECT_EQ(times_pressed("left", {Key::j, {GamepadButton::dpad_left, 1}}), 2);
}

TEST_F(Controls, WalkingDiagonallyIsNoFaster) {
  input.post_control(Key::d, 1);
  update();
  EXPECT_EQ(input.direction(), (Point{1, 0}));
  input.post_control(Key::up, 1);
  update();
  EXPECT_EQ(input.direction(), (Point{std::sqrt(0.5), -std::sqrt(0.5)}));
}

TEST_F(Controls, AComboNeedsItsPressesInTurnAndInTime) {
  input.bind_sequence("spell", {Key::up, Key::up, Key::x}, 0.2);
  EXPECT_EQ(times_pressed("spell", {Key::up, Key::up, Key::x}), 1);
  EXPECT_EQ(times_pressed("spell", {Key::up, Key::up, Key::up, Key::x, Key::x}), 1);
  EXPECT_EQ(times_pressed("spell", {Key::up, Key::z, Key::up, Key::x}), 0);
  EXPECT_EQ(times_pressed("spell", {Key::up, Key::up}), 0);
  for (int i = 0; i < 13; ++i) update();
  EXPECT_EQ(times_pressed("spell", {Key::x}), 0);
}

TEST_F(Controls, APressCountsTowardsOneComboOnly) {
  input.bind_sequence("dash", {Key::right, Key::right});
  EXPECT_EQ(times_pressed("dash", std::vector<Control>(5, Key::right)), 2);
}

TEST_F(Controls, MistakesAreNamed) {
  using enum ErrorCode;
  EXPECT_TRUE(fails_with(invalid_argument, "\"jmup\"", [&] { input.held("jmup"); }));
  EXPECT_TRUE(fails_with(invalid_argument, "no controls", [&] { input.bind_sequence("a", {}); }));
  EXPECT_TRUE(fails_with(invalid_argument, "0 to 1", [&] { input.post_control(Key::a, NAN); }));
  EXPECT_TRUE(fails_with(out_of_range, "gamepad 8", [&] { input.gamepad(max_gamepads); }));
  EXPECT_TRUE(
      fails_with(out_of_range, "no key", [&] { input.post_control(static_cast<Key>(0), 1); }));
}

TEST_F(Controls, FingersAreFollowedFromPressToRelease) {
  input.post_touch(7, {10, 20}, true);
  input.post_touch(3, {50, 50}, true);
  input.post_touch(7, {12, 20}, true);
  update();
  ASSERT_EQ(input.touches().size(), 2U);
  EXPECT_TRUE(input.touches()[0].pressed);
  EXPECT_EQ(input.touches()[0].start, (Point{10, 20}));
  input.post_touch(7, {15, 24}, false);
  update();
  const Input::Touch lifted = input.touches()[0];
  EXPECT_TRUE(lifted.id == 7 && lifted.released && !lifted.pressed);
  EXPECT_EQ(lifted.motion, (Point{3, 4}));
  input.post_focus_lost();
  update();
  ASSERT_EQ(input.touches().size(), 1U);
  EXPECT_TRUE(input.touches()[0].id == 3 && input.touches()[0].released);
}

TEST_F(Controls, NoTapOfAFingerIsLost) {
  for (int i = 0; i < 10; ++i) input.post_touch(0, {i / 2, 0}, i % 2 == 0);
  for (int tap = 0; tap < 5; ++tap) {
    update();
    ASSERT_EQ(input.touches().size(), 1U);
    EXPECT_TRUE(input.touches()[0].pressed && input.touches()[0].released);
    EXPECT_EQ(input.touches()[0].position, (Point{tap, 0}));
  }
  update();
  EXPECT_TRUE(input.touches().empty());
}

TEST_F(Controls, ACompositionAndTheFocusLastWhileDropsAndMotionAreSeenOnce) {
  input.post_composition("にほ", 3);
  input.post_dropped_file("a.tmx");
  input.post_mouse_motion({5, -2});
  update();
  EXPECT_EQ(input.dropped_files(), std::vector<std::string>{"a.tmx"});
  EXPECT_EQ(input.mouse().motion(), (Point{5, -2}));
  EXPECT_EQ(input.mouse().position(), Point{});
  update();
  EXPECT_TRUE(input.dropped_files().empty() && input.focused());
  EXPECT_EQ(keys.composition(), "にほ");
  EXPECT_EQ(keys.composition_caret(), 3U);
  input.post_focus_lost();
  update();
  EXPECT_TRUE(keys.composition().empty() && !input.focused());
  input.post_focus_gained();
  update();
  EXPECT_TRUE(input.focused());
}

}  // namespace
}  // namespace calque::test

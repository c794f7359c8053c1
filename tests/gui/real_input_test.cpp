// Keys and the mouse, as an X server sends them.
#include "gui/sketch.hpp"

namespace calque::test {
namespace {

TEST(XDesktop, KeysAreNamedInThePlayersLayout) {
  const XServer server(test_screen);
  execute({"setxkbmap", "fr"});
  Sketch sketch({.backend = Backend::cpu});
  EXPECT_EQ(sketch.gui.name_of(Key::w), "Z");
  EXPECT_EQ(sketch.gui.name_of(Key::apostrophe), "Ù");
  EXPECT_EQ(sketch.gui.name_of(Key::space), "Space");
  execute({"setxkbmap", "us"});
  EXPECT_TRUE(sketch.play_until([&] { return sketch.gui.name_of(Key::w) == "W"; }));
}

class RealInput : public testing::Test {
 protected:
  void SetUp() override {
    xdotool_on_window("windowmove %1 0 0 windowfocus %1 mousemove 1 1");
    ASSERT_TRUE(sketch.play_until([] { return SDL_GetKeyboardFocus() != nullptr; }));
  }

  const XServer server{test_screen};
  Sketch sketch{{.backend = Backend::cpu, .canvas = {50, 30}}};
  Gui& gui = sketch.gui;
};

TEST_F(RealInput, TwentyInstantTapsCountAsTwentyInEveryKindOfLoop) {
  int taps = 0;
  const auto count = [&] {
    taps += gui.keyboard().pressed(Key::space) ? 1 : 0;
    return gui.keyboard().pressed(Key::escape);
  };
  const auto update = [&](const Tick&) {
    if (count()) gui.request_close();
  };
  const std::vector<std::function<void()>> loops{
      [&] { sketch.play_until(count); },
      [&] { run(gui, {}, update, {}); },
      [&] { run_threaded(gui, {}, update, {}); },
  };
  for (const auto& loop : loops) {
    const std::jthread player([] { xdotool("key --delay 0 --repeat 20 space key Escape"); });
    gui.cancel_close();
    loop();
    EXPECT_EQ(std::exchange(taps, 0), 20);
  }
}

TEST_F(RealInput, AHeldKeyRepeatsAndIsReleasedWhenTheFocusGoes) {
  int presses = 0;
  int repeats = 0;
  xdotool("keydown Right");
  ASSERT_TRUE(sketch.play_until([&] {
    presses += gui.keyboard().pressed(Key::right) ? 1 : 0;
    repeats += gui.keyboard().repeated(Key::right) ? 1 : 0;
    return repeats == 3;
  }));
  EXPECT_EQ(presses, 1);
  EXPECT_TRUE(gui.input().held("right"));
  xdotool("mousemove 200 170 search --maxdepth 0 --name ^$ windowfocus %1");  // To the root.
  EXPECT_TRUE(sketch.play_until([&] { return gui.input().released("right"); }));
  EXPECT_FALSE(gui.input().focused());
  xdotool_on_window("windowfocus %1");
  EXPECT_TRUE(sketch.play_until([&] { return gui.input().focused(); }));
}

TEST_F(RealInput, TextClicksAndTheWheelArriveInTheCanvasPixels) {
  xdotool("type Hi!");
  xdotool("mousemove 31 25 click 3 mousemove 90 60 click 4 click 4 click 7 key Escape");
  std::string text;
  Point click;
  Point wheel;
  ASSERT_TRUE(sketch.play_until([&] {
    text += gui.keyboard().text();
    wheel += gui.mouse().wheel();
    if (gui.mouse().pressed(MouseButton::right)) click = gui.mouse().position();
    return gui.keyboard().pressed(Key::escape);
  }));
  EXPECT_EQ(text, "Hi!");
  EXPECT_EQ(click, (Point{10, 7}));  // The canvas is doubled, and starts at (10, 10).
  EXPECT_EQ(wheel, (Point{1, 2}));
}

TEST_F(RealInput, KeysTypeOnlyWhileTextInputIsOn) {
  for (const bool on : {false, true}) {
    gui.set_text_input(on);
    gui.set_text_input_area({5, 5, 20, 8});
    ASSERT_TRUE(sketch.play_until([&] { return (SDL_IsTextInputActive() == SDL_TRUE) == on; }));
    xdotool("key w key Escape");
    std::string text;
    int steps = 0;
    ASSERT_TRUE(sketch.play_until([&] {
      text += gui.keyboard().text();
      steps += gui.input().pressed("up") ? 1 : 0;
      return gui.keyboard().pressed(Key::escape);
    }));
    EXPECT_EQ(text, on ? "w" : "");
    EXPECT_EQ(steps, 1);
  }
}

TEST_F(RealInput, ACompositionHasItsCaretInBytesAndEndsWithTextInput) {
  SDL_Event event{};
  event.edit = {SDL_TEXTEDITING, 0, 0, "にほん", 2, 0};
  push_event_with_text(gui, event);
  ASSERT_TRUE(sketch.play_until([&] { return gui.keyboard().composition() == "にほん"; }));
  EXPECT_EQ(gui.keyboard().composition_caret(), 6U);
  gui.set_text_input(false);
  EXPECT_TRUE(sketch.play_until([&] { return gui.keyboard().composition().empty(); }));
}

TEST_F(RealInput, ACapturedMouseMovesFurtherThanTheWindowIsWide) {
  gui.set_mouse_captured(true);
  ASSERT_TRUE(sketch.play_until([] { return SDL_GetRelativeMouseMode() == SDL_TRUE; }));
  const Point before = gui.mouse().position();
  Coord moved;
  int turn = 0;
  ASSERT_TRUE(sketch.play_until([&] {
    if (++turn % 3 == 0) xdotool("mousemove_relative 40 0");
    moved += gui.mouse().motion().x;
    return moved > test_screen.width;
  }));
  EXPECT_EQ(gui.mouse().position(), before);
}

}  // namespace
}  // namespace calque::test

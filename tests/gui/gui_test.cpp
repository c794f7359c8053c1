#include <calque/gui.hpp>
#include <calque/image_file.hpp>
#include <calque/log.hpp>
#include <calque/tile_layer.hpp>
#include <set>

#include "gui/rig.hpp"
#include "gui/staged_display.hpp"
#include "loop/fake_clock.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// Each tile of 16 px has its column in red and its row in green.
Image numbered_sheet() {
  return paint({128, 96}, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(x / 16), static_cast<std::uint8_t>(y / 16), 200};
  });
}

void paint_once(Gui& gui, Color color) {
  ASSERT_TRUE(gui.begin_paint());
  gui.frame().clear(color);
  gui.end_paint();
}

class Facade : public testing::TestWithParam<Backend> {};
INSTANTIATE_TEST_SUITE_P(, Facade, testing::ValuesIn(built_backends()),
                         testing::PrintToStringParamName());

TEST_P(Facade, LoadsStepsAndTakesAScreenshotWithNoDisplay) {
  const Scratch scratch;
  const Image sheet = numbered_sheet();
  save_png(sheet, scratch / "tiles.png");
  const Variable x11("DISPLAY", {});
  const Variable wayland("WAYLAND_DISPLAY", {});
  const Variable headless("CALQUE_HEADLESS", "1");
  const Variable backend("CALQUE_BACKEND", name_of(GetParam()));
  const Variable frames("CALQUE_FRAMES", "3");
  const Variable screenshot("CALQUE_SCREENSHOT", scratch / "shot.png");

  Gui gui({.title = "Town", .size = {200, 100}, .backend = Backend::automatic});
  SpriteLayer town = gui.create_layer();
  town.set_tile_size({16, 16});
  town.set_texture(gui.create_image(scratch / "tiles.png"));
  town.set_sprite_count(2);
  town.set_sprite_texture(0, Rect{3, 4, 1, 2});
  town.set_sprite_texture(1, std::nullopt);
  int x = 130;
  while (!gui.closing_requested()) {
    town.set_sprite_location(0, {x += 10, 0, 32, 64});
    if (gui.begin_paint()) {
      gui.draw_image(sheet, {0, 0});
      gui.draw_layer(town);
      gui.end_paint();
    }
  }

  EXPECT_EQ(gui.backend(), GetParam());
  EXPECT_EQ(gui.loop().stats().frames, 3);
  EXPECT_GT(gui.render_stats().quads, 0);
  const Image shot = load_image(scratch / "shot.png");
  EXPECT_TRUE(same_picture(shot, gui.screenshot()));
  EXPECT_TRUE(same_picture(crop(shot, {0, 0, 128, 96}), sheet));
  EXPECT_TRUE(same_picture(crop(shot, {160, 0, 32, 32}), plain({32, 32}, {3, 4, 200})));
  EXPECT_TRUE(same_picture(crop(shot, {160, 32, 32, 32}), plain({32, 32}, {3, 5, 200})));
  EXPECT_EQ(count_pixels(shot, black), 200 * 100 - 128 * 96 - 32 * 64);
}

TEST_P(Facade, AnAnimationFreezesWhilePausedAndTakesTwiceAsLongAtHalfSpeed) {
  Gui gui({.size = {4, 4}, .backend = GetParam(), .headless = true});
  SpriteLayer lamp;
  lamp.set_sprite_animation(
      lamp.add_sprite({0, 0, 4, 4}),
      Animation({{plain({1, 1}, red), {}, 0.1}, {plain({1, 1}, blue), {}, 0.1}}));
  const auto changes_in_two_seconds = [&] {
    std::vector<Color> shown;
    const auto update = [&](const Tick&) {};
    const auto render = [&](Frame& frame, double) {
      frame.draw(lamp);
      if (gui.loop().stats().frames > 1) shown.push_back(gui.screenshot().pixel(0, 0));
      if (shown.size() == 123) gui.request_close();
    };
    gui.cancel_close();
    run(gui, {}, update, render);
    return std::unique(shown.begin() + 2, shown.end()) - shown.begin() - 3;
  };
  EXPECT_EQ(changes_in_two_seconds(), 20);
  gui.loop().set_paused(true);
  EXPECT_EQ(changes_in_two_seconds(), 0);
  gui.loop().set_paused(false);
  gui.loop().set_time_scale(0.5);
  EXPECT_EQ(changes_in_two_seconds(), 10);
}

TEST_P(Facade, ACanvasIsEnlargedByAWholeNumberBetweenBars) {
  Gui gui({.size = {50, 23}, .backend = GetParam(), .canvas = {10, 6}, .headless = true});
  EXPECT_EQ(gui.size(), (Size{10, 6}));
  ASSERT_TRUE(gui.begin_paint());
  gui.frame().clear(white);
  gui.frame().fill_rect({1, 1, 1, 1}, red);
  gui.end_paint();
  EXPECT_TRUE(same_picture(gui.screenshot(), paint({50, 23}, [](int x, int y) {
                             if (Box{13, 5, 3, 3}.contains({x, y})) return red;
                             return Box{10, 2, 30, 18}.contains({x, y}) ? white : black;
                           })));

  gui.set_window_size({6, 4});  // Too small: the middle shows.
  paint_once(gui, green);
  EXPECT_TRUE(same_picture(gui.screenshot(), plain({6, 4}, green)));
}

TEST(Gui, TheFrameCapHoldsForALoopOfTheGamesOwn) {
  for (const int calls_a_turn : {0, 1, 2}) {
    FakeClock fake;
    Gui gui({.size = {4, 4}, .headless = true, .clock = fake.clock()});
    for (int turn = 0; turn < 120; ++turn) {
      for (int call = 0; call < calls_a_turn; ++call) gui.closing_requested();
      paint_once(gui, red);
      fake.time += 0.004;
    }
    EXPECT_NEAR(fake.time - FakeClock().time, 2.004, 1e-6);
    EXPECT_NEAR(gui.loop().time(), 119 / 60.0, 0.005);
  }
}

TEST(Gui, ALoopThatPaintsNothingStillSleeps) {
  FakeClock fake;
  Gui gui({.size = {4, 4}, .headless = true, .clock = fake.clock()});
  for (int turn = 0; turn < 120; ++turn) gui.closing_requested();
  EXPECT_NEAR(fake.time - FakeClock().time, 2, 0.05);
}

TEST(Gui, EachTurnOfTheGamesOwnLoopSeesOneTap) {
  Gui gui({.size = {4, 4}, .headless = true});
  for (int i = 0; i < 6; ++i) gui.input().post_control(Key::space, 1 - i % 2);
  std::string seen;
  while (seen.size() < 10 && !gui.closing_requested()) {
    seen += gui.keyboard().pressed(Key::space) ? 'x' : '-';
    paint_once(gui, red);
    seen += gui.keyboard().pressed(Key::space) ? 'x' : '-';
  }
  EXPECT_EQ(seen, "xxxxxx----");
}

TEST(Gui, RunKeepsItsRatesAndStopsAtTheUpdateThatAsksTo) {
  FakeClock fake;
  Gui gui({.size = {4, 4}, .headless = true, .clock = fake.clock()});
  const auto update = [&](const Tick& tick) {
    if (tick.index == 399) gui.request_close();
  };
  run(gui, {.updates_per_second = 200, .frames_per_second = 50}, update, {});
  EXPECT_EQ(gui.loop().stats().updates, 400);
  EXPECT_EQ(gui.loop().stats().frames, 101);
  EXPECT_NEAR(fake.time - FakeClock().time, 2.02, 1e-6);
  EXPECT_TRUE(gui.closing_requested());
  gui.cancel_close();
  EXPECT_FALSE(gui.closing_requested());
}

TEST(Gui, AStepNeverSleepsAndRunsTheUpdatesThatAreDue) {
  FakeClock fake;
  Gui gui({.size = {4, 4}, .headless = true, .clock = fake.clock()});
  const auto render = [](Frame& frame, double) { frame.clear(red); };
  for (int turn = 0; turn < 101; ++turn, fake.time += 0.01) {
    ASSERT_TRUE(gui.step({.updates_per_second = 30}, {}, render));
  }
  EXPECT_EQ(fake.sleeps, 0);
  EXPECT_EQ(gui.loop().stats().frames, 101);
  EXPECT_EQ(gui.loop().stats().updates, 31);
  EXPECT_EQ(gui.screenshot().pixel(0, 0), red);
  gui.request_close();
  EXPECT_FALSE(gui.step({}, {}, render));
}

TEST(Gui, HeadlessStepsMoveTheVirtualClockOn) {
  Gui gui({.size = {4, 4}, .headless = true});
  for (int turn = 0; turn < 60; ++turn) gui.step({}, {}, {});
  EXPECT_EQ(gui.loop().stats().updates, 60);
}

TEST(Gui, OneThatWasMovedFromThrowsUntilItIsAssigned) {
  Gui gui({.size = {4, 4}, .headless = true});
  Gui taken = std::move(gui);
  const Loop stolen = std::move(taken.loop());
  // NOLINTBEGIN(bugprone-use-after-move)
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { gui.closing_requested(); }, [&] { gui.begin_paint(); }, [&] { gui.keyboard(); },
           [&] { gui.size(); }, [&] { gui.set_title(""); }, [&] { gui.screenshot(); },
           [&] { run(gui, {}, {}, {}); }, [&] { run_threaded(gui, {}, {}, {}); },
           [&] { taken.begin_paint(); }, [&] { run(taken, {}, {}, {}); }}) {
    EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from", call));
  }
  // NOLINTEND(bugprone-use-after-move)
  gui = Gui({.size = {4, 4}, .headless = true});
  EXPECT_TRUE(gui.begin_paint());
}

TEST(Gui, TheFolderForSavesIsTheUsersOwn) {
  const Scratch scratch;
  const Variable home("HOME", scratch / "home");
  const Variable unset("XDG_DATA_HOME", {});
  EXPECT_EQ(Gui::save_folder("Studio/Café"), scratch / "home/.local/share/Studio/Café");
  const Variable data("XDG_DATA_HOME", scratch / "data");
  EXPECT_EQ(Gui::save_folder("farm"), scratch / "data/farm");
  const Variable chosen("CALQUE_SAVES", scratch / "test");
  EXPECT_EQ(Gui::save_folder("farm"), scratch / "test/farm");
  EXPECT_TRUE(std::filesystem::is_directory(scratch / "test/farm"));
  for (const char* name : {"", "..", "../other", "/farm", "farm/", "Farm: the sequel", "a\nb",
                           "Con", "studio/com1.old"}) {
    EXPECT_TRUE(
        fails_with(ErrorCode::invalid_argument, "cannot name", [&] { Gui::save_folder(name); }));
  }
}

TEST(Gui, MistakesAreNamed) {
  using enum ErrorCode;
  Gui gui({.size = {4, 4}, .headless = true});
  EXPECT_TRUE(fails_with(wrong_state, "draw_layer", [&] { gui.draw_layer(SpriteLayer()); }));
  EXPECT_TRUE(fails_with(wrong_state, "draw_layer", [&] { gui.draw_layer(TileLayer()); }));
  EXPECT_TRUE(fails_with(wrong_state, "draw_image", [&] { gui.draw_image({}, {}); }));
  EXPECT_TRUE(fails_with(wrong_state, "hud", [&] { gui.hud(); }));
  EXPECT_TRUE(fails_with(wrong_state, "smooth_layer", [&] { gui.smooth_layer({}); }));
  EXPECT_TRUE(fails_with(limit, "a cursor", [&] { gui.set_cursor(plain({129, 1}, red)); }));
  EXPECT_TRUE(
      fails_with(out_of_range, "hot spot", [&] { gui.set_cursor(plain({2, 2}, red), {2, 0}); }));
  EXPECT_TRUE(fails_with(out_of_range, "gamepad 8", [&] { gui.rumble(8, 1, 1, 1); }));
  EXPECT_TRUE(fails_with(unavailable, "OpenGL", [&] { gui.on_before_present([](Size) {}); }));
  EXPECT_TRUE(fails_with(wrong_state, "no begin_paint", [&] { gui.end_paint(); }));
  EXPECT_TRUE(fails_with(wrong_state, "first frame", [&] { gui.screenshot(); }));
  EXPECT_TRUE(fails_with(wrong_state, "inside run",
                         [&] { run(gui, {}, [&](const Tick&) { gui.begin_paint(); }, {}); }));
  ASSERT_TRUE(gui.begin_paint());
  EXPECT_TRUE(fails_with(wrong_state, "the last end_paint", [&] { gui.begin_paint(); }));
  EXPECT_TRUE(fails_with(out_of_range, "0 x 5", [&] { gui.set_window_size({0, 5}); }));
  EXPECT_TRUE(fails_with(out_of_range, "a canvas", [] { Gui({.canvas = {-1, 5}}); }));
}

TEST(Variables, AValueThatMakesNoSenseIsNamed) {
  for (const auto& [name, value] : {std::pair{"CALQUE_BACKEND", "vulkan"},
                                    {"CALQUE_HEADLESS", "maybe"},
                                    {"CALQUE_FRAMES", "0"},
                                    {"CALQUE_FRAMES", "3x"},
                                    {"CALQUE_FRAMES", "99999999999999999999"}}) {
    const Variable variable(name, value);
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, name, [] { Gui({.headless = true}); }));
  }
}

TEST(Variables, WithNoDisplayOnlyARunThatNeedsNobodyGoesOn) {
  const Variable driver("SDL_VIDEODRIVER", "x11");
  const Variable x11("DISPLAY", {});
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "CALQUE_HEADLESS=1", [] { Gui(); }));
  const Variable frames("CALQUE_FRAMES", "2");
  Gui gui;
  run(gui, {}, {}, {});
  EXPECT_EQ(gui.loop().stats().frames, 2);
}

TEST(Variables, AScreenshotThatCannotBeWrittenIsAnError) {
  const Scratch scratch;
  const Variable frames("CALQUE_FRAMES", "1");
  const Variable screenshot("CALQUE_SCREENSHOT", scratch / "absent/shot.png");
  Gui gui({.size = {4, 4}, .headless = true});
  EXPECT_TRUE(fails_with(ErrorCode::io, "shot.png", [&] { run(gui, {}, {}, {}); }));
}

TEST(Variables, AGameThatLeavesItsLoopByItselfStillGetsItsScreenshot) {
  const Scratch scratch;
  const Variable screenshot("CALQUE_SCREENSHOT", scratch / "shot.png");
  {
    Gui gui({.size = {4, 4}, .headless = true});
    paint_once(gui, blue);
  }
  EXPECT_TRUE(same_picture(load_image(scratch / "shot.png"), plain({4, 4}, blue)));
}

TEST(Desktop, WhileMinimisedTheLoopSleepsAndDrawsNothing) {
  for (const double cap : {60, 0}) {
    FakeClock fake;
    Staged staged({.vsync = cap != 0, .frames_per_second = cap, .clock = fake.clock()}, {4, 4},
                  {4, 4});
    auto& [display, gui] = staged;
    display.window.visible = false;
    for (int turn = 0; turn < 30 && !gui.closing_requested(); ++turn) {
      EXPECT_FALSE(gui.begin_paint());
    }
    int updates = 0;
    gui.run(
        {}, [&](const Tick&) { staged.gui.set_closing(++updates == 30); },
        [](Frame&, double) { ADD_FAILURE() << "a frame was painted"; });
    EXPECT_EQ(display.presented, 0);
    EXPECT_EQ(fake.sleeps, 60);
    EXPECT_NEAR(fake.time - FakeClock().time, 1, 1e-6);
  }
}

TEST(Desktop, OpenGlThatFailsInMidGameGivesWayUnlessItWasAskedFor) {
  const auto paint_one = [](Backend backend) {
    auto display = std::make_unique<StagedDisplay>(Size{8, 8}, Size{8, 8});
    display->has_broken_opengl = true;
    Staged staged({.backend = backend, .clock = virtual_clock()}, std::move(display));
    staged.gui.step({}, {}, {});
    EXPECT_EQ(staged.display.presented, 1);
    EXPECT_EQ(staged.gui.window().backend(), Backend::cpu);
  };
  std::string heard;
  const LogHook before = set_log_hook([&](std::string_view message) { heard += message; });
  paint_one(Backend::automatic);
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "shader", [&] { paint_one(Backend::opengl); }));
  set_log_hook(before);
  EXPECT_EQ(heard, "cannot build a shader; going on with the CPU back end");
}

TEST(Desktop, NothingIsPresentedBeforeEndPaint) {
  Staged staged({.clock = virtual_clock()}, {4, 4}, {4, 4});
  ASSERT_TRUE(staged.gui.begin_paint());
  staged.display.news.needs_picture = true;
  staged.gui.closing_requested();
  EXPECT_EQ(staged.display.presented, 0);
  staged.gui.end_paint();
  EXPECT_EQ(staged.display.presented, 1);
}

TEST(Desktop, AClickOnADrawnCellPicksThatCellAtEveryScale) {
  TileLayer board(Tileset(numbered_sheet(), {.tile_size = {16, 16}}));
  for (int id = 0; id < 48; ++id) board.set_cell({id % 8, id / 8}, Cell{id});
  const Camera camera{.target = {5, 3}, .zoom = 0.4};
  const Size units{52, 36};

  for (const double scale : {1.0, 1.25, 2.0}) {
    for (const Size canvas : {Size{}, Size{22, 14}}) {
      const Size pixels{static_cast<int>(units.width * scale),
                        static_cast<int>(units.height * scale)};
      Staged staged({.canvas = canvas, .clock = virtual_clock()}, pixels, units);
      auto& [display, gui] = staged;
      ASSERT_TRUE(gui.begin_paint());
      gui.painting("").frame().set_camera(camera);
      gui.painting("").frame().draw(board);
      gui.end_paint();
      const Image shown = gui.screenshot();

      std::set<int> picked;
      for (int i = 0; i < units.width * units.height; i += 5) {
        const int x = i % units.width;
        const int y = i / units.width;
        display.news.events = {detail::MouseMoved{{x, y}}};
        gui.closing_requested();
        const Point click = gui.loop().input().mouse().position();
        const GridPoint cell = board.grid().cell_at(camera.to_world(click));
        const Size frame = gui.layout().frame;
        const bool hits = Box{0, 0, frame.width, frame.height}.contains(click) && board.cell(cell);
        const Color expected =
            hits ? board.tileset().tile(0).image.pixel(cell.x * 16, cell.y * 16) : black;
        ASSERT_EQ(
            shown.pixel(static_cast<int>((x + 0.5) * scale), static_cast<int>((y + 0.5) * scale)),
            expected)
            << "scale " << scale << ", canvas " << canvas.width << ", at " << x << ", " << y;
        if (hits) picked.insert(board.cell(cell)->id);
      }
      EXPECT_GE(picked.size(), 9U);
    }
  }
}

}  // namespace
}  // namespace calque::test

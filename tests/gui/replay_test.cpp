#include <sys/resource.h>
#include <unistd.h>

#include <calque/gui.hpp>
#include <csignal>
#include <random>

#include "gui/rig.hpp"
#include "loop/fake_clock.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// A game in which every kind of input, and the clock, leaves a mark.
class Doodle {
 public:
  explicit Doodle(Gui& gui) : gui_(gui) {
    gui.input().bind_sequence("dash", {Key::d, Key::d}, 0.1);
  }

  void update(double dt) {
    const Input& input = gui_.input();
    pen_ += input.direction() * (20 * dt) + input.mouse().wheel() + input.gamepad(1).right_stick();
    if (input.pressed("dash")) pen_.y -= 2;
    if (input.mouse().pressed(MouseButton::left)) pen_ = input.mouse().position();
    if (input.keyboard().pressed(Key::p)) gui_.loop().set_paused(!gui_.loop().paused());
    for (const char letter : input.keyboard().text()) ink_.g ^= static_cast<std::uint8_t>(letter);
    for (const Input::Touch& touch : input.touches()) marks_.emplace_back(touch.position, green);
    pen_ += input.mouse().motion() / 16;
    const std::string words = input.keyboard().composition() + gui_.clipboard();
    ink_.r = static_cast<std::uint8_t>(words.size() + 16 * input.dropped_files().size() +
                                       (input.focused() ? 128 : 0));
    ink_.b = input.gamepad(1).connected() ? 255 : 0;
    marks_.emplace_back(pen_, ink_);
  }

  void draw(Frame& frame) {
    for (const auto& [place, ink] : marks_) frame.fill_rect({place.x, place.y, 2, 2}, ink);
    frame.fill_rect({0, 0, frame.time() * 10, 1}, white);
    times.push_back(frame.time());
  }

  std::vector<double> times;

 private:
  Gui& gui_;
  Point pen_{20, 20};
  Color ink_ = red;
  std::vector<std::pair<Point, Color>> marks_;
};

void act_at_random(Gui& gui, std::mt19937& random) {
  Input& input = gui.input();
  const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
  input.post_control(std::array{Key::d, Key::d, Key::up, Key::left, Key::p}.at(random() % 5),
                     below(2));
  input.post_control({GamepadButton::right_stick_left, 1}, below(100) / 130.0);
  input.post_mouse_position({below(400) / 10.0, below(40)});
  if (below(6) == 0) input.post_control(MouseButton::left, below(2));
  if (below(6) == 0) input.post_wheel({below(3) - 1, 0.3});
  if (below(6) == 0) input.post_text("é #%\n");
  if (below(9) == 0) input.post_gamepad_connected(1, below(2) == 0);
  if (below(20) == 0) input.post_focus_lost();
  if (below(9) == 0) input.post_focus_gained();
  if (below(3) == 0) input.post_touch(below(2), {below(400) / 10.0, below(40)}, below(3) > 0);
  if (below(9) == 0) input.post_mouse_motion({below(9), 0.5});
  if (below(9) == 0) input.post_composition(below(2) == 0 ? "" : "に #", 3);
  if (below(9) == 0) input.post_dropped_file("a b.tmx");
  if (below(9) == 0) gui.set_clipboard(std::string(random() % 4, '\n'));
  if (below(20) == 0) gui.set_window_size({40 + below(20), 40 + below(20)});
}

enum class Driver { run, own_loop, threads };

struct Played {
  Image picture;
  std::vector<double> times;
};

/// Plays with input and frame times from `seed`, for at most `frames` frames.
Played play_doodle(Driver driver, unsigned seed, std::size_t frames,
                   const std::function<void()>& at_end = {}) {
  FakeClock fake;
  std::mt19937 random(seed);
  Gui gui({.size = {48, 48}, .threads = 1, .headless = true, .clock = fake.clock()});
  Doodle doodle(gui);
  const auto update = [&](const Tick& tick) { doodle.update(tick.dt); };
  const auto render = [&](Frame& frame, double) {
    doodle.draw(frame);
    act_at_random(gui, random);
    fake.time += random() % 30 == 0 ? 0.3 : static_cast<double>(random() % 1000) * 3.3e-5;
    if (doodle.times.size() < frames) return;
    if (at_end) at_end();
    gui.request_close();
  };
  if (driver == Driver::run) run(gui, {.updates_per_second = 45}, update, render);
  if (driver == Driver::threads) run_threaded(gui, {.updates_per_second = 45}, update, render);
  for (double time = 0; !gui.closing_requested() && gui.begin_paint(); gui.end_paint()) {
    doodle.update(gui.loop().time() - std::exchange(time, gui.loop().time()));
    render(gui.frame(), 0);
  }
  return {gui.screenshot(), doodle.times};
}

class Replays : public testing::Test {
 protected:
  const Scratch scratch;
  const std::string file = scratch / "game.rec";
};

TEST_F(Replays, GiveTheSamePixelsWhateverTheLiveInputAndClockDo) {
  for (const Driver driver : {Driver::run, Driver::own_loop, Driver::threads}) {
    std::optional<Variable> variable(std::in_place, "CALQUE_RECORD", file);
    const Played recorded = play_doodle(driver, 1, 100);
    variable.reset();
    EXPECT_FALSE(same_picture(play_doodle(driver, 2, 100).picture, recorded.picture));

    variable.emplace("CALQUE_REPLAY", file);
    const Played replayed = play_doodle(driver, 2, 1000);
    EXPECT_EQ(replayed.times, recorded.times);
    EXPECT_TRUE(same_picture(replayed.picture, recorded.picture));
  }
}

TEST_F(Replays, RecordedAgainAreTheSameFile) {
  std::optional<Variable> record(std::in_place, "CALQUE_RECORD", file);
  play_doodle(Driver::run, 1, 50);
  record.emplace("CALQUE_RECORD", scratch / "again.rec");
  const Variable replay("CALQUE_REPLAY", file);
  play_doodle(Driver::run, 2, 1000);
  EXPECT_EQ(scratch.read("again.rec"), scratch.read("game.rec"));
}

TEST_F(Replays, ReachTheFrameInWhichTheGameCrashed) {
  const Played expected = play_doodle(Driver::run, 1, 40);
  const auto crash = [&] {
    const Variable record("CALQUE_RECORD", file);
    play_doodle(Driver::run, 1, 40, [] { std::raise(SIGKILL); });
  };
  EXPECT_EXIT(crash(), testing::KilledBySignal(SIGKILL), "");
  const Variable replay("CALQUE_REPLAY", file);
  EXPECT_TRUE(same_picture(play_doodle(Driver::run, 2, 1000).picture, expected.picture));
}

TEST_F(Replays, CanBeWrittenByHand) {
  scratch.write("game.rec",
                "calque-recording 1\nat 10 press key.right\nat 40 release key.right\n"
                "at 59 press key.space\n");
  const Variable replay("CALQUE_REPLAY", file);
  Gui gui({.size = {4, 4}, .headless = true});
  Point hero;
  run(gui, {}, [&](const Tick&) { hero += gui.input().direction(); }, {});
  EXPECT_EQ(hero, (Point{30, 0}));
  EXPECT_EQ(gui.loop().stats().updates, 60);
}

TEST_F(Replays, ThatCannotStartSayWhyAndLoseNothing) {
  using enum ErrorCode;
  const auto start = [] { Gui({.headless = true}); };
  {
    const Variable record("CALQUE_RECORD", scratch / "absent/game.rec");
    EXPECT_TRUE(fails_with(io, "cannot write the recording", start));
  }
  const Variable replay("CALQUE_REPLAY", file);
  EXPECT_TRUE(fails_with(io, "game.rec: cannot be read: No such file", start));
  const std::string text = "calque-recording 1\nstep soon\n";
  scratch.write("game.rec", text);
  EXPECT_TRUE(fails_with(bad_file, "game.rec:2: expected the microseconds", start));
  const Variable record("CALQUE_RECORD", scratch / "./game.rec");
  EXPECT_TRUE(fails_with(invalid_argument, "another file", start));
  EXPECT_EQ(scratch.read("game.rec"), text);
}

TEST_F(Replays, GiveTheDisplaysScaleAndFullScreenAsTheyWere) {
  scratch.write("game.rec",
                "calque-recording 1\nanswer display_scale 0 2.5\nanswer fullscreen 1 1\n"
                "answer display_scale 1 big\n");
  const Variable replay("CALQUE_REPLAY", file);
  const Variable record("CALQUE_RECORD", scratch / "again.rec");
  const Gui gui({.size = {8, 8}, .headless = true});
  EXPECT_EQ(gui.display_scale(), 2.5);
  EXPECT_FALSE(gui.fullscreen());
  EXPECT_TRUE(gui.fullscreen());
  EXPECT_NE(scratch.read("again.rec").find("answer display_scale 0 2.5"), std::string::npos);
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "display_scale", [&] { gui.display_scale(); }));
}

TEST_F(Replays, AreNotOverwrittenByTheScreenshot) {
  scratch.write("game.rec", "calque-recording 1\n");
  const Variable screenshot("CALQUE_SCREENSHOT", scratch / "./game.rec");
  for (const char* name : {"CALQUE_REPLAY", "CALQUE_RECORD"}) {
    const Variable recording(name, file);
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "CALQUE_SCREENSHOT",
                           [] { Gui({.headless = true}); }));
  }
}

TEST_F(Replays, NameKeysAsThePlayersKeyboardDid) {
  scratch.write("game.rec", "calque-recording 1\nanswer key.w 0 Z\nanswer key.w 2 %D0%A6\n");
  const Variable replay("CALQUE_REPLAY", file);
  Gui gui({.size = {4, 4}, .headless = true});
  for (const char* name : {"Z", "Z", "Ц", "Ц"}) EXPECT_EQ(gui.name_of(Key::w), name);
  EXPECT_EQ(gui.name_of(Key::s), "S");
}

TEST_F(Replays, HoldNothingThatTheGamePrintsToAClosedOutput) {
  const Variable record("CALQUE_RECORD", file);
  const auto play = [] {
    close(STDOUT_FILENO);
    play_doodle(Driver::run, 1, 3, [] {
      std::puts("hello");
      std::fflush(stdout);
    });
    std::_Exit(0);
  };
  EXPECT_EXIT(play(), testing::ExitedWithCode(0), "");
  EXPECT_TRUE(scratch.read("game.rec").starts_with("calque-recording 1\n"));
  EXPECT_EQ(scratch.read("game.rec").find("hello"), std::string::npos);
}

TEST_F(Replays, ThatFillTheDiskAreAnError) {
  const Variable record("CALQUE_RECORD", file);
  const auto play = [] {
    const rlimit little{100, 100};
    setrlimit(RLIMIT_FSIZE, &little);
    std::signal(SIGXFSZ, SIG_IGN);
    const auto overflow = [] { play_doodle(Driver::run, 1, 50); };
    std::_Exit(fails_with(ErrorCode::io, "File too large", overflow) ? 0 : 1);
  };
  EXPECT_EXIT(play(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace calque::test

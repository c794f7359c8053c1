#include "loop/recording.hpp"

#include <calque/key.hpp>

#include "support/errors.hpp"

namespace calque::test {
namespace {

using detail::parse_recording;
using detail::Recording;

std::string event_lines(const Recording& recording) {
  std::string lines;
  for (const auto& [update, event] : recording.events) lines += detail::event_line(update, event);
  return lines;
}

TEST(RecordingFormat, EveryEventIsWrittenAsItIsRead) {
  std::string lines =
      "at 0 mouse 3.5 -2\nat 0 wheel 0 -0.25\nat 1 text a%20%23%25%0Aç\nat 2 connect 7\n"
      "at 2 push pad7.right_stick_down 0.50390625\nat 3 disconnect 7\nat 4 unfocus\n"
      "at 4 focus\nat 4 mouse 1 2 1.25 2.75\nat 4 motion -3 0.5\nat 4 touch 9 1.5 2\nat 4 lift 9 3 "
      "4\n"
      "at 4 compose に%20 3\nat 4 compose\nat 4 drop a%20b.tmx\n";
  for (detail::Slot slot = 0; slot < detail::slot_count; ++slot) {
    const std::string& name = detail::slot_name(slot);
    if (name.empty()) continue;
    lines.append("at 5 press ").append(name).append("\nat 5 release ").append(name).append("\n");
  }
  const Recording recording = parse_recording("calque-recording 1\n" + lines, "a.rec");
  EXPECT_EQ(event_lines(recording), lines);
  EXPECT_EQ(std::get<detail::TextTyped>(recording.events[2].event).text, "a #%\nç");
}

TEST(RecordingFormat, ControlsHaveTheNamesOfTheirEnumerators) {
  const auto name = [](Control control) { return detail::slot_name(detail::slot_of(control)); };
  EXPECT_EQ(name(Key::backslash), "key.backslash");
  EXPECT_EQ(name(Key::up), "key.up");
  EXPECT_EQ(name(Key::menu), "key.menu");
  EXPECT_EQ(name(Key::right_super), "key.right_super");
  EXPECT_EQ(name(MouseButton::forward), "mouse.forward");
  EXPECT_EQ(name({GamepadButton::right_stick_down, 2}), "pad2.right_stick_down");
}

TEST(RecordingFormat, AFileFromAnEditorReadsLikeACleanOne) {
  const Recording recording = parse_recording(
      "\xEF\xBB\xBF# A walk.\r\ncalque-recording 1\r\n\r\n  step\t16667  30 # half a second\r\n"
      "at 9 release key.a\r\nat 2 press key.a",
      "a.rec");
  EXPECT_EQ(event_lines(recording), "at 2 press key.a\nat 9 release key.a\n");
  ASSERT_EQ(recording.steps.size(), 1U);
  EXPECT_EQ(recording.steps[0].elapsed, 16667);
  EXPECT_EQ(recording.steps[0].count, 30);
  EXPECT_EQ(recording.warning, "");
}

TEST(RecordingFormat, ALastLineThatWasCutShortIsLeftOutWithAWarning) {
  const Recording recording =
      parse_recording("calque-recording 1\nat 0 press key.a\nat 1 release ke", "a.rec");
  EXPECT_EQ(event_lines(recording), "at 0 press key.a\n");
  EXPECT_TRUE(recording.warning.starts_with("a.rec:3: ")) << recording.warning;
}

TEST(RecordingFormat, AFaultIsNamedWithItsLine) {
  const auto refuses = [](const std::string& text, std::string_view words) {
    return fails_with(ErrorCode::bad_file, words, [&] { parse_recording(text, "a.rec"); });
  };
  EXPECT_TRUE(refuses("", "a.rec: the recording is empty"));
  EXPECT_TRUE(refuses("<map>\n", "a.rec:1: expected a recording's"));
  EXPECT_TRUE(refuses("calque-recording 2\n", "a.rec:1: expected version 1"));
  for (const auto& [line, words] : {
           std::pair{"step -1", "the microseconds"},
           {"step 1 0", "the count"},
           {"step 1 2 3", "the end of the line"},
           {"window 99999 1", "the width"},
           {"at 1", "the event is missing"},
           {"at 1 press key.spcae", "\"key.spcae\""},
           {"at 1 push pad0.south nan", "the amount"},
           {"at 1 mouse 1e99 0", "expected x"},
           {"at 1 text 100%", "hexadecimal"},
           {"at 1 touch -1 0 0", "the finger"},
           {"at 1 compose ab 3", "the caret"},
           {"answer clipboard", "the number of the asking"},
           {"at 1 connect 8", "the gamepad"},
           {"\x1b[2J", "\\x1b[2J"},
       }) {
    const std::string text = std::string("calque-recording 1\n\n") + line + "\n";
    EXPECT_TRUE(refuses(text, "a.rec:3: ")) << line;
    EXPECT_TRUE(refuses(text, words)) << line;
  }
}

}  // namespace
}  // namespace calque::test

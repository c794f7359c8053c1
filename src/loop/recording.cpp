#include "loop/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "loop/words.hpp"

namespace calque::detail {

namespace {

int parse_int(Words& words, std::string_view what, int high) {
  return static_cast<int>(words.integer(what, 0, high));
}

Point parse_point(Words& words) {
  constexpr double farthest = 1 << layer_bits;
  const double x = words.number("x", -farthest, farthest);
  return {x, words.number("y", -farthest, farthest)};
}

Slot parse_slot(Words& words) {
  const std::string_view word = words.next("the key or button");
  if (const auto found = find_slot(word)) return *found;
  Words::reject(word, "a key or button, such as key.space, mouse.left or pad0.south");
}

std::string parse_text_or_nothing(Words& words) {
  return words.empty() ? "" : percent_decoded(words.next(""));
}

MouseMoved parse_mouse(Words& words) {
  const Point position = parse_point(words);
  return {position, words.empty() ? position : parse_point(words)};
}

TextComposed parse_composition(Words& words) {
  std::string text = parse_text_or_nothing(words);
  const std::int64_t end = std::ssize(text);
  const std::int64_t caret = words.empty() ? end : words.integer("the caret", 0, end);
  return {std::move(text), static_cast<std::size_t>(caret)};
}

Event take_event(Words& words) {
  const std::string_view kind = words.next("the event");
  if (kind == "press") return ControlMoved{parse_slot(words), 1};
  if (kind == "release") return ControlMoved{parse_slot(words), 0};
  if (kind == "push") return ControlMoved{parse_slot(words), words.number("the amount", 0, 1)};
  if (kind == "mouse") return parse_mouse(words);
  if (kind == "motion") return MouseNudged{parse_point(words)};
  if (kind == "touch" || kind == "lift") {
    return TouchMoved{parse_int(words, "the finger", std::numeric_limits<int>::max()),
                      parse_point(words), kind == "touch"};
  }
  if (kind == "wheel") return WheelTurned{parse_point(words)};
  if (kind == "text") return TextTyped{percent_decoded(words.next("the text"))};
  if (kind == "compose") return parse_composition(words);
  if (kind == "drop") return FileDropped{percent_decoded(words.next("the path"))};
  if (kind == "connect" || kind == "disconnect") {
    return GamepadPlugged{parse_int(words, "the gamepad", max_gamepads - 1), kind == "connect"};
  }
  if (kind == "unfocus") return FocusLost{};
  if (kind == "focus") return FocusGained{};
  Words::reject(kind,
                "press, release, push, mouse, motion, touch, lift, wheel, text, compose, drop, "
                "connect, disconnect, focus or unfocus");
}

class RecordingParser {
 public:
  /// Adds nothing when it throws.
  void parse_line(Words words) {
    if (words.empty()) return;
    const std::string_view kind = words.next("");
    if (!begun_) {
      parse_header(kind, words);
    } else if (kind == "step") {
      parse_steps(words);
    } else if (kind == "window") {
      const Size window{parse_int(words, "the width", max_window_side),
                        parse_int(words, "the height", max_window_side)};
      words.finish();
      recording_.resizes.push_back({step_count_, window});
    } else if (kind == "at") {
      Recording::TimedEvent timed{words.integer("the update", 0, max_count), take_event(words)};
      words.finish();
      recording_.events.push_back(std::move(timed));
    } else if (kind == "answer") {
      parse_answer(words);
    } else {
      Words::reject(kind, "step, window, at or answer");
    }
  }

  bool begun() const { return begun_; }

  Recording finish() {
    std::ranges::stable_sort(recording_.events, {}, &Recording::TimedEvent::update);
    return std::move(recording_);
  }

 private:
  static constexpr std::int64_t max_count = std::numeric_limits<std::uint32_t>::max();

  void parse_header(std::string_view kind, Words& words) {
    if (kind != "calque-recording") Words::reject(kind, "a recording's \"calque-recording 1\"");
    const std::string_view version = words.next("the version");
    if (version != "1") Words::reject(version, "version 1, the only one that this Calque reads");
    words.finish();
    begun_ = true;
  }

  void parse_steps(Words& words) {
    Recording::Steps steps{words.integer("the microseconds", 0, max_step_micros)};
    if (!words.empty()) steps.count = words.integer("the count", 1, max_count);
    words.finish();
    recording_.steps.push_back(steps);
    step_count_ += steps.count;
  }

  void parse_answer(Words& words) {
    const std::string question(words.next("the question"));
    const std::int64_t asking = words.integer("the number of the asking", 0, max_count);
    std::string answer = parse_text_or_nothing(words);
    words.finish();
    recording_.answers[question][asking] = std::move(answer);
  }

  Recording recording_;
  std::int64_t step_count_ = 0;
  bool begun_ = false;
};

std::string spell(Point point) { return fmt::format("{} {}", point.x.pixels(), point.y.pixels()); }

std::string spell(const ControlMoved& event) {
  const std::string& name = slot_name(event.slot);
  if (event.amount == 1) return "press " + name;
  if (event.amount == 0) return "release " + name;
  return fmt::format("push {} {}", name, event.amount);
}
std::string spell(const MouseMoved& event) {
  const std::string words = "mouse " + spell(event.position);
  return event.exact == event.position ? words : words + ' ' + spell(event.exact);
}
std::string spell(const MouseNudged& event) { return "motion " + spell(event.motion); }
std::string spell(const TouchMoved& event) {
  return fmt::format("{} {} {}", event.down ? "touch" : "lift", event.id, spell(event.position));
}
std::string spell(const WheelTurned& event) { return "wheel " + spell(event.notches); }
std::string spell(const TextComposed& event) {
  if (event.text.empty()) return "compose";
  return fmt::format("compose {} {}", percent_encoded(event.text), event.caret);
}
std::string spell(const FileDropped& event) { return "drop " + percent_encoded(event.path); }
std::string spell(const TextTyped& event) { return "text " + percent_encoded(event.text); }
std::string spell(const GamepadPlugged& event) {
  return fmt::format("{} {}", event.connected ? "connect" : "disconnect", event.index);
}
std::string spell(const FocusLost& /*event*/) { return "unfocus"; }
std::string spell(const FocusGained& /*event*/) { return "focus"; }

}  // namespace

Recording parse_recording(std::string_view bytes, std::string_view name) {
  bytes = without_byte_order_mark(bytes);
  RecordingParser parser;
  std::string fault;
  for (std::int64_t line = 1; !bytes.empty(); ++line) {
    const std::size_t end = bytes.find('\n');
    const bool unfinished = end == std::string_view::npos;
    try {
      parser.parse_line(Words(bytes.substr(0, end)));
    } catch (const Error& error) {
      fault = fmt::format("{}:{}: {}", name, line, error.what());
      if (!unfinished || !parser.begun()) throw Error(ErrorCode::bad_file, fault);
    }
    bytes.remove_prefix(unfinished ? bytes.size() : end + 1);
  }
  if (!parser.begun()) fail(ErrorCode::bad_file, "{}: the recording is empty", name);
  Recording recording = parser.finish();
  if (!fault.empty()) recording.warning = fault + "; this unfinished last line is ignored";
  return recording;
}

Event parse_event(std::string_view line) {
  Words words(line);
  return take_event(words);
}

std::string step_line(Micros elapsed) { return fmt::format("step {}\n", elapsed); }

std::string window_line(Size window) {
  return fmt::format("window {} {}\n", window.width, window.height);
}

std::string answer_line(std::string_view question, std::int64_t asking, std::string_view answer) {
  return fmt::format("answer {} {} {}\n", question, asking, percent_encoded(answer));
}

std::string event_line(std::int64_t update, const Event& event) {
  return fmt::format("at {} {}\n", update,
                     std::visit([](const auto& kind) { return spell(kind); }, event));
}

}  // namespace calque::detail

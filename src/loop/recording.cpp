#include "loop/recording.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/fail.hpp"
#include "core/reach.hpp"

namespace calque::detail {

namespace {

/// Takes the words of a line, one by one. Its errors say only what is wrong, not where.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line.substr(0, line.find('#'))) {}

  bool empty() const { return rest_.find_first_not_of(blanks) == std::string_view::npos; }

  std::string_view next(std::string_view what) {
    if (empty()) fail(ErrorCode::bad_file, "{} is missing", what);
    rest_.remove_prefix(rest_.find_first_not_of(blanks));
    const std::string_view word = rest_.substr(0, rest_.find_first_of(blanks));
    rest_.remove_prefix(word.size());
    return word;
  }

  template <class Number>
  Number number(std::string_view what, Number low, Number high) {
    const std::string_view word = next(what);
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() ||
        !(value >= low && value <= high)) {
      reject(word, fmt::format("{}, from {} to {}", what, low, high));
    }
    return value;
  }

  Point point() {
    constexpr double reach = 1 << near_reach;
    const double x = number("x", -reach, reach);
    return {x, number("y", -reach, reach)};
  }

  Slot slot() {
    const std::string_view word = next("the key or button");
    if (const auto found = find_slot(word)) return *found;
    reject(word, "a key or button, such as key.space, mouse.left or pad0.south");
  }

  void finish() {
    if (!empty()) reject(next(""), "the end of the line");
  }

  [[noreturn]] static void reject(std::string_view word, std::string_view expected) {
    fail(ErrorCode::bad_file, "expected {}, not {:?}", expected, word.substr(0, 40));
  }

 private:
  static constexpr std::string_view blanks = " \t\r";
  std::string_view rest_;
};

std::string percent_encoded(std::string_view text) {
  std::string word;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = byte > ' ' && byte != 0x7F && byte != '%' && byte != '#';
    word += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return word;
}

std::string percent_decoded(std::string_view word) {
  std::string text;
  for (std::size_t i = 0; i < word.size(); ++i) {
    auto byte = static_cast<unsigned char>(word[i]);
    if (byte == '%') {
      const std::string_view digits = word.substr(i + 1, 2);
      const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2) Words::reject(digits, "two hexadecimal digits after %");
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

Event parse_event(Words& words) {
  const std::string_view kind = words.next("the event");
  if (kind == "press") return ControlMoved{words.slot(), 1};
  if (kind == "release") return ControlMoved{words.slot(), 0};
  if (kind == "push") return ControlMoved{words.slot(), words.number("the amount", 0.0, 1.0)};
  if (kind == "mouse") return MouseMoved{words.point()};
  if (kind == "wheel") return WheelTurned{words.point()};
  if (kind == "text") return TextTyped{percent_decoded(words.next("the text"))};
  if (kind == "connect" || kind == "disconnect") {
    return GamepadPlugged{words.number("the gamepad", 0, max_gamepads - 1), kind == "connect"};
  }
  if (kind == "unfocus") return FocusLost{};
  Words::reject(kind, "press, release, push, mouse, wheel, text, connect, disconnect or unfocus");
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
      const Size window{words.number("the width", 0, max_window_side),
                        words.number("the height", 0, max_window_side)};
      words.finish();
      recording_.resizes.push_back({step_count_, window});
    } else if (kind == "at") {
      Recording::TimedEvent timed{words.number<std::int64_t>("the update", 0, max_count),
                                  parse_event(words)};
      words.finish();
      recording_.events.push_back(std::move(timed));
    } else {
      Words::reject(kind, "step, window or at");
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
    Recording::Steps steps{words.number<Micros>("the microseconds", 0, max_step_micros)};
    if (!words.empty()) steps.count = words.number<std::int64_t>("the count", 1, max_count);
    words.finish();
    recording_.steps.push_back(steps);
    step_count_ += steps.count;
  }

  Recording recording_;
  std::int64_t step_count_ = 0;
  bool begun_ = false;
};

std::string spell(const ControlMoved& event) {
  const std::string& name = slot_name(event.slot);
  if (event.amount == 1) return "press " + name;
  if (event.amount == 0) return "release " + name;
  return fmt::format("push {} {}", name, event.amount);
}
std::string spell(const MouseMoved& event) {
  return fmt::format("mouse {} {}", event.position.x.pixels(), event.position.y.pixels());
}
std::string spell(const WheelTurned& event) {
  return fmt::format("wheel {} {}", event.notches.x.pixels(), event.notches.y.pixels());
}
std::string spell(const TextTyped& event) { return "text " + percent_encoded(event.text); }
std::string spell(const GamepadPlugged& event) {
  return fmt::format("{} {}", event.connected ? "connect" : "disconnect", event.index);
}
std::string spell(const FocusLost& /*event*/) { return "unfocus"; }

}  // namespace

Recording parse_recording(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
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

std::string step_line(Micros elapsed) { return fmt::format("step {}\n", elapsed); }

std::string window_line(Size window) {
  return fmt::format("window {} {}\n", window.width, window.height);
}

std::string event_line(std::int64_t update, const Event& event) {
  return fmt::format("at {} {}\n", update,
                     std::visit([](const auto& kind) { return spell(kind); }, event));
}

}  // namespace calque::detail

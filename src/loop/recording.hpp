#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/timeline.hpp"
#include "loop/event.hpp"

// The text format of recordings, which docs/testing.md describes.
namespace calque::detail {

inline constexpr std::string_view recording_header = "calque-recording 1\n";
inline constexpr int max_window_side = 16384;
/// A longer pause between two steps, about 12 days, counts as this long.
inline constexpr Micros max_step_micros = Micros{1} << 40;

struct Recording {
  struct Steps {
    Micros elapsed = 0;
    std::int64_t count = 1;
  };
  struct Resize {
    std::int64_t step = 0;
    Size window;
  };
  struct TimedEvent {
    std::int64_t update = 0;
    Event event;
  };

  // Each in the order of time.
  std::vector<Steps> steps;
  std::vector<Resize> resizes;
  std::vector<TimedEvent> events;

  /// What the system told the game, such as the clipboard's text. For each question: the answer
  /// from the game's nth asking of it on.
  std::map<std::string, std::map<std::int64_t, std::string>> answers;

  std::string warning;  ///< Set when a last line that was cut short is left out.
};

/// Throws ErrorCode::bad_file, with `name` and the line.
Recording parse_recording(std::string_view bytes, std::string_view name);

/// One event as a recording spells it, such as "press key.a". Throws ErrorCode::bad_file.
Event parse_event(std::string_view line);

// Each is one line, with its end.
std::string step_line(Micros elapsed);
std::string window_line(Size window);
std::string answer_line(std::string_view question, std::int64_t asking, std::string_view answer);
std::string event_line(std::int64_t update, const Event& event);

}  // namespace calque::detail

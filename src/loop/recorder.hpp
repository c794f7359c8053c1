#pragma once

#include <map>
#include <optional>

#include "loop/recording.hpp"
#include "platform/files.hpp"

namespace calque::detail {

/// What the world outside tells one step of the loop.
struct StepInput {
  Micros elapsed = 0;
  Size window;
};

/// Hands each line to the system before the game acts on it, so that a crash loses nothing.
class Recorder {
 public:
  explicit Recorder(std::string path);

  void add_step(const StepInput& step);
  void add_events(std::int64_t update, const std::vector<Event>& events);
  void add_answer(const std::string& question, std::int64_t asking, const std::string& answer);

 private:
  void write(std::string_view lines);

  std::string path_;
  FileHandle file_;
  std::optional<Size> window_;
  std::map<std::string, std::string> last_answers_;
};

/// Plays a recording back.
class Replay {
 public:
  explicit Replay(Recording recording) : recording_(std::move(recording)) {}
  static Replay load(const std::string& path);

  const std::string& warning() const { return recording_.warning; }
  /// The size that the window first had, if the recording says.
  std::optional<Size> first_window() const;
  /// The next step. What the recording does not say is taken from `live`.
  StepInput next_step(const StepInput& live);
  std::vector<Event> events_for(std::int64_t update);
  std::optional<std::string> answer(const std::string& question, std::int64_t asking) const;
  bool finished() const;

 private:
  Recording recording_;
  std::int64_t step_ = 0;
  std::size_t next_steps_ = 0;
  std::size_t next_resize_ = 0;
  std::size_t next_event_ = 0;
  std::optional<Size> window_;
};

}  // namespace calque::detail
